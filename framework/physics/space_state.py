"""`PhysicsDirectSpaceState2D`, and the questions that it answers."""

from __future__ import annotations

from typing import Any

from framework.collision.layers import QueryFilter, RayQuery
from framework.core import Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.physics.grid import Collider
from framework.physics.hull import Hull, hull_of
from framework.physics.parts import basis_of
from framework.physics.queries import query_for, result_of, results_of
from framework.physics.shape_queries import contact_point, fractions_of, hulls_of, overlaps_at, sweep
from framework.physics.shapes import Shape2D
from framework.physics.space import Space
from framework.physics.sweep import Hit


class PhysicsPointQueryParameters2D(QueryFilter):
    """The question for `intersect_point`."""

    position: Vector2Like = Vector2.ZERO
    """In global coordinates."""


class PhysicsRayQueryParameters2D(RayQuery):
    """The question for `intersect_ray`."""

    from_: Vector2Like = Vector2.ZERO
    """Where the ray starts, in global coordinates."""
    to: Vector2Like = Vector2.ZERO
    """Where it ends."""


class PhysicsShapeQueryParameters2D(QueryFilter):
    """The question for `intersect_shape`, `cast_motion` and `get_rest_info`."""

    shape: Shape2D | None = None
    """The outline."""
    transform = Transform2D.IDENTITY
    """Where it is, in global coordinates."""
    motion: Vector2Like = Vector2.ZERO
    """How it moves from there."""
    margin = 0.0
    """Grows it on every side."""


class PhysicsDirectSpaceState2D:
    """Answers queries at any time, from where things are at that moment. Get it from `World2D.direct_space_state`.

    Results are dictionaries with the `collider`, the index of its `shape`, and an `rid` that tells a tile's cell.
    One-way shapes count from every side.
    """

    def __init__(self, space: Space) -> None:
        self._space = space

    def intersect_point(self, parameters: PhysicsPointQueryParameters2D, max_results: int = 32) -> list[dict[str, Any]]:
        """The shapes that hold a point."""
        point = as_vector(parameters.position)
        return results_of(query_for(self._space, parameters).at_point(point.x, point.y), max_results)

    def intersect_ray(self, parameters: PhysicsRayQueryParameters2D) -> dict[str, Any]:
        """The first thing on a ray, with the `position` and `normal` of the hit. Empty if there is nothing."""
        start, end, query = as_vector(parameters.from_), as_vector(parameters.to), query_for(self._space, parameters)
        query.cast_ray(start.x, start.y, end.x - start.x, end.y - start.y, parameters)
        if query.collider is None:
            return {}
        return {**result_of(query.collider), "position": query.hit_position(), "normal": query.hit_normal()}

    def intersect_shape(self, parameters: PhysicsShapeQueryParameters2D, max_results: int = 32) -> list[dict[str, Any]]:
        """The shapes that a shape overlaps, anywhere along its motion."""
        at, (dx, dy), query = parameters.transform.origin, parameters.motion, query_for(self._space, parameters)
        found = []
        for hull in _hulls_in(parameters):
            if dx or dy:
                hull = hull_of([*hull.points, *((x + dx, y + dy) for x, y in hull.points)], hull.radius)
            found += query.inside(hull, at.x, at.y)
        return results_of(found, max_results)

    def cast_motion(self, parameters: PhysicsShapeQueryParameters2D) -> tuple[float, float]:
        """The fractions of its motion that a shape can do safely, and at which it touches. Both 1 if nothing is hit.

        Whatever it overlaps at the start is ignored.
        """
        return fractions_of(self._cast(parameters))

    def get_rest_info(self, parameters: PhysicsShapeQueryParameters2D) -> dict[str, Any]:
        """The deepest overlap or else the first hit, with its `point`, `normal` and `linear_velocity`. Or empty."""
        overlaps = overlaps_at(query_for(self._space, parameters), _hulls_in(parameters), *parameters.transform.origin)
        if (hit := overlaps[0] if overlaps else self._cast(parameters)) is None:
            return {}
        return rest_info(hit.obstacle.collider, contact_point(hit), vector(hit.nx, hit.ny))

    def _cast(self, parameters: PhysicsShapeQueryParameters2D) -> Hit | None:
        (x, y), (dx, dy) = parameters.transform.origin, as_vector(parameters.motion)
        return sweep(query_for(self._space, parameters), _hulls_in(parameters), x, y, dx, dy)


def _hulls_in(parameters: PhysicsShapeQueryParameters2D) -> list[Hull]:
    if parameters.shape is None:
        raise ValueError("the query has no shape: give it one, such as shape=CircleShape2D(radius=50)")
    return hulls_of(parameters.shape, basis_of(parameters.transform), parameters.margin)


def rest_info(collider: Collider, point: Vector2, normal: Vector2) -> dict[str, Any]:
    speed = collider.proxy.node._fw_velocity_at(point) + collider.proxy.belt_of(collider, point)
    return {**result_of(collider), "point": point, "normal": normal, "linear_velocity": speed}
