"""`Page`: where each paragraph, line and letter of a document is. Only what has changed is worked out again."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from math import inf
from operator import attrgetter

from framework.core import Vector2
from framework.text.boundaries import letter_boundaries
from framework.ui.rich_text.content import Passage
from framework.ui.rich_text.document import Document
from framework.ui.rich_text.sheet import Row, Sheet
from framework.ui.rich_text.typesetter import Typesetter


class Page:
    def __init__(self, source: str | None = None) -> None:
        self.document = Document()
        self.source = source  # the label's `text` as it was read, once it has been
        self.room, self._bottom = inf, 0.0
        self._top = 0.0  # of the first passage, when the label last scrolled
        self._setter: Typesetter | None = None  # of the last layout

    def __reduce__(self) -> tuple[type[Page], tuple[()]]:
        return Page, ()

    def take_removed_height(self) -> float:
        """How much has gone from the start since it was last asked."""
        before, self._top = self._top, self.document.passages[0].top
        return max(self._top - before, 0)

    # Letters

    def count_letters(self) -> int:
        document = self.document
        passages = document.passages
        for index in range(document.counted, len(passages)):
            passage, before = passages[index], passages[index - 1]
            passage.edges = letter_boundaries("".join(passage.parts).replace("\r", " "))
            passage.first_letter = index and before.first_letter + len(before.edges) - 1
        document.counted = len(passages)
        return passages[-1].first_letter + len(passages[-1].edges) - 1 - passages[0].first_letter

    def serial_of_letter(self, letter: int) -> int:
        letter = min(max(letter, 0), self.count_letters()) + self.document.passages[0].first_letter
        passage = self.document.passages[self._find(letter, "first_letter")]
        return passage.serial + passage.edges[letter - passage.first_letter]

    def letter_of_serial(self, serial: int) -> int:
        self.count_letters()
        passage = self.document.passages[self.index_of_serial(serial)]
        inside = min(bisect_left(passage.edges, serial - passage.serial), len(passage.edges) - 1)
        return passage.first_letter - self.document.passages[0].first_letter + inside

    def index_of_serial(self, serial: float) -> int:
        return self._find(serial, "serial")

    def spelled(self, start: int, end: float, is_copy: bool) -> str:
        passages = self.document.passages[self.index_of_serial(start - 1) : self.index_of_serial(end) + 1]
        return "".join(each.spelled(start, end, is_copy) for each in passages)

    # Lines

    def lay_out(self, setter: Typesetter, room: float) -> None:
        document = self.document
        if setter is not self._setter or room != self.room:
            self._setter, self.room, document.laid_out = setter, room, 0
        while document.laid_out < len(document.passages):
            self._set_the_rest(setter, room)
            if setter.has_widened_a_list:
                setter.has_widened_a_list = False
                self._forget_lists()

    @property
    def height(self) -> float:
        return max(self._bottom - self.document.passages[0].top, 0)

    @property
    def width(self) -> float:
        return max(each.sheet.width for each in self.document.passages if each.sheet)

    @property
    def line_count(self) -> int:
        first, last = self.document.passages[0], self.document.passages[-1]
        return last.first_line - first.first_line + (len(_sheet(last).lines) or 1)

    def top_of(self, passage: Passage) -> float:
        return passage.top - self.document.passages[0].top

    def first_line_of(self, passage: Passage) -> int:
        return passage.first_line - self.document.passages[0].first_line

    def line(self, number: int) -> tuple[Passage, Row | None]:
        """An empty paragraph at the end counts as a line, but has no row."""
        number = range(self.line_count)[number] + self.document.passages[0].first_line
        passage = self.document.passages[self._find(number, "first_line")]
        return passage, next(iter(_sheet(passage).lines[number - passage.first_line :]), None)

    def line_of_serial(self, serial: int) -> int:
        passage = self.document.passages[self.index_of_serial(serial)]
        inside = bisect_right(_sheet(passage).lines, serial, key=lambda row: row.serial_of(row.line.start))
        return self.first_line_of(passage) + max(inside - 1, 0)

    def serials_of_line(self, number: int) -> tuple[int, int]:
        passage, row = self.line(number)
        if row is None:
            return passage.serial, passage.serial
        is_last = row is _sheet(passage).lines[-1]
        end = passage.serial + sum(map(len, passage.parts)) if is_last else row.serial_of(row.line.end)
        return row.serial_of(row.line.start), end

    def span_of_line(self, number: int) -> tuple[float, float]:
        """Its top and its bottom."""
        passage, row = self.line(number)
        top = self.top_of(passage) + (0 if row is None else row.top)
        return top, top + (0 if row is None else row.height)

    def between(self, top: float, bottom: float) -> list[tuple[Passage, Sheet]]:
        passages = self.document.passages
        first, last = (self._find(each + passages[0].top, "top") for each in (top, bottom))
        return [(each, _sheet(each)) for each in passages[first : last + 1]]

    def _find(self, value: float, key: str) -> int:
        """The last passage that starts at or before a value, or else the first."""
        return max(bisect_right(self.document.passages, value, key=attrgetter(key)) - 1, 0)

    def _forget_lists(self) -> None:
        self.document.laid_out = 0
        for passage in self.document.passages:
            if passage.has_list:
                passage.sheet = None

    def _set_the_rest(self, setter: Typesetter, room: float) -> None:
        passages, start, gap = self.document.passages, self.document.laid_out, setter.line_gap + setter.paragraph_gap
        top, line = (passages[start - 1].top, passages[start - 1].first_line) if start else (0.0, 0)
        for index in range(max(start - 1, 0), len(passages)):
            passage = passages[index]
            sheet = passage.sheet
            if sheet is None or not sheet.serves(setter, room):
                sheet = passage.sheet = setter.set(passage.block, room)
                sheet.key, sheet.room = setter, room
            passage.top, passage.first_line = top, line
            top, line = top + (sheet.height + gap if sheet.lines else 0), line + (len(sheet.lines) or 1)
        self.document.laid_out, self._bottom = len(passages), top - gap


def serial_at(shown: list[tuple[Sheet, Vector2]], point: Vector2) -> int | None:
    """The place between two letters that is nearest to a point, among sheets at their corners."""
    rows = [
        (row, point - corner)
        for sheet, corner in shown
        for row in sheet.rows
        if not (row.is_ornament or any(each.run.text == "" for each in row.pieces))  # a table's cells answer for it
    ]
    if not rows:
        return None
    row, point = min(rows, key=lambda each: each[0].distance_to(each[1]))
    return row.serial_of(row.line.index_at(point.x - row.x))


def _sheet(passage: Passage) -> Sheet:
    assert passage.sheet is not None
    return passage.sheet
