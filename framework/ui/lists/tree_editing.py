"""How the player changes a Tree's cells."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from framework import ui  # whose `TextEdit` loads when it is first needed
from framework.core import Color, Rect2
from framework.input import DeviceKind, InputEvent, InputEventKey, InputEventMouseButton, Key, MouseButton
from framework.ui.containers.box import VBoxContainer
from framework.ui.events import is_press_of, key_of
from framework.ui.lists.branches import Branch
from framework.ui.lists.enums import TreeCellMode
from framework.ui.lists.painter import from_start, size_of
from framework.ui.lists.tree_painter import TreePainter
from framework.ui.theme.stylebox import StyleBoxFlat
from framework.ui.widgets.line_edit import LineEdit
from framework.ui.widgets.popup import Popup
from framework.ui.widgets.popup_menu import PopupMenu
from framework.ui.widgets.slider import HSlider

if TYPE_CHECKING:
    from framework.ui.lists.tree import Tree
    from framework.ui.text_edit.text_edit import TextEdit

_MULTILINE_HEIGHT = 96


def click(tree: Tree, branch: Branch, column: int, event: InputEventMouseButton) -> bool:
    """Returns whether the press itself has done the editing."""
    cell, rect = branch.entries[column], tree._fw_cell_rect(branch, column)
    arrow = size_of(TreePainter(tree).arrow_of(cell)).x
    is_on_arrow = from_start(tree, event.position).x >= tree._fw_as_laid_out(rect).end.x - arrow
    if cell.mode is TreeCellMode.CUSTOM:
        tree._fw_edited, tree._fw_popup_rect = (branch, column), tree.get_global_transform_with_canvas() * rect
        if is_on_arrow or not cell.as_button:
            tree.custom_popup_edited.emit(is_on_arrow)
        if not (is_on_arrow and cell.as_button) and _announce(tree, branch, column):
            tree.custom_item_clicked.emit(event.button_index)
    elif cell.is_number and is_on_arrow:
        is_up = event.position.y < rect.get_center().y
        stepped, limit = (cell.value + cell.step, cell.max_value) if is_up else (cell.value - cell.step, cell.min_value)
        _set_range(tree, branch, column, stepped if event.button_index == MouseButton.LEFT else limit)
    elif cell.mode is TreeCellMode.STRING or cell.is_number:
        return False
    else:
        edit(tree, branch, column)
    return True


def edit(tree: Tree, branch: Branch, column: int) -> bool:
    cell, rect = branch.entries[column], tree.get_global_transform_with_canvas() * tree._fw_cell_rect(branch, column)
    if cell.mode is TreeCellMode.CHECK:
        branch.item.set_checked(column, not cell.checked)
        _announce(tree, branch, column)
    elif cell.mode is TreeCellMode.CUSTOM:
        tree._fw_edited, tree._fw_popup_rect = (branch, column), rect
        tree.custom_popup_edited.emit(False)
        _announce(tree, branch, column)
    elif cell.mode is TreeCellMode.STRING or cell.is_number:
        tree.add_child(CellEditor(_fw_is_internal=True)).open(branch, column, rect)
    elif cell.mode is TreeCellMode.RANGE:
        menu = tree.add_child(PopupMenu(_fw_is_internal=True, items=cell.choices().values()))
        values = list(cell.choices())
        menu.index_pressed.connect(partial(_choose, tree, branch, column, values))
        menu.popup_hide.connect(menu.queue_free)
        menu.popup(Rect2(rect.position.x, rect.end.y, rect.size.x, 0))
        menu.set_focused_item(values.index(int(cell.value)) if cell.value in values else 0)
    return cell.mode is not TreeCellMode.ICON


def _choose(tree: Tree, branch: Branch, column: int, values: list[int], index: int) -> None:
    _set_range(tree, branch, column, values[index])


def _has_cell(tree: Tree, branch: Branch, column: int) -> bool:
    return tree._fw_outline.has(branch) and column < tree.columns


def _set_range(tree: Tree, branch: Branch, column: int, value: float) -> None:
    if _has_cell(tree, branch, column):
        branch.item.set_range(column, value)
        _announce(tree, branch, column)


def _announce(tree: Tree, branch: Branch, column: int) -> bool:
    if is_there := _has_cell(tree, branch, column):
        tree._fw_edited = branch, column
        tree.item_edited.emit()
    return is_there


class CellEditor(Popup):
    """A field over a cell, and for a number a slider too. `ui_cancel` discards what was typed."""

    def open(self, branch: Branch, column: int, rect: Rect2) -> None:
        cell, self._fw_place = branch.entries[column], (branch, column)
        backing = StyleBoxFlat(bg_color=self.get_theme_color("editor_color", "Tree"), corner_radius=4)
        self.theme_overrides = {"panel": backing, "backdrop_color": Color.TRANSPARENT}
        parts = self.add_child(VBoxContainer(separation=0))
        text = cell.number_text() if cell.is_number else cell.text
        self._fw_field: LineEdit | TextEdit
        if cell.multiline and not cell.is_number:
            tall = (0, max(rect.size.y, _MULTILINE_HEIGHT))
            self._fw_field = parts.add_child(ui.TextEdit(text=text, custom_minimum_size=tall))
            self._fw_field.gui_input.connect(self._fw_submit_lines)
        else:
            self._fw_field = field = parts.add_child(LineEdit(text=text))
            field.text_submitted.connect(self._fw_submit)
        self._fw_field.add_theme_override("font_size", self._fw_holder().get_theme_font_size())
        self._fw_shown = self._fw_field.text
        self.popup_hide.connect(self.queue_free)
        if cell.is_number:
            limits = {"min_value": cell.min_value, "max_value": cell.max_value, "step": cell.step}
            slider = parts.add_child(HSlider(**limits, exp_edit=cell.is_exponential, value=cell.value))
            slider.value_changed.connect(self._fw_slide)
        self.popup(rect)
        self._fw_field.select_all()
        if cell.is_number and self.input.get_last_device_kind() is DeviceKind.JOYPAD:
            slider.grab_focus()

    def _fw_holder(self) -> Tree:
        return self.get_parent()  # type: ignore[return-value]

    def _fw_slide(self, value: float) -> None:
        self._fw_field.text = f"{value:.12g}"
        _set_range(self._fw_holder(), *self._fw_place, value)

    def _fw_submit_lines(self, event: InputEvent) -> None:
        if not (isinstance(event, InputEventKey) and event.pressed):
            return
        if event.is_command_or_control_pressed() and key_of(event) in (Key.ENTER, Key.KP_ENTER):
            self.accept_event()
            self._fw_dismiss_popup()

    def _fw_submit(self, text: str) -> None:
        tree, (branch, column) = self._fw_holder(), self._fw_place
        self.hide()
        if not _has_cell(tree, branch, column):
            return
        if branch.entries[column].is_number:
            with suppress(ValueError):  # what is not a number changes nothing
                branch.item.set_range(column, float(text.replace(",", ".")))
        elif text != self._fw_shown:  # the field shows line breaks as spaces
            branch.item.set_text(column, text)
        _announce(tree, branch, column)

    def _fw_dismiss_popup(self) -> None:
        self._fw_submit(self._fw_field.text)

    def _fw_take_leftover(self, event: InputEvent) -> None:
        if is_press_of(event, "ui_cancel"):
            self.hide()
        elif is_press_of(event, "ui_accept"):
            self._fw_dismiss_popup()
