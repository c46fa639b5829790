"""`TextField`: the editing that `LineEdit` and `TextEdit` share."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from framework.core import Property, Rect2, Vector2
from framework.core.conversions import positive
from framework.input import (
    CursorShape,
    InputEvent,
    InputEventComposition,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
)
from framework.text.line import Line
from framework.ui.control.control import Control
from framework.ui.enums import FocusMode, MouseFilter
from framework.ui.events import is_left_button, is_right_click
from framework.ui.parts import HidesParts, Part
from framework.ui.theme.text import as_text
from framework.ui.widgets.line_keys import SHORTCUTS, meaning_of
from framework.ui.widgets.text_buffer import Place, Splice, TextBuffer, tidy

if TYPE_CHECKING:
    from framework.ui.widgets.edit_menu import EditMenu
    from framework.ui.widgets.popup_menu import PopupMenu

_TRIPLE_CLICK_TIME = 0.6
_MENU = "cut", "copy", "paste", "clear", "select_all", "undo", "redo"


class TextField(HidesParts, Control):
    """The base of `LineEdit` and `TextEdit`. While one has focus, every key polls as released."""

    placeholder_text = Property("", as_text, "_fw_look_changed")
    """Shown faintly while it is empty."""
    editable = Property(True, bool, "_fw_editable_changed")
    """If false, its text can be selected and copied, but not changed."""
    caret_blink = True
    """Whether the caret blinks."""
    caret_blink_interval = Property(0.6, positive)
    """The seconds for which it is on, and then off."""
    selecting_enabled = True
    """Whether any text can be selected."""
    deselect_on_focus_loss_enabled = True
    """Whether losing the focus ends the selection."""
    shortcut_keys_enabled = True
    """Whether the keys for the clipboard, undo and selecting all work."""
    context_menu_enabled = True
    """Whether a right click, or the menu key, opens a menu of those commands."""

    focus_mode = FocusMode.ALL
    mouse_default_cursor_shape = CursorShape.IBEAM
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_is_text_field = True
    _fw_drag_at: Vector2 | None = None  # the pointer, while it selects
    _fw_triple_click_until = -1.0
    _fw_composition: InputEventComposition | None = None
    _fw_had_focus = False
    _fw_is_caret_lit = False
    _fw_blinks_from: float | None = None

    def insert_text_at_caret(self, text: str) -> None:
        """Puts text in place of the selection, or at the caret."""
        self._fw_insert(as_text(text))

    def select_all(self) -> None:
        """Selects the whole text."""
        self._fw_select(Place(), self._fw_editor.end)

    def deselect(self) -> None:
        """Ends the selection."""
        self._fw_select(self._fw_editor.caret, self._fw_editor.caret)

    def has_selection(self) -> bool:
        """Whether any text is selected."""
        return self._fw_editor.anchor != self._fw_editor.caret

    def get_selected_text(self) -> str:
        """The selection."""
        return self._fw_editor.between(*self._fw_editor.span)

    def get_selection_from_column(self) -> int:
        """Where the selection starts."""
        return self._fw_editor.span[0].column

    def get_selection_to_column(self) -> int:
        """Where the selection ends."""
        return self._fw_editor.span[1].column

    def has_undo(self) -> bool:
        """Whether there is an edit to take back."""
        return bool(self._fw_editor.past)

    def has_redo(self) -> bool:
        """Whether there is an undone edit to make again."""
        return bool(self._fw_editor.future)

    def has_ime_text(self) -> bool:
        """Whether an input method is composing in it. That text is shown at the caret, but is not yet in `text`."""
        return self._fw_composition is not None

    def cancel_ime(self) -> None:
        """Drops what is being composed."""
        if self._fw_composition is not None:
            self._fw_composition = None
            if self.is_inside_tree():
                self.get_window().cancel_ime()
            self._fw_wake()

    def apply_ime(self) -> None:
        """Types what is being composed, as it stands. A click does this too, and so does losing the focus."""
        if (composition := self._fw_composition) is not None:
            self.cancel_ime()
            self._fw_obey("type", composition.text)

    def get_menu(self) -> PopupMenu:
        """Its context menu. Items that you add need ids from 100 on."""
        return self._fw_menu

    def menu_option(self, option: int) -> None:
        """Runs a command of the menu. From 0, they are cut, copy, paste, clear, select all, undo and redo."""
        if 0 <= option < len(_MENU):
            self._fw_obey(_MENU[option])

    # What a subclass says

    def _fw_caret_rect(self) -> Rect2:
        raise NotImplementedError

    def _fw_place_at(self, point: Vector2) -> Place:
        raise NotImplementedError

    def _fw_state_changed(self, splices: list[Splice]) -> None:
        """Called after each edit, and each move of the caret."""

    def _fw_place_after(self, move: str) -> Place:
        editor, step = self._fw_editor, -1 if move.endswith(("left", "home")) else 1
        if move in ("left", "right"):
            return editor.next_letter(editor.caret, step)
        if move.startswith("word"):
            return editor.next_word(editor.caret, step)
        return editor.end if step > 0 else Place()

    def _fw_meaning_of(self, event: InputEventKey) -> str | None:
        return meaning_of(event)

    def _fw_word_at(self, place: Place) -> tuple[Place, Place]:
        return self._fw_editor.word_at(place)

    def _fw_insert(self, text: str, run: str = "") -> None:
        self._fw_editor.replace(*self._fw_editor.span, tidy(text), run)
        self._fw_wake()

    # Editing

    @cached_property
    def _fw_editor(self) -> TextBuffer:
        return TextBuffer()

    @Part
    def _fw_menu(self) -> EditMenu:
        from framework.ui.widgets.edit_menu import EditMenu

        return EditMenu(_MENU, self.menu_option)

    def _fw_select(self, anchor: Place, caret: Place) -> None:
        self.cancel_ime()
        self._fw_editor.select(anchor if self.selecting_enabled else caret, caret)
        self._fw_wake()

    def _fw_wake(self) -> None:
        splices, self._fw_editor.splices, self._fw_blinks_from = self._fw_editor.splices, [], None
        self.queue_redraw()
        self._fw_state_changed(splices)

    def _fw_gui_input(self, event: InputEvent) -> None:
        if is_left_button(event):
            self._fw_drag_at = None
            if event.pressed:
                self.apply_ime()
                self._fw_click(event)
        elif is_right_click(event) and self.context_menu_enabled:
            self._fw_open_menu(event.position)
        elif isinstance(event, InputEventComposition):
            self.accept_event()
            self._fw_compose(event)
        elif isinstance(event, InputEventMouseMotion) and self._fw_drag_at is not None:
            self._fw_drag_to(event.position)
        elif isinstance(event, InputEventKey) and event.pressed:
            meaning = self._fw_meaning_of(event)
            if meaning and (self.shortcut_keys_enabled or meaning not in SHORTCUTS):
                self.accept_event()
                self._fw_obey(meaning, chr(event.unicode) if meaning == "type" else "")

    def _fw_click(self, event: InputEventMouseButton) -> None:
        editor, place, now = self._fw_editor, self._fw_place_at(event.position), self.get_tree().unscaled_time
        is_third = now < self._fw_triple_click_until and editor.anchor <= place <= editor.caret
        self._fw_triple_click_until = now + _TRIPLE_CLICK_TIME if event.double_click else -1.0
        if event.double_click:
            self._fw_select(*self._fw_word_at(place))
        elif is_third:
            self._fw_select(Place(place.line, 0), editor.next_letter(editor.end_of(place.line), 1))
        else:
            self._fw_drag_at = event.position
            self._fw_select(editor.anchor if event.shift_pressed else place, place)

    def _fw_drag_to(self, point: Vector2) -> None:
        self._fw_drag_at = point
        if (place := self._fw_place_at(point)) != self._fw_editor.caret:
            self._fw_select(self._fw_editor.anchor, place)

    def _fw_obey(self, meaning: str, typed: str = "") -> None:
        """Does what a key means."""
        editor, (verb, _, move) = self._fw_editor, meaning.partition(" ")
        if verb in ("copy", "cut") and self.has_selection():
            self.get_tree().root.clipboard.text = self.get_selected_text()
        match verb:
            case "menu" if self.context_menu_enabled:
                self._fw_open_menu(self._fw_caret_rect().end)
            case "select_all":
                self.select_all()
            case "go" if move in ("left", "right") and self.has_selection():
                self._fw_select(place := editor.span[move == "right"], place)
            case "go" | "extend":
                place = self._fw_place_after(move)
                self._fw_select(editor.anchor if verb == "extend" else place, place)
            case _ if not self.editable:
                pass
            case "type":
                self._fw_insert(typed, run="typing")
            case "paste" if text := self.get_tree().root.clipboard.text:
                self._fw_insert(text)
            case "cut":
                self._fw_insert("")
            case "clear":
                editor.replace(Place(), editor.end, "")
                self._fw_wake()
            case "erase":
                start, end = editor.span if self.has_selection() else sorted((editor.caret, self._fw_place_after(move)))
                editor.replace(start, end, "", run="erasing")
                self._fw_wake()
            case "undo" | "redo":
                editor.undo() if verb == "undo" else editor.redo()
                self._fw_wake()

    def _fw_open_menu(self, point: Vector2) -> None:
        self.apply_ime()
        has_text, can_copy = self._fw_editor.end != Place(), self.has_selection() and not getattr(self, "secret", False)
        edits = {"cut": can_copy, "paste": True, "clear": has_text, "undo": self.has_undo(), "redo": self.has_redo()}
        possible = (edits if self.editable else {}) | {
            "copy": can_copy,
            "select_all": has_text and self.selecting_enabled,
        }
        self._fw_menu._fw_open_at(self, point, [name for name, can in possible.items() if can])

    # Composing with an input method

    def _fw_compose(self, event: InputEventComposition) -> None:
        self._fw_composition = None
        if event.text and self.editable:
            if self.has_selection():
                self._fw_obey("erase left")
            self._fw_composition = event
        self._fw_wake()

    def _fw_composed(self, line: int) -> str:
        """A line as it is shown, with anything that is being composed."""
        text, (caret_line, column) = self._fw_editor.lines[line], self._fw_editor.caret
        if self._fw_composition is None or line != caret_line:
            return text
        return text[:column] + self._fw_composition.text + text[column:]

    def _fw_shown_column(self) -> int:
        """Where the caret is in that."""
        return self._fw_editor.caret.column + (0 if self._fw_composition is None else self._fw_composition.caret)

    def _fw_underline_composition(self, line: Line, x: float, bottom: float) -> None:
        """The part that is being converted has a thicker line."""
        if (event := self._fw_composition) is not None:
            start, clause = self._fw_editor.caret.column, self._fw_shown_column()
            for thickness, span in (
                (1, (start, start + len(event.text))),
                (3, (clause, clause + event.selection_length)),
            ):
                for left, right in line.ranges(*span):
                    rect = Rect2(x + left, bottom - thickness, right - left, thickness)
                    self.draw_rect(rect.intersection(self._fw_own_rect()), self._fw_look["caret_color"])

    # The focus

    def _fw_editable_changed(self) -> None:
        self.cancel_ime()
        self._fw_look_changed()

    def _fw_abandon_press(self) -> None:
        self._fw_drag_at = None

    def _fw_focus_changed(self) -> None:
        self._fw_had_focus = self._fw_is_caret_lit = self.has_focus()
        self.queue_redraw()
        if not self._fw_had_focus:
            self._fw_blinks_from = None
            self.apply_ime()
            menu = TextField._fw_menu.existing(self)
            if self.deselect_on_focus_loss_enabled and (menu is None or not menu.visible):
                self.deselect()

    def _fw_tick_focused(self, now: float) -> None:
        if self._fw_drag_at is not None and not self._fw_own_rect().has_point(self._fw_drag_at):
            self._fw_drag_to(self._fw_drag_at)  # a pointer that rests outside goes on scrolling
        if self._fw_blinks_from is None:
            self._fw_blinks_from, caret = now, self.get_global_transform_with_canvas() * self._fw_caret_rect()
            self.get_window().set_ime_position(caret.position, caret.size.y)
        is_lit = not self.caret_blink or (now - self._fw_blinks_from) // self.caret_blink_interval % 2 == 0
        if is_lit != self._fw_is_caret_lit:
            self._fw_is_caret_lit = is_lit
            self.queue_redraw()
