"""Input events, as a shortcut holds them."""

from __future__ import annotations

import sys

from framework.input import InputEvent, InputEventKey
from framework.project.godot.properties import Properties


def adapt_event(given: Properties) -> None:
    given.drop("window_id", "button_mask", "pressure", "event_index")  # a shortcut compares none of these
    if given.take("command_or_control_autoremap", bool, False):
        given.put("meta_pressed" if sys.platform == "darwin" else "ctrl_pressed", True)
    if (label := given.take("key_label", int, 0)) and not (given.peek("keycode") or given.peek("physical_keycode")):
        given.put("keycode", label)


def adapt_shortcut(given: Properties) -> None:
    """The editor saves a slot that has not been filled in, and a key that has not been chosen."""
    given.change("events", list[InputEvent | None], lambda events: [each for each in events if _is_set(each)])


def _is_set(event: InputEvent | None) -> bool:
    is_blank = isinstance(event, InputEventKey) and not (event.keycode or event.physical_keycode)
    return event is not None and not is_blank and getattr(event, "action", None) != ""
