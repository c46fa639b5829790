"""The world matrix of each node that is drawn. Python sees only the nodes that moved, and numpy moves their heirs."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.core import Transform3D
from framework.render.three_d.meshes import with_room
from framework.scene.state import NodeState
from framework.spatial.multimesh import transform_rows
from framework.spatial.placement import Moves, Placement3D

WORLD = 0
"""The slot that is above every other."""


class Changes:
    """What one renderer has still to catch up with. It never looks at the other nodes."""

    def __init__(self) -> None:
        self.altered: dict[Any, None] = {}  # nodes
        self.moved: dict[Placement3D, None] = {}
        self.slots: dict[NodeState | None, int] = {}
        self.vacated: list[int] = []

    def forget(self, place: Placement3D) -> None:
        self.altered.pop(place.node, None)
        self.moved.pop(place, None)
        if place in self.slots:
            self.vacated.append(self.slots.pop(place))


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

    def slot_of(self, place: Placement3D) -> int:
        slots, newcomers = self._changes.slots, []
        upper: NodeState | None = place
        while isinstance(upper, Placement3D) and upper not in slots:
            newcomers.append(upper)
            upper = upper.parent
        slot = slots.get(upper, WORLD)
        for each in reversed(newcomers):
            slot = slots[each] = self._new_slot(slot)
            self._changes.moved[each] = None
        return slot

    def release(self, slot: int) -> None:
        self._above[slot], self._has_heirs[slot] = WORLD, False
        self._free.append(slot)

    def update(self) -> NDArray[np.intp]:
        """Returns the slots whose matrix has changed."""
        known = self._changes.slots
        places = [place for place in self._changes.moved if place in known]
        self._changes.moved.clear()
        slots = np.array([known[place] for place in places], np.intp)
        if not places:
            return slots
        self._locals[slots] = np.fromiter(self._moves.rows_shown(places), np.float32, 12 * len(places)).reshape(-1, 12)
        self._above[slots] = [known.get(place.above(), WORLD) for place in places]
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
