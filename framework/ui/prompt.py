"""`ActionPrompt`."""

from __future__ import annotations

from framework.canvas.tracked import Tracked
from framework.input import DeviceKind, Input
from framework.scene import Node
from framework.ui.label import Label
from framework.ui.text import as_text


class ActionPrompt(Label):
    """Says what to press for an action, and follows the player's device, keyboard layout and rebinding."""

    action = Tracked("", as_text, "_action_changed")
    """The action or axis."""
    template = Tracked("{}", as_text, "_update_prompt")
    """Its text, with `{}` where the control's label goes: `"Press {} to jump"`."""
    unbound_text = Tracked("(unbound)", as_text, "_update_prompt")
    """The label of an action that has no binding."""
    device_kind = Tracked[DeviceKind | None](None, None, "_update_prompt")
    """The kind of device to show, or None for the one used last."""

    _prompted_input: Input | None = None

    def _action_changed(self) -> None:
        if self._prompted_input is not None and self.action:
            self._prompted_input.get_action_label(self.action)  # a mistyped name raises
        self._update_prompt()

    def _update_prompt(self) -> None:
        if (source := self._prompted_input) is not None:
            exists = source.has_action(self.action)  # an edit of project.yaml may have taken it away
            label = source.get_action_label(self.action, self.device_kind) if exists else ""
            self.text = self.template.replace("{}", label or self.unbound_text)

    def _follow_input(self, source: Input | None) -> None:
        if self._prompted_input is not None:
            self._prompted_input.prompts_changed.disconnect(self._update_prompt)
        self._prompted_input = source
        if source is not None:
            source.prompts_changed.connect(self._update_prompt)
            self._update_prompt()

    def _inherit(self, parent: Node) -> None:
        super()._inherit(parent)
        if self.input is not self._prompted_input:
            self._follow_input(self.input)

    def _internal_ready(self) -> None:
        self._action_changed()

    def _internal_exit_tree(self) -> None:
        self._follow_input(None)
        super()._internal_exit_tree()
