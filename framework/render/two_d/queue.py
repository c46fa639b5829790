"""Lines the quads up from back to front, and cuts the line wherever one draw call must end."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from framework.canvas.quads import IMAGE_COLUMN
from framework.render.two_d.images import OWN_TEXTURE, PAGE, Images
from framework.render.two_d.pool import Pool
from framework.render.two_d.registry import Registry
from framework.render.two_d.table import NO_SLOTS, Array, Table, WriteLog, integers, ranges

_ROW, _SLOT, _FLAGS = range(3)
_SPARE = 64


class Batch(NamedTuple):
    """The last three are 0 for none."""

    first: int
    length: int
    blend: int
    own_image: int
    repeater: int
    copier: int


class DrawQueue:
    """A packed-memory array: gaps, which draw nothing, are left among the quads, so that a new one moves few others."""

    instances: Array
    """For each quad, its row in the pool, its slot and its flags. A gap is all zeros, and so is each end."""

    def __init__(self, table: Table, registry: Registry, pool: Pool, images: Images) -> None:
        self.batches: dict[int, list[Batch]] = {}
        """By the slot of the canvas."""
        self.writes = WriteLog()
        self._table, self._registry, self._pool, self._images = table, registry, pool, images
        self.rebuild(NO_SLOTS)

    def rebuild(self, order: Array) -> None:
        """Starts again, given the slots from back to front."""
        self._table.queued_count[:] = 0
        self._places = np.zeros(len(self._pool.rows), np.intp)  # by row of the pool
        instances = self._enter(order)
        self._allocate(instances, len(instances))
        self._list_batches()

    def requeue(self, slots: Array) -> None:
        """Takes these items out, and puts back those that are still shown. The others must be in order."""
        self._withdraw(slots[self._table.queued_count.take(slots) > 0])
        items = self._registry.items
        newcomers = sorted([items[slot] for slot in slots[self._shown_counts(slots) > 0].tolist()])
        start = 0
        while start < len(newcomers):
            place = self._place_for(newcomers[start])
            following = items[self.instances.item(self._is_used.find(1, place), _SLOT)]
            end = len(newcomers) if following is None else bisect(newcomers, following, start + 1)
            self._insert(place, self._enter(integers([item.slot for item in newcomers[start:end]])))
            start = end
        if len(self.instances) > 2 * self._count + 2 * _SPARE:
            self._allocate(self._between(1, len(self.instances) - 1), self._count)
        self._list_batches()

    def _shown_counts(self, slots: Array) -> Array:
        table = self._table
        return np.asarray(table.row_count.take(slots) * (table.is_visible.take(slots) > table.is_culled.take(slots)))

    def _enter(self, slots: Array) -> Array:
        table = self._table
        counts = table.queued_count[slots] = self._shown_counts(slots)
        firsts = table.queued_row[slots] = table.first_row.take(slots)
        owners = slots.repeat(counts)
        instances = np.empty((len(owners), 3), np.int32)
        instances[:, _ROW], instances[:, _SLOT] = ranges(firsts, counts), owners
        instances[:, _FLAGS] = table.flags.take(owners)
        return instances

    def _withdraw(self, slots: Array) -> None:
        if not len(slots):
            return
        table, is_used = self._table, self._is_used
        firsts = table.queued_row.take(slots)
        places = self._places.take(ranges(firsts, table.queued_count.take(slots)))
        table.queued_count[slots] = self.instances[places] = self._used[places] = self._starts[places] = 0
        self._count -= len(places)
        self.writes.note_rows(places)
        holes = self._places.take(firsts).tolist()
        self._cut(integers([is_used.rfind(1, 0, at) for at in holes]), integers([is_used.find(1, at) for at in holes]))

    def _place_for(self, item: object) -> int:
        """Just after the last quad that is behind it."""
        low, high, items = 1, len(self.instances) - 1, self._registry.items
        while low < high:
            middle = (low + high) >> 1
            probe = self._is_used.find(1, middle, high)
            if probe >= 0 and items[self.instances.item(probe, _SLOT)] < item:
                low = probe + 1
            else:
                high = middle
        return low

    def _insert(self, place: int, new: Array) -> None:
        """Takes in more and more neighbours until there is room. A wider span must have a larger share to spare."""
        low, high, reach, last = place, place + len(new), len(new) + 8, len(self.instances) - 1
        self._count += len(new)
        is_full = self._is_used.find(1, low, high) >= 0
        while is_full and (low, high) != (1, last):
            low, high, reach = max(place - reach, 1), min(place + reach, last), 2 * reach
            spare = self._is_used.count(0, low, high) - len(new)
            is_full = spare < (high - low) * reach.bit_length() // 400
        behind = self._between(low, place)
        instances = np.concatenate([behind, new, self._between(place, high)])
        if is_full:
            self._allocate(instances, len(behind) + len(new))
        else:
            self._spread(low, high, instances, len(behind) + len(new))

    def _between(self, low: int, high: int) -> Array:
        return self.instances[low:high].compress(self._used[low:high], axis=0)

    def _allocate(self, instances: Array, busy: int) -> None:
        self._count, size = len(instances), len(instances) * 9 // 8 + _SPARE
        self.instances = np.zeros((size, 3), np.int32)
        # Each is also a bytearray, whose `find` skips gaps at the speed of memory.
        self._is_used, self._starts_batch = bytearray(size), bytearray(size)
        self._used, self._starts = np.frombuffer(self._is_used, bool), np.frombuffer(self._starts_batch, bool)
        self._is_used[0] = self._is_used[-1] = 1
        self._spread(1, size - 1, instances, busy)

    def _spread(self, low: int, high: int, instances: Array, busy: int) -> None:
        """Half of the gaps go evenly, and the rest before the index `busy`, where more quads are likely to come."""
        count, spare = len(instances), high - low - len(instances)
        places = (np.arange(count) * (1 + spare // 2 / max(count, 1))).astype(np.intp) + low
        places[busy:] += spare - spare // 2
        self.instances[low:high] = self._used[low:high] = self._starts[low:high] = 0
        self.instances.view("V12")[places, 0] = instances.view("V12")[:, 0]  # far faster than by rows
        self._used[places], self._places[instances[:, _ROW]] = True, places
        self.writes.note_span(low, high)
        places = np.concatenate([[self._is_used.rfind(1, 0, low)], places, [self._is_used.find(1, high)]])
        self._cut(places[:-1], places[1:])

    def _cut(self, earlier: Array, later: Array) -> None:
        """Decides whether a batch starts at each of `later`, given the quad before each."""
        keys, images = self._table.batch_key, self._pool.own_image
        a, b = self.instances.take(earlier, axis=0), self.instances.take(later, axis=0)
        image = images.take(b[:, _ROW])
        differs = (keys.take(a[:, _SLOT]) != keys.take(b[:, _SLOT])) | (images.take(a[:, _ROW]) != image)
        self._starts[later] = differs | (image < 0)

    def _list_batches(self) -> None:
        self.batches, last = defaultdict(list), len(self.instances) - 1
        self._starts_batch[last] = 1
        first = self._starts_batch.find(1)
        while first < last:
            following = self._starts_batch.find(1, first + 1)
            row, slot, _ = self.instances[first].tolist()
            item, image = self._registry.items[slot], int(self._pool.rows[row, IMAGE_COLUMN])
            own_image = image if self._images.table[image, PAGE] == OWN_TEXTURE else 0
            length, copier = (
                self._is_used.rfind(1, 0, following) + 1 - first,
                slot * (self._pool.own_image.item(row) < 0),
            )
            self.batches[item.canvas.slot].append(Batch(first, length, item.blend, own_image, item.repeater, copier))
            first = following
