"""The outline of convex pieces that lie side by side, as tiles do. The edges between them are no part of it.

Nothing is merged or kept: a piece's neighbours are looked up when something meets it, so an edit costs nothing here.
Lines are given by a normal and a height along it, and places on a line by their distance along its tangent.
"""

# kernel
from __future__ import annotations

from collections.abc import Container
from math import hypot, inf
from typing import final

from framework.core.native import native
from framework.physics.grid import Collider, Grid
from framework.physics.hull import LEVEL, SLACK, Face, Hull, coordinates, difference, extreme, reach, separation
from framework.physics.proxy import Proxy, are_excepted

HAIR = 0.01
"""Pieces that are no further apart than this are joined."""
DEEPEST = 128.0
"""How far to look for a way out of solid ground."""
_HAIR: float = HAIR
_LEVEL: float = LEVEL
_INFINITY: float = inf
_FEW: int = 24  # pieces, which are quicker to go through than to look up again


@final
@native
class Intrusion:
    """A hull that touches a piece or is inside it. Its neighbours are the other pieces of the same node."""

    grids: list[Grid] | None = None
    """Where it has more neighbours: the level, as `body` sees it."""
    body: Proxy | None = None
    passed: Container[object] | None = None
    """The `order` of each one-way piece that the hull is on its way through."""

    # The way out, and the piece that has that part of the outline.
    nx: float = 0.0
    ny: float = 0.0
    height: float = 0.0
    depth: float = 0.0
    gate: Collider
    is_direct: bool = False
    """Whether that is the way out of the piece alone."""

    def __init__(self, piece: Collider, hull: Hull, x: float, y: float, has_ledges: bool) -> None:
        self.piece, self.hull, self.x, self.y, self.has_ledges = piece, hull, x, y, has_ledges
        self.near: list[Collider] = []
        self._room = -_INFINITY

    def find_way_out(self, nx: float, ny: float, limit: float) -> bool:
        """Finds the shortest way out through the outline, given the shortest out of the piece alone.

        Returns false if that is longer than `limit`.
        """
        self.depth = _INFINITY
        self._gather(min(self._depth_below(nx, ny, height_of(self.piece, nx, ny)), limit) + 1.0)
        self._try(self.piece, nx, ny, limit)
        self.is_direct = self.depth < _INFINITY
        while self.depth == _INFINITY:
            each: Collider
            for each in self.near:
                self._try_all(each, min(self._room, limit))
            if self._room >= limit:
                break
            if self.depth == _INFINITY:
                self._gather(min(self._room * 4.0, limit))
        return self.depth < _INFINITY

    def stretch(self) -> tuple[float, float]:
        """Where the straight part of the outline that the way out leads through starts and ends, below the hull."""
        low, high = self.exposed(self.gate, self.nx, self.ny)
        spans = []
        each: Collider
        for each in self.near:
            if abs(height_of(each, self.nx, self.ny) - self.height) <= _HAIR and not is_same(each, self.gate):
                spans.append(self.exposed(each, self.nx, self.ny))
        length = -1.0
        while high - low > length:
            length = high - low
            for span in spans:
                start, end = coordinates(span)
                if start <= end and start <= high + _HAIR and end >= low - _HAIR:
                    low, high = min(low, start), max(high, end)
        return low, high

    def exposed(self, piece: Collider, nx: float, ny: float) -> tuple[float, float]:
        """The part of a piece's furthest face or corner along a normal that is below the hull, and not covered.

        If there is none, it ends before it starts.
        """
        height, low, high = extreme(piece.hull, nx, ny)
        shift, own = nx * piece.y - ny * piece.x, nx * self.y - ny * self.x
        height += nx * piece.x + ny * piece.y
        low = max(low + shift, own - reach(self.hull, ny, -nx) - 3 * _HAIR)
        high = min(high + shift, own + reach(self.hull, -ny, nx) + 3 * _HAIR)
        if low > high:
            return low, high
        ax, ay, bx, by = (
            nx * height - ny * low,
            ny * height + nx * low,
            nx * height - ny * high,
            ny * height + nx * high,
        )
        left, top, right, bottom = min(ax, bx) - _HAIR, min(ay, by) - _HAIR, max(ax, bx) + _HAIR, max(ay, by) + _HAIR
        around, length = self._around(left, top, right, bottom), _INFINITY
        each: Collider
        while 0.0 <= high - low < length:
            length = high - low
            for each in around:
                if each.touches(left, top, right, bottom) and height_of(each, nx, ny) > height + _LEVEL:
                    start, end = _covered(each, nx, ny, height, low)
                    if start <= low <= end:
                        low = end + _LEVEL
                    elif start <= high <= end:
                        high = start - _LEVEL
        return low, high

    def _try_all(self, piece: Collider, limit: float) -> None:
        face: Face
        for face in piece.hull.faces():
            self._try(piece, face.nx, face.ny, limit)
        for face in self.hull.faces():
            self._try(piece, -face.nx, -face.ny, limit)
        if self.hull.radius or piece.hull.radius:
            for own in self.hull.points:
                x, y = coordinates(own)
                for corner in piece.hull.points:
                    dx, dy = coordinates(corner)
                    dx, dy = self.x + x - piece.x - dx, self.y + y - piece.y - dy
                    if length := hypot(dx, dy):
                        self._try(piece, dx / length, dy / length, limit)

    def _try(self, gate: Collider, nx: float, ny: float, limit: float) -> None:
        """A line on the outline is a way out of every piece that is wholly behind it."""
        height = height_of(gate, nx, ny)
        depth = self._depth_below(nx, ny, height)
        if depth <= limit and depth < self.depth and height_of(self.piece, nx, ny) <= height + _HAIR:
            low, high = self.exposed(gate, nx, ny)
            if low <= high:
                self.gate, self.nx, self.ny, self.height, self.depth = gate, nx, ny, height, depth

    def _depth_below(self, nx: float, ny: float, height: float) -> float:
        return height + reach(self.hull, -nx, -ny) - nx * self.x - ny * self.y

    def _gather(self, room: float) -> None:
        hull, x, y, self._room = self.hull, self.x, self.y, max(room, _HAIR)
        room = self._room
        self.near = self._find(x + hull.left - room, y + hull.top - room, x + hull.right + room, y + hull.bottom + room)

    def _around(self, left: float, top: float, right: float, bottom: float) -> list[Collider]:
        hull, x, y = self.hull, self.x, self.y
        beyond = max(x + hull.left - left, y + hull.top - top, right - x - hull.right, bottom - y - hull.bottom)
        return self.near if beyond <= self._room and len(self.near) <= _FEW else self._find(left, top, right, bottom)

    def _find(self, left: float, top: float, right: float, bottom: float) -> list[Collider]:
        found: list[Collider] = []
        owner: Proxy = self.piece.proxy
        owner.collect(left, top, right, bottom, found)
        if self.grids is not None and not owner.is_mobile:
            own = len(found)
            grid: Grid
            for grid in self.grids:
                if not (grid.is_mobile or grid.source is owner):
                    grid.collect(left, top, right, bottom, found)
            if len(found) > own:
                found[own:] = sorted([each for each in found[own:] if each.proxy is not owner])
        for index in range(len(found) - 1, -1, -1):
            if not self._is_joined(found[index]):
                del found[index]
        return found

    def _is_joined(self, other: Collider) -> bool:
        if self.body is not None and are_excepted(self.body, other.proxy):
            return False
        if other.one_way is None:
            return True
        if not self.has_ledges or (self.passed is not None and other.order in self.passed):
            return False
        return self.piece.one_way is None or are_one_ledge(other, self.piece)


