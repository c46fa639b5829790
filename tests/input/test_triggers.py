import pytest

import framework as fw
from tests.support.probes import watch


def triggered(tree, **triggers):
    tree.input_map.add_action("act", bindings=["e", "pad/a"], triggers=fw.Triggers(**triggers))
    return watch(tree, "act")


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_hold_takes_the_same_time_at_any_frame_rate(tree, driver, rate):
    act = triggered(tree, hold=0.5)
    driver.press("e")
    driver.step(rate // 2 - 1, 1 / rate)
    assert act.events == ""
    assert tree.input.get_hold_progress("act") == pytest.approx(1 - 2 / rate)
    driver.step(1, 1 / rate)
    assert (act.events, tree.input.get_hold_progress("act")) == ("+", 1)
    driver.release("e")
    assert (act.events, act.frames, tree.input.get_hold_progress("act")) == ("+-", "+-", 0)


def test_tap_and_hold_can_share_a_key(tree, driver):
    tap = triggered(tree, tap=0.2)
    tree.input_map.add_action("long", bindings="e", triggers=fw.Triggers(hold=0.3))
    long = watch(tree, "long")
    driver.hold("e", 0.1)
    assert (tap.ticks, long.ticks) == ("+-", "")
    driver.hold("e", 0.4)
    assert (tap.ticks, long.ticks) == ("+-", "+-")


def test_a_canceled_press_is_no_tap(tree, driver):
    act = triggered(tree, tap=0.2)
    driver.press("e")
    driver.lose_focus()
    assert act.events == ""


def test_double_tap(tree, driver):
    act = triggered(tree, double_tap=0.25)
    driver.tap("e")
    driver.wait(0.3)
    driver.tap("e")
    assert act.events == ""
    driver.press("e")
    assert tree.input.is_action_pressed("act")
    driver.release("e")
    driver.tap("e")
    assert act.events == "+-"


def test_repeat_is_steady_and_stops(tree, driver):
    act = triggered(tree, repeat=0.1, repeat_delay=0.3)
    driver.press("e")
    driver.wait(0.28)
    assert act.events == "+"
    driver.wait(0.72)
    driver.release("e")
    driver.wait(1)
    assert act.events == "+-" * 9


def test_toggle(tree, driver):
    act = triggered(tree, toggle=True)
    driver.tap("e")
    driver.wait(1)
    assert tree.input.is_action_pressed("act")
    driver.tap("pad/a")
    assert act.events == act.ticks == "+-"


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda driver: driver.lose_focus(),
        lambda driver: driver.unplug(0),
        lambda driver: driver.input.release_all(),
        lambda driver: driver.input.push_context("menu"),
        lambda driver: driver.tree.input_map.action_erase_events("act"),
        lambda driver: driver.tree.input_map.action_set_triggers("act", fw.Triggers()),
    ],
)
def test_a_toggle_is_never_left_stuck(tree, driver, interrupt):
    tree.input_map.add_context("menu", blocking=True)
    act = triggered(tree, toggle=True)
    driver.tap("pad/a")
    interrupt(driver)
    driver.step()
    assert act.events == "+x" and not tree.input.is_action_pressed("act")


def test_triggers_that_exclude_each_other_are_refused(tree):
    with pytest.raises(ValueError, match="hold and tap"):
        triggered(tree, hold=1, tap=1)
