"""Draws the rows of a `TextEdit` that are in view."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from framework.canvas.text import draw_strip
from framework.core import Color, Rect2, clamp
from framework.text.line import Line
from framework.ui.enums import CaretType

if TYPE_CHECKING:
    from framework.ui.text_edit.text_edit import TextEdit

_BREAK_WIDTH = 5  # of the selection, where it holds a line break


def draw(edit: TextEdit) -> None:
    view, look, rect = edit._fw_view, edit._fw_look, edit._fw_own_rect()
    origin, room, height = view.origin, edit._fw_bars.view, view.row_height
    view.box.draw(edit, rect)
    edit.draw_rect(rect, look["background_color"])
    is_hint, caret = edit._fw_shows_placeholder(), edit._fw_editor.caret
    ink = look["font_placeholder_color" if is_hint else "font_color" if edit.editable else "font_readonly_color"]
    drop = look["line_spacing"] // 2 * look.is_godot  # it draws a row this far below where it counts it
    has_selection = not is_hint and caret != edit._fw_editor.anchor
    for line, row, y in _rows_in_view(edit, origin.y + drop):
        x, band = origin.x + view.left_of(row), Rect2(room.position.x, y, room.size.x, height)
        if edit.highlight_current_line and line == caret.line:
            edit.draw_rect(band, look["current_line_color"])
        _draw_row(edit, row, x, band, ink, _selected(edit, line) if has_selection else (0, 0))
        if line == caret.line:
            edit._fw_underline_composition(row, x, y + height - look["line_spacing"] // 2)
    if edit._fw_is_caret_lit and (edit.editable or edit.caret_draw_when_editable_disabled):
        _draw_caret(edit, room, drop)
    edit._fw_draw_focus(rect.grow(-2 * look.is_godot))  # Godot's ring is outside, where it would be clipped


def _rows_in_view(edit: TextEdit, top: float) -> Iterator[tuple[int, Line, float]]:
    view, hint = edit._fw_view, edit._fw_placeholder_lines() if edit._fw_shows_placeholder() else None
    height, room = view.row_height, edit._fw_bars.view
    is_over_bar = edit._fw_bars.horizontal.visible and not edit._fw_look.is_godot
    bottom = room.end.y - (height - 2 * edit._fw_look["line_spacing"]) * is_over_bar  # so that none runs under it
    y = top + view.rows.first_row_of(view.top) * height
    for line in range(view.top, len(hint or edit._fw_editor.lines)):
        for row in view.shape(hint[line]) if hint else view.rows_of(line):
            if y >= bottom:
                return
            if y + height > room.position.y:
                yield line, row, y
            y += height


def _selected(edit: TextEdit, line: int) -> tuple[int, int]:
    """One past the line's end stands for its break."""
    start, end = edit._fw_editor.span
    if not start.line <= line <= end.line:
        return 0, 0
    return start.column * (line == start.line), end.column if line == end.line else len(edit.get_line(line)) + 1


def _draw_row(edit: TextEdit, row: Line, x: float, band: Rect2, ink: Color, selected: tuple[int, int]) -> None:
    look, left, right = edit._fw_look, band.position.x - x, band.end.x - x
    lit, spans = look["font_selected_color"], row.ranges(*selected) if selected[1] else []
    if selected[1] > row.end == len(row.paragraph.text):
        spans.append((-_BREAK_WIDTH, 0) if row.is_rtl else (row.width, row.width + _BREAK_WIDTH))
    for span in spans:
        start, end = (clamp(each, left, right) for each in span)
        edit.draw_rect(Rect2(x + start, band.position.y, end - start, band.size.y), look["selection_color"])
    baseline = band.position.y + round((band.size.y + row.ascent - row.descent) / 2)
    if not (spans and lit and lit.a):
        strips = [(strip, ink) for strip in edit._fw_view.strips_between(row, left - 2, right + 2)]
    else:
        strips, inks = [], (ink, lit, ink)
        for first, last in row.between(left - 2, right + 2):
            stops = first, *(int(clamp(each, first, last)) for each in selected), last
            strips += [(row.strip(*span), color) for span, color in zip(pairwise(stops), inks, strict=True)]
    for strip, _ in strips if look["outline_size"] else ():
        draw_strip(edit, strip, x, baseline, look["font_outline_color"], look["outline_size"] * look.outline_share)
    for strip, color in strips:
        draw_strip(edit, strip, x, baseline, color)
    if blanks := " " * edit.draw_spaces + "\t" * edit.draw_tabs:
        _draw_blanks(edit, row, blanks, x, band, ink.with_alpha(ink.a * 0.4))


def _draw_blanks(edit: TextEdit, row: Line, blanks: str, x: float, band: Rect2, ink: Color) -> None:
    """A dot for a space, and a dash for a tab."""
    for first, last in row.between(band.position.x - x, band.end.x - x):
        for blank in re.compile(f"[{blanks}]").finditer(row.paragraph.text, first, last):
            ((left, right),) = row.ranges(*blank.span())
            width = 2 if blank[0] == " " else max(right - left - 4, 2)
            edit.draw_rect(Rect2(round(x + (left + right - width) / 2), band.get_center().y // 1, width, 2), ink)


def _draw_caret(edit: TextEdit, room: Rect2, drop: float) -> None:
    look, (corner, size) = edit._fw_look, edit._fw_caret_rect()
    gap = look["line_spacing"]
    rect = Rect2(round(corner.x), corner.y + drop + gap // 2, look["caret_width"], size.y - gap)
    color = look["caret_color"]
    if edit.caret_type is CaretType.BLOCK or edit.is_overtype_mode_enabled():
        after = edit._fw_editor.next_letter(caret := edit._fw_editor.caret, 1)
        width = abs(edit._fw_view.x_of(after) - edit._fw_view.x_of(caret)) if after.line == caret.line else 0
        rect = Rect2(rect.position, rect.size.with_x(min(width, size.y) or size.y // 3))
        color = color.with_alpha(color.a / 2)
    if room.grow(2).intersects(rect):
        edit.draw_rect(rect, color)
