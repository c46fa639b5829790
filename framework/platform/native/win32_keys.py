"""Windows' keyboard messages."""

from __future__ import annotations

import ctypes

from pyglet.libs.win32 import constants

from framework.input import Key, KeyLocation, controls
from framework.platform.keyboard import Keyboard, Layout, Position
from framework.platform.scancodes import WINDOWS, WINDOWS_VIRTUAL_KEYS, typing_keys

_user32 = getattr(ctypes, "WinDLL")("user32")  # noqa: B009

KEY_DOWN = (constants.WM_KEYDOWN, constants.WM_SYSKEYDOWN)
KEY_UP = (constants.WM_KEYUP, constants.WM_SYSKEYUP)
LEFT_SHIFT, RIGHT_SHIFT = (Key.SHIFT, KeyLocation.LEFT), (Key.SHIFT, KeyLocation.RIGHT)
_LEFT_CTRL, _RIGHT_ALT = (Key.CTRL, KeyLocation.LEFT), (Key.ALT, KeyLocation.RIGHT)
_SCANCODE_TO_VK, _VK_TO_SCANCODE = 1, 0
_EXTENDED = 0x100
_FALSE_SHIFTS = (0x12A, 0x136)  # which keyboards send round some keys while Num Lock is on
_VK_TAKEN_BY_INPUT_METHOD, _VK_CARRIES_TEXT = 0xE5, 0xE7
_KEEP_DEAD_KEYS = 4  # asks ToUnicode to leave a half-typed accent as it is
_TYPING_KEYS = typing_keys(WINDOWS)
_MEANINGS = {code: WINDOWS_VIRTUAL_KEYS[code][0] for code in (*range(0x21, 0x29), 0x2D, 0x2E)}  # with Num Lock off


def read_layout() -> Layout:
    state, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)

    def label(code: int, with_shift: bool) -> str:
        state[constants.VK_SHIFT] = 0x80 * with_shift
        virtual_key = _user32.MapVirtualKeyW(code, _SCANCODE_TO_VK)
        size = _user32.ToUnicode(virtual_key, code, state, text, len(text), _KEEP_DEAD_KEYS)
        return text.value[: abs(size)]  # it is negative for a dead key

    return {position: (label(code, False), label(code, True)) for code, position in _TYPING_KEYS.items()}


class KeyMessages:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._raw_shifts: set[Position] = set()
        self._high_surrogate = ""
        self._left_ctrl_time: int | None = None
        self._is_alt_graph = False

    def on_key(self, message: int, virtual_key: int, details: int) -> None:
        """Returns None, so that Alt+F4 and its kin still work."""
        keyboard, position = self._keyboard, _position_of(virtual_key, details >> 16 & 0x1FF)
        if position is None:
            return
        if position[0] is Key.SHIFT:
            if position not in self._raw_shifts:  # as from an on-screen keyboard, or else a repeat of raw input's news
                self._set_shift(position, message in KEY_DOWN)
        elif message in KEY_UP:
            if position[0] is Key.PRINT and position not in keyboard.held():  # Windows keeps its press
                keyboard.press(position, self._modifiers())
            keyboard.release(position, self._modifiers())
        elif virtual_key != _VK_TAKEN_BY_INPUT_METHOD:
            if position == _RIGHT_ALT:
                # AltGr arrives as left Ctrl and right Alt at one instant. It is neither, to a shortcut.
                self._is_alt_graph = self._left_ctrl_time == _user32.GetMessageTime()
                if self._is_alt_graph:
                    keyboard.retract(_LEFT_CTRL)
            self._left_ctrl_time = _user32.GetMessageTime() if position == _LEFT_CTRL else None
            keyboard.press(position, self._modifiers(), _MEANINGS.get(virtual_key))

    def on_raw_shift(self, position: Position, pressed: bool) -> None:
        """With both Shifts held, only raw input reports both releases."""
        (self._raw_shifts.add if pressed else self._raw_shifts.discard)(position)
        self._set_shift(position, pressed)

    def on_text(self, text: str) -> None:
        """An emoji comes as two halves."""
        if "\ud800" <= text <= "\udbff":
            self._high_surrogate = text
            return
        whole, self._high_surrogate = self._high_surrogate + text, ""
        self._keyboard.type(whole.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))

    def forget_held(self) -> None:
        self._raw_shifts.clear()

    def _set_shift(self, position: Position, pressed: bool) -> None:
        if pressed != (position in self._keyboard.held()):
            (self._keyboard.press if pressed else self._keyboard.release)(position, self._modifiers())

    def _modifiers(self) -> int:
        held = self._keyboard.held_modifiers()
        return held & ~controls.ALT if self._is_alt_graph and _RIGHT_ALT in self._keyboard.held() else held


def _position_of(virtual_key: int, code: int) -> Position | None:
    """On-screen keyboards, remote desktops and macros often give no scancode, and then the virtual key must do."""
    if virtual_key == _VK_CARRIES_TEXT or code in _FALSE_SHIFTS:
        return None
    return (
        WINDOWS.get(code)
        or WINDOWS_VIRTUAL_KEYS.get(virtual_key | code & _EXTENDED)
        or WINDOWS_VIRTUAL_KEYS.get(virtual_key)
        or WINDOWS.get(_user32.MapVirtualKeyW(virtual_key, _VK_TO_SCANCODE))
    )
