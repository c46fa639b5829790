"""Shares a table's width among its columns, and sets its cells."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from framework.core import Color, Rect2
from framework.core.vector2 import vector
from framework.ui.rich_text.content import Cell, Column, Table
from framework.ui.rich_text.sheet import Box, Sheet

if TYPE_CHECKING:
    from framework.ui.rich_text.typesetter import Typesetter


def widths_of_table(table: Table, setter: Typesetter) -> tuple[float, float]:
    """The least that it can be set in, and what it would take with no wrapping."""
    gaps = setter.look["table_h_separation"] * len(table.columns)
    least, most = _column_limits(table, setter)
    return sum(least) + gaps, sum(most) + gaps


def set_table(table: Table, room: float, setter: Typesetter) -> Sheet:
    look, sheet, count = setter.look, Sheet(), len(table.columns)
    cells = [each for each in table.cells if each.blocks[0].serial <= setter.limit]
    across, down = look["table_h_separation"], look["table_v_separation"]
    widths = _share(table.columns, *_column_limits(table, setter), room - across * (count - look.is_godot))
    for number, first in enumerate(range(0, len(cells), count)):
        row = [
            (cell, _set_cell(cell, width, setter))
            for cell, width in zip(cells[first : first + count], widths, strict=False)
        ]
        x, height = 0.0, max(inner.height for _, inner in row)
        for (cell, inner), width in zip(row, widths, strict=False):
            fill: Color = (cell.backgrounds or (look["table_odd_row_bg"], look["table_even_row_bg"]))[number % 2]
            rect = Rect2(x, sheet.height, width + across, height + (0 if look.is_godot else down))
            sheet.boxes.append(Box(rect, fill, cell.border or look["table_border"], cell.blocks[0].serial))
            sheet.take(inner, vector(x + across // 2, sheet.height + down // 2))
            x += width + across
        if table.baseline_row < 0 or number <= table.baseline_row:
            sheet.baseline = sheet.height + down // 2 + row[0][1].baseline
        sheet.width, sheet.height = sum(widths) + across * count, sheet.height + height + down
    return sheet


def _set_cell(cell: Cell, width: float, setter: Typesetter) -> Sheet:
    sheet, (left, top, right, bottom), gap = Sheet(), cell.padding, setter.line_gap + setter.paragraph_gap
    y = top
    for block in cell.blocks:
        if (inner := setter.set(block, width - left - right)).lines:
            sheet.take(inner, vector(left, y))
            sheet.baseline = sheet.baseline or y + inner.baseline
            y += inner.height + gap
    sheet.height = _limited(max(y - top - gap, 0), cell, 1) + top + bottom
    return sheet


def _limited(length: float, cell: Cell, axis: int) -> float:
    return min(max(length, cell.min_size[axis]), cell.max_size[axis] or inf)


def _column_limits(table: Table, setter: Typesetter) -> tuple[list[float], list[float]]:
    limits = [0.0] * len(table.columns), [0.0] * len(table.columns)
    for index, cell in enumerate(table.cells):
        column, padding = index % len(table.columns), cell.padding[0] + cell.padding[2]
        for widths, of_blocks in zip(limits, zip(*map(setter.widths_of, cell.blocks), strict=True), strict=True):
            widths[column] = max(widths[column], _limited(max(of_blocks), cell, 0) + padding)
    return limits


def _share(columns: list[Column], least: list[float], most: list[float], room: float) -> list[float]:
    """Each gets its least, and then a share of the rest, until it has all that it can use."""
    if room == inf:
        return most
    widths = least.copy()
    caps = [inf if each.expands and not each.shrinks else cap for each, cap in zip(columns, most, strict=True)]
    growing = [n for n in range(len(columns)) if caps[n] > widths[n]]
    growing.sort(key=lambda n: (caps[n] - widths[n]) / columns[n].ratio)
    spare, ratios = max(room - sum(widths), 0), sum(columns[n].ratio for n in growing)
    for n in growing:
        extra = min(spare * columns[n].ratio // ratios, caps[n] - widths[n])
        widths[n], spare, ratios = widths[n] + extra, spare - extra, ratios - columns[n].ratio
    return widths
