import json
from pathlib import Path

import pytest

import framework as fw
from tests.canvas.pictures import BLACK, GREEN, RED, at, bounds, coverage, solid, square
from tests.godot.replay import Player

TRACES = (Path(__file__).parent / "traces/camera.jsonl").read_text().splitlines()


@pytest.mark.parametrize("scenario", list(map(json.loads, TRACES)), ids=lambda scenario: scenario["name"])
def test_cameras_and_parallax_do_what_godot_did(scenario):
    assert Player(scenario).first_difference() is None


def test_the_picture_and_the_mouse_agree_through_a_camera(add, driver):
    sprite = add(square(RED, (510, 300)))
    add(fw.Camera2D(position=(500, 300), zoom=(2, 2)))
    assert bounds(driver) == (60, 30, 80, 50)
    driver.move_mouse((72, 40))
    assert sprite.get_global_mouse_position() == (511, 300)
    assert sprite.get_local_mouse_position() == (1, 0)
    assert add(fw.CanvasLayer()).add_child(fw.Node2D()).get_global_mouse_position() == (72, 40)


def test_the_next_enabled_camera_takes_over(add, tree):
    first, resting, third = add(fw.Camera2D()), add(fw.Camera2D(enabled=False)), add(fw.Camera2D())
    assert first.is_current()
    first.free()
    assert third.is_current()
    resting.make_current()
    resting.enabled = third.enabled = False
    assert tree.root.get_camera_2d() is None


def test_limits_hold_from_the_first_frame_and_for_a_top_left_camera(add, driver):
    smooth = add(fw.Camera2D(limit_left=0, limit_smoothed=True, position_smoothing_enabled=True))
    corner = add(fw.Camera2D(position=(500, 0), limit_right=300, anchor_mode=fw.AnchorMode.FIXED_TOP_LEFT))
    driver.step()
    assert (smooth.get_screen_center_position(), corner.get_screen_center_position()) == ((50, 0), (250, 40))


def test_reset_smoothing_jumps(add, driver):
    camera = add(fw.Camera2D(position_smoothing_enabled=True))
    driver.step()
    camera.position = (600, 0)
    driver.step()
    assert camera.get_screen_center_position().x == pytest.approx(50)
    camera.reset_smoothing()
    assert camera.get_screen_center_position().x == 600


def test_a_zoom_of_zero_is_refused():
    with pytest.raises(ValueError, match="zoom"):
        fw.Camera2D(zoom=(0, 1))


@pytest.mark.parametrize(("x", "zoom"), [(50, 1), (-7777, 1), (123456, 0.25)])
def test_a_repeating_parallax_fills_the_view_and_repeats_nothing_else(add, driver, x, zoom):
    add(fw.Parallax2D(scroll_scale=(0.5, 0.5), repeat_size=(30, 30))).add_child(
        fw.Sprite2D(texture=solid(RED, 30), centered=False)
    )
    add(square(GREEN, (x, 0), scale=(1 / zoom, 1 / zoom))).add_child(fw.Camera2D(zoom=(zoom, zoom)))
    assert sorted(driver.screenshot().getcolors()) == [(100, GREEN), (7900, RED)]


def test_parallax_scrolls_by_its_scale_and_drifts(add, driver):
    sky, camera = add(fw.Parallax2D(scroll_scale=(0.25, 0))), add(fw.Camera2D(position=(50, 40)))
    sky.add_child(square(RED, (50, 20)))
    camera.position += fw.Vector2(40, 500)
    assert bounds(driver) == (35, 15, 45, 25)
    sky.autoscroll = (0, 30)
    driver.wait(1)
    assert at(driver, (40, 50), (40, 20)) == [RED, BLACK]
    assert coverage(driver.screenshot()).sum() == 100


def test_a_notifier_follows_movement_the_camera_and_visibility(add, driver):
    ship, events = add(fw.Node2D(position=(-11, 40))), []
    notifier = ship.add_child(fw.VisibleOnScreenNotifier2D())
    notifier.screen_entered.connect(lambda: events.append("in"))
    notifier.screen_exited.connect(lambda: events.append("out"))
    changes = [
        (lambda: None, []),
        (lambda: ship.translate(fw.Vector2(2, 0)), ["in"]),
        (ship.hide, ["out"]),
        (ship.show, ["in"]),
        (lambda: add(fw.Camera2D(position=(200, 40))), ["out"]),
        (lambda: ship.set("scale", (20, 1)), ["in"]),
    ]
    for change, expected in changes:
        events.clear()
        change()
        driver.step(2)
        assert events == expected
    notifier.screen_exited.connect(ship.free)
    ship.scale = (1, 1)
    driver.step(2)
    assert not fw.is_instance_valid(ship)
