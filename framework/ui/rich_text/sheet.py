"""Rich text that has been laid out: rows, boxes and pictures, each at its place."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from framework.core import Color, Rect2, Vector2
from framework.text.glyphs import Strip
from framework.text.line import Line
from framework.ui.rich_text.content import Picture, Run
from framework.ui.rich_text.letters import Clusters


class Piece:
    """The part of a run that is on one row. `start` and `end` count from the start of its paragraph."""

    def __init__(self, line: Line, run: Run, start: int, end: int, run_start: int) -> None:
        self.line, self.run, self.start, self.end = line, run, start, end
        self.shift = run.serial - run_start  # from an index to a serial number

    @cached_property
    def strip(self) -> Strip:
        return self.line.strip(self.start, self.end)

    @cached_property
    def ranges(self) -> list[tuple[float, float]]:
        return self.line.ranges(self.start, self.end)

    @cached_property
    def clusters(self) -> Clusters:
        return Clusters(self.line, self.start, self.end)


class Row:
    """A line of text. A list's marker and a drop cap are rows too, but ornaments: they cannot be selected."""

    is_ornament = False

    def __init__(self, line: Line, runs: Sequence[Run], starts: Sequence[int], x: float, top: float) -> None:
        self.line, self.runs, self.starts = line, runs, starts  # `starts` has that of each run, and then the end
        self.x, self.top, self.ascent, self.height = x, top, 0.0, 0.0

    @cached_property
    def pieces(self) -> list[Piece]:
        line, starts = self.line, self.starts
        indices = range(bisect_right(starts, line.start) - 1, bisect_left(starts, line.end))
        return [
            Piece(line, self.runs[n], max(starts[n], line.start), min(starts[n + 1], line.end), starts[n])
            for n in indices
            if starts[n] < starts[n + 1]
        ]

    @cached_property
    def has_effects(self) -> bool:
        return any(piece.run.style.effects for piece in self.pieces)

    @cached_property
    def serials(self) -> tuple[int, int]:
        """Those at its start and its end."""
        return self.serial_of(self.line.start), self.serial_of(self.line.end)

    @cached_property
    def box_edges(self) -> Counter[tuple[Color, float]]:
        """How many boxes of each colour, behind the text or over it, end at each x."""
        colors = ((each, {each.run.style.bgcolor, each.run.style.fgcolor}) for each in self.pieces)
        spans = ((color, span) for piece, both in colors for color in both if color for span in piece.ranges)
        return Counter((color, round(x, 2)) for color, span in spans for x in span)

    def serial_of(self, index: int) -> int:
        """A table is one character of its row, and has all its cells' serial numbers."""
        number = min(bisect_right(self.starts, index), len(self.runs)) - 1
        return self.runs[number].serial + index - self.starts[number]

    def distance_to(self, point: Vector2) -> tuple[float, float]:
        """Down, and then across."""
        down = max(self.top - point.y, point.y - self.top - self.height + 1e-3, 0)
        return down, max(self.x - point.x, point.x - self.x - self.line.width, 0)

    def rects_of(self, piece: Piece) -> list[Rect2]:
        return [Rect2(self.x + left, self.top, right - left, self.height) for left, right in piece.ranges]


class Box(NamedTuple):
    rect: Rect2
    fill: Color
    border: Color
    serial: int


class Placed(NamedTuple):
    rect: Rect2
    picture: Picture
    run: Run


class Sheet:
    """One paragraph with all that is inside it, or one table."""

    key: object = None  # of the settings that it was made with
    room = 0.0  # the width that it was made for
    fits_any_room = False  # if that is wide enough

    def __init__(self) -> None:
        self.lines: list[Row] = []  # the paragraph's own
        self.rows: list[Row] = []  # those, its ornaments and its tables' rows
        self.boxes: list[Box] = []
        self.pictures: list[Placed] = []
        self.width = self.height = self.baseline = 0.0

    def serves(self, key: object, room: float) -> bool:
        return self.key is key and (self.room == room or (self.fits_any_room and self.width <= room))

    def take(self, inner: Sheet, by: Vector2) -> None:
        """Moves another's contents into it."""
        for row in inner.rows:
            row.x += by.x
            row.top += by.y
        self.rows += inner.rows
        self.boxes += [each._replace(rect=Rect2(each.rect.position + by, each.rect.size)) for each in inner.boxes]
        self.pictures += [each._replace(rect=Rect2(each.rect.position + by, each.rect.size)) for each in inner.pictures]

    def runs_at(self, point: Vector2) -> list[Run]:
        """The innermost is last."""
        rows = (row for row in self.rows if row.distance_to(point) == (0, 0))
        return [each.run for row in rows for each in row.pieces if any(r.has_point(point) for r in row.rects_of(each))]
