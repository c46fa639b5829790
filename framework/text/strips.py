"""Keeps text that has been shaped, since games show the same again and again."""

from __future__ import annotations

from functools import lru_cache

from framework.text.enums import TextDirection
from framework.text.glyphs import Glyphs, Strip
from framework.text.paragraph import Paragraph, Span
from framework.text.shaper import Shaper
from framework.text.sized_face import Plain

_MOST_CHARACTERS, _COST_OF_AN_ENTRY, _COST_OF_A_PARAGRAPH = 200_000, 30, 10  # about three megabytes
_new = tuple.__new__


class Strips(dict[str, Strip]):
    """Gives any text as one line."""

    def __init__(self, shaper: Shaper, direction: TextDirection) -> None:
        self.shaper, self.direction, self._held = shaper, direction, 0
        self._plain: dict[str, Plain] = {}  # scores and clocks make many, so in a form that the collector skips
        self._paragraphs: dict[str, Paragraph] = {}

    def __missing__(self, text: str) -> Strip:
        face, plain = self.shaper.first, self._plain.get(text)
        if plain is None:
            self._make_room(len(text) + _COST_OF_AN_ENTRY)
            if self.direction == TextDirection.RTL or (plain := face.plain(text)) is None:
                return self.setdefault(text, self._shaped(text).line().whole)
            self._plain[text] = plain
        glyphs = _new(Glyphs, (face.typeface, face.size, plain[1], plain[2], 0.0, 1.0))
        return _new(Strip, (plain[0], face.ascent, face.descent, False, (glyphs,)))

    def paragraph(self, text: str) -> Paragraph:
        if (found := self._paragraphs.get(text)) is None:
            self._make_room((len(text) + _COST_OF_AN_ENTRY) * _COST_OF_A_PARAGRAPH)
            found = self._paragraphs[text] = self._shaped(text)
        return found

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
