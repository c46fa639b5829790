"""Where a `TextEdit`'s lines are: wrapping, scrolling, and going between places and points."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from math import ceil, inf
from typing import TYPE_CHECKING, Any

from framework.core import Rect2, Vector2
from framework.core.vector2 import vector
from framework.text.boundaries import step_among
from framework.text.glyphs import Strip
from framework.text.line import Line
from framework.text.paragraph import Paragraph, Span
from framework.ui.containers.scrolling import BOTH_WAYS, ONLY_DOWN
from framework.ui.enums import TextDirection
from framework.ui.text_edit.rows import Rows
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.typesetting import fields_of, strips_of
from framework.ui.widgets.text_buffer import Place, Splice

if TYPE_CHECKING:
    from framework.ui.text_edit.text_edit import TextEdit

MEASURED_WHOLE = 200  # a text of more lines is shaped only where it is looked at
_MOST_SHAPED = 512


class View:
    def __init__(self, edit: TextEdit) -> None:
        self._state: Any = edit._fw  # which lets go of the TextEdit when that is freed, so there is no cycle
        self.rows = Rows(1)
        self.top, self.above = 0, 0.0  # the first line in view, and how much of it has scrolled away
        self.wants_caret = False
        self._wrap_width = inf
        self._shaped: dict[str, list[Line]] = {}
        self._is_arranging = False
        self.strips_between = lru_cache(_MOST_SHAPED // 4)(_strips_between)

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.edit,), {"rows": self.rows}

    @property
    def edit(self) -> TextEdit:
        return self._state.node  # type: ignore[no-any-return]

    @property
    def row_height(self) -> float:
        look = self.edit._fw_look
        return max(float(look.line_height + look["line_spacing"]), 1.0)

    @property
    def box(self) -> StyleBox:
        return self.edit._fw_look["normal" if self.edit.editable else "read_only"]  # type: ignore[no-any-return]

    @property
    def page(self) -> int:
        """How many whole rows it has room for."""
        self.settle()
        return max(int(self.edit._fw_bars.view.size.y // self.row_height), 1)

    # Lines

    def forget_shapes(self) -> None:
        self._shaped = {}
        self.rows.forget()

    def splice(self, splice: Splice) -> None:
        self.rows.splice(splice)
        if splice.start.line < self.top:
            start = Place(self.top, 0)
            self.top = splice.moved(start).line if start >= splice.old_end else min(self.top, splice.new_end.line)

    def shape(self, text: str) -> list[Line]:
        if (rows := self._shaped.get(text)) is None:
            if len(self._shaped) >= _MOST_SHAPED:
                self._shaped.clear()
            edit, strips = self.edit, strips_of(self.edit, self.edit._fw_look)
            tab = edit.get_tab_size() * strips[" "].width
            shaped = Paragraph([Span(text, strips.shaper)], strips.direction, (tab,), fields_of(edit, text))
            rows = self._shaped[text] = shaped.wrap(self._wrap_width, edit.autowrap_mode, trims=False)
        return rows

    def rows_of(self, line: int) -> list[Line]:
        rows = self.shape(self.edit._fw_composed(line))
        self.rows.note(line, len(rows), ceil(max([row.width for row in rows]) - 1e-3))
        return rows

    def wrap_index(self, place: Place) -> int:
        return max(bisect_right(self.rows_of(place.line), place.column, key=lambda row: row.start) - 1, 0)

    def measure(self, first: int = 0, end: int | None = None) -> None:
        for line in self.rows.unmeasured(first, len(self.rows.counts) if end is None else end):
            self.rows_of(line)

    def content_size(self) -> Vector2:
        edit = self.edit
        if edit._fw_shows_placeholder():
            rows = [row for text in edit._fw_placeholder_lines() for row in self.shape(text)]
            count, widest = len(rows), float(ceil(max(row.width for row in rows)))
        else:
            count, widest = self.rows.total, self.rows.widest
        return vector(0 if edit.wrap_mode else widest + edit._fw_look["wrap_offset"], count * self.row_height)

    def measure_for(self, width: float, is_whole: bool) -> None:
        """The lines in view and near it, and the last ones, so that the end of the bar is the end of the text."""
        edit, count = self.edit, len(self.rows.counts)
        wrap_width = width - edit._fw_look["wrap_offset"]
        if (wrap_width := wrap_width if edit.wrap_mode and wrap_width > 0 else inf) != self._wrap_width:
            self._wrap_width = wrap_width
            self.forget_shapes()
        if is_whole or count <= MEASURED_WHOLE:
            self.measure()
            self.rows.widest = max(self.rows.widths)
        else:
            page = int(edit._fw_layout.height // self.row_height) + 2
            for line in (self.top, edit._fw_editor.caret.line if self.wants_caret else self.top, count):
                self.measure(line - page * bool(edit.wrap_mode), line + page)

    # Scrolling

    def settle(self) -> None:
        edit = self.edit
        edit._fw_bars._fw_layout.require()
        if edit._fw_gui is None and not self._is_arranging:
            self.arrange()

    def arrange(self) -> None:
        edit, bars, height = self.edit, self.edit._fw_bars, self.row_height
        room, gutter = self.box.get_content_rect(edit.size), bars.thickness(1) + edit._fw_look["bar_separation"]
        has_bar = bars.vertical.visible and not edit.scroll_fit_content_height
        self.measure_for(room.size.x - gutter * has_bar, edit.scroll_fit_content_height)
        if edit.wrap_mode and has_bar != (self.content_size().y > room.size.y):
            self.measure_for(room.size.x - gutter * (not has_bar), False)
        content = self.content_size()
        if edit.scroll_past_end_of_file:
            content += vector(0, max(room.size.y - height, 0))
        wanted, self._is_arranging = self.rows.first_row_of(self.top) * height + self.above, True
        try:
            bars.unit = vector(1, height)
            bars.arrange(room, content, ONLY_DOWN if edit.wrap_mode else BOTH_WAYS, edit._fw_look["bar_separation"])
            if edit._fw_gui is not None and bars.offset.y != wanted:
                bars.offset = bars.offset.with_y(wanted)
            if self.wants_caret and edit._fw_gui is not None:
                self.wants_caret = False
                self._reveal_caret()
        finally:
            self._is_arranging = False
        if edit._fw_gui is not None:
            self._note_top()

    def scrolled(self) -> None:
        if not self._is_arranging:
            self._note_top()
            if len(self.rows.counts) > MEASURED_WHOLE:
                self.edit._fw_bars.queue_sort()

    def scroll_to(self, line: int, above: float) -> None:
        self.settle()
        self.top, self.above, self.wants_caret = line, above, False
        self.edit._fw_bars.queue_sort()

    def _reveal_caret(self) -> None:
        edit = self.edit
        place = Place(edit._fw_editor.caret.line, edit._fw_shown_column())
        row = self.rows_of(place.line)[self.wrap_index(place)]
        along = abs(row.width * self.starts_on_the_right(row) - row.caret_x(place.column))
        top = self.row_index(place) * self.row_height
        edit._fw_bars.reveal(Rect2(along, top, edit._fw_look["wrap_offset"], self.row_height))

    def _note_top(self) -> None:
        y, height = self.edit._fw_bars.vertical.value * self.row_height, self.row_height
        self.top, _ = self.rows.line_at(int((y + 0.5) // height))
        self.above = round(y) - self.rows.first_row_of(self.top) * height

    # Places and points, in the coordinates of the whole text

    @property
    def origin(self) -> Vector2:
        """Where the text's corner is in the TextEdit."""
        self.settle()
        return self.edit._fw_bars.view.position - self.edit._fw_bars.offset

    def starts_on_the_right(self, row: Line) -> bool:
        """In Godot, only a mirrored layout puts lines there."""
        edit = self.edit
        if not edit._fw_look.is_godot and (row.paragraph.text or edit.text_direction is not TextDirection.AUTO):
            return row.is_rtl
        return edit.is_layout_rtl()

    def left_of(self, row: Line) -> float:
        """A row that starts on the right scrolls the other way, so that scrolling shows the end of every row."""
        if not self.starts_on_the_right(row):
            return 0.0
        bars = self.edit._fw_bars
        return bars.view.size.x + 2 * bars.offset.x - ceil(row.width) - float(self.edit._fw_look["caret_width"])

    def row_index(self, place: Place) -> int:
        return self.wrap_index(place) + self.rows.first_row_of(place.line)

    def x_of(self, place: Place) -> float:
        row = self.rows_of(place.line)[self.wrap_index(place)]
        return self.left_of(row) + row.caret_x(place.column)

    def caret_rect(self) -> Rect2:
        place = Place(self.edit._fw_editor.caret.line, self.edit._fw_shown_column())
        return Rect2(self.x_of(place), self.row_index(place) * self.row_height, 0, self.row_height)

    def place_in(self, line: int, wrap_index: int, x: float) -> Place:
        rows = self.rows_of(line)
        row = rows[min(wrap_index, len(rows) - 1)]
        return Place(line, min(row.index_at(x - self.left_of(row)), last_column_of(row)))

    def place_at(self, point: Vector2) -> Place:
        return self.place_in(*self.rows.line_at(int(point.y // self.row_height)), point.x)

    def place_below(self, place: Place, rows: int, x: float) -> Place:
        """From the first row or the last, it goes to that end of the text."""
        self.measure(place.line + min(rows, 0), place.line + max(rows, 0) + 1)
        index = self.row_index(place)
        if index == (self.rows.total - 1 if rows > 0 else 0):
            return self.edit._fw_editor.end if rows > 0 else Place()
        return self.place_in(*self.rows.line_at(index + rows), x)


def last_column_of(row: Line) -> int:
    """The end of a row that wraps is the start of the next."""
    is_last = row.end == len(row.paragraph.text)
    return row.end if is_last else step_among(row.paragraph.letters, row.end, -1)


def _strips_between(row: Line, left: float, right: float) -> list[Strip]:
    return [row.whole] if left <= 0 and row.width <= right else [row.strip(*each) for each in row.between(left, right)]
