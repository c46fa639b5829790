"""`framework editor`."""

import shutil
import sys
from pathlib import Path

import pytest

from framework.cli import main

COIN = "import framework as fw\nclass Coin(fw.Area2D):\n    worth = 1\n"
ADDED = "\n\nfunc _on_body_entered(body: Node2D) -> void:\n\tpass # Replace with function body.\n"


def read(folder, name):
    return (folder.path / name).read_text("utf-8")


def append(folder, name, text):
    folder.write(name, (read(folder, name) + text).encode())


def test_a_stub_declares_what_the_inspector_can_edit(folder, capsys):
    folder.write(
        "actors/guard.py",
        """
        from collections.abc import Callable
        from dataclasses import dataclass, field
        from random import random

        import framework as fw

        @dataclass
        class Guard(fw.Node2D):
            saw = fw.Signal[fw.Node, dict[str, int]]()
            speed: float = 2
            start: fw.Vector2 = (1, 2)
            key: fw.Side | None = None
            names: list[str] = field(default_factory=lambda: ["a"])
            plan: Callable | None = None
            match: int = 1
            z_index: int = 3
            luck: float = field(default_factory=random)

            def _process(self, delta): ...
            async def wait(self, var, *, loudly=False): ...
        """,
    )
    assert main(["editor", "--once", str(folder.path)]) == 0
    declared = [line for line in read(folder, "actors/guard.gd").splitlines() if line and line[0] not in "#\t"]
    assert declared == [
        "class_name Guard",
        "extends Node2D",
        "signal saw(value_1, value_2)",
        "@export var speed: float = 2.0",
        "@export var start: Vector2 = Vector2(1.0, 2.0)",
        '@export_enum("(None):-1", "Left:0", "Top:1", "Right:2", "Bottom:3") var key: int = -1',
        '@export var names: Array[String] = ["a"]',
        "@export var luck: float",
        "func wait(_var):",
    ]
    assert "Godot has taken the name match" in capsys.readouterr().err


def test_a_ported_scripts_stub_keeps_what_its_scenes_have_saved(folder, command):
    folder.write("project.godot", "config_version=5")
    exports = ("from: int = 1", "player: Node", "_speed: int = 2", "LIVES: int = 3")
    folder.write("bat.gd", "extends Node\nvar _unsaved = 1\n" + "".join(f"@export var {each}\n" for each in exports))
    folder.scene('[node name="Bat" type="Node"]\n_speed = 4\nLIVES = 5')
    command("import", "--scripts")
    (folder.path / "bat.gd").unlink()
    command("editor", "--once")
    assert read(folder, "bat.gd").split("@export var ")[1:] == [f"{each}\n" for each in exports]


def test_tools_are_not_run_and_other_files_are_not_touched(folder, capsys):
    folder.write("train.py", "class Failure(Exception): ...\nraise Failure\n")
    folder.write("coin.py", COIN)
    folder.write("env/pyvenv.cfg", "")
    theirs = {"coin.gd": "extends Area2D\n", "project.godot": "config_version=5\n"}
    for name, text in theirs.items():
        folder.write(name, text)
    assert main(["editor", "--once", str(folder.path)]) == 0
    assert {name: read(folder, name) for name in theirs} == theirs
    assert "delete one to get its stub: coin.gd" in capsys.readouterr().err
    assert (folder.path / "env" / ".gdignore").exists()


def test_a_method_that_godot_adds_stays_until_python_has_it(folder, command):
    folder.write("coin.py", COIN)
    command("editor", "--once")
    folder.write("coin.gd", (read(folder, "coin.gd") + ADDED).replace("\t", "    ").replace("\n", "\r\n").encode())
    append(folder, "coin.py", "    size = 2\n")
    assert "Coin needs `def _on_body_entered(self, body)`" in command("editor", "--once").stderr
    assert "var size" in read(folder, "coin.gd") and "Replace with" in read(folder, "coin.gd")

    append(folder, "coin.py", "    def _on_body_entered(self, body): ...\n")
    assert command("editor", "--once").stderr == ""
    assert read(folder, "coin.gd").count("func _on_body_entered") == 1


