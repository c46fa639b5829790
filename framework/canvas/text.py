"""The methods of `CanvasItem` that draw text."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from framework.canvas import quads
from framework.canvas.drawing import drawing_of, placed_frame
from framework.canvas.quads import GLYPH, Text
from framework.core import Color
from framework.core.color import as_color
from framework.core.conversions import as_character
from framework.core.vector2 import Vector2Like
from framework.text.enums import DEFAULT_FONT_SIZE, FILLS, WORDS, TextDirection

if TYPE_CHECKING:
    from framework.canvas.item import CanvasItem
    from framework.text.font import Font
    from framework.text.glyphs import Strip


def draw_string(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    text: str,
    alignment: int = 0,
    width: float = -1,
    font_size: float = DEFAULT_FONT_SIZE,
    modulate: Color = Color.WHITE,
    justification_flags: int = FILLS,
    direction: int = TextDirection.AUTO,
) -> None:
    """One line of text from the left end of its baseline. Given a `width`, it is aligned in that, and cut to it."""
    self.draw_string_outline(
        font, position, text, alignment, width, font_size, 0, modulate, justification_flags, direction
    )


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
    justification_flags: int = FILLS,
    direction: int = TextDirection.AUTO,
) -> None:
    """Text that is `size` pixels fatter on every side. Call `draw_string` after it for the letters themselves."""
    if font_size > 0:
        strip, indent = font._fw_strings(font_size, direction).fitted(text, alignment, width, justification_flags)
        x, y = position
        draw_strip(self, strip, x + indent, y, as_color(modulate), size)


def draw_multiline_string(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    text: str,
    alignment: int = 0,
    width: float = -1,
    font_size: float = DEFAULT_FONT_SIZE,
    max_lines: int = -1,
    modulate: Color = Color.WHITE,
    brk_flags: int = WORDS,
    justification_flags: int = FILLS,
    direction: int = TextDirection.AUTO,
) -> None:
    """Lines of text from the left end of the first one's baseline. Given a `width`, they wrap and align in that."""
    flags = brk_flags, justification_flags, direction
    self.draw_multiline_string_outline(
        font, position, text, alignment, width, font_size, max_lines, 0, modulate, *flags
    )


def draw_multiline_string_outline(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    text: str,
    alignment: int = 0,
    width: float = -1,
    font_size: float = DEFAULT_FONT_SIZE,
    max_lines: int = -1,
    size: float = 1.0,
    modulate: Color = Color.WHITE,
    brk_flags: int = WORDS,
    justification_flags: int = FILLS,
    direction: int = TextDirection.AUTO,
) -> None:
    """`draw_string_outline` for several lines."""
    strings, (x, y) = font._fw_strings(font_size, direction), position
    lines = strings.wrapped(text, alignment, width, max_lines, brk_flags, justification_flags)
    for index, (strip, indent) in enumerate(lines):
        y += strip.ascent if index else 0
        draw_strip(self, strip, x + indent, y, as_color(modulate), size)
        y += strip.descent


def draw_char(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    char: int | str,
    font_size: float = DEFAULT_FONT_SIZE,
    modulate: Color = Color.WHITE,
) -> None:
    """One character, or the one with this number."""
    self.draw_string(font, position, as_character(char), 0, -1, font_size, modulate)


def draw_char_outline(
    self: CanvasItem,
    font: Font,
    position: Vector2Like,
    char: int | str,
    font_size: float = DEFAULT_FONT_SIZE,
    size: float = 1.0,
    modulate: Color = Color.WHITE,
) -> None:
    """`draw_string_outline` for one character."""
    self.draw_string_outline(font, position, as_character(char), 0, -1, font_size, size, modulate)


def draw_strip(item: CanvasItem, strip: Strip, x: float, y: float, color: Color, outline: float = 0.0) -> None:
    """Shaped text, from the left end of its line's baseline, and `outline` pixels fatter on every side."""
    drawing = drawing_of(item)
    scale = 1.0 if drawing.transform is None else sqrt(abs(drawing.transform.determinant()))
    for glyphs in strip.glyphs:
        _, size, ids, _, down, squeeze = glyphs
        if size * scale > 0:
            row = quads.glyph(GLYPH, *placed_frame(item, x, y + down, squeeze, 0, 0, 1), size, *color)
            drawing.append((tuple.__new__(Text, (glyphs, scale, outline)), row * len(ids)))
