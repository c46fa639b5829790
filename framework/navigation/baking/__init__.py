"""Works out where agents can walk: `parse` gathers what a level is made of, and `bake` makes polygons from that."""

from __future__ import annotations

from typing import Any

from framework.navigation.baking.outlines import bake_outlines
from framework.navigation.baking.parsing import parse
from framework.navigation.meshes import NavigationMesh, NavigationPolygon, PolygonMesh
from framework.navigation.sources import NavigationMeshSourceGeometryData2D, NavigationMeshSourceGeometryData3D

__all__ = ["bake", "parse"]


def bake(mesh: PolygonMesh, source: Any) -> None:
    if isinstance(mesh, NavigationPolygon) and isinstance(source, NavigationMeshSourceGeometryData2D):
        bake_outlines(mesh, source)
    elif isinstance(mesh, NavigationMesh) and isinstance(source, NavigationMeshSourceGeometryData3D):
        from framework.navigation.baking.floors import bake_floors

        bake_floors(mesh, source)
    else:
        raise TypeError(f"a {type(mesh).__name__} cannot be baked from a {type(source).__name__}")
