import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import framework as fw
from tests.support.projects import names

PROJECT = """
name: Sky/bound
input:
  actions: {jump: space, fire: f}
  contexts: {driving: {actions: {brake: b}}}
"""
VERSION_1 = Path(__file__).with_name("bindings_v1.json").read_bytes()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "saved" / "bindings.json"


@pytest.fixture
def open_project(load, file):
    def open_project(text=PROJECT):
        project = load(text)
        project.saved_bindings_file = file
        return project

    return open_project


@pytest.fixture
def start(open_project):
    def start(text=PROJECT):
        project = open_project(text)
        tree = project.create_tree()
        project.use_saved_bindings(tree)
        return tree.input_map

    return start


def rebind(input_map, action, *bindings):
    input_map.set_bindings({fw.BindingSlot(action): bindings})


def saved(file):
    return {row["action"]: row["bindings"] for row in json.loads(file.read_text())["changes"]}


def test_only_differences_are_saved_so_changed_defaults_arrive(start, file, caplog):
    first = start()
    rebind(first, "jump", "k")
    rebind(first, "fire", "g")
    assert saved(file) == {"jump": ["k"], "fire": ["g"]}
    updated = start("input: {actions: {jump: w, duck: c}, contexts: {driving: {actions: {brake: x}}}}")
    assert [names(updated, each) for each in ("jump", "duck", "brake")] == [["k"], ["c"], ["x"]]
    assert 'unknown action "fire"' in caplog.text
    rebind(updated, "duck", "v")
    assert names(start(), "fire") == ["g"]


def test_version_1_opens(start, write):
    write("saved/bindings.json", VERSION_1)
    input_map = start()
    assert (names(input_map, "jump"), names(input_map, "fire")) == (["k", "pad/b"], [])
    assert names(input_map, fw.BindingSlot("brake", "driving", 2)) == ["ctrl+b"]


def test_resetting_forgets_the_changes(start, write, file):
    write("saved/bindings.json", VERSION_1)
    input_map = start()
    input_map.copy_from(input_map.defaults)
    assert saved(file) == {}


def test_nothing_is_written_for_no_change_or_for_the_games_own_actions(start, file):
    input_map = start()
    input_map.add_action("debug", bindings=["f3"])
    rebind(input_map, "debug", "f4")
    assert not file.parent.exists()


def test_an_action_that_the_game_erases_keeps_its_saved_change(start, file):
    input_map = start()
    rebind(input_map, "jump", "k")
    input_map.erase_action("jump")
    assert saved(file) == {"jump": ["k"]}


def test_a_headless_tree_leaves_the_file_alone(open_project, write, file):
    write("saved/bindings.json", VERSION_1)
    input_map = open_project().create_tree().input_map
    assert names(input_map, "jump") == ["space"]
    rebind(input_map, "jump", "j")
    assert file.read_bytes() == VERSION_1


def test_the_file_is_in_the_config_folder(load, tmp_path):
    assert load(PROJECT).saved_bindings_file == tmp_path / "config/framework/Sky_bound+52dfd1133b3b/bindings.json"


