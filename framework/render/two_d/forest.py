"""Tree algorithms on arrays. Each takes a number of whole-array steps that grows with the logarithm of the depth."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Forest:
    """Trees given by each slot's parent. Slot 0 stands for no parent, and holds the value that changes nothing."""

    def __init__(self, parent: Array) -> None:
        self.parent = parent
        self._siblings_in_order: Array | None = None

    @cached_property
    def jumps(self) -> list[Array]:
        """Each slot's ancestor 1, 2, 4, ... levels up."""
        jumps, ancestor = [], self.parent
        while ancestor.any():
            jumps.append(ancestor)
            ancestor = ancestor.take(ancestor)
        return jumps

    @cached_property
    def parents(self) -> Array:
        """The slots that have children."""
        is_parent = np.zeros(len(self.parent), bool)
        is_parent[self.parent] = True
        return np.flatnonzero(is_parent)

    def fold(self, values: Array, combine: Callable[[Array, Array], Array]) -> Array:
        """Combines the values from the top of each slot's tree down to that slot."""
        for ancestor in self.jumps:
            values = combine(values.take(ancestor, axis=0), values)
        return values

    def inherit(self, values: Array) -> Array:
        """The nearest value at or above each slot that is not zero."""
        return self.fold(values, lambda above, own: np.where(own, own, above)) if values.any() else values

    def nearest(self, chosen: Array) -> Array:
        """The nearest chosen slot at or above each slot, or 0."""
        return self.inherit(np.arange(len(chosen)) * chosen) if chosen.any() else np.zeros_like(self.parent)

    def places(self, keys: Array) -> Array:
        """Each slot's place in a depth-first walk. Siblings go by key, and before their parent if it is negative."""
        parent, sizes = self.parent, self._sizes
        # Complex numbers sort by one part and then the other. Starting from the last order leaves little to do.
        pairs = np.empty(len(parent), complex)
        pairs.real, pairs.imag = parent, keys
        order = np.arange(len(parent)) if self._siblings_in_order is None else self._siblings_in_order
        order = self._siblings_in_order = order.take(pairs.take(order).argsort(kind="stable"))
        sorted_sizes = sizes.take(order)
        ahead = np.empty_like(sizes)
        ahead[order] = sorted_sizes.cumsum() - sorted_sizes
        is_behind = keys < 0
        steps = ahead - self._ahead_of_children.take(parent) + (~is_behind & (parent > 0))
        steps[0] = 0
        starts = self.fold(steps, np.add)
        return starts + self._sum_into(parent, sizes * is_behind) if is_behind.any() else starts

    def graft(self, slot: int, parent: int) -> None:
        """Gives a childless slot a new parent. `places` is of no use afterwards."""
        if parent not in self.parents:
            del self.parents
        self.parent[slot] = ancestor = parent
        for jump in self.jumps:
            jump[slot], ancestor = ancestor, jump[ancestor]
        if ancestor:
            del self.jumps

    def resume(self, earlier: Forest) -> None:
        """Takes over the sibling order of a forest that was much like this one."""
        if len(earlier.parent) == len(self.parent):
            self._siblings_in_order = earlier._siblings_in_order

    @cached_property
    def _sizes(self) -> Array:
        sizes = np.ones(len(self.parent), np.intp)
        for ancestor in self.jumps:
            sizes = sizes + self._sum_into(ancestor, sizes)
        sizes[0] = 0
        return sizes

    @cached_property
    def _ahead_of_children(self) -> Array:
        below = self._sum_into(self.parent, self._sizes)
        return np.asarray(below.cumsum() - below)

    @staticmethod
    def _sum_into(targets: Array, values: Array) -> Array:
        sums = np.zeros_like(values)
        np.add.at(sums, targets, values)
        return sums
