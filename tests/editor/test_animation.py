"""Animations that Godot saved: builders/animation.gd says what is in them."""

import gc
import pickle
import shutil
import weakref
from math import tau
from pathlib import Path

import pytest

import framework as fw

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def load(folder, tree, caplog):
    for name in "structure", "animation":
        shutil.copytree(SAVED / name, folder.path / name)
    yield lambda name: tree.root.add_child(fw.load_scene(folder.path / "animation" / f"{name}.tscn").instantiate())
    assert [record.message for record in caplog.get_records("call")] == []


def run(tree, frames):
    for _ in range(frames):
        tree.step(1 / 60)


def test_sprite_frames_and_where_a_sprite_is_in_them(load, tree):
    eye = load("stage").get_node("Eye")
    frames = eye.sprite_frames
    assert (eye.animation, eye.frame, eye.frame_progress, eye.is_playing()) == ("blink", 1, 0.25, True)
    assert (frames.get_animation_names(), frames.get_frame_duration("blink", 1)) == (["blink", "default"], 2)
    assert frames.get_frame_texture("blink", 1).get_image().getbbox() is None
    run(tree, 20)
    assert (eye.frame, eye.is_playing()) == (2, False)


def test_every_kind_of_track_plays_from_the_first_frame(load, tree):
    stage = load("stage")
    prop, model = stage.get_node("Prop"), stage.get_node("Model")
    run(tree, 20)
    assert prop.process_mode is fw.ProcessMode.ALWAYS  # though Godot has saved the time as 0.33333334
    run(tree, 10)
    assert [*prop.position, prop.rotation, prop.scale.y] == pytest.approx([50, 0, (7 + tau) / 2 - tau, 2], abs=1e-3)
    assert (prop.texture is not None, prop.z_index, stage.get_node("Eye").visible) == (True, 0, False)
    assert stage.get_node("Sign").get_theme_color("font_color") == pytest.approx((0.5, 0.5, 0.5, 1))
    assert [*model.position, model.rotation.y, model.scale.x] == pytest.approx([1, 2, 3, 0.5, 2])
    assert stage.get_node("Sound").playing and stage.get_node("Helper").current_animation == "spin"
    assert stage.get_node("Player").get_animation("show").get_marker_time("bow") == 0.5


def test_the_next_animation_is_faded_into(load, tree):
    stage = load("stage")
    run(tree, 60 + 15)
    assert stage.get_node("Player").current_animation == "extra/rest"
    assert stage.get_node("Prop").position.x == pytest.approx(0, abs=4)


def test_an_instance_can_be_given_another_library(load):
    encore = load("encore")
    assert encore.get_node("Stage/Player").get_animation_list() == ["extra/rest", "more/wave", "show"]
    assert (encore.get_node("Stage/Eye").animation, encore.get_node("Stage/Eye").frame) == ("blink", 2)


def test_a_tree_has_its_nodes_and_parameters(load, tree):
    walker, other = load("walker"), load("walker")
    animator, prop = walker.get_node("Tree"), walker.get_node("Prop")
    assert (animator["parameters/act/pick/current_state"], animator["parameters/act/pace/scale"]) == ("line", 2)
    run(tree, 1)
    assert prop.position == (2, 4)
    animator["parameters/conditions/acts"] = True
    run(tree, 2)
    assert (prop.position, other.get_node("Prop").position) == ((4, 0), (2, 4))
    animator["parameters/act/shot/request"] = fw.OneShotRequest.FIRE
    run(tree, 1)
    assert prop.position == (0, 8)
    animator["parameters/conditions/acts"], walker.visible, walker.position = False, False, (6, 0)
    run(tree, 1)
    assert animator["parameters/playback"].get_current_node() == "walk"


def test_an_animation_can_be_pickled(load):
    player = load("walker").get_node("Player")
    player.add_animation("copy", pickle.loads(pickle.dumps(player.get_animation("down"))))
    player.play("copy")
    player.advance(0)
    assert player.get_node("../Prop").position == (0, 8)


@pytest.mark.parametrize("name", ["stage", "walker"])
def test_a_copy_plays_the_same_and_neither_leaves_a_cycle(load, tree, name):
    for _ in range(2):  # the first makes the classes of freed nodes
        scenes = [load(name)]
        scenes.append(tree.root.add_child(scenes[0].duplicate()))
        run(tree, 31)
        assert scenes[0].get_node("Prop").position == scenes[1].get_node("Prop").position != (0, 0)
        references = [weakref.ref(node) for scene in scenes for node in scene.walk()]
        gc.collect()
        while scenes:
            scenes.pop().free()
        assert not any(each() for each in references)
