"""`MenuButton`, and what it has in common with `OptionButton`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from framework.core import Signal, Vector2
from framework.input import InputEvent, InputEventMouse
from framework.ui.enums import ActionMode
from framework.ui.menus.opener import Opener
from framework.ui.parts import Part
from framework.ui.routing.picking import to_local
from framework.ui.widgets.button import Button
from framework.ui.widgets.popup_menu import PopupMenu


class DropDown(Opener, Button):
    """A button with a menu of its own."""

    _fw_derived: ClassVar[tuple[str, ...]] = ("items", "item_count")
    _fw_saved_items = property(None, lambda self, saved: setattr(self._fw_menu, "_fw_saved_items", saved))

    @Part
    def _fw_menu(self) -> PopupMenu:
        menu = PopupMenu(name="Menu")
        menu.popup_hide.connect(self._fw_menu_closed)
        self._fw_set_up(menu)
        return menu

    @property
    def items(self) -> list[str]:
        """The text of each item. Setting it replaces them all."""
        return self._fw_menu.items

    @items.setter
    def items(self, texts: Iterable[str]) -> None:
        self._fw_menu.items = list(texts)

    @property
    def item_count(self) -> int:
        """How many items there are. Setting it adds empty ones, or removes the last."""
        return 0 if (menu := DropDown._fw_menu.existing(self)) is None else menu.item_count

    @item_count.setter
    def item_count(self, count: int) -> None:
        self._fw_menu.item_count = count

    def get_popup(self) -> PopupMenu:
        """Its menu, which is `visible` while it is open."""
        return self._fw_menu

    def show_popup(self) -> None:
        """Opens its menu."""
        if self._fw_gui is not None:
            self._fw_menu._fw_open_below(self.get_global_transform_with_canvas() * self._fw_own_rect())
            self.queue_redraw()

    def _fw_set_up(self, menu: PopupMenu) -> None:
        """Connects to a new menu."""

    def _fw_is_menu_open(self) -> bool:
        return (menu := DropDown._fw_menu.existing(self)) is not None and menu._fw_is_open

    def _fw_looks_pressed(self) -> bool:
        return self._fw_is_menu_open() or super()._fw_looks_pressed()

    def _fw_menu_closed(self) -> None:
        self.set_pressed_no_signal(False)

    def _fw_gui_input(self, event: InputEvent) -> None:
        if self._fw_is_menu_open():
            self._fw_lend_pointer(self._fw_menu, event)
        super()._fw_gui_input(event)

    def _fw_act_on_press(self, event: InputEvent) -> None:
        super()._fw_act_on_press(event)
        self.show_popup()

    def _fw_save_parts(self) -> Any:
        return self._fw_menu._fw_save_parts() if self.item_count else None

    def _fw_load_parts(self, saved: Any) -> None:
        if saved:
            self._fw_menu._fw_load_parts(saved)


class MenuButton(DropDown):
    """A button that opens a menu. Add items to `get_popup()`, and listen there."""

    about_to_popup = Signal[()]()

    switch_on_hover = False
    """Whether, while its menu is open, the pointer and the directions can go on to a sibling that has this too."""

    flat = True
    toggle_mode = True
    action_mode = ActionMode.BUTTON_PRESS

    def set_disable_shortcuts(self, disabled: bool) -> None:
        """Stops its items' shortcuts from working while the menu is closed."""
        self._fw_has_shortcuts = not disabled

    def show_popup(self) -> None:
        """Opens its menu."""
        self.about_to_popup.emit()
        super().show_popup()
        self.set_pressed_no_signal(self._fw_is_menu_open())

    def _fw_act_on_press(self, event: InputEvent) -> None:
        super()._fw_act_on_press(event)
        self._fw_light_menu(not isinstance(event, InputEventMouse))

    def _fw_light_menu(self, by_keys: bool) -> None:
        if self._fw_is_menu_open():
            self._fw_menu._fw_rows.light_first(range(self.item_count * by_keys))

    def _fw_partners(self) -> list[MenuButton]:
        """Those that it can switch to, from the next."""
        siblings, index = self._fw_require_parent().get_children() if self.switch_on_hover else [], self.get_index()
        others = (each for each in siblings[index + 1 :] + siblings[:index] if isinstance(each, MenuButton))
        return [each for each in others if each.switch_on_hover and each.visible and not each.disabled]

    def _fw_switch_to(self, other: MenuButton, by_keys: bool) -> None:
        self._fw_menu.hide()
        if self.has_focus() and other.focus_mode and other._fw_gui is not None:
            other.grab_focus()
        other.show_popup()
        other._fw_light_menu(by_keys)

    def _fw_pointed_past_menu(self, point: Vector2) -> None:
        for other in self._fw_partners():
            if other._fw_own_rect().has_point(to_local(other.get_global_transform_with_canvas(), point)):
                self._fw_switch_to(other, False)
                return

    def _fw_open_next(self, step: int) -> None:
        if others := self._fw_partners():
            self._fw_switch_to(others[0 if step > 0 else -1], True)

    def _shortcut_input(self, event: InputEvent) -> Any:
        self._fw_try_shortcut(event)

    def _fw_try_shortcut(self, event: InputEvent) -> bool:
        return (not self.disabled and self._fw_try_menus([self._fw_menu], event)) or super()._fw_try_shortcut(event)
