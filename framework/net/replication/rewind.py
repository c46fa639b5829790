"""Puts nodes where they were in a client's view, and then exactly back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from framework.canvas.remote_transform import Remotes
from framework.collision.nodes import CollisionObject
from framework.net.replication.synced_state import Sample, Slot
from framework.physics import CharacterBody2D
from framework.physics.rider import Riders
from framework.physics.tile_body import TileBody
from framework.spatial.placement import Placement3D

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.state import NodeState

Placing = list[tuple[Slot, Any]]
_POSE_2D = "position", "rotation", "scale", "skew"


def find_placing(slots: Iterable[Slot], start: Sample, end: Sample, weight: float) -> Placing:
    """The values, between two samples, of those slots that place a node."""
    values = zip(slots, start.values, end.values, strict=True)
    return [(slot, slot.blend(a, b, weight)) for slot, a, b in values if slot.is_placing]


class Rewind(ExitStack):
    """Inside a `with`, it moves nodes, and they carry and push nothing.

    Areas notice nothing either, since they look only as a tick ends.
    """

    def __init__(self, tree: SceneTree) -> None:
        super().__init__()
        self._riders, self._remotes = tree.service(Riders), tree.service(Remotes)
        self._values: dict[Slot, Any] = {}
        self._poses: dict[NodeState, Callable[[], None]] = {}

    def __enter__(self) -> Rewind:
        self._remotes.flush()
        self.callback(setattr, self._riders, "only", self._riders.only)
        self.callback(self._restore)
        self._riders.only = ()
        return self

    def place(self, placing: Placing) -> None:
        for slot, value in placing:
            if not slot.holder.is_freed and (now := slot.read()) != value:
                self._values.setdefault(slot, now)
                self.remember(slot.holder.node)
                with suppress(ValueError):  # as a client's setter would have refused this blend
                    slot.write(value)
        self._remotes.flush()

    def remember(self, node: Node) -> None:
        """Call before moving a node. Setting a global position or an angle back would not give the very same bits."""
        if node._fw not in self._poses:
            self._poses[node._fw] = _save_pose(node)

    def hide(self, root: Node) -> None:
        """Takes it, and all below it, out of the reach of queries."""
        for node in root.walk():
            if isinstance(node, CollisionObject | TileBody):
                slot = Slot(node, "collision_enabled" if isinstance(node, TileBody) else "collision_layer")
                self.callback(slot.write, slot.read())
                slot.write(0)

    def let_move(self, pawn: Node | None) -> None:
        """From now on, and on their way back, platforms do carry and push this pawn. In 3D they never push."""
        self._riders.only = (pawn._fw_mover,) if isinstance(pawn, CharacterBody2D) else ()

    def _restore(self) -> None:
        for slot, value in reversed(self._values.items()):
            slot.write(value)
        for state, restore in self._poses.items():
            if not state.is_freed:
                restore()
        self._remotes.flush()


def _save_pose(node: Any) -> Callable[[], None]:
    if isinstance(node._fw, Placement3D):
        spare = Placement3D()
        spare.copy_from(node._fw)
        return partial(node._fw.copy_from, spare)
    return partial(_set_pose_2d, node, [getattr(node, name) for name in _POSE_2D])


def _set_pose_2d(node: Node, values: list[Any]) -> None:
    for name, value in zip(_POSE_2D, values, strict=True):
        if getattr(node, name) != value:
            setattr(node, name, value)
