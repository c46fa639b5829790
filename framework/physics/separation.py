"""A character's separation rays, which lift it out of what their tips are in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from framework.core import Transform2D, Vector2
from framework.physics.grid import Collider
from framework.physics.hull import hull_of
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.space import collect
from framework.physics.sweep import Hit, Obstacle, distant_hit, without_start

_TIP = hull_of([(0, 0)])


class Leg(NamedTuple):
    """In its body's coordinates."""

    start: Vector2
    tip: Vector2
    feels_slopes: bool


def separate(mover: Any, snap: float, is_rising: bool) -> list[Hit]:
    """Moves a `CharacterMover` after its move, and returns what its rays stand on. They reach `snap` further."""
    proxy, hits = mover.proxy, list[Hit]()
    for leg in proxy.rays.values():
        place, (start, span) = Vector2(mover.x, mover.y), _turned(leg, proxy)
        way, length = span.normalized(), span.length() + mover.margin
        behind = max((place - Vector2(proxy.x, proxy.y)).dot(way), 0.0)  # or a fast fall would take it past the floor
        whole = behind + length + (0.0 if hits or mover.support is not None else snap)
        hit = _cast(proxy, place + start - way * behind, way * whole, lambda each: not (is_rising and each.one_way))
        if hit is not None:
            push = way * (hit.time * whole - behind - length)
            blocked = mover.sweep(mover.x, mover.y, push.x, push.y, mover.margin)
            mover.x, mover.y = place + push * (1.0 if blocked is None else blocked.time)
            if not leg.feels_slopes:
                hit.nx, hit.ny = Vector2.ZERO - way
            hit.dx, hit.dy, hit.time = mover.last_x, mover.last_y, 1.0
            hits.append(hit)
    return hits


def ground_below(proxy: Any, is_wanted: Callable[[Proxy], bool], reach: float) -> Hit | None:
    """What any of its rays stands on, or comes within `reach` of."""
    for start, span in (_turned(leg, proxy) for leg in proxy.rays.values()):
        motion = span + span.normalized() * reach
        if hit := _cast(proxy, start + Vector2(proxy.x, proxy.y), motion, lambda each: is_wanted(each.proxy)):
            return hit
    return None


def _turned(leg: Leg, proxy: Proxy) -> tuple[Vector2, Vector2]:
    """Its start, and the way to its tip, along the global axes."""
    basis = Transform2D(Vector2(proxy.xx, proxy.xy), Vector2(proxy.yx, proxy.yy))
    return basis * leg.start, basis * (leg.tip - leg.start)


def _cast(proxy: Proxy, start: Vector2, motion: Vector2, is_wanted: Callable[[Collider], bool]) -> Hit | None:
    def find(*box: float) -> list[Obstacle]:
        near = filter(is_wanted, collect(proxy.space.grids_on(proxy.mask), *box))
        solid = (each for each in near if each.proxy is not proxy and not are_excepted(proxy, each.proxy))
        return without_start([Obstacle(each, _TIP) for each in solid], start.x, start.y)

    return distant_hit(find, start.x, start.y, motion.x, motion.y, 0.0)
