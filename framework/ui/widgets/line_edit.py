"""`LineEdit`."""

from __future__ import annotations

from functools import reduce
from itertools import pairwise
from typing import Any

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Signal, Vector2, clamp
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.input import InputEventKey, InputEventMouseButton
from framework.text.boundaries import cut
from framework.text.glyphs import Strip
from framework.text.line import Line
from framework.text.paragraph import Paragraph, Span
from framework.text.trimming import trim
from framework.ui.enums import HorizontalAlignment, OverrunBehavior, StructuredTextParser, TextDirection
from framework.ui.theme.godot_icons import cross
from framework.ui.theme.text import as_text, draw_centred, mirrored, share_before
from framework.ui.theme.typesetting import fields_of, strips_of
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
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way its text runs, where that is mixed."""
    language = Property("", as_text, "_fw_look_changed")
    """A code such as "ja", which chooses the forms of letters and the breaks of lines. Empty is the game's locale."""
    structured_text_bidi_override = Property(StructuredTextParser.DEFAULT, StructuredTextParser, "_fw_look_changed")
    """Keeps the parts of a path, an address or a list in order. CUSTOM asks `_structured_text_parser`."""
    structured_text_bidi_override_options = Property[tuple[Any, ...]]((), tuple, "_fw_look_changed")
    """For a LIST, its separator."""
    keep_editing_on_text_submit = True
    """If false, Enter gives up the focus, and with it the keyboard."""
    select_all_on_focus = False
    """Whether typing replaces the text that it had on getting the focus."""

    _fw_known_line: Line | None = None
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
        room, x = self._fw_text_room(), event.position.x
        if self._fw_shows_clear_button() and (x < room.position.x if self.is_layout_rtl() else x >= room.end.x):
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
        width = look["minimum_character_width"] * look.strips["W" if look.is_godot else "M"].width
        if self.expand_to_text_length:
            width = max(
                width, look.width_of(self.get_shown_text() or self.atr(self.placeholder_text)) + look["caret_width"]
            )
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
        self._fw_known_line = None
        super()._fw_look_changed()

    def _fw_line(self) -> Line:
        text = self.get_shown_text() if self.secret else self._fw_composed(0)
        if self._fw_known_line is None or self._fw_known_line.paragraph.text != text:
            strips = strips_of(self, self._fw_look)
            self._fw_known_line = Paragraph(
                [Span(text, strips.shaper)], strips.direction, (), fields_of(self, text)
            ).line()
        return self._fw_known_line

    def _fw_text_room(self) -> Rect2:
        room, icon = self.get_theme_stylebox("normal").get_content_rect(self.size), self._fw_shown_icon()
        if icon is None:
            return room
        taken = -icon.get_width()
        return room.grow_individual(taken, 0, 0, 0) if self.is_layout_rtl() else room.grow_individual(0, 0, taken, 0)

    def _fw_side(self) -> HorizontalAlignment:
        return mirrored(self.alignment, self.is_layout_rtl())

    def _fw_text_start(self) -> float:
        """Where the text's left end is in the field, after scrolling as little as keeps the caret in view."""
        room, line = self._fw_text_room(), self._fw_line()
        caret, overflow = line.caret_x(self._fw_shown_column()), line.width - room.size.x
        self._fw_text_scroll = clamp(clamp(self._fw_text_scroll, caret - room.size.x, caret), 0, max(overflow, 0))
        return room.position.x - self._fw_text_scroll + max(-overflow, 0) * share_before(self._fw_side())

    def _fw_place_at(self, point: Vector2) -> Place:
        return Place(0, self._fw_line().index_at(point.x - self._fw_text_start()))

    def _fw_caret_rect(self) -> Rect2:
        x, height = self._fw_text_start() + self._fw_line().caret_x(self._fw_shown_column()), self._fw_look.line_height
        return Rect2(x, (self.size.y - height) // 2, 0, height)

    def _fw_plain_strip(self) -> Strip | None:
        """Its text as a label has it, if there is nothing else to draw. That costs far less than a line to edit."""
        is_edited = self._fw_had_focus or self.caret_force_displayed or self._fw_composition or self.has_selection()
        is_plain = self.text and not (self.secret or self.structured_text_bidi_override or self._fw_shown_icon())
        return strips_of(self, self._fw_look)[self.text] if is_plain and not is_edited else None

    def _fw_ink(self) -> Color:
        if self.editable:
            return self.get_theme_color("font_color")
        return self.get_theme_color("font_uneditable_color") or self.get_theme_color("font_disabled_color")

    def _fw_draw(self) -> None:
        look, rect, room = self._fw_look, self._fw_own_rect(), self._fw_text_room()
        if not self.flat:
            look["normal" if self.editable else "read_only"].draw(self, rect)
        self._fw_draw_focus(rect)
        if (strip := self._fw_plain_strip()) is not None and strip.width <= room.size.x:
            self._fw_text_scroll = 0.0
            start = room.position.x + (room.size.x - strip.width) * share_before(self._fw_side())
            place = Rect2(room.position.with_x(start), room.size)
            draw_centred(self, strip, place, HorizontalAlignment.LEFT, look, self._fw_ink())
            return
        line, start = self._fw_line(), self._fw_text_start()

        def stretch(left: float, right: float) -> Rect2:
            left, right = (clamp(start + each, room.position.x, room.end.x) for each in (left, right))
            return Rect2(left, (rect.size.y - look.line_height) // 2, right - left, look.line_height)

        selection = [each.column for each in self._fw_editor.span]
        for left, right in line.ranges(*selection):
            self.draw_rect(stretch(left, right), look["selection_color"])
        if line.end:
            self._fw_draw_text(line, start, room, selection)
            self._fw_underline_composition(line, start, (rect.size.y + look.line_height) // 2)
        else:
            overrun = OverrunBehavior.TRIM_CHAR if look.is_godot else OverrunBehavior.TRIM_ELLIPSIS_FORCE
            strips = strips_of(self, look)
            hint = strips[trim(self.atr(self.placeholder_text), room.size.x, strips, overrun)]
            draw_centred(self, hint, room, self._fw_side(), look, look["font_placeholder_color"])
        if (icon := self._fw_shown_icon()) is not None:
            tint = look["clear_button_color"] if self._fw_shows_clear_button() else Color.WHITE
            x = room.position.x - icon.get_width() if self.is_layout_rtl() else room.end.x
            self.draw_texture(icon, vector(x, (rect.size.y - icon.get_height()) // 2), tint)
        if (self._fw_is_caret_lit or (self.caret_force_displayed and not self._fw_had_focus)) and self.editable:
            column = self._fw_shown_column()
            for x in dict.fromkeys(line.carets(column)):  # where text turns, a short one is for the other direction
                caret, share = stretch(x, x), 1 if x == line.caret_x(column) else 0.4
                size = vector(look["caret_width"], round(caret.size.y * share))
                self.draw_rect(Rect2(caret.position.round(), size), look["caret_color"])

    def _fw_draw_text(self, line: Line, start: float, room: Rect2, selection: list[int]) -> None:
        """Only the letters that are wholly in the field."""
        look, ink = self._fw_look, self._fw_ink()
        left, right = max(room.position.x - 2, 0), min(room.end.x + 2, self.size.x)
        place = Rect2(room.position.with_x(start), room.size)
        for first, last in line.between(left - start, right - start):
            stops = [first, *(clamp(each, first, last) for each in selection), last]
            for (begin, end), color in zip(
                pairwise(stops), (ink, look["font_selected_color"] or ink, ink), strict=True
            ):
                if begin < end:
                    draw_centred(self, line.strip(begin, end), place, HorizontalAlignment.LEFT, look, color)
