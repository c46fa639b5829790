"""Turns a map's tilesets into one `TileSet`, whose tiles are placed by Tiled's rules."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import pairwise
from math import tau

from framework.canvas import Texture2D, TileData, TileSet, TileSetAtlasSource
from framework.canvas.tile_atlas import flipped
from framework.canvas.tile_lattice import Coords, Lattice
from framework.core import AssetError, Rect2, Vector2
from framework.project.tiled.grid import Grid
from framework.project.tiled.properties import switch
from framework.project.tiled.shapes import Outline, corners_of
from framework.project.tiled.tilesets import FLIP_H, FLIP_V, TRANSPOSE, TURN, Tileset

_TURNS_BIT = 15  # from here, a cell's flags count the sixths of a turn that a hexagon is given
_FLIPS = {FLIP_H: TileSetAtlasSource.TRANSFORM_FLIP_H, FLIP_V: TileSetAtlasSource.TRANSFORM_FLIP_V}
_FLAGS = _FLIPS | {TRANSPOSE: TileSetAtlasSource.TRANSFORM_TRANSPOSE}
_HEXAGONAL_FLAGS = _FLIPS | {TRANSPOSE: 1 << _TURNS_BIT, TURN: 2 << _TURNS_BIT}


def flags_of(gid: int, grid: Grid) -> int:
    """The TRANSFORM flags that a global number holds."""
    return sum(ours for theirs, ours in (_HEXAGONAL_FLAGS if grid.is_hexagonal else _FLAGS).items() if gid & theirs)


def turn_of(flags: int) -> float:
    """It comes after the flips."""
    return (flags >> _TURNS_BIT) * tau / 6


def shift_of(flags: int, box: Vector2) -> Vector2:
    """An oblong tile that is laid on its side keeps its bottom left corner."""
    return Vector2.ONE * (box.y - box.x) / 2 if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE else Vector2.ZERO


class TiledSource(TileSetAtlasSource):
    """A sheet, or one image of a collection. The frames of an image are other images, known here as (id, -1)."""

    def __init__(self, tileset: Tileset, first_id: int, lattice: Lattice) -> None:
        picture = tileset.picture(first_id)
        size = picture.get_size()
        self._fw_tileset, self._fw_first_id, self._fw_lattice = tileset, first_id, lattice
        super().__init__(**tileset.sheet if tileset.is_sheet else {"texture": picture, "texture_region_size": size})

    def _fw_new_tile(self, coords: Coords) -> TileData:
        tileset, size, box = self._fw_tileset, self.texture_region_size, self._fw_box()
        shown = tileset.fit(size, box)
        middle = shown.get_center() + (box - self._fw_lattice.size) * Vector2(
            0.5, -0.5
        )  # it stands on its cell's corner
        data = TileData(texture_origin=-middle)
        if (tile_id := self._fw_id_at(coords)) is None:
            return data
        tile = tileset.tile(tile_id)
        properties = tile.defaults | tile.properties
        data.custom_data = deepcopy(properties) | ({"class": tile.type} if tile.type else {})
        outlines, is_ledge = tile.outlines, switch(properties, "one_way")
        if not outlines and (is_ledge or switch(properties, "solid")):
            data._fw_fills_cell = not self._fw_lattice.is_square
            outlines = [] if data._fw_fills_cell else [Outline(corners_of(Rect2(-size / 2, size)))]
        pieces = [
            ([middle + point * (shown.size / size) for point in piece], each.is_one_way)
            for each in outlines
            for piece in ([each.points] if each.is_closed else pairwise(each.points))
        ]
        data.collision_polygons = [points for points, _ in pieces]
        data.one_way = bool(is_ledge or (outlines and all(each.is_one_way for each in outlines)))
        for index, (_, is_one_way) in enumerate(pieces):
            data.set_collision_polygon_one_way(0, index, is_one_way and not data.one_way)
        return data

    def _fw_frames_of(self, coords: Coords) -> Sequence[tuple[Coords, float]]:
        tileset, tile_id = self._fw_tileset, self._fw_id_at(coords)
        if coords in self._fw_animations or tile_id is None or not tileset.tile(tile_id).frames:
            return super()._fw_frames_of(coords)
        frames = tileset.tile(tile_id).frames
        return [(tileset.place_of(each)[1] if tileset.is_sheet else (each, -1), seconds) for each, seconds in frames]

    def _fw_picture_of(self, tile: Coords, frame: Coords) -> tuple[Texture2D | None, Rect2, Vector2, Vector2]:
        tileset, box = self._fw_tileset, self._fw_box()
        texture, region, *_ = super()._fw_picture_of(tile, frame)
        if frame[1] < 0:
            texture = tileset.picture(frame[0])
            region = Rect2(Vector2.ZERO, texture.get_size())
        shown, still = tileset.fit(region.size, box), tileset.fit(self.texture_region_size, box)
        return texture, region, shown.size, shown.get_center() - still.get_center()

    def _fw_flipped(self, point: Vector2, data: TileData, flags: int) -> Vector2:
        turned = flipped(point + data.texture_origin, flags).rotated(turn_of(flags))
        return turned + shift_of(flags, self._fw_box()) - data.texture_origin

    def _fw_box(self) -> Vector2:
        """What its tiles are fitted into."""
        return (
            self._fw_lattice.size if self._fw_tileset.raw.get("tilerendersize") == "grid" else self.texture_region_size
        )

    def _fw_id_at(self, coords: Coords) -> int | None:
        """None for a part of the image that the tileset does not know."""
        columns, rows = self._fw_tileset.columns_and_rows if self._fw_tileset.is_sheet else (1, 1)
        return self._fw_first_id + coords[1] * columns + coords[0] if coords[0] < columns and coords[1] < rows else None


class TileSetMaker:
    """Makes a `TileSet` for each instance of a map."""

    def __init__(self, empty: TileSet) -> None:
        self._empty, self._sources = empty, dict[int, tuple[Tileset, int]]()

    def add(self, tilesets: list[Tileset]) -> None:
        """A game may place tiles that the map does not, so every image is there unless it cannot be loaded."""
        for tileset in tilesets:
            for first_id, source_id in tileset.source_ids.items():
                with suppress(AssetError):
                    tileset.picture(first_id)
                    self._sources[source_id] = tileset, first_id

    def __call__(self) -> TileSet:
        tile_set = self._empty.duplicate()
        for source_id, (tileset, first_id) in self._sources.items():
            tile_set.add_source(TiledSource(tileset, first_id, tile_set._fw_lattice), source_id)
        return tile_set
