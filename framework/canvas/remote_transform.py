"""`RemoteTransform2D`."""

# kernel
from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.canvas.node2d import Node2D
from framework.canvas.placement import Placement
from framework.core import NodePath, Property, Transform2D
from framework.core.errors import call_all

if TYPE_CHECKING:
    from framework.scene import SceneTree

_NAMES = {False: ("transform", "position"), True: ("global_transform", "global_position")}


class RemoteTransform2D(Node2D):
    """Moves another Node2D whenever it moves itself, as if that were its child: a camera that outlives the player."""

    remote_path = Property[str](NodePath(), NodePath)
    """The node to move. One that is missing, or is above or below it, is left alone."""
    use_global_coordinates = Property(True, bool)
    """Whether it hands on its global transform, or its local one."""
    update_position = Property(True, bool)
    """Whether it sets the node's position."""
    update_rotation = Property(True, bool)
    """Whether it sets the node's rotation and skew."""
    update_scale = Property(True, bool)
    """Whether it sets the node's scale."""

    _fw_target: Placement | None = None
    _fw_pending: dict[RemoteTransform2D, None] | None = None

    def force_update_cache(self) -> None:
        """Looks for its node again and moves it, as after another has taken that path."""
        self._fw_changed()

    def _fw_changed(self) -> None:
        self._fw_target = None
        self._fw_moved()

    def _fw_moved(self) -> None:
        if self._fw_pending is not None:
            self._fw_pending[self] = None

    def _fw_find_target(self) -> Placement | None:
        node = self.get_node_or_null(self.remote_path) if self.remote_path else None
        if not isinstance(node, Node2D) or node is self or node.is_ancestor_of(self) or self.is_ancestor_of(node):
            return None
        return node._fw

    def _fw_push(self) -> None:
        place: Placement = self._fw
        state: Placement | None = self._fw_target
        if not place.is_inside_tree:
            return
        place.cache()
        place.watch(self._fw_moved)
        if state is None or not state.is_inside_tree:
            state = self._fw_target = self._fw_find_target()
            if state is None:
                return
        target: Any = state.node
        turns, scales = self.update_rotation, self.update_scale
        transform, position = _NAMES[self.use_global_coordinates]
        if turns and scales and self.update_position and self.use_global_coordinates:
            target.global_transform = place.global_transform()
        elif turns or scales:
            own = getattr(self, transform)
            if not (turns and scales and self.update_position):
                theirs = getattr(target, transform)
                turned, origin = own if turns else theirs, (own if self.update_position else theirs).origin
                scale = (own if scales else theirs).get_scale()
                own = Transform2D.compose(origin, turned.get_rotation(), scale, turned.get_skew())
            setattr(target, transform, own)
        elif self.update_position:
            setattr(target, position, getattr(self, position))

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_pending = self.get_tree().service(Remotes).pending
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw.unwatch(self._fw_moved)
        self.get_tree().service(Remotes).pending.pop(self, None)
        self._fw_pending = self._fw_target = None


class Remotes:
    """Those that have moved. They act together, as each tick ends and at three points of a frame."""

    def __init__(self, tree: SceneTree) -> None:
        self.pending: dict[RemoteTransform2D, None] = {}
        self._tree = tree
        tree.physics_stepped.connect(self._flush_after_physics)
        for signal in (tree.frame_started, tree.timers_stepped, tree.frame_ended):
            signal.connect(self.flush)

    def _flush_after_physics(self) -> None:
        self.flush()
        self._tree.root.call_deferred(self.flush)  # for those that the physics step has yet to move

    def flush(self) -> None:
        done: set[RemoteTransform2D] = set()  # two may move each other
        while due := [each for each in self.pending if each not in done]:
            done.update(due)
            for each in due:
                del self.pending[each]
            call_all([each._fw_push for each in due])
