"""Popups that ask a question."""

from __future__ import annotations

from functools import reduce

from framework.core import Property, Rect2, Signal, Vector2
from framework.input import InputEventMouse
from framework.ui.containers.box import HBoxContainer, VBoxContainer
from framework.ui.control.control import Control
from framework.ui.enums import AlignmentMode, AutowrapMode, HorizontalAlignment, SizeFlags
from framework.ui.events import is_left_button
from framework.ui.routing.picking import to_local
from framework.ui.theme.text import as_text, draw_centred
from framework.ui.widgets.button import Button
from framework.ui.widgets.label import Label
from framework.ui.widgets.line_edit import LineEdit
from framework.ui.widgets.popup import Popup
from framework.ui.words import verbatim

_WIDTH = 280


class _Body(VBoxContainer):
    _fw_is_internal = True
    cancel: Button
    added_buttons = 0

    def __init__(self) -> None:
        super().__init__(name="Body", separation=12, custom_minimum_size=(_WIDTH, 0))
        self.title = self.add_child(Label(name="Title", theme_type_variation="HeaderSmall"))
        self.message = self.add_child(Label(name="Message", autowrap_mode=AutowrapMode.WORD_SMART))
        self.slot = self.add_child(Control(name="Slot", visible=False, size_flags_vertical=SizeFlags.EXPAND_FILL))
        self.buttons = self.add_child(_button_row())
        self.ok = self.buttons.add_child(Button(theme_type_variation="PrimaryButton"))


def _button_row() -> HBoxContainer:
    return HBoxContainer(name="Buttons", separation=8, alignment=AlignmentMode.END)


def _update(part: Control, **properties: object) -> None:
    """A game may have freed a part that it does not want."""
    for name, value in () if part._fw.is_freed else properties.items():
        setattr(part, name, value)


