"""How a Tree's rows are measured, divided into cells, and drawn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from framework.canvas import Texture2D
from framework.core import Color, Vector2
from framework.core.vector2 import vector
from framework.text.block import Block
from framework.ui.enums import HorizontalAlignment
from framework.ui.lists.branches import Branch, Widths
from framework.ui.lists.cells import Cell
from framework.ui.lists.enums import TreeCellMode, TreeSelectMode
from framework.ui.lists.painter import FADED, Painter, size_of
from framework.ui.theme.text import lines_of, share_before
from framework.ui.theme.theme import Items

if TYPE_CHECKING:
    from framework.ui.lists.tree import Tree

# What a cell may have, and still be drawn or measured the short way.
_PLAIN = {"text", "metadata", "tooltip", "editable", "selectable"}
_SIZELESS = _PLAIN | {"color", "bg_color", "is_outlined", "alignment"}


class Place(NamedTuple):
    """Where a cell is along its row."""

    column: int
    start: float
    left: float  # past the indent
    right: float  # short of the buttons
    end: float
    buttons: list[tuple[float, float]]  # where each starts, and its width


class Spot(NamedTuple):
    """What a point of a Tree is on. On a title there is no branch."""

    branch: Branch | None
    column: int
    button: int = -1
    is_on_arrow: bool = False


class TreePainter(Painter):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        look, self.tree, self.outline = self.look, tree, tree._fw_outline
        self.indent: float = look["item_margin"]
        self.gap: float = look["h_separation"]
        self._inner = vector(
            look["inner_item_margin_left"] + look["inner_item_margin_right"],
            look["inner_item_margin_top"] + look["inner_item_margin_bottom"],
        )
        self._looks: dict[object, Items] = {}
        self._plain = look.line_height + self._inner.y, self._inner.x

    # Measuring

    @cached_property
    def title_look(self) -> Items:
        return self._with_font(self.look["title_button_font"], self.look["title_button_font_size"] or -1)

    def title_height(self) -> float:
        if not self.tree.column_titles_visible:
            return 0
        margins: Vector2 = self.look["title_button_normal"].get_minimum_size()
        return self.title_look.line_height + margins.y

    def least_widths(self) -> list[float]:
        root, margins = self.outline.root, self.look["panel"].get_minimum_size().x
        needed, found = root.widths if root is not None else (), []
        for index, column in enumerate(self.outline.entries):
            is_shown = self.tree.column_titles_visible
            title = self.strips(column, self.title_look)[self.line_of(column)].width + margins if is_shown else 0
            content = needed[index] if needed and not column.clip_content else 0
            found.append(ceil(max(column.min_width, title, content)))
        return found

    def measure(self, branch: Branch) -> tuple[float, Widths]:
        if branch.parent is None and self.tree.hide_root:
            return 0, (0,) * len(branch.entries)
        height, widths = float(max(self.look.line_height, branch.min_height)), []
        for column, cell in enumerate(branch.entries):
            is_plain = vars(cell).keys() <= _SIZELESS and "\n" not in cell.text
            tall, wide = self._plain if is_plain else self._size_of(branch, column)
            height = max(height, tall)
            widths.append(wide + (self.gap if column else self.indent))
        return max(ceil(height + 2 * self.look["v_separation"]), 1), tuple(widths)

    def _size_of(self, branch: Branch, column: int) -> tuple[float, float]:
        look, cell = self.look, branch.entries[column]
        font, room, icon = self._look_of(cell), 0.0, self._icon_size(cell)
        width = self.before_text(cell) + self._after_text(cell) * cell.is_number
        if cell.autowrap_mode:
            self.outline.wrapped[branch] = None
            place = self.place_of(branch, column)
            room = place.right - place.left - width - self._inner.x
        lines = self._lines(cell, room)
        if not (cell.overrun_behavior or cell.autowrap_mode):
            width += ceil(max(self.strips(cell, font)[line].width for line in lines))
        height = max(font.line_height * len(lines), icon.y, size_of(self._check_of(cell)).y) + self._inner.y
        for button in cell.buttons:
            size = size_of(button.icon)
            width, height = width + size.x + self._button_margins + look["button_margin"], max(height, size.y)
        return height, width + self._inner.x

    @cached_property
    def _button_margins(self) -> float:
        return self.look["button_pressed"].get_minimum_size().x  # type: ignore[no-any-return]

    def _icon_size(self, cell: Cell) -> Vector2:
        return self.icon_size(cell, size_of(cell.icon, cell.icon_region))

    def before_text(self, cell: Cell) -> float:
        check = (
            size_of(self._check_of(cell)).x + self.look["check_h_separation"] if cell.mode is TreeCellMode.CHECK else 0
        )
        return check + (0 if cell.icon is None else self._icon_size(cell).x + self.look["icon_h_separation"])

    def _after_text(self, cell: Cell) -> float:
        return 0 if (arrow := self.arrow_of(cell)) is None else arrow.get_width() + self.gap

    def _check_of(self, cell: Cell) -> Texture2D | None:
        if cell.mode is not TreeCellMode.CHECK:
            return None
        name = "indeterminate" if cell.indeterminate else "checked" if cell.checked else "unchecked"
        return (None if cell.editable else self.look[f"{name}_disabled"]) or self.look[name]  # type: ignore[no-any-return]

    def arrow_of(self, cell: Cell) -> Texture2D | None:
        has_arrow = cell.editable and cell.mode in (TreeCellMode.RANGE, TreeCellMode.CUSTOM)
        return self.look["updown" if cell.is_number else "select_arrow"] if has_arrow else None

    def _look_of(self, cell: Cell) -> Items:
        return self._with_font(cell.font, cell.font_size)

    def _with_font(self, font: object, size: float) -> Items:
        if font is None and size <= 0:
            return self.look
        looks = self._looks
        if (font, size) not in looks:
            own = {"font": font or self.look["font"], "font_size": size if size > 0 else self.look["font_size"]}
            looks[font, size] = self.look.overridden(own)
        return looks[font, size]

    def _lines(self, cell: Cell, width: float) -> list[str]:
        text = cell.shown_by(self.tree)
        if not cell.autowrap_mode or width <= 0:
            return lines_of(text)
        return [row.text for row in Block(text, self.strips(cell, self._look_of(cell))).rows(width, cell.autowrap_mode)]

    # Places, from the corner of the content

    def places(self, branch: Branch, depth: int) -> Iterator[Place]:
        edges, cells, column = self.outline.edges, branch.entries, 0
        while column < min(len(cells), len(edges) - 1):
            after = column + 1
            while cells[column].expand_right and after < len(edges) - 1 and cells[after].is_blank:
                after += 1
            has_arrow = not (column or branch.has_no_arrow or self.tree.hide_folding)
            left = edges[column] + (0 if column else depth * self.indent) + (self.indent if has_arrow else self.gap)
            right, buttons = edges[after], list[tuple[float, float]]()
            for button in reversed(cells[column].buttons):
                width = size_of(button.icon).x + self._button_margins
                buttons.insert(0, (right - width, width))
                right -= width + self.look["button_margin"]
            yield Place(column, edges[column], left, right, edges[after], buttons)
            column = after

    def place_of(self, branch: Branch, column: int) -> Place:
        depth = sum(1 for _ in branch.ancestors()) - self.tree.hide_root
        places = [each for each in self.places(branch, depth) if each.column <= column]
        return places[-1]

    def spot_at(self, x: float, y: float) -> Spot | None:
        branch, _, depth = next(self.outline.rows_from(y), (None, 0, 0))
        for place in () if branch is None else self.places(branch, depth):
            if branch is not None and place.start <= x < place.end:
                button = next((at for at, (left, width) in enumerate(place.buttons) if left <= x < left + width), -1)
                is_on_arrow = (
                    not place.column and self._has_arrow(branch) and 0 <= x - depth * self.indent < self.indent
                )
                return Spot(branch, place.column, button, is_on_arrow)
        return None

    def _has_arrow(self, branch: Branch) -> bool:
        is_foldable = not (branch.has_no_arrow or self.tree.hide_folding)
        return is_foldable and any(each.is_visible for each in branch.children)

    # Drawing

    def draw_titles(self, x: float, y: float, hovered: Spot | None, held: Spot | None) -> None:
        height, edges = self.title_height(), self.outline.edges
        view = self.tree._fw_settled_view()
        for index, column in enumerate(self.outline.entries):
            state = "pressed" if held == Spot(None, index) else "hover" if hovered == Spot(None, index) else "normal"
            box = self.look[f"title_button_{state}"]
            left, right = max(x + edges[index], view.position.x), min(x + edges[index + 1], view.end.x)
            self.box(box, left, y, right - left, height)
            room = self.rect(left + box.content_margin_left, y, right - left - box.get_minimum_size().x, height)
            strips = self.strips(column, self.title_look)
            self.text(self.line_of(column), strips, room, self.look["title_button_color"], column.alignment)

    def draw_rows(self, x: float, y: float, top: float, bottom: float, hovered: Spot | None, held: Spot | None) -> None:
        look, outline, rows = self.look, self.outline, []
        for row in outline.rows_from(top):  # all first, since a cell's callback may change anything
            if row[1] >= bottom:
                break
            rows.append(row)
        is_simple = not (look["draw_relationship_lines"] or self.tree.hide_folding)
        busy, guide = (outline.cursor, hovered and hovered.branch), look["guide_color"] if look["draw_guides"] else None
        edges, ink = outline.edges, look["font_color"]
        for branch, start, depth in rows:
            if not is_simple or branch.children or branch.has_no_arrow or branch in busy or branch in outline.selected:
                self._draw_row(branch, depth, x, y + start, hovered, held)
                continue
            for cell in branch.entries:
                if not _is_plain(cell):
                    self._draw_row(branch, depth, x, y + start, hovered, held)
                    break
            else:
                left = x + (depth + 1) * self.indent
                if guide is not None:
                    self.fill(guide, left, y + start + branch.height - 1, x + edges[-1] - left, 1)
                for cell, edge in zip(branch.entries, edges[1:], strict=False):
                    self._draw_plain(cell, left, y + start, x + edge - left, branch.height, ink)
                    left = x + edge + self.gap

    def _draw_row(
        self, branch: Branch, depth: int, x: float, y: float, hovered: Spot | None, held: Spot | None
    ) -> None:
        look, tree, outline, height = self.look, self.tree, self.outline, branch.height
        is_whole, has_focus = tree.select_mode is TreeSelectMode.ROW, self._has_focus
        is_under = hovered is not None and hovered.branch is branch
        if is_whole:
            self.box(
                tree._fw_style_for(branch in outline.selected, is_under, has_focus)[0], x, y, outline.edges[-1], height
            )
        for place in self.places(branch, depth):
            cell, left, width = branch.entries[place.column], x + place.left, place.right - place.left
            is_hovered = is_under and (is_whole or hovered == Spot(branch, place.column))
            box, ink = tree._fw_style_for(outline.is_selected(branch, place.column), is_hovered, has_focus)
            start = x + place.start if place.column else left
            if look["draw_guides"]:
                self.fill(look["guide_color"], start, y + height - 1, x + place.end - start, 1)
            if cell.bg_color is not None:
                tree.draw_rect(self.rect(start, y, x + place.end - start, height), cell.bg_color, not cell.is_outlined)
            self.box(cell.stylebox, start, y, x + place.end - start, height)
            self.box(None if is_whole else box, left, y, width, height)
            self._draw_cell(branch, cell, left, y, width, cell.color or ink)
            for index, (edge, wide) in enumerate(place.buttons):
                spot, button = Spot(branch, place.column, index), cell.buttons[index]
                state = "button_pressed" if spot == held else "button_hover" if spot == hovered else ""
                self.box(look[state] if state and not button.disabled else None, x + edge, y, wide, height)
                tint = button.icon_modulate * FADED if button.disabled else button.icon_modulate
                self.mark(button.icon, x + edge + self._button_margins // 2, y, height, tint)
            if branch is outline.cursor and place.column == outline.column:
                if 0 <= outline.button < len(place.buttons):
                    left, width = x + place.buttons[outline.button][0], place.buttons[outline.button][1]
                if tree.select_mode is TreeSelectMode.MULTI or outline.button >= 0:
                    self.box(look["cursor" if has_focus else "cursor_unfocused"], left, y, width, height)
        if look["draw_relationship_lines"]:
            self._draw_lines(branch, depth, x, y)
        if branch.children and self._has_arrow(branch):
            self.arrow(look["arrow_collapsed" if branch.is_collapsed else "arrow"], x + depth * self.indent, y, height)

    @cached_property
    def _has_focus(self) -> bool:
        return self.tree.has_focus()

    def _draw_plain(self, cell: Cell, x: float, y: float, width: float, height: float, ink: Color) -> None:
        left, tall = x + self.look["inner_item_margin_left"], self.look.line_height
        text, top = self.tree.atr(cell.text), y + (height - tall) // 2
        self.line(text, self.strips(cell), left, top, width - self._inner.x, tall, ink)

    def _draw_cell(self, branch: Branch, cell: Cell, x: float, y: float, width: float, ink: Color) -> None:
        look, height = self.look, branch.height
        if _is_plain(cell):
            self._draw_plain(cell, x, y, width, height, ink)
            return
        arrow, icon = self.arrow_of(cell), self._icon_size(cell)
        if cell.mode is TreeCellMode.CUSTOM:
            if cell.callback is not None:
                cell.callback(branch.item, self.rect(x, y, width, height))
            if cell.as_button and cell.editable:
                self.box(look["custom_button"], x, y, width - self._after_text(cell), height)
        x, width = x + look["inner_item_margin_left"], width - self._inner.x
        self.mark(arrow, x + width - size_of(arrow).x, y, height)
        self.mark(self._check_of(cell), x, y, height)
        before, font = self.before_text(cell), self._look_of(cell)
        room, strips = width - before - self._after_text(cell), self.strips(cell, font)
        lines = self._lines(cell, room)
        if cell.icon is not None:  # it stays beside the text, wherever that sits
            alignment = HorizontalAlignment.CENTER if cell.mode is TreeCellMode.ICON else cell.alignment
            spare = max(room - max(strips[line].width for line in lines), 0) * share_before(alignment) // 1
            corner = vector(x + before - icon.x - look["icon_h_separation"] + spare, y + (height - icon.y) // 2)
            self.icon(cell, self.rect(*corner, *icon), Color.WHITE, cell.icon_region)
            overlay = size_of(cell.overlay)
            self.mark(cell.overlay, corner.x + icon.x - overlay.x, corner.y + icon.y - overlay.y, overlay.y)
        if cell.mode is TreeCellMode.CHECK and not cell.editable and cell.color is None:
            ink = look["font_disabled_color"]
        top = y + (height - len(lines) * font.line_height) // 2
        for index, line in enumerate(lines):
            place = self.rect(x + before, top + index * font.line_height, room, font.line_height)
            self.text(line, strips, place, ink, cell.alignment, cell.overrun_behavior)

    def _draw_lines(self, branch: Branch, depth: int, x: float, y: float) -> None:
        """From its parent's arrow, and past it for each item above it that has more siblings to come."""
        color, thickness = self.look["relationship_line_color"], self.look["relationship_line_width"]
        for level, each in zip(range(depth, 0, -1), (branch, *branch.ancestors()), strict=False):
            left = x + (level - 0.5) * self.indent // 1
            goes_on = (
                each.parent is not None and each.parent.heights.start_of(each.index + 1) < each.parent.heights.total
            )
            if goes_on or each is branch:
                self.fill(color, left, y, thickness, branch.height if goes_on else branch.height // 2)
            if each is branch:
                self.fill(
                    color, left, y + branch.height // 2, self.indent * (0.5 if branch.children else 1.25), thickness
                )


def _is_plain(cell: Cell) -> bool:
    return vars(cell).keys() <= _PLAIN and cell.text.isprintable()
