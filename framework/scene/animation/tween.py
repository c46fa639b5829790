"""`Tween`, which changes values over time."""

from __future__ import annotations

from collections.abc import Callable, Generator
from enum import IntEnum
from math import inf
from typing import TYPE_CHECKING, Any, Self, TypeVar

from framework.core import Signal
from framework.core.object import owner_of
from framework.core.scalars import TIME_SLACK
from framework.scene.animation.easing import EaseType, TransitionType, easing
from framework.scene.animation.tweeners import (
    RUNNING,
    CallbackTweener,
    EasedTweener,
    MethodTweener,
    PropertyTweener,
    SubtweenTweener,
    Tweener,
    checked_blend,
)
from framework.scene.animation.values import like
from framework.scene.node_class import ProcessMode

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree

TweenerT = TypeVar("TweenerT", bound=Tweener)


class TweenProcessMode(IntEnum):
    """Whether a tween moves in each physics tick, or in each frame."""

    PHYSICS = 0
    IDLE = 1


class TweenPauseMode(IntEnum):
    """While the tree is paused, a tween does as its node does, stops, or goes on."""

    BOUND = 0
    STOP = 1
    PROCESS = 2


_RUNS_WHEN = {TweenPauseMode.STOP: ProcessMode.PAUSABLE, TweenPauseMode.PROCESS: ProcessMode.ALWAYS}
_LINEAR, _IN_OUT, _IDLE = TransitionType.LINEAR, EaseType.IN_OUT, TweenProcessMode.IDLE  # enums are slow to look up


