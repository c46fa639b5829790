"""Draws what navigation sees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import tau
from typing import TYPE_CHECKING, Any

from framework.core import Color, Vector3
from framework.navigation.agents import NavigationAgent
from framework.navigation.dimensions import lifted, lowered
from framework.navigation.lines import DebugLines, Segment
from framework.navigation.map import NavigationMap, polygons_in
from framework.navigation.obstacles import NavigationObstacle

if TYPE_CHECKING:
    from framework.navigation.space import NavigationSpace

_BORDER, _SEAM, _LINK = Color(0.3, 0.95, 1), Color(0.15, 0.45, 0.7), Color(1, 0.5, 1)
_OBSTACLE, _AGENT, _PATH = Color(1, 0.5, 0), Color(1, 1, 0), Color(1, 0.15, 0.15)


class Overlay:
    """Polygons are blue, links pink, obstacles orange, agents that avoid yellow, and paths red."""

    def __init__(self, space: NavigationSpace) -> None:
        self._space, self._lines = space, space.tree.service(DebugLines)
        self._drawn: dict[object, object] = {}  # what each set of lines was made from
        self._due: dict[object, object] = {}

    def update(self) -> None:
        space, self._due = self._space, {}
        agents = dict(space.debugged)
        if space.tree.debug_navigation_hint:
            space.sync()
            for map in space.maps.values():
                self._show(map, map.version, self._ground(map))
                shapes = [segment for node in map.movers for segment in self._shape_of(node)]
                self._show((map, "avoiders"), shapes, iter(shapes))
                agents |= {node: None for node in map.members if isinstance(node, NavigationAgent)}
        for agent in agents:
            self._show_path(agent)
        for key in self._drawn.keys() - self._due.keys():
            self._lines.hide(key)
        self._drawn = self._due

    def _show(self, key: object, source: object, segments: Iterator[Segment], width: float = 1.0) -> None:
        self._due[key] = source
        if self._drawn.get(key) != source:
            is_flat = self._space.is_flat
            self._lines.show(
                key, [(lowered(a, is_flat), lowered(b, is_flat), color) for a, b, color in segments], width
            )

    def _show_path(self, agent: Any) -> None:
        color, size, width = _PATH, 4.0, 2.0
        if agent.debug_use_custom:
            color, size = agent.debug_path_custom_color, agent.debug_path_custom_point_size
            width = max(getattr(agent, "debug_path_custom_line_width", 1.0), 1.0)
        points = [lifted(each) for each in agent.get_current_navigation_path()]
        radius = size * (0.5 if self._space.is_flat else 0.02)
        marks = (segment for point in points for segment in _circle(point, radius, color, 4))
        segments = [*((a, b, color) for a, b in pairwise(points)), *marks]
        self._show(agent._fw, (segments, width), iter(segments), width)

    def _ground(self, map: NavigationMap) -> Iterator[Segment]:
        for polygon in polygons_in(map.surface.root):
            seams = {(portal.start, portal.end) for portal in map.surface.portals_of(polygon)}
            for start, end, _ in _loop(polygon.corners, _BORDER):
                yield start, end, _SEAM if (start, end) in seams else _BORDER
        for link in map.links.values():
            yield link.start, link.end, _LINK
            for point in (link.start, link.end)[not link.is_two_way :]:
                yield from _circle(point, map.settings.link_connection_radius, _LINK)

    def _shape_of(self, node: Any) -> list[Segment]:
        if isinstance(node, NavigationObstacle):
            middle, radius = lifted(node.global_position), node._fw_scaled_radius()  # type: ignore[attr-defined]
            return _loop(node._fw_global_outline(), _OBSTACLE) + _circle(middle, radius, _OBSTACLE)
        return _circle(lifted(node._fw_origin()), node.radius, _AGENT)


def _loop(corners: Sequence[Vector3], color: Color) -> list[Segment]:
    return [(corners[index - 1], corner, color) for index, corner in enumerate(corners)]


def _circle(middle: Vector3, radius: float, color: Color, sides: int = 20) -> list[Segment]:
    spoke = Vector3(radius, 0, 0)
    return _loop(
        [middle + spoke.rotated(Vector3.UP, tau * side / sides) for side in range(sides if radius else 0)], color
    )
