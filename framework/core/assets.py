"""Finds a game's files from its project folder, whatever the current folder is."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import FrameType

from framework.core.errors import AssetError, nearest
from framework.core.running import running_tree
from framework.core.user_folder import USER_PREFIX, UserFolder

PROJECT_FILE = "project.yaml"
GODOT_PROJECT_FILE = "project.godot"
_FRAMEWORK = Path(__file__).parent.parent


class ProjectFiles:
    """A tree's service, for a node that is given paths as text: the project that made the tree, if one did."""

    def __init__(self, tree: object = None) -> None:
        self.folder: Path | None = None
        self.load_resource: Callable[[Path, type], object] | None = None


def project_folder_of(file: Path) -> Path | None:
    """The nearest folder above a file that holds a project.yaml, or Godot's project.godot."""
    parents, names = file.absolute().parents, (PROJECT_FILE, GODOT_PROJECT_FILE)
    return next((folder for folder in parents if any((folder / name).is_file() for name in names)), None)


def _calling_project_folder() -> Path:
    """The project that the calling game code belongs to or, for a lone script, that script's folder.

    Asking the caller needs no global "current project", so textures can be class attributes and
    several projects can share a process.
    """
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        file = frame.f_globals.get("__file__")
        if file and (folder := _folder_of_code(file)) is not None:
            return folder
        frame = frame.f_back
    return Path.cwd()


@lru_cache(maxsize=256)
def _folder_of_code(file: str) -> Path | None:
    """None for the framework's own code. It is remembered, since a game may ask for a scene at every spawn."""
    if Path(file).is_relative_to(_FRAMEWORK):
        return None
    return (project_folder_of(Path(file)) or Path(file).absolute().parent).resolve()


def root_folder_for(path: str | os.PathLike[str]) -> Path:
    """What a reader of this file should take other paths from. Only a public entry point may ask."""
    if not os.path.isabs(path):
        return _calling_project_folder()
    return (project_folder_of(Path(path)) or Path(path).parent).resolve()


def resource_path_of(file: Path, folder: Path) -> str:
    """Such as `res://levels/cave.yaml`; or the whole path, for a file outside the root folder."""
    return f"res://{file.relative_to(folder).as_posix()}" if file.is_relative_to(folder) else file.as_posix()


def globalize_path(path: str | os.PathLike[str]) -> Path:
    """The real path that a `res://` or `user://` one stands for, to `open`. Any other is left as it is.

    `res://` is the project's folder. `user://` is the running tree's `UserFolder`, which this makes.
    """
    if isinstance(path, str) and path.startswith("res://"):
        return _calling_project_folder() / path.removeprefix("res://").replace("\\", "/")
    if not (isinstance(path, str) and path.startswith(USER_PREFIX)):
        return Path(path)
    if (tree := running_tree()) is None:
        raise RuntimeError(f"{path} is in a running game's folder, and none runs yet: use it in _ready or later")
    folder: UserFolder = tree.service(UserFolder)
    folder.path.mkdir(parents=True, exist_ok=True)
    return folder.globalize_path(path)


def find_asset(path: str | os.PathLike[str], kind: str, folder: Path | None = None) -> Path:
    """The file at a path relative to `folder`, by default the calling project's; or at a `user://` one."""
    if isinstance(path, str) and path.startswith(USER_PREFIX):
        path = globalize_path(path)
    elif isinstance(path, str) and path.startswith("uid://"):
        from framework.core.uids import find_uid

        if (path := find_uid(uid := path, folder or _calling_project_folder()) or "") == "":
            raise AssetError(f"{uid}: no {kind} in the project has this uid")
    file = Path(os.fspath(path).removeprefix("res://").replace("\\", "/"))
    if not file.is_absolute():
        file = (folder or _calling_project_folder()) / file
    if file.is_file():
        return file
    existing = next(each for each in file.parents if each.is_dir())
    missing, *rest = file.relative_to(existing).parts
    match = nearest(missing, (each.name for each in existing.iterdir() if each.name != missing))
    hint = f'; did you mean "{Path(match, *rest).as_posix()}"?' if match else ""
    raise AssetError(f"{file}: no such {kind}{hint}")
