"""Collision layers, in 2D and 3D alike."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Self

from framework.core.object import Object

ALL_LAYERS = 0xFFFFFFFF


def layer_bits(bits: int) -> int:
    if not hasattr(bits, "__index__") or not 0 <= bits <= ALL_LAYERS:
        raise ValueError("a set of layers is 32 bits, one for each layer")
    return int(bits)


def layer_bit(number: int) -> int:
    if not 1 <= number <= 32:
        raise ValueError(f"layers are numbered from 1 to 32, so there is no layer {number}")
    return 1 << number - 1


def with_layer(bits: int, number: int, is_on: bool) -> int:
    return bits | layer_bit(number) if is_on else bits & ~layer_bit(number)


class QueryFilter(Object):
    """What a query may find."""

    collision_mask = ALL_LAYERS
    """The layers to look on."""
    collide_with_bodies = True
    """Whether it finds bodies, and in 2D tiles."""
    collide_with_areas = False
    """Whether it finds areas."""
    exclude: Collection[object] = ()
    """Nodes to pass over."""


class RayQuery(QueryFilter):
    """A ray's filter. Its subclass gives the two ends their type."""

    from_: Any
    to: Any
    hit_from_inside = False
    """Whether it hits a shape that it starts in, with a normal of zero."""

    @classmethod
    def create(cls, from_: Any, to: Any, collision_mask: int = ALL_LAYERS, exclude: Collection[object] = ()) -> Self:
        """A ray between two global points."""
        query = cls()
        query.from_, query.to, query.collision_mask, query.exclude = from_, to, collision_mask, exclude
        return query