@pytest.mark.parametrize(
    "damage",
    [
        *(b"", VERSION_1[:90], b"\xff\x00\x81", b"[]", b"[" * 100_000, b'{"version": 1, "changes": [{"action": 3}]}'),
        b'{"version": 1, "changes": [{"action": "jump", "player": 65, "bindings": []}]}',
    ],
    ids=["empty", "cut", "binary", "list", "deep", "entry", "player"],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(start, write, file, caplog, damage):
    for content in (damage, b"second"):
        write("saved/bindings.json", content)
        rebind(start(), "jump", "k")
    assert [each.read_bytes() for each in sorted(file.parent.glob("*damaged*"))] == [damage, b"second"]
    assert saved(file) == {"jump": ["k"]}
    assert "is damaged" in caplog.text


def test_a_newer_version_is_left_alone(start, write, file, caplog):
    write("saved/bindings.json", '{"version": 2, "anything": "else"}')
    rebind(start(), "jump", "k")
    assert [each.read_text() for each in file.parent.iterdir()] == ['{"version": 2, "anything": "else"}']
    assert "newer version" in caplog.text


def test_an_unknown_control_is_kept_and_the_default_used(start, write, file, caplog):
    write("saved/bindings.json", '{"version": 1, "changes": [{"action": "jump", "bindings": ["pad/future"]}]}')
    input_map = start()
    rebind(input_map, "fire", "g")
    assert names(input_map, "jump") == ["space"]
    assert saved(file) == {"jump": ["pad/future"], "fire": ["g"]}
    assert "pad/future" in caplog.text


def test_a_folder_that_cannot_be_written_only_warns(start, write, caplog):
    write("saved", "a file is in the way")
    input_map = start()
    rebind(input_map, "jump", "k")
    assert names(input_map, "jump") == ["k"]
    assert "bindings.json" in caplog.text


def test_two_running_copies_keep_each_others_changes(start, file):
    first, second = start(), start()
    rebind(first, "jump", "k")
    rebind(second, "fire", "g")
    assert saved(file) == {"jump": ["k"], "fire": ["g"]}


@pytest.mark.parametrize(
    ("edits", "result"),
    [
        ([["space", "k"], ["space", "j"]], {"space", "j", "k"}),
        ([["space", "k"], ["space", "j"], ["space", "k", "l"], ["space"]], {"space", "k", "l"}),
        ([[], ["space", "j"]], {"j"}),
        ([["k"], ["j"]], {"j"}),
    ],
    ids=["both add", "in turn", "one clears", "both replace"],
)
def test_two_running_copies_edit_one_action(start, file, edits, result):
    copies = start(), start()
    for turn, bindings in enumerate(edits):
        rebind(copies[turn % 2], "jump", *bindings)
    assert set(saved(file)["jump"]) == result


def test_copies_that_save_at_the_same_moment_lose_nothing(start, file):
    text = f"input: {{actions: {{{', '.join(f'a{number}: a' for number in range(24))}}}}}"
    copies = [start(text) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda own: [rebind(copies[own], f"a{number}", "k") for number in range(own, 24, 4)], range(4)))
    assert len(saved(file)) == 24 and list(file.parent.iterdir()) == [file]


class TestFolders:
    @pytest.fixture
    def play(self, load):
        def play(name):
            project = load(PROJECT.replace("Sky/bound", json.dumps(name, ensure_ascii=False)))
            tree = project.create_tree()
            project.use_saved_bindings(tree)
            return project.saved_bindings_file, tree.input_map

        return play

    @pytest.fixture
    def released(self, play):
        """Saves bindings as release 0.1.0 did, in a folder of this name."""

        def save(folder, content=VERSION_1):
            file = play("Any")[0].parents[1] / folder / "bindings.json"
            file.parent.mkdir(parents=True)
            file.write_bytes(content)
            return file

        return save

    def test_each_name_has_its_own_on_every_file_system(self, play):
        games = ["Pong", "pong", "Pong!", "Pong?", "Pong.", "Pong_", "CON", "nul", "com1.x", ".."]
        games += ["कि", "की", "🎮", "🎲", "𠮷" * 90 + "1", "𠮷" * 90 + "2"]
        files = [play(name)[0] for name in games]
        folders = [file.parent.name for file in files]
        assert len({each.casefold() for each in folders}) == len(games)
        assert len({file.parents[1] for file in files}) == 1
        assert all(re.fullmatch(r"[\w -]+\+[0-9a-f]{12}", each) and len(each.encode()) < 200 for each in folders)
        assert play("Zo\u00eb")[0] == play("Zoe\u0308")[0]

    @pytest.mark.parametrize(("name", "folder"), [("Pong", "Pong"), ("Жук: 2", "Жук_ 2"), ("x" * 70, "x" * 60)])
    def test_what_the_release_saved_is_found(self, play, released, name, folder):
        earlier = released(folder)
        file, input_map = play(name)
        assert names(input_map, "jump") == ["k", "pad/b"] and file.read_bytes() == earlier.read_bytes() == VERSION_1
        assert {each.name for each in file.parents[1].iterdir()} == {folder, file.parent.name}

    def test_check_sees_it_and_moves_nothing(self, load, released):
        released("Sky_bound")
        project = load(PROJECT)
        assert len(project.get_saved_overrides()) == 3 and not project.saved_bindings_file.parent.exists()

    def test_games_that_shared_a_folder_part_ways(self, play, released):
        released("Pong_")
        rebind(play("Pong_")[1], "jump", "j")
        assert [names(play(name)[1], "jump") for name in ("Pong_", "Pong?")] == [["j"], ["k", "pad/b"]]

    def test_it_does_not_come_back_after_a_reset(self, play, released):
        released("Pong")
        file, input_map = play("Pong")
        input_map.copy_from(input_map.defaults)
        assert names(play("Pong")[1], "jump") == ["space"]
        file.unlink()
        assert names(play("Pong")[1], "jump") == ["space"]

    def test_a_damaged_one_is_set_aside_once(self, play, released):
        earlier = released("Pong", b"damaged")
        file = [play("Pong")[0] for _ in range(2)][-1]
        assert [each.read_bytes() for each in (earlier, *file.parent.iterdir())] == [b"damaged"] * 2


