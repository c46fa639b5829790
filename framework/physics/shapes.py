"""Shapes, which any number of nodes may share."""

from __future__ import annotations

from functools import reduce

from framework.collision.limits import bounded, bounded_points, bounded_size, bounded_vector
from framework.core import Property, Rect2, Resource, Transform2D, Vector2
from framework.physics.hull import Hull, hull_of, is_inside
from framework.physics.parts import basis_of

_BOUNDARY_REACH = 1e7


class Shape2D(Resource):
    """The outline of something that collides. Changing it changes every node that uses it."""

    _fw_built: tuple[Hull, ...] | None = None

    def get_rect(self) -> Rect2:
        """The smallest rectangle round it."""
        boxes = [
            Rect2(each.left, each.top, each.right - each.left, each.bottom - each.top) for each in self._fw_hulls()
        ]
        return reduce(Rect2.merge, boxes) if boxes else Rect2()

    def collide(self, local_xform: Transform2D, with_shape: Shape2D, shape_xform: Transform2D) -> bool:
        """Whether it overlaps another shape, each placed by a transform."""
        return any(
            is_inside(mine, theirs, 0.0, 0.0)
            for mine in self._fw_placed(local_xform)
            for theirs in with_shape._fw_placed(shape_xform)
        )

    def _fw_build(self) -> list[Hull]:
        return []

    def _fw_hulls(self) -> tuple[Hull, ...]:
        if self._fw_built is None:
            self._fw_built = tuple(self._fw_build())
        return self._fw_built

    def _fw_placed(self, transform: Transform2D) -> list[Hull]:
        basis, origin = basis_of(transform), transform.origin
        return [hull.transformed(basis, origin.x, origin.y) for hull in self._fw_hulls()]

    def _fw_changed(self) -> None:
        self._fw_built = None
        super()._fw_changed()


def _size(value: Vector2) -> Vector2:
    return Vector2(*map(bounded_size, value))


class RectangleShape2D(Shape2D):
    """A rectangle round its node's origin."""

    size = Property(Vector2(20, 20), _size)
    """Its width and height."""

    def _fw_build(self) -> list[Hull]:
        x, y = self.size / 2
        return [hull_of([(-x, -y), (x, -y), (x, y), (-x, y)])]


class CircleShape2D(Shape2D):
    """A circle round its node's origin."""

    radius = Property(10.0, bounded_size)
    """Half its width."""

    def _fw_build(self) -> list[Hull]:
        return [hull_of([(0, 0)], self.radius)]


class CapsuleShape2D(Shape2D):
    """An upright rectangle with round ends."""

    radius = Property(10.0, bounded_size)
    """Half its width. At most half the height is used."""
    height = Property(30.0, bounded_size)
    """From tip to tip."""

    def _fw_build(self) -> list[Hull]:
        radius = min(self.radius, self.height / 2)
        return [hull_of([(0, radius - self.height / 2), (0, self.height / 2 - radius)], radius)]


class SegmentShape2D(Shape2D):
    """A line between two points, solid from both sides."""

    a = Property(Vector2.ZERO, bounded_vector)
    """One end."""
    b = Property(Vector2(0, 10), bounded_vector)
    """The other end."""

    def _fw_build(self) -> list[Hull]:
        return [hull_of([self.a, self.b])]


class SeparationRayShape2D(Shape2D):
    """A leg down from its node's origin. It lifts a character onto whatever is below, so that it climbs steps.

    To all but a character's own moves, it is a segment.
    """

    length = Property(20.0, bounded_size)
    """From the origin to its tip."""
    slide_on_slope = Property(False, bool)
    """Whether what it stands on has its true slope. If false, all ground is level to it."""

    def _fw_build(self) -> list[Hull]:
        return [hull_of([(0, 0), (0, self.length)])]


class ConvexPolygonShape2D(Shape2D):
    """The convex polygon round some points. For a concave outline use `CollisionPolygon2D`."""

    points = Property[tuple[Vector2, ...]]((), bounded_points)
    """In any order."""

    def _fw_build(self) -> list[Hull]:
        return [hull_of(self.points)] if self.points else []


def _pairs(points: list[Vector2]) -> tuple[Vector2, ...]:
    if len(points) % 2:
        raise ValueError("it needs two points for each segment")
    return bounded_points(list(points))


class ConcavePolygonShape2D(Shape2D):
    """Any number of segments, with nothing solid between them."""

    segments = Property[tuple[Vector2, ...]]((), _pairs)
    """Two points for each segment."""

    def _fw_build(self) -> list[Hull]:
        return [hull_of(pair) for pair in zip(self.segments[::2], self.segments[1::2], strict=True)]


def direction(value: Vector2) -> Vector2:
    if not (result := bounded_vector(value)):
        raise ValueError("a direction cannot be zero")
    return result.normalized()


class WorldBoundaryShape2D(Shape2D):
    """A floor or wall without end: all is solid behind a line, for ten million pixels."""

    normal = Property(Vector2.UP, direction)
    """Points to the open side."""
    distance = Property(0.0, bounded)
    """From the origin to the line, along the normal."""

    def _fw_build(self) -> list[Hull]:
        middle, back = self.normal * self.distance, self.normal * -_BOUNDARY_REACH
        side = back.orthogonal()
        return [hull_of([middle + side, middle - side, middle + side + back, middle - side + back])]
