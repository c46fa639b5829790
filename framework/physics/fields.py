"""The gravity and damping that areas give to the bodies inside them."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from framework.collision.limits import LARGEST
from framework.core import Vector2
from framework.physics.grid import Collider
from framework.physics.overlaps import overlap
from framework.physics.proxy import Proxy
from framework.physics.space import Space, collect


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
            if any(_overlap(own, other) for own in field.colliders for other in body.colliders):
                inside.append(field)
    return _ambient(inside, body)


def ambients_of_rigid_bodies(space: Space) -> dict[Proxy, Ambient]:
    """For those that are inside such an area."""
    inside: dict[Proxy, tuple[Proxy, ...]] = {}
    for field in _ordered(space):
        field.settle()
        grids = [grid for grid in space.grids_on(field.node.collision_mask) if grid.is_simulated]
        bodies = {
            other.proxy: None
            for own in field.colliders
            for other in collect(grids, own.left, own.top, own.right, own.bottom)
            if overlap(own.hull, own.x, own.y, other)
        }
        for body in bodies:
            inside[body] = (*inside.get(body, ()), field)
    ambients, even = {}, dict[tuple[Proxy, ...], Ambient]()
    for body, fields in inside.items():
        if (ambient := even.get(fields)) is None:
            ambient = _ambient(fields, body)
            if not any(field.node.gravity_point for field in fields):
                even[fields] = ambient
        ambients[body] = ambient
    return ambients


def _ordered(space: Space) -> list[Proxy]:
    active = (each for each in space.fields if each.node.disable_mode or not each.placement.is_disabled())
    return sorted(active, key=lambda field: (field.node.priority, field.serial), reverse=True)


def _overlap(own: Collider, other: Collider) -> bool:
    return own.touches(other.left, other.top, other.right, other.bottom) and overlap(own.hull, own.x, own.y, other)


def _ambient(fields: Any, body: Proxy) -> Ambient:
    areas, space = [field.node for field in fields], body.space
    return Ambient(
        _total(areas, "gravity_space_override", lambda area: _pull(area, body), space.gravity),
        _total(areas, "linear_damp_space_override", lambda area: area.linear_damp, space.linear_damp),
        _total(areas, "angular_damp_space_override", lambda area: area.angular_damp, space.angular_damp),
    )


def _total(areas: list[Any], setting: str, value_of: Callable[[Any], Any], worlds: Any) -> Any:
    total = worlds * 0.0
    for area in areas:
        if mode := getattr(area, setting):
            total = value_of(area) if mode >= SpaceOverride.REPLACE else total + value_of(area)
            if mode in (SpaceOverride.COMBINE_REPLACE, SpaceOverride.REPLACE):
                return total
    return total + worlds


def _pull(area: Any, body: Proxy) -> Any:
    if not area.gravity_point:
        return (area.gravity_direction * area.gravity).limit_length(LARGEST)
    way, unit = area.to_global(area.gravity_point_center) - Vector2(body.x, body.y), area.gravity_point_unit_distance
    falloff = unit * unit / max(way.length_squared(), 1e-6) if unit else 1.0
    return (way.normalized() * (area.gravity * falloff)).limit_length(LARGEST)
