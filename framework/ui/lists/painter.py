"""Measuring and drawing for widgets that lay their items out from the left, and are mirrored as a whole."""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING

from framework.canvas import Texture2D, quads
from framework.canvas.drawing import add_rows, placed_frame
from framework.canvas.text import draw_strip
from framework.core import Color, Rect2, Vector2
from framework.core.vector2 import vector
from framework.text.enums import TextDirection
from framework.text.strips import Strips, strips_for
from framework.text.trimming import trim
from framework.ui.enums import HorizontalAlignment, OverrunBehavior
from framework.ui.lists.entries import Entry
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.text import draw_centred, mirrored
from framework.ui.theme.theme import Items

if TYPE_CHECKING:
    from framework.ui.control.control import Control

FADED = Color(1, 1, 1, 0.5)
_WHOLE = Rect2()
_new = tuple.__new__


class Painter:
    """Make one for each picture or measuring, and do not keep it."""

    overrun = OverrunBehavior.TRIM_ELLIPSIS

    def __init__(self, control: Control) -> None:
        self.control, self.look, self.is_rtl = control, control._fw_look, control._fw_layout.is_rtl
        self._locale = control._fw_locale
        self._strips: dict[TextDirection, Strips] = {}
        self._is_simple = not (self.is_rtl or self.look["outline_size"])

    def rect(self, x: float, y: float, width: float, height: float) -> Rect2:
        """Where that really is."""
        if self.is_rtl:
            x = self.control._fw_layout.width - x - width
        return _new(Rect2, (vector(x, y), vector(width, height)))

    def strips(self, entry: Entry, look: Items | None = None) -> Strips:
        if entry.language or (look is not None and look is not self.look):
            return self._find_strips(look or self.look, entry.text_direction, entry.language or self._locale)
        if (direction := entry.text_direction) not in self._strips:
            self._strips[direction] = self._find_strips(self.look, direction, self._locale)
        return self._strips[direction]

    def _find_strips(self, look: Items, direction: TextDirection, language: str) -> Strips:
        if direction is TextDirection.INHERITED:
            direction = TextDirection.RTL if self.is_rtl else TextDirection.LTR
        shaper = look.shaper_of(look.font, look["font_size"], language) if language else look.shaper
        return strips_for(shaper, direction)

    def line_of(self, entry: Entry) -> str:
        """Its text as a single line shows it."""
        text = entry.shown_by(self.control)
        return text if text.isprintable() else "".join(text.splitlines()).expandtabs(4)

    def width_of(self, entry: Entry) -> int:
        return ceil(self.strips(entry)[self.line_of(entry)].width)

    def icon_size(self, entry: Entry, size: Vector2 | None = None) -> Vector2:
        """Within the entry's limit and the theme's."""
        size = size_of(entry.icon) if size is None else size
        widest = min(entry.icon_max_width or size.x, self.look["icon_max_width"] or size.x)
        return (size * (widest / size.x)).floor() if 0 < widest < size.x else size

    def box(self, style: StyleBox | None, x: float, y: float, width: float, height: float) -> None:
        if style is not None:
            style.draw(self.control, self.rect(x, y, width, height))

    def fill(self, color: Color, x: float, y: float, width: float, height: float) -> None:
        """Most rows have a guide, so this spares them the conversions of `draw_rect`."""
        if color.a and width > 0:
            left = self.control._fw_layout.width - x - width if self.is_rtl else x
            add_rows(self.control, quads.image(placed_frame(self.control, left, y, width, 0, 0, height), color))

    def mark(self, icon: Texture2D | None, x: float, y: float, height: float, tint: Color = Color.WHITE) -> None:
        """A theme's icon, in the middle of a row."""
        if icon is not None:
            size = icon.get_size()
            self.control.draw_texture_rect(icon, self.rect(x, y + (height - size.y) // 2, *size), False, tint)

    def arrow(self, icon: Texture2D | None, x: float, y: float, height: float, tint: Color = Color.WHITE) -> None:
        """A `mark` that is turned round when mirrored."""
        if icon is not None:
            corner, size = self.rect(x, y + (height - icon.get_height()) // 2, *icon.get_size())
            self.control.draw_texture_rect(icon, Rect2(corner, size * vector(1 - 2 * self.is_rtl, 1)), False, tint)

    def icon(self, entry: Entry, rect: Rect2, tint: Color, region: Rect2 = _WHOLE, transpose: bool = False) -> None:
        if entry.icon is not None:
            region = region if region.has_area() else Rect2(Vector2.ZERO, entry.icon.get_size())
            rect = Rect2(rect.position, vector(rect.size.y, rect.size.x)) if transpose else rect
            self.control.draw_texture_rect_region(entry.icon, rect, region, entry.icon_modulate * tint, transpose)

    def line(self, text: str, strips: Strips, x: float, y: float, width: float, height: float, color: Color) -> None:
        """`text` from the start of its room. Most rows are no more than this, so it is kept short."""
        if self._is_simple and (strip := strips[text]).width <= width:
            snap = floor if self.look.is_godot else round
            draw_strip(self.control, strip, snap(x), snap(y + (height + strip.ascent - strip.descent) / 2), color)
        else:
            self.text(text, strips, self.rect(x, y, width, height), color, overrun=self.overrun)

    def text(
        self,
        text: str,
        strips: Strips,
        room: Rect2,
        color: Color,
        alignment: HorizontalAlignment = HorizontalAlignment.LEFT,
        overrun: OverrunBehavior = OverrunBehavior.TRIM_ELLIPSIS,
    ) -> None:
        if text and room.size.x > 0:
            if (strip := strips[text]).width > room.size.x:
                strip = strips[trim(text, room.size.x, strips, overrun)]
            draw_centred(self.control, strip, room, mirrored(alignment, self.is_rtl), self.look, color)


def size_of(icon: Texture2D | None, region: Rect2 = _WHOLE) -> Vector2:
    return Vector2.ZERO if icon is None else region.size if region.has_area() else icon.get_size()


def from_start(control: Control, point: Vector2) -> Vector2:
    """A point as it would be if the Control were not mirrored."""
    layout = control._fw_layout
    return point.with_x(layout.width - point.x) if layout.is_rtl else point


def sideways(control: Control) -> dict[str, int]:
    """Which way along its items each of two directions goes."""
    return {"ui_left": 1, "ui_right": -1} if control._fw_layout.is_rtl else {"ui_left": -1, "ui_right": 1}
