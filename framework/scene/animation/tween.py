"""`Tween`, which changes values over time."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Generator
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any, Self, final
from weakref import ref

from framework.core.conversions import checked, finite, not_nan
from framework.core.native import native
from framework.core.scalars import TIME_SLACK
from framework.core.signal import Signal
from framework.scene.animation.easing import EaseType, TransitionType, eased
from framework.scene.animation.endings import EndingSignals
from framework.scene.animation.tweeners import (
    CallbackTweener,
    MethodTweener,
    PropertyTweener,
    SubtweenTweener,
    Tweener,
    checked_blend,
    checked_member,
)
from framework.scene.animation.values import like
from framework.scene.node_class import ProcessMode
from framework.scene.state import NodeState
from framework.scene.tree_state import TreeState

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree


class TweenProcessMode(IntEnum):
    """Whether a tween moves in each physics tick, or in each frame."""

    PHYSICS = 0
    IDLE = 1


class TweenPauseMode(IntEnum):
    """While the tree is paused, a tween does as its node does, stops, or goes on."""

    BOUND = 0
    STOP = 1
    PROCESS = 2


@final
@native
class Tween:
    """A sequence of steps, each of one or more tweeners. `Node.create_tween` makes one, and it starts by itself."""

    finished = Signal[()]()
    step_finished = Signal[int]()
    loop_finished = Signal[int]()
    """Emitted with the number of loops done, after each but the last."""

    __weakref__: object
    _signals: EndingSignals | None = None
    _first_step: Tweener | None = None
    _last_step: Tweener | None = None
    _last: Tweener | None = None
    _transition: int = 0
    _runs_when: int = 0  # a `ProcessMode`: it inherits its node's by default
    _in_ticks: bool = False
    _ignores_time_scale: bool = False
    _is_parallel: bool = False
    _joins_last_step: bool = False

    _running_among: dict[Tween, None] | None = None
    _is_running: bool = False
    _is_finished: bool = False
    _is_killed: bool = False
    _is_repeated: bool = False  # whether it is a step of a tween that will loop round to it again
    _current: Tweener | None = None  # the first of the step that is under way
    _index: int = 0
    _loops_done: int = 0
    _elapsed: float = 0.0
    _step_time: float = 0.0
    _left_over: float = 0.0

    def __init__(self, node: Node) -> None:
        self._node: NodeState = node._fw
        self._ease, self._speed, self._loops = 2, 1.0, 1.0  # IN_OUT
        self._set_running(True)

    def tween_property(self, target: object, path: str, final_value: Any, duration: float) -> PropertyTweener:
        """Moves a property, or a part of one such as `"position:x"`, to a value."""
        tweener = PropertyTweener(duration)
        tweener._transition, tweener._ease = self._transition, self._ease
        tweener._aim(target, path, final_value)
        self._append(tweener)
        return tweener

    def tween_method(self, method: Callable[[Any], object], start: Any, end: Any, duration: float) -> MethodTweener:
        """Calls a function each frame with a value on the way from `start` to `end`."""
        tweener = MethodTweener(duration)
        tweener._transition, tweener._ease = self._transition, self._ease
        tweener._aim(method, start, end)
        self._append(tweener)
        return tweener

    def tween_callback(self, callback: Callable[[], object]) -> CallbackTweener:
        """Calls a function."""
        self._append(tweener := CallbackTweener(callback))
        return tweener

    def tween_interval(self, seconds: float) -> Tweener:
        """Waits."""
        self._append(tweener := Tweener(seconds))
        return tweener

    def tween_subtween(self, subtween: Tween) -> SubtweenTweener:
        """Plays another tween as one step of this."""
        self._append(tweener := SubtweenTweener(subtween))
        return tweener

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

    def set_loops(self, loops: float = 0) -> Self:
        """Plays this many times in all, or for ever with 0."""
        self._loops = checked("loops", loops, not_nan)
        return self

    def set_trans(self, transition: TransitionType) -> Self:
        """Sets the transition of the tweeners that follow."""
        self._transition = checked_member(TransitionType, transition)
        return self

    def set_ease(self, ease: EaseType) -> Self:
        """Sets the ease of the tweeners that follow."""
        self._ease = checked_member(EaseType, ease)
        return self

    def set_speed_scale(self, speed: float) -> Self:
        """Multiplies its speed, delays included."""
        self._speed = checked("speed", speed, finite)
        return self

    def set_ignore_time_scale(self, ignore: bool = True) -> Self:
        """Keeps its pace whatever the tree's `time_scale`."""
        self._ignores_time_scale = ignore
        return self

    def set_pause_mode(self, mode: TweenPauseMode) -> Self:
        """Sets what it does while the tree is paused."""
        self._runs_when = (ProcessMode.INHERIT, ProcessMode.PAUSABLE, ProcessMode.ALWAYS)[TweenPauseMode(mode)]
        return self

    def set_process_mode(self, mode: TweenProcessMode) -> Self:
        """PHYSICS suits a tween that moves a body."""
        self._in_ticks = TweenProcessMode(mode) is TweenProcessMode.PHYSICS
        self._set_running(self._is_running)
        return self

    def bind_node(self, node: Node) -> Self:
        """Makes it rest while this node is paused or outside the tree, and die with it."""
        self._node.cancel_on_free(self)
        self._node.cancel_on_free(ref(self))
        self._node = node._fw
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
        self._current, self._is_finished = None, False
        self._set_running(False)
        self._elapsed, self._loops_done = 0.0, 0
        self._update_ending()

    def kill(self) -> None:
        """Ends it for good, with no `finished`. A coroutine that awaits it gets `CancelledError`."""
        self._end_for_good(self._node.is_freed)

    def is_running(self) -> bool:
        """Whether it is playing: not paused, stopped, finished or killed."""
        return self._is_running

    def is_valid(self) -> bool:
        """Whether it has neither finished nor been killed."""
        return not (self._is_finished or self._is_killed or self._node.is_freed)

    def get_total_elapsed_time(self) -> float:
        """The seconds that it has played, at its own speed."""
        return self._elapsed

    def get_loops_left(self) -> int:
        """How many loops have not ended, or -1 if it loops for ever."""
        return int(min(self._loops, 1e18)) - self._loops_done if self._loops > 0 else -1

    def custom_step(self, delta: float) -> bool:
        """Moves it on by hand, even while paused. Returns whether it has more to do."""
        if self.is_valid():
            was_running, self._is_running = self._is_running, True
            self._advance(checked("delta", delta, finite) * self._speed)
            self._is_running &= was_running
        return self.is_valid()

    @staticmethod
    def interpolate_value(
        initial: Any, change: Any, elapsed: float, duration: float, transition: TransitionType, ease: EaseType
    ) -> Any:
        """The value that a tween from `initial` to `initial + change` has after `elapsed` seconds."""
        fraction = min(max(elapsed / duration, 0.0), 1.0) if duration else 1.0
        weight = eased(TransitionType(transition), EaseType(ease), fraction) if fraction < 1 else fraction
        return checked_blend(initial, initial + like(initial, change)).at(weight)

    def __await__(self) -> Generator[Any, Any, None]:
        if not self._is_finished:
            yield self.finished

    @property
    def _fw(self) -> EndingSignals:
        """Where its signals are kept. Most tweens are never asked for one."""
        if self._signals is None:
            self._signals = EndingSignals()
            self._update_ending()
        return self._signals

    def _update_ending(self) -> None:
        if self._signals is not None:
            is_dead = self._is_killed or self._node.is_freed
            self._signals.set_over(is_dead or (self._is_finished and not self._is_repeated))

    def _end_for_good(self, wakes_waiters: bool) -> None:
        tweeners, self._is_killed = _tweeners_from(self._first_step), True
        self._current = self._first_step = self._last_step = self._last = None
        self._set_running(False)
        tweener: Tweener
        for tweener in tweeners:
            tweener._end_for_good(wakes_waiters)
        if self._signals is not None:
            self._signals.close(wakes_waiters)

    def _append(self, tweener: Tweener) -> None:
        if self._current is not None or not self.is_valid():
            raise RuntimeError("this tween has started or ended: create another, or stop() it first")
        if self._last is None or self._last_step is None:
            self._first_step = self._last_step = tweener
        elif self._joins_last_step:
            self._last._partner = tweener
        else:
            self._last_step._next_step = tweener
            self._last_step = tweener
        self._last, self._joins_last_step = tweener, self._is_parallel

    def _set_running(self, running: bool) -> None:
        node = self._node
        self._is_running = running and not node.is_freed
        if self._running_among is not None:
            del self._running_among[self]
            self._running_among = None
        if not self._is_running:
            if self.is_valid():  # weakly, since a game may drop a tween that it has stopped
                node.on_free_weakly(self, "kill")
            return node.cancel_on_free(self)
        node.on_free(self, "kill")
        if node.tree is None:
            node.node.tree_entered.connect(partial(Tween._enter_tree, self), one_shot=True)
        else:
            among: RunningTweens = node.tree.service(_IN_TICKS if self._in_ticks else RunningTweens)
            self._running_among = among.tweens
            among.tweens[self] = None

    def _enter_tree(self) -> None:
        self._set_running(self._is_running)

    def _begin_step(self, index: int, tweener: Tweener | None) -> None:
        self._index, self._current, self._step_time = index, tweener, 0.0
        is_last_pass = 0 < self._loops <= self._loops_done + 1 and not self._is_repeated
        while tweener is not None:
            tweener._is_done, tweener._is_last_pass = False, is_last_pass
            tweener._update_ending()
            tweener._start()
            tweener = tweener._partner

    def _advance(self, delta: float) -> None:
        """`delta` is at its own speed."""
        if self._current is None:
            if self._first_step is None:
                return self._finish(delta)
            self._begin_step(0, self._first_step)
        if delta <= 0:
            return
        self._elapsed += delta
        left_at_last_loop = -1.0
        while self._is_running and self._current is not None:
            step, left = self._current, delta
            self._step_time = time = self._step_time + delta
            tweener: Tweener | None = step
            try:
                while tweener is not None:
                    if not tweener._is_done:
                        if (over := tweener._advance(time, delta)) < left:
                            left = over
                        if self._current is not step:  # stopped or killed by the code that the tweener called
                            return
                    tweener = tweener._partner
            finally:
                if tweener is not None and self._current is step:  # it has raised, and would again in every frame
                    tweener._skip()
            if left < 0:
                return
            delta = left
            self._end_step(step, delta)
            if self._index == 0 and self._loops <= 0 and not self._is_killed:
                if left_at_last_loop >= 0 and left_at_last_loop - delta < TIME_SLACK:
                    return self._refuse_to_spin()
                left_at_last_loop = delta

    def _end_step(self, step: Tweener, left_over: float) -> None:
        try:
            if self._signals is not None:
                self._signals.emit("step_finished", (self._index,))
        finally:
            self._go_on_from(step, left_over)

    def _go_on_from(self, step: Tweener, left_over: float) -> None:
        if self._current is not step:
            return
        if step._next_step is not None:
            return self._begin_step(self._index + 1, step._next_step)
        self._loops_done += 1
        if 0 < self._loops <= self._loops_done:
            return self._finish(left_over)
        try:
            if self._signals is not None:
                self._signals.emit("loop_finished", (self._loops_done,))
        finally:
            if self._current is step:
                self._begin_step(0, self._first_step)

    def _finish(self, left_over: float) -> None:
        self._is_finished, self._left_over = True, left_over / (self._speed or 1.0)
        self._set_running(False)
        if self._signals is not None:
            self._update_ending()
            self._signals.emit("finished")

    def _refuse_to_spin(self) -> None:
        """A loop that takes no time is a mistake, unless that is because what it moved has been freed."""
        tweeners = _tweeners_from(self._first_step)
        self.kill()
        each: Tweener
        for each in tweeners:
            if each._accessor.is_freed():
                return
        raise RuntimeError("this tween loops for ever, and its steps take no time: add a tween_interval")


