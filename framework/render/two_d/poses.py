"""Keeps the table's local transforms up to date, and interpolates them between ticks."""

from __future__ import annotations

from collections.abc import Collection
from math import pi, tau
from struct import Struct
from typing import Any

import numpy as np

from framework.canvas import CanvasItem, Node2D
from framework.render.two_d.forest import Array
from framework.render.two_d.inheritance import Looks
from framework.render.two_d.table import Table

_POLLS_BEFORE_REST = 8


def _floats(values: list[float]) -> Array:
    return np.frombuffer(Struct(f"{len(values)}d").pack(*values))  # twice as fast as numpy's own conversion


def _is_plain(item: CanvasItem) -> bool:
    return type(item).get_transform is Node2D.get_transform


class Poses:
    """A node reports only its first move. From then until it rests it is polled, which is cheaper for both sides."""

    def __init__(self, table: Table, moved: set[Any], turned: set[Any], teleported: set[Any]) -> None:
        self.has_moved = self.has_turned = False
        self._table, self._moved, self._turned, self._teleported = table, moved, turned, teleported
        self._movers: dict[Any, int] = {}
        self._mover_slots: Array | None = None
        self._polls = 0
        self._tick_start: tuple[Array, Array] | None = None
        self._positions_lag = self._shapes_lag = False
        self._weight = 0.0

    def add(self, items: Collection[CanvasItem]) -> None:
        self._tick_start = None
        plain = [item for item in items if _is_plain(item)]
        slots = self._table.slots_of(plain)
        self._table.can_glide[slots] = True
        self._read_positions(plain, slots)
        self._read_shapes(plain)
        self._read_transforms([item for item in items if not _is_plain(item)])
        _listen(plain)

    def remove(self, item: object) -> None:
        if self._movers.pop(item, None) is not None:
            self._mover_slots = None

    def pull(self) -> None:
        """Reads whatever has moved."""
        if self._moved:
            newcomers = self._moved.difference(self._movers)
            self._moved.clear()
            self._read_transforms([item for item in newcomers if not _is_plain(item)])
            for item in sorted(filter(_is_plain, newcomers), key=self._table.slots.__getitem__):
                self._movers[item], self._mover_slots = self._table.slots[item], None
        if self._turned:
            self._read_shapes([item for item in self._turned if _is_plain(item)])
            self._turned.clear()
        if self._movers:
            if self._mover_slots is None:
                self._mover_slots = np.fromiter(self._movers.values(), np.intp, len(self._movers))
            self._read_positions(self._movers, self._mover_slots)

    def let_rest(self) -> None:
        """Now and then, stops polling the nodes that have not moved since the last time."""
        self._polls += 1
        if self._mover_slots is not None and self._polls % _POLLS_BEFORE_REST == 0:
            table, slots = self._table, self._mover_slots
            resting = [table.nodes[slot] for slot in slots[~table.has_moved[slots]].tolist()]
            table.has_moved[:] = False
            _listen(resting)
            for item in resting:
                self.remove(item)

    def begin_tick(self, is_interpolated: bool) -> None:
        self._teleported.clear()
        self._forget_lag()
        self._tick_start = None
        if is_interpolated:
            self.pull()
            self._tick_start = self._table.position.copy(), self._table.shape.copy()

    def end_ticks(self) -> None:
        """Notes how far the last tick moved each node. Movement at any other time is then shown with no delay."""
        if self._tick_start is None:
            return
        self.pull()
        table, (positions, shapes), self._tick_start = self._table, self._tick_start, None
        table.position_lag = (positions - table.position) * table.can_glide
        self._positions_lag, self._shapes_lag = bool(table.position_lag.any()), not np.array_equal(shapes, table.shape)
        if self._shapes_lag:
            is_mirrored = (shapes[:, 1] * table.shape[:, 1] < 0) | (shapes[:, 2] * table.shape[:, 2] < 0)
            table.shape_lag = (shapes - table.shape) * (table.can_glide & ~is_mirrored)[:, None]
            table.shape_lag[:, 0] = (table.shape_lag[:, 0] + pi) % tau - pi
        self._weight = -1.0

    def set_weight(self, weight: float, looks: Looks) -> None:
        """Chooses how much of the lag to show."""
        if self._weight < 0:
            self._table.position_lag[looks.never_gliding] = self._table.shape_lag[looks.never_gliding] = 0
        if self._teleported:
            slots = self._table.slots_of(self._teleported)
            self._table.position_lag[slots] = self._table.shape_lag[slots] = 0
            self._teleported.clear()
            self._weight = -1.0
        if weight != self._weight:
            self._weight = weight
            self._lag_changed()

    def shown_positions(self) -> Array:
        table = self._table
        return table.position + table.position_lag * self._weight if self._positions_lag else table.position

    def shown_shapes(self) -> Array:
        table = self._table
        return table.shape + table.shape_lag * self._weight if self._shapes_lag else table.shape

    def lag_of(self, slot: int) -> tuple[complex, list[float]]:
        """One node's whole lag, in position and in shape."""
        position = complex(self._table.position_lag[slot]) * self._positions_lag
        return position, (self._table.shape_lag[slot] * self._shapes_lag).tolist()

    def _forget_lag(self) -> None:
        self._lag_changed()
        self._positions_lag = self._shapes_lag = False

    def _lag_changed(self) -> None:
        self.has_moved |= self._positions_lag
        self.has_turned |= self._shapes_lag

    def _read_positions(self, nodes: Collection[Any], slots: Array) -> None:
        positions = np.empty(len(slots), np.complex64)
        positions.real, positions.imag = (
            _floats([each._fw.x for each in nodes]),
            _floats([each._fw.y for each in nodes]),
        )
        differs = positions != self._table.position.take(slots)
        if differs.any():
            self._table.position[slots] = positions
            self._table.has_moved[slots[differs]] = self.has_moved = True

    def _read_shapes(self, nodes: list[Any]) -> None:
        slots, shape = self._table.slots_of(nodes), self._table.shape
        shape[slots, 0] = _floats([each._fw.rotation for each in nodes])
        shape[slots, 1] = _floats([each._fw.scale.x for each in nodes])
        shape[slots, 2] = _floats([each._fw.scale.y for each in nodes])
        self.has_turned = True

    def _read_transforms(self, items: list[CanvasItem]) -> None:
        """For Controls, and other items that work out their own transform."""
        if items:
            slots, transforms = self._table.slots_of(items), [item.get_transform() for item in items]
            parts = _floats([value for each in transforms for column in each for value in (column.x, column.y)])
            x, y, origin = parts.view(complex).reshape(-1, 3).T
            shapes = np.stack([np.angle(x), abs(x), np.copysign(abs(y), (x.conj() * y).imag)], axis=1, dtype=np.float32)
            self.has_turned |= not np.array_equal(shapes, self._table.shape[slots])
            self._table.position[slots], self._table.shape[slots], self.has_moved = origin, shapes, True
            _listen(items)


def _listen(items: Collection[Any]) -> None:
    for item in items:
        item._fw.is_watched = True
