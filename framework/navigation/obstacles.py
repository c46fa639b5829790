"""`NavigationObstacle2D` and `NavigationObstacle3D`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from framework.canvas.node2d import Node2D
from framework.collision.limits import bounded_points, bounded_size, bounded_vector
from framework.core import Property, Vector2, Vector3
from framework.navigation.avoidance import Mover, Wall
from framework.navigation.boxes import Box
from framework.navigation.dimensions import bounded_points3, bounded_vector3, lifted
from framework.navigation.map import NavigationMap
from framework.navigation.member import Avoider
from framework.navigation.space import Space2D, Space3D
from framework.spatial.node3d import Node3D


class NavigationObstacle(Avoider):
    """Something that agents with avoidance steer round. Paths ignore it, unless it is baked into a mesh."""

    radius = Property(0.0, bounded_size, "_fw_avoidance_changed")
    """Of a circle that agents keep out of. This is the shape for an obstacle that moves."""
    avoidance_enabled = Property(True, bool, "_fw_avoidance_changed")
    """Whether agents steer round it."""
    affect_navigation_mesh = Property(False, bool)
    """Whether baking leaves a hole for it."""
    carve_navigation_mesh = Property(False, bool)
    """Whether that hole is its own size, with no `agent_radius` added."""

    if TYPE_CHECKING:  # each subclass has its own
        vertices: Any
        velocity: Any

    _fw_has_walls = False

    def _fw_scaled_radius(self) -> float:
        raise NotImplementedError

    def _fw_global_outline(self) -> list[Vector3]:
        raise NotImplementedError

    def _fw_scaled_height(self) -> float:
        return 0.0

    def _fw_set_up(self, mover: Mover) -> bool:
        mover.body, mover.priority, mover.velocity = self, 1.0, mover.level(lifted(self.velocity))
        self._fw_transform_changed()
        return self.avoidance_enabled

    def _fw_transform_changed(self) -> None:
        if self._fw_map is not None:
            self._fw_space.moved_obstacles[self] = None

    def _fw_measure(self) -> None:
        self._fw_hear_of_next_move()
        mover, node = self._fw_mover, cast(Any, self)
        mover.radius, mover.height = self._fw_scaled_radius(), self._fw_scaled_height()
        mover.bottom = lifted(node.global_position).y
        if self._fw_map is not None and (self.vertices or self._fw_has_walls):
            self._fw_map.walls, self._fw_has_walls = None, bool(self.vertices)

    def _fw_walls(self) -> list[Box]:
        corners, mover, boxes = [each.with_y(0) for each in self._fw_global_outline()], self._fw_mover, []
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            wall, box = Wall(), Box()
            wall.start, wall.end, box.item = start, end, wall
            wall.layers, wall.bottom, wall.height = mover.layers, mover.bottom, mover.height
            box.expand(start)
            box.expand(end)
            boxes.append(box)
        return boxes

    def _fw_left(self, map: NavigationMap) -> None:
        super()._fw_left(map)
        self._fw_space.moved_obstacles.pop(self, None)
        if self._fw_has_walls:
            map.walls = None


class NavigationObstacle2D(NavigationObstacle, Node2D):
    """A circle or an outline that 2D agents with avoidance steer round."""

    vertices = Property[tuple[Vector2, ...]]((), bounded_points, "_fw_avoidance_changed")
    """An outline that agents cannot cross. One that runs clockwise on screen keeps them out, and the other way, in."""
    velocity = Property(Vector2.ZERO, bounded_vector, "_fw_avoidance_changed")
    """How it is moving, so that agents get out of the way of its circle in time. This does not move it."""

    _fw_space_class = Space2D

    def _fw_scaled_radius(self) -> float:
        return self.radius * max(self.global_scale.abs())

    def _fw_global_outline(self) -> list[Vector3]:
        corners = [lifted(self.to_global(each)) for each in self.vertices]
        return corners if self.global_transform.determinant() > 0 else corners[::-1]


class NavigationObstacle3D(NavigationObstacle, Node3D):
    """An upright cylinder or prism that 3D agents with avoidance steer round."""

    vertices = Property[tuple[Vector3, ...]]((), bounded_points3, "_fw_avoidance_changed")
    """An outline that agents cannot cross. One that runs clockwise from above keeps them out, and the other way, in."""
    velocity = Property(Vector3.ZERO, bounded_vector3, "_fw_avoidance_changed")
    """How it is moving, so that agents get out of the way of its cylinder in time. This does not move it."""
    height = Property(1.0, bounded_size, "_fw_avoidance_changed")
    """Up from its origin. Agents that are above or below it ignore it."""
    use_3d_avoidance = Property(False, bool, "_fw_avoidance_changed")
    """Whether its `radius` is that of a ball, for the agents that have this setting, and for no others."""

    _fw_space_class = Space3D

    def _fw_scaled_radius(self) -> float:
        return self.radius * max(self.global_basis.get_scale().abs())

    def _fw_scaled_height(self) -> float:
        return self.height * self.global_basis.y.length()

    def _fw_global_outline(self) -> list[Vector3]:
        corners = [self.to_global(each.with_y(0)) for each in self.vertices]
        return corners if self.global_basis.z.cross(self.global_basis.x).y > 0 else corners[::-1]

    def _fw_set_up(self, mover: Mover) -> bool:
        mover.is_in_air = self.use_3d_avoidance
        return super()._fw_set_up(mover)
