"""The quads of the square blocks of slots of a tile map that are near the view."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, product
from math import floor
from operator import itemgetter
from typing import Any, NamedTuple
from zlib import crc32

from framework.canvas import quads
from framework.canvas.quads import Command, Source
from framework.canvas.tile_animation import TileAnimationMode, frame_at
from framework.canvas.tile_atlas import TileSetAtlasSource, flipped
from framework.canvas.tile_cells import Cell
from framework.canvas.tile_data import TileData
from framework.canvas.tile_lattice import Coords
from framework.canvas.tile_rows import Plane
from framework.canvas.tile_set import TileSet
from framework.core import Rect2, Vector2

SIDE = 16
_SPARE_CHUNKS = 64  # kept out of view, so that walking to and fro builds nothing
_CORNERS = Vector2(-0.5, -0.5), Vector2(0.5, -0.5), Vector2(-0.5, 0.5), Vector2(0.5, 0.5)
_FLIP_H, _FLIP_V = TileSetAtlasSource.TRANSFORM_FLIP_H, TileSetAtlasSource.TRANSFORM_FLIP_V
_TRANSPOSE = TileSetAtlasSource.TRANSFORM_TRANSPOSE

Strips = dict[Plane, list[Command]]
"""Each is measured from the height of its plane."""
_Kind = tuple[Cell, int]
"""With the frame at which it starts."""


class Order(NamedTuple):
    """In which to draw tiles: row by row unless they sort by y. A step is 1, or -1 to go backwards."""

    sort_origin: float | None
    x_step: int
    y_step: int
    quadrant_size: int
    """If it is not 0, tiles that can overlap are in Godot's order."""


class _Template(NamedTuple):
    """How to draw one frame of a kind of cell."""

    source: Source
    left: float
    top: float
    sides: tuple[float, float, float, float]
    rest: bytes
    data: TileData


class _Run(NamedTuple):
    """Tiles of one chunk that no tile of another comes between."""

    rank: tuple[float, ...]
    plane: Plane
    commands: list[Command]


class _Chunk(NamedTuple):
    runs: list[_Run]
    animated: dict[_Kind, _Template]


