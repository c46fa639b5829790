"""`SceneTree`, and the frame."""

# kernel
from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import ref

from framework.core import running
from framework.core.conversions import checked, finite, not_nan, positive
from framework.core.signal import Signal, count_callbacks, set_ending
from framework.core.vector2 import Vector2Like
from framework.input import Input, InputMap
from framework.input.clock import Clock
from framework.input.pipeline import Pipeline
from framework.scene.calling import call_each
from framework.scene.dispatch import Dispatcher, Gui
from framework.scene.garbage import LARGE_TREE, pacer
from framework.scene.lifecycle import free_queued, leave, seal
from framework.scene.multiplayer import MultiplayerAPI
from framework.scene.node import Node
from framework.scene.node_class import TRACKED_POSE_STEP, ProcessMode
from framework.scene.node_list import HOOKS, NodeList
from framework.scene.service_input import InputEventForService
from framework.scene.timer import SceneTreeTimer
from framework.scene.timer_queue import Countdown, TimerClock, Timers
from framework.scene.tree_state import TreeState
from framework.scene.viewport import Clipboard, Viewport, Window

if TYPE_CHECKING:
    from random import Random

    from framework.scene.animation.tween import Tween
    from framework.scene.translation.server import TranslationServer

MAX_TICKS_PER_FRAME = 8  # beyond this the game slows down, rather than falling ever further behind
_TICK_SLACK = 1e-6
_ENGINE_TICK, _TICK, _PRE_PROCESS, _PROCESS, _ENGINE_PROCESS, _POST_PROCESS = range(len(HOOKS))[4:]

Service = TypeVar("Service")


