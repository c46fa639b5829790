"""`Curve2D`, `Path2D` and `PathFollow2D`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from framework.canvas.node2d import Node2D
from framework.core import Property, Resource, Transform2D, Vector2, clamp, inverse_lerp
from framework.core.conversions import checked, finite, finite_vector
from framework.core.vector2 import Vector2Like, as_vector

_BAKE_INTERVAL = 2.0
_MAX_STEPS = 1024  # to a span


class _Knot(NamedTuple):
    position: Vector2
    before: Vector2
    after: Vector2


class Curve2D(Resource):
    """A path of cubic Bézier spans. Points that have no handles are joined by straight lines."""

    def __init__(self, points: Iterable[Vector2Like] = ()) -> None:
        self._fw_knots = [_Knot(as_vector(point), Vector2.ZERO, Vector2.ZERO) for point in points]

    @property
    def point_count(self) -> int:
        """How many points it has."""
        return len(self._fw_knots)

    def add_point(
        self, position: Vector2Like, point_in: Vector2Like = (0, 0), point_out: Vector2Like = (0, 0), index: int = -1
    ) -> None:
        """Adds a point, by default at the end. Its two handles are relative to it."""
        knot = _Knot(finite_vector(position), finite_vector(point_in), finite_vector(point_out))
        self._fw_knots.insert(len(self._fw_knots) if index < 0 else index, knot)
        self._fw_changed()

    def remove_point(self, index: int) -> None:
        """Removes a point."""
        del self._fw_knots[index]
        self._fw_changed()

    def clear_points(self) -> None:
        """Removes every point."""
        self._fw_knots.clear()
        self._fw_changed()

    def get_point_position(self, index: int) -> Vector2:
        """One point."""
        return self._fw_knots[index].position

    def set_point_position(self, index: int, position: Vector2Like) -> None:
        """Moves one point, with its handles."""
        self._fw_change_knot(index, position=as_vector(position))

    def get_point_in(self, index: int) -> Vector2:
        """The handle that leads to a point, relative to it."""
        return self._fw_knots[index].before

    def set_point_in(self, index: int, position: Vector2Like) -> None:
        """Moves the handle that leads to a point."""
        self._fw_change_knot(index, before=as_vector(position))

    def get_point_out(self, index: int) -> Vector2:
        """The handle that leaves a point, relative to it."""
        return self._fw_knots[index].after

    def set_point_out(self, index: int, position: Vector2Like) -> None:
        """Moves the handle that leaves a point."""
        self._fw_change_knot(index, after=as_vector(position))

    def get_baked_points(self) -> list[Vector2]:
        """Points that follow it closely, such as a Line2D needs."""
        return list(self._fw_baked[0])

    def get_baked_length(self) -> float:
        """Its length."""
        return self._fw_baked[1][-1]

    def sample_baked(self, offset: float) -> Vector2:
        """The point at a distance along it."""
        return self.sample_baked_with_rotation(offset).origin

    def sample_baked_with_rotation(self, offset: float) -> Transform2D:
        """The point at a distance along it, with the x axis pointing onwards."""
        points, offsets = self._fw_baked
        if len(points) < 2:
            return Transform2D(0.0, points[0] if points else Vector2.ZERO)
        index = min(max(bisect_right(offsets, offset), 1), len(points) - 1)
        a, b = points[index - 1 : index + 1]
        weight = clamp(inverse_lerp(offsets[index - 1], offsets[index], offset), 0, 1)
        onwards = a.direction_to(b)
        return Transform2D(onwards, -onwards.orthogonal(), a.lerp(b, weight))

    def get_closest_offset(self, point: Vector2Like) -> float:
        """How far along it the place nearest to a point lies."""
        return min(self._fw_approaches(as_vector(point)), default=(0.0, 0.0))[1]

    def get_closest_point(self, point: Vector2Like) -> Vector2:
        """The place on it that is nearest to a point."""
        return self.sample_baked(self.get_closest_offset(point))

    def _fw_approaches(self, point: Vector2) -> Iterator[tuple[float, float]]:
        points, offsets = self._fw_baked
        for (a, b), (start, end) in zip(pairwise(points), pairwise(offsets), strict=True):
            along = clamp((point - a).dot(a.direction_to(b)), 0, end - start)
            yield point.distance_to(a.move_toward(b, along)), start + along

    @cached_property
    def _fw_baked(self) -> tuple[list[Vector2], list[float]]:
        points = [knot.position for knot in self._fw_knots[:1]]
        for start, end in pairwise(self._fw_knots):
            for point in _span(start, end):
                if point.distance_to(points[-1]) > 1e-6:
                    points.append(point)
        return points, list(accumulate((a.distance_to(b) for a, b in pairwise(points)), initial=0.0))

    def _fw_change_knot(self, index: int, **parts: Vector2) -> None:
        self._fw_knots[index] = self._fw_knots[index]._replace(**parts)
        self._fw_changed()

    def _fw_changed(self) -> None:
        vars(self).pop("_fw_baked", None)
        self.emit_changed()


def _span(start: _Knot, end: _Knot) -> Iterator[Vector2]:
    a, b, c, d = start.position, start.position + start.after, end.position + end.before, end.position
    reach = a.distance_to(b) + b.distance_to(c) + c.distance_to(d)
    steps = min(ceil(reach / _BAKE_INTERVAL), _MAX_STEPS) if start.after or end.before else 1
    for step in range(1, steps + 1):
        t, s = step / steps, 1 - step / steps
        yield a * s**3 + b * (3 * s * s * t) + c * (3 * s * t * t) + d * t**3


def _as_curve(value: Curve2D | Iterable[Vector2Like] | None) -> Curve2D | None:
    return value if value is None or isinstance(value, Curve2D) else Curve2D(value)


class Path2D(Node2D):
    """Holds a curve for its PathFollow2D children. It draws nothing."""

    curve = Property[Curve2D | None](None, _as_curve, "_fw_curve_was_set")
    """In its own coordinates. A list of points will do."""

    _fw_known_curve: Curve2D | None = None

    def _fw_curve_was_set(self) -> None:
        # Outside a tree, a curve is likely to be half built, and would wrap its followers' progress too soon.
        if self._fw.is_inside_tree or self.curve is not self._fw_known_curve:
            self._fw_known_curve = self.curve
            for child in self.get_children():
                if isinstance(child, PathFollow2D):
                    child._fw_stand_on_path()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_curve_was_set()


class PathFollow2D(Node2D):
    """Stands at a distance along its parent Path2D, and carries its children there."""

    loop = Property(True, bool, "_fw_stand_on_path")
    """Whether `progress` wraps round, or stops at the ends."""
    rotates = Property(True, bool, "_fw_stand_on_path")
    """Whether it turns to face along the path."""
    h_offset = Property(0.0, finite, "_fw_stand_on_path")
    """Moves it forwards from its place on the path."""
    v_offset = Property(0.0, finite, "_fw_stand_on_path")
    """Moves it to the right of the path."""

    _fw_path_progress = 0.0
    _fw_pending_ratio: float | None = None  # set before there was a path to measure

    @property
    def progress(self) -> float:
        """The distance along the path."""
        return self._fw_path_progress

    @progress.setter
    def progress(self, progress: float) -> None:
        self._fw_path_progress, self._fw_pending_ratio = checked("progress", progress, finite), None
        self._fw_stand_on_path()

    @property
    def progress_ratio(self) -> float:
        """`progress` from 0 to 1."""
        curve = self._fw_followed_curve()
        return (self._fw_pending_ratio or 0.0) if curve is None else self._fw_path_progress / curve.get_baked_length()

    @progress_ratio.setter
    def progress_ratio(self, ratio: float) -> None:
        self._fw_pending_ratio = checked("progress_ratio", ratio, finite)
        self._fw_stand_on_path()

    def _fw_followed_curve(self) -> Curve2D | None:
        curve = parent.curve if isinstance(parent := self.get_parent(), Path2D) else None
        return curve if curve is not None and curve.get_baked_length() else None

    def _fw_stand_on_path(self) -> None:
        if (curve := self._fw_followed_curve()) is None:
            return
        length, wanted = curve.get_baked_length(), self._fw_path_progress
        if self._fw_pending_ratio is not None:
            wanted, self._fw_pending_ratio = self._fw_pending_ratio * length, None
        self._fw_path_progress = (wanted % length or length * (wanted != 0)) if self.loop else clamp(wanted, 0, length)
        place, shift = curve.sample_baked_with_rotation(self._fw_path_progress), Vector2(self.h_offset, self.v_offset)
        self.position = place * shift if self.rotates else place.origin + shift
        if self.rotates and (angle := place.get_rotation()) != self.rotation:
            self.rotation = angle
        if self.loop and not 0 <= wanted <= length and self._fw.render_item is not None and not _is_closed(curve):
            self.reset_physics_interpolation()

    def _fw_parent_changed(self) -> None:
        super()._fw_parent_changed()
        self._fw_stand_on_path()


def _is_closed(curve: Curve2D) -> bool:
    return curve.get_point_position(0).is_equal_approx(curve.get_point_position(-1))
