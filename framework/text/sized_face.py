"""One font at one size, as HarfBuzz shapes it."""

from __future__ import annotations

from array import array
from functools import cached_property
from itertools import compress
from math import copysign, floor
from typing import Any

from framework.text.glyphs import Item, Placed, Plain
from framework.text.stack import Face

_EMBOLDEN_ADVANCE = 1 / 64  # of the size, as in Godot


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
        self.is_spaced = any(face.spacing[:2])
        self.is_adjusted = bool(
            self._snaps or self.is_spaced or face.baseline_offset or typeface.variation.embolden or typeface.kerning
        )

    @cached_property
    def digits_stand_alone(self) -> bool:
        """Whether none of the font's kerning or ligatures starts at a digit."""
        buffer = self._shaped("0123456789 ", (0, 11, 0, "Latn"), self._hb.BufferFlags.PRODUCE_UNSAFE_TO_CONCAT)
        return not (self.is_adjusted or any(info.flags for info in buffer.glyph_infos[:10]))

    def place(self, text: str, item: Item) -> Placed:
        buffer, unit = self._shaped(text, item), self._unit
        infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
        placed = Placed(
            [info.codepoint for info in infos],
            [info.cluster for info in infos],
            [at.x_offset * unit for at in positions],
            [-at.y_offset * unit for at in positions],
            [at.x_advance * unit for at in positions],
        )
        if self.is_adjusted:
            self._adjust(placed, text, item.end == len(text))
        for column in placed if item.level % 2 else ():
            column.reverse()
        return placed

    def plain(self, text: str) -> Plain | None:
        """A short cut for printable ASCII, in a face that is not adjusted. None if there is more to do."""
        buffer, unit, pen, pens = self._shaped(text, (0, len(text), 0, "Latn")), self._unit, 0, []
        for at in buffer.glyph_positions:
            if at.y_offset:
                return None
            pens.append((pen + at.x_offset) * unit)
            pen += at.x_advance
        ids = tuple([info.codepoint for info in buffer.glyph_infos])
        return None if 0 in ids else (pen * unit, ids, array("f", pens).tobytes())

    def _shaped(self, text: str, item: tuple[int, int, int, str], flags: int = 0) -> Any:
        start, end, level, script = item
        buffer = self._hb.Buffer()
        buffer.add_str(text, start, end - start)
        buffer.direction, buffer.script = "rtl" if level % 2 else "ltr", script
        if self.language:
            buffer.language = self.language
        if flags:
            buffer.flags = flags
        self._hb.shape(self._font, buffer, self._features)
        return buffer

    def _adjust(self, placed: Placed, text: str, ends_text: bool) -> None:
        """What rounding gains or loses is made up for later in the same word. The last letter has no gap after it."""
        (ids, clusters, xs, ys, advances), spacing, kerning = placed, self.face.spacing, self.typeface.kerning
        wider = self.typeface.variation.embolden * _EMBOLDEN_ADVANCE * self.size
        lower, remainder = self.face.baseline_offset * (self.ascent + self.descent), 0.0
        last = max(compress(clusters, advances), default=0) if ends_text else -1
        for index, (cluster, advance) in enumerate(zip(clusters, advances, strict=True)):
            is_space = text[cluster].isspace()
            if kerning and index + 1 < len(ids):
                advance += kerning.get((ids[index], ids[index + 1]), 0) * self.size
            advance += wider if advance else 0
            if self._snaps:
                remainder = 0.0 if is_space else remainder
                xs[index], ys[index] = _rounded(xs[index] + remainder), _rounded(ys[index])
                wanted, advance = advance + remainder, _rounded(advance + remainder)
                remainder = wanted - advance
            if advance and cluster != last:
                advance += (is_space and spacing.space) or spacing.glyph
            advances[index], ys[index] = advance, ys[index] + lower


def _rounded(length: float) -> float:
    """Halves go away from zero, as in Godot."""
    return copysign(floor(abs(length) + 0.5), length)
