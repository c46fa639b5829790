"""Where a body can stand and walk, found bit by bit as it is asked for."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise, product
from math import ceil, floor, inf
from typing import final

from framework.core import Vector3
from framework.core.native import native
from framework.core.vector3 import vector3
from framework.navigation.planning.budget import Budget
from framework.navigation.planning.stand_in import UP, Floor, StandIn, level

Key = tuple[int, int, int]
"""Of a chunk or a column: how far along x, how far up, and how far along z."""

_CELL = 0.8  # of the body's width
_NUDGE = 0.75  # in cells
_CHUNK_HEIGHT = 32  # in cells
_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
_POLLING = 200  # work for each tick
_IN_USE = 15  # ticks
_BRINK_STEPS = 6


@native
class Spot:
    """A place to stand. Each column of the lattice has one on each floor, near its middle."""

    sides: dict[int, Spot | None]
    bends: dict[Spot, tuple[Vector3, ...]]
    """The points to pass on the way to a neighbour, where a straight line would catch a corner."""
    ways: dict[Spot, float] | None
    rims: list[Vector3] | None

    def __init__(self, point: Vector3, i: int, j: int, chunk: Chunk) -> None:
        self.point, self.i, self.j, self.chunk = point, i, j, chunk
        self.solids: list[Hashable] = []
        """What it rests on."""
        self.is_alive = True
        """False once the level has changed round it."""
        self.is_tight = self.is_one_way = False
        self.forget()

    def points_to(self, other: Spot) -> tuple[Vector3, ...]:
        return self.point, *self.bends.get(other, ()), other.point

    def forget(self) -> None:
        self.sides, self.bends, self.ways, self.rims = {}, {}, None, None


@final
@native
class Chunk:
    """The part of a level that is looked at again when something in it changes."""

    def __init__(self, key: Key, contents: Hashable, version: int, tick: int) -> None:
        self.key, self.contents, self.version = key, contents, version
        self.checked_at, self.used_at = tick, -_IN_USE
        self.columns: dict[tuple[int, int], list[Spot]] = {}


@final
@native
class Terrain:
    """Its cells are narrower than the body, so that nothing solid and no door fits between two of them."""

    def __init__(self, stand_in: StandIn) -> None:
        self.stand_in = stand_in
        self.budget: Budget = stand_in.budget
        self.cell: float = stand_in.width * _CELL
        self.span: int = 7 if stand_in.is_slow else 12
        """The columns along a chunk's side."""
        self.storey: float = self.cell * _CHUNK_HEIGHT
        self.sides = range(2 if stand_in.is_side_view else 4)
        self.chunks: dict[Key, Chunk] = {}
        self.listeners: list[Callable[[Chunk], None]] = []
        self._due: list[Chunk] = []
        self._due_version = self._extent_version = -1
        self._extent = Vector3.ZERO, Vector3.ZERO

    def key_at(self, point: Vector3) -> Key:
        return (
            round(point.x / self.cell) // self.span,
            round(point.y / self.storey),
            round(point.z / self.cell) // self.span,
        )

    def chunk(self, key: Key) -> Chunk:
        if (found := self.chunks.get(key)) is None:
            stand_in = self.stand_in
            found = self.chunks[key] = Chunk(key, self._contents(key), stand_in.version, stand_in.tree.physics_frames)
        return found

    def columns_of(self, key: Key) -> Iterator[tuple[int, int]]:
        rows = (0,) if self.stand_in.is_side_view else range(key[2] * self.span, (key[2] + 1) * self.span)
        return product(range(key[0] * self.span, (key[0] + 1) * self.span), rows)

    def column(self, i: int, storey: int, j: int) -> list[Spot]:
        chunk = self.chunk((i // self.span, storey, j // self.span))
        if (found := chunk.columns.get((i, j))) is None:
            found = chunk.columns[i, j] = self._scan(i, j, chunk)
        return found

    def spots_between(self, i: int, j: int, low: float, high: float) -> list[Spot]:
        if not self.stand_in.has_gravity:
            return self.column(i, 0, j)
        storeys = range(round(low / self.storey), round(high / self.storey) + 1)
        return [each for storey in storeys for each in self.column(i, storey, j) if low <= each.point.y <= high]

    def spot_at(self, point: Vector3) -> Spot | None:
        """The one for a body that stands at a point."""
        i, j, reach = round(point.x / self.cell), round(point.z / self.cell), 1.2 * self.cell
        each: Spot
        for each in self.spots_between(i, j, point.y - reach, point.y + reach):
            if abs(each.point.y - point.y) < 0.01 * reach and not each.is_tight:
                return each
        return self._spot_at_hand(point, reach)

    def _spot_at_hand(self, point: Vector3, reach: float) -> Spot | None:
        near = sorted(
            self.spots_round(point, 1, -2 * reach, 2 * reach), key=lambda each: _remoteness(each.point, point)
        )
        return next((each for each in near[:3] if self._is_at_hand(point, each.point)), None)

    def spots_round(self, point: Vector3, cells: int, below: float, above: float) -> list[Spot]:
        i, j, span = round(point.x / self.cell), round(point.z / self.cell), range(-cells, cells + 1)
        columns = product(span, (0,) if self.stand_in.is_side_view else span)
        return [each for a, b in columns for each in self.spots_between(i + a, j + b, point.y + below, point.y + above)]

    def stand(self, point: Vector3) -> Vector3 | None:
        """The point, at the height of a floor close to it, if the body can stand there."""
        stand_in = self.stand_in
        if stand_in.has_gravity:
            floors = stand_in.floors(point.x, point.z, point.y - 1.5 * self.cell, point.y + 1.5 * self.cell)
            if not floors:
                return None
            point = point.with_y(max(each.height for each in floors))
        return point if stand_in.push_out(point, 0.0) is not None else None

    def brink(self, spot: Spot, heading: Vector3) -> Vector3:
        """The last point on a floor, going from a spot near its edge."""
        last, step, solids = spot.point, heading * 2 * self.cell, spot.solids
        for _ in range(_BRINK_STEPS):
            step /= 2
            (x, y, z), reach = last + step, 1.1 * step.length() + 0.01 * self.cell
            floors = self.stand_in.floors(x, z, y - reach, y + reach)
            if floors := [each for each in floors if each.solid in solids or abs(each.height - y) < 0.01 * self.cell]:
                last, solids = vector3(x, max(each.height for each in floors), z), [each.solid for each in floors]
        return last

    def ways(self, spot: Spot) -> dict[Spot, float]:
        """The neighbours that it can walk to and back from, and how far each is."""
        if spot.ways is None:
            near = [other for side in self.sides if (other := self.beside(spot, side))]
            near += filter(None, (self._diagonal(spot, *sides) for sides in product((0, 1), self.sides[2:])))
            spot.ways = {other: spot.point.distance_to(other.point) for other in near}
            for other in spot.bends.keys() & near:
                spot.ways[other] = sum(a.distance_to(b) for a, b in pairwise(spot.points_to(other)))
            self.budget.spent += 2 * len(self.sides) + len(near)
        return spot.ways

    def beside(self, spot: Spot, side: int) -> Spot | None:
        if side not in spot.sides:
            (a, b), height, reach = _SIDES[side], spot.point.y, 2 * self.cell
            near = self.spots_between(spot.i + a, spot.j + b, height - reach, height + reach)
            near = sorted(near, key=lambda each: abs(each.point.y - height)) if len(near) > 1 else near
            other = spot.sides[side] = next((each for each in near if self._joins(spot, each, side)), None)
            if other is not None:
                other.sides[side ^ 1] = spot
            self.budget.spent += 3
        return spot.sides[side]

    def rims(self, spot: Spot) -> list[Vector3]:
        """The directions in which the floor ends in a drop."""
        if spot.rims is None:
            ends = [side for side in self.sides if self.stand_in.has_gravity and not self.beside(spot, side)]
            headings, start = [vector3(_SIDES[side][0], 0.0, _SIDES[side][1]) for side in ends], spot.point
            start += UP * (0.1 * self.cell)
            spot.rims = [each for each in headings if self.stand_in.is_clear(start, start + each * self.cell)]
        return spot.rims

    def is_near_drop(self, spot: Spot) -> bool:
        if len(self.ways(spot)) == 8 or not self.stand_in.has_gravity:
            return False
        return bool(self.rims(spot)) or any(other and self.rims(other) for other in spot.sides.values())

    def is_straight(self, spot: Spot, start: Vector3, end: Vector3) -> bool:
        """Whether a body at `start`, in a spot's cell, can walk straight to `end`. Not for a side view."""
        if not self.stand_in.has_gravity:
            return self.stand_in.is_clear(start, end)
        is_level = is_open = True
        for side in _sides_along(spot, start / self.cell, end / self.cell):
            if self.budget.is_spent or (other := self.beside(spot, side)) is None or self.is_near_drop(other):
                return False
            spot = other
            is_level = is_level and abs(spot.point.y - start.y) < 0.01 * self.cell
            is_open = is_open and len(self.ways(spot)) == 8
            self.budget.spent += 2
        if abs(spot.point.y - end.y) > self.cell:
            return False
        return self.stand_in.is_clear(start, end.with_y(start.y)) if is_level else is_open

    def extent(self) -> tuple[Vector3, Vector3]:
        if self._extent_version != self.stand_in.version:
            self._extent, self._extent_version = self.stand_in.extent(), self.stand_in.version
        return self._extent

    def poll(self) -> None:
        """Looks for changes, first where pawns are."""
        version, tick = self.stand_in.version, self.stand_in.tree.physics_frames
        if version != self._due_version:
            self._due_version = version
            self._due = sorted(self.chunks.values(), key=lambda c: 60 * (tick - c.used_at < _IN_USE) - c.checked_at)
            self.budget.spent += len(self._due) / 4
        until = self.budget.spent + _POLLING
        while self._due and self.budget.spent < until:
            self._check(self._due.pop())

    def use(self, chunk: Chunk) -> None:
        """Call for a chunk that a pawn is about to walk in."""
        tick = self.stand_in.tree.physics_frames
        if tick - chunk.used_at >= _IN_USE:
            self._check(chunk)
        chunk.used_at = tick

    def chunks_round(self, key: Key, across: int = 1, up: int = 1) -> list[Chunk]:
        """Those that have been looked at."""
        i, storey, j = key
        rows = (0,) if self.stand_in.is_side_view else range(j - across, j + across + 1)
        keys = product(range(i - across, i + across + 1), range(storey - up, storey + up + 1), rows)
        return [*filter(None, map(self.chunks.get, keys))]

    def _check(self, chunk: Chunk) -> None:
        if chunk.version != self.stand_in.version and self.chunks.get(chunk.key) is chunk:
            chunk.version, chunk.checked_at = self.stand_in.version, self.stand_in.tree.physics_frames
            if self._contents(chunk.key) != chunk.contents:
                self._drop(chunk)

    def _contents(self, key: Key) -> Hashable:
        cell, (i, storey, j), is_thin = self.cell, key, self.stand_in.is_side_view
        low = vector3(
            (i * self.span - 2) * cell, (storey - 0.55) * self.storey, 0.0 if is_thin else (j * self.span - 2) * cell
        )
        size = vector3((self.span + 3) * cell, 1.1 * self.storey, 0.0 if is_thin else (self.span + 3) * cell)
        if not self.stand_in.has_gravity:
            low, size = level(low), level(size)
        return self.stand_in.contents(low, low + size)

    def _drop(self, chunk: Chunk) -> None:
        i, _, j = chunk.key
        for each in self.chunks_round(chunk.key):
            self.budget.spent += len(each.columns) / 4
            for (a, b), spots in each.columns.items():
                if -2 <= a - i * self.span < self.span + 2 and -2 <= b - j * self.span < self.span + 2:
                    for spot in spots:
                        spot.forget()
                        spot.is_alive = each is not chunk
        chunk.columns = {}
        del self.chunks[chunk.key]
        for listener in self.listeners:
            listener(chunk)

    def _scan(self, i: int, j: int, chunk: Chunk) -> list[Spot]:
        x, z, stand_in, middle = i * self.cell, j * self.cell, self.stand_in, chunk.key[1] * self.storey
        self.budget.spent += 2
        if not stand_in.has_gravity:
            return [*filter(None, [self._spot_near(vector3(x, 0.0, z), i, j, chunk)])]
        if not chunk.contents:
            return []
        floors = stand_in.floors(x, z, middle - 0.51 * self.storey, middle + 0.51 * self.storey)
        spots, last = list[Spot](), inf
        for each in sorted(floors, key=lambda each: -each.height):
            is_new = last - each.height > 0.01 * self.cell and round(each.height / self.storey) == chunk.key[1]
            if is_new and self._is_firm(each, floors):
                last = each.height
                spot = self._spot_near(vector3(x, last, z), i, j, chunk)
                if spot is not None and not (spots and spots[-1].point.y - spot.point.y < 0.1 * self.cell):
                    spots += [spot] if self._rest(spot, floors) else []
        return spots

    def _rest(self, spot: Spot, floors: list[Floor]) -> bool:
        """Notes what a spot rests on, and returns whether that is firm."""
        x, y, z = spot.point
        if spot.is_tight:
            floors = self.stand_in.floors(x, z, y - self.cell, y + self.cell)
        under = [each for each in floors if abs(each.height - y) < 0.01 * self.cell]
        spot.solids, spot.is_one_way = [each.solid for each in under], any(each.is_one_way for each in under)
        return any(
            self._is_firm(each, floors) and not self._would_roll_off(spot.point, each.downhill) for each in under
        )

    def _is_firm(self, surface: Floor, floors: list[Floor]) -> bool:
        """The very end of one solid will do if another is just below it, as at the foot of a ramp."""
        return surface.is_firm or any(
            each.is_firm and 0 <= surface.height - each.height < 0.3 * self.cell for each in floors
        )

    def _would_roll_off(self, point: Vector3, downhill: Vector3) -> bool:
        if downhill.length() < 0.1:
            return False
        x, y, z = point + downhill.normalized() * (0.25 * self.cell)
        return not self.stand_in.floors(x, z, y - self.cell, y + self.cell)

    def _spot_near(self, middle: Vector3, i: int, j: int, chunk: Chunk) -> Spot | None:
        """Where the middle of a cell is too close to a wall, its spot is moved out."""
        point = self.stand_in.push_out(middle, _NUDGE * self.cell)
        if point is not None and point != middle:
            offset = (point - middle).abs()
            fits = max(offset.x, offset.z) <= _NUDGE * self.cell and offset.y <= 0.5 * level(offset).length()
            roomier = point + level(point - middle).normalized() * (0.03 * self.cell)
            places = (self.stand(each) for each in (roomier, point) if fits)
            point = next((each for each in places if each is not None), None)
        if point is None:
            return None
        spot = Spot(point, i, j, chunk)
        spot.is_tight = point != middle
        return spot

    def _diagonal(self, spot: Spot, across: int, along: int) -> Spot | None:
        a, b = spot.sides[across], spot.sides[along]
        if a and b and (far := self.beside(a, along)) and far is self.beside(b, across):
            is_roomy = not (spot.is_tight or a.is_tight or b.is_tight or far.is_tight or a.bends or b.bends)
            has_floor = any(each in far.solids for each in spot.solids) or not self.stand_in.has_gravity
            return far if has_floor and (is_roomy or self.stand_in.is_clear(spot.point, far.point)) else None
        if self.stand_in.has_gravity:
            return None
        for far in self.column(spot.i + _SIDES[across][0], 0, spot.j + _SIDES[along][1]):  # a slanting passage
            if (spot.is_tight or far.is_tight) and self.stand_in.is_clear(spot.point, far.point):
                return far
        return None

    def _joins(self, spot: Spot, other: Spot, side: int) -> bool:
        a, b, stand_in = spot.point, other.point, self.stand_in
        if stand_in.has_gravity and not any(each in other.solids for each in spot.solids):
            return self._has_floor(a, b) and self._can_walk(a, b) and self._can_walk(b, a)
        if not spot.chunk.contents or stand_in.is_clear(a, b):
            return True
        if abs(a.y - b.y) > 0.01 * self.cell:
            return self._can_walk(a, b) and self._can_walk(b, a)
        for bends in () if stand_in.is_side_view else self._detours(a, b, side):
            if all(p == q or (stand_in.is_clear(p, q) and self._has_floor(p, q)) for p, q in pairwise((a, *bends, b))):
                spot.bends[other], other.bends[spot] = bends, bends[::-1]
                return True
        return False

    def _detours(self, a: Vector3, b: Vector3, side: int) -> Iterator[tuple[Vector3, ...]]:
        """Ways round a corner: lined up with a door that only just fits, or pushed out of whatever is in the way."""
        middle = self.stand_in.push_out((a + b) / 2, self.cell)
        for line in (b, a) if middle is None else (b, a, middle):
            bends = (each.with_z(line.z) if side < 2 else each.with_x(line.x) for each in (a, b))
            yield tuple(each for each in bends if each not in (a, b))
        if middle is not None and not self.stand_in.has_gravity:
            quarters = [self.stand_in.push_out((each + middle) / 2, self.cell) or middle for each in (a, b)]
            yield quarters[0], middle, quarters[1]

    def _has_floor(self, a: Vector3, b: Vector3) -> bool:
        """Whether no crack lies between two points. Solids are convex, so one under both is under all between."""
        if not self.stand_in.has_gravity:
            return True
        reach = abs(a.y - b.y) + self.cell / 2

        def below(point: Vector3) -> set[Hashable]:
            return {each.solid for each in self.stand_in.floors(point.x, point.z, point.y - reach, point.y + reach)}

        first, last = below(a), below(b)
        return bool(first & last or (first & (middle := below((a + b) / 2)) and middle & last))

    def _can_walk(self, start: Vector3, end: Vector3) -> bool:
        """Walks it in short steps. It must keep its feet on the floor."""
        stand_in = self.stand_in
        stand_in.put(start)
        stride, delta = self.cell / 4, stand_in.shadow.physics_delta
        for _ in range(2 * ceil(level(end - start).length() / stride) + 2):
            offset = end - stand_in.locate(stand_in.body)
            if not stand_in.body.is_on_floor():
                return False
            if level(offset).length() < 0.1 * stride:
                return abs(offset.y) < stride
            stand_in.slide((level(offset).limit_length(stride) - UP * (0.05 * stride)) / delta)
        return False

    def _is_at_hand(self, start: Vector3, end: Vector3) -> bool:
        if abs(start.y - end.y) > 0.01 * self.cell:
            return self._can_walk(start, end)
        return start.distance_to(end) < self.cell / 2 or self.stand_in.is_clear(start, end.with_y(start.y))


def _remoteness(a: Vector3, b: Vector3) -> float:
    return a.distance_to(b) + abs(a.y - b.y)


def _sides_along(spot: Spot, start: Vector3, end: Vector3) -> Iterator[int]:
    """The side by which a line leaves each cell on its way. Its ends are measured in cells."""
    i, j, last_i, last_j = spot.i, spot.j, floor(end.x + 0.5), floor(end.z + 0.5)
    while i != last_i or j != last_j:
        a, b = 1 if last_i > i else -1, 1 if last_j > j else -1
        across = inf if i == last_i else (i + a / 2 - start.x) / (end.x - start.x or 1e-9)
        along = inf if j == last_j else (j + b / 2 - start.z) / (end.z - start.z or 1e-9)
        if across <= along:
            i += a
            yield int(a < 0)
        else:
            j += b
            yield 2 + (b < 0)
