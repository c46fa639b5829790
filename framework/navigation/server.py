"""`NavigationServer2D` and `NavigationServer3D`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, ClassVar, Generic

from framework.collision.layers import layer_bits
from framework.collision.limits import bounded_size
from framework.core import Signal, Vector2, Vector3
from framework.core.conversions import checked, positive
from framework.core.signal import start_if_coroutine
from framework.navigation.agents import NavigationAgent
from framework.navigation.dimensions import Vector, bounded_vector3, checked_point, lowered
from framework.navigation.links import NavigationLink
from framework.navigation.map import ANY_ZONE, NavigationMap, fan_of
from framework.navigation.member import MapMember
from framework.navigation.meshes import PolygonMesh
from framework.navigation.obstacles import NavigationObstacle
from framework.navigation.polylines import simplified
from framework.navigation.queries import (
    NavigationPathQueryParameters,
    NavigationPathQueryResult,
    PathOptions,
    PathPostProcessing,
)
from framework.navigation.regions import NavigationRegion
from framework.navigation.segments import first_hit, nearest_miss
from framework.navigation.space import NavigationSpace, Space2D, Space3D
from framework.navigation.surface import Filter, Nearest
from framework.scene import Node, SceneTree


class NavigationServer(Generic[Vector]):
    """Answers questions about a tree's maps. Each answer takes in every change that has been made so far."""

    _space_class: ClassVar[Any]

    def __init__(self, tree: SceneTree) -> None:
        self._space: NavigationSpace = tree.service(self._space_class)
        self._options = PathOptions()
        self.map_changed: Signal[Any] = self._space.map_changed
        """Emitted with a map, in the next tick after it has changed."""

    # Paths and points

    def map_get_path(
        self, map: object, origin: Vector, destination: Vector, optimize: bool = True, navigation_layers: int = 1
    ) -> list[Vector]:
        """From the point of the map that is nearest to one place to the nearest to another that has a way.

        It is empty if the map has no polygon on those layers. Without `optimize`, it crosses each edge in the middle.
        """
        options, is_flat = self._options, self._space.is_flat
        options.navigation_layers = navigation_layers
        options.path_postprocessing = PathPostProcessing.CORRIDORFUNNEL if optimize else PathPostProcessing.EDGECENTERED
        start, target = checked_point(origin, is_flat), checked_point(destination, is_flat)
        return options._fw_find(self._synced(map), start, target, is_flat).points

    def query_path(
        self,
        parameters: NavigationPathQueryParameters,
        result: NavigationPathQueryResult[Vector],
        callback: Callable[[], object] | None = None,
    ) -> None:
        """`map_get_path` with every option. It fills in `result`, and then calls back."""
        is_flat, map = self._space.is_flat, self._synced(parameters.map or self._space.default_map.rid)
        start, target = (
            checked_point(each, is_flat) for each in (parameters.start_position, parameters.target_position)
        )
        route = parameters._fw_find(map, start, target, is_flat, parameters._fw_zone_test())
        result._fw_fill(route, parameters.metadata_flags)
        _call(callback)

    def simplify_path(self, path: Iterable[Vector], epsilon: float) -> list[Vector]:
        """A path without the points that lie within `epsilon` of the line between those that are kept."""
        points = [checked_point(each, self._space.is_flat) for each in path]
        return [self._lowered(points[at]) for at in simplified(points, checked("epsilon", epsilon, bounded_size))]

    def map_get_closest_point(self, map: object, to_point: Vector) -> Vector:
        """The point of the map that is nearest to a place, on any layer. Zero if the map is empty."""
        return self._point_of(self._nearest(map, to_point))

    def map_get_closest_point_owner(self, map: object, to_point: Vector) -> Any:
        """The region or tile node that has that point, or None."""
        polygon = self._nearest(map, to_point).polygon
        return None if polygon is None else polygon.zone.node

    def map_get_random_point(self, map: object, navigation_layers: int = 1, uniformly: bool = True) -> Vector:
        """A point from `tree.random`. Unless `uniformly`, small polygons are as likely as large ones."""
        random, layers = self._space.tree.random, layer_bits(navigation_layers)
        return self._lowered(self._synced(map).random_point(random, layers, None, uniformly))

    def region_get_random_point(
        self, region: NavigationRegion, navigation_layers: int = 1, uniformly: bool = True
    ) -> Vector:
        """The same, on one region."""
        random, layers = self._space.tree.random, layer_bits(navigation_layers)
        return self._lowered(self._synced(region.get_navigation_map()).random_point(random, layers, region, uniformly))

    def region_get_closest_point(self, region: NavigationRegion, to_point: Vector) -> Vector:
        """The point of one region that is nearest to a place."""
        own = Filter(-1, lambda zone: zone.node is region)
        return self._point_of(self._nearest(region.get_navigation_map(), to_point, own))

    def region_owns_point(self, region: NavigationRegion, point: Vector) -> bool:
        """Whether no other region of its map is nearer to a place."""
        return self.map_get_closest_point_owner(region.get_navigation_map(), point) is region

    # Maps

    def get_maps(self) -> list[object]:
        """Every map. The first is the world's `navigation_map`."""
        return list(self._space.maps)

    def map_create(self) -> object:
        """Another map, such as one for larger agents. A node goes on it with `set_navigation_map`."""
        map = self._space.add_map(object())
        map.is_active = False
        return map.rid

    def free_rid(self, rid: object) -> None:
        """Removes a map that `map_create` made. It must have nothing on it."""
        map = self._synced(rid)
        if map is self._space.default_map or map.members or map.patches:
            raise ValueError("only an empty map from map_create() can be freed")
        del self._space.maps[rid]

    def map_is_active(self, map: object) -> bool:
        """Whether the agents on a map get safe velocities. A new map is not active."""
        return self._space.map_of(map).is_active

    def map_set_active(self, map: object, active: bool) -> None:
        """Sets that."""
        self._space.map_of(map).is_active = bool(active)

    def map_force_update(self, map: object) -> None:
        """Does now the work that the next question would do."""
        self._synced(map)

    def map_get_iteration_id(self, map: object) -> int:
        """A number above 0 that goes up whenever the map changes."""
        return self._synced(map).version

    def map_get_regions(self, map: object) -> list[Any]:
        """The region nodes on a map."""
        return self._members(map, NavigationRegion)

    def map_get_links(self, map: object) -> list[Any]:
        """The links on a map."""
        return self._members(map, NavigationLink)

    def map_get_agents(self, map: object) -> list[Any]:
        """The agents on a map."""
        return self._members(map, NavigationAgent)

    def map_get_obstacles(self, map: object) -> list[Any]:
        """The obstacles on a map."""
        return self._members(map, NavigationObstacle)

    def map_get_cell_size(self, map: object) -> float:
        """By default 1 pixel, or a quarter of a metre. Corners within a small part of it count as the same."""
        return self._space.map_of(map).settings.cell_size

    def map_set_cell_size(self, map: object, cell_size: float) -> None:
        """Sets that."""
        self._configure(map, "cell_size", cell_size, positive)

    def map_get_merge_rasterizer_cell_scale(self, map: object) -> float:
        """That part. By default a tenth."""
        return self._space.map_of(map).settings.merge_rasterizer_cell_scale

    def map_set_merge_rasterizer_cell_scale(self, map: object, scale: float) -> None:
        """Sets that."""
        self._configure(map, "merge_rasterizer_cell_scale", scale, positive)

    def map_get_use_edge_connections(self, map: object) -> bool:
        """Whether the edges of two regions are joined if they run beside each other."""
        return self._space.map_of(map).settings.use_edge_connections

    def map_set_use_edge_connections(self, map: object, enabled: bool) -> None:
        """Sets that."""
        self._configure(map, "use_edge_connections", enabled, bool)

    def map_get_edge_connection_margin(self, map: object) -> float:
        """The widest gap between such edges. By default 1 pixel, or a quarter of a metre."""
        return self._space.map_of(map).settings.edge_connection_margin

    def map_set_edge_connection_margin(self, map: object, margin: float) -> None:
        """Sets that."""
        self._configure(map, "edge_connection_margin", margin, bounded_size)

    def map_get_link_connection_radius(self, map: object) -> float:
        """How far from a polygon the end of a link may be. By default 4 pixels, or a metre."""
        return self._space.map_of(map).settings.link_connection_radius

    def map_set_link_connection_radius(self, map: object, radius: float) -> None:
        """Sets that."""
        self._configure(map, "link_connection_radius", radius, bounded_size)

    def get_debug_enabled(self) -> bool:
        """The tree's `debug_navigation_hint`."""
        return self._space.tree.debug_navigation_hint

    def set_debug_enabled(self, enabled: bool) -> None:
        """Sets that."""
        self._space.tree.debug_navigation_hint = enabled

    # Baking

    def parse_source_geometry_data(
        self,
        mesh: PolygonMesh,
        source_geometry_data: Any,
        root_node: Node,
        callback: Callable[[], object] | None = None,
    ) -> None:
        """Replaces some source geometry with what a mesh's settings take from a branch, in that root's coordinates."""
        from framework.navigation.baking import parse

        source_geometry_data.clear()
        source_geometry_data.merge(parse(mesh, root_node))
        _call(callback)

    def bake_from_source_geometry_data(
        self, mesh: PolygonMesh, source_geometry_data: Any, callback: Callable[[], object] | None = None
    ) -> None:
        """Bakes a `NavigationPolygon` or a `NavigationMesh`, and calls back."""
        from framework.navigation.baking import bake

        bake(mesh, source_geometry_data)
        _call(callback)

    def bake_from_source_geometry_data_async(
        self, mesh: PolygonMesh, source_geometry_data: Any, callback: Callable[[], object] | None = None
    ) -> None:
        """It also bakes at once, but calls back as the next frame starts."""
        self.bake_from_source_geometry_data(mesh, source_geometry_data)
        if callback is not None:
            self._space.tree.frame_started.connect(lambda: _call(callback), one_shot=True)

    def _synced(self, rid: object) -> NavigationMap:
        self._space.sync()
        return self._space.map_of(rid)

    def _nearest(self, map: object, point: Vector, filter: Filter = ANY_ZONE) -> Nearest:
        return self._synced(map).surface.nearest(checked_point(point, self._space.is_flat), filter, inf)

    def _point_of(self, nearest: Nearest) -> Vector:
        return self._lowered(Vector3.ZERO if nearest.polygon is None else nearest.point)

    def _lowered(self, point: Vector3) -> Vector:
        return lowered(point, self._space.is_flat)  # type: ignore[no-any-return]

    def _members(self, map: object, kind: type[MapMember]) -> list[Any]:
        return [each for each in self._space.map_of(map).members if isinstance(each, kind)]

    def _configure(self, rid: object, name: str, value: object, convert: Callable[[Any], Any]) -> None:
        map = self._space.map_of(rid)
        map.configure(map.settings._replace(**{name: checked(name, value, convert)}))


