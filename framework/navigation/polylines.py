"""Measures, thins out and shortens lines of points."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import Any

from framework.core import Vector3
from framework.navigation.polygons import closest_on_segment
from framework.navigation.route import Route


def simplified(points: Sequence[Vector3], epsilon: float, fixed: Sequence[int] = ()) -> list[int]:
    """The indices that Ramer, Douglas and Peucker's method keeps, with the ends and some others."""
    kept = {at for at in (0, len(points) - 1, *fixed) if 0 <= at < len(points)}
    spans = list(pairwise(sorted(kept)))
    for first, last in spans:
        start, end, worst, worst_at = points[first], points[last], epsilon + 1e-9, 0
        for at in range(first + 1, last):
            if (gap := points[at].distance_to(closest_on_segment(points[at], start, end))) > worst:
                worst, worst_at = gap, at
        if worst_at:
            kept.add(worst_at)
            spans += (first, worst_at), (worst_at, last)
    return sorted(kept)


def length_of(points: Sequence[Any]) -> float:
    return float(sum(one.distance_to(other) for one, other in pairwise(points)))


def cut_short(route: Route, max_length: float, max_radius: float) -> None:
    travelled = 0.0
    for at, (start, end) in enumerate(pairwise(route.points)):
        reach = length = start.distance_to(end)
        if max_radius and end.distance_to(route.points[0]) > max_radius:
            out = start - route.points[0]
            ahead = out.dot(start.direction_to(end))
            reach = sqrt(max(ahead * ahead - out.length_squared() + max_radius * max_radius, 0.0)) - ahead
        if max_length:
            reach = min(reach, max_length - travelled)
        if reach < length:
            route.points[at + 1 :] = [start.move_toward(end, reach)]
            del route.zones[at + 2 :]
            return
        travelled += length