class SceneTree:
    """A game's nodes, input and clock. It needs no window, and any number can run in one process."""

    _fw: TreeState
    _timers: Timers

    def __init__(self, size: Vector2Like = (800, 600), ticks_per_second: int = 60, seed: int | None = None) -> None:
        self._fw = TreeState()
        self.frame_started = Signal[()]()
        """Step 3, after input."""
        self.physics_frame = Signal[()]()
        """At the start of each tick."""
        self.physics_processed = Signal[()]()
        """After each tick's `_physics_process`, and before its physics step. Agents avoid each other here."""
        self.physics_stepped = Signal[()]()
        """After each tick's `_physics_process`, and before its deferred calls."""
        self.process_frame = Signal[()]()
        """After the ticks, and before `_process`."""
        self.resolving_poses = Signal[()]()
        """Step 6, before action callbacks."""
        self.timers_stepped = Signal[()]()
        """Step 7, after timers and before freeing."""
        self.frame_ended = Signal[()]()
        """Step 8, before `_post_process`."""
        self.frame_pre_draw = Signal[()]()
        """Last of all, when nothing more will change before drawing."""
        self.frame_finished = Signal[()]()
        """After all of that, for tools that watch a tree from outside."""
        self.scene_changed = Signal[()]()
        self.node_added: Signal[Node] = self._fw.node_added
        self.node_removed: Signal[Node] = self._fw.node_removed
        self.node_moved = Signal[Node]()
        """Emitted with a node whose subtree has a new place in the tree's order."""

        self.ticks_per_second = ticks_per_second
        self.physics_interpolation = True
        """Whether what moves in ticks is drawn between its last two places, to look smooth at any frame rate."""
        self._time_scale = 1.0
        self.time = 0.0
        """The sum of every frame's `delta`."""
        self.process_delta = 0.0
        self.unscaled_delta = 0.0
        """This frame's `delta` before `time_scale`."""
        self.frames = 0
        """How many frames have begun."""
        self.physics_frames = 0
        self.is_in_physics_frame = False
        self.exit_code: int | None = None
        """None until `quit` is called."""
        self.auto_accept_quit = True
        """Whether closing the window quits, or only emits `root.close_requested`."""
        self.debug_navigation_hint = False
        """Whether navigation meshes, links, obstacles and routes are drawn over the game."""
        self.scene_loader: Callable[[str], Node] | None = None
        self._seed = seed
        self._fw_ballast = 0  # what its services keep alive, in nodes' worth
        self._fw_translator: TranslationServer | None = None  # None until it has a locale or a translation

        self._dispatcher = Dispatcher(self._fw)
        self.input_map = InputMap()
        self._pipeline = Pipeline(self.input_map, self._dispatcher)
        self.input = Input(self._pipeline)
        self._dispatcher.is_secret = self.input.is_text_input_secret
        self.input.route_to(InputEventForService, lambda event: event._fw_deliver(self))
        self.input_unhandled = self._dispatcher.unhandled
        """Emitted with each event that no node consumed."""
        self.input_traced = self._dispatcher.traced
        """Emitted with an `InputTrace` for each event. It costs nothing while nothing listens."""

        self._due_timers: deque[Countdown] = deque()  # any that an error leaves here are the next frame's
        self._timer_clocks: dict[tuple[bool, bool], TimerClock] = {}  # for `create_timer`
        self._services: dict[object, Any] = {}
        self._timers = self.service(Timers)
        self._tick_debt = 0.0
        self._current_scene: Node | None = None
        self._next_scene: Node | None = None

        self.root = Window(name="root", size=size, process_mode=ProcessMode.PAUSABLE, clipboard=Clipboard())
        root = self.root._fw
        root.input, root.tree, root.is_inside_tree, root.is_ready = self.input, self, True, True
        self.viewports: dict[int, Viewport] = {0: self.root}
        """By `surface`."""
        self._reference = ref(self)
        running.note_running(self)

    def step(self, delta: float = 1 / 60) -> None:
        """Runs one frame that lasts `delta` seconds."""
        if not 0 <= delta < inf:
            raise ValueError(f"delta is a time of 0 seconds or more, and cannot be {delta}")
        clock: Clock = self._pipeline.clock
        if clock.in_frame or self._pipeline.router.is_dispatching:
            raise RuntimeError("step() cannot be called from inside a frame or an input handler")
        if running.latest is not self._reference:
            running.note_running(self)
        self.unscaled_delta = delta
        self.process_delta = scaled = delta * self._time_scale
        self.time += scaled
        self.frames += 1
        thresholds = pacer.begin_frame() if self._fw.node_count + self._fw_ballast >= LARGE_TREE else None
        count_callbacks(1)
        try:
            self._pipeline.begin_frame(delta)
            self.frame_started.emit()
            self._run(_PRE_PROCESS, scaled)
            self._run_ticks(delta)
            self._process(scaled)
            self._run_timers(delta, scaled)
            free_queued(self._fw)
            self.frame_ended.emit()
            self._run(_POST_PROCESS, scaled)
            if self._next_scene is not None:
                with self._pipeline.providers.carrying_over():
                    self._swap_scene()
            self.frame_pre_draw.emit()
        finally:
            count_callbacks(-1)
            self.is_in_physics_frame = False
            clock.end_frame()
            while self._fw.just_freed:
                seal(self._fw.just_freed.pop())
            if thresholds is not None:
                pacer.end_frame(thresholds, self._fw.node_count + self._fw_ballast)
        self.frame_finished.emit()

    @property
    def is_in_frame(self) -> bool:
        """Whether `step` is running."""
        return self._pipeline.clock.in_frame

    @property
    def is_running_game_code(self) -> bool:
        """Whether a frame, an input handler or a node's entering or leaving is under way."""
        return self.is_in_frame or self._fw.is_changing or self._pipeline.router.is_dispatching

    @property
    def ticks_per_second(self) -> int:
        """How often `_physics_process` runs."""
        return self._ticks_per_second

    @ticks_per_second.setter
    def ticks_per_second(self, rate: int) -> None:
        checked("ticks_per_second", rate, positive)
        self._ticks_per_second = rate

    @property
    def time_scale(self) -> float:
        """Multiplies every `delta`. Ticks keep their rate, and input triggers their timing."""
        return self._time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self._time_scale = checked("time_scale", scale, finite)

    @property
    def physics_delta(self) -> float:
        """The `delta` of a tick."""
        return self._time_scale / self._ticks_per_second

    @property
    def unscaled_time(self) -> float:
        """`time` before `time_scale`. Input triggers, menus and the network run on this."""
        return self._pipeline.clock.time

    def nudge_ticks(self, fraction: float) -> None:
        """Brings the coming ticks forward by a fraction of one, or puts them back, to follow another clock."""
        self._tick_debt += checked("fraction", fraction, finite)

    def get_physics_interpolation_fraction(self) -> float:
        """How far time has got from the last tick towards the next, from 0 to 1."""
        return max(self._tick_debt, 0.0)

    @property
    def paused(self) -> bool:
        """While true, only nodes whose process mode is WHEN_PAUSED or ALWAYS run and get events."""
        return self._fw.hooks is self._fw.paused_hooks

    @paused.setter
    def paused(self, paused: bool) -> None:
        if bool(paused) != self.paused:
            self._fw.set_paused(bool(paused))

    @property
    def seed(self) -> int:
        """What `random` started from. Setting it starts the sequence again."""
        if self._seed is None:
            from secrets import randbits

            self._seed = randbits(63)
        return self._seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._seed = seed
        self.random.seed(seed)

    @cached_property
    def random(self) -> Random:
        """This tree's random generator. Use it, and recordings replay exactly."""
        from random import Random

        return Random(self.seed)

    @property
    def gui(self) -> Gui | None:
        """The stage that shows events to Controls, once there has been one."""
        return self._dispatcher.gui

    @gui.setter
    def gui(self, gui: Gui) -> None:
        self._dispatcher.gui = gui

    @property
    def multiplayer(self) -> MultiplayerAPI:
        """This tree's peers. Until it is connected, it is a server with none."""
        return self.service(MultiplayerAPI)

    def service(self, kind: Callable[[SceneTree], Service]) -> Service:
        """This tree's one instance of a class, such as its physics world. It is made on first use."""
        services: dict[object, Any] = self._services
        if (service := services.get(kind)) is None:
            service = services[kind] = kind(self)
        return service

    @property
    def current_scene(self) -> Any:
        """The child of the root that `change_scene_to_node` replaces, or None."""
        scene = self._current_scene
        return scene if scene is not None and scene._fw.parent is self.root._fw else None

    @current_scene.setter
    def current_scene(self, scene: Node | None) -> None:
        self._current_scene = scene

    def is_changing_scene(self) -> bool:
        """Whether a new scene is waiting for the end of this frame."""
        return self._next_scene is not None

    def change_scene_to_node(self, scene: Node) -> None:
        """Frees the current scene and adds this one.

        From game code, the old scene stops at once and the new one arrives as the frame ends, so it never
        sees the event that opened it.
        """
        if not isinstance(scene, Node) or scene.get_parent() is not None:
            raise ValueError(f"the new scene must be a node with no parent, and {scene!r} is not")
        if self._next_scene is not None and self._next_scene is not scene:
            self._next_scene.free()
        self._next_scene = scene
        if not self.is_running_game_code:
            self._swap_scene()
        elif self.current_scene is not None:
            self.current_scene.process_mode = ProcessMode.DISABLED

    def change_scene_to_packed(self, scene: Any) -> None:
        """`change_scene_to_node` for a `PackedScene`."""
        if not hasattr(scene, "instantiate"):
            raise TypeError(f"change_scene_to_packed takes what load_scene gives, and got {scene!r}")
        self.change_scene_to_node(scene.instantiate())

    def change_scene_to_file(self, path: str) -> None:
        """`change_scene_to_node` for a scene file in the project."""
        if self.scene_loader is None:
            raise RuntimeError("this tree has no project: use change_scene_to_node(load_scene(path).instantiate())")
        self.change_scene_to_node(self.scene_loader(path))

    def reload_current_scene(self) -> None:
        """Changes to a fresh copy of the current scene."""
        scene = self.current_scene
        if scene is None:
            raise RuntimeError("there is no current scene to reload")
        fresh = (scene.scene_factory or type(scene))()
        fresh.name, fresh.scene_factory = scene.name, scene.scene_factory
        self.change_scene_to_node(fresh)

    def quit(self, exit_code: int = 0) -> None:
        """Asks whatever runs the tree to stop after this frame."""
        self.exit_code = exit_code

    def close(self) -> None:
        """Ends the game: every node leaves the tree, even if some raise. They are not freed, so can still be read."""
        leave(self.root._fw)

    def create_timer(
        self, seconds: float, process_always: bool = True, ignore_time_scale: bool = False
    ) -> SceneTreeTimer:
        """A one-shot timer that needs no node. Unless `process_always` is false, it runs while paused too."""
        if (key := (process_always, ignore_time_scale)) not in self._timer_clocks:
            mode = ProcessMode.ALWAYS if process_always else ProcessMode.PAUSABLE
            self._timer_clocks[key] = TimerClock(mode, not ignore_time_scale, False)
        return SceneTreeTimer(self._timer_clocks[key], checked("seconds", seconds, not_nan))

    def create_tween(self) -> Tween:
        """A tween that lives as long as the tree."""
        return self.root.create_tween()

    def get_nodes_in_group(self, group: str) -> list[Any]:
        """The group's nodes, in tree order."""
        return self._group(group).nodes()

    def get_first_node_in_group(self, group: str) -> Any:
        """The first of them, or None."""
        return self._group(group).first()

    def get_node_count_in_group(self, group: str) -> int:
        """How many there are."""
        return self._group(group).count

    def call_group(self, group: str, method: str, *arguments: object) -> None:
        """Calls a method on each of the group's nodes that has it, and is still in the tree by its turn."""
        for node in self.get_nodes_in_group(group):
            if node._fw.is_inside_tree and hasattr(node, method):
                getattr(node, method)(*arguments)

    def set_group(self, group: str, name: str, value: object) -> None:
        """Sets a property on each of the group's nodes."""
        self.call_group(group, "set", name, value)

    def get_node_count(self) -> int:
        """How many nodes the tree has."""
        return self._fw.node_count

    def _group(self, name: str) -> NodeList:
        return self._fw.groups.get(name) or NodeList()

    def _run(self, hook: int, delta: float) -> None:
        stage: NodeList = self._fw.hooks[hook]
        if stage.count:
            stage.is_walking = True
            call_each(stage.settle(), delta)
            stage.is_walking = False

    def _run_ticks(self, delta: float) -> None:
        self._tick_debt += delta * self._ticks_per_second
        ticks = int(self._tick_debt + _TICK_SLACK)
        self._tick_debt -= ticks
        clock: Clock = self._pipeline.clock
        self.is_in_physics_frame = True
        for _ in range(min(ticks, MAX_TICKS_PER_FRAME)):
            clock.begin_tick()
            self.physics_frames += 1
            self.physics_frame.emit()
            tick = self.physics_delta
            self._timers.run(self._fw.hooks[_ENGINE_TICK], tick, 1 / self._ticks_per_second, True)
            self._run(_TICK, tick)
            self.physics_processed.emit()
            self.physics_stepped.emit()
            self._fw.call_deferred()
            free_queued(self._fw)
        self.is_in_physics_frame = False
        clock.end_ticks()

    def _process(self, delta: float) -> None:
        self.process_frame.emit()
        stage: NodeList = self._fw.hooks[_PROCESS]
        hooks, stage.is_walking = stage.settle(), True
        early = stage.count_below(TRACKED_POSE_STEP)
        has_late = early < len(hooks)
        call_each(islice(hooks, early) if has_late else hooks, delta)
        self.resolving_poses.emit()
        if self._pipeline.callbacks.watches:
            self._pipeline.callbacks.dispatch()
        if has_late:
            call_each(islice(hooks, early, None), delta)
        stage.is_walking = False
        self._fw.call_deferred()

    def _run_timers(self, delta: float, scaled: float) -> None:
        self._timers.run(self._fw.hooks[_ENGINE_PROCESS], scaled, delta, False)
        clock: TimerClock
        for clock in tuple(self._timer_clocks.values()):
            if clock.mode & self._fw.running_bit:
                due: list[Any] = []
                clock.advance(scaled if clock.is_scaled else delta, due)
                self._due_timers.extend(sorted(due, key=attrgetter("due")))
                while self._due_timers:
                    timeout = self._due_timers.popleft().timeout
                    set_ending(timeout, ())
                    try:
                        timeout.emit()
                    finally:
                        timeout.disconnect_all()
        self.timers_stepped.emit()
        for _ in range(len(self._fw.resting)):
            self._fw.resting.popleft()()
        self._fw.call_deferred()

    def _swap_scene(self) -> None:
        scene, self._next_scene = self._next_scene, None
        assert scene is not None
        self._fw.is_changing = True  # so that a change that the old scene asks for as it is freed waits its turn
        try:
            if self.current_scene is not None:
                self.current_scene.free()
        finally:
            self._fw.is_changing = False
            self._pipeline.clock.forget_unticked_presses()
            self._current_scene = scene
            self.root.add_child(scene)
        self.scene_changed.emit()
