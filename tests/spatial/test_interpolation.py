"""Moves that are made in ticks, as the frames between them show them."""

from itertools import pairwise

import pytest

import framework as fw
from framework import Hand, Vector3
from framework.testing.xr import XRDriver
from tests.support.xr import add_cube, build_rig

FRAME = 1 / 144


class Walker(fw.Node3D):
    spin = 0.0

    def _physics_process(self, delta):
        self.position += Vector3.RIGHT * (6 * delta)
        if self.spin:
            self.rotate_y(self.spin * delta)


def shown_over(tree, node, frames=30):
    for _ in range(5):
        tree.step(FRAME)
    return [(tree.step(FRAME), node.get_global_transform_interpolated())[1] for _ in range(frames)]


def test_a_camera_on_a_body_moves_and_turns_evenly_at_144_hz(tree):
    camera = tree.root.add_child(Walker(spin=2, scale=(2, 2, 2))).add_child(fw.Camera3D())
    for before, after in pairwise(shown_over(tree, camera)):
        assert after.origin.x - before.origin.x == pytest.approx(6 * FRAME)
        assert after.basis.z.angle_to(before.basis.z) == pytest.approx(2 * FRAME, rel=0.01)
        assert after.basis.get_scale().is_equal_approx(Vector3.ONE * 2)
    assert camera.get_camera_transform().origin == after.origin != camera.global_position


@pytest.mark.parametrize("off", ["tree", "parent", "in step"])
def test_when_nothing_is_smoothed(tree, off):
    parent = tree.root.add_child(fw.Node3D())
    walker = parent.add_child(Walker())
    tree.physics_interpolation = off != "tree"
    if off == "parent":
        parent.physics_interpolation_mode = fw.PhysicsInterpolationMode.OFF
    for _ in range(9):
        tree.step(1 / 60 if off == "in step" else FRAME)
        assert walker.get_global_transform_interpolated() == walker.global_transform


def test_teleports_spawns_and_pauses_do_not_glide(tree):
    walker, spawned = tree.root.add_child(Walker()), fw.Node3D()

    def jump():
        walker.reset_physics_interpolation()
        walker.position = 100, 0, 0
        tree.root.add_child(spawned).position = 0, 50, 0

    tree.physics_stepped.connect(jump)
    tree.step(1.3 / 60)
    tree.physics_stepped.disconnect(jump)
    assert [each.get_global_transform_interpolated().origin for each in (walker, spawned)] == [(100, 0, 0), (0, 50, 0)]
    tree.step()
    tree.paused = True
    assert {each.origin for each in shown_over(tree, walker)} == {walker.position}


def test_mouse_look_never_lags(tree):
    walker = tree.root.add_child(Walker(spin=1))
    for _ in range(9):
        tree.process_frame.connect(look := lambda: walker.rotate_y(0.2))
        tree.step(FRAME)
        tree.process_frame.disconnect(look)
        assert walker.get_global_transform_interpolated().basis == walker.basis


def test_head_hands_and_what_they_hold_keep_their_places_on_a_gliding_rig(tree, driver):
    class Rig(Walker, fw.XROrigin3D): ...

    rig, cube = build_rig(tree, Rig), add_cube(tree, (0, 1, -1))
    rig.set_physics_process(False)
    driver.xr.reach(Hand.RIGHT, cube)
    driver.press("xr/right_grip")
    rig.set_physics_process(True)
    hands = XRDriver(tree, lambda: tree.step(FRAME))
    for frame in range(12):
        hands.pose_hand(Hand.RIGHT, (0, 1 + frame / 10, -1))
        to_rig = rig.get_global_transform_interpolated().affine_inverse()
        for node in rig.controllers[Hand.RIGHT], cube:
            assert (to_rig * node.get_global_transform_interpolated().origin).is_equal_approx(
                Vector3(0, 1 + frame / 10, -1)
            )
    assert to_rig != rig.global_transform.affine_inverse()
