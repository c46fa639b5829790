"""`Area3D`."""

from __future__ import annotations

from typing import Any

from framework.core import Property, Signal
from framework.scene import Node, SceneTree
from framework.spatial.physics.bodies import CollisionObject3D
from framework.spatial.world import World3D


class Area3D(CollisionObject3D):
    """Notices the bodies and areas that overlap it, after each tick. It stops nothing."""

    body_entered = Signal[Any]()
    body_exited = Signal[Any]()
    """Also emitted when the body, or this area, leaves the tree."""
    area_entered = Signal[Any]()
    area_exited = Signal[Any]()

    monitoring = Property(True)
    """Whether it notices anything."""
    monitorable = Property(True)
    """Whether other areas notice it."""

    _fw_is_area = True
    _fw_noticed: dict[CollisionObject3D, None] | tuple[()] = ()

    def get_overlapping_bodies(self) -> list[Any]:
        """The bodies in it, as of the last tick."""
        return [each for each in self._fw_noticed if not each._fw_is_area]

    def get_overlapping_areas(self) -> list[Any]:
        """The areas in it, as of the last tick."""
        return [each for each in self._fw_noticed if each._fw_is_area]

    def has_overlapping_bodies(self) -> bool:
        """Whether any body is in it."""
        return any(not each._fw_is_area for each in self._fw_noticed)

    def has_overlapping_areas(self) -> bool:
        """Whether any area is in it."""
        return any(each._fw_is_area for each in self._fw_noticed)

    def overlaps_body(self, body: Node) -> bool:
        """Whether this body, or area, is in it."""
        return body in self._fw_noticed

    overlaps_area = overlaps_body

    def _fw_would_notice(self, other: CollisionObject3D) -> bool:
        is_hidden = isinstance(other, Area3D) and not other.monitorable
        return bool(self.monitoring and self._fw_collision_mask & other._fw_collision_layer) and not is_hidden

    def _fw_note_overlap(self, other: CollisionObject3D, is_inside: bool) -> None:
        noticed = self._fw_noticed
        if not isinstance(noticed, dict) or is_inside == (other in noticed):
            return
        if not is_inside:
            del noticed[other], other._fw_noticed_by[self]
            (self.area_exited if other._fw_is_area else self.body_exited).emit(other)
        elif self._fw_physics_space and other._fw_physics_space:  # an earlier handler may have removed either
            noticed[other] = other._fw_noticed_by[self] = None
            (self.area_entered if other._fw_is_area else self.body_entered).emit(other)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_noticed = {}
        self.get_tree().service(_Overlaps)

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        for other in tuple(self._fw_noticed):
            self._fw_note_overlap(other, False)


class _Overlaps:
    """Looks only at what has changed, so resting areas cost nothing."""

    def __init__(self, tree: SceneTree) -> None:
        self._physics_space = tree.service(World3D).space
        self._tree = tree
        tree.physics_stepped.connect(self._update)

    def _update(self) -> None:
        if self._tree.paused:
            return
        space = self._physics_space
        space.grids()
        disturbed, space.disturbed = space.disturbed, {}
        # Everything is worked out before any handler can move things.
        verdicts: dict[tuple[Area3D, CollisionObject3D], bool] = {}
        for node in disturbed:
            touching: dict[CollisionObject3D, None] = {}
            for shape in node._fw_placed_shapes:
                for each in space.overlapping(shape._fw_solid, space.grids(node._fw_is_area, True), None, (node,)):
                    touching[each._fw_collider] = None
            for other in (*node._fw_noticed_by, *getattr(node, "_fw_noticed", ()), *touching):
                for area, visitor in ((node, other), (other, node)):
                    if isinstance(area, Area3D):
                        verdicts[area, visitor] = other in touching and area._fw_would_notice(visitor)
        for (area, visitor), is_inside in sorted(verdicts.items(), key=lambda verdict: verdict[1]):
            area._fw_note_overlap(visitor, is_inside)
