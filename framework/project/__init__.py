"""Reads project.yaml, scene files and a player's saved bindings."""

from framework.project.errors import ProjectError
from framework.project.project import Project, load_project

__all__ = ["Project", "ProjectError", "load_project"]
