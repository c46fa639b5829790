import pytest

import framework as fw
from framework import Hand, Vector3, XRState
from framework.xr.simulator import XRSimulator
from tests.support.xr import add_cube, add_panel, build_rig, listen


class Desk(fw.Driver):
    """A driver whose keyboard and mouse go through the simulator, as a window's do."""

    def __init__(self, tree):
        super().__init__(tree)
        self.rig, self.simulator = build_rig(tree), XRSimulator(tree)
        self.step()

    def send(self, *events):
        for event in events:
            self.simulator.send(event)
        super().send()

    def step(self, frames=1, delta=1 / 60):
        for _ in range(frames):
            self.simulator.update(delta)
            super().step(1, delta)

    def aim(self, point):
        self.move_mouse(self.rig.camera.unproject_position(point))


@pytest.fixture
def desk(tree):
    return Desk(tree)


@pytest.mark.parametrize(
    ("control", "action"),
    [
        ("mouse/left", "trigger"),
        ("f", "grip"),
        ("z", "a"),
        ("x", "b"),
        ("m", "menu"),
        ("c", "thumbstick_click"),
        ("left", "thumbstick"),
    ],
)
def test_its_controls_reach_the_game_as_xr_events_only(tree, desk, control, action):
    events = listen(tree.input.event_queued)
    desk.press(control)
    assert tree.input.is_action_pressed(f"xr_right_{action}")
    desk.release(control)
    assert not tree.input.is_anything_pressed()
    assert all(type(event).__name__.startswith("InputEventXR") for event in events)


def test_other_keys_shortcuts_and_typing_pass_through(tree, desk):
    desk.press("space", "ctrl+s")
    assert tree.input.is_key_pressed(fw.Key.SPACE) and tree.input.is_key_pressed(fw.Key.S)
    desk.release("space", "ctrl+s")
    field = tree.root.add_child(fw.LineEdit())
    field.grab_focus()
    desk.type("wasd")
    assert field.text == "wasd"
    assert desk.rig.get_head_pose().position == Vector3(0, 1.6, 0)


def test_looking_and_walking(desk):
    desk.press("mouse/right")
    desk.look((393, 0))
    desk.release("mouse/right")
    desk.hold("w", 1)
    assert tuple(desk.rig.get_head_pose().position) == pytest.approx((1.5, 1.6, 0), abs=0.01)


@pytest.mark.parametrize("keys", [(), ("tab",), ("h",)], ids=["right", "left", "bare"])
def test_the_hand_points_at_what_is_under_the_mouse(tree, desk, keys):
    panel = add_panel(tree)
    desk.tap(*keys)
    desk.aim(panel.point_to_global(fw.Vector2(100, 60)))
    with desk.together():
        desk.tap("mouse/left")
    desk.step()
    assert len(panel.clicks) == 1


def test_a_tap_shorter_than_a_frame_lasts_for_one_as_in_a_headset(tree, desk):
    desk.rig.turn_mode = fw.TurnMode.SNAP
    with desk.together():
        desk.tap("mouse/left", "left")
    assert tree.input.get_float_action("xr_right_trigger") == 1 and desk.rig.rotation.y > 0
    desk.step()
    assert not tree.input.is_anything_pressed()


def test_the_eyes_follow_the_mouse_until_eye_tracking_is_off(tree, desk):
    panel = add_panel(tree, (1, 1.5, -2))
    desk.rig.set_gaze_mode(True)
    desk.aim(panel.point_to_global(fw.Vector2(100, 60)))
    desk.tap("h", "mouse/left", "g", "mouse/left")
    assert len(panel.clicks) == 1


def test_the_wheel_reaches_out_for_a_near_grab(tree, desk):
    cube = add_cube(tree, (0.2, 1.35, -0.9))
    desk.aim(cube.position)
    desk.send(
        fw.InputEventMouseButton(button_index=fw.MouseButton.WHEEL_UP, pressed=True, factor=8, position=desk._pointer)
    )
    desk.press("f")
    assert desk.rig.grabbers[Hand.RIGHT].get_grab_kind() is fw.GrabKind.NEAR


def test_faults_can_be_tried_and_the_window_losing_focus_lets_go(tree, desk):
    desk.tap("t")
    assert not desk.rig.get_hand_pose(Hand.RIGHT).is_valid
    desk.tap("t", "p")
    assert desk.rig.server.state is XRState.UNFOCUSED
    desk.tap("p")
    desk.press("z")
    assert tree.input.is_action_pressed("xr_right_a")
    desk.lose_focus()
    assert not tree.input.is_action_pressed("xr_right_a")
