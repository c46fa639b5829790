"""A camera goes the same way at any frame rate."""

import math
from itertools import cycle

import pytest
from pytest import approx

import framework as fw
from framework import Vector2

# Each fills a sixth of a second exactly.
FRAMES = {
    "12": [1 / 12],
    "30": [1 / 30],
    "144": [1 / 144],
    "240": [1 / 240],
    "dropped": [1 / 60] * 8 + [1 / 30],
    "uneven": [0.004, 0.031, 0.011, 0.07, 0.0, 1 / 6 - 0.116],
}
SETTINGS = {
    "slow": {"position_smoothing_speed": 2, "rotation_smoothing_speed": 2},
    "quick": {"position_smoothing_speed": 40, "rotation_smoothing_speed": 40},
    "dragged": {"drag_horizontal_enabled": True, "drag_vertical_enabled": True},
    "limited": {"limit_smoothed": True, "limit_right": 700},
}
any_frames = pytest.mark.parametrize("frames", FRAMES)


class Runner(fw.Node2D):
    way = "ticks"
    velocity = Vector2(300, -120)

    def _physics_process(self, delta):
        self.run(delta * (self.way == "ticks"))

    def _process(self, delta):
        self.run(delta * (self.way == "frames"))

    def _post_process(self, delta):
        self.run(delta * (self.way == "late"))

    def run(self, delta):
        self.position += self.velocity * delta
        self.rotation += self.velocity.x / 150 * delta


def stage(way, **settings):
    tree = fw.SceneTree()
    hero = tree.root.add_child(Runner(way=None))
    smooth = {"position_smoothing_enabled": True, "rotation_smoothing_enabled": True, "ignore_rotation": False}
    camera = hero.add_child(fw.Camera2D(**smooth | settings))
    tree.step(1 / 60)
    hero.way = way
    return tree, hero, camera


def play(tree, frames, seconds):
    end, deltas = tree.time + seconds, cycle(frames)
    while tree.time < end - 1e-6:
        tree.step(next(deltas))


def view_of(camera):
    return *camera.get_screen_center_position(), *camera.get_canvas_transform().x * 100


@any_frames
@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("way", ["ticks", "frames", "late", "tween"])
def test_it_follows_the_same_path(way, settings, frames):
    def path(deltas):
        tree, hero, camera = stage(way, **SETTINGS[settings])
        tree.physics_interpolation = False
        if way == "tween":
            hero.create_tween().tween_property(hero, "position", Vector2(600, 0), 2)
        for sixth in range(12):
            hero.velocity *= -1 if sixth == 8 else 1
            play(tree, deltas, 1 / 6)
            yield from view_of(camera)

    is_exact = way == "ticks" or settings in ("slow", "quick")  # or it meets a margin or limit somewhere in a frame
    assert list(path(FRAMES[frames])) == approx(list(path([1 / 60])), abs=1e-6 if is_exact else 1.5)


@any_frames
def test_it_glides_to_a_new_place_in_the_same_time(frames):
    tree, hero, camera = stage(None)
    hero.position, hero.rotation = (1000, 0), 3
    play(tree, FRAMES[frames], 1 / 3)
    done = 1 - (1 - 5 / 60) ** 20
    assert camera.get_screen_center_position() == approx((1000 * done, 0))
    assert camera.get_canvas_transform().get_rotation() == approx(-3 * done)


@any_frames
@pytest.mark.parametrize("interpolation", [True, False])
@pytest.mark.parametrize(
    ("settings", "behind"),
    [
        ({}, 55),
        ({"position_smoothing_speed": 50}, 1),
        ({"drag_horizontal_enabled": True}, 135),
        ({"drag_horizontal_enabled": True, "position_smoothing_enabled": False}, 80),
    ],
)
def test_it_holds_a_runner_steady(frames, interpolation, settings, behind):
    tree, _, camera = stage("ticks", **settings)
    tree.physics_interpolation = interpolation
    play(tree, FRAMES[frames], 3)
    for delta in FRAMES[frames] * 5:
        tree.step(delta)
        gap = camera.get_target_position().x - camera.get_screen_center_position().x
        assert gap + (80 if "drag_horizontal_enabled" in settings else 0) == approx(behind, abs=0.01)


@any_frames
def test_a_camera_that_is_dragged_between_frames_keeps_one_distance(frames):
    tree, hero, camera = stage(None)
    for delta in FRAMES[frames] * round(3 / sum(FRAMES[frames])):
        hero.run(delta)
        tree.step(delta)
    assert hero.position.x - camera.get_screen_center_position().x == approx(55, abs=0.1)


def test_a_pause_holds_the_view():
    tree, _, camera = stage("ticks")
    play(tree, [1 / 60], 0.5)
    tree.paused, before = True, view_of(camera)
    play(tree, [1 / 60], 0.5)
    tree.paused = False
    tree.step(0)
    assert view_of(camera) == approx(before)


NUMBERS = {
    fw.Camera2D: """limit_left limit_top limit_right limit_bottom position_smoothing_speed rotation_smoothing_speed
        drag_left_margin drag_top_margin drag_right_margin drag_bottom_margin rotation""",
    fw.Camera3D: "fov size near far",
}


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_what_is_not_finite_is_refused_where_it_is_set(bad):
    cases = [(kind, name, bad) for kind, names in NUMBERS.items() for name in names.split()]
    cases += [(fw.Camera2D, name, (1, bad)) for name in ("zoom", "offset", "position", "global_position", "scale")]
    for kind, name, value in cases:
        camera = kind()
        before = camera.get(name)
        with pytest.raises(ValueError, match=name.removeprefix("global_")):
            camera.set(name, value)
        assert camera.get(name) == before
