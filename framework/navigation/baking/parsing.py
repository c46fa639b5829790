"""Gathers, from nodes, what can be walked on and what is in the way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from math import tau
from typing import Any

from framework.canvas import Node2D, Polygon2D
from framework.canvas.placement import inverse_of
from framework.canvas.tile_cells import Cell
from framework.core import Transform2D, Transform3D, Vector2
from framework.navigation.baking.convex import signed_area
from framework.navigation.meshes import (
    NavigationMesh,
    NavigationPolygon,
    ParsedGeometryType,
    PolygonMesh,
    SourceGeometryMode,
)
from framework.navigation.obstacles import NavigationObstacle, NavigationObstacle2D, NavigationObstacle3D
from framework.navigation.sources import (
    NavigationMeshSourceGeometryData2D,
    NavigationMeshSourceGeometryData3D,
    SourceGeometry,
)
from framework.navigation.tiles import walkable_parts
from framework.physics import (
    CollisionPolygon2D,
    CollisionShape2D,
    ConcavePolygonShape2D,
    StaticBody2D,
    WorldBoundaryShape2D,
)
from framework.physics.hull import Hull, convex_outline
from framework.physics.tile_body import TileBody
from framework.scene import Node
from framework.spatial import (
    BoxMesh,
    BoxShape3D,
    CollisionShape3D,
    MeshInstance3D,
    MultiMeshInstance3D,
    Node3D,
    SphereMesh,
    SphereShape3D,
    StaticBody3D,
    VoxelShape3D,
)

_SPOKES = [Vector2.from_angle(tau * step / 12) for step in range(12)]
_LID = (0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 0), (1, 1, 1), (0, 1, 1)
_LID_AND_BASE = *_LID, *((x, 0, z) for x, _, z in reversed(_LID))


def parse(mesh: PolygonMesh, root: Node) -> SourceGeometry:
    """In the coordinates of the root."""
    parser: _Parser2D | _Parser3D
    if isinstance(mesh, NavigationPolygon):
        parser = _Parser2D(mesh.parsed_geometry_type, mesh.parsed_collision_mask, root)
        mode, group = mesh.source_geometry_mode, mesh.source_geometry_group_name
    else:
        assert isinstance(mesh, NavigationMesh)
        parser = _Parser3D(mesh.geometry_parsed_geometry_type, mesh.geometry_collision_mask, root)
        mode, group = mesh.geometry_source_geometry_mode, mesh.geometry_source_group_name
    tops = [root] if mode == SourceGeometryMode.ROOT_NODE_CHILDREN else root.get_tree().get_nodes_in_group(group)
    is_explicit = mode == SourceGeometryMode.GROUPS_EXPLICIT
    for node in dict.fromkeys(tops if is_explicit else (each for top in tops for each in top.walk())):
        parser.take(node)
    return parser.source


class _Parser:
    def __init__(self, kind: ParsedGeometryType, mask: int) -> None:
        self.takes_meshes = kind != ParsedGeometryType.STATIC_COLLIDERS
        self.mask = 0 if kind == ParsedGeometryType.MESH_INSTANCES else mask

    def shapes_of(self, body: Any, kinds: Any) -> list[Any]:
        shapes = body.get_children() if body.collision_layer & self.mask else ()
        return [each for each in shapes if isinstance(each, kinds) and not each.disabled]


class _Parser2D(_Parser):
    def __init__(self, kind: ParsedGeometryType, mask: int, root: Node) -> None:
        super().__init__(kind, mask)
        self.source = NavigationMeshSourceGeometryData2D()
        self._to_root = inverse_of(root.global_transform) if isinstance(root, Node2D) else Transform2D.IDENTITY

    def take(self, node: Node) -> None:
        if isinstance(node, StaticBody2D):
            for owner in self.shapes_of(node, CollisionShape2D | CollisionPolygon2D):
                self._bar(owner, _outlines_of(owner))
        elif isinstance(node, Polygon2D) and self.takes_meshes:
            self._bar(node, [[each + node.offset for each in node.polygon]])
        elif isinstance(node, TileBody) and node.tile_set is not None:
            self._take_tiles(node)
        elif isinstance(node, NavigationObstacle2D) and node.affect_navigation_mesh:
            circle = [node.global_position + spoke * node._fw_scaled_radius() for spoke in _SPOKES]
            for outline in _footprints(node, circle, map(node.to_global, node.vertices)):
                self.source.add_projected_obstruction(
                    [self._to_root * each for each in outline], node.carve_navigation_mesh
                )

    def _bar(self, node: Node2D, outlines: Iterable[Sequence[Vector2]]) -> None:
        transform = self._to_root * node.global_transform
        for outline in outlines:
            self.source.add_obstruction_outline([transform * each for each in outline])

    def _take_tiles(self, node: TileBody) -> None:
        tile_set, transform = node._fw_get_tile_set(), self._to_root * node.global_transform
        bits = [each.collision_layer for each in tile_set.physics_layers] or [node.collision_layer]

        def turned(outline: Iterable[Vector2]) -> list[Vector2]:
            corners = [transform.basis_xform(each) for each in outline]
            return corners if signed_area(corners) > 0 else corners[::-1]

        @cache
        def outlines_of(cell: Cell) -> tuple[list[list[Vector2]], list[list[Vector2]]]:
            parts = walkable_parts(tile_set, cell)
            floors = [turned(corners[at] for at in shape) for _, corners, shapes in parts for shape in shapes]
            layers = (node._fw_shapes_of(cell, layer_id) for layer_id, layer in enumerate(bits) if layer & self.mask)
            return floors, [turned(_outline_of(part.hull)) for layer in layers for part in layer.parts]

        for grid in node._fw_grids():
            for coords, cell in grid._fw_cells.items() if grid.enabled else ():
                middle, (floors, walls) = transform * node.map_to_local(coords), outlines_of(cell)
                for outline in floors:
                    self.source.add_traversable_outline([middle + each for each in outline])
                for outline in walls:
                    self.source.add_obstruction_outline([middle + each for each in outline])


def _outlines_of(owner: CollisionShape2D | CollisionPolygon2D) -> list[Sequence[Vector2]]:
    if isinstance(owner, CollisionPolygon2D):
        return [owner.polygon]
    if isinstance(owner.shape, ConcavePolygonShape2D):
        return [owner.shape.segments]
    return (
        [] if isinstance(owner.shape, WorldBoundaryShape2D) else [_outline_of(each) for each in owner._fw_local_hulls()]
    )


def _outline_of(hull: Hull) -> list[Vector2]:
    corners = [(x + spoke.x * hull.radius, y + spoke.y * hull.radius) for x, y in hull.points for spoke in _SPOKES]
    return [Vector2(each) for each in (convex_outline(corners) if hull.radius else hull.points)]


def _footprints(obstacle: NavigationObstacle, circle: list[Any], corners: Iterable[Any]) -> list[list[Any]]:
    return [each for each in (circle if obstacle.radius else [], list(corners)) if each]


class _Parser3D(_Parser):
    def __init__(self, kind: ParsedGeometryType, mask: int, root: Node) -> None:
        super().__init__(kind, mask)
        self.source = NavigationMeshSourceGeometryData3D()
        self._to_root = root.global_transform.affine_inverse() if isinstance(root, Node3D) else Transform3D.IDENTITY

    def take(self, node: Node) -> None:
        if isinstance(node, StaticBody3D):
            for owner in self.shapes_of(node, CollisionShape3D):
                self._take_shape(owner.shape, self._to_root * owner.global_transform)
        elif isinstance(node, MeshInstance3D) and self.takes_meshes and node.mesh is not None:
            self.source.add_mesh(node.mesh, self._to_root * node.global_transform)
        elif isinstance(node, MultiMeshInstance3D) and self.takes_meshes and (many := node.multimesh) and many.mesh:
            shown = many.instance_count if many.visible_instance_count < 0 else many.visible_instance_count
            for index in range(min(shown, many.instance_count)):
                self.source.add_mesh(
                    many.mesh, self._to_root * node.global_transform * many.get_instance_transform(index)
                )
        elif isinstance(node, NavigationObstacle3D) and node.affect_navigation_mesh:
            middle, radius = node.global_position, node._fw_scaled_radius()
            circle = [middle + (spoke.x * radius, 0, spoke.y * radius) for spoke in _SPOKES]  # noqa: RUF005
            for outline in _footprints(node, circle, node._fw_global_outline()):
                corners, base = [self._to_root * each for each in outline], (self._to_root * middle).y
                self.source.add_projected_obstruction(
                    corners, base, node._fw_scaled_height(), node.carve_navigation_mesh
                )

    def _take_shape(self, shape: object, transform: Transform3D) -> None:
        if isinstance(shape, BoxShape3D):
            self.source.add_mesh(BoxMesh(size=shape.size.abs()), transform)
        elif isinstance(shape, SphereShape3D):
            self.source.add_mesh(SphereMesh(radius=abs(shape.radius), radial_segments=16, rings=8), transform)
        elif isinstance(shape, VoxelShape3D) and shape.cells is not None:
            self.source._fw_add(_pillars(shape.cells) * shape.cell_size, transform, len(_LID_AND_BASE) // 3)


def _pillars(cells: Any) -> Any:
    """The top and the bottom of each upright run of solid cells."""
    import numpy as np

    steps = np.diff((cells != 0).astype(np.int8).transpose(0, 2, 1), prepend=0, append=0)
    (x, z, bottom), top = np.nonzero(steps > 0), np.nonzero(steps < 0)[2]
    sizes = np.stack([np.ones_like(x), top - bottom, np.ones_like(x)], axis=1)
    return np.stack([x, bottom, z], axis=1)[:, None] + sizes[:, None] * np.array(_LID_AND_BASE)
