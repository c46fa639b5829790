"""The stand-in for a `CharacterBody2D`."""

# kernel
from __future__ import annotations

from collections.abc import Hashable
from math import cos
from operator import attrgetter
from typing import Any

from framework.core import Vector2, Vector3
from framework.core.native import native
from framework.core.vector2 import vector
from framework.core.vector3 import vector3
from framework.navigation.planning.budget import Budget
from framework.navigation.planning.stand_in import FOOTING, Floor, StandIn, box_round, level
from framework.navigation.planning.tracks import Track
from framework.physics import AnimatableBody2D, CharacterBody2D
from framework.physics.grid import Collider, Grid
from framework.physics.mover import Probe, probe_of
from framework.physics.parts import Part
from framework.physics.proxy import Proxy
from framework.physics.space import Space
from framework.physics.sweep import Obstacle, first_hit

_SETTINGS = [
    "collision_mask",
    "motion_mode",
    "up_direction",
    "floor_max_angle",
    "floor_snap_length",
    "floor_stop_on_slope",
    "floor_constant_speed",
    "floor_block_on_wall",
    "slide_on_ceiling",
    "wall_min_slide_angle",
    "max_slides",
    "safe_margin",
    "platform_on_leave",
    "platform_floor_layers",
    "platform_wall_layers",
]
_DEPTH = attrgetter("depth")
_ENDLESS = 1e6
_LEAST_WIDTH = 4.0


class _Body(CharacterBody2D):
    parts: list[Part]
    rays: dict[int, Any] | None

    def _fw_collision_parts(self, proxy: Proxy) -> list[Part]:
        proxy.rays = self.rays
        return self.parts


class _Ghost(AnimatableBody2D):
    parts: list[Part]

    def _fw_collision_parts(self, proxy: Proxy) -> list[Part]:
        return self.parts


