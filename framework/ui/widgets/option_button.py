"""Choosing one item from a list."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from framework.canvas import Texture2D
from framework.core import Color, Object, Rect2, Signal, Vector2
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.input import InputEvent
from framework.ui.containers.box import VBoxContainer
from framework.ui.containers.scroll import ScrollContainer
from framework.ui.control.control import Control
from framework.ui.enums import HorizontalAlignment, ScrollMode
from framework.ui.theme.text import as_text
from framework.ui.widgets.button import Button
from framework.ui.widgets.decoration import HSeparator
from framework.ui.widgets.label import Label
from framework.ui.widgets.popup import Popup

_TALLEST = 0.6  # of the viewport


class Item(NamedTuple):
    text: str
    id: int
    disabled: bool = False
    metadata: Any = None
    icon: Texture2D | None = None
    is_separator: bool = False


class ItemHolder(Object):
    """A list of items, each with its text and an id."""

    _fw_item_list: tuple[Item, ...] = ()

    @property
    def items(self) -> list[str]:
        """The text of each item. Setting it replaces them all."""
        return [item.text for item in self._fw_item_list]

    @items.setter
    def items(self, texts: Iterable[str]) -> None:
        self._fw_set_items(tuple(Item(as_text(text), index) for index, text in enumerate(texts)))

    @property
    def item_count(self) -> int:
        """How many items there are."""
        return len(self._fw_item_list)

    def add_item(self, text: str, id: int = -1) -> None:
        """Adds a last item. Its id is its index unless given."""
        self._fw_set_items((*self._fw_item_list, Item(as_text(text), self.item_count if id == -1 else id)))

    def add_icon_item(self, icon: Texture2D, text: str, id: int = -1) -> None:
        """Adds a last item with a picture."""
        self.add_item(text, id)
        self.set_item_icon(-1, icon)

    def add_separator(self, text: str = "") -> None:
        """Adds a line, or with text a heading. It has an index, but cannot be chosen."""
        self._fw_set_items(
            (*self._fw_item_list, Item(as_text(text), self.item_count, disabled=True, is_separator=True))
        )

    def remove_item(self, index: int) -> None:
        """Removes an item."""
        items = list(self._fw_item_list)
        del items[index]
        self._fw_set_items(tuple(items))

    def clear(self) -> None:
        """Removes every item."""
        self._fw_set_items(())

    def get_item_text(self, index: int) -> str:
        """An item's text."""
        return self._fw_item_list[index].text

    def set_item_text(self, index: int, text: str) -> None:
        """Changes an item's text."""
        self._fw_change_item(index, text=as_text(text))

    def get_item_id(self, index: int) -> int:
        """An item's id."""
        return self._fw_item_list[index].id

    def set_item_id(self, index: int, id: int) -> None:
        """Changes an item's id."""
        self._fw_change_item(index, id=id)

    def get_item_icon(self, index: int) -> Texture2D | None:
        """An item's picture."""
        return self._fw_item_list[index].icon

    def set_item_icon(self, index: int, icon: Texture2D | None) -> None:
        """Changes an item's picture."""
        self._fw_change_item(index, icon=as_texture(icon))

    def get_item_index(self, id: int) -> int:
        """The index of the item with this id, or -1."""
        return next((index for index, item in enumerate(self._fw_item_list) if item.id == id), -1)

    def is_item_disabled(self, index: int) -> bool:
        """Whether the player cannot choose an item."""
        return self._fw_item_list[index].disabled

    def set_item_disabled(self, index: int, disabled: bool) -> None:
        """Greys an item out."""
        self._fw_change_item(index, disabled=disabled)

    def get_item_metadata(self, index: int) -> Any:
        """What `set_item_metadata` stored."""
        return self._fw_item_list[index].metadata

    def set_item_metadata(self, index: int, metadata: Any) -> None:
        """Keeps any value with an item."""
        self._fw_change_item(index, metadata=metadata)

    def _fw_change_item(self, index: int, **changes: Any) -> None:
        items = list(self._fw_item_list)
        items[index] = items[index]._replace(**changes)
        self._fw_set_items(tuple(items))

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        if original._fw_item_list is not self._fw_item_list:
            self._fw_set_items(original._fw_item_list)

    def _fw_set_items(self, items: tuple[Item, ...]) -> None:
        self._fw_item_list = items