def test_stale_stubs_go_unless_they_are_edited_or_used(folder, command):
    for name in ("gone", "edited", "used"):
        folder.write(f"{name}.py", COIN.replace("Coin", name.title()))
    command("editor", "--once")
    append(folder, "edited.gd", "\nfunc mine():\n\tprint(1)\n")
    edited = read(folder, "edited.gd")
    folder.scene('[ext_resource type="Script" path="res://used.gd" id="1"]')
    for file in folder.path.glob("*.py"):
        file.unlink()
    assert "used.gd stands for no class now, and is still used by scene.tscn" in command("editor", "--once").stderr
    assert {each.name for each in folder.path.glob("*.gd")} == {"edited.gd", "used.gd"}
    assert read(folder, "edited.gd") == edited and "class_name" not in read(folder, "used.gd")


def test_scenes_follow_a_class_that_gains_a_neighbour(folder, command):
    folder.write("game.py", COIN)
    command("editor", "--once")
    folder.write("game.gd.uid", "uid://coin\n")
    folder.scene("""
        [ext_resource type="Script" uid="uid://coin" path="res://game.gd" id="1"]
        [node name="Coin" type="Area2D"]
        script = ExtResource("1")
        worth = 4
    """)
    append(folder, "game.py", "class Spike(fw.Area2D): ...\n")
    command("editor", "--once")
    assert {each.name for each in folder.path.glob("*.gd")} == {"game.Coin.gd", "game.Spike.gd"}
    done = command("check")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_file_that_does_not_import_changes_nothing(folder, command):
    folder.write("coin.py", COIN)
    command("editor", "--once")
    before = read(folder, "coin.gd")
    append(folder, "coin.py", "    size = (\n")
    done = command("editor", "--once")
    assert done.returncode == 1 and "coin.py does not import" in done.stderr and "SyntaxError" in done.stderr
    assert read(folder, "coin.gd") == before


def test_settings_are_merged_with_what_was_set_in_godot(folder, command):
    shutil.copytree(Path(__file__).with_name("loop"), folder.path, dirs_exist_ok=True)
    in_godot = read(folder, "project.godot").replace("viewport_width=320", "viewport_width=400")
    folder.write("project.godot", in_godot.replace("res://level.tscn", "uid://level"))
    folder.write("level.tscn", '[gd_scene format=3 uid="uid://level"]\n')
    settings = read(folder, "project.yaml").replace("[320, 180]", "[640, 360]").replace("move_left:", "go_left:")
    folder.write("project.yaml", settings)
    (note,) = command("editor", "--once").stderr.splitlines()
    assert "viewport_width was changed in Godot" in note
    text = read(folder, "project.godot")
    assert all(each in text for each in ("width=400", "height=360", "go_left=", 'layer_1="ground"', "uid://level"))
    assert "move_left" not in text
    assert 'bus/1/name = "Music"' in read(folder, "default_bus_layout.tres")


def test_with_no_godot_it_says_where_to_get_it(folder, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.delenv("GODOT", raising=False)
    assert main(["editor", str(folder.path)]) == 0
    assert "godotengine.org/download" in capsys.readouterr().out
    assert 'config/name="Trial"' in read(folder, "project.godot")
    monkeypatch.setenv("GODOT", "nowhere")
    assert main(["editor", str(folder.path)]) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Godot starts with #!")
def test_stubs_follow_the_code_while_godot_is_open(folder, command):
    godot = folder.write(
        "godot",
        f"""\
        #!{sys.executable}
        import sys, time
        from pathlib import Path

        assert sys.argv[1:3] == ["--editor", "--path"]
        Path(sys.argv[3], "coin.py").write_text({COIN!r})
        for _ in range(1200):
            if Path(sys.argv[3], "coin.gd").exists():
                sys.exit(7)
            time.sleep(0.1)
        """,
    )
    godot.chmod(0o755)
    assert command("editor", GODOT=str(godot)).returncode == 7
