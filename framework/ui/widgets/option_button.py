"""Choosing one item from a list."""

from __future__ import annotations

from functools import reduce
from itertools import starmap, takewhile
from operator import attrgetter
from typing import Any

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Signal, Vector2
from framework.core.vector2 import vector
from framework.ui.enums import HorizontalAlignment
from framework.ui.lists.entries import place_in
from framework.ui.menus.button import DropDown
from framework.ui.menus.items import Check, MenuItem
from framework.ui.widgets.popup_menu import PopupMenu

_NOTHING = MenuItem()


class OptionButton(DropDown):
    """A button that shows the chosen item, and opens the list of them all."""

    item_selected = Signal[int]()
    """Emitted with the index when the player chooses another item."""
    item_focused = Signal[int]()
    """Emitted with the index when keys or a gamepad move the highlight in the list."""

    fit_to_longest_item = Property(True, bool, "update_minimum_size")
    """Whether it is as wide as its widest item, so that choosing never moves the layout."""
    allow_reselect = False
    """Whether choosing the item that is chosen already emits `item_selected` too."""

    alignment = HorizontalAlignment.LEFT
    _fw_derived = (*DropDown._fw_derived, "selected")
    _fw_selected_index = -1
    _fw_chosen = _NOTHING
    _fw_first_choice = 0
    _fw_has_choices = False
    _fw_is_selecting = False  # which need not measure every item again
    _fw_items = property(attrgetter("_fw_menu._fw_items"))
    _fw_saved_selection = property(None, lambda self, index: self.select(index if 0 <= index < self.item_count else -1))

    get_item_text, set_item_text = PopupMenu.get_item_text, PopupMenu.set_item_text
    get_item_id, set_item_id = PopupMenu.get_item_id, PopupMenu.set_item_id
    get_item_icon, set_item_icon = PopupMenu.get_item_icon, PopupMenu.set_item_icon
    is_item_disabled, set_item_disabled = PopupMenu.is_item_disabled, PopupMenu.set_item_disabled
    get_item_metadata, set_item_metadata = PopupMenu.get_item_metadata, PopupMenu.set_item_metadata
    get_item_tooltip, set_item_tooltip = PopupMenu.get_item_tooltip, PopupMenu.set_item_tooltip
    get_item_auto_translate_mode = PopupMenu.get_item_auto_translate_mode
    set_item_auto_translate_mode = PopupMenu.set_item_auto_translate_mode

    @property
    def selected(self) -> int:
        """The index of the chosen item, or -1. The first item to be added is chosen."""
        return self._fw_selected_index

    @selected.setter
    def selected(self, index: int) -> None:
        if not self.item_count and not self._fw.is_inside_tree and index >= 0:  # the items may be the next property
            self._fw_first_choice = index
            return
        if not -1 <= index < self.item_count:
            raise IndexError(f"{self!r} has {self.item_count} items, so there is no index {index}")
        item = self._fw_entries()[index] if index >= 0 else _NOTHING
        self._fw_chosen.checked, item.checked = False, index >= 0
        self._fw_selected_index, self._fw_chosen, self._fw_is_selecting = index, item, True
        self.text, self.icon, self._fw_is_selecting = item.text, item.icon, False
        if self._fw_is_menu_open():
            self._fw_menu._fw_rows.queue_redraw()

    def select(self, index: int) -> None:
        """Sets `selected`."""
        self.selected = index

    def get_selected_id(self) -> int:
        """The id of the chosen item, or -1."""
        return self.get_item_id(self.selected) if self.selected >= 0 else -1

    def get_selected_metadata(self) -> Any:
        """The metadata of the chosen item, or None."""
        return self._fw_chosen.metadata

    def add_item(self, text: str, id: int = -1) -> None:
        """Adds a last item. Its id is its index unless given."""
        self._fw_menu.add_item(text, id)

    def add_icon_item(self, icon: Texture2D, text: str, id: int = -1) -> None:
        """Adds a last item with a picture."""
        self._fw_menu.add_icon_item(icon, text, id)

    def add_separator(self, text: str = "") -> None:
        """Adds a line, or with text a heading. It has an index, but cannot be chosen."""
        self._fw_menu.add_separator(text)

    def remove_item(self, index: int) -> None:
        """Removes an item."""
        index, before = place_in(self._fw_entries(), index), self.selected
        self._fw_selected_index = -1 if before == index else before - (before > index)
        self._fw_menu.remove_item(index)

    def clear(self) -> None:
        """Removes every item."""
        self._fw_menu.clear()

    def get_item_index(self, id: int) -> int:
        """The index of the item with this id, or -1."""
        return self._fw_menu.get_item_index(id)

    def is_item_separator(self, index: int) -> bool:
        """Whether an item is a line or a heading."""
        return self._fw_menu.is_item_separator(index)

    def get_selectable_item(self, from_last: bool = False) -> int:
        """The index of the first item that can be chosen, or -1."""
        indexes = range(self.item_count)[:: -1 if from_last else 1]
        return next((index for index in indexes if self._fw_entries()[index].can_be_chosen), -1)

    def has_selectable_items(self) -> bool:
        """Whether any item can be chosen."""
        return self.get_selectable_item() >= 0

    def show_popup(self) -> None:
        """Opens the list."""
        if self.item_count and not self._fw_is_menu_open():
            super().show_popup()
            if self.selected >= 0:
                self._fw_menu.set_focused_item(self.selected)

    def atr(self, message: str, context: str = "") -> str:
        if self._fw_chosen.auto_translate_mode and message == self._fw_chosen.text:
            return self._fw_chosen.shown_by(self)
        return super().atr(message, context)

    def _fw_entries(self) -> list[MenuItem]:
        return self._fw_items.entries if self.item_count else []

    def _fw_set_up(self, menu: PopupMenu) -> None:
        menu.index_pressed.connect(self._fw_choose)
        menu.id_focused.connect(self._fw_focus_item)

    def _fw_choose(self, index: int) -> None:
        if index < self.item_count and (
            index != self.selected or self.allow_reselect
        ):  # a listener may have cleared it
            self.selected = index
            self.item_selected.emit(index)

    def _fw_focus_item(self, _: int) -> None:
        self.item_focused.emit(self._fw_menu.get_focused_item())

    def _fw_save_parts(self) -> Any:
        return super()._fw_save_parts(), self.selected, self.text, self.icon

    def _fw_load_parts(self, saved: Any) -> None:
        items, *shown = saved
        super()._fw_load_parts(items)
        self.selected, self.text, self.icon = shown

    def _fw_menu_changed(self) -> None:
        items, had_choices = self._fw_entries(), self._fw_has_choices
        for item in takewhile(lambda each: "check" not in vars(each), reversed(items)):  # those that are new
            item.check = Check.RADIO
        self._fw_has_choices = any(not each.is_separator for each in items)
        if had_choices:
            self.selected = min(self.selected, len(items) - 1)
        else:
            choices = [index for index, each in enumerate(items) if not each.is_separator]
            self.selected = choices[min(self._fw_first_choice, len(choices) - 1)] if choices else -1
        self._fw_first_choice = 0
        self.update_minimum_size()

    def update_minimum_size(self) -> None:
        if not (self._fw_is_selecting and self.fit_to_longest_item):
            super().update_minimum_size()

    def _get_minimum_size(self) -> Vector2:
        shown = [(self.atr(self.text), self.icon)]
        if self.fit_to_longest_item:
            shown = [(each.shown_by(self._fw_menu), each.icon) for each in self._fw_entries()]
        content = reduce(Vector2.max, starmap(self._fw_content_size, shown), self._fw_content_size("", None))
        return self._fw_size_around(content, always_has_gap=self._fw_look.is_godot)

    def _fw_mark_size(self) -> Vector2:
        return vector(10, 6) if (arrow := self._fw_look["arrow"]) is None else arrow.get_size()

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        look = self._fw_look
        if look["arrow"] is None:
            points = [rect.position + rect.size * vector(x, y) for x, y in ((0, 0), (0.5, 0.9), (1, 0))]
            self.draw_polyline(points, ink, 1.8)
        else:
            place = Rect2(rect.position.with_x(self.size.x - rect.size.x - look["arrow_margin"]), rect.size)
            tint = ink if look["modulate_arrow"] else Color.WHITE
            self.draw_texture(look["arrow"], self._fw_as_laid_out(place).position, tint)
