"""The live value of an action, computed when an event arrives so that polling is a lookup."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from math import hypot

from framework.core import Vector2
from framework.core.native import native
from framework.input.axes import MOUSE_MOTION, Axis, AxisSource
from framework.input.clock import Clock
from framework.input.input_map import DEFAULT_DEADZONE
from framework.input.triggers import Hold, Triggers

# (pressed, strength, strength before the deadzone): in this order, so that max() finds the strongest.
Level = tuple[bool, float, float]
FULL: Level = (True, 1.0, 1.0)
IDLE: Level = (False, 0.0, 0.0)
RELEASE_FRACTION = 0.8


def is_past(value: float, deadzone: float, was_past: bool) -> bool:
    """Whether an analog value counts as pressed. It lets go lower than it presses, so jitter cannot repeat it."""
    return value > 0 and value >= (deadzone * RELEASE_FRACTION if was_past else deadzone)


@native
class ActionState:
    """An action as one player sees it: held while any of its sources is, at the largest strength."""

    is_vector: bool = False
    pressed: bool = False
    strength: float = 0.0
    raw: float = 0.0

    def __init__(self, name: str, player: int, clock: Clock) -> None:
        self.name = name
        self.names: tuple[str, ...] = (name,)  # with those of the axes that it moves
        self.player = player
        self.clock = clock
        self.deadzone = DEFAULT_DEADZONE
        self.sources: dict[object, Level] = {}
        self.axes: list[AxisState] = []

    def feed(self, source: object, level: Level | None, quietly: bool = False) -> None:
        """Sets one source's level, or with None removes it. `quietly` gives a press no edge."""
        sources = self.sources
        if level is None:
            sources.pop(source, None)
            level = max(sources.values()) if sources else IDLE
        else:
            sources[source] = level
            if level is not FULL and len(sources) > 1:
                level = max(sources.values())
        pressed, self.strength, self.raw = level
        if pressed != self.pressed:
            self.pressed = pressed
            if not pressed:
                self.clock.pending.released.append(self)
            elif not quietly:
                self.clock.pending.pressed.append(self)
        if self.axes:
            for axis in self.axes:
                axis.refresh(quietly)

    def cancel(self, source: object) -> None:
        self.feed(source, None)

    def get_float(self) -> float:
        return self.strength

    def get_vector(self) -> Vector2:
        raise TypeError(f'"{self.name}" has one dimension: read it with get_float_action')


class SignedState(ActionState):
    """An action whose value has a direction. It counts as pressed when it is far enough from zero."""

    value = Vector2.ZERO

    def show(self, value: Vector2, tilt: float, quietly: bool = False) -> None:
        self.value, length = value, hypot(value.x, value.y)
        level = is_past(tilt, self.deadzone, self.pressed), length if length < 1 else 1.0, tilt if tilt < 1 else 1.0
        self.feed(self, level, quietly)

    def get_float(self) -> float:
        if self.is_vector:
            raise TypeError(f'"{self.name}" has two dimensions: read it with get_vec2_action')
        return self._total().x

    def get_vector(self) -> Vector2:
        return self._total() if self.is_vector else super().get_vector()

    def _total(self) -> Vector2:
        return self.value


class AxisState(SignedState):
    """An axis, which follows the states of its four directions."""

    mouse: tuple[AxisSource, ...] = ()
    mouse_part: ActionState | None = None  # the hidden action that `mouse` is bound to
    hears_motion = False

    def link(self, axis: Axis, directions: list[list[ActionState]], is_vector: bool) -> None:
        self._axis, self._directions, self.is_vector = axis, directions, is_vector
        self.parts = [state for direction in directions for state in direction]
        average = sum(state.deadzone for state in self.parts) / max(len(self.parts), 1)
        self._round_deadzone = average if axis.deadzone is None else axis.deadzone
        self.deadzone = self._round_deadzone or DEFAULT_DEADZONE

    def follow(self) -> None:
        for state in self.parts:
            state.axes.append(self)
            state.names += (self.name,) * bool(self.name)
        self.refresh(quietly=True)

    def refresh(self, quietly: bool) -> None:
        axis, tilts = self._axis, []
        is_round = self.is_vector or axis.deadzone is not None  # or else each side keeps its own, as in get_axis
        for direction in self._directions:
            tilt = 0.0
            for state in direction:
                if state.raw and (value := state.raw if is_round else state.strength) > tilt:
                    tilt = value
            tilts.append(tilt)
        left, right, up, down = tilts
        x, y = right - left, down - up
        if is_round:
            self.show(axis.shape(x, y, self._round_deadzone), hypot(x, y), quietly)
        else:  # it is pressed by how far its controls have moved, whatever the deadzones leave of that
            left, right = (max([state.raw for state in each], default=0.0) for each in self._directions[:2])
            self.show(axis.shape(x, 0.0, 0.0), abs(right - left), quietly)

    def _total(self) -> Vector2:
        total, period = self.value, self.clock.current
        for source in self.mouse:
            if source.relative != MOUSE_MOTION:
                deltas = [turn for route, turn in period.turns if self.mouse_part in route.targets]
            else:
                deltas = [period.motion] * self.hears_motion
            for delta in deltas:
                total += self._axis.scaled(*(delta if source.component is None else (delta[source.component], 0.0)))
        return total


Announce = Callable[[ActionState, bool, bool], None]


class Gate:
    """Stands between the bindings and the state of an action that has triggers."""

    def __init__(self, state: ActionState, triggers: Triggers, announce: Announce) -> None:
        self.state = state
        self.triggers = triggers
        self.name, self.player = state.name, state.player
        self.last_source: object = None  # what a toggle, or a first tap, is remembered from
        self._announce = announce
        self._down: set[object] = set()
        self._stages = triggers.build(self._output)

    @property
    def deadzone(self) -> float:
        return self.state.deadzone

    def feed(self, source: object, level: Level | None, quietly: bool = False) -> None:
        was_down = bool(self._down)
        if level is not None and level[0]:
            self._down.add(source)
            self.last_source = source
        else:
            self._down.discard(source)
        if bool(self._down) != was_down:
            self._stages[0].feed(not was_down, False, self.state.clock.time)

    def cancel(self, source: object) -> None:
        if source is self.last_source or source in self._down:
            self._down.discard(source)
            self.last_source = next(iter(self._down), None)
            if not self._down:
                for stage in self._stages:
                    stage.feed(False, True, self.state.clock.time)

    def advance(self, now: float) -> None:
        for stage in self._stages:
            stage.advance(now)

    def hold_progress(self) -> float | None:
        first = self._stages[0]
        return first.progress(self.state.clock.time) if isinstance(first, Hold) else None

    def _output(self, pressed: bool, canceled: bool, now: float) -> None:
        self.state.feed(self, FULL if pressed else None)
        self._announce(self.state, pressed, canceled)


Target = ActionState | Gate
