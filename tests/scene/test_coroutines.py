from functools import wraps

import pytest

import framework as fw


class Door(fw.Node):
    knocked = fw.Signal[str]()

    async def _ready(self):
        self.log = ["waiting"]
        try:
            self.log.append(await self.knocked)
            self.log.append(await self.swing())
        finally:
            self.log.append("ended")

    async def swing(self):
        await self.get_tree().create_timer(1).timeout
        return "open"


def test_await_gives_what_was_emitted(tree, driver):
    door = tree.root.add_child(Door())
    door.knocked.emit("hello")
    driver.step(59)
    assert door.log == ["waiting", "hello"]
    driver.step()
    assert door.log == ["waiting", "hello", "open", "ended"]


def test_a_coroutine_rests_while_its_node_is_paused(tree, driver):
    door = tree.root.add_child(Door())
    tree.paused = True
    door.knocked.emit("hello")
    driver.step(5)
    assert door.log == ["waiting"]
    tree.paused = False
    driver.step()
    assert door.log == ["waiting", "hello"]


def test_a_coroutine_dies_with_its_node(tree, driver):
    door = tree.root.add_child(Door())
    door.knocked.emit("hello")
    door.free()
    driver.wait(2)
    assert door.log == ["waiting", "hello", "ended"]


def test_an_async_hook_can_await_its_parent_class(tree):
    class Gate(Door):
        async def _ready(self):
            await super()._ready()
            self.free()

    gate = tree.root.add_child(Gate())
    gate.knocked.emit("hello")
    tree.step(1)
    assert not fw.is_instance_valid(gate)


def test_an_async_method_can_be_a_listener_and_its_errors_surface(tree):
    class Bomb(fw.Node):
        async def light(self):
            await self.get_tree().process_frame
            raise ValueError("bang")

    fuse = fw.Signal()
    fuse.connect(tree.root.add_child(Bomb()).light)
    fuse.emit()
    with pytest.raises(ValueError, match="bang"):
        tree.step()


class Worker(fw.Node):
    """Its methods write what they reach in `log`."""

    def __init__(self, **properties):
        super().__init__(**properties)
        self.log = []

    async def work(self, seconds=0.1, *, result="done"):
        self.log.append("began")
        await self.get_tree().create_timer(seconds)
        self.log.append("ended")
        return result

    async def fail(self):
        await self.get_tree().create_timer(0.1)
        raise KeyError("lost")

    async def call(self, method):
        self.log.append(await method())

    async def catch(self, method):
        try:
            await method()
        except KeyError:
            self.log.append("caught")


@pytest.fixture
def first(tree):
    return tree.root.add_child(Worker())


@pytest.fixture
def second(tree):
    return tree.root.add_child(Worker())


def test_calling_an_async_method_starts_it(driver, first):
    task = first.work(result=7)
    assert first.log == ["began"] and not task.is_done
    driver.wait(0.1)
    assert first.log == ["began", "ended"] and (task.is_done, task.result) == (True, 7)


@pytest.mark.parametrize("home", ["mixin before", "mixin after", "private", "rpc", "decorated"])
def test_every_kind_of_async_method_starts(driver, home):
    async def blink(self):
        await self.get_tree().process_frame
        self.has_blinked = True

    def passing_on(method):
        return wraps(method)(lambda self: method(self))

    mixin = type("Blinking", (), {"blink": blink})
    kind = {
        "mixin before": type("Lamp", (mixin, fw.Node), {}),
        "mixin after": type("Lamp", (fw.Node, mixin), {}),
        "private": type("Lamp", (fw.Node,), {"_blink": blink, "blink": lambda self: self._blink()}),
        "rpc": type("Lamp", (fw.Node,), {"blink": fw.rpc(blink)}),
        "decorated": type("Lamp", (fw.Node,), {"blink": passing_on(blink)}),
    }[home]
    lamp = driver.tree.root.add_child(kind())
    lamp.blink()
    driver.step(2)
    assert lamp.has_blinked


def test_a_group_call_starts_async_methods(driver, first):
    first.add_to_group("workers")
    driver.tree.call_group("workers", "work")
    driver.wait(0.1)
    assert first.log == ["began", "ended"]


def test_an_autoloads_fade_outlives_the_scene_that_awaited_it(driver):
    class Fader(Worker):
        async def go(self):
            await self.work()
            self.get_tree().change_scene_to_node(fw.Node())
            await self.work()

    fader = driver.tree.root.add_child(Fader())
    driver.tree.change_scene_to_node(title := Worker())
    title.call(fader.go)
    driver.wait(1)
    assert fader.log == ["began", "ended"] * 2 and title.log == []


