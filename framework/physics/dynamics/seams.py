"""Makes a contact with one piece of the ground into what it would be with the whole of it."""

# kernel
from __future__ import annotations

from math import cos, inf, sin
from typing import Any, final

from pymunk._chipmunk_cffi import ffi, lib

from framework.core.native import native
from framework.physics.grid import Collider
from framework.physics.hull import LEVEL, Face, Hull, coordinates, extreme, separation
from framework.physics.outline import DEEPEST, HAIR, Intrusion, height_of
from framework.physics.proxy import Proxy

_HAIR: float = HAIR
_LEVEL: float = LEVEL
_INFINITY: float = inf
_SHALLOW: float = 1.0
_TILT: float = 0.05
_get_contact, _set_contact = lib.cpArbiterGetContactPointSet, lib.cpArbiterSetContactPointSet
_get_position, _get_angle = lib.cpBodyGetPosition, lib.cpBodyGetAngle


@final
@native
class Seam:
    """A look at one of pymunk's contacts, whose first shape is the ground's unless it `is_swapped`.

    The contact takes the normal of the outline, and keeps the points that the body would have on a single slab and that
    are on this piece. The neighbours' contacts have the rest.
    """

    has_way_out: bool = False

    def __init__(self, arbiter: Any, ground: Any, body: Any, is_swapped: bool) -> None:
        self._arbiter, self._is_swapped, self._contact = arbiter, is_swapped, _get_contact(arbiter)
        pointer, normal = body.body_pointer, self._contact.normal
        position = _get_position(pointer)
        nx: float = normal.x
        ny: float = normal.y
        if is_swapped:
            nx, ny = -nx, -ny
        piece: Collider = ground.collider
        proxy: Proxy = body.proxy
        way = Intrusion(piece, _turned(body.hull, _get_angle(pointer)), position.x, position.y, True)
        way.body, way.grids = proxy, proxy.space.grids_on(proxy.mask)
        if body.passing and piece.one_way is None:
            way.passed = {each.collider.order for each in body.passing}
        self.has_way_out = way.find_way_out(nx, ny, DEEPEST)
        if piece.one_way is None and _leans_on_ledge(way, self.has_way_out):
            way.has_ledges = False
            self.has_way_out = way.find_way_out(nx, ny, DEEPEST)
        self.way: Intrusion = way

    def mend(self) -> bool:
        """Returns whether any of the contact is left."""
        way = self.way
        is_sound = way.is_direct and way.depth > _LEVEL  # or rounding may have lost one end of a flat side
        if not self.has_way_out or (is_sound and len(way.near) < 2):
            return True
        nx, ny, piece = way.nx, way.ny, way.piece
        low, high = way.stretch()
        _, start, end = extreme(piece.hull, nx, ny)
        shift = nx * piece.y - ny * piece.x
        start, end = start + shift - _HAIR, end + shift + _HAIR
        if is_sound and start <= low and high <= end:
            return True
        if height_of(piece, nx, ny) < way.height - _HAIR:  # it has no part of that face
            start, end = _INFINITY, -_INFINITY
        points = []
        for point in self._points_below(low, high):
            along, depth = coordinates(point)
            gap, _, _ = separation(way.hull, nx * way.height - ny * along - way.x, ny * way.height + nx * along - way.y)
            if start <= along <= end or gap > _HAIR or depth < _LEVEL:  # the piece that is there may not touch the body
                points.append(point)
        if points:
            self._write(points)
        return len(points) > 0

    def is_graze(self) -> bool:
        """Whether the body only just touches an inner edge, as one does that stands in line with the cells."""
        if self.way.is_direct or not self.has_way_out:
            return False
        points = self._contact.points
        deepest: float = min(points[0].distance, points[self._contact.count - 1].distance)
        return deepest > -_HAIR

    def leeway(self) -> tuple[float, float]:
        """How far the body can glide back and forth along the piece while pymunk's own contact stays good enough.

        If it is not now, the range ends before it starts.
        """
        way = self.way
        if not way.is_direct or way.depth > _SHALLOW:
            return _INFINITY, -_INFINITY
        nx, ny, piece = way.nx, way.ny, way.piece
        points = self._points_below(-_INFINITY, _INFINITY)
        count: int = self._contact.count
        if not points or count > len(points):  # it has a point at a seam, where the body is tilted
            return _INFINITY, -_INFINITY
        first, depth = coordinates(points[0])
        last, other_depth = coordinates(points[-1])
        _, start, end = extreme(piece.hull, nx, ny)
        shift, grip = nx * piece.y - ny * piece.x, 0.0 if way.hull.radius else 2 * way.depth + _HAIR
        back, ahead = start + shift + grip - max(first, last), end + shift - grip - min(first, last)
        if abs(depth - other_depth) > _TILT:
            return _INFINITY, -_INFINITY
        return min(back, -_HAIR), max(ahead, _HAIR)

    def _points_below(self, low: float, high: float) -> list[tuple[float, float]]:
        """The ends of the body's lowest edge, cut off where the outline bends: how far along each is, and how deep."""
        way = self.way
        nx, ny, hull = way.nx, way.ny, way.hull
        face: Face
        lowest: Face | None = None
        for face in hull.faces():
            if lowest is None or face.nx * nx + face.ny * ny < lowest.nx * nx + lowest.ny * ny:
                lowest = face
        ax, ay = coordinates(hull.points[0])
        bx, by = ax, ay
        if lowest is not None:
            x, y = lowest.nx * lowest.offset, lowest.ny * lowest.offset
            ax, ay = x - lowest.ny * lowest.start, y + lowest.nx * lowest.start
            bx, by = x - lowest.ny * lowest.end, y + lowest.nx * lowest.end
        ax, ay, bx, by = ax + way.x, ay + way.y, bx + way.x, by + way.y
        first, last, top = nx * ay - ny * ax, nx * by - ny * bx, way.height + hull.radius
        first_depth, last_depth = top - nx * ax - ny * ay, top - nx * bx - ny * by
        if abs(last - first) < _LEVEL:
            return [(min(max(first, low), high), way.depth)]
        points = []
        for along in (min(max(first, low), high), min(max(last, low), high)):
            depth = first_depth + (last_depth - first_depth) * min(max((along - first) / (last - first), 0.0), 1.0)
            if depth >= -_LEVEL:
                points.append((along, depth))
        return points

    def _write(self, points: list[tuple[float, float]]) -> None:
        """pymunk's number of points is fixed, and so is their order, since each starts from its last impulse."""
        way, contact = self.way, self._contact
        nx, ny = way.nx, way.ny
        count: int = contact.count
        if count < len(points):
            (first, depth), (last, other_depth) = points
            is_flat = abs(depth - other_depth) < _LEVEL
            points = [((first + last) / 2, depth) if is_flat else points[0] if depth > other_depth else points[1]]
        elif count > len(points):
            points = points * 2
        elif count == 2:
            a, b = contact.points[0].pointA, contact.points[1].pointA
            if (nx * (b.y - a.y) - ny * (b.x - a.x)) * (points[1][0] - points[0][0]) < 0.0:
                points.reverse()
        for index in range(count):
            along, depth = coordinates(points[index])
            x, y, point = nx * way.height - ny * along, ny * way.height + nx * along, contact.points[index]
            on_ground, on_body = (x, y), (x - nx * depth, y - ny * depth)
            point.pointA, point.pointB = (on_body, on_ground) if self._is_swapped else (on_ground, on_body)
        contact.normal = (-nx, -ny) if self._is_swapped else (nx, ny)
        _set_contact(self._arbiter, ffi.addressof(contact))


def _leans_on_ledge(way: Intrusion, has_way_out: bool) -> bool:
    """Whether it counted as solid a ledge that would not hold the body."""
    each: Collider
    for each in way.near:
        if each.one_way is not None and (not has_way_out or each.one_way.x * way.nx + each.one_way.y * way.ny > -1e-5):
            return True
    return False


def _turned(hull: Hull, angle: float) -> Hull:
    """Not shared, as those from `transformed` are: it will not be seen again."""
    if not angle:
        return hull
    run, rise, points = cos(angle), sin(angle), []
    for corner in hull.points:
        x, y = coordinates(corner)
        points.append((run * x - rise * y, rise * x + run * y))
    return Hull(tuple(points), hull.radius)
