"""`LineEdit`."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import reduce
from itertools import pairwise

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Signal, Vector2, clamp
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.input import InputEventKey, InputEventMouseButton
from framework.ui.enums import HorizontalAlignment, OverrunBehavior
from framework.ui.theme.godot_icons import cross
from framework.ui.theme.letters import next_letter
from framework.ui.theme.text import as_text, cut, draw_centred, share_before, trimmed
from framework.ui.widgets.text_buffer import Place, Splice, one_line
from framework.ui.widgets.text_field import TextField

MAX_TEXT_LENGTH = 100_000  # whatever `max_length` is, so that pasting a whole file cannot stall the game


class LineEdit(TextField):
    """A field for one line of text. While it has focus, every key polls as released."""

    text_changed = Signal[str]()
    """Emitted when the player changes the text, and not when code sets it."""
    text_submitted = Signal[str]()
    """Emitted on Enter."""
    text_change_rejected = Signal[str]()
    """Emitted with whatever did not fit in `max_length`."""

    secret = Property(False, bool, "_fw_secrecy_changed")
    """Whether it shows dots, refuses to copy, and keeps its keys out of traces."""
    secret_character = Property("•", as_text, "_fw_look_changed")
    """What a secret shows for each character."""
    max_length = Property[int](0, int, "_fw_max_length_changed")
    """The most characters that it holds; 0 allows 100,000."""
    alignment = Property(HorizontalAlignment.LEFT, HorizontalAlignment)
    """Where text that fits is put."""
    flat = Property(False, bool)
    """Whether it has no background."""
    caret_force_displayed = Property(False, bool)
    """Whether it has a caret without the focus."""
    expand_to_text_length = Property(False, bool, "update_minimum_size")
    """Whether it asks for room for all its text."""
    right_icon = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """A picture after the text."""
    clear_button_enabled = Property(False, bool, "_fw_look_changed")
    """Whether it has a cross that empties it, while there is text."""
    keep_editing_on_text_submit = True
    """If false, Enter gives up the focus, and with it the keyboard."""
    select_all_on_focus = False
    """Whether typing replaces the text that it had on getting the focus."""

    _fw_letter_edges: tuple[str, list[float]] = ("", [0.0])  # for this shown text
    _fw_text_scroll = 0.0

    @property
    def text(self) -> str:
        """Setting it forgets what could be undone. The caret keeps its column, or stays at the end."""
        return self._fw_editor.lines[0]

    @text.setter
    def text(self, text: str) -> None:
        text = cut(one_line(as_text(text)[:MAX_TEXT_LENGTH]), self._fw_limit())
        if text != self.text:
            editor = self._fw_editor
            column = len(text) if editor.caret == editor.end else self.caret_column
            editor.replace(Place(), editor.end, text)
            editor.forget_history()
            self.caret_column = column

    @property
    def caret_column(self) -> int:
        """How many characters are before the caret. Setting it ends the selection."""
        return self._fw_editor.caret.column

    @caret_column.setter
    def caret_column(self, column: int) -> None:
        self._fw_select(Place(0, column), Place(0, column))

    def clear(self) -> None:
        """Empties it, and emits `text_changed` if it held anything."""
        if self.text:
            self.text = ""
            self.text_changed.emit("")

    def delete_text(self, from_column: int, to_column: int) -> None:
        """Removes a part of the text, and ends the selection. The caret keeps its place in what is left."""
        columns = from_column, len(self.text) if to_column < 0 else to_column
        start, end = (self._fw_editor.nearest(0, each) for each in sorted(columns))
        self._fw_editor.replace(start, end, "")
        self.deselect()

    def delete_char_at_caret(self) -> None:
        """Removes the letter before the caret."""
        self.delete_text(self._fw_place_after("left").column, self.caret_column)

    def edit(self) -> None:
        """Takes the focus, and with it the keyboard."""
        self.grab_focus()

    def unedit(self) -> None:
        """Gives up the focus."""
        self.release_focus()

    def is_editing(self) -> bool:
        """Whether typing would change it."""
        return self.editable and self.has_focus()

    def select(self, from_column: int = 0, to_column: int = -1) -> None:
        """Selects a part of the text; -1 is its end."""
        self._fw_select(Place(0, from_column), Place(0, len(self.text) if to_column < 0 else to_column))

    def get_shown_text(self) -> str:
        """What the player sees: the text, or for a secret its dots."""
        return (self.secret_character[:1] or "•") * len(self.text) if self.secret else self.text

    def _fw_limit(self) -> int:
        return min(self.max_length, MAX_TEXT_LENGTH) if self.max_length > 0 else MAX_TEXT_LENGTH

    def _fw_max_length_changed(self) -> None:
        self.text = self.text

    def _fw_secrecy_changed(self) -> None:
        self._fw_editor.forget_history()  # or undo could bring an erased secret into view
        self.queue_redraw()
        if self._fw_gui is not None:
            self._fw_gui.focus.update_text_input()

    def _fw_insert(self, text: str, run: str = "") -> None:
        text = one_line(text[: 2 * MAX_TEXT_LENGTH])
        kept = cut(text, self._fw_limit() - len(self.text) + len(self.get_selected_text()))
        super()._fw_insert(kept, run)
        if rest := text[len(kept) :]:
            self.text_change_rejected.emit(rest)

    def _fw_state_changed(self, splices: list[Splice]) -> None:
        if splices and self.expand_to_text_length:
            self.update_minimum_size()

    def _fw_click(self, event: InputEventMouseButton) -> None:
        is_first = self.select_all_on_focus and self._fw_blinks_from is None and self.get_selected_text() == self.text
        if self._fw_shows_clear_button() and event.position.x >= self._fw_text_room().end.x:
            self.clear()
        elif event.double_click or not is_first:
            super()._fw_click(event)

    def _fw_meaning_of(self, event: InputEventKey) -> str | None:
        meaning = super()._fw_meaning_of(event)
        return "nothing" if meaning == "enter" and event.echo else meaning

    def _fw_obey(self, meaning: str, typed: str = "") -> None:
        before = self.text
        if meaning == "enter":
            if not self.keep_editing_on_text_submit:
                self.release_focus()
            self.text_submitted.emit(self.text)
        elif not (self.secret and meaning in ("copy", "cut")):
            super()._fw_obey(meaning, typed)
            if self.text != before:
                self.text_changed.emit(self.text)

    def _fw_place_after(self, move: str) -> Place:
        if self.secret:  # a jump would give away where its spaces are
            move = {"word_left": "home", "word_right": "end"}.get(move, move)
        return super()._fw_place_after(move)

    def _fw_word_at(self, place: Place) -> tuple[Place, Place]:
        return (Place(), self._fw_editor.end) if self.secret else super()._fw_word_at(place)

    def _fw_focus_changed(self) -> None:
        if self.select_all_on_focus and self.has_focus() and not self._fw_had_focus:
            self.select_all()
        super()._fw_focus_changed()

    def _get_minimum_size(self) -> Vector2:
        look, clear = self._fw_look, self._fw_clear_icon() if self.clear_button_enabled else None
        width = (
            look["minimum_character_width"] * look.font._fw_typeface["W" if look.is_godot else "M"] * look["font_size"]
        )
        if self.expand_to_text_length:
            width = max(width, look.width_of(self.get_shown_text() or self.placeholder_text) + look["caret_width"])
        icon = reduce(Vector2.max, (each.get_size() for each in (self.right_icon, clear) if each), Vector2.ZERO)
        margins = look.margins.max(look["read_only"].get_minimum_size()) if look.is_godot else look.margins
        return vector((width if look.is_godot else round(width)) + icon.x, max(look.line_height, icon.y)) + margins

    def _fw_shows_clear_button(self) -> bool:
        return self.clear_button_enabled and self.editable and bool(self.text)

    def _fw_clear_icon(self) -> Texture2D:
        return self.get_theme_icon("clear") or cross()

    def _fw_shown_icon(self) -> Texture2D | None:
        return self._fw_clear_icon() if self._fw_shows_clear_button() else self.right_icon

    def _fw_look_changed(self) -> None:
        self._fw_letter_edges = LineEdit._fw_letter_edges
        super()._fw_look_changed()

    def _fw_edges(self) -> list[float]:
        """Where each letter starts, and the last one ends, from the start of the text."""
        shown, (before, edges) = self.get_shown_text(), self._fw_letter_edges
        if shown != before:
            kept = max(min(self.caret_column, len(before)) - 1, 0)  # what is before an edit need not be measured again
            kept = kept if shown.startswith(before[:kept]) else 0
            edges = edges if kept else [0.0]
            edges[kept:] = self._fw_look.edges_of(shown[kept:], edges[kept])
            self._fw_letter_edges = shown, edges
        return edges

    def _fw_text_room(self) -> Rect2:
        room, icon = self.get_theme_stylebox("normal").get_content_rect(self.size), self._fw_shown_icon()
        return room if icon is None else room.grow_individual(0, 0, -icon.get_width(), 0)

    def _fw_text_start(self) -> float:
        """Where the text starts in the field, after scrolling as little as keeps the caret in view."""
        room, edges = self._fw_text_room(), self._fw_edges()
        caret, overflow = edges[self.caret_column], edges[-1] - room.size.x
        self._fw_text_scroll = clamp(clamp(self._fw_text_scroll, caret - room.size.x, caret), 0, max(overflow, 0))
        return room.position.x - self._fw_text_scroll + max(-overflow, 0) * share_before(self.alignment)

    def _fw_place_at(self, point: Vector2) -> Place:
        edges, x = self._fw_edges(), point.x - self._fw_text_start()
        after = min(bisect_left(edges, x), len(edges) - 1)
        column = after - 1 if after and x - edges[after - 1] < edges[after] - x else after
        return Place(0, next_letter(self.text, column - 1, 1) if column else 0)

    def _fw_draw(self) -> None:
        look, rect, room = self._fw_look, self._fw_own_rect(), self._fw_text_room()
        if not self.flat:
            look["normal" if self.editable else "read_only"].draw(self, rect)
        self._fw_draw_focus(rect)
        edges, start = self._fw_edges(), self._fw_text_start()

        def stretch(left: float, right: float) -> Rect2:
            left, right = (clamp(start + each, room.position.x, room.end.x) for each in (left, right))
            return Rect2(left, (rect.size.y - look.line_height) // 2, right - left, look.line_height)

        if self.has_selection():
            self.draw_rect(stretch(*(edges[each.column] for each in self._fw_editor.span)), look["selection_color"])
        if self.text:
            left, right = max(room.position.x - 2, 0), min(room.end.x + 2, rect.size.x)
            first, last = bisect_left(edges, left - start), bisect_right(edges, right - start)
            ink = look["font_color"] if self.editable else look["font_uneditable_color"] or look["font_disabled_color"]
            lit = look["font_selected_color"] if self.has_selection() else None
            stops = [first, *(clamp(each.column, first, last - 1) for each in self._fw_editor.span if lit), last - 1]
            for (begin, end), color in zip(pairwise(stops), (ink, lit or ink, ink), strict=False):
                place = Rect2(room.position.with_x(start + edges[begin]), room.size)
                draw_centred(self, self.get_shown_text()[begin:end], place, HorizontalAlignment.LEFT, look, color)
        else:
            overrun = OverrunBehavior.TRIM_CHAR if look.is_godot else OverrunBehavior.TRIM_ELLIPSIS_FORCE
            hint = trimmed(self.placeholder_text, room.size.x, look, overrun)
            draw_centred(self, hint, room, self.alignment, look, look["font_placeholder_color"])
        if (icon := self._fw_shown_icon()) is not None:
            tint = look["clear_button_color"] if self._fw_shows_clear_button() else Color.WHITE
            self.draw_texture(icon, vector(room.end.x, (rect.size.y - icon.get_height()) // 2), tint)
        if (self._fw_is_caret_lit or (self.caret_force_displayed and not self._fw_had_focus)) and self.editable:
            caret = stretch(edges[self.caret_column], edges[self.caret_column])
            self.draw_rect(Rect2(caret.position.round(), caret.size.with_x(look["caret_width"])), look["caret_color"])
