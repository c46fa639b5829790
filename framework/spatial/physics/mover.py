"""Moves an upright box through the bodies of a space."""

# kernel
from __future__ import annotations

from functools import reduce
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Basis, Vector3
from framework.core.vector3 import vector3
from framework.spatial.physics.solids import (
    TOUCH,
    Bounds,
    Box,
    Contact,
    Convex,
    bounds_meet,
    bounds_merged,
    bounds_round,
)
from framework.spatial.physics.voxels import Voxels

if TYPE_CHECKING:
    from framework.spatial.physics.bodies import CollisionShape3D, PhysicsBody3D
    from framework.spatial.physics.space import Space
    from framework.spatial.placement import Placement3D

# A long sweep through a crowd is halved, since the box round a diagonal holds far more than lies on it.
_LONG, _CROWD = 4.0, 64
_SPARE = 0.15  # looking this much further lets one search serve a whole move
_MAX_PUSHES = 8
_FOOTHOLD = 0.01


class KinematicCollision3D(NamedTuple):
    """Something that stopped a move."""

    collider: Any
    normal: Vector3
    travel: Vector3
    remainder: Vector3

    def get_collider(self) -> Any:
        """The body that it met, or None if that was freed before the collision was asked for."""
        return self.collider

    def get_normal(self) -> Vector3:
        """The way that the surface faces."""
        return self.normal

    def get_travel(self) -> Vector3:
        """The part of the motion that it made."""
        return self.travel

    def get_remainder(self) -> Vector3:
        """The part that it could not make."""
        return self.remainder


def with_body(hit: KinematicCollision3D) -> KinematicCollision3D:
    """One of a `Mover`'s collisions, as a game sees it."""
    return KinematicCollision3D(hit.collider.node, *hit[1:])


class Mover:
    """Sweeps are exact, so nothing is too fast or too thin. It lasts for one move, in which nothing else moves.

    In the collisions that it makes, `collider` is the body's placement, which does not keep a freed body alive.
    """

    def __init__(self, body: PhysicsBody3D, space: Space, margin: float) -> None:
        self._passed, self._space, self._grids = {body, *(body._fw_exceptions or ())}, space, space.grids()
        own = [shape._fw_bounds for shape in body._fw_placed_shapes]
        self._mask_bits = body.collision_mask if own else 0
        bounds = reduce(bounds_merged, own) if own else (0.0,) * 6
        x, y, z, far_x, far_y, far_z = bounds
        self.center = self._start = vector3((x + far_x) / 2, (y + far_y) / 2, (z + far_z) / 2)
        self._half = vector3((far_x - x) / 2 + margin, (far_y - y) / 2 + margin, (far_z - z) / 2 + margin)
        self.ignored: Placement3D | None = None
        self._searched: Bounds | None = None
        self._found: list[tuple[Convex, Bounds, Placement3D]] = []

    @property
    def travel(self) -> Vector3:
        return self.center - self._start

    def recover(self) -> None:
        """Leaves whatever it overlaps, the deepest first: getting out of a floor tile clears its neighbours too."""
        for _ in range(_MAX_PUSHES):
            box, depth, way = Box(self.center, self._half), 0.0, Vector3.ZERO
            for solid, _, _ in self._near(bounds_round(self.center, self._half)):
                if (push := solid.push_out(box)) is not None and push[0] > depth:
                    depth, way = push
            if depth and (ways := self._ways_out_of_voxels(box)):
                depth, way = min(ways, key=itemgetter(0))  # a cube in a corner is left by leaving floor and wall
            if not depth:
                return
            self.center += way * depth

    def level_floor(self, motion: Vector3) -> Placement3D | None:
        """What it stands on, if a downward motion can meet nothing but the level tops that are at its feet."""
        (x, y, z, far_x, far_y, far_z), dx, dz = bounds_round(self.center, self._half), motion.x, motion.z
        if abs(dx) + abs(dz) - motion.y > _LONG:
            return None
        floor = None
        swept = x + min(dx, 0.0), y + motion.y, z + min(dz, 0.0), far_x + max(dx, 0.0), far_y, far_z + max(dz, 0.0)
        for solid, (a, _, c, d, top, f), owner in self._near(swept):
            if abs(top - y) > TOUCH or not (isinstance(solid, Box) and solid.axes is Basis.IDENTITY):
                return None
            if floor is None and min(d - x, far_x - a, f - z, far_z - c) > _FOOTHOLD:
                floor = owner
        return floor

    def move(self, motion: Vector3) -> KinematicCollision3D | None:
        """Goes as far as it can."""
        hit = self.cast(self.center, motion)
        self.center += motion if hit is None else hit.travel
        return hit

    def cast(self, start: Vector3, motion: Vector3) -> KinematicCollision3D | None:
        step = motion * 0.5
        bounds = bounds_round(start + step, self._half + step.abs())
        if motion.length() > _LONG and self._is_crowded(bounds):
            if hit := self.cast(start, step):
                return hit._replace(remainder=hit.remainder + step)
            hit = self.cast(start + step, step)
            return hit and hit._replace(travel=step + hit.travel)
        box, time, met = Box(start, self._half), 2.0, None
        for solid, _, owner in self._near(bounds):
            if (contact := solid.sweep(box, motion)) is not None and contact[0] < time:
                time, met = contact[0], (owner, contact[1])
        return met and KinematicCollision3D(*met, motion * time, motion * (1 - time))

    def _ways_out_of_voxels(self, box: Box) -> list[Contact]:
        bounds = box.get_bounds()
        grids = [shape._fw_solid for shape in self._shapes_in(bounds) if isinstance(shape._fw_solid, Voxels)]
        return [grid.way_out(cube, box) for grid in grids for cube in grid.pieces(bounds) if cube.push_out(box)]

    def _is_crowded(self, bounds: Bounds) -> bool:
        shapes = self._shapes_in(bounds)
        return len(shapes) > _CROWD or any(isinstance(shape._fw_solid, Voxels) for shape in shapes)

    def _shapes_in(self, bounds: Bounds) -> list[CollisionShape3D]:
        return self._space.near(bounds, self._grids, self._mask_bits, self._passed)

    def _near(self, bounds: Bounds) -> list[tuple[Convex, Bounds, Placement3D]]:
        a, b, c, d, e, f = bounds
        old = self._searched
        if old is None or a < old[0] or b < old[1] or c < old[2] or d > old[3] or e > old[4] or f > old[5]:
            wide = self._searched = a - _SPARE, b - _SPARE, c - _SPARE, d + _SPARE, e + _SPARE, f + _SPARE
            self._found = [
                (piece, shape._fw_bounds if piece is shape._fw_solid else piece.get_bounds(), shape._fw_collider._fw)
                for shape in self._shapes_in(wide)
                for piece in shape._fw_solid.pieces(wide)
            ]
        ignored = self.ignored
        return [each for each in self._found if bounds_meet(bounds, each[1]) and each[2] is not ignored]
