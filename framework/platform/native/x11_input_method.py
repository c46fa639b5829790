"""The input method that XMODIFIERS names, such as IBus, Fcitx or uim.

While it is off, keys go through pyglet's context, which only joins accents to letters.
"""

from __future__ import annotations

import os
import time
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_int, c_short, c_ulong, c_void_p, cast, string_at, wstring_at
from typing import Any

from pyglet.libs.x11 import xlib

from framework.core import Rect2i

_Handler = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p)
_STYLES = xlib.XIMPreeditCallbacks, xlib.XIMPreeditNothing  # a method that will not hand its text over shows it itself
_LULL_SECONDS = 0.1


class _Callback(Structure):
    _fields_ = (("data", c_void_p), ("handler", _Handler))


def _call(name: str, *arguments: Any) -> c_void_p:
    """For Xlib's functions that take names and values, up to a null. pyglet declares them with none."""
    function = xlib._lib[name]
    function.restype = c_void_p
    return c_void_p(function(*arguments, None))


class X11InputMethod:
    def __init__(self, window: Any) -> None:
        self._window, self._keyboard, self.plain_context = window, window.keyboard, window._x_ic
        self.has_canceled = False
        """True until the next key. Some methods answer a cancel by sending the text as finished."""
        self.used_at = 0.0
        """When it last had a key, or showed text."""
        self._spot: Any = None  # that it has not been told yet
        self._method: Any = None
        self._context: Any = None
        self._letters: list[tuple[str, bool]] = []  # each with whether it is being converted
        self._on_loss = _Callback(None, _Handler(self._lose))
        handlers: dict[bytes, Any] = {
            b"Start": self._start,
            b"Done": self._clear,
            b"Draw": self._draw,
            b"Caret": self._move_caret,
        }
        self._callbacks = {  # Xlib keeps pointers to the names too
            b"preedit%sCallback" % name: _Callback(None, _Handler(each)) for name, each in handlers.items()
        }

    @property
    def is_on(self) -> bool:
        return self._window._x_ic is not self.plain_context

    def allow(self, allowed: bool) -> None:
        if allowed and not self._context and os.environ.get("XMODIFIERS", "") not in ("", "@im=none"):
            self._connect()
        self._switch_to(self._context if allowed and self._context else self.plain_context)

    def place(self, caret: Rect2i) -> None:
        self._spot = (c_short * 2)(int(caret.position.x), int(caret.end.y))

    def poll(self) -> None:
        """Xlib shelves a question that the method asks while the spot is being set, and uim then waits for ever.

        So that is done in a lull, and after a question of our own, which lets whatever is on its way arrive.
        """
        if self._spot is not None and self.is_on and time.monotonic() > self.used_at + _LULL_SECONDS:
            spot, self._spot, self.used_at = self._spot, None, 0.0
            _call("XGetICValues", self._context, b"filterEvents", byref(c_ulong()))
            if self.used_at or not self.is_on:
                self._spot = spot
                return
            attributes = _call("XVaCreateNestedList", 0, b"spotLocation", spot)
            _call("XSetICValues", self._context, b"preeditAttributes", attributes)
            xlib.XFree(attributes)

    def cancel(self) -> None:
        if self.is_on and self._letters:
            self.has_canceled = True
            xlib.XFree(_call("Xutf8ResetIC", self._context))
            self._clear()

    def close(self) -> None:
        self._switch_to(self.plain_context)
        if self._method:
            xlib.XCloseIM(self._method)

    def _connect(self) -> None:
        window = self._window
        if not self._method:
            xlib.XSetLocaleModifiers(b"")
            self._method = xlib.XOpenIM(window._x_display, None, None, None)
            if not self._method:
                return
            _call("XSetIMValues", self._method, b"destroyCallback", byref(self._on_loss))
        pairs = (part for name, each in self._callbacks.items() for part in (name, byref(each)))
        callbacks = _call("XVaCreateNestedList", 0, *pairs)
        windows = b"clientWindow", c_ulong(window._window), b"focusWindow", c_ulong(window._window)
        for style, more in zip(_STYLES, ((b"preeditAttributes", callbacks), ()), strict=True):
            flags = c_ulong(style | xlib.XIMStatusNothing)
            if context := _call("XCreateIC", self._method, b"inputStyle", flags, *windows, *more):
                self._context = cast(context, xlib.XIC)
                break
        xlib.XFree(callbacks)

    def _switch_to(self, context: Any) -> None:
        """Only the context with the focus filters keys. pyglet keeps that in step with the window's."""
        window = self._window
        if context is not window._x_ic:
            xlib.XUnsetICFocus(window._x_ic)
            window._x_ic = context
            if window.has_focus:
                xlib.XSetICFocus(context)

    def _lose(self, *_: object) -> int:
        """The method has quit, and Xlib has freed all that was its. The next field to be edited looks for it again."""
        self._method = self._context = None
        self._window._x_ic = self.plain_context
        xlib.XSetICFocus(self.plain_context)
        return self._clear()

    def _start(self, *_: object) -> int:
        self.used_at = time.monotonic()
        return -1  # its text may be of any length

    def _clear(self, *_: object) -> int:
        self._letters = []
        self._keyboard.compose("")
        return 0

    def _draw(self, context: int, data: int, details: int) -> int:
        change = xlib.XIMPreeditDrawCallbackStruct.from_address(details)
        letters = []
        if change.text:
            text = change.text.contents
            if address := cast(byref(text.string), POINTER(c_void_p)).contents.value:
                characters = (
                    wstring_at(address) if text.encoding_is_wchar else string_at(address).decode(errors="replace")
                )
            else:  # only their look has changed
                characters = "".join(letter for letter, _ in self._letters[change.chg_first :])
            looks = text.feedback[: text.length] if text.feedback else [0] * text.length
            letters = [(each, bool(look & xlib.XIMReverse)) for each, look in zip(characters, looks, strict=False)]
        self._letters[change.chg_first : change.chg_first + change.chg_length] = letters
        return self._show(change.caret)

    def _move_caret(self, context: int, data: int, details: int) -> int:
        move = xlib.XIMPreeditCaretCallbackStruct.from_address(details)
        return self._show(move.position) if move.direction == xlib.XIMAbsolutePosition else 0

    def _show(self, caret: int) -> int:
        self.used_at = time.monotonic()
        converted = [is_converted for _, is_converted in self._letters]
        caret = converted.index(True) if any(converted) else caret
        self._keyboard.compose("".join(letter for letter, _ in self._letters), caret, sum(converted))
        return 0
