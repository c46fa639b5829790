"""Choosing one item from a list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from framework.core import Color, Rect2, Signal, Vector2, is_instance_valid
from framework.core.resource import follow
from framework.core.vector2 import vector
from framework.input import InputEvent
from framework.ui.containers.box import VBoxContainer
from framework.ui.containers.scroll import ScrollContainer
from framework.ui.control.control import Control
from framework.ui.enums import HorizontalAlignment, ScrollMode
from framework.ui.widgets.button import Button
from framework.ui.widgets.decoration import HSeparator
from framework.ui.widgets.label import Label
from framework.ui.widgets.menu_items import Item, MenuItems, delegate
from framework.ui.widgets.popup import Popup

_TALLEST = 0.6  # of the viewport


class PopupMenu(Popup):
    """A popup list that closes when an item is chosen. Open it with `popup(rect)`."""

    index_pressed = Signal[int]()
    id_pressed = Signal[int]()

    _fw_menu_rows: tuple[Control, ...] = ()
    _fw_menu_scroll: ScrollContainer | None = None
    _fw_are_rows_stale = False

    add_item = delegate(MenuItems.add_item)
    add_icon_item = delegate(MenuItems.add_icon_item)
    add_separator = delegate(MenuItems.add_separator)
    remove_item = delegate(MenuItems.remove_item)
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

    def set_focused_item(self, index: int) -> None:
        """Moves the highlight, while it is open. -1 leaves no item highlighted."""
        if self._fw_is_open:
            self._fw_fill_popup()
        if index == -1 and self._fw_is_open:
            for row in self._fw_menu_rows:
                row.release_focus()
        elif self._fw_is_open and not self.is_item_disabled(index):
            self._fw_menu_rows[index].grab_focus()

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        if self.item_count or original.item_count:
            self._fw_items.entries = list(original._fw_items.entries)

    def _fw_items_changed(self) -> None:
        self._fw_are_rows_stale = True
        if self._fw_is_open:
            self._fw_fill_popup()
            self._fw_focus_first()

    def _fw_fill_popup(self) -> None:
        if not self._fw_are_rows_stale and all(map(is_instance_valid, self._fw_menu_rows)):
            return
        self._fw_are_rows_stale = False
        if self._fw_menu_scroll is not None:
            self._fw_menu_scroll.free()
        scroll = self._fw_menu_scroll = self.add_child(ScrollContainer(horizontal_scroll_mode=ScrollMode.DISABLED))
        scroll._fw_is_internal = True
        column = scroll.add_child(VBoxContainer(separation=0))
        self._fw_menu_rows = tuple(column.add_child(self._fw_row(*each)) for each in enumerate(self._fw_items.entries))
        height = min(column.get_combined_minimum_size().y, self.get_viewport().size.y * _TALLEST // 1)
        scroll.custom_minimum_size = vector(0, height)

    def _fw_row(self, index: int, item: Item) -> Control:
        if item.is_separator:
            return Label(text=item.text, theme_type_variation="MenuHeading") if item.text else HSeparator()
        row = Button(text=item.text, icon=item.icon, disabled=item.disabled, alignment=HorizontalAlignment.LEFT)
        row.theme_type_variation = "MenuItem"
        row.pressed.connect(partial(self._fw_choose, index))
        row.mouse_entered.connect(row.grab_focus)
        return row

    def _fw_choose(self, index: int) -> None:
        chosen = self.get_item_id(index)
        self.hide()
        self.id_pressed.emit(chosen)
        self.index_pressed.emit(index)


class OptionButton(Button):
    """A button that shows the chosen item, and opens the list of them all."""

    item_selected = Signal[int]()
    """Emitted with the index when the player chooses another item."""

    allow_reselect = False
    """Whether choosing the item that is chosen already emits `item_selected` too."""

    alignment = HorizontalAlignment.LEFT
    _fw_selected_index = -1
    _fw_first_choice = 0
    _fw_has_choices = False
    _fw_open_menu: PopupMenu | None = None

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
        menu._fw_items.entries = list(self._fw_items.entries)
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
            self._fw_open_menu._fw_items.entries = list(items)

    def _fw_text_width(self) -> float:
        """That of the longest item, so that choosing never moves the layout."""
        return 0.0 if self.clip_text else max((self._fw_look.width_of(each) for each in self.items), default=0.0)

    def _fw_mark_size(self) -> Vector2:
        return vector(10, 6)

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        points = [rect.position + rect.size * vector(x, y) for x, y in ((0, 0), (0.5, 0.9), (1, 0))]
        self.draw_polyline(points, ink, 1.8)
