"""Godot's global maths functions that Python lacks."""

from math import copysign, remainder, tau

TIME_SLACK = 1e-9  # for comparing times: sixty frames of 1/60 add up to a hair under one second


def clamp(value: float, low: float, high: float) -> float:
    """`value`, kept between `low` and `high`."""
    return low if value < low else high if value > high else value


def lerp(start: float, end: float, weight: float) -> float:
    """The value `weight` of the way from `start` to `end`."""
    return start + (end - start) * weight


def inverse_lerp(start: float, end: float, value: float) -> float:
    """How far `value` lies along the way from `start` to `end`."""
    return (value - start) / (end - start)


def remap(value: float, from_start: float, from_end: float, to_start: float, to_end: float) -> float:
    """`value`, carried from one range to another."""
    return lerp(to_start, to_end, inverse_lerp(from_start, from_end, value))


def lerp_angle(start: float, end: float, weight: float) -> float:
    """`lerp` for radians, by the shorter way round."""
    return start + remainder(end - start, tau) * weight


def move_toward(start: float, end: float, step: float) -> float:
    """`start` moved towards `end` by `step`, without passing it."""
    return end if abs(end - start) <= step else start + copysign(1.0, end - start) * step
