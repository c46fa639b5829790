"""Edges and deltas, kept apart for frames and for physics ticks so that each sees them exactly once."""

# kernel
from __future__ import annotations

from typing import Any, final

from framework.core import Vector2
from framework.core.native import native


@final
@native
class Period:
    """What happened during one frame, or since the previous tick."""

    def __init__(self) -> None:
        self.motion = self.canvas_motion = Vector2.ZERO
        self.pressed: list[object] = []  # action states and routes, once for each edge
        self.released: list[object] = []
        self.turns: list[tuple[Any, Vector2]] = []  # each turn of the wheel, with its route

    def __add__(self, later: Period) -> Period:
        both = Period()
        both.pressed = self.pressed + later.pressed
        both.released = self.released + later.released
        both.motion = self.motion + later.motion
        both.canvas_motion = self.canvas_motion + later.canvas_motion
        both.turns = self.turns + later.turns
        return both


_NOTHING = Period()


@final
@native
class Clock:
    """Changes are written to `pending`; queries read `current`, which the frame moves along."""

    pending: Period
    current: Period
    last_asked: str | None = None
    """The action whose press the game last heard of. If it now switches context, that press did it."""
    _frame: Period
    _since_tick: Period

    def __init__(self) -> None:
        self.time = 0.0
        self.in_frame = False
        self.clear()

    def clear(self) -> None:
        self.pending = Period()
        self.current = self._frame = self._since_tick = _NOTHING
        self.last_asked = None

    def begin_frame(self, delta: float) -> None:
        self.time += delta
        self.in_frame = True
        self.current = self.pending
        self.last_asked = None

    def close_frame(self) -> None:
        """Fixes this frame's edges. Whatever happens from here on belongs to the next."""
        frame = self.current = self._frame = self.pending
        self.pending = Period()
        self._since_tick = frame if self._since_tick is _NOTHING else self._since_tick + frame

    def begin_tick(self) -> None:
        self.current = self._since_tick
        self._since_tick = _NOTHING

    def end_ticks(self) -> None:
        self.current = self._frame

    def end_frame(self) -> None:
        self.in_frame = False

    def forget_unticked_presses(self) -> None:
        self._since_tick += _NOTHING
        self._since_tick.pressed = []
