"""The world matrix of each node that is drawn. Python sees only the nodes that moved, and numpy moves their heirs."""

from __future__ import annotations

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from framework.core import Transform3D
from framework.render.three_d.meshes import with_room
from framework.spatial import Node3D
from framework.spatial.moves import Changes, Moves
from framework.spatial.multimesh import transform_rows

WORLD = 0
"""The slot that is above every other."""


class Placer:
    """A slot for each node that is drawn, and for each 3D node above one."""

    def __init__(self, moves: Moves, changes: Changes) -> None:
        self._matrices = np.array([transform_rows(Transform3D.IDENTITY)], np.float32)
        self._locals = self._matrices.copy()
        self._above = np.zeros(1, np.intp)
        self._depths = np.zeros(1, np.intp)
        self._has_heirs = np.zeros(1, bool)
        self.count = 1
        self._free: list[int] = []
        self._moves, self._changes = moves, changes

    def slot_of(self, node: Node3D) -> int:
        slots, newcomers = self._changes.slots, []
        upper: Node3D | None = node
        while upper is not None and upper not in slots:
            newcomers.append(upper)
            upper = upper.get_parent_node_3d()
        slot = WORLD if upper is None else slots[upper]
        for each in reversed(newcomers):
            slot = slots[each] = self._new_slot(slot)
            self._changes.moved[each] = None
        return slot

    def release(self, slot: int) -> None:
        self._above[slot], self._has_heirs[slot] = WORLD, False
        self._free.append(slot)

    def update(self) -> NDArray[np.intp]:
        """Returns the slots whose matrix has changed."""
        known, moves = self._changes.slots, self._moves
        nodes = [node for node in self._changes.moved if node in known]
        self._changes.moved.clear()
        slots = np.array([known[node] for node in nodes], np.intp)
        if not nodes:
            return slots
        shown = map(moves.shown, nodes) if moves.lags else [node.transform for node in nodes]
        numbers = np.fromiter(chain.from_iterable(map(transform_rows, shown)), np.float32, 12 * len(nodes))
        self._locals[slots] = numbers.reshape(-1, 12)
        self._above[slots] = [WORLD if node._fw_top_level else known.get(node.get_parent(), WORLD) for node in nodes]
        if self._has_heirs[slots].any():
            slots = self._with_heirs(slots)
        depths = self._depths.take(slots)
        for depth in np.flatnonzero(np.bincount(depths)):
            level = slots[depths == depth]
            upper, own = self.matrices(self._above.take(level)), _gather(self._locals, level)
            placed = np.einsum("ijn,jkn->ikn", upper[:, :3], own)
            placed[:, 3] += upper[:, 3]
            for column, values in zip(self._matrices.T, placed.reshape(12, -1), strict=True):
                column[level] = values
        return slots

    def matrices(self, slots: NDArray[np.intp]) -> NDArray[np.float32]:
        """By row, column and slot: numpy is quickest with the long axis last."""
        return _gather(self._matrices, slots)

    def _with_heirs(self, slots: NDArray[np.intp]) -> NDArray[np.intp]:
        is_moved, above = np.zeros(self.count, bool), self._above[: self.count]
        is_moved[slots] = True
        for _ in range(int(self._depths.max()).bit_length()):  # each round looks twice as far up
            is_moved |= is_moved.take(above)
            above = above.take(above)
        return np.flatnonzero(is_moved)

    def _new_slot(self, above: int) -> int:
        slot = self._free.pop() if self._free else self.count
        self.count = max(self.count, slot + 1)
        if slot == len(self._above):
            self._matrices, self._locals, self._above, self._depths, self._has_heirs = (
                with_room(each, slot, by_columns=True)
                for each in (self._matrices, self._locals, self._above, self._depths, self._has_heirs)
            )
        self._depths[slot], self._has_heirs[above] = self._depths[above] + 1, True
        return slot


def _gather(matrices: NDArray[np.float32], slots: NDArray[np.intp]) -> NDArray[np.float32]:
    return matrices.T.take(slots, axis=1).reshape(3, 4, -1)
