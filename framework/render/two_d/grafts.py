"""Fits a few nodes that have come or gone into what was worked out for all, which is cheaper than starting again."""

from __future__ import annotations

from bisect import bisect
from functools import cache
from typing import Any

import numpy as np

from framework.render.two_d.forest import Array
from framework.render.two_d.inheritance import Looks
from framework.render.two_d.table import ITEM, Table

_ALWAYS_FEW = 8
_SLOTS_PER_GRAFT = 128  # a pass over this many slots takes about as long as one graft
_MAX_JUMPS = 5  # comparing two items walks up from both, which is slow below 2**5 levels


class Grafts:
    """The nodes that have come and gone since the last picture."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._come: dict[int, None] = {}
        self._gone: list[int] = []

    def __bool__(self) -> bool:
        return bool(self._come or self._gone)

    def add(self, slots: list[int]) -> None:
        self._come.update(dict.fromkeys(slots))

    def remove(self, slot: int) -> None:
        self._come.pop(slot, None)
        self._gone.append(slot)

    def can_join(self, looks: Looks) -> bool:
        table = self._table
        return (
            len(self._come) + len(self._gone) // 8 <= _ALWAYS_FEW + len(table) // _SLOTS_PER_GRAFT
            and len(table) == len(looks.is_visible)
            and not looks.sorts_by_y
            and len(looks.heirs.jumps) <= _MAX_JUMPS
            and looks.enclosures.isdisjoint(self._gone)
            and all(map(self._is_ordinary, self._come))
        )

    def join(self, looks: Looks, order: Array) -> Array:
        """Brings `looks` up to date, and returns the new drawing order."""
        if self._gone:
            looks.is_visible[self._gone] = False
            order = order[looks.is_visible.take(order)]
        for slot in sorted(self._come, key=lambda slot: self._table.nodes[slot].get_tree_order()):
            looks.graft(slot)
        key = cache(looks.drawing_key)  # neighbours are compared with the same few items
        shown = sorted((slot for slot in self._come if looks.is_visible[slot]), key=key)
        pieces: list[Any] = []
        start, slots = 0, order.data
        for slot in shown:
            end = bisect(slots, key(slot), key=key)
            pieces += order[start:end], [slot]
            start = end
        return np.concatenate([*pieces, order[start:]])

    def _is_ordinary(self, slot: int) -> bool:
        table = self._table
        return not (table.kind[slot] > ITEM or table.clip_contents[slot] or table.y_sort_enabled[slot])
