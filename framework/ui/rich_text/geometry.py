"""The methods of `RichTextLabel` that say where its paragraphs and lines are, and scroll to them."""

from __future__ import annotations

from functools import reduce
from math import ceil
from typing import TYPE_CHECKING

from framework.core import Rect2, Rect2i, Vector2i

if TYPE_CHECKING:
    from framework.ui.rich_text.label import RichTextLabel


def get_paragraph_count(self: RichTextLabel) -> int:
    """How many paragraphs it has. A table is in one."""
    return len(self._fw_document.passages)


def get_line_count(self: RichTextLabel) -> int:
    """How many lines they wrap to."""
    return self._fw_view.settled().line_count


def get_content_height(self: RichTextLabel) -> float:
    """The height of all its content."""
    return self._fw_view.settled().height


def get_content_width(self: RichTextLabel) -> float:
    """The width of its widest line."""
    return self._fw_view.settled().width


def get_paragraph_offset(self: RichTextLabel, paragraph: int) -> float:
    """How far down a paragraph starts."""
    return self._fw_view.settled().top_of(self._fw_document.passages[paragraph])


def get_line_offset(self: RichTextLabel, line: int) -> float:
    """How far down a line starts."""
    return self._fw_view.settled().span_of_line(line)[0]


def get_line_height(self: RichTextLabel, line: int) -> float:
    """The height of a line."""
    top, bottom = self._fw_view.settled().span_of_line(line)
    return bottom - top


def get_line_width(self: RichTextLabel, line: int) -> float:
    """The width of a line's text."""
    _, row = self._fw_view.settled().line(line)
    return 0 if row is None else ceil(row.line.width - 1e-3)


def get_line_range(self: RichTextLabel, line: int) -> Vector2i:
    """The first character of a line, and the one after its last."""
    page = self._fw_view.settled()
    return Vector2i(*map(page.letter_of_serial, page.serials_of_line(line)))


def get_character_line(self: RichTextLabel, character: int) -> int:
    """The line that a character is on."""
    page = self._fw_view.settled()
    return page.line_of_serial(page.serial_of_letter(character))


def get_character_paragraph(self: RichTextLabel, character: int) -> int:
    """The paragraph that a character is in."""
    page = self._fw_page
    return page.index_of_serial(page.serial_of_letter(character))


def get_visible_paragraph_count(self: RichTextLabel) -> int:
    """How many paragraphs are in view, at least in part."""
    return len({sheet for sheet, _ in self._fw_view.rows_shown()})


def get_visible_line_count(self: RichTextLabel) -> int:
    """How many lines are."""
    return len(self._fw_view.rows_shown())


def get_visible_content_rect(self: RichTextLabel) -> Rect2i:
    """The rectangle round those lines."""
    rects = [rect for _, rect in self._fw_view.rows_shown()] or [Rect2()]
    corner, size = reduce(Rect2.merge, rects)
    return Rect2i(*map(int, (*corner, *size)))


def scroll_to_line(self: RichTextLabel, line: int) -> None:
    """Scrolls a line to the top, or as near as it goes."""
    self._fw_view.scroll_to(self.get_line_offset(min(max(line, 0), self.get_line_count() - 1)))


def scroll_to_paragraph(self: RichTextLabel, paragraph: int) -> None:
    """Scrolls a paragraph to the top."""
    self._fw_view.scroll_to(self.get_paragraph_offset(min(max(paragraph, 0), self.get_paragraph_count() - 1)))
