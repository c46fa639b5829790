"""Every item's quads, in one array that is only ever added to, until it is full and the unused rows are dropped."""

from __future__ import annotations

import numpy as np

from framework.canvas import quads
from framework.canvas.quads import (
    FONT_SIZE_COLUMN,
    FRAME_COLUMNS,
    IMAGE_COLUMN,
    KIND_COLUMN,
    PEN_COLUMN,
    ROW_BYTES,
    ROW_FLOATS,
    Text,
)
from framework.render.two_d.forest import Array
from framework.render.two_d.glyphs import Glyphs
from framework.render.two_d.images import OWN_TEXTURE, PAGE, Images
from framework.render.two_d.table import FAR, Table

_SPARE_ROWS = 1024
_GLYPH_REACH = 3  # font sizes from the pen: enough for the widest letter and its outline


def ranges(starts: Array, counts: Array) -> Array:
    """The numbers of several ranges, end to end."""
    ends = counts.cumsum()
    return np.asarray((starts - ends + counts).repeat(counts) + np.arange(ends[-1] if len(ends) else 0))


class Pool:
    def __init__(self, table: Table, images: Images, glyphs: Glyphs) -> None:
        self.rows: Array = np.zeros((_SPARE_ROWS, ROW_FLOATS), np.float32)
        self.used = 0
        self.own_image: Array = np.zeros(_SPARE_ROWS, np.intp)
        """For each row, its image if that is on no page; or -1 for copies, which are drawn alone."""
        self._table, self._images, self._glyphs = table, images, glyphs

    def redraw(self, slots: Array, scales: Array) -> None:
        """Records the items again. `scales` are their screen pixels to a unit, for text."""
        table, number_of, set_for = self._table, self._images.number_of, self._glyphs.set_for
        blocks, ends, text_scales = [], [], []
        numbers: list[int] = []
        runs: list[int] = []
        for slot, scale in zip(slots.tolist(), scales.tolist(), strict=True):
            item, text_scale = table.nodes[slot], 0.0
            drawing = item._fw_record_drawing(item._fw_draw)
            drawing += item._fw_own_drawing
            for source, block in drawing:
                blocks.append(block)
                if type(source) is Text:
                    runs += len(numbers), len(source.text)
                    numbers += map(set_for(source, scale).__getitem__, source.text)
                    text_scale = scale
                else:
                    numbers += [0 if source is None else number_of(source)] * (len(block) // ROW_BYTES)
            ends.append(len(numbers))
            text_scales.append(text_scale)
        table.row_count[slots] = 0
        first = self._append(b"".join(blocks), np.fromiter(numbers, np.intp, len(numbers)), np.array(runs, np.intp))
        starts = np.array([0, *ends[:-1]])
        table.first_row[slots], table.row_count[slots] = first + starts, ends - starts
        table.text_scale[slots], table.is_stale[slots], table.has_bounds[slots] = text_scales, False, False
        if self._images.wants_sweep:
            shown = self.rows[ranges(table.first_row, table.row_count), IMAGE_COLUMN]
            self._glyphs.forget(self._images.sweep(np.unique(shown).astype(int)))

    def measure(self, slots: Array) -> None:
        """Finds a rectangle round the drawing of each of these items, which must have rows."""
        table = self._table
        slots = slots[~table.has_bounds.take(slots)]
        if not len(slots):
            return
        counts = table.row_count.take(slots)
        rows = self.rows.take(ranges(table.first_row.take(slots), counts), axis=0)
        kind, (corner, u, v) = rows[:, KIND_COLUMN, None], np.split(rows[:, FRAME_COLUMNS], 3, axis=1)
        is_glyph = kind == quads.GLYPH
        center = corner + np.where(is_glyph, u * rows[:, PEN_COLUMN, None], (u + v) / 2)
        reach = (abs(u) + abs(v)) * np.where(is_glyph, _GLYPH_REACH * rows[:, FONT_SIZE_COLUMN, None], 0.5)
        reach = np.where(kind > quads.BOX, FAR, reach)
        starts = counts.cumsum() - counts
        low, high = np.minimum.reduceat(center - reach, starts), np.maximum.reduceat(center + reach, starts)
        table.bounds[slots], table.has_bounds[slots] = np.hstack([high + low, high - low]) / 2, True

    def _append(self, data: bytes, numbers: Array, runs: Array) -> int:
        if self.used + len(numbers) > len(self.rows):
            self._compact(len(numbers))
        first, self.used = self.used, self.used + len(numbers)
        rows, own_image = self.rows[first : self.used], self.own_image[first : self.used]
        rows[:] = np.frombuffer(data, np.float32).reshape(-1, ROW_FLOATS)
        rows[:, IMAGE_COLUMN] = numbers
        own_image[:] = numbers * (self._images.table[:, PAGE] == OWN_TEXTURE).take(numbers)
        own_image[rows[:, KIND_COLUMN] >= quads.COPIES] = -1
        if len(runs):
            counts = runs[1::2]
            glyphs = ranges(runs[::2], counts)
            pens = np.concatenate([[0], self._glyphs.advances.take(numbers.take(glyphs)).cumsum()])
            pens = pens[:-1] - pens.take(counts.cumsum() - counts).repeat(counts)
            rows[glyphs, PEN_COLUMN] = pens * rows[glyphs, FONT_SIZE_COLUMN]
        return first

    def _compact(self, needed: int) -> None:
        table = self._table
        kept = ranges(table.first_row, table.row_count)
        size, self.used = 3 * (len(kept) + needed) + _SPARE_ROWS, len(kept)
        rows, own_image = np.zeros((size, ROW_FLOATS), np.float32), np.zeros(size, np.intp)
        rows[: self.used], own_image[: self.used] = self.rows.take(kept, axis=0), self.own_image.take(kept)
        self.rows, self.own_image = rows, own_image
        table.first_row = table.row_count.cumsum() - table.row_count
