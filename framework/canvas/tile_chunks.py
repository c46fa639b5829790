"""The quads of the square blocks of slots of a tile map that are near the view."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from math import floor
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from framework.canvas import quads
from framework.canvas.quads import Command, Source
from framework.canvas.tile_animation import TileAnimationMode, frame_at
from framework.canvas.tile_atlas import TileSetAtlasSource, flipped
from framework.canvas.tile_cells import Cell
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
_Rank = tuple[float, ...]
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
    sort_origin: float
    plane: Plane


class _Run(NamedTuple):
    """Tiles of one chunk that no tile of another comes between."""

    rank: _Rank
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
        origin, (width, height), pack = self.order.sort_origin, self._lattice.pitch, quads.image_start
        shifts = [(width / 2 + x, height / 2 + y) for x, y in self._lattice.shifts]
        templates: dict[Cell, _Template] = {}
        animated: dict[_Kind, _Template] = {}
        runs: dict[_Rank, Strips] = defaultdict(lambda: defaultdict(list))
        for rank, y, tiles in self._in_order(chunk_x, chunk_y):
            strips, (shift_x, shift_y) = runs[rank], shifts[y % 2]
            middle = y * height + shift_y
            for x, cell in tiles:
                if cell is None or not (
                    template := templates.get(cell) or self._show(cell, x, y, time, templates, animated)
                ):
                    continue
                source, left, top, sides, rest, own_origin, plane = template
                if origin is None:
                    strips[plane].append((source, pack(x * width + shift_x + left, middle + top, *sides) + rest))
                else:
                    row = pack(x * width + shift_x + left, top - own_origin - origin, *sides) + rest
                    strips[middle + own_origin + origin, *plane[1:]].append((source, row))  # type: ignore[index]
        found = [
            _Run(rank, Plane(*plane), _joined(rows)) for rank, strips in runs.items() for plane, rows in strips.items()
        ]
        return _Chunk(found, animated)

    def _show(
        self, cell: Cell, x: int, y: int, time: float, shared: dict[Cell, _Template], animated: dict[_Kind, _Template]
    ) -> _Template | None:
        """What a slot shows, if anything. It notes whether others can share that, and whether it will change."""
        if not (frames := self._kinds[cell]):
            return None
        start = _scatter(x, y) % len(frames) if cell in self._scattered else 0
        template = animated.get((cell, start)) or self._frame_of(cell, start, time)
        if len(frames) > 1:
            animated[cell, start] = template
        if cell not in self._scattered:
            shared[cell] = template
        return template

    def _in_order(self, chunk_x: int, chunk_y: int) -> Iterator[tuple[_Rank, int, Iterable[tuple[int, Cell | None]]]]:
        """A chunk's slots, some of one row at a time, after the rank of their run."""
        _, x_step, y_step, quadrant_size = self.order
        columns, rows = range(chunk_x * SIDE, (chunk_x + 1) * SIDE), range(chunk_y * SIDE, (chunk_y + 1) * SIDE)
        if quadrant_size and self._overhang:  # only tiles that can overlap need an order
            yield from self._in_godots_order(columns, rows)
            return
        for y in rows[::y_step]:
            cells = map(self._cells.get, self._lattice.cells_in(columns[::x_step], y))
            yield (
                ((y if self._overhang else chunk_y) * y_step, chunk_x * x_step),
                y,
                zip(columns[::x_step], cells, strict=True),
            )

    def _in_godots_order(self, columns: range, rows: range) -> Iterator[tuple[_Rank, int, list[tuple[int, Cell]]]]:
        step = 1 if self.order.sort_origin is None else self.order.x_step
        found = [
            (self._line_of(*place), place[0] * step, place[1], x, y, self._cells[place])
            for y in rows
            for x, place in zip(columns, self._lattice.cells_in(columns, y), strict=True)
            if place in self._cells
        ]
        for line, tiles in groupby(sorted(found), itemgetter(0)):
            rank = None
            for _, across, down, x, y, cell in tiles:
                rank = rank or (*line, across, down)
                yield rank, y, [(x, cell)]

    def _line_of(self, x: int, y: int) -> _Rank:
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
        plane = Plane(None, data.z_index, data.material)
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
            templates[frame] = _Template(source, x, y, (u.x, u.y, v.x, v.y), rest, data.y_sort_origin, plane)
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
