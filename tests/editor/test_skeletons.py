"""`framework import --scripts`."""

import inspect
import math

import pytest

import framework as fw
from framework.cli import main

ACTOR = '''
@tool
class_name Actor extends Node2D  # a comment with a "quote
## var hidden = 1

signal hurt(amount: int, by)
signal died
enum State {
	IDLE,
	RUN = 4, # fast
	JUMP,
}
enum {LOW = 1 << 1, HIGH}
const SPEED := 7 / 2 * (1.5 + HIGH)
const BOLT = preload("res://bolt.tscn")
const HUGE = 9 ** 9 ** 9
const NOTE = """
func not_one():
"""
@export_group("Looks")
@export_range(0, 10, 0.5) var reach: float = 2
@export
var state := State.JUMP:
	set(value):
		state = value
@export var turn = deg_to_rad(90); var bag: Array[int] = [LOW]
@export var from: Vector2 = Vector2.UP * SPEED
@export var player: Node
@export var MAX_LIVES := 3
var seen: bool: get = get_seen
@onready var eye: Node2D = $Eye

class Inner:
	var depth = 1

func _init(size, lambda := 2):
	pass

func _notification(what): print(what)

func wait(seconds: float,
		loudly := false) -> void:
	await get_tree().create_timer(seconds).timeout

static func make() -> Actor:
	return null  # await

@rpc("any_peer", "call_local")
func walk():
	pass
'''


@pytest.fixture
def port(folder):
    def run(**scripts):
        folder.write("project.godot", "config_version=5\n")
        for name, text in scripts.items():
            folder.write(f"{name}.gd", text.replace("\n", "\r\n").encode())
        assert main(["import", str(folder.path), "--scripts"]) == 0
        return [fw.load_script(folder.path / f"{name}.gd") for name in scripts]

    return run


def test_a_skeleton_has_what_the_script_declares(port):
    (kind,) = port(actor=ACTOR)
    actor = kind(reach=3.0)
    assert (kind.__name__, kind.__bases__, kind.Inner.depth) == ("Actor", (fw.Node2D,), 1)
    assert (actor.state.name, actor.state, actor.HIGH, actor.SPEED) == ("JUMP", 5, 3, 13.5)
    assert (kind.reach, actor.reach, actor.turn, actor.from_, actor.seen) == (2, 3, math.pi / 2, (0, -13.5), False)
    assert actor.bag == [2] and actor.bag is not kind().bag
    assert isinstance(actor.hurt, fw.Signal) and isinstance(actor.died, fw.Signal)
    assert inspect.iscoroutinefunction(inspect.unwrap(kind.wait)) and kind.make() is None
    assert list(inspect.signature(actor.wait).parameters) == ["seconds", "loudly"]
    assert not any(hasattr(kind, name) for name in ("hidden_", "not_one", "BOLT", "HUGE"))


def test_its_scene_finds_what_had_to_be_renamed(folder, port, caplog):
    scene = folder.scene("""
        [ext_resource type="Script" path="res://actor.gd" id="1"]
        [node name="Actor" type="Node2D" node_paths=PackedStringArray("player")]
        script = ExtResource("1")
        from = Vector2(1, 2)
        player = NodePath("Eye")
        MAX_LIVES = 5
        state = 4
        [node name="Eye" type="Node2D" parent="."]
        [connection signal="died" from="." to="." method="walk"]
        [connection signal="hurt" from="." to="." method="_long_gone"]
    """)
    port(actor=ACTOR)
    actor = fw.SceneTree().root.add_child(fw.load_scene(scene).instantiate())
    assert (actor.from_, actor.MAX_LIVES, actor.state.name, actor.player) == ((1, 2), 5, "RUN", None)
    assert actor.player_ is actor.eye is actor.get_node("Eye")
    assert actor.died.has_connections() and caplog.text == ""


def test_bases_by_name_and_by_path(port, capsys):
    scripts = {
        "select": "class_name Picker\nextends Sprite2D\nenum Kind {A, B}",
        "parts/state": "extends Picker",
        "parts/state/idle": 'extends "../state.gd"\n@export var kind := Picker.Kind.B',
        "my-boss": 'extends "res://parts/state.gd"',
        "2d": "extends SkeletonIK3D",
        "circle": 'extends "circle.gd"',
    }
    picker, state, idle, boss, other, _ = port(**scripts)
    assert (state.__bases__, idle.__bases__, boss.__bases__, other.__bases__) == (
        (picker,),
        (state,),
        (state,),
        (fw.Node3D,),
    )
    assert idle.kind == 1
    assert "2d.gd: there is no SkeletonIK3D here" in capsys.readouterr().err


def test_plain_classes_stay_plain(port):
    inner = "class Leaf:\n\tvar size = 1\nclass Twig extends Leaf:\n\tpass"
    base, child = port(**{"my-bag": f"class_name Bag\nenum Kind {{A}}\n{inner}", "sack": "extends Bag"})
    assert child.__mro__ == (child, base, object) and base.Twig.size == 1


def test_python_that_is_there_stays(folder, port):
    folder.write("base.py", "import framework as fw\nclass Mine(fw.Node): ...")
    base, child = port(base="extends Node", child='extends "base.gd"')
    assert base.__name__ == "Mine" and child.__bases__ == (base,)


def test_scripts_named_like_pythons_modules_break_no_library(folder, port, command):
    names = ("platform", "select", "signal", "random", "queue", "struct", "token", "numbers", "string")
    port(**dict.fromkeys(names, "extends RigidBody2D"))
    autoloads = ", ".join(f"{name.title()}: {name}.gd" for name in names)
    folder.write("main.py", "import framework as fw\nclass Main(fw.Label):\n    def _ready(self): import pymunk, uuid")
    folder.write("project.yaml", f"main_scene: main.py\nautoloads: {{{autoloads}}}")
    done = command("run", "--headless", "--frames", "2")
    assert (done.returncode, done.stderr) == (0, "")
