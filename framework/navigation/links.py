"""`NavigationLink2D` and `NavigationLink3D`."""

from __future__ import annotations

from typing import Any, Generic

from framework.canvas.node2d import Node2D
from framework.collision.limits import bounded_vector
from framework.core import Property, Vector2, Vector3
from framework.navigation.dimensions import Vector, bounded_vector3, lifted
from framework.navigation.map import Link, NavigationMap
from framework.navigation.member import Walkway
from framework.navigation.polygons import Zone
from framework.navigation.space import Space2D, Space3D
from framework.spatial.node3d import Node3D


class NavigationLink(Walkway, Generic[Vector]):
    """Lets paths go straight from one place to another. An agent emits `link_reached`, and the game takes it across."""

    bidirectional = Property(True, bool, "_fw_outdate")
    """Whether it also leads from its end to its start."""

    def get_global_start_position(self: Any) -> Vector:
        """Where it starts, in the world."""
        return self.to_global(self.start_position)  # type: ignore[no-any-return]

    def set_global_start_position(self: Any, position: Vector) -> None:
        """Sets that."""
        self.start_position = self.to_local(position)

    def get_global_end_position(self: Any) -> Vector:
        """Where it ends, in the world."""
        return self.to_global(self.end_position)  # type: ignore[no-any-return]

    def set_global_end_position(self: Any, position: Vector) -> None:
        """Sets that."""
        self.end_position = self.to_local(position)

    def _fw_publish(self, map: NavigationMap, zone: Zone) -> None:
        start, end, zone.is_link = self.get_global_start_position(), self.get_global_end_position(), True
        map.put_link(self, Link(zone, lifted(start), lifted(end), self.bidirectional))

    def _fw_left(self, map: NavigationMap) -> None:
        map.put_link(self, None)


class NavigationLink2D(NavigationLink[Vector2], Node2D):
    """A jump, a ladder or a teleporter between two places in 2D. Each end must be within 4 pixels of a polygon."""

    start_position = Property(Vector2.ZERO, bounded_vector, "_fw_outdate")
    """In its own coordinates."""
    end_position = Property(Vector2.ZERO, bounded_vector, "_fw_outdate")
    """In its own coordinates."""

    _fw_space_class = Space2D


class NavigationLink3D(NavigationLink[Vector3], Node3D):
    """A jump, a ladder or a teleporter between two places in 3D. Each end must be within a metre of a polygon."""

    start_position = Property(Vector3.ZERO, bounded_vector3, "_fw_outdate")
    """In its own coordinates."""
    end_position = Property(Vector3.ZERO, bounded_vector3, "_fw_outdate")
    """In its own coordinates."""

    _fw_space_class = Space3D
