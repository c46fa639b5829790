# cython: nonecheck=False, boundscheck=False, overflowcheck=False
"""All the polygons of a map: which is nearest to a point, and how each joins the others."""

# kernel
from __future__ import annotations

from math import floor
from typing import Any, final

from framework.core.native import native
from framework.core.vector3 import Vector3
from framework.navigation.boxes import Box, Probe, items_near, pack
from framework.navigation.polygons import Polygon, Portal, Zone, share_along

_KEY_BITS: int = 2**20 - 1  # keys that wrap round are too far apart ever to be compared


@final
@native
class Filter:
    """Which zones a query may use."""

    def __init__(self, layers: int, allows: Any = None) -> None:
        self.layers, self.allows = layers, allows

    def passes(self, zone: Zone) -> bool:
        return (self.layers < 0 or zone.layers & self.layers != 0) and (self.allows is None or self.allows(zone))


@native
class Nearest(Probe):
    """Of polygons that are equally near, it keeps the one of the earliest piece."""

    target: Vector3
    filter: Filter
    polygon: Polygon | None = None
    point: Vector3

    def meet(self, item: Any) -> None:
        polygon: Polygon = item
        if self.filter.passes(polygon.zone):
            point = polygon.closest_to(self.target)
            gap = point.distance_squared_to(self.target)
            is_earlier: bool = self.polygon is not None and polygon.piece < self.polygon.piece
            if gap < self.reach or (gap == self.reach and is_earlier):
                self.polygon, self.point, self.reach = polygon, point, gap


@final
@native
class Edge:
    """Two edges are one if their ends fall in the same two cells of the map."""

    start: Vector3
    end: Vector3
    low_key: int = 0
    high_key: int = 0
    shared: int = 0
    """1 if another polygon has it too, -1 if none does, and 0 until that is known."""


@final
@native
class Surface:
    def __init__(self, cell_size: float, cell_height: float, margin: float) -> None:
        self.cell_size, self.cell_height, self.margin = cell_size, cell_height, margin
        self.root: Box = pack([])
        self.link_portals: dict[Polygon, list[Portal]] = {}

    def nearest(self, target: Vector3, filter: Filter, within: float) -> Nearest:
        probe: Nearest = Nearest()
        probe.expand(target)
        probe.target, probe.filter, probe.reach, probe.is_far_sighted = target, filter, within * within, True
        probe.search(self.root)
        return probe

    def around(self, place: Box) -> list[Polygon]:
        """The polygons that may join one that is within a box."""
        return items_near(self.root, place, max(self.margin, self.cell_size, self.cell_height))

    def portals_of(self, polygon: Polygon) -> list[Portal]:
        if polygon.portals is not None:
            return polygon.portals
        portals: list[Portal] = []
        near = self.around(polygon.make_box())
        edge: Edge
        other: Polygon
        for edge in self._edges_of(polygon):
            edge.shared = -1
            for other in near:
                if other is not polygon and self._has_edge(other, edge):
                    portals.append(Portal(other, edge.start, edge.end))
                    edge.shared = 1
            for other in near:
                if edge.shared < 0 and other is not polygon:
                    self._bridge(polygon, edge, other, portals)
        polygon.portals = portals + self.link_portals.get(polygon, [])
        return polygon.portals

    def _edges_of(self, polygon: Polygon) -> list[Edge]:
        if polygon.edges is None:
            polygon.edges = []
            for index in range(len(polygon.corners)):
                edge: Edge = Edge()
                edge.start, edge.end = polygon.corners[index], polygon.corners[(index + 1) % len(polygon.corners)]
                one, other = self._key_of(edge.start), self._key_of(edge.end)
                edge.low_key, edge.high_key = min(one, other), max(one, other)
                polygon.edges.append(edge)
        return polygon.edges

    def _key_of(self, point: Vector3) -> int:
        x, y, z = _cell(point.x / self.cell_size), _cell(point.y / self.cell_height), _cell(point.z / self.cell_size)
        return x << 40 | y << 20 | z

    def _has_edge(self, polygon: Polygon, edge: Edge) -> bool:
        own: Edge
        for own in self._edges_of(polygon):
            is_alike: bool = own.low_key == edge.low_key and own.high_key == edge.high_key
            if is_alike and (own.low_key != own.high_key or (own.start == edge.end and own.end == edge.start)):
                return True
        return False

    def _is_free(self, polygon: Polygon, edge: Edge) -> bool:
        if not edge.shared:
            edge.shared = -1
            for other in self.around(polygon.make_box()):
                if other is not polygon and self._has_edge(other, edge):
                    edge.shared = 1
        return edge.shared < 0

    def _bridge(self, polygon: Polygon, edge: Edge, other: Polygon, portals: list[Portal]) -> None:
        """Joins a free edge to those of another polygon that run beside it, midway between the two."""
        is_own: bool = polygon.piece == other.piece
        if not (is_own or (self.margin >= 0 and polygon.zone.joins_near_edges and other.zone.joins_near_edges)):
            return
        margin: float = self.cell_size * 1e-2 if is_own else self.margin + 1e-9
        theirs: Edge
        for theirs in self._edges_of(other):
            a, b = theirs.start, theirs.end
            first = share_along(a.x, a.y, a.z, edge.start, edge.end)
            last = share_along(b.x, b.y, b.z, edge.start, edge.end)
            low, high = max(min(first, last), 0.0), min(max(first, last), 1.0)
            # As in Godot, two pieces whose edges face each other are joined even if they only touch at a corner.
            if abs(first - last) < 1e-9 or high - low < (-1e-9 if first > last and not is_own else 1e-6):
                continue
            start, their_start = edge.start.lerp(edge.end, low), a.lerp(b, (low - first) / (last - first))
            end, their_end = edge.start.lerp(edge.end, high), a.lerp(b, (high - first) / (last - first))
            gap: float = max(start.distance_to(their_start), end.distance_to(their_end))
            if gap <= margin and self._is_free(other, theirs):
                portals.append(Portal(other, start.lerp(their_start, 0.5), end.lerp(their_end, 0.5)))


def _cell(place: float) -> int:
    """A point that rounding has left just short of a line counts as on it."""
    return floor(min(max(place + 1e-4, -1e18), 1e18)) & _KEY_BITS
