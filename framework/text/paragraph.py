"""`Paragraph`: text that is shaped once, and can then be broken into lines of any width."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, filterfalse, pairwise
from math import inf
from typing import NamedTuple

from framework.text.boundaries import letter_boundaries, line_boundaries, step_among
from framework.text.enums import AutowrapMode, TextDirection
from framework.text.glyphs import Item, Run, Shaped
from framework.text.items import Field, is_latin, levels_of, runs_right_to_left, scripts_of, visual_order
from framework.text.line import Line
from framework.text.shaper import Shaper

OBJECT = "\ufffc"
"""What stands for an inline object in a paragraph's text."""
_SOFT_HYPHEN, _SLACK = "\xad", 1e-6
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_BLANKS = " \t\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u200b\u202f\u205f\u3000"
_USUAL_BREAK = re.compile(r"[0-9A-Za-z.,!?;:] [0-9A-Za-z][0-9A-Za-z']*[.,!?;:]* ?")
"""Between two Latin words. A line may break after the first space and nowhere else, so ICU need not be asked."""


class Span(NamedTuple):
    """Text in one font, size and language. A change of colour needs no span."""

    text: str
    shaper: Shaper


class InlineObject(NamedTuple):
    """Room for a picture or the like. It counts as one character, and `Line.ranges` says where it has landed."""

    width: float
    ascent: float = 0.0
    descent: float = 0.0

    @property
    def text(self) -> str:
        return OBJECT


