"""Letters that each have their own place and colour. They are kept in arrays, so that an effect treats all at once."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from framework.canvas import CanvasItem, quads
from framework.canvas.drawing import drawing_of
from framework.core import Color
from framework.text.glyphs import Glyphs
from framework.text.line import Line

_CORNER, _ACROSS, _DOWN = (slice(n, n + 2) for n in range(quads.FRAME_COLUMNS.start, quads.FRAME_COLUMNS.stop, 2))
_COLOR = slice(quads.RGB_COLUMNS.start, quads.RGB_COLUMNS.stop + 1)


class Clusters:
    """The letters and ligatures of a part of a line, from the left."""

    def __init__(self, line: Line, start: int, end: int) -> None:
        import numpy as np

        own = [each for each in line.clusters() if start <= each[0] < end]
        self.starts, self.ends = (np.array([each[n] for each in own], int) for n in (0, 1))
        self.lefts = np.array([each[2] for each in own], float)
        self.blank = np.zeros((quads.ROW_FLOATS, len(own)))  # their quads, by columns, which numpy is quickest with
        self.blank[quads.KIND_COLUMN], self.blank[_ACROSS.start], self.blank[_DOWN.stop - 1] = quads.GLYPH, 1, 1
        alike: dict[Glyphs, list[tuple[Glyphs, int]]] = {}
        for number, (first, last, _, _) in enumerate(own):
            for each in line.strip(first, last).glyphs:
                alike.setdefault(each._replace(ids=(), pens=b""), []).append((each, number))
        self.glyphs = [_joined(parts) for parts in alike.values()]


class Letters:
    """What is drawn of some clusters in one frame. Only those that start before `end` show."""

    def __init__(self, clusters: Clusters, x: float, y: float, color: Color, shift: int, end: int) -> None:
        import numpy as np

        self.clusters, self.shift = clusters, shift  # `shift` gives serial numbers
        columns = self._columns = clusters.blank.copy()
        self.frames = columns[quads.FRAME_COLUMNS].T  # the start of each one's baseline, and its two axes
        self.colors, self.offsets = columns[_COLOR].T, np.zeros((2, len(clusters.lefts))).T
        self.frames[:, 0], self.frames[:, 1], self.colors[:] = clusters.lefts + x, y, color
        self.are_shown = clusters.starts < end

    @cached_property
    def are_done(self) -> Any:
        """With the game's effects."""
        return ~self.are_shown

    def draw(self, item: CanvasItem, coat: Color | None, outline: float, dx: float = 0.0, dy: float = 0.0) -> None:
        """A `coat` is a colour in place of theirs, and is moved by `dx` and `dy`."""
        import numpy as np

        columns = self._columns.copy()
        corners, colors = columns[_CORNER], columns[_COLOR]
        corners += self.offsets.T - columns[_ACROSS] * self.clusters.lefts
        if coat is not None:
            corners += (dx,), (dy,)
            colors.T[:] = coat
            colors[3] *= self.colors[:, 3]
        colors[3] *= self.are_shown
        rows = columns.T.astype(np.float32, order="C")
        for glyphs, owners in self.clusters.glyphs:
            own = rows.take(owners, axis=0)
            own[:, quads.FONT_SIZE_COLUMN] = glyphs.size
            if glyphs.y or glyphs.squeeze != 1:
                own[:, _CORNER] += own[:, _DOWN] * glyphs.y
                own[:, _ACROSS] *= glyphs.squeeze
            drawing_of(item).append((quads.Text(glyphs, 1.0, outline), own.tobytes()))


def _joined(parts: list[tuple[Glyphs, int]]) -> tuple[Glyphs, Any]:
    """With the number of the cluster that each glyph is in."""
    import numpy as np

    ids, pens = tuple(id for each, _ in parts for id in each.ids), b"".join(each.pens for each, _ in parts)
    return parts[0][0]._replace(ids=ids, pens=pens), np.array([number for each, number in parts for _ in each.ids], int)
