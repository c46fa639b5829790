"""`TextEdit`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from math import ceil
from typing import Any

from framework.core import Property, Rect2, Rect2i, Signal, Vector2, Vector2i
from framework.core.conversions import checked, not_nan, positive
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.input import InputEvent, InputEventKey, Key
from framework.input.controls import CTRL, SHIFT
from framework.text.line import Line
from framework.ui.containers.scrolling import Scrolling
from framework.ui.enums import (
    AutowrapMode,
    CaretType,
    LineWrappingMode,
    SearchFlags,
    StructuredTextParser,
    TextDirection,
)
from framework.ui.events import is_press_of, key_of
from framework.ui.text_edit.drawing import draw
from framework.ui.text_edit.search import find
from framework.ui.text_edit.view import View, last_column_of
from framework.ui.theme.text import as_text
from framework.ui.widgets.line_keys import meaning_of
from framework.ui.widgets.text_buffer import Place, Splice, tidy
from framework.ui.widgets.text_field import TextField

_ROW_STEPS = {"up": -1, "down": 1, "page_up": -1, "page_down": 1}
_PAD_STEPS = {"ui_up": Vector2.UP, "ui_down": Vector2.DOWN, "ui_left": Vector2.LEFT, "ui_right": Vector2.RIGHT}


class TextEdit(TextField, Scrolling):
    """A field for text of many lines. Lines and columns count from 0, and a row is a line or a wrapped part of one."""

    text_changed = Signal[()]()
    """Emitted once, late in a frame in which it was edited in any way but setting `text`."""
    text_set = Signal[()]()
    """Emitted when `text` is set, and by `clear`."""
    lines_edited_from = Signal[int, int]()
    """Emitted at each edit, with the line on which the changed part ended before, and the one on which it ends now."""
    caret_changed = Signal[()]()
    """Emitted once, late in a frame in which the caret moved."""

    wrap_mode = Property(LineWrappingMode.NONE, LineWrappingMode, "_fw_look_changed")
    """With BOUNDARY, long lines wrap and it does not scroll sideways."""
    autowrap_mode = Property(AutowrapMode.WORD_SMART, AutowrapMode, "_fw_look_changed")
    """Where they may break."""
    tab_input_mode = False
    """Whether Tab types a tab. Ctrl+Tab and Shift+Tab then still move the focus."""
    empty_selection_clipboard_enabled = True
    """Whether copying or cutting with nothing selected takes the caret's line."""
    scroll_fit_content_height = Property(False, bool, "_fw_look_changed")
    """Whether it asks for the height of all its text."""
    scroll_fit_content_width = Property(False, bool, "_fw_look_changed")
    """Whether it asks for the width of its longest line."""
    scroll_past_end_of_file = Property(False, bool, "_fw_look_changed")
    """Whether the last line can scroll to the top."""
    caret_type = Property(CaretType.LINE, CaretType)
    """The caret's shape."""
    caret_draw_when_editable_disabled = Property(False, bool)
    """Whether it has a caret while it is read-only."""
    highlight_current_line = Property(False, bool)
    """Whether the caret's line has a band behind it."""
    draw_spaces = Property(False, bool)
    """Whether spaces show as dots."""
    draw_tabs = Property(False, bool)
    """Whether tabs show as dashes."""
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way its lines run."""
    language = Property("", as_text, "_fw_look_changed")
    """Such as "ja", for letter shapes and line breaks. By default it is the player's."""
    structured_text_bidi_override = Property(StructuredTextParser.DEFAULT, StructuredTextParser, "_fw_look_changed")
    """Keeps the parts of a path, an address or a list in order."""
    structured_text_bidi_override_options = Property[tuple[Any, ...]]((), tuple, "_fw_look_changed")

    _fw_copied = (*TextField._fw_copied, "_fw_tab_size", "_fw_overtypes")
    _fw_tab_size = 4
    _fw_overtypes = _fw_has_news = _fw_was_edited = False
    _fw_saved_version = 0
    _fw_known_caret = Place()
    _fw_aim: tuple[Place, float] | None = None  # the x that the caret keeps to, while it only goes up and down

    # The text

    @property
    def text(self) -> str:
        """Setting it puts the caret at the start. That can be undone if it is editable, and in a tree."""
        return "\n".join(self._fw_editor.lines)

    @text.setter
    def text(self, text: str) -> None:
        editor, text = self._fw_editor, tidy(as_text(text))
        self.cancel_ime()
        editor.replace(Place(), editor.end, text)
        editor.select(Place(), Place())
        if not (self.editable and self.is_inside_tree()):
            editor.forget_history()
        was_edited = self._fw_was_edited
        self._fw_wake()
        self._fw_was_edited = was_edited
        self.text_set.emit()

    def clear(self) -> None:
        """Empties it."""
        self.text = ""

    def get_line_count(self) -> int:
        """How many lines it has, which is at least one."""
        return len(self._fw_editor.lines)

    def get_line(self, line: int) -> str:
        """The text of a line."""
        return self._fw_editor.lines[self._fw_checked(line).line]

    def set_line(self, line: int, new_text: str) -> None:
        """Replaces the text of a line. A caret on it keeps its column, if it can."""
        editor = self._fw_editor
        self._fw_edit(
            self._fw_checked(line), editor.end_of(line), new_text, lambda old, new: old if old.line == line else new
        )

    def insert_line_at(self, line: int, text: str) -> None:
        """Adds a line before this one."""
        self.insert_text(text + "\n", line, 0)

    def remove_line_at(self, line: int) -> None:
        """Removes a line."""
        editor, start = self._fw_editor, self._fw_checked(line)
        is_last = line == self.get_line_count() - 1
        end = editor.next_letter(editor.end_of(line), 1)
        self._fw_edit(
            editor.next_letter(start, -1) if is_last else start,
            end,
            "",
            lambda old, new: old if old.line == line else new,
        )

    def swap_lines(self, from_line: int, to_line: int) -> None:
        """Exchanges two lines. The caret goes with its own."""
        editor, texts, other = (
            self._fw_editor,
            (self.get_line(from_line), self.get_line(to_line)),
            {from_line: to_line, to_line: from_line},
        )
        ends = [Place(other.get(line, line), column) for line, column in (editor.anchor, editor.caret)]
        editor.begin_group()
        for line, text in zip((to_line, from_line), texts, strict=True):
            editor.replace(Place(line, 0), editor.end_of(line), text)
        editor.end_group()
        self._fw_select_in_place(*ends)

    def insert_text(self, text: str, line: int, column: int) -> None:
        """Adds text at a place."""
        self._fw_edit(place := self._fw_checked(line, column), place, text)

    def remove_text(self, from_line: int, from_column: int, to_line: int, to_column: int) -> None:
        """Removes what is between two places."""
        start, end = sorted((self._fw_checked(from_line, from_column), self._fw_checked(to_line, to_column)))
        self._fw_edit(start, end, "")

    def get_first_non_whitespace_column(self, line: int) -> int:
        """How many spaces and tabs a line starts with."""
        return len(text := self.get_line(line)) - len(text.lstrip(" \t"))

    def get_indent_level(self, line: int) -> int:
        """The same, with each tab as `get_tab_size()` spaces."""
        blanks = self.get_line(line)[: self.get_first_non_whitespace_column(line)]
        return len(blanks) + blanks.count("\t") * (self._fw_tab_size - 1)

    def get_tab_size(self) -> int:
        """How many spaces there are between tab stops."""
        return self._fw_tab_size

    def set_tab_size(self, size: int) -> None:
        """Sets that."""
        self._fw_tab_size = ceil(checked("the tab size", size, positive))
        self._fw_look_changed()

    def search(self, text: str, flags: SearchFlags, from_line: int, from_column: int) -> Vector2i:
        """The column and line of the next match, going round the end; or (-1, -1)."""
        found = find(self._fw_editor.lines, as_text(text), flags, self._fw_checked(from_line, from_column))
        return Vector2i(-1, -1) if found is None else Vector2i(found.column, found.line)

    # What keys do

    def backspace(self) -> None:
        """Removes the selection, or the letter before the caret. As with these others, it must be editable."""
        self._fw_obey("erase left")

    def cut(self) -> None:
        """Moves the selection to the clipboard."""
        self._fw_obey("cut")

    def copy(self) -> None:
        """Copies the selection to the clipboard."""
        self._fw_obey("copy")

    def paste(self) -> None:
        """Puts the clipboard's text in place of the selection."""
        self._fw_obey("paste")

    def undo(self) -> None:
        """Takes back the last edit, or the last run of typing."""
        self._fw_obey("undo")

    def redo(self) -> None:
        """Makes an undone edit again."""
        self._fw_obey("redo")

    def begin_complex_operation(self) -> None:
        """The edits from here to `end_complex_operation` are undone as one."""
        self._fw_editor.begin_group()

    def end_complex_operation(self) -> None:
        """Ends that."""
        self._fw_editor.end_group()

    def clear_undo_history(self) -> None:
        """Forgets what could be undone and redone."""
        self._fw_editor.forget_history()

    def get_version(self) -> int:
        """A number that each edit changes, and undo brings back."""
        return self._fw_editor.version

    def tag_saved_version(self) -> None:
        """Notes the present version as saved."""
        self._fw_saved_version = self.get_version()
        self._fw_editor.select(self._fw_editor.anchor, self._fw_editor.caret)  # so that undo can stop here

    def get_saved_version(self) -> int:
        """While `get_version()` differs from this, there is something to save."""
        return self._fw_saved_version

    def is_overtype_mode_enabled(self) -> bool:
        """Whether typing replaces the next letter. The Insert key switches it."""
        return self._fw_overtypes

    def set_overtype_mode_enabled(self, enabled: bool) -> None:
        """Sets that."""
        self._fw_overtypes = enabled
        self.queue_redraw()

    # The caret and the selection

    def get_caret_line(self) -> int:
        """The line that the caret is on."""
        return self._fw_editor.caret.line

    def get_caret_column(self) -> int:
        """How many code points of its line are before the caret."""
        return self._fw_editor.caret.column

    def set_caret_line(self, line: int, adjust_viewport: bool = True) -> None:
        """Moves the caret, and with it that end of any selection."""
        self._fw_put_caret(Place(line, self.get_caret_column()), adjust_viewport)

    def set_caret_column(self, column: int, adjust_viewport: bool = True) -> None:
        """Moves the caret along its line."""
        self._fw_put_caret(Place(self.get_caret_line(), column), adjust_viewport)

    def select(self, origin_line: int, origin_column: int, caret_line: int, caret_column: int) -> None:
        """Selects from one place to another."""
        self._fw_select_in_place(Place(origin_line, origin_column), Place(caret_line, caret_column))

    def select_word_under_caret(self) -> None:
        """Selects the word that the caret touches."""
        self._fw_select_in_place(*self._fw_editor.word_at(self._fw_editor.caret))

    def get_word_under_caret(self) -> str:
        """That word."""
        return self._fw_editor.between(*self._fw_editor.word_at(self._fw_editor.caret))

    def delete_selection(self) -> None:
        """Removes the selected text."""
        self._fw_insert("")

    def get_selection_from_line(self) -> int:
        """The line on which the selection starts."""
        return self._fw_editor.span[0].line

    def get_selection_to_line(self) -> int:
        """The line on which it ends."""
        return self._fw_editor.span[1].line

    def get_selection_origin_line(self) -> int:
        """The line of the selection's end that the caret is not at."""
        return self._fw_editor.anchor.line

    def get_selection_origin_column(self) -> int:
        """The column of that end."""
        return self._fw_editor.anchor.column

    # Rows

    def get_line_height(self) -> float:
        """From one row to the next."""
        return self._fw_view.row_height

    def get_line_width(self, line: int, wrap_index: int = -1) -> float:
        """The width of one of a line's rows, or by default of the widest."""
        rows = self._fw_rows_of(line)
        return ceil(max(row.width for row in (rows if wrap_index < 0 else [rows[wrap_index]])) - 1e-3)

    def get_line_wrapped_text(self, line: int) -> list[str]:
        """The text of each of a line's rows."""
        return [row.text for row in self._fw_rows_of(line)]

    def get_line_wrap_count(self, line: int) -> int:
        """How many times a line wraps."""
        return len(self._fw_rows_of(line)) - 1

    def is_line_wrapped(self, line: int) -> bool:
        """Whether it wraps at all."""
        return self.get_line_wrap_count(line) > 0

    def get_line_wrap_index_at_column(self, line: int, column: int) -> int:
        """Which of its line's rows a place is on."""
        self._fw_view.settle()
        return self._fw_view.wrap_index(self._fw_checked(line, column))

    def get_caret_wrap_index(self) -> int:
        """Which of its line's rows the caret is on."""
        return self.get_line_wrap_index_at_column(*self._fw_editor.caret)

    def get_total_visible_line_count(self) -> int:
        """How many rows the whole text has."""
        self._fw_view.settle()
        if self.wrap_mode:
            self._fw_view.measure()
            self._fw_bars.queue_sort()
        return self._fw_view.rows.total

    def get_line_column_at_pos(self, position: Vector2Like) -> Vector2i:
        """The column and line that are nearest to a point of it."""
        line, column = self._fw_place_at(as_vector(position))
        return Vector2i(column, line)

    def get_word_at_pos(self, position: Vector2Like) -> str:
        """The word at a point of it."""
        return self._fw_editor.between(*self._fw_editor.word_at(self._fw_place_at(as_vector(position))))

    def get_rect_at_line_column(self, line: int, column: int) -> Rect2i:
        """The room of the letter before a place, or of a row's first. Out of view, its position is (-1, -1)."""
        view, origin, place = self._fw_view, self._fw_view.origin, self._fw_checked(line, column)
        row, top = view.rows_of(line)[view.wrap_index(place)], origin.y + view.row_index(place) * view.row_height
        if not -view.row_height < top - self._fw_bars.view.position.y < self._fw_bars.view.size.y:
            return Rect2i(-1, -1, 0, 0)
        left, right = next(iter(row.ranges(start := max(column - 1, row.start), start + 1)), (0, 0))
        x, y = origin.x + view.left_of(row) + left, top + self._fw_look["line_spacing"] // 2
        return Rect2i(int(x), int(y), int(right - left), int(view.row_height))

    def get_pos_at_line_column(self, line: int, column: int) -> Vector2i:
        """The bottom left corner of that."""
        rect = self.get_rect_at_line_column(line, column)
        return Vector2i(rect.position.x, rect.end.y)

    def get_caret_draw_pos(self) -> Vector2:
        """The foot of the caret."""
        return self._fw_caret_rect().end

    # Scrolling

    @property
    def scroll_vertical(self) -> float:
        """How many rows have scrolled away. Anything too large is the end."""
        view = self._fw_view
        view.settle()
        return view.rows.first_row_of(view.top) + view.above / view.row_height

    @scroll_vertical.setter
    def scroll_vertical(self, rows: float) -> None:
        view = self._fw_view
        view.settle()
        rows = min(max(checked("scroll_vertical", rows, not_nan), 0), view.rows.total)
        line, _ = view.rows.line_at(int(rows))
        view.scroll_to(line, (rows - view.rows.first_row_of(line)) * view.row_height)

    @property
    def scroll_horizontal(self) -> float:
        """How many pixels have scrolled away to the left."""
        return self._fw_bars.offset.x

    @scroll_horizontal.setter
    def scroll_horizontal(self, distance: float) -> None:
        self._fw_bars.offset = self._fw_bars.offset.with_x(checked("scroll_horizontal", distance, not_nan))

    def get_scroll_pos_for_line(self, line: int, wrap_index: int = 0) -> float:
        """The `scroll_vertical` that would put a row at the top."""
        self._fw_view.settle()
        return self._fw_view.rows.first_row_of(self._fw_checked(line).line) + wrap_index

    def get_visible_line_count(self) -> int:
        """How many whole rows it has room for."""
        return self._fw_view.page

    def get_first_visible_line(self) -> int:
        """The line at the top of the view."""
        self._fw_view.settle()
        return self._fw_view.top

    def get_last_full_visible_line(self) -> int:
        """The line of the last whole row in view."""
        bottom = self.scroll_vertical + self._fw_bars.view.size.y / self.get_line_height()
        return self._fw_view.rows.line_at(int(bottom + 1e-3) - 1)[0]

    def set_line_as_first_visible(self, line: int, wrap_index: int = 0) -> None:
        """Scrolls a row to the top."""
        self._fw_scroll_row(line, wrap_index, 0)

    def set_line_as_center_visible(self, line: int, wrap_index: int = 0) -> None:
        """Scrolls a row to the middle."""
        self._fw_scroll_row(line, wrap_index, self._fw_view.page // 2 * self.get_line_height())

    def set_line_as_last_visible(self, line: int, wrap_index: int = 0) -> None:
        """Scrolls a row to the bottom."""
        self._fw_view.settle()
        self._fw_scroll_row(line, wrap_index, self._fw_bars.view.size.y - self.get_line_height())

    def is_caret_visible(self) -> bool:
        """Whether the caret is in view."""
        point = self._fw_caret_rect().get_center()
        return self._fw_bars.view.grow(1).has_point(point)

    def adjust_viewport_to_caret(self) -> None:
        """Scrolls as little as shows the caret."""
        self._fw_view.wants_caret = True
        self._fw_bars.queue_sort()

    def center_viewport_to_caret(self) -> None:
        """Scrolls the caret to the middle."""
        self.set_line_as_center_visible(self.get_caret_line(), self.get_caret_wrap_index())

    @cached_property
    def _fw_view(self) -> View:
        return View(self)

    def _fw_checked(self, line: int, column: int = 0) -> Place:
        if self._fw_editor.nearest(line, column) != (line, column):
            raise IndexError(
                f"the text has no line {line}, column {column}: its lines are 0 to {self._fw_editor.end.line}"
            )
        return Place(line, column)

    def _fw_rows_of(self, line: int) -> list[Line]:
        self._fw_view.settle()
        return self._fw_view.rows_of(self._fw_checked(line).line)

    def _fw_scroll_row(self, line: int, wrap_index: int, down: float) -> None:
        self._fw_view.scroll_to(self._fw_checked(line).line, wrap_index * self.get_line_height() - down)

    def _fw_edit(
        self, start: Place, end: Place, text: str, choose: Callable[[Place, Place], Place] = lambda _, new: new
    ) -> None:
        """An edit by code, which does not scroll. `choose` picks between where the caret was and where it has gone."""
        self.cancel_ime()
        editor, before = self._fw_editor, (self._fw_editor.anchor, self._fw_editor.caret)
        editor.replace(start, end, tidy(as_text(text)))
        self._fw_select_in_place(*map(choose, before, (editor.anchor, editor.caret)))

    def _fw_select_in_place(self, anchor: Place, caret: Place) -> None:
        wants_caret = self._fw_view.wants_caret
        self._fw_select(anchor, caret)
        self._fw_view.wants_caret = wants_caret

    def _fw_put_caret(self, place: Place, adjust_viewport: bool) -> None:
        anchor = self._fw_editor.anchor if self.has_selection() else place
        (self._fw_select if adjust_viewport else self._fw_select_in_place)(anchor, place)

    def _fw_shows_placeholder(self) -> bool:
        return bool(self.placeholder_text) and self._fw_editor.end == (0, 0) and not self.has_ime_text()

    def _fw_placeholder_lines(self) -> list[str]:
        return tidy(self.atr(self.placeholder_text)).split("\n")

    # What it tells its bases

    def _fw_state_changed(self, splices: list[Splice]) -> None:
        view, caret = self._fw_view, self._fw_editor.caret
        for splice in splices:
            view.splice(splice)
        view.rows.splice(Splice(caret, caret, caret))  # what is being composed there may have changed
        self.adjust_viewport_to_caret()
        if self.scroll_fit_content_height or self.scroll_fit_content_width:
            self.update_minimum_size()
        if self.is_inside_tree():
            self._fw_was_edited |= bool(splices)
            if not self._fw_has_news:
                self._fw_has_news = True
                self.call_deferred(self._fw_tell_news)
        for splice in splices:
            self.lines_edited_from.emit(splice.old_end.line, splice.new_end.line)

    def _fw_tell_news(self) -> None:
        was_edited, self._fw_was_edited, self._fw_has_news = self._fw_was_edited, False, False
        has_moved, self._fw_known_caret = self._fw_known_caret != self._fw_editor.caret, self._fw_editor.caret
        if was_edited:
            self.text_changed.emit()
        if has_moved and not self._fw.is_freed:
            self.caret_changed.emit()

    def _fw_place_at(self, point: Vector2) -> Place:
        return self._fw_view.place_at(point - self._fw_view.origin)

    def _fw_caret_rect(self) -> Rect2:
        origin, rect = self._fw_view.origin, self._fw_view.caret_rect()
        return Rect2(origin + rect.position, rect.size)

    def _fw_place_after(self, move: str) -> Place:
        view, caret = self._fw_view, self._fw_editor.caret
        if move in _ROW_STEPS:
            rows = _ROW_STEPS[move] * (view.page if move.startswith("page") else 1)
            view.settle()
            x = self._fw_aim[1] if self._fw_aim and self._fw_aim[0] == caret else view.x_of(caret)
            self._fw_aim = view.place_below(caret, rows, x), x
            return self._fw_aim[0]
        self._fw_aim = None
        if not move.startswith("row"):
            return super()._fw_place_after(move)
        row = self._fw_rows_of(caret.line)[view.wrap_index(caret)]
        if move == "row_end":
            stops = last_column_of(row), len(row.paragraph.text)
        else:
            indent = self.get_first_non_whitespace_column(caret.line)
            stops = (row.start, indent) if row.start else (indent, 0)
        return Place(caret.line, stops[caret.column == stops[0]])  # a second press goes further

    def _fw_meaning_of(self, event: InputEventKey) -> str | None:
        key, held = key_of(event), event.get_modifiers_mask()
        if key == Key.TAB and not held and self.tab_input_mode and self.editable:
            return "tab"
        if key == Key.TAB and held & ~SHIFT == CTRL and self.tab_input_mode:
            return "leave backwards" if held & SHIFT else "leave"
        return "overtype" if key == Key.INSERT and not held else meaning_of(event, is_multiline=True)

    def _fw_obey(self, meaning: str, typed: str = "") -> None:
        editor, line = self._fw_editor, self._fw_editor.caret.line
        if meaning in ("enter", "tab"):
            super()._fw_obey("type", "\n" if meaning == "enter" else "\t")
        elif meaning == "overtype":
            self.set_overtype_mode_enabled(not self._fw_overtypes)
        elif meaning.startswith("leave"):
            target = self.find_next_valid_focus() if meaning == "leave" else self.find_prev_valid_focus()
            self.release_focus() if target is None or target is self else target.grab_focus()
        elif meaning in ("copy", "cut") and not self.has_selection() and self.empty_selection_clipboard_enabled:
            self.get_tree().root.clipboard.text = editor.lines[line] + "\n"
            if meaning == "cut" and self.editable:
                self.remove_line_at(line)
        elif meaning == "type" and self._fw_overtypes and self.editable and not self.has_selection():
            editor.replace(
                editor.caret, min(editor.next_letter(editor.caret, 1), editor.end_of(line)), tidy(typed), "typing"
            )
            self._fw_wake()
        else:
            super()._fw_obey(meaning, typed)

    def _fw_used_directions(self) -> tuple[str, ...]:
        return tuple(action for action, step in _PAD_STEPS.items() if self._fw_bars.can_scroll(step))

    def _fw_gui_input(self, event: InputEvent) -> None:
        """A gamepad scrolls it, and at the end goes on to the next Control."""
        if isinstance(event, InputEventKey) or not any(is_press_of(event, each) for each in _PAD_STEPS):
            if not self._fw_bars.take(event):
                super()._fw_gui_input(event)
        elif action := next((each for each in self._fw_used_directions() if is_press_of(event, each)), None):
            self.accept_event()
            self._fw_bars.offset += _PAD_STEPS[action] * self.get_line_height() * 2

    def _get_minimum_size(self) -> Vector2:
        """Ours has room for a row and a few letters even if it is given none."""
        view, look = self._fw_view, self._fw_look
        least, margins = Vector2.ZERO if look.is_godot else vector(4, 1) * view.row_height, view.box.get_minimum_size()
        if self.scroll_fit_content_height or self.scroll_fit_content_width:
            if self.scroll_fit_content_height:
                view.measure_for(self._fw_layout.width - margins.x, is_whole=True)
            view.measure()
            content = view.content_size()
            if (
                not self.scroll_fit_content_width
                and not look.is_godot
                and content.x > self._fw_layout.width - margins.x
            ):
                content += vector(0, self._fw_bars.thickness(0) + look["bar_separation"])
            least = least.max(content * vector(self.scroll_fit_content_width, self.scroll_fit_content_height))
        return least + margins

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.scroll_fit_content_height:
            self.update_minimum_size()

    def _fw_look_changed(self) -> None:
        self._fw_view.forget_shapes()
        super()._fw_look_changed()

    def _fw_arrange_view(self) -> None:
        self._fw_view.arrange()
        self.queue_redraw()

    def _fw_scrolled(self) -> None:
        self._fw_view.scrolled()
        super()._fw_scrolled()

    def _fw_draw(self) -> None:
        draw(self)
