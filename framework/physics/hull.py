"""Convex geometry in plain floats.

Every shape is a hull: a convex polygon, a segment or a point, grown by a radius. Moving one hull against another is
the same as moving a point against their `difference`, so rays, sweeps and overlaps all come down to two questions
about a point: `entry` and `separation`.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import atan2, cos, hypot, inf, sin, sqrt, tau

Point = tuple[float, float]
Basis = tuple[float, float, float, float]
"""The x axis and then the y axis of a transform."""
Face = tuple[float, float, float, float, float]
"""An outward normal, the face's distance along it, and where the face starts and ends along its tangent."""

UPRIGHT: Basis = (1.0, 0.0, 0.0, 1.0)
SLACK = 1e-6
"""Shapes that overlap by less than this only touch."""
_ELLIPSE_SIDES = 24


class Hull:
    """Immutable. Make one with `hull_of`, which shares equal hulls so that their differences are shared too."""

    __slots__ = ("_faces", "bottom", "is_box", "left", "points", "radius", "right", "top")

    def __init__(self, points: tuple[Point, ...], radius: float) -> None:
        xs, ys = zip(*points, strict=True)
        self.points, self.radius = points, radius
        self.left: float = min(xs) - radius
        self.top: float = min(ys) - radius
        self.right: float = max(xs) + radius
        self.bottom: float = max(ys) + radius
        self.is_box = not radius and len(points) == 4 and len(set(xs)) == len(set(ys)) == 2
        self._faces: list[Face] | None = None

    def faces(self) -> list[Face]:
        if self._faces is None:
            self._faces = []
            for (ax, ay), (bx, by) in _edges(self.points):
                if length := hypot(bx - ax, by - ay):
                    nx, ny = (by - ay) / length, (ax - bx) / length
                    self._faces.append((nx, ny, nx * ax + ny * ay, nx * ay - ny * ax, nx * by - ny * bx))
        return self._faces

    def transformed(self, basis: Basis, x: float = 0.0, y: float = 0.0) -> Hull:
        """Turned, scaled and then moved. A circle that is stretched becomes a polygon."""
        a, b, c, d = basis
        if basis == UPRIGHT and not x and not y:
            return self
        points, radius = self.points, self.radius
        if radius and (abs(hypot(a, b) - hypot(c, d)) > SLACK or abs(a * c + b * d) > SLACK):
            points, radius = self.outline(), 0.0
        moved = [(a * px + c * py + x + 0.0, b * px + d * py + y + 0.0) for px, py in points]
        area = a * d - b * c
        return _shared(tuple(moved), radius * hypot(a, b)) if area > 0 else hull_of(moved, radius * hypot(a, b))

    def outline(self) -> tuple[Point, ...]:
        """Its boundary as a polygon."""
        if not self.radius:
            return self.points
        angles = [tau * step / _ELLIPSE_SIDES for step in range(_ELLIPSE_SIDES)]
        return convex_outline(
            (x + self.radius * cos(a), y + self.radius * sin(a)) for x, y in self.points for a in angles
        )


_shared = lru_cache(maxsize=1024)(Hull)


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
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 1e-9:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return tuple(corners or ordered)


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive if the way from a through b to c bends clockwise on screen."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


@lru_cache(maxsize=1024)
def difference(fixed: Hull, moving: Hull) -> Hull:
    """The places, relative to `fixed`, at which `moving` overlaps it."""
    rings = [_from_least(fixed.points), _from_least(tuple((-x, -y) for x, y in moving.points))]
    turns = sorted((_heading(a, b), side) for side in (0, 1) for a, b in _edges(rings[side]) if a != b)
    at, sums = [0, 0], []
    for side in [side for _, side in turns] or [0]:
        (ax, ay), (bx, by) = rings[0][at[0] % len(rings[0])], rings[1][at[1] % len(rings[1])]
        sums.append((ax + bx, ay + by))
        at[side] += 1
    return Hull(convex_outline(sums), fixed.radius + moving.radius)


