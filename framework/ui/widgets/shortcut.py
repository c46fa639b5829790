"""`Shortcut`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from framework.core import Object
from framework.input import Binding, InputEvent, InputEventAction, InputEventPress, InputEventWithModifiers
from framework.input.binding import BindingLike, controls_of
from framework.input.controls import MODIFIER_BITS


class Shortcut(Object):
    """The keys, buttons and actions that press a button from anywhere: `Shortcut(events=["ctrl+s", "pad/y"])`."""

    def __init__(self, **properties: Any) -> None:
        self._fw_shortcut_events: list[BindingLike] = []
        super().__init__(**properties)

    @property
    def events(self) -> list[BindingLike]:
        """Events or binding names. An `InputEventAction` follows that action, however it is rebound."""
        return self._fw_shortcut_events

    @events.setter
    def events(self, events: Iterable[BindingLike]) -> None:
        events = (events,) if isinstance(events, str) else tuple(events)
        for each in events:
            if not isinstance(each, InputEventAction) and len(Binding.of(each).controls) > 1:
                raise ValueError(f'"{each}" is a chord: bind it to an action, and give an InputEventAction here')
        self._fw_shortcut_events = list(events)

    def matches_event(self, event: InputEvent) -> bool:
        """Whether the event is one of its own, with exactly the same modifiers."""
        return isinstance(event, InputEventPress) and any(_matches(each, event) for each in self._fw_shortcut_events)


def _matches(wanted: BindingLike, event: InputEventPress) -> bool:
    if isinstance(wanted, InputEventAction):
        return event.is_action_pressed(wanted.action, allow_echo=True) or event.is_action_released(wanted.action)
    if isinstance(event, InputEventAction):
        return False
    (control, *others), modifiers = Binding.of(wanted)
    held = event.get_modifiers_mask() if isinstance(event, InputEventWithModifiers) else 0
    return not others and control in controls_of(event) and modifiers == held & ~MODIFIER_BITS.get(control, 0)
