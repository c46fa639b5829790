"""Keeps the table's local transforms up to date, and interpolates them between ticks."""

from __future__ import annotations

from math import pi, tau

import numpy as np

from framework.canvas.offsets import DrawOffsets
from framework.render.two_d.registry import Registry
from framework.render.two_d.table import NO_SLOTS, Array, Table, floats, integers

_POLLS_BEFORE_REST = 8


class Poses:
    def __init__(self, table: Table, registry: Registry, drawn: DrawOffsets) -> None:
        self._table, self._registry, self._offsets = table, registry, drawn.offsets
        # The slots whose shown positions, and shapes, have changed since the last picture.
        self._moved: list[Array] = []
        self._turned: list[Array] = []
        self._sliding = self._turning = NO_SLOTS  # those that lag
        self._is_in_tick = False
        self._weight, self._polls = 0.0, 0

    def begin_tick(self, is_interpolated: bool) -> None:
        self._registry.changes.teleported.clear()
        if len(self._sliding) or len(self._turning):
            self._table.position_lag[self._sliding] = self._table.shape_lag[self._turning] = 0
            self._note(self._sliding, self._turning)
            self._sliding = self._turning = NO_SLOTS
        self._is_in_tick = is_interpolated
        if is_interpolated:
            self._pull(False)

    def end_ticks(self) -> None:
        """Notes how far the last tick moved each node. Movement at any other time is then shown with no delay."""
        if self._is_in_tick:
            self._is_in_tick = False
            self._pull(True)

    def take_changes(self, weight: float) -> tuple[list[Array], list[Array]]:
        """Chooses how much of the lag to show. Returns the slots that have moved, and those that have turned."""
        if self._registry.changes.movers or self._registry.changes.turned:
            self._pull(False)
        if teleported := self._registry.changes.teleported:
            self.stop_gliding(integers([item.slot for item in teleported if item.state is not None]))
            teleported.clear()
        if weight != self._weight:
            self._weight = weight
            self._note(self._sliding, self._turning)
        changes, self._moved, self._turned = (self._moved, self._turned), [], []
        return changes

    def stop_gliding(self, slots: Array) -> None:
        self._table.position_lag[slots] = self._table.shape_lag[slots] = 0
        self._note(slots, slots)

    def shown_positions(self, rows: Array | slice) -> Array:
        positions = self._table.position[rows]
        return positions + self._table.position_lag[rows] * self._weight if len(self._sliding) else positions

    def shown_shapes(self, rows: Array | slice) -> Array:
        shapes = self._table.shape[rows]
        return shapes + self._table.shape_lag[rows] * self._weight if len(self._turning) else shapes

    @np.errstate(all="ignore")  # a node at infinity is simply not seen
    def _pull(self, is_lag: bool) -> None:
        table, registry, moved, turned = self._table, self._registry, NO_SLOTS, NO_SLOTS
        if registry.changes.turned:
            listed, numbers = registry.take_turned()
            slots, poses = integers(listed), floats(numbers).reshape(-1, 5)
            moved = self._move(slots, poses[:, :2].copy().view(np.complex64)[:, 0], is_lag)
            turned = self._turn(slots, poses[:, 2:], is_lag)
        if registry.changes.movers:
            slots = np.array(registry.changes.mover_slots)
            positions = np.frombuffer(registry.read_movers(), complex).astype(np.complex64)
            polled, self._polls = self._move(slots, positions, is_lag), self._polls + 1
            moved = np.concatenate([moved, polled]) if len(moved) else polled
            if self._polls % _POLLS_BEFORE_REST == 0:
                for slot in slots[positions == table.earlier_position.take(slots)].tolist():
                    registry.items[slot].rest()
                table.earlier_position[slots] = positions
        if is_lag:
            self._sliding, self._turning = moved, turned
        self._note(moved, turned)
        if skews := registry.changes.skews:
            slots, table.has_skews = integers(list(skews)), True
            table.skew[slots] = list(skews.values())
            skews.clear()
            self._note(NO_SLOTS, slots)

    def _move(self, slots: Array, positions: Array, is_lag: bool) -> Array:
        """Returns the slots whose positions are new."""
        table, before = self._table, self._table.position.take(slots)
        for place, offset in self._offsets.items():
            if place.render_item is not None:
                positions = positions + (slots == place.render_item.slot) * np.complex64(complex(*offset))
        if not (is_new := positions != before).all():
            slots, positions, before = slots[is_new], positions[is_new], before[is_new]
        if is_lag:
            table.position_lag[slots] = (before - positions) * table.can_glide.take(slots)
        table.position[slots] = positions
        return slots

    def _turn(self, slots: Array, shapes: Array, is_lag: bool) -> Array:
        table, before = self._table, self._table.shape.take(slots, axis=0)
        lag = before - shapes
        is_new = (lag[:, 0] != 0) | (lag[:, 1] != 0) | (lag[:, 2] != 0)
        if is_lag:
            is_mirrored = (before[:, 1] * shapes[:, 1] < 0) | (before[:, 2] * shapes[:, 2] < 0)
            lag[:, 0] = (lag[:, 0] + pi) % tau - pi
            table.shape_lag[slots] = lag * (table.can_glide.take(slots) & is_new & ~is_mirrored)[:, None]
        table.shape[slots] = shapes
        return slots.compress(is_new)

    def _note(self, moved: Array, turned: Array) -> None:
        for noted, slots in (self._moved, moved), (self._turned, turned):
            if len(slots):
                noted.append(slots)
            if len(noted) > 16:  # many frames may pass with no picture
                noted[:] = [np.unique(np.concatenate(noted))]
