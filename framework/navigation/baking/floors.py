"""Bakes a `NavigationMesh`: from triangles to cells, from cells to regions, and from their outlines to polygons."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, cos, floor, radians

import numpy as np

from framework.core import AABB, Vector2, Vector3
from framework.navigation.baking.contours import Corner, contours_of
from framework.navigation.baking.convex import convex_polygons
from framework.navigation.baking.field import Field
from framework.navigation.baking.spans import SKY, Array, Spans, merged, rasterize
from framework.navigation.meshes import NavigationMesh
from framework.navigation.sources import Faces, NavigationMeshSourceGeometryData3D

MAX_COLUMNS = 4096 * 4096
_SLACK = 1e-6


def bake_floors(mesh: NavigationMesh, source: NavigationMeshSourceGeometryData3D) -> None:
    baker = _Baker(mesh, source) if source.has_data() else None
    polygons = [] if baker is None else list(baker.polygons())
    numbers = {corner: at for at, corner in enumerate(dict.fromkeys(corner for each in polygons for corner in each))}
    vertices = [] if baker is None else [baker.origin + Vector3(x, y + 1, z) * baker.cell for x, y, z in numbers]
    mesh._fw_fill(vertices, ([numbers[corner] for corner in reversed(each)] for each in polygons))


class _Baker:
    """Its grid has an empty rim, so that every cell has four columns beside it."""

    def __init__(self, mesh: NavigationMesh, source: NavigationMeshSourceGeometryData3D) -> None:
        self._mesh, self._source, box = mesh, source, mesh.filter_baking_aabb
        box = AABB(box.position + mesh.filter_baking_aabb_offset, box.size) if box.has_volume() else source.get_bounds()
        self.cell = Vector3(mesh.cell_size, mesh.cell_height, mesh.cell_size)
        self.origin, size = box.position - self.cell.with_y(0), box.size / self.cell
        self._width, self._height, self._depth = ceil(size.x - _SLACK) + 2, size.y, ceil(size.z - _SLACK) + 2
        if self._width * self._depth > MAX_COLUMNS or self._height > SKY / 4:
            raise ValueError(
                f"this level is {size.x:,.0f} by {size.z:,.0f} cells and {size.y:,.0f} high, and the limit is "
                f"{MAX_COLUMNS:,} columns: raise cell_size or cell_height, or bake it in chunks with filter_baking_aabb"
            )
        self._climb = floor(min(mesh.agent_max_climb / mesh.cell_height + _SLACK, SKY / 4))
        self._headroom = max(ceil(min(mesh.agent_height / mesh.cell_height - _SLACK, SKY / 4)), 1)

    def polygons(self) -> Iterator[list[Corner]]:
        mesh, spans = self._mesh, self._spans()
        if not len(spans.column):
            return
        field = Field(self._walkable(spans), self._width, self._headroom, self._climb, mesh.filter_ledge_spans)
        self._obstruct(field, is_carved=False)
        field.erode(self._in_cells(mesh.agent_radius))
        self._obstruct(field, is_carved=True)
        islands = field.components(np.zeros_like(field.x))
        field.keep(np.bincount(islands)[islands] >= mesh.region_min_size**2)
        if not len(field.x):
            return
        rim = self._in_cells(mesh.border_size) + 1
        is_inside = (field.x >= rim) & (field.x < self._width - rim) & (field.z >= rim) & (field.z < self._depth - rim)
        labels = field.regions(is_inside, min(mesh.detail_sample_max_error + 0.5, self._headroom / 2))
        for contours in contours_of(field, labels, is_inside, mesh.edge_max_error):
            corners = [corner for contour in contours for corner in contour]
            for polygon in convex_polygons([[(x, z) for x, _, z in contour] for contour in contours]):
                yield [corners[at] for at in polygon]

    def _in_cells(self, length: float) -> int:
        return min(ceil(length / self.cell.x - _SLACK), MAX_COLUMNS)

    def _spans(self) -> Spans:
        batches = self._source._fw_ground
        triangles, solids = np.concatenate([each.triangles for each in batches]), _solids(batches)
        normals = np.cross(triangles[:, 2] - triangles[:, 0], triangles[:, 1] - triangles[:, 0])
        sizes = np.linalg.norm(normals, axis=1, keepdims=True)
        has_area = sizes[:, 0] > 1e-12
        triangles, solids, normals = triangles[has_area], solids[has_area], normals[has_area] / sizes[has_area]
        planes = np.column_stack([normals, (normals * triangles[:, 0]).sum(1)]).round(3) + 0.0
        facets = np.unique(planes, axis=0, return_inverse=True)[1].ravel()
        facets[normals[:, 1] <= cos(radians(self._mesh.agent_max_slope)) - _SLACK] = -1
        spans = rasterize((triangles - tuple(self.origin)) / tuple(self.cell), solids, facets, self._width, self._depth)
        is_within = (spans.top > 0) & (spans.bottom <= self._height + _SLACK)
        column, bottom, top, facet = (each[is_within] for each in spans)
        return Spans(column, bottom.clip(0), top.clip(max=SKY // 2), np.where(top > self._height + 2, -1, facet))

    def _walkable(self, pieces: Spans) -> Spans:
        column, _, top, facet = spans = merged(pieces, self._climb)
        if self._mesh.filter_low_hanging_obstacles:
            is_low = (facet[1:] < 0) & (column[1:] == column[:-1]) & (top[1:] - top[:-1] <= self._climb)
            facet[1:][is_low] = facet[:-1][is_low]
        return spans

    def _obstruct(self, field: Field, is_carved: bool) -> None:
        for each in self._source._fw_projected:
            if each.is_carved == is_carved:
                outline = [(corner - Vector2(self.origin.x, self.origin.z)) / self.cell.x for corner in each.outline]
                low = (each.elevation - self.origin.y) / self.cell.y
                field.cut_out(outline, floor(low), low + each.height / self.cell.y + 1)


def _solids(batches: list[Faces]) -> Array:
    """For each triangle, a number that only those of the same solid have, or -1."""
    numbers, first = [], 0
    for triangles, per_solid in batches:
        numbers.append(first + np.arange(len(triangles)) // per_solid if per_solid else np.full(len(triangles), -1))
        first += len(triangles)
    return np.concatenate(numbers)
