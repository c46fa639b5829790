import pytest

import framework as fw
from framework import Hand
from tests.support.display import display  # noqa: F401
from tests.support.xr import listen


@pytest.fixture
def game():
    game = fw.Driver("demo/xr")
    game.scene.set_target_speed(0)
    game.xr.connect()
    return game


def test_the_trigger_shoots_once_past_three_quarters_from_this_frames_hand(game):
    shots = listen(game.scene.shot)
    game.tilt("xr/right_trigger", 0.75)
    assert not shots
    with game.together():
        game.tilt("xr/left_thumbstick", 0, -1)
        game.xr.pose_hand(Hand.RIGHT, (0.3, 1.2, -0.5))
        game.tilt("xr/right_trigger", 0.76)
    expected = game.scene.rig.position + fw.Vector3(0.3, 1.2, -0.5)
    game.tilt("xr/right_trigger", 1)
    assert expected.z < -0.5
    assert shots == [(expected, fw.Vector3.FORWARD)]


def test_a_hit_scores_and_the_target_comes_back(game):
    target = game.scene.targets[2]
    game.xr.point_at(Hand.RIGHT, target)
    game.tap("xr/right_trigger")
    game.wait_until(lambda: game.scene.options.score.text == "Score 1", timeout=1)
    assert not target.visible
    game.wait_until(lambda: target.visible, timeout=2)


def test_a_block_is_carried_falls_and_is_reset_from_the_panel_without_a_shot(game):
    block, shots = game.scene.blocks[0], listen(game.scene.shot)
    game.xr.reach(Hand.LEFT, block)
    game.press("xr/left_grip")
    game.xr.pose_hand(Hand.LEFT, (0, 1.5, 0))
    game.wait(0.3)
    game.release("xr/left_grip")
    game.wait(1)
    assert tuple(block.position) == pytest.approx((0, 0.1, 0), abs=0.01)
    game.xr.point_at(Hand.RIGHT, game.scene.options.reset)
    game.tap("xr/right_trigger")
    assert (block.position, shots) == (block.home, [])


def test_a_button_turns_gaze_on_and_a_look_and_a_pinch_turn_it_off(game):
    rig, switch = game.scene.rig, game.scene.options.gaze
    game.tap("xr/right_b")
    assert rig.get_gaze_mode() and switch.button_pressed
    game.xr.gaze_at(switch)
    game.xr.pinch(Hand.LEFT)
    game.xr.unpinch(Hand.LEFT)
    game.step()
    assert not rig.get_gaze_mode()


def test_it_plays_on_the_desktop_with_no_headset():
    game = fw.Driver("demo/xr")
    game.scene.set_target_speed(0)
    game.click(game.scene.rig.camera.unproject_position(game.scene.targets[1].position))
    game.wait_until(lambda: game.scene.score == 1, timeout=1)
    assert game.scene.hint.visible


@pytest.mark.window
def test_the_simulator_plays_it_in_a_real_window(display):  # noqa: F811
    with display.run("demo/xr", "--xr-sim") as game:
        game.eval("scene.set_target_speed(0)")
        game.move_mouse(*game.eval("tuple(scene.rig.camera.unproject_position(scene.targets[1].position))"))
        game.press("mouse/left")
        game.wait_until("scene.score == 1")
        game.release("mouse/left")
        game.tap("x")
        game.wait_until("scene.rig.get_gaze_mode()")
        assert "XR simulator" in game.output
