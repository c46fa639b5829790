import gc
import weakref
from collections import Counter
from math import pi, radians

import pytest

import framework as fw
from framework import Hand, HandJoint, PoseKind, Quaternion, Tracker, TurnMode, Vector3, XRState
from framework.xr.feed import NO_HAND, HandReading, XRFeed
from framework.xr.hand_model import joints_from_pose, poses_from_joints
from framework.xr.pose import from_raw
from tests.support.xr import add_cube, build_rig, listen


def test_with_no_headset_poses_are_invalid_and_the_camera_stays_put(tree, driver):
    rig = build_rig(tree)
    rig.camera.position = (0, 2, 0)
    driver.step()
    poses = rig.get_head_pose(), rig.get_gaze_pose(), rig.get_hand_pose(Hand.LEFT)
    assert not any(pose.is_valid for pose in (*poses, rig.get_joint_pose(Hand.LEFT, HandJoint.PALM)))
    assert rig.camera.position == Vector3(0, 2, 0)
    assert not rig.controllers[Hand.LEFT].visible


def test_poses_are_in_world_space_on_a_moved_turned_and_scaled_rig(tree, driver):
    rig = build_rig(tree, position=(5, 0, 0), rotation=(0, pi / 2, 0), scale=(2, 2, 2))
    driver.xr.pose_hand(Hand.RIGHT, (0, 1, -1))
    hand = rig.get_hand_pose(Hand.RIGHT)
    assert hand.is_valid
    assert hand.position.is_equal_approx(Vector3(3, 2, 0))
    assert hand.forward.is_equal_approx(Vector3.LEFT)
    assert rig.controllers[Hand.RIGHT].global_position.is_equal_approx(hand.position)
    assert rig.camera.global_position.is_equal_approx(Vector3(5, 3.2, 0))


def test_a_controller_follows_the_pose_that_it_names_however_deep_it_is(tree):
    rig = build_rig(tree)
    holder = rig.add_child(fw.Node3D(position=(9, 9, 9)))
    grip = holder.add_child(fw.XRController3D(hand=Hand.LEFT, pose=PoseKind.GRIP))
    event = fw.InputEventXRTracking(left_aim=(0, 0, 0, 1, 1, 1, 1), left_grip=(0, 0, 0, 1, 2, 2, 2))
    tree.input.parse_input_event(event)
    tree.step()
    assert rig.controllers[Hand.LEFT].position == rig.get_hand_pose(Hand.LEFT).position == Vector3(1, 1, 1)
    assert grip.global_position == rig.get_hand_pose(Hand.LEFT, PoseKind.GRIP).position == Vector3(2, 2, 2)


def test_callbacks_and_late_nodes_see_this_frames_hand_on_this_frames_rig(tree, driver):
    seen = {}

    class Walker(fw.XROrigin3D):
        def _process(self, delta):
            self.position += Vector3(1, 0, 0)
            seen["early"] = self.get_hand_pose(Hand.RIGHT).position

    class Late(fw.Node):
        def _process(self, delta):
            seen["late"] = rig.controllers[Hand.RIGHT].global_position

    rig = build_rig(tree, Walker)
    rig.add_child(Late(process_priority=fw.TRACKED_POSE_STEP))
    tree.input.on_bool_pressed("xr_right_a", lambda: seen.update(callback=rig.get_hand_pose(Hand.RIGHT).position))
    driver.xr.pose_hand(Hand.RIGHT, (0, 1, 0))
    with driver.together():
        driver.xr.pose_hand(Hand.RIGHT, (0, 2, 0))
        driver.press("xr/right_a")
    assert seen == {"early": Vector3(2, 1, 0), "callback": Vector3(2, 2, 0), "late": Vector3(2, 2, 0)}


def test_tracking_goes_on_while_paused_and_turning_does_not(tree, driver):
    rig = build_rig(tree, turn_mode=TurnMode.SMOOTH)
    tree.paused = True
    driver.tilt("xr/right_thumbstick", 1)
    driver.xr.pose_head((1, 1, 1))
    assert rig.camera.global_position == Vector3(1, 1, 1)


