"""The quads of the square blocks of a tile map that are near the view."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, product
from math import floor, inf
from operator import itemgetter
from typing import NamedTuple

from framework.canvas import quads
from framework.canvas.node2d import Node2D
from framework.canvas.quads import Command, Source
from framework.canvas.tile_set import Coords, TileSet, TileSetAtlasSource
from framework.core import Rect2, Vector2

SIDE = 16
_SPARE_CHUNKS = 64  # kept out of view, so that walking to and fro builds nothing

Strips = dict[float, list[Command]]
"""By the height that they are sorted by, from which they are measured. Tiles that do not sort are all at 0."""


class Cell(NamedTuple):
    source_id: int
    atlas_x: int
    atlas_y: int
    alternative: int


class _Template(NamedTuple):
    """How to draw a kind of cell."""

    source: Source
    corner: Vector2
    sides: tuple[float, float, float, float]
    rest: bytes
    sort_origin: float


class _Chunk(NamedTuple):
    strips: Strips
    animated: dict[Cell, Coords]


class Row(Node2D):
    """Draws the tiles that sort at one height."""

    use_parent_material = True

    _fw_tiles: Sequence[Command] = ()

    def __init__(self, grid: Node2D, height: float) -> None:
        self._fw.parent, self._fw.y, self._fw.rank = grid._fw, height, -inf
        self._fw.link(grid._fw)

    def show_tiles(self, commands: list[Command]) -> None:
        if commands != self._fw_tiles:
            self._fw_tiles = commands
            if self._fw.render_item is not None:
                self._fw.render_item.redrawn()

    def discard(self) -> None:
        self._fw.parent = None  # which never had it as a child
        self.free()

    def _fw_get_drawing(self) -> Sequence[Command]:
        return self._fw_tiles


class Chunks:
    def __init__(self, cells: dict[Coords, Cell], tile_set: TileSet, is_sorted: bool) -> None:
        self.strips: Strips = {}
        self.is_sorted = is_sorted
        self._cells, self._tile_set = cells, tile_set
        self._used = {(x // SIDE, y // SIDE) for x, y in cells}
        self._built: dict[Coords, _Chunk] = {}
        self._templates: dict[tuple[Cell, Coords], _Template] = {}
        self._frames: dict[Cell, Coords] = {}  # what the animated tiles in view show
        self._range: tuple[int, ...] | None = None
        sources = tile_set._fw_sources.values()
        origins = [max(tile.texture_origin.abs()) for source in sources for tile in source._fw_tiles.values()]
        self._overhang = max((max(source.texture_region_size) for source in sources), default=0) + max(
            origins, default=0
        )

    def cell_changed(self, x: int, y: int) -> None:
        key = x // SIDE, y // SIDE
        if self._built.pop(key, None) is not None or key not in self._used:
            self._used.add(key)
            self._range = None

    def look_at(self, view: Rect2, time: float) -> bool:
        """Returns whether `strips` has changed."""
        # The extra margin allows for a map that is drawn a little behind its place, between two ticks.
        view, size = view.grow(self._overhang + 0.05 * max(view.size)), self._tile_set.tile_size * SIDE
        if not (view.position.is_finite() and view.end.is_finite()):
            return False
        wanted = left, top, right, bottom = tuple(map(floor, (*view.position / size, *view.end / size)))
        if wanted == self._range and self._is_current(self._frames, time):
            return False
        if (right - left + 1) * (bottom - top + 1) < len(self._used):
            keys = [key for key in product(range(left, right + 1), range(top, bottom + 1)) if key in self._used]
        else:
            keys = [(x, y) for x, y in self._used if left <= x <= right and top <= y <= bottom]
        self._range, self.strips, self._frames = wanted, defaultdict(list), {}
        for key in sorted(keys, key=itemgetter(1, 0)):
            chunk = self._built.pop(key, None)
            if chunk is None or not self._is_current(chunk.animated, time):
                chunk = self._build(*key, time)
            self._built[key] = chunk
            self._frames |= chunk.animated
            for height, commands in chunk.strips.items():
                self.strips[height] += commands
        for key in list(self._built)[: -len(keys) - _SPARE_CHUNKS]:
            del self._built[key]
        return True

    def _is_current(self, frames: dict[Cell, Coords], time: float) -> bool:
        return all(self._frame_of(cell, time) == frame for cell, frame in frames.items())

    def _frame_of(self, cell: Cell, time: float) -> Coords:
        return self._tile_set.get_source(cell.source_id)._fw_shown_at((cell.atlas_x, cell.atlas_y), time)

    def _build(self, chunk_x: int, chunk_y: int, time: float) -> _Chunk:
        places = product(range(chunk_y * SIDE, (chunk_y + 1) * SIDE), range(chunk_x * SIDE, (chunk_x + 1) * SIDE))
        cells = [(x, y, cell) for y, x in places if (cell := self._cells.get((x, y))) is not None]
        frames = {cell: self._frame_of(cell, time) for cell in {cell for _, _, cell in cells}}
        templates = {cell: self._template_of(cell, frame) for cell, frame in frames.items()}
        (width, height), rows = self._tile_set.tile_size, defaultdict(list)
        for x, y, cell in cells:
            source, corner, sides, rest, sort_origin = templates[cell]
            level = (y + 0.5) * height + sort_origin if self.is_sorted else 0
            start = quads.image_start(x * width + corner.x, y * height + corner.y - level, *sides)
            rows[level].append((source, start + rest))
        strips: Strips = {
            level: [(source, b"".join(row for _, row in run)) for source, run in groupby(each, itemgetter(0)) if source]
            for level, each in rows.items()
        }
        sources = self._tile_set._fw_sources
        return _Chunk(
            strips, {cell: at for cell, at in frames.items() if sources[cell[0]]._fw_animations.get(cell[1:3])}
        )

    def _template_of(self, cell: Cell, frame: Coords) -> _Template:
        if (cell, frame) not in self._templates:
            atlas = self._tile_set.get_source(cell.source_id)
            data, region = atlas.get_tile_data((cell.atlas_x, cell.atlas_y)), atlas.get_tile_texture_region(frame)
            u, v = (flipped(side, cell.alternative) for side in (region.size.with_y(0), region.size.with_x(0)))
            corner = (self._tile_set.tile_size - u - v) * 0.5 - data.texture_origin
            left, top = (0, 0) if atlas.texture is None else atlas.texture._fw_area[:2]
            area = left + region.position.x, top + region.position.y, region.size.x, region.size.y
            rest = quads.image((0,) * 6, data.modulate, area)[quads.IMAGE_START_BYTES :]
            source = None if atlas.texture is None else atlas.texture._fw_source
            self._templates[cell, frame] = _Template(source, corner, (u.x, u.y, v.x, v.y), rest, data.y_sort_origin)
        return self._templates[cell, frame]


def flipped(point: Vector2, flags: int) -> Vector2:
    """A point of a tile, measured from its middle, once a cell's TRANSFORM flags have moved it."""
    x, y = (point.y, point.x) if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE else point
    return Vector2(
        -x if flags & TileSetAtlasSource.TRANSFORM_FLIP_H else x,
        -y if flags & TileSetAtlasSource.TRANSFORM_FLIP_V else y,
    )
