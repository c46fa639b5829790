"""The methods of `TextEdit` that read and change its lines."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from framework.core import Vector2i
from framework.ui.enums import SearchFlags
from framework.ui.theme.text import as_text
from framework.ui.widgets.text_buffer import Place

if TYPE_CHECKING:
    from framework.ui.text_edit.text_edit import TextEdit


def get_line_count(self: TextEdit) -> int:
    """How many lines it has, which is at least one."""
    return len(self._fw_editor.lines)


def get_line(self: TextEdit, line: int) -> str:
    """The text of a line."""
    return self._fw_editor.lines[self._fw_checked(line).line]


def set_line(self: TextEdit, line: int, new_text: str) -> None:
    """Replaces the text of a line. A caret on it keeps its column, if it can."""
    editor = self._fw_editor
    self._fw_edit(
        self._fw_checked(line), editor.end_of(line), new_text, lambda old, new: old if old.line == line else new
    )


def insert_line_at(self: TextEdit, line: int, text: str) -> None:
    """Adds a line before this one."""
    self.insert_text(text + "\n", line, 0)


def remove_line_at(self: TextEdit, line: int) -> None:
    """Removes a line."""
    editor, start = self._fw_editor, self._fw_checked(line)
    is_last = line == self.get_line_count() - 1
    end = editor.next_letter(editor.end_of(line), 1)
    start = editor.next_letter(start, -1) if is_last else start
    self._fw_edit(start, end, "", lambda old, new: old if old.line == line else new)


def swap_lines(self: TextEdit, from_line: int, to_line: int) -> None:
    """Exchanges two lines. The caret goes with its own."""
    editor, texts = self._fw_editor, (self.get_line(from_line), self.get_line(to_line))
    other = {from_line: to_line, to_line: from_line}
    ends = [Place(other.get(line, line), column) for line, column in (editor.anchor, editor.caret)]
    editor.begin_group()
    for line, text in zip((to_line, from_line), texts, strict=True):
        editor.replace(Place(line, 0), editor.end_of(line), text)
    editor.end_group()
    self._fw_select_in_place(*ends)


def insert_text(self: TextEdit, text: str, line: int, column: int) -> None:
    """Adds text at a place."""
    self._fw_edit(place := self._fw_checked(line, column), place, text)


def remove_text(self: TextEdit, from_line: int, from_column: int, to_line: int, to_column: int) -> None:
    """Removes what is between two places."""
    start, end = sorted((self._fw_checked(from_line, from_column), self._fw_checked(to_line, to_column)))
    self._fw_edit(start, end, "")


def get_first_non_whitespace_column(self: TextEdit, line: int) -> int:
    """How many spaces and tabs a line starts with."""
    return len(text := self.get_line(line)) - len(text.lstrip(" \t"))


def get_indent_level(self: TextEdit, line: int) -> int:
    """The same, with each tab as `get_tab_size()` spaces."""
    blanks = self.get_line(line)[: self.get_first_non_whitespace_column(line)]
    return len(blanks) + blanks.count("\t") * (self._fw_tab_size - 1)


def search(self: TextEdit, text: str, flags: SearchFlags, from_line: int, from_column: int) -> Vector2i:
    """The column and line of the next match, going round the end; or (-1, -1)."""
    found = _find(self._fw_editor.lines, as_text(text), flags, self._fw_checked(from_line, from_column))
    return Vector2i(-1, -1) if found is None else Vector2i(found.column, found.line)


def _find(lines: list[str], text: str, flags: SearchFlags, start: Place) -> Place | None:
    """The nearest match from a place on, going round the end of the text."""
    word = rf"(?<!\w){re.escape(text)}(?!\w)" if flags & SearchFlags.WHOLE_WORDS else re.escape(text)
    pattern = re.compile(f"(?={word})", 0 if flags & SearchFlags.MATCH_CASE else re.IGNORECASE)
    step = -1 if flags & SearchFlags.BACKWARDS else 1
    for distance in range(len(lines) + 1 if text else 0):
        line = (start.line + distance * step) % len(lines)
        for column in [found.start() for found in pattern.finditer(lines[line])][::step]:
            if distance or (column - start.column) * step >= 0:
                return Place(line, column)
    return None
