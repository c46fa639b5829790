"""The steps that a `Tween` is made of."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, Self

from framework.core import Signal
from framework.core.object import owner_of
from framework.core.signal import start_if_coroutine
from framework.scene.animation_values import Blend, Property, blend, like
from framework.scene.easing import Curve, EaseType, TransitionType, easing

if TYPE_CHECKING:
    from framework.scene.tween import Tween

RUNNING = -1.0
SLACK = 1e-9  # thirty frames of 1/60 add up to a hair under 0.5


def checked_seconds(seconds: float) -> float:
    if not 0 <= seconds < inf:
        raise ValueError(f"a time must be 0 seconds or more, and cannot be {seconds}")
    return seconds


class Tweener:
    """One thing that a tween does. This plain one only waits."""

    finished = Signal[()]()

    _delay = 0.0
    _elapsed = 0.0
    _is_done = False
    _subject: object = None  # once it is freed, the tweener is skipped

    def __init__(self, duration: float) -> None:
        self._duration = checked_seconds(duration)

    def set_delay(self, seconds: float) -> Self:
        """Waits before it begins."""
        self._delay = checked_seconds(seconds)
        return self

    def _start(self) -> None:
        self._elapsed, self._is_done = 0.0, False

    def _advance(self, delta: float) -> float:
        """Returns the part of `delta` that is left over when it ends, or RUNNING."""
        self._elapsed += delta
        over = self._elapsed - self._delay - self._duration
        if over < -SLACK:
            return RUNNING
        if not getattr(self._subject, "_freed", False):
            self._arrive()
        return self._finish(over)

    def _arrive(self) -> None: ...

    def _finish(self, over: float) -> float:
        self._is_done = True
        if "finished" in self.__dict__:  # a signal is made when it is first used, and most never are
            self.finished.emit()
        return max(over, 0.0)


class CallbackTweener(Tweener):
    """What `tween_callback` returns."""

    def __init__(self, callback: Callable[[], object]) -> None:
        super().__init__(0.0)
        self._callback, self._subject = _checked_function(callback), owner_of(callback)

    def _arrive(self) -> None:
        start_if_coroutine(self._callback, self._callback())


class SubtweenTweener(Tweener):
    """What `tween_subtween` returns."""

    def __init__(self, subtween: Tween) -> None:
        super().__init__(0.0)
        self._subtween = subtween
        subtween.stop()

    def _start(self) -> None:
        super()._start()
        self._subtween.stop()

    def _advance(self, delta: float) -> float:
        self._elapsed += delta
        time, subtween = self._elapsed - self._delay, self._subtween
        if time <= 0 or subtween.custom_step(min(delta, time)):
            return RUNNING
        return self._finish(min(subtween._left_over, delta) if subtween._is_finished else delta)


class EasedTweener(Tweener):
    """A tweener that moves a value along a curve."""

    _write: Callable[[Any], object]
    _blend: Blend | None = None  # made when the delay is over
    _end: Any = None
    _last_weight = 1.0

    def __init__(self, duration: float, transition: TransitionType, ease: EaseType) -> None:
        super().__init__(duration)
        self._transition, self._ease = transition, ease
        self._curve = easing(transition, ease)

    def set_trans(self, transition: TransitionType) -> Self:
        """Sets the shape of its curve."""
        self._transition = TransitionType(transition)
        return self.set_ease(self._ease)

    def set_ease(self, ease: EaseType) -> Self:
        """Sets which end of it shows the transition."""
        self._ease = EaseType(ease)
        self._curve = easing(self._transition, self._ease)
        return self

    def set_custom_interpolator(self, curve: Curve) -> Self:
        """Passes the eased fraction through a function of your own. Call it after `set_trans` and `set_ease`."""
        eased = self._curve
        self._curve = curve if eased is None else lambda fraction: curve(eased(fraction))
        self._last_weight = curve(1.0)
        return self

    def _advance(self, delta: float) -> float:
        if getattr(self._subject, "_freed", False):
            return self._finish(delta)
        self._elapsed = elapsed = self._elapsed + delta
        time = elapsed - self._delay
        if time < -SLACK:
            return RUNNING
        between = self._blend or self._prepare()
        if time < self._duration - SLACK:
            fraction = time / self._duration if time > 0 else 0.0
            curve = self._curve
            self._write(between(fraction if curve is None else curve(fraction)))
            return RUNNING
        self._write(self._end if self._last_weight == 1 else between(self._last_weight))
        return self._finish(time - self._duration)

    def _prepare(self) -> Blend:
        raise NotImplementedError


class MethodTweener(EasedTweener):
    """What `tween_method` returns."""

    def _aim(self, method: Callable[[Any], object], start: Any, end: Any) -> Self:
        self._write, self._subject = _checked_function(method), owner_of(method)
        self._end = like(start, end)
        self._blend = checked_blend(like(end, start), self._end)
        return self


class PropertyTweener(EasedTweener):
    """What `tween_property` returns."""

    _from: Any = None
    _is_relative = False

    def from_(self, value: Any) -> Self:
        """Starts from this value, and not from what the property holds when its turn comes."""
        self._from = like(self._to, value)
        checked_blend(self._from, self._to)
        return self

    def from_current(self) -> Self:
        """Starts from what the property holds now."""
        return self.from_(self._property.read())

    def as_relative(self) -> Self:
        """Adds the final value to the starting one."""
        self._is_relative = True
        return self

    def _aim(self, target: object, path: str, to: Any) -> Self:
        self._property = Property(target, path)
        self._subject, self._write = target, self._property.write
        current = self._property.read()
        self._to = like(current, to)
        checked_blend(current, self._to)
        return self

    def _start(self) -> None:
        super()._start()
        self._blend = None
        if not self._delay and not getattr(self._subject, "_freed", False):
            self._prepare()

    def _prepare(self) -> Blend:
        start = self._property.read() if self._from is None else self._from
        self._end = start + self._to if self._is_relative else self._to
        self._blend = checked_blend(start, self._end, self._property.may_be_whole)
        return self._blend


def checked_blend(start: Any, end: Any, may_be_whole: bool = True) -> Blend:
    between = blend(start, end, may_be_whole)
    if between is None:
        raise TypeError(f"cannot tween from {start!r} to {end!r}: both must be numbers, vectors, colours or the like")
    return between


def _checked_function(function: Callable[..., object]) -> Callable[..., object]:
    if not callable(function):
        raise TypeError(f"a tween takes a function, such as self.queue_free with no brackets, and got {function!r}")
    return function
