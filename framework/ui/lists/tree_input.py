"""What the player can do to a Tree."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from framework.input import InputEvent, InputEventMouseButton, InputEventWithModifiers, MouseButton
from framework.ui.events import is_press_of
from framework.ui.lists import tree_editing
from framework.ui.lists.branches import Branch
from framework.ui.lists.enums import TreeCellMode, TreeSelectMode
from framework.ui.lists.painter import from_start, sideways
from framework.ui.lists.search import is_select
from framework.ui.lists.tree_painter import Spot, TreePainter

if TYPE_CHECKING:
    from framework.ui.lists.tree import Tree


def press(tree: Tree, event: InputEventMouseButton) -> None:
    spot, button = tree._fw_part_at(event.position), event.button_index
    tree._fw_search.typed, tree._fw_anchor = "", None
    if button not in (MouseButton.LEFT, MouseButton.RIGHT):
        return
    if spot is None:
        tree.empty_clicked.emit(event.position, button)
        if button == MouseButton.LEFT and not event.is_command_or_control_pressed():
            tree.nothing_selected.emit()
    elif spot.branch is None or spot.button >= 0:
        tree._fw_hold(spot)
    elif spot.is_on_arrow:
        _fold(spot.branch, not spot.branch.is_collapsed, event.shift_pressed and tree.enable_recursive_folding)
    elif button == MouseButton.LEFT or tree.allow_rmb_select:
        _press_cell(tree, spot.branch, spot.column, event)


def _press_cell(tree: Tree, branch: Branch, column: int, event: InputEventMouseButton) -> None:
    outline, cell, is_left = tree._fw_outline, branch.entries[column], event.button_index == MouseButton.LEFT
    is_multi, was_selected = tree.select_mode is TreeSelectMode.MULTI, outline.is_selected(branch, column)
    had_cursor = branch is outline.cursor and column == outline.column
    if event.double_click and is_left and (not cell.editable or cell.mode >= TreeCellMode.ICON):
        tree.item_activated.emit()
        return
    if event.double_click and is_left and cell.icon is not None:
        left = tree._fw_as_laid_out(tree._fw_cell_rect(branch, column)).position.x
        if from_start(tree, event.position).x < left + TreePainter(tree).before_text(cell):
            tree.item_icon_double_clicked.emit()
            return
    if cell.selectable:
        start = None if outline.cursor in (None, branch) else outline.cursor.top()
        if is_multi and event.is_command_or_control_pressed():
            if is_left or not was_selected:
                outline.toggle(branch, column)
            if was_selected and is_left:
                return
        elif is_multi and event.shift_pressed and start is not None:
            outline.select_rows(start, branch.top() or 0)
        elif is_multi and is_left and was_selected and sum(map(len, islice(outline.selected.values(), 2))) > 1:
            tree._fw_hold(Spot(branch, column))  # the others stay selected until the release, so all can be dragged
            return
        elif is_left or not was_selected:
            outline.select_only(branch, column)
        tree.item_mouse_selected.emit(event.position, event.button_index)
    if cell.editable and outline.has(branch) and not tree_editing.click(tree, branch, column, event):
        is_ready = had_cursor if is_multi else was_selected or not tree.allow_reselect
        if is_left and is_ready and outline.is_selected(branch, column):
            tree._fw_hold(Spot(branch, column), edits=True)


def release(tree: Tree, event: InputEventMouseButton) -> None:
    spot, edits, outline = tree._fw_held, tree._fw_edits_on_release, tree._fw_outline
    tree._fw_abandon_press()
    if spot is None or event.canceled or spot != tree._fw_part_at(event.position):
        return
    if spot.branch is None:
        tree.column_title_clicked.emit(spot.column, event.button_index)
    elif spot.button >= 0:
        _click_button(tree, spot.branch, spot.column, spot.button, event.button_index)
    elif edits:
        tree.edit_selected()
    else:
        outline.select_only(spot.branch, spot.column)


def _click_button(tree: Tree, branch: Branch, column: int, index: int, mouse_button: MouseButton) -> None:
    if not (button := branch.entries[column].buttons[index]).disabled:
        tree._fw_pressed_button = button.id
        tree.button_clicked.emit(branch.item, column, button.id, mouse_button)


def _fold(branch: Branch, is_collapsed: bool, recursively: bool) -> None:
    if recursively:
        branch.item.set_collapsed_recursive(is_collapsed)
    else:
        branch.item.collapsed = is_collapsed


def take_key(tree: Tree, event: InputEvent, now: float) -> bool:
    """Returns whether it had a use for it. At an end it has none for a direction, which then moves the focus."""
    outline, cursor = tree._fw_outline, tree._fw_outline.cursor
    is_multi = tree.select_mode is TreeSelectMode.MULTI
    is_shifted = isinstance(event, InputEventWithModifiers) and event.shift_pressed
    if (way := _way(tree, event)) is not None:
        tree._fw_search.typed = ""
        return _move(tree, way, max(outline.column, 0), is_multi and is_shifted)
    if step := next((step for action, step in sideways(tree).items() if is_press_of(event, action)), 0):
        return cursor is not None and _go_sideways(tree, cursor, step, is_shifted and tree.enable_recursive_folding)
    if cursor is not None and (is_press_of(event, "ui_accept") or (is_multi and is_select(event))):
        if event.is_echo():
            return True
        if 0 <= outline.button < len(cursor.entries[outline.column].buttons):
            _click_button(tree, cursor, outline.column, outline.button, MouseButton.LEFT)
        elif is_multi and is_select(event):
            outline.toggle(cursor, outline.column)
        elif not tree.edit_selected():
            tree.item_activated.emit()
        return True
    return tree.allow_search and tree._fw_search.hears(event, now) and _search(tree)


def _rows(tree: Tree, y: float, step: int) -> Iterator[Branch]:
    return (branch for branch, _, _ in tree._fw_outline.rows_from(y, step))


def _way(tree: Tree, event: InputEvent) -> Iterator[Branch] | None:
    """The rows that a key would move to, from the best."""
    root, cursor, page = tree._fw_outline.root, tree._fw_outline.cursor, tree._fw_bars.view.size.y
    last, top = -1 if root is None else root.total - 1, None if cursor is None else cursor.top()
    starts = {"ui_home": (0.0, 1), "ui_end": (last, -1), "ui_down": (0.0, 1), "ui_up": (last, -1)}
    if cursor is not None and top is not None:
        starts |= {"ui_down": (top + cursor.height, 1), "ui_up": (top - 1, -1)}
        starts |= {"ui_page_down": (min(top + page, last), -1), "ui_page_up": (max(top - page + cursor.height, 0), 1)}
    return next((_rows(tree, *start) for action, start in starts.items() if is_press_of(event, action)), None)


def _move(tree: Tree, way: Iterator[Branch], column: int, is_extending: bool = False) -> bool:
    outline, is_multi = tree._fw_outline, tree.select_mode is TreeSelectMode.MULTI
    target = next((each for each in way if is_multi or each.entries[column].selectable), None)
    if target is None or (target is outline.cursor and column == outline.column):
        return False
    anchor = (tree._fw_anchor if outline.has(tree._fw_anchor) else outline.cursor) or target
    tree._fw_anchor = anchor if is_extending else None
    if is_multi:
        outline.place_cursor(target, column)
    tree.ensure_cursor_is_visible()
    if not is_multi:
        outline.select_only(target, column)
    elif is_extending:
        outline.select_rows(anchor.top() or 0, target.top() or 0, only=True)
    else:
        tree.cell_selected.emit()
    tree.ensure_cursor_is_visible()
    return True


def _go_sideways(tree: Tree, cursor: Branch, step: int, recursively: bool) -> bool:
    """Through the cell's buttons and the row's cells, then folding, and then to another row."""
    outline, count = tree._fw_outline, len(cursor.entries)
    if -1 <= outline.button + step < len(cursor.entries[outline.column].buttons):
        outline.button += step
        tree.queue_redraw()
        return True
    is_whole = tree.select_mode is TreeSelectMode.ROW
    for column in range(outline.column + step, count if step > 0 else -1, step):
        cell = cursor.entries[column]
        if (not is_whole or cell.editable or cell.buttons or not column) and _move(tree, iter([cursor]), column):
            return True
    if cursor.children and cursor.is_collapsed == (step > 0) and not cursor.has_no_arrow:
        _fold(cursor, step < 0, recursively)
        return True
    if (top := cursor.top()) is None:
        return False
    if step > 0:
        return _move(tree, _rows(tree, top + cursor.height, 1), 0)
    if count == 1 or is_whole:
        return _move(tree, (each for each in cursor.ancestors() if each.height), 0)
    return _move(tree, _rows(tree, top - 1, -1), count - 1)


def _search(tree: Tree) -> bool:
    cursor = tree._fw_outline.cursor
    start = 0 if cursor is None or (top := cursor.top()) is None else top + cursor.height
    rows = chain(_rows(tree, start, 1), _rows(tree, 0, 1))
    cells = (((row, at), cell.shown_by(tree)) for row in rows for at, cell in enumerate(row.entries) if cell.selectable)
    if (found := tree._fw_search.first_of(cells)) is not None:
        _move(tree, iter([found[0]]), found[1])
    return found is not None
