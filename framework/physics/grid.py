"""Finds the colliders in a rectangle without looking at the rest."""

# kernel
from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING, Any, final

from framework.canvas.placement import Observer
from framework.core.native import native
from framework.physics.hull import Hull

if TYPE_CHECKING:
    from framework.physics.parts import OneWay
    from framework.physics.proxy import Proxy

_SMALLEST_CELL: float = 64.0
_FEWEST_BUCKETS: int = 8


@native
class Occupant(Observer):
    """What a grid needs of the owner of some colliders."""

    unfiled_at: int = 0

    def file(self) -> None:
        """Puts its colliders where its node now is, for others to find."""

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        """`Grid.collect`, for its own colliders."""


@final
@native
class Collider:
    """One convex piece of a body, area or tile, placed in the world."""

    x: float
    y: float
    left: float
    top: float
    right: float
    bottom: float
    tile_x: int = 0
    tile_y: int = 0

    # Where it is filed, and its neighbours in that bucket.
    level: Level | None = None
    column: int = 0
    row: int = 0
    before: Collider | None = None
    after: Collider | None = None

    def __init__(self, proxy: Proxy, serial: int, hull: Hull, one_way: OneWay | None, index: int, piece: int) -> None:
        self.proxy, self.serial, self.hull, self.one_way = proxy, serial, hull, one_way
        self.index, self.piece = index, piece  # which of its node's shapes, and which of its parts

    def __lt__(self, other: Collider) -> bool:
        """By `order`."""
        if self.serial != other.serial:
            return self.serial < other.serial
        if self.tile_y != other.tile_y:
            return self.tile_y < other.tile_y
        return self.piece < other.piece if self.tile_x == other.tile_x else self.tile_x < other.tile_x

    @property
    def order(self) -> tuple[int, ...]:
        """Settles ties, so that no result depends on how the colliders were found."""
        return self.serial, self.tile_y, self.tile_x, self.piece

    def put(self, x: float, y: float) -> None:
        hull = self.hull
        self.x, self.left, self.right = x, x + hull.left, x + hull.right
        self.y, self.top, self.bottom = y, y + hull.top, y + hull.bottom

    def touches(self, left: float, top: float, right: float, bottom: float) -> bool:
        return self.left <= right and self.right >= left and self.top <= bottom and self.bottom >= top

    def rid(self) -> Any:
        """Its node or, for a tile, its cell."""
        return self.proxy.rid_of(self)


def cell_at(place: float) -> int:
    """Rounds down. All that is too far out to count shares the last cell."""
    return floor(place) if -1e9 < place < 1e9 else 1_000_000_000 if place > 0.0 else -1_000_000_000