class Paragraph(Shaped):
    """Text with no line break of its own. It needs at least one part, which may be an empty span."""

    def __init__(
        self,
        parts: Sequence[Span | InlineObject],
        direction: TextDirection = TextDirection.AUTO,
        tab_stops: Sequence[float] = (),
        fields: Sequence[Field] = (),
    ) -> None:
        """`tab_stops` are the distances from each to the next, and repeat. `fields` cover the text, from the left."""
        super().__init__(text := "".join([part.text for part in parts]))
        self._parts, self._tab_stops = parts, tab_stops if "\t" in text and sum(tab_stops) > 0 else ()
        self._fields = sorted([(end, place) for place, (_, end, _) in enumerate(fields)]) if fields else ()
        self.is_rtl = runs_right_to_left(text, direction)
        shown = text if text.isprintable() else _UNSEEN.sub("\u200b", text)
        for part, item in self._items(fields):
            if isinstance(part, Span):
                part.shaper.shape(self, shown, item)
            else:
                self.advances[item.start] = part.width
                self.runs.append(Run(item.start, item.end, item.level, part.ascent, part.descent))
        if not self.runs and isinstance(part := parts[0], Span):
            self.runs.append(Run(0, 0, 0, part.shaper.first.ascent, part.shaper.first.descent))
        for tab in re.finditer("\t", text) if "\t" in text else ():
            self.advances[tab.start()] = self.alone(self._shaper_at(tab.start()).tab, tab.start()).width

    @cached_property
    def edges(self) -> list[float]:
        """How wide the text is up to each place, in the order of reading."""
        return list(accumulate(self.advances_on_line(0, len(self.text)), initial=0.0))

    @property
    def width(self) -> float:
        """On one line."""
        return self.edges[-1]

    @cached_property
    def letters(self) -> Sequence[int]:
        """Every place for a caret."""
        return letter_boundaries(self.text)

    @cached_property
    def breaks(self) -> list[int]:
        """Where a line may start between words, and the end of the text."""
        language = next((part.shaper.language for part in self._parts if isinstance(part, Span)), "")
        return list(filterfalse(self.joined.__contains__, line_boundaries(self.text, language)))

    def widest_word(self) -> float:
        """The least width at which no word is too long."""
        words = ((start, self._trimmed_end(start, end)) for start, end in pairwise(self.breaks))
        return max((self.edges[end] - self.edges[start] for start, end in words), default=0.0)

    def fitting(self, width: float, start: int = 0) -> int:
        """The end of the last whole letter or ligature that fits in a width."""
        end = max(bisect_right(self.edges, self.edges[start] + width + _SLACK, start) - 1, start)
        while end in self.joined and end > start:
            end -= 1
        return end

    def line(self, start: int = 0, end: int | None = None) -> Line:
        """These characters as one line; by default, all."""
        return Line(self, start, len(self.text) if end is None else end)

    def wrap(self, width: float, mode: AutowrapMode, trims: bool = True) -> list[Line]:
        """Its lines, of which there is at least one. If it `trims`, the spaces at a break are on no line."""
        line, start = self.break_line(0, width, mode, trims)
        lines = [line]
        while start < len(self.text):
            line, start = self.break_line(start, width, mode, trims)
            lines.append(line)
        return lines

    def break_line(self, start: int, width: float, mode: AutowrapMode, trims: bool = True) -> tuple[Line, int]:
        """The line from `start`, which holds something however narrow `width` is, and where the next one starts."""
        text, first = self.text, start
        if mode > AutowrapMode.ARBITRARY and not self.carried and text[start : start + 1] not in _BLANKS:
            over = bisect_right(self.edges, self.edges[start] + width + _SLACK, start)
            if over > len(text):
                return Line(self, start, len(text)), len(text)
            end = text.rfind(" ", start, over - 1) + 1
            if end and _USUAL_BREAK.fullmatch(text, end - 2, over) and end not in self.joined:
                return Line(self, start, end - trims), end
        while trims and 0 < first < len(text) - 1 and text[first] in _BLANKS:
            first += 1
        room = width - self._carried_to(start) if mode else inf
        fitting = max(self.fitting(room, start), first)
        if fitting >= len(text):
            return Line(self, first, len(text)), len(text)
        if first > start and mode != AutowrapMode.ARBITRARY and step_among(self.breaks, first, 1) > fitting:
            return self.break_line(first, width, mode, trims)  # the spaces take no room from a word that is too long
        end = self._break_before(first, fitting, self.edges[start] + room, mode)
        return Line(self, first, self._trimmed_end(first, end) if trims and end < len(text) else end), end

    def advances_on_line(self, start: int, end: int) -> list[float]:
        """Tabs reach their stops, and a soft hyphen at the end shows."""
        advances = self.advances[start:end]
        if self._tab_stops:
            x, stops = 0.0, list(accumulate(self._tab_stops))
            for index, character in enumerate(self.text[start:end]):
                if character == "\t":
                    along = (x + _SLACK) % stops[-1]
                    advances[index] = next(stop for stop in stops if stop > along) - along + _SLACK
                x += advances[index]
        if advances and (hyphen := self.hyphen_before(end)) is not None:
            advances[-1] = hyphen.width
        return advances

    def hyphen_before(self, index: int) -> Paragraph | None:
        """The hyphen to show if a line ends here."""
        is_soft = 0 < index < len(self.text) and self.text[index - 1] == _SOFT_HYPHEN
        return self.alone("-", index - 1) if is_soft else None

    def order_of(self, runs: Sequence[Run]) -> list[int]:
        """The indices of the runs of a line, from left to right."""
        if not self._fields:
            return visual_order([run.level for run in runs])
        fields: dict[int, list[int]] = {}
        for index, run in enumerate(runs):
            fields.setdefault(self._fields[bisect_right(self._fields, (run.start, inf))][1], []).append(index)
        in_order = (field for _, field in sorted(fields.items()))
        return [field[index] for field in in_order for index in visual_order([runs[each].level for each in field])]

    def _items(self, fields: Sequence[Field]) -> list[tuple[Span | InlineObject, Item]]:
        text, items, end = self.text, [], 0
        if not (fields or self.is_rtl) and is_latin(text):
            for part in self._parts:
                if part.text:
                    items.append((part, Item(end, end := end + len(part.text), 0, "Latn")))
            return items
        levels = [] if fields else list(levels_of(text, self.is_rtl))
        for start, end, direction in sorted(fields):
            field = text[start:end]
            is_rtl = (
                self.is_rtl
                if direction == TextDirection.INHERITED
                else runs_right_to_left(field, direction, self.is_rtl)
            )
            levels += levels_of(field, is_rtl, start)
        scripts, part_ends = scripts_of(text), self._part_ends
        start = level = script = number = 0
        while start < len(text):
            while levels[level][1] <= start:
                level += 1
            while scripts[script][1] <= start:
                script += 1
            while part_ends[number] <= start:
                number += 1
            end = min(levels[level][1], scripts[script][1], part_ends[number])
            items.append((self._parts[number], Item(start, end, levels[level][2], scripts[script][2])))
            start = end
        return items

    def alone(self, text: str, index: int) -> Paragraph:
        """Other text, in the font of the character at `index`."""
        return Paragraph([Span(text, self._shaper_at(index))])

    @cached_property
    def _part_ends(self) -> list[int]:
        return list(accumulate([len(part.text) for part in self._parts]))

    def _shaper_at(self, index: int) -> Shaper:
        span = self._parts[bisect_right(self._part_ends, index)]
        assert isinstance(span, Span)
        return span.shaper

    def _break_before(self, start: int, fitting: int, edge: float, mode: AutowrapMode) -> int:
        """Where a line that cannot go past `fitting` ends. As in Godot, the space after a word must fit too."""
        if mode != AutowrapMode.ARBITRARY:
            breaks, over = self.breaks, bisect_right(self.breaks, fitting)
            for end in reversed(breaks[bisect_right(breaks, start) : over]):
                if (hyphen := self.hyphen_before(end)) is None or self.edges[end] + hyphen.width <= edge:
                    return end
            if mode == AutowrapMode.WORD:
                return next(breaks[each] for each in range(over, len(breaks)) if not self.hyphen_before(breaks[each]))
        fitting = max(fitting, start + 1)
        while fitting in self.joined:
            fitting += 1
        return fitting

    def _carried_to(self, start: int) -> float:
        cluster = start - 1
        while cluster in self.joined:
            cluster -= 1
        return self.carried.get(cluster, 0.0)

    def _trimmed_end(self, start: int, end: int) -> int:
        return start + (len(self.text[start:end].rstrip(_BLANKS)) or 1)
