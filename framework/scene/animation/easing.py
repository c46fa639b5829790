"""Easing curves: functions that take and give a fraction, 0 at the start and 1 at the end."""

# kernel
from __future__ import annotations

from enum import IntEnum
from math import cos, pi, pow, sin, sqrt

_PI: float = pi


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


def eased(transition: int, ease: int, t: float) -> float:
    """The weight at a fraction of the way. The enums come as plain numbers, which compile to C's."""
    if not transition:
        return t
    if ease == 0:
        return _ease_in(transition, t)
    if ease == 1:
        return _ease_out(transition, t)
    if ease == 3:
        return 0.5 * _ease_out(transition, t + t) if t < 0.5 else 0.5 + 0.5 * _ease_in(transition, t + t - 1.0)
    if transition == 1:  # SINE
        return 0.5 - 0.5 * cos(t * _PI)
    if t < 0.5:
        return 0.5 * _ease_in(transition, t + t, True)
    if transition == 5:  # EXPO, whose halves are not mirrors in Godot
        return 0.5 + 0.5 * (1.0005 * (2 - float(2.0 ** (-10 * (t + t - 1.0)))) - 1)
    return 1.0 - 0.5 * _ease_in(transition, 2.0 - t - t, True)


def _ease_out(transition: int, t: float) -> float:
    if transition == 1:  # SINE
        return sin(t * (_PI / 2))
    if transition == 5:  # EXPO
        return 1.001 * (1 - float(2.0 ** (-10 * t)))
    return 1.0 - _ease_in(transition, 1.0 - t)


def _ease_in(transition: int, t: float, is_half: bool = False) -> float:
    if transition == 1:  # SINE
        return 1.0 - cos(t * (_PI / 2))
    if transition == 2:  # QUINT
        return t * t * t * t * t
    if transition == 3:  # QUART
        return t * t * t * t
    if transition == 4:  # QUAD
        return t * t
    if transition == 5:  # EXPO
        return 2.0 ** (10 * (t - 1)) - 0.001 if t else 0.0
    if transition == 6:  # ELASTIC
        period = 0.45 if is_half else 0.3
        return -(2.0 ** (10 * (t - 1))) * sin((t - 1 - period / 4) * (2 * _PI) / period) if t else 0.0
    if transition == 7:  # CUBIC
        return t * t * t
    if transition == 8:  # CIRC
        return 1.0 - sqrt(1.0 - t * t)
    if transition == 9:  # BOUNCE: four arcs of one parabola, each a quarter as high as the one after it
        x = 2.75 * (1 - t)
        middle = 0.0 if x < 1 else 1.5 if x < 2 else 2.25 if x < 2.5 else 2.625
        return (1.0 if x < 1 else 0.25 if x < 2 else 0.0625 if x < 2.5 else 0.015625) - (x - middle) ** 2
    if transition == 10:  # BACK
        overshoot = 1.70158 * 1.525 if is_half else 1.70158
        return t * t * ((overshoot + 1) * t - overshoot)
    rest = 1 - t
    return 1 - (sin(rest * _PI * (0.2 + 2.5 * rest**3)) * pow(t, 2.2) + rest) * (1 + 1.2 * t)


def bent(weight: float, curve: float) -> float:
    """Godot's `ease`, which an animation's keys use."""
    if curve > 0:
        return pow(weight, curve) if curve >= 1 else 1 - pow(1 - weight, 1 / curve)
    if curve < 0:
        return pow(2 * weight, -curve) / 2 if weight < 0.5 else 1 - pow(2 - 2 * weight, -curve) / 2
    return 0.0
