"""The gravity and damping that areas give to the bodies inside them."""

# kernel
from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from operator import attrgetter
from typing import Any, NamedTuple, final

from framework.collision.limits import LARGEST
from framework.core.native import native, new_tuple
from framework.core.vector2 import Vector2, vector
from framework.physics.grid import Collider
from framework.physics.overlaps import overlap
from framework.physics.proxy import Proxy
from framework.physics.space import Space, collect

_by_rank = attrgetter("node.priority", "serial")


class SpaceOverride(IntEnum):
    """What an area does with the sum so far, which starts at its highest priority and ends with the world's.

    COMBINE adds to it and REPLACE takes its place. After REPLACE and COMBINE_REPLACE, nothing lower counts.
    """

    DISABLED = 0
    COMBINE = 1
    COMBINE_REPLACE = 2
    REPLACE = 3
    REPLACE_COMBINE = 4


class Ambient(NamedTuple):
    gravity: Vector2
    linear_damp: float
    angular_damp: float


def ambient_at(body: Proxy) -> Ambient:
    """From where it is now, so that a character that is rewound feels what it felt there."""
    body.settle()
    inside = []
    for field in _ordered(body.space):
        if field.node.collision_mask & body.layer:
            field.settle()
            if _are_overlapping(field, body):
                inside.append(field)
    return _Blend(inside, body.space).at(body)


def ambients_of_rigid_bodies(space: Space) -> dict[Proxy, Ambient]:
    """For those that are inside such an area."""
    inside: dict[Proxy, Any] = {}
    field: Proxy
    own: Collider
    other: Collider
    for field in _ordered(space):
        field.settle()
        grids = [grid for grid in space.grids_on(field.node.collision_mask) if grid.is_simulated]
        for own in field.colliders:
            for other in collect(grids, own.left, own.top, own.right, own.bottom):
                fields = inside.get(other.proxy, ())
                if field not in fields and overlap(own.hull, own.x, own.y, other):
                    inside[other.proxy] = (*fields, field)
    blends = {fields: _Blend(fields, space) for fields in set(inside.values())}
    return {body: blends[fields].at(body) for body, fields in inside.items()}


def _ordered(space: Space) -> list[Proxy]:
    active = [each for each in space.fields if each.node.disable_mode or not each.placement.is_disabled()]
    return sorted(active, key=_by_rank, reverse=True)


def _are_overlapping(field: Proxy, body: Proxy) -> bool:
    own: Collider
    other: Collider
    for own in field.colliders:
        for other in body.colliders:
            if own.touches(other.left, other.top, other.right, other.bottom) and overlap(own.hull, own.x, own.y, other):
                return True
    return False


@final
@native
class _Blend:
    """What some areas come to, wherever all of them overlap."""

    def __init__(self, fields: Iterable[Proxy], space: Space) -> None:
        areas = [field.node for field in fields]
        pulling = _counted(areas, "gravity_space_override", space)
        points = [each for each in pulling if each is not space and each.gravity_point]
        self._wells: list[Any] = [
            (each.to_global(each.gravity_point_center), each.gravity, each.gravity_point_unit_distance**2)
            for each in points
        ]
        self._even = Ambient(
            sum(map(_even_pull, pulling), Vector2.ZERO).limit_length(LARGEST),
            _total(_counted(areas, "linear_damp_space_override", space), "linear_damp"),
            _total(_counted(areas, "angular_damp_space_override", space), "angular_damp"),
        )

    def at(self, body: Proxy) -> Ambient:
        if not self._wells:
            return self._even
        gravity: Vector2 = self._even[0]
        place = vector(body.x, body.y)
        centre: Vector2
        strength: float
        unit_squared: float
        for centre, strength, unit_squared in self._wells:
            if unit_squared:
                strength *= min(unit_squared / max(place.distance_squared_to(centre), 1e-6), LARGEST)
            gravity += place.direction_to(centre) * strength
        return new_tuple(Ambient, (gravity, self._even[1], self._even[2]))


def _counted(areas: list[Any], setting: str, space: Space) -> list[Any]:
    """Those whose values add up to the total, with the space if the world's counts."""
    counted: list[Any] = []
    for area in areas:
        if mode := getattr(area, setting):
            counted = [area] if mode >= SpaceOverride.REPLACE else [*counted, area]
            if mode in (SpaceOverride.COMBINE_REPLACE, SpaceOverride.REPLACE):
                return counted
    return [*counted, space]


def _total(sources: list[Any], name: str) -> float:
    total: float = 0.0
    for each in sources:
        total += getattr(each, name)
    return total


def _even_pull(source: Any) -> Any:
    if isinstance(source, Space):
        return source.gravity
    return Vector2.ZERO if source.gravity_point else source.gravity_direction * source.gravity
