"""Questions that widgets ask of events."""

from __future__ import annotations

from typing import TypeGuard

from framework.input import InputEvent, InputEventAxis, InputEventKey, InputEventMouseButton, MouseButton, router


def is_press_of(event: InputEvent, action: str) -> bool:
    """Whether it presses or repeats a `ui_*` action. It is no error if a game has erased that action."""
    return action in event.get_pressed_actions()


def key_of(event: InputEventKey) -> int:
    """The key by its label. An event may give only its position."""
    return event.keycode or event.physical_keycode


def is_left_button(event: InputEvent) -> TypeGuard[InputEventMouseButton]:
    return isinstance(event, InputEventMouseButton) and event.button_index == MouseButton.LEFT


def is_right_click(event: InputEvent) -> TypeGuard[InputEventMouseButton]:
    return isinstance(event, InputEventMouseButton) and event.button_index == MouseButton.RIGHT and event.pressed


def source_of(event: InputEvent) -> object:
    """What a press has in common with its release, or a stick's movement with the rest of it."""
    if isinstance(event, InputEventAxis):
        return type(event), event.get("axis"), event.device
    return router.source_of(event)
