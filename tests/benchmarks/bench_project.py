"""Reading project.yaml, and loading scenes."""

import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

import framework as fw
from tests.benchmarks.harness import best, workload

UNCACHED = patch.object(sys, "dont_write_bytecode", True)  # so that every load parses the file
CRATE = "type: Node2D\ngroups: crates\nchildren:\n  Sprite: {type: Sprite2D, position: [0, -8], modulate: orange}\n"
ACTORS = """
import framework as fw

class Enemy(fw.Node2D):
    died = fw.Signal[()]()
    speed = 40.0
    title = ""
    route: list[fw.Vector2]
    gun: fw.Node2D | None = None

    def on_timeout(self): ...

class Level(fw.Node2D):
    def on_died(self): ...
"""
ENEMY = """
type: bench_actors:Enemy
groups: enemies
speed: 90
title: Slime
route: [[0, 0], [200, 0]]
gun: "%Gun"
children:
  Sprite: {type: Sprite2D, position: [0, -8], modulate: orange}
  Gun: {type: Marker2D, position: [8, 0], unique_name_in_owner: true}
  Timer: {type: Timer, wait_time: 2, connections: {timeout: on_timeout}}
"""


def load_enemies(folder, size):
    (folder / "bench_actors.py").write_text(ACTORS)
    (folder / "enemy.yaml").write_text(ENEMY)
    line = "  E{0}: {{instance: enemy.yaml, position: [{0}, 5], connections: {{died: on_died}}}}\n"
    (folder / "level.yaml").write_text("type: bench_actors:Level\nchildren:\n" + "".join(map(line.format, range(size))))
    return fw.load_scene(folder / "level.yaml")


def spawning(make, count=20):
    """The cost of making a branch, adding it to a tree, and freeing it."""
    tree = fw.SceneTree()

    def run():
        for _ in range(count):
            tree.root.add_child(make()).queue_free()
        tree.step()

    return best(run) / count


def write_level(folder, size):
    (folder / "crate.yaml").write_text(CRATE)
    crates = "".join(f"  C{n}: {{instance: crate.yaml, position: [{n}, 5]}}\n" for n in range(size // 4))
    nodes = "".join(f"  N{n}: {{type: Sprite2D, position: [{n}, 5], z_index: 1}}\n" for n in range(size // 2))
    (folder / "level.yaml").write_text(f"type: Node2D\nchildren:\n{crates}{nodes}")
    return folder / "level.yaml"


@workload(20, 500)
def project_load(size):
    """Reads a project.yaml of N actions with three bindings each."""
    with tempfile.TemporaryDirectory() as folder, UNCACHED:
        actions = "".join(f"    act_{n}: [f{n % 24 + 1}, ctrl+{n % 10}, pad/a]\n" for n in range(size))
        Path(folder, "project.yaml").write_text(f"input:\n  actions:\n{actions}")
        assert fw.load_project(folder).create_input_map().has_action(f"act_{size - 1}")
        return best(lambda: fw.load_project(folder))


@workload(200, 2000)
def scene_load(size):
    """Reads a changed scene file of N nodes, half of them in instances, and builds it once."""
    with tempfile.TemporaryDirectory() as folder, UNCACHED:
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


@workload(2, 200)
def scene_spawn(size):
    """Instantiates, adds and frees a level of N enemies: four nodes each, with properties and connections."""
    with tempfile.TemporaryDirectory() as folder:
        return spawning(load_enemies(Path(folder), size).instantiate)


@workload(2, 200)
def scene_duplicate(size):
    """The same, by `duplicate()`."""
    with tempfile.TemporaryDirectory() as folder:
        return spawning(load_enemies(Path(folder), size).instantiate().duplicate)


TSCN_HEAD = """[gd_scene format=3]

[sub_resource type="CircleShape2D" id="1"]
radius = 4.0

[node name="Level" type="Node2D"]
"""
TSCN_PROP = """
[node name="Prop{n}" type="Area2D" parent="." unique_id={n}1 groups=["props"]]
position = Vector2({n}.5, -{n})
collision_mask = 3

[node name="Sprite" type="Sprite2D" parent="Prop{n}" unique_id={n}2]
modulate = Color(1, 0.{n}, 0.5, 1)
rotation = 0.{n}

[node name="Shape" type="CollisionShape2D" parent="Prop{n}" unique_id={n}3]
shape = SubResource("1")

[node name="Spot" type="Marker2D" parent="Prop{n}" unique_id={n}4]
position = Vector2(0, {n})

[node name="Timer" type="Timer" parent="Prop{n}" unique_id={n}5]
wait_time = 2.0
one_shot = true
"""


@workload(500, 5000)
def tscn_load(size):
    """Reads a changed .tscn file of N nodes, builds it and frees it. godot/bench.gd writes the same file."""
    with tempfile.TemporaryDirectory() as folder:
        file, seconds = Path(folder, "level.tscn"), count()
        file.write_text(TSCN_HEAD + "".join(TSCN_PROP.format(n=n) for n in range(1, size // 5 + 1)))

        def load():
            os.utime(file, (0, next(seconds)))
            return fw.load_scene(file).instantiate()

        assert len(load().walk()) == size + 1
        return best(lambda: load().free())
