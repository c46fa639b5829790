"""X11, and Wayland through XWayland."""

from __future__ import annotations

from ctypes import byref, c_int, c_uint, create_string_buffer
from typing import Any

import pyglet
from pyglet.libs.x11 import xlib

from framework.input import Key, controls
from framework.platform.keyboard import Layout
from framework.platform.native import x11_connection
from framework.platform.native.base import NativeWindow, modifiers_of
from framework.platform.native.x11_clipboard import Selection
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

    _event_seconds = 0.0
    _last_place = (0, 0)  # of a captured pointer
    _warp: tuple[int, tuple[int, int]] | None = None  # the request's serial number, and its destination

    def _create(self) -> None:
        self._text = create_string_buffer(256)
        super()._create()
        x11_connection.survive_loss(self._x_display)
        # Keys that go to the inner window, as they do while the pointer is over it, miss the input method.
        keys = xlib.KeyPressMask | xlib.KeyReleaseMask
        xlib.XSelectInput(self._x_display, self._view, self._default_event_mask & ~keys)
        self._selection = Selection(self._x_display, self._window)
        self._event_handlers[xlib.KeyPress] = self._event_handlers[xlib.KeyRelease] = self._on_key
        self._event_handlers[xlib.SelectionRequest] = self._selection.answer
        self._event_handlers.pop(xlib.MotionNotify)
        self._view_event_handlers[xlib.MotionNotify] = self._on_motion
        self._view_event_handlers[xlib.ButtonPress] = self._on_button
        _, x, y = self._query_pointer()
        self.pointer.place(x, y)

    def drain(self) -> None:
        for _ in range(_DRAIN_TURNS):
            if not pyglet.app.platform_event_loop.step(0):
                break
        if self.pointer.is_captured and self._warp is None and self._last_place != self._centre():
            self._warp_to(*self._centre())

    def is_lost(self) -> bool:
        return x11_connection.is_lost(self._x_display)

    def read_layout(self) -> Layout:
        group = self._query_pointer()[0] & _GROUP_BITS
        event = xlib.XKeyEvent(type=xlib.KeyPress, display=self._x_display)

        def label(code: int, state: int) -> str:
            event.keycode, event.state = code + _KEYCODE_OFFSET, state
            keysym, text = self._look_up(event)
            return _DEAD_KEYS.get(keysym, text)

        return {key: (label(code, group), label(code, group | xlib.ShiftMask)) for code, key in _TYPING_KEYS.items()}

    def fill_screen(self, fill: bool) -> None:
        """Asks the window manager. pyglet would make a new window, and lose its input method and clipboard."""
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, self._window, 32
        message.message_type = xlib.XInternAtom(self._x_display, b"_NET_WM_STATE", False)
        message.data.l[:2] = int(fill), xlib.XInternAtom(self._x_display, b"_NET_WM_STATE_FULLSCREEN", False)
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(self._x_display, self._get_root(), False, mask, byref(event))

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

    def _on_key(self, event: Any) -> None:
        code, modifiers = event.xkey.keycode, modifiers_of(self._translate_modifiers(event.xkey.state))
        position = EVDEV.get(code - _KEYCODE_OFFSET)
        keysym = xlib.KeySym()
        xlib.XLookupString(event.xkey, None, 0, byref(keysym), None)
        is_composing = xlib.XFilterEvent(event, 0)  # what is composed comes later, as a press with no keycode
        if event.type == xlib.KeyRelease:
            if position is not None:
                self.keyboard.release(position, modifiers)
            return
        if position is not None:
            self.keyboard.press(position, modifiers, _MEANINGS.get(keysym.value))
        if not (is_composing or modifiers & ~controls.SHIFT):
            self.keyboard.type(self._look_up(event.xkey)[1])

    def _look_up(self, key_event: Any) -> tuple[int, str]:
        keysym, status = xlib.KeySym(), c_int()
        size = xlib.Xutf8LookupString(self._x_ic, key_event, self._text, len(self._text), byref(keysym), byref(status))
        return keysym.value, self._text[:size].decode(errors="ignore")  # type: ignore[attr-defined]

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
