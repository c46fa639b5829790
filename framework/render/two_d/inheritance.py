"""What nodes inherit, worked out for all of them at once."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from framework.canvas import BlendMode, PhysicsInterpolationMode
from framework.core import Color
from framework.render.two_d.forest import Array, Forest
from framework.render.two_d.table import FAR, ITEM, LAYER, PLAIN, Table

_Z_RANGE = 2**40
_PLACES = 2.0**24  # more than there are nodes, so that a place can break ties below a sorting key
_Y_STEPS = 64  # to a pixel


class Structure:
    """Everything that follows from which node is where."""

    def __init__(self, table: Table, earlier: Structure | None) -> None:
        self.tree, self.is_item = Forest(table.parent.copy()), table.kind == ITEM
        if earlier is not None:
            self.tree.resume(earlier.tree)
        self.items = Forest(table.parent * (self.is_item & self.is_item.take(table.parent)))
        self.canvas = self.tree.nearest(table.kind >= LAYER)
        self.canvases: list[int] = np.flatnonzero(table.kind >= LAYER).tolist()
        self.places = self.tree.places(table.rank - table.rank.min())
        self.has_cut_branches = bool(self.is_item.take(table.parent[table.kind == PLAIN]).any())


class Looks:
    """Everything that follows from the structure and each node's style."""

    def __init__(self, table: Table, structure: Structure, earlier: Looks | None) -> None:
        self._table = table
        self._structure, self._earlier_order = structure, vars(earlier).get("_order") if earlier else None
        items, top_level = structure.items, table.top_level
        self.heirs = Forest(items.parent * ~top_level) if top_level.any() else items
        is_hidden = items.inherit(~table.visible)
        self.is_visible = structure.is_item & ~is_hidden & ~is_hidden.take(structure.canvas)
        self.filter = structure.tree.inherit(table.texture_filter.copy())
        self._glide_modes = structure.tree.inherit(table.physics_interpolation_mode.copy())
        self.repeater = self.heirs.nearest(table._fw_is_repeater)
        self.blend = table.blend_mode.copy()
        if table.use_parent_material.any():
            self.blend = self.blend.take(items.nearest(~table.use_parent_material))
        self.clippers = np.flatnonzero(table.clip_contents)
        self.sorts_by_y = bool(table.y_sort_enabled.any())

    @cached_property
    def enclosures(self) -> set[int]:
        """The canvases and the clippers."""
        return {*self._structure.canvases, *self.clippers.tolist()}

    @cached_property
    def never_gliding(self) -> Array:
        return np.flatnonzero(self._glide_modes == PhysicsInterpolationMode.OFF.value)

    @cached_property
    def batch_keys(self) -> Array:
        """Items can be drawn together while this stays the same. The shader can add and mix in one batch."""
        return np.asarray(self._batch_key(self._structure.canvas, self.repeater, self.blend))

    def graft(self, slot: int) -> None:
        """Works out one new slot from its parent's. Of the structure, only the canvases are kept up to date."""
        table, depths, batch_keys = self._table, self._depths, self.batch_keys
        parent, is_item = table.parent.item(slot), table.kind.item(slot) == ITEM
        canvas = self._structure.canvas[slot] = self._structure.canvas.item(parent)
        is_nested = is_item and table.kind.item(parent) == ITEM
        above = parent if is_nested and not table.top_level[slot] else 0
        self.heirs.graft(slot, above)
        is_shown = self.is_visible[parent] if is_nested else table.visible[canvas]
        self.is_visible[slot] = is_item and is_shown and table.visible[slot]
        self.filter[slot] = table.texture_filter[slot] or self.filter[parent]
        self._glide_modes[slot] = table.physics_interpolation_mode[slot] or self._glide_modes[parent]
        vars(self).pop("never_gliding", None)
        self.repeater[slot] = slot if table._fw_is_repeater[slot] else self.repeater[above]
        self.blend[slot] = self.blend[parent] if table.use_parent_material[slot] else table.blend_mode[slot]
        batch_keys[slot] = self._batch_key(canvas, self.repeater.item(slot), self.blend.item(slot))
        depths[slot] = table.z_index[slot] + (
            depths[above] if above and table.z_as_relative[slot] else canvas * _Z_RANGE
        )

    def drawing_key(self, slot: int) -> tuple[Any, ...]:
        """Sorts items as `draw_order` does, so long as nothing sorts by y."""
        table, depth, steps = self._table, self._depths.item(slot), [(0, 0.0)]
        while above := self.heirs.parent.item(slot):
            steps.append((-1 if table.show_behind_parent.item(slot) else 1, table.rank.item(slot)))
            slot = above
        return depth, table.top_level.item(slot), table.nodes[slot].get_tree_order(), steps[::-1]

    def bases(self, shapes: Array) -> Array:
        """The global x and y axes of each slot."""
        bases, (angles, across, down) = np.zeros((len(shapes), 2), np.complex64), shapes.T
        bases[:, 0].real, bases[:, 1].imag = across, down
        if angles.any():
            turns = np.empty(len(shapes), np.complex64)
            turns.real, turns.imag = np.cos(angles), np.sin(angles)
            bases[:, 0] *= turns
            bases[:, 1] *= turns
        return self.heirs.fold(bases, _compose) if self._is_handed_down(shapes, (0, 1, 1)) else bases

    def origins(self, positions: Array, bases: Array) -> Array:
        """The global position of each slot."""
        if not self.heirs.jumps:
            return positions.copy()
        if self._is_handed_down(bases, (1, 1j)):
            positions = _apply(bases.take(self.heirs.parent, axis=0), positions)
        return self.heirs.fold(positions, np.add)

    def tints(self, modulators: dict[int, Color]) -> Array:
        tints, canvas = self._table.modulate, self._structure.canvas
        if self._is_handed_down(tints, Color.WHITE):
            tints = self.heirs.fold(tints, np.multiply)
        tints = tints * self._table.self_modulate
        for slot, color in modulators.items():
            if self.is_visible[slot]:
                tints[canvas == canvas[slot]] *= color
        return np.asarray(tints)

    def clips(self, origins: Array, bases: Array) -> Array:
        """As `global_edges`."""
        clips, slots = _unclipped(len(origins)), self.clippers
        if not len(slots):
            return clips
        clips = clips.copy()
        clips[slots] = global_edges(self._table.clip, origins, bases, slots)
        clips = self.heirs.fold(clips, np.maximum)
        exempt = slots[~self._table._fw_clips_itself[slots]]
        clips[exempt] = clips[self.heirs.parent[exempt]]
        return clips

    def draw_order(self, origins: Array, bases: Array) -> Array:
        """The visible items, from back to front. Those of one canvas are together."""
        places = self._drawing_places(origins, bases)
        slots = np.zeros(len(places), np.intp)
        slots[places[1:]] = np.arange(1, len(places))
        slots = slots[self.is_visible.take(slots)]
        return np.asarray(slots.take(self._depths.take(slots).argsort(kind="stable")))

    def _batch_key(self, canvas: Any, repeater: Any, blend: Any) -> Any:
        return (canvas * len(self.blend) + repeater) * len(BlendMode) + blend * (blend != BlendMode.ADD.value)

    def _is_handed_down(self, values: Array, neutral: tuple[complex, ...]) -> bool:
        """Whether any parent has a value that would change its children's. In most crowds none has."""
        return bool((values.take(self.heirs.parents, axis=0) != neutral).any())

    @cached_property
    def _depths(self) -> Array:
        z, is_absolute = self._table.z_index * self._structure.is_item, ~self._table.z_as_relative
        if z.any():
            total = self.heirs.fold(z, np.add)
            z = total - (total - z).take(self.heirs.nearest(is_absolute)) if is_absolute.any() else total
        return np.asarray(self._structure.canvas * _Z_RANGE + z)

    @cached_property
    def _order(self) -> Forest:
        """The tree as it is drawn: whatever is sorted by y hangs straight from the node that began the sorting."""
        parent, sorts = self.heirs.parent, self._table.y_sort_enabled
        sorter = self.heirs.nearest(sorts & ~sorts.take(parent))
        order = Forest(np.where(sorts.take(parent), sorter.take(parent), parent))
        order.resume(self._earlier_order or order)
        return order

    @cached_property
    def _sorted_by_y(self) -> Array:
        return np.flatnonzero(self._table.y_sort_enabled.take(self.heirs.parent))

    @cached_property
    def _order_keys(self) -> Array:
        is_behind = self._table.show_behind_parent & (self.heirs.parent > 0)
        return np.asarray(self._structure.places + _PLACES * self._table.top_level - _PLACES * is_behind)

    def _drawing_places(self, origins: Array, bases: Array) -> Array:
        table, places = self._table, self._structure.places
        is_shuffled = self._structure.has_cut_branches or table.top_level.any() or table.show_behind_parent.any()
        if not (self.sorts_by_y or is_shuffled):
            return places
        slots, keys = self._sorted_by_y, self._order_keys.copy()
        sorters = self._order.parent.take(slots)
        x, y = bases.take(sorters, axis=0).T
        heights = (x.conj() * (origins.take(slots) - origins.take(sorters))).imag / (x.conj() * y).imag
        keys[slots] = np.fmin((heights * _Y_STEPS).round(), FAR * _Y_STEPS, dtype=float) * _PLACES + places.take(slots)
        return self._order.places(keys)


def global_edges(rectangles: Array, origins: Array, bases: Array, slots: Array) -> Array:
    """Left, top, and the negatives of right and bottom. In this form, the larger of two is their intersection."""
    (centers, halves), axes = rectangles.take(slots, axis=0).view(np.complex64).T, bases.take(slots, axis=0)
    center = origins.take(slots) + _apply(axes, centers)
    reach = _apply(abs(axes.view(np.float32)).view(np.complex64), halves)
    return np.stack([center - reach, -center - reach], axis=1).view(np.float32)


@lru_cache(maxsize=1)  # the same array again is not uploaded again
def _unclipped(count: int) -> Array:
    return np.full((count, 4), -FAR, np.float32)


def _apply(bases: Array, points: Array) -> Array:
    return np.asarray(bases[:, 0] * points.real + bases[:, 1] * points.imag)


def _compose(above: Array, own: Array) -> Array:
    return np.stack([_apply(above, own[:, 0]), _apply(above, own[:, 1])], axis=1)