class PopupMenu(ItemHolder, Popup):
    """A popup list that closes when an item is chosen. Open it with `popup(rect)`."""

    index_pressed = Signal[int]()
    id_pressed = Signal[int]()

    _fw_menu_rows: tuple[Control, ...] = ()
    _fw_menu_scroll: ScrollContainer | None = None
    _fw_shown_items: tuple[Item, ...] = ()

    def set_focused_item(self, index: int) -> None:
        """Moves the highlight, while it is open."""
        if self._fw_is_open and not self.is_item_disabled(index):
            self._fw_menu_rows[index].grab_focus()

    def _fw_set_items(self, items: tuple[Item, ...]) -> None:
        super()._fw_set_items(items)
        if self._fw_is_open:
            self._fw_fill_popup()
            self._fw_focus_first()

    def _fw_fill_popup(self) -> None:
        if self._fw_item_list is self._fw_shown_items:
            return
        self._fw_shown_items = self._fw_item_list
        if self._fw_menu_scroll is not None:
            self._fw_menu_scroll.free()
        scroll = self._fw_menu_scroll = self.add_child(ScrollContainer(horizontal_scroll_mode=ScrollMode.DISABLED))
        scroll._fw_is_internal = True
        column = scroll.add_child(VBoxContainer(separation=0))
        self._fw_menu_rows = tuple(column.add_child(self._fw_row(*each)) for each in enumerate(self._fw_item_list))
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


class OptionButton(ItemHolder, Button):
    """A button that shows the chosen item, and opens the list of them all."""

    item_selected = Signal[int]()
    """Emitted with the index when the player chooses another item."""

    allow_reselect = False
    """Whether choosing the item that is chosen already emits `item_selected` too."""

    _fw_alignment = HorizontalAlignment.LEFT
    _fw_selected_index = -1
    _fw_first_choice = 0
    _fw_open_menu: PopupMenu | None = None

    @property
    def selected(self) -> int:
        """The index of the chosen item, or -1. The first item to be added is chosen."""
        return self._fw_selected_index

    @selected.setter
    def selected(self, index: int) -> None:
        if not self._fw_item_list and not self._fw.is_inside_tree and index >= 0:  # the items may be the next property
            self._fw_first_choice = index
            return
        if not -1 <= index < self.item_count:
            raise IndexError(f"{self!r} has {self.item_count} items, so there is no index {index}")
        item = self._fw_item_list[index] if index >= 0 else Item("", -1)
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
        index, before = range(self.item_count)[index], self.selected
        super().remove_item(index)
        self.selected = -1 if before == index else before - (before > index)

    def get_popup(self) -> PopupMenu | None:
        """Its list, which exists only while it is open."""
        return self._fw_open_menu

    def show_popup(self) -> None:
        """Opens the list."""
        if self._fw_open_menu is not None or not self._fw_item_list:
            return
        menu = self._fw_open_menu = self.add_child(PopupMenu(_fw_item_list=self._fw_item_list, _fw_is_internal=True))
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

    def _fw_set_items(self, items: tuple[Item, ...]) -> None:
        had_choices = any(not each.is_separator for each in self._fw_item_list)
        super()._fw_set_items(items)
        if had_choices:
            self.selected = min(self.selected, len(items) - 1)
        else:
            choices = [index for index, each in enumerate(items) if not each.is_separator]
            self.selected = choices[min(self._fw_first_choice, len(choices) - 1)] if choices else -1
        self._fw_first_choice = 0
        self.update_minimum_size()
        if self._fw_open_menu is not None:
            self._fw_open_menu._fw_set_items(items)

    def _fw_text_width(self) -> float:
        """That of the longest item, so that choosing never moves the layout."""
        return 0.0 if self.clip_text else max((self._fw_theme_look.width_of(each) for each in self.items), default=0.0)

    def _fw_mark_size(self) -> Vector2:
        return vector(10, 6)

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        self.draw_polyline(
            [rect.position + rect.size * vector(x, y) for x, y in ((0, 0), (0.5, 0.9), (1, 0))], ink, 1.8
        )
