"""`ItemList`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from math import inf
from typing import Any

from framework.canvas import Texture2D
from framework.core import Property, Rect2, Signal, Vector2, Vector2i
from framework.core.color import as_color
from framework.core.conversions import finite_vector, not_negative
from framework.core.rect2 import as_rect
from framework.core.vector2 import Vector2Like, vector
from framework.graphics.texture import as_texture
from framework.input import InputEvent, InputEventMouseButton, MouseButton
from framework.scene import AutoTranslateMode
from framework.text.enums import TextDirection
from framework.ui.enums import OverrunBehavior, ScrollMode
from framework.ui.lists import item_input
from framework.ui.lists.entries import Fields, as_is, index_after_move, place_in, whole, whole_size
from framework.ui.lists.enums import IconMode, ItemSelectMode
from framework.ui.lists.item_grid import ItemGrid, ItemPainter, ListItem
from framework.ui.lists.painter import from_start
from framework.ui.lists.rows import Rows
from framework.ui.theme.text import as_text

_field = Fields("_fw_grid")


class ItemList(Rows):
    """Items to select, each with text and an icon, in a column or a grid. A negative index counts from the end."""

    item_selected = Signal[int]()
    """Emitted with the index when the player selects an item, in the SINGLE mode."""
    multi_selected = Signal[int, bool]()
    """The same in the other modes, and with whether it is now selected."""
    item_activated = Signal[int]()
    """Emitted for a double click or `ui_accept`."""
    item_clicked = Signal[int, Vector2, MouseButton]()
    empty_clicked = Signal[Vector2, MouseButton]()

    select_mode = Property(ItemSelectMode.SINGLE, ItemSelectMode)
    """Where it can hold several, the directions move a cursor, and Space or the gamepad's top button selects."""
    allow_reselect = False
    """Whether a click on the selected item emits `item_selected` again."""
    allow_rmb_select = False
    """Whether the right button selects too."""
    allow_search = True
    """Whether typing goes to the next item that starts so."""
    max_columns = Property(1, whole, "_fw_look_changed")
    """How many items a row may hold. 0 is as many as fit."""
    same_column_width = Property(False, bool, "_fw_look_changed")
    """Whether every item is as wide as the widest."""
    fixed_column_width = Property(0, whole, "_fw_look_changed")
    """Unless 0, the width of every item."""
    wraparound_items = Property(True, bool, "_fw_look_changed")
    """Whether rows are kept to its width. If not, it scrolls sideways."""
    auto_width = Property(False, bool, "_fw_look_changed")
    """Whether it is wide enough for all its items."""
    auto_height = Property(False, bool, "_fw_look_changed")
    """Whether it is tall enough for all its items."""
    icon_mode = Property(IconMode.LEFT, IconMode, "_fw_look_changed")
    """Where the icons are."""
    fixed_icon_size = Property(Vector2i(0, 0), whole_size, "_fw_look_changed")
    """Unless zero, the room that every icon is fitted into."""
    icon_scale = Property(1.0, not_negative, "_fw_look_changed")
    """Multiplies the size of every icon."""
    max_text_lines = Property(1, whole, "_fw_look_changed")
    """How many lines the text below an icon may wrap to. It needs a `fixed_column_width`."""
    text_overrun_behavior = Property(OverrunBehavior.TRIM_ELLIPSIS, OverrunBehavior)
    """How text that is too long is cut."""

    _fw_derived = ("items", "item_count")
    _fw_saved_items = property(None, lambda self, saved: self._fw_grid.apply_saved(*saved, lambda _: ListItem()))
    _fw_current = -1  # where the keys go on from
    _fw_anchor = -1  # where Shift and the keys began to select
    _fw_clicked_again = -1

    get_item_text, set_item_text = _field("text", as_text, "An item's text.")
    get_item_icon, set_item_icon = _field("icon", as_texture, "An item's picture.")
    get_item_icon_region, set_item_icon_region = _field("icon_region", as_rect, "The part of the icon that is shown.")
    get_item_icon_modulate, set_item_icon_modulate = _field("icon_modulate", as_color, "The tint of the icon.")
    is_item_icon_transposed, set_item_icon_transposed = _field("icon_transposed", bool, "Whether its x and y swap.")
    is_item_selectable, set_item_selectable = _field("selectable", bool, "Whether an item can be selected.")
    is_item_disabled, set_item_disabled = _field("disabled", bool, "Whether an item is faded, and ignores the player.")
    get_item_metadata, set_item_metadata = _field("metadata", as_is, "Any value that is kept with an item.")
    get_item_custom_bg_color, set_item_custom_bg_color = _field("custom_bg_color", as_color, "The colour behind it.")
    get_item_custom_fg_color, set_item_custom_fg_color = _field("custom_fg_color", as_color, "The colour of its text.")
    get_item_tooltip, set_item_tooltip = _field("tooltip", as_text, "An item's tooltip. With none, its text is shown.")
    is_item_tooltip_enabled, set_item_tooltip_enabled = _field("tooltip_enabled", bool, "Whether it shows a tooltip.")
    get_item_language, set_item_language = _field("language", as_text, "The language that its text is shaped for.")
    get_item_text_direction, set_item_text_direction = _field(
        "text_direction", TextDirection, "Which way its text reads."
    )
    get_item_auto_translate_mode, set_item_auto_translate_mode = _field(
        "auto_translate_mode", AutoTranslateMode, "Whether an item's text is translated."
    )

    @cached_property
    def _fw_grid(self) -> ItemGrid:
        return ItemGrid(self)

    @cached_property
    def _fw_selected(self) -> set[int]:
        return set()

    @property
    def items(self) -> list[str]:
        """The text of each item. Setting it replaces them all."""
        return [item.text for item in self._fw_grid.entries]

    @items.setter
    def items(self, texts: Iterable[str]) -> None:
        self._fw_grid.replace([_item(text) for text in texts])
        self._fw_renumber(lambda _: -1)

    @property
    def item_count(self) -> int:
        """How many items there are. Setting it adds empty ones, or removes the last."""
        return len(self._fw_grid.entries)

    @item_count.setter
    def item_count(self, count: int) -> None:
        self._fw_grid.resize(count, lambda _: ListItem())
        self._fw_renumber(lambda index: index if index < count else -1)

    def add_item(self, text: str, icon: Texture2D | None = None, selectable: bool = True) -> int:
        """Adds a last item, and returns its index."""
        item = _item(text)
        if icon is not None or not selectable:
            item.icon, item.selectable = as_texture(icon), bool(selectable)
        return self._fw_grid.append(item)

    def add_icon_item(self, icon: Texture2D, selectable: bool = True) -> int:
        """`add_item` with no text."""
        return self.add_item("", icon, selectable)

    def remove_item(self, index: int) -> None:
        """Removes an item."""
        index = place_in(self._fw_grid.entries, index)
        self._fw_grid.splice(index, None)
        self._fw_renumber(lambda each: -1 if each == index else each - (each > index))

    def move_item(self, from_index: int, to_index: int) -> None:
        """Moves an item, which stays selected if it was."""
        removed, added = (place_in(self._fw_grid.entries, each) for each in (from_index, to_index))
        self._fw_grid.splice(removed, added)
        self._fw_renumber(lambda each: index_after_move(each, removed, added))

    def sort_items_by_text(self) -> None:
        """Sorts them as Python sorts strings."""
        entries = self._fw_grid.entries
        order = sorted(range(len(entries)), key=lambda index: entries[index].text)
        self._fw_grid.replace(map(entries.__getitem__, order))
        self._fw_renumber({old: new for new, old in enumerate(order)}.__getitem__)

    def clear(self) -> None:
        """Removes every item."""
        self.items = []

    def select(self, index: int, single: bool = True) -> None:
        """Selects an item and, if `single`, no other. It emits nothing."""
        entries = self._fw_grid.entries
        if entries[index := place_in(entries, index)].can_be_selected:
            if single or self.select_mode is ItemSelectMode.SINGLE:
                self._fw_selected, self._fw_current, self._fw_anchor = set(), index, -1
            self._fw_selected.add(index)
            self.queue_redraw()

    def deselect(self, index: int) -> None:
        """Undoes `select`."""
        index = place_in(self._fw_grid.entries, index)
        self._fw_selected.discard(index)
        if self.select_mode is ItemSelectMode.SINGLE and index == self._fw_current:
            self._fw_current = -1
        self.queue_redraw()

    def deselect_all(self) -> None:
        """Leaves nothing selected."""
        self._fw_selected, self._fw_current, self._fw_anchor = set(), -1, -1
        self.queue_redraw()

    def is_selected(self, index: int) -> bool:
        """Whether an item is selected."""
        return place_in(self._fw_grid.entries, index) in self._fw_selected

    def is_anything_selected(self) -> bool:
        """Whether any item is selected."""
        return bool(self._fw_selected)

    def get_selected_items(self) -> list[int]:
        """The indexes of the selected items, in order."""
        return sorted(self._fw_selected)

    def ensure_current_is_visible(self) -> None:
        """Scrolls to the item that was last selected alone, or that the cursor is on."""
        self._fw_reveal_cursor()

    def get_item_rect(self, index: int, expand: bool = True) -> Rect2:
        """Where an item is before any scrolling. With `expand`, the last column reaches the edge."""
        index, view = place_in(self._fw_grid.entries, index), self._fw_settled_view()
        rect = self._fw_rect_of(index)
        if not expand and not (self._fw_grid.columns > 1 and self.same_column_width):
            rect = Rect2(
                rect.position, rect.size.with_x(ItemPainter(self).measure(self._fw_grid.entries[index], True)[1])
            )
        return self._fw_as_laid_out(Rect2(rect.position + view.position, rect.size))

    def get_item_at_position(self, position: Vector2Like, exact: bool = False) -> int:
        """The index of the item nearest to a point or, if `exact`, of the one there. It is -1 if there is none."""
        point = from_start(self, finite_vector(position)) - self._fw_settled_view().position + self._fw_bars.offset
        index = self._fw_grid.nearest(point)
        return -1 if exact and index >= 0 and not self._fw_rect_of(index).has_point(point) else index

    def force_update_list_size(self) -> None:
        """Lays its items out now, and not when next needed."""
        self._fw_settled_view()

    def _get_tooltip(self, at_position: Vector2) -> str:
        if (index := self.get_item_at_position(at_position, True)) < 0:
            return self.tooltip_text
        item = self._fw_grid.entries[index]
        return (item.tooltip or item.text or self.tooltip_text) if item.tooltip_enabled else ""

    def _get_minimum_size(self) -> Vector2:
        if not (self.auto_width or self.auto_height):
            return Vector2.ZERO
        grid, margins = self._fw_grid, self.get_theme_stylebox("panel").get_minimum_size()
        self._fw_flow()
        return (vector(grid.width, grid.rows.total) + margins) * vector(self.auto_width, self.auto_height)

    def _fw_renumber(self, new_index: Callable[[int], int]) -> None:
        """After items have come, gone or moved. -1 stands for one that has gone."""
        self._fw_selected = set(map(new_index, self._fw_selected)) - {-1}
        self._fw_current = new_index(self._fw_current) if self._fw_current >= 0 else -1
        self._fw_anchor = self._fw_clicked_again = -1
        self._fw_entries_changed()

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_grid.replace(map(copy, original._fw_grid.entries))

    def _fw_forget_sizes(self) -> None:
        self._fw_grid.forget_sizes()

    def _fw_fits_content(self) -> bool:
        return self.auto_width or self.auto_height

    def _fw_flow(self) -> None:
        layout = self._fw_layout
        room = vector(layout.width, layout.height) - self.get_theme_stylebox("panel").get_minimum_size()
        bar = self._fw_bars.thickness(1) + self._fw_look["scrollbar_h_separation"]
        self._fw_grid.flow(self, room.with_y(inf) if self.auto_height else room, bar)

    def _fw_arrange_rows(self, room: Rect2) -> None:
        grid, modes = self._fw_grid, (ScrollMode(not self.wraparound_items), ScrollMode.AUTO)
        self._fw_flow()
        content = vector(0 if self.wraparound_items else grid.width, grid.rows.total)
        self._fw_bars.arrange(room, content, modes, self._fw_look["scrollbar_h_separation"])

    def _fw_cursor_rect(self) -> Rect2 | None:
        return self._fw_rect_of(self._fw_current) if self._fw_current >= 0 else None

    def _fw_rect_of(self, index: int) -> Rect2:
        grid, bars = self._fw_grid, self._fw_bars
        corner, size = grid.rect_of(index)
        is_last = index % grid.columns == grid.columns - 1
        return Rect2(corner, size.with_x(bars.view.size.x + bars.limit.x - corner.x) if is_last else size)

    def _fw_part_at(self, point: Vector2) -> object:
        return self.get_item_at_position(point, True)

    def _fw_used_directions(self) -> tuple[str, ...]:
        return ("ui_up", "ui_down", *("ui_left", "ui_right") * (self._fw_grid.columns > 1))

    def _fw_click(self, event: InputEventMouseButton) -> None:
        (item_input.press if event.pressed else item_input.release)(self, event)

    def _fw_take_key(self, event: InputEvent, now: float) -> bool:
        return item_input.take_key(self, event, now)

    def _fw_abandon_press(self) -> None:
        super()._fw_abandon_press()
        self._fw_clicked_again = -1

    def _fw_draw(self) -> None:
        view, look, painter = self._fw_settled_view(), self._fw_look, ItemPainter(self)
        corner = view.position - self._fw_bars.offset
        look["panel"].draw(self, self._fw_own_rect())
        painter.draw_rows(view, corner, self._fw_hovered_part())
        if self.select_mode is not ItemSelectMode.SINGLE and (cursor := self._fw_cursor_rect()) is not None:
            painter.box(
                look["cursor" if self.has_focus() else "cursor_unfocused"], *cursor.position + corner, *cursor.size
            )
        if self._fw_shows_focus():
            self._fw_draw_focus(self._fw_own_rect().grow(-2 * look.is_godot))  # inside, or it would be clipped


def _item(text: str) -> ListItem:
    item = ListItem()
    item.text = as_text(text)
    return item
