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
