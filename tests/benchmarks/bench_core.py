"""The framework's side of the workloads in godot/bench.gd that need only input and nodes."""

import os

import framework as fw
from framework import Vector2
from tests.benchmarks.harness import best, workload

PRESS, RELEASE = (fw.InputEventKey(keycode=fw.Key.A, pressed=pressed) for pressed in (True, False))
TAP = "send(press); flush(); send(release); flush()"


class Listener(fw.Node):
    def __init__(self):
        self.count = 0

    def _input(self, event):
        self.count += 1

    def _unhandled_input(self, event):
        self.count += 1


class Ticker(fw.Node2D):
    def __init__(self):
        self.count = 0

    def _process(self, delta):
        self.count += 1


class Mover(fw.Node2D):
    def __init__(self):
        self.velocity = Vector2(0.3, 0.2)

    def _process(self, delta):
        self.position += self.velocity * delta


class FusedMover(Mover):
    def _process(self, delta):
        self.translate(self.velocity, delta)


def spawn(parent, kind, count):
    return [parent.add_child(kind()) for _ in range(count)]


def time_taps(tree):
    send, flush = tree.input.parse_input_event, tree.input.flush_buffered_events
    return best(TAP, send=send, flush=flush, press=PRESS, release=RELEASE)


def with_key_held(actions):
    tree = fw.SceneTree()
    for i in range(actions):
        keys = (fw.Key.A if i + j == 0 else 1000 + 3 * i + j for j in range(3))
        tree.input_map.add_action(f"a{i}", bindings=[fw.InputEventKey(keycode=key) for key in keys])
    tree.input.parse_input_event(PRESS)
    tree.step()
    assert tree.input.is_action_pressed("a0")
    return tree


def time_frames(kind, size):
    tree = fw.SceneTree()
    first = spawn(tree.root, kind, size)[0]
    tree.step()
    assert first.count if kind is Ticker else first.position.x > 0
    return best(tree.step)


@workload(10, 1000)
def dispatch(size, idle=0):
    """One key event through N nodes that count in `_input` and `_unhandled_input`."""
    tree = fw.SceneTree()
    spawn(tree.root, fw.Node, idle)
    first = spawn(tree.root, Listener, size)[0]
    time = time_taps(tree) / 2
    assert first.count and first.count % 4 == 0
    return time


@workload(10_000)
def dispatch_sparse(size):
    """The same with N nodes, of which 10 listen."""
    return dispatch(10, idle=size - 10)


@workload(20, 500)
def actions(size):
    """Press and release of a key bound to one of N actions with 3 bindings each."""
    tree = with_key_held(size)
    time = time_taps(tree)
    assert not tree.input.is_action_pressed("a0")
    return time


@workload(20)
def poll_pressed(size):
    """One `is_action_pressed`."""
    return best("now.is_action_pressed('a0')", now=with_key_held(size).input)


@workload(20)
def poll_vector(size):
    """One `get_vector`."""
    return best("now.get_vector('a0', 'a1', 'a2', 'a3')", now=with_key_held(size).input)


@workload(10_000)
def process(size):
    """One frame of N Node2D that count."""
    return time_frames(Ticker, size)


@workload(10_000)
def move(size):
    """One frame of N Node2D with `position += velocity * delta`."""
    return time_frames(Mover, size)


@workload(10_000)
def move_fused(size):
    """The same with `translate(velocity, delta)`."""
    return time_frames(FusedMover, size)


@workload(1000, 10_000)
def churn(size):
    """For each node: create and add N Node2D, free them in order, run a frame."""
    tree = fw.SceneTree()

    def cycle():
        for node in spawn(tree.root, Ticker, size):
            node.free()
        tree.step()

    return best(cycle) / size


@workload(20_000, unit="bytes")
def memory(size):
    """Growth of the resident set for each moving node."""

    def resident():
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    tree = fw.SceneTree()
    tree.step()
    before = resident()
    for _ in range(size):
        tree.root.add_child(Mover())
    tree.step()
    return (resident() - before) / size
