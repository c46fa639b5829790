"""Walking in any direction, seen from above."""

# kernel
from __future__ import annotations

from dataclasses import dataclass

from framework.movement.controller import MovementController
from framework.movement.input_state import IInputState
from framework.movement.motion import Motion


@dataclass(frozen=True)
class TopDownMovement(MovementController):
    """Diagonals are no faster than straight lines. Speeds are in pixels a second."""

    speed: float = 200.0
    sprint_multiplier: float = 1.5
    acceleration: float = 2400.0
    friction: float = 2400.0
    """The deceleration when there is no input."""

    def apply(self, state: IInputState, motion: Motion, delta: float) -> Motion:
        """The motion one tick later."""
        direction = state.move_direction.limit_length()
        wanted = direction * (self.speed * (self.sprint_multiplier if state.sprint_held else 1.0))
        rate = self.acceleration if direction else self.friction
        return motion.replace(velocity=motion.velocity.move_toward(wanted, rate * delta))