class Tween:
    """A sequence of steps, each of one or more tweeners. `Node.create_tween` makes one, and it starts by itself."""

    finished = Signal[()]()
    step_finished = Signal[int]()
    loop_finished = Signal[int]()
    """Emitted with the number of loops done, after each but the last."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._steps: list[list[Tweener]] = []
        self._transition, self._ease, self._process_mode = _LINEAR, _IN_OUT, _IDLE
        self._runs_when: ProcessMode | None = None  # None to do as its node does
        self._speed, self._loops = 1.0, 1
        self._ignores_time_scale = self._is_parallel = self._joins_last_step = False

        self._running_among: dict[Tween, None] | None = None
        self._is_running = self._is_finished = self._is_killed = False
        self._current: list[Tweener] | None = None
        self._index = self._loops_done = 0
        self._elapsed = self._step_time = self._left_over = 0.0
        # Until this time in the step no tweener begins or ends, so a frame need only move those that are under way.
        self._steady_until = 0.0
        self._under_way: list[EasedTweener] = []
        self._set_running(True)

    def tween_property(self, target: object, path: str, final_value: Any, duration: float) -> PropertyTweener:
        """Moves a property, or a part of one such as `"position:x"`, to a value."""
        tweener = PropertyTweener(duration, target, self._transition, self._ease)
        return self._append(tweener._aim(target, path, final_value))

    def tween_method(self, method: Callable[[Any], object], start: Any, end: Any, duration: float) -> MethodTweener:
        """Calls a function each frame with a value on the way from `start` to `end`."""
        tweener = MethodTweener(duration, owner_of(method), self._transition, self._ease)
        return self._append(tweener._aim(method, start, end))

    def tween_callback(self, callback: Callable[[], object]) -> CallbackTweener:
        """Calls a function."""
        return self._append(CallbackTweener(callback))

    def tween_interval(self, seconds: float) -> Tweener:
        """Waits."""
        return self._append(Tweener(seconds))

    def tween_subtween(self, subtween: Tween) -> SubtweenTweener:
        """Plays another tween as one step of this."""
        return self._append(SubtweenTweener(subtween))

    def parallel(self) -> Self:
        """Makes the next tweener run together with the one before it."""
        self._joins_last_step = True
        return self

    def chain(self) -> Self:
        """Makes the next tweener wait for those before it, despite `set_parallel`."""
        self._joins_last_step = False
        return self

    def set_parallel(self, parallel: bool = True) -> Self:
        """Makes the tweeners that follow run together."""
        self._is_parallel = self._joins_last_step = parallel
        return self

    def set_loops(self, loops: int = 0) -> Self:
        """Plays this many times in all, or for ever with 0."""
        self._loops = loops
        return self

    def set_trans(self, transition: TransitionType) -> Self:
        """Sets the transition of the tweeners that follow."""
        self._transition = TransitionType(transition)
        return self

    def set_ease(self, ease: EaseType) -> Self:
        """Sets the ease of the tweeners that follow."""
        self._ease = EaseType(ease)
        return self

    def set_speed_scale(self, speed: float) -> Self:
        """Multiplies its speed, delays included."""
        self._speed = float(speed)
        return self

    def set_ignore_time_scale(self, ignore: bool = True) -> Self:
        """Keeps its pace whatever the tree's `time_scale`."""
        self._ignores_time_scale = ignore
        return self

    def set_pause_mode(self, mode: TweenPauseMode) -> Self:
        """Sets what it does while the tree is paused."""
        self._runs_when = _RUNS_WHEN.get(TweenPauseMode(mode))
        return self

    def set_process_mode(self, mode: TweenProcessMode) -> Self:
        """PHYSICS suits a tween that moves a body."""
        self._process_mode = TweenProcessMode(mode)
        self._set_running(self._is_running)
        return self

    def bind_node(self, node: Node) -> Self:
        """Makes it rest while this node is paused or outside the tree, and die with it."""
        self._node._fw.cancel_on_free(self)
        self._node = node
        self._set_running(self._is_running)
        return self

    def pause(self) -> None:
        """Holds it where it is."""
        self._set_running(False)

    def play(self) -> None:
        """Goes on after `pause`, or starts again after `stop`."""
        if not self.is_valid():
            raise RuntimeError("this tween has finished or been killed: create another")
        self._set_running(True)

    def stop(self) -> None:
        """Holds it and goes back to its first step. Properties keep the values that they have reached."""
        self._set_running(False)
        self._current, self._is_finished = None, False
        self._elapsed, self._loops_done = 0.0, 0

    def kill(self) -> None:
        """Ends it for good, with no `finished`."""
        self._is_killed = True
        self._set_running(False)

    def is_running(self) -> bool:
        """Whether it is playing: not paused, stopped, finished or killed."""
        return self._is_running

    def is_valid(self) -> bool:
        """Whether it has neither finished nor been killed."""
        return not (self._is_finished or self._is_killed or self._node._fw.is_freed)

    def get_total_elapsed_time(self) -> float:
        """The seconds that it has played, at its own speed."""
        return self._elapsed

    def get_loops_left(self) -> int:
        """How many loops have not ended, or -1 if it loops for ever."""
        return self._loops - self._loops_done if self._loops > 0 else -1

    def custom_step(self, delta: float) -> bool:
        """Moves it on by hand, even while paused. Returns whether it has more to do."""
        if self.is_valid():
            was_running, self._is_running = self._is_running, True
            self._advance(delta * self._speed)
            self._is_running &= was_running
            self._steady_until = 0.0
        return self.is_valid()

    @staticmethod
    def interpolate_value(
        initial: Any, change: Any, elapsed: float, duration: float, transition: TransitionType, ease: EaseType
    ) -> Any:
        """The value that a tween from `initial` to `initial + change` has after `elapsed` seconds."""
        fraction = min(max(elapsed / duration, 0.0), 1.0) if duration else 1.0
        curve = easing(transition, ease)
        weight = curve(fraction) if curve and fraction < 1 else fraction
        return checked_blend(initial, initial + like(initial, change))(weight)

    def __await__(self) -> Generator[Any, Any, None]:
        if not self._is_finished:
            yield self.finished

    def _append(self, tweener: TweenerT) -> TweenerT:
        if self._current is not None or not self.is_valid():
            raise RuntimeError("this tween has started or ended: create another, or stop() it first")
        if not (self._joins_last_step and self._steps):
            self._steps.append([])
        self._steps[-1].append(tweener)
        self._joins_last_step = self._is_parallel
        return tweener

    def _set_running(self, running: bool) -> None:
        node = self._node
        self._is_running = running = running and not node._fw.is_freed
        self._steady_until = 0.0
        if self._running_among is not None:
            del self._running_among[self]
            self._running_among = None
        if not running:
            node._fw.cancel_on_free(self)
            return
        node._fw.on_free(self, self.kill)
        if node._fw.tree is None:
            node.tree_entered.connect(lambda: self._set_running(self._is_running), one_shot=True)
        else:
            self._running_among = node._fw.tree.service(RunningTweens).on_clock(self._process_mode)
            self._running_among[self] = None

    def _begin_step(self, index: int) -> None:
        self._index, self._current, self._step_time = index, self._steps[index], 0.0
        for tweener in self._current:
            tweener._start()

    def _advance(self, delta: float) -> None:
        """`delta` is at its own speed."""
        self._steady_until = 0.0
        if self._current is None:
            if not self._steps:
                return self._finish(delta)
            self._begin_step(0)
        if delta <= 0:
            return
        self._elapsed += delta
        left_at_last_loop = None
        while self._is_running and (step := self._current) is not None:
            left = delta
            self._step_time = time = self._step_time + delta
            for tweener in step:
                if not tweener._is_done:
                    over = tweener._advance(time, delta)
                    if over < left:
                        left = over
                    if self._is_killed or self._current is not step:  # by the code that the tweener called
                        return
            if left == RUNNING:
                return self._look_ahead(step, time)
            delta = left
            self._end_step(step, delta)
            if self._index == 0 and self._loops <= 0:
                if left_at_last_loop is not None and left_at_last_loop - delta < TIME_SLACK:
                    return self._refuse_to_spin()
                left_at_last_loop = delta

    def _look_ahead(self, step: list[Tweener], time: float) -> None:
        until, self._under_way = inf, []
        for tweener in step:
            if not tweener._is_done:
                until = min(until, tweener._next_turn(time))
                if isinstance(tweener, EasedTweener):
                    self._under_way.append(tweener)
        self._steady_until = until - 2 * TIME_SLACK if self._is_running else 0.0

    def _skip(self, tweener: Tweener, delta: float) -> None:
        """Ends a tweener in a steady frame. If the step ends with it, the next gets the frame's time."""
        self._steady_until = 0.0
        tweener._finish(0.0)
        if self._current is not None and all(each._is_done for each in self._current):
            self._elapsed -= delta
            self._advance(delta)

    def _end_step(self, step: list[Tweener], left_over: float) -> None:
        if "step_finished" in self.__dict__:
            self.step_finished.emit(self._index)
        if self._is_killed or self._current is not step:
            return
        if self._index + 1 < len(self._steps):
            return self._begin_step(self._index + 1)
        self._loops_done += 1
        if 0 < self._loops <= self._loops_done:
            return self._finish(left_over)
        self.loop_finished.emit(self._loops_done)
        if self._current is step:
            self._begin_step(0)

    def _finish(self, left_over: float) -> None:
        self._is_finished, self._left_over = True, left_over / (self._speed or 1)
        self._set_running(False)
        if "finished" in self.__dict__:
            self.finished.emit()

    def _refuse_to_spin(self) -> None:
        """A loop that takes no time is a mistake, unless that is because what it moved has been freed."""
        self.kill()
        if not any(each._subject._fw.is_freed for step in self._steps for each in step):
            raise RuntimeError("this tween loops for ever, and its steps take no time: add a tween_interval")


