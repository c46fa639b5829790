"""A listener that raises leaves nothing held, selected or unheard."""

from contextlib import suppress

import pytest

import framework as fw
from tests.support.xr import add_cube, add_wall, build_rig, listen

RIGHT = fw.Hand.RIGHT
SIGNALS = {
    "cube": ["grabbed", "released"],
    "grabber": ["grabbed", "released", "candidate_changed"],
    "ray": ["hover_changed", "selected", "unselected"],
}


def play(breaks, ending):
    driver = fw.Driver()
    rig, errors = build_rig(driver.tree), []
    driver.xr.connect()
    driver.step()
    cube = add_cube(driver.tree, rig.get_hand_pose(RIGHT).position)
    add_wall(driver.tree, -3)
    nodes = {"cube": cube, "grabber": rig.grabbers[RIGHT], "ray": rig.rays[RIGHT]}

    def fail(*_):
        errors.append(breaks)
        raise KeyError("a bug")

    if breaks:
        getattr(nodes[breaks[0]], breaks[1]).connect(fail)
    heard = [listen(getattr(nodes[node], name)) for node, names in SIGNALS.items() for name in names]
    controls = "xr/right_grip", "xr/right_trigger"
    endings = {
        "let go": lambda: driver.release(*controls),
        "lose tracking": lambda: driver.xr.lose_tracking(RIGHT),
        "free the cube": cube.free,
        "free the hand": rig.controllers[RIGHT].free,
    }
    for act in driver.step, lambda: driver.press(*controls), endings[ending], driver.step, cube.free, rig.free:
        with suppress(KeyError):
            act()
    driver.step()
    assert bool(errors) == bool(breaks)
    return list(map(len, heard)), driver.tree.get_node_count()


@pytest.mark.parametrize("ending", ["let go", "lose tracking", "free the cube", "free the hand"])
@pytest.mark.parametrize("breaks", [(node, name) for node, names in SIGNALS.items() for name in names], ids=" ".join)
def test_every_signal_still_comes(breaks, ending):
    assert play(breaks, ending) == play(None, ending)
