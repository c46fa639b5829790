"""Easing curves: functions that take and give a fraction, 0 at the start and 1 at the end."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial
from math import cos, pi, sin, sqrt, tau

Curve = Callable[[float], float]

_QUARTER_TURN = pi / 2


class TransitionType(IntEnum):
    """The shape of a tween's curve."""

    LINEAR = 0
    SINE = 1
    QUINT = 2
    QUART = 3
    QUAD = 4
    EXPO = 5
    ELASTIC = 6
    CUBIC = 7
    CIRC = 8
    BOUNCE = 9
    BACK = 10
    SPRING = 11


class EaseType(IntEnum):
    """Which end of a tween shows its transition: IN starts slowly, and OUT ends slowly."""

    IN = 0
    OUT = 1
    IN_OUT = 2
    OUT_IN = 3


def _elastic(t: float, period: float = 0.3) -> float:
    return -(2.0 ** (10 * (t - 1))) * sin((t - 1 - period / 4) * tau / period) if t else 0.0


def _back(t: float, overshoot: float = 1.70158) -> float:
    return t * t * ((overshoot + 1) * t - overshoot)


def _bounce(t: float) -> float:
    # Four arcs of one parabola, each a quarter as high as the one after it.
    x = 2.75 * (1 - t)
    middle, height = (0, 1) if x < 1 else (1.5, 1 / 4) if x < 2 else (2.25, 1 / 16) if x < 2.5 else (2.625, 1 / 64)
    return height - (x - middle) ** 2


def _spring(t: float) -> float:
    rest = 1 - t
    return 1 - (sin(rest * pi * (0.2 + 2.5 * rest**3)) * float(t**2.2) + rest) * (1 + 1.2 * t)


_EASING_IN: dict[TransitionType, Curve] = {
    TransitionType.SINE: lambda t: 1.0 - cos(t * _QUARTER_TURN),
    TransitionType.QUINT: lambda t: t * t * t * t * t,
    TransitionType.QUART: lambda t: t * t * t * t,
    TransitionType.QUAD: lambda t: t * t,
    TransitionType.EXPO: lambda t: 2 ** (10 * (t - 1)) - 0.001 if t else 0.0,
    TransitionType.ELASTIC: _elastic,
    TransitionType.CUBIC: lambda t: t * t * t,
    TransitionType.CIRC: lambda t: 1.0 - sqrt(1.0 - t * t),
    TransitionType.BOUNCE: _bounce,
    TransitionType.BACK: _back,
    TransitionType.SPRING: _spring,
}


def _mirrored(curve: Curve) -> Curve:
    return lambda t: 1.0 - curve(1.0 - t)


def _there_and_back(curve: Curve) -> Curve:
    return lambda t: 0.5 * curve(t + t) if t < 0.5 else 1.0 - 0.5 * curve(2.0 - t - t)


def _joined(first: Curve, second: Curve) -> Curve:
    return lambda t: 0.5 * first(t + t) if t < 0.5 else 0.5 + 0.5 * second(t + t - 1.0)


# Godot's other curves are mirrors and halves of its IN, but for these. The sines are only quicker this way.
_EASING_OUT: dict[TransitionType, Curve] = {
    TransitionType.SINE: lambda t: sin(t * _QUARTER_TURN),
    TransitionType.EXPO: lambda t: 1.001 * (1 - 2 ** (-10 * t)),
}
_EASING_IN_OUT: dict[TransitionType, Curve] = {
    TransitionType.SINE: lambda t: 0.5 - 0.5 * cos(t * pi),
    TransitionType.EXPO: _joined(_EASING_IN[TransitionType.EXPO], lambda t: 1.0005 * (2 - 2 ** (-10 * t)) - 1),
    TransitionType.ELASTIC: _there_and_back(partial(_elastic, period=0.45)),
    TransitionType.BACK: _there_and_back(partial(_back, overshoot=1.70158 * 1.525)),
}


@cache
def easing(transition: TransitionType, ease: EaseType) -> Curve | None:
    """The curve, or None for a straight line."""
    transition, ease = TransitionType(transition), EaseType(ease)
    if transition is TransitionType.LINEAR:
        return None
    inward = _EASING_IN[transition]
    outward = _EASING_OUT.get(transition) or _mirrored(inward)
    return (inward, outward, _EASING_IN_OUT.get(transition) or _there_and_back(inward), _joined(outward, inward))[ease]
