"""Text being edited: lines, caret, selection and undo, with no knowledge of keys or pixels."""

from __future__ import annotations

import re
from collections import deque
from typing import NamedTuple

from framework.text.boundaries import is_mark, next_letter, step_among, word_boundaries

_MAX_UNDO = 1024
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_OTHER_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")


class Place(NamedTuple):
    line: int = 0
    column: int = 0

    def after(self, text: str) -> Place:
        """Where text that starts here ends."""
        breaks = text.count("\n")
        return Place(self.line + breaks, len(text) - text.rfind("\n") - 1 + (0 if breaks else self.column))


class Splice(NamedTuple):
    """What lay between `start` and `old_end` was replaced by what now lies between `start` and `new_end`."""

    start: Place
    old_end: Place
    new_end: Place

    def moved(self, place: Place) -> Place:
        """Where a place in the old text is in the new. One that was replaced is after what replaced it."""
        if place < self.old_end:
            return place if place < self.start else self.new_end
        shift = self.new_end.column - self.old_end.column if place.line == self.old_end.line else 0
        return Place(place.line + self.new_end.line - self.old_end.line, place.column + shift)


class _Step(NamedTuple):
    """What one undo or redo does: the edits from last to first, and then the state to go back to."""

    edits: list[tuple[Place, Place, str]]
    anchor: Place
    caret: Place
    version: int


class TextBuffer:
    def __init__(self) -> None:
        self.lines = [""]
        self.caret = self.anchor = Place()  # the anchor is the other end of the selection
        self.splices: list[Splice] = []  # for whoever shows the text to take
        self.version = 0  # new with each edit, and brought back by undo
        self.past: deque[_Step] = deque(maxlen=_MAX_UNDO)
        self.future: deque[_Step] = deque()
        self._edit_count = 0
        self._run = ""  # the kind of the last edit, if another of its kind would be undone with it
        self._open_groups = 0

    @property
    def span(self) -> tuple[Place, Place]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def end(self) -> Place:
        return self.end_of(len(self.lines) - 1)

    def end_of(self, line: int) -> Place:
        return Place(line, len(self.lines[line]))

    def nearest(self, line: int, column: int) -> Place:
        line = max(0, min(line, len(self.lines) - 1))
        return Place(line, max(0, min(column, len(self.lines[line]))))

    def between(self, start: Place, end: Place) -> str:
        parts = self.lines[start.line : end.line + 1]
        parts[-1] = parts[-1][: end.column]
        parts[0] = parts[0][start.column :]
        return "\n".join(parts)

    def select(self, anchor: Place, caret: Place) -> None:
        self.anchor, self.caret = self.nearest(*anchor), self.nearest(*caret)
        if not self._open_groups:
            self._run = ""

    def replace(self, start: Place, end: Place, new: str, run: str = "") -> None:
        """The caret and the anchor keep their places in the text around it."""
        if start == end and not new:
            return
        run = "group" if self._open_groups else run
        if not (run and run == self._run):
            self.past.append(_Step([], self.anchor, self.caret, self.version))
        self.future.clear()
        self.past[-1].edits.append(self._splice(start, end, new))
        self.anchor, self.caret = map(self.splices[-1].moved, (self.anchor, self.caret))
        self._edit_count += 1
        self.version, self._run = self._edit_count, run

    def begin_group(self) -> None:
        """The edits from here to `end_group` are undone as one."""
        self._open_groups += 1

    def end_group(self) -> None:
        self._open_groups = max(self._open_groups - 1, 0)
        self.select(self.anchor, self.caret)

    def forget_history(self) -> None:
        self.past.clear()
        self.future.clear()
        self._run = ""

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def next_letter(self, place: Place, step: int) -> Place:
        """A line break counts as a letter."""
        column = next_letter(self.lines[place.line], place.column, step)
        if column != place.column or not 0 <= place.line + step < len(self.lines):
            return Place(place.line, column)
        return Place(place.line + 1, 0) if step > 0 else self.end_of(place.line - 1)

    def next_word(self, place: Place, step: int) -> Place:
        """The end of the next word, or the start of the one before. It stops at each end of a line."""
        text = self.lines[place.line]
        column = _skip(text, place.column, step, False)
        if 0 <= (inside := column - (step < 0)) < len(text):
            column = word_around(text, inside)[step > 0]
        return self.next_letter(place, step) if column == place.column else Place(place.line, column)

    def word_at(self, place: Place) -> tuple[Place, Place]:
        start, end = word_around(self.lines[place.line], place.column)
        return Place(place.line, start), Place(place.line, end)

    def _splice(self, start: Place, end: Place, new: str) -> tuple[Place, Place, str]:
        """Returns the arguments that would take it back."""
        lines, old, new_end = self.lines, self.between(start, end), start.after(new)
        joined = lines[start.line][: start.column] + new + lines[end.line][end.column :]
        lines[start.line : end.line + 1] = joined.split("\n")
        self.splices.append(Splice(start, end, new_end))
        return start, new_end, old

    def _travel(self, towards: deque[_Step], away: deque[_Step]) -> None:
        if towards:
            step = towards.pop()
            away.append(
                _Step([self._splice(*each) for each in step.edits[::-1]], self.anchor, self.caret, self.version)
            )
            self.anchor, self.caret, self.version, self._run = step.anchor, step.caret, step.version, ""


def tidy(text: str) -> str:
    """Every kind of line break becomes a newline, and control characters other than tabs go."""
    is_tidy = text.replace("\n", "").replace("\t", "").isprintable()  # far quicker to ask than to search
    return text if is_tidy else _UNPRINTABLE.sub("", _OTHER_BREAKS.sub("\n", text))


def one_line(text: str) -> str:
    """Line breaks and tabs inside it become spaces, and other control characters go."""
    return tidy(text).strip("\n").replace("\n", " ").replace("\t", " ")


def word_around(text: str, index: int) -> tuple[int, int]:
    start, end = _skip(text, index, -1, True), _skip(text, index, 1, True)
    if text[start:end].isascii():
        return start, end
    places = word_boundaries(text[start:end])  # Thai and Japanese have no spaces, so it takes a dictionary
    after = step_among(places, index - start, 1)
    return start + step_among(places, after, -1), start + after


def _skip(text: str, index: int, step: int, is_word: bool) -> int:
    while 0 <= (ahead := index - (step < 0)) < len(text) and _is_word(text[ahead]) == is_word:
        index += step
    return index


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_" or is_mark(character)
