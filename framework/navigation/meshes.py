"""`NavigationPolygon` and `NavigationMesh`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from operator import index as whole
from typing import TYPE_CHECKING, Any

from framework.collision.layers import ALL_LAYERS, layer_bit, layer_bits, with_layer
from framework.collision.limits import bounded_points, bounded_size, bounded_vector
from framework.core import AABB, Property, Rect2, Resource, Vector2, Vector3
from framework.core.conversions import positive
from framework.core.vector2 import Vector2Like
from framework.navigation.dimensions import bounded_points3, bounded_vector3, lifted

if TYPE_CHECKING:
    from framework.spatial import Mesh

Indices = tuple[int, ...]
Outline = tuple[Vector2, ...]


class ParsedGeometryType(IntEnum):
    """What baking takes from nodes: what they draw, how static bodies collide, or both."""

    MESH_INSTANCES = 0
    STATIC_COLLIDERS = 1
    BOTH = 2


class SourceGeometryMode(IntEnum):
    """Which nodes baking looks at: the region and all below it, a group and all below that, or only the group."""

    ROOT_NODE_CHILDREN = 0
    GROUPS_WITH_CHILDREN = 1
    GROUPS_EXPLICIT = 2


class SamplePartitionType(IntEnum):
    """What a baked `NavigationPolygon` is cut into."""

    CONVEX_PARTITION = 0
    TRIANGULATE = 1


def _indices(polygon: Iterable[int]) -> Indices:
    if min(indices := tuple(map(whole, polygon)), default=0) < 0:
        raise ValueError("a polygon lists the numbers of its vertices, from 0")
    return indices


def _rect(rect: Rect2) -> Rect2:
    return Rect2(*bounded_points(Rect2(*rect)))


class PolygonMesh(Resource):
    """Convex polygons to walk on. Two that have an edge in common are joined."""

    polygons = Property[tuple[Indices, ...]]((), lambda polygons: tuple(map(_indices, polygons)))
    """Each lists its corners in order, as indices of `vertices`."""
    border_size = Property(0.0, bounded_size)
    """How much is cut off all round the baking area. Chunks that are baked with a border fit together."""

    if TYPE_CHECKING:  # each subclass has its own
        vertices: Any

    def add_polygon(self, polygon: Iterable[int]) -> None:
        """Adds one, as indices of `vertices`."""
        self._fw_polygons = (*self.polygons, _indices(polygon))
        self.emit_changed()

    def get_polygon(self, idx: int) -> list[int]:
        """The indices of one."""
        return list(self.polygons[idx])

    def get_polygon_count(self) -> int:
        """How many there are."""
        return len(self.polygons)

    def clear_polygons(self) -> None:
        """Removes them all, and keeps the vertices."""
        self.polygons = ()

    def clear(self) -> None:
        """Removes the polygons and the vertices."""
        self._fw_fill((), ())

    def _fw_fill(self, vertices: Iterable[Any], polygons: Iterable[Iterable[int]]) -> None:
        self._fw_vertices, self._fw_polygons = tuple(vertices), tuple(map(tuple, polygons))
        self.emit_changed()

    def _fw_shapes(self, user: object) -> list[Indices]:
        """The polygons that have an inside."""
        shapes = [each for each in self.polygons if len(each) > 2]
        if (highest := max(map(max, shapes), default=-1)) >= len(self.vertices):
            raise ValueError(f"a polygon of {user!r} has vertex {highest}, and there are only {len(self.vertices)}")
        return shapes


class NavigationPolygon(PolygonMesh):
    """Where 2D agents can walk. Give it `outlines` for its region to bake, or give it `vertices` and `polygons`."""

    vertices = Property[tuple[Vector2, ...]]((), bounded_points)
    """The corners of its polygons."""
    outlines = Property[tuple[Outline, ...]]((), lambda outlines: tuple(map(bounded_points, outlines)))
    """What baking starts from. One that lies inside another, and runs the other way round, is a hole."""
    agent_radius = Property(10.0, bounded_size)
    """How far baking keeps from the outlines, and from all that is in the way."""
    parsed_geometry_type = Property(ParsedGeometryType.BOTH, ParsedGeometryType)
    """What is in the way: `Polygon2D`s, static bodies and colliding tiles, or both."""
    parsed_collision_mask = Property(ALL_LAYERS, layer_bits)
    """The collision layers that are in the way."""
    source_geometry_mode = Property(SourceGeometryMode.ROOT_NODE_CHILDREN, SourceGeometryMode)
    """Which nodes baking looks at."""
    source_geometry_group_name = Property("navigation_polygon_source_geometry_group", str)
    """The group, for the modes that use one."""
    baking_rect = Property(Rect2(), _rect)
    """If it has an area, nothing outside it is baked."""
    baking_rect_offset = Property(Vector2.ZERO, bounded_vector)
    """Moves that."""
    sample_partition_type = Property(SamplePartitionType.CONVEX_PARTITION, SamplePartitionType)
    """What baking cuts it into."""
    cell_size = Property(1.0, positive)
    """Has no effect: baking is exact, and a map has a cell size of its own."""

    def add_outline(self, outline: Iterable[Vector2Like]) -> None:
        """Adds a last outline."""
        self.add_outline_at_index(outline, len(self.outlines))

    def add_outline_at_index(self, outline: Iterable[Vector2Like], index: int) -> None:
        """Adds an outline before another."""
        self._fw_outlines = (*self.outlines[:index], bounded_points(outline), *self.outlines[index:])
        self.emit_changed()

    def get_outline(self, idx: int) -> list[Vector2]:
        """The corners of one."""
        return list(self.outlines[idx])

    def set_outline(self, idx: int, outline: Iterable[Vector2Like]) -> None:
        """Replaces one."""
        outlines: list[Any] = list(self.outlines)
        outlines[idx] = outline
        self.outlines = tuple(outlines)

    def remove_outline(self, idx: int) -> None:
        """Takes one out."""
        outlines = list(self.outlines)
        del outlines[idx]
        self.outlines = tuple(outlines)

    def get_outline_count(self) -> int:
        """How many there are."""
        return len(self.outlines)

    def clear_outlines(self) -> None:
        """Removes them all, and keeps the polygons."""
        self.outlines = ()

    def make_polygons_from_outlines(self) -> None:
        """Fills the outlines, with no `agent_radius`. Any that lies inside another is a hole."""
        from framework.navigation.baking.outlines import fill_outlines

        fill_outlines(self)

    def get_navigation_mesh(self) -> NavigationMesh:
        """A copy of its polygons in 3D, where y becomes z."""
        return NavigationMesh(vertices=map(lifted, self.vertices), polygons=self.polygons, cell_size=self.cell_size)

    def get_parsed_collision_mask_value(self, layer_number: int) -> bool:
        """Whether a collision layer, numbered from 1, is in the way."""
        return bool(self.parsed_collision_mask & layer_bit(layer_number))

    def set_parsed_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Sets that."""
        self.parsed_collision_mask = with_layer(self.parsed_collision_mask, layer_number, value)


