"""Keeps the table's local transforms up to date, and interpolates them between ticks."""

from __future__ import annotations

from math import pi, tau

import numpy as np

from framework.render.two_d.registry import Registry
from framework.render.two_d.table import NO_SLOTS, Array, Table, floats, integers


class Poses:
    def __init__(self, table: Table, registry: Registry) -> None:
        self._table, self._registry = table, registry
        # The slots whose shown positions, and shapes, have changed since the last picture.
        self._moved: list[Array] = []
        self._turned: list[Array] = []
        self._sliding = self._turning = NO_SLOTS  # those that lag
        self._is_in_tick = False
        self._weight = 0.0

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

    def _pull(self, is_lag: bool) -> None:
        if not self._registry.changes.movers:
            return
        table = self._table
        lists: tuple[list[int], list[float], list[int], list[float]] = [], [], [], []
        self._registry.poll(*lists)
        moved, positions = integers(lists[0]), floats(lists[1]).view(np.complex64)
        turned, shapes = integers(lists[2]), floats(lists[3]).reshape(-1, 3)
        if is_lag:
            self._sliding, self._turning, before = moved, turned, table.shape[turned]
            table.position_lag[moved] = (table.position.take(moved) - positions) * table.can_glide.take(moved)
            is_mirrored = (before[:, 1:] * shapes[:, 1:] < 0).any(axis=1)
            lag = (before - shapes) * (table.can_glide.take(turned) & ~is_mirrored)[:, None]
            lag[:, 0] = (lag[:, 0] + pi) % tau - pi
            table.shape_lag[turned] = lag
        table.position[moved], table.shape[turned] = positions, shapes
        self._note(moved, turned)

    def _note(self, moved: Array, turned: Array) -> None:
        for noted, slots in (self._moved, moved), (self._turned, turned):
            if len(slots):
                noted.append(slots)
            if len(noted) > 16:  # many frames may pass with no picture
                noted[:] = [np.unique(np.concatenate(noted))]
