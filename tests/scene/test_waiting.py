"""Awaiting what has already happened, and what now never will."""

import gc
from functools import partial

import pytest

import framework as fw

pytestmark = pytest.mark.usefixtures("small_heap")


class Waiter(fw.Node2D):
    poked = fw.Signal[int]()

    async def wait(self, awaited):
        return "woke", await awaited

    async def act(self):
        await self.get_tree().create_timer(0.5)
        return 7

    def slide(self):
        tween = self.create_tween()
        tween.tween_property(self, "position:x", 100, 0.5)
        return tween

    def hear(self, *_): ...


@pytest.fixture
def waiter(tree):
    return tree.root.add_child(Waiter())


@pytest.fixture
def unit(tree):
    return tree.root.add_child(Waiter())


def paused_tween(node):
    node.kept = node.slide()
    node.kept.pause()
    return node.kept


def subtween(node):
    node.create_tween().tween_subtween(inner := node.slide())
    return inner


ENDS_WITH_ITS_NODE = {
    "task": lambda node: node.act(),
    "tween": lambda node: node.slide(),
    "tweener": lambda node: node.create_tween().tween_interval(0.5),
    "subtween": subtween,
}


@pytest.mark.parametrize("asked", ["before", "after"])
@pytest.mark.parametrize("kind", ["timer", *ENDS_WITH_ITS_NODE])
def test_awaiting_what_has_finished_goes_on_at_once(driver, waiter, unit, kind, asked):
    thing = driver.tree.create_timer(0.5) if kind == "timer" else ENDS_WITH_ITS_NODE[kind](unit)
    signal_of = partial(getattr, thing, "timeout" if kind == "timer" else "finished")
    early = signal_of() if asked == "before" else None
    driver.wait(1)
    result = "woke", 7 if kind == "task" else None
    assert waiter.wait(early or signal_of()).result == result
    assert kind == "tweener" or waiter.wait(thing).result == result


def test_a_step_that_is_done_can_be_awaited_while_its_tween_goes_on(driver, waiter):
    tween = waiter.create_tween()
    step, _ = tween.tween_interval(0.1), tween.tween_interval(9)
    driver.wait(0.5)
    assert waiter.wait(step.finished).is_done


@pytest.mark.parametrize("kind", ["step", "subtween"])
def test_what_a_loop_will_finish_again_is_waited_for(driver, waiter, kind):
    tween = waiter.create_tween().set_loops()
    part = tween.tween_interval(0.5) if kind == "step" else waiter.slide()
    if kind == "subtween":
        tween.tween_subtween(part)
    tween.tween_interval(0.5)
    driver.wait(0.75)
    task = waiter.wait(part.finished)
    assert not task.is_done
    driver.wait(1)
    assert task.is_done


def test_a_tween_that_is_played_again_is_waited_for_and_heard_again(driver, waiter):
    tween, heard = waiter.slide(), []
    tween.finished.connect(lambda: heard.append(1))
    driver.wait(1)
    tween.stop()
    tween.play()
    task = waiter.wait(tween.finished)
    assert not task.is_done
    driver.wait(1)
    assert task.is_done and heard == [1, 1]


def test_ready_is_waited_for_only_until_it_has_come(tree, waiter):
    class Parent(fw.Node):
        def _ready(self):
            self.task = waiter.wait(self.ready)
            assert not self.task.is_done

    parent = tree.root.add_child(Parent())
    assert parent.task.is_done and waiter.wait(parent.ready).is_done and waiter.wait(waiter.ready).is_done
    parent.request_ready()
    assert not waiter.wait(parent.ready).is_done


@pytest.mark.parametrize("through_signal", [False, True])
@pytest.mark.parametrize("kind", [*ENDS_WITH_ITS_NODE, "paused tween"])
def test_a_waiter_goes_on_when_the_node_of_a_task_or_tween_is_freed(driver, waiter, unit, kind, through_signal):
    thing = ENDS_WITH_ITS_NODE.get(kind, paused_tween)(unit)
    awaited = thing.finished if through_signal or kind == "tweener" else thing
    task = waiter.wait(awaited)
    driver.step(5)
    unit.queue_free()
    driver.step(2)
    assert task.result == ("woke", None) == waiter.wait(awaited).result


