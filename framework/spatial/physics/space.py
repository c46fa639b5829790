"""Where the shapes of a tree's bodies and areas are."""

# kernel
from __future__ import annotations

from collections.abc import Set
from math import inf, isfinite
from typing import TYPE_CHECKING, NamedTuple

from framework.core import Vector3
from framework.spatial.physics.grid import Grid
from framework.spatial.physics.shapes import Solid
from framework.spatial.physics.solids import Bounds
from framework.spatial.physics.voxels import Voxels

if TYPE_CHECKING:
    from framework.spatial.physics.bodies import CollisionObject3D, CollisionShape3D


class RayHit(NamedTuple):
    time: float
    """As a fraction of the ray."""
    normal: Vector3
    shape: CollisionShape3D
    collider: CollisionObject3D


class Space:
    """What a query excludes is a set, since a list would compare nodes with `==`."""

    def __init__(self) -> None:
        self.bodies: Grid[CollisionShape3D] = Grid()
        self.areas: Grid[CollisionShape3D] = Grid()
        self.stale: dict[CollisionShape3D, None] = {}
        self.disturbed: dict[CollisionObject3D, None] = {}  # those whose overlaps may have changed this tick
        self.version = 0
        """Goes up when a body's shape comes or goes, and when it first moves."""
        self.moved: dict[CollisionObject3D, None] = {}
        """The bodies whose shapes have moved or changed since they were first placed, and all characters."""

    def grids(self, bodies: bool = True, areas: bool = False) -> list[Grid[CollisionShape3D]]:
        """Brings them up to date first."""
        while self.stale:
            self.stale.popitem()[0]._fw_place()
        return [self.bodies] * bodies + [self.areas] * areas

    def cast_ray(
        self,
        start: Vector3,
        motion: Vector3,
        grids: list[Grid[CollisionShape3D]],
        mask: int,
        exclude: Set[object],
    ) -> RayHit | None:
        """A shape that the ray starts inside does not stop it."""
        if not motion.is_finite():
            raise ValueError(f"a ray needs two finite points, and got {start} and {start + motion}")
        nearest, hit = inf, None
        for grid in grids:
            for level in grid.levels.values():
                for entered, shapes in level.along(start, motion):
                    if entered > nearest:
                        break
                    for shape in shapes:
                        owner = shape._fw_collider
                        if owner._fw_collision_layer & mask and owner not in exclude:
                            contact = shape._fw_solid.cast_ray(start, motion)
                            if contact is not None and contact[0] < nearest and contact[0] <= 1:
                                nearest, hit = contact[0], RayHit(*contact, shape, owner)
        return hit

    def near(
        self, bounds: Bounds, grids: list[Grid[CollisionShape3D]], mask: int | None, exclude: Set[object]
    ) -> list[CollisionShape3D]:
        """The shapes whose bounds meet these. With no mask it takes everything, even what is on no layer."""
        if not isfinite(sum(bounds)):
            raise ValueError("a query needs a finite position and size")
        x, y, z, far_x, far_y, far_z = bounds
        found = []
        for grid in grids:
            for level in grid.levels.values():
                for shape in level.near(bounds):
                    a, b, c, d, e, f = shape._fw_bounds
                    if x <= d and a <= far_x and z <= f and c <= far_z and y <= e and b <= far_y:
                        owner = shape._fw_collider
                        if (mask is None or owner._fw_collision_layer & mask) and owner not in exclude:
                            found.append(shape)
        return found

    def overlapping(
        self, solid: Solid, grids: list[Grid[CollisionShape3D]], mask: int | None, exclude: Set[object]
    ) -> list[CollisionShape3D]:
        return [
            shape for shape in self.near(solid.get_bounds(), grids, mask, exclude) if overlap(solid, shape._fw_solid)
        ]

    def bodies_near(self, bounds: Bounds, mask: int) -> dict[CollisionObject3D, None]:
        return {shape._fw_collider: None for shape in self.near(bounds, self.grids(), mask, set())}

    def bodies_overlapping(self, solid: Solid, mask: int) -> list[CollisionObject3D]:
        return [shape._fw_collider for shape in self.overlapping(solid, self.grids(), mask, set())]


def overlap(a: Solid, b: Solid) -> bool:
    if isinstance(b, Voxels):
        a, b = b, a
    pieces = a.pieces(b.get_bounds())
    return any(piece.push_out(other) for piece in pieces for other in b.pieces(piece.get_bounds()))
