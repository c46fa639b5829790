"""What the nodes below a rig know of it."""

import pytest

import framework as fw
from tests.support.xr import build_rig


def test_a_member_finds_its_rig_at_any_depth_in_a_tree_or_not(tree):
    rig, loose = build_rig(tree), fw.XROrigin3D()
    assert rig.rays[fw.Hand.LEFT].get_rig() is rig
    assert loose.add_child(fw.Node3D()).add_child(fw.XRController3D()).get_rig() is loose
    with pytest.raises(ValueError, match="below an XROrigin3D"):
        fw.XRController3D().get_rig()


def test_a_controller_has_tracking_data_while_its_hand_is_tracked(tree, driver):
    controllers = build_rig(tree).controllers
    for poses, tracked in (
        ({}, [False, False]),
        ({"left_aim": (0, 0, 0, 1, 1, 1, 1)}, [True, False]),
        ({}, [False, False]),
    ):
        driver.send(fw.InputEventXRTracking(**poses))
        assert [each.get_has_tracking_data() for each in controllers] == tracked
    assert not fw.XRController3D().get_has_tracking_data()
