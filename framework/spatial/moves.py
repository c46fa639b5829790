"""Which 3D nodes have moved, and how far their picture lags behind a move that was made in a tick."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Basis, Transform3D, Vector3
from framework.scene import SceneTree
from framework.scene.interpolation import lag_weight

if TYPE_CHECKING:
    from framework.spatial.instances import GeometryInstance3D
    from framework.spatial.node3d import Node3D

MoveLog = dict["Node3D", tuple[Basis, Vector3] | None]
"""Where each node was before it began to move, or None if it jumped."""


class Changes:
    """What one renderer has still to catch up with. It never looks at the other nodes."""

    def __init__(self) -> None:
        self.altered: dict[GeometryInstance3D, None] = {}
        self.moved: dict[Node3D, Any] = {}
        self.slots: dict[Any, int] = {}  # where the renderer keeps each node that it places
        self.vacated: list[int] = []

    def forget(self, node: Any) -> None:
        self.altered.pop(node, None)
        self.moved.pop(node, None)
        if node in self.slots:
            self.vacated.append(self.slots.pop(node))


class _Lag(NamedTuple):
    offset: Vector3
    before: Basis
    after: Basis


class Moves:
    """Only what the last tick did is smoothed. So mouse look and tracked poses, which come between ticks, never lag."""

    def __init__(self, tree: SceneTree) -> None:
        self.log: MoveLog = {}
        self.renderers: list[Changes] = []
        self.lags: dict[Node3D, _Lag] = {}
        self._carriers: dict[Node3D, Node3D] = {}
        self._tree, self._has_ticked, self._weight = tree, False, 0.0
        tree.physics_frame.connect(self._begin_tick)
        tree.process_frame.connect(self._end_ticks)

    def flush(self) -> None:
        """Tells the renderers."""
        self._report(self.log)
        self.log.clear()

    def jump(self, node: Node3D) -> None:
        self.log[node] = None
        self.lags.pop(node, None)

    def carry(self, node: Node3D, carrier: Node3D | None) -> None:
        """Has a node lag as another does, although it is not below it. None ends that."""
        self._carriers.pop(node, None)
        if carrier is not None:
            self._carriers[node] = carrier
        self.jump(node)

    def forget(self, node: Node3D) -> None:
        self.log.pop(node, None)
        self.lags.pop(node, None)
        for changes in self.renderers:
            changes.forget(node)

    def shown(self, node: Node3D) -> Transform3D:
        """Its local transform as it is drawn."""
        if self._carriers and self.lags and (carrier := self._carriers.get(node)) and not node.is_ancestor_of(carrier):
            return self._carried(node, carrier)
        if (lag := self.lags.get(node)) is None:
            return node.transform
        basis = node.basis
        if lag.before is not lag.after and basis == lag.after:
            basis = _blend(basis, lag.before, self._weight)
        return tuple.__new__(Transform3D, (basis, node._fw_local_position + lag.offset * self._weight))

    def _carried(self, node: Node3D, carrier: Node3D) -> Transform3D:
        held_at = carrier.global_transform.affine_inverse() * node.global_transform
        placed, above = carrier.get_global_transform_interpolated() * held_at, node._fw_inherits_from()
        return placed if above is None else above.get_global_transform_interpolated().affine_inverse() * placed

    def _begin_tick(self) -> None:
        self._has_ticked = True
        self._report(self.lags)
        self.lags.clear()
        self.flush()

    def _end_ticks(self) -> None:
        self._weight = lag_weight(self._tree)
        if self._has_ticked and self._weight:
            for node, was in self.log.items():
                if was is not None and node._fw_is_interpolated():
                    self.lags[node] = _Lag(was[1] - node._fw_local_position, was[0], node.basis)
        self._has_ticked = False
        self._report(self.lags)

    def _report(self, moved: dict[Node3D, Any]) -> None:
        for changes in self.renderers:
            changes.moved.update(moved)


def _blend(basis: Basis, to: Basis, weight: float) -> Basis:
    """Near enough to `slerp` for one tick's turn, and far quicker. An about-turn is shown at once."""
    axes = []
    for a, b in zip(basis, to, strict=True):
        if a.dot(b) < 0:
            return basis
        between, length = a.lerp(b, weight), a.length()
        axes.append(between * ((length + (b.length() - length) * weight) / (between.length() or 1)))
    return tuple.__new__(Basis, axes)
