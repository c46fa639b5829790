"""`CharacterBody2D`."""

from __future__ import annotations

from collections.abc import Sequence
from math import acos, radians
from typing import Any, NamedTuple

from framework.collision.layers import ALL_LAYERS, layer_bits
from framework.collision.limits import bounded_size
from framework.core import Property, Vector2, clamp
from framework.core.conversions import positive
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.physics.bodies import PhysicsBody2D
from framework.physics.character_mover import CEILING, FLOOR, WALL, CharacterMover, MotionMode, PlatformOnLeave
from framework.physics.collision import KinematicCollision2D
from framework.physics.mover import DEFAULT_MARGIN
from framework.physics.parts import Part
from framework.physics.proxy import Proxy
from framework.physics.separation import Leg
from framework.physics.shapes import SeparationRayShape2D, direction

_ABOARD = 8


class BodyState(NamedTuple):
    """All that a character's next `move_and_slide` depends on, and all that its queries report, as plain numbers."""

    x: float = 0.0
    y: float = 0.0
    velocity_x: float = 0.0
    velocity_y: float = 0.0
    touching: int = 0
    """Bits: 1 a floor, 2 a wall, 4 a ceiling, 8 riding a platform."""
    floor_x: float = 0.0
    floor_y: float = 0.0
    wall_x: float = 0.0
    wall_y: float = 0.0
    moved_x: float = 0.0
    moved_y: float = 0.0
    last_x: float = 0.0
    last_y: float = 0.0
    seconds: float = 0.0


_UNMOVED = CharacterMover()