def _tweeners_from(step: Tweener | None) -> list[Tweener]:
    found = []
    while step is not None:
        tweener: Tweener | None = step
        while tweener is not None:
            found.append(tweener)
            tweener = tweener._partner
        step = step._next_step
    return found


@final
@native
class RunningTweens:
    """Steps a tree's tweens in each frame, or each tick, oldest first. One made meanwhile waits for the next."""

    def __init__(self, tree: SceneTree, in_ticks: bool = False) -> None:
        self.tweens: dict[Tween, None] = {}
        self._tree, self._in_ticks = tree, in_ticks
        (tree.physics_stepped if in_ticks else tree.timers_stepped).connect(self._step)

    def _step(self) -> None:
        tree: TreeState = self._tree._fw
        delta: float = self._tree.physics_delta if self._in_ticks else self._tree.process_delta
        unscaled_delta: float = 1 / self._tree.ticks_per_second if self._in_ticks else self._tree.unscaled_delta
        tween: Tween
        for tween in list(self.tweens):
            node = tween._node
            if tween._is_running and node.is_inside_tree and (tween._runs_when or node.mode) & tree.running_bit:
                tween._advance((unscaled_delta if tween._ignores_time_scale else delta) * tween._speed)


_IN_TICKS = partial(RunningTweens, in_ticks=True)
