"""One font at one size, as HarfBuzz shapes it."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from math import floor
from typing import Any

from framework.text.glyphs import Glyph, Item
from framework.text.stack import Face

_EMBOLDEN_ADVANCE = 1 / 64  # of the size, as in Godot

Plain = tuple[float, tuple[int, ...], bytes]
"""A line's width, and the ids and pens of its glyphs."""


class SizedFace:
    def __init__(self, face: Face, size: float, features: dict[str, int], language: str) -> None:
        import uharfbuzz

        typeface, self._hb = face.typeface, uharfbuzz
        self.face, self.size, self._features, self.language = face, typeface.size_for(size), features, language
        self.typeface, self.ascent, self.descent = typeface, face.ascent(size), face.descent(size)
        units = max(round(min(face.field_size or self.size, 2**14) * 64), 1) if face.is_rounded else typeface.units
        self._font = typeface.scaled(units) if face.is_rounded else typeface.font
        self._unit = self.size / units
        self._snaps = face.is_rounded and size > face.snaps_above and not face.field_size
        self._is_adjusted = bool(
            self._snaps or any(face.spacing[:2]) or face.baseline_offset or typeface.variation.embolden
        ) or bool(typeface.kerning)

    def glyphs(self, text: str, item: Item) -> list[Glyph]:
        """In the order of reading."""
        buffer, unit = self._shaped(text, item), self._unit
        glyphs: list[Glyph] = [
            (info.codepoint, info.cluster, at.x_offset * unit, -at.y_offset * unit, at.x_advance * unit)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]
        if self._is_adjusted:
            glyphs = list(self._adjusted(glyphs, text, item.end == len(text)))
        return glyphs[::-1] if item.level % 2 else glyphs

    def plain(self, text: str) -> Plain | None:
        """A short cut for printable ASCII, which most text that changes often is. None if there is more to do."""
        if self._is_adjusted or self.face.system_names or not (text and text.isascii() and text.isprintable()):
            return None
        buffer, unit, pen, pens = self._shaped(text, (0, len(text), 0, "Latn")), self._unit, 0, []
        ids = tuple([info.codepoint for info in buffer.glyph_infos])
        for at in buffer.glyph_positions:
            x, y, advance, _ = at.position
            if y:
                return None
            pens.append((pen + x) * unit)
            pen += advance
        return None if 0 in ids else (pen * unit, ids, array("f", pens).tobytes())

    def _shaped(self, text: str, item: tuple[int, int, int, str]) -> Any:
        start, end, level, script = item
        buffer = self._hb.Buffer()
        buffer.add_str(text, start, end - start)
        buffer.direction, buffer.script = "rtl" if level % 2 else "ltr", script
        if self.language:
            buffer.language = self.language
        self._hb.shape(self._font, buffer, self._features)
        return buffer

    def _adjusted(self, glyphs: list[Glyph], text: str, ends_text: bool) -> Iterator[Glyph]:
        """What rounding gains or loses is made up for later in the same word. The last letter has no gap after it."""
        face, kerning, remainder = self.face, self.face.typeface.kerning, 0.0
        wider = face.typeface.variation.embolden * _EMBOLDEN_ADVANCE * self.size
        lower = face.baseline_offset * (self.ascent + self.descent)
        last = max((each[1] for each in glyphs if each[4]), default=0) if ends_text else -1
        for index, (glyph, cluster, x, y, advance) in enumerate(glyphs):
            is_space = text[cluster].isspace()
            if kerning and index + 1 < len(glyphs):
                advance += kerning.get((glyph, glyphs[index + 1][0]), 0) * self.size
            advance += wider if advance else 0
            if self._snaps:
                remainder = 0.0 if is_space else remainder
                x, y, wanted = floor(x + remainder + 0.5), floor(y + 0.5), advance + remainder
                advance = floor(wanted + 0.5)
                remainder = wanted - advance
            if advance and cluster != last:
                advance += (is_space and face.spacing.space) or face.spacing.glyph
            yield glyph, cluster, x, y + lower, advance
