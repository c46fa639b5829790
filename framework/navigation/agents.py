"""`NavigationAgent2D` and `NavigationAgent3D`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from framework.canvas.node2d import Node2D
from framework.collision.layers import layer_bit, layer_bits, with_layer
from framework.collision.limits import bounded, bounded_size
from framework.core import Color, Property, Signal, Vector2, Vector3
from framework.navigation.avoidance import Mover
from framework.navigation.dimensions import Vector, checked_point, lowered
from framework.navigation.follower import NO_ROUTE, PathFollower
from framework.navigation.map import NavigationMap
from framework.navigation.member import Avoider
from framework.navigation.queries import as_count
from framework.navigation.space import Space2D, Space3D
from framework.spatial.node3d import Node3D

_AVOIDS = "_fw_avoidance_changed"


def _share(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError("it must be from 0 to 1")
    return float(value)


class NavigationAgent(PathFollower[Vector], Avoider):
    """Finds a path for its parent and, with `avoidance_enabled`, a velocity that keeps it clear of others."""

    velocity_computed = Signal[Any]()
    """With `avoidance_enabled`, emitted with a safe velocity in each tick, after every `_physics_process`."""

    avoidance_enabled = Property(False, bool, _AVOIDS)
    """Whether it avoids other agents and obstacles, and they avoid it."""
    avoidance_mask = Property(1, layer_bits, _AVOIDS)
    """The avoidance layers that it keeps clear of, one bit each."""
    avoidance_priority = Property(1.0, _share, _AVOIDS)
    """From 0 to 1. It does not give way to agents with a lower one."""
    max_neighbors = Property(10, as_count, _AVOIDS)
    """How many of the nearest it avoids."""
    time_horizon_agents = Property(1.0, bounded_size, _AVOIDS)
    """How many seconds ahead it avoids agents and round obstacles."""
    time_horizon_obstacles = Property(0.0, bounded_size, _AVOIDS)
    """How many seconds ahead it avoids the outlines of obstacles."""
    debug_enabled = Property(False, bool, "_fw_debug_changed")
    """Whether its path is drawn even without `--debug-navigation`. It never is in a frozen game."""
    debug_use_custom = Property(False, bool)
    """Whether that is done with the settings below."""
    debug_path_custom_color = Property(Color.WHITE)
    """The colour of its path."""
    debug_path_custom_point_size = Property(4.0, bounded_size)
    """The size of the mark at each point."""

    if TYPE_CHECKING:  # each subclass has its own
        radius: Property[float]
        max_speed: Property[float]
        neighbor_distance: Property[float]

    _fw_wanted: Any
    _fw_is_wanted_new = False

    @property
    def velocity(self) -> Vector:
        """The velocity that its parent wants, for avoidance. It counts only while the agent has a target."""
        return self._fw_wanted  # type: ignore[no-any-return]

    @velocity.setter
    def velocity(self, velocity: Vector | tuple[float, ...]) -> None:
        wanted = checked_point(velocity, self._fw_is_flat)
        self._fw_wanted = lowered(wanted, self._fw_is_flat)
        self._fw_is_wanted_new = self._fw_is_finished or self._fw_map is None
        if not self._fw_is_wanted_new:
            self._fw_mover.wanted = wanted

    def set_velocity(self, velocity: Vector) -> None:
        """Sets `velocity`."""
        self.velocity = velocity

    def set_velocity_forced(self, velocity: Vector) -> None:
        """Replaces the velocity that others expect of it, as after a teleport."""
        forced = checked_point(velocity, self._fw_is_flat)
        if self._fw_map is not None:
            self._fw_mover.velocity = self._fw_mover.level(forced)

    def get_avoidance_mask_value(self, mask_number: int) -> bool:
        """Whether it avoids a layer, numbered from 1."""
        return bool(self.avoidance_mask & layer_bit(mask_number))

    def set_avoidance_mask_value(self, mask_number: int, value: bool) -> None:
        """Starts or stops avoiding a layer, numbered from 1."""
        self.avoidance_mask = with_layer(self.avoidance_mask, mask_number, value)

    def _fw_set_up(self, mover: Mover) -> bool:
        mover.agent, mover.body, mover.is_flat = self._fw, self._fw_body, self._fw_is_flat
        mover.mask, mover.priority = self.avoidance_mask, self.avoidance_priority
        mover.radius, mover.max_speed = self.radius, self.max_speed
        mover.sight, mover.max_neighbors = self.neighbor_distance, self.max_neighbors
        mover.horizon, mover.wall_horizon = self.time_horizon_agents, self.time_horizon_obstacles
        return self.avoidance_enabled and self._fw_body is not None

    def _fw_debug_changed(self) -> None:
        if self._fw_map is not None:
            self._fw_space.debugged.pop(self, None)
            if self.debug_enabled and not getattr(sys, "frozen", False):
                self._fw_space.debugged[self] = None

    def _fw_start_again(self) -> None:
        super()._fw_start_again()
        if self._fw_is_wanted_new:
            self.velocity = self._fw_wanted

    def _fw_finish(self, is_reached: bool) -> None:
        self._fw_mover.wanted = self._fw_mover.velocity = Vector3.ZERO
        super()._fw_finish(is_reached)

    def _fw_joined(self, map: NavigationMap) -> None:
        parent = self.get_parent()
        self._fw_body = parent if isinstance(parent, Node2D if self._fw_is_flat else Node3D) else None
        super()._fw_joined(map)
        self._fw_start_again()
        self._fw_debug_changed()

    def _fw_left(self, map: NavigationMap) -> None:
        super()._fw_left(map)
        self._fw_space.debugged.pop(self, None)
        self._fw_body, self._fw_is_wanted_new = None, True
        self._fw_route, self._fw_slack = NO_ROUTE, 0.0


class NavigationAgent2D(NavigationAgent[Vector2]):
    """Finds the way for the Node2D above it. Set `target_position`, and head for `get_next_path_position()`."""

    path_desired_distance = Property(20.0, bounded_size)
    """How near to a point of the path its parent must get. Keep it above the distance that one tick covers."""
    target_desired_distance = Property(10.0, bounded_size)
    """How near to the target its parent must get."""
    path_max_distance = Property(100.0, bounded_size)
    """How far its parent may stray before it gets a new path."""
    radius = Property(10.0, bounded_size, _AVOIDS)
    """Its size for avoidance. Paths keep from walls only by the `agent_radius` that their polygon was baked with."""
    max_speed = Property(100.0, bounded_size, _AVOIDS)
    """The fastest that a safe velocity is."""
    neighbor_distance = Property(500.0, bounded_size, _AVOIDS)
    """How far it looks for others to avoid."""
    debug_path_custom_line_width = Property(-1.0, bounded)
    """The width of its path, if that is above one pixel."""

    _fw_space_class, _fw_is_flat = Space2D, True
    _fw_target = _fw_drop = _fw_wanted = Vector2.ZERO


class NavigationAgent3D(NavigationAgent[Vector3]):
    """Finds the way for the Node3D above it. Set `target_position`, and head for `get_next_path_position()`."""

    path_desired_distance = Property(1.0, bounded_size)
    """How near to a point of the path its parent must get. The height between them counts."""
    target_desired_distance = Property(1.0, bounded_size)
    """How near to the target its parent must get."""
    path_max_distance = Property(5.0, bounded_size)
    """How far its parent may stray before it gets a new path."""
    path_height_offset = Property(0.0, bounded)
    """Subtracted from the height of each point of the path, to bring that level with its parent's origin."""
    radius = Property(0.5, bounded_size, _AVOIDS)
    """Its size for avoidance. Paths keep from walls only by the `agent_radius` that their mesh was baked with."""
    height = Property(1.0, bounded_size, _AVOIDS)
    """Up from its parent's origin. It does not avoid what is above or below it."""
    max_speed = Property(10.0, bounded_size, _AVOIDS)
    """The fastest that a safe velocity is."""
    neighbor_distance = Property(50.0, bounded_size, _AVOIDS)
    """How far it looks for others to avoid."""
    use_3d_avoidance = Property(False, bool, _AVOIDS)
    """Whether it is a ball that may also dodge up and down. It then avoids only others that have this setting."""
    keep_y_velocity = Property(True, bool, _AVOIDS)
    """Whether a safe velocity has the y of `velocity`, or 0. It has no effect with `use_3d_avoidance`."""

    _fw_space_class, _fw_is_flat = Space3D, False
    _fw_target = _fw_wanted = Vector3.ZERO

    @property
    def _fw_drop(self) -> Vector3:
        return Vector3.UP * self.path_height_offset

    def _fw_set_up(self, mover: Mover) -> bool:
        mover.height, mover.is_in_air = self.height, self.use_3d_avoidance
        mover.keeps_rise, mover.velocity = self.keep_y_velocity and not mover.is_in_air, mover.level(mover.velocity)
        return super()._fw_set_up(mover)
