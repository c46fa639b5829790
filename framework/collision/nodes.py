"""What bodies, areas and rays are in any number of dimensions. Each goes before `Node2D` or `Node3D` as a base.

They call `_fw_changed` when their layers, their mask or an area's switches change.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any, Self

from framework.collision.layers import layer_bit, layer_bits, with_layer
from framework.core import Property, Signal
from framework.core.errors import call_all
from framework.scene import Node


class CollisionNode(Node):
    """Looks for things on some layers, apart from its exceptions."""

    collision_mask = Property(1, layer_bits)
    """The layers that it looks for, one bit each."""

    _fw_exceptions: dict[Any, None] | None = None

    def get_collision_mask_value(self, layer_number: int) -> bool:
        """Whether it looks for a layer, numbered from 1."""
        return bool(self.collision_mask & layer_bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Starts or stops looking for a layer, numbered from 1."""
        self.collision_mask = with_layer(self.collision_mask, layer_number, value)

    def _fw_set_exception(self, node: Node, is_exception: bool) -> None:
        """An exception ends when either node is freed, so that it keeps neither alive."""
        key, exceptions = (self._fw, node._fw), self._fw_exceptions or {}
        self._fw_exceptions = exceptions
        if is_exception and not node._fw.is_freed:
            exceptions[node] = None
            for state in key:
                state.on_free(key, partial(self._fw_set_exception, node, False))
        else:
            exceptions.pop(node, None)
            for state in key:
                state.cancel_on_free(key)
        self._fw_exceptions_changed(node)

    def _fw_exceptions_changed(self, other: Any) -> None:
        self._fw_changed()


class CollisionObject(CollisionNode):
    """A body or an area."""

    collision_layer = Property(1, layer_bits)
    """The layers that it is on, one bit each."""

    def get_collision_layer_value(self, layer_number: int) -> bool:
        """Whether it is on a layer, numbered from 1."""
        return bool(self.collision_layer & layer_bit(layer_number))

    def set_collision_layer_value(self, layer_number: int, value: bool) -> None:
        """Joins or leaves a layer, numbered from 1."""
        self.collision_layer = with_layer(self.collision_layer, layer_number, value)

    def get_rid(self) -> Self:
        """Itself: wherever Godot takes an RID, pass the node."""
        return self


class PhysicsBody(CollisionObject):
    """Two bodies pass through each other if either has the other among its `_fw_exceptions`."""

    def add_collision_exception_with(self, body: PhysicsBody) -> None:
        """Lets the two pass through each other, whatever their layers."""
        if not isinstance(body, PhysicsBody):
            raise TypeError(f"only bodies can be collision exceptions, and {body!r} is not one")
        self._fw_set_exception(body, True)

    def remove_collision_exception_with(self, body: PhysicsBody) -> None:
        """Undoes `add_collision_exception_with`."""
        self._fw_set_exception(body, False)

    def get_collision_exceptions(self) -> list[Any]:
        """The bodies that it has been told to pass through."""
        return list(self._fw_exceptions or ())


class Area(CollisionObject):
    """Keeps the list of what is inside it. Its space tells it of each change, through `_fw_report_overlap`."""

    body_entered = Signal[Any]()
    body_exited = Signal[Any]()
    """Also emitted when the body, or this area, leaves the tree."""
    area_entered = Signal[Any]()
    area_exited = Signal[Any]()

    monitoring = Property(True, bool)
    """Whether it notices anything."""
    monitorable = Property(True, bool)
    """Whether other areas notice it."""

    _fw_overlapping: Mapping[Any, bool] = {}  # whether each is an area. It gets its own with its first visitor

    def get_overlapping_bodies(self) -> list[Any]:
        """The bodies, and in 2D the tile layers, inside it as of the last tick, in the order they came."""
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

    def overlaps_body(self, body: Node) -> bool:
        """Whether this body is one of them."""
        return self._fw_overlapping.get(body) is False

    def overlaps_area(self, area: Node) -> bool:
        """Whether this area is one of them."""
        return self._fw_overlapping.get(area) is True

    def _fw_report_overlap(self, node: Node, is_area: bool, is_inside: bool) -> None:
        """Emits a signal if this is news, so each entry has one exit."""
        if is_inside == (node in self._fw_overlapping):
            return
        inside: Any = self._fw_overlapping or {}
        self._fw_overlapping = inside
        if is_inside:
            inside[node] = is_area
            self._fw.emit("area_entered" if is_area else "body_entered", (node,))
        else:
            del inside[node]
            self._fw.emit("area_exited" if is_area else "body_exited", (node,))

    def _fw_end_overlaps(self) -> None:
        """Call as it leaves the tree."""
        call_all([partial(self._fw_report_overlap, *each, False) for each in self._fw_overlapping.items()])


class Cast(CollisionNode):
    """The settings of a node that looks along a line."""

    enabled = True
    """Whether it looks each tick."""
    exclude_parent = True
    """Whether it passes through its parent."""
    collide_with_bodies = True
    """Whether it finds bodies, and in 2D tiles."""
    collide_with_areas = False
    """Whether it finds areas."""

    def add_exception(self, node: Node) -> None:
        """Passes through this body or area from now on."""
        self._fw_set_exception(node, True)

    def remove_exception(self, node: Node) -> None:
        """Undoes `add_exception`."""
        self._fw_set_exception(node, False)

    def clear_exceptions(self) -> None:
        """Removes every exception."""
        for node in tuple(self._fw_exceptions or ()):
            self._fw_set_exception(node, False)


class RayCast(Cast):
    """A ray's settings."""

    hit_from_inside = False
    """Whether it hits a shape that it starts in, with a normal of zero."""
