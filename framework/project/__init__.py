"""Reads project.yaml, scene files, Tiled maps and a player's saved bindings."""

from typing import TYPE_CHECKING

from framework.project.errors import ProjectError
from framework.scene.lazy import lazy_names

if TYPE_CHECKING:
    from framework.project.project import Project, load_project
    from framework.project.scenes import PackedScene, load_scene
else:
    __getattr__ = lazy_names(__name__, "project", "scenes")

__all__ = ["PackedScene", "Project", "ProjectError", "load_project", "load_scene"]
