"""`PathFollower`: the half of an agent that keeps a path, and says where to go next."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from framework.core import Property, Signal
from framework.navigation.dimensions import Vector, checked_point, lifted, lowered
from framework.navigation.member import MapMember
from framework.navigation.polygons import closest_on_segment
from framework.navigation.polylines import length_of
from framework.navigation.queries import (
    NavigationPathQueryResult,
    NavigationPathQueryResult2D,
    NavigationPathQueryResult3D,
    PathMetadataFlags,
    PathOptions,
    PathSegmentType,
)
from framework.navigation.route import Route

NO_ROUTE = Route()


class PathFollower(MapMember, PathOptions, Generic[Vector]):
    """Finds a path for its parent. It moves nothing: it looks at where its parent is whenever it is asked."""

    path_changed = Signal[()]()
    """Emitted for each new path: for a new target, a changed map, or a parent that has strayed."""
    waypoint_reached = Signal[dict[str, Any]]()
    """Emitted at each point of the path, with its `position`, and the `type`, `rid` and `owner` that it leads into."""
    link_reached = Signal[dict[str, Any]]()
    """Emitted after that at the start of a link, with `link_entry_position` and `link_exit_position` too."""
    target_reached = Signal[()]()
    """Emitted once its parent is within `target_desired_distance` of the target."""
    navigation_finished = Signal[()]()
    """Emitted after that or, if the target is out of reach, at the end of the path."""

    path_metadata_flags = Property(PathMetadataFlags.INCLUDE_ALL, PathMetadataFlags)
    """What `waypoint_reached` tells. `link_reached` needs INCLUDE_TYPES."""

    if TYPE_CHECKING:  # each subclass has its own
        path_desired_distance: Property[float]
        target_desired_distance: Property[float]
        path_max_distance: Property[float]

    _fw_derived = ("target_position",)
    _fw_is_flat: ClassVar[bool]
    _fw_body: Any = None  # its parent, while that is of the right kind and in a tree
    _fw_target: Any
    _fw_drop: Any  # from the path down to where its parent should be
    _fw_route = NO_ROUTE
    _fw_index = _fw_version = 0
    _fw_is_reached = _fw_is_at_end = _fw_is_emitting = False
    _fw_is_finished = True
    # Nothing can happen until its parent has moved so far from there, or the map changes.
    _fw_slack = 0.0
    _fw_seen_at: Any = None
    _fw_next: Any = None

    @property
    def target_position(self) -> Vector:
        """Where to go, globally. Each time that it is set, even to the same place, there is a new path."""
        return self._fw_target  # type: ignore[no-any-return]

    @target_position.setter
    def target_position(self, position: Vector | tuple[float, ...]) -> None:
        self._fw_target = lowered(checked_point(position, self._fw_is_flat), self._fw_is_flat)
        self._fw_is_reached = self._fw_is_finished = False
        self._fw_start_again()

    def set_target_position(self, position: Vector) -> None:
        """Sets `target_position`."""
        self.target_position = position

    def get_next_path_position(self) -> Vector:
        """The global point to head for. Ask in every tick. With no path, it is where its parent is."""
        if self._fw_update():
            return self._fw_next  # type: ignore[no-any-return]
        if points := self._fw_route.points:
            return points[self._fw_index] - self._fw_drop  # type: ignore[no-any-return]
        has_left = self._fw_map is None and self._fw_seen_at is not None  # a listener may just have removed it
        return self._fw_seen_at if has_left else self._fw_origin()  # type: ignore[no-any-return]

    def is_navigation_finished(self) -> bool:
        """Whether it has no target, or has got as near to it as it will."""
        self._fw_update()
        return self._fw_is_finished

    def is_target_reached(self) -> bool:
        """Whether `target_reached` has been emitted for this target."""
        return self._fw_is_reached

    def is_target_reachable(self) -> bool:
        """Whether the path ends within `target_desired_distance` of the target."""
        self._fw_update()
        return self._fw_is_reachable()

    def get_final_position(self) -> Vector:
        """The end of the path: the target, or as near to it as there is a way."""
        self._fw_update()
        points = self._fw_route.points
        return points[-1] - self._fw_drop if points else self._fw_drop * 0  # type: ignore[no-any-return]

    def distance_to_target(self) -> float:
        """From its parent, in a straight line."""
        return self._fw_origin().distance_to(self._fw_target)  # type: ignore[no-any-return]

    def get_path_length(self) -> float:
        """Of the whole of the present path."""
        return length_of(self._fw_route.points)

    def get_current_navigation_path(self) -> list[Vector]:
        """The global points of the present path. After a new target it is empty, until the agent is next asked."""
        return list(self._fw_route.points)

    def get_current_navigation_path_index(self) -> int:
        """Which of those points it is heading for."""
        return self._fw_index

    def get_current_navigation_result(self) -> NavigationPathQueryResult[Vector]:
        """The present path, with what each point leads into."""
        result: Any = NavigationPathQueryResult2D() if self._fw_is_flat else NavigationPathQueryResult3D()
        result._fw_fill(self._fw_route, self.path_metadata_flags)
        return result  # type: ignore[no-any-return]

    def _fw_origin(self) -> Any:
        if self._fw_body is None:
            kind = "Node2D" if self._fw_is_flat else "Node3D"
            raise RuntimeError(f"{self!r} must be in a tree, directly below the {kind} that it finds the way for")
        return self._fw_body.global_position

    def _fw_is_reachable(self) -> bool:
        points = self._fw_route.points
        return bool(
            points and (points[-1] - self._fw_drop).distance_to(self._fw_target) <= self.target_desired_distance
        )

    def _fw_update(self) -> bool:
        """Returns True if all is as it was, and `_fw_next` still holds."""
        map = self._fw_map
        if map is None or self._fw_is_finished:
            return False
        if self._fw_space.pending:
            self._fw_space.sync()
        is_current = map.version == self._fw_version
        if (
            is_current
            and self._fw_slack > 0
            and self._fw_body.global_position.distance_to(self._fw_seen_at) < self._fw_slack
        ):
            return True
        origin = self._fw_seen_at = self._fw_origin()
        self._fw_slack = 0.0
        is_outdated = not (is_current and self._fw_route.points) or self._fw_room_to_stray(origin) <= 0
        if self._fw_route is NO_ROUTE or (is_outdated and not self._fw_is_emitting):
            route = self._fw_find(map, lifted(origin), lifted(self._fw_target), self._fw_is_flat)
            self._fw_route, self._fw_version, self._fw_index, self._fw_is_at_end = route, map.version, 0, False
            if not self._fw_announce("path_changed"):
                return False
        if self._fw_route.points and not self._fw_is_emitting:
            self._fw_advance(origin)
        return False

    def _fw_room_to_stray(self, origin: Any) -> float:
        if not (index := self._fw_index):
            return inf
        points, place = self._fw_route.points, lifted(origin + self._fw_drop)
        on_path = closest_on_segment(place, lifted(points[index - 1]), lifted(points[index]))
        return self.path_max_distance - place.distance_to(on_path)

    def _fw_advance(self, origin: Any) -> None:
        points, drop = self._fw_route.points, self._fw_drop
        while (to_go := origin.distance_to(points[self._fw_index] - drop) - self.path_desired_distance) < 0:
            if self._fw_is_at_end:
                break
            if not self._fw_pass_waypoint():
                return
        if (to_target := origin.distance_to(self._fw_target) - self.target_desired_distance) < 0:
            self._fw_finish(True)
        elif self._fw_is_at_end and not self._fw_is_reachable():
            self._fw_finish(False)
        else:
            self._fw_next = points[self._fw_index] - drop
            self._fw_slack = min(to_go, to_target, self._fw_room_to_stray(origin)) * 0.999

    def _fw_pass_waypoint(self) -> bool:
        route, signals = self._fw_route, self._fw.signals
        try:
            if signals and ("waypoint_reached" in signals or "link_reached" in signals):
                details = self._fw_describe_waypoint()
                if self._fw_announce("waypoint_reached", details) and details.get("type"):
                    self._fw_announce("link_reached", details)
        finally:
            if self._fw_route is route:
                self._fw_is_at_end = self._fw_index == len(route.points) - 1
                self._fw_index += not self._fw_is_at_end
        return self._fw_route is route

    def _fw_describe_waypoint(self) -> dict[str, Any]:
        point, zone = self._fw_route.points[self._fw_index], self._fw_route.zones[self._fw_index]
        details, flags = {"position": point}, self.path_metadata_flags
        if flags & flags.INCLUDE_TYPES:
            details["type"] = PathSegmentType(zone.is_link)
        if flags & flags.INCLUDE_RIDS:
            details["rid"] = zone.node
        if flags & flags.INCLUDE_OWNERS:
            details["owner"] = zone.node
            if details.get("type") and not zone.node._fw.is_freed:
                ends = zone.node.get_global_start_position(), zone.node.get_global_end_position()
                details["link_entry_position"], details["link_exit_position"] = sorted(ends, key=point.distance_to)
        return details

    def _fw_finish(self, is_reached: bool) -> None:
        """The state is set first, so that a target which a listener sets is kept."""
        self._fw_is_reached, self._fw_is_finished = is_reached, True
        try:
            if is_reached:
                self._fw_announce("target_reached")
        finally:
            self._fw_announce("navigation_finished")

    def _fw_announce(self, signal: str, *arguments: object) -> bool:
        """Returns whether the path is still the same. A listener that asks the agent something does not move it on."""
        route, was_emitting, self._fw_is_emitting = self._fw_route, self._fw_is_emitting, True
        try:
            self._fw.emit(signal, arguments)
        finally:
            self._fw_is_emitting = was_emitting
        return self._fw_route is route

    def _fw_start_again(self) -> None:
        if not self._fw_is_finished:
            self._fw_route, self._fw_slack = NO_ROUTE, 0.0

    def _fw_layers_changed(self) -> None:
        self._fw_start_again()

    def _fw_changed(self) -> None:
        self._fw_slack = 0.0

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_target, self._fw_is_finished = original._fw_target, original._fw_is_finished
