"""Controls that chase, patrol and follow paths. They produce input, and never move a pawn themselves."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from framework.control.controls import Controls
from framework.core import Signal, Vector2, Vector3, is_instance_valid
from framework.core.vector2 import as_vector
from framework.core.vector3 import as_vector3
from framework.physics import AStarGrid2D
from framework.physics.bodies import is_blocked
from framework.scene import Node

if TYPE_CHECKING:
    from framework.navigation.planning.navigator import Navigator

Target = Node | Sequence[float] | Vector2 | Vector3 | None

_RETHINK_TIME = 0.3
_BRAKING_TIME = 0.1
_STOP_DISTANCE_3D = 0.25


class ChaseControls(Controls):
    """Finds its own way to a node or a point, in 2D or 3D, by trying out its pawn's controller."""

    target_unreachable = Signal[()]()
    """It has found that there is no way to its goal. It then goes as near as it can walk, and keeps looking."""

    target: Target = None
    stop_distance = 2.0
    """How near is near enough. For a 3D pawn the default is 0.25."""
    sprint = False
    """Whether it sprints. If not, it takes no jump that would need a sprint."""

    _fw_navigator: Navigator | None = None
    _fw_is_reachable = True

    def __init__(self, target: Target = None, **properties: Any) -> None:
        super().__init__(target=target, **properties)

    def attach(self, pawn: Any) -> None:
        """Called when it is given to a pawn."""
        super().attach(pawn)
        if self._fw_navigator is not None:
            self._fw_navigator.let_go(self)
        self._fw_navigator, self._fw_is_reachable = None, True
        _navigator_type(pawn)  # so that no tick waits for the import
        is_default = "stop_distance" not in vars(self) and self.stop_distance is ChaseControls.stop_distance
        if is_default and isinstance(pawn.velocity, Vector3):
            self.stop_distance = _STOP_DISTANCE_3D

    def get_goal(self) -> Any:
        """Where to go in this tick, as a global point, or None to stand still."""
        target: Any = self.target
        if isinstance(target, Node):
            return target.global_position if is_instance_valid(target) else None  # type: ignore[attr-defined]
        return None if target is None else _as_point(target)

    def is_safe(self, position: Any) -> bool:
        """Whether the pawn may walk or fly through a point. Override this to keep clear of spikes."""
        return True

    def is_target_reachable(self) -> bool:
        """False from when it finds that there is no way to its goal, until it finds one."""
        return self._fw_is_reachable

    def update_continuous_state(self) -> None:
        """Decides this tick's input."""
        self._fw_head_for(self.get_goal())

    def _fw_head_for(self, goal: Any) -> None:
        pawn, navigator = self.pawn, self._fw_navigator
        if navigator is None or navigator.tree is not pawn._fw.tree:
            has_is_safe = getattr(self.is_safe, "__func__", None) is not ChaseControls.is_safe
            navigator = self._fw_navigator = _navigator_type(pawn)(self, pawn, has_is_safe)
        self.sprint_held = self.sprint
        if navigator.steer(self, pawn, goal) is not self._fw_is_reachable:
            self._fw_is_reachable = not self._fw_is_reachable
            if not self._fw_is_reachable:
                self.target_unreachable.emit()

    def _fw_has_arrived(self, goal: Any) -> bool:
        """Whether it is as near to a goal as it will get."""
        return self._fw_navigator is not None and self._fw_navigator.has_arrived(self.pawn, goal)


class PatrolControls(ChaseControls):
    """Visits `points` in a loop, passing over any that it cannot reach. With none, it walks to and fro."""

    points: Sequence[Any] = ()
    heading = 1.0
    """Which way it is walking, when it has no points: 1 is right, and -1 left."""
    ledge_margin = 12.0
    """How far past its back edge a 2D pawn looks for floor: about its width keeps all of it on the platform."""

    _fw_next_point = 0

    def __init__(self, points: Sequence[Any] = (), **properties: Any) -> None:
        super().__init__(points=points, **properties)

    def get_goal(self) -> Any:
        """The next point, or None if it has no points."""
        if not self.points:
            return None
        point = _as_point(self.points[self._fw_next_point % len(self.points)])
        near = self.stop_distance + (4 if isinstance(point, Vector2) else 0.1)
        if point.distance_to(self.pawn.global_position) <= near or self._fw_has_arrived(point):
            self._fw_next_point += 1
        return _as_point(self.points[self._fw_next_point % len(self.points)])

    def update_continuous_state(self) -> None:
        """Decides this tick's input."""
        pawn = self.pawn
        if self.points:
            self._fw_head_for(self.get_goal())
        elif isinstance(pawn.velocity, Vector3):
            if self._fw_navigator is not None and not self._fw_navigator.can_walk(pawn, Vector3.RIGHT * self.heading):
                self.heading = -self.heading
            self._fw_head_for(pawn.global_position + Vector3.RIGHT * self.heading * (1 + self.stop_distance))
        else:
            if self._fw_must_turn(pawn):
                self.heading = -self.heading
            self.move_direction, self.sprint_held = Vector2.RIGHT if self.heading > 0 else Vector2.LEFT, self.sprint

    def _fw_must_turn(self, pawn: Any) -> bool:
        """Whether a wall is ahead, or the floor or the safe part of it ends before the pawn could stop."""
        heading = self.heading
        if pawn.is_on_wall() and pawn.get_wall_normal().x * heading < 0:
            return True
        reach = max(pawn.velocity.x * heading, 0.0) * _BRAKING_TIME + self.ledge_margin
        if not self.is_safe(pawn.global_position + Vector2.RIGHT * (heading * reach)):
            return self.is_safe(pawn.global_position - Vector2.RIGHT * (heading * self.ledge_margin))
        if not pawn.is_on_floor():
            return False
        return not (is_blocked(pawn, heading * reach, 0.0, reach + 2) or is_blocked(pawn, 0.0, heading * reach, 0.0))


class PathControls(ChaseControls):
    """Chases along the paths of an `AStarGrid2D`, whose point positions should be the cells' centres in the world."""

    def __init__(self, grid: AStarGrid2D, target: Target = None, **properties: Any) -> None:
        self.grid = grid
        self._fw_path: deque[Vector2] = deque()
        self._fw_age = _RETHINK_TIME
        super().__init__(target, **properties)

    def get_goal(self) -> Any:
        """The next corner of the path, or None if there is no way."""
        goal = super().get_goal()
        position: Vector2 = self.pawn.global_position
        if goal is None:
            return None
        start, end = self.grid.get_id_at(position), self.grid.get_id_at(goal)
        if start == end:
            return goal
        self._fw_age += self.pawn.get_physics_process_delta_time()
        path = self._fw_path
        has_arrived = bool(path) and (
            position.distance_to(path[0]) < min(self.grid.cell_size) / 2 or self._fw_has_arrived(path[0])
        )
        if has_arrived:
            path.popleft()
        if self._fw_age >= _RETHINK_TIME and (has_arrived or not path):
            is_on_grid = self.grid.is_in_boundsv(start) and self.grid.is_in_boundsv(end)
            self._fw_path, self._fw_age = deque(self.grid.get_point_path(start, end) if is_on_grid else ()), 0.0
            if has_arrived and self._fw_path:
                self._fw_path.popleft()
        return self._fw_path[0] if self._fw_path else None


def _navigator_type(pawn: Any) -> type[Navigator]:
    """A game with no AI never loads the planner."""
    from framework.navigation.planning import navigator, planner

    planner.stand_in_type(pawn)
    return navigator.Navigator


def _as_point(point: Any) -> Any:
    return as_vector3(point) if len(point) == 3 else as_vector(point)
