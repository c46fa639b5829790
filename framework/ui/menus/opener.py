"""What a menu asks of the widget that it drops from."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import Vector2
from framework.input import InputEvent, InputEventMouse
from framework.ui.control.control import Control
from framework.ui.parts import HidesParts

if TYPE_CHECKING:
    from framework.ui.widgets.popup_menu import PopupMenu


class Opener(HidesParts, Control):
    _fw_has_shortcuts = True

    def _fw_menu_changed(self) -> None:
        """Called when a child menu's items change."""

    def _fw_pointed_past_menu(self, point: Vector2) -> None:
        """The pointer has moved to a point of the viewport that is outside the open menu."""

    def _fw_open_next(self, step: int) -> None:
        """A direction has gone off the side of the open menu."""

    def _fw_lend_pointer(self, menu: PopupMenu, event: InputEvent) -> None:
        """The press that opened a menu can be dragged onto an item, and let go there."""
        if (
            isinstance(event, InputEventMouse)
            and not event.is_pressed()
            and not self._fw_own_rect().has_point(event.position)
        ):
            point, under = self.get_global_transform_with_canvas() * event.position, menu
            while (submenu := under._fw_rows.submenu()) is not None and not under._fw_on_screen().has_point(point):
                under = submenu
            under._fw_rows.follow_pointer(event, point)

    def _fw_try_menus(self, menus: list[PopupMenu], event: InputEvent) -> bool:
        """Chooses an item by its shortcut."""
        gui = self._fw_gui
        if gui is None or not (self._fw_has_shortcuts and self.is_visible_in_tree() and gui.focus.is_live(self)):
            return False
        if not self._fw_is_in_shortcut_context():
            return False
        if is_taken := any(menu.activate_item_by_event(event) for menu in menus):
            gui.tree.root.set_input_as_handled()
        return is_taken
