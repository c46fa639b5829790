"""`TextEdit`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from math import ceil
from typing import Any

from framework.core import Property, Rect2, Signal, Vector2
from framework.core.conversions import checked, not_nan, positive
from framework.core.terminal import get_logger
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventKey, Key
from framework.input.controls import CTRL, SHIFT
from framework.text.line import Line
from framework.ui.containers.scrolling import Scrolling
from framework.ui.enums import (
    AutowrapMode,
    CaretType,
    LineWrappingMode,
    StructuredTextParser,
    TextDirection,
)
from framework.ui.events import is_press_of, key_of
from framework.ui.text_edit import geometry, lines
from framework.ui.text_edit.drawing import draw
from framework.ui.text_edit.view import View, last_column_of
from framework.ui.theme.text import as_text
from framework.ui.widgets.line_keys import meaning_of
from framework.ui.widgets.text_buffer import Place, Splice, tidy
from framework.ui.widgets.text_field import TextField

MAX_LINE_LENGTH = 100_000  # of a paste, since each key shapes its whole line again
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

    get_line_count = lines.get_line_count
    get_line = lines.get_line
    set_line = lines.set_line
    insert_line_at = lines.insert_line_at
    remove_line_at = lines.remove_line_at
    swap_lines = lines.swap_lines
    insert_text = lines.insert_text
    remove_text = lines.remove_text
    get_first_non_whitespace_column = lines.get_first_non_whitespace_column
    get_indent_level = lines.get_indent_level

    def get_tab_size(self) -> int:
        """How many spaces there are between tab stops."""
        return self._fw_tab_size

    def set_tab_size(self, size: int) -> None:
        """Sets that."""
        self._fw_tab_size = ceil(checked("the tab size", size, positive))
        self._fw_look_changed()

    search = lines.search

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

    def deselect(self) -> None:
        self._fw_select_in_place(self._fw_editor.caret, self._fw_editor.caret)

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

    get_line_height = geometry.get_line_height
    get_line_width = geometry.get_line_width
    get_line_wrapped_text = geometry.get_line_wrapped_text
    get_line_wrap_count = geometry.get_line_wrap_count
    is_line_wrapped = geometry.is_line_wrapped
    get_line_wrap_index_at_column = geometry.get_line_wrap_index_at_column
    get_caret_wrap_index = geometry.get_caret_wrap_index
    get_total_visible_line_count = geometry.get_total_visible_line_count
    get_line_column_at_pos = geometry.get_line_column_at_pos
    get_word_at_pos = geometry.get_word_at_pos
    get_rect_at_line_column = geometry.get_rect_at_line_column
    get_pos_at_line_column = geometry.get_pos_at_line_column
    get_caret_draw_pos = geometry.get_caret_draw_pos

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

    get_scroll_pos_for_line = geometry.get_scroll_pos_for_line
    get_visible_line_count = geometry.get_visible_line_count
    get_first_visible_line = geometry.get_first_visible_line
    get_last_full_visible_line = geometry.get_last_full_visible_line
    set_line_as_first_visible = geometry.set_line_as_first_visible
    set_line_as_center_visible = geometry.set_line_as_center_visible
    set_line_as_last_visible = geometry.set_line_as_last_visible
    is_caret_visible = geometry.is_caret_visible
    adjust_viewport_to_caret = geometry.adjust_viewport_to_caret
    center_viewport_to_caret = geometry.center_viewport_to_caret

    @cached_property
    def _fw_view(self) -> View:
        return View(self)

    def _fw_checked(self, line: int, column: int = 0) -> Place:
        if self._fw_editor.nearest(line, column) != (line, column):
            raise IndexError(f"there is no line {line}, column {column} in these {self.get_line_count()} lines")
        return Place(line, column)

    def _fw_rows_of(self, line: int) -> list[Line]:
        self._fw_view.settle()
        return self._fw_view.rows_of(self._fw_checked(line).line)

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
        elif meaning == "paste" and max(map(len, self.get_tree().root.clipboard.text.split("\n"))) > MAX_LINE_LENGTH:
            get_logger().warning("%r refused to paste a line of over %d characters", self, MAX_LINE_LENGTH)
        elif meaning == "type" and self._fw_overtypes and self.editable and not self.has_selection():
            end = min(editor.next_letter(editor.caret, 1), editor.end_of(line))
            editor.replace(editor.caret, end, tidy(typed), "typing")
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
            is_too_wide = not self.scroll_fit_content_width and content.x > self._fw_layout.width - margins.x
            if is_too_wide and not look.is_godot:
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
