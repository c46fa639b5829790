"""Finds what is at a point, along a ray or inside a shape."""

# kernel
from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from framework.canvas.placement import Placement
from framework.core.native import native
from framework.core.vector2 import Vector2, vector
from framework.physics.grid import Collider, Grid
from framework.physics.hull import SLACK, Hull, separation
from framework.physics.outline import is_buried
from framework.physics.overlaps import overlap
from framework.physics.proxy import Proxy
from framework.physics.space import Space
from framework.physics.sweep import Hit, Obstacle, first_hit, length_of, swept_bounds

if TYPE_CHECKING:
    from framework.collision.layers import QueryFilter

_POINT: Hull = Hull(((0.0, 0.0),), 0.0)
_POINT.is_box = True
_SLACK: float = SLACK
_SWELL: float = -1e-9  # rays and points meet what they only touch, or they would slip down the seam between two tiles
_ROOM: float = 16.0
_SHORT: float = 128.0


@native
class Query:
    """A filter, and the searches that use it. It keeps the last thing that a ray hit."""

    space: Space
    mask: int = 0
    finds_bodies: bool = False
    finds_areas: bool = False
    exclude: Collection[object] | None = None
    """A set or a dict, which tell nodes apart by identity."""
    parent: object = None
    """The placement of one more node to pass over."""

    collider: Collider | None = None
    x: float = 0.0
    y: float = 0.0
    nx: float = 0.0
    ny: float = 0.0
    began_inside: bool = False
    _around: list[Collider] | None = None
    _starts_at_tile: bool = False

    def colliders(self, left: float, top: float, right: float, bottom: float) -> list[Collider]:
        """Those whose bounds touch a rectangle, oldest first."""
        return self.among(self.space.grids, left, top, right, bottom)

    def among(self, grids: list[Grid], left: float, top: float, right: float, bottom: float) -> list[Collider]:
        found: list[Collider] = []
        grid: Grid
        for grid in grids:
            if grid.layer & self.mask and (self.finds_areas if grid.is_area else self.finds_bodies):
                grid.collect(left, top, right, bottom, found)
        for index in range(len(found) - 1, -1, -1):
            each: Collider = found[index]
            proxy: Proxy = each.proxy
            if proxy.placement is self.parent or (self.exclude is not None and proxy.node in self.exclude):
                del found[index]
        if len(found) > 1:
            found.sort()
        return found

    def at_point(self, x: float, y: float) -> list[Collider]:
        return [each for each in self.colliders(x, y, x, y) if holds(each, x, y)]

    def inside(self, hull: Hull, x: float, y: float) -> list[Collider]:
        near = self.colliders(x + hull.left, y + hull.top, x + hull.right, y + hull.bottom)
        return [each for each in near if overlap(hull, x, y, each)]

    def obstacles(self, hulls: list[Hull], left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        obstacles = []
        hull: Hull
        for hull in hulls:
            for each in self.colliders(left + hull.left, top + hull.top, right + hull.right, bottom + hull.bottom):
                obstacles.append(Obstacle(each, hull, _SLACK, True))
        return obstacles

    def cast_ray(self, x: float, y: float, dx: float, dy: float, settings: Any) -> None:
        """Only for a ray that starts inside something does it read the settings' `hit_from_inside`."""
        self._around = self.collider = None
        self._starts_at_tile = False
        if 0.0 < abs(dx) + abs(dy) < _SHORT:
            left, top, right, bottom = swept_bounds(x, y, dx, dy, 0.0, 1.0, _SLACK)
            hit = first_hit(self.on_short_ray(x, y, left, top, right, bottom), x, y, dx, dy, 0.0, _SWELL)
        else:
            hit = self._distant_hit(x, y, dx, dy)
        if self._around is not None and settings.hit_from_inside:
            self.collider, self.x, self.y, self.nx, self.ny, self.began_inside = self._around[0], x, y, 0.0, 0.0, True
        elif hit is not None:
            self.collider, self.x, self.y, self.nx, self.ny = hit.obstacle.collider, hit.x, hit.y, hit.nx, hit.ny
            self.began_inside = False

    def hit_position(self) -> Vector2:
        """Rounded, so that a hit on a wall at x = 20 is at 20."""
        if self.began_inside:
            return vector(self.x, self.y)
        return vector(round(self.x * 1e9) / 1e9, round(self.y * 1e9) / 1e9)

    def hit_normal(self) -> Vector2:
        return vector(self.nx, self.ny)

    def on_short_ray(self, x: float, y: float, left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        return self._on_ray(x, y, left, top, right, bottom)

    def _distant_hit(self, x: float, y: float, dx: float, dy: float) -> Hit | None:
        """`distant_hit`, in strides that are shorter the more they slant, so that few tiles are looked up."""
        length, start = length_of(dx, dy), 0.0
        stride = _SHORT / (1.0 + 4.0 * min(abs(dx), abs(dy)) / (length or 1.0))
        while length:
            end = min(start + stride / length, 1.0)
            left, top, right, bottom = swept_bounds(x, y, dx, dy, start, end, _SLACK)
            hit = first_hit(self._on_ray(x, y, left, top, right, bottom), x, y, dx, dy, 0.0, _SWELL)
            if end == 1.0 or (hit is not None and hit.time <= end):
                return hit
            start, stride = end, stride * 1.25
        return None

    def _on_ray(self, x: float, y: float, left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        """Leaves out every piece of a shape that the ray starts in. From inside tiles, it meets only their outline."""
        near, obstacles = self.colliders(left, top, right, bottom), []
        each: Collider
        for each in near:
            if each.touches(x - _SLACK, y - _SLACK, x + _SLACK, y + _SLACK) and holds(each, x, y, _SLACK):
                is_tile: bool = each.proxy.is_endless
                self._starts_at_tile = self._starts_at_tile or is_tile
                if holds(each, x, y, -_SLACK) or (is_tile and is_buried(each, _POINT, x, y)):
                    self._around = [*(self._around or ()), each]
        for each in near:
            if self._around is None or not _shares_shape(each, self._around):
                obstacle = Obstacle(each, _POINT, _SWELL, True)
                obstacle.is_suspect = self._starts_at_tile and each.proxy.is_endless
                obstacles.append(obstacle)
        return obstacles


@native
class Ray(Query):
    """A `RayCast2D`'s query. While it moves slowly it remembers the fixed obstacles round it, as a `Mover` does."""

    origin: Placement

    def __init__(self) -> None:
        self.target_x = self.target_y = 0.0
        self.version = -1
        self._left = self._top = self._right = self._bottom = 0.0  # round its last search
        self._fixed: list[Obstacle] | None = None
        self._mobile_grids: list[Grid] | None = None

    def update(self, settings: Any) -> None:
        origin, bodies, areas = self.origin, bool(settings.collide_with_bodies), bool(settings.collide_with_areas)
        parent = origin.parent if isinstance(origin.parent, Placement) and settings.exclude_parent else None
        if bodies != self.finds_bodies or areas != self.finds_areas or parent is not self.parent:
            self.finds_bodies, self.finds_areas, self.parent, self.version = bodies, areas, parent, -1
        origin.cache()
        x, y = self.target_x, self.target_y
        dx, dy = origin.xx * x + origin.yx * y, origin.xy * x + origin.yy * y
        self.cast_ray(origin.global_x, origin.global_y, dx, dy, settings)

    def forget(self) -> None:
        self.collider = self._fixed = self._mobile_grids = self._around = None

    def on_short_ray(self, x: float, y: float, left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        is_within = self._left < left and right < self._right and self._top < top and bottom < self._bottom
        if not (is_within and self.version == self.space.version):
            self._left, self._top, self._right, self._bottom = left - _ROOM, top - _ROOM, right + _ROOM, bottom + _ROOM
            self.version, self._fixed = self.space.version, None
            return self._on_ray(x, y, left, top, right, bottom)
        fixed = self._survey() if self._fixed is None else self._fixed
        is_enough = not (self._mobile_grids and self.among(self._mobile_grids, left, top, right, bottom))
        each: Obstacle
        for each in fixed:
            is_enough = is_enough and not (each.top < y < each.bottom and each.left < x < each.right)
        return fixed if is_enough else self._on_ray(x, y, left, top, right, bottom)

    def _survey(self) -> list[Obstacle]:
        grids = self.space.grids_on(self.mask, self.finds_bodies, self.finds_areas)
        self._mobile_grids = [each for each in grids if each.is_mobile]
        grids = [each for each in grids if not each.is_mobile]
        near = self.among(grids, self._left, self._top, self._right, self._bottom)
        self._fixed = [Obstacle(each, _POINT, _SWELL, True) for each in near]
        return self._fixed


def query_for(space: Space, wanted: QueryFilter) -> Query:
    query = Query()
    query.space, query.mask, query.exclude = space, wanted.collision_mask, set(wanted.exclude) or None
    query.finds_bodies, query.finds_areas = bool(wanted.collide_with_bodies), bool(wanted.collide_with_areas)
    return query


def holds(collider: Collider, x: float, y: float, within: float = 1e-9) -> bool:
    """Whether a point is in a collider or on its edge."""
    return separation(collider.hull, x - collider.x, y - collider.y)[0] <= within


def result_of(collider: Collider) -> dict[str, Any]:
    return {"collider": collider.proxy.node, "shape": collider.index, "rid": collider.rid()}


def results_of(colliders: list[Collider], most: int) -> list[dict[str, Any]]:
    """One for each shape."""
    shapes = {}
    collider: Collider
    for collider in colliders:
        shapes[collider.proxy, collider.index] = collider
    return [result_of(each) for each in list(shapes.values())[:most]]


def _shares_shape(piece: Collider, others: list[Collider]) -> bool:
    other: Collider
    for other in others:
        is_same_tile = piece.tile_x == other.tile_x and piece.tile_y == other.tile_y
        if piece.proxy is other.proxy and piece.index == other.index and is_same_tile:
            return True
    return False
