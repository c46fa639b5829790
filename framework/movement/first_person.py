"""Walking, sprinting, jumping and flying in 3D."""

from __future__ import annotations

from dataclasses import dataclass
from math import cos, pi, sin

from framework.core import Vector2, Vector3, clamp
from framework.core.vector2 import vector
from framework.core.vector3 import vector3
from framework.movement.controller import JumpingMovement
from framework.movement.input_state import IInputState, InputState
from framework.movement.motion import EXPIRED, BaseMotion

MAX_PITCH = pi / 2 - 0.001


@dataclass(frozen=True)
class FirstPersonInput(InputState):
    """Intent in 3D. The look is where it points, not how far it has turned, so a lost packet cannot leave it wrong."""

    yaw: float = 0.0
    """In radians to the left of -z."""
    pitch: float = 0.0
    """In radians above the horizon."""
    descend_held: bool = False
    fly_pressed: bool = False
    """Starts or stops flying."""


@dataclass(frozen=True)
class Motion3D(BaseMotion):
    """A 3D velocity and heading, with the controller's memory."""

    velocity: Vector3 = Vector3.ZERO
    yaw: float = 0.0
    pitch: float = 0.0
    is_flying: bool = False


@dataclass(frozen=True)
class FirstPersonMovement(JumpingMovement):
    """Speeds are in metres a second. Up on `move_direction` is forward. In flight, jump rises and descend sinks."""

    speed: float = 4.5
    sprint_multiplier: float = 1.6
    acceleration: float = 60.0
    """Towards the wanted velocity, and back to rest, on the floor and in flight."""
    air_acceleration: float = 25.0
    gravity: float = 24.0
    max_fall_speed: float = 50.0
    jump_speed: float = 7.6
    """The default clears one metre."""
    can_fly: bool = False
    fly_speed: float = 9.0

    def apply(self, state: IInputState, motion: Motion3D, delta: float) -> Motion3D:
        """The motion one tick later. Any `IInputState` will do: one with no `yaw` keeps the motion's heading."""
        if not isinstance(motion, Motion3D):
            raise TypeError(f"FirstPersonMovement takes a Motion3D, and got a {type(motion).__name__}")
        yaw, pitch = getattr(state, "yaw", motion.yaw), getattr(state, "pitch", motion.pitch)
        is_flying = self.can_fly and motion.is_flying != getattr(state, "fly_pressed", False)
        pace = (self.fly_speed if is_flying else self.speed) * (self.sprint_multiplier if state.sprint_held else 1.0)
        wanted, velocity = _turned(state.move_direction.limit_length() * pace, yaw), motion.velocity

        if is_flying:
            jumps, buffer, coyote = False, EXPIRED, EXPIRED
            rise = (state.jump_held - getattr(state, "descend_held", False)) * pace
            velocity = velocity.move_toward(vector3(wanted.x, rise, wanted.y), self.acceleration * delta)
        else:
            jumps, buffer, coyote = self.try_jump(state, motion, delta)
            rise = self.jump_speed if jumps else max(velocity.y - self.gravity * delta, -self.max_fall_speed)
            acceleration = self.acceleration if motion.on_floor else self.air_acceleration
            level = vector(velocity.x, velocity.z).move_toward(wanted, acceleration * delta)
            velocity = vector3(level.x, rise, level.y)
        return motion.replace(
            velocity=velocity,
            yaw=yaw,
            pitch=clamp(pitch, -MAX_PITCH, MAX_PITCH),
            is_flying=is_flying,
            on_floor=motion.on_floor and not jumps,
            jump_buffer_left=buffer,
            coyote_time_left=coyote,
        )

    def initial_motion(self) -> Motion3D:
        """At rest, on foot, facing -z."""
        return _AT_REST

    def input_type(self) -> type[InputState]:
        """`FirstPersonInput`."""
        return FirstPersonInput


_AT_REST = Motion3D()


def _turned(move: Vector2, yaw: float) -> Vector2:
    """A move relative to the heading, as the world's x and z."""
    return vector(move.x * cos(yaw) + move.y * sin(yaw), move.y * cos(yaw) - move.x * sin(yaw))
