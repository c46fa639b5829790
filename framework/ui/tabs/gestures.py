"""What the player can do to a TabBar."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Vector2
from framework.input import InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion, Key, MouseButton
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.events import is_press_of, key_of
from framework.ui.lists.painter import sideways
from framework.ui.lists.search import is_select
from framework.ui.tabs.row import ARROWS, Tab, TabPainter
from framework.ui.widgets.label import Label
from framework.ui.words import verbatim

if TYPE_CHECKING:
    from framework.ui.tabs.bar import TabBar


class DraggedTab(NamedTuple):
    bar_state: Any
    tab: Tab


def take(bar: TabBar, event: InputEvent) -> None:
    if isinstance(event, InputEventMouseMotion):
        _hover(bar, event.position)
    elif not isinstance(event, InputEventMouseButton):
        if event.is_pressed():
            root = bar.get_tree().root  # since a listener may take it out of the tree
            if _take_key(bar, event):
                root.set_input_as_handled()
    elif event.button_index in WHEEL_DIRECTIONS:
        x, y = WHEEL_DIRECTIONS[event.button_index]
        if event.pressed and bar.scrolling_enabled and _scroll(bar, int(x - y)):
            bar.accept_event()
    elif event.pressed:
        _press(bar, event)
    else:
        held = bar._fw_held
        bar._fw_abandon_press()
        if held is not None and not event.canceled and held == bar._fw_spot_at(event.position):
            (bar.tab_close_pressed if held.part == "close" else bar.tab_button_pressed).emit(held.tab)


def _hover(bar: TabBar, point: Vector2) -> None:
    before, spot, gui = bar._fw_hovered, bar._fw_spot_at(point), bar._fw_gui
    if spot != before:
        bar._fw_hovered = spot
        bar.queue_redraw()
    if spot.tab not in (-1, before.tab) and gui is not None:
        if bar.switch_on_drag_hover and gui.drags.open and not isinstance(gui.drags.get_data(None), DraggedTab):
            wait = bar._fw_look["hover_switch_wait_msec"] / 1000
            timer = bar._fw_switch_timer = gui.tree.create_timer(wait, ignore_time_scale=True)
            timer.timeout.connect(bar._fw_switch_for_drag)
        bar.tab_hovered.emit(spot.tab)


def _scroll(bar: TabBar, step: int) -> bool:
    before, tabs = bar.get_tab_offset(), bar._fw_tabs.entries
    way = range(before + step, len(tabs) if step > 0 else -1, step)
    bar._fw_offset = next((each for each in way if not tabs[each].hidden), before)
    bar.queue_redraw()
    return bar.get_tab_offset() != before


def _press(bar: TabBar, event: InputEventMouseButton) -> None:
    spot, button = bar._fw_spot_at(event.position), event.button_index
    if spot.part in ARROWS and button == MouseButton.LEFT:
        _scroll(bar, ARROWS[spot.part])
    elif spot.tab < 0 or bar.is_tab_disabled(spot.tab):
        return
    elif button == MouseButton.MIDDLE and bar.close_with_middle_mouse:
        bar.tab_close_pressed.emit(spot.tab)
    elif button == MouseButton.LEFT and spot.part:
        bar._fw_held = spot
        bar.queue_redraw()
    elif button in (MouseButton.LEFT, MouseButton.RIGHT):
        if button == MouseButton.LEFT or bar.select_with_rmb:
            bar.current_tab = -1 if bar.deselect_enabled and spot.tab == bar.current_tab else spot.tab
            bar.tab_clicked.emit(spot.tab)
        if button == MouseButton.RIGHT:
            bar.tab_rmb_clicked.emit(spot.tab)


def _take_key(bar: TabBar, event: InputEvent) -> bool:
    if step := next((step for action, step in sideways(bar).items() if is_press_of(event, action)), 0):
        return bar.select_next_available() if step > 0 else bar.select_previous_available()
    if (tab := bar._fw_current_entry()) is None or tab.disabled or event.is_echo():
        return False
    if is_press_of(event, "ui_accept"):
        name, signal = "button", bar.tab_button_pressed
    elif is_select(event) or (isinstance(event, InputEventKey) and key_of(event) == Key.DELETE):
        name, signal = "close", bar.tab_close_pressed
    else:
        return False
    if is_there := name in TabPainter(bar).icons_of(tab):
        signal.emit(bar.current_tab)
    return is_there


# Dragging: a tab takes the place of the one that it is dropped on.


def pick_up(bar: TabBar, point: Vector2) -> DraggedTab | None:
    if not bar.drag_to_rearrange_enabled or (index := bar.get_tab_idx_at_point(point)) < 0:
        return None
    tab = bar._fw_tabs[index]
    bar.set_drag_preview(verbatim(Label(text=tab.shown_by(bar))))
    return DraggedTab(bar._fw, tab)


def offer(bar: TabBar, point: Vector2, data: Any) -> bool:
    if not (bar.drag_to_rearrange_enabled and isinstance(data, DraggedTab)) or (source := data.bar_state.node) is None:
        return False
    is_same_group = source.tabs_rearrange_group == bar.tabs_rearrange_group != -1
    if source is not bar and not (is_same_group and source._fw_has_pages == bar._fw_has_pages):
        return False
    index = bar.get_tab_idx_at_point(point)
    bar._fw_drop_at = index if index >= 0 else bar.tab_count - (source is bar)
    bar.queue_redraw()
    return data.tab in source._fw_tabs.entries


def drop(bar: TabBar, data: DraggedTab) -> None:
    source, to_index = data.bar_state.node, bar._fw_drop_at
    if source is not bar:
        bar._fw_take_over(source, source._fw_tabs.entries.index(data.tab), to_index)
    elif (index := bar._fw_tabs.entries.index(data.tab)) != to_index:
        bar._fw_rearrange(index, to_index)
    else:
        return
    if to_index < bar.tab_count and not bar.is_tab_disabled(to_index):
        bar.current_tab = to_index
        if source is bar:
            bar.active_tab_rearranged.emit(to_index)
