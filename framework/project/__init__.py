"""Reads project.yaml, scene files, Tiled maps and a player's saved bindings."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names
from framework.project.errors import ProjectError

if TYPE_CHECKING:
    from framework.project.project import Project, load_project
    from framework.project.scenes import PackedScene, load_resource, load_scene
    from framework.project.scripts import load_script
    from framework.project.tiled import TiledMap, TiledObject, load_tiled_map
    from framework.project.translations.files import load_translations
else:
    __getattr__ = lazy_names(__name__, "project", "scenes", "scripts", "tiled", "translations.files")

__all__ = [
    "PackedScene",
    "Project",
    "ProjectError",
    "TiledMap",
    "TiledObject",
    "load_project",
    "load_resource",
    "load_scene",
    "load_script",
    "load_tiled_map",
    "load_translations",
]
