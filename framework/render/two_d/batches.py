"""Lines the quads up from back to front, and cuts the line wherever one draw call must end."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from framework.canvas import BlendMode
from framework.canvas.quads import IMAGE_COLUMN
from framework.render.two_d.forest import Array
from framework.render.two_d.images import OWN_TEXTURE, PAGE, Images
from framework.render.two_d.inheritance import Looks, Structure
from framework.render.two_d.pool import Pool, ranges
from framework.render.two_d.table import Table

ADDS = 4
"""In an instance's flags, above its texture filter."""


class Batch(NamedTuple):
    """The last three are 0 for none."""

    first: int
    length: int
    blend: int
    own_image: int
    repeater: int
    copier: int


class Queue:
    """`instances` holds a row of the pool, a slot and flags for each quad. `batches` is by the slot of the canvas."""

    def __init__(self, order: Array, table: Table, pool: Pool, images: Images, structure: Structure, looks: Looks):
        counts = table.row_count.take(order)
        rows, slots = ranges(table.first_row.take(order), counts), order.repeat(counts)
        self.instances = np.empty((len(rows), 3), np.int32)
        self.instances[:, 0], self.instances[:, 1] = rows, slots
        self.instances[:, 2] = (looks.filter + ADDS * (looks.blend == BlendMode.ADD.value)).take(slots)
        keys, own = looks.batch_keys.take(slots), pool.own_image.take(rows)
        cuts = np.flatnonzero((keys[1:] != keys[:-1]) | (own[1:] != own[:-1]) | (own[1:] < 0)) + 1
        self.batches: dict[int, list[Batch]] = defaultdict(list)
        for first, end in pairwise([0, *cuts.tolist(), len(rows)] if len(rows) else []):
            slot, image = int(slots[first]), int(pool.rows[rows[first], IMAGE_COLUMN])
            own_image = image if images.table[image, PAGE] == OWN_TEXTURE else 0
            blend, repeater, copier = int(looks.blend[slot]), int(looks.repeater[slot]), slot * bool(own[first] < 0)
            batch = Batch(first, end - first, blend, own_image, repeater, copier)
            self.batches[int(structure.canvas[slot])].append(batch)
