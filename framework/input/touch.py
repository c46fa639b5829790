"""Fingers: each is held from its touch to its lift. One of them can stand for the mouse, or the mouse for one."""

from __future__ import annotations

from functools import partial

from framework.input.devices import MouseButton
from framework.input.events import (
    InputEvent,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventScreen,
    InputEventScreenDrag,
    InputEventScreenTouch,
)
from framework.input.held import HANDLED, Dispatcher
from framework.input.holds import Hold
from framework.input.router import Router, source_of

_EMULATED = InputEvent.DEVICE_ID_EMULATION


class Finger(Hold):
    event: InputEventScreenTouch


def finger_of(event: InputEventScreen) -> tuple[str, int, int]:
    """What pairs a touch with its drags and its lift."""
    return "finger", event.index, event.device


def as_mouse(event: InputEventScreen, device: int = _EMULATED) -> InputEventMouseButton | InputEventMouseMotion:
    """What the left button would do in this finger's place."""
    shared = {"device": device, "position": event.position, "global_position": event.position}
    if isinstance(event, InputEventScreenDrag):
        return InputEventMouseMotion(**shared, relative=event.relative, screen_relative=event.screen_relative)
    assert isinstance(event, InputEventScreenTouch)
    state = {"pressed": event.pressed, "canceled": event.canceled, "double_click": event.double_tap}
    return InputEventMouseButton(**shared, **state, button_index=MouseButton.LEFT)


class Fingers:
    """As in Godot, an emulated event comes first. It is made at dispatch, so a recording holds only the real one."""

    def __init__(self, router: Router, dispatcher: Dispatcher) -> None:
        self.emulates_mouse = True
        self.has_touched = False
        self._router, self._held, self._dispatcher = router, router.held_inputs, dispatcher
        self._mouse_handlers = {kind: router.handlers[kind] for kind in (InputEventMouseButton, InputEventMouseMotion)}
        self._emulates_touch = False
        router.handlers[InputEventScreenTouch] = router.handlers[InputEventScreenDrag] = self._on_finger

    @property
    def emulates_touch(self) -> bool:
        return self._emulates_touch

    @emulates_touch.setter
    def emulates_touch(self, emulates: bool) -> None:
        self._emulates_touch = emulates
        for kind, usual in self._mouse_handlers.items():  # so that the mouse costs no more while it is off
            self._router.handlers[kind] = self._on_mouse if emulates else usual
        if not emulates:
            self._held.cancel(lambda hold: isinstance(hold, Finger) and hold.event.device == _EMULATED)

    def _on_finger(self, event: InputEventScreen) -> None:
        self.has_touched = True
        source = finger_of(event)
        finger = self._held.holds.get(source)
        if event.is_pressed():
            if finger is not None:  # its lift was lost
                self._held.cancel(lambda hold: hold is finger)
            fingers = (hold.event for hold in self._held.holds.values() if isinstance(hold, Finger))
            event._fw_has_mouse = self.emulates_mouse and not any(each._fw_has_mouse for each in fingers)
        elif isinstance(finger, Finger):
            event._fw_has_mouse = finger.event._fw_has_mouse
        else:
            return
        if event._fw_has_mouse:  # each is a job, so that neither is lost if a handler of the other raises
            self._held.jobs.append(partial(self._point, as_mouse(event)))
        self._held.jobs.append(partial(self._deliver, event))

    def _on_mouse(self, event: InputEventMouseButton | InputEventMouseMotion) -> None:
        touch: InputEventScreen | None = None
        shared = {"device": _EMULATED, "position": event.position}
        if isinstance(event, InputEventMouseMotion):
            touch = InputEventScreenDrag(**shared, relative=event.relative, screen_relative=event.screen_relative)
        elif event.button_index == MouseButton.LEFT:
            state = {"pressed": event.pressed, "canceled": event.canceled, "double_tap": event.double_click}
            touch = InputEventScreenTouch(**shared, **state)
        if touch is not None and not event.surface:
            if touch.is_pressed():
                self._held.cancel(lambda hold: hold.source == finger_of(touch))
            touch._fw_has_mouse = True
            self._held.jobs.append(partial(self._deliver, touch))
        self._held.jobs.append(partial(self._point, event))

    def _point(self, event: InputEventMouseButton | InputEventMouseMotion) -> None:
        self._router.event = event
        self._mouse_handlers[type(event)](event)

    def _deliver(self, event: InputEventScreen) -> None:
        holds, source = self._held.holds, finger_of(event)
        if isinstance(event, InputEventScreenTouch) and event.pressed:
            finger = holds[source] = Finger(source, event, self._held.find(event))
            event._fw_match = finger.route.down
            verdict = self._dispatcher.offer(event)
            if verdict is None and event._fw_has_mouse and (click := holds.get(source_of(as_mouse(event)))):
                verdict = click.claim  # the click may have closed the popup that was in this finger's way
            if verdict is not None and verdict is not HANDLED:
                finger.claim = verdict
                return
            finger.is_polled = True
            if verdict is None:
                self._dispatcher.finish(event)
        elif (hold := holds.get(source)) is not None:
            if event.is_released():
                del holds[source]
            else:
                hold.event = hold.event.duplicate(position=event.position)  # where a cancel would find it
            event._fw_match = hold.route.down
            self._dispatcher.follow(event, hold.claim)
