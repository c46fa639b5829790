"""Convex geometry in plain floats.

Every shape is a hull: a convex polygon, a segment or a point, grown by a radius. Moving one hull against another is
the same as moving a point against their `difference`, so rays, sweeps and overlaps all come down to two questions
about a point: `entry` and `separation`.
"""

# kernel
from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from math import atan2, cos, hypot, inf, sin, sqrt, tau
from typing import Any, final

from framework.core.native import native

Point = tuple[float, float]
Basis = tuple[float, float, float, float]
"""The x axis and then the y axis of a transform."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

UPRIGHT: Basis = (1.0, 0.0, 0.0, 1.0)
SLACK = 1e-6
"""Shapes that overlap by less than this only touch."""
LEVEL = 1e-4
"""Corners whose heights differ by less than this are on one face."""
_SLACK: float = SLACK
_LEVEL: float = LEVEL
_INFINITY: float = inf
_ELLIPSE_SIDES = 24
_serials = count(1)


@final
@native
class Face:
    """An outward normal, the face's distance along it, and where the face starts and ends along its tangent."""

    nx: float
    ny: float
    offset: float
    start: float
    end: float


@final
@native
class Hull:
    """Immutable. Make one with `hull_of`, which shares equal hulls so that their differences are shared too."""

    _faces: list[Face] | None = None
    last_difference: Hull | None = None
    last_partner: int = 0
    """The serial of the other hull in that difference."""

    def __init__(self, points: tuple[Point, ...], radius: float) -> None:
        x: float
        y: float
        left, top, right, bottom = _INFINITY, _INFINITY, -_INFINITY, -_INFINITY
        for x, y in points:
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        self.points, self.radius = points, radius
        self.serial: int = next(_serials)
        self.left: float = left - radius
        self.top: float = top - radius
        self.right: float = right + radius
        self.bottom: float = bottom + radius
        self.is_flat: bool = not radius and len(points) < 3
        self.is_box: bool = not radius and len(points) == 4 and left < right and top < bottom
        for x, y in points:
            self.is_box = self.is_box and x in (left, right) and y in (top, bottom)

    def __reduce__(self) -> tuple[Any, ...]:
        return Hull, (self.points, self.radius)

    def faces(self) -> list[Face]:
        if self._faces is None:
            self._faces = []
            for index in range(len(self.points)):
                ax, ay = coordinates(self.points[index])
                bx, by = coordinates(self.points[index + 1 - len(self.points)])
                if length := hypot(bx - ax, by - ay):
                    face, nx, ny = Face(), (by - ay) / length, (ax - bx) / length
                    face.nx, face.ny, face.offset = nx, ny, nx * ax + ny * ay
                    face.start, face.end = nx * ay - ny * ax, nx * by - ny * bx
                    self._faces.append(face)
        return self._faces

    def transformed(self, basis: Basis, x: float = 0.0, y: float = 0.0) -> Hull:
        """Turned, scaled and then moved. A circle that is stretched becomes a polygon."""
        a, b, c, d = axes(basis)
        if a == 1.0 and d == 1.0 and not (b or c or x or y):
            return self
        points, radius, scale, moved = self.points, self.radius, hypot(a, b), []
        if radius and (abs(scale - hypot(c, d)) > _SLACK or abs(a * c + b * d) > _SLACK):
            points, radius = self.outline(), 0.0
        for point in points:
            px, py = coordinates(point)
            moved.append((a * px + c * py + x + 0.0, b * px + d * py + y + 0.0))
        return _shared(tuple(moved), radius * scale) if a * d - b * c > 0 else hull_of(moved, radius * scale)

    def outline(self) -> tuple[Point, ...]:
        """Its boundary as a polygon."""
        if not self.radius:
            return self.points
        angles = [tau * step / _ELLIPSE_SIDES for step in range(_ELLIPSE_SIDES)]
        return convex_outline(
            [(x + self.radius * cos(a), y + self.radius * sin(a)) for x, y in self.points for a in angles]
        )


_shared = lru_cache(maxsize=1024)(Hull)


