"""Sweeps a shape that belongs to no body, and finds what it touches."""

# kernel
from __future__ import annotations

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from framework.core.vector2 import Vector2, vector
from framework.physics.hull import SLACK, Basis, Hull, extreme, hull_of
from framework.physics.queries import Query
from framework.physics.sweep import Hit, Obstacle, distant_hit, without_start

if TYPE_CHECKING:
    from framework.physics.shapes import Shape2D

_by_depth = attrgetter("depth")


def hulls_of(shape: Shape2D, basis: Basis, margin: float) -> list[Hull]:
    hulls = []
    hull: Hull
    for hull in shape._fw_hulls():
        hull = hull.transformed(basis)
        hulls.append(hull_of(hull.points, hull.radius + margin) if margin else hull)
    return hulls


def sweep(query: Query, hulls: list[Hull], x: float, y: float, dx: float, dy: float) -> Hit | None:
    """It passes through what it starts in."""
    return distant_hit(partial(_ahead, query, hulls, x, y), x, y, dx, dy, 0.0)


def _ahead(
    query: Query, hulls: list[Hull], x: float, y: float, left: float, top: float, right: float, bottom: float
) -> list[Obstacle]:
    return without_start(query.obstacles(hulls, left, top, right, bottom), x, y)


def fractions_of(hit: Hit | None) -> tuple[float, float]:
    if hit is None:
        return 1.0, 1.0
    return hit.time, min(hit.time + 10 * SLACK / -(hit.dx * hit.nx + hit.dy * hit.ny), 1.0)


def overlaps_at(query: Query, hulls: list[Hull], x: float, y: float) -> list[Hit]:
    """The deepest first."""
    found = []
    each: Obstacle
    for each in query.obstacles(hulls, x, y, x, y):
        if (inside := each.depth_of(x, y)) is not None:
            found.append(inside)
    if len(found) > 1:
        found.sort(key=_by_depth, reverse=True)
    hit: Hit
    for hit in found:
        hit.obstacle.through_outline(hit, hit.obstacle.intrusion_at(x, y))
    return found


def contact_point(hit: Hit) -> Vector2:
    """Where the two hulls touch: the middle, if they meet along a face."""
    obstacle, nx, ny = hit.obstacle, hit.nx + 0.0, hit.ny + 0.0
    height, low, high = extreme(obstacle.collider.hull, nx, ny)
    _, other_low, other_high = extreme(obstacle.moving, -nx, -ny)
    shift = nx * (hit.y - obstacle.y) - ny * (hit.x - obstacle.x)
    along = min(max((max(low, shift - other_high) + min(high, shift - other_low)) / 2, low), high)
    return vector(obstacle.x + (nx * height - ny * along), obstacle.y + (ny * height + nx * along))
