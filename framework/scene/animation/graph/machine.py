"""A state machine's way through its states in one tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.scene.animation.channels import FAINT
from framework.scene.animation.graph.machine_playback import AnimationNodeStateMachinePlayback
from framework.scene.animation.graph.routes import END, START, Routes, Way
from framework.scene.animation.graph.runner import JUMPS, NO_TIME, PASSES, Runner, Timing, is_restart

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

_NESTED = _SYNC = 1
_AT_END = 2


class MachineRunner(Runner):
    def __init__(self, node: Any) -> None:
        super().__init__(node)
        self.is_playing = self.is_stopped = False
        self.current, self.fading_from = START, ""
        self.now = self.faded = NO_TIME
        """The timings of those two."""
        self.path: tuple[str, ...] = ()
        self.fade_time = self.fade_position = 0.0
        self.curve: Any = None
        self.resets = self.resets_faded = self.has_teleported = False
        # What its playback has asked for, to be done in the next frame.
        self.start_at = self.travel_to = ""
        self.resets_on_teleport = self.skips = self.stops = False

    def link(self, graph: Graph, path: str, depth: int) -> None:
        self.routes = Routes(self.node, graph, path, depth)
        self.states, self.is_nested = self.routes.states, self.node.state_machine_type == _NESTED
        for prefix in "", *(f"{name}/" for name in self.routes.groups):
            cell = graph.cell(f"{path}{prefix}playback", None, None)
            if cell.value is None:
                cell.value = AnimationNodeStateMachinePlayback()
            cell.value._fw_machine, cell.value._fw_prefix = self, prefix
            if not prefix:
                self.sender = cell.value._fw
        for name in "current", "fading_from", "start_at", "travel_to":  # an edit may have removed the state
            if getattr(self, name) not in self.states:
                setattr(self, name, "")
        self.path = self.path if all(each in self.states for each in self.path) else ()
        if not self.current:
            self.current, self.has_teleported = START, True

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        if seek and is_restart(time, seek):
            if not (self.is_nested and self.is_playing) or self._is_over():
                self._start(graph)
            self.resets = self.has_teleported = True
        if self.start_at or self.travel_to or self.stops:
            self._take_requests(graph)
        if self.is_stopped:
            return NO_TIME
        if self.has_teleported:
            self.has_teleported, self.fading_from, self.faded, self.fade_position = False, "", NO_TIME, 0.0
            self.now = self.states[self.current].probe(graph, 0.0, delta, JUMPS)
            self._move_on(graph, delta)
        if self.fading_from or self.resets or self.curve is not None:
            self._play_states(graph, time, delta, seek, weight)
        else:
            self.now = self.states[self.current].play(graph, time, delta, seek, weight)
        heads_for_end = bool(self.path or self.routes.automatic[self.current]) and self._move_on(graph, delta)
        self.skips = False
        if heads_for_end or self.current == END or (self.is_nested and self.current in self.routes.dead_ends):
            return self.faded if self.fading_from and self.now.left <= self.faded.left + FAINT else self.now
        return self.now.endless()

    def _is_over(self) -> bool:
        return self.current == END and not self.fading_from

    def _enter(self, graph: Graph, state: str) -> None:
        self.current = state
        graph.announce(self.sender, "state_started", state)

    def _leave(self, graph: Graph, state: str) -> None:
        self.fading_from, self.faded = "", NO_TIME
        graph.announce(self.sender, "state_finished", state)

    def _start(self, graph: Graph) -> None:
        self._enter(graph, self.start_at or START)
        self.is_playing = self.has_teleported = True
        self.is_stopped, self.stops, self.start_at, self.path = False, False, "", ()

    def _take_requests(self, graph: Graph) -> None:
        if self.stops:
            self.is_playing, self.is_stopped, self.stops = False, True, False
            self.start_at, self.travel_to, self.path = "", "", ()
            return
        if self.start_at or not self.is_playing:
            self._start(graph)
        goal, self.travel_to = self.travel_to, ""
        if goal == self.current and not self.node.allow_transition_to_self:
            self.path = ()
        elif goal:
            self.path = self.routes.path_between(self.current, goal) or ()
            if not self.path and (goal != self.current or self.resets_on_teleport):
                self._enter(graph, goal)
                self.resets, self.has_teleported = self.resets_on_teleport, True

    def _play_states(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> None:
        new, old_state = 1.0, self.fading_from
        if old_state:
            self.fade_position += 0.0 if seek else abs(delta)
            new = min(self.fade_position / self.fade_time, 1.0)
        new = new if self.curve is None else self.curve.sample(new)
        new = new if abs(new) >= FAINT else FAINT  # neither is quite zero, so that the keys at a fade's ends are met
        old = 1.0 - new if abs(1.0 - new) >= FAINT else FAINT
        if not self.node.reset_ends and (old_state == START or self.current == END):
            new, old = (1.0, 0.0) if old_state == START else (0.0, 1.0)
        resets, self.resets, restart = self.resets, False, (0.0, delta, seek or JUMPS)
        self.now = self.states[self.current].play(graph, *(restart if resets else (time, delta, seek)), weight * new)
        if old_state:
            when, self.resets_faded = restart if self.resets_faded else (time, delta, seek), False
            self.faded = self.states[old_state].play(graph, *when, weight * old)
            if self.fade_position >= self.fade_time - FAINT:
                self._leave(graph, old_state)

    def _move_on(self, graph: Graph, delta: float) -> bool:
        """Takes every transition that is due, and returns whether the last that it considered leads to End."""
        self.resets_faded, visited = False, [self.current]
        while (way := self._next_way(graph)) is not None and self._is_due(way.transition) and way.to not in visited:
            visited.append(way.to)
            self._take(graph, way, delta)
            if self.current == END or self.fade_time:
                break
        return way is not None and way.to == END

    def _next_way(self, graph: Graph) -> Way | None:
        if not self.path:
            return self.routes.open_way(graph, self.current)
        return next((way for way in self.routes.ways[self.current] if way.to == self.path[0]), None)

    def _is_due(self, transition: Any) -> bool:
        if self.skips:
            self.skips = False
            return True
        if self.fading_from:
            return False
        if self.current == START or transition.switch_mode != _AT_END:
            return True
        return bool(
            (self.now.left_in_pass if transition.break_loop_at_end else self.now.left) <= transition.xfade_time + FAINT
        )

    def _take(self, graph: Graph, way: Way, delta: float) -> None:
        transition, state = way.transition, self.states[way.to]
        self.fade_time, self.fade_position, self.curve = transition.xfade_time, 0.0, transition.xfade_curve
        if self.fade_time:
            self.fading_from = self.current
        else:
            if self.resets:  # it is passed through, and so would never be rewound
                self.states[self.current].play(graph, 0.0, delta, JUMPS, 0.0)
            self._leave(graph, self.current)
        self.path = self.path[1:]
        self._enter(graph, way.to)
        if way.to != END:
            self.resets_faded, self.resets, self.faded = self.resets, transition.reset, self.now
            if transition.switch_mode == _SYNC:
                state.play(graph, self.now.position, delta, JUMPS, 0.0)
            self.now = state.probe(graph, 0.0, delta, JUMPS if transition.reset else PASSES)
