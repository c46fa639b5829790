"""Windows."""

from __future__ import annotations

import ctypes
from ctypes.wintypes import HANDLE, MSG, POINT, UINT
from types import SimpleNamespace
from typing import Any

import pyglet
from pyglet.libs.win32 import constants, types
from pyglet.window import key
from pyglet.window.win32 import Win32MouseCursor

from framework.core import Vector2
from framework.platform.keyboard import Layout
from framework.platform.native import win32_clipboard, win32_keys
from framework.platform.native.base import NativeWindow
from framework.platform.native.win32_frame import Win32Frame
from framework.platform.native.win32_input_method import Win32InputMethod
from framework.platform.pictures import Pixels

_user32 = getattr(ctypes, "WinDLL")("user32")  # noqa: B009

_WM_MOUSEHWHEEL = 0x020E
_POINTER_MOVED, _POINTER_DOWN, _POINTER_UP, _POINTER_TAKEN = _POINTER_MESSAGES = 0x245, 0x246, 0x247, 0x24C
_FINGER, _CANCELED, _MOST_TOUCHES = 2, 0x8000 << 16, 95  # a kind of pointer, a flag of its message, and a metric
_MOUSE_BUTTONS, _IS_DOWN = (1, 2, 4, 5, 6), 0x8000  # as virtual keys
_ABSOLUTE, _ACROSS_ALL_SCREENS, _LAST_PLACE = 1, 2, 0xFFFF  # of a raw mouse
_SHIFTS = {key.LSHIFT: win32_keys.LEFT_SHIFT, key.RSHIFT: win32_keys.RIGHT_SHIFT}


