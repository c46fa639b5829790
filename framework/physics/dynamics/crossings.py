"""Keeps fast rigid bodies from passing through each other between two steps."""

# kernel
from __future__ import annotations

from bisect import bisect_left
from math import hypot, inf
from operator import attrgetter
from typing import Any

from framework.physics.dynamics.dynamic_body import DynamicBody
from framework.physics.proxy import are_excepted

_INFINITY: float = inf
_by_start = attrgetter("start_x")


def stop_crossings(bodies: list[DynamicBody], sleepers: Any) -> None:
    """Cuts short the strides of each pair that would, so that the next step finds them touching."""
    body: DynamicBody
    other: DynamicBody
    widest, thinnest, left, top, right, bottom = 0.0, _INFINITY, _INFINITY, _INFINITY, -_INFINITY, -_INFINITY
    for body in bodies:
        widest, thinnest = max(widest, body.reach), min(thinnest, body.safe_stride)
        left, top = min(left, body.stride_x), min(top, body.stride_y)
        right, bottom = max(right, body.stride_x), max(bottom, body.stride_y)
    row = sorted(bodies, key=_by_start)
    starts = list(map(_by_start, row))
    crossings: list[tuple[float, int, int, DynamicBody, DynamicBody]] = []
    for body in bodies:
        if not body.is_fast():
            continue
        x, y, stride = body.start_x, body.start_y, hypot(body.stride_x, body.stride_y)
        across = max(body.stride_x - left, right - body.stride_x)  # the most that it gains on any other
        if hypot(across, max(body.stride_y - top, bottom - body.stride_y)) > body.safe_stride + thinnest:
            reach = min(across, 2 * stride) + body.reach + widest  # one that is faster finds this one
            first: int = bisect_left(starts, x - reach)
            last: int = bisect_left(starts, x + reach)
            for index in range(first, last):
                _note(body, row[index], crossings)
        if sleepers.bodies:
            x, y, reach = x + body.stride_x / 2, y + body.stride_y / 2, stride / 2 + body.reach
            for other in sleepers.near(x - reach, y - reach, x + reach, y + reach):
                _note(body, other, crossings)
    stopped: set[DynamicBody] = set()
    for share, _, _, body, other in sorted(crossings, key=_order):
        if body in stopped or other in stopped:
            share = _share_before(body, other)
        if share < 1.0:
            body.shorten_stride(share)
            other.shorten_stride(share)
            stopped |= {body, other}


def _order(crossing: tuple[Any, ...]) -> tuple[Any, ...]:
    return crossing[:3]


def _note(body: DynamicBody, other: DynamicBody, crossings: list[Any]) -> None:
    if (share := _share_before(body, other)) < 1.0:
        crossings.append((share, body.serial, other.serial, body, other))


def _share_before(body: DynamicBody, other: DynamicBody) -> float:
    """How much of their strides ends with them just touching, or 1 if they would not get past each other's middles."""
    dx, dy = body.stride_x - other.stride_x, body.stride_y - other.stride_y
    safe, length = body.safe_stride + other.safe_stride, dx * dx + dy * dy
    if length <= safe * safe or not (body.proxy.mask & other.proxy.layer or other.proxy.mask & body.proxy.layer):
        return 1.0
    x, y, reach = other.start_x - body.start_x, other.start_y - body.start_y, body.reach + other.reach
    nearest = min(max((x * dx + y * dy) / length, 0.0), 1.0)
    x, y = x - dx * nearest, y - dy * nearest
    if x * x + y * y > reach * reach or are_excepted(body.proxy, other.proxy):
        return 1.0
    return body.shaped.share_before(other.proxy, body.start_x + other.stride_x, body.start_y + other.stride_y, dx, dy)
