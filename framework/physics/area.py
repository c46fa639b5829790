"""`Area2D`."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from framework.canvas.node2d import Node2D
from framework.core import Property, Signal
from framework.physics.collision_object import CollisionObject2D
from framework.physics.overlaps import Overlaps
from framework.physics.proxy import Proxy


class Area2D(CollisionObject2D):
    """Notices the bodies, tile layers and areas inside it whose layers are in its `collision_mask`.

    Signals fire after each tick's `_physics_process`, and a handler may free or change anything. Each entry has one
    exit, which comes at once if either side leaves the tree.
    """

    body_entered = Signal[Any]()
    body_exited = Signal[Any]()
    area_entered = Signal[Any]()
    area_exited = Signal[Any]()

    monitoring = Property(True, bool)
    """Whether it notices anything."""
    monitorable = Property(True, bool)
    """Whether other areas notice it."""
    _fw_input_pickable = True

    def get_overlapping_bodies(self) -> list[Any]:
        """The bodies and tile layers inside it as of the last tick, in the order they came."""
        return [node for node, is_area in self._fw_overlapping.items() if not is_area]

    def get_overlapping_areas(self) -> list[Any]:
        """The areas inside it as of the last tick, in the order they came."""
        return [node for node, is_area in self._fw_overlapping.items() if is_area]

    def has_overlapping_bodies(self) -> bool:
        """Whether there are any such bodies."""
        return False in self._fw_overlapping.values()

    def has_overlapping_areas(self) -> bool:
        """Whether there are any such areas."""
        return True in self._fw_overlapping.values()

    def overlaps_body(self, body: Node2D) -> bool:
        """Whether this body is one of them."""
        return self._fw_overlapping.get(body) is False

    def overlaps_area(self, area: Area2D) -> bool:
        """Whether this area is one of them."""
        return self._fw_overlapping.get(area) is True

    @cached_property
    def _fw_overlapping(self) -> dict[Node2D, bool]:
        return {}

    def _fw_make_proxy(self) -> Proxy:
        self.get_tree().service(Overlaps)
        return Proxy(self, is_area=True, is_mobile=True)

    def _fw_active_layers(self) -> tuple[int, int]:
        layer, mask = super()._fw_active_layers()
        return layer, mask if self.monitoring else 0

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        for node, is_area in list(self._fw_overlapping.items()):  # any that a handler freed in the meantime
            self._fw_report_overlap(node, is_area, False)

    def _fw_report_overlap(self, node: Node2D, is_area: bool, is_inside: bool) -> None:
        if is_inside == (node in self._fw_overlapping):
            return
        if is_inside:
            self._fw_overlapping[node] = is_area
            (self.area_entered if is_area else self.body_entered).emit(node)
        else:
            del self._fw_overlapping[node]
            (self.area_exited if is_area else self.body_exited).emit(node)
