"""Puts Latin text together from words that have been shaped, since reading HarfBuzz's answer takes long."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from itertools import accumulate, filterfalse
from math import nan

from framework.text.glyphs import AS_EMOJI, Item, Plain, Run, Shaped
from framework.text.sized_face import SizedFace

_LONGEST_WORD, _WORDS_KEPT = 40, 4096  # about two megabytes
_BEFORE_A_SPACE, _BETWEEN_WORDS = "\0", "\1"  # no text that is shaped has control characters
_GAP = f"{_BEFORE_A_SPACE}{_BETWEEN_WORDS} "
_NUMBER = re.compile(f"[ 0-9][0-9]([0-9]+){_BEFORE_A_SPACE}?")

Word = tuple[tuple[int, ...], tuple[float, ...], Shaped | None, tuple[list[float], list[float]] | None]
"""Its glyphs' ids and advances; its characters, if it has a ligature; and its glyphs' offsets, if any has one."""


class Words(dict[str, Word | None]):
    """Each has the space before it, and is kerned against the one after. With None, the whole text must be shaped."""

    def __init__(self, face: SizedFace) -> None:
        self.face = face

    def __missing__(self, word: str) -> Word | None:
        if len(word) > _LONGEST_WORD:
            return None
        if (parts := self.parts_of_number(word)) and (number := self._put_together(parts)):
            return number
        if len(self) >= _WORDS_KEPT:
            self.clear()
        return self.setdefault(word, self._shaped(word))

    def parts_of_number(self, word: str) -> tuple[str, ...]:
        """A score is seldom seen twice, so it is made of its start and single digits. Other words give none."""
        number = _NUMBER.fullmatch(word)
        return (word[:2], *number[1]) if number and self.face.digits_stand_alone else ()

    def add(self, into: Shaped, text: str, start: int, end: int) -> Run | None:
        """Notes the advances of a stretch of the text, and gives its run; or does nothing, and gives None."""
        ids: list[int] = []
        advances: list[float] = []
        face, joined, shifted = self.face, [], []
        if face.is_spaced and end < len(text):  # a word on its own has no gap after its last letter
            return None
        for word in map(self.__getitem__, _words_of(text[start:end])):
            if word is None:
                return None
            own_ids, own_advances, shaped, offsets = word
            if shaped:
                joined += [start + len(advances) + each for each in shaped.joined]
            if offsets:
                shifted.append((slice(len(ids), len(ids) + len(own_ids)), offsets))
            ids += own_ids
            advances += shaped.advances if shaped else own_advances
        xs, ys = ([0.0] * len(ids), [0.0] * len(ids)) if shifted else ([], [])
        for glyphs, offsets in shifted:
            xs[glyphs], ys[glyphs] = offsets
        into.advances[start:end] = advances
        into.joined.update(joined)
        clusters = list(filterfalse(into.joined.__contains__, range(start, end))) if joined else range(start, end)
        return Run(start, end, 0, face.ascent, face.descent, face.typeface, face.size, ids, clusters, xs, ys)

    def plain(self, text: str) -> Plain | None:
        """Printable ASCII as one line, or None if there is more to do."""
        ids: list[int] = []
        advances: list[float] = []
        for word in map(self.__getitem__, _words_of(text)):
            if word is None or word[3]:
                return None
            ids += word[0]
            advances += word[1]
        *pens, width = accumulate(advances, initial=0.0)
        return width, tuple(ids), array("f", pens).tobytes()

    def _put_together(self, parts: tuple[str, ...]) -> Word | None:
        ids: tuple[int, ...] = ()
        advances: tuple[float, ...] = ()
        for part in map(self.__getitem__, parts):
            if part is None or part[2] or part[3]:
                return None
            ids, advances = ids + part[0], advances + part[1]
        return ids, advances, None, None

    def _shaped(self, word: str) -> Word | None:
        text, end = word.replace(_BEFORE_A_SPACE, " "), len(word.removesuffix(_BEFORE_A_SPACE))
        ids, clusters, xs, ys, advances = placed = self.face.place(text, Item(0, len(text), 0, "Latn"))
        if end < len(text):
            if clusters[-1] != end or xs[-1]:  # it alters the space, which is the next word's
                return None
            ids, clusters, xs, ys, advances = placed.part(0, bisect_left(clusters, end))
        if 0 in ids or len(set(clusters)) < len(clusters) or AS_EMOJI in word:
            return None
        shaped = None
        if len(ids) < end:
            shaped = Shaped(text[:end])
            for start, following, advance in zip(clusters, [*clusters[1:], end], advances, strict=True):
                shaped.share(start, following, advance)
        return tuple(ids), tuple(advances), shaped, (xs, ys) if any(xs) or any(ys) else None


class Widths(dict[str, float]):
    """The same words, for measuring alone. NaN stands for None."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def __missing__(self, word: str) -> float:
        if parts := self._words.parts_of_number(word):
            return sum(map(self.__getitem__, parts))
        if (found := self._words[word]) is None:
            return nan
        if len(self) >= _WORDS_KEPT:
            self.clear()
        return self.setdefault(word, sum(found[1]))

    def of(self, text: str) -> float:
        """Of printable ASCII."""
        return sum(map(self.__getitem__, _words_of(text)))


def _words_of(text: str) -> list[str]:
    return text.replace(" ", _GAP).split(_BETWEEN_WORDS)
