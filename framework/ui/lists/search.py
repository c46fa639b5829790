"""What the keys mean in a list, beyond the directions."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from math import inf
from typing import TypeVar

from framework.input import InputEvent, InputEventJoypadButton, InputEventKey, JoyButton, Key
from framework.ui.events import is_press_of, key_of

Found = TypeVar("Found")
_PAUSE = 2.0  # after which typing starts a new word


class Search:
    """The letters typed so far. Typing the same one again goes on to the next item that starts with it."""

    def __init__(self) -> None:
        self.typed, self._until = "", -inf

    def hears(self, event: InputEvent, now: float) -> bool:
        if not (isinstance(event, InputEventKey) and event.pressed and event.unicode > ord(" ")):
            return False
        if event.meta_pressed or event.ctrl_pressed != event.alt_pressed:  # both together are AltGr
            return False
        letter, before = chr(event.unicode).casefold(), self.typed if now < self._until else ""
        self.typed, self._until = letter if before == letter else before + letter, now + _PAUSE
        return True

    def first_of(self, candidates: Iterable[tuple[Found, str]]) -> Found | None:
        typed = self.typed
        return next((each for each, text in candidates if text.casefold().startswith(typed)), None)


def round_from(index: int, count: int, step: int = 1) -> Iterable[int]:
    """Every index once, from the one beyond `index` round to that itself. From -1 it starts at an end."""
    if step > 0:
        return chain(range(index + 1, count), range(index + 1))
    return chain(range(index - 1, -1, -1), range(count - 1, max(index, 0) - 1, -1))


def is_select(event: InputEvent) -> bool:
    """Godot's `ui_select`, which is Space and the gamepad's top button. A game may add an action of that name."""
    is_space = isinstance(event, InputEventKey) and key_of(event) == Key.SPACE
    is_top_button = isinstance(event, InputEventJoypadButton) and event.button_index == JoyButton.Y
    return is_press_of(event, "ui_select") or ((is_space or is_top_button) and event.is_pressed())
