"""The part of `Input` that devices, scripts and agents feed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar
from warnings import warn

from framework.core import Signal, Vector2
from framework.core.vector2 import Vector2Like, as_vector
from framework.input.controls import MODIFIER_BITS
from framework.input.devices import MouseButton
from framework.input.events import (
    InputEvent,
    InputEventAction,
    InputEventKey,
    InputEventMouse,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventPress,
    InputEventReleaseAll,
    modifier_properties,
)
from framework.input.pipeline import Pipeline
from framework.input.router import Router, source_of

EventT = TypeVar("EventT", bound=InputEvent)
_MOTION_VECTORS = "position", "relative", "screen_relative"


class Injection:
    """Every way in ends at `parse_input_event`, so nothing can tell a script from hardware."""

    player: int
    _pipeline: Pipeline
    _router: Router

    @property
    def event_queued(self) -> Signal[InputEvent]:
        """Emitted by `parse_input_event`, for recorders."""
        return self._pipeline.event_queued

    def parse_input_event(self, event: InputEvent) -> None:
        """Queues an event for the next frame, or for `flush_buffered_events`."""
        if type(event) is not InputEventKey:
            self._check(event)
        queue = self._router.queue
        if queue and queue[-1] is event and event.is_released():
            warn("this event is still queued; send event.duplicate(pressed=False) as its release", stacklevel=2)
        queue.append(event)
        if self._pipeline.event_queued.has_connections():
            self._pipeline.event_queued.emit(event)

    def flush_buffered_events(self) -> None:
        """Dispatches the queue now. Inside a frame, the edges that result show in the next one."""
        self._router.flush()

    def set_key(self, key: int, pressed: bool) -> None:
        """States whether a key is held. It queues an event only on a change."""
        modifiers = self._modifiers(without=key)
        self._state_that(InputEventKey(keycode=key, physical_keycode=key, pressed=bool(pressed), **modifiers))

    def set_mouse_button(self, button: MouseButton, pressed: bool) -> None:
        """States whether a mouse button is held. It queues an event only on a change."""
        self._state_that(self._mouse_button(button, pressed))

    def set_mouse_position(self, position: Vector2Like) -> None:
        """States where the pointer is, in the viewport's coordinates. It queues an event only on a change."""
        position, before = as_vector(position), self._pointer()
        self.set_available()
        if position != before:
            self.parse_input_event(InputEventMouseMotion(position=position, relative=position - before))

    def set_wheel_delta(self, notches: float | Vector2Like) -> None:
        """Turns the wheel: a number away from the user, or a vector on both axes."""
        self.set_available()
        x, y = (0.0, notches) if isinstance(notches, int | float) else notches
        for amount, forward, back in (
            (y, MouseButton.WHEEL_UP, MouseButton.WHEEL_DOWN),
            (x, MouseButton.WHEEL_RIGHT, MouseButton.WHEEL_LEFT),
        ):
            if amount:
                turn = self._mouse_button(forward if amount > 0 else back, True)
                self.parse_input_event(turn.duplicate(factor=abs(amount)))

    def action_press(self, action: str, strength: float = 1.0) -> None:
        """Holds an action down until `action_release`, without waiting for its triggers."""
        self.parse_input_event(InputEventAction(action=action, pressed=True, strength=strength, player=self.player))

    def action_release(self, action: str) -> None:
        """Undoes `action_press`."""
        self.parse_input_event(InputEventAction(action=action, player=self.player))

    def release_all(self) -> None:
        """Cancels everything that is held, or is about to be."""
        event = InputEventReleaseAll(player=self.player)
        self._router.between_events(lambda: self._router.release_all(event))
        if self._router.queue:
            self._router.queue.append(event)
        self.event_queued.emit(event)

    def clear(self) -> None:
        """`release_all` for every player, which also forgets the queue, edges, deltas and availability."""
        self._router.between_events(self._pipeline.clear)

    def set_available(self) -> None:
        """Says that there are devices, before any of them has sent an event."""
        self._router.is_fed = True

    def route_to(self, kind: type[EventT], handler: Callable[[EventT], None]) -> None:
        """Hands events of your own class to one handler, in place of nodes."""
        self._router.handlers[kind] = handler

    def _check(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouse):
            for name in _MOTION_VECTORS if isinstance(event, InputEventMouseMotion) else ("position",):
                if type(value := getattr(event, name)) is not Vector2:
                    setattr(event, name, as_vector(value))
        elif isinstance(event, InputEventAction):
            self._pipeline.input_map.action_get_deadzone(event.action)  # refuses a name that is no action
        elif not isinstance(event, InputEvent):
            raise TypeError(f"parse_input_event takes an InputEvent, and got {event!r}")

    def _state_that(self, event: InputEventPress) -> None:
        self.set_available()
        if event.pressed != self._will_be_held(source_of(event)):
            self.parse_input_event(event)

    def _will_be_held(self, source: object) -> bool:
        for queued in reversed(self._router.queue):
            if isinstance(queued, InputEventReleaseAll):
                return False
            if source_of(queued) == source:
                return queued.is_pressed()
        return source in self._router.held_inputs.holds

    def _modifiers(self, without: int = 0) -> dict[str, bool]:
        held = (bit for key, bit in MODIFIER_BITS.items() if key != without and self._will_be_held(key))
        return modifier_properties(sum(held))

    def _pointer(self) -> Vector2:
        queued = (each for each in reversed(self._router.queue) if isinstance(each, InputEventMouse))
        return next((each.position for each in queued if not each.surface), self._router.last_pointer)

    def _mouse_button(self, button: MouseButton, pressed: bool) -> InputEventMouseButton:
        return InputEventMouseButton(
            button_index=button, pressed=bool(pressed), position=self._pointer(), **self._modifiers()
        )
