"""The inside of a `PopupMenu`: it has the focus, and opens the submenus."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any

from framework.core import Rect2, Vector2
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouse, InputEventMouseButton, MouseButton
from framework.ui.containers.scrolling import ONLY_DOWN
from framework.ui.events import is_press_of
from framework.ui.lists.painter import sideways
from framework.ui.lists.rows import Rows
from framework.ui.lists.search import round_from
from framework.ui.menus.painter import MenuPainter
from framework.ui.routing.picking import to_local
from framework.ui.theme.theme import Items

if TYPE_CHECKING:
    from framework.ui.widgets.popup_menu import PopupMenu

_TALLEST = 0.6  # of the viewport, in our theme
_NO_LIMIT = 1e9


class MenuRows(Rows):
    current = -1  # the item that is lit
    opened = -1  # the item whose submenu was last opened
    _fw_rested_by = inf  # when the submenu that is open gives way to that of `current`
    _fw_measured_for = 0.0  # the height of the screen
    _fw_is_pressed = False

    @property
    def menu(self) -> PopupMenu:
        return self.get_parent()  # type: ignore[return-value]

    @property
    def _fw_look(self) -> Items:
        return self.menu._fw_look

    # Places

    def rect_of(self, index: int) -> Rect2:
        _, heights = self._fw_settled_view(), self.menu._fw_items.spans[0]
        view, top = self._fw_bars.view, heights.start_of(index) - self._fw_bars.offset.y
        return Rect2(view.position + vector(0, top), vector(view.size.x, heights.sizes[index]))

    def local(self, point: Vector2) -> Vector2:
        return to_local(self.get_global_transform_with_canvas(), point)

    def _fw_part_at(self, point: Vector2) -> int:
        _, heights, y = self._fw_settled_view(), self.menu._fw_items.spans[0], point.y + self._fw_bars.offset.y
        return heights.index_at(y) if self._fw_bars.view.has_point(point) and y < heights.total else -1

    def follow_screen(self) -> None:
        if self._fw_screen_height() != self._fw_measured_for:
            self.update_minimum_size()

    def _fw_screen_height(self) -> float:
        return self.get_viewport().size.y / (self.menu._fw_screen_scale().y or 1) if self._fw_gui else _NO_LIMIT

    def _get_minimum_size(self) -> Vector2:
        menu, look, bar = self.menu, self._fw_look, self._fw_bars.thickness(1)
        content, margins = MenuPainter(menu, self).content_size(), look["panel"].get_minimum_size()
        screen = self._fw_measured_for = self._fw_screen_height()
        tallest = screen * (1 if look.is_godot else _TALLEST) // 1
        most = vector(menu.max_size.x or inf, min(menu.max_size.y or inf, tallest)) - margins
        return (content + vector(bar * (look.is_godot or content.y > most.y), 0)).min(most).max(Vector2.ZERO)

    def _get_tooltip(self, at_position: Vector2) -> str:
        return "" if (index := self._fw_part_at(at_position)) < 0 else self.menu.get_item_tooltip(index)

    def _fw_fits_content(self) -> bool:
        return True

    def _fw_room(self) -> Rect2:
        return self._fw_own_rect()

    def _fw_arrange_rows(self, room: Rect2) -> None:
        self._fw_bars.arrange(room, MenuPainter(self.menu, self).content_size().with_x(0), ONLY_DOWN)

    def _fw_cursor_rect(self) -> Rect2 | None:
        heights = self.menu._fw_items.spans[0]
        return None if self.current < 0 else Rect2(0, heights.start_of(self.current), 0, heights.sizes[self.current])

    # Submenus

    def submenu(self) -> PopupMenu | None:
        """The one that is open."""
        submenu = self.menu.get_item_submenu_node(self.opened) if 0 <= self.opened < self.menu.item_count else None
        return submenu if submenu is not None and submenu.visible else None

    def close_submenu(self) -> None:
        self._fw_rested_by = inf
        if (submenu := self.submenu()) is not None:
            submenu.hide()

    def open_submenu(self, index: int, by_keys: bool) -> None:
        """Closes any other."""
        if index != self.opened:
            self.close_submenu()
        menu, self._fw_rested_by = self.menu, inf
        submenu = menu.get_item_submenu_node(index) if 0 <= index < menu.item_count else None
        if submenu is not None and not submenu.visible and menu._fw_is_open:
            self.opened, row = index, self.get_global_transform_with_canvas() * self.rect_of(index)
            submenu._fw_open_beside(menu._fw_on_screen(), row.position.y)
            if submenu._fw_is_open:
                submenu._fw_rows.light_first(range(submenu.item_count * by_keys))

    def _fw_tick_focused(self, now: float) -> None:
        for menu in self.menu._fw_chain():
            if now >= (rows := menu._fw_rows)._fw_rested_by:
                rows.open_submenu(rows.current, False)
                return

    # Input

    def light(self, index: int, reveal: bool = True) -> None:
        self.current = index
        self.queue_redraw()
        if reveal:
            self._fw_reveal_cursor()

    def light_first(self, way: Iterable[int]) -> None:
        entries = self.menu._fw_items.entries
        self.light(next((index for index in way if entries[index].can_be_chosen), -1))

    def choose(self, index: int, by_keys: bool = False) -> None:
        if index >= 0 and (item := self.menu._fw_items.entries[index]).can_be_chosen:
            if item.has_submenu:
                self.open_submenu(index, by_keys)
            else:
                self.menu._fw_choose(index)

    def _fw_point_at(self, point: Vector2) -> None:
        assert self._fw_gui is not None
        index, menu = self._fw_part_at(point), self.menu
        index = index if index >= 0 and menu._fw_items.entries[index].can_be_chosen else -1
        for above in menu._fw_chain()[1:]:  # the pointer has only crossed their other items on its way here
            above._fw_rows._fw_rested_by = inf
            above._fw_rows.light(above._fw_rows.opened, False)
        if index != self.current or (self._fw_rested_by == inf and self.submenu() is None):
            self._fw_rested_by = self._fw_gui.now + menu.submenu_popup_delay
            self.light(index, False)

    def follow_pointer(self, event: InputEventMouse, point: Vector2) -> None:
        """For an event that went elsewhere: to a submenu, or to the button that opened it."""
        self._fw_point_at(self.local(point))
        if isinstance(event, InputEventMouseButton) and event.button_index == MouseButton.LEFT and not event.canceled:
            self.choose(self.current)

    def _fw_click(self, event: InputEventMouseButton) -> None:
        was_pressed, self._fw_is_pressed = self._fw_is_pressed, event.pressed
        self._fw_point_at(event.position)
        if was_pressed and not (event.pressed or event.canceled):
            self.choose(self.current)

    def _fw_abandon_press(self) -> None:
        super()._fw_abandon_press()
        self._fw_is_pressed = False

    def _fw_used_directions(self) -> tuple[str, ...]:
        return "ui_up", "ui_down", "ui_left", "ui_right"

    def _fw_take_key(self, event: InputEvent, now: float) -> bool:
        menu, current, count = self.menu, self.current, self.menu.item_count
        entries, self._fw_rested_by = menu._fw_items.entries, inf
        if (way := self._fw_way(event)) is not None:
            self._fw_move(way)
        elif step := next((step for action, step in sideways(self).items() if is_press_of(event, action)), 0):
            if step > 0 and current >= 0 and entries[current].has_submenu:
                self.choose(current, True)
            elif step < 0 and len(menu._fw_chain()) > 1:
                menu.hide()
            elif (opener := menu._fw_opener()) is not None:
                opener._fw_open_next(step)
        elif is_press_of(event, "ui_accept"):
            self.choose(-1 if event.is_echo() else current, True)
        elif menu.activate_item_by_event(event):
            pass
        elif menu.allow_search and self._fw_search.hears(event, now):
            places = (each for each in round_from(current, count) if entries[each].can_be_chosen)
            found = self._fw_search.first_of((each, entries[each].shown_by(self)) for each in places)
            self._fw_move([] if found is None else [found])
        else:
            return False
        return True

    def _fw_way(self, event: InputEvent) -> Iterable[int] | None:
        current, count, heights = self.current, self.menu.item_count, self.menu._fw_items.spans[0]
        top, page = heights.start_of(max(current, 0)), self._fw_bars.view.size.y
        ways: dict[str, Any] = {action: round_from(current, count, 1) for action in ("ui_down", "ui_focus_next")}
        ways |= {action: round_from(current, count, -1) for action in ("ui_up", "ui_focus_prev")}
        ways |= {"ui_home": range(count), "ui_end": range(count - 1, -1, -1)}
        ways["ui_page_down"] = range(heights.index_at(top + page), current, -1)
        ways["ui_page_up"] = range(max(heights.index_at(top - page), 0), current)
        return next((way for action, way in ways.items() if is_press_of(event, action)), None)

    def _fw_move(self, way: Iterable[int]) -> None:
        entries = self.menu._fw_items.entries
        if (index := next((each for each in way if entries[each].can_be_chosen), self.current)) != self.current:
            self.light(index)
            self.menu.id_focused.emit(entries[index].id)

    def _fw_draw(self) -> None:
        view, items, top = self._fw_settled_view(), self.menu._fw_items, self._fw_bars.offset.y
        painter, heights = MenuPainter(self.menu, self), items.spans[0]
        for index in heights.between(top, top + view.size.y):
            place = view.position.x, heights.start_of(index) - top, view.size.x, heights.sizes[index]
            painter.draw(items.entries[index], *place, index == self.current)
