"""Draws what the planner knows. It only looks, so pawns act the same whether or not it runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from framework.core import Color, Vector3
from framework.navigation.lines import DebugLines, Segment
from framework.navigation.planning.graph import Graph, Leap, Link
from framework.navigation.planning.stand_in import StandIn
from framework.navigation.planning.terrain import Spot

if TYPE_CHECKING:
    from framework.navigation.planning.navigator import Navigator
    from framework.navigation.planning.planner import Planner

_WALK, _LINK, _ROUTE, _NO_WAY = Color(0.2, 0.8, 0.4, 0.6), Color(1, 0.7, 0.2, 0.7), Color.CYAN, Color.RED
_FRAMES_BETWEEN_GRAPHS = 30
_MOST_STEPS = 400


class Sketch:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.lines = planner, planner.tree.service(DebugLines)
        self._shown: list[Graph] = []

    def draw(self) -> None:
        """Call once a frame."""
        planner = self.planner
        graphs = [atlas.graph for _, atlas in planner.atlases if planner.tree.debug_navigation_hint]
        for graph in self._shown:
            if graph not in graphs:
                self.lines.hide(graph)
                self.lines.hide((graph, "routes"))
        for graph in graphs:
            if graph not in self._shown or not planner.tree.frames % _FRAMES_BETWEEN_GRAPHS:
                self.lines.show(graph, _graph(graph))
            busy = [each for each in planner.navigators.values() if each.is_using(graph)]
            self.lines.show((graph, "routes"), dict.fromkeys(line for each in busy for line in _route(each)), 2.0)
        self._shown = graphs


def _graph(graph: Graph) -> Iterator[Segment]:
    for chunk in graph.terrain.chunks.values():
        for spot in (spot for column in chunk.columns.values() for spot in column):
            for other in filter(None, map(spot.sides.get, (0, 2))):
                yield from _line(graph.stand_in, (spot.point, other.point), _WALK)
    for link in (link for links in graph.links_into.values() for link in links if link.is_open):
        yield from _line(graph.stand_in, _points_of(link), _LINK)


def _route(navigator: Navigator) -> Iterator[Segment]:
    way = navigator.wayfinder
    if way.target is not None and way.is_reachable is False:
        yield from _line(way.stand_in, (navigator.position, way.target), _NO_WAY)
    if way.aim is not None and way.track is None and navigator.pilot is None:
        yield from _line(way.stand_in, (navigator.position, way.aim), _ROUTE)
    spot: Spot | None = way.spot
    for _ in range(_MOST_STEPS):
        if spot is None or way.route is None or (step := way.route.steps.get(spot)) is None:
            return
        points, spot = (_points_of(step), step.end) if isinstance(step, Link) else ([spot.point, step.point], step)
        yield from _line(way.stand_in, points, _ROUTE)


def _points_of(link: Link) -> list[Vector3]:
    return [link.start.point, *(link.path[::3] if isinstance(link, Leap) else ()), link.end.point]


def _line(stand_in: StandIn, points: Iterable[Vector3], color: Color) -> Iterator[Segment]:
    return ((start, end, color) for start, end in pairwise(map(stand_in.place_of, points)))
