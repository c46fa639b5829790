"""`ActionPrompt`."""

from __future__ import annotations

from framework.core import Property
from framework.core.conversions import none_or
from framework.input import DeviceKind, Input
from framework.ui.theme.text import as_text
from framework.ui.widgets.label import Label


class ActionPrompt(Label):
    """Says what to press for an action, and follows the player's device, keyboard layout and rebinding."""

    action = Property("", as_text, "_fw_action_changed")
    """The action or axis."""
    template = Property("{}", as_text, "_fw_update_prompt")
    """Its text, with `{}` where the control's label goes: `"Press {} to jump"`."""
    unbound_text = Property("(unbound)", as_text, "_fw_update_prompt")
    """The label of an action that has no binding."""
    device_kind = Property[DeviceKind | None](None, none_or(DeviceKind), "_fw_update_prompt")
    """The kind of device to show, or None for the one used last."""

    _fw_prompted_input: Input | None = None

    def _fw_action_changed(self) -> None:
        if self._fw_prompted_input is not None and self.action:
            self._fw_prompted_input.get_action_label(self.action)  # a mistyped name raises
        self._fw_update_prompt()

    def _fw_update_prompt(self) -> None:
        if (source := self._fw_prompted_input) is not None:
            exists = source.has_action(self.action)  # an edit of project.yaml may have taken it away
            label = source.get_action_label(self.action, self.device_kind) if exists else ""
            self.text = super().atr(self.template).replace("{}", label or super().atr(self.unbound_text))

    def atr(self, message: str, context: str = "") -> str:
        return message if message == self.text else super().atr(message, context)  # whose parts are translated

    def _fw_translation_changed(self) -> None:
        self._fw_update_prompt()
        super()._fw_translation_changed()

    def _fw_follow_input(self, source: Input | None) -> None:
        if self._fw_prompted_input is not None:
            self._fw_prompted_input.prompts_changed.disconnect(self._fw_update_prompt)
        self._fw_prompted_input = source
        if source is not None:
            source.prompts_changed.connect(self._fw_update_prompt)
            self._fw_update_prompt()

    def _fw_inherited(self, has_new_mode: bool) -> None:
        super()._fw_inherited(has_new_mode)
        if self.input is not self._fw_prompted_input:
            self._fw_follow_input(self.input)

    def _fw_ready(self) -> None:
        self._fw_action_changed()

    def _fw_exit_tree(self) -> None:
        self._fw_follow_input(None)
        super()._fw_exit_tree()
