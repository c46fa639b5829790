"""What each key means in a text field."""

from __future__ import annotations

import sys

from framework.input import InputEventKey, Key
from framework.input.controls import ALT, CTRL, META, MODIFIER_BITS, SHIFT
from framework.input.keys import SPECIAL
from framework.ui.events import key_of

_IS_MAC = sys.platform == "darwin"
_COMMAND, _WORD = (META, ALT) if _IS_MAC else (CTRL, CTRL)

_WITH_OR_WITHOUT_SHIFT: dict[tuple[int, int], str] = {
    (Key.LEFT, 0): "left",
    (Key.RIGHT, 0): "right",
    (Key.LEFT, _WORD): "word_left",
    (Key.RIGHT, _WORD): "word_right",
    **{(Key.HOME, held): "home" for held in (0, CTRL)},
    **{(Key.END, held): "end" for held in (0, CTRL)},
    **({(Key.LEFT, META): "home", (Key.RIGHT, META): "end", (Key.BACKSPACE, META): "erase_home"} if _IS_MAC else {}),
    (Key.BACKSPACE, 0): "erase_left",
    (Key.DELETE, 0): "erase_right",
    (Key.BACKSPACE, _WORD): "erase_word_left",
    (Key.DELETE, _WORD): "erase_word_right",
    (Key.ENTER, 0): "submit",
    (Key.KP_ENTER, 0): "submit",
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
}


def meaning_of(event: InputEventKey) -> str | None:
    """The name of an edit, "type", "nothing" for a key that only leads up to typing, or None to let it travel on."""
    key, held = key_of(event), event.get_modifiers_mask()
    if 127 < key < SPECIAL and held & _COMMAND:  # on a Cyrillic layout, say, Ctrl+C is where it is on a US one
        key = event.physical_keycode or key
    if meaning := _EXACT.get((key, held)) or _WITH_OR_WITHOUT_SHIFT.get((key, held & ~SHIFT)):
        return meaning
    if key in MODIFIER_BITS:
        return "nothing"
    is_alt_gr = held & (CTRL | ALT) == CTRL | ALT  # as Windows reports it
    if held & (CTRL | META) and not is_alt_gr:
        return None
    if 32 <= event.unicode <= sys.maxunicode and event.unicode != 127:
        return "type"
    is_dead_key = key < SPECIAL and not held & ALT
    return "nothing" if is_dead_key else None
