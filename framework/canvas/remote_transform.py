"""`RemoteTransform2D`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.canvas.node2d import Node2D
from framework.core import NodePath, Property, Transform2D
from framework.core.errors import call_all

if TYPE_CHECKING:
    from framework.scene import SceneTree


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

    def force_update_cache(self) -> None:
        """Moves the node again though nothing has moved, as after another has taken its path."""
        self._fw_changed()

    def _fw_changed(self) -> None:
        if self._fw.is_inside_tree:
            self.get_tree().service(_Remotes).pending[self] = None

    def _fw_push(self) -> None:
        if not self._fw.is_inside_tree:
            return
        self._fw.cache()
        self._fw.watch(self._fw_changed)
        target = self.get_node_or_null(self.remote_path) if self.remote_path else None
        if (
            not isinstance(target, Node2D)
            or target is self
            or target.is_ancestor_of(self)
            or self.is_ancestor_of(target)
        ):
            return
        prefix = "global_" if self.use_global_coordinates else ""
        if self.update_rotation or self.update_scale:
            own, theirs = getattr(self, f"{prefix}transform"), getattr(target, f"{prefix}transform")
            turned, scaled = own if self.update_rotation else theirs, own if self.update_scale else theirs
            origin = (own if self.update_position else theirs).origin
            placed = Transform2D.compose(origin, turned.get_rotation(), scaled.get_scale(), turned.get_skew())
            setattr(target, f"{prefix}transform", placed)
        elif self.update_position:
            setattr(target, f"{prefix}position", getattr(self, f"{prefix}position"))

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw.unwatch(self._fw_changed)
        self.get_tree().service(_Remotes).pending.pop(self, None)


class _Remotes:
    """Those that have moved. They act together, as each tick ends and at three points of a frame."""

    def __init__(self, tree: SceneTree) -> None:
        self.pending: dict[RemoteTransform2D, None] = {}
        self._tree = tree
        tree.physics_stepped.connect(self._flush_after_physics)
        for signal in (tree.frame_started, tree.timers_stepped, tree.frame_ended):
            signal.connect(self._flush)

    def _flush_after_physics(self) -> None:
        self._flush()
        self._tree.root.call_deferred(self._flush)

    def _flush(self) -> None:
        done: set[RemoteTransform2D] = set()  # two may move each other
        while due := [each for each in self.pending if each not in done]:
            done.update(due)
            for each in due:
                del self.pending[each]
            call_all([each._fw_push for each in due])
