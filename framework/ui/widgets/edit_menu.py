"""The menu that a right click opens over text."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from framework.core import Rect2, Vector2
from framework.scene import translatable
from framework.ui.control.control import Control
from framework.ui.widgets.popup_menu import PopupMenu

_NAMES = {
    "cut": translatable("Cut"),
    "copy": translatable("Copy"),
    "paste": translatable("Paste"),
    "clear": translatable("Clear"),
    "select_all": translatable("Select All"),
    "undo": translatable("Undo"),
    "redo": translatable("Redo"),
}


class EditMenu(PopupMenu):
    """An item's id is its place among the commands, which is Godot's. A game may add items of its own."""

    def __init__(self, commands: Sequence[str], obey: Callable[[int], object]) -> None:
        super().__init__(name="Menu")
        self._fw_commands = commands
        for number, command in enumerate(commands):
            self.add_item(_NAMES[command], number)
        self.id_pressed.connect(obey)

    def _fw_open_at(self, holder: Control, point: Vector2, possible: Collection[str]) -> None:
        for index in range(self.item_count):
            if 0 <= (number := self.get_item_id(index)) < len(self._fw_commands):
                self.set_item_disabled(index, self._fw_commands[number] not in possible)
        self.popup(Rect2(holder.get_global_transform_with_canvas() * point, Vector2.ZERO))