class Chunks:
    def __init__(self, cells: dict[Coords, Cell], tile_set: TileSet, order: Order) -> None:
        self.strips: Strips = {}
        self.order = order
        self._cells, self._tile_set, self._lattice = cells, tile_set, tile_set._fw_lattice
        self._used = {(x // SIDE, y // SIDE) for x, y in self._lattice.slots_of(cells)}
        self._built: dict[Coords, _Chunk] = {}
        self._kinds: dict[Cell, list[tuple[_Template, float]]] = {}  # the frames of each, with their seconds
        self._scattered: set[Cell] = set()  # those whose cells each start at a frame of their own
        self._frames: dict[_Kind, _Template] = {}  # what the animated tiles in view show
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
        for _, plane, commands in sorted(runs, key=itemgetter(0)):
            self.strips[plane] += commands
        for key in list(self._built)[: -len(keys) - _SPARE_CHUNKS]:
            del self._built[key]
        return True

    def _is_current(self, frames: dict[_Kind, _Template], time: float) -> bool:
        return all(self._frame_of(*kind, time) is frame for kind, frame in frames.items())

    def _frame_of(self, cell: Cell, start: int, time: float) -> _Template:
        frames = self._kinds[cell]
        return frame_at(frames[start:] + frames[:start], time)

    def _build(self, chunk_x: int, chunk_y: int, time: float) -> _Chunk:
        origin, (width, height), shifts = self.order.sort_origin, self._lattice.pitch, self._lattice.shifts
        looks: dict[Any, tuple[Any, ...]] = {}
        animated: dict[_Kind, _Template] = {}
        runs: dict[Any, list[Command]] = defaultdict(list)
        for rank, x, y, cell in self._in_order(chunk_x, chunk_y):
            start = _scatter(x, y) % len(self._kinds[cell]) if cell in self._scattered else 0
            if (look := looks.get((cell, start))) is None:
                data = (template := self._frame_of(cell, start, time)).data
                look = looks[cell, start] = *template[:-1], data.y_sort_origin, data.z_index, data.material
                if len(self._kinds[cell]) > 1:
                    animated[cell, start] = template
            source, left, top, sides, rest, own_origin, z_index, material = look
            shift_x, shift_y = shifts[y % 2]
            middle = (y + 0.5) * height + shift_y
            level = None if origin is None else middle + own_origin + origin
            row = quads.image_start((x + 0.5) * width + shift_x + left, middle + top - (level or 0), *sides)
            runs[rank, level, z_index, material].append((source, row + rest))
        return _Chunk([_Run(rank, Plane(*plane), _joined(rows)) for (rank, *plane), rows in runs.items()], animated)

    def _in_order(self, chunk_x: int, chunk_y: int) -> Iterator[tuple[tuple[float, ...], int, int, Cell]]:
        """The slots of a chunk's tiles, after the ranks of their runs."""
        _, x_step, y_step, quadrant_size = self.order
        columns, kinds = range(chunk_x * SIDE, (chunk_x + 1) * SIDE)[::x_step], self._kinds
        found = []
        for y in range(chunk_y * SIDE, (chunk_y + 1) * SIDE)[::y_step]:
            rank = (y if self._overhang else chunk_y) * y_step, chunk_x * x_step  # only tiles that overlap need order
            for x, place in zip(columns, self._lattice.cells_in(columns, y), strict=True):
                if (cell := self._cells.get(place)) is not None and kinds[cell]:
                    if quadrant_size and self._overhang:
                        found.append((self._line_of(*place), place, x, y, cell))
                    else:
                        yield rank, x, y, cell
        step = 1 if self.order.sort_origin is None else x_step
        for line, tiles in groupby(
            sorted(found, key=lambda each: (each[0], each[1][0] * step, each[1][1])), itemgetter(0)
        ):
            first = None
            for _, (cell_x, cell_y), x, y, cell in tiles:
                first = first or (*line, cell_x * step, cell_y)
                yield first, x, y, cell

    def _line_of(self, x: int, y: int) -> tuple[float, ...]:
        """Godot draws quadrants from the top right, and in each the columns. Tiles that sort by y are in none."""
        if self.order.sort_origin is not None:
            return ()
        size, lattice = self.order.quadrant_size, self._lattice
        right, down = lattice.point_of(x // size, y // size)
        return down, -right, x

    def _learn(self, cell: Cell) -> None:
        if (data := self._tile_set._fw_data_of(cell)) is None:
            self._kinds[cell] = []
            return
        atlas, coords, lattice = self._tile_set.get_source(cell.source_id), cell[1:3], self._lattice
        frames, templates, overhang = atlas._fw_frames_of(coords), {}, self._overhang
        flips = data.flip_h * _FLIP_H | data.flip_v * _FLIP_V | data.transpose * _TRANSPOSE
        for frame in {frame for frame, _ in frames}:
            texture, region, extent, shift = atlas._fw_picture_of(coords, frame)
            corners = [flipped(extent * corner, flips) - data.texture_origin for corner in _CORNERS]
            corners = [shift + atlas._fw_flipped(corner, data, cell.alternative) for corner in corners]
            overhang = max(overhang, *map(lattice.overhang_of, corners))
            left, top = (0, 0) if texture is None else texture._fw_area[:2]
            area = left + region.position.x, top + region.position.y, region.size.x, region.size.y
            rest = quads.image((0,) * 6, data.modulate, area)[quads.IMAGE_START_BYTES :]
            u, v = corners[1] - corners[0], corners[2] - corners[0]
            source = None if texture is None else texture._fw_source
            x, y = corners[0]
            templates[frame] = _Template(source, x, y, (u.x, u.y, v.x, v.y), rest, data)
        self._kinds[cell] = [(templates[frame], seconds) for frame, seconds in frames]
        if atlas._fw_strip_of(coords).mode == TileAnimationMode.RANDOM_START_TIMES:
            self._scattered.add(cell)
        if overhang > self._overhang:
            self._overhang, self._built, self._range = overhang, {}, None


def _scatter(x: int, y: int) -> int:
    """A number that shows no pattern from slot to slot, and is the same in every run."""
    return crc32(f"{x * 7919} {y * 104729}".encode()) ** 2 >> 20


def _joined(commands: list[Command]) -> list[Command]:
    return [(source, b"".join(rows for _, rows in run)) for source, run in groupby(commands, itemgetter(0)) if source]
