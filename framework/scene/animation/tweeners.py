"""The steps that a `Tween` is made of."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING, Any, Self

from framework.core.native import native
from framework.core.object import owner_of
from framework.core.scalars import TIME_SLACK
from framework.core.signal import Signal
from framework.scene.animation.easing import EaseType, TransitionType, eased
from framework.scene.animation.endings import EndingSignals
from framework.scene.animation.values import Accessor, Blend, blend, like

if TYPE_CHECKING:
    from framework.scene.animation.tween import Tween

_RUNNING: float = -1.0
_SLACK: float = TIME_SLACK


def checked_seconds(seconds: float) -> float:
    if not (seconds >= 0 and isfinite(seconds)):
        raise ValueError(f"a time must be 0 seconds or more, and cannot be {seconds:g}")
    return float(seconds)


def checked_blend(start: Any, end: Any, may_be_whole: bool = True) -> Blend:
    between = blend(start, end, may_be_whole)
    if between is None:
        raise TypeError(f"cannot tween from {start!r} to {end!r}: both must be numbers, vectors, colours or the like")
    return between


def checked_member(kind: Any, value: Any) -> int:
    return int(value if type(value) is kind else kind(value))  # calling an enum is slow


@native
class Tweener:
    """One thing that a tween does. This plain one only waits."""

    finished = Signal[()]()

    _accessor: Accessor  # once its object is freed, the tweener is skipped
    _delay: float = 0.0
    _is_done: bool = False
    _is_last_pass: bool = False  # whether its tween will not loop round to it again
    # Chains, where lists would double the objects that the garbage collector has to visit.
    _partner: Tweener | None = None  # the next in its step
    _next_step: Tweener | None = None  # for the first of a step
    _signals: EndingSignals | None = None

    def __init__(self, duration: float) -> None:
        self._duration: float = checked_seconds(duration)
        self._accessor = Accessor()

    def set_delay(self, seconds: float) -> Self:
        """Waits before it begins."""
        self._delay = checked_seconds(seconds)
        return self

    @property
    def _fw(self) -> EndingSignals:
        """Where `finished` is kept. Most tweeners are never asked for it."""
        if self._signals is None:
            self._signals = EndingSignals()
            self._update_ending()
        return self._signals

    def _update_ending(self) -> None:
        if self._signals is not None:
            self._signals.set_over(self._is_done and self._is_last_pass)

    def _skip(self) -> None:
        if not self._is_done:
            _finish(self, 0.0)

    def _end_for_good(self, wakes_waiters: bool) -> None:
        self._is_done = self._is_last_pass = True
        if self._signals is not None:
            self._signals.close(wakes_waiters)

    def _start(self) -> None:
        """Called as its step begins."""

    def _advance(self, time: float, delta: float) -> float:
        """Goes to `time` in its step. Returns the part of `delta` that is left over when it ends, or less than 0."""
        over = time - self._delay - self._duration
        if over < -_SLACK:
            return _RUNNING
        if self._accessor.function is not None and not self._accessor.is_freed():
            self._accessor.call(())
        return _finish(self, over)


@native
class CallbackTweener(Tweener):
    """What `tween_callback` returns."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self._duration, self._accessor = 0.0, Accessor()
        self._accessor.find_function(owner_of(callback), callback)


@native
class SubtweenTweener(Tweener):
    """What `tween_subtween` returns."""

    def __init__(self, subtween: Tween) -> None:
        self._duration, self._accessor, self._subtween = 0.0, Accessor(), subtween
        subtween.stop()

    def _start(self) -> None:
        self._subtween.stop()
        self._subtween._is_repeated = not self._is_last_pass

    def _end_for_good(self, wakes_waiters: bool) -> None:
        Tweener._end_for_good(self, wakes_waiters)
        self._subtween._end_for_good(wakes_waiters)

    def _advance(self, time: float, delta: float) -> float:
        time, subtween = time - self._delay, self._subtween
        if time <= 0 or subtween.custom_step(min(delta, time)):
            return _RUNNING
        return _finish(self, min(subtween._left_over, delta) if subtween._is_finished else delta)


