"""`CharacterBody3D`."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, radians
from typing import Any, NamedTuple

from framework.core import Property, Transform3D, Vector3
from framework.core.vector3 import Vector3Like, as_vector3, vector3
from framework.spatial.physics.bodies import CollisionShape3D, PhysicsBody3D
from framework.spatial.physics.mover import KinematicCollision3D, Mover, with_body
from framework.spatial.physics.solids import TOUCH
from framework.spatial.placement import Placement3D

_FLOOR, _WALL, _CEILING = 1, 2, 4
_LONGEST_MOVE = 1e12
_FOOTING = 0.02  # how far below it a floor may be, and still be the one that it stood on
_ANGLE_SLACK = 0.01  # so that a slope of exactly `floor_max_angle` is a floor


class BodyState3D(NamedTuple):
    """What a character's next `move_and_slide` depends on, as plain numbers."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    velocity_x: float = 0.0
    velocity_y: float = 0.0
    velocity_z: float = 0.0
    touching: int = 0
    """Bits: 1 a floor, 2 a wall, 4 a ceiling."""


class CharacterBody3D(PhysicsBody3D):
    """A body that its script moves: set `velocity`, then call `move_and_slide`.

    It collides as the upright box round its shapes, which do not turn when it does.
    """

    up_direction = Property(Vector3.UP)
    """Tells floors from walls and ceilings. With `Vector3.ZERO`, everything is a wall."""
    floor_max_angle = radians(45)
    """The steepest slope that is a floor, in radians."""
    floor_snap_length = 0.1
    """How far it reaches down to stay on the floor, unless it is moving up."""
    floor_stop_on_slope = True
    """Whether it stands still on a slope."""
    max_slides = 6
    """How many times one move may change direction."""
    safe_margin = 0.001
    """How far short of a surface it stops."""

    _fw_body_velocity = Vector3.ZERO
    _fw_real_velocity = Vector3.ZERO
    _fw_contact_bits = 0
    _fw_floor_normal = Vector3.ZERO
    _fw_wall_normal = Vector3.ZERO
    _fw_slide_hits: Sequence[KinematicCollision3D] = ()
    _fw_floor: tuple[Placement3D, Transform3D] | None = None  # what it stands on, and where that was
    _fw_carried = Vector3.ZERO  # by `_fw_keep_up` in all, in its parent's coordinates

    @property
    def velocity(self) -> Vector3:
        """In metres a second. `move_and_slide` takes away the part that goes into what it meets."""
        return self._fw_body_velocity

    @velocity.setter
    def velocity(self, velocity: Vector3Like) -> None:
        self._fw_body_velocity = as_vector3(velocity)

    def move_and_slide(self) -> bool:
        """Moves by `velocity` for one tick, sliding along what it meets. Returns whether it met anything."""
        delta, up, mover = self.get_tree().physics_delta, self.up_direction, self._fw_begin_move()
        try:
            motion = _finite(self._fw_body_velocity * delta, "velocity")
        except ValueError:
            self._fw_body_velocity = Vector3.ZERO  # or it would spoil every later one
            raise
        was_on_floor, is_rising = bool(self._fw_contact_bits & _FLOOR), motion.dot(up) > 0
        self._fw_ride_floor(mover)
        self._fw_contact_bits, self._fw_floor = 0, None
        self._fw_floor_normal = self._fw_wall_normal = Vector3.ZERO
        if up is Vector3.UP and motion.y < -TOUCH and self.max_slides > 1 and (floor := mover.level_floor(motion)):
            self._fw_slide_hits = [KinematicCollision3D(floor, up, Vector3.ZERO, motion)]  # as sweeping would find
            self._fw_note_contact(self._fw_slide_hits[0], up)
            mover.center += motion.with_y(0.0)
        else:
            up = up.normalized()
            mover.recover()
            self._fw_slide_hits = self._fw_slide_mover(mover, motion, up, was_on_floor)
        if was_on_floor and not is_rising and not self._fw_contact_bits & _FLOOR:
            self._fw_snap_mover(mover, up)
        if self._fw_contact_bits & _FLOOR and not is_rising:
            self._fw_body_velocity = self._fw_body_velocity.slide(up)
        travel = self._fw_commit_move(mover)
        self._fw_real_velocity = travel / delta if delta else Vector3.ZERO
        return bool(self._fw_slide_hits)

    def move_and_collide(self, motion: Vector3Like, test_only: bool = False) -> KinematicCollision3D | None:
        """Moves until something stops it, and returns that. With `test_only`, it stays where it is."""
        mover = self._fw_begin_move()
        mover.recover()
        hit = mover.move(_finite(as_vector3(motion), "motion"))
        if not test_only:
            self._fw_commit_move(mover)
        return hit and with_body(hit)

    def apply_floor_snap(self) -> None:
        """Drops onto a floor that is within `floor_snap_length`."""
        mover = self._fw_begin_move()
        self._fw_snap_mover(mover, self.up_direction.normalized())
        self._fw_commit_move(mover)

    def is_on_floor(self) -> bool:
        """Whether its last `move_and_slide` met a floor."""
        return bool(self._fw_contact_bits & _FLOOR)

    def is_on_wall(self) -> bool:
        """Whether it met a wall."""
        return bool(self._fw_contact_bits & _WALL)

    def is_on_ceiling(self) -> bool:
        """Whether it met a ceiling."""
        return bool(self._fw_contact_bits & _CEILING)

    def is_on_floor_only(self) -> bool:
        """Whether it met a floor, and nothing else."""
        return self._fw_contact_bits == _FLOOR

    def is_on_wall_only(self) -> bool:
        """Whether it met a wall, and nothing else."""
        return self._fw_contact_bits == _WALL

    def is_on_ceiling_only(self) -> bool:
        """Whether it met a ceiling, and nothing else."""
        return self._fw_contact_bits == _CEILING

    def get_floor_angle(self, up_direction: Vector3 = Vector3.UP) -> float:
        """How steep its floor is, in radians."""
        return self._fw_floor_normal.angle_to(up_direction)

    def get_position_delta(self) -> Vector3:
        """How far its last `move_and_slide` went."""
        return self._fw_real_velocity * self.get_tree().physics_delta

    def get_floor_normal(self) -> Vector3:
        """The way that its floor faces, or zero."""
        return self._fw_floor_normal

    def get_wall_normal(self) -> Vector3:
        """The way that its wall faces, or zero."""
        return self._fw_wall_normal

    def get_real_velocity(self) -> Vector3:
        """How fast its last `move_and_slide` really went, slopes and platforms included."""
        return self._fw_real_velocity

    def get_platform_body(self) -> Any:
        """The body that it stands on, which carries it if it moves. Or None."""
        return self._fw_floor[0].node if self._fw_floor is not None and self._fw_floor[0].is_inside_tree else None

    def get_slide_collision_count(self) -> int:
        """How many times its last `move_and_slide` changed direction."""
        return len(self._fw_slide_hits)

    def get_slide_collision(self, index: int) -> KinematicCollision3D:
        """One of those collisions."""
        return with_body(self._fw_slide_hits[index])

    def get_last_slide_collision(self) -> KinematicCollision3D | None:
        """The last of them, or None."""
        return with_body(self._fw_slide_hits[-1]) if self._fw_slide_hits else None

    def get_body_state(self) -> BodyState3D:
        """A value that `set_body_state` rewinds it to."""
        (x, y, z), velocity = self._fw.origin, self.velocity
        return BodyState3D(x, y, z, velocity.x, velocity.y, velocity.z, self._fw_contact_bits)

    def set_body_state(self, state: Sequence[float]) -> None:
        """Puts back its position, velocity and contacts."""
        self.position, self.velocity, self._fw_contact_bits = vector3(*state[:3]), vector3(*state[3:6]), int(state[6])
        self._fw_floor = None

    def _fw_board(self) -> None:
        """Takes a new hold of the floor that it stands on, wherever the two are now."""
        self._fw_floor = None
        if self._fw_contact_bits & _FLOOR:
            mover = self._fw_begin_move()
            if hit := mover.cast(mover.center, self.up_direction.normalized() * -_FOOTING):
                self._fw_floor = hit.collider, hit.collider.global_transform()

    def _fw_keep_up(self) -> None:
        """Catches up with its floor, without waiting for its next move."""
        if self.get_platform_body() is not None and self._fw_floor is not None:
            floor, before = self._fw_floor
            if floor.global_transform() != before:
                mover, start = self._fw_begin_move(), self.position
                self._fw_ride_floor(mover)
                self._fw_commit_move(mover)
                self._fw_floor = floor, floor.global_transform()
                self._fw_carried += self.position - start

    def _fw_get_anchor(self) -> Vector3:
        """Where its floor was when the two last moved together."""
        return Vector3.ZERO if self._fw_floor is None else self._fw_floor[1].origin

    def _fw_shift(self, motion: Vector3) -> None:
        """Moves as a floor would move it, and keeps hold of the one that it has."""
        if (body := self.get_platform_body()) is not None:
            self._fw_floor = body._fw, body.global_transform
        mover = self._fw_begin_move()
        mover.ignored = None if body is None else body._fw
        if motion and (hit := mover.move(motion)):
            mover.move(hit.remainder.slide(hit.normal))
        mover.recover()
        self._fw_commit_move(mover)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_world_3d().space.moved[self] = None

    def _fw_slide_mover(
        self, mover: Mover, motion: Vector3, up: Vector3, was_on_floor: bool
    ) -> list[KinematicCollision3D]:
        hits: list[KinematicCollision3D] = []
        planes: list[Vector3] = []
        walls: list[Vector3] = []  # those that have taken from its velocity
        while motion and len(hits) < self.max_slides and (hit := mover.move(motion)) is not None:
            hits.append(hit)
            normal, motion, kind = hit.normal, hit.remainder, self._fw_note_contact(hit, up)
            if kind == _FLOOR and self.floor_stop_on_slope and motion.dot(up) < 0:
                motion = motion.slide(up)  # its weight must not pull it downhill
            is_walking = was_on_floor or self._fw_contact_bits & _FLOOR
            if kind == _WALL and is_walking and motion.slide(normal).dot(up) > max(motion.dot(up), 0):
                normal = normal.slide(up).normalized()  # too steep to be walked up
            motion = _along(motion, normal, planes)
            velocity = self._fw_body_velocity
            if kind == _WALL and velocity.dot(up) < 0 <= normal.dot(up):  # a wall does not slow a fall
                walls.append(normal.slide(up).normalized())
                self._fw_body_velocity = _along(velocity, walls[-1], walls)
            elif kind != _FLOOR or not self.floor_stop_on_slope:
                walls.append(normal)
                self._fw_body_velocity = _along(velocity, normal, walls)
            planes.append(normal)
        return hits

    def _fw_contact_kind(self, normal: Vector3, up: Vector3) -> int:
        rise, level = normal.dot(up), cos(self.floor_max_angle + _ANGLE_SLACK)
        return _FLOOR if rise >= level else _CEILING if -rise >= level else _WALL

    def _fw_note_contact(self, hit: KinematicCollision3D, up: Vector3) -> int:
        kind = self._fw_contact_kind(hit.normal, up)
        self._fw_contact_bits |= kind
        if kind == _FLOOR:
            self._fw_floor_normal, self._fw_floor = hit.normal, (hit.collider, hit.collider.global_transform())
        elif kind == _WALL:
            self._fw_wall_normal = hit.normal
        return kind

    def _fw_snap_mover(self, mover: Mover, up: Vector3) -> None:
        hit = mover.cast(mover.center, up * -max(self.floor_snap_length, self.safe_margin))
        if hit is not None and self._fw_contact_kind(hit.normal, up) == _FLOOR:
            mover.center += hit.travel
            self._fw_note_contact(hit, up)

    def _fw_ride_floor(self, mover: Mover) -> None:
        """Goes wherever its floor has gone since the last move."""
        if self._fw_floor is not None and (floor := self._fw_floor[0]).is_inside_tree:
            before, now = self._fw_floor[1], floor.global_transform()
            if now is not before and now != before and before.basis.determinant():
                mover.ignored = floor
                mover.move(now * (before.affine_inverse() * mover.center) - mover.center)
                mover.ignored = None

    def _fw_begin_move(self) -> Mover:
        if self._fw_physics_space is None:
            raise RuntimeError(f"{self!r} cannot move until it is in a tree: do this in _ready or later")
        return Mover(self, self._fw_physics_space, self.safe_margin)

    def _fw_commit_move(self, mover: Mover) -> Vector3:
        if (travel := mover.travel).length_squared() > 1e-20:
            above = self._fw.above()
            if above is None:
                self.position += travel
            elif (basis := above.global_basis()).determinant():  # below a node that is scaled flat, it cannot move
                self.position += basis.inverse() * travel
        return travel

    def _fw_place_of(self, shape: CollisionShape3D) -> Transform3D:
        shape._fw.cache()  # which is what asks to hear of the next move
        basis, origin = self.global_transform
        (x, y, z), local = basis, shape.transform
        if abs(x.dot(x) - 1) + abs(y.dot(y) - 1) + abs(z.dot(z) - 1) > 1e-6:
            local = local.scaled(basis.get_scale().abs())
        return tuple.__new__(Transform3D, (local[0], local[1] + origin))


def _along(motion: Vector3, normal: Vector3, earlier: Sequence[Vector3]) -> Vector3:
    """The part of a motion that goes into neither this surface nor an earlier one: in a crease, along both."""
    if motion.dot(normal) < 0:
        motion = motion.slide(normal)
    blocking = next((plane for plane in earlier if motion.dot(plane) < -1e-9), None)
    if blocking is None:
        return motion
    crease = normal.cross(blocking).normalized()
    motion = crease * motion.dot(crease)
    return Vector3.ZERO if any(motion.dot(plane) < -1e-9 for plane in earlier) else motion


def _finite(motion: Vector3, name: str) -> Vector3:
    if not motion.length() <= _LONGEST_MOVE:
        raise ValueError(f"{name} is infinite, not a number or far too large: it would move by {motion}")
    return motion
