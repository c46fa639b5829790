"""Input and poses from a real OpenXR runtime."""

import pytest

import framework as fw
from framework import Hand, HandJoint, PoseKind, Quaternion, Vector3, XRState
from framework.platform.openxr import open_session
from framework.platform.openxr.profiles import PROFILES
from tests.support.monado import monado  # noqa: F401
from tests.support.xr import add_panel, build_rig, listen

pytestmark = pytest.mark.xr


class Game:
    def __init__(self, tree, monado, **options):  # noqa: F811
        self.tree, self.monado, self.session = tree, monado, open_session(tree, **options)
        self.server = tree.service(fw.XRServer)

    def frame(self):
        self.monado.send()
        self.session.begin_frame()
        self.tree.step()
        self.session.end_frame()

    def run_until(self, condition):
        assert any(self.frame() or condition() for _ in range(500))


@pytest.fixture
def start(monado):  # noqa: F811
    games = []

    def start(tree, **options):
        games.append(game := Game(tree, monado, **options))
        game.run_until(lambda: game.server.state is XRState.FOCUSED)
        game.frame()
        return game

    yield start
    for game in games:
        game.session.close()


def held(tree):
    return {name for button in fw.XRButton if tree.input.is_action_pressed(name := f"xr_{button.name.lower()}")}


@pytest.mark.parametrize("profile", ["valve/index_controller", "oculus/touch_controller"])
def test_every_built_in_action_reads_back(tree, start, profile):
    game = start(tree, profiles=[profile])
    left, right = game.monado.left, game.monado.right
    assert game.session.actions.get_profile(Hand.LEFT) == profile
    left.trigger, left.grip, left.stick = 0.25, 0.5, (-0.5, 0.75)
    right.trigger, right.grip, right.stick = 0.875, 0.125, (0.625, -0.25)
    game.frame()
    names = "xr_left_trigger", "xr_left_grip", "xr_right_trigger", "xr_right_grip"
    assert [tree.input.get_float_action(name) for name in names] == [0.25, 0.5, 0.875, 0.125]
    assert tuple(tree.input.get_vec2_action("xr_left_thumbstick")) == pytest.approx((-0.5, -0.75))
    assert tuple(tree.input.get_vec2_action("xr_right_thumbstick")) == pytest.approx((0.625, 0.25))
    for controller, side, buttons in (left, "left", "xy"), (right, "right", "ab"):
        for field, name in zip(
            ("a", "b", "system", "stick_click"), (*buttons, "menu", "thumbstick_click"), strict=True
        ):
            setattr(controller, field, True)
            game.frame()
            assert held(tree) == {f"xr_{side}_{name}"}
            setattr(controller, field, False)
    game.frame()
    assert not held(tree)


def test_the_simple_controller_has_a_trigger_and_a_menu_button(tree, start):
    game = start(tree, profiles=["khr/simple_controller"])
    game.monado.right.trigger, game.monado.left.b = 1.0, True  # Monado's B stands in for the menu button
    game.frame()
    assert tree.input.get_float_action("xr_right_trigger") == 1
    assert held(tree) == {"xr_left_menu"}


def test_the_runtime_accepts_every_profile_at_once(tree, start):
    assert start(tree).session.actions.get_profile(Hand.RIGHT) in PROFILES


def test_a_games_own_bindings_and_contexts_work(tree, start):
    tree.input_map.add_action("jump")
    tree.input_map.action_add_event("jump", "xr/right_a")
    tree.input_map.add_context("driving")
    tree.input_map.add_action("brake", context="driving")
    tree.input_map.set_bindings({fw.BindingSlot("brake", "driving"): ["xr/left_trigger"]})
    game = start(tree)
    game.monado.right.a = True
    game.frame()
    assert tree.input.is_action_pressed("jump")
    tree.input.push_context("driving")
    game.monado.left.trigger = 1.0
    game.frame()
    assert tree.input.is_action_pressed("brake")


def test_every_pose_reads_back_in_world_space(tree, start):
    rig = build_rig(tree, position=(10, 0, 0), rotation_degrees=(0, 90, 0))
    game = start(tree)
    game.monado.head_position, game.monado.head_orientation = (0.1, 1.7, -0.2), (0, 0.6, 0, 0.8)
    game.monado.left.orientation, game.monado.right.orientation = (0.6, 0, 0, 0.8), (0, 0, 0.6, 0.8)
    game.frame()
    expected = [
        (rig.get_head_pose(), (9.8, 1.7, -0.1), (0, 0.6, 0, 0.8)),
        (rig.get_gaze_pose(), (9.8, 1.7, -0.1), (0, 0.6, 0, 0.8)),
        *((rig.get_hand_pose(Hand.LEFT, kind), (9.6, 1.3, 0.2), (0.6, 0, 0, 0.8)) for kind in PoseKind),
        *((rig.get_hand_pose(Hand.RIGHT, kind), (9.6, 1.3, -0.2), (0, 0, 0.6, 0.8)) for kind in PoseKind),
    ]
    for pose, position, orientation in expected:
        assert pose.is_valid
        assert tuple(pose.position) == pytest.approx(position, abs=1e-5)
        assert pose.orientation.angle_to(rig.quaternion * Quaternion(*orientation)) < 1e-3
    assert rig.camera.global_position.is_equal_approx(rig.get_head_pose().position)


