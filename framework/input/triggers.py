"""Triggers decide when an action's bindings count as a press: after a hold, on a double tap, and so on."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from framework.core.scalars import TIME_SLACK

# Called with (pressed, canceled, now).
Output = Callable[[bool, bool, float], None]


class Triggers(NamedTuple):
    """An action's triggers, with times in seconds. At most one of the first three may be set."""

    hold: float | None = None
    """Presses once the binding has been held this long."""
    tap: float | None = None
    """Presses and releases when the binding is let go within this time."""
    double_tap: float | None = None
    """Presses when the binding is pressed again within this time."""
    repeat: float | None = None
    """Releases and presses again at this interval while held."""
    repeat_delay: float | None = None
    """The wait before the first repeat, if it differs from the interval."""
    toggle: bool = False
    """One press turns the action on, and the next turns it off."""

    def check(self) -> None:
        """Raises ValueError if they make no sense."""
        times = {name: value for name, value in self._asdict().items() if name != "toggle" and value is not None}
        for name, seconds in times.items():
            if not 0 < seconds < inf:
                raise ValueError(f"{name} must be a time above 0 seconds")
        if len(gates := [name for name in ("hold", "tap", "double_tap") if name in times]) > 1:
            raise ValueError(f"{' and '.join(gates)} exclude each other; give each an action of its own")
        if self.repeat is not None and (self.tap is not None or self.toggle):
            raise ValueError(f"repeat and {'toggle' if self.toggle else 'tap'} exclude each other")
        if self.repeat is None and self.repeat_delay is not None:
            raise ValueError("repeat_delay needs repeat")

    def build(self, output: Output) -> list[Stage]:
        """Fresh stages, each feeding the next and the last feeding `output`."""
        stages: list[Stage] = []
        for kind, seconds in (Hold, self.hold), (Tap, self.tap), (DoubleTap, self.double_tap):
            if seconds:
                stages.append(kind(seconds))
        if self.repeat:
            stages.append(Repeat(self.repeat, self.repeat_delay or self.repeat))
        if self.toggle:
            stages.append(Toggle(0))
        for stage in reversed(stages):
            stage.output, output = output, stage.feed
        return stages


class Stage:
    """One trigger's memory. It is handed the time, and never reads a clock."""

    output: Output

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.pressed = False
        self.deadline = inf

    def feed(self, pressed: bool, canceled: bool, now: float) -> None:
        raise NotImplementedError

    def advance(self, now: float) -> None:
        """Lets time pass."""

    def _show(self, pressed: bool, canceled: bool, now: float) -> None:
        if pressed != self.pressed:
            self.pressed = pressed
            self.output(pressed, canceled, now)


class Hold(Stage):
    def feed(self, pressed: bool, canceled: bool, now: float) -> None:
        self.deadline = now + self.seconds if pressed else inf
        self._show(False, canceled, now)

    def advance(self, now: float) -> None:
        if now + TIME_SLACK >= self.deadline:
            self._show(True, False, self.deadline)

    def progress(self, now: float) -> float:
        return 1.0 if self.pressed else max(0.0, 1 - (self.deadline - now) / self.seconds)


class Tap(Stage):
    def feed(self, pressed: bool, canceled: bool, now: float) -> None:
        if not pressed and not canceled and now - TIME_SLACK <= self.deadline < inf:
            self._show(True, False, now)
            self._show(False, False, now)
        self.deadline = now + self.seconds if pressed else inf


class DoubleTap(Stage):
    def feed(self, pressed: bool, canceled: bool, now: float) -> None:
        is_second = pressed and now - TIME_SLACK <= self.deadline < inf
        if is_second or canceled:
            self.deadline = inf
        elif pressed:
            self.deadline = now + self.seconds
        self._show(is_second, canceled, now)


class Repeat(Stage):
    def __init__(self, interval: float, delay: float) -> None:
        super().__init__(interval)
        self.delay = delay

    def feed(self, pressed: bool, canceled: bool, now: float) -> None:
        self.deadline = now + self.delay if pressed else inf
        self._show(pressed, canceled, now)

    def advance(self, now: float) -> None:
        if now + TIME_SLACK >= self.deadline:
            # At most once a frame, so that a stall is not followed by a burst.
            self.deadline += self.seconds * (1 + (now + TIME_SLACK - self.deadline) // self.seconds)
            self._show(False, False, now)
            self._show(True, False, now)


class Toggle(Stage):
    def feed(self, pressed: bool, canceled: bool, now: float) -> None:
        if pressed or canceled:
            self._show(pressed and not self.pressed, canceled, now)