class NavigationServer2D(NavigationServer[Vector2]):
    """A tree's 2D navigation: `tree.service(NavigationServer2D)`. Its first map is `World2D.navigation_map`."""

    _space_class = Space2D


class NavigationServer3D(NavigationServer[Vector3]):
    """A tree's 3D navigation: `tree.service(NavigationServer3D)`. Its first map is `World3D.navigation_map`."""

    _space_class = Space3D

    def map_get_closest_point_normal(self, map: object, to_point: Vector3) -> Vector3:
        """Which way is up from the polygon that is nearest to a place. Zero if the map is empty."""
        polygon = self._nearest(map, to_point).polygon
        areas = [(c - a).cross(b - a) for a, b, c in fan_of(polygon)] if polygon is not None else []
        return sum(areas, Vector3.ZERO).normalized()

    def map_get_closest_point_to_segment(
        self, map: object, start: Vector3, end: Vector3, use_collision: bool = False
    ) -> Vector3:
        """Where a segment first meets the map. If it misses: the nearest point, or with `use_collision` zero."""
        root, start, end = self._synced(map).surface.root, bounded_vector3(start), bounded_vector3(end)
        if (hit := first_hit(root, start, end)) is not None:
            return hit
        return Vector3.ZERO if use_collision else nearest_miss(root, start, end)

    def map_get_cell_height(self, map: object) -> float:
        """The height of the cells of `map_get_cell_size`."""
        return self._space.map_of(map).settings.cell_height

    def map_set_cell_height(self, map: object, cell_height: float) -> None:
        """Sets that."""
        self._configure(map, "cell_height", cell_height, positive)


def _call(callback: Callable[[], object] | None) -> None:
    if callback is not None:
        start_if_coroutine(callback, callback())
