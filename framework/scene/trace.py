"""The answer to "who took my input?"."""

from __future__ import annotations

from typing import NamedTuple

from framework.core.terminal import printable
from framework.input import Binding, InputEvent, InputEventAction, InputEventAxis, InputEventMouseMotion
from framework.input.events import InputEventPress
from framework.scene.node import Node


class InputTrace(NamedTuple):
    """One event's fate. `str()` of it is one line, which never shows a secret key."""

    event: InputEvent
    """For a secret key, a blank one in its place."""
    node: Node | None
    """The node that consumed it, if any did."""
    stage: str | None
    """The hook in which it was consumed."""
    is_secret: bool
    """Whether it is a key that was typed into a secret field."""

    def __str__(self) -> str:
        fate = "unhandled" if self.node is None else f"taken by {self.node.get_path()} in {self.stage}"
        if self.is_secret:
            return printable(f"(secret key) -> {fate}")
        actions = ", ".join(self.event.get_actions())
        return printable(f"{_describe(self.event)}{f' [{actions}]' if actions else ''} -> {fate}")


def _describe(event: InputEvent) -> str:
    if isinstance(event, InputEventMouseMotion):
        return f"mouse moved to {event.position.x:.0f}, {event.position.y:.0f}"
    if isinstance(event, InputEventAxis):
        return f"{_control(event)} at {abs(event.axis_value):.2f}"
    if isinstance(event, InputEventPress):
        verb = (
            "canceled" if event.canceled else "repeated" if event.echo else "pressed" if event.pressed else "released"
        )
        return f"{_control(event)} {verb}"
    return type(event).__name__


def _control(event: InputEvent) -> str:
    if isinstance(event, InputEventAction):
        return f"action {event.action}"
    try:
        return str(Binding.of(event))
    except (TypeError, ValueError):  # text from an input method, or a key that has no name
        return "input"
