"""X11, and Wayland through XWayland."""

from __future__ import annotations

from ctypes import byref, c_int, c_uint, create_string_buffer
from time import monotonic
from typing import Any

import pyglet
from pyglet.libs.x11 import cursorfont, xlib
from pyglet.window.xlib import XlibMouseCursor

from framework.input import CursorShape, Key, controls
from framework.platform.keyboard import Layout
from framework.platform.native import x11_connection, x11_cursor, x11_touch
from framework.platform.native.base import NativeWindow, modifiers_of
from framework.platform.native.x11_clipboard import Selection
from framework.platform.native.x11_frame import X11Frame
from framework.platform.native.x11_input_method import X11InputMethod
from framework.platform.native.x11_key_queue import KeyQueue
from framework.platform.pictures import Pixels
from framework.platform.scancodes import EVDEV, typing_keys

_KEYCODE_OFFSET = 8  # an X keycode is the evdev code plus this
_GROUP_BITS = 0x6000  # which of several layouts is in use, in an event's state
_TYPING_KEYS = typing_keys(EVDEV)
_DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", start=0xFE50))  # noqa: RUF001
_MEANINGS = {  # the keysyms that people move to other keys, and the keypad's with Num Lock off
    0xFF08: Key.BACKSPACE,
    0xFF1B: Key.ESCAPE,
    0xFFE5: Key.CAPSLOCK,
    **dict.fromkeys((0xFFE3, 0xFFE4), Key.CTRL),
    **dict.fromkeys((0xFFE9, 0xFFEA), Key.ALT),
    **dict.fromkeys((0xFFEB, 0xFFEC), Key.META),
    **dict(enumerate((Key.HOME, Key.LEFT, Key.UP, Key.RIGHT, Key.DOWN, Key.PAGEUP, Key.PAGEDOWN, Key.END), 0xFF95)),
    0xFF9E: Key.INSERT,
    0xFF9F: Key.DELETE,
}
_POINTER_EVENTS = xlib.PointerMotionMask | xlib.ButtonPressMask | xlib.ButtonReleaseMask
_DRAIN_TURNS = 16


