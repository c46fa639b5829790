"""Running and jumping, seen from the side."""

# kernel
from __future__ import annotations

from dataclasses import dataclass

from framework.core import Vector2, move_toward
from framework.core.vector2 import as_vector, vector
from framework.movement.controller import JumpingMovement
from framework.movement.input_state import IInputState
from framework.movement.motion import Motion


@dataclass(frozen=True)
class PlatformerMovement(JumpingMovement):
    """Speeds are in pixels a second, and accelerations in pixels a second squared."""

    speed: float = 200.0
    sprint_multiplier: float = 1.5
    acceleration: float = 2400.0
    """Towards the wanted speed, and back to rest, on the floor."""
    air_acceleration: float = 1800.0
    gravity: float = 980.0
    max_fall_speed: float = 900.0
    jump_speed: float = 420.0
    jump_cut: float = 0.45
    """The share of its upward speed that a jump keeps when let go early. 1 makes every jump full."""

    def apply(self, state: IInputState, motion: Motion, delta: float) -> Motion:
        """The motion one tick later."""
        wanted = (
            _throttle(as_vector(state.move_direction))
            * self.speed
            * (self.sprint_multiplier if state.sprint_held else 1.0)
        )
        acceleration = self.acceleration if motion.on_floor else self.air_acceleration
        across = move_toward(motion.velocity.x, wanted, acceleration * delta)

        jumps, buffer, coyote = self.try_jump(state, motion, delta)
        down = -self.jump_speed if jumps else min(motion.velocity.y + self.gravity * delta, self.max_fall_speed)
        is_jumping = jumps or (motion.is_jumping and down < 0)
        if is_jumping and not jumps and not state.jump_held:
            down, is_jumping = down * self.jump_cut, False
        return motion.replace(
            velocity=vector(across, down),
            on_floor=motion.on_floor and not jumps,
            jump_buffer_left=buffer,
            coyote_time_left=coyote,
            is_jumping=is_jumping,
        )


def _throttle(direction: Vector2) -> float:
    """Stretches a diagonal to the corner of the square, so that holding up as well does not slow a run."""
    x, y = direction.x, direction.y
    if not y and -1.0 <= x <= 1.0:
        return x
    return x / max(abs(x), abs(y)) * min(direction.length(), 1.0)
