"""What a player can do beyond playing one animation through."""

import pickle

import pytest

import framework as fw
from tests.support.ui import heard


def still(x, **more):
    return fw.Animation(tracks={":position": {0: (x, 0)}}, length=4, **more)


@pytest.fixture
def player(tree):
    slide = fw.Animation(tracks={":position": {0: (0, 0), 4: (4, 0)}})
    animations = {"left": still(-8), "right": still(8, steps={":z_index": {0: 3}}), "slide": slide}
    return tree.root.add_child(fw.Node2D()).add_child(fw.AnimationPlayer(animations=animations))


def x_after(player, seconds):
    for _ in range(round(seconds * 100)):
        player.get_tree().step(0.01)
    return pytest.approx(player.get_parent().position.x, abs=0.1)


def test_playing_it_every_frame_leaves_a_fade_alone_and_its_first_keys_are_met(player):
    player.play("left")
    assert x_after(player, 0.1) == -8
    for _ in range(5):
        player.play("right", 1.0)
        x = x_after(player, 0.1)
    assert (x, player.get_parent().z_index, x_after(player, 0.6)) == (0, 3, 8)


@pytest.mark.parametrize("pair", [("left", "right"), ("*", "right"), ("left", "*")])
def test_a_blend_time_comes_before_the_default(player, pair):
    player.playback_default_blend_time = 9
    player.set_blend_time(*pair, 1)
    player.play("left")
    player.play("right")
    assert (x_after(player, 0.5), player.get_blend_time(*pair), player.blend_times) == (0, 1, {pair[0]: {pair[1]: 1}})


def test_there_is_nothing_to_fade_out_of_after_stop(player):
    player.play("left")
    player.stop()
    player.play("right", 1)
    assert x_after(player, 0.01) == 8


def test_the_next_animation_follows_however_often_it_is_played(driver, player):
    changes = heard(player.current_animation_changed)
    player.animation_set_next("left", "right")
    player.play("left")
    player.play("left", custom_speed=8)
    assert (player.get_queue(), player.get_playing_speed(), player.animation_get_next("left")) == (
        ["right"],
        8,
        "right",
    )
    driver.wait(5)
    assert (changes, player.get_playing_speed()) == (["left", "right", ""], 0)


def test_a_section_ends_or_loops_between_its_markers(player):
    slide = player.get_animation("slide")
    for name, time in {"out": 2, "in": 1, "spare": 3}.items():
        slide.add_marker(name, time)
    slide.remove_marker("spare")
    assert slide.get_marker_names() == ["in", "out"] and slide.has_marker("in")
    player.play_section_with_markers("slide", "in", "out")
    assert (x_after(player, 0.5), x_after(player, 1), player.is_playing()) == (1.5, 2, False)
    slide.loop_mode = fw.LoopMode.LINEAR
    player.play_section("slide", 3)
    assert x_after(player, 1.5) == 3.5
    with pytest.raises(ValueError, match="start before it ends"):
        player.play_section("slide", 2, 1)


def test_it_can_be_posed_and_moved_by_hand(player):
    player.assigned_animation = "slide"
    player.seek(1, update=True)
    player.callback_mode_process = fw.AnimationCallbackModeProcess.MANUAL
    player.play()
    assert x_after(player, 0.5) == 1
    player.advance(1)
    player.active, player.callback_mode_process = False, fw.AnimationCallbackModeProcess.PHYSICS
    assert x_after(player, 0.5) == 2
    player.active = True
    assert x_after(player, 0.5) == 2.5


def test_a_loop_played_backwards_starts_on_its_last_step(player):
    player.add_animation("count", fw.Animation(steps={":z_index": {0: 1, 0.5: 2}}, length=1, loop_mode=1))
    player.play_backwards("count")
    player.advance(0)
    assert player.get_parent().z_index == 2


def test_calls_can_be_deferred(player):
    player.callback_mode_method = fw.AnimationCallbackModeMethod.DEFERRED
    player.add_animation("hide", fw.Animation(calls={".": {0: "hide"}}))
    player.play("hide")
    player.advance(0)
    assert player.get_parent().visible
    player.get_tree().step()
    assert not player.get_parent().visible


@pytest.mark.parametrize("method", ["free", "stop"])
def test_a_call_may_end_a_fade(tree, player, method):
    node = player.get_parent()
    player.add_animation("end", still(0, calls={player.name: {0.1: method}, ".": {0.2: "hide"}}))
    player.play("left")
    player.play("end", 1)
    tree.step(0)
    tree.step(0.5)
    tree.step(0.5)
    assert node.visible


def test_values_of_every_kind_fade(tree):
    label = tree.root.add_child(fw.Label())
    label.area, label.cell = fw.Rect2(), fw.Vector2i()
    old = {":text": "old", ":area": (0, 0, 4, 4), ":cell": (0, 0), ":modulate": "red"}
    new = {":text": "new", ":area": (4, 0, 8, 4), ":cell": (4, 5), ":modulate": "blue"}
    poses = {
        name: fw.Animation(tracks={path: {0: each} for path, each in pose.items()})
        for name, pose in {"a": old, "b": new}.items()
    }
    player = label.add_child(fw.AnimationPlayer(animations=poses))
    player.play("a")
    player.play("b", 1)
    player.advance(0.5)
    player.advance(0)
    assert (label.text, label.area, label.cell, label.modulate) == (
        "new",
        fw.Rect2(2, 0, 6, 4),
        (2, 3),
        (0.5, 0, 0.5, 1),
    )


def test_libraries_can_be_edited(player):
    changes, library = (
        heard(player.animation_list_changed),
        fw.AnimationLibrary(animations={"a": still(1), "b": still(2)}),
    )
    player.add_animation_library("more", library)
    library.rename_animation("a", "c")
    library.remove_animation("b")
    assert library.get_animation_list() == ["c"] and not library.has_animation("a")
    assert player.find_animation(library.get_animation("c")) == "more/c"
    assert player.get_animation_library("more") is library and player.get_animation_library_list() == ["", "more"]
    player.remove_animation_library("more")
    assert not player.has_animation_library("more") and len(changes) == 2


def test_clear_caches_finds_a_node_that_has_been_replaced(tree, player):
    node = player.get_parent()
    hat = node.add_child(fw.Node2D(name="Hat"))
    player.add_animation("tip", fw.Animation(tracks={"Hat:rotation": {0: 1}}))
    player.play("tip")
    tree.step()
    hat.name = "Old"
    new = node.add_child(fw.Node2D(name="Hat"))
    player.clear_caches()
    tree.step()
    assert new.rotation == 1


def test_a_player_can_be_pickled_in_a_fade(tree, player):
    player.play("left")
    player.play("right", 1)
    tree.step()
    twin = tree.root.add_child(pickle.loads(pickle.dumps(player.get_parent()))).get_child(0)
    twin.play("left")
    assert x_after(twin, 0.01) == -8


@pytest.mark.parametrize("name", ["custom_blend", "custom_speed"])
def test_nan_is_refused(player, name):
    with pytest.raises(ValueError, match=name):
        player.play("left", **{name: float("nan")})