@native
class StandIn2D(StandIn):
    _low: Vector3
    _high: Vector3

    def __init__(self, pawn: Any, has_gravity: bool, budget: Budget) -> None:
        StandIn.__init__(self, pawn.get_tree(), budget)
        self.step_cost = 3.0
        self.has_gravity = self.is_side_view = has_gravity
        self._up: Vector2 = pawn.up_direction
        self._level, self._own = self.tree.service(Space), self.shadow.service(Space)
        self._borrowed: list[Grid] = []
        self._listed: object = None
        self._exceptions = [each._fw for each in pawn.get_collision_exceptions()]

        self.body = _Body(collision_layer=0, **{name: getattr(pawn, name) for name in _SETTINGS})
        self.body.parts, self.body.rays = _parts_of(pawn, has_gravity), pawn._fw_located_proxy().rays
        self._proxy: Proxy = self.shadow.root.add_child(self.body)._fw_located_proxy()
        self._probe: Probe = probe_of(self._proxy, pawn.safe_margin)
        hulls = [part.hull for part in self.body.parts]
        corners = [self.to_plan(each) for h in hulls for each in (vector(h.left, h.top), vector(h.right, h.bottom))]
        self._low, self._high = box_round(corners)
        self._is_round = any(each.radius for each in hulls)
        size = self._high - self._low
        self.width = max(size.x if has_gravity else min(size.x, size.z), _LEAST_WIDTH)
        self.height = max(size.y, self.width)
        self.refresh()

    @staticmethod
    def key_of(pawn: Any, has_gravity: bool) -> object:
        """What pawns that share a stand-in have in common."""
        outline = [(part.hull.points, part.hull.radius) for part in _parts_of(pawn, has_gravity)]
        exceptions = [each._fw for each in pawn.get_collision_exceptions()]
        return has_gravity, outline, [getattr(pawn, name) for name in _SETTINGS], exceptions

    def to_plan(self, given: Any) -> Vector3:
        flat: Vector2 = given
        if not self.is_side_view:
            return vector3(flat.x, 0.0, flat.y)
        return vector3(self._up.cross(flat), self._up.dot(flat), 0.0)

    def to_world(self, point: Vector3) -> Any:
        if not self.is_side_view:
            return vector(point.x, point.z)
        up = self._up
        return vector(up.x * point.y - up.y * point.x, up.y * point.y + up.x * point.x)

    def refresh(self, is_forced: bool = False) -> None:
        space, mask = self._level, self._proxy.mask
        if (now := (space.version, space.serials, len(space.proxies))) == self._listed and not is_forced:
            return
        grids = space.grids_on(mask)
        if is_forced or self._listed is None or space.version != self._listed[0]:  # type: ignore[index]
            own = [grid for grid in self._own.grids if grid not in self._borrowed]
            self._own.grids, self._borrowed = grids + own, grids
            self._own.version += 1
            self.version += 1
        self._listed = now
        mobile = [each for each in space.proxies if each.is_mobile and each.layer & mask and not each.is_area]
        characters = [each.node for each in mobile if each.rider is not None]
        others = [each for each in mobile if each.rider is None and each.node._fw not in self._exceptions]
        old, self.characters = self.tracks, characters
        self.tracks = {each.node: old.get(each.node) or self._track(each) for each in others}
        self.version += len([node for node in old if node not in self.tracks and not old[node].is_moving])
        moving = [node for node, track in self.tracks.items() if track.is_moving]
        self._proxy.exceptions = dict.fromkeys([*characters, *moving, *[each.node for each in self._exceptions]])

    def floors(self, x: float, z: float, low: float, high: float) -> list[Floor]:
        top, up, found = self.to_world(vector3(x, high, z)), self._up, []
        down, margin = up * (low - high), self._probe.margin
        levelness, spare = cos(self.body.floor_max_angle + 0.01), FOOTING * self.width
        each: Obstacle
        for each in self._obstacles(vector3(x, low, z), vector3(x, high, z)):
            hit = first_hit([each], top.x, top.y, down.x, down.y, margin)
            if hit is not None and hit.time and hit.nx * up.x + hit.ny * up.y >= levelness:
                ends = up.cross(vector(each.left, each.top)), up.cross(vector(each.right, each.bottom))
                is_firm = min(ends) + spare <= x <= max(ends) - spare
                solid = each.x, each.y, each.collider.hull.serial
                downhill = level(self.to_plan(vector(hit.nx, hit.ny))) if self._is_round else Vector3.ZERO
                found.append(Floor(high + (low - high) * hit.time, solid, is_firm, each.one_way is not None, downhill))
        return found

    def push_out(self, point: Vector3, furthest: float) -> Vector3 | None:
        (x, y), moved = self.to_world(point), point
        for _ in range(6):
            solids = [each for each in self._obstacles(moved, moved) if each.one_way is None]
            overlaps = [hit for each in solids if (hit := each.depth_of(x, y)) is not None]
            if not overlaps:
                return moved
            deepest = max(overlaps, key=_DEPTH)
            if deepest.depth > furthest:
                break
            push = deepest.depth + 0.01 * self.width
            x, y = x + deepest.nx * push, y + deepest.ny * push
            moved = self.to_plan(vector(x, y))
        return None

    def is_clear(self, start: Vector3, end: Vector3) -> bool:
        (x, y), (dx, dy) = self.to_world(start), self.to_world(end - start)
        self.budget.spent += 3 + 0.3 * (abs(dx) + abs(dy)) / self.width
        return self._probe.sweep(x, y, dx, dy, 0.0) is None

    def contents(self, low: Vector3, high: Vector3) -> Hashable:
        colliders = [each.collider for each in self._obstacles(low, high)]
        return tuple([(each.x, each.y, each.hull.points, each.hull.radius, each.one_way) for each in colliders])

    def extent(self) -> tuple[Vector3, Vector3]:
        corners, mask = list[Vector2](), self._proxy.mask
        for each in self._level.proxies:
            if each.layer & mask and not each.is_area and each.rider is None:
                each.settle()
                left, top, right, bottom = each.bounds()
                if 0 <= right - left < _ENDLESS:
                    corners += vector(left, top), vector(right, bottom)
        self.budget.spent += len(corners)
        low, high = box_round([self.to_plan(each) for each in corners])
        return low - self._high, high - self._low

    def bounds_of(self, body: Any) -> tuple[Vector3, Vector3]:
        sides = [(vector(each.left, each.top), vector(each.right, each.bottom)) for each in self._obstacles_of(body)]
        return box_round([self.to_plan(corner) for corners in sides for corner in corners])

    def top_of(self, body: Any, low: Vector3, high: Vector3) -> Vector3 | None:
        top, down = self.to_world(vector3((low.x + high.x) / 2, high.y + 1, 0.0)), self._up * (low.y - high.y - 1)
        hit = first_hit(self._obstacles_of(body), top.x, top.y, down.x, down.y, self._probe.margin)
        return None if hit is None else self.to_plan(vector(hit.x, hit.y))

    def outline_of(self, pawn: Any) -> object:
        return pawn._fw_located_proxy().parts, pawn.scale.abs()

    def make_ghost(self, body: Any) -> Any:
        origin, colliders = body.global_position, _colliders_of(body)
        ghost = _Ghost(collision_layer=colliders[0].proxy.layer if colliders else 0)
        ghost.parts = [
            Part(each.hull.transformed((1.0, 0.0, 0.0, 1.0), each.x - origin.x, each.y - origin.y), each.one_way)
            for each in colliders
        ]
        return ghost

    def move_ghost(self, ghost: Any, point: Vector3, delta: float) -> None:
        StandIn.move_ghost(self, ghost, point, delta)
        ghost._fw_physics_process(delta)  # which measures its speed, for what jumps off it
        self.body._fw_mover.ride()

    def form_of(self, body: Any) -> object:
        proxy = _proxies_of(body)[0]
        proxy.locate()
        return proxy.parts, round(proxy.xx, 3), round(proxy.xy, 3), round(proxy.yy, 3)

    def is_character(self, node: Any) -> bool:
        return isinstance(node, CharacterBody2D)

    def _track(self, proxy: Proxy) -> Track:
        is_platform = isinstance(proxy.node, AnimatableBody2D)
        return Track(proxy.node, self.locate(proxy.node), proxy.carries, is_expected_to_move=is_platform)

    def _obstacles_of(self, body: Any) -> list[Obstacle]:
        return [Obstacle(each, own.hull) for each in _colliders_of(body) for own in self._proxy.colliders]

    def _obstacles(self, a: Vector3, b: Vector3) -> list[Obstacle]:
        (x, y), (far_x, far_y) = self.to_world(a), self.to_world(b)
        found = self._probe.find(min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y))
        self.budget.spent += 4 + 1.5 * len(found)
        return found


def _parts_of(pawn: Any, has_gravity: bool) -> list[Part]:
    """Seen from above, pawns turn as they go, and so are planned for as if they did not."""
    proxy = pawn._fw_located_proxy()
    x, y = pawn.get_global_transform().get_scale().abs()
    return [part.turned(proxy.basis if has_gravity else (x, 0.0, 0.0, y)) for part in proxy.parts]


def _proxies_of(body: Any) -> list[Proxy]:
    return getattr(body, "_fw_proxies", None) or [body._fw_physics_proxy]


def _colliders_of(body: Any) -> list[Collider]:
    found: list[Collider] = []
    for proxy in _proxies_of(body):
        proxy.settle()
        proxy.collect(*proxy.bounds(), found)
    return found