def test_a_waiter_goes_on_when_a_task_is_cancelled(driver, waiter, unit):
    task = waiter.wait(acting := unit.act())
    acting.cancel()
    driver.step()
    assert task.result == ("woke", None)


@pytest.mark.parametrize("freed", ["before", "meanwhile"])
@pytest.mark.parametrize("kind", [Waiter, fw.Object])
def test_awaiting_a_signal_of_what_is_freed_raises(driver, waiter, kind, freed):
    emitter = type("Emitter", (kind,), {"died": fw.Signal()})()
    with pytest.raises(fw.FreedError, match='"died" will never come'):
        if freed == "meanwhile":
            waiter.wait(emitter.died)
        emitter.free()
        driver.step()
        waiter.wait(emitter.died)


def test_a_freed_node_has_left_the_tree(waiter, unit):
    unit.free()
    assert waiter.wait(unit.tree_exited).result == waiter.wait(unit.tree_exiting).result == ("woke", None)


@pytest.mark.parametrize("how", ["free", "queue_free", "one by one", "change_scene"])
def test_a_waiter_that_goes_with_what_it_awaits_just_ends(driver, how):
    driver.tree.change_scene_to_node(scene := Waiter())
    child = scene.add_child(Waiter())
    tasks = scene.wait(child.poked), child.wait(scene.poked), scene.wait(child.slide())
    if how == "change_scene":
        scene.call_deferred(driver.tree.change_scene_to_node, fw.Node())
    elif how == "one by one":
        child.free()
        scene.queue_free()
    else:
        getattr(scene, how)()
    driver.step(3)
    assert [(each.is_done, each.result) for each in tasks] == [(True, None)] * 3


def test_killing_a_tween_cancels_its_waiter_and_not_that_ones_caller(driver, waiter, unit):
    tween = unit.slide()
    inner = unit.wait(tween.finished)
    outer = waiter.wait(inner)
    tween.kill()
    driver.step(2)
    assert (inner.is_done, inner.result, outer.result) == (True, None, ("woke", None))
    assert waiter.wait(tween).is_done


def test_a_waiter_can_catch_its_cancellation(driver, waiter):
    async def careful(tween):
        try:
            await tween
        except fw.CancelledError:
            return "cancelled"

    task = waiter.start_coroutine(careful(tween := waiter.slide()))
    tween.kill()
    driver.step()
    assert task.result == "cancelled"


def listen_to_tween(node, then=None, through=lambda listener, tween: listener):
    tween = node.create_tween()
    step = tween.tween_interval(0.01)
    for signal in tween.finished, tween.step_finished, step.finished:
        signal.connect(through(node.hear, tween))
    if then is not None:
        then(tween)


async def nothing(node):
    await node.get_tree().process_frame


SHORT_LIVED = {
    "timer": lambda node: node.get_tree().create_timer(0.01).timeout.connect(node.hear),
    "awaited timer": lambda node: node.wait(node.get_tree().create_timer(0.01)),
    "tween": listen_to_tween,
    "killed tween": partial(listen_to_tween, then=fw.Tween.kill),
    "stopped tween": partial(listen_to_tween, then=fw.Tween.stop),
    "tween that its listener holds": partial(listen_to_tween, through=partial),
    "task": lambda node: node.start_coroutine(nothing(node)).finished.connect(node.hear),
    "resource": lambda node: fw.Resource().changed.connect(node.hear),
}


@pytest.mark.parametrize("start", SHORT_LIVED.values(), ids=SHORT_LIVED)
def test_what_is_over_leaves_nothing_on_its_listener(driver, waiter, start):
    def count_after(rounds):
        for _ in range(rounds):
            start(waiter)
            driver.step()
        gc.collect()
        return len(gc.get_objects())

    before = count_after(5)
    assert count_after(300) - before < 100
