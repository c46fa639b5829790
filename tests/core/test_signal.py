import gc
import weakref
from functools import partial

import framework as fw


class Enemy(fw.Node):
    hit = fw.Signal[int]()
    total = 0

    def hurt(self, amount):
        self.total += amount


def test_each_instance_has_its_own_signal():
    first, second = Enemy(), Enemy()
    first.hit.connect(second.hurt)
    first.hit.connect(second.hurt)
    first.hit.emit(3)
    second.hit.emit(5)
    assert second.total == 3


def test_listeners_may_change_the_list_during_an_emission():
    signal, calls = fw.Signal(), []
    skipped, late = partial(calls.append, "skipped"), partial(calls.append, "late")
    signal.connect(lambda: (signal.disconnect(skipped), signal.connect(late), calls.append("once")), one_shot=True)
    signal.connect(skipped)
    signal.emit()
    signal.emit()
    assert calls == ["once", "late"]


def test_a_freed_node_is_disconnected_and_collected(tree):
    source, listener = Enemy(), tree.root.add_child(Enemy())
    source.hit.connect(listener.hurt)
    tree.frame_started.connect(partial(listener.hurt, 1))
    listener.add_to_group("enemies")
    tree.step()
    reference = weakref.ref(listener)
    listener.free()
    del listener
    gc.collect()
    assert reference() is None and not source.hit.has_connections()


def test_a_lambda_that_uses_self_goes_with_its_node(tree):
    class Poisoned(Enemy):
        def _ready(self):
            tree.frame_started.connect(lambda: self.hurt(1))

    enemy = tree.root.add_child(Poisoned())
    tree.step()
    enemy.free()
    tree.step()
    assert enemy.total == 1 and not tree.frame_started.has_connections()


def test_a_listener_connected_through_partial_is_found_by_its_function():
    signal, enemy = fw.Signal(), Enemy()
    for amount in (1, 10, 100):
        signal.connect(partial(enemy.hurt, amount))
    signal.disconnect(partial(enemy.hurt, 10))
    signal.emit()
    assert enemy.total == 101 and signal.is_connected(enemy.hurt) and not signal.is_connected(Enemy().hurt)
    signal.disconnect(enemy.hurt)
    assert not signal.has_connections()


def test_any_class_can_declare_one():
    class Match(fw.SceneTree):
        won = fw.Signal[str]()

    first, winners = Match(), []
    first.won.connect(winners.append)
    first.won.emit("red")
    Match().won.emit("blue")
    assert winners == ["red"]
