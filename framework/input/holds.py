"""What is held down now. Each hold remembers where its press went, so that its release can follow."""

from __future__ import annotations

from typing import Any

from framework.input.events import InputEvent, InputEventAxis
from framework.input.routes import Route
from framework.input.states import FULL, Level, Target, is_past


class Hold:
    """A key, button or injected action between its press and its release."""

    modifiers = 0
    partners: frozenset[int] = frozenset()  # the controls already down at the press, for chords
    is_spent = False  # it switched context, so it may take on no new meaning
    level: Level = FULL

    def __init__(self, source: object, event: InputEvent, route: Route) -> None:
        self.source = source
        self.event = event
        self.route = route
        self.claim: Any = None  # where the UI took the press, if it did
        self.is_polled = False  # whether the game's queries show it

    def level_for(self, target: Target) -> Level:
        return self.level

    def presses(self, target: Target) -> bool:
        return True

    def is_down(self) -> bool:
        return True

    def canceled_event(self) -> InputEvent:
        changes = {"unicode": 0} if hasattr(self.event, "unicode") else {}
        event = self.event.duplicate(pressed=False, echo=False, canceled=True, **changes)
        event._match = self.route.up
        return event


class Tilt(Hold):
    """One direction of an analog axis, away from its centre."""

    def __init__(self, source: object, event: InputEventAxis, route: Route) -> None:
        super().__init__(source, event, route)
        self.value = 0.0
        self.crossed: set[Target] = set()

    def move(self, event: InputEventAxis, related: Route) -> None:
        """Takes the event's value, and tells the event what it crossed. `related` is the opposite direction."""
        self.event, self.value = event, min(abs(event.axis_value), 1.0)
        before = self.crossed
        self.cross()
        strengths = dict.fromkeys(related.targets, 0.0)
        strengths |= {target: self.level_for(target)[1] for target in self.route.targets}
        event._match = self.route.describe(strengths, self.crossed - before, before - self.crossed)

    def cross(self) -> None:
        self.crossed = {each for each in self.route.targets if is_past(self.value, each.deadzone, each in self.crossed)}

    def level_for(self, target: Target) -> Level:
        strength = max(0.0, (self.value - target.deadzone) / (1 - target.deadzone))
        return target in self.crossed, strength, self.value

    def presses(self, target: Target) -> bool:
        return target in self.crossed

    def is_down(self) -> bool:
        return bool(self.crossed) or self.value >= 0.5

    def canceled_event(self) -> InputEvent:
        event = self.event.duplicate(axis_value=0.0, canceled=True)
        event._match = self.route.describe(dict.fromkeys(self.route.targets, 0.0), released=self.crossed)
        return event
