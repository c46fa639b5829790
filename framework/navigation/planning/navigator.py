"""Takes one pawn to its goal, by setting its controls in each tick."""

# kernel
from __future__ import annotations

from math import remainder, tau
from typing import Any

from framework.core import Vector2, Vector3, clamp
from framework.core.native import native
from framework.navigation.planning.atlas import Atlas
from framework.navigation.planning.budget import Budget
from framework.navigation.planning.crowd import Manners
from framework.navigation.planning.graph import Graph
from framework.navigation.planning.handling import Handling, Response
from framework.navigation.planning.launcher import Launcher
from framework.navigation.planning.pilot import Phase, Pilot
from framework.navigation.planning.planner import Planner
from framework.navigation.planning.safety import Judge, Safety
from framework.navigation.planning.stand_in import level
from framework.navigation.planning.techniques import yaw_of
from framework.navigation.planning.wayfinder import Wayfinder

_RUNNING = Phase.RUNNING
_LATELY = 120  # ticks
_FIRST_LOOK = 500  # more work, since code is slow the first time that it runs
_TURN_RATE = 12.0  # radians a second


@native
class Navigator:
    """Between thoughts it only steers for `wayfinder.aim`, at a speed from which it can stop there."""

    atlas: Atlas
    handling: Handling
    is_safe: Judge | None
    wayfinder: Wayfinder
    launcher: Launcher
    manners: Manners
    __weakref__: object

    def __init__(self, controls: Any, pawn: Any, has_is_safe: bool) -> None:
        self.tree = pawn.get_tree()
        self.planner = self.tree.service(Planner)
        self.budget: Budget = self.planner.budget
        self.planner.navigators[id(pawn)] = self
        self.safety = Safety(controls) if has_is_safe else None
        self.pilot: Pilot | None = None
        self.think_at = 0
        self._outfit: object = None
        self._version = -1
        self.position: Vector3 = Vector3.ZERO
        """Where its pawn was when it last steered."""
        self._is_halted = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of its controls starts with none."""
        return type(None), ()

    def steer(self, controls: Any, pawn: Any, goal: Any) -> bool:
        """Returns False if the goal is known to be out of reach."""
        self._steer(controls, pawn, goal)
        return self._outfit is None or self.wayfinder.is_reachable is not False

    def has_arrived(self, pawn: Any, goal: Any) -> bool:
        """Whether it is as near to a goal as it can get."""
        if self._outfit is None or self.pilot is not None:
            return False
        way, stand_in = self.wayfinder, self.handling.stand_in
        if way.aim is None or way.target != stand_in.to_plan(goal):
            return False
        is_at_aim = level(way.aim - stand_in.locate(pawn)).length() < 0.25 * stand_in.width
        return is_at_aim and (way.is_last_leg or way.is_given_up)

    def can_walk(self, pawn: Any, heading: Vector3) -> bool:
        """Whether there is room to go on in a direction. Until it knows, it says yes."""
        if self._outfit is None or self.wayfinder.spot is None or not self.budget.take_turn():
            return True
        position = self.handling.stand_in.locate(pawn)
        return self.wayfinder.has_room(position, heading)

    def is_using(self, graph: Graph) -> bool:
        """Whether it has thought lately, on that graph."""
        return self._outfit is not None and self.atlas.graph is graph and self.planner.tick - self.think_at < _LATELY

    def let_go(self, controls: Any) -> None:
        if self.pilot is not None:
            self.pilot.let_go(controls)

    def _steer(self, controls: Any, pawn: Any, goal: Any) -> None:
        tick: int = self.tree.physics_frames
        delta: float = self.tree.physics_delta
        if self.planner.tick != tick:
            self.planner.begin_tick()
        self.budget.next_pawn()
        if self._outfit is None and self.budget.take_turn():
            self._fit(controls, pawn)
        if self._outfit is None or not delta:
            return
        graph, stand_in = self.wayfinder.graph, self.handling.stand_in
        if not graph.repertoire.is_ready:
            return
        position: Vector3 = stand_in.locate(pawn)
        velocity: Vector3 = stand_in.to_plan(pawn.velocity)
        if position.distance_to(self.position) > 2 * stand_in.width + 3 * delta * velocity.length():
            self._start_afresh(controls)
        self._is_halted, self.position = position.distance_to(self.position) < 0.02 * stand_in.width, position
        if self.pilot is not None and self._fly(controls, pawn, position, velocity, delta):
            return
        if (tick >= self.think_at or self._version != graph.version) and self.budget.take_turn():
            self._think(controls, pawn, position, velocity, goal)
            if self.pilot is not None and self._fly(controls, pawn, position, velocity, delta):
                return
        self._walk(controls, pawn, position, velocity, goal, delta)

    def _fit(self, controls: Any, pawn: Any) -> None:
        """Finds the atlas for the pawn as it now is."""
        self.atlas = self.planner.atlas_for(pawn, bool(controls.sprint), self.safety)
        self.atlas.used_at, graph = self.planner.tick, self.atlas.graph
        self.handling = graph.handling
        self.is_safe = None if self.safety is None else self.safety.for_graph(graph.stand_in)
        self.wayfinder, self.launcher = (
            Wayfinder(self.atlas, self.is_safe),
            Launcher(self.atlas, self.is_safe, self.planner.navigators),
        )
        self.manners = Manners(self.wayfinder, self.planner)
        self._outfit = self._outfit_of(controls, pawn)

    def _outfit_of(self, controls: Any, pawn: Any) -> object:
        settings = pawn.movement, pawn.input_type, controls.sprint, pawn.collision_mask, pawn.up_direction
        return settings, self.planner.tree.ticks_per_second, self.handling.stand_in.outline_of(pawn)

    def _start_afresh(self, controls: Any) -> None:
        self.let_go(controls)
        self.pilot, self.wayfinder.aim, self.wayfinder.onward, self.think_at = None, None, None, 0

    def _think(self, controls: Any, pawn: Any, position: Vector3, velocity: Vector3, goal: Any) -> None:
        if self.atlas.is_retired or self._outfit != self._outfit_of(controls, pawn) or self._disagrees():
            self._fit(controls, pawn)
            self.think_at = 0
            return
        graph, wayfinder, tick = self.atlas.graph, self.wayfinder, self.planner.tick
        self.atlas.used_at = tick
        if not graph.terrain.chunks:
            self.budget.spent += _FIRST_LOOK
        is_grounded = pawn.is_on_floor() or not graph.stand_in.has_gravity
        target = None if goal is None else graph.stand_in.to_plan(goal)
        wait = wayfinder.think(position, velocity, is_grounded, target)
        if is_grounded and target is not None and graph.stand_in.has_gravity:
            self.pilot, sooner = self.launcher.consider(pawn, position, velocity, wayfinder, controls.stop_distance)
            wait = min(wait, sooner)
            if self.launcher.blocker is not None:
                self.manners.ask_for_room(position, self.launcher.blocker)
        elif not is_grounded:
            self.pilot = self.launcher.look_for_landing(pawn, position, wayfinder)
        self.think_at, self._version = tick + wait, graph.version

    def _disagrees(self) -> bool:
        """Whether its own `is_safe` says otherwise than that of its graph. If so, it takes a graph of its own."""
        walks, own = self.atlas.graph.walks, self.is_safe
        if own is None or self.safety is None or not isinstance(judge := walks.is_safe, Judge):
            return False
        if (other := judge.controls()) is None or other.pawn is None or not other.pawn.is_inside_tree():
            judge.controls = own.controls
        if judge.controls is own.controls:
            return False
        doubts = [*walks.refused][self.planner.tick % 8 :: 8] + self.wayfinder.refused
        if all(own(point) == judge(point) for point in doubts):
            return False
        self.safety.key = object()
        return True

    def _fly(self, controls: Any, pawn: Any, position: Vector3, velocity: Vector3, delta: float) -> bool:
        """Returns whether the pilot is still in charge."""
        pilot = self.pilot
        assert pilot is not None
        if pilot.phase is _RUNNING and not self.launcher.still_works(pawn, pilot):
            self._start_afresh(controls)
            return False
        if self.handling.has_yaw:
            controls.yaw = pilot.yaw
        pilot.steer(controls, position, velocity, pawn, delta)
        if not pilot.is_done:
            return True
        self._start_afresh(controls)
        self.wayfinder.aim = None if pilot.course.destination is not None else pilot.course.aim
        return False

    def _walk(self, controls: Any, pawn: Any, position: Vector3, velocity: Vector3, goal: Any, delta: float) -> None:
        handling, wayfinder = self.handling, self.wayfinder
        stand_in, aim = handling.stand_in, wayfinder.aim
        is_airborne = stand_in.has_gravity and not pawn.is_on_floor()
        response: Response = handling.air if is_airborne else handling.ground
        wanted: Vector3 = Vector3.ZERO
        is_there = goal is None or pawn.global_position.distance_to(goal) <= controls.stop_distance
        if aim is not None and (is_airborne or not is_there):
            wanted = response.approach(
                (aim if wayfinder.track is None else aim + wayfinder.track.position) - position, delta
            )
            if self._is_halted and wanted and not stand_in.is_side_view:
                wanted = self._round_corner(pawn, wanted)
        if stand_in.characters and not is_airborne:
            wanted = self.manners.adjust(self, pawn, position, wanted, is_there)
        yaw = 0.0
        if handling.has_yaw:
            yaw = getattr(controls, "yaw", pawn.yaw)
            if level(wanted).length() > 0.2 * response.top_speed:
                most = _TURN_RATE * delta
                yaw = remainder(yaw + clamp(remainder(yaw_of(wanted) - yaw, tau), -most, most), tau)
            controls.yaw = yaw
        push: Vector3 = response.push(wanted, velocity)
        controls.move_direction = handling.stick(push, yaw) if push else Vector2.ZERO
        controls.jump_held = is_airborne and velocity.y > 0  # a jump that has lost its plan is not cut short

    def _round_corner(self, pawn: Any, wanted: Vector3) -> Vector3:
        """A body that meets a corner nearly head-on does not slide off it by itself."""
        collision, stand_in = pawn.get_last_slide_collision(), self.handling.stand_in
        if collision is None or stand_in.is_character(collision.get_collider()):
            return wanted
        normal = stand_in.to_plan(collision.get_normal())
        if abs(normal.y) > 0.1:
            return wanted
        # One that is halted though it wants to go clear has a controller that rounds its stick towards the corner.
        lean = normal if wanted.dot(normal) >= 0 else -normal
        return (wanted.slide(normal).normalized() + lean).normalized() * wanted.length()
