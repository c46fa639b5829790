"""Questions about what is at a point, along a ray or inside a shape."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any

from framework.collision.layers import QueryFilter, RayQuery
from framework.core import Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.physics.grid import Collider, Grid
from framework.physics.hull import SLACK, Hull, hull_of, separation
from framework.physics.overlaps import overlap
from framework.physics.shapes import Shape2D, basis_of
from framework.physics.space import Space, collect
from framework.physics.sweep import Hit, Obstacle, distant_hit

_POINT = Hull(hull_of([(0, 0)]).points, 0.0)
_POINT.is_box = True
_SWELL = -1e-9  # rays and points meet what they only touch, or they would slip down the seam between two tiles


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
        x, y = parameters.position
        return _results((each for each in self._finder(parameters)(x, y, x, y) if holds(each, x, y)), max_results)

    def intersect_ray(self, parameters: PhysicsRayQueryParameters2D) -> dict[str, Any]:
        """The first thing on a ray, with the `position` and `normal` of the hit. Empty if there is nothing."""
        (x, y), (end_x, end_y) = parameters.from_, parameters.to
        grids = self._grids(parameters)
        hit = cast_ray(grids, x, y, end_x - x, end_y - y, parameters.exclude, parameters.hit_from_inside)
        return {} if hit is None else {**_result(hit[0]), "position": hit[1], "normal": hit[2]}

    def intersect_shape(self, parameters: PhysicsShapeQueryParameters2D, max_results: int = 32) -> list[dict[str, Any]]:
        """The shapes that a shape overlaps, anywhere along its motion."""
        (x, y), (dx, dy), find = parameters.transform.origin, parameters.motion, self._finder(parameters)
        hulls = _hulls_of(parameters)
        if dx or dy:
            hulls = [hull_of([*h.points, *((px + dx, py + dy) for px, py in h.points)], h.radius) for h in hulls]
        inside = (each for hull in hulls for each in _near(find, hull, x, y, x, y) if overlap(hull, x, y, each))
        return _results(inside, max_results)

    def cast_motion(self, parameters: PhysicsShapeQueryParameters2D) -> tuple[float, float]:
        """The fractions of its motion that a shape can do safely, and at which it touches. Both 1 if nothing is hit.

        Whatever it overlaps at the start is ignored.
        """
        hit = self._cast(parameters)
        if hit is None:
            return 1.0, 1.0
        graze = 10 * SLACK / -as_vector(parameters.motion).dot(vector(hit[1], hit[2]))
        return hit[0], min(hit[0] + graze, 1.0)

    def get_rest_info(self, parameters: PhysicsShapeQueryParameters2D) -> dict[str, Any]:
        """The deepest overlap or else the first hit, with its `point`, `normal` and `linear_velocity`. Or empty."""
        (x, y), (dx, dy) = parameters.transform.origin, parameters.motion
        depths = [(*out, each) for each in self._obstacles(parameters, x, y, x, y) if (out := each.depth_of(x, y))]
        if depths:
            _, nx, ny, obstacle = max(depths, key=lambda depth: depth[0])
        elif hit := self._cast(parameters):
            time, nx, ny, obstacle = hit
            x, y = x + dx * time, y + dy * time
        else:
            return {}
        point = vector(*obstacle.contact(x, y, nx, ny))
        speed = obstacle.collider.proxy.node._fw_velocity_at(point)
        return {**_result(obstacle.collider), "point": point, "normal": vector(nx, ny), "linear_velocity": speed}

    def _cast(self, parameters: PhysicsShapeQueryParameters2D) -> Hit | None:
        (x, y), (dx, dy) = parameters.transform.origin, parameters.motion
        return distant_hit(
            lambda *box: [each for each in self._obstacles(parameters, *box) if not each.depth_of(x, y)],
            *(x, y, dx, dy, 0.0),
        )

    def _obstacles(self, parameters: PhysicsShapeQueryParameters2D, *box: float) -> list[Obstacle]:
        find = self._finder(parameters)
        return [
            Obstacle(each, hull, is_two_way=True) for hull in _hulls_of(parameters) for each in _near(find, hull, *box)
        ]

    def _finder(self, wanted: QueryFilter) -> Callable[..., list[Collider]]:
        grids, exclude = self._grids(wanted), wanted.exclude
        return lambda *box: [each for each in collect(grids, *box) if each.proxy.node not in exclude]

    def _grids(self, wanted: QueryFilter) -> list[Grid]:
        return self._space.grids_on(wanted.collision_mask, wanted.collide_with_bodies, wanted.collide_with_areas)


def cast_ray(
    grids: list[Grid], x: float, y: float, dx: float, dy: float, exclude: Collection[object], hit_from_inside: bool
) -> tuple[Collider, Vector2, Vector2] | None:
    """The first thing on a ray, with the position and the normal of the hit."""
    around: dict[object, Collider] = {}

    def find(left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        obstacles = []
        for each in collect(grids, left, top, right, bottom):
            if each.proxy.node not in exclude:
                obstacles.append(Obstacle(each, _POINT, _SWELL, True))
                if each.top < y < each.bottom and each.left < x < each.right and holds(each, x, y, -SLACK):
                    around[_whole_shape(each)] = each
        return [each for each in obstacles if _whole_shape(each.collider) not in around] if around else obstacles

    hit = distant_hit(find, x, y, dx, dy, 0.0, _SWELL)
    if around and hit_from_inside:
        return next(iter(around.values())), vector(x, y), Vector2.ZERO
    if hit is None:
        return None
    time, nx, ny, obstacle = hit
    # Rounded, so that a hit on a wall at x = 20 is at 20.
    position = vector(round((x + dx * time) * 1e9) / 1e9, round((y + dy * time) * 1e9) / 1e9)
    return obstacle.collider, position, vector(nx, ny)


def holds(collider: Collider, x: float, y: float, within: float = -_SWELL) -> bool:
    """Whether a point is in a collider or on its edge."""
    return separation(collider.hull, x - collider.x, y - collider.y)[0] <= within


def _whole_shape(collider: Collider) -> object:
    """The same for every piece of one shape, or of one tile."""
    return collider.order[:-1], collider.index


def _near(find: Callable[..., list[Collider]], hull: Hull, *box: float) -> list[Collider]:
    left, top, right, bottom = box
    return find(left + hull.left, top + hull.top, right + hull.right, bottom + hull.bottom)


def _hulls_of(parameters: PhysicsShapeQueryParameters2D) -> list[Hull]:
    if parameters.shape is None:
        raise ValueError("the query has no shape: give it one, such as shape=CircleShape2D(radius=50)")
    hulls = [hull.transformed(basis_of(parameters.transform)) for hull in parameters.shape._fw_hulls()]
    return [hull_of(hull.points, hull.radius + parameters.margin) for hull in hulls] if parameters.margin else hulls


def _result(collider: Collider) -> dict[str, Any]:
    return {"collider": collider.proxy.node, "shape": collider.index, "rid": collider.rid()}


def _results(colliders: Iterator[Collider], most: int) -> list[dict[str, Any]]:
    return list(map(_result, {(each.proxy, each.index): each for each in colliders}.values()))[:most]
