from random import Random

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


def flail(game, moves, chance):
    """Seeded random play, with every fault."""
    scene = game.scene
    things = *scene.blocks, *scene.targets, scene.options.gaze, scene.options.smooth, scene.options.speed
    for _ in range(moves):
        hand, thing = chance.choice(list(Hand)), chance.choice(things)
        side, amount = f"xr/{hand.name}", chance.choice((0, 0, 0.5, 1))
        call, *arguments = chance.choice(
            [
                *((method, hand, thing) for method in (game.xr.point_at, game.xr.point_at, game.xr.reach)),
                *((method, hand) for method in (game.xr.pinch, game.xr.unpinch, game.xr.lose_tracking)),
                *((game.tilt, f"{side}_{control}", amount) for control in ("trigger", "trigger", "grip", "thumbstick")),
                (game.xr.pose_hand, hand, (chance.random(), 1.3, -0.4)),
                (game.xr.gaze_at, thing),
                (game.tap, "xr/right_b"),
                (game.xr.lose_focus if chance.random() < 0.2 else game.xr.connect,),
            ]
        )
        call(*arguments)


@pytest.mark.replay
def test_random_play_leaves_nothing_held_and_replays_exactly(tmp_path):
    project, file = fw.load_project("demo/xr"), tmp_path / "range.replay"
    game = fw.Driver(project.create_tree())
    with fw.Recorder(game.tree, file):
        shots = listen(game.scene.shot)
        flail(game, 600, Random(1))
        game.xr.kill_runtime()
    assert len(shots) > 3
    assert not game.input.is_anything_pressed()
    assert not any(block.get_grabber() for block in game.scene.blocks)
    playback = fw.Playback(file)
    playback.prepare(twin := project.create_empty_tree())
    project.start(twin)
    replayed = listen(twin.current_scene.shot)
    playback.play()
    assert replayed == shots
    assert [each.position for each in twin.current_scene.blocks] == [each.position for each in game.scene.blocks]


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
