"""Loads maps from the Tiled editor."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from framework.project.tiled.nodes import TiledMap, TiledObject

if TYPE_CHECKING:
    from framework.project.tiled.stand_ins import Classes

__all__ = ["TiledMap", "TiledObject", "load_tiled_map"]


def load_tiled_map(path: str | os.PathLike[str], classes: Classes | None = None) -> TiledMap:
    """Builds nodes from a TMX or JSON map in the project. A missing, damaged or oversized file raises `AssetError`.

    `classes` maps an object's class in Tiled, or else its name, to what stands in its place: a node class, which gets
    the object's custom properties, or a function that takes the `TiledObject` and returns a node or None.
    """
    from framework.core.assets import find_asset, root_folder_for
    from framework.project.tiled.layers import read_map
    from framework.project.tiled.stand_ins import with_classes
    from framework.scene.builder import builder_of

    folder = root_folder_for(path)
    plan, _ = read_map(find_asset(path, "map", folder), folder)
    level: TiledMap = builder_of(with_classes(plan, classes) if classes else plan).instantiate()
    return level
