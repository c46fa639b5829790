"""Which files belong to a game, and which are scenes."""

from fnmatch import fnmatch
from pathlib import Path

TILED_SUFFIXES = (".tmx", ".tmj", ".json")
YAML_SUFFIXES = (".yaml", ".yml")
GODOT_SCENE_SUFFIXES = (".tscn", ".escn", ".scn")  # the last is binary, and its reader says what to do
GODOT_RESOURCE_SUFFIXES = (".tres", ".res")
SCENE_SUFFIXES = (*YAML_SUFFIXES, *TILED_SUFFIXES, *GODOT_SCENE_SUFFIXES)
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
