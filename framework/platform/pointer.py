"""Turns any system's mouse, in pixels from the window's top left, into events in the viewport's coordinates."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import dist
from typing import Protocol

from framework.core import Vector2
from framework.input import InputEvent, InputEventMouseButton, InputEventMouseMotion, MouseButton, MouseMode
from framework.input.events import modifier_properties
from framework.platform.stretch import Fit

DOUBLE_CLICK_SECONDS = 0.4
DOUBLE_CLICK_PIXELS = 5


class Cursor(Protocol):
    def capture(self) -> bool: ...

    def release_capture(self, x: float, y: float) -> None: ...

    def set_mouse_visible(self, visible: bool) -> None: ...


class Pointer:
    def __init__(self, events: list[InputEvent], cursor: Cursor, modifiers: Callable[[], int]) -> None:
        self.fit = Fit(Vector2.ONE, 0, 0, 1, 1)
        self.mode = MouseMode.VISIBLE
        self._events, self._cursor, self._modifiers = events, cursor, modifiers
        self._x = self._y = 0.0  # they stand still during a capture
        self._is_placed = False
        self._last_click: tuple[MouseButton, float, tuple[float, float]] | None = None

    @property
    def is_captured(self) -> bool:
        return self.mode is MouseMode.CAPTURED

    def set_mode(self, mode: MouseMode) -> None:
        """A capture can fail while another program holds the pointer, so call this every frame."""
        if mode is self.mode or (mode is MouseMode.CAPTURED and not self._cursor.capture()):
            return
        if self.is_captured:
            self._cursor.release_capture(self._x, self._y)
        self.mode = mode
        self._cursor.set_mouse_visible(mode is MouseMode.VISIBLE)

    def place(self, x: float, y: float) -> None:
        """Says where the pointer was when the window opened, which is no event."""
        self._x, self._y = x, y

    def enter(self, x: float, y: float) -> None:
        """The pointer has come from elsewhere, which is no movement."""
        if not self.is_captured and (x, y) != (self._x, self._y):
            self._is_placed = False
        self.move_to(x, y)

    def move_to(self, x: float, y: float) -> None:
        if self.is_captured or (self._is_placed and (x, y) == (self._x, self._y)):
            return
        across, down = (x - self._x, y - self._y) if self._is_placed else (0, 0)
        self._x, self._y, self._is_placed = x, y, True
        self.move_by(across, down)

    def move_by(self, x: float, y: float) -> None:
        """Movements in a row become one event, so a 1,000 Hz mouse costs no more than any other."""
        if self._events and isinstance(last := self._events[-1], InputEventMouseMotion):
            self._events.pop()
            x, y = x + last.screen_relative.x, y + last.screen_relative.y
        self._add(InputEventMouseMotion, relative=self.fit.movement(x, y), screen_relative=Vector2(x, y))

    def press(self, button: MouseButton, seconds: float | None = None) -> None:
        """`seconds` is when it happened, where the system says."""
        if not self._is_over_game():
            return
        now, here, last = time.monotonic() if seconds is None else seconds, (self._x, self._y), self._last_click
        is_double = (
            last is not None
            and last[0] is button
            and 0 <= now - last[1] <= DOUBLE_CLICK_SECONDS
            and dist(here, last[2]) <= DOUBLE_CLICK_PIXELS
        )
        self._last_click = None if is_double else (button, now, here)
        self._add(InputEventMouseButton, button_index=button, pressed=True, double_click=is_double)

    def release(self, button: MouseButton) -> None:
        self._add(InputEventMouseButton, button_index=button)

    def scroll(self, right: float, up: float) -> None:
        for notches, forward, back in (
            (up, MouseButton.WHEEL_UP, MouseButton.WHEEL_DOWN),
            (right, MouseButton.WHEEL_RIGHT, MouseButton.WHEEL_LEFT),
        ):
            if notches and self._is_over_game():
                button = forward if notches > 0 else back
                self._add(InputEventMouseButton, button_index=button, pressed=True, factor=float(abs(notches)))

    def _is_over_game(self) -> bool:
        return self.is_captured or self.fit.covers(self._x, self._y)

    def _add(self, kind: type[InputEvent], **properties: object) -> None:
        position = self.fit.point(self._x, self._y)
        self._events.append(kind(position=position, **properties, **modifier_properties(self._modifiers())))
