"""`Tree`."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any

from framework.core import Property, Rect2, Signal, Vector2
from framework.core.conversions import checked, finite_vector
from framework.core.vector2 import Vector2Like, vector
from framework.input import InputEvent, InputEventMouseButton, MouseButton
from framework.text.enums import TextDirection
from framework.ui.control.control import Control
from framework.ui.enums import HorizontalAlignment, ScrollMode
from framework.ui.lists import tree_editing, tree_input
from framework.ui.lists.branches import Branch
from framework.ui.lists.entries import Fields, place_in, whole
from framework.ui.lists.enums import DropModeFlags, TreeSelectMode
from framework.ui.lists.outline import Outline
from framework.ui.lists.painter import from_start
from framework.ui.lists.rows import Rows
from framework.ui.lists.tree_drops import DragWatch, draw_mark
from framework.ui.lists.tree_item import TreeItem, item_of, new_branch
from framework.ui.lists.tree_painter import Spot, TreePainter
from framework.ui.parts import Part
from framework.ui.theme.text import as_text

MAX_COLUMNS = 1_000
_NO_SECTION = -100
_field = Fields("_fw_outline", "column")


class _Sheet(Control):
    """Holds the picture of a Tree's rows, which must be clipped short of its titles."""

    clip_contents = True

    def _fw_clip_rect(self) -> Rect2:
        tree: Any = self.get_parent()
        return tree._fw_bars.view  # type: ignore[no-any-return]

    def _fw_draw(self) -> None:
        tree: Any = self.get_parent()
        tree._fw_open_drawing = self._fw_open_drawing  # so that a cell's callback can draw on the Tree
        try:
            tree._fw_draw_rows()
        finally:
            tree._fw_open_drawing = None