class NavigationMesh(PolygonMesh):
    """Where 3D agents can walk. Have its region bake it, or give it `vertices` and `polygons`."""

    vertices = Property[tuple[Vector3, ...]]((), bounded_points3)
    """The corners of its polygons."""
    agent_radius = Property(0.5, bounded_size)
    """How far baking keeps from walls and drops. It is rounded up to whole cells."""
    agent_height = Property(1.5, bounded_size)
    """The headroom that a floor needs."""
    agent_max_climb = Property(0.25, bounded_size)
    """The highest step. It is rounded down to whole cells."""
    agent_max_slope = Property(45.0, bounded_size)
    """The steepest floor, in degrees."""
    cell_size = Property(0.25, positive)
    """The width of the cells that baking cuts the level into. Smaller ones are more exact, and slower."""
    cell_height = Property(0.25, positive)
    """Their height. As in Godot, the baked mesh floats one to two of them above the floor."""
    geometry_parsed_geometry_type = Property(ParsedGeometryType.BOTH, ParsedGeometryType)
    """What the level is: meshes, the shapes of static bodies, or both."""
    geometry_collision_mask = Property(ALL_LAYERS, layer_bits)
    """The collision layers of those bodies."""
    geometry_source_geometry_mode = Property(SourceGeometryMode.ROOT_NODE_CHILDREN, SourceGeometryMode)
    """Which nodes baking looks at."""
    geometry_source_group_name = Property("navigation_mesh_source_group", str)
    """The group, for the modes that use one."""
    region_min_size = Property(2.0, bounded_size)
    """Islands that are smaller than a square of so many cells a side are left out."""
    edge_max_error = Property(1.3, bounded_size)
    """How many cells a straightened edge may stray by."""
    detail_sample_max_error = Property(1.0, bounded_size)
    """How many cell heights a flat polygon may stray from uneven ground by."""
    filter_low_hanging_obstacles = Property(False, bool)
    """Whether something too steep to walk on counts as floor if it is no higher than a step."""
    filter_ledge_spans = Property(False, bool)
    """Whether it keeps one more cell from drops."""
    filter_baking_aabb = Property(AABB(), lambda box: AABB(*bounded_points3(box)))
    """If it has a volume, nothing outside it is baked."""
    filter_baking_aabb_offset = Property(Vector3.ZERO, bounded_vector3)
    """Moves that."""

    def create_from_mesh(self, mesh: Mesh) -> None:
        """Takes the triangles of a mesh as its polygons."""
        corners = mesh.get_faces()
        numbers = {corner: number for number, corner in enumerate(dict.fromkeys(corners))}
        self._fw_fill(numbers, ([numbers[each] for each in corners[at : at + 3]] for at in range(0, len(corners), 3)))

    def get_collision_mask_value(self, layer_number: int) -> bool:
        """Whether baking takes the bodies of a collision layer, numbered from 1."""
        return bool(self.geometry_collision_mask & layer_bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Sets that."""
        self.geometry_collision_mask = with_layer(self.geometry_collision_mask, layer_number, value)
