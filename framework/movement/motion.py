"""How a character is moving, and all that its controller remembers."""

# kernel
from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

from framework.core import Vector2
from framework.core.errors import unknown
from framework.core.native import allocate, set_attribute

EXPIRED = -1.0


@dataclass(frozen=True, kw_only=True)
class BaseMotion:
    """What 2D and 3D motion share. Keeping an old value is all that rewinding takes."""

    on_floor: bool = False
    on_wall: bool = False
    jump_buffer_left: float = EXPIRED
    """Seconds for which an early jump press still counts."""
    coyote_time_left: float = EXPIRED
    """Seconds for which a jump is still allowed after leaving the floor."""
    is_jumping: bool = False
    """Whether it is rising from a jump that letting go would cut short."""

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is several times faster than `dataclasses.replace`."""
        own = self.__dict__
        fields = own | changes
        if len(fields) != len(own):
            raise TypeError(unknown("field", (changes.keys() - own).pop(), own))
        copy = allocate(type(self))
        set_attribute(copy, "__dict__", fields)
        return copy


@dataclass(frozen=True)
class Motion(BaseMotion):
    """A 2D velocity, with the controller's memory. Subclass it as a frozen dataclass to remember more."""

    velocity: Vector2 = Vector2.ZERO
