"""Input features, pawns, signals and recordings, as a game uses them."""

import tempfile
from pathlib import Path
from random import Random

import framework as fw
from framework.scene.node_list import HOOKS
from tests.benchmarks.bench_core import Ticker, spawn, time_taps, with_key_held
from tests.benchmarks.harness import best, workload
from tests.support.levels import block, pawn


@workload(20, 500)
def actions_beside_features(size):
    """`actions`, with contexts, triggers, chords, axes and providers on other controls."""
    tree = with_key_held(size)
    for i in range(size // 4):
        tree.input_map.add_context(f"c{i}")
        tree.input_map.add_action(f"t{i}", bindings="pad/lb+pad/x", triggers=fw.Triggers(hold=1), context=f"c{i}")
        tree.input_map.add_axis(f"x{i}", fw.Axis(negative="a1", positive="a2"))
        tree.input.bind_bool_action(f"d{i}", bool)
    tree.input.push_context("c0")
    return time_taps(tree)


@workload(20, 500)
def stick_event(size):
    """One movement of a stick that feeds a vector, among N actions."""
    tree = with_key_held(size)
    tree.input_map.add_axis("move", fw.Axis(bindings=("pad/left_stick",)))
    near, far = (fw.InputEventJoypadMotion(axis_value=value) for value in (0.6, 0.9))
    now = tree.input
    return best(lambda: (now.parse_input_event(near), now.parse_input_event(far), tree.step())) / 2


@workload(0)
def empty_frame(size):
    """One frame of an empty tree: what unused features cost."""
    return best(fw.SceneTree().step)


@workload(1000, 10_000)
def spawn_one(size):
    """Adding and freeing one processing node in the middle of N, beyond the frame's own cost."""
    tree = fw.SceneTree()
    middle = spawn(tree.root, Ticker, size)[size // 2]
    last = [middle.add_child(Ticker())]
    tree.step()

    def replace():
        last.pop().free()
        last.append(middle.add_child(Ticker()))
        tree._fw.hooks[HOOKS.index("_process")].settle()

    return best(replace)


@workload(100, 1000)
def deep_tree(size):
    """For each node: building a chain N deep, running a frame, and freeing it."""
    tree = fw.SceneTree()

    def cycle():
        top = node = tree.root.add_child(Ticker())
        for _ in range(size):
            node = node.add_child(Ticker())
        tree.step()
        top.free()

    return best(cycle) / size


@workload(1, 1000)
def signal_emit(size):
    """One emission to N listeners."""
    signal = fw.Signal()
    for _ in range(size):
        signal.connect(Ticker()._process)
    return best("signal.emit(1)", signal=signal)


@workload(50, 500)
def ai_pawns(size):
    """One tick of N pawns on platforms with gaps: nine in ten patrol, and the rest chase and jump."""
    tree, random = fw.SceneTree(), Random(0)
    for i in range(40):
        block(tree.root, 300 * i, random.choice([0, 20, 40]), 230, 100)
    for i in range(size):
        x = 300 * random.randrange(30) + random.uniform(20, 200)
        pawn(tree.root, x, 0, controls=fw.PatrolControls([(x, 0), (x + 3000, 0)] if i % 10 == 0 else ()))
    fw.Driver(tree).step(60)
    return best(lambda: fw.Driver(tree).step(60)) / 60


@workload(100, 1000)
def record_frame(size):
    """One recorded frame of N nodes, with a key event, and checksums twice a second."""
    with tempfile.TemporaryDirectory() as folder:
        driver = fw.Driver()
        spawn(driver.tree.root, Ticker, size)
        with fw.Recorder(driver.tree, Path(folder) / "a.rec"):
            return best(lambda: driver.tap(*"a" * 15)) / 30


@workload(1000, 10_000)
def replay_frame(size):
    """For each frame: opening and replaying a recording of N frames with a pawn and a key event in each."""
    game = Path(__file__).parents[1] / "replay" / "game"
    with tempfile.TemporaryDirectory() as folder:
        driver, file = fw.Driver(game), Path(folder) / "a.rec"
        with fw.Recorder(driver.tree, file):
            driver.tap(*"ad" * (size // 4))
        return best(lambda: fw.play_recording(file, game)) / size
