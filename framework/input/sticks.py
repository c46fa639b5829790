"""Sticks and triggers, whose stream of values has to become one press and one release."""

from __future__ import annotations

from math import isfinite

from framework.input.controls import half_axis
from framework.input.events import InputEventJoypadMotion, InputEventXRMotion
from framework.input.held import HANDLED, Dispatcher, HeldInputs
from framework.input.holds import Tilt
from framework.input.prompts import Prompts
from framework.input.routes import RouteFinder

Motion = InputEventJoypadMotion | InputEventXRMotion


class Sticks:
    def __init__(self, held_inputs: HeldInputs, finder: RouteFinder, prompts: Prompts, dispatcher: Dispatcher) -> None:
        self._held_inputs, self._finder, self._prompts, self._dispatcher = held_inputs, finder, prompts, dispatcher
        self._holds = held_inputs.holds

    def move(self, kind: int, event: Motion) -> None:
        """`kind` is PAD_AXIS or XR_AXIS."""
        if not isfinite(event.axis_value):
            return
        control = half_axis(kind, event.axis, event.axis_value)
        if opposite := self._holds.get((control ^ 1, event.device)):
            if not event.axis_value:
                control ^= 1
            elif opposite.is_down():  # it flicked across, so it passed the centre
                self.move(kind, event.duplicate(axis_value=0.0))
            else:
                del self._holds[opposite.source]
                opposite.let_go(opposite.route.targets, canceled=False)
        tilt = self._holds.get((control, event.device))
        if isinstance(tilt, Tilt) and tilt.is_settled():
            self._measure(tilt, event, control)
            self._show(tilt)
            self._dispatcher.follow(event, tilt.claim)
        else:
            self._offer(event, control)

    def _offer(self, event: Motion, control: int) -> None:
        source = control, event.device
        previous = self._holds.get(source)
        tilt = Tilt(source, event, self._finder.for_controls((control,), event.device))
        if tilt.route.is_conditional:
            self._held_inputs.apply_conditions(tilt)
        self._holds[source] = tilt
        try:
            self._measure(tilt, event, control)
            verdict = self._dispatcher.offer(event)
            tilt.claim = None if verdict is HANDLED else verdict
            tilt.is_polled = tilt.claim is None
            self._show(tilt)
        finally:
            if previous:  # only now, or an axis would release and press again at every movement
                previous.let_go(previous.route.targets, canceled=False)
        if verdict is None:
            self._dispatcher.finish(event)

    def _measure(self, tilt: Tilt, event: Motion, control: int) -> None:
        tilt.move(event, self._finder.for_controls((control ^ 1,), event.device))
        if tilt.value >= 0.5 and tilt.route.origin is not self._prompts.origin:
            self._prompts.note_use(tilt.route.origin)

    def _show(self, tilt: Tilt) -> None:
        if tilt.value:
            tilt.feed()
        else:
            del self._holds[tilt.source]
            tilt.let_go(tilt.route.targets, tilt.event.canceled)
        if self._held_inputs.chords:
            self._held_inputs.break_chords(tilt.event.canceled)