def test_gaze_follows_the_eyes_and_otherwise_the_head(tree, driver):
    rig = build_rig(tree)
    driver.xr.look_at((-1, 1.6, 0))
    driver.xr.gaze_at((1, 1.6, 0))
    assert rig.get_gaze_pose().forward.is_equal_approx(Vector3.RIGHT)
    driver.xr.gaze_at(None)
    assert rig.get_gaze_pose().forward.is_equal_approx(Vector3.LEFT)


def test_a_snap_turn_happens_once_a_flick_about_the_head(tree, driver):
    rig = build_rig(tree, turn_mode=TurnMode.SNAP, position=(3, 0, 0))
    driver.xr.pose_head((1, 1.6, -1))
    for tilt, degrees in (0.6, 0), (0.9, -30), (1, -30), (0.5, -30), (0.9, -30), (0, -30), (1, -60), (-1, -30):
        driver.tilt("xr/right_thumbstick", tilt)
        driver.step(3)
        assert rig.rotation_degrees.y == pytest.approx(degrees)
        assert rig.camera.global_position.is_equal_approx(Vector3(4, 1.6, -1))


@pytest.mark.parametrize("rate", [30, 90])
def test_smooth_turning_has_one_speed_at_any_frame_rate(tree, driver, rate):
    rig = build_rig(tree, turn_mode=TurnMode.SMOOTH, turn_speed=radians(90))
    driver.tilt("xr/right_thumbstick", 0.15)
    assert rig.rotation.y == 0
    tree.input.parse_input_event(fw.InputEventXRMotion(axis=fw.XRAxis.RIGHT_THUMBSTICK_X, axis_value=-1))
    driver.step(rate // 2, 1 / rate)
    assert rig.rotation_degrees.y == pytest.approx(45)


@pytest.mark.parametrize("fault", ["lose_focus", "kill_runtime", "lose_tracking"])
def test_a_fault_cancels_actions_invalidates_poses_drops_and_signals(tree, driver, fault):
    rig, cube = build_rig(tree), add_cube(tree, (0, 1, -1))
    driver.xr.reach(Hand.RIGHT, cube)
    driver.press("xr/right_a", "xr/right_grip", "space")
    driver.tilt("xr/right_thumbstick", -0.8, 0.5)
    traces, drops = listen(tree.input_traced), listen(cube.released)
    server = rig.server
    tracking, unfocused, lost = listen(server.tracking_changed), listen(server.focus_lost), listen(server.session_lost)
    getattr(driver.xr, fault)(*[Hand.RIGHT] * (fault == "lose_tracking"))
    assert not tree.input.is_action_pressed("xr_right_a")
    assert not tree.input.get_float_action("xr_right_grip")
    assert not tree.input.get_vec2_action("xr_right_thumbstick")
    assert all(trace.event.canceled for trace in traces)
    assert sum(trace.event.is_action_released("xr_right_a") for trace in traces) == 1
    assert tree.input.is_key_pressed(fw.Key.SPACE)
    assert not rig.get_hand_pose(Hand.RIGHT).is_valid
    assert rig.get_head_pose().is_valid == rig.get_hand_pose(Hand.LEFT).is_valid == (fault == "lose_tracking")
    assert drops == [(rig.grabbers[Hand.RIGHT], True)]
    assert (Tracker.RIGHT_HAND, False) in tracking
    assert (len(unfocused), len(lost)) == {"lose_focus": (1, 0), "kill_runtime": (1, 1), "lose_tracking": (0, 0)}[fault]


def test_focus_can_come_back(tree, driver):
    rig = build_rig(tree)
    driver.xr.connect()
    states, changes = listen(rig.server.state_changed), listen(rig.controllers[Hand.LEFT].tracking_changed)
    driver.xr.lose_focus()
    driver.xr.connect()
    assert (states, changes) == ([XRState.UNFOCUSED, XRState.FOCUSED], [False, True])


def test_the_desktop_windows_focus_does_not_touch_the_headset(tree, driver):
    rig, cube = build_rig(tree), add_cube(tree, (0, 1, -1))
    driver.xr.reach(Hand.RIGHT, cube)
    driver.press("xr/right_grip")
    driver.lose_focus()
    assert rig.grabbers[Hand.RIGHT].get_held() is cube


def test_a_pinch_has_hysteresis_and_is_canceled_when_the_fingers_vanish(tree):
    feed, here = XRFeed(tree), (0, 0, 0, 1, 0, 0, 0)
    feed.set_state(XRState.FOCUSED)
    traces = listen(tree.input_traced)
    for gap, is_pinching in (0.03, False), (0.019, True), (0.03, True), (0.036, False), (0.01, True), (None, False):
        joints = () if gap is None else (*here * 10, *here[:6], gap, *here * 15)
        feed.update(here, (), NO_HAND, HandReading(here, here, joints))
        tree.step()
        assert tree.input.is_action_pressed("xr_right_select") == is_pinching
    assert [trace.event.canceled for trace in traces] == [False, False, False, True]


@pytest.mark.parametrize("hand", Hand)
def test_a_hand_with_only_joints_aims_from_the_shoulder_and_a_pinch_does_not_move_it(hand):
    head, palm = (0, 0, 0, 1, 0, 1.6, 0), (0, 0, 0, 1, 0.17 if hand else -0.17, 1.45, -0.5)
    aim, grip = poses_from_joints(hand, joints_from_pose(hand, palm, False), head)
    assert from_raw(aim).forward.angle_to(Vector3.FORWARD) < 0.05
    assert from_raw(grip).forward.is_equal_approx(Vector3.LEFT if hand else Vector3.RIGHT)  # towards the thumb
    assert poses_from_joints(hand, joints_from_pose(hand, palm, True), head)[0][4:] == pytest.approx(aim[4:], abs=0.02)


def test_the_hand_mesh_shows_only_a_bare_hand(tree, driver):
    rig = build_rig(tree)
    mesh = rig.add_child(fw.XRHandMesh3D(hand=Hand.LEFT))
    driver.xr.connect()
    assert not mesh.visible
    driver.xr.use_hands()
    tip = mesh.get_node("Joints").multimesh.get_instance_transform(HandJoint.INDEX_TIP).origin
    assert mesh.visible
    assert tip.is_equal_approx(rig.get_joint_pose(Hand.LEFT, HandJoint.INDEX_TIP).position)


def test_the_same_events_give_another_tree_the_same_game(tree, driver):
    rig, events = build_rig(tree), listen(tree.input.event_queued)
    driver.xr.pose_hand(Hand.LEFT, (1, 2, 3), Quaternion(Vector3.UP, 1))
    driver.xr.pinch(Hand.LEFT)
    twin = build_rig(other := fw.SceneTree())
    fw.Driver(other).send(*(type(event)(**event.get_properties()) for event in events))
    assert twin.get_hand_pose(Hand.LEFT) == rig.get_hand_pose(Hand.LEFT)
    assert other.input.is_action_pressed("xr_left_select")


@pytest.mark.parametrize(
    "wrong", [{"head": (1.0, 2.0, 3.0)}, {"eyes": (float("nan"),) * 7}, {"left_joints": (0.0,) * 7}]
)
def test_a_malformed_pose_is_refused_by_name(driver, wrong):
    build_rig(driver.tree)
    with pytest.raises(ValueError, match=f"{next(iter(wrong))} is"):
        driver.send(fw.InputEventXRTracking(**wrong))


def test_haptics_are_checked_and_passed_on(tree):
    rig = build_rig(tree)
    pulses = listen(rig.server.haptic_requested)
    rig.controllers[Hand.LEFT].trigger_haptic_pulse(1.0, 0.2)
    assert pulses == [(Hand.LEFT, 1.0, 0.2, 0.0)]
    for wrong in (2.0,), (float("nan"),), (0.5, -1):
        with pytest.raises(ValueError, match="amplitude from 0 to 1"):
            rig.controllers[Hand.LEFT].trigger_haptic_pulse(*wrong)


def test_nodes_in_the_wrong_place_say_where_they_belong(tree):
    with pytest.raises(ValueError, match="below an XROrigin3D"):
        fw.SceneTree().root.add_child(fw.XRCamera3D())
    with pytest.raises(ValueError, match="below an XRController3D"):
        build_rig(tree).add_child(fw.XRGrabber())


def test_a_freed_rig_is_collected_and_the_next_one_starts_tracked(tree, driver):
    rig = build_rig(tree)
    rig.set_gaze_mode(True)
    driver.xr.pinch(Hand.LEFT)
    gone = weakref.ref(rig)
    rig.free()
    del rig
    gc.collect()
    assert gone() is None
    assert build_rig(tree).get_head_pose().is_valid


def test_events_from_before_the_first_rig_are_not_lost(tree, driver):
    driver.send(fw.InputEventXRSession(state=fw.XRState.FOCUSED), fw.InputEventXRTracking(head=(0, 0, 0, 1, 1, 2, 3)))
    rig = build_rig(tree)
    driver.step()
    assert rig.server.state is fw.XRState.FOCUSED and rig.camera.position == (1, 2, 3)


def test_a_rig_that_arrives_late_is_posed_before_its_first_picture(tree, driver):
    driver.xr.pose_head((0, 1.7, 0))
    rig = build_rig(tree, position=(5, 0, 0))
    assert rig.camera.global_position == (5, 1.7, 0)
    assert rig.controllers[Hand.LEFT].is_visible_in_tree() and rig.controllers[Hand.LEFT].position.x == -0.2


def test_a_stick_that_was_over_before_a_new_rig_or_during_a_pause_is_no_flick(tree, driver):
    driver.tilt("xr/right_thumbstick", 1, 0)
    rig = build_rig(tree, turn_mode=fw.TurnMode.SNAP)
    driver.step()
    tree.paused = True
    driver.tilt("xr/right_thumbstick", -1, 0)
    tree.paused = False
    driver.step()
    assert rig.rotation.y == 0


@pytest.mark.parametrize("is_spectator", [False, True])
def test_the_headset_borrows_the_window_from_the_desktop_camera(tree, driver, is_spectator):
    desktop, rig = tree.root.add_child(fw.Camera3D(current=is_spectator)), build_rig(tree)
    driver.step()
    assert desktop.current
    driver.xr.lose_focus()
    driver.xr.connect()
    assert rig.camera.current != is_spectator
    driver.xr.kill_runtime()
    assert desktop.current


def test_a_controller_answers_to_godots_names(tree, driver):
    left = build_rig(tree).add_child(fw.XRController3D(tracker="left_hand"))
    pressed, released = listen(left.button_pressed), listen(left.button_released)
    driver.xr.connect()
    driver.tilt("xr/left_trigger", 0.5)
    driver.tilt("xr/left_thumbstick", 0, -1)
    assert (left.get_float("trigger"), left.get_vector2("primary"), left.get_is_active()) == (0.5, (0, 1), True)
    driver.press("xr/left_trigger", "xr/left_x", "xr/right_b")
    assert left.is_button_pressed("ax_button") and not left.is_button_pressed("by_button")
    driver.xr.lose_focus()
    assert sorted(pressed) == sorted(released) == ["ax_button", "trigger_click"]
    with pytest.raises(fw.UnknownNameError, match='did you mean "trigger"'):
        left.get_float("triger")


def test_a_duplicate_has_one_of_each_part_and_asks_its_own_nodes(tree, driver):
    rig = build_rig(tree)
    rig.add_child(fw.XRHandMesh3D())
    rig.rays[0].enabled_when = fw.NoneOf(rig.grabbers[0].is_enabled)
    driver.xr.use_hands()
    copy = tree.root.add_child(rig.duplicate())
    copy.grabbers[0].enabled = False
    rig.set_gaze_mode(True)
    driver.step()
    assert Counter(map(type, copy.walk())) == Counter(map(type, rig.walk()))
    assert [ray.is_enabled() for ray in (*rig.rays, *copy.rays)] == [False, False, True, True]
