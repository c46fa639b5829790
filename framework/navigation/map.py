"""One map: the polygons and links that are on it, and what has changed since it was last asked."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, count, pairwise
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Vector3
from framework.navigation.boxes import Box, items_near, pack
from framework.navigation.corridor import Corridor
from framework.navigation.polygons import Polygon, Portal, Zone
from framework.navigation.surface import Filter, Surface

if TYPE_CHECKING:
    from random import Random

    from framework.navigation.avoidance import Mover

ANY_ZONE = Filter(-1)
Triangle = tuple[Vector3, Vector3, Vector3]


class Settings(NamedTuple):
    cell_size: float
    cell_height: float
    edge_connection_margin: float
    link_connection_radius: float
    use_edge_connections: bool = True
    merge_rasterizer_cell_scale: float = 0.1


class Link(NamedTuple):
    zone: Zone
    start: Vector3
    end: Vector3
    is_two_way: bool


class NavigationMap:
    """Its polygons come in patches: a region is one, and so is each square of a tile map."""

    def __init__(self, rid: object, settings: Settings, pending: dict[object, Callable[[], object]]) -> None:
        self.rid, self._pending = rid, pending
        self.is_active = True
        self.version = 1
        self.pieces = count()
        self.patches: dict[object, Box] = {}
        self.links: dict[object, Link] = {}
        self.members: dict[Any, None] = {}
        """Its regions, links, agents and obstacles."""
        self.movers: dict[Any, Mover] = {}
        """Of the agents and obstacles that take part in avoidance."""
        self.walls: Box | None = None
        """The sides of its obstacles. None once one has changed."""
        self._changed: list[Box] = []
        self._link_polygons: list[Polygon] = []
        self._areas: dict[object, tuple[list[Triangle], list[float]]] = {}
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        margin = settings.edge_connection_margin if settings.use_edge_connections else -1.0
        scale = settings.merge_rasterizer_cell_scale
        self.surface = Surface(settings.cell_size * scale, settings.cell_height * scale, margin)
        self.corridor = Corridor(self.surface)
        self._changed += self.patches.values()
        self._pending[self] = self._update

    def put_patch(self, key: object, polygons: list[Box]) -> None:
        """With no polygons, it takes the patch away."""
        if (old := self.patches.pop(key, None)) is not None:
            for polygon in polygons_in(old):
                polygon.forget()
            self._touch(old)
        if polygons:
            self.patches[key] = pack(polygons)
            self._touch(self.patches[key])

    def put_link(self, key: object, link: Link | None) -> None:
        if self.links.pop(key, None) or link:
            self._pending[self] = self._update
        if link is not None:
            self.links[key] = link

    def random_point(self, random: Random, layers: int, region: object, is_by_area: bool) -> Vector3:
        """On some layers and, unless that is None, on one region."""
        if (key := (layers, region, is_by_area)) not in self._areas:
            polygons = polygons_in(self.surface.root if region is None else self.patches.get(region, pack([])))
            triangles = [each for polygon in polygons if polygon.zone.layers & layers for each in fan_of(polygon)]
            areas = ((b - a).cross(c - a).length() if is_by_area else 1.0 for a, b, c in triangles)
            self._areas[key] = triangles, list(accumulate(areas))
        triangles, sums = self._areas[key]
        if not triangles:
            return Vector3.ZERO
        a, b, c = triangles[bisect_right(sums, random.random() * sums[-1], hi=len(sums) - 1)]
        low, high = sorted((random.random(), random.random()))
        return a * low + b * (high - low) + c * (1 - high)

    def _touch(self, patch: Box) -> None:
        place = Box()
        place.merge(patch)
        self._changed.append(place)
        self._pending[self] = self._update

    def _update(self) -> None:
        surface = self.surface
        surface.root = pack(list(self.patches.values()))
        for place in self._changed:
            for polygon in surface.around(place):
                polygon.forget()
        for polygon in (*surface.link_portals, *self._link_polygons):
            polygon.forget()
        self._changed, self._areas, self._link_polygons, surface.link_portals = [], {}, [], {}
        for link in self.links.values():
            self._attach(link)
        self.version += 1

    def _attach(self, link: Link) -> None:
        """Each way along a link is a polygon of its own."""
        radius = self.settings.link_connection_radius
        start, end = (self.surface.nearest(each, ANY_ZONE, radius) for each in (link.start, link.end))
        for one, other in ((start, end), (end, start))[: 1 + link.is_two_way]:
            if one.polygon is not None and other.polygon is not None:
                way = Polygon()
                way.zone, way.corners = link.zone, [one.point, other.point, other.point]
                way.portals = [Portal(other.polygon, other.point, other.point)]
                self.surface.link_portals.setdefault(one.polygon, []).append(Portal(way, one.point, one.point))
                self._link_polygons.append(way)
                one.polygon.forget()


def polygons_in(root: Box) -> list[Polygon]:
    return items_near(root, root, inf)


def fan_of(polygon: Polygon) -> Iterator[Triangle]:
    first, *rest = polygon.corners
    return ((first, one, other) for one, other in pairwise(rest))
