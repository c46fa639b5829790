import json

import pytest

import framework as fw
from tests.support.config import move_config

INPUT = """
input:
  actions:
    left: a
    right: d
    jump: [SPACE, pad/a]
    dash: {bindings: [shift], double_tap: 0.25, deadzone: 0.5}
    spare: []
    ui_cancel: [backspace]
  axes:
    steer: {negative: left, positive: right}
  contexts:
    driving:
      blocking: true
      actions: {brake: [space]}
      axes: {look: {bindings: [pad/right_stick], invert_y: true}}
  players:
    2: {actions: {jump: up}}
"""


def test_it_prints_the_bindings(framework, write_game):
    write_game(sections=INPUT)
    done = framework("check")
    assert done.returncode == 0
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert lines[1] == "Main scene: trial:Main"
    for heading, row in (
        ("Actions of player 2:", "jump up"),
        ("Actions in context driving (blocking):", "brake space"),
        ("Axes:", "steer negative: left, positive: right"),
        ("Axes in context driving (blocking):", "look pad/right_stick, invert_y"),
    ):
        assert lines[lines.index(heading) + 1] == row
    assert {"jump space, pad/a", "dash shift (double_tap: 0.25, deadzone: 0.5)", "spare unbound"} <= set(lines)
    assert "ui_cancel" in done.stdout
    assert "ui_accept" not in done.stdout
    assert "ui_accept" in framework("check", "--all").stdout


def test_it_finds_a_mistyped_main_scene(framework, write_game, tmp_path):
    write_game()
    (tmp_path / "project.yaml").write_text("main_scene: trial:Mian")
    done = framework("check")
    assert (done.returncode, done.stderr) == (2, 'project.yaml:1: unknown class "Mian"; did you mean "Main"?\n')


def test_it_shows_where_a_saved_change_hides_the_project(framework, write_game, tmp_path, monkeypatch):
    write_game(sections=INPUT)
    move_config(monkeypatch, tmp_path / "config")
    file = fw.load_project(tmp_path).saved_bindings_file
    if not file.is_relative_to(tmp_path):
        pytest.skip("this system's config folder cannot be moved")
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"version": 1, "changes": [{"action": "jump", "bindings": ["k"]}]}))
    assert framework("check").stdout.endswith(f'Saved changes in {file}:\n  "jump": saved [k] hides [space, pad/a]\n')


def test_any_name_prints_in_any_terminal(framework, tmp_path):
    (tmp_path / "project.yaml").write_text("name: Жук", "utf-8")
    assert framework("check", env={"PYTHONIOENCODING": "ascii"}).stdout.startswith(r"\u0416")
