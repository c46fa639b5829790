"""`Area3D`."""

from __future__ import annotations

from functools import partial
from typing import Any

from framework.collision.nodes import Area
from framework.core.errors import call_all
from framework.scene import Node, SceneTree
from framework.spatial.physics.bodies import CollisionObject3D
from framework.spatial.world import World3D


class Area3D(Area, CollisionObject3D):
    """Notices the bodies and areas that overlap it, after each tick. It stops nothing."""

    _fw_is_area = True

    def overlaps_body(self, body: Node) -> bool:
        """Whether this body, or area, is in it."""
        return body in self._fw_overlapping

    overlaps_area = overlaps_body  # type: ignore[assignment]

    def _fw_would_notice(self, other: CollisionObject3D) -> bool:
        is_hidden = isinstance(other, Area3D) and not other.monitorable
        return bool(self.monitoring and self.collision_mask & other.collision_layer) and not is_hidden

    def _fw_report_overlap(self, node: Any, is_area: bool, is_inside: bool) -> None:
        if not is_inside:
            node._fw_noticed_by.pop(self, None)
        elif self._fw_physics_space and node._fw_physics_space:
            node._fw_noticed_by[self] = None
        else:  # an earlier handler has removed one of them
            return
        super()._fw_report_overlap(node, is_area, is_inside)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_tree().service(_Overlaps)

    def _fw_exit_tree(self) -> None:
        try:
            super()._fw_exit_tree()
        finally:
            self._fw_end_overlaps()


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
                for each in space.overlapping(shape._fw_solid, space.grids(node._fw_is_area, True), None, {node}):
                    touching[each._fw_collider] = None
            for other in (*node._fw_noticed_by, *getattr(node, "_fw_overlapping", ()), *touching):
                for area, visitor in ((node, other), (other, node)):
                    if isinstance(area, Area3D):
                        verdicts[area, visitor] = other in touching and area._fw_would_notice(visitor)
        call_all(
            partial(area._fw_report_overlap, visitor, visitor._fw_is_area, is_inside)
            for (area, visitor), is_inside in sorted(verdicts.items(), key=lambda verdict: verdict[1])
            if is_inside != (visitor in area._fw_overlapping)
        )