def height_of(piece: Collider, nx: float, ny: float) -> float:
    """How far a piece reaches along a normal."""
    return reach(piece.hull, nx, ny) + nx * piece.x + ny * piece.y


def are_one_ledge(a: Collider, b: Collider) -> bool:
    """One-way pieces are joined only if they are parts of one shape, or tiles of one layer."""
    return a.one_way is not None and b.one_way is not None and a.serial == b.serial and a.index == b.index


def is_same(a: Collider, b: Collider) -> bool:
    """Tiles' colliders are made anew for each search."""
    return a.serial == b.serial and a.piece == b.piece and a.tile_x == b.tile_x and a.tile_y == b.tile_y


def is_buried(piece: Collider, hull: Hull, x: float, y: float) -> bool:
    """For a segment or a point that is not inside a piece: whether it lies along one of its inner edges."""
    gap, nx, ny = separation(difference(piece.hull, hull), x - piece.x, y - piece.y)
    return gap <= SLACK and not Intrusion(piece, hull, x, y, True).find_way_out(nx, ny, _LEVEL)


def _covered(piece: Collider, nx: float, ny: float, height: float, at: float) -> tuple[float, float]:
    """The part of a line that is in a piece or on its edge. For a round piece, only the place `at` is looked at."""
    x, y = nx * height - piece.x, ny * height - piece.y
    if piece.hull.radius or len(piece.hull.points) < 3:
        gap, _, _ = separation(piece.hull, x - ny * at, y + nx * at)
        return at, at if gap <= _HAIR else -_INFINITY
    start, end = -height_of(piece, ny, -nx) - _HAIR, height_of(piece, -ny, nx) + _HAIR
    face: Face
    for face in piece.hull.faces():
        room, slope = face.offset + _HAIR - face.nx * x - face.ny * y, face.ny * nx - face.nx * ny
        if slope > 0.0:
            end = min(end, room / slope)
        elif slope < 0.0:
            start = max(start, room / slope)
        elif room < 0.0:
            return _INFINITY, -_INFINITY
    return start, end
