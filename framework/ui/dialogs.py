"""Popups that ask a question."""

from __future__ import annotations

from functools import cached_property

from framework.canvas.tracked import Tracked
from framework.core import Signal
from framework.ui.box import HBoxContainer, VBoxContainer
from framework.ui.button import Button
from framework.ui.enums import AlignmentMode, AutowrapMode
from framework.ui.label import Label
from framework.ui.popup import Popup
from framework.ui.text import as_text


class _Body(VBoxContainer):
    def __init__(self) -> None:
        super().__init__(name="Body", separation=12, custom_minimum_size=(280, 0))
        self.title = self.add_child(Label(name="Title", theme_type_variation="HeaderSmall"))
        self.message = self.add_child(Label(name="Message", autowrap_mode=AutowrapMode.WORD_SMART))
        self.buttons = self.add_child(HBoxContainer(name="Buttons", separation=8, alignment=AlignmentMode.END))


class AcceptDialog(Popup):
    """A message with an OK button. Open it with `popup_centered()`."""

    confirmed = Signal[()]()
    canceled = Signal[()]()
    """Emitted when it is closed by `ui_cancel` or a Cancel button."""
    custom_action = Signal[str]()
    """Emitted with the action of a button from `add_button`."""

    title = Tracked("", as_text, "_prepare")
    """The heading."""
    dialog_text = Tracked("", as_text, "_prepare")
    """The message."""
    ok_button_text = Tracked("OK", as_text, "_prepare")
    """What the OK button says."""

    exclusive = True
    _added_buttons = 0

    def get_ok_button(self) -> Button:
        """The button that confirms."""
        self._prepare()
        return self._ok_button

    def add_button(self, text: str, action: str = "") -> Button:
        """Adds a button just after OK and those added before. Pressing it closes the dialog and emits the action."""
        self._prepare()
        button = self._dialog_body.buttons.add_child(Button(text=text))
        button.pressed.connect(self.hide)
        self._dialog_body.buttons.move_child(button, self._added_buttons + 1)
        self._added_buttons += 1
        button.pressed.connect(lambda: self.custom_action.emit(action or text))
        return button

    @cached_property
    def _dialog_body(self) -> _Body:
        return self.add_child(_Body())

    @cached_property
    def _ok_button(self) -> Button:
        button = self._dialog_body.buttons.add_child(Button(theme_type_variation="PrimaryButton"))
        button.pressed.connect(self.hide)
        button.pressed.connect(self.confirmed.emit)
        return button

    def _prepare(self) -> None:
        body = self._dialog_body
        body.title.text, body.title.visible = self.title, bool(self.title)
        body.message.text, self._ok_button.text = self.dialog_text, self.ok_button_text

    def _cancel(self) -> None:
        super()._cancel()
        self.canceled.emit()


class ConfirmationDialog(AcceptDialog):
    """A question with OK and Cancel buttons."""

    cancel_button_text = Tracked("Cancel", as_text, "_prepare")
    """What the Cancel button says."""

    def get_cancel_button(self) -> Button:
        """The button that cancels."""
        self._prepare()
        return self._cancel_button

    @cached_property
    def _cancel_button(self) -> Button:
        button = self._dialog_body.buttons.add_child(Button())
        button.pressed.connect(self._cancel)
        return button

    def _prepare(self) -> None:
        super()._prepare()
        self._cancel_button.text = self.cancel_button_text
