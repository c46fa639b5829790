"""`RebindMenu`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from framework.canvas import CanvasLayer
from framework.core import Property, Signal, Vector2
from framework.core.conversions import none_or
from framework.input import Binding, BindingSlot, DeviceKind
from framework.scene import ProcessMode
from framework.ui.containers.box import HBoxContainer, VBoxContainer
from framework.ui.containers.scroll import ScrollContainer
from framework.ui.enums import ScrollMode
from framework.ui.parts import Part
from framework.ui.rebinding.rebind_list import RebindList
from framework.ui.theme.text import as_text
from framework.ui.theme.theme import Theme
from framework.ui.widgets.button import Button
from framework.ui.widgets.label import Label
from framework.ui.widgets.popup import Popup

_LEAST_HEIGHT = 450  # in a viewport that is shorter, or narrower than the list, the whole menu is scaled down
_ROUND_THE_LIST = Vector2(60, 170)
_BAR_ROOM = Vector2(16, 0)


class RebindMenu(CanvasLayer):
    """A modal screen where players change their controls, by mouse, keys or gamepad: `add_child(RebindMenu())`.

    It works while the tree is paused. Closing it hides it, and `show()` opens it again.
    """

    closed = Signal[()]()

    title = Property("Controls", as_text, "_fw_remake")
    """The heading."""
    actions = Property[Sequence[str] | None](None, None, "_fw_remake")
    """The actions and axes to list, in order. None is all of the game's."""
    titles = Property[Mapping[str, str]]({}, None, "_fw_remake")
    """What to call actions and contexts. Otherwise `move_left` shows as "Move left"."""
    theme = Property[Theme | None](None, none_or(Theme), "_fw_theme_changed")
    """Its look."""

    list: RebindList
    """The rows of bindings, once it is ready."""

    layer = 100
    process_mode = ProcessMode.ALWAYS
    _fw_before_reset: Mapping[BindingSlot, Sequence[Binding]] | None = None

    @Part
    def _fw_menu_popup(self) -> Popup:
        popup = Popup(name="Popup", exclusive=True, theme=self.theme)
        column = popup.add_child(VBoxContainer(separation=12))
        column.add_child(Label(text=self.title, theme_type_variation="HeaderMedium"))
        self._fw_menu_scroll = column.add_child(ScrollContainer(horizontal_scroll_mode=ScrollMode.DISABLED))
        rows = RebindList(actions=self.actions, titles=self.titles)
        self.list = self._fw_menu_scroll.add_child(rows)
        footer = column.add_child(HBoxContainer(separation=8))
        self._fw_menu_hint = footer.add_child(Label(theme_type_variation="Caption"))
        footer.add_spacer()
        self._fw_reset_button = footer.add_child(Button(name="Reset"))
        self._fw_reset_button.pressed.connect(self._fw_reset_or_undo)
        done = footer.add_child(Button(name="Done", text="Done", theme_type_variation="PrimaryButton"))
        done.pressed.connect(self.hide)
        popup.popup_hide.connect(self._fw_popup_closed)
        rows.rebound.connect(self._fw_forget_reset)
        rows._fw_filled.connect(self._fw_focus_first_row)  # a game may add its actions after its menu
        rows.resized.connect(self._fw_fit_viewport)
        return popup

    def _fw_ready(self) -> None:
        self._fw_theme_changed()
        self.get_viewport().size_changed.connect(self._fw_fit_viewport)
        self.input.prompts_changed.connect(self._fw_show_hint)
        self._fw_visibility_changed()

    def _fw_remake(self) -> None:
        if self._fw_has_popup() and self._fw.is_inside_tree:
            self._fw_menu_popup.free()
            self._fw_theme_changed()
            self._fw_visibility_changed()

    def _fw_has_popup(self) -> bool:
        return RebindMenu._fw_menu_popup.existing(self) is not None

    def _fw_visibility_changed(self) -> None:
        if self.visible and self._fw.is_inside_tree and self._fw.is_ready:
            popup = self._fw_menu_popup
            self.list._fw_show_bindings()
            self._fw_forget_reset()
            self._fw_show_hint()
            self._fw_fit_viewport()
            popup.popup_centered()

    def _fw_theme_changed(self) -> None:
        if self._fw.is_ready:
            self._fw_menu_popup.theme = self.theme

    def _fw_focus_first_row(self) -> None:
        next(iter(self.list._fw_cell_buttons.values())).grab_focus()

    def _fw_popup_closed(self) -> None:
        if not self._fw_has_popup() or self._fw_menu_popup._fw.is_leaving:
            self.call_deferred(self._fw_replace_popup)
        else:
            self._fw_menu_popup.hide()
            self.hide()
            self.closed.emit()

    def _fw_replace_popup(self) -> None:
        if not self._fw_has_popup():  # a game has freed it, and not the menu
            self._fw_visibility_changed()

    def _fw_fit_viewport(self) -> None:
        if not self._fw_has_popup():
            return
        size = self.get_viewport().size
        needed = self.list.get_combined_minimum_size() + _BAR_ROOM
        scale = max(min(1.0, size.x / (needed.x + _ROUND_THE_LIST.x), size.y / _LEAST_HEIGHT), 0.01)
        self.scale, self.offset = Vector2.ONE * scale, size * (1 - scale) / 2
        self._fw_menu_scroll.custom_minimum_size = needed.min(size / scale - _ROUND_THE_LIST).round()

    def _fw_show_hint(self) -> None:
        control = "pad/x" if self.input.get_last_device_kind() is DeviceKind.JOYPAD else "delete"
        if self._fw_has_popup():
            self._fw_menu_hint.text = f"{self.input.get_binding_label(control)} clears a binding"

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
        self._fw_before_reset, self._fw_reset_button.text = None, "Reset to defaults"