@final
@native
class Level:
    """Colliders no larger than a cell, in a hash table. Each is filed under its top left corner alone.

    The colliders themselves are the links in a bucket's chain, so moving one allocates nothing.
    """

    def __init__(self, size: float) -> None:
        self.size = size
        self.width = self.height = 0.0  # of the largest that it has held
        self.count = 0
        self.buckets: list[Collider | None] = [None] * _FEWEST_BUCKETS

    def add(self, collider: Collider) -> None:
        self.count += 1
        if self.count * 2 > len(self.buckets) or len(self.buckets) > self.count * 16 > _FEWEST_BUCKETS * 16:
            self._resize()
        self._link(collider)

    def remove(self, collider: Collider) -> None:
        if collider.before is None:
            self.buckets[self._bucket(collider.column, collider.row)] = collider.after
        else:
            collider.before.after = collider.after
        if collider.after is not None:
            collider.after.before = collider.before
        collider.level = collider.before = collider.after = None
        self.count -= 1

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        first_column, last_column = cell_at((left - self.width) / self.size), cell_at(right / self.size)
        first_row, last_row = cell_at((top - self.height) / self.size), cell_at(bottom / self.size)
        each: Collider | None
        if (last_column - first_column + 1) * (last_row - first_row + 1) > len(self.buckets):
            for each in self.buckets:
                while each is not None:
                    if each.touches(left, top, right, bottom):
                        found.append(each)
                    each = each.after
            return
        for column in range(first_column, last_column + 1):
            for row in range(first_row, last_row + 1):
                each = self.buckets[self._bucket(column, row)]
                while each is not None:
                    if each.column == column and each.row == row and each.touches(left, top, right, bottom):
                        found.append(each)
                    each = each.after

    def _bucket(self, column: int, row: int) -> int:
        """The factors are those of the R2 sequence, which spreads any block of cells evenly."""
        return ((column * 1_621_087_444 + row * 1_223_722_707) & 0x7FFF_FFFF) * len(self.buckets) >> 31

    def _link(self, collider: Collider) -> None:
        at = self._bucket(collider.column, collider.row)
        collider.level, collider.before, collider.after = self, None, self.buckets[at]
        if collider.after is not None:
            collider.after.before = collider
        self.buckets[at] = collider

    def _resize(self) -> None:
        chains, size = self.buckets, _FEWEST_BUCKETS
        while size < self.count * 3:
            size *= 2
        self.buckets = [None] * size
        each: Collider | None
        for each in chains:
            while each is not None:
                following = each.after
                self._link(each)
                each = following


@final
@native
class Grid:
    """Everything with the same layers. What has moved is filed again only when someone looks at these layers."""

    population: int = 0
    still: int = 0
    """How many of those have not moved, while overlaps are being worked out."""
    source: Occupant | None = None
    """A tile layer, which has a grid to itself."""

    def __init__(self, layer: int, mask: int, is_area: bool, is_mobile: bool, is_simulated: bool) -> None:
        self.layer, self.mask = layer, mask
        self.is_area, self.is_mobile, self.is_simulated = is_area, is_mobile, is_simulated
        self._unfiled: list[Occupant] = []
        self._levels: list[Level] = []

    def is_due(self, occupant: Occupant) -> bool:
        """Whether it has changed since it was filed."""
        return occupant.unfiled_at < len(self._unfiled) and self._unfiled[occupant.unfiled_at] is occupant

    def file_later(self, occupant: Occupant) -> None:
        if not self.is_due(occupant):
            occupant.unfiled_at = len(self._unfiled)
            self._unfiled.append(occupant)

    def cancel(self, occupant: Occupant) -> bool:
        """Undoes `file_later`, and returns whether it was due."""
        if not self.is_due(occupant):
            return False
        last: Occupant = self._unfiled.pop()
        if last is not occupant:
            self._unfiled[occupant.unfiled_at], last.unfiled_at = last, occupant.unfiled_at
        return True

    def file(self, collider: Collider) -> None:
        level: Level = self._level_for(collider) if collider.level is None else collider.level
        column, row = cell_at(collider.left / level.size), cell_at(collider.top / level.size)
        if collider.level is not None:
            if column == collider.column and row == collider.row:
                return
            level.remove(collider)
        collider.column, collider.row = column, row
        level.add(collider)

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        """Adds the colliders whose bounds touch a rectangle, in no particular order."""
        while self._unfiled:
            occupant: Occupant = self._unfiled.pop()
            occupant.file()
        if self.source is not None:
            self.source.collect(left, top, right, bottom, found)
        level: Level
        for level in self._levels:
            if level.count:
                level.collect(left, top, right, bottom, found)

    def _level_for(self, collider: Collider) -> Level:
        width, height, size, index = collider.right - collider.left, collider.bottom - collider.top, _SMALLEST_CELL, 0
        while True:
            if index == len(self._levels):
                self._levels.append(Level(size))
            if not (size < width or size < height):
                break
            size, index = size * 4.0, index + 1
        level: Level = self._levels[index]
        level.width, level.height = max(level.width, width), max(level.height, height)
        return level
