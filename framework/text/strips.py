"""Keeps text that has been shaped, since games show the same again and again."""

from __future__ import annotations

from functools import lru_cache
from math import inf

from framework.text.enums import TextDirection
from framework.text.glyphs import Glyphs, Plain, Strip
from framework.text.paragraph import Paragraph, Span
from framework.text.shaper import Shaper

_MOST_CHARACTERS, _COST_OF_AN_ENTRY, _COST_OF_A_PARAGRAPH = 200_000, 30, 10  # about three megabytes
_SHORT_LINE = 24
_new = tuple.__new__


class Strips(dict[str, Strip]):
    """Gives any text as one line."""

    def __init__(self, shaper: Shaper, direction: TextDirection) -> None:
        self.shaper, self.direction, self._held = shaper, direction, 0
        self.has_short_cuts = direction != TextDirection.RTL and not shaper.first.face.system_names
        """For printable ASCII, which most text that changes often is."""
        self._plain: dict[str, Plain] = {}  # seen once, as clocks make many: the collector skips this form
        self._paragraphs: dict[str, Paragraph] = {}

    def __missing__(self, text: str) -> Strip:
        face, known = self.shaper.first, self._plain.pop(text, None)
        if known is None:
            self._make_room(len(text) + _COST_OF_AN_ENTRY)
        if (plain := known or self._as_plain(text)) is None:
            return self.setdefault(text, self._shaped(text).line().whole)
        glyphs = _new(Glyphs, (face.typeface, face.size, plain[1], plain[2], 0.0, 1.0))
        strip = _new(Strip, (plain[0], face.ascent, face.descent, False, (glyphs,)))
        if known is None:
            self._plain[text] = plain
        else:
            self[text] = strip
        return strip

    def paragraph(self, text: str) -> Paragraph:
        if (found := self._paragraphs.get(text)) is None:
            self._make_room((len(text) + _COST_OF_AN_ENTRY) * _COST_OF_A_PARAGRAPH)
            found = self._paragraphs[text] = self._shaped(text)
        return found

    def is_likely_to_fit(self, text: str, width: float) -> bool:
        """Whether it is worth measuring whole before it is wrapped."""
        return len(text) * self.shaper.size <= 3 * width and text.isascii()

    def surely_fits(self, text: str, width: float) -> bool:
        """Whether it is known to make one ordinary line, without placing a glyph."""
        is_plain = self.has_short_cuts and self.is_likely_to_fit(text, width) and text.isprintable()
        return is_plain and (width == inf or self.shaper.widths.of(text) <= width)

    def _as_plain(self, text: str) -> Plain | None:
        if not (self.has_short_cuts and text and text.isascii() and text.isprintable()):
            return None
        face = self.shaper.first
        return self.shaper.words.plain(text) if face.is_adjusted or len(text) > _SHORT_LINE else face.plain(text)

    def _shaped(self, text: str) -> Paragraph:
        return Paragraph([Span(text, self.shaper)], self.direction)

    def _make_room(self, cost: int) -> None:
        self._held += cost
        if self._held > _MOST_CHARACTERS:
            self.clear()
            self._plain.clear()
            self._paragraphs.clear()
            self._held = cost


strips_for = lru_cache(maxsize=64)(Strips)