class SystemWindow(NativeWindow):
    frame: Win32Frame
    _moving = False  # pyglet sets it while Windows runs a loop of its own, for a drag or a menu
    _last_place: tuple[float, float] | None = None  # of a captured mouse that reports places

    def _create(self) -> None:
        self._keys = win32_keys.KeyMessages(self.keyboard)
        self._event_handlers.update(dict.fromkeys((*win32_keys.KEY_DOWN, *win32_keys.KEY_UP), self._on_key))
        self._event_handlers[_WM_MOUSEHWHEEL] = self._on_sideways_wheel
        self._event_handlers[constants.WM_INPUT] = self._on_raw_input
        self._event_handlers[constants.WM_DISPLAYCHANGE] = self._on_internal_scale
        self._event_handlers[constants.WM_ENTERMENULOOP] = self._event_entersizemove
        self._event_handlers[constants.WM_EXITMENULOOP] = self._event_exitsizemove
        self._view_event_handlers.update(dict.fromkeys(_POINTER_MESSAGES, self._on_pointer))
        self.frame, self.input_method = Win32Frame(self), Win32InputMethod(self, self.keyboard)
        super()._create()
        self.input_method.allow(False)
        self.has_touchscreen = bool(_user32.GetSystemMetrics(_MOST_TOUCHES))

    def drain(self) -> None:
        """One turn of pyglet's loop serves one source: the first DirectInput pad that has moved, or else the window."""
        for _, read in list(pyglet.app.platform_event_loop._wait_objects):
            read()
        message = ctypes.byref(MSG())
        while not self._moving and _user32.PeekMessageW(message, None, 0, 0, constants.PM_REMOVE):
            _user32.TranslateMessage(message)
            _user32.DispatchMessageW(message)

    def read_layout(self) -> Layout:
        return win32_keys.read_layout()

    def make_cursor(self, pixels: Pixels) -> Any:
        x, y = pixels.hotspot
        picture = SimpleNamespace(texture=pixels, hot_x=x, hot_y=pixels.height - y)
        return Win32MouseCursor(self._create_cursor_from_image.__wrapped__(self, picture))  # past a cache

    def free_cursor(self, cursor: Any) -> None:
        _user32.DestroyIcon(HANDLE(cursor.cursor))

    def set_icon(self, pixels: Pixels) -> None:
        """pyglet changes the icon of the window's class, which the task bar does not notice."""
        super().set_icon(pixels)
        window, _user32.GetClassLongPtrW.restype = HANDLE(self._hwnd), HANDLE
        for size in (constants.ICON_SMALL, constants.ICON_BIG):
            icon = HANDLE(_user32.GetClassLongPtrW(window, constants.GCL_HICON))
            _user32.SendMessageW(window, constants.WM_SETICON, size, icon)

    def set_vsync(self, vsync: bool) -> None:
        super().set_vsync(vsync)
        if self.frame.filling is not None:  # pyglet leaves it to the desktop, which a fullscreen window goes round
            self.context.set_vsync(vsync)

    def capture(self) -> bool:
        self._last_place = None
        return super().capture()

    def get_clipboard_text(self) -> str:
        return win32_clipboard.read(self._view_hwnd)

    def set_clipboard_text(self, text: str) -> None:
        win32_clipboard.write(self._view_hwnd, text)

    def event_time(self) -> float:
        return float(_user32.GetMessageTime() / 1000)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Only the Shifts come this way."""
        if symbol in _SHIFTS:
            self._keys.on_raw_shift(_SHIFTS[symbol], True)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _SHIFTS:
            self._keys.on_raw_shift(_SHIFTS[symbol], False)

    def on_text(self, text: str) -> None:
        self._keys.on_text(text)

    def on_deactivate(self) -> None:
        self._keys.forget_held()
        super().on_deactivate()

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx / self.scale, dy / self.scale)  # pyglet scales captured drags alone

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        if any(_user32.GetKeyState(each) & _IS_DOWN for each in _MOUSE_BUTTONS):
            # pyglet has let go of the mouse, and would miss the other button's release outside the window.
            _user32.SetCapture(ctypes.c_void_p(self._view_hwnd))

    def _on_key(self, message: int, virtual_key: int, details: int) -> None:
        self._keys.on_key(message, virtual_key, details)

    def _on_raw_input(self, message: int, kind: int, details: int) -> Any:
        """Remote desktops, virtual machines and pens report places, which pyglet would pass on as huge movements."""
        if not self.pointer.is_captured or (place := _absolute_place(details)) is None:
            return self._event_raw_input(message, kind, details)
        last, self._last_place = self._last_place or place, place
        if place != last:
            self.pointer.move_by(place[0] - last[0], place[1] - last[1])
        return 0

    def _on_sideways_wheel(self, message: int, amount: int, details: Any) -> int:
        self.pointer.scroll(ctypes.c_short(amount >> 16).value / constants.WHEEL_DELTA, 0)
        return 0

    def _on_internal_scale(self, *_: Any) -> None:
        """The screen's scale or resolution has changed."""
        if self.frame.filling is not None and not self._hidden:
            self.frame.filling.cover_screen()

    def _on_pointer(self, message: int, details: int, on_screen: int) -> int | None:
        """Windows makes mouse events of what is left unanswered, as a pen is."""
        number, kind = details & 0xFFFF, UINT()
        if not _user32.GetPointerType(number, ctypes.byref(kind)) or kind.value != _FINGER:
            return None
        if message in (_POINTER_UP, _POINTER_TAKEN):
            self.touchscreen.release(number, canceled=message == _POINTER_TAKEN or bool(details & _CANCELED))
        else:
            point = POINT(*self._get_location(on_screen))
            _user32.ScreenToClient(HANDLE(self._view_hwnd), ctypes.byref(point))
            tell = self.touchscreen.press if message == _POINTER_DOWN else self.touchscreen.move
            tell(number, Vector2(point.x, point.y), self.event_time())
        return 0


def _absolute_place(handle: int) -> tuple[float, float] | None:
    """In pixels, if this raw input is from a mouse that reports places."""
    raw, size = types.RAWINPUT(), UINT(ctypes.sizeof(types.RAWINPUT))
    results = ctypes.byref(raw), ctypes.byref(size), ctypes.sizeof(types.RAWINPUTHEADER)
    _user32.GetRawInputData(ctypes.c_void_p(handle), constants.RID_INPUT, *results)
    mouse = raw.data.mouse
    if raw.header.dwType != constants.RIM_TYPEMOUSE or not mouse.usFlags & _ABSOLUTE:
        return None
    first = constants.SM_CXVIRTUALSCREEN if mouse.usFlags & _ACROSS_ALL_SCREENS else constants.SM_CXSCREEN
    width, height = _user32.GetSystemMetrics(first), _user32.GetSystemMetrics(first + 1)
    return mouse.lLastX * width / _LAST_PLACE, mouse.lLastY * height / _LAST_PLACE