@pytest.mark.parametrize(("freed", "log"), [("taker", ["began"]), ("method's", ["began", "ended"])])
def test_start_coroutine_makes_a_task_its_nodes(driver, first, second, freed, log):
    async def work():
        second.log.append("began")
        await driver.tree.create_timer(0.1)
        second.log.append("ended")

    first.start_coroutine(second.call(work))
    (first if freed == "taker" else second).free()
    driver.wait(1)
    assert second.log[:2] == log


def test_cancelling_stops_the_methods_that_it_called_but_not_other_tasks(driver, first, second):
    first.call(first.work).cancel()
    other = second.work()
    first.call(lambda: other).cancel()
    first.call(lambda: second.start_coroutine(second.work())).cancel()
    driver.wait(1)
    assert first.log == ["began"] and second.log == ["began", "began", "ended", "ended"]


def test_an_error_goes_to_every_waiter_and_to_later_ones(driver, first, second):
    task = second.fail()
    first.catch(lambda: task)
    first.catch(lambda: task.finished)
    driver.wait(0.2)
    first.catch(lambda: task)
    assert first.log == ["caught"] * 3 and task.is_done


@pytest.mark.parametrize("waiter", ["none", "freed", "paused", "careless"])
def test_an_error_that_nobody_catches_ends_the_frame(driver, first, second, waiter):
    second.fail() if waiter == "none" else first.call(second.fail)
    if waiter == "freed":
        first.free()
    elif waiter == "paused":
        first.process_mode = fw.ProcessMode.DISABLED
    with pytest.raises(KeyError, match="lost"):
        driver.wait(0.1)
    driver.step(2)


def test_a_method_that_frees_its_node_still_returns_to_its_callers(driver, first):
    class Question(Worker):
        async def ask(self):
            await self.work()
            self.free()
            return "yes"

        async def run(self):
            answer = await self.ask()
            first.log.append("heard")
            return answer

    first.call(driver.tree.root.add_child(Question()).run)
    driver.wait(0.1)
    assert first.log == ["heard", "yes"]


def test_a_coroutine_whose_node_another_method_frees_stops(driver, first):
    class Reaper(Worker):
        async def reap(self):
            await self.work()
            first.free()
            await self.work()

    task = first.call(driver.tree.root.add_child(Reaper()).reap)
    driver.wait(1)
    assert task.is_done and first.log == []


def test_asyncio_is_refused(first):
    import asyncio

    with pytest.raises(TypeError, match="asyncio"):
        first.call(lambda: asyncio.sleep(0))


STOPS = {
    "pause": lambda node, is_stopped: setattr(node.get_tree(), "paused", is_stopped),
    "disable": lambda node, is_stopped: setattr(node, "process_mode", 4 * is_stopped),
    "remove": lambda node, is_stopped: getattr(node.get_tree().root, "remove_child" if is_stopped else "add_child")(
        node
    ),
}


@pytest.mark.parametrize("stop", STOPS.values(), ids=STOPS)
def test_a_hit_stop_ends_and_holds_only_those_that_were_waiting(driver, first, stop):
    async def hit_stop():
        stop(first, True)
        await first.work(0.2)
        await first.work(0.2)
        assert waiting.is_done is False
        stop(first, False)

    waiting = first.work(0.1)
    task = first.start_coroutine(hit_stop())
    driver.wait(0.5)
    assert task.is_done and waiting.is_done and first.can_process()


def test_a_pause_that_a_method_begins_does_not_hold_its_callers(driver):
    class Hero(Worker):
        async def fall(self):
            await self.work()
            self.get_tree().paused = True
            await self.work()

        async def lose(self):
            await self.call(self.fall)
            self.get_tree().paused = False

    task = driver.tree.root.add_child(Hero()).lose()
    driver.wait(0.3)
    assert task.is_done and not driver.tree.paused


def test_a_pause_holds_the_caller_of_a_method_that_it_does_not_hold(driver, first, second):
    second.process_mode = fw.ProcessMode.ALWAYS
    first.call(lambda: second.call(second.work))
    driver.tree.paused = True
    driver.wait(1)
    assert second.log == ["began", "ended", "done"] and first.log == []
    driver.tree.paused = False
    driver.step()
    assert first.log == [None]


def test_a_later_pause_holds_a_wait_from_an_earlier_one(driver, first):
    driver.tree.paused = True
    task = first.work()
    driver.tree.paused = False
    driver.tree.paused = True
    driver.wait(1)
    assert not task.is_done


def test_a_node_can_await_its_own_leaving(tree, first):
    task = first.call(lambda: first.tree_exited)
    tree.root.remove_child(first)
    assert task.is_done
