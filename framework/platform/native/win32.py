"""Windows."""

from __future__ import annotations

import ctypes
from typing import Any

from pyglet.libs.win32 import constants
from pyglet.window import key

from framework.input import Key, KeyLocation, controls
from framework.platform.keyboard import Layout
from framework.platform.native.base import NativeWindow
from framework.platform.scancodes import WINDOWS, typing_keys

_user32, _imm32 = (getattr(ctypes, "WinDLL")(name) for name in ("user32", "imm32"))  # noqa: B009

_KEY_DOWN = (constants.WM_KEYDOWN, constants.WM_SYSKEYDOWN)
_KEY_UP = (constants.WM_KEYUP, constants.WM_SYSKEYUP)
_WM_MOUSEHWHEEL = 0x020E
_SCANCODE_TO_VK, _VK_TO_SCANCODE = 1, 0
_KEEP_DEAD_KEYS = 4  # asks ToUnicode to leave a half-typed accent as it is
_DEFAULT_INPUT_CONTEXT = 0x10
_TYPING_KEYS = typing_keys(WINDOWS)
_SHIFTS = {key.LSHIFT: (Key.SHIFT, KeyLocation.LEFT), key.RSHIFT: (Key.SHIFT, KeyLocation.RIGHT)}
_LEFT_CTRL, _RIGHT_ALT = (Key.CTRL, KeyLocation.LEFT), (Key.ALT, KeyLocation.RIGHT)
_MEANINGS = {  # the keypad with Num Lock off
    **dict(enumerate((Key.PAGEUP, Key.PAGEDOWN, Key.END, Key.HOME, Key.LEFT, Key.UP, Key.RIGHT, Key.DOWN), 0x21)),
    0x2D: Key.INSERT,
    0x2E: Key.DELETE,
}


class SystemWindow(NativeWindow):
    _high_surrogate = ""
    _left_ctrl_time: int | None = None
    _is_alt_graph = False

    def _create(self) -> None:
        for message in (*_KEY_DOWN, *_KEY_UP):
            self._event_handlers[message] = self._on_key
        self._event_handlers[_WM_MOUSEHWHEEL] = self._on_sideways_wheel
        super()._create()
        self.allow_input_method(False)

    def read_layout(self) -> Layout:
        state, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)

        def label(code: int, with_shift: bool) -> str:
            state[constants.VK_SHIFT] = 0x80 * with_shift
            virtual_key = _user32.MapVirtualKeyW(code, _SCANCODE_TO_VK)
            size = _user32.ToUnicode(virtual_key, code, state, text, len(text), _KEEP_DEAD_KEYS)
            return text.value[: abs(size)]  # it is negative for a dead key

        return {position: (label(code, False), label(code, True)) for code, position in _TYPING_KEYS.items()}

    def allow_input_method(self, allowed: bool) -> None:
        _imm32.ImmAssociateContextEx(ctypes.c_void_p(self._hwnd), None, _DEFAULT_INPUT_CONTEXT * allowed)

    def event_time(self) -> float:
        return float(_user32.GetMessageTime() / 1000)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Only the Shifts come this way, from raw input: with both held, Windows reports one release."""
        if symbol in _SHIFTS:
            self.keyboard.press(_SHIFTS[symbol], self._modifiers())

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _SHIFTS:
            self.keyboard.release(_SHIFTS[symbol], self._modifiers())

    def on_text(self, text: str) -> None:
        """An emoji comes as two halves."""
        if "\ud800" <= text <= "\udbff":
            self._high_surrogate = text
            return
        whole, self._high_surrogate = self._high_surrogate + text, ""
        self.keyboard.type(whole.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx / self.scale, dy / self.scale)  # pyglet scales captured drags alone

    def _on_key(self, message: int, virtual_key: int, details: int) -> None:
        """Returns None, so that Alt+F4 and its kin still work."""
        code = details >> 16 & 0x1FF
        if not code & 0xFF:  # as from an on-screen keyboard
            code |= _user32.MapVirtualKeyW(virtual_key, _VK_TO_SCANCODE)
        position = WINDOWS.get(code)
        if position is None or position[0] is Key.SHIFT:
            return
        if message in _KEY_UP:
            if position[0] is Key.PRINT:  # Windows keeps its press
                self.keyboard.press(position, self._modifiers())
            self.keyboard.release(position, self._modifiers())
            return
        if position == _RIGHT_ALT:
            # AltGr arrives as left Ctrl and right Alt at one instant. It is neither, to a shortcut.
            self._is_alt_graph = self._left_ctrl_time == _user32.GetMessageTime()
            if self._is_alt_graph:
                self.keyboard.retract(_LEFT_CTRL)
        self._left_ctrl_time = _user32.GetMessageTime() if position == _LEFT_CTRL else None
        self.keyboard.press(position, self._modifiers(), _MEANINGS.get(virtual_key))

    def _modifiers(self) -> int:
        held = self.keyboard.held_modifiers()
        return held & ~controls.ALT if self._is_alt_graph and _RIGHT_ALT in self.keyboard.held() else held

    def _on_sideways_wheel(self, message: int, amount: int, details: Any) -> int:
        self.pointer.scroll(ctypes.c_short(amount >> 16).value / constants.WHEEL_DELTA, 0)
        return 0
