"""The steps that a `Tween` is made of."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, Self

from framework.core import Object, Signal
from framework.core.object import owner_of
from framework.core.scalars import TIME_SLACK
from framework.core.signal import start_if_coroutine
from framework.scene.animation.easing import Curve, EaseType, TransitionType, easing
from framework.scene.animation.values import Blend, Property, blend, like

if TYPE_CHECKING:
    from framework.scene.animation.tween import Tween

RUNNING = -1.0
_NEVER_FREED = Object()


def checked_seconds(seconds: float) -> float:
    if not 0 <= seconds < inf:
        raise ValueError(f"a time must be 0 seconds or more, and cannot be {seconds}")
    return seconds


class Tweener:
    """One thing that a tween does. This plain one only waits."""

    __slots__ = ("__dict__", "_delay", "_duration", "_is_done", "_subject")

    finished = Signal[()]()

    def __init__(self, duration: float, subject: object = None) -> None:
        self._duration = float(checked_seconds(duration))
        self._delay = 0.0
        self._is_done = False
        self._subject = subject if isinstance(subject, Object) else _NEVER_FREED  # once freed, the tweener is skipped

    def set_delay(self, seconds: float) -> Self:
        """Waits before it begins."""
        self._delay = checked_seconds(seconds)
        return self

    def _start(self) -> None:
        self._is_done = False

    def _advance(self, time: float, delta: float) -> float:
        """Goes to `time` in its step. Returns the part of `delta` that is left over when it ends, or RUNNING."""
        over = time - self._delay - self._duration
        if over < -TIME_SLACK:
            return RUNNING
        if not self._subject._fw.is_freed:
            self._arrive()
        return self._finish(over)

    def _next_turn(self, time: float) -> float:
        """When it next begins or ends."""
        return self._delay + self._duration

    def _arrive(self) -> None: ...

    def _finish(self, over: float) -> float:
        self._is_done = True
        if "finished" in self.__dict__:  # a signal is made when it is first used, and most never are
            self.finished.emit()
        return over if over > 0.0 else 0.0


class CallbackTweener(Tweener):
    """What `tween_callback` returns."""

    def __init__(self, callback: Callable[[], object]) -> None:
        super().__init__(0.0, owner_of(callback))
        self._callback = _checked_function(callback)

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

    def _advance(self, time: float, delta: float) -> float:
        time, subtween = time - self._delay, self._subtween
        if time <= 0 or subtween.custom_step(min(delta, time)):
            return RUNNING
        return self._finish(min(subtween._left_over, delta) if subtween._is_finished else delta)


class EasedTweener(Tweener):
    """A tweener that moves a value along a curve."""

    __slots__ = ("_blend", "_curve", "_ease", "_end", "_last_weight", "_transition", "_write")
    _write: Callable[[Any], object]
    _blend: Blend
    _end: Any

    def __init__(self, duration: float, subject: object, transition: TransitionType, ease: EaseType) -> None:
        Tweener.__init__(self, duration, subject)
        self._transition, self._ease = transition, ease
        self._curve = easing(transition, ease)
        self._last_weight = 1.0

    def set_trans(self, transition: TransitionType) -> Self:
        """Sets the shape of its curve."""
        self._transition, self._curve = transition, easing(transition, self._ease)
        return self

    def set_ease(self, ease: EaseType) -> Self:
        """Sets which end of it shows the transition."""
        self._ease, self._curve = ease, easing(self._transition, ease)
        return self

    def set_custom_interpolator(self, curve: Curve) -> Self:
        """Passes the eased fraction through a function of your own. Call it after `set_trans` and `set_ease`."""
        eased = self._curve
        self._curve = curve if eased is None else lambda fraction: curve(eased(fraction))
        self._last_weight = curve(1.0)
        return self

    def _advance(self, time: float, delta: float) -> float:
        if self._subject._fw.is_freed:
            return self._finish(delta)
        time -= self._delay
        if time < -TIME_SLACK:
            return RUNNING
        self._begin()
        if time < self._duration - TIME_SLACK:
            fraction, curve = time / self._duration if time > 0.0 else 0.0, self._curve
            self._write(self._blend(fraction if curve is None else curve(fraction)))
            return RUNNING
        self._write(self._end if self._last_weight == 1.0 else self._blend(self._last_weight))
        return self._finish(time - self._duration)

    def _next_turn(self, time: float) -> float:
        return self._delay + self._duration if time > self._delay else self._delay

    def _begin(self) -> None: ...


class MethodTweener(EasedTweener):
    """What `tween_method` returns."""

    def _aim(self, method: Callable[[Any], object], start: Any, end: Any) -> Self:
        self._write, self._end = _checked_function(method), like(start, end)
        self._blend = checked_blend(like(end, start), self._end)
        return self


class PropertyTweener(EasedTweener):
    """What `tween_property` returns."""

    __slots__ = ("_blend_start", "_from", "_has_begun", "_is_relative", "_property", "_to")
    _from: Any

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
        self._property = found = Property(target, path)
        self._write, self._to = found.write, like(found.first_value, to)
        self._from = None
        self._is_relative = self._has_begun = False
        self._end, self._blend = self._to, checked_blend(found.first_value, self._to, found.may_be_whole)
        self._blend_start = found.first_value
        return self

    def _start(self) -> None:
        self._is_done = self._has_begun = False
        if not self._delay and not self._subject._fw.is_freed:
            self._begin()

    def _begin(self) -> None:
        """Its starting value is what the property holds when the delay is over."""
        if not self._has_begun:
            self._has_begun = True
            start = self._property.read() if self._from is None else self._from
            if start is not self._blend_start or self._is_relative:
                self._blend_start, self._end = start, start + self._to if self._is_relative else self._to
                self._blend = checked_blend(start, self._end, self._property.may_be_whole)


def checked_blend(start: Any, end: Any, may_be_whole: bool = True) -> Blend:
    between = blend(start, end, may_be_whole)
    if between is None:
        raise TypeError(f"cannot tween from {start!r} to {end!r}: both must be numbers, vectors, colours or the like")
    return between


def _checked_function(function: Callable[..., object]) -> Callable[..., object]:
    if not callable(function):
        raise TypeError(f"a tween takes a function, such as self.queue_free with no brackets, and got {function!r}")
    return function
