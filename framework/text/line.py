"""A line of a paragraph: where its glyphs, carets and selections are. Every x counts from its left end."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, fsum
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from framework.text.enums import FILLS, JustificationFlag
from framework.text.glyphs import Glyphs, Run, Strip
from framework.text.justification import gaps, kashidas

if TYPE_CHECKING:
    from framework.text.paragraph import Paragraph

_TATWEEL, _MOST_STROKES, _SLACK = "\u0640", 1000, 1e-3
_start_of = attrgetter("start")


class Segment(NamedTuple):
    """The part of a run that is on the line."""

    run: Run
    start: int
    end: int
    left: float
    right: float
    is_rtl: bool


class Fill(NamedTuple):
    """Room that is added after some characters."""

    places: Sequence[int] = ()
    each: float = 0.0
    is_kashida: bool = False


_UNFILLED = Fill()


class Line:
    """Its `start` and `end`, and every index that it takes or gives, count from the start of the paragraph."""

    def __init__(self, paragraph: Paragraph, start: int, end: int, fill: Fill = _UNFILLED) -> None:
        self.paragraph, self.start, self.end, self.is_rtl = paragraph, start, end, paragraph.is_rtl
        runs = self._runs = paragraph.runs
        if len(runs) == 1:
            self.ascent, self.descent = runs[0].ascent, runs[0].descent
        else:
            first = max(bisect_right(runs, start, key=_start_of) - 1, 0)
            runs = self._runs = runs[first : max(bisect_left(runs, end, key=_start_of), first + 1)]
            self.ascent, self.descent = max([run.ascent for run in runs]), max([run.descent for run in runs])
        self._fill = fill

    @cached_property
    def width(self) -> float:
        return fsum(self._advances)

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]

    def filled(self, width: float, flags: int = FILLS) -> Line:
        """The same line, made this wide in the ways that these `JustificationFlag`s allow."""
        start = max(self.text.rfind("\t"), 0) + self.start if flags & JustificationFlag.AFTER_LAST_TAB else self.start
        joins = kashidas(self.paragraph, start, self.end) if flags & JustificationFlag.KASHIDA else []
        places = joins or (gaps(self.paragraph, start, self.end) if flags & JustificationFlag.WORD_BOUND else [])
        if not places or width <= self.width:
            return self
        return Line(self.paragraph, self.start, self.end, Fill(places, (width - self.width) / len(places), bool(joins)))

    def carets(self, index: int) -> tuple[float, float]:
        """Where the character before this place ends, and the one after it starts. They differ where text turns."""
        index = max(self.start, min(index, self.end))
        before = after = None
        for segment in self._segments:
            if segment.start < index <= segment.end:
                before = self._x_in(segment, index)
            if segment.start <= index < segment.end:
                after = self._x_in(segment, index)
        left, right = (self.width, 0.0) if self.is_rtl else (0.0, self.width)
        before, after = left if before is None else before, right if after is None else after
        return (before, before) if abs(before - after) < _SLACK else (before, after)

    def caret_x(self, index: int) -> float:
        """Where the caret is: just after the character before it, or at the line's start just before the first."""
        return self.carets(index)[index <= self.start]

    def index_at(self, x: float) -> int:
        """The place between two letters that is nearest to `x`."""
        if not (segments := self._segments):
            return self.start
        segment = segments[max(bisect_right(segments, x, key=attrgetter("left")) - 1, 0)]
        along = self._edges[segment.start - self.start] + (segment.right - x if segment.is_rtl else x - segment.left)
        inside = max(segment.start, min(self.start + bisect_right(self._edges, along) - 1, segment.end - 1))
        middle = sum(self._edges[inside - self.start : inside - self.start + 2]) / 2
        index = inside + (along > middle + (_SLACK if segment.is_rtl else -_SLACK))
        letters = self.paragraph.letters
        after = bisect_left(letters, index)  # as in Godot, the nearest by the count of characters
        nearest = min(letters[max(after - 1, 0) : after + 1], key=lambda each: abs(each - index))
        return max(self.start, min(nearest, self.end))

    def ranges(self, start: int, end: int) -> list[tuple[float, float]]:
        """The left and right ends of what these characters cover, from the left. Mixed text may give several."""
        found: list[tuple[float, float]] = []
        for segment, first, last in self._parts(start, end):
            left, right = sorted((self._x_in(segment, first), self._x_in(segment, last)))
            if found and left - found[-1][1] < _SLACK:
                left = found.pop()[0]
            found.append((left, right))
        return found

    def between(self, left: float, right: float) -> list[tuple[int, int]]:
        """The start and end of each stretch of characters that lies wholly between two x, from the left."""
        found = []
        for segment in self._segments:
            low, high = max(left, segment.left) - _SLACK, min(right, segment.right) + _SLACK
            if low < high:
                base = self._edges[segment.start - self.start]
                low, high = (
                    (segment.right - high, segment.right - low)
                    if segment.is_rtl
                    else (low - segment.left, high - segment.left)
                )
                start = max(self.start + bisect_left(self._edges, base + low), segment.start)
                end = min(self.start + bisect_right(self._edges, base + high) - 1, segment.end)
                found += [(start, end)] * (start < end)
        return found

    def clusters(self) -> list[tuple[int, int, float, float]]:
        """The start, end, left and right of each letter or ligature, from the left."""
        found, joined = [], self.paragraph.joined
        for segment in self._segments:
            places = [index for index in range(segment.start + 1, segment.end) if index not in joined]
            for start, end in list(pairwise([segment.start, *places, segment.end]))[:: -1 if segment.is_rtl else 1]:
                left, right = sorted((self._x_in(segment, start), self._x_in(segment, end)))
                found.append((start, end, left, right))
        return found

    @cached_property
    def whole(self) -> Strip:
        """All of it, ready for `draw_strip`."""
        return self.strip(self.start, self.end)

    def up_to(self, index: int) -> Strip:
        """The letters and ligatures that have ended by this place, as a typewriter shows them."""
        while index in self.paragraph.joined:
            index -= 1
        return self.whole if index >= self.end else self.strip(self.start, index)

    def strip(self, start: int, end: int) -> Strip:
        """The letters and ligatures that start in this range, each where it is in the whole line."""
        rows: dict[tuple[object, ...], tuple[list[int], list[float]]] = {}
        edges, offset = self._edges, self.start
        for segment, first, last in self._parts(start, end):
            run, way = segment.run, -1 if segment.is_rtl else 1
            origin = (segment.right if segment.is_rtl else segment.left) - way * edges[segment.start - offset]
            low, high = bisect_left(run.clusters, first), bisect_left(run.clusters, last)
            if low < high and not run.xs:
                ids, pens = rows.setdefault((run.typeface, run.size, 0.0, 1.0), ([], []))
                ids += run.ids[low:high]
                pens += [origin + way * edges[cluster - offset] for cluster in run.clusters[low:high]]
            else:
                for index in range(low, high):
                    x, y = run.xs[index], run.ys[index]
                    ids, pens = rows.setdefault((run.typeface, run.size, y, run.squeeze), ([], []))
                    ids.append(run.ids[index])
                    pens.append((origin + way * edges[run.clusters[index] - offset] + x) / run.squeeze)
            for added, x in self._added_glyphs(segment, first, last):
                ids, pens = rows.setdefault((added.typeface, added.size, 0.0, 1.0), ([], []))
                ids.append(added.ids[0])
                pens.append(x)
        glyphs = tuple(
            tuple.__new__(Glyphs, (typeface, size, tuple(ids), array("f", pens).tobytes(), y, squeeze))
            for (typeface, size, y, squeeze), (ids, pens) in rows.items()
        )
        return Strip(self.width, self.ascent, self.descent, self.is_rtl, glyphs)

    @cached_property
    def _advances(self) -> list[float]:
        advances = self.paragraph.advances_on_line(self.start, self.end)
        for index in self._fill.places:
            advances[index - self.start] += self._fill.each
        return advances

    @cached_property
    def _edges(self) -> list[float]:
        return list(accumulate(self._advances, initial=0.0))

    @cached_property
    def _segments(self) -> list[Segment]:
        """From the left."""
        if len(self._runs) == 1 and self.start < self.end:
            return [Segment(self._runs[0], self.start, self.end, 0.0, self._edges[-1], self._runs[0].level % 2 == 1)]
        parts = [(run, max(run.start, self.start), min(run.end, self.end)) for run in self._runs]
        parts = [part for part in parts if part[1] < part[2]]
        segments, x = [], 0.0
        for index in self.paragraph.order_of([run for run, _, _ in parts]):
            run, start, end = parts[index]
            width = self._edges[end - self.start] - self._edges[start - self.start]
            segments.append(Segment(run, start, end, x, x := x + width, run.level % 2 == 1))
        return segments

    def _added_glyphs(self, segment: Segment, start: int, end: int) -> Iterator[tuple[Run, float]]:
        """Those that stand for no character: a hyphen, and the strokes that lengthen Arabic's joins."""
        if end == self.end and (hyphen := self.paragraph.hyphen_before(end)) is not None:
            yield hyphen.runs[0], self._x_in(segment, end) - hyphen.width * (not segment.is_rtl)
        places, room, is_kashida = self._fill
        for index in (each for each in places if start <= each < end) if is_kashida else ():
            stroke, left = self.paragraph.alone(_TATWEEL, index), self._x_in(segment, index + 1)
            count = min(ceil(room / max(stroke.width, 1)) + 1, _MOST_STROKES)
            yield from ((stroke.runs[0], left + (room - stroke.width) * each / (count - 1)) for each in range(count))

    def _parts(self, start: int, end: int) -> Iterator[tuple[Segment, int, int]]:
        for segment in self._segments:
            if (first := max(start, segment.start)) < (last := min(end, segment.end)):
                yield segment, first, last

    def _x_in(self, segment: Segment, index: int) -> float:
        along = self._edges[index - self.start] - self._edges[segment.start - self.start]
        return segment.right - along if segment.is_rtl else segment.left + along
