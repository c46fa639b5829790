"""Action callbacks, which run at step 6 of the frame."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from operator import itemgetter
from typing import Any

from framework.core import Vector2
from framework.core.signal import start_if_coroutine
from framework.input.clock import Clock
from framework.input.scope import CallbackHandle
from framework.input.states import ActionState

FLOAT_THRESHOLD = 0.0001
SQUARED_VECTOR_THRESHOLD = 0.000001


class DispatchRule(Enum):
    """When an action callback runs. PRESSED and RELEASED are for bool actions."""

    EVERY_FRAME = "every_frame"
    CHANGED = "changed"
    PRESSED = "pressed"
    RELEASED = "released"


class Watch:
    """One callback, and the value that it last heard."""

    def __init__(self, find: Callable[[], ActionState | None], kind: type, rule: DispatchRule) -> None:
        if kind is not bool and rule in (DispatchRule.PRESSED, DispatchRule.RELEASED):
            raise ValueError(f"{rule} needs a bool action: use on_bool_action, or derive one with a threshold")
        state = find()
        assert state is not None
        self.state, self._find, self._kind, self._rule = state, find, kind, rule
        self._last = self._read()

    def due(self, clock: Clock) -> list[tuple[int, Any]]:
        """The values to call back with in this frame, each with its turn among the action's edges."""
        self.state = self._find() or self.state
        value = self._read()
        if self._rule is DispatchRule.EVERY_FRAME:
            return [(0, value)]
        if self._kind is bool:
            return self._edges(clock, value)
        change = value - self._last
        if abs(change) > FLOAT_THRESHOLD if self._kind is float else change.length_squared() > SQUARED_VECTOR_THRESHOLD:
            self._last = value
            return [(0, value)]
        return []

    def _edges(self, clock: Clock, value: bool) -> list[tuple[int, bool]]:
        presses, releases = clock.current.pressed.count(self.state), clock.current.released.count(self.state)
        last, self._last = self._last, value
        if not (presses or releases or value != last):
            return []
        if self._rule is DispatchRule.CHANGED:
            # Both halves of a tap are reported, and so is a hold that carried over with no edge.
            changes = [last ^ (index % 2 == 0) for index in range(2 * min(presses, releases))]
            return list(enumerate(changes + [value] * (value != last)))
        if last and not (value or releases or self.state in clock.pending.released):
            releases = 1  # it came while the callback rested, and is still owed
        wanted = self._rule is DispatchRule.PRESSED
        press_first = presses > releases if presses != releases else not value
        return [(2 * index + (wanted != press_first), wanted) for index in range(presses if wanted else releases)]

    def _read(self) -> Any:
        if self._kind is Vector2:
            return self.state.get_vector()
        return self.state.get_float() if self._kind is float else self.state.pressed


class Callbacks:
    def __init__(self, clock: Clock) -> None:
        self.watches: dict[CallbackHandle, tuple[Watch, Callable[..., object], bool]] = {}
        self._clock = clock

    def add(self, watch: Watch, callback: Callable[..., object], takes_value: bool = True) -> CallbackHandle:
        handle: CallbackHandle = CallbackHandle(lambda: self.watches.pop(handle))
        self.watches[handle] = watch, callback, takes_value
        return handle._join_scope_of(callback)

    def dispatch(self) -> None:
        """In the order of registration, but for an action's several edges, which keep their own."""
        later = []
        for handle, (watch, _, _) in tuple(self.watches.items()):
            for turn, value in watch.due(self._clock) if self._is_live(handle) else ():
                if turn:
                    later.append((turn, handle, value))
                else:
                    self._call(handle, value)
        for _, handle, value in sorted(later, key=itemgetter(0)):
            if handle in self.watches:
                self._call(handle, value)

    def _is_live(self, handle: CallbackHandle) -> bool:
        return handle in self.watches and (handle.scope is None or handle.scope.is_active())

    def _call(self, handle: CallbackHandle, value: object) -> None:
        watch, callback, takes_value = self.watches[handle]
        self._clock.last_asked = watch.state.name if watch.state in self._clock.current.pressed else None
        start_if_coroutine(callback, callback(value) if takes_value else callback())
