"""Which files belong to a game, and which are scenes."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from framework.core.assets import PROJECT_FILE

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
YAML_SUFFIXES = (".yaml", ".yml")
GODOT_SCENE_SUFFIXES = (".tscn", ".escn", ".scn")  # the last is binary, and its reader says what to do
GODOT_RESOURCE_SUFFIXES = (".tres", ".res")
SCENE_SUFFIXES = (*YAML_SUFFIXES, *TILED_SUFFIXES, *GODOT_SCENE_SUFFIXES)
SCRIPT_SUFFIXES = (".gd", ".cs", ".py")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".fnt", ".font")
MAX_NODES = 200_000

_LEFT_OUT = (".*", "__pycache__", "*.egg-info", "*.spec", "tests", "test_*.py", "*_test.py", "conftest.py")
_LEFT_OUT_AT_THE_TOP = ("build", "dist", "framework", "setup.py")


def is_left_out(path: Path, folder: Path) -> bool:
    """Whether a file or folder in a project's folder is, or is in, a test, a build or a virtual environment."""
    while path != folder:
        patterns = _LEFT_OUT + _LEFT_OUT_AT_THE_TOP * (path.parent == folder)
        if any(fnmatch(path.name, pattern) for pattern in patterns) or (path / "pyvenv.cfg").exists():
            return True
        path = path.parent
    return False


def files_in(folder: Path) -> Iterator[Path]:
    """Not those of another project inside this one."""
    for parent, folders, names in os.walk(folder):
        inner = [Path(parent, each) for each in sorted(folders)]
        folders[:] = [each.name for each in inner if not (is_left_out(each, folder) or (each / PROJECT_FILE).exists())]
        yield from (file for name in sorted(names) if not is_left_out(file := Path(parent, name), folder))
