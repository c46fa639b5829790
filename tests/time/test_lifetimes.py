"""What is finished or freed goes by reference counting, and leaves the garbage collector nothing to find."""

import gc
import weakref

import pytest

import framework as fw


class Busy(fw.Node2D):
    """It keeps all that it starts, and all of that refers back to it."""

    def _ready(self):
        self.done = self.create_tween()
        self.done.tween_property(self, "modulate:a", 0.5, 0.01)
        self.done.tween_method(self.set_meter, 0, 1, 0.01)
        self.done.tween_callback(self.show)
        self.running = self.create_tween().set_loops()
        self.running.tween_property(self, "position", (9, 9), 9)
        self.running.tween_callback(lambda: self.hide())
        animation = fw.Animation(
            tracks={":rotation": {0: 0, 9: 1}}, steps={":z_index": {1: 1}}, calls={".": {5: "hide"}}
        )
        self.animator = self.add_child(fw.AnimationPlayer(animations={"go": animation}, autoplay="go"))
        self.sound = self.add_child(fw.AudioStreamPlayer2D(stream=SOUND, autoplay=True))
        self.task = self.start_coroutine(self.wait())

    def set_meter(self, value):
        self.meter = value

    async def wait(self):
        await self.get_tree().create_timer(9)


SOUND = fw.AudioStream.from_samples([0] * 1000, 1000, loop=True)


def test_a_freed_node_leaves_no_cycle_through_what_it_started(driver):
    for _ in range(2):  # the first makes the classes of freed nodes
        node = driver.tree.root.add_child(Busy())
        driver.step(5)
        references = [weakref.ref(each) for each in (*node.walk(), node.done, node.running, node.task)]
        gc.collect()
        node.free()
        del node
        assert not any(each() for each in references)
        assert gc.collect() == 0
        driver.step()


def test_a_finished_tween_goes_while_its_node_stays(driver):
    node = driver.tree.root.add_child(fw.Node2D())
    tween = node.create_tween()
    tween.tween_property(node, "modulate", "red", 0.1).finished.connect(node.hide)
    tween.parallel().tween_callback(node.show)
    reference = weakref.ref(tween)
    del tween
    driver.step()
    gc.collect()
    driver.step(9)
    assert (reference(), gc.collect()) == (None, 0)


def test_a_very_long_tween_can_be_dropped(tree):
    tween = tree.create_tween()
    for _ in range(100_000):
        tween.tween_interval(1)
    reference = weakref.ref(tween)
    tween.kill()
    del tween
    tree.step()
    assert reference() is None


@pytest.mark.parametrize("signal", ["animation_started", "animation_finished"])
def test_a_listener_may_free_a_player_that_has_more_to_play(tree, signal):
    holder = tree.root.add_child(fw.Node2D())
    player = fw.AnimationPlayer(animations={"go": fw.Animation(tracks={":rotation": {0: 0, 1: 1}})}, autoplay="go")
    holder.add_child(player).queue("go")
    getattr(player, signal).connect(lambda _: holder.free())
    tree.step(0)
    tree.step(2)
    assert not fw.is_instance_valid(player)
