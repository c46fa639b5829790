"""What the player can do to an ItemList."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from framework.input import InputEvent, InputEventMouseButton, InputEventWithModifiers, MouseButton
from framework.ui.events import is_press_of
from framework.ui.lists.enums import ItemSelectMode
from framework.ui.lists.painter import sideways
from framework.ui.lists.search import is_select, round_from

if TYPE_CHECKING:
    from framework.ui.lists.item_list import ItemList

_ROWS_A_PAGE = 4


def press(holder: ItemList, event: InputEventMouseButton) -> None:
    index, button = holder.get_item_at_position(event.position, True), event.button_index
    holder._fw_search.typed = ""
    if index < 0:
        holder.empty_clicked.emit(event.position, button)
    elif holder.is_item_disabled(index):
        return
    elif button != MouseButton.LEFT and not (button == MouseButton.RIGHT and holder.allow_rmb_select):
        holder.item_clicked.emit(index, event.position, button)
    elif _select_by_click(holder, index, event):
        holder.item_clicked.emit(index, event.position, button)
        if button == MouseButton.LEFT and event.double_click and index < holder.item_count:
            holder.item_activated.emit(index)


def release(holder: ItemList, event: InputEventMouseButton) -> None:
    index, holder._fw_clicked_again = holder._fw_clicked_again, -1
    if 0 <= index < holder.item_count and not event.canceled:
        holder.select(index)
        holder.multi_selected.emit(index, True)


def _select_by_click(holder: ItemList, index: int, event: InputEventMouseButton) -> bool:
    """Returns whether it also counts as a click on the item."""
    mode, is_selected, adds = holder.select_mode, holder.is_selected(index), event.is_command_or_control_pressed()
    if mode is ItemSelectMode.MULTI:
        if is_selected and adds:
            _toggle(holder, index)
            return False
        if event.shift_pressed and holder._fw_current not in (-1, index):
            first, last = sorted((holder._fw_current, index))
            _toggle_all(holder, [each for each in range(first, last + 1) if not holder.is_selected(each)])
            return True
        if is_selected and not event.double_click and event.button_index == MouseButton.LEFT:
            holder._fw_clicked_again = index  # the others stay selected until the release, so that all can be dragged
            return False
    if holder.is_item_selectable(index):
        if mode is ItemSelectMode.TOGGLE:
            holder._fw_current = index
            _toggle(holder, index)
        elif not is_selected or holder.allow_reselect:
            holder.select(index, not adds)
            if mode is ItemSelectMode.SINGLE:
                holder.item_selected.emit(index)
            else:
                holder.multi_selected.emit(index, True)
    return True


def _toggle(holder: ItemList, index: int) -> None:
    if holder.is_selected(index):
        holder.deselect(index)
        holder.multi_selected.emit(index, False)
    elif holder._fw_grid.entries[index].can_be_selected:
        holder.select(index, False)
        holder.multi_selected.emit(index, True)


def _toggle_all(holder: ItemList, indexes: Iterable[int]) -> None:
    for index in indexes:
        if index < holder.item_count:  # unless a listener has removed it
            _toggle(holder, index)


def take_key(holder: ItemList, event: InputEvent, now: float) -> bool:
    """Returns whether it had a use for it. At an end it has none for a direction, which then moves the focus."""
    current, entries, mode = holder._fw_current, holder._fw_grid.entries, holder.select_mode
    if (way := _way(holder, event)) is not None:
        target = next((each for each in way if 0 <= each < len(entries) and entries[each].can_be_selected), None)
        is_extending = (
            mode is ItemSelectMode.MULTI and isinstance(event, InputEventWithModifiers) and event.shift_pressed
        )
        holder._fw_search.typed = ""
    elif current >= 0 and mode is not ItemSelectMode.SINGLE and is_select(event):
        if not event.is_echo():
            _toggle(holder, current)
        return True
    elif current >= 0 and is_press_of(event, "ui_accept"):
        if not (event.is_echo() or entries[current].disabled):
            holder.item_activated.emit(current)
        return True
    elif holder.allow_search and holder._fw_search.hears(event, now):
        places = (each for each in round_from(current, len(entries)) if entries[each].can_be_selected)
        target = holder._fw_search.first_of((each, entries[each].shown_by(holder)) for each in places)
        is_extending = False
    else:
        return False
    if target is not None and target != current:
        _move_to(holder, target, is_extending)
    return target is not None


def _way(holder: ItemList, event: InputEvent) -> range | None:
    """The items that a key would move to, from the best."""
    current, count, columns = holder._fw_current, holder.item_count, holder._fw_grid.columns
    start, page = current - current % columns, _ROWS_A_PAGE * columns
    along = {-1: range(current - 1, start - 1, -1), 1: range(current + 1, start + columns)}
    ways = {
        action: along[step] if current >= 0 else range(count * (columns > 1))
        for action, step in sideways(holder).items()
    }
    ways |= {
        "ui_up": range(current - columns, -1, -columns),
        "ui_down": range(current + columns, count, columns) if current >= 0 else range(count),
        "ui_page_up": range(current - page, current, columns),
        "ui_page_down": range(current + page, current, -columns),
        "ui_home": range(count),
        "ui_end": range(count - 1, -1, -1),
    }
    return next((way for action, way in ways.items() if is_press_of(event, action)), None)


def _move_to(holder: ItemList, index: int, is_extending: bool) -> None:
    anchor = holder._fw_anchor if holder._fw_anchor >= 0 else max(holder._fw_current, 0)
    holder._fw_current, holder._fw_anchor = index, anchor if is_extending else -1
    holder.queue_redraw()
    holder.ensure_current_is_visible()
    if holder.select_mode is ItemSelectMode.SINGLE:
        holder.select(index)
        holder.item_selected.emit(index)
    elif is_extending:
        _toggle_all(holder, sorted(holder._fw_selected ^ {*range(min(anchor, index), max(anchor, index) + 1)}))
