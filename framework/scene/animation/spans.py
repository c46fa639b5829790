"""The ways from each of a track's keys to the next: straight, round a circle, cubic, or along a Bézier curve."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import remainder, tau
from typing import Any

from framework.core import Color, Quaternion, Rect2, Vector2, Vector3
from framework.core.integer_vectors import IntegerVector
from framework.core.scalars import TIME_SLACK, rounded
from framework.scene.animation.keys import ANGLES, CUBICS, InterpolationType, Keyframe, LoopMode, Track, TrackType
from framework.scene.animation.values import Blend, FunctionBlend, blend

Spans = tuple[list[Keyframe], list[Blend | None]]
"""Keys that cover an animation's length, and the way on from each but the last. None holds a key's value."""

_HALVINGS = 10


def spans_of(track: Track, length: float, loop_mode: LoopMode, is_whole: bool, is_stepped: bool) -> Spans:
    keys = track.keys
    if track.kind is TrackType.BEZIER or not track.loop_wrap:
        loop_mode = LoopMode.NONE
    elif loop_mode == LoopMode.PINGPONG and (is_stepped or track.interpolation not in CUBICS):
        loop_mode = LoopMode.NONE  # the way from a key to its own reflection is flat
    if loop_mode or track.origin is not None:  # Godot never heads for a key that is past the end
        keys = [key for key in keys if key.time <= length + slack_of(track)] or keys[:1]
    if is_angle(track):
        keys = [key._replace(value=key.value % tau) for key in keys]
    first = -1 if loop_mode and keys[0].time > 0 else 0
    holds = is_stepped or track.interpolation is InterpolationType.NEAREST
    end = len(keys) + (1 if loop_mode and keys[-1].time < length and not holds else 0)
    around = [_key_at(keys, index, length, loop_mode) for index in range(first - 1, end + 1)]
    shown = around[1:-1]
    if holds:
        blends: list[Blend | None] = [None] * (len(shown) - 1)
        shown = [key._replace(time=key.time - slack_of(track)) for key in shown]
    else:
        blends = [_way(track, around[index : index + 4], is_whole) for index in range(len(shown) - 1)]
    if track.kind is TrackType.BEZIER:
        shown = [Keyframe(key.time, round(key.value.value) if is_whole else key.value.value) for key in shown]
    return shown, blends


def slack_of(track: Track) -> float:
    """Godot saves times to about six figures."""
    return TIME_SLACK if track.origin is None else 1e-5


def is_angle(track: Track) -> bool:
    return track.interpolation in ANGLES and all(type(key.value) in (float, int) for key in track.keys)


def parts_of(value: Any) -> Sequence[float] | None:
    """Its numbers, if it is a value that can be scaled and added."""
    if type(value) in (float, int, bool):
        return (value,)
    if type(value) is Rect2:
        return (*value.position, *value.size)
    return tuple(value) if isinstance(value, Vector2 | Vector3 | Color | IntegerVector) else None


def from_parts(kind: Any, parts: Sequence[float]) -> Any:
    if kind is bool:
        return parts[0] >= 0.5
    return kind(*(int(rounded(each)) for each in parts)) if issubclass(kind, int | IntegerVector) else kind(*parts)


def _key_at(keys: list[Keyframe], index: int, length: float, loop_mode: LoopMode) -> Keyframe:
    """Beyond either end, keys repeat in a loop and are reflected in a ping-pong."""
    turns, place = divmod(index, len(keys))
    if not turns or not loop_mode:
        return keys[min(max(index, 0), len(keys) - 1)]
    if loop_mode == LoopMode.PINGPONG and turns % 2:
        return keys[~place]._replace(time=(turns + 1) * length - keys[~place].time)
    return keys[place]._replace(time=keys[place].time + turns * length)


def _way(track: Track, four: list[Keyframe], is_whole: bool) -> Blend:
    """From the second of four keys to the third."""
    values, times = [key.value for key in four], [key.time - four[1].time for key in four]
    before, start, end, after = values
    if track.kind is TrackType.BEZIER:
        xs = _powers(0.0, start.out_handle.x, times[2] + end.in_handle.x, times[2])
        ys = _powers(start.value, start.value + start.out_handle.y, end.value + end.in_handle.y, end.value)
        return FunctionBlend(partial(_bezier, xs, ys, times[2], is_whole))
    if (straight := blend(start, end, is_whole)) is None:
        raise TypeError(f"cannot blend from {start!r:.80} to {end!r:.80}: use keys of one type")
    is_cubic = track.interpolation in CUBICS
    if track.interpolation in ANGLES and is_angle(track._replace(keys=four)):
        end = _near(start, end)
        angles = _near(start, before), start, end, _near(end, after)
        return FunctionBlend(partial(_cubic_angle, angles, times) if is_cubic else partial(_angle, start, end - start))
    if is_cubic and all(type(each) is Quaternion for each in values):
        return FunctionBlend(partial(_cubic_rotation, values, times))
    rows = [parts for each in values if (parts := parts_of(each))] if is_cubic else []
    if len(rows) < 4 or len({*map(len, rows)}) > 1:
        return straight
    return FunctionBlend(partial(_cubic_value, type(straight.at(0.5)), [*zip(*rows, strict=True)], times))


def _near(anchor: float, angle: float) -> float:
    return anchor + remainder(angle - anchor, tau)


def _angle(start: float, turn: float, weight: float) -> float:
    return (start + turn * weight) % tau


def _shares(times: list[float], weight: float) -> tuple[float, float, float, float]:
    """How much each of four keys counts on a Catmull-Rom curve whose knots are their times."""
    before, _, end, after = times
    time = end * weight
    entry = (time - before) / -before if before else 0.0
    leaving = (time - end) / (after - end) if after != end else 1.0
    early, late = (time - before) / (end - before), time / after
    first, last = (1 - weight) * (1 - early), weight * late
    middle = 1 - first - last
    return (
        first * (1 - entry),
        first * entry + middle * (1 - weight),
        middle * weight + last * (1 - leaving),
        last * leaving,
    )


def _cubic_value(kind: type, columns: list[Sequence[float]], times: list[float], weight: float) -> Any:
    p, q, r, s = _shares(times, weight)
    return from_parts(kind, [a * p + b * q + c * r + d * s for a, b, c, d in columns])


def _cubic_angle(angles: Sequence[float], times: list[float], weight: float) -> Any:
    return _cubic_value(float, [angles], times, weight) % tau


def _cubic_rotation(four: list[Quaternion], times: list[float], weight: float) -> Quaternion:
    """The curve is drawn flat as seen from each of its ends, and the two results are blended."""
    before, start, end, after = four
    end = _same_side(start, end)
    four = [_same_side(start, before), start, end, _same_side(end, after)]
    results: list[Quaternion] = []
    for base in start, end:
        turns = [turn.get_axis() * turn.get_angle() for turn in (base.inverse() * each for each in four)]
        turn = _cubic_value(Vector3, [*zip(*turns, strict=True)], times, weight)
        results.append(base * Quaternion(turn.normalized(), turn.length()) if turn.length() else base)
    return results[0].slerp(results[1], weight)


def _same_side(anchor: Quaternion, rotation: Quaternion) -> Quaternion:
    return -rotation if anchor.dot(rotation) < 0 else rotation


def _powers(a: float, b: float, c: float, d: float) -> tuple[float, float, float, float]:
    """A Bézier curve's control points, as the coefficients of a polynomial."""
    return a, 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)


def _bezier(xs: Sequence[float], ys: Sequence[float], duration: float, is_whole: bool, weight: float) -> float:
    """Halves its way to the part of the curve that is at a time, and takes that part as straight."""
    (_, b, c, d), time = xs, duration * weight
    low, high, low_time, high_time = 0.0, 1.0, 0.0, duration
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if (at := ((d * middle + c) * middle + b) * middle) < time:
            low, low_time = middle, at
        else:
            high, high_time = middle, at
    a, b, c, d = ys
    start, end = ((d * low + c) * low + b) * low + a, ((d * high + c) * high + b) * high + a
    value = start + (end - start) * (time - low_time) / (high_time - low_time) if high_time != low_time else start
    return round(value) if is_whole else value
