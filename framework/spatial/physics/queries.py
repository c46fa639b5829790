"""Questions about what is at a point, along a ray or inside a shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from framework.collision.layers import QueryFilter, RayQuery
from framework.core import Transform3D, Vector3
from framework.core.vector3 import Vector3Like, as_vector3
from framework.spatial.physics.grid import Grid
from framework.spatial.physics.shapes import Shape3D
from framework.spatial.physics.solids import TOUCH, Ball, Convex, bounds_merged, first_touch
from framework.spatial.physics.space import Space, overlap
from framework.spatial.physics.voxels import Voxels

if TYPE_CHECKING:
    from framework.spatial.physics.bodies import CollisionShape3D

_GRAZE = 1e-5  # metres between where a cast is safe and where it overlaps


class PhysicsPointQueryParameters3D(QueryFilter):
    """The question for `intersect_point`."""

    position: Vector3Like = Vector3.ZERO
    """In the world."""


class PhysicsRayQueryParameters3D(RayQuery):
    """The question for `intersect_ray`."""

    from_: Vector3Like = Vector3.ZERO
    """The ray's start, in the world."""
    to: Vector3Like = Vector3.ZERO
    """Its end."""


class PhysicsShapeQueryParameters3D(QueryFilter):
    """The question for `intersect_shape` and `cast_motion`."""

    shape: Shape3D | None = None
    """A box or a sphere."""
    transform = Transform3D.IDENTITY
    """Its place in the world."""
    motion: Vector3Like = Vector3.ZERO
    """How far it travels from that place."""
    margin = 0.0
    """Metres added on every side."""


class PhysicsDirectSpaceState3D:
    """Sees every body and area where it is now, even if it has just moved. Get it from `World3D.direct_space_state`.

    Results are dictionaries with the `collider` and the index of its `shape`.
    """

    def __init__(self, space: Space) -> None:
        self._space = space

    def intersect_ray(self, parameters: PhysicsRayQueryParameters3D) -> dict[str, Any]:
        """The first thing on a ray, with the `position` and `normal` of the hit. Empty if there is nothing."""
        grids, start = self._grids(parameters, PhysicsRayQueryParameters3D), as_vector3(parameters.from_)
        if parameters.hit_from_inside:
            for shape in self._overlapped(Ball(start, 2 * TOUCH), grids, parameters):
                return _result(shape, position=start, normal=Vector3.ZERO)
        motion = as_vector3(parameters.to) - start
        hit = self._space.cast_ray(start, motion, grids, parameters.collision_mask, set(parameters.exclude))
        return _result(hit.shape, position=start + motion * hit.time, normal=hit.normal) if hit else {}

    def intersect_point(self, parameters: PhysicsPointQueryParameters3D, max_results: int = 32) -> list[dict[str, Any]]:
        """The shapes that a point is inside."""
        grids = self._grids(parameters, PhysicsPointQueryParameters3D)
        return _results(
            self._overlapped(Ball(as_vector3(parameters.position), 2 * TOUCH), grids, parameters), max_results
        )

    def intersect_shape(self, parameters: PhysicsShapeQueryParameters3D, max_results: int = 32) -> list[dict[str, Any]]:
        """The shapes that a shape overlaps, anywhere along its motion. Touching is not enough."""
        return _results((shape for _, shape in self._met(parameters)), max_results)

    def cast_motion(self, parameters: PhysicsShapeQueryParameters3D) -> tuple[float, float]:
        """The fractions of its motion at which a shape is still clear, and first overlaps. Both 1 if nothing is hit.

        What it overlaps at the start does not count.
        """
        time = min((time for time, _ in self._met(parameters) if time >= 0), default=None)
        return (1.0, 1.0) if time is None else (time, min(time + _GRAZE / as_vector3(parameters.motion).length(), 1.0))

    def _grids(self, parameters: QueryFilter, kind: type[QueryFilter]) -> list[Grid[CollisionShape3D]]:
        if not isinstance(parameters, kind):
            raise TypeError(f"this query takes a {kind.__name__}, and got {parameters!r}")
        return self._space.grids(parameters.collide_with_bodies, parameters.collide_with_areas)

    def _overlapped(
        self, solid: Convex, grids: list[Grid[CollisionShape3D]], wanted: QueryFilter
    ) -> list[CollisionShape3D]:
        return self._space.overlapping(solid, grids, wanted.collision_mask, set(wanted.exclude))

    def _met(self, parameters: PhysicsShapeQueryParameters3D) -> Iterator[tuple[float, CollisionShape3D]]:
        """Each shape on the way, with when it is first touched: -1 if it is overlapped from the start."""
        grids = self._grids(parameters, PhysicsShapeQueryParameters3D)
        if (solid := _solid_of(parameters)) is None:
            return
        motion = as_vector3(parameters.motion)
        swept = bounds_merged(solid._replace(center=solid.center + motion).get_bounds(), solid.get_bounds())
        for shape in self._space.near(swept, grids, parameters.collision_mask, set(parameters.exclude)):
            if overlap(solid, shape._fw_solid):
                yield -1.0, shape
            elif motion:
                touches = filter(None, (first_touch(solid, motion, piece) for piece in shape._fw_solid.pieces(swept)))
                if times := [time for time, _ in touches if time < 1]:
                    yield min(times), shape


def _solid_of(parameters: PhysicsShapeQueryParameters3D) -> Convex | None:
    solid = None if parameters.shape is None else parameters.shape._fw_placed(parameters.transform)
    if parameters.shape is None or isinstance(solid, Voxels):
        raise ValueError("the query needs a box or a sphere, such as shape=SphereShape3D(radius=2)")
    return solid and solid.grown(parameters.margin)


def _result(shape: CollisionShape3D, **more: Any) -> dict[str, Any]:
    return {"collider": shape._fw_collider, "shape": shape._fw_get_number(), **more}


def _results(shapes: Iterable[CollisionShape3D], most: int) -> list[dict[str, Any]]:
    return [_result(shape) for _, shape in zip(range(most), shapes, strict=False)]
