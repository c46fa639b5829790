"""`TileSet`: the pictures and data that a tile map's cells refer to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from framework.canvas.tile_data import TileData
from framework.canvas.tile_lattice import Coords as Coords
from framework.canvas.tile_lattice import Lattice, StaggeredLattice, TileLayout, TileOffsetAxis, TileShape
from framework.core import Property, Rect2, Resource, Vector2, Vector2i
from framework.core.conversions import not_negative
from framework.core.errors import UnknownNameError, unknown
from framework.core.resource import follow, follow_instead, unfollow
from framework.core.vector2 import Vector2Like, as_vector
from framework.graphics.texture import Texture2D, as_texture

T = TypeVar("T")


def as_coords(coords: Vector2Like) -> Coords:
    """A cell's column and row as whole numbers."""
    x, y = coords
    if type(x) is int and type(y) is int:
        return x, y
    if x != int(x) or y != int(y):
        raise ValueError(f"cells have whole coordinates, not {coords}: local_to_map gives the cell at a position")
    return int(x), int(y)


def flipped(point: Vector2, flags: int) -> Vector2:
    """A point of a tile, measured from its middle, once a cell's TRANSFORM flags have moved it."""
    x, y = (point.y, point.x) if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE else point
    return Vector2(
        -x if flags & TileSetAtlasSource.TRANSFORM_FLIP_H else x,
        -y if flags & TileSetAtlasSource.TRANSFORM_FLIP_V else y,
    )


def frame_at(frames: Sequence[tuple[T, float]], time: float) -> T:
    """Of frames that loop, each for so many seconds."""
    time %= sum(seconds for _, seconds in frames)
    for frame, seconds in frames:
        if (time := time - seconds) < 0:
            return frame
    return frames[0][0]


def _as_size(value: Vector2Like) -> Vector2:
    size = as_vector(value)
    if not (size.x > 0 and size.y > 0):
        raise ValueError(f"a tile's size must be above zero, and {size} is not")
    return size


def _as_length(value: float | None) -> float | None:
    return None if value is None else not_negative(value)


def _with_last(properties: dict[str, Any], *names: str) -> dict[str, Any]:
    """For properties that depend on the sizes, wherever they were written."""
    return dict(sorted(properties.items(), key=lambda each: each[0] in names))


