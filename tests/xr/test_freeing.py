from random import Random
from weakref import ref

import pytest

import framework as fw
from framework import Hand
from tests.support.garbage import leaving_no_cycles
from tests.support.xr import add_cube, add_panel, build_rig, listen

RIGHT = Hand.RIGHT
SIGNALS = {
    fw.XRPointer: ("hover_changed", "selected", "unselected"),
    fw.XRGrabber: ("grabbed", "released", "candidate_changed"),
    fw.XRGrabbable3D: ("grabbed", "released"),
    fw.XRController3D: ("tracking_changed", "button_pressed", "button_released", "visibility_changed"),
    fw.XROrigin3D: ("gaze_mode_changed",),
    fw.Button: ("mouse_entered", "mouse_exited", "button_down", "pressed"),
}


def play(driver, rig, turn=lambda: None):
    """Clicks, drags, grabs and loses a hand, with rays and then with gaze."""
    xr, cube, button = driver.xr, (1, 1.5, -1), (-0.25, 1.725, -2)
    for is_gazing in (False, True):
        if fw.is_instance_valid(rig):
            rig.set_gaze_mode(is_gazing)
        for target in (button, cube):
            for act, *arguments in (
                (xr.gaze_at, target),
                (xr.point_at, RIGHT, target),
                (xr.pinch, RIGHT),
                (xr.point_at, RIGHT, (0, 3, -2)),
                (xr.point_at, RIGHT, target),
                (xr.unpinch, RIGHT),
            ):
                act(*arguments)
                turn()
        xr.lose_tracking(RIGHT)
        xr.pose_hand(RIGHT)


def furnish(tree, driver):
    tree.root.add_child(fw.Camera3D())
    rig = build_rig(tree)
    rig.add_child(fw.XRHandMesh3D())
    add_panel(tree), add_cube(tree, (1, 1.5, -1))
    driver.xr.connect()
    return rig


@pytest.mark.parametrize("seed", range(40))
def test_anything_may_be_freed_between_frames_or_by_any_handler(tree, driver, seed):
    rig, random = furnish(tree, driver), Random(seed)

    def maybe_free(*_):
        if random.random() < 0.12 and (nodes := tree.root.walk()[1:]):
            random.choice(nodes).free()

    for node in tree.root.walk():
        for name in (name for kind, names in SIGNALS.items() if isinstance(node, kind) for name in names):
            getattr(node, name).connect(maybe_free)
    play(driver, rig, maybe_free)
    driver.xr.kill_runtime()
    nodes = tree.root.walk()
    assert all(map(fw.is_instance_valid, nodes)) and tree.get_node_count() == len(nodes)
    assert all(node.get_grabber() is None for node in nodes if isinstance(node, fw.XRGrabbable3D))


def test_a_freed_rig_is_in_no_cycle(tree, driver):
    def live():
        rig = furnish(tree, driver)
        play(driver, rig)
        driver.xr.pinch(RIGHT)
        rig.free()
        driver.xr.unpinch(RIGHT)
        return ref(rig)

    live()
    for node in tree.root.get_children():
        node.free()
    with leaving_no_cycles():
        assert live()() is None


def test_a_ray_and_a_hand_let_go_of_what_is_freed(tree, driver):
    rig = furnish(tree, driver)
    cube, ray, grabber = tree.root.get_child(-1), rig.rays[RIGHT], rig.grabbers[RIGHT]
    grabber.candidate_changed.connect(lambda _: None)
    driver.xr.point_at(RIGHT, cube)
    assert ray.get_hovered() is grabber.get_candidate() is cube
    hovered, candidates, gone = listen(ray.hover_changed), listen(grabber.candidate_changed), ref(cube)
    cube.free()
    del cube
    assert ray.get_hovered() is None
    driver.step()
    assert hovered == candidates == [None] and gone() is None


def test_a_ray_makes_its_beam_and_dot_again(tree, driver):
    ray = furnish(tree, driver).rays[RIGHT]
    driver.xr.point_at(RIGHT, (1, 1.5, -1))
    for child in ray.get_children():
        child.free()
    driver.step()
    assert ray.get_node("Beam").visible and ray.get_node("Dot").visible


def test_a_hand_cannot_take_hold_again_as_it_leaves(tree, driver):
    grabber = furnish(tree, driver).grabbers[RIGHT]
    cube = tree.root.get_child(-1)
    driver.xr.point_at(RIGHT, cube)
    assert grabber.grab()
    cube.released.connect(lambda hand, _: hand.grab())
    grabber.free()
    assert cube.get_grabber() is None