def test_the_demo_fires_from_the_right_hand(start):
    tree = fw.load_project("demo/xr").create_tree()
    game, scene = start(tree), tree.current_scene
    shots = listen(scene.shot)
    scene.rig.position = (1, 0, 2)
    game.monado.right.trigger = 0.7
    game.frame()
    assert not shots
    game.monado.right.position, game.monado.right.orientation = (0.25, 1.5, -0.5), (0, -0.6, 0, 0.8)
    game.monado.right.trigger = 0.8
    game.frame()
    game.frame()
    [(origin, direction)] = shots
    assert origin.is_equal_approx(Vector3(1.25, 1.5, 1.5))
    assert tuple(direction) == pytest.approx((0.96, 0, -0.28), abs=1e-5)


@pytest.mark.parametrize("hand", Hand)
def test_curling_finger_and_thumb_pinches(tree, start, hand):
    rig, game = build_rig(tree), start(tree)
    controller = game.monado.right if hand else game.monado.left
    controller.has_joints = True
    game.frame()
    assert all(rig.get_joint_pose(hand, joint).is_valid for joint in HandJoint)
    assert not rig.has_hand_joints(Hand(1 - hand))
    assert rig.get_joint_pose(hand, HandJoint.PALM).position.distance_to(rig.get_hand_pose(hand).position) < 0.15
    assert not held(tree)
    rig.set_gaze_mode(True)
    controller.index_curl, controller.thumb_curl = 1.0, 0.9
    game.frame()
    assert held(tree) == {f"xr_{hand.name.lower()}_select"}
    assert rig.gaze_interactor.get_selecting_hand() is hand
    controller.index_curl = controller.thumb_curl = 0.0
    game.frame()
    assert not held(tree)


def test_a_controller_that_goes_dark_cancels_its_own_controls(tree, start):
    rig, game = build_rig(tree), start(tree)
    game.monado.left.a = game.monado.right.a = True
    game.frame()
    changes, traces = listen(game.server.tracking_changed), listen(tree.input_traced)
    game.monado.right.is_active = False
    game.frame()
    assert held(tree) == {"xr_left_x"}
    assert [trace.event.canceled for trace in traces if trace.event.is_released()] == [True]
    assert changes == [(fw.Tracker.RIGHT_HAND, False)]
    assert not rig.get_hand_pose(Hand.RIGHT).is_valid


def test_a_controllers_ray_clicks_a_panel(tree, start):
    build_rig(tree)
    panel, game = add_panel(tree), start(tree)
    game.monado.right.position = -0.25, 1.725, -0.4
    for game.monado.right.trigger in 0.0, 0.3, 1.0, 0.0:
        game.frame()
    assert len(panel.clicks) == 1


def test_gaze_follows_the_head_while_an_eye_tracker_gives_nothing(tree, start, monkeypatch):
    # Monado takes the eye gaze bindings, but has no eye tracker to script.
    answer = property(lambda _: True, lambda *_: None)
    monkeypatch.setattr("framework.platform.openxr.runtime.Runtime.tracks_eyes", answer, raising=False)
    rig, game = build_rig(tree), start(tree)
    assert "eye_gaze" in game.session.actions.by_name
    assert not game.server.is_tracked(fw.Tracker.EYES)
    assert rig.get_gaze_pose().is_valid and rig.get_gaze_pose() == rig.get_head_pose()


def test_a_runtime_that_knows_no_floor_puts_the_player_at_standing_height(tree, start, monkeypatch):
    monkeypatch.setattr("xr.enumerate_reference_spaces", lambda _: [])
    rig = build_rig(tree)
    start(tree)
    assert rig.get_head_pose().position.is_equal_approx(Vector3(0, 1.6, 0))


def test_the_runtime_takes_haptic_pulses(tree, start):
    rig, game = build_rig(tree), start(tree)
    for arguments in (), (1.0, 0.0), (0.3, 2.0, 160), (0.0,):
        rig.controllers[Hand.LEFT].trigger_haptic_pulse(*arguments)
        game.frame()
    assert game.server.state is XRState.FOCUSED  # a refused call would have lost the session


def test_quitting_from_the_runtime_winds_the_session_down(tree, start):
    game = start(tree)
    states = listen(game.server.state_changed)
    game.monado.right.a = True
    game.frame()
    game.session.request_exit()
    game.run_until(lambda: not game.session.is_open)
    assert states == [XRState.UNFOCUSED, XRState.INACTIVE]
    assert not held(tree)
    assert tree.exit_code == 0


def test_a_second_session_can_follow_the_first(tree, start):
    start(tree).session.close()
    tree.step()
    game = start(tree)
    game.monado.left.grip = 0.5
    game.frame()
    assert tree.input.get_float_action("xr_left_grip") == 0.5
