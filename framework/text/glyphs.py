"""What shaping gives, and the form in which it is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from framework.text.typeface import Typeface

AS_EMOJI = "\ufe0f"
"""Asks for the character before it in colour."""
Plain = tuple[float, tuple[int, ...], bytes]
"""A line's width, and the ids and pens of its glyphs."""


class Item(NamedTuple):
    """A stretch of text in one direction and one script."""

    start: int
    end: int
    level: int
    """Its bidi level. Odd ones run from right to left."""
    script: str


class Placed(NamedTuple):
    """What HarfBuzz says of each glyph, in pixels and in the order of reading."""

    ids: list[int]
    clusters: list[int]
    """The first of the characters that it is for."""
    xs: list[float]
    ys: list[float]
    """Its offsets to the right and down."""
    advances: list[float]

    def part(self, first: int, last: int) -> Placed:
        return Placed._make([column[first:last] for column in self])


class Run(NamedTuple):
    """The glyphs of one typeface for a stretch of text, in the order of reading. An inline object has no typeface."""

    start: int
    end: int
    level: int
    ascent: float
    descent: float
    typeface: Typeface | None = None
    size: float = 0.0
    ids: Sequence[int] = ()
    clusters: Sequence[int] = ()
    xs: Sequence[float] = ()
    ys: Sequence[float] = ()
    """From the caret before its cluster to each glyph. They are empty if all are zero."""
    squeeze: float = 1.0
    """How wide the glyphs are drawn, as a share of their own width."""


class Shaped:
    """Text and its runs, in the order of reading. A shaper fills it in."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.runs: list[Run] = []
        self.advances = [0.0] * len(text)
        """The characters of a ligature, or of a letter with marks, share its width evenly."""
        self.joined: set[int] = set()
        """The places inside such a cluster, where no line can break."""
        self.carried: dict[int, float] = {}
        """By a cluster, the width of its glyphs but the leftmost. After a break, Godot counts that on the next line."""

    def share(self, start: int, end: int, width: float) -> None:
        """Notes a cluster."""
        if end - start == 1:
            self.advances[start] = width
        elif end > start:
            self.advances[start:end] = [width / (end - start)] * (end - start)
            self.joined.update(range(start + 1, end))


class Glyphs(NamedTuple):
    """Glyphs of one typeface and size, side by side."""

    typeface: Typeface
    size: float
    ids: tuple[int, ...]
    pens: bytes
    """How far to the right each is, as 32-bit floats, before the squeeze."""
    y: float = 0.0
    squeeze: float = 1.0


class Strip(NamedTuple):
    """A line, or a part of one, that is ready to draw. It is placed by the left end of the whole line's baseline."""

    width: float
    ascent: float
    descent: float
    is_rtl: bool
    glyphs: tuple[Glyphs, ...]
