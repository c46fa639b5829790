"""The pictures and fonts that BBCode names. It may come from a player, so it gets only those of the project."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from framework.canvas import Font, Texture2D
from framework.core.assets import ProjectFiles, root_folder_for
from framework.scene.source import SourceError

_SUFFIXES: dict[type, tuple[str, ...]] = {
    Texture2D: (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".svg", ".tres"),
    Font: (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".fnt", ".tres"),
}


def load_from(project: ProjectFiles, path: str, kind: type) -> Any:
    """Raises ValueError or AssetError for anything but a file of that kind in the project."""
    folder = (project.folder or root_folder_for("")).resolve()
    file = Path(os.path.normpath(folder / path.removeprefix("res://").replace("\\", "/")))
    # The name is judged before the disk is asked, since on Windows a path can be another machine's.
    if not (file.is_relative_to(folder) and file.suffix.lower() in _SUFFIXES[kind]):
        raise ValueError(f"{path} is not in the project")
    try:
        if not (file.is_file() and file.resolve().is_relative_to(folder)):
            raise ValueError(f"{path} is not in the project")
        return kind(file) if project.load_resource is None else project.load_resource(file, kind)
    except (OSError, TypeError, SourceError) as error:
        raise ValueError(str(error)) from error
