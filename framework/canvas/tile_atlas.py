"""`TileSetAtlasSource`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from framework.canvas.tile_animation import Strip, TileAnimationMode
from framework.canvas.tile_cells import as_coords
from framework.canvas.tile_data import CustomDataLayer, TileData
from framework.canvas.tile_lattice import Coords
from framework.canvas.tile_sources import TileSetSource
from framework.core import Property, Rect2, Vector2, Vector2i
from framework.core.conversions import finite_vector, positive
from framework.core.resource import follow, follow_instead
from framework.core.vector2 import Vector2Like, as_vector
from framework.graphics.texture import Texture2D, as_texture

ALTERNATIVE_BITS = 4095  # the TRANSFORM flags are above these
_ONE_CELL = Strip()


def flipped(point: Vector2, flags: int) -> Vector2:
    """A point of a tile, measured from its middle, once a cell's TRANSFORM flags have moved it."""
    x, y = (point.y, point.x) if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE else point
    return Vector2(
        -x if flags & TileSetAtlasSource.TRANSFORM_FLIP_H else x,
        -y if flags & TileSetAtlasSource.TRANSFORM_FLIP_V else y,
    )


def as_size(value: Vector2Like) -> Vector2:
    size = finite_vector(value)
    if not (size.x > 0 and size.y > 0):
        raise ValueError(f"a tile's size must be above zero, and {size} is not")
    return size


def with_last(properties: dict[str, Any], *names: str) -> dict[str, Any]:
    """For properties that depend on the sizes, wherever they were written."""
    return dict(sorted(properties.items(), key=lambda each: each[0] in names))


