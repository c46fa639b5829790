"""XR. The two `xr_reads` workloads need a runtime, so they exist only inside tests/xr/monado-box."""

import os
from contextlib import closing, contextmanager
from itertools import count
from math import sin

import framework as fw
from framework.xr.virtual import VirtualHeadset
from tests.benchmarks.harness import best, workload
from tests.support.xr import add_cube, add_panel, build_rig


@workload(10, 100, 1000)
def xr_frame(size):
    """A frame of a rig with two moving rays and grabbers, a panel, and that many things to highlight for grabbing."""
    tree = fw.SceneTree()
    rig, panel, headset, frames = build_rig(tree), add_panel(tree), VirtualHeadset(tree), count()
    for grabber in rig.grabbers:
        grabber.candidate_changed.connect(lambda _: None)
    for each in range(size):
        add_cube(tree, (each % 32 - 16.3, 0.3 + each % 3, -3 - each // 32))

    def frame():
        sway = 0.05 * sin(next(frames))
        for hand, yaw in zip(headset.hands, (0.6, 0.0), strict=True):
            hand.pose = hand.pose._replace(orientation=fw.Quaternion(fw.Vector3.UP, yaw + sway))
        headset.send()
        tree.step(1 / 90)

    time = best(frame)
    assert rig.rays[fw.Hand.RIGHT].get_hovered() is panel
    return time


@contextmanager
def focused_session(hands):
    from framework.platform.openxr import open_session
    from tests.support.monado import Monado

    monado, tree = Monado(), fw.SceneTree()
    monado.right.trigger, monado.left.has_joints, monado.right.has_joints = 0.5, hands > 0, hands > 1
    monado.send()
    with closing(open_session(tree)) as session:
        while not tree.input.get_float_action("xr_right_trigger"):
            session.begin_frame()
            tree.step()
        yield tree, session


if "MONADO_PID" in os.environ:

    @workload(0)
    def xr_reads(size):
        """Syncing, 14 controls and 5 poses, through to the dispatched event."""
        with focused_session(size) as (tree, session):
            reader, now = session.reader, session.now()
            reader._joints = []  # pyopenxr has no working high-level call to compare them with

            def read():
                reader._feed._poses = {}  # as if the head had moved, which a real one always has
                reader.read(now)
                tree.input.flush_buffered_events()

            time = best(read)
            tree.step()
            assert tree.service(fw.XRServer).is_tracked(fw.Tracker.RIGHT_HAND)
            return time

    @workload(0)
    def xr_reads_high_level(size):
        """The same reads into Python values through pyopenxr's high-level calls, with no events."""
        import xr

        with focused_session(size) as (_, session):
            handle, actions, stage, now = session.handle, session.actions, session.stage, session.now()
            getters = dict.fromkeys(("primary", "secondary", "menu", "thumbstick_click"), xr.get_action_state_boolean)
            getters |= dict.fromkeys(("trigger", "grip"), xr.get_action_state_float)
            getters |= {"thumbstick": xr.get_action_state_vector2f}

            def read():
                xr.sync_actions(handle, xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(actions.set)]))
                values = [
                    get(handle, xr.ActionStateGetInfo(actions.by_name[name], hand)).current_state
                    for hand in actions.hands
                    for name, get in getters.items()
                ]
                located = [xr.locate_space(space, stage, now) for space in session.reader.spaces]
                return values, [(*at.pose.orientation, *at.pose.position) for at in located if at.location_flags]

            values, poses = read()
            assert 0.5 in values[7:] and len(poses) == 5
            return best(read)
