"""`Area2D`."""

from __future__ import annotations

from typing import Any

from framework.collision.limits import bounded, bounded_size, bounded_vector
from framework.collision.nodes import Area
from framework.core import Property, Signal, Vector2
from framework.physics.collision_object import CollisionObject2D
from framework.physics.fields import SpaceOverride
from framework.physics.overlaps import Overlaps
from framework.physics.proxy import Proxy
from framework.physics.shape_overlaps import ShapeOverlaps
from framework.physics.space import Space
from framework.scene import Node


class Area2D(Area, CollisionObject2D):
    """Notices the bodies, tile layers and areas inside it whose layers are in its `collision_mask`.

    Signals fire after each tick's `_physics_process`, and a handler may free or change anything. Each entry has one
    exit, which comes at once if either side leaves the tree.
    """

    body_shape_entered = Signal[Any, Any, int, int]()
    """One of a body's shapes has entered one of its own: the body or a tile's cell, the body, and the two indices."""
    body_shape_exited = Signal[Any, Any, int, int]()
    area_shape_entered = Signal[Any, Any, int, int]()
    area_shape_exited = Signal[Any, Any, int, int]()

    input_pickable = True

    priority = Property(0, int, "_fw_field_changed")
    """Where areas overlap, a higher one has its say on gravity and damping first; among equals, the newest."""
    gravity_space_override = Property(SpaceOverride.DISABLED, SpaceOverride, "_fw_override_changed")
    """What its gravity does to that of the bodies inside it, whether or not it is `monitoring`."""
    gravity = Property(980.0, bounded, "_fw_field_changed")
    """In pixels a second squared."""
    gravity_direction = Property(Vector2.DOWN, bounded_vector, "_fw_field_changed")
    """Multiplies `gravity`. It does not turn with the area."""
    gravity_point = Property(False, bool, "_fw_field_changed")
    """Whether it pulls towards `gravity_point_center` instead."""
    gravity_point_center = Property(Vector2.DOWN, bounded_vector, "_fw_field_changed")
    """In its own coordinates."""
    gravity_point_unit_distance = Property(0.0, bounded_size, "_fw_field_changed")
    """Where the pull is `gravity`, and from which it falls off with the square of the distance. 0 keeps it even."""
    linear_damp_space_override = Property(SpaceOverride.DISABLED, SpaceOverride, "_fw_override_changed")
    """What its `linear_damp` does to the world's."""
    linear_damp = Property(0.1, bounded_size, "_fw_field_changed")
    """The share of its speed that a rigid body loses each second."""
    angular_damp_space_override = Property(SpaceOverride.DISABLED, SpaceOverride, "_fw_override_changed")
    """What its `angular_damp` does to the world's."""
    angular_damp = Property(1.0, bounded_size, "_fw_field_changed")
    """The same for turning."""

    _fw_is_field = False

    def _fw_field_changed(self) -> None:
        """Each step reads these afresh."""

    def _fw_override_changed(self) -> None:
        overrides = self.gravity_space_override, self.linear_damp_space_override, self.angular_damp_space_override
        self._fw_is_field = any(overrides)
        if (proxy := self._fw_physics_proxy) is not None and self._fw_is_field:
            proxy.space.fields[proxy] = None
        elif proxy is not None:
            proxy.space.fields.pop(proxy, None)

    def _fw_report_with_shapes(self, space: Space, node: Node, is_area: bool, is_inside: bool) -> None:
        try:
            self._fw_report_overlap(node, is_area, is_inside)
        finally:
            space.tree.service(ShapeOverlaps).compare(self, node, is_area)

    def _fw_make_proxy(self) -> Proxy:
        self.get_tree().service(Overlaps)
        proxy = Proxy(self, is_area=True, is_mobile=True)
        if self._fw_is_field:
            proxy.space.fields[proxy] = None
        return proxy

    def _fw_active_layers(self) -> tuple[int, int]:
        layer, mask = super()._fw_active_layers()
        return layer, mask if self.monitoring else 0

    def _fw_exit_tree(self) -> None:
        if self._fw_is_field and (proxy := self._fw_physics_proxy) is not None:
            del proxy.space.fields[proxy]
        try:
            super()._fw_exit_tree()
        finally:
            self._fw_end_overlaps()  # any that a handler freed in the meantime
