"""`res://` and `user://`, and whose folder that is."""

import gc

import pytest
from PIL import Image

import framework as fw
from framework.cli import main
from tests.saves.test_files import contents
from tests.support.config import move_config

GAME = """
import framework as fw

class Main(fw.Node):
    def _ready(self):
        self.saves = self.get_tree().service(fw.Saves)
        self.runs = self.saves.load(default=0) + 1
        self.saves.save(self.runs)
        print("run", self.runs)

    def _unhandled_input(self, event):
        if event.is_action_pressed("ui_accept"):
            self.note = fw.globalize_path("user://note.txt").read_text()
            self.dates = [slot.saved_at for slot in self.saves.get_slots()]
            self.start = self.saves.load("res://start.save")
            self.saves.delete()
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    move_config(monkeypatch, tmp_path / "config")
    (folder := tmp_path / "game").mkdir()
    (folder / "project.yaml").write_text("name: Keeper\nmain_scene: keeper:Main\n")
    (folder / "keeper.py").write_text(GAME)
    fw.SceneTree().service(fw.Saves).save("start", folder / "start.save")
    return fw.load_project(folder)


def test_each_headless_tree_starts_empty_and_leaves_nothing(project, tmp_path):
    trees = [project.create_tree() for _ in range(2)]
    assert [tree.current_scene.runs for tree in trees] == [1, 1]
    folder = trees[0].service(fw.UserFolder).path
    assert trees[0].service(fw.UserFolder).is_temporary
    assert project.create_tree(user_folder=folder).current_scene.runs == 2
    del trees
    gc.collect()
    assert not folder.exists() and not (tmp_path / "config").exists()


def test_a_headless_run_keeps_saves_only_in_a_folder_that_it_is_given(project, tmp_path, capsys):
    for more in [], ["--user-folder", str(tmp_path / "world")]:
        for _ in range(2):
            assert main(["run", str(project.folder), "--headless", "--frames", "1", *more]) == 0
        printed = capsys.readouterr()
        assert printed.out.split()[1::2] == ["1", "2" if more else "1"]
        assert ("--user-folder" in printed.err) != bool(more)
    assert not (tmp_path / "config").exists()


@pytest.mark.window
def test_a_window_has_the_players_folder(project, display):
    for runs in 1, 2:
        with display.run(project.folder) as game:
            game.wait_until(f"scene.runs == {runs}")
    assert list(display.config_folder.glob("framework/Keeper+*/user/saves/save.save"))


def test_a_replay_neither_needs_nor_changes_the_players_files(project, tmp_path):
    project.create_tree(user_folder=(real := tmp_path / "real"))
    (real / "note.txt").write_text("hello")
    (real / "diary.txt").write_text("private")
    tree = project.create_empty_tree()
    tree.service(fw.UserFolder).path = real
    with fw.Recorder(tree, tmp_path / "a.rec"):
        project.start(tree)
        fw.Driver(tree).tap("enter")
    project.user_folder = real
    for _ in range(3):
        project.create_tree(user_folder=real)
    before = contents(real / "saves")
    scene = fw.play_recording(tmp_path / "a.rec", project).current_scene
    assert (scene.runs, scene.note, scene.start, scene.dates) == (2, "hello", "start", tree.current_scene.dates)
    assert contents(real / "saves") == before and b"private" not in (tmp_path / "a.rec").read_bytes()
    with pytest.raises(ValueError, match="temporary user folder"):
        fw.Playback(tmp_path / "a.rec").prepare(tree)


def test_loaders_and_writers_take_the_running_trees_user_paths():
    for size in 2, 3:
        driver = fw.Driver()
        Image.new("RGB", (size, size)).save(fw.globalize_path("user://photo.png"))
        fw.globalize_path("user://level.yaml").write_text(f"type: Sprite2D\nname: L{size}\ntexture: user://photo.png")
        fw.InputTape([fw.InputState()] * size).save("user://ghost.tape")
        level = fw.load_scene("user://level.yaml").instantiate()
        assert (level.name, level.texture.get_width()) == (f"L{size}", size)
        assert fw.load_resource("user://photo.png").get_width() == len(fw.InputTape.load("user://ghost.tape")) == size
        assert (driver.tree.service(fw.UserFolder).path / "ghost.tape").is_file()
    with pytest.raises(fw.AssetError, match=r'did you mean "photo\.png"'):
        fw.Texture2D("user://foto.png")


def test_the_tree_that_steps_is_the_one_that_runs():
    class Asker(fw.Node):
        def _process(self, delta):
            fw.SceneTree().step()
            self.found = fw.globalize_path("user://")

    first, second = fw.SceneTree(), fw.SceneTree()
    asker = first.root.add_child(Asker())
    second.step()
    first.step()
    assert asker.found == first.service(fw.UserFolder).path


@pytest.mark.parametrize("path", ["user://../x", "user://a\\..\\..\\x", "user://C:/x", "user://\\\\host\\x"])
def test_a_user_path_stays_in_its_folder(tree, path):
    with pytest.raises(ValueError, match="stays inside its folder"):
        tree.service(fw.Saves).save(1, path)


def test_the_games_own_files_are_not_saved_to(tree):
    with pytest.raises(fw.SaveError, match="use user://"):
        tree.service(fw.Saves).save(1, "res://a.save")
