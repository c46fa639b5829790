"""Cuts an area with holes into convex polygons that share whole edges."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from typing import Any

from framework.physics.polygons import merge_triangles


def signed_area(outline: Sequence[Any]) -> float:
    """Twice the area: positive if the outline turns from x towards y."""
    return float(sum(outline[at - 1][0] * y - outline[at - 1][1] * x for at, (x, y) in enumerate(outline)))


def convex_polygons(contours: Sequence[Sequence[tuple[float, float]]], is_merged: bool = True) -> list[list[int]]:
    """Indices into all the contours' points in turn. Holes have negative areas."""
    import numpy as np
    from manifold3d import triangulate

    points = [point for contour in contours for point in contour]
    triangles: list[list[int]] = triangulate([np.array(each, float) for each in contours], allow_convex=False).tolist()
    if not is_merged:
        return triangles
    # Without the longest edges, what is left are the narrow places, which is where a search does best to cross.
    return merge_triangles(points, triangles, lambda edge: -dist(points[edge[0]], points[edge[1]]))