class Tree(Rows):
    """Rows that fold, in one column or several. Each is a `TreeItem`, which `create_item` makes."""

    item_selected = Signal[()]()
    """Emitted when another cell or row is selected, unless the mode is MULTI. `get_selected` says which."""
    cell_selected = Signal[()]()
    """Emitted when the cursor moves to another cell, unless the mode is ROW."""
    multi_selected = Signal[TreeItem, int, bool]()
    """Emitted in the MULTI mode, with the column and whether that cell is now selected."""
    item_mouse_selected = Signal[Vector2, MouseButton]()
    item_activated = Signal[()]()
    """Emitted for a double click or `ui_accept`, on a cell that is not editable."""
    item_icon_double_clicked = Signal[()]()
    """Emitted for a double click on the icon of a cell that is editable."""
    item_edited = Signal[()]()
    """Emitted when the player has changed a cell. `get_edited` says which."""
    item_collapsed = Signal[TreeItem]()
    """Emitted when an item is folded or unfolded."""
    button_clicked = Signal[TreeItem, int, int, MouseButton]()
    """Emitted with the column and the button's id."""
    check_propagated_to_item = Signal[TreeItem, int]()
    column_title_clicked = Signal[int, MouseButton]()
    custom_item_clicked = Signal[MouseButton]()
    custom_popup_edited = Signal[bool]()
    """Emitted for an editable CUSTOM cell, with whether its arrow was clicked. See `get_custom_popup_rect`."""
    empty_clicked = Signal[Vector2, MouseButton]()
    nothing_selected = Signal[()]()
    """Emitted for a left click that is on no item."""

    column_titles_visible = Property(False, bool, "_fw_look_changed")
    """Whether the columns' titles are shown."""
    hide_root = Property(False, bool, "_fw_look_changed")
    """Whether the root has no row, so that its children are the top level."""
    hide_folding = Property(False, bool, "_fw_look_changed")
    """Whether there are no arrows."""
    select_mode = Property(TreeSelectMode.SINGLE, TreeSelectMode)
    """In MULTI, the directions move a cursor, and Space or the gamepad's top button selects."""
    drop_mode_flags = Property(DropModeFlags.DISABLED, DropModeFlags)
    """Where a drop is marked. Set it in `_can_drop_data`: the end of any drag clears it."""
    scroll_horizontal_enabled = Property(True, bool, "_fw_look_changed")
    """If false, it is wide enough for all its columns."""
    scroll_vertical_enabled = Property(True, bool, "_fw_look_changed")
    """If false, it is tall enough for all its rows."""
    allow_reselect = False
    """Whether selecting the selected cell emits the signals again."""
    allow_rmb_select = False
    """Whether the right button selects too."""
    allow_search = True
    """Whether typing goes to the next cell that starts so."""
    enable_recursive_folding = True
    """Whether Shift folds and unfolds all below an item too."""
    enable_drag_unfolding = True
    """Whether a drag that rests on an item unfolds it."""
    auto_tooltip = True
    """Whether a cell with no tooltip shows its text as one."""

    _fw_clips_itself = False
    _fw_held: Spot | None = None  # what acts when the button comes up
    _fw_edits_on_release = False
    _fw_anchor: Branch | None = None  # where Shift and the keys began to select
    _fw_edited: tuple[Branch | None, int] = None, -1
    _fw_pressed_button = -1
    _fw_popup_rect = Rect2()
    _fw_drag_watch: DragWatch | None = None

    get_column_title, set_column_title = _field("text", as_text, "A column's title.")
    get_column_title_tooltip_text, set_column_title_tooltip_text = _field("tooltip", as_text, "A title's tooltip.")
    get_column_title_alignment, set_column_title_alignment = _field(
        "alignment", HorizontalAlignment, "Where a title sits."
    )
    get_column_title_direction, set_column_title_direction = _field(
        "text_direction", TextDirection, "Which way a title reads."
    )
    get_column_title_language, set_column_title_language = _field("language", as_text, "A title's language.")
    is_column_expanding, set_column_expand = _field("expand", bool, "Whether a column shares the spare width.")
    get_column_expand_ratio, set_column_expand_ratio = _field("ratio", whole, "Its share of the spare width.")
    is_column_clipping_content, set_column_clip_content = _field(
        "clip_content", bool, "Whether a column may be narrower than its cells need."
    )
    set_column_custom_minimum_width = _field("min_width", whole, "A width that a column never goes below.")[1]

    @cached_property
    def _fw_outline(self) -> Outline:
        return Outline(self)

    @Part
    def _fw_sheet(self) -> _Sheet:
        return _Sheet(name="Rows", anchor_right=1.0, anchor_bottom=1.0, self_modulate=self.self_modulate)

    @property
    def columns(self) -> int:
        """How many columns there are."""
        return len(self._fw_outline.entries)

    @columns.setter
    def columns(self, count: int) -> None:
        if not 1 <= checked("columns", count, whole) <= MAX_COLUMNS:
            raise ValueError(f"a Tree has from 1 to {MAX_COLUMNS:,} columns, and not {count:,}")
        self._fw_outline.set_column_count(int(count))
        self._fw_look_changed()

    def create_item(self, parent: TreeItem | None = None, index: int = -1) -> TreeItem:
        """Makes an item, at an index among a parent's children or else as the last.

        With no parent, the first is the root, and later ones are its children.
        """
        outline = self._fw_outline
        if parent is not None:
            return self._fw_branch_of(parent).item.create_child(index)  # type: ignore[no-any-return]
        if outline.root is not None:
            return outline.root.item.create_child(index)  # type: ignore[no-any-return]
        outline.root = new_branch(outline, self.columns)
        outline.root.touch()
        return outline.root.item  # type: ignore[no-any-return]

    def clear(self) -> None:
        """Frees every item."""
        self._fw_outline.release()
        self._fw_entries_changed()

    def get_root(self) -> TreeItem | None:
        """The item that all others are below."""
        return item_of(self._fw_outline.root)

    def get_selected(self) -> TreeItem | None:
        """The selected item. In the MULTI mode, that is the one with the cursor, which may not be selected."""
        return item_of(self._fw_outline.cursor)

    def get_selected_column(self) -> int:
        """The column of `get_selected`, or -1."""
        return self._fw_outline.column

    def get_next_selected(self, after: TreeItem | None) -> TreeItem | None:
        """The next item that has a selected cell. Start with None."""
        return item_of(self._fw_outline.next_selected(None if after is None else self._fw_branch_of(after)))

    def set_selected(self, item: TreeItem, column: int) -> None:
        """Selects one cell and no other, and emits what a click would."""
        branch = self._fw_branch_of(item)
        self._fw_outline.select_only(branch, place_in(branch.entries, column, "column"))

    def deselect_all(self) -> None:
        """Leaves nothing selected."""
        self._fw_outline.selected = {}
        self._fw_outline.place_cursor(None, -1)

    def edit_selected(self, force_edit: bool = False) -> bool:
        """Does what `ui_accept` does to an editable cell, and returns whether there was one."""
        branch, column = self._fw_outline.cursor, self._fw_outline.column
        if branch is None or self._fw_gui is None or not (force_edit or branch.entries[column].editable):
            return False
        self.ensure_cursor_is_visible()
        return tree_editing.edit(self, branch, column)

    def get_edited(self) -> TreeItem | None:
        """The item that the player last changed."""
        return item_of(self._fw_edited[0])

    def get_edited_column(self) -> int:
        """The column of `get_edited`."""
        return self._fw_edited[1]

    def get_pressed_button(self) -> int:
        """The id of the cell's button that was last clicked."""
        return self._fw_pressed_button

    def get_custom_popup_rect(self) -> Rect2:
        """Where in the viewport the CUSTOM cell is that was last clicked."""
        return self._fw_popup_rect

    # Places

    def get_column_width(self, column: int) -> int:
        """How wide a column is now."""
        column, _ = place_in(self._fw_outline.entries, column, "column"), self._fw_settled_view()
        return int(self._fw_outline.edges[column + 1] - self._fw_outline.edges[column])

    def get_item_area_rect(self, item: TreeItem, column: int = -1, button_index: int = -1) -> Rect2:
        """Where a row, a cell or a button is now. It has no area while the item has no row."""
        branch, corner = self._fw_branch_of(item), self._fw_content_corner()
        if (top := branch.top()) is None:
            return Rect2()
        x, width = -corner.x, self.size.x
        if column >= 0:
            width, x = self.get_column_width(column), self._fw_outline.edges[column]
            if button_index >= 0:
                buttons = TreePainter(self).place_of(branch, column).buttons
                x, width = buttons[place_in(buttons, button_index, "button")]
        return self._fw_as_laid_out(Rect2(corner + vector(x, top), vector(width, branch.height)))

    def get_item_at_position(self, position: Vector2Like) -> TreeItem | None:
        """The item at a point of the Tree."""
        return None if (spot := self._fw_part_at(finite_vector(position))) is None else item_of(spot.branch)

    def get_column_at_position(self, position: Vector2Like) -> int:
        """The column of the cell at a point, or -1."""
        return -1 if (spot := self._fw_part_at(finite_vector(position))) is None or not spot.branch else spot.column

    def get_button_id_at_position(self, position: Vector2Like) -> int:
        """The id of the button at a point, or -1."""
        branch, column, button, _ = self._fw_part_at(finite_vector(position)) or Spot(None, 0)
        return -1 if branch is None or button < 0 else branch.entries[column].buttons[button].id

    def get_drop_section_at_position(self, position: Vector2Like) -> int:
        """By `drop_mode_flags`: -1 above the item at a point, 0 on it, and 1 below it. With no item, it is -100."""
        if (item := self.get_item_at_position(position)) is None:
            return _NO_SECTION
        rect = self.get_item_area_rect(item)
        share = (finite_vector(position).y - rect.position.y) / rect.size.y
        edge = {DropModeFlags.ON_ITEM: 0, DropModeFlags.INBETWEEN: 0.5}.get(self.drop_mode_flags, 0.25)
        return -1 if share < edge else int(share >= 1 - edge)

    def get_scroll(self) -> Vector2:
        """How far it has scrolled."""
        return self._fw_bars.offset

    def ensure_cursor_is_visible(self) -> None:
        """Scrolls as little as shows the cell of `get_selected`."""
        self._fw_reveal_cursor()

    def scroll_to_item(self, item: TreeItem, center_on_item: bool = False) -> None:
        """Scrolls as little as shows an item, or until it is in the middle."""
        branch, view, bars = self._fw_branch_of(item), self._fw_settled_view(), self._fw_bars
        if (top := branch.top()) is not None:
            spare = max(view.size.y - branch.height, 0) * center_on_item
            bars.reveal(Rect2(bars.offset.x, top - spare // 2, 0, branch.height + spare))

    def queue_redraw(self) -> None:
        super().queue_redraw()
        if self._fw_gui is not None and self._fw_open_drawing is None:
            self._fw_sheet.queue_redraw()

    def _get_tooltip(self, at_position: Vector2) -> str:
        if (spot := self._fw_part_at(at_position)) is None:
            return self.tooltip_text
        if spot.branch is None:
            return self._fw_outline.entries[spot.column].tooltip or self.tooltip_text
        cell = spot.branch.entries[spot.column]
        own = (spot.button >= 0 and cell.buttons[spot.button].tooltip) or cell.tooltip
        return own or (self.auto_tooltip and cell.shown_by(self)) or self.tooltip_text

    def _get_minimum_size(self) -> Vector2:
        painter, bars = TreePainter(self), self._fw_bars
        scrolls = vector(self.scroll_horizontal_enabled, self.scroll_vertical_enabled)
        content = self._fw_measure(painter) if self._fw_fits_content() else Vector2.ZERO
        gutters = vector(bars.thickness(1) * scrolls.y, bars.thickness(0) * scrolls.x)
        margins = self.get_theme_stylebox("panel").get_minimum_size() + vector(0, painter.title_height())
        return content * (Vector2.ONE - scrolls) + gutters + margins

    def _fw_branch_of(self, item: TreeItem) -> Branch:
        if not self._fw_outline.has(item._fw_branch):
            raise ValueError(f"that TreeItem is not in {self!r}")
        return item._fw_branch

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self.columns = original.columns
        self._fw_outline.entries = list(map(copy, original._fw_outline.entries))

    def _fw_forget_sizes(self) -> None:
        self._fw_outline.is_measured = False

    def _fw_fits_content(self) -> bool:
        return not (self.scroll_horizontal_enabled and self.scroll_vertical_enabled)

    def _fw_measure(self, painter: TreePainter) -> Vector2:
        outline = self._fw_outline
        if len(outline.edges) != self.columns + 1:
            outline.edges = [0.0] * (self.columns + 1)
        if outline.root is not None:
            if not outline.is_measured:
                outline.root.forget_sizes()
            outline.root.settle(painter.measure, painter.indent)
        outline.is_measured = True
        return vector(sum(painter.least_widths()), 0 if outline.root is None else outline.root.total)

    def _fw_arrange_rows(self, room: Rect2) -> None:
        painter, outline, bars = TreePainter(self), self._fw_outline, self._fw_bars
        modes = ScrollMode(self.scroll_horizontal_enabled), ScrollMode(self.scroll_vertical_enabled)
        room, gap = room.grow_individual(0, -painter.title_height(), 0, 0), self._fw_look["scrollbar_h_separation"]
        content = self._fw_measure(painter)
        for _ in range(2):  # wrapped text may bring the bar, which leaves it less room
            width = room.size.x - bars.gutters(content, room.size, modes, gap).x
            if not (outline.share_width(painter.least_widths(), width) and outline.wrapped):
                break
            for branch in outline.wrapped:
                branch.touch()
            content = self._fw_measure(painter)
        bars.arrange(room, content, modes, gap)

    def _fw_content_corner(self) -> Vector2:
        return self._fw_settled_view().position - self._fw_bars.offset

    def _fw_cursor_rect(self) -> Rect2 | None:
        branch, column, edges = self._fw_outline.cursor, self._fw_outline.column, self._fw_outline.edges
        if branch is None or (top := branch.top()) is None:
            return None
        return Rect2(edges[column], top, edges[column + 1] - edges[column], branch.height)

    def _fw_cell_rect(self, branch: Branch, column: int) -> Rect2:
        """Less its indent and its buttons."""
        corner, place = self._fw_content_corner(), TreePainter(self).place_of(branch, column)
        rect = Rect2(corner + vector(place.left, branch.top() or 0), vector(place.right - place.left, branch.height))
        return self._fw_as_laid_out(rect)

    def _fw_part_at(self, point: Vector2) -> Spot | None:
        view, point, painter = self._fw_settled_view(), from_start(self, point), TreePainter(self)
        x, y = point - view.position + self._fw_bars.offset
        if view.has_point(point):
            return painter.spot_at(x, y)
        is_on_titles = view.grow_individual(0, painter.title_height(), 0, 0).has_point(point)
        column = next((at for at, edge in enumerate(self._fw_outline.edges[1:]) if x < edge), None)
        return Spot(None, column) if is_on_titles and column is not None else None

    # Input

    def _fw_used_directions(self) -> tuple[str, ...]:
        return "ui_up", "ui_down", "ui_left", "ui_right"

    def _fw_click(self, event: InputEventMouseButton) -> None:
        (tree_input.press if event.pressed else tree_input.release)(self, event)

    def _fw_take_key(self, event: InputEvent, now: float) -> bool:
        return tree_input.take_key(self, event, now)

    def _fw_hold(self, spot: Spot | None, edits: bool = False) -> None:
        self._fw_held, self._fw_edits_on_release = spot, edits
        self.queue_redraw()

    def _fw_abandon_press(self) -> None:
        super()._fw_abandon_press()
        if self._fw_held is not None:
            self._fw_hold(None)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_sheet.queue_redraw()
        self.get_viewport().gui_drag_began.connect(self._fw_drag_began)

    def _fw_exit_tree(self) -> None:
        self.get_viewport().gui_drag_began.disconnect(self._fw_drag_began)
        super()._fw_exit_tree()

    def _fw_drag_began(self) -> None:
        self._fw_drag_watch = self._fw_drag_watch or DragWatch(self)

    # Drawing

    def _fw_retint(self) -> None:
        super()._fw_retint()
        if (sheet := Tree._fw_sheet.existing(self)) is not None:
            sheet.self_modulate = self.self_modulate

    def _fw_draw(self) -> None:
        self._fw_look["panel"].draw(self, self._fw_own_rect())
        if self.column_titles_visible:
            x, y = self._fw_content_corner().x, self._fw_room().position.y
            TreePainter(self).draw_titles(x, y, self._fw_hovered_part(), self._fw_held)
        self._fw_draw_focus(self._fw_own_rect())

    def _fw_draw_rows(self) -> None:
        (x, y), painter, hovered = self._fw_content_corner(), TreePainter(self), self._fw_hovered_part()
        top, bottom = self._fw_bars.offset.y, self._fw_bars.view.end.y - y
        painter.draw_rows(x, y, top, bottom, hovered, self._fw_held)
        if self.drop_mode_flags:
            draw_mark(self)