class SystemWindow(NativeWindow):
    TOP_ROW_OFFSET = 1

    input_method: X11InputMethod
    _is_accent_due = False
    _event_seconds = 0.0
    _last_place = (0, 0)  # of a captured pointer
    _warp: tuple[int, tuple[int, int]] | None = None  # the request's serial number, and its destination

    def _create(self) -> None:
        self._released_at: dict[int, int] = {}  # by keycode
        self._keys = KeyQueue(self._on_key)
        super()._create()
        x11_connection.survive_loss(self._x_display)
        # Keys that go to the inner window, as they do while the pointer is over it, miss the input method.
        keys = xlib.KeyPressMask | xlib.KeyReleaseMask
        xlib.XSelectInput(self._x_display, self._view, self._default_event_mask & ~keys)
        self._selection = Selection(self._x_display, self._window)
        self._event_handlers[xlib.KeyPress] = self._event_handlers[xlib.KeyRelease] = self._keys.offer
        self._event_handlers[xlib.SelectionRequest] = self._selection.answer
        self._event_handlers.pop(xlib.MotionNotify)
        self._view_event_handlers[xlib.MotionNotify] = self._on_motion
        self._view_event_handlers[xlib.ButtonPress] = self._on_button
        self.frame, self.input_method = X11Frame(self), X11InputMethod(self)
        self.has_touchscreen = x11_touch.listen(self, self.touchscreen)
        _, x, y = self._query_pointer()
        self.pointer.place(x, y)

    def drain(self) -> None:
        has_asked = self._keys.is_busy
        for _ in range(_DRAIN_TURNS):
            if not pyglet.app.platform_event_loop.step(0):
                break
        if has_asked:
            self._keys.resume(self.has_focus)
        self.input_method.poll()
        if self.pointer.is_captured and self._warp is None and self._last_place != self._centre():
            self._warp_to(*self._centre())

    def is_lost(self) -> bool:
        return x11_connection.is_lost(self._x_display)

    def read_layout(self) -> Layout:
        group = self._query_pointer()[0] & _GROUP_BITS
        event = xlib.XKeyEvent(type=xlib.KeyPress, display=self._x_display)

        def label(code: int, state: int) -> str:
            event.keycode, event.state = code + _KEYCODE_OFFSET, state
            keysym, text = _look_up(self.input_method.plain_context, event)
            return _DEAD_KEYS.get(keysym, text)

        return {key: (label(code, group), label(code, group | xlib.ShiftMask)) for code, key in _TYPING_KEYS.items()}

    def system_cursor(self, shape: CursorShape) -> Any:
        if shape is CursorShape.FORBIDDEN:  # pyglet's is a skull
            return XlibMouseCursor(xlib.XCreateFontCursor(self._x_display, cursorfont.XC_circle))
        return super().system_cursor(shape)

    def make_cursor(self, pixels: Pixels) -> Any:
        return XlibMouseCursor(x11_cursor.load(self._x_display, pixels))

    def free_cursor(self, cursor: Any) -> None:
        xlib.XFreeCursor(self._x_display, cursor.cursor)

    def close(self) -> None:
        if self._window and not self.is_lost():
            self.input_method.close()
        super().close()

    def capture(self) -> bool:
        """The pointer is put back in the middle each frame. Fencing it in would clip fast moves in a small window."""
        mode = xlib.GrabModeAsync
        if xlib.XGrabPointer(self._x_display, self._view, False, _POINTER_EVENTS, mode, mode, 0, 0, xlib.CurrentTime):
            return False
        xlib.XSync(self._x_display, False)
        while xlib.XCheckTypedWindowEvent(self._x_display, self._view, xlib.MotionNotify, byref(xlib.XEvent())):
            pass  # made before the capture
        self._last_place = self._query_pointer()[1:]
        self._warp_to(*self._centre())
        return True

    def release_capture(self, x: float, y: float) -> None:
        self._warp_to(round(x), round(y))
        xlib.XUngrabPointer(self._x_display, xlib.CurrentTime)
        xlib.XFlush(self._x_display)

    def event_time(self) -> float:
        return self._event_seconds

    def get_clipboard_text(self) -> str:
        return self._selection.read()

    def set_clipboard_text(self, text: str) -> None:
        self._selection.own(text)

    def _unmap(self) -> None:
        if not self.is_lost():  # it waits for the server's answer
            super()._unmap()

    def _on_key(self, event: Any) -> bool:
        code, modifiers = event.xkey.keycode, modifiers_of(self._translate_modifiers(event.xkey.state))
        position = EVDEV.get(code - _KEYCODE_OFFSET)
        keysym = xlib.KeySym()
        xlib.XLookupString(event.xkey, None, 0, byref(keysym), None)
        is_taken = xlib.XFilterEvent(event, 0)  # what is composed comes later, as a press with no keycode
        method, time = self.input_method, event.xkey.time
        method.used_at = monotonic()
        if event.type == xlib.KeyRelease:
            self._released_at[code] = time
            if position is not None:
                self.keyboard.release(position, modifiers)
        elif not code:
            if not is_taken and (not method.has_canceled if method.is_on else self._is_accent_due):
                (self.keyboard.commit if method.is_on else self.keyboard.type)(_look_up(self._x_ic, event.xkey)[1])
        elif method.is_on and is_taken:
            method.has_canceled = False
        else:
            self._is_accent_due = is_taken
            if position is not None:
                self.keyboard.press(position, modifiers, _MEANINGS.get(keysym.value))
            if not (is_taken or modifiers & ~controls.SHIFT):
                self.keyboard.type(_look_up(self._x_ic, event.xkey)[1])
            # A method sends back the presses that it leaves, perhaps after their releases have gone by.
            if method.is_on and position is not None and time <= self._released_at.get(code, -1):
                self.keyboard.release(position, modifiers)
        return bool(is_taken and method.is_on)

    def _on_button(self, event: Any) -> None:
        self._event_seconds = event.xbutton.time / 1000
        self._event_button(event)

    def _on_motion(self, event: Any) -> None:
        place = event.xmotion.x, event.xmotion.y
        if self._warp is not None and event.xmotion.serial >= self._warp[0]:
            self._last_place, self._warp = self._warp[1], None
        if not self.pointer.is_captured:
            if self._warp is None:  # or else it moved while still captured
                self.pointer.move_to(*place)
        elif place != self._last_place:
            self.pointer.move_by(place[0] - self._last_place[0], place[1] - self._last_place[1])
        self._last_place = place

    def _warp_to(self, x: int, y: int) -> None:
        """Events carry the number of the last request before them, which tells the warp from real movement."""
        self._warp = xlib.XNextRequest(self._x_display), (x, y)
        xlib.XWarpPointer(self._x_display, 0, self._view, 0, 0, 0, 0, x, y)

    def _centre(self) -> tuple[int, int]:
        return self.width // 2, self.height // 2

    def _query_pointer(self) -> tuple[int, int, int]:
        """The state of the keyboard and buttons, and the pointer's place in the window."""
        window, on_screen, x, y, state = xlib.Window(), c_int(), c_int(), c_int(), c_uint()
        unused = byref(window), byref(window), byref(on_screen), byref(on_screen)
        xlib.XQueryPointer(self._x_display, self._view, *unused, byref(x), byref(y), byref(state))
        return state.value, x.value, y.value


def _look_up(context: Any, key_event: Any, room: int = 64) -> tuple[int, str]:
    keysym, status, text = xlib.KeySym(), c_int(), create_string_buffer(room)
    size = xlib.Xutf8LookupString(context, key_event, text, room, byref(keysym), byref(status))
    return (
        _look_up(context, key_event, size) if size > room else (keysym.value, text.raw[:size].decode(errors="ignore"))
    )