class TileSetAtlasSource(Resource):
    """A texture cut into a grid. Every cell of the grid is a tile."""

    TRANSFORM_FLIP_H = 4096
    """Mirrors a cell's tile left to right."""
    TRANSFORM_FLIP_V = 8192
    """Mirrors a cell's tile top to bottom."""
    TRANSFORM_TRANSPOSE = 16384
    """Swaps x and y, before any flip. With FLIP_H it turns a tile a quarter clockwise."""

    texture = Property[Texture2D | None](None, as_texture)
    """The sheet. A path will do."""
    texture_region_size = Property(Vector2.ZERO, _as_size)
    """Of one tile, in pixels. Left alone, it becomes the `tile_size` of the set that this is added to."""
    margins = Property(Vector2.ZERO)
    """Pixels to skip at the top left."""
    separation = Property(Vector2.ZERO)
    """Pixels between tiles."""

    def __init__(self, **properties: Any) -> None:
        self._fw_tiles: dict[Coords, TileData] = {}
        self._fw_animations: dict[Coords, list[tuple[Coords, float]]] = {}
        super().__init__(**_with_last(properties, "tiles", "animations"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy has tile data of its own."""
        super().__setstate__(state)
        self._fw_tiles = {coords: tile.duplicate() for coords, tile in self._fw_tiles.items()}
        for tile in self._fw_tiles.values():
            follow(tile, self, "_fw_changed")

    @property
    def tiles(self) -> Mapping[Vector2i, TileData]:
        """The data of its tiles, by column and row. Setting it gives those tiles new data."""
        return {Vector2i(coords): tile for coords, tile in self._fw_tiles.items()}

    @tiles.setter
    def tiles(self, tiles: Mapping[Vector2i, TileData]) -> None:
        for coords, tile in tiles.items():
            follow_instead(self, "_fw_changed", self.get_tile_data(coords), tile)
            self._fw_tiles[as_coords(coords)] = tile
        self.emit_changed()

    @property
    def animations(self) -> Mapping[Vector2i, Sequence[tuple[Vector2i, float]]]:
        """The frames of its animated tiles. Setting it calls `set_tile_animation` for each."""
        return {
            Vector2i(coords): [(Vector2i(tile), seconds) for tile, seconds in frames]
            for coords, frames in self._fw_animations.items()
        }

    @animations.setter
    def animations(self, animations: Mapping[Vector2i, Sequence[tuple[Vector2i, float]]]) -> None:
        for coords, frames in animations.items():
            self.set_tile_animation(coords, frames)

    def get_atlas_grid_size(self) -> Vector2i:
        """How many columns and rows of tiles it has."""
        if self.texture is None or not self.texture_region_size:
            return Vector2i.ZERO
        room = self.texture.get_size() - self.margins + self.separation
        return Vector2i((room / (self.texture_region_size + self.separation)).floor())

    def has_tile(self, atlas_coords: Vector2Like) -> bool:
        """Whether the grid has this column and row."""
        return Rect2((0, 0), self.get_atlas_grid_size()).has_point(as_vector(atlas_coords))

    def create_tile(self, atlas_coords: Vector2Like) -> TileData:
        """Godot needs this for each tile. Here it is the same as `get_tile_data`."""
        return self.get_tile_data(atlas_coords)

    def get_tile_data(self, atlas_coords: Vector2Like, alternative_tile: int = 0) -> TileData:
        """A tile's data. Flipped tiles share it."""
        coords = as_coords(atlas_coords)
        if coords not in self._fw_tiles:
            self._fw_require_tile(coords)
            self._fw_tiles[coords] = self._fw_new_tile(coords)
            follow(self._fw_tiles[coords], self, "_fw_changed")
        return self._fw_tiles[coords]

    def get_tile_texture_region(self, atlas_coords: Vector2Like) -> Rect2:
        """A tile's pixels."""
        size = self.texture_region_size
        return Rect2(self.margins + (size + self.separation) * as_vector(atlas_coords), size)

    def set_tile_animation(self, atlas_coords: Vector2Like, frames: Sequence[tuple[Vector2Like, float]]) -> None:
        """Has a tile show other tiles in a loop, each for so many seconds. No frames end the animation."""
        if frames and (min(seconds for _, seconds in frames) < 0 or not any(seconds for _, seconds in frames)):
            raise ValueError("the frames of a tile's animation must last for some time")
        self._fw_animations[as_coords(atlas_coords)] = [(as_coords(tile), seconds) for tile, seconds in frames]
        self.emit_changed()

    def _fw_require_tile(self, coords: Coords) -> None:
        if self.texture is not None and self.texture_region_size and not self.has_tile(coords):
            columns, rows = self.get_atlas_grid_size()
            raise ValueError(f"there is no tile {coords} in an atlas of {columns} columns and {rows} rows")

    def _fw_new_tile(self, coords: Coords) -> TileData:
        return TileData()

    def _fw_frames_of(self, coords: Coords) -> Sequence[tuple[Coords, float]]:
        return self._fw_animations.get(coords, ())

    def _fw_picture_of(self, frame: Coords) -> tuple[Texture2D | None, Rect2, Vector2, Vector2]:
        """A texture, the part of it to show, the size to show that at, and how far that is from the tile's middle."""
        return self.texture, self.get_tile_texture_region(frame), self.texture_region_size, Vector2.ZERO

    def _fw_flipped(self, point: Vector2, flags: int) -> Vector2:
        """Moves both its tiles' pictures and their collision."""
        return flipped(point, flags)


class TileSet(Resource):
    """The size and shape of a map's cells, and the sources of its tiles."""

    tile_size = Property(Vector2(16, 16), _as_size, "_fw_cells_changed")
    """Of the rectangle round a cell. A tile's picture may be larger."""
    tile_shape = Property(TileShape.SQUARE, TileShape, "_fw_cells_changed")
    """The shape of a cell."""
    tile_layout = Property(TileLayout.STACKED, TileLayout, "_fw_cells_changed")
    """How cells that are not square are numbered."""
    tile_offset_axis = Property(TileOffsetAxis.HORIZONTAL, TileOffsetAxis, "_fw_cells_changed")
    """Along which every other line of such cells is moved. Hexagons have a corner on top if it is HORIZONTAL."""
    hex_side_length = Property[float | None](None, _as_length, "_fw_cells_changed")
    """Of a hexagon's two upright sides, or its two level ones. None is half of the cell, as in Godot."""

    def __init__(self, **properties: Any) -> None:
        self._fw_sources: dict[int, TileSetAtlasSource] = {}
        super().__init__(**_with_last(properties, "sources"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for source in self._fw_sources.values():
            follow(source, self, "_fw_changed")

    @property
    def sources(self) -> Mapping[int, TileSetAtlasSource]:
        """Its sources by id. Setting it replaces them, and a list is numbered from 0."""
        return dict(self._fw_sources)

    @sources.setter
    def sources(self, sources: Mapping[int, TileSetAtlasSource] | Sequence[TileSetAtlasSource]) -> None:
        while self._fw_sources:
            unfollow(self._fw_sources.popitem()[1], self, "_fw_changed")
        for source_id, source in sources.items() if isinstance(sources, Mapping) else enumerate(sources):
            self.add_source(source, source_id)
            shown = [tile for frames in source._fw_animations.values() for tile, _ in frames]
            for coords in (*source._fw_tiles, *source._fw_animations, *shown):
                source._fw_require_tile(coords)  # its grid may not have been known until now
        self.emit_changed()

    def add_source(self, source: TileSetAtlasSource, source_id: int = -1) -> int:
        """Adds a source under a number, by default the next, and returns the number."""
        if source_id in self._fw_sources:
            raise ValueError(f"this tile set already has a source {source_id}")
        if source_id < 0:
            source_id = max(self._fw_sources, default=-1) + 1
        source.texture_region_size = source.texture_region_size or self.tile_size
        self._fw_sources[source_id] = source
        follow(source, self, "_fw_changed")
        self.emit_changed()
        return source_id

    def get_source(self, source_id: int) -> TileSetAtlasSource:
        """The source with this number."""
        if source_id not in self._fw_sources:
            raise UnknownNameError(unknown("tile source", source_id, map(str, self._fw_sources)))
        return self._fw_sources[source_id]

    def has_source(self, source_id: int) -> bool:
        """Whether there is a source with this number."""
        return source_id in self._fw_sources

    def get_source_count(self) -> int:
        """How many sources it has."""
        return len(self._fw_sources)

    @cached_property
    def _fw_lattice(self) -> Lattice:
        if self.tile_shape == TileShape.SQUARE:
            return Lattice(self.tile_size)
        breadth = self.tile_size[1 - self.tile_offset_axis]
        side = {TileShape.ISOMETRIC: 0, TileShape.HALF_OFFSET_SQUARE: breadth}.get(
            self.tile_shape, self.hex_side_length
        )
        side = breadth / 2 if side is None else side
        return StaggeredLattice(self.tile_size, side, self.tile_layout, self.tile_offset_axis)

    def _fw_cells_changed(self) -> None:
        vars(self).pop("_fw_lattice", None)
        self.emit_changed()