class CharacterBody2D(PhysicsBody2D):
    """A body that its script moves: set `velocity`, then call `move_and_slide`."""

    motion_mode = Property(MotionMode.GROUNDED, MotionMode)
    """GROUNDED for a side view, FLOATING for a top view."""
    up_direction = Property(Vector2.UP, direction)
    """Tells floors from walls and ceilings."""
    floor_max_angle = Property(radians(45), bounded_size)
    """The steepest slope that is a floor, in radians."""
    floor_snap_length = Property(1.0, bounded_size)
    """How far it reaches down to stay on the floor, unless it is moving up. Raise it to run down slopes."""
    floor_stop_on_slope = Property(True, bool)
    """Whether it stands still on a slope."""
    floor_constant_speed = Property(False, bool)
    """Whether it goes as fast up and down slopes as on the level."""
    floor_block_on_wall = Property(True, bool)
    """Whether it is kept from walking up slopes that are too steep to be floors."""
    slide_on_ceiling = Property(True, bool)
    """Whether a jump slides along a sloping ceiling, or stops."""
    wall_min_slide_angle = Property(radians(15), bounded_size)
    """When floating, it stops at a wall that it meets closer to head-on than this."""
    max_slides = Property(4, lambda count: int(bounded_size(positive(count))))
    """How many times one move may change direction."""
    safe_margin = Property(DEFAULT_MARGIN, bounded_size)
    """How far short of a surface it stops, in pixels. It steps over bumps that are lower than this."""
    platform_on_leave = Property(PlatformOnLeave.ADD_VELOCITY, PlatformOnLeave)
    """What it keeps of a platform's velocity."""
    platform_floor_layers = Property(ALL_LAYERS, layer_bits)
    """The layers of the floors that carry it."""
    platform_wall_layers = Property(0, layer_bits)
    """The layers of the walls that carry it."""

    _fw_body_velocity = Vector2.ZERO
    _fw_mover = _UNMOVED  # until it needs its own

    @property
    def velocity(self) -> Vector2:
        """In pixels a second, along the global axes. `move_and_slide` takes away what a collision stops."""
        return self._fw_body_velocity

    @velocity.setter
    def velocity(self, velocity: Vector2Like) -> None:
        self._fw_body_velocity = as_vector(velocity)

    def move_and_slide(self) -> bool:
        """Moves by one tick of `velocity`, sliding along what it meets. Returns whether it met anything.

        It may be called any number of times in a tick, or outside one. Each call is worth one tick.
        """
        mover = self._fw_mover
        if mover.proxy is None:
            self._fw_located_proxy()  # which explains
        try:
            self._fw_body_velocity = mover.slide(self._fw_body_velocity)
        except ValueError:
            self._fw_body_velocity = Vector2.ZERO  # one that is not finite would spoil every later one
            raise
        return bool(mover.contacts)

    def apply_floor_snap(self) -> None:
        """Steps down to a floor within `floor_snap_length`, whatever its velocity."""
        self._fw_located_proxy()
        if not self._fw_mover.touching & FLOOR:
            self._fw_mover.step_down()

    def is_on_floor(self) -> bool:
        """Whether the last move ended on a floor."""
        return self._fw_mover.touching & FLOOR != 0

    def is_on_wall(self) -> bool:
        """Whether the last move met a wall."""
        return self._fw_mover.touching & WALL != 0

    def is_on_ceiling(self) -> bool:
        """Whether the last move met a ceiling."""
        return self._fw_mover.touching & CEILING != 0

    def is_on_floor_only(self) -> bool:
        """Whether it met a floor and nothing else."""
        return self._fw_mover.touching == FLOOR

    def is_on_wall_only(self) -> bool:
        """Whether it met a wall and nothing else."""
        return self._fw_mover.touching == WALL

    def is_on_ceiling_only(self) -> bool:
        """Whether it met a ceiling and nothing else."""
        return self._fw_mover.touching == CEILING

    def get_floor_normal(self) -> Vector2:
        """The normal of the floor, or zero when it is not on one."""
        return vector(self._fw_mover.floor_x, self._fw_mover.floor_y) if self.is_on_floor() else Vector2.ZERO

    def get_floor_angle(self, up_direction: Vector2 = Vector2.UP) -> float:
        """How steep the floor is, in radians."""
        return acos(clamp(self.get_floor_normal().dot(up_direction), -1.0, 1.0))

    def get_wall_normal(self) -> Vector2:
        """The normal of the last wall that it met."""
        return vector(self._fw_mover.wall_x, self._fw_mover.wall_y)

    def get_last_motion(self) -> Vector2:
        """The last straight stretch of the last move."""
        return vector(self._fw_mover.last_x, self._fw_mover.last_y)

    def get_position_delta(self) -> Vector2:
        """How far the last move took it, with its platform's share."""
        return vector(self._fw_mover.moved_x, self._fw_mover.moved_y)

    def get_real_velocity(self) -> Vector2:
        """How fast it really went, up slopes and on platforms."""
        seconds = self._fw_mover.seconds
        return self.get_position_delta() / seconds if seconds else Vector2.ZERO

    def get_platform_velocity(self) -> Vector2:
        """The velocity of the platform that carries it."""
        return self._fw_mover.platform_velocity or Vector2.ZERO

    def get_platform_body(self) -> Any:
        """The platform that carries it, or None."""
        body = None if self._fw_mover.platform is None else self._fw_mover.platform.node
        return body if body is not None and body.is_inside_tree() else None

    def get_slide_collision_count(self) -> int:
        """How many collisions the last move had."""
        return len(self._fw_mover.contacts)

    def get_slide_collision(self, slide_idx: int) -> KinematicCollision2D:
        """One of the last move's collisions, in the order they happened."""
        count = self.get_slide_collision_count()
        if not -count <= slide_idx < count:
            raise IndexError(f"the last move had {count} collisions, so there is no number {slide_idx}")
        return KinematicCollision2D()._describe(self._fw_mover.contacts[slide_idx], self._fw_mover.proxy)

    def get_last_slide_collision(self) -> KinematicCollision2D | None:
        """The last of them, or None."""
        return self.get_slide_collision(-1) if self.get_slide_collision_count() else None

    def get_body_state(self) -> BodyState:
        """A value from which `set_body_state` rewinds it exactly, to plan ahead or to predict."""
        mover, velocity = self._fw_mover, self._fw_body_velocity
        if mover.platform is not None:
            mover.ride()
        return BodyState(
            *(self._fw.x, self._fw.y, velocity.x, velocity.y),
            mover.touching if mover.platform is None else mover.touching | _ABOARD,
            *(mover.floor_x, mover.floor_y, mover.wall_x, mover.wall_y),
            *(mover.moved_x, mover.moved_y, mover.last_x, mover.last_y, mover.seconds),
        )

    def set_body_state(self, state: Sequence[float]) -> None:
        """Restores a `BodyState`, or a list of its numbers. The list of slide collisions becomes empty."""
        saved = state if type(state) is BodyState else BodyState._make(state)
        self.position = saved.x, saved.y
        self._fw_body_velocity = vector(saved.velocity_x, saved.velocity_y)
        touching, mover = int(saved.touching), self._fw_own_mover()
        mover.touching, mover.contacts = touching & ~_ABOARD, []
        mover.floor_x, mover.floor_y, mover.wall_x, mover.wall_y = map(float, saved[5:9])
        mover.moved_x, mover.moved_y, mover.last_x, mover.last_y, mover.seconds = map(float, saved[9:])
        mover.alight()
        if touching & _ABOARD and mover.proxy is not None:
            mover.hold_on()

    def _fw_board(self) -> None:
        """Takes a new hold of the platform that it stands on, wherever the two are now."""
        self._fw_mover.alight()
        self._fw_mover.hold_on()

    def _fw_keep_up(self) -> None:
        """Catches up with its platform."""
        if self._fw_mover.platform is not None:
            self._fw_mover.ride()

    @property
    def _fw_carried(self) -> Vector2:
        """How far platforms have moved it in all, in its parent's coordinates."""
        return vector(self._fw_mover.carried_x, self._fw_mover.carried_y)

    def _fw_get_anchor(self) -> Vector2:
        """Where its platform was when the two last moved together."""
        return vector(*self._fw_mover.anchor[2:4])

    def _fw_shift(self, motion: Vector2) -> None:
        """Moves as a platform would move it, and keeps hold of the one that it has."""
        proxy, mover = self._fw_located_proxy(), self._fw_mover
        mover.shove(motion, platform := mover.platform)
        if platform is not None and platform.node is not None:
            platform.locate()
            mover.anchor = proxy.x, proxy.y, platform.x, platform.y, platform.basis

    def _fw_own_mover(self) -> CharacterMover:
        if self._fw_mover is _UNMOVED:
            self._fw_mover = CharacterMover()
        return self._fw_mover

    def _fw_make_proxy(self) -> Proxy:
        proxy, mover = Proxy(self, False, True), self._fw_own_mover()
        proxy.carries, proxy.rider, mover.proxy = True, mover, proxy
        return proxy

    def _fw_collision_parts(self, proxy: Proxy) -> list[Part]:
        parts, proxy.rays = super()._fw_collision_parts(proxy), None
        for index, state in enumerate(self._fw_shape_states):
            holder: Any = state.node
            if isinstance(shape := getattr(holder, "shape", None), SeparationRayShape2D) and not holder.disabled:
                leg = Leg(holder.position, holder.transform * Vector2(0, shape.length), shape.slide_on_slope)
                proxy.rays = {**(proxy.rays or {}), index: leg}
        return parts

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        return self.get_real_velocity()