class AcceptDialog(Popup):
    """A message with an OK button. Open it with `popup_centered()`."""

    confirmed = Signal[()]()
    canceled = Signal[()]()
    """Emitted when it is closed by `ui_cancel` or a Cancel button."""
    custom_action = Signal[str]()
    """Emitted with the action of a button from `add_button`."""

    title = Property("", as_text, "_fw_fill_popup")
    """The heading."""
    dialog_text = Property("", as_text, "_fw_fill_popup")
    """The message."""
    ok_button_text = Property("OK", as_text, "_fw_fill_popup")
    """What the OK button says."""

    dialog_autowrap = Property(True, bool, "_fw_fill_popup")
    """Whether the message wraps, rather than making it wider."""
    dialog_hide_on_ok = True
    """Whether OK closes it. Turn this off to check what the player entered first."""

    exclusive = True
    _fw_body: _Body | None = None

    def get_ok_button(self) -> Button:
        """The button that confirms."""
        self._fw_fill_popup()
        return self._fw_dialog_body.ok

    def get_label(self) -> Label:
        """The label that shows `dialog_text`."""
        return self._fw_dialog_body.message

    def register_text_enter(self, line_edit: LineEdit) -> None:
        """Makes Enter in a field press OK."""
        line_edit.text_submitted.connect(lambda _: self._fw_press_ok())

    def add_cancel_button(self, text: str = "Cancel") -> Button:
        """Adds a last button, which closes the dialog and emits `canceled`."""
        self._fw_fill_popup()
        return self._fw_new_cancel_button(text)

    def add_button(self, text: str, action: str = "") -> Button:
        """Adds a button just after OK and those added before. Pressing it closes the dialog and emits the action."""
        self._fw_fill_popup()
        body, button = self._fw_dialog_body, self._fw_new_button(text)
        button.pressed.connect(self.hide)
        body.added_buttons += 1
        body.buttons.move_child(button, min(body.added_buttons, body.buttons.get_child_count() - 1))
        button.pressed.connect(lambda: self.custom_action.emit(action or text))
        return button

    @property
    def _fw_dialog_body(self) -> _Body:
        """A game that frees all of a dialog's children means its own, so this is made again."""
        if self._fw_body is None or self._fw_body._fw.is_freed:
            body = self._fw_body = _Body()
            self._fw_furnish(body)
            self._fw_fill_popup()
            self.add_child(body)
            return body
        return self._fw_body

    def _fw_show_text_verbatim(self) -> None:
        """For a title and a message that are put together from translated parts."""
        verbatim(self._fw_dialog_body.title)
        verbatim(self._fw_dialog_body.message)

    def _fw_furnish(self, body: _Body) -> None:
        body.ok.pressed.connect(self._fw_press_ok)

    def _fw_new_button(self, text: str) -> Button:
        body = self._fw_dialog_body
        if body.buttons._fw.is_freed:
            body.buttons = body.add_child(_button_row())
        return body.buttons.add_child(Button(text=text))

    def _fw_new_cancel_button(self, text: str = "") -> Button:
        button = self._fw_new_button(text)
        button.pressed.connect(self._fw_dismiss_popup)
        return button

    def _fw_press_ok(self) -> None:
        if self.dialog_hide_on_ok:
            self.hide()
        self.confirmed.emit()

    def _fw_fill_popup(self) -> None:
        body = self._fw_dialog_body
        look, wrapping = self._fw_look, AutowrapMode.WORD_SMART if self.dialog_autowrap else AutowrapMode.OFF
        _update(body.title, text=self.title, visible=bool(self.title) and not look.is_godot)
        _update(body.message, text=self.dialog_text, visible=bool(self.dialog_text), autowrap_mode=wrapping)
        _update(body.ok, text=self.ok_button_text)
        if look.is_godot:
            body.separation, width = look["buttons_separation"], 0 if self.built_in_theme else _WIDTH
            body.custom_minimum_size = Vector2(width, 0)
            _update(body.message, size_flags_vertical=SizeFlags.EXPAND_FILL)
            for button in () if body.buttons._fw.is_freed else body.buttons.get_arranged_children():
                button.size_flags_horizontal = SizeFlags.EXPAND | SizeFlags.SHRINK_CENTER
        self.queue_redraw()

    def _fw_title_bar(self) -> Rect2:
        """With Godot's theme it has one, above its rectangle."""
        height = self._fw_look["title_height"]
        return Rect2(0, -height, self.size.x, height)

    def _fw_close_rect(self) -> Rect2:
        look = self._fw_look
        return Rect2((self.size.x - look["close_h_offset"], -look["close_v_offset"]), look["close"].get_size())

    def _fw_pointed_outside(self, event: InputEventMouse) -> None:
        point = to_local(self.get_global_transform_with_canvas(), event.position)
        if self._fw_look.is_godot and is_left_button(event) and self._fw_close_rect().has_point(point):
            self._fw_dismiss_popup()
        else:
            super()._fw_pointed_outside(event)

    def _fw_draw(self) -> None:
        if (look := self._fw_look).is_godot:
            look["embedded_border"].draw(self, self._fw_own_rect())
            heading = {"font": look.get("title_font") or look["font"], "font_size": look["title_font_size"]}
            heading_look, bar = look.overridden(heading | {"outline_size": 0}), self._fw_title_bar()
            label = self._fw_dialog_body.title
            title = (self if label._fw.is_freed else label).atr(self.title)
            draw_centred(self, title, bar, HorizontalAlignment.CENTER, heading_look, look["title_color"])
            self.draw_texture(look["close"], self._fw_close_rect().position)
        super()._fw_draw()

    def _get_minimum_size(self) -> Vector2:
        """What a game adds goes between the message and the buttons, where the body keeps room for it."""
        body = self._fw_dialog_body
        extras = [each.get_combined_minimum_size() for each in self.get_arranged_children() if each is not body]
        _update(body.slot, custom_minimum_size=reduce(Vector2.max, extras, Vector2.ZERO), visible=bool(extras))
        return super()._get_minimum_size()

    def _sort_children(self) -> None:
        body, room = self._fw_dialog_body, self.get_theme_stylebox("panel").get_content_rect(self.size)
        self.fit_child_in_rect(body, room)
        if not body.slot._fw.is_freed:
            body._fw_layout.settle()
            room = Rect2(room.position + body.slot.position, body.slot.size)
        for child in self.get_arranged_children():
            if child is not body:
                self.fit_child_in_rect(child, room)

    def _fw_ready(self) -> None:
        self._fw_fill_popup()
        super()._fw_ready()

    def _fw_focus_first(self) -> None:
        if self._fw_body is not None and self._fw_body._fw.parent is self._fw:
            self._fw_body.move_to_front()  # so that a game's own field comes before OK
        super()._fw_focus_first()

    def _fw_dismiss_popup(self) -> None:
        super()._fw_dismiss_popup()
        self.canceled.emit()


class ConfirmationDialog(AcceptDialog):
    """A question with OK and Cancel buttons."""

    cancel_button_text = Property("Cancel", as_text, "_fw_fill_popup")
    """What the Cancel button says."""

    def get_cancel_button(self) -> Button:
        """The button that cancels."""
        self._fw_fill_popup()
        return self._fw_dialog_body.cancel

    def _fw_furnish(self, body: _Body) -> None:
        super()._fw_furnish(body)
        body.cancel = self._fw_new_cancel_button()

    def _fw_fill_popup(self) -> None:
        super()._fw_fill_popup()
        _update(self._fw_dialog_body.cancel, text=self.cancel_button_text)