class RunningTweens:
    """Steps a tree's tweens, oldest first. One made meanwhile waits for the next frame."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._by_mode: dict[TweenProcessMode, dict[Tween, None]] = {}

    def on_clock(self, mode: TweenProcessMode) -> dict[Tween, None]:
        if mode not in self._by_mode:
            tweens = self._by_mode[mode] = {}
            tree = self._tree
            if mode is TweenProcessMode.IDLE:
                tree.timers_stepped.connect(lambda: self._step(tweens, tree.process_delta, tree.unscaled_delta))
            else:
                tree.physics_stepped.connect(lambda: self._step(tweens, tree.physics_delta, 1 / tree.ticks_per_second))
        return self._by_mode[mode]

    def _step(self, tweens: dict[Tween, None], delta: float, unscaled_delta: float) -> None:
        tree = self._tree
        for tween in tuple(tweens):
            node = tween._node
            if not (node._fw.is_inside_tree and (tween._runs_when or node._fw.mode) & tree._fw.running_bit):
                continue
            passed = (unscaled_delta if tween._ignores_time_scale else delta) * tween._speed
            time = tween._step_time + passed
            if passed > 0.0 and time < tween._steady_until:  # most frames, and written out since calls are the cost
                tween._step_time = time
                tween._elapsed += passed
                for tweener in tween._under_way:
                    if tween._is_killed or tween._current is None:  # by the code that an earlier tweener called
                        break
                    if tweener._subject._fw.is_freed:
                        tween._skip(tweener, passed)
                    elif (age := time - tweener._delay) > 0.0:
                        write, blend, curve = tweener._write, tweener._blend, tweener._curve
                        write(blend(age / tweener._duration if curve is None else curve(age / tweener._duration)))
            elif tween._is_running:
                tween._advance(passed)
