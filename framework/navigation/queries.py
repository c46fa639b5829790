"""Asking a map for a path: the options, and the answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum, IntFlag
from operator import index as whole
from typing import TYPE_CHECKING, Any, Generic

from framework.collision.limits import bounded_size, bounded_vector
from framework.core import Object, Property, Vector2, Vector3
from framework.navigation.dimensions import Vector, bounded_vector3
from framework.navigation.map import NavigationMap
from framework.navigation.member import NavigationLayers
from framework.navigation.polygons import Zone
from framework.navigation.polylines import cut_short, length_of, simplified
from framework.navigation.route import Route
from framework.navigation.surface import Filter


class PathfindingAlgorithm(IntEnum):
    """How a path is searched for."""

    ASTAR = 0


class PathPostProcessing(IntEnum):
    """Where a path crosses each edge: where it is shortest, in the middle, or where the search crossed it."""

    CORRIDORFUNNEL = 0
    EDGECENTERED = 1
    NONE = 2


class PathSegmentType(IntEnum):
    """What a point of a path leads into."""

    REGION = 0
    LINK = 1


class PathMetadataFlags(IntFlag):
    """What is told about each point of a path."""

    INCLUDE_NONE = 0
    INCLUDE_TYPES = 1
    INCLUDE_RIDS = 2
    INCLUDE_OWNERS = 4
    INCLUDE_ALL = 7


def as_count(value: int) -> int:
    return min(max(whole(value), 0), 2**31)


class PathOptions(NavigationLayers):
    """How a path is found."""

    pathfinding_algorithm = Property(PathfindingAlgorithm.ASTAR, PathfindingAlgorithm)
    """There is only one."""
    path_postprocessing = Property(PathPostProcessing.CORRIDORFUNNEL, PathPostProcessing)
    """Where the path crosses each edge. EDGECENTERED keeps to the middle of a corridor of tiles."""
    simplify_path = Property(False, bool)
    """Whether points are left out where that moves the path by no more than `simplify_epsilon`."""
    simplify_epsilon = Property(0.0, bounded_size)
    """That distance."""
    path_return_max_length = Property(0.0, bounded_size)
    """Above 0, the path is cut off at this length."""
    path_return_max_radius = Property(0.0, bounded_size)
    """Above 0, the path is cut off where it first gets this far from its start."""
    path_search_max_polygons = Property(0, as_count)
    """Above 0, the search gives up after so many polygons, and leads as near as it has got. 4,096 in a Godot scene."""
    path_search_max_distance = Property(0.0, bounded_size)
    """Above 0, the search also gives up once it is this far from the start."""

    def _fw_find(
        self,
        map: NavigationMap,
        start: Vector3,
        target: Vector3,
        is_flat: bool,
        allows: Callable[[Zone], bool] | None = None,
    ) -> Route:
        route, corridor = Route(), map.corridor
        corridor.filter = Filter(self.navigation_layers, allows)
        corridor.max_polygons, corridor.max_distance = self.path_search_max_polygons, self.path_search_max_distance
        route.find(corridor, start, target, self.path_postprocessing)
        if self.simplify_path:
            links = [at for at, zone in enumerate(route.zones) if zone.is_link]
            kept = simplified(route.points, self.simplify_epsilon, [*links, *(at + 1 for at in links)])
            route.points, route.zones = [route.points[at] for at in kept], [route.zones[at] for at in kept]
        if self.path_return_max_length or self.path_return_max_radius:
            cut_short(route, self.path_return_max_length, self.path_return_max_radius)
        if is_flat:
            route.flatten()
        return route


class NavigationPathQueryParameters(PathOptions):
    """What `query_path` is asked."""

    map: object = None
    """The map to search. None is the world's."""
    metadata_flags = Property(PathMetadataFlags.INCLUDE_ALL, PathMetadataFlags)
    """Which of the result's lists are filled."""
    excluded_regions: Sequence[object] = ()
    """Regions and tile nodes to keep off."""
    included_regions: Sequence[object] = ()
    """If there are any, the only ones to use."""

    if TYPE_CHECKING:  # each subclass has its own
        start_position: Any
        target_position: Any

    def _fw_zone_test(self) -> Callable[[Zone], bool] | None:
        barred, only = set(self.excluded_regions), set(self.included_regions)
        if not (barred or only):
            return None
        return lambda zone: zone.is_link or (zone.node not in barred and (not only or zone.node in only))


class NavigationPathQueryParameters2D(NavigationPathQueryParameters):
    """What `NavigationServer2D.query_path` is asked."""

    start_position = Property(Vector2.ZERO, bounded_vector)
    """Global."""
    target_position = Property(Vector2.ZERO, bounded_vector)
    """Global."""


class NavigationPathQueryParameters3D(NavigationPathQueryParameters):
    """What `NavigationServer3D.query_path` is asked."""

    start_position = Property(Vector3.ZERO, bounded_vector3)
    """Global."""
    target_position = Property(Vector3.ZERO, bounded_vector3)
    """Global."""


class NavigationPathQueryResult(Object, Generic[Vector]):
    """A path, and what each of its points leads into."""

    path: Sequence[Vector] = ()
    """Its global points."""
    path_length = 0.0
    """Its length."""
    path_types: Sequence[PathSegmentType] = ()
    """For each point, whether it leads into a region or a link."""
    path_rids: Sequence[Any] = ()
    """For each point, that region, link or tile node."""
    path_owner_ids: Sequence[Any] = ()
    """The same nodes."""

    def reset(self) -> None:
        """Empties it."""
        self._fw_fill(Route(), PathMetadataFlags.INCLUDE_ALL)

    def _fw_fill(self, route: Route, flags: PathMetadataFlags) -> None:
        self.path, self.path_length, nodes = list(route.points), length_of(route.points), [z.node for z in route.zones]
        self.path_types = [PathSegmentType(z.is_link) for z in route.zones] if flags & flags.INCLUDE_TYPES else []
        self.path_rids = nodes if flags & flags.INCLUDE_RIDS else []
        self.path_owner_ids = nodes.copy() if flags & flags.INCLUDE_OWNERS else []


class NavigationPathQueryResult2D(NavigationPathQueryResult[Vector2]):
    """What `NavigationServer2D.query_path` fills in."""


class NavigationPathQueryResult3D(NavigationPathQueryResult[Vector3]):
    """What `NavigationServer3D.query_path` fills in."""
