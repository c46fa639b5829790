"""Ray casts and overlap queries."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from math import inf, isfinite
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Transform3D, Vector3
from framework.core.vector3 import Vector3Like, as_vector3
from framework.scene import Node
from framework.spatial.grid import Grid
from framework.spatial.shapes import Shape3D, Solid
from framework.spatial.solids import TOUCH, Ball, Bounds, bounds_meet
from framework.spatial.voxels import Voxels

if TYPE_CHECKING:
    from framework.spatial.bodies import CollisionObject3D, CollisionShape3D

ALL_LAYERS = 0xFFFFFFFF


class RayHit3D(NamedTuple):
    """Where a ray met a body or an area."""

    position: Vector3
    normal: Vector3
    collider: Any
    distance: float


class PhysicsDirectSpaceState3D:
    """Sees every body and area where it is now, even if it has just moved. `exclude` takes nodes."""

    def __init__(self) -> None:
        self._bodies: Grid[CollisionShape3D] = Grid()
        self._areas: Grid[CollisionShape3D] = Grid()
        self._stale: dict[CollisionShape3D, None] = {}
        self._disturbed: dict[CollisionObject3D, None] = {}  # those whose overlaps may have changed this tick

    def intersect_ray(
        self,
        start: Vector3Like,
        end: Vector3Like,
        collision_mask: int = ALL_LAYERS,
        exclude: Collection[Node] = (),
        collide_with_bodies: bool = True,
        collide_with_areas: bool = False,
    ) -> RayHit3D | None:
        """The first thing between two points, or None. A shape that the ray starts inside does not stop it."""
        start = as_vector3(start)
        motion = as_vector3(end) - start
        if not motion.is_finite():
            raise ValueError(f"a ray needs two finite points, and got {start} and {end}")
        nearest, hit = inf, None
        for grid in self._grids(collide_with_bodies, collide_with_areas):
            for level in grid.levels.values():
                for entered, shapes in level.along(start, motion):
                    if entered > nearest:
                        break
                    for shape in shapes:
                        owner = shape._collider
                        if owner._layer_bits & collision_mask and owner not in exclude:
                            contact = shape._solid.cast_ray(start, motion)
                            if contact is not None and contact[0] < nearest and contact[0] <= 1:
                                nearest, hit = contact[0], (contact[1], owner)
        return hit and RayHit3D(start + motion * nearest, *hit, motion.length() * nearest)

    def intersect_point(
        self,
        position: Vector3Like,
        collision_mask: int = ALL_LAYERS,
        exclude: Collection[Node] = (),
        collide_with_bodies: bool = True,
        collide_with_areas: bool = False,
    ) -> list[Any]:
        """The bodies, or areas, that a point is inside."""
        grids = self._grids(collide_with_bodies, collide_with_areas)
        found = self._touching(Ball(as_vector3(position), 2 * TOUCH), grids, collision_mask)
        return [owner for owner in found if owner not in exclude]

    def intersect_shape(
        self,
        shape: Shape3D,
        at: Transform3D | Vector3Like,
        collision_mask: int = ALL_LAYERS,
        exclude: Collection[Node] = (),
        collide_with_bodies: bool = True,
        collide_with_areas: bool = False,
    ) -> list[Any]:
        """The bodies, or areas, that a shape would overlap at a position or a transform. Touching is not enough."""
        solid = shape._placed(at if isinstance(at, Transform3D) else Transform3D(origin=at))
        found = solid and self._touching(solid, self._grids(collide_with_bodies, collide_with_areas), collision_mask)
        return [owner for owner in found or () if owner not in exclude]

    def _grids(self, bodies: bool, areas: bool) -> list[Grid[CollisionShape3D]]:
        """Brings them up to date first."""
        while self._stale:
            self._stale.popitem()[0]._place()
        return [self._bodies] * bodies + [self._areas] * areas

    def _near(
        self, bounds: Bounds, grids: list[Grid[CollisionShape3D]], mask: int | None
    ) -> Iterator[CollisionShape3D]:
        for grid in grids:
            for level in grid.levels.values():
                for shape in level.near(bounds):
                    if bounds_meet(bounds, shape._bounds) and (mask is None or shape._collider._layer_bits & mask):
                        yield shape

    def _touching(
        self, solid: Solid, grids: list[Grid[CollisionShape3D]], mask: int | None, but: Node | None = None
    ) -> dict[CollisionObject3D, None]:
        """With no mask it takes everything, even what is on no layer."""
        bounds = solid.get_bounds()
        if not isfinite(sum(bounds)):
            raise ValueError(f"a query needs a finite position and size, and got {solid}")
        near = (shape for shape in self._near(bounds, grids, mask) if shape._collider is not but)
        return {shape._collider: None for shape in near if _overlap(solid, shape._solid)}


def _overlap(a: Solid, b: Solid) -> bool:
    if isinstance(b, Voxels):
        a, b = b, a
    pieces = a.pieces(b.get_bounds())
    return any(piece.push_out(other) for piece in pieces for other in b.pieces(piece.get_bounds()))
