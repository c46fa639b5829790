"""Timers, tweens, animations and sound."""

import framework as fw
from tests.benchmarks.harness import best, workload
from tests.support.sounds import Ear, sine


def nodes_in_a_tree(size):
    tree = fw.SceneTree()
    return tree, [tree.root.add_child(fw.Node2D()) for _ in range(size)]


@workload(100, 10_000)
def waiting_timers(size):
    """One frame in which N running Timers are not due."""
    tree = fw.SceneTree()
    for index in range(size):
        tree.root.add_child(fw.Timer()).start(500 + index / size)
    return best(lambda: tree.step(1e-4))


@workload(100, 10_000)
def timer_restart(size):
    """Restarts one of N running Timers."""
    tree = fw.SceneTree()
    timers = [tree.root.add_child(fw.Timer(autostart=True)) for _ in range(size)]
    return best(timers[0].start)


@workload(1000, 10_000)
def tween_fades(size):
    """One frame of N tweens, each of a node's opacity."""
    tree, nodes = nodes_in_a_tree(size)
    for node in nodes:
        node.create_tween().tween_property(node, "modulate:a", 0, 1e6)
    spent = best(tree.step)
    assert nodes[-1].modulate.a < 1
    return spent


@workload(6, 60)
def sound_mix(size):
    """One frame of N looping 2D sounds, with the mixing of its sixtieth of a second."""
    listen = Ear(tree := fw.SceneTree())
    stream = fw.AudioStream.from_samples(sine(440, 1), loop=True)
    for _ in range(size):
        tree.root.add_child(fw.AudioStreamPlayer2D(stream=stream, autoplay=True))

    assert listen(1).any()
    return best(lambda: listen(12)) / 12
