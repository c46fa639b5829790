"""The methods of `TextEdit` that say where its rows are, and scroll to them."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from framework.core import Rect2i, Vector2, Vector2i
from framework.core.vector2 import Vector2Like, as_vector

if TYPE_CHECKING:
    from framework.ui.text_edit.text_edit import TextEdit


def get_line_height(self: TextEdit) -> float:
    """From one row to the next."""
    return self._fw_view.row_height


def get_line_width(self: TextEdit, line: int, wrap_index: int = -1) -> float:
    """The width of one of a line's rows, or by default of the widest."""
    rows = self._fw_rows_of(line)
    return ceil(max(row.width for row in (rows if wrap_index < 0 else [rows[wrap_index]])) - 1e-3)


def get_line_wrapped_text(self: TextEdit, line: int) -> list[str]:
    """The text of each of a line's rows."""
    return [row.text for row in self._fw_rows_of(line)]


def get_line_wrap_count(self: TextEdit, line: int) -> int:
    """How many times a line wraps."""
    return len(self._fw_rows_of(line)) - 1


def is_line_wrapped(self: TextEdit, line: int) -> bool:
    """Whether it wraps at all."""
    return self.get_line_wrap_count(line) > 0


def get_line_wrap_index_at_column(self: TextEdit, line: int, column: int) -> int:
    """Which of its line's rows a place is on."""
    self._fw_view.settle()
    return self._fw_view.wrap_index(self._fw_checked(line, column))


def get_caret_wrap_index(self: TextEdit) -> int:
    """Which of its line's rows the caret is on."""
    return self.get_line_wrap_index_at_column(*self._fw_editor.caret)


def get_total_visible_line_count(self: TextEdit) -> int:
    """How many rows the whole text has."""
    self._fw_view.settle()
    if self.wrap_mode:
        self._fw_view.measure()
        self._fw_bars.queue_sort()
    return self._fw_view.rows.total


def get_line_column_at_pos(self: TextEdit, position: Vector2Like) -> Vector2i:
    """The column and line that are nearest to a point of it."""
    line, column = self._fw_place_at(as_vector(position))
    return Vector2i(column, line)


def get_word_at_pos(self: TextEdit, position: Vector2Like) -> str:
    """The word at a point of it."""
    return self._fw_editor.between(*self._fw_editor.word_at(self._fw_place_at(as_vector(position))))


def get_rect_at_line_column(self: TextEdit, line: int, column: int) -> Rect2i:
    """The room of the letter before a place, or of a row's first. Out of view, its position is (-1, -1)."""
    view, origin, place = self._fw_view, self._fw_view.origin, self._fw_checked(line, column)
    row, top = view.rows_of(line)[view.wrap_index(place)], origin.y + view.row_index(place) * view.row_height
    if not -view.row_height < top - self._fw_bars.view.position.y < self._fw_bars.view.size.y:
        return Rect2i(-1, -1, 0, 0)
    left, right = next(iter(row.ranges(start := max(column - 1, row.start), start + 1)), (0, 0))
    x, y = origin.x + view.left_of(row) + left, top + self._fw_look["line_spacing"] // 2
    return Rect2i(int(x), int(y), int(right - left), int(view.row_height))


def get_pos_at_line_column(self: TextEdit, line: int, column: int) -> Vector2i:
    """The bottom left corner of that."""
    rect = self.get_rect_at_line_column(line, column)
    return Vector2i(rect.position.x, rect.end.y)


def get_caret_draw_pos(self: TextEdit) -> Vector2:
    """The foot of the caret."""
    return self._fw_caret_rect().end


def get_scroll_pos_for_line(self: TextEdit, line: int, wrap_index: int = 0) -> float:
    """The `scroll_vertical` that would put a row at the top."""
    self._fw_view.settle()
    return self._fw_view.rows.first_row_of(self._fw_checked(line).line) + wrap_index


def get_visible_line_count(self: TextEdit) -> int:
    """How many whole rows it has room for."""
    return self._fw_view.page


def get_first_visible_line(self: TextEdit) -> int:
    """The line at the top of the view."""
    self._fw_view.settle()
    return self._fw_view.top


def get_last_full_visible_line(self: TextEdit) -> int:
    """The line of the last whole row in view."""
    bottom = self.scroll_vertical + self._fw_bars.view.size.y / self.get_line_height()
    return self._fw_view.rows.line_at(int(bottom + 1e-3) - 1)[0]


def set_line_as_first_visible(self: TextEdit, line: int, wrap_index: int = 0) -> None:
    """Scrolls a row to the top."""
    _scroll_row(self, line, wrap_index, 0)


def set_line_as_center_visible(self: TextEdit, line: int, wrap_index: int = 0) -> None:
    """Scrolls a row to the middle."""
    _scroll_row(self, line, wrap_index, self._fw_view.page // 2 * self.get_line_height())


def set_line_as_last_visible(self: TextEdit, line: int, wrap_index: int = 0) -> None:
    """Scrolls a row to the bottom."""
    self._fw_view.settle()
    _scroll_row(self, line, wrap_index, self._fw_bars.view.size.y - self.get_line_height())


def is_caret_visible(self: TextEdit) -> bool:
    """Whether the caret is in view."""
    point = self._fw_caret_rect().get_center()
    return self._fw_bars.view.grow(1).has_point(point)


def adjust_viewport_to_caret(self: TextEdit) -> None:
    """Scrolls as little as shows the caret."""
    self._fw_view.wants_caret = True
    self._fw_bars.queue_sort()


def center_viewport_to_caret(self: TextEdit) -> None:
    """Scrolls the caret to the middle."""
    self.set_line_as_center_visible(self.get_caret_line(), self.get_caret_wrap_index())


def _scroll_row(edit: TextEdit, line: int, wrap_index: int, down: float) -> None:
    edit._fw_view.scroll_to(edit._fw_checked(line).line, wrap_index * edit.get_line_height() - down)
