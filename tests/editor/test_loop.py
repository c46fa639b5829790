"""Round the loop: our stubs, a scene that Godot builds and saves with them, and our game running it.

loop/ holds the game, and the level.tscn and project.godot that Godot saved.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import framework as fw
from framework.cli.editor import find_godot

HERE = Path(__file__).parent
BOX = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "godot-box", ".ready")


def godot_command():
    if (installed := find_godot()) is not None:
        return [installed]
    if BOX.exists() and os.geteuid() == 0:
        return [HERE.parent / "godot" / "godot-box", "godot"]
    pytest.skip("Godot is not installed")


def play(folder):
    driver = fw.Driver(folder.path / "project.yaml")
    level = driver.tree.current_scene
    hero, gem, drone = (level.get_node(name) for name in ("Hero", "Gem", "Drone"))
    assert (hero.lives, hero.reach, hero.title, hero.tint) == (5, 4.0, 'the "Brave"!', fw.Color.BLUE)
    assert (hero.mood.name, hero.powers.name, hero.side) == ("VERY_BOLD", "FLY|DIG", "right")
    assert (hero.home, hero.route) == (fw.Vector2(10, 20), (fw.Vector2(1, 2), fw.Vector2(3, 4)))
    assert hero.favourite is gem and hero.friends == [level.get_node("Ground"), gem]
    assert hero.movement == fw.PlatformerMovement(speed=120)
    assert (type(drone), drone.movement) == (fw.Pawn2D, fw.TopDownMovement())
    assert (level.get_node("Slow").spin, level.get_node("Oak").height) == (2.0, 9)

    said = []
    hero.spoke.connect(said.append)
    driver.press("d")
    driver.step(60)
    assert (said, driver.tree.root.get_node("Score").points) == (["shiny"], 5)


def test_the_game_runs_what_godot_saved(folder, command):
    shutil.copytree(HERE / "loop", folder.path, dirs_exist_ok=True)
    play(folder)  # it needs no stubs
    before = (folder.path / "project.godot").read_bytes()
    done = command("editor", "--once")
    assert (done.returncode, done.stderr) == (0, "")
    assert (folder.path / "project.godot").read_bytes() == before


def test_godot_builds_a_scene_from_our_stubs(folder, command):
    godot = godot_command()
    saved = shutil.ignore_patterns("level.tscn", "project.godot")
    shutil.copytree(HERE / "loop", folder.path, dirs_exist_ok=True, ignore=saved)
    assert command("editor", "--once").returncode == 0
    shutil.copy(HERE / "loop_builder.gd", folder.path)
    for arguments in ["--import"], ["--script", "loop_builder.gd"]:
        done = subprocess.run([*godot, "--headless", *arguments], cwd=folder.path, capture_output=True, timeout=300)
        assert b"SCRIPT ERROR" not in done.stderr, done.stderr.decode()
    done = command("editor", "--once")
    assert (done.stdout, done.stderr) == ("", "")
    play(folder)