@native
class EasedTweener(Tweener):
    """A tweener that moves a value along a curve."""

    _transition: int = 0
    _ease: int = 0
    _custom: Any = None
    _last_weight: Any = None  # where a custom curve ends, if not at 1
    _blend: Blend
    _end: Any
    _must_begin: bool = False

    def set_trans(self, transition: TransitionType) -> Self:
        """Sets the shape of its curve."""
        self._transition, self._custom = checked_member(TransitionType, transition), None
        return self

    def set_ease(self, ease: EaseType) -> Self:
        """Sets which end of it shows the transition."""
        self._ease, self._custom = checked_member(EaseType, ease), None
        return self

    def set_custom_interpolator(self, curve: Callable[[float], float]) -> Self:
        """Passes the eased fraction through a function of your own. Call it after `set_trans` and `set_ease`."""
        self._custom = curve if self._custom is None else partial(_composed, self._custom, curve)
        self._last_weight = None if (weight := curve(1.0)) == 1.0 else weight
        return self

    def _advance(self, time: float, delta: float) -> float:
        if self._accessor.is_freed():
            return _finish(self, delta)
        time -= self._delay
        if time < -_SLACK:
            return _RUNNING
        if self._must_begin:
            self._begin()
        if time < self._duration - _SLACK:
            weight = eased(self._transition, self._ease, time / self._duration if time > 0.0 else 0.0)
            self._accessor.write(self._blend.at(weight if self._custom is None else self._custom(weight)))
            return _RUNNING
        self._accessor.write(self._end if self._last_weight is None else self._blend.at(self._last_weight))
        return _finish(self, time - self._duration)

    def _begin(self) -> None: ...


@native
class MethodTweener(EasedTweener):
    """What `tween_method` returns."""

    def _aim(self, method: Callable[[Any], object], start: Any, end: Any) -> None:
        self._accessor.find_function(owner_of(method), method)
        self._end = like(start, end)
        self._blend = checked_blend(start if type(start) is type(self._end) else like(end, start), self._end)


@native
class PropertyTweener(EasedTweener):
    """What `tween_property` returns."""

    _from: Any = None
    _to: Any
    _blend_start: Any
    _is_relative: bool = False

    def from_(self, value: Any) -> Self:
        """Starts from this value, and not from what the property holds when its turn comes."""
        self._from = like(self._to, value)
        checked_blend(self._from, self._to)
        return self

    def from_current(self) -> Self:
        """Starts from what the property holds now."""
        return self.from_(self._accessor.read())

    def as_relative(self) -> Self:
        """Adds the final value to the starting one."""
        self._is_relative = True
        return self

    def _aim(self, target: object, path: str, to: Any) -> None:
        self._blend_start = self._accessor.find_property(target, path)
        self._to = self._end = like(self._blend_start, to)
        self._blend = checked_blend(self._blend_start, self._to, self._accessor.may_be_whole)

    def _start(self) -> None:
        self._must_begin = True
        if not self._delay and not self._accessor.is_freed():
            self._begin()

    def _begin(self) -> None:
        """Its starting value is what the property holds when the delay is over."""
        start, self._must_begin = self._accessor.read() if self._from is None else self._from, False
        if start is not self._blend_start or self._is_relative:
            self._blend_start, self._end = start, start + self._to if self._is_relative else self._to
            self._blend = checked_blend(start, self._end, self._accessor.may_be_whole)


def _finish(tweener: Tweener, over: float) -> float:
    tweener._is_done = True
    if tweener._signals is not None:
        tweener._update_ending()
        tweener._signals.emit("finished")
    return over if over > 0.0 else 0.0


def _composed(first: Callable[[float], float], second: Callable[[float], float], weight: float) -> float:
    return second(first(weight))
