"""A line of a paragraph: where its glyphs, carets and selections are. Every x counts from its left end."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from framework.text.glyphs import Glyphs, Run, Strip

if TYPE_CHECKING:
    from framework.text.paragraph import Paragraph

_start_of = attrgetter("start")


class Segment(NamedTuple):
    """The part of a run that is on the line."""

    run: Run
    start: int
    end: int
    left: float
    right: float
    is_rtl: bool


class Line:
    """Its `start` and `end`, and every index that it takes or gives, count from the start of the paragraph."""

    def __init__(self, paragraph: Paragraph, start: int, end: int, advances: list[float] | None = None) -> None:
        self.paragraph, self.start, self.end, self.is_rtl = paragraph, start, end, paragraph.is_rtl
        runs = paragraph.runs
        first = max(bisect_right(runs, start, key=_start_of) - 1, 0)
        self._runs = runs[first : max(bisect_left(runs, end, key=_start_of), first + 1)]
        self.ascent: float = max([run.ascent for run in self._runs])
        self.descent: float = max([run.descent for run in self._runs])
        self._advances = paragraph.advances_on_line(start, end) if advances is None else advances
        self._edges = list(accumulate(self._advances, initial=0.0))
        self.width = self._edges[-1]

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]

    def filled(self, width: float) -> Line:
        """The same line, made this wide by widening its spaces or, without any, the gaps between its words."""
        text, start = self.text.rstrip(), self.start
        gaps = [index for index in range(len(text) - len(text.lstrip()), len(text)) if text[index] == " "]
        if not gaps:
            breaks = self.paragraph.breaks
            inside = breaks[bisect_right(breaks, start) : bisect_left(breaks, start + len(text))]
            gaps = [index - start - 1 for index in inside]
        advances = self._advances.copy()
        for index in gaps:
            advances[index] += max(width - self.width, 0) / len(gaps)
        return Line(self.paragraph, start, self.end, advances)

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
        return left if before is None else before, right if after is None else after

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
        letters = self.paragraph.letters
        after = bisect_right(letters, inside)
        start, end = max(letters[after - 1], self.start), min(letters[after], self.end)
        return start if 2 * along < self._edges[start - self.start] + self._edges[end - self.start] else end

    def ranges(self, start: int, end: int) -> list[tuple[float, float]]:
        """The left and right ends of what these characters cover, from the left. Mixed text may give several."""
        found: list[tuple[float, float]] = []
        for segment, first, last in self._parts(start, end):
            left, right = sorted((self._x_in(segment, first), self._x_in(segment, last)))
            if found and left - found[-1][1] < 1e-3:
                left = found.pop()[0]
            found.append((left, right))
        return found

    def between(self, left: float, right: float) -> list[tuple[int, int]]:
        """The start and end of each stretch of characters that lies wholly between two x, from the left."""
        found = []
        for segment in self._segments:
            low, high = max(left, segment.left) - 1e-3, min(right, segment.right) + 1e-3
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
        edges, offset, hyphen = self._edges, self.start, self.paragraph.hyphen_before(self.end)
        for segment, first, last in self._parts(start, end):
            run, way = segment.run, -1 if segment.is_rtl else 1
            origin = (segment.right if segment.is_rtl else segment.left) - way * edges[segment.start - offset]
            low, high = bisect_left(run.clusters, first), bisect_left(run.clusters, last)
            if low < high and not run.shifts and run.squeeze == 1:
                ids, pens = rows.setdefault((run.typeface, run.size, 0.0, 1.0), ([], []))
                ids += run.ids[low:high]
                pens += [origin + way * edges[cluster - offset] for cluster in run.clusters[low:high]]
            else:
                for index in range(low, high):
                    x, y = run.shifts[index]
                    ids, pens = rows.setdefault((run.typeface, run.size, y, run.squeeze), ([], []))
                    ids.append(run.ids[index])
                    pens.append((origin + way * edges[run.clusters[index] - offset] + x) / run.squeeze)
            if hyphen is not None and last == self.end:
                ids, pens = rows.setdefault((hyphen.runs[0].typeface, hyphen.runs[0].size, 0.0, 1.0), ([], []))
                ids += hyphen.runs[0].ids[:1]
                pens.append(min(self._x_in(segment, last - 1), self._x_in(segment, last)))
        glyphs = tuple(
            tuple.__new__(Glyphs, (typeface, size, tuple(ids), array("f", pens).tobytes(), y, squeeze))
            for (typeface, size, y, squeeze), (ids, pens) in rows.items()
        )
        return Strip(self.width, self.ascent, self.descent, self.is_rtl, glyphs)

    @cached_property
    def _segments(self) -> list[Segment]:
        """From the left."""
        parts = [(run, max(run.start, self.start), min(run.end, self.end)) for run in self._runs]
        parts = [part for part in parts if part[1] < part[2]]
        segments, x = [], 0.0
        for index in self.paragraph.order_of([run for run, _, _ in parts]):
            run, start, end = parts[index]
            width = self._edges[end - self.start] - self._edges[start - self.start]
            segments.append(Segment(run, start, end, x, x := x + width, run.level % 2 == 1))
        return segments

    def _parts(self, start: int, end: int) -> Iterator[tuple[Segment, int, int]]:
        for segment in self._segments:
            if (first := max(start, segment.start)) < (last := min(end, segment.end)):
                yield segment, first, last

    def _x_in(self, segment: Segment, index: int) -> float:
        along = self._edges[index - self.start] - self._edges[segment.start - self.start]
        return segment.right - along if segment.is_rtl else segment.left + along
