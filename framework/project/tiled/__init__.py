"""Loads maps from the Tiled editor."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from framework.project.tiled.nodes import TiledMap, TiledObject

if TYPE_CHECKING:
    from framework.project.tiled.objects import Classes

__all__ = ["TiledMap", "TiledObject", "load_tiled_map"]


def load_tiled_map(path: str | os.PathLike[str], classes: Classes | None = None) -> TiledMap:
    """Builds nodes from a TMX or JSON map in the project. A missing, damaged or oversized file raises `AssetError`.

    `classes` maps an object's class in Tiled, or else its name, to what stands in its place: a node class, which gets
    the object's custom properties, or a function that takes the `TiledObject` and returns a node or None.
    """
    from framework.core.assets import find_asset
    from framework.project.tiled.layers import build_map  # loads pytiled-parser

    return build_map(find_asset(path, "map"), classes or {})
