"""The X11 clipboard. pyglet's cuts non-ASCII text short, and waits for ever on an owner that does not answer."""

from __future__ import annotations

import time
from ctypes import POINTER, byref, c_int, c_ubyte, c_ulong, cast, string_at
from typing import Any

from pyglet.libs.x11 import xlib

PATIENCE_SECONDS = 1.0
LONGEST_TEXT_BYTES = 8 << 20  # half of what one request to the server can hold
_XA_ATOM = 4


class Selection:
    def __init__(self, display: Any, window: int) -> None:
        self._display, self._window = display, window
        self._text = ""
        self._clipboard, self._utf8, self._targets, self._in_pieces = (
            xlib.XInternAtom(display, name, False) for name in (b"CLIPBOARD", b"UTF8_STRING", b"TARGETS", b"INCR")
        )

    def own(self, text: str) -> None:
        self._text = text
        xlib.XSetSelectionOwner(self._display, self._clipboard, self._window, xlib.CurrentTime)

    def read(self) -> str:
        """Empty if there is no text, too much of it, or no answer in time."""
        if xlib.XGetSelectionOwner(self._display, self._clipboard) == self._window:
            return self._text
        deadline = time.monotonic() + PATIENCE_SECONDS
        clipboard = self._clipboard
        xlib.XConvertSelection(self._display, clipboard, self._utf8, clipboard, self._window, xlib.CurrentTime)
        reply = self._wait_for(xlib.SelectionNotify, deadline)
        if reply is None or not reply.xselection.property:
            return ""
        kind, data = self._take_property()
        return (self._read_pieces(deadline) if kind == self._in_pieces else data).decode(errors="replace")

    def answer(self, event: Any) -> None:
        """Serves another program's paste."""
        request, text = event.xselectionrequest, self._text.encode(errors="replace")
        where = request.property or request.target
        if request.target == self._targets:
            self._give(request.requestor, where, _XA_ATOM, 32, (c_ulong * 2)(self._targets, self._utf8))
        elif request.target == self._utf8 and len(text) <= LONGEST_TEXT_BYTES:
            self._give(request.requestor, where, self._utf8, 8, (c_ubyte * len(text)).from_buffer_copy(text))
        else:
            where = 0
        reply = xlib.XEvent()
        reply.xselection.type, reply.xselection.property = xlib.SelectionNotify, where
        for name in ("requestor", "selection", "target", "time"):
            setattr(reply.xselection, name, getattr(request, name))
        xlib.XSendEvent(self._display, request.requestor, False, 0, byref(reply))
        xlib.XFlush(self._display)

    def _give(self, window: int, where: int, kind: int, bits: int, items: Any) -> None:
        data = cast(items, POINTER(c_ubyte))
        xlib.XChangeProperty(self._display, window, where, kind, bits, xlib.PropModeReplace, data, len(items))

    def _read_pieces(self, deadline: float) -> bytes:
        data = b""
        while len(data) <= LONGEST_TEXT_BYTES and self._wait_for(xlib.PropertyNotify, deadline):
            kind, piece = self._take_property()
            if kind and not piece:
                return data
            data += piece
        return b""

    def _take_property(self) -> tuple[int, bytes]:
        kind, bits, size, left, data = xlib.Atom(), c_int(), c_ulong(), c_ulong(), POINTER(c_ubyte)()
        results = byref(kind), byref(bits), byref(size), byref(left), byref(data)
        xlib.XGetWindowProperty(self._display, self._window, self._clipboard, 0, 1 << 28, True, 0, *results)
        taken = string_at(data, size.value)
        xlib.XFree(data)
        return kind.value, taken

    def _wait_for(self, kind: int, deadline: float) -> Any:
        event = xlib.XEvent()
        while time.monotonic() < deadline:
            if xlib.XCheckTypedWindowEvent(self._display, self._window, kind, byref(event)):
                return event
            time.sleep(0.001)
        return None
