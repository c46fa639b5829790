"""Every item's quads, in one array that is added to until it is full, and then drops its unused rows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from framework.canvas import quads
from framework.canvas.quads import FONT_SIZE_COLUMN, IMAGE_COLUMN, KIND_COLUMN, PEN_COLUMN, ROW_BYTES, ROW_FLOATS, Text
from framework.render.two_d.glyphs import Glyphs
from framework.render.two_d.images import OWN_TEXTURE, PAGE, Images
from framework.render.two_d.table import FAR, FEW_WRITES, Array, Table, WriteLog, integers, ranges

_SPARE_ROWS = 1024
_GLYPH_REACH = 3  # font sizes from the pen: enough for the widest letter and its outline


class Pool:
    """Row 0 is always empty."""

    def __init__(self, table: Table, images: Images, glyphs: Glyphs) -> None:
        self.rows: Array = np.zeros((_SPARE_ROWS, ROW_FLOATS), np.float32)
        self.own_image: Array = np.zeros(_SPARE_ROWS, np.intp)
        """For each row, its image if that is on no page; or -1 for copies, which are drawn alone."""
        self.writes = WriteLog()
        self._table, self._images, self._glyphs = table, images, glyphs
        self._used = 1

    def redraw(self, slots: Array, nodes: list[Any], scales_of: Callable[[Array], Array]) -> Array:
        """Records the items again. `scales_of` gives their screen pixels to a unit, for text.

        Returns the slots that must be queued again. The others have kept their rows and their batches.
        """
        table, set_for = self._table, self._glyphs.set_for
        blocks, ends, scales, text_scales = [], [0], None, np.zeros(len(slots), np.float32)
        numbers: list[int] = []
        pens: list[bytes] = []
        last_source, number = None, 0
        for node in nodes:
            for source, block in node._fw_get_drawing():
                blocks.append(block)
                if source is not last_source:
                    if type(source) is Text:
                        scales = scales or scales_of(slots).tolist()
                        text_scales[len(ends) - 1] = scale = scales[len(ends) - 1]
                        pens.append(source.glyphs.pens)
                        numbers += map(set_for(source, scale).__getitem__, source.glyphs.ids)
                        continue
                    last_source, number = source, 0 if source is None else self._images.number_of(source)
                if len(block) == ROW_BYTES:
                    numbers.append(number)
                else:
                    numbers += [number] * (len(block) // ROW_BYTES)
            ends.append(len(numbers))
        table.text_scale[slots], table.has_bounds[slots] = text_scales, False
        edges = integers(ends)
        changed = self._store(slots, edges[1:] - edges[:-1], *self._rows_of(blocks, integers(numbers), pens))
        if self._images.wants_sweep:
            shown = self.rows[ranges(table.first_row, table.row_count), IMAGE_COLUMN]
            self._glyphs.forget(self._images.sweep(np.unique(shown).astype(int)))
        return changed

    def measure(self, slots: Array) -> None:
        """Finds a rectangle round the drawing of each of these items, which must have rows."""
        table = self._table
        slots = slots[~table.has_bounds.take(slots)]
        if not len(slots):
            return
        counts = table.row_count.take(slots)
        rows = self.rows.take(ranges(table.first_row.take(slots), counts), axis=0)
        kind, (corner, u, v) = rows[:, KIND_COLUMN, None], np.split(rows[:, quads.FRAME_COLUMNS], 3, axis=1)
        is_glyph = kind == quads.GLYPH
        center = corner + np.where(is_glyph, u * rows[:, PEN_COLUMN, None], (u + v) / 2)
        reach = (abs(u) + abs(v)) * np.where(is_glyph, _GLYPH_REACH * rows[:, FONT_SIZE_COLUMN, None], 0.5)
        reach = np.where(kind > quads.BOX, FAR, reach)
        starts = counts.cumsum() - counts
        low, high = np.minimum.reduceat(center - reach, starts), np.maximum.reduceat(center + reach, starts)
        table.bounds[slots], table.has_bounds[slots] = np.hstack([high + low, high - low]) / 2, True

    def _rows_of(self, blocks: list[bytes], numbers: Array, pens: list[bytes]) -> tuple[Array, Array]:
        """With their `own_image`."""
        rows = np.frombuffer(bytearray().join(blocks), np.float32).reshape(-1, ROW_FLOATS)
        rows[:, IMAGE_COLUMN] = numbers
        own_image = numbers * (self._images.table[numbers, PAGE] == OWN_TEXTURE)
        own_image[rows[:, KIND_COLUMN] >= quads.COPIES] = -1
        if pens:
            rows[rows[:, KIND_COLUMN] == quads.GLYPH, PEN_COLUMN] = np.frombuffer(b"".join(pens), np.float32)
            if self._glyphs.colored:
                rows[np.isin(numbers, list(self._glyphs.colored)), quads.RGB_COLUMNS] = 1
        return rows, own_image

    def _store(self, slots: Array, counts: Array, rows: Array, own_image: Array) -> Array:
        table = self._table
        is_changed = counts != table.row_count.take(slots)
        if is_changed.any():
            resized, sizes = slots[is_changed], counts[is_changed]
            table.row_count[resized], ends = 0, sizes.cumsum()
            if self._used + ends[-1] > len(self.rows):
                self._compact(int(ends[-1]))
            table.first_row[resized], table.row_count[resized] = self._used + ends - sizes, sizes
            self._used += int(ends[-1])
        places = ranges(table.first_row.take(slots), counts)
        is_rebatched = (own_image != self.own_image.take(places)) | (own_image < 0)
        is_changed[np.arange(len(slots)).repeat(counts)[is_rebatched]] = True
        self.rows[places], self.own_image[places] = rows, own_image
        if len(slots) > FEW_WRITES:
            self.writes.note_rows(places)
        else:
            for first, count in zip(table.first_row.take(slots).tolist(), counts.tolist(), strict=True):
                self.writes.note_span(first, first + count)
        return np.asarray(slots[is_changed])

    def _compact(self, needed: int) -> None:
        table = self._table
        kept = np.concatenate([[0], ranges(table.first_row, table.row_count)])
        size, self._used = 3 * (len(kept) + needed) + _SPARE_ROWS, len(kept)
        rows, own_image = np.zeros((size, ROW_FLOATS), np.float32), np.zeros(size, np.intp)
        rows[: self._used], own_image[: self._used] = self.rows.take(kept, axis=0), self.own_image.take(kept)
        self.rows, self.own_image = rows, own_image
        table.first_row[:] = table.row_count.cumsum() - table.row_count + 1