class TileSetAtlasSource(TileSetSource):
    """A texture cut into a grid. Every cell of the grid is a tile, unless Godot saved it with only some."""

    TRANSFORM_FLIP_H = 4096
    """Mirrors a cell's tile left to right."""
    TRANSFORM_FLIP_V = 8192
    """Mirrors a cell's tile top to bottom."""
    TRANSFORM_TRANSPOSE = 16384
    """Swaps x and y, before any flip. With FLIP_H it turns a tile a quarter clockwise."""

    texture = Property[Texture2D | None](None, as_texture)
    """The sheet. A path will do."""
    texture_region_size = Property(Vector2.ZERO, as_size)
    """Of one tile, in pixels. Left alone, it becomes the `tile_size` of the set that this is added to."""
    margins = Property(Vector2.ZERO, finite_vector)
    """Pixels to skip at the top left."""
    separation = Property(Vector2.ZERO, finite_vector)
    """Pixels between tiles."""

    _fw_custom_layers: Sequence[CustomDataLayer] = ()

    def __init__(self, **properties: Any) -> None:
        self._fw_tiles: dict[Coords, TileData] = {}
        self._fw_alternatives: dict[Coords, dict[int, TileData]] = {}
        self._fw_strips: dict[Coords, Strip] = {}
        self._fw_animations: dict[Coords, list[tuple[Coords, float]]] = {}
        super().__init__(**with_last(properties, "tiles", "animations"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy has tile data of its own."""
        super().__setstate__(state)
        self._fw_tiles = {coords: tile.duplicate() for coords, tile in self._fw_tiles.items()}
        for tiles in self._fw_alternatives.values():
            tiles |= {number: tile.duplicate() for number, tile in tiles.items()}
        for _, _, tile in self._fw_described_tiles():
            follow(tile, self, "_fw_changed")

    @property
    def tiles(self) -> Mapping[Vector2i, TileData]:
        """The data of its tiles, by column and row. Setting it gives those tiles new data."""
        return {Vector2i(coords): tile for coords, tile in self._fw_tiles.items()}

    @tiles.setter
    def tiles(self, tiles: Mapping[Vector2i, TileData]) -> None:
        for coords, tile in tiles.items():
            follow_instead(self, "_fw_changed", self.get_tile_data(coords), tile)
            self._fw_tiles[as_coords(coords)], tile._fw_custom_layers = tile, self._fw_custom_layers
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

    def create_tile(self, atlas_coords: Vector2Like, size: Vector2Like = (1, 1)) -> TileData:
        """`get_tile_data`, which also says how many cells of the grid the tile covers."""
        data, cells = self.get_tile_data(atlas_coords), Vector2i(as_coords(as_size(size)))
        if cells != self.get_tile_size_in_atlas(atlas_coords):
            self._fw_set_strip(atlas_coords, size=cells)
        return data

    def create_alternative_tile(self, atlas_coords: Vector2Like, alternative_id_override: int = -1) -> int:
        """Gives a tile's picture new data under a number, by default the next, and returns the number."""
        self.get_tile_data(coords := as_coords(atlas_coords))
        tiles, number = self._fw_alternatives.setdefault(coords, {}), alternative_id_override
        number = max(tiles, default=0) + 1 if number < 0 else number
        if number in tiles or not 0 < number <= ALTERNATIVE_BITS:
            raise ValueError(f"an alternative needs a free number from 1 to {ALTERNATIVE_BITS}, and {number} is not")
        tiles[number] = self._fw_adopt(TileData())
        self.emit_changed()
        return number

    def has_alternative_tile(self, atlas_coords: Vector2Like, alternative_tile: int) -> bool:
        """Whether a tile has an alternative of this number, whatever its TRANSFORM flags."""
        return super().has_alternative_tile(atlas_coords, alternative_tile & ALTERNATIVE_BITS)

    def get_tile_data(self, atlas_coords: Vector2Like, alternative_tile: int = 0) -> TileData:
        """The data of a tile, or of one of its alternatives. TRANSFORM flags make no difference."""
        coords = as_coords(atlas_coords)
        if number := alternative_tile & ALTERNATIVE_BITS:
            if number not in self._fw_alternatives.get(coords, ()):
                raise ValueError(f"the tile {coords} has no alternative {number}")
            return self._fw_alternatives[coords][number]
        if coords not in self._fw_tiles:
            self._fw_require_tile(coords)
            self._fw_tiles[coords] = self._fw_adopt(self._fw_new_tile(coords))
        return self._fw_tiles[coords]

    def get_tile_size_in_atlas(self, atlas_coords: Vector2Like) -> Vector2i:
        """How many cells of the grid a tile covers."""
        return self._fw_strip_of(atlas_coords).size

    def get_tile_texture_region(self, atlas_coords: Vector2Like, frame: int = 0) -> Rect2:
        """A tile's pixels."""
        coords = as_coords(atlas_coords)
        return self._fw_region_of(coords, self._fw_strip_of(coords).place_of(coords, frame))

    # Animation

    def set_tile_animation(self, atlas_coords: Vector2Like, frames: Sequence[tuple[Vector2Like, float]]) -> None:
        """Has a tile show other tiles in a loop, each for so many seconds. No frames end the animation."""
        if frames and (min(seconds for _, seconds in frames) < 0 or not any(seconds for _, seconds in frames)):
            raise ValueError("the frames of a tile's animation must last for some time")
        self._fw_animations[as_coords(atlas_coords)] = [(as_coords(tile), seconds) for tile, seconds in frames]
        self.emit_changed()

    def get_tile_animation_frames_count(self, atlas_coords: Vector2Like) -> int:
        """How many frames a tile has side by side in the atlas."""
        return len(self._fw_strip_of(atlas_coords).durations)

    def set_tile_animation_frames_count(self, atlas_coords: Vector2Like, frames_count: int) -> None:
        """Animates a tile with the pictures that follow it in the atlas. A new frame lasts a second."""
        kept = self._fw_strip_of(atlas_coords).durations[: int(positive(frames_count))]
        self._fw_set_strip(atlas_coords, durations=kept + (1.0,) * (frames_count - len(kept)))

    def get_tile_animation_frame_duration(self, atlas_coords: Vector2Like, frame_index: int) -> float:
        """The seconds of one such frame, at a speed of 1."""
        return self._fw_strip_of(atlas_coords).durations[frame_index]

    def set_tile_animation_frame_duration(self, atlas_coords: Vector2Like, frame_index: int, duration: float) -> None:
        """Sets them."""
        durations = list(self._fw_strip_of(atlas_coords).durations)
        durations[frame_index] = positive(duration)
        self._fw_set_strip(atlas_coords, durations=tuple(durations))

    def get_tile_animation_speed(self, atlas_coords: Vector2Like) -> float:
        """What divides the durations of those frames."""
        return self._fw_strip_of(atlas_coords).speed

    def set_tile_animation_speed(self, atlas_coords: Vector2Like, speed: float) -> None:
        """Sets it."""
        self._fw_set_strip(atlas_coords, speed=positive(speed))

    def set_tile_animation_columns(self, atlas_coords: Vector2Like, frame_columns: int) -> None:
        """After how many frames the next row starts. With 0 they are all in one row."""
        self._fw_set_strip(atlas_coords, columns=max(frame_columns, 0))

    def set_tile_animation_separation(self, atlas_coords: Vector2Like, separation: Vector2Like) -> None:
        """How many cells of the grid lie between frames."""
        self._fw_set_strip(atlas_coords, separation=Vector2i(as_coords(separation)))

    def set_tile_animation_mode(self, atlas_coords: Vector2Like, mode: TileAnimationMode) -> None:
        """Whether its cells keep in step."""
        self._fw_set_strip(atlas_coords, mode=TileAnimationMode(mode))

    def _fw_tile_ids(self) -> Sequence[Coords]:
        columns, rows = self.get_atlas_grid_size()
        return list(product(range(columns), range(rows)))

    def _fw_alternative_ids(self, coords: Coords) -> Sequence[int]:
        return [0, *sorted(self._fw_alternatives.get(coords, ()))] if self.has_tile(coords) else ()

    def _fw_described_tiles(self) -> Iterator[tuple[Coords, int, TileData]]:
        """Those that have data so far, with the numbers of their alternatives."""
        for coords, tile in self._fw_tiles.items():
            yield coords, 0, tile
            yield from ((coords, *each) for each in self._fw_alternatives.get(coords, {}).items())

    def _fw_adopt(self, tile: TileData) -> TileData:
        follow(tile, self, "_fw_changed")
        tile._fw_custom_layers = self._fw_custom_layers
        return tile

    def _fw_use_custom_layers(self, layers: Sequence[CustomDataLayer]) -> None:
        self._fw_custom_layers = layers
        for _, _, tile in self._fw_described_tiles():
            tile._fw_custom_layers = layers

    def _fw_strip_of(self, atlas_coords: Vector2Like) -> Strip:
        return self._fw_strips.get(as_coords(atlas_coords), _ONE_CELL)

    def _fw_set_strip(self, atlas_coords: Vector2Like, **changes: Any) -> None:
        self._fw_strips[as_coords(atlas_coords)] = self._fw_strip_of(atlas_coords)._replace(**changes)
        self.emit_changed()

    def _fw_region_of(self, tile: Coords, frame: Coords) -> Rect2:
        step = self.texture_region_size + self.separation
        return Rect2(self.margins + step * as_vector(frame), step * self.get_tile_size_in_atlas(tile) - self.separation)

    def _fw_require_tile(self, coords: Coords) -> None:
        if self.texture is not None and self.texture_region_size and not self.has_tile(coords):
            columns, rows = self.get_atlas_grid_size()
            raise ValueError(f"there is no tile {coords} in an atlas of {columns} columns and {rows} rows")

    def _fw_new_tile(self, coords: Coords) -> TileData:
        return TileData()

    def _fw_frames_of(self, coords: Coords) -> Sequence[tuple[Coords, float]]:
        return self._fw_animations.get(coords) or self._fw_strip_of(coords).frames_of(coords)

    def _fw_picture_of(self, tile: Coords, frame: Coords) -> tuple[Texture2D | None, Rect2, Vector2, Vector2]:
        """A texture, the part of it to show, the size to show that at, and how far that is from the tile's middle."""
        region = self._fw_region_of(tile, frame)
        return self.texture, region, region.size, Vector2.ZERO

    def _fw_flipped(self, point: Vector2, data: TileData, flags: int) -> Vector2:
        """Moves a point of a tile's picture or collision, from the middle of its cell. The picture stays in place."""
        return flipped(point + data.texture_origin, flags) - data.texture_origin
