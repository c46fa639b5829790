"""`Shortcut`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from framework.core import Property, Resource
from framework.input import Binding, InputEvent, InputEventAction, InputEventPress, InputEventWithModifiers
from framework.input.binding import BindingLike, controls_of
from framework.input.controls import MODIFIER_BITS


def _as_events(events: Iterable[BindingLike]) -> list[BindingLike]:
    events = (events,) if isinstance(events, str) else tuple(events)
    for each in events:
        count = 1 if isinstance(each, InputEventAction) else len(Binding.of(each).controls)
        if not count:
            raise ValueError("a binding needs a key or a button")
        if count > 1:
            raise ValueError(f'"{each}" is a chord: bind it to an action, and give an InputEventAction here')
    return list(events)


class Shortcut(Resource):
    """The keys, buttons and actions that press a button from anywhere: `Shortcut(events=["ctrl+s", "pad/y"])`."""

    events = Property[list[BindingLike]]([], _as_events)
    """Events or binding names. An `InputEventAction` follows that action, however it is rebound."""

    def __init__(self, **properties: Any) -> None:
        self._fw_events: list[BindingLike] = []  # its own, since a game may append to it
        super().__init__(**properties)

    def matches_event(self, event: InputEvent) -> bool:
        """Whether the event is one of its own, with exactly the same modifiers."""
        return isinstance(event, InputEventPress) and any(_matches(each, event) for each in self.events)


def _matches(wanted: BindingLike, event: InputEventPress) -> bool:
    if isinstance(wanted, InputEventAction):
        return event.is_action_pressed(wanted.action, allow_echo=True) or event.is_action_released(wanted.action)
    if isinstance(event, InputEventAction):
        return False
    (control, *others), modifiers = Binding.of(wanted)
    held = event.get_modifiers_mask() if isinstance(event, InputEventWithModifiers) else 0
    return not others and control in controls_of(event) and modifiers == held & ~MODIFIER_BITS.get(control, 0)
