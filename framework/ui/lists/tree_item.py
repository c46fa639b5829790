"""`TreeItem`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from framework.canvas import Font, Texture2D
from framework.core import Color, Object
from framework.core.color import as_color
from framework.core.conversions import checked, finite, none_or
from framework.core.errors import FreedError
from framework.core.rect2 import as_rect
from framework.graphics.texture import as_texture
from framework.scene import AutoTranslateMode
from framework.text.enums import TextDirection
from framework.ui.enums import AutowrapMode, HorizontalAlignment, OverrunBehavior
from framework.ui.lists.branches import Branch
from framework.ui.lists.cells import Cell, CellButton
from framework.ui.lists.entries import Fields, as_is, place_in, whole
from framework.ui.lists.enums import TreeCellMode, TreeSelectMode
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.text import as_text

if TYPE_CHECKING:
    from framework.ui.lists.outline import Outline
    from framework.ui.lists.tree import Tree

_field = Fields("_fw_branch", "column")
_OF_A_MODE = "text", "icon", "icon_max_width", "checked", "value", "min_value", "max_value", "step"


def _kept(name: str, convert: Callable[[Any], Any], summary: str) -> Any:
    def write(item: TreeItem, value: Any) -> None:
        setattr(item._fw_branch, name, convert(value))
        item._fw_branch.touch()

    return property(attrgetter(f"_fw_branch.{name}"), write, doc=summary)


def new_branch(outline: Outline | None, column_count: int) -> Branch:
    item = TreeItem.__new__(TreeItem)
    item._fw_branch = Branch(item, outline, column_count)
    return item._fw_branch


def item_of(branch: Branch | None) -> TreeItem | None:
    return None if branch is None else branch.item


class TreeItem(Object):
    """A row of a `Tree`, with a cell for each column and any number of children. `Tree.create_item` makes one."""

    visible: bool = _kept("is_visible", bool, "Whether it, and all below it, are shown.")
    disable_folding: bool = _kept("has_no_arrow", bool, "Whether it has no arrow to fold it by.")
    custom_minimum_height: int = _kept("min_height", whole, "A height that its cells never go below.")

    get_suffix, set_suffix = _field("suffix", as_text, "What a cell shows after its text or number, such as a unit.")
    get_tooltip_text, set_tooltip_text = _field("tooltip", as_text, "A cell's tooltip.")
    get_metadata, set_metadata = _field("metadata", as_is, "Any value that is kept with a cell.")
    get_icon, set_icon = _field("icon", as_texture, "The picture before a cell's text.")
    get_icon_overlay, set_icon_overlay = _field("overlay", as_texture, "A picture on the icon's lower right corner.")
    get_icon_region, set_icon_region = _field("icon_region", as_rect, "The part of the icon that is shown.")
    get_icon_max_width, set_icon_max_width = _field("icon_max_width", whole, "The width that the icon shrinks to.")
    get_icon_modulate, set_icon_modulate = _field("icon_modulate", as_color, "The tint of the icon.")
    is_editable, set_editable = _field("editable", bool, "Whether the player can change a cell.")
    is_edit_multiline, set_edit_multiline = _field(
        "multiline", bool, "Whether it is edited as several lines, and Ctrl+Enter ends."
    )
    is_selectable, set_selectable = _field("selectable", bool, "Whether a cell can be selected.")
    get_text_alignment, set_text_alignment = _field("alignment", HorizontalAlignment, "Where the text sits.")
    get_autowrap_mode, set_autowrap_mode = _field("autowrap_mode", AutowrapMode, "How long text is wrapped.")
    get_text_overrun_behavior, set_text_overrun_behavior = _field(
        "overrun_behavior", OverrunBehavior, "How long text is cut. With NO_TRIMMING, it widens its column."
    )
    get_expand_right, set_expand_right = _field("expand_right", bool, "Whether it covers the empty cells after it.")
    get_custom_font, set_custom_font = _field("font", none_or(Font), "A cell's own font.")
    get_custom_font_size, set_custom_font_size = _field("font_size", finite, "A cell's own font size, or -1.")
    get_custom_stylebox, set_custom_stylebox = _field("stylebox", none_or(StyleBox), "A box behind a cell.")
    is_custom_set_as_button, set_custom_as_button = _field("as_button", bool, "Whether a CUSTOM cell has a frame.")
    get_custom_draw_callback, set_custom_draw_callback = _field(
        "callback", as_is, "What a CUSTOM cell calls, with the item and a rectangle, to draw there on the Tree."
    )
    get_language, set_language = _field("language", as_text, "The language that a cell's text is shaped for.")
    get_text_direction, set_text_direction = _field("text_direction", TextDirection, "Which way its text reads.")
    get_auto_translate_mode, set_auto_translate_mode = _field(
        "auto_translate_mode", AutoTranslateMode, "Whether a cell's text is translated."
    )

    @cached_property
    def _fw_branch(self) -> Branch:
        raise FreedError("this TreeItem has been freed" if self._fw.is_freed else "Tree.create_item makes a TreeItem")

    def _fw_cell(self, column: int) -> Cell:
        cells = self._fw_branch.entries
        return cells[place_in(cells, column, "column")]

    def _fw_changing(self, column: int) -> Cell:
        cell = self._fw_cell(column)
        self._fw_branch.touch()
        return cell

    # Its cells

    def get_text(self, column: int) -> str:
        """A cell's text."""
        return self._fw_cell(column).text

    def set_text(self, column: int, text: str) -> None:
        """Sets a cell's text. For a RANGE that is its choices: `"Low,High"`, or with values `"Low:10,High:20"`."""
        cell = self._fw_changing(column)
        cell.text = as_text(text)
        if cell.mode is TreeCellMode.RANGE and text:
            cell.min_value, cell.max_value, cell.step = min(cell.choices()), max(cell.choices()), 0

    def get_cell_mode(self, column: int) -> TreeCellMode:
        """What a cell shows."""
        return self._fw_cell(column).mode

    def set_cell_mode(self, column: int, mode: TreeCellMode) -> None:
        """Sets what a cell shows. A new mode clears its text, icon and value, so call this first."""
        if (cell := self._fw_changing(column)).mode != TreeCellMode(mode):
            cell.mode = TreeCellMode(mode)
            for name in _OF_A_MODE:
                vars(cell).pop(name, None)

    def is_checked(self, column: int) -> bool:
        """Whether a CHECK cell is ticked."""
        return self._fw_cell(column).checked

    def set_checked(self, column: int, checked: bool) -> None:
        """Ticks a CHECK cell, or clears it."""
        cell = self._fw_changing(column)
        cell.checked, cell.indeterminate = bool(checked), False

    def is_indeterminate(self, column: int) -> bool:
        """Whether a CHECK cell is neither ticked nor clear."""
        return self._fw_cell(column).indeterminate

    def set_indeterminate(self, column: int, indeterminate: bool) -> None:
        """Makes a CHECK cell neither ticked nor clear."""
        if (cell := self._fw_changing(column)).indeterminate != bool(indeterminate):
            cell.checked, cell.indeterminate = False, bool(indeterminate)

    def propagate_check(self, column: int, emit_signal: bool = True) -> None:
        """Gives all below it the same tick, and each item above it one that sums up its children's."""
        top, is_checked = self._fw_branch, self.is_checked(column)
        changed, outline = [*top.walk(), *top.ancestors()], top.outline
        for branch in top.walk():
            branch.item.set_checked(column, is_checked)
        for branch in top.ancestors():
            states = {(each.entries[column].checked, each.entries[column].indeterminate) for each in branch.children}
            branch.item.set_checked(column, states == {(True, False)})
            branch.entries[column].indeterminate = states not in ({(True, False)}, {(False, False)})
        for branch in changed if emit_signal else ():
            if outline is not None and outline.has(branch):
                outline.tree.check_propagated_to_item.emit(branch.item, column)

    def get_range(self, column: int) -> float:
        """The value of a RANGE cell."""
        return self._fw_cell(column).value

    def set_range(self, column: int, value: float) -> None:
        """Sets the value of a RANGE cell, within its limits and on a step."""
        self._fw_changing(column).set_value(checked("value", value, finite))

    def get_range_config(self, column: int) -> dict[str, Any]:
        """The `min`, `max`, `step` and `expr` of a RANGE cell."""
        cell = self._fw_cell(column)
        return {"min": cell.min_value, "max": cell.max_value, "step": cell.step, "expr": cell.is_exponential}

    def set_range_config(self, column: int, min: float, max: float, step: float, expr: bool = False) -> None:
        """Sets the limits and the step of a RANGE cell. With `expr`, its slider follows the logarithm."""
        cell = self._fw_changing(column)
        cell.min_value, cell.max_value, cell.step, cell.is_exponential = finite(min), finite(max), finite(step), expr

    def get_custom_color(self, column: int) -> Color:
        """The colour of a cell's text, or black if it has the theme's."""
        return self._fw_cell(column).color or Color.BLACK

    def set_custom_color(self, column: int, color: Color) -> None:
        """Sets the colour of a cell's text."""
        self._fw_changing(column).color = as_color(color)

    def clear_custom_color(self, column: int) -> None:
        """Goes back to the theme's colour."""
        self._fw_changing(column).color = None

    def get_custom_bg_color(self, column: int) -> Color:
        """The colour behind a cell, or black if it has none."""
        return self._fw_cell(column).bg_color or Color.BLACK

    def set_custom_bg_color(self, column: int, color: Color, just_outline: bool = False) -> None:
        """Sets the colour behind a cell, or round it."""
        cell = self._fw_changing(column)
        cell.bg_color, cell.is_outlined = as_color(color), just_outline

    def clear_custom_bg_color(self, column: int) -> None:
        """Leaves nothing behind a cell."""
        self._fw_changing(column).bg_color = None

    # Buttons

    def add_button(
        self, column: int, button: Texture2D, id: int = -1, disabled: bool = False, tooltip_text: str = ""
    ) -> None:
        """Adds a picture at the end of a cell, which emits `Tree.button_clicked`. Its id is its index unless given."""
        cell, added = self._fw_changing(column), CellButton()
        added.icon, added.disabled, added.tooltip = as_texture(button), disabled, as_text(tooltip_text)
        added.id = len(cell.buttons) if id < 0 else id
        cell.buttons += (added,)

    def erase_button(self, column: int, button_index: int) -> None:
        """Removes a button."""
        cell, erased = self._fw_changing(column), self._fw_button(column, button_index)
        cell.buttons = tuple(each for each in cell.buttons if each is not erased)

    def clear_buttons(self) -> None:
        """Removes the buttons of every cell."""
        for column in range(len(self._fw_branch.entries)):
            self._fw_changing(column).buttons = ()

    def get_button_count(self, column: int) -> int:
        """How many buttons a cell has."""
        return len(self._fw_cell(column).buttons)

    def get_button_by_id(self, column: int, id: int) -> int:
        """The index of the button with this id, or -1."""
        return next((index for index, each in enumerate(self._fw_cell(column).buttons) if each.id == id), -1)

    def get_button_id(self, column: int, button_index: int) -> int:
        """A button's id."""
        return self._fw_button(column, button_index).id

    def get_button(self, column: int, button_index: int) -> Texture2D | None:
        """A button's picture."""
        return self._fw_button(column, button_index).icon

    def set_button(self, column: int, button_index: int, button: Texture2D) -> None:
        """Sets a button's picture."""
        self._fw_set_button(column, button_index, icon=as_texture(button))

    def get_button_color(self, column: int, button_index: int) -> Color:
        """A button's tint."""
        return self._fw_button(column, button_index).icon_modulate

    def set_button_color(self, column: int, button_index: int, color: Color) -> None:
        """Sets a button's tint."""
        self._fw_set_button(column, button_index, icon_modulate=as_color(color))

    def is_button_disabled(self, column: int, button_index: int) -> bool:
        """Whether a button is faded, and ignores the player."""
        return self._fw_button(column, button_index).disabled

    def set_button_disabled(self, column: int, button_index: int, disabled: bool) -> None:
        """Fades a button out, or brings it back."""
        self._fw_set_button(column, button_index, disabled=bool(disabled))

    def get_button_tooltip_text(self, column: int, button_index: int) -> str:
        """A button's tooltip."""
        return self._fw_button(column, button_index).tooltip

    def set_button_tooltip_text(self, column: int, button_index: int, tooltip: str) -> None:
        """Sets a button's tooltip."""
        self._fw_set_button(column, button_index, tooltip=as_text(tooltip))

    def _fw_button(self, column: int, index: int) -> CellButton:
        buttons = self._fw_cell(column).buttons
        return buttons[place_in(buttons, index, "button")]

    def _fw_set_button(self, column: int, index: int, **changes: Any) -> None:
        vars(self._fw_button(column, index)).update(changes)
        self._fw_branch.touch()

    # Selecting and folding

    def is_selected(self, column: int) -> bool:
        """Whether a cell is selected."""
        branch = self._fw_branch
        return branch.outline is not None and branch.outline.is_selected(
            branch, place_in(branch.entries, column, "column")
        )

    def select(self, column: int) -> None:
        """Selects a cell. Unless the Tree holds several, that is the only one, and it emits `item_selected`."""
        if (branch := self._fw_branch).outline is not None:
            branch.outline.select(branch, place_in(branch.entries, column, "column"))

    def deselect(self, column: int) -> None:
        """Undoes `select`."""
        if (branch := self._fw_branch).outline is not None:
            branch.outline.deselect(branch, place_in(branch.entries, column, "column"))

    @property
    def collapsed(self) -> bool:
        """Whether its children are folded away. Setting it emits `Tree.item_collapsed`."""
        return self._fw_branch.is_collapsed

    @collapsed.setter
    def collapsed(self, collapsed: bool) -> None:
        branch, outline = self._fw_branch, self._fw_branch.outline
        if branch.is_collapsed == bool(collapsed):
            return
        branch.is_collapsed = bool(collapsed)
        branch.touch()
        if outline is not None and outline.cursor is not None and branch in outline.cursor.ancestors():
            if outline.tree.select_mode is TreeSelectMode.MULTI:
                outline.place_cursor(branch, outline.column)
                outline.tree.cell_selected.emit()
            else:
                outline.select_only(branch, outline.column)
        if outline is not None and outline.has(branch):
            outline.tree.item_collapsed.emit(self)

    def set_collapsed_recursive(self, enable: bool) -> None:
        """Sets `collapsed` here and below."""
        for branch in list(self._fw_branch.walk()):
            if branch.item is not None:
                branch.item.collapsed = enable

    def uncollapse_tree(self) -> None:
        """Unfolds it and all above it, so that it shows."""
        for branch in [self._fw_branch, *self._fw_branch.ancestors()]:
            if branch.item is not None:
                branch.item.collapsed = False

    def is_any_collapsed(self, only_visible: bool = False) -> bool:
        """Whether any children are folded away, here or below."""
        folded = (each for each in self._fw_branch.walk() if each.is_collapsed and each.children)
        return any(each.item.is_visible_in_tree() or not only_visible for each in folded)

    def is_visible_in_tree(self) -> bool:
        """Whether it and all above it are `visible`."""
        return self.visible and all(each.is_visible for each in self._fw_branch.ancestors())

    # Its place

    def get_tree(self) -> Tree | None:
        """The Tree that it is in."""
        return None if (outline := self._fw_branch.outline) is None else outline.tree

    def get_parent(self) -> TreeItem | None:
        """The item above it."""
        return item_of(self._fw_branch.parent)

    def get_index(self) -> int:
        """Its place among its siblings."""
        return self._fw_branch.index

    def get_children(self) -> list[TreeItem]:
        """A copy of the list of its children."""
        return [each.item for each in self._fw_branch.children]

    def get_child_count(self) -> int:
        """How many children it has."""
        return len(self._fw_branch.children)

    def get_child(self, index: int) -> TreeItem:
        """The child at an index, which may be negative."""
        children = self._fw_branch.children
        return children[place_in(children, index)].item  # type: ignore[no-any-return]

    def get_first_child(self) -> TreeItem | None:
        """Its first child, if it has any."""
        return item_of(next(iter(self._fw_branch.children), None))

    def get_next(self) -> TreeItem | None:
        """The sibling after it."""
        return item_of(self._fw_branch.sibling(1))

    def get_prev(self) -> TreeItem | None:
        """The sibling before it."""
        return item_of(self._fw_branch.sibling(-1))

    def get_next_in_tree(self, wrap: bool = False) -> TreeItem | None:
        """The item that would be in the next row if nothing were folded. With `wrap`, the first follows the last."""
        return self._fw_neighbour(1, False, wrap)

    def get_prev_in_tree(self, wrap: bool = False) -> TreeItem | None:
        """`get_next_in_tree`, upwards."""
        return self._fw_neighbour(-1, False, wrap)

    def get_next_visible(self, wrap: bool = False) -> TreeItem | None:
        """The item in the next row."""
        return self._fw_neighbour(1, True, wrap)

    def get_prev_visible(self, wrap: bool = False) -> TreeItem | None:
        """The item in the row before."""
        return self._fw_neighbour(-1, True, wrap)

    def _fw_neighbour(self, step: int, only_open: bool, wrap: bool) -> TreeItem | None:
        branch: Branch | None = self._fw_branch
        outline = self._fw_branch.outline
        root = None if outline is None else outline.root
        while branch is not None:
            branch = branch.following(only_open) if step > 0 else branch.preceding(only_open)
            if branch is None and wrap and root is not None:
                branch, wrap = root if step > 0 else root.last(only_open), False
            is_hidden_root = branch is root and outline is not None and outline.tree.hide_root
            if branch is not None and not is_hidden_root and (not only_open or branch.item.is_visible_in_tree()):
                break
        return item_of(branch)

    def create_child(self, index: int = -1) -> TreeItem:
        """Makes a child at an index, or else as the last."""
        parent, count = self._fw_branch, len(self._fw_branch.children)
        child = new_branch(parent.outline, len(parent.entries))
        parent.insert(index if 0 <= index < count else count, child)
        return child.item  # type: ignore[no-any-return]

    def add_child(self, child: TreeItem) -> None:
        """Adds a last child, which must have been taken out by `remove_child`."""
        if child._fw_branch.parent is not None or child._fw_branch.outline is not None:
            raise ValueError("that TreeItem is in a tree already: use remove_child first, or move_after")
        child._fw_move(self._fw_branch, None, 0)

    def remove_child(self, child: TreeItem) -> None:
        """Takes a child out, without freeing it."""
        if child._fw_branch.parent is not self._fw_branch:
            raise ValueError("that TreeItem is not a child of this one")
        child._fw_take_out()

    def move_before(self, item: TreeItem) -> None:
        """Makes it the sibling before another item, of any Tree."""
        self._fw_move(item._fw_branch.parent, item._fw_branch, 0)

    def move_after(self, item: TreeItem) -> None:
        """Makes it the sibling after another item, of any Tree."""
        self._fw_move(item._fw_branch.parent, item._fw_branch, 1)

    def call_recursive(self, method: str, *arguments: Any) -> None:
        """Calls a method, by its name, here and below."""
        for branch in list(self._fw_branch.walk()):
            if branch.item is not None:
                getattr(branch.item, method)(*arguments)

    def free(self) -> None:
        """Removes it, and all below it, for good."""
        if not self._fw.is_freed:
            self._fw_take_out()
            self._fw_branch.release()

    def _fw_take_out(self) -> None:
        branch = self._fw_branch
        branch.detach()
        if branch.outline is not None:
            branch.outline.disown(branch)

    def _fw_move(self, parent: Branch | None, beside: Branch | None, step: int) -> None:
        branch = self._fw_branch
        if parent is None or branch is parent or branch in parent.ancestors():
            raise ValueError("a TreeItem cannot go beside a root, or below itself")
        if beside is branch:
            return
        if branch.outline is not parent.outline:
            self._fw_take_out()
            if parent.outline is not None:
                parent.outline.adopt(branch)
        branch.detach()
        parent.insert(len(parent.children) if beside is None else beside.index + step, branch)
        if parent.outline is not None:
            parent.outline.forget_order()
