"""`PopupMenu`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from framework.core import Signal, is_instance_valid
from framework.core.resource import follow
from framework.core.vector2 import vector
from framework.ui.containers.box import VBoxContainer
from framework.ui.containers.scroll import ScrollContainer
from framework.ui.control.control import Control
from framework.ui.enums import HorizontalAlignment, ScrollMode, SizeFlags
from framework.ui.theme.stylebox import StyleBoxEmpty
from framework.ui.theme.theme import Items
from framework.ui.widgets.button import Button
from framework.ui.widgets.check_box import CheckBox
from framework.ui.widgets.decoration import HSeparator
from framework.ui.widgets.label import Label
from framework.ui.widgets.menu_items import Check, Item, MenuItems, delegate
from framework.ui.widgets.popup import Popup

_TALLEST = 0.6  # of the viewport


class _CheckRow(CheckBox):
    toggle_mode = False
    _fw_is_round = False

    def _fw_is_radio(self) -> bool:
        return self._fw_is_round


class PopupMenu(Popup):
    """A popup list that closes when an item is chosen. Open it with `popup(rect)`."""

    index_pressed = Signal[int]()
    id_pressed = Signal[int]()

    hide_on_item_selection = True
    """Whether choosing an item that has no box closes it."""
    hide_on_checkable_item_selection = True
    """Whether choosing one that has a box does."""

    _fw_saved_items = property(None, lambda self, saved: self._fw_items._fw_apply_saved(*saved))
    _fw_menu_rows: tuple[Control, ...] = ()
    _fw_menu_scroll: ScrollContainer | None = None
    _fw_are_rows_stale = False

    add_item = delegate(MenuItems.add_item)
    add_icon_item = delegate(MenuItems.add_icon_item)
    add_check_item = delegate(MenuItems.add_check_item)
    add_radio_check_item = delegate(MenuItems.add_radio_check_item)
    is_item_checked = delegate(MenuItems.is_item_checked)
    set_item_checked = delegate(MenuItems.set_item_checked)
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
            focused = [
                index for index, row in enumerate(self._fw_menu_rows) if not row._fw.is_freed and row.has_focus()
            ]
            self._fw_fill_popup()
            if focused and focused[0] < self.item_count:
                self.set_focused_item(focused[0])
            self._fw_focus_first()

    def _fw_look_changed(self) -> None:
        super()._fw_look_changed()
        self._fw_are_rows_stale = True

    def _fw_fill_popup(self) -> None:
        if not self._fw_are_rows_stale and all(map(is_instance_valid, self._fw_menu_rows)):
            return
        self._fw_are_rows_stale = False
        if self._fw_menu_scroll is not None:
            self._fw_menu_scroll.free()
        scroll = self._fw_menu_scroll = self.add_child(ScrollContainer(horizontal_scroll_mode=ScrollMode.DISABLED))
        scroll._fw_is_internal = True
        column = scroll.add_child(VBoxContainer(separation=0, size_flags_horizontal=SizeFlags.EXPAND_FILL))
        items = self._fw_items.entries
        has_checks = any(each.check for each in items)
        self._fw_menu_rows = tuple(column.add_child(self._fw_row(*each, has_checks)) for each in enumerate(items))
        height = min(column.get_combined_minimum_size().y, self.get_viewport().size.y * _TALLEST // 1)
        scroll.custom_minimum_size = vector(0, height)

    def _fw_row(self, index: int, item: Item, has_checks: bool) -> Control:
        row: Control
        if item.is_separator:
            row = Label(text=item.text, theme_type_variation="MenuHeading") if item.text else HSeparator()
        else:
            kind = _CheckRow if item.check else Button
            row = kind(text=item.text, icon=item.icon, disabled=item.disabled, alignment=HorizontalAlignment.LEFT)
            if isinstance(row, _CheckRow):
                row._fw_is_round, row._fw_is_toggled_on = item.check is Check.RADIO, item.is_checked
            row.theme_type_variation = "MenuItem"
            row.pressed.connect(partial(self._fw_choose, index))
            row.mouse_entered.connect(row.grab_focus)
        if self._fw_look.is_godot:
            row._fw_theming.merge_overrides(_godot_row_items(self._fw_look, item, has_checks))
        return row

    def _fw_choose(self, index: int) -> None:
        item = self._fw_items.entries[index]
        if self.hide_on_checkable_item_selection if item.check else self.hide_on_item_selection:
            self.hide()
        self.id_pressed.emit(item.id)
        self.index_pressed.emit(index)


def _godot_row_items(menu: Items, item: Item, has_checks: bool) -> dict[str, Any]:
    """In Godot a row is no button, so it takes its look from the menu's items."""
    box = StyleBoxEmpty(content_margin=menu["v_separation"] / 2)
    box.content_margin_left = menu["item_start_padding"] + menu["h_separation"] / 2
    box.content_margin_right = menu["item_end_padding"] + menu["h_separation"] / 2
    if has_checks and not item.check:
        box.content_margin_left += menu["checked"].get_width() + menu["h_separation"]
    shared = {name: value for name, value in menu.items() if name not in ("hover", "focus")} | {"font": menu["font"]}
    if item.is_separator:
        return shared | {"normal": box, "font_color": menu["font_separator_color"]}
    boxes = dict.fromkeys(("normal", "hover", "pressed", "hover_pressed", "disabled"), box)
    lit = dict.fromkeys(("font_focus_color", "font_pressed_color"), menu["font_hover_color"])
    return shared | boxes | lit | {"focus": menu["hover"]}
