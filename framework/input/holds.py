"""What is held down now. Each hold remembers where its press went, so that its release can follow."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from framework.input.events import InputEvent, InputEventAxis
from framework.input.routes import Route
from framework.input.states import FULL, Level, Target, is_past


class Hold:
    """A key, button or injected action between its press and its release."""

    modifiers = 0
    partners: frozenset[int] = frozenset()  # the other controls of a chord that were down at the press
    is_spent = False  # it switched context, so it may take on no new meaning
    level: Level = FULL

    def __init__(self, source: object, event: InputEvent, route: Route) -> None:
        self.source = source
        self.event = event
        self.route = route
        self.claim: Any = None  # where the UI took the press, if it did
        self.is_polled = False  # whether the game's queries show it

    def feed(self, quietly: bool = False) -> None:
        """Shows its level in the actions that it is bound to."""
        if self.is_polled:
            for target in self.route.targets:
                target.feed(self, self.level, quietly)

    def let_go(self, targets: Collection[Target], canceled: bool) -> None:
        for target in targets:
            if canceled:
                target.cancel(self)
            else:
                target.feed(self, None)

    def take(self, route: Route, withheld: Collection[Target]) -> None:
        """Goes on along another route. A new press would also feed `withheld`."""
        self.route = route

    def get_pressed(self) -> Collection[Target]:
        return self.route.targets

    def is_down(self) -> bool:
        return True

    def canceled_event(self) -> InputEvent:
        changes = {"unicode": 0} if hasattr(self.event, "unicode") else {}
        event = self.event.duplicate(pressed=False, echo=False, canceled=True, **changes)
        event._fw_match = self.route.up
        return event


class Tilt(Hold):
    """One direction of an analog axis, away from its centre."""

    value = 0.0
    _crossed: Collection[Target] = ()
    _withheld: Collection[Target] = ()

    def is_settled(self) -> bool:
        """Whether it keeps its route. Until then each movement counts as new, or a resting stick would keep one."""
        return bool(self._crossed) or any(is_past(self.value, each.deadzone, True) for each in self._withheld)

    def move(self, event: InputEventAxis, opposite: Route) -> None:
        """Takes the event's value, and tells the event what it crossed."""
        value = abs(event.axis_value)
        self.event, self.value = event, value if value < 1 else 1.0
        before = self._crossed
        self._measure()
        strengths = dict.fromkeys(opposite.targets, 0.0)
        for target, level in self._levels.items():
            strengths[target] = level[1]
        if self._crossed == before:
            event._fw_match = self.route.describe(strengths)
        else:
            event._fw_match = self.route.describe(strengths, before, self._crossed)

    def feed(self, quietly: bool = False) -> None:
        if self.is_polled:
            for target, level in self._levels.items():
                target.feed(self, level, quietly)

    def take(self, route: Route, withheld: Collection[Target]) -> None:
        self.route, self._withheld = route, withheld
        self._measure()

    def get_pressed(self) -> Collection[Target]:
        return self._crossed

    def is_down(self) -> bool:
        return bool(self._crossed) or self.value >= 0.5

    def canceled_event(self) -> InputEvent:
        event = self.event.duplicate(axis_value=0.0, canceled=True)
        event._fw_match = self.route.describe(dict.fromkeys(self.route.targets, 0.0), before=self._crossed)
        return event

    def _measure(self) -> None:
        value, crossed = self.value, []
        self._levels: dict[Target, Level] = {}
        for target in self.route.targets:
            deadzone = target.deadzone
            if is_pressed := is_past(value, deadzone, target in self._crossed):
                crossed.append(target)
            self._levels[target] = is_pressed, (value - deadzone) / (1 - deadzone) if value > deadzone else 0.0, value
        self._crossed = crossed
