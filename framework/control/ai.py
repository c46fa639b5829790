"""Controls that chase, patrol and follow paths. They produce input, and never move a pawn themselves."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from math import copysign
from typing import Any

from framework.canvas import Node2D
from framework.control.controls import Controls
from framework.control.jumps import REPERTOIRE, Step, is_ledge_ahead, is_wall_ahead, plan_jump, steer
from framework.core import Vector2, is_instance_valid
from framework.core.vector2 import Vector2Like, as_vector
from framework.physics import AStarGrid2D, MotionMode

Target = Node2D | Vector2Like | None

_RETHINK_TIME = 0.3
_JUMPING_RANGE = 110.0


class ChaseControls(Controls):
    """Heads for a node or a point. In a side view it jumps gaps and walls, and waits at any that it cannot clear."""

    target: Target = None
    stop_distance = 2.0
    """How near is near enough."""
    sprint = False

    _fw_wait = 0.0
    _fw_attempt = 0

    def __init__(self, target: Target = None, **properties: Any) -> None:
        self._fw_plan: deque[Step] = deque()
        super().__init__(target=target, **properties)

    def get_goal(self) -> Vector2 | None:
        """Where to go in this tick, or None to stand still."""
        if isinstance(self.target, Node2D):
            return self.target.global_position if is_instance_valid(self.target) else None
        return None if self.target is None else as_vector(self.target)

    def is_safe(self, position: Vector2) -> bool:
        """Whether a planned jump may pass through a point. Override this to keep clear of spikes."""
        return True

    def update_continuous_state(self) -> None:
        """Decides this tick's input."""
        position, goal = self.pawn.global_position, self.get_goal()
        if self._fw_plan and self._fw_plan[0].start.distance_to(position) > 4:  # something has knocked it off course
            self._fw_plan.clear()
        self.move_direction, self.jump_held, self.sprint_held = Vector2.ZERO, False, self.sprint
        if not self._fw_plan and goal is not None and position.distance_to(goal) > self.stop_distance:
            if self.pawn.motion_mode is MotionMode.FLOATING:
                self.move_direction = ((goal - position) / 16).limit_length()
            else:
                self._fw_run_towards(goal, goal - position)
        if self._fw_plan:
            self.assume(self._fw_plan.popleft().state)

    def _fw_run_towards(self, goal: Vector2, offset: Vector2) -> None:
        pawn, heading = self.pawn, copysign(1.0, offset.x)
        self.move_direction = steer(offset.x)
        self._fw_wait -= pawn.get_physics_process_delta_time()
        if not pawn.is_on_floor():
            self.jump_held = True  # a jump that has lost its plan is not cut short
            return
        step_ahead = pawn.global_position + Vector2(heading * 24, 0)
        must_stop = is_ledge_ahead(pawn, heading) or not self.is_safe(step_ahead)
        is_overhead = offset.y < -16 and abs(offset.x) < _JUMPING_RANGE and abs(pawn.get_floor_normal().x) < 0.1
        if self._fw_wait <= 0 and (must_stop or is_overhead or is_wall_ahead(pawn, heading)):
            self._fw_think(goal)
        if must_stop:
            self.move_direction = Vector2.ZERO

    def _fw_think(self, goal: Vector2) -> None:
        self._fw_plan.extend(plan_jump(self.pawn, REPERTOIRE[self._fw_attempt], goal, self.is_safe))
        self._fw_attempt = 0 if self._fw_plan else (self._fw_attempt + 1) % len(REPERTOIRE)
        if not self._fw_plan and not self._fw_attempt:
            self._fw_wait = _RETHINK_TIME


class PatrolControls(ChaseControls):
    """Visits `points` in a loop. With none, it walks to and fro, turning at walls and ledges."""

    points: Sequence[Vector2Like] = ()
    heading = 1.0
    """Which way it is walking, when it has no points: 1 is right, and -1 left."""
    ledge_margin = 12.0
    """How far past its back edge it looks for floor: about its width keeps all of it on the platform."""

    _fw_next_point = 0

    def __init__(self, points: Sequence[Vector2Like] = (), **properties: Any) -> None:
        super().__init__(points=points, **properties)

    def get_goal(self) -> Vector2 | None:
        """The next point, or None if it has no points."""
        if not self.points:
            return None
        offset = as_vector(self.points[self._fw_next_point % len(self.points)]) - self.pawn.global_position
        is_floating = self.pawn.motion_mode is MotionMode.FLOATING
        if abs(offset.x) <= self.stop_distance + 4 and abs(offset.y) <= self.stop_distance + (4 if is_floating else 24):
            self._fw_next_point += 1
        return as_vector(self.points[self._fw_next_point % len(self.points)])

    def update_continuous_state(self) -> None:
        """Decides this tick's input."""
        if self.points:
            super().update_continuous_state()
            return
        pawn = self.pawn
        if is_wall_ahead(pawn, self.heading) or (
            pawn.is_on_floor() and is_ledge_ahead(pawn, self.heading, self.ledge_margin)
        ):
            self.heading = -self.heading
        self.move_direction, self.sprint_held = Vector2.RIGHT if self.heading > 0 else Vector2.LEFT, self.sprint


class PathControls(ChaseControls):
    """Chases along the paths of an `AStarGrid2D`, whose point positions should be the cells' centres in the world."""

    def __init__(self, grid: AStarGrid2D, target: Target = None, **properties: Any) -> None:
        self.grid = grid
        self._fw_path: deque[Vector2] = deque()
        self._fw_age = _RETHINK_TIME
        super().__init__(target, **properties)

    def get_goal(self) -> Vector2 | None:
        """A point just ahead on the path, or None if there is no way."""
        goal = super().get_goal()
        position: Vector2 = self.pawn.global_position
        if goal is None:
            return None
        start, end = self.grid.get_id_at(position), self.grid.get_id_at(goal)
        if start == end:
            return goal
        self._fw_age += self.pawn.get_physics_process_delta_time()
        has_arrived = bool(self._fw_path) and position.distance_to(self._fw_path[0]) < min(self.grid.cell_size) / 4
        if has_arrived:
            self._fw_path.popleft()
        # Mostly at a cell's centre, where any next step is clear of corners.
        if self._fw_age >= _RETHINK_TIME * (1 if has_arrived or not self._fw_path else 4):
            is_on_grid = self.grid.is_in_boundsv(start) and self.grid.is_in_boundsv(end)
            self._fw_path, self._fw_age = deque(self.grid.get_point_path(start, end) if is_on_grid else ()), 0.0
            if has_arrived and self._fw_path:
                self._fw_path.popleft()
        if not self._fw_path:
            return None
        return position + position.direction_to(self._fw_path[0]) * 16  # no easing off at each corner
