"""The quads of the square blocks of slots of a tile map that are near the view."""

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
from framework.canvas.tile_set import Coords, TileSet, frame_at
from framework.core import Rect2, Vector2

SIDE = 16
_SPARE_CHUNKS = 64  # kept out of view, so that walking to and fro builds nothing
_CORNERS = Vector2(-0.5, -0.5), Vector2(0.5, -0.5), Vector2(-0.5, 0.5), Vector2(0.5, 0.5)

Strips = dict[float, list[Command]]
"""By the height that they are sorted by, from which they are measured. Tiles that do not sort are all at 0."""


class Cell(NamedTuple):
    source_id: int
    atlas_x: int
    atlas_y: int
    alternative: int


class Order(NamedTuple):
    """In which to draw tiles: row by row unless they sort by y. A step is 1, or -1 to go backwards."""

    is_sorted: bool
    x_step: int
    y_step: int


class _Template(NamedTuple):
    """How to draw one frame of a kind of cell."""

    source: Source
    left: float
    top: float
    sides: tuple[float, float, float, float]
    rest: bytes
    sort_origin: float


class _Run(NamedTuple):
    """Tiles of one chunk that no tile of another comes between."""

    row: int
    column: int
    height: float
    commands: list[Command]


class _Chunk(NamedTuple):
    runs: list[_Run]
    animated: dict[Cell, _Template]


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
    def __init__(self, cells: dict[Coords, Cell], tile_set: TileSet, order: Order) -> None:
        self.strips: Strips = {}
        self.order = order
        self._cells, self._tile_set, self._lattice = cells, tile_set, tile_set._fw_lattice
        self._used = {(x // SIDE, y // SIDE) for x, y in self._lattice.slots_of(cells)}
        self._built: dict[Coords, _Chunk] = {}
        self._kinds: dict[Cell, list[tuple[_Template, float]]] = {}  # the frames of each, with their seconds
        self._frames: dict[Cell, _Template] = {}  # what the animated tiles in view show
        self._range: tuple[int, ...] | None = None
        self._overhang = 0.0  # how far any tile reaches out of its slot
        for cell in set(cells.values()):
            self._learn(cell)

    def cell_changed(self, x: int, y: int) -> None:
        column, row = self._lattice.slot_of(x, y)
        key = column // SIDE, row // SIDE
        if (cell := self._cells.get((x, y))) is not None and cell not in self._kinds:
            self._learn(cell)
        if self._built.pop(key, None) is not None or key not in self._used:
            self._used.add(key)
            self._range = None

    def look_at(self, view: Rect2, time: float) -> bool:
        """Returns whether `strips` has changed."""
        # The extra margin allows for a map that is drawn a little behind its place, between two ticks.
        view, size = view.grow(self._overhang + 0.05 * max(view.size)), self._lattice.pitch * SIDE
        if not (view.position.is_finite() and view.end.is_finite()):
            return False
        wanted = left, top, right, bottom = tuple(map(floor, (*view.position / size, *view.end / size)))
        if wanted == self._range and self._is_current(self._frames, time):
            return False
        if (right - left + 1) * (bottom - top + 1) < len(self._used):
            keys = [key for key in product(range(left, right + 1), range(top, bottom + 1)) if key in self._used]
        else:
            keys = [(x, y) for x, y in self._used if left <= x <= right and top <= y <= bottom]
        self._range, self.strips, self._frames, runs = wanted, defaultdict(list), {}, []
        for key in keys:
            chunk = self._built.pop(key, None)
            if chunk is None or not self._is_current(chunk.animated, time):
                chunk = self._build(*key, time)
            self._built[key] = chunk
            self._frames |= chunk.animated
            runs += chunk.runs
        for _, _, height, commands in sorted(runs, key=itemgetter(0, 1)):
            self.strips[height] += commands
        for key in list(self._built)[: -len(keys) - _SPARE_CHUNKS]:
            del self._built[key]
        return True

    def _is_current(self, frames: dict[Cell, _Template], time: float) -> bool:
        return all(frame_at(self._kinds[cell], time) is frame for cell, frame in frames.items())

    def _build(self, chunk_x: int, chunk_y: int, time: float) -> _Chunk:
        is_sorted, x_step, y_step = self.order
        (width, height), columns = self._lattice.pitch, range(chunk_x * SIDE, (chunk_x + 1) * SIDE)[::x_step]
        templates: dict[Cell, _Template] = {}
        lines: dict[int, Strips] = defaultdict(lambda: defaultdict(list))
        for y in range(chunk_y * SIDE, (chunk_y + 1) * SIDE)[::y_step]:
            strips = lines[y if self._overhang else chunk_y]  # tiles that cannot overlap need no order
            shift_x, shift_y = self._lattice.shifts[y % 2]
            middle = (y + 0.5) * height + shift_y
            for x, cell in zip(columns, map(self._cells.get, self._lattice.cells_in(columns, y)), strict=True):
                if cell is not None:
                    template = templates.get(cell) or templates.setdefault(cell, frame_at(self._kinds[cell], time))
                    source, left, top, sides, rest, sort_origin = template
                    level = middle + sort_origin if is_sorted else 0
                    start = quads.image_start((x + 0.5) * width + shift_x + left, middle + top - level, *sides)
                    strips[level].append((source, start + rest))
        runs = [
            _Run(line * y_step, chunk_x * x_step, level, _joined(commands))
            for line, strips in lines.items()
            for level, commands in strips.items()
        ]
        return _Chunk(runs, {cell: template for cell, template in templates.items() if len(self._kinds[cell]) > 1})

    def _learn(self, cell: Cell) -> None:
        atlas, coords, lattice = self._tile_set.get_source(cell.source_id), cell[1:3], self._lattice
        data, frames = atlas.get_tile_data(coords), atlas._fw_frames_of(coords) or [(coords, inf)]
        templates, overhang = {}, self._overhang
        for frame in {frame for frame, _ in frames}:
            texture, region, extent, shift = atlas._fw_picture_of(frame)
            middle = shift - data.texture_origin
            corners = [middle + atlas._fw_flipped(extent * corner, cell.alternative) for corner in _CORNERS]
            overhang = max(overhang, *map(lattice.overhang_of, corners))
            left, top = (0, 0) if texture is None else texture._fw_area[:2]
            area = left + region.position.x, top + region.position.y, region.size.x, region.size.y
            rest = quads.image((0,) * 6, data.modulate, area)[quads.IMAGE_START_BYTES :]
            u, v = corners[1] - corners[0], corners[2] - corners[0]
            source = None if texture is None else texture._fw_source
            x, y = corners[0]
            templates[frame] = _Template(source, x, y, (u.x, u.y, v.x, v.y), rest, data.y_sort_origin)
        self._kinds[cell] = [(templates[frame], seconds) for frame, seconds in frames]
        if overhang > self._overhang:
            self._overhang, self._built, self._range = overhang, {}, None


def _joined(commands: list[Command]) -> list[Command]:
    return [(source, b"".join(rows for _, rows in run)) for source, run in groupby(commands, itemgetter(0)) if source]
