"""Blend spaces: nodes at points on a line or a plane, blended by how near each is to a position."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core import Property, Resource, Vector2
from framework.core.conversions import checked, finite, finite_vector
from framework.scene.animation.graph.clip import ClipRunner, as_node
from framework.scene.animation.graph.node import AnimationRootNode
from framework.scene.animation.graph.runner import JUMPS, NO_TIME, PASSES, Runner, Timing
from framework.scene.animation.graph.triangles import Triangle, as_triangle, chain, shares_at, triangulate

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

MAX_POINTS = 64


class BlendSpaceMode(IntEnum):
    """Whether a blend space blends, plays its nearest point, or does that and carries the time across."""

    INTERPOLATED = 0
    DISCRETE = 1
    DISCRETE_CARRY = 2


class _Line(Runner):
    PARAMETERS: ClassVar[Any] = {"blend_position": finite}
    blend_position: Any = 0.0
    closest: int | None = None

    def link(self, graph: Graph, path: str, depth: int) -> None:
        points = self.node._fw_points
        self.places = [place for place, _ in points]
        self.inputs = [graph.runner(node, f"{path}{index}/", depth + 1) for index, (_, node) in enumerate(points)]
        self.is_discrete, self.is_synced = bool(self.node.blend_mode), self.node.sync
        self.closest = self.closest if (self.closest or 0) < len(points) else None
        self.measured_at = None
        self.triangles: Sequence[Triangle] | None = None

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        if self.blend_position != self.measured_at:
            self.measured_at, self.shares = self.blend_position, self._measure() if self.inputs else {}
        shares, timing, most = self.shares, NO_TIME, -1.0
        for index, share in shares.items():
            if self.is_discrete and index != self.closest:
                timing = self._change_to(index, graph, time, delta, seek, weight)
            else:
                played = self.inputs[index].play(graph, time, delta, seek, weight * share)
                if share > most:
                    timing, most = played, share
        for index, each in enumerate(self.inputs) if self.is_synced else ():
            if index not in shares:
                each.play(graph, time, delta, seek, 0.0)
        return timing

    def _change_to(self, index: int, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        new = self.inputs[index]
        if self.closest is not None and self.node.blend_mode is BlendSpaceMode.DISCRETE_CARRY:
            old = self.inputs[self.closest]
            if isinstance(old, ClipRunner) and isinstance(new, ClipRunner) and not graph.is_probing:
                new.clip.is_returning = old.clip.is_returning
            time = old.probe(graph, time, delta, PASSES).position
        self.closest = index
        return new.play(graph, time, delta, seek or JUMPS, weight)

    def _measure(self) -> dict[int, float]:
        """The weights of the points that play, by index and in order."""
        gaps = [place - self.blend_position for place in self.places]
        if self.is_discrete:
            return {gaps.index(min(gaps, key=abs)): 1.0}
        below, above = [gap for gap in gaps if gap <= 0], [gap for gap in gaps if gap > 0]
        if not (below and above):
            return {gaps.index(max(below) if below else min(above)): 1.0}
        low, high = max(below), min(above)
        return dict(sorted([(gaps.index(low), high / (high - low)), (gaps.index(high), -low / (high - low))]))


class _Plane(_Line):
    PARAMETERS = {"blend_position": finite_vector}  # noqa: RUF012
    blend_position = Vector2.ZERO

    def _measure(self) -> dict[int, float]:
        if self.is_discrete:
            distances = list(map(self.blend_position.distance_squared_to, self.places))
            return {distances.index(min(distances)): 1.0}
        self.triangles = self.triangles or self.node.triangles or chain(self.places)
        return shares_at(self.blend_position, self.places, self.triangles)


class BlendSpace(AnimationRootNode):
    blend_mode = Property(BlendSpaceMode.INTERPOLATED, BlendSpaceMode)
    sync = False
    """Whether the points that have no weight play on."""

    _fw_points: tuple[tuple[Any, AnimationRootNode], ...] = ()

    def add_blend_point(self, node: AnimationRootNode | str, position: Any, at_index: int = -1) -> None:
        """Adds a point, by default as the last."""
        index = len(self._fw_points) if at_index < 0 else at_index
        self._fw_set_points([*self._fw_points[:index], (position, node), *self._fw_points[index:]], index, 1)

    def remove_blend_point(self, point: int) -> None:
        """Removes a point."""
        [*points] = self._fw_points
        del points[point]
        self._fw_set_points(points, point % len(self._fw_points), -1)

    def get_blend_point_count(self) -> int:
        """How many points it has."""
        return len(self._fw_points)

    def get_blend_point_position(self, point: int) -> Any:
        """Where a point is."""
        return self._fw_points[point][0]

    def set_blend_point_position(self, point: int, position: Any) -> None:
        """Moves a point."""
        self._fw_replace(point, position, self._fw_points[point][1])

    def get_blend_point_node(self, point: int) -> Any:
        """What plays at a point."""
        return self._fw_points[point][1]

    def set_blend_point_node(self, point: int, node: AnimationRootNode | str) -> None:
        """Changes what plays at a point."""
        self._fw_replace(point, self._fw_points[point][0], node)

    def _fw_parts(self) -> Iterable[Resource]:
        return (node for _, node in self._fw_points)

    def _fw_replace(self, point: int, position: Any, node: AnimationRootNode | str) -> None:
        points: list[Any] = list(self._fw_points)
        points[point] = position, node
        self._fw_set_points(points)

    def _fw_set_points(self, points: Sequence[Any], index: int = 0, added: int = 0) -> None:
        """`added` is 1 or -1 if a point has been added or removed at `index`."""
        if len(points) > MAX_POINTS:
            raise ValueError(f"a blend space has at most {MAX_POINTS} points")
        convert: Any = self._fw_runner.PARAMETERS["blend_position"]
        checked_points = tuple((checked("a point", place, convert), as_node(node)) for place, node in points)
        self._fw_set_parts(_fw_points=checked_points, **self._fw_joins_after(len(points), index, added))

    def _fw_joins_after(self, count: int, index: int, added: int) -> dict[str, Any]:
        return {}


class AnimationNodeBlendSpace1D(BlendSpace):
    """Blends the two points on each side of the parameter `blend_position`, a number."""

    _fw_runner = _Line

    @property
    def points(self) -> Sequence[tuple[float, AnimationRootNode]]:
        """Each place, with what plays there: `[(0, "walk"), (1, "run")]`."""
        return self._fw_points

    @points.setter
    def points(self, points: Sequence[tuple[float, AnimationRootNode | str]]) -> None:
        self._fw_set_points(points)


class AnimationNodeBlendSpace2D(BlendSpace):
    """Blends the three points round the parameter `blend_position`, a `Vector2`."""

    auto_triangles = True
    """Whether it joins its points up by itself."""

    _fw_own_triangles: tuple[Triangle, ...] = ()
    _fw_found_triangles: Sequence[Triangle] | None = None
    _fw_runner = _Plane

    def __init__(self, **properties: Any) -> None:
        super().__init__(**dict(sorted(properties.items(), key=lambda each: each[0] != "points")))

    @property
    def points(self) -> Sequence[tuple[Vector2, AnimationRootNode]]:
        """Each place, with what plays there: `[((-1, 0), "left"), ((1, 0), "right"), ((0, 1), "down")]`."""
        return self._fw_points

    @points.setter
    def points(self, points: Sequence[tuple[Vector2, AnimationRootNode | str]]) -> None:
        self._fw_set_points(points)

    @property
    def triangles(self) -> Sequence[tuple[int, int, int]]:
        """The indices of each triangle's points. Those that are set count only without `auto_triangles`."""
        if not self.auto_triangles:
            return self._fw_own_triangles
        if self._fw_found_triangles is None:
            self._fw_found_triangles = tuple(triangulate([place for place, _ in self._fw_points]))
        return self._fw_found_triangles

    @triangles.setter
    def triangles(self, triangles: Sequence[tuple[int, int, int]]) -> None:
        if not all(0 <= corner < len(self._fw_points) for each in triangles for corner in each):
            raise ValueError(f"a triangle joins three of the {len(self._fw_points)} points, by their indices")
        self._fw_own_triangles = tuple(dict.fromkeys(map(as_triangle, triangles)))
        self.emit_changed()

    def add_triangle(self, x: int, y: int, z: int) -> None:
        """Joins three points, for when `auto_triangles` is off."""
        self.triangles = [*self._fw_own_triangles, (x, y, z)]

    def get_triangle_count(self) -> int:
        """How many `triangles` it has."""
        return len(self.triangles)

    def _fw_joins_after(self, count: int, index: int, added: int) -> dict[str, Any]:
        kept = (each for each in self._fw_own_triangles if added >= 0 or index not in each)
        moved = (tuple(corner + added * (corner >= index) for corner in each) for each in kept)
        return {"_fw_own_triangles": tuple(each for each in moved if max(each) < count), "_fw_found_triangles": None}
