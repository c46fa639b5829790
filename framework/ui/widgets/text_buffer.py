"""One line of text being edited: caret, selection and undo, with no knowledge of keys or pixels."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple
from unicodedata import category

from framework.ui.theme.letters import is_mark

_MAX_UNDO = 200


class Draft(NamedTuple):
    text: str = ""
    caret: int = 0
    anchor: int = 0  # the other end of the selection

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)


class TextBuffer:
    def __init__(self) -> None:
        self.draft = Draft()
        self._past: deque[Draft] = deque(maxlen=_MAX_UNDO)
        self._future: deque[Draft] = deque()
        self._run = ""  # the kind of the last edit, if another of its kind would be undone with it

    def reset(self, text: str, caret: int) -> None:
        self.draft, self._run = Draft(text, caret, caret), ""
        self._past.clear()
        self._future.clear()

    def select(self, anchor: int, caret: int) -> None:
        text = self.draft.text
        self.draft, self._run = Draft(text, max(0, min(caret, len(text))), max(0, min(anchor, len(text)))), ""

    def replace(self, start: int, end: int, new: str, run: str = "") -> None:
        if start == end and not new:
            return
        if not run or run != self._run or self.draft.caret != self.draft.anchor:
            self._past.append(self.draft)
        self._future.clear()
        text, caret = self.draft.text, start + len(new)
        self.draft, self._run = Draft(text[:start] + new + text[end:], caret, caret), run

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def next_word(self, index: int, step: int) -> int:
        """The end of the next word, or the start of the one before."""
        for is_word in (False, True):
            index = self._skip(index, step, is_word)
        return index

    def word_at(self, index: int) -> tuple[int, int]:
        return self._skip(index, -1, True), self._skip(index, 1, True)

    def _skip(self, index: int, step: int, is_word: bool) -> int:
        text = self.draft.text
        while 0 <= (ahead := index - (step < 0)) < len(text) and _is_word(text[ahead]) == is_word:
            index += step
        return index

    def _travel(self, towards: deque[Draft], away: deque[Draft]) -> None:
        if towards:
            away.append(self.draft)
            self.draft, self._run = towards.pop(), ""


def one_line(text: str) -> str:
    """Line breaks and tabs inside it become spaces, and other control characters go."""
    if text.isprintable():
        return text
    spaced = " ".join(text.strip("\r\n").splitlines()).replace("\t", " ")
    return "".join(each for each in spaced if category(each) not in ("Cc", "Cs"))


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_" or is_mark(character)
