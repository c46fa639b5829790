"""Lays out the text of `draw_string` and `draw_multiline_string`, which `Font` measures in the same way."""

from __future__ import annotations

from functools import cache
from math import ceil, isnan

from framework.core.vector2 import Vector2, vector
from framework.text.block import Block
from framework.text.enums import AutowrapMode, JustificationFlag, LineBreakFlag, TextDirection
from framework.text.glyphs import Strip
from framework.text.shaper import Shaper
from framework.text.strips import strips_for

_FILL, _SLACK = 3, 1e-6


class Strings:
    """In one font, size and direction."""

    def __init__(self, shaper: Shaper, direction: int = TextDirection.AUTO) -> None:
        self.strips = strips_for(shaper, TextDirection(direction))
        self._widths, self._is_rounded = shaper.widths, shaper.first.face.is_rounded
        self._height = shaper.first.ascent + shaper.first.descent

    def size_of(self, lines: list[tuple[Strip, float]]) -> Vector2:
        width = height = 0.0
        for strip, _ in lines:
            width, height = max(width, strip.width), height + strip.ascent + strip.descent
        return vector(ceil(width - _SLACK) if self._is_rounded else width, height)

    def measure(self, text: str, alignment: int, width: float, fills: int) -> Vector2:
        """The size of one line. For Latin text that may be as wide as it likes, no glyph need be placed."""
        is_free = width <= 0 and alignment == 0 and self.strips.has_short_cuts and isinstance(text, str)
        if is_free and text.isascii() and text.isprintable() and not isnan(found := self._widths.of(text)):
            return vector(ceil(found - _SLACK) if self._is_rounded else found, self._height)
        return self.size_of([self.fitted(text, alignment, width, fills)])

    def fitted(self, text: str, alignment: int, width: float, fills: int) -> tuple[Strip, float]:
        """What fits in a width, and how far in it starts."""
        _check(text, alignment)
        strip = self.strips[text]
        if width <= 0:
            return strip, 0.0
        if strip.width > width + _SLACK:
            paragraph = self.strips.paragraph(text)
            strip = paragraph.line(0, paragraph.fitting(width)).whole
        elif alignment == _FILL:
            strip = self.strips.paragraph(text).line().filled(width, fills).whole
        return strip, _indent(strip, alignment, width)

    def wrapped(
        self, text: str, alignment: int, width: float, max_lines: int, breaks: int, fills: int
    ) -> list[tuple[Strip, float]]:
        """Each line, and how far in it starts."""
        _check(text, alignment)
        block = Block(text.removesuffix("\n"), self.strips)
        mode = _mode_of(breaks) if width > 0 else AutowrapMode.OFF
        rows = block.rows(width, mode, trims_by(breaks))[: max_lines if max_lines >= 0 else None]
        if alignment == _FILL and width > 0:
            rows = [block.filled(row, width, JustificationFlag(fills)) for row in rows]
        room = width if width > 0 else max([row.shape.width for row in rows], default=0.0)
        return [(row.strip, _indent(row.strip, alignment, room)) for row in rows]


@cache  # the operators of flags are slow
def trims_by(flags: int) -> bool:
    return bool(flags & ~LineBreakFlag.TRIM_INDENT >= LineBreakFlag.TRIM_EDGE_SPACES)


@cache
def _mode_of(number: int) -> AutowrapMode:
    flags = LineBreakFlag(number)
    if LineBreakFlag.GRAPHEME_BOUND in flags:
        return AutowrapMode.ARBITRARY
    if LineBreakFlag.WORD_BOUND in flags:
        return AutowrapMode.WORD_SMART if LineBreakFlag.ADAPTIVE in flags else AutowrapMode.WORD
    return AutowrapMode.OFF


def _indent(strip: Strip, alignment: int, width: float) -> float:
    return (width - strip.width) * (strip.is_rtl if alignment == _FILL else alignment / 2)


def _check(text: str, alignment: int) -> None:
    if not isinstance(text, str):
        raise TypeError(f"text is a string, and {text!r} is not: use str()")
    if alignment not in (0, 1, 2, _FILL):
        raise ValueError(f"{alignment!r} is not a HorizontalAlignment; did you mean font_size={alignment!r}?")
