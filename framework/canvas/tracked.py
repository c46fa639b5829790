"""Properties that tell their node when they change."""

from __future__ import annotations

from typing import Any, TypeVar

from framework.core import Color, Rect2
from framework.core.tracked import TrackedProperty

Value = TypeVar("Value")


class Tracked(TrackedProperty[Value]):
    """Redraws its node, unless it names another method."""

    on_change = "queue_redraw"


def as_color(value: Color | str | tuple[float, ...]) -> Color:
    """Lets a property take a name, hex digits or plain channels as well."""
    if isinstance(value, Color):
        return value
    return Color(value) if isinstance(value, str) else Color(*value)


def as_rect(value: Rect2 | tuple[Any, ...]) -> Rect2:
    """Lets a property take four numbers, or two pairs, as well."""
    return value if isinstance(value, Rect2) else Rect2(*value)
