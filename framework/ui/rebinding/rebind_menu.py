"""`RebindMenu`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from framework.core import Property
from framework.input import Binding, BindingSlot, DeviceKind
from framework.ui.containers.box import HBoxContainer
from framework.ui.rebinding.rebind_list import RebindList
from framework.ui.theme.text import as_text
from framework.ui.widgets.button import Button
from framework.ui.widgets.label import Label
from framework.ui.widgets.menu_screen import MenuScreen
from framework.ui.words import filled, verbatim


class RebindMenu(MenuScreen):
    """A modal screen where players change their controls, by mouse, keys or gamepad: `add_child(RebindMenu())`.

    It works while the tree is paused. Closing it hides it, and `show()` opens it again.
    """

    title = Property("Controls", as_text, "_fw_remake")
    """The heading."""
    actions = Property[Sequence[str] | None](None, None, "_fw_remake")
    """The actions and axes to list, in order. None is all of the game's."""
    titles = Property[Mapping[str, str]]({}, None, "_fw_remake")
    """What to call actions and contexts. Otherwise `move_left` shows as "Move left"."""

    list: RebindList
    """The rows of bindings, once it is ready."""

    _fw_before_reset: Mapping[BindingSlot, Sequence[Binding]] | None = None

    def _fw_make_rows(self) -> RebindList:
        self.list = RebindList(actions=self.actions, titles=self.titles)
        self.list.rebound.connect(self._fw_forget_reset)
        self.list._fw_filled.connect(self._fw_focus_first_row)  # a game may add its actions after its menu
        return self.list

    def _fw_fill_footer(self, footer: HBoxContainer) -> None:
        self._fw_menu_hint = footer.add_child(verbatim(Label(theme_type_variation="Caption")))
        footer.add_spacer()
        self._fw_reset_button = footer.add_child(Button(name="Reset"))
        self._fw_reset_button.pressed.connect(self._fw_reset_or_undo)

    def _fw_ready(self) -> None:
        self.input.prompts_changed.connect(self._fw_show_hint)
        super()._fw_ready()

    def _fw_opening(self) -> None:
        self.list._fw_show_bindings()
        self._fw_forget_reset()
        self._fw_show_hint()

    def _fw_focus_first_row(self) -> None:
        next(iter(self.list._fw_cell_buttons.values())).grab_focus()

    def _fw_show_hint(self) -> None:
        control = "pad/x" if self.input.get_last_device_kind() is DeviceKind.JOYPAD else "delete"
        if self._fw_has_popup():
            label = self.input.get_binding_label(control)
            self._fw_menu_hint.text = filled(self.atr("{control} clears a binding"), control=label)

    def _fw_reset_or_undo(self) -> None:
        input_map = self.get_tree().input_map
        if self._fw_before_reset is None:
            self._fw_before_reset = {slot: input_map.get_bindings(slot) for slot in self.list._fw_slots()}
            self._fw_reset_button.text = "Undo reset"
            self.list.reset_to_defaults()
        else:
            before = self._fw_before_reset
            input_map.set_bindings({slot: before[slot] for slot in before if input_map.has_slot(slot)})
            self._fw_forget_reset()

    def _fw_forget_reset(self) -> None:
        self._fw_before_reset = None
        self._fw_reset_button.text = "Reset to defaults"
