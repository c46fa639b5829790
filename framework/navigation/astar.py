"""`AStar2D` and `AStar3D`."""

from __future__ import annotations

from operator import index as whole
from typing import Any, ClassVar, Generic

from framework.collision.limits import bounded_size
from framework.core import Object, Vector2, Vector3
from framework.core.conversions import checked
from framework.navigation.dimensions import Vector, checked_point, lowered
from framework.navigation.frontier import Frontier
from framework.navigation.graph import Point, find_path, nearest_point
from framework.navigation.polygons import closest_on_segment


class AStar(Object, Generic[Vector]):
    """Finds the cheapest way between points that you add and connect. Each has a whole number as its id."""

    neighbor_filter_enabled = False
    """Whether `_filter_neighbor` is asked about each step."""

    _fw_is_flat: ClassVar[bool]
    _fw_points: dict[int, Point]
    _fw_frontier: Frontier
    _fw_free_id = _fw_capacity = 0
    _fw_is_searching = False

    def __new__(cls, *_: Any, **__: Any) -> Any:
        graph = super().__new__(cls)
        graph._fw_points, graph._fw_frontier = {}, Frontier()
        return graph

    def __getstate__(self) -> dict[str, Any]:
        """As flat rows, since following the points from one to the next would overflow the stack."""
        rows = [
            (p.id, p.position(), p.weight, p.is_disabled, [to.id for to in p.onward]) for p in self._fw_points.values()
        ]
        return {**vars(self), "_fw_points": rows, "_fw_frontier": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        points = {id: Point(id) for id, *_ in state["_fw_points"]}
        for id, position, weight, is_disabled, onward in state["_fw_points"]:
            points[id].move_to(position)
            points[id].weight, points[id].is_disabled = weight, is_disabled
            for to_id in onward:
                points[id].connect(points[to_id], False)
        vars(self).update(state, _fw_points=points, _fw_frontier=Frontier())

    # Points

    def add_point(self, id: int, position: Vector, weight_scale: float = 1.0) -> None:
        """Adds a point, or moves and weighs the one with this id. The weight multiplies the cost of going there."""
        if not 0 <= (id := whole(id)) < 2**63:
            raise ValueError(f"a point's id is 0 or more, and fits in 63 bits; {id} does not")
        place = checked_point(position, self._fw_is_flat)
        weight = 1.0 if weight_scale == 1 else checked("weight_scale", weight_scale, bounded_size)
        point = self._fw_points.setdefault(id, Point(id))
        point.move_to(place)
        point.weight = weight

    def remove_point(self, id: int) -> None:
        """Takes a point out, with its connections."""
        point = self._fw_point(id)
        for other in point.onward + point.inward:
            self.disconnect_points(id, other.id)
        del self._fw_points[id]
        self._fw_free_id = id

    def has_point(self, id: int) -> bool:
        """Whether there is a point with this id."""
        return id in self._fw_points

    def get_available_point_id(self) -> int:
        """An id that no point has."""
        while self._fw_free_id in self._fw_points:
            self._fw_free_id += 1
        return self._fw_free_id

    def get_point_ids(self) -> list[int]:
        """The id of every point."""
        return list(self._fw_points)

    def get_point_count(self) -> int:
        """How many points there are."""
        return len(self._fw_points)

    def reserve_space(self, num_nodes: int) -> None:
        """Raises `get_point_capacity`. It is never needed."""
        self._fw_capacity = max(self._fw_capacity, num_nodes)

    def get_point_capacity(self) -> int:
        """The larger of `get_point_count` and what was reserved."""
        return max(self._fw_capacity, len(self._fw_points))

    def clear(self) -> None:
        """Removes every point."""
        self._fw_points, self._fw_frontier, self._fw_free_id = {}, Frontier(), 0

    def get_point_position(self, id: int) -> Vector:
        """Where a point is."""
        return lowered(self._fw_point(id).position(), self._fw_is_flat)  # type: ignore[no-any-return]

    def set_point_position(self, id: int, position: Vector) -> None:
        """Moves a point."""
        self._fw_point(id).move_to(checked_point(position, self._fw_is_flat))

    def get_point_weight_scale(self, id: int) -> float:
        """What multiplies the cost of going to a point."""
        return self._fw_point(id).weight

    def set_point_weight_scale(self, id: int, weight_scale: float) -> None:
        """Sets that."""
        self._fw_point(id).weight = checked("weight_scale", weight_scale, bounded_size)

    def is_point_disabled(self, id: int) -> bool:
        """Whether paths keep off a point."""
        return self._fw_point(id).is_disabled

    def set_point_disabled(self, id: int, disabled: bool = True) -> None:
        """Sets that. The point keeps its connections."""
        self._fw_point(id).is_disabled = bool(disabled)

    # Connections

    def connect_points(self, id: int, to_id: int, bidirectional: bool = True) -> None:
        """Lets paths go from one point to another, and by default back."""
        one, other = self._fw_point(id), self._fw_point(to_id)
        if one is other:
            raise ValueError(f"point {id} cannot be connected to itself")
        one.connect(other, bidirectional)

    def disconnect_points(self, id: int, to_id: int, bidirectional: bool = True) -> None:
        """Undoes `connect_points`."""
        one, other = self._fw_point(id), self._fw_point(to_id)
        for start, end in ((one, other), (other, one))[: 1 + bool(bidirectional)]:
            if end in start.onward:
                start.onward.remove(end)
                end.inward.remove(start)

    def are_points_connected(self, id: int, to_id: int, bidirectional: bool = True) -> bool:
        """Whether one leads straight to the other or, if `bidirectional`, either to the other."""
        one, other = self._fw_points.get(id), self._fw_points.get(to_id)
        return one is not None and (other in one.onward or (bool(bidirectional) and other in one.inward))

    def get_point_connections(self, id: int) -> list[int]:
        """The points that a point leads straight to."""
        return [each.id for each in self._fw_point(id).onward]

    # Questions

    def get_closest_point(self, to_position: Vector, include_disabled: bool = False) -> int:
        """The id of the nearest point, or of equals the lowest. -1 if there is none."""
        return nearest_point(self._fw_points.values(), checked_point(to_position, self._fw_is_flat), include_disabled)

    def get_closest_position_in_segment(self, to_position: Vector) -> Vector:
        """The nearest place on any connection between two points that are not disabled. Zero if there is none."""
        target = checked_point(to_position, self._fw_is_flat)
        pairs = ((one, other) for one in self._fw_points.values() for other in one.onward)
        places = (
            closest_on_segment(target, a.position(), b.position())
            for a, b in pairs
            if not (a.is_disabled or b.is_disabled)
        )
        return lowered(min(places, key=target.distance_squared_to, default=Vector3.ZERO), self._fw_is_flat)  # type: ignore[no-any-return]

    def get_id_path(self, from_id: int, to_id: int, allow_partial_path: bool = False) -> list[int]:
        """The points from one to the other, both included. Empty if there is no way.

        With `allow_partial_path` it leads to the nearest point that can be reached instead.
        """
        return [each.id for each in self._fw_path(from_id, to_id, allow_partial_path)]

    def get_point_path(self, from_id: int, to_id: int, allow_partial_path: bool = False) -> list[Vector]:
        """`get_id_path`, as positions."""
        return [
            lowered(each.position(), self._fw_is_flat) for each in self._fw_path(from_id, to_id, allow_partial_path)
        ]

    def _compute_cost(self, from_id: int, to_id: int) -> float:
        """Override this to price a step between connected points yourself. It is their distance."""
        to = self._fw_point(to_id)
        return self._fw_point(from_id).distance_to(to.x, to.y, to.z)

    def _estimate_cost(self, from_id: int, end_id: int) -> float:
        """Override this to guess the cost that remains yourself. It is their distance."""
        return AStar._compute_cost(self, from_id, end_id)

    def _filter_neighbor(self, from_id: int, neighbor_id: int) -> bool:
        """With `neighbor_filter_enabled`, return True to rule a step out."""
        return False

    def _fw_point(self, id: int) -> Point:
        if (point := self._fw_points.get(id)) is None:
            raise IndexError(f"there is no point with the id {id!r}")
        return point

    def _fw_path(self, from_id: int, to_id: int, is_partial: bool) -> list[Point]:
        start, goal, kind = self._fw_point(from_id), self._fw_point(to_id), type(self)
        if self._fw_is_searching:
            raise RuntimeError("a cost hook cannot ask the same graph for a path")
        if start.is_disabled or (goal.is_disabled and not is_partial):
            return []
        hooks = (
            None if kind._compute_cost is AStar._compute_cost else self._compute_cost,
            None if kind._estimate_cost is AStar._estimate_cost else self._estimate_cost,
            self._filter_neighbor if self.neighbor_filter_enabled else None,
        )
        self._fw_is_searching = True
        try:
            return find_path(self._fw_frontier, start, goal, is_partial, hooks)
        finally:
            self._fw_is_searching = False


class AStar2D(AStar[Vector2]):
    """A graph of 2D points to find paths in. For a grid of cells, `AStarGrid2D` is less work."""

    _fw_is_flat = True


class AStar3D(AStar[Vector3]):
    """A graph of 3D points to find paths in."""

    _fw_is_flat = False
