"""The transforms, tints, clips and order that items inherit, worked out for whole branches at once."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from framework.render.two_d.item import CLIPS_BELOW, Y_STEPS
from framework.render.two_d.table import FAR, Array, Table


class Branches:
    """Some slots, with all that inherit from them; or, given none, the whole table. Slot 0 is always the first."""

    def __init__(self, table: Table, slots: Array | None = None) -> None:
        self._table = table
        self.slots: Array = np.arange(len(table)) if slots is None else slots
        self.rows: Array | slice = slice(None) if slots is None else slots
        """Picks them from a column."""
        self._parents = ancestors = table.parent[self.rows]
        self._outer_parents = None
        if slots is not None:
            table.index[slots] = np.arange(len(slots))
            ancestors = table.index.take(self._parents)
            table.index[slots] = 0
            self._outer_parents = self._parents * (ancestors == 0)
        self._inner_parents = np.flatnonzero(np.bincount(ancestors))
        self._jumps = _jumps(ancestors)

    def missing(self, slots: Array) -> Array:
        """Those of some slots that it lacks."""
        index = self._table.index
        index[self.slots] = 1
        is_missing, index[self.slots] = index.take(slots) == 0, 0
        return slots.compress(is_missing)

    def inherit_bases(self, shapes: Array) -> None:
        """The global x and y axes."""
        bases, (angles, across, down) = np.zeros((len(shapes), 2), np.complex64), shapes.T
        bases[:, 0].real, bases[:, 1].imag = across, down
        if self._table.has_skews:
            bases[:, 1] *= np.exp(1j * self._table.skew[self.rows])
        if angles.any():
            turns = np.empty(len(shapes), np.complex64)
            turns.real, turns.imag = np.cos(angles), np.sin(angles)
            bases[:, 0] *= turns
            bases[:, 1] *= turns
        self._write("bases", self._fold(bases, self._table.bases, _compose))

    def inherit_origins(self, positions: Array) -> None:
        """The global positions. The bases must be up to date."""
        bases = self._table.bases
        if self._outer_parents is not None or self._is_handed_down(bases):
            positions = _apply(bases.take(self._parents, axis=0), positions)
        self._write("origins", self._fold(positions, self._table.origins, np.add))

    def inherit_tints(self) -> None:
        table, rows = self._table, self.rows
        tints = table.inherited_tints[rows] = self._fold(table.modulate[rows], table.inherited_tints, np.multiply)
        self._write("tints", tints * table.self_modulate[rows])

    def inherit_clips(self) -> None:
        """As `global_edges`."""
        table, clips = self._table, np.full((len(self.slots), 4), -FAR, np.float32)
        clipping = table.clipping[self.rows]
        if len(clippers := np.flatnonzero(clipping)):
            clips[clippers] = global_edges(table, table.clip_rect, self.slots.take(clippers))
        clips = table.inherited_clips[self.rows] = self._fold(clips, table.inherited_clips, np.maximum)
        exempt = clippers[clipping.take(clippers) == CLIPS_BELOW]
        clips[exempt] = table.inherited_clips[self._parents.take(exempt)]
        self._write("clips", clips)

    def measure_heights(self) -> Array:
        """For those that are sorted by y, in their sorters' coordinates. Returns the slots whose heights are new."""
        table = self._table
        slots = self.slots[table.is_sorted_by_y[self.rows]]
        if not len(slots):
            return slots
        sorters = table.sorter.take(slots)
        x, y = table.bases.take(sorters, axis=0).T
        heights = (x.conj() * (table.origins.take(slots) - table.origins.take(sorters))).imag / (x.conj() * y).imag
        heights = np.fmin((heights * Y_STEPS).round(), FAR * Y_STEPS, dtype=float) + table.sort_origin.take(slots)
        is_new = heights != table.key.take(slots)
        table.key[slots] = heights
        return np.asarray(slots[is_new])

    def _fold(self, values: Array, column: Array, combine: Callable[[Array, Array], Array]) -> Array:
        """Combines each one's own value with those above it. `column` has the results for what is outside."""
        if self._outer_parents is not None:
            values = combine(column.take(self._outer_parents, axis=0), values)
        for ancestors in self._jumps if self._jumps and self._is_handed_down(values) else ():
            values = combine(values.take(ancestors, axis=0), values)
        return values

    def _is_handed_down(self, values: Array) -> bool:
        """Whether any parent has a value that would change its children's. In most crowds none has."""
        return bool((values.take(self._inner_parents, axis=0) != values[0]).any())

    def _write(self, name: str, values: Array) -> None:
        getattr(self._table, name)[self.rows] = values
        if self._outer_parents is None:
            self._table.writes[name].note_span(0, len(self.slots))
        else:
            self._table.writes[name].note_rows(self.slots[1:])


def drawing_order(table: Table, tree_order: Array) -> Array:
    """Slots, which begin with 0, in the order of `RenderItem.__lt__`: a walk of the tree that their sorters form."""
    count, keys = len(tree_order), table.key.take(tree_order)
    table.index[tree_order] = np.arange(count)
    sorters, table.index[tree_order] = table.index.take(table.sorter.take(tree_order)), 0
    jumps, sizes = _jumps(sorters), np.ones(count)
    for ancestors in jumps:
        sizes = sizes + np.bincount(ancestors, sizes, count)
    sizes[0] = 0
    siblings, below = np.lexsort((keys, sorters)), np.bincount(sorters, sizes, count)
    starts = ~(keys < 0) - (below.cumsum() - below).take(sorters)
    starts[siblings] += (ordered := sizes.take(siblings)).cumsum() - ordered
    starts[0] = 0
    for ancestors in jumps:
        starts += starts.take(ancestors)
    order = np.zeros(count + 1, np.intp)
    order[(starts + np.bincount(sorters, sizes * (keys < 0), count))[1:].astype(np.intp)] = tree_order[1:]
    return order.take(np.lexsort((table.z.take(order), table.canvas.take(order))))


def global_edges(table: Table, rectangles: Array, slots: Array) -> Array:
    """Left, top, and the negatives of right and bottom. In this form, the larger of two is their intersection."""
    (centers, halves), axes = rectangles.take(slots, axis=0).view(np.complex64).T, table.bases.take(slots, axis=0)
    center = table.origins.take(slots) + _apply(axes, centers)
    reach = _apply(abs(axes.view(np.float32)).view(np.complex64), halves)
    return np.stack([center - reach, -center - reach], axis=1).view(np.float32)


def _jumps(ancestors: Array) -> list[Array]:
    """Given parents, the ancestors 1, 2, 4, ... levels up, with which depth costs only its logarithm."""
    jumps = []
    while ancestors.any():
        jumps.append(ancestors)
        ancestors = ancestors.take(ancestors)
    return jumps


def _apply(bases: Array, points: Array) -> Array:
    return np.asarray(bases[:, 0] * points.real + bases[:, 1] * points.imag)


def _compose(above: Array, own: Array) -> Array:
    bases = np.empty_like(own)
    bases[:, 0], bases[:, 1] = _apply(above, own[:, 0]), _apply(above, own[:, 1])
    return bases
