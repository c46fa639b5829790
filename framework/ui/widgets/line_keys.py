"""What each key means in a text field."""

from __future__ import annotations

import sys

from framework.input import InputEventKey, Key
from framework.input.controls import ALT, CTRL, META, MODIFIER_BITS, SHIFT
from framework.input.keys import SPECIAL
from framework.ui.events import key_of

_IS_MAC = sys.platform == "darwin"
_COMMAND, _WORD = (META, ALT) if _IS_MAC else (CTRL, CTRL)

SHORTCUTS = "copy", "cut", "paste", "undo", "redo", "select_all"

_MOVES: dict[tuple[int, int], str] = {
    (Key.LEFT, 0): "left",
    (Key.RIGHT, 0): "right",
    (Key.LEFT, _WORD): "word_left",
    (Key.RIGHT, _WORD): "word_right",
    (Key.HOME, 0): "row_home",
    (Key.END, 0): "row_end",
    (Key.HOME, CTRL): "home",
    (Key.END, CTRL): "end",
    **({(Key.LEFT, META): "row_home", (Key.RIGHT, META): "row_end"} if _IS_MAC else {}),
}
_MULTILINE_MOVES = _MOVES | {
    (Key.UP, 0): "up",
    (Key.DOWN, 0): "down",
    (Key.PAGEUP, 0): "page_up",
    (Key.PAGEDOWN, 0): "page_down",
    **({(Key.UP, META): "home", (Key.DOWN, META): "end"} if _IS_MAC else {}),
}
_WITH_OR_WITHOUT_SHIFT: dict[tuple[int, int], str] = {
    (Key.BACKSPACE, 0): "erase left",
    (Key.DELETE, 0): "erase right",
    (Key.BACKSPACE, _WORD): "erase word_left",
    (Key.DELETE, _WORD): "erase word_right",
    **({(Key.BACKSPACE, META): "erase row_home"} if _IS_MAC else {}),
    (Key.ENTER, 0): "enter",
    (Key.KP_ENTER, 0): "enter",
}
_EXACT: dict[tuple[int, int], str] = {
    (Key.A, _COMMAND): "select_all",
    (Key.C, _COMMAND): "copy",
    (Key.X, _COMMAND): "cut",
    (Key.V, _COMMAND): "paste",
    (Key.Z, _COMMAND): "undo",
    (Key.Z, _COMMAND | SHIFT): "redo",
    (Key.Y, _COMMAND): "redo",
    (Key.INSERT, CTRL): "copy",
    (Key.INSERT, SHIFT): "paste",
    (Key.DELETE, SHIFT): "cut",
    (Key.MENU, 0): "menu",
}


def meaning_of(event: InputEventKey, is_multiline: bool = False) -> str | None:
    """A verb, with any move that it takes. "nothing" only leads up to typing, and None lets the key travel on."""
    key, held = key_of(event), event.get_modifiers_mask()
    if 127 < key < SPECIAL and held & _COMMAND:  # on a Cyrillic layout, say, Ctrl+C is where it is on a US one
        key = event.physical_keycode or key
    if meaning := _EXACT.get((key, held)) or _WITH_OR_WITHOUT_SHIFT.get((key, held & ~SHIFT)):
        return meaning
    if move := (_MULTILINE_MOVES if is_multiline else _MOVES).get((key, held & ~SHIFT)):
        return f"{'extend' if held & SHIFT else 'go'} {move}"
    if key in MODIFIER_BITS:
        return "nothing"
    is_alt_gr = held & (CTRL | ALT) == CTRL | ALT  # as Windows reports it
    if held & (CTRL | META) and not is_alt_gr:
        return None
    if 32 <= event.unicode <= sys.maxunicode and event.unicode != 127:
        return "type"
    is_dead_key = key < SPECIAL and not held & ALT
    return "nothing" if is_dead_key else None
