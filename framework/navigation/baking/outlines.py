"""Bakes a `NavigationPolygon`: the ground, less what is in the way, shrunk by the agent's radius."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np
from manifold3d import CrossSection, JoinType

from framework.core import Rect2, Vector2
from framework.navigation.baking.convex import convex_polygons, signed_area
from framework.navigation.meshes import NavigationPolygon, SamplePartitionType
from framework.navigation.sources import NavigationMeshSourceGeometryData2D

_DIGITS = 3  # corners are rounded, so that chunks which are baked apart have the very same ones


def bake_outlines(mesh: NavigationPolygon, source: NavigationMeshSourceGeometryData2D) -> None:
    if not (ground := [*mesh.outlines, *source._fw_ground]):
        return  # its polygons were given by hand
    obstructions = source._fw_obstructions + source._fw_projected
    area = _wound(ground) - _filled(each.outline for each in obstructions if not each.is_carved)
    frame = Rect2(mesh.baking_rect.position + mesh.baking_rect_offset, mesh.baking_rect.size)
    if frame.has_area():
        area ^= _rectangle(frame)
    if mesh.agent_radius:
        area = area.offset(-mesh.agent_radius, JoinType.Miter)
    area -= _filled(each.outline for each in obstructions if each.is_carved)
    if frame.has_area() and mesh.border_size:
        area ^= _rectangle(frame.grow(-mesh.border_size))
    _cut(area, mesh)


def fill_outlines(mesh: NavigationPolygon) -> None:
    areas = (_filled([each]) for each in mesh.outlines)
    _cut(reduce(lambda one, other: (one - other) + (other - one), areas, CrossSection()), mesh)


def _wound(outlines: Sequence[Sequence[Vector2]]) -> CrossSection:
    """All that the outlines wind round, either way."""
    return _section(outlines) + _section(each[::-1] for each in outlines)


def _filled(outlines: Iterable[Sequence[Vector2]]) -> CrossSection:
    return _section(each if signed_area(each) > 0 else each[::-1] for each in outlines)


def _section(outlines: Iterable[Sequence[Vector2]]) -> CrossSection:
    contours = [np.array([(corner.x, corner.y) for corner in each]) for each in outlines if len(each) > 2]
    return CrossSection(contours) if contours else CrossSection()


def _rectangle(rect: Rect2) -> CrossSection:
    return CrossSection.square(tuple(rect.size)).translate(tuple(rect.position)) if rect.has_area() else CrossSection()


def _cut(area: CrossSection, mesh: NavigationPolygon) -> None:
    contours = [[(x, y) for x, y in each.round(_DIGITS).tolist()] for each in area.simplify(10**-_DIGITS).to_polygons()]
    is_merged = mesh.sample_partition_type == SamplePartitionType.CONVEX_PARTITION
    polygons = convex_polygons(contours, is_merged) if contours else []
    mesh._fw_fill((Vector2(x, y) for contour in contours for x, y in contour), polygons)