def entry(hull: Hull, x: float, y: float, dx: float, dy: float, slack: float) -> tuple[float, float, float] | None:
    """When a line enters a hull that is shrunk by `slack`, as a multiple of (dx, dy), and the normal there."""
    radius = hull.radius - slack
    enters, leaves, entered = -inf, inf, None
    for face in hull._faces or hull.faces():
        nx, ny, offset, _, _ = face
        gap, closing = nx * x + ny * y - offset - radius, -nx * dx - ny * dy
        if closing > 0.0:
            if gap / closing > enters:
                enters, entered = gap / closing, face
        elif gap >= 0.0:
            return None
        elif closing and gap / closing < leaves:
            leaves = gap / closing
    if enters > leaves:
        return None
    if entered is not None:
        nx, ny, _, start, end = entered
        is_sharp = not hull.radius and len(hull.points) > 2
        if is_sharp or start <= nx * (y + dy * enters) - ny * (x + dx * enters) <= end:
            return enters, nx, ny
    return _corner_entry(hull.points, radius, x, y, dx, dy) if radius > 0.0 else None


def _corner_entry(
    corners: tuple[Point, ...], radius: float, x: float, y: float, dx: float, dy: float
) -> tuple[float, float, float] | None:
    speed, first = dx * dx + dy * dy, None
    for cx, cy in corners:
        px, py = x - cx, y - cy
        aside = px * dy - py * dx
        if (room := radius * radius * speed - aside * aside) > 0.0:
            time = (-px * dx - py * dy - sqrt(room)) / speed
            if first is None or time < first[0]:
                first = time, (px + dx * time) / radius, (py + dy * time) / radius
    return first


def separation(hull: Hull, x: float, y: float) -> tuple[float, float, float]:
    """How far a point is outside a hull (negative inside), and the direction in which it would leave."""
    gap, nearest = -inf, None
    for face in hull._faces or hull.faces():
        if (distance := face[0] * x + face[1] * y - face[2]) > gap:
            gap, nearest = distance, face
    if nearest is None:
        px, py = x - hull.points[0][0], y - hull.points[0][1]
    else:
        nx, ny, _, start, end = nearest
        along = nx * y - ny * x
        if start <= along <= end or (gap <= 0.0 and len(hull.points) > 2):
            return gap - hull.radius, nx, ny
        beyond = along - (start if along < start else end)
        px, py = nx * gap - ny * beyond, ny * gap + nx * beyond
    distance = hypot(px, py)
    return (distance - hull.radius, px / distance, py / distance) if distance else (-hull.radius, 0.0, -1.0)


def contact_point(fixed: Hull, moving: Hull, x: float, y: float, nx: float, ny: float) -> Point:
    """Where on `fixed` a hull at (x, y) touches it, given the normal there: the middle, if they meet along a face."""
    height, low, high = _extreme(fixed, nx, ny)
    _, other_low, other_high = _extreme(moving, -nx, -ny)
    shift = nx * y - ny * x
    along = min(max((max(low, shift - other_high) + min(high, shift - other_low)) / 2, low), high)
    return nx * height - ny * along, ny * height + nx * along


def _extreme(hull: Hull, nx: float, ny: float) -> tuple[float, float, float]:
    """How far a hull reaches along a normal, and the span along the tangent over which it does."""
    height = max(nx * x + ny * y for x, y in hull.points)
    span = [nx * y - ny * x for x, y in hull.points if nx * x + ny * y > height - 1e-4]
    return height + hull.radius, min(span), max(span)


def _edges(points: tuple[Point, ...]) -> Iterable[tuple[Point, Point]]:
    return zip(points, points[1:] + points[:1], strict=True)


def _from_least(points: tuple[Point, ...]) -> tuple[Point, ...]:
    first = points.index(min(points))
    return points[first:] + points[:first]


def _heading(a: Point, b: Point) -> tuple[bool, float]:
    """Sorts edges in the order in which a walk from a hull's least corner meets them."""
    (ax, ay), (bx, by) = sorted((a, b))
    return b < a, atan2(by - ay, bx - ax)
