"""The methods of `CanvasItem` that draw text."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from framework.canvas import quads
from framework.canvas.drawing import drawing_of, placed_frame
from framework.canvas.quads import GLYPH, Text
from framework.core import Color
from framework.core.color import as_color
from framework.core.vector2 import Vector2Like
from framework.text.font import DEFAULT_FONT_SIZE, Font, fitted
from framework.text.glyphs import Strip

if TYPE_CHECKING:
    from framework.canvas.item import CanvasItem


def draw_string(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    text: str,
    alignment: int = 0,
    width: float = -1,
    font_size: float = DEFAULT_FONT_SIZE,
    modulate: Color = Color.WHITE,
) -> None:
    """One line of text from the left end of its baseline. Given a `width`, it is aligned in that, and cut to it."""
    self.draw_string_outline(font, position, text, alignment, width, font_size, 0.0, modulate)


def draw_string_outline(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    text: str,
    alignment: int = 0,
    width: float = -1,
    font_size: float = DEFAULT_FONT_SIZE,
    size: float = 1.0,
    modulate: Color = Color.WHITE,
) -> None:
    """Text that is `size` pixels fatter on every side. Call `draw_string` after it for the letters themselves."""
    if not isinstance(text, str):
        raise TypeError(f"text is a string, and {text!r} is not: use str()")
    (x, y), (strip, indent) = position, fitted(font, text, alignment, width, font_size)
    draw_strip(self, strip, x + indent, y, as_color(modulate), size)


def draw_strip(item: CanvasItem, strip: Strip, x: float, y: float, color: Color, outline: float = 0.0) -> None:
    """Shaped text, from the left end of its line's baseline, and `outline` pixels fatter on every side."""
    drawing = drawing_of(item)
    scale = 1.0 if drawing.transform is None else sqrt(abs(drawing.transform.determinant()))
    for glyphs in strip.glyphs:
        _, size, ids, _, down, squeeze = glyphs
        if size * scale > 0:
            row = quads.glyph(GLYPH, *placed_frame(item, x, y + down, squeeze, 0, 0, 1), size, *color)
            drawing.append((tuple.__new__(Text, (glyphs, scale, outline)), row * len(ids)))
