"""Letters that each have their own place and colour. They are kept in arrays, so that an effect treats all at once."""

from __future__ import annotations

from typing import Any

import numpy as np

from framework.canvas import CanvasItem, quads
from framework.canvas.drawing import drawing_of
from framework.core import Color
from framework.text.glyphs import Glyphs
from framework.text.line import Line

_COLOR_COLUMNS = slice(quads.RGB_COLUMNS.start, quads.RGB_COLUMNS.stop + 1)


class Clusters:
    """The letters and ligatures of a part of a line, from the left."""

    def __init__(self, line: Line, start: int, end: int) -> None:
        own = [each for each in line.clusters() if start <= each[0] < end]
        self.starts, self.ends = (np.array([each[n] for each in own], int) for n in (0, 1))
        self.lefts = np.array([each[2] for each in own], float)
        alike: dict[Glyphs, list[tuple[Glyphs, int]]] = {}
        for number, (first, last, _, _) in enumerate(own):
            for each in line.strip(first, last).glyphs:
                alike.setdefault(each._replace(ids=(), pens=b""), []).append((each, number))
        self.glyphs = [_joined(parts) for parts in alike.values()]


class Letters:
    """What is drawn of some clusters in one frame. Only those that start before `end` show."""

    def __init__(self, clusters: Clusters, x: float, y: float, color: Color, shift: int, end: int) -> None:
        self.clusters, self.shift, count = clusters, shift, len(clusters.lefts)  # `shift` gives serial numbers
        self.frames = np.empty((count, 6))  # the start of each one's baseline, and its two axes
        self.frames[:] = x, y, 1, 0, 0, 1
        self.x = self.frames[:, 0]
        self.x += clusters.lefts
        self.offsets, self.colors = np.zeros((count, 2)), np.empty((count, 4))
        self.colors[:] = color
        self.are_shown = clusters.starts < end
        self.are_done = ~self.are_shown  # with the game's effects

    def draw(self, item: CanvasItem, coat: Color | None, outline: float, dx: float = 0.0, dy: float = 0.0) -> None:
        """A `coat` is a colour in place of theirs."""
        rows = np.zeros((len(self.x), quads.ROW_FLOATS), np.float32)
        frames, colors = rows[:, quads.FRAME_COLUMNS], rows[:, _COLOR_COLUMNS]
        rows[:, quads.KIND_COLUMN], frames[:], colors[:] = quads.GLYPH, self.frames, coat or self.colors
        frames[:, :2] += self.offsets - self.frames[:, 2:4] * self.clusters.lefts[:, None] + (dx, dy)
        colors[:, 3] *= self.are_shown if coat is None else self.are_shown * self.colors[:, 3]
        for glyphs, owners in self.clusters.glyphs:
            own = rows[owners]
            own[:, quads.FONT_SIZE_COLUMN], frames = glyphs.size, own[:, quads.FRAME_COLUMNS]
            if glyphs.y or glyphs.squeeze != 1:
                frames[:, :2] += frames[:, 4:] * glyphs.y
                frames[:, 2:4] *= glyphs.squeeze
            drawing_of(item).append((quads.Text(glyphs, 1.0, outline), own.tobytes()))


def _joined(parts: list[tuple[Glyphs, int]]) -> tuple[Glyphs, Any]:
    """With the number of the cluster that each glyph is in."""
    ids, pens = tuple(id for each, _ in parts for id in each.ids), b"".join(each.pens for each, _ in parts)
    return parts[0][0]._replace(ids=ids, pens=pens), np.array([number for each, number in parts for _ in each.ids], int)
