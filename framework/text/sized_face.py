"""One font at one size, as HarfBuzz shapes it."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import accumulate, compress, pairwise, repeat
from math import copysign, floor
from operator import iadd
from typing import Any

from framework.text.glyphs import Item, Placed
from framework.text.stack import Face

_EMBOLDEN_ADVANCE = 1 / 64  # of the size, as in Godot
_LONGEST_WORD, _SHORT_LINE, _WORDS_KEPT = 40, 24, 8192
_BEFORE_A_SPACE, _BETWEEN_WORDS = "\0", "\1"  # no text that is shaped has control characters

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

    def place(self, text: str, item: Item) -> Placed:
        """Reading HarfBuzz's answer takes far longer than shaping, so Latin text is put together from known words."""
        if item == _all_as_latin(text):
            words = text.replace(" ", f"{_BEFORE_A_SPACE}{_BETWEEN_WORDS} ").split(_BETWEEN_WORDS)
            if len(words) > 1 and max(map(len, words)) <= _LONGEST_WORD:
                ids, steps, xs, ys, advances = zip(*map(_placed_word, repeat(self), words), strict=True)
                clusters = list(accumulate(_joined(steps), initial=0))[:-1]
                return Placed(_joined(ids), clusters, _joined(xs), _joined(ys), _joined(advances))
        return self.place_afresh(text, item)

    def place_afresh(self, text: str, item: Item) -> Placed:
        buffer, unit = self._shaped(text, item), self._unit
        infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
        placed = Placed(
            [info.codepoint for info in infos],
            [info.cluster for info in infos],
            [at.x_offset * unit for at in positions],
            [-at.y_offset * unit for at in positions],
            [at.x_advance * unit for at in positions],
        )
        if self._is_adjusted:
            self._adjust(placed, text, item.end == len(text))
        for column in placed if item.level % 2 else ():
            column.reverse()
        return placed

    def plain(self, text: str) -> Plain | None:
        """A short cut for printable ASCII, which most text that changes often is. None if there is more to do."""
        if self.face.system_names or not (text and text.isascii() and text.isprintable()):
            return None
        if self._is_adjusted or len(text) > _SHORT_LINE:
            found, _, xs, ys, advances = self.place(text, _all_as_latin(text))
            *edges, width = accumulate(advances, initial=0.0)
            return None if 0 in found or any(xs) or any(ys) else (width, tuple(found), array("f", edges).tobytes())
        buffer, unit, pen, pens = self._shaped(text, (0, len(text), 0, "Latn")), self._unit, 0, []
        for at in buffer.glyph_positions:
            if at.y_offset:
                return None
            pens.append((pen + at.x_offset) * unit)
            pen += at.x_advance
        ids = tuple([info.codepoint for info in buffer.glyph_infos])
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


def _all_as_latin(text: str) -> Item:
    return Item(0, len(text), 0, "Latn")


@lru_cache(maxsize=_WORDS_KEPT)
def _placed_word(face: SizedFace, word: str) -> tuple[tuple[Any, ...], ...]:
    """With the space before it, and kerned against the one after. For each cluster, it has the step to the next."""
    text, end = word.replace(_BEFORE_A_SPACE, " "), len(word.removesuffix(_BEFORE_A_SPACE))
    placed = face.place_afresh(text, _all_as_latin(text))
    ids, clusters, xs, ys, advances = placed.part(0, bisect_left(placed.clusters, end))
    steps = [after - before for before, after in pairwise([*clusters, end])]
    return tuple(ids), tuple(steps), tuple(xs), tuple(ys), tuple(advances)


def _joined(parts: Iterable[Iterable[Any]]) -> list[Any]:
    return reduce(iadd, parts, [])


def _rounded(length: float) -> float:
    """Halves go away from zero, as in Godot."""
    return copysign(floor(abs(length) + 0.5), length)
