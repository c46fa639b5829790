"""Reading project.yaml, and loading scenes."""

import os
import tempfile
from itertools import count
from pathlib import Path

import framework as fw
from tests.benchmarks.harness import best, workload

CRATE = "type: Node2D\ngroups: crates\nchildren:\n  Sprite: {type: Sprite2D, position: [0, -8], modulate: orange}\n"


def write_level(folder, size):
    (folder / "crate.yaml").write_text(CRATE)
    crates = "".join(f"  C{n}: {{instance: crate.yaml, position: [{n}, 5]}}\n" for n in range(size // 4))
    nodes = "".join(f"  N{n}: {{type: Sprite2D, position: [{n}, 5], z_index: 1}}\n" for n in range(size // 2))
    (folder / "level.yaml").write_text(f"type: Node2D\nchildren:\n{crates}{nodes}")
    return folder / "level.yaml"


@workload(20, 500)
def project_load(size):
    """Reads a project.yaml of N actions with three bindings each."""
    with tempfile.TemporaryDirectory() as folder:
        actions = "".join(f"    act_{n}: [f{n % 24 + 1}, ctrl+{n % 10}, pad/a]\n" for n in range(size))
        Path(folder, "project.yaml").write_text(f"input:\n  actions:\n{actions}")
        assert fw.load_project(folder).create_input_map().has_action(f"act_{size - 1}")
        return best(lambda: fw.load_project(folder))


@workload(200, 2000)
def scene_load(size):
    """Reads a changed scene file of N nodes, half of them in instances, and builds it once."""
    with tempfile.TemporaryDirectory() as folder:
        file, seconds = write_level(Path(folder), size), count()

        def load():
            os.utime(file, (0, next(seconds)))
            return fw.load_scene(file).instantiate()

        assert len(load().walk()) == size + 1
        return best(load)


@workload(200, 2000)
def scene_instantiate(size):
    """Builds the same scene when it has been read already."""
    with tempfile.TemporaryDirectory() as folder:
        scene = fw.load_scene(write_level(Path(folder), size))
        assert len(scene.instantiate().walk()) == size + 1
        return best(scene.instantiate)