def test_overrides_are_listed_with_no_side_effect(open_project, write, file):
    write("saved/bindings.json", VERSION_1)
    assert [str(each) for each in open_project("input: {actions: {jump: w, fire: []}}").get_saved_overrides()] == [
        '"jump": saved [k, pad/b] hides [w]',
        '"brake" in driving for player 2: saved [ctrl+b], for an action that the project lacks',
    ]
    write("saved/bindings.json", "damaged")
    assert open_project().get_saved_overrides() == []
    assert file.read_text() == "damaged"


SAVER = """
import itertools, os, pathlib, sys
import framework as fw

project = fw.load_project(sys.argv[1])
project.saved_bindings_file = pathlib.Path(sys.argv[2])
tree = project.create_tree()
project.use_saved_bindings(tree)
steps = itertools.count(int(sys.argv[3]), -1)

def die_at_a_step(frame, event, function):
    if event in ("c_call", "c_return") and function.__name__ in ("open", "write", "flush", "fsync", "replace"):
        if getattr(function, "__self__", None).__class__ is not str and not next(steps):
            os.kill(os.getpid(), 9)

sys.setprofile(die_at_a_step)
tree.input_map.set_bindings({fw.BindingSlot("jump"): ["j"]})
"""


def test_a_kill_at_any_step_of_a_save_leaves_the_old_file_or_the_new(start, file, tmp_path):
    outcomes = []
    for step in range(40):
        rebind(start(), "jump", "k")
        process = subprocess.run([sys.executable, "-c", SAVER, tmp_path, file, str(step)])
        outcomes += saved(file)["jump"]
        start()
        assert list(file.parent.iterdir()) == [file], "the next start clears what the kill left"
        if process.returncode == 0:
            break
    assert outcomes[0] == "k"
    assert outcomes[-2:] == ["j", "j"], "the last kill came after the file was replaced"
    assert outcomes == sorted(outcomes, reverse=True)


def test_a_direction_of_an_axis_is_saved_and_outlives_a_reload(open_project, start, file):
    text = "input: {axes: {look: [pad/right_stick, mouse/motion]}}"
    rebind(start(text), "look:left", "j")
    assert saved(file) == {"look:left": ["j"]}
    project = open_project(text)
    driver = fw.Driver(project.create_tree())
    project.use_saved_bindings(driver.tree)
    project.reload_bindings(driver.tree)
    driver.press("j")
    assert driver.input.get_vec2_action("look") == fw.Vector2.LEFT
    assert list(map(str, project.get_saved_overrides())) == ['"look:left": saved [j] hides [pad/right_stick_left]']


class TestReloading:
    @pytest.fixture
    def game(self, open_project, write):
        project = open_project()
        driver = fw.Driver(project.create_tree())
        project.use_saved_bindings(driver.tree)

        def edit(old, new):
            write("project.yaml", PROJECT.replace(old, new))
            project.reload_bindings(driver.tree)

        return driver, driver.tree.input_map, edit

    def test_it_rebinds_at_once_and_saves_nothing(self, game, file):
        driver, input_map, edit = game
        driver.press("space", "f")
        edit("jump: space", "jump: w")
        driver.step()
        assert (driver.input.is_action_pressed("jump"), driver.input.is_action_pressed("fire")) == (False, True)
        assert names(input_map.defaults, "jump") == ["w"]
        assert not file.exists()

    def test_a_bad_edit_changes_nothing(self, game):
        _, input_map, edit = game
        with pytest.raises(fw.ProjectError):
            edit("jump: space, fire: f", "jump: w, fire: spcae")
        assert names(input_map, "jump") == ["space"]

    def test_the_players_changes_and_the_games_additions_stay(self, game):
        _, input_map, edit = game
        rebind(input_map, "jump", "k")
        input_map.add_context("menu", blocking=True)
        input_map.add_action("debug", 0.5, bindings=["f3"], context="menu")
        input_map.add_axis("zoom", fw.Axis(positive="debug", bindings=("mouse/wheel",)), "menu")
        edit("jump: space", "jump: w")
        assert (names(input_map, "jump"), names(input_map, "debug")) == (["k"], ["f3"])
        assert input_map.action_get_deadzone("debug") == 0.5
        assert input_map.get_axis("zoom").bindings == ("mouse/wheel",)

    def test_a_removed_action_is_unbound_and_its_saved_change_comes_back_with_it(self, game):
        driver, input_map, edit = game
        rebind(input_map, "fire", "g")
        edit(", fire: f", "")
        driver.press("f", "g")
        assert not driver.input.is_action_pressed("fire")
        edit("", "")
        assert names(input_map, "fire") == ["g"]
