"""Turns any system's raw keys and text into key events."""

from __future__ import annotations

import time
from collections.abc import Callable

from framework.input import InputEvent, InputEventComposition, InputEventKey, Key, KeyLocation
from framework.input.controls import MODIFIER_BITS, key_of_character
from framework.input.events import modifier_properties

Position = tuple[Key, KeyLocation]
Layout = dict[Key, tuple[str, str]]
"""What each position types, alone and with Shift."""

LAYOUT_CHECK_SECONDS = 0.5  # no system tells us, through pyglet, that the layout has changed
_LATIN_LETTERS_AT_LEAST = 13


class Keyboard:
    """It keeps its own account of held keys: pyglet's is by symbol, and goes wrong when Shift or focus changes."""

    def __init__(self, events: list[InputEvent], read_layout: Callable[[], Layout]) -> None:
        self.labels: dict[int, str] = {}
        self._events, self._read_layout = events, read_layout
        self._layout: Layout = {}
        self._keycodes: dict[int, int] = {}
        self._held: dict[Position, int] = {}
        self._composition = "", 0, 0
        self._layout_read_at = 0.0
        self._is_layout_fresh = False

    def poll(self) -> None:
        """Call once a frame."""
        if time.monotonic() > self._layout_read_at + LAYOUT_CHECK_SECONDS:
            self.refresh_layout()
        self._is_layout_fresh = False

    def press(self, position: Position, modifiers: int, meaning: Key | None = None) -> None:
        """A press or a repeat. `meaning` is given for a key that types nothing, as Caps Lock may mean Escape."""
        is_echo = position in self._held
        if not is_echo:
            if not self._is_layout_fresh:
                self.refresh_layout()
            self._held[position] = meaning or self._keycodes.get(position[0], position[0])
        self._add(position, self._held[position], modifiers, pressed=True, echo=is_echo)

    def release(self, position: Position, modifiers: int) -> None:
        if position in self._held:
            self._add(position, self._held.pop(position), modifiers)

    def type(self, text: str) -> None:
        """Text goes on the press that came just before it. Any more, as from an input method, gets keyless taps."""
        for character in filter(_is_typed, text):
            last = self._events[-1] if self._events else None
            if isinstance(last, InputEventKey) and last.pressed and not last.unicode and _can_type(last.keycode):
                last.unicode = ord(character)
            else:
                self._events += _tap(character)

    @property
    def is_composing(self) -> bool:
        return bool(self._composition[0])

    def compose(self, text: str, caret: int = 0, selection_length: int = 0) -> None:
        """An input method's unfinished text."""
        caret = min(max(caret, 0), len(text))
        if (composition := (text, caret, min(selection_length, len(text) - caret))) != self._composition:
            self._composition = composition
            self._events.append(InputEventComposition(text=text, caret=caret, selection_length=composition[2]))

    def commit(self, text: str) -> None:
        """An input method's finished text. It may come after the news of what is being composed next."""
        unfinished = self._composition
        self.compose("")
        self._events += (event for character in filter(_is_typed, text) for event in _tap(character))
        self.compose(*unfinished)

    def retract(self, position: Position) -> None:
        """Takes back a press that was not the player's. One that the tree has already seen is released."""
        last = self._events[-1] if self._events else None
        if isinstance(last, InputEventKey) and last.pressed and (last.physical_keycode, last.location) == position:
            self._events.pop()
            del self._held[position]
        else:
            self.release(position, 0)

    def held(self) -> list[Position]:
        return list(self._held)

    def held_modifiers(self) -> int:
        return sum({MODIFIER_BITS.get(keycode, 0) for keycode in self._held.values()})

    def forget_held(self) -> None:
        self._held.clear()

    def refresh_layout(self) -> None:
        self._layout_read_at, self._is_layout_fresh = time.monotonic(), True
        layout = self._read_layout()
        if layout == self._layout:
            return
        self._layout = layout
        # AZERTY's digits need Shift, yet everyone calls those keys 1 to 0.
        labels = {key: shifted if "0" <= shifted <= "9" else plain for key, (plain, shifted) in layout.items()}
        codes = {int(key): key_of_character(label) for key, label in labels.items() if len(label) == 1}
        self.labels = {key: chr(code) for key, code in codes.items()}
        # With no Latin letters to follow, as in Russian, Ctrl+C is where it is on a US keyboard.
        is_latin = sum(Key.A <= code <= Key.Z for code in codes.values()) >= _LATIN_LETTERS_AT_LEAST
        self._keycodes = {key: Key._value2member_map_.get(code, code) for key, code in codes.items() if is_latin}  # type: ignore[misc]

    def _add(self, position: Position, keycode: int, modifiers: int, **state: bool) -> None:
        own_bit = MODIFIER_BITS.get(keycode, 0)  # some systems report the state before the key, and some after
        modifiers = modifiers & ~own_bit | self.held_modifiers() & own_bit
        key, location = position
        self._events.append(
            InputEventKey(
                keycode=keycode, physical_keycode=key, location=location, **state, **modifier_properties(modifiers)
            )
        )


def characters_in(text: str, units: int) -> int:
    """How many characters fit in so many units of UTF-16, which Windows and macOS count in."""
    return len(text.encode("utf-16-le")[: 2 * max(units, 0)].decode("utf-16-le", "ignore"))


def _is_typed(character: str) -> bool:
    return character >= " " and not "\x7f" <= character <= "\x9f"


def _tap(character: str) -> tuple[InputEvent, InputEvent]:
    return InputEventKey(pressed=True, unicode=ord(character)), InputEventKey()


def _can_type(keycode: int) -> bool:
    return keycode < Key.ESCAPE or keycode >= Key.KP_MULTIPLY
