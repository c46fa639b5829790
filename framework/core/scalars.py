"""Godot's global maths functions that Python lacks."""

# kernel
from __future__ import annotations

from math import copysign, floor, isclose, remainder, tau
from typing import Any, TypeVar

Number = TypeVar("Number", bound=float)  # the compiler leaves these as they come, so whole numbers stay whole
Blend = TypeVar("Blend", bound=Any)  # a number, a vector or a colour

TIME_SLACK = 1e-9  # for comparing times: sixty frames of 1/60 add up to a hair under one second


def clamp(value: Number, low: Number, high: Number) -> Number:
    """`value`, kept between `low` and `high`."""
    return low if value < low else high if value > high else value


def lerp(start: Blend, end: Blend, weight: float) -> Blend:
    """The value `weight` of the way from `start` to `end`."""
    return start + (end - start) * float(weight)  # type: ignore[no-any-return]


def inverse_lerp(start: float, end: float, value: float) -> float:
    """How far `value` lies along the way from `start` to `end`."""
    return (float(value) - float(start)) / (float(end) - float(start))


def remap(value: float, from_start: float, from_end: float, to_start: float, to_end: float) -> float:
    """`value`, carried from one range to another."""
    return lerp(to_start, to_end, inverse_lerp(from_start, from_end, value))


def lerp_angle(start: float, end: float, weight: float) -> float:
    """`lerp` for radians, by the shorter way round."""
    return float(start) + remainder(float(end) - float(start), tau) * float(weight)


def move_toward(start: float, end: Number, step: float) -> Number | float:
    """`start` moved towards `end` by `step`, without passing it."""
    here, stride = float(start), float(step)
    gap = float(end) - here
    return end if abs(gap) <= stride else here + copysign(1.0, gap) * stride


def sign(value: float) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0


def floored(value: float) -> float:
    """`floor` as a float. Those that are too large to have a fraction, infinity too, stay as they are."""
    return float(floor(value)) if abs(value) < 2.0**52 else value


def rounded(value: float) -> float:
    """Halves go away from zero."""
    return sign(value) * floored(abs(value) + 0.5) + 0.0  # the sum turns -0.0 into 0.0


def snapped(value: float, step: float) -> float:
    return floored(value / step + 0.5) * step if step else value


def is_near(a: float, b: float) -> bool:
    """Whether two numbers differ by no more than rounding."""
    return isclose(a, b, rel_tol=1e-5, abs_tol=1e-5)
