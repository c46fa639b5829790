"""The shape of a movement controller, and the jump rules that 2D and 3D ones share."""

# kernel
from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from framework.core.scalars import TIME_SLACK
from framework.movement.input_state import IInputState, InputState
from framework.movement.motion import EXPIRED, BaseMotion, Motion


class MovementController(ABC):
    """Frozen tuning and one pure method. It knows no nodes, devices or clocks."""

    @abstractmethod
    def apply(self, state: Any, motion: Any, delta: float) -> Any:
        """The motion one tick later. The same arguments must give the same result, with nothing changed."""

    def initial_motion(self) -> BaseMotion:
        """A character at rest. Override this if `apply` needs a subclass of `Motion`."""
        return Motion()

    def input_type(self) -> type[InputState]:
        """The fields that `apply` reads. Override this if it needs a subclass of `InputState`."""
        return InputState


@dataclass(frozen=True, kw_only=True)
class JumpingMovement(MovementController):
    """The base of controllers that jump forgivingly. Both windows last as long at any tick rate."""

    jump_buffer: float = 0.1
    """Seconds before landing in which a press still jumps."""
    coyote_time: float = 0.1
    """Seconds after leaving a ledge in which a press still jumps."""

    def try_jump(self, state: IInputState, motion: BaseMotion, delta: float) -> tuple[bool, float, float]:
        """Whether it jumps in this tick, and the new `jump_buffer_left` and `coyote_time_left`."""
        buffer = self.jump_buffer if state.jump_pressed else motion.jump_buffer_left - delta
        coyote = self.coyote_time if motion.on_floor else motion.coyote_time_left - delta
        is_wanted, is_allowed = buffer >= -TIME_SLACK, coyote >= -TIME_SLACK
        if is_wanted and is_allowed:
            return True, EXPIRED, EXPIRED
        return False, buffer if is_wanted else EXPIRED, coyote if is_allowed else EXPIRED
