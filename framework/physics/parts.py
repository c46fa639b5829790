"""A node's outline as convex pieces, which all the nodes with that outline share."""

from __future__ import annotations

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from framework.collision.limits import LARGEST
from framework.core import Transform2D, Vector2
from framework.physics.hull import Basis, Hull


def basis_of(transform: Transform2D) -> Basis:
    x, y, _ = transform
    return x.x, x.y, y.x, y.y


class OneWay(NamedTuple):
    """The direction in which a ledge stops things, and how far into it they may be and still get lifted out."""

    x: float
    y: float
    margin: float

    def turned(self, basis: Basis) -> OneWay:
        x, y = basis[0] * self.x + basis[2] * self.y, basis[1] * self.x + basis[3] * self.y
        length = hypot(x, y) or 1.0
        return OneWay(x / length, y / length, self.margin)


class Part(NamedTuple):
    """A convex piece of a node, in that node's coordinates."""

    hull: Hull
    one_way: OneWay | None = None
    owner: int = 0
    """Which of the node's shapes it comes from."""

    def turned(self, basis: Basis) -> Part:
        return Part(self.hull.transformed(basis), self.one_way and self.one_way.turned(basis), self.owner)


Pose = tuple[float, float, float, Vector2, float]
"""A position, a rotation, a scale and a skew."""


@lru_cache(maxsize=256)
def parts_of(hulls: tuple[Hull, ...], pose: Pose, one_way_margin: float | None, owner: int) -> list[Part]:
    """The list is shared, so leave it as it is."""
    x, y, rotation, scale, skew = pose
    if not abs(x) + abs(y) + abs(scale.x) + abs(scale.y) <= LARGEST:
        raise ValueError(f"a shape cannot be at ({x}, {y}) with a scale of {scale}: the most is {LARGEST:g}")
    basis = basis_of(Transform2D.compose(Vector2.ZERO, rotation, scale, skew))
    one_way = None if one_way_margin is None else OneWay(basis[2], basis[3], one_way_margin)
    return [Part(hull.transformed(basis, x, y), one_way, owner) for hull in hulls]
