"""Gives an input method one key in a frame.

When keys pile up in a slow frame, Xlib hands over the method's answers out of order, and a space passes its word.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any

from pyglet.libs.x11 import xlib


class KeyQueue:
    def __init__(self, handle: Callable[[Any], bool]) -> None:
        """`handle` returns whether the method has taken a key."""
        self.is_busy = False
        """Whether the method has a press to answer."""
        self._handle = handle
        self._waiting: deque[Any] = deque()
        self._taken: deque[tuple[int, int, int]] = deque(maxlen=64)  # which it may send back

    def offer(self, event: Any) -> None:
        key = event.xkey  # finished text has no keycode, and what IBus sends back has no time
        is_answer = not (key.keycode and key.time) or _identity(event) in self._taken
        if (self.is_busy or self._waiting) and not is_answer:
            self._waiting.append(xlib.XEvent.from_buffer_copy(event))
        else:
            self._pass_on(event)

    def resume(self, has_focus: bool) -> None:
        """Call once the answers have been read. With no focus a press is dropped, since its release will not come."""
        self.is_busy = False
        while self._waiting and not self.is_busy:
            if (event := self._waiting.popleft()).type == xlib.KeyRelease or has_focus:
                self._pass_on(event)

    def _pass_on(self, event: Any) -> None:
        identity = _identity(event)
        if self._handle(event):
            self._taken.append(identity)
            self.is_busy |= event.type == xlib.KeyPress


def _identity(event: Any) -> tuple[int, int, int]:
    return event.type, event.xkey.keycode, event.xkey.time
