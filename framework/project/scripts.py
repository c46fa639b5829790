"""Finds a script's class for code and for project.yaml, as a scene does."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Any

from framework.core.assets import root_folder_for
from framework.project.errors import SceneError
from framework.project.godot.scripts import Script, class_for, python_file_of
from framework.project.scenes import SceneLoader, library_of
from framework.project.stamps import Stamps
from framework.scene import Node
from framework.scene.source import Source


def load_script(path: str | os.PathLike[str]) -> Any:
    """The class that a script such as "enemy.gd" means. Unlike `import`, it takes any file, such as platform.py."""
    folder = root_folder_for(path)
    source = Source(partial(SceneError, os.fspath(path)))
    return _class_of(os.fspath(path), folder, source) or source.fail("this script has no Python yet")


def node_class_of(path: str, folder: Path, source: Source) -> type[Node]:
    """A script that has no Python yet gives a plain node, so that the game still runs."""
    kind = _class_of(path, folder, source) or Node
    return kind if issubclass(kind, Node) else source.fail(f"{kind.__name__} is not a Node subclass")


def _class_of(path: str, folder: Path, source: Source) -> type | None:
    library = library_of(folder)
    with source.blamed():
        file = (folder / path.removeprefix("res://")).resolve()
        if not python_file_of(file, folder).is_file():
            file = library.find(path, "script")
    with library.report.gathering():
        return class_for(Script(library.name_of(file), file), None, source, SceneLoader(library, Stamps(file), []))
