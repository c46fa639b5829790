"""Choosing one item from a list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from typing import Any

from framework.core import Color, Property, Rect2, Signal, Vector2
from framework.core.resource import follow
from framework.core.vector2 import vector
from framework.input import InputEvent
from framework.ui.enums import HorizontalAlignment
from framework.ui.widgets.button import Button
from framework.ui.widgets.menu_items import Check, Item, MenuItems, delegate
from framework.ui.widgets.popup_menu import PopupMenu


class OptionButton(Button):
    """A button that shows the chosen item, and opens the list of them all."""

    item_selected = Signal[int]()
    """Emitted with the index when the player chooses another item."""

    fit_to_longest_item = Property(True, bool, "update_minimum_size")
    """Whether it is as wide as its widest item, so that choosing never moves the layout."""
    allow_reselect = False
    """Whether choosing the item that is chosen already emits `item_selected` too."""

    alignment = HorizontalAlignment.LEFT
    _fw_selected_index = -1
    _fw_first_choice = 0
    _fw_has_choices = False
    _fw_open_menu: PopupMenu | None = None
    _fw_saved_items = property(None, lambda self, saved: self._fw_items._fw_apply_saved(*saved))
    _fw_saved_selection = property(None, lambda self, index: self.select(index if 0 <= index < self.item_count else -1))

    add_item = delegate(MenuItems.add_item)
    add_icon_item = delegate(MenuItems.add_icon_item)
    add_separator = delegate(MenuItems.add_separator)
    clear = delegate(MenuItems.clear)
    get_item_text = delegate(MenuItems.get_item_text)
    set_item_text = delegate(MenuItems.set_item_text)
    get_item_id = delegate(MenuItems.get_item_id)
    set_item_id = delegate(MenuItems.set_item_id)
    get_item_icon = delegate(MenuItems.get_item_icon)
    set_item_icon = delegate(MenuItems.set_item_icon)
    get_item_index = delegate(MenuItems.get_item_index)
    is_item_disabled = delegate(MenuItems.is_item_disabled)
    set_item_disabled = delegate(MenuItems.set_item_disabled)
    get_item_metadata = delegate(MenuItems.get_item_metadata)
    set_item_metadata = delegate(MenuItems.set_item_metadata)

    @property
    def items(self) -> list[str]:
        """The text of each item. Setting it replaces them all."""
        return [item.text for item in self._fw_items.entries]

    @items.setter
    def items(self, texts: Iterable[str]) -> None:
        self._fw_items.set_texts(texts)

    @property
    def item_count(self) -> int:
        """How many items there are."""
        return len(self._fw_items.entries)

    @cached_property
    def _fw_items(self) -> MenuItems:
        follow(items := MenuItems(), self, "_fw_items_changed")
        return items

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
        item = self._fw_items.entries[index] if index >= 0 else Item("", -1)
        self._fw_selected_index, self.text, self.icon = index, item.text, item.icon

    def select(self, index: int) -> None:
        """Sets `selected`."""
        self.selected = index

    def get_selected_id(self) -> int:
        """The id of the chosen item, or -1."""
        return self.get_item_id(self.selected) if self.selected >= 0 else -1

    def get_selected_metadata(self) -> Any:
        """The metadata of the chosen item, or None."""
        return self.get_item_metadata(self.selected) if self.selected >= 0 else None

    def remove_item(self, index: int) -> None:
        """Removes an item."""
        index, before = range(self.item_count)[index], self.selected
        self._fw_items.remove_item(index)
        self.selected = -1 if before == index else before - (before > index)

    def get_popup(self) -> PopupMenu | None:
        """Its list, which exists only while it is open."""
        return self._fw_open_menu

    def show_popup(self) -> None:
        """Opens the list."""
        if self._fw_open_menu is not None or not self.item_count:
            return
        menu = self._fw_open_menu = self.add_child(PopupMenu(_fw_is_internal=True))
        menu._fw_items.entries = self._fw_listed_items()
        menu.index_pressed.connect(self._fw_choose)
        menu.popup_hide.connect(self._fw_menu_closed)
        rect = self.get_global_transform_with_canvas() * self._fw_own_rect()
        menu.popup(Rect2(rect.position.x, rect.end.y + 2, rect.size.x, 0))
        if 0 <= self.selected < menu.item_count:  # a listener may have changed anything
            menu.set_focused_item(self.selected)

    def _fw_act_on_press(self, event: InputEvent) -> None:
        super()._fw_act_on_press(event)
        if self._fw_gui is not None:
            self.show_popup()

    def _fw_choose(self, index: int) -> None:
        if index != self.selected or self.allow_reselect:
            self.selected = index
            self.item_selected.emit(index)

    def _fw_menu_closed(self) -> None:
        if self._fw_open_menu is not None:
            self._fw_open_menu.queue_free()
            self._fw_open_menu = None

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        if self.item_count or original.item_count:
            self._fw_items.entries = list(original._fw_items.entries)

    def _fw_items_changed(self) -> None:
        items, had_choices = self._fw_items.entries, self._fw_has_choices
        self._fw_has_choices = any(not each.is_separator for each in items)
        if had_choices:
            self.selected = min(self.selected, len(items) - 1)
        else:
            choices = [index for index, each in enumerate(items) if not each.is_separator]
            self.selected = choices[min(self._fw_first_choice, len(choices) - 1)] if choices else -1
        self._fw_first_choice = 0
        self.update_minimum_size()
        if self._fw_open_menu is not None:
            self._fw_open_menu._fw_items.entries = self._fw_listed_items()

    def _fw_listed_items(self) -> list[Item]:
        items = list(self._fw_items.entries)
        if self._fw_look.is_godot:
            return [each._replace(check=Check.RADIO, is_checked=at == self.selected) for at, each in enumerate(items)]
        return items

    def _get_minimum_size(self) -> Vector2:
        items = self._fw_items.entries
        if not self.fit_to_longest_item:
            items = [Item(self.text, -1, icon=self.icon)]
        sizes = (self._fw_content_size(each.text, each.icon) for each in items)
        content = reduce(Vector2.max, sizes, self._fw_content_size("", None))
        return self._fw_size_around(content, always_has_gap=self._fw_look.is_godot)

    def _fw_mark_size(self) -> Vector2:
        return vector(10, 6) if (arrow := self._fw_look["arrow"]) is None else arrow.get_size()

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        look = self._fw_look
        if look["arrow"] is None:
            points = [rect.position + rect.size * vector(x, y) for x, y in ((0, 0), (0.5, 0.9), (1, 0))]
            self.draw_polyline(points, ink, 1.8)
        else:
            corner = rect.position.with_x(self.size.x - rect.size.x - look["arrow_margin"])
            self.draw_texture(look["arrow"], corner, ink if look["modulate_arrow"] else Color.WHITE)
