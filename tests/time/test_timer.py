import gc
import tracemalloc
import weakref
from random import Random

import pytest

import framework as fw


@pytest.fixture
def log():
    return []


@pytest.fixture
def add(tree, log):
    def add(name, seconds, parent=tree.root, **properties):
        timer = parent.add_child(fw.Timer(name=name, wait_time=seconds, autostart=True, **properties))
        timer.timeout.connect(lambda: log.append(name))
        return timer

    return add


@pytest.mark.parametrize("wait", [0.004, 0.3, 7.0, 700.0])
def test_it_rounds_as_if_it_counted_every_frame(tree, add, log, wait):
    timer, left, timeouts, random = add("a", wait), wait, 0, Random(1)
    for frame in range(3000):
        tree.time_scale = random.choice([0, 0.3, 1, 1, 1, wait])
        delta = random.random() / 50
        tree.step(delta)
        left -= delta * tree.time_scale
        if left <= 1e-9:
            left, timeouts = max(left + wait, 0.0), timeouts + 1
        assert len(log) == timeouts
        if frame % 600 == 599:
            assert timer.time_left == left
    assert timeouts


def test_timeouts_come_by_priority_and_then_in_tree_order_among_animations(tree, add, log):
    early = tree.root.add_child(fw.Node())
    add("b", 0.1)
    tree.root.note = log.append
    animation = fw.Animation(calls={".": {0.3: ("note", "call")}})
    tree.root.add_child(fw.AnimationPlayer(animations={"go": animation}, autoplay="go"))
    add("c", 0.05, process_mode=fw.ProcessMode.ALWAYS)
    add("a", 0.4, early, ignore_time_scale=True)
    add("first", 0.45, process_priority=-1)
    tree.step(0)
    tree.step(0.5)
    assert log == ["first", "a", "b", "call", "c"]


def test_a_restart_from_a_timeout_counts_this_frame_only_if_its_turn_is_to_come(tree, add):
    before, middle, after, idle = (add(name, 9) for name in "abcd")
    idle.stop()
    middle.timeout.connect(lambda: [each.start(1) for each in (before, after, idle)])
    middle.start(0.1)
    tree.step(0.125)
    assert [each.time_left for each in (before, after, idle)] == [1, 0.875, 1]


def test_a_timeout_can_stop_free_or_pause_those_after_it(tree, add, log):
    first, stopped, freed, pausing, late, waiting = (add(name, 0.1) for name in "abcdef")
    add("always", 0.1, process_mode=fw.ProcessMode.ALWAYS)
    waiting.start(5)
    first.timeout.connect(lambda: (stopped.stop(), freed.free()))
    pausing.timeout.connect(lambda: setattr(tree, "paused", True))
    tree.step(0.125)
    assert (log, late.time_left, waiting.time_left) == (["a", "d", "always"], 0.1, 5)


def test_it_keeps_its_time_while_paused_disabled_or_outside_a_tree(tree, add, log):
    timer = add("a", 1)
    for holder, name, value in (timer, "paused", True), (tree, "paused", True), (timer, "process_mode", 4):
        tree.step(0.125)
        old = getattr(holder, name)
        setattr(holder, name, value)
        tree.step(5)
        setattr(holder, name, old)
    tree.root.remove_child(timer)
    tree.step(5)
    assert (timer.time_left, timer.is_stopped(), log) == (0.625, False, [])
    other = fw.SceneTree()
    other.root.add_child(timer)
    other.step(0.625)
    assert log == ["a"]


def test_changes_to_a_running_timer_apply(tree, add, log):
    timer = add("a", 1)
    timer.time_left, timer.wait_time = 0.25, 2
    tree.step(0.25)
    assert (log, timer.time_left) == (["a"], 2)
    tree.time_scale, timer.ignore_time_scale, timer.one_shot = 0, True, True
    tree.step(2)
    assert (log, timer.is_stopped()) == (["a", "a"], True)


def test_a_subclass_can_work_out_its_own_waits(tree):
    waits = iter([1, 2, 4])

    class Slowing(fw.Timer):
        wait_time = property(lambda _: next(waits))

    timer = tree.root.add_child(Slowing(autostart=True))
    tree.step(1)
    tree.step(2)
    assert timer.time_left == 4


def test_timers_go_on_after_a_listener_raises(tree, add, log):
    add("a", 0.1, one_shot=True).timeout.connect(lambda: 1 / 0)
    add("b", 0.1)
    with pytest.raises(ZeroDivisionError):
        tree.step(0.125)
    tree.step(0.125)
    assert log == ["a", "b"]


def test_tree_timers_come_by_time_and_then_as_they_were_made(tree, log):
    for name, seconds in ("c", 0.503), ("a", 0.501), ("b", 0.501), ("never", float("inf")), ("now", -1):
        tree.create_timer(seconds).timeout.connect(lambda name=name: log.append(name))
    tree.step(0.25)
    tree.step(30)
    assert log == ["now", "a", "b", "c"]


def test_restarting_every_frame_takes_no_memory(driver, add):
    timer = add("a", 100)
    tracemalloc.start()
    for _ in range(5000):
        timer.start()
        driver.tree.step()
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert grown < 50_000


def test_a_freed_timer_is_gone_at_once(tree, add):
    timer = add("a", 0.01)
    tree.step()
    reference = weakref.ref(timer)
    gc.collect()
    timer.free()
    del timer
    assert (reference(), gc.collect()) == (None, 0)


@pytest.mark.parametrize("leaves_with_parent", [False, True])
def test_a_timer_that_leaves_in_its_timeout_keeps_its_place_for_that_frame(tree, leaves_with_parent):
    first, middle, last = (tree.root.add_child(fw.Node()).add_child(fw.Timer(autostart=True)) for _ in range(3))

    def leave_and_restart():
        leaver = middle.get_parent() if leaves_with_parent else middle
        leaver.get_parent().remove_child(leaver)
        first.start()
        last.start()

    middle.timeout.connect(leave_and_restart)
    middle.start(0.01)
    tree.step(1 / 60)
    assert (first.time_left, last.time_left) == (1, 1 - 1 / 60)
