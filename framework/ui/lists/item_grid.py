"""Where an ItemList's items are, and how each is drawn."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING

from framework.core import Color, Rect2, Vector2
from framework.core.vector2 import vector
from framework.text.block import Block
from framework.text.trimming import trim
from framework.ui.enums import AutowrapMode, HorizontalAlignment
from framework.ui.lists.entries import Entries, Entry
from framework.ui.lists.enums import IconMode
from framework.ui.lists.painter import FADED, Painter, size_of
from framework.ui.lists.spans import Spans

if TYPE_CHECKING:
    from framework.ui.lists.item_list import ItemList

_PLAIN = {"text", "metadata", "tooltip"}  # what an item may have, and still be drawn the short way


class ListItem(Entry):
    selectable = tooltip_enabled = True
    icon_region = Rect2()
    icon_transposed = False
    custom_bg_color = custom_fg_color = Color(0, 0, 0, 0)

    @property
    def can_be_selected(self) -> bool:
        return self.selectable and not self.disabled


class ItemGrid(Entries[ListItem]):
    """Fills rows from the start, each with the same number of items."""

    columns = 1
    width = 0.0  # of the longest row
    _rows: Spans | None = None  # while there are several columns
    _shared_width = 0.0

    @property
    def rows(self) -> Spans:
        return self._rows or self.spans[0]

    def flow(self, holder: ItemList, room: Vector2, bar: float) -> None:
        """`bar` is the width that it loses if the rows do not fit."""
        self.measure(ItemPainter(holder).sizes_of)
        (heights, widths), count = self.spans, len(self.entries)
        self._shared_width = widths.largest if holder.same_column_width or len(widths.counts) == 1 else 0.0
        most = holder.max_columns or max(count, 1)
        for width in (room.x, room.x - bar):
            columns = self._columns_in(width, most) if holder.wraparound_items and not holder.auto_width else most
            # Rows that cannot fit are not worth making.
            if width < room.x or not bar or ceil(count / columns) * min(heights.counts, default=0) <= room.y:
                self._make_rows(columns)
                if self.rows.total <= room.y:
                    break
        if self._shared_width or self.columns == 1:
            self.width = widths.largest * min(self.columns, count)
        else:
            self.width = max(map(sum, self._in_rows(widths.sizes, self.columns)), default=0)

    def rect_of(self, index: int) -> Rect2:
        row, column = divmod(index, self.columns)
        widths, shared = self.spans[1].sizes, self._shared_width
        x = column * shared if shared or not column else sum(widths[index - column : index])
        return Rect2(x, self.rows.start_of(row), shared or widths[index], self.rows.sizes[row])

    def width_of(self, index: int) -> float:
        return self._shared_width or self.spans[1].sizes[index]

    def nearest(self, point: Vector2) -> int:
        if (first := self.rows.index_at(point.y) * self.columns) < 0:
            return -1
        widths = [self._shared_width or each for each in self.spans[1].sizes[first : first + self.columns]]
        return first + min(bisect_right(list(accumulate(widths)), point.x), len(widths) - 1)

    def between(self, top: float, bottom: float) -> range:
        rows = self.rows.between(top, bottom)
        return range(rows.start * self.columns, min(rows.stop * self.columns, len(self.entries)))

    def _columns_in(self, width: float, columns: int) -> int:
        if self._shared_width:
            return max(min(int(width // self._shared_width), columns), 1)
        while columns > 1:
            too_long = next((row for row in self._in_rows(self.spans[1].sizes, columns) if sum(row) > width), None)
            if too_long is None:
                break
            columns = max(bisect_right(list(accumulate(too_long)), width), 1)
        return columns

    def _make_rows(self, columns: int) -> None:
        if columns == 1:
            self._rows = None
        else:
            if columns != self.columns or self._rows is None:
                self._rows, self.first_resized = Spans(), 0
            row = self.first_resized // columns
            self._rows.replace_from(row, map(max, self._in_rows(self.spans[0].sizes[row * columns :], columns)))
        self.columns, self.first_resized = columns, len(self.entries)

    @staticmethod
    def _in_rows(sizes: list[float], columns: int) -> list[list[float]]:
        return [sizes[start : start + columns] for start in range(0, len(sizes), columns)]


class ItemPainter(Painter):
    def __init__(self, holder: ItemList) -> None:
        super().__init__(holder)
        self.holder, self.is_stacked = holder, holder.icon_mode is IconMode.TOP
        self.gap = vector(max(self.look["h_separation"], 0), max(self.look["v_separation"], 0))
        # Shaping is slow, and a plain column has no use for the widths of what is out of view.
        self._needs_widths = holder.max_columns != 1 or holder.auto_width or not holder.wraparound_items
        self._wraps = self.is_stacked and holder.fixed_column_width > 0 and holder.max_text_lines > 1
        self.overrun = holder.text_overrun_behavior
        self._plain: tuple[float, float] | None = None

    def sizes_of(self, item: ListItem) -> tuple[float, float]:
        if item.icon is not None or not item.text or self._needs_widths or self._wraps:
            return self.measure(item, self._needs_widths)
        self._plain = self._plain or self.measure(item, False)
        return self._plain

    def measure(self, item: ListItem, needs_width: bool) -> tuple[float, float]:
        """Its height and its width."""
        look, holder, (width, height) = self.look, self.holder, self._icon_room(item)
        if item.text:
            margin = look["icon_margin"] * (item.icon is not None)
            words = self.width_of(item) if needs_width and not holder.fixed_column_width else 0
            if self.is_stacked:
                lines = len(self._lines(item, holder.fixed_column_width)) if self._wraps else 1
                height += margin + lines * look.line_height + look["line_separation"] * holder.max_text_lines
                width = max(width, words)
            else:
                width, height = width + margin + words, max(height, look.line_height)
        return ceil(height + self.gap.y), ceil((holder.fixed_column_width or width) + self.gap.x)

    def draw_rows(self, view: Rect2, corner: Vector2, hovered: int | None) -> None:
        holder, (left, top), (gap_x, gap_y) = self.holder, corner, self.gap
        grid, selected, has_focus = holder._fw_grid, holder._fw_selected, holder.has_focus()
        shown, plain_ink = grid.between(-top, holder.size.y - top), self.look["font_color"]
        guide = self.look["guide_color"] if self.look["guide_color"].a and not self.is_stacked else None
        heights, columns, strips = grid.rows.sizes, grid.columns, self.strips(ListItem())
        end = view.end.x + holder._fw_bars.limit.x - holder._fw_bars.offset.x
        x, y, height = left, top + grid.rows.start_of(shown.start // columns), 0.0
        for index in shown:
            item, (row, column) = grid.entries[index], divmod(index, columns)
            if not column:
                x, y, height = left, y + height, heights[row]
                if row and guide is not None:
                    self.fill(guide, view.position.x, y - 1, view.size.x, 1)
            width = end - x if column == columns - 1 else grid.width_of(index)
            if vars(item).keys() <= _PLAIN and index not in selected and index != hovered and not self.is_stacked:
                self.line(self.line_of(item), strips, x + gap_x / 2, y, width - gap_x, height, plain_ink)
            elif x < view.end.x and x + width > 0:
                box, ink = holder._fw_style_for(index in selected, index == hovered and not item.disabled, has_focus)
                self.fill(item.custom_bg_color, x, y, width, height)
                self.box(box, x, y, width, height)
                self._draw(item, x + gap_x / 2, y + gap_y / 2, width - gap_x, height - gap_y, ink)
            x += width

    def _draw(self, item: ListItem, x: float, y: float, width: float, height: float, ink: Color) -> None:
        look, room = self.look, self._icon_room(item)
        if item.icon is not None:
            size = self._icon_size(item)
            size *= min(room / size) if size.x and size.y else 0
            corner = vector((width - room.x) // 2, 0) if self.is_stacked else vector(0, (height - room.y) // 2)
            corner += vector(x, y) + (room - size) / 2
            tint = FADED if item.disabled else Color.WHITE
            self.icon(item, self.rect(*corner, *size), tint, item.icon_region, item.icon_transposed)
            room += Vector2.ONE * look["icon_margin"]
        ink = item.custom_fg_color if item.custom_fg_color.a and ink is look["font_color"] else ink
        ink, strips = ink * FADED if item.disabled else ink, self.strips(item)
        if not self.is_stacked:
            self.line(self.line_of(item), strips, x + room.x, y, width - room.x, height, ink)
            return
        for index, line in enumerate(self._lines(item, width) if self._wraps else [self.line_of(item)]):
            place = self.rect(x, y + room.y + index * look.line_height, width, look.line_height)
            self.text(line, strips, place, ink, HorizontalAlignment.CENTER, self.overrun)

    def _icon_size(self, item: ListItem) -> Vector2:
        size = size_of(item.icon, item.icon_region)
        return vector(size.y, size.x) if item.icon_transposed else size

    def _icon_room(self, item: ListItem) -> Vector2:
        if item.icon is None:
            return Vector2.ZERO
        fixed = self.holder.fixed_icon_size
        return (vector(fixed.x, fixed.y) if fixed.x > 0 < fixed.y else self._icon_size(item)) * self.holder.icon_scale

    def _lines(self, item: ListItem, width: float) -> list[str]:
        strips, most = self.strips(item), self.holder.max_text_lines
        lines = [row.text for row in Block(item.shown_by(self.holder), strips).rows(width, AutowrapMode.WORD_SMART)]
        if len(lines) > most:
            lines[most - 1] = trim(lines[most - 1], width, strips, self.holder.text_overrun_behavior, "…", True)
        return lines[:most]
