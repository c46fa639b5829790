import subprocess
import sys

import pytest

import framework as fw
from framework.cli import main


def test_a_new_game_runs_and_passes_its_own_tests(framework, tmp_path):
    assert framework("new", "game").returncode == 0
    done = framework("run", "game", "--headless", "--frames", 600)
    assert (done.returncode, done.stderr) == (0, "")
    tests = subprocess.run([sys.executable, "-m", "pytest", "-q", "game"], cwd=tmp_path, capture_output=True, text=True)
    assert "3 passed" in tests.stdout
    assert tests.returncode == 0


@pytest.mark.parametrize("name", ["My Game", "жук", "it's #1", "yes", "1", "[x]", "a/b/deep"])
def test_the_name_stays_text(tmp_path, name):
    assert main(["new", str(tmp_path / name)]) == 0
    assert fw.load_project(tmp_path / name).name == name.rpartition("/")[2]


def test_it_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "game.py").write_text("mine")
    assert main(["new", str(tmp_path)]) == 2
    assert "game.py already exists" in capsys.readouterr().err
    assert main(["new", str(tmp_path / "game.py")]) == 2
    assert "cannot make" in capsys.readouterr().err
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("game.py", "mine")]


@pytest.mark.parametrize("name", ["", " ", "two\nlines"])
def test_a_name_must_be_printable(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert main(["new", name]) == 2
    assert not list(tmp_path.iterdir())


def test_a_new_game_remembers_its_language_and_best_score_when_played_with_a_gamepad(tmp_path):
    main(["new", str(tmp_path / "game")])
    project = fw.load_project(tmp_path / "game")
    first = fw.Driver(project.create_tree(seed=1, user_folder=tmp_path / "user"))
    first.tap("pad/dpad_down", "pad/a", "pad/a", "pad/dpad_down", "pad/a", "pad/b", "pad/dpad_up", "pad/a")
    first.scene.stars[0].position = first.scene.ship.position
    first.step()
    assert first.scene.score_label.text == "Estrellas: 1"
    first.tree.close()
    again = project.create_tree(user_folder=tmp_path / "user")
    assert again.current_scene.get_node("Menu/Best").text == "Récord: 1"


def test_a_new_game_translates_all_but_the_names_of_keys(tmp_path):
    main(["new", str(tmp_path)])
    table = tmp_path / "translations.csv"
    before = table.read_text("utf-8")
    assert main(["extract", str(tmp_path), "--update"]) == main(["check", str(tmp_path)]) == 0
    assert {row.split(",")[2] for row in table.read_text("utf-8").removeprefix(before).splitlines()} == {"control"}