def coordinates(point: Point) -> tuple[float, float]:
    """The same numbers, unboxed for compiled code."""
    return point


def axes(basis: Basis) -> tuple[float, float, float, float]:
    """The same for a basis."""
    return basis


def hull_of(points: Iterable[Iterable[float]], radius: float = 0.0) -> Hull:
    """The smallest hull round some points."""
    return _shared(convex_outline(points), float(radius))


def convex_outline(points: Iterable[Iterable[float]]) -> tuple[Point, ...]:
    """The corners of the convex polygon round some points, clockwise on screen."""
    ordered = sorted({(x + 0.0, y + 0.0) for x, y in points})  # adding makes 1 and 1.0, or 0.0 and -0.0, the same
    corners: list[Point] = []
    for side in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 0.0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    # Only now can those that hardly turn go: on an upright edge, rounding decides the order in which they came.
    for index in range(len(corners) - 1, -1, -1):
        if len(corners) > 2 and _is_on_the_way(corners[index - 1], corners[index], corners[index + 1 - len(corners)]):
            del corners[index]
    return tuple(corners or ordered)


def _is_on_the_way(a: Point, b: Point, c: Point) -> bool:
    x, y = coordinates(b)
    onwards = (x - float(a[0])) * (float(c[0]) - x) + (y - float(a[1])) * (float(c[1]) - y)
    return turn(a, b, c) <= 1e-9 and onwards >= -1e-9


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive if the way from a through b to c bends clockwise on screen."""
    ax, ay = coordinates(a)
    return (float(b[0]) - ax) * (float(c[1]) - ay) - (float(b[1]) - ay) * (float(c[0]) - ax)


def reach(hull: Hull, nx: float, ny: float) -> float:
    """How far a hull reaches along a normal."""
    height = -_INFINITY
    for corner in hull.points:
        x, y = coordinates(corner)
        height = max(height, nx * x + ny * y)
    return height + hull.radius


def extreme(hull: Hull, nx: float, ny: float) -> tuple[float, float, float]:
    """That, and the span along the tangent over which it does."""
    height, low, high = reach(hull, nx, ny), _INFINITY, -_INFINITY
    for corner in hull.points:
        x, y = coordinates(corner)
        if nx * x + ny * y + hull.radius >= height - _LEVEL:
            low, high = min(low, nx * y - ny * x), max(high, nx * y - ny * x)
    return height, low, high


@lru_cache(maxsize=64)
def thickened(hull: Hull) -> Hull:
    """A segment or a point with just enough width not to slip between two pieces that touch."""
    return Hull(hull.points, 4 * _SLACK)


def difference(fixed: Hull, moving: Hull) -> Hull:
    """The places, relative to `fixed`, at which `moving` overlaps it."""
    if fixed.last_difference is None or fixed.last_partner != moving.serial:
        fixed.last_difference, fixed.last_partner = _difference(fixed, moving), moving.serial
    return fixed.last_difference


@lru_cache(maxsize=1024)
def _difference(fixed: Hull, moving: Hull) -> Hull:
    rings = _from_least(fixed.points), _from_least(tuple([(-x, -y) for x, y in moving.points]))
    at, sums = [0, 0], []
    for _, _, side in sorted(_headings(rings[0], 0) + _headings(rings[1], 1)) or [(False, 0.0, 0)]:
        (ax, ay), (bx, by) = rings[0][at[0] % len(rings[0])], rings[1][at[1] % len(rings[1])]
        sums.append((ax + bx, ay + by))
        at[side] += 1
    return Hull(convex_outline(sums), fixed.radius + moving.radius)


def entry(hull: Hull, x: float, y: float, dx: float, dy: float, slack: float) -> tuple[float, float, float]:
    """When a line enters a hull that is shrunk by `slack`, as a multiple of (dx, dy) or infinity, and the normal."""
    radius, enters, leaves = hull.radius - slack, -_INFINITY, _INFINITY
    face: Face
    entered: Face | None = None
    for face in hull.faces():
        gap, closing = face.nx * x + face.ny * y - face.offset - radius, -face.nx * dx - face.ny * dy
        if closing > 0.0:
            if gap / closing > enters:
                enters, entered = gap / closing, face
        elif gap >= 0.0:
            return _INFINITY, 0.0, 0.0
        elif closing and gap / closing < leaves:
            leaves = gap / closing
    if enters > leaves:
        return _INFINITY, 0.0, 0.0
    if entered is not None:
        along = entered.nx * (y + dy * enters) - entered.ny * (x + dx * enters)
        if (not hull.radius and len(hull.points) > 2) or entered.start <= along <= entered.end:
            return enters, entered.nx, entered.ny
    speed, first, nx, ny = dx * dx + dy * dy, _INFINITY, 0.0, 0.0
    for corner in hull.points if radius > 0.0 else ():
        px, py = coordinates(corner)
        px, py = x - px, y - py
        aside = px * dy - py * dx
        room = radius * radius * speed - aside * aside
        if room > 0.0 and (time := (-px * dx - py * dy - sqrt(room)) / speed) < first:
            first, nx, ny = time, (px + dx * time) / radius, (py + dy * time) / radius
    return first, nx, ny


def separation(hull: Hull, x: float, y: float) -> tuple[float, float, float]:
    """How far a point is outside a hull (negative inside), and the direction in which it would leave."""
    gap = -_INFINITY
    face: Face
    nearest: Face | None = None
    for face in hull.faces():
        if (distance := face.nx * x + face.ny * y - face.offset) > gap:
            gap, nearest = distance, face
    if nearest is None:
        px, py = coordinates(hull.points[0])
        px, py = x - px, y - py
    else:
        nx, ny = nearest.nx, nearest.ny
        along = nx * y - ny * x
        if nearest.start <= along <= nearest.end or (gap <= 0.0 and len(hull.points) > 2):
            return gap - hull.radius, nx, ny
        beyond = along - (nearest.start if along < nearest.start else nearest.end)
        px, py = nx * gap - ny * beyond, ny * gap + nx * beyond
    if distance := hypot(px, py):
        return distance - hull.radius, px / distance, py / distance
    return -hull.radius, 0.0, -1.0


def is_inside(fixed: Hull, moving: Hull, x: float, y: float) -> bool:
    """Whether a hull at (x, y) overlaps another, and does not merely touch it.

    Only a close case needs their difference, which a hull that keeps turning would need anew each time.
    """
    if len(moving.points) == 1:
        px, py = coordinates(moving.points[0])
        least = most = separation(fixed, x + px, y + py)[0] - moving.radius
    elif len(fixed.points) == 1:
        px, py = coordinates(fixed.points[0])
        least = most = separation(moving, px - x, py - y)[0] - fixed.radius
    else:
        most = max(_gap_to_faces(fixed, moving, x, y), _gap_to_faces(moving, fixed, -x, -y))
        least = most - fixed.radius - moving.radius
    if least > 1e-3 or most < -1e-3:
        return most < 0.0
    return separation(difference(fixed, moving), x, y)[0] < -_SLACK


def _gap_to_faces(hull: Hull, other: Hull, x: float, y: float) -> float:
    """The furthest that all the corners of another hull, at (x, y), are beyond any one face."""
    gap = -_INFINITY
    face: Face
    for face in hull.faces():
        nearest = _INFINITY
        for corner in other.points:
            px, py = coordinates(corner)
            nearest = min(nearest, face.nx * (px + x) + face.ny * (py + y))
        gap = max(gap, nearest - face.offset)
    return gap


def _from_least(points: tuple[Point, ...]) -> tuple[Point, ...]:
    first = points.index(min(points))
    return points[first:] + points[:first]


def _headings(points: tuple[Point, ...], side: int) -> list[tuple[bool, float, int]]:
    """Keys that sort edges in the order in which a walk from a hull's least corner meets them."""
    headings = []
    for index in range(len(points)):
        ax, ay = coordinates(points[index - 1])
        bx, by = coordinates(points[index])
        if bx < ax or (bx == ax and by < ay):
            headings.append((True, atan2(ay - by, ax - bx), side))
        elif ax != bx or ay != by:
            headings.append((False, atan2(by - ay, bx - ax), side))
    return headings
