import os
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import pytest

import framework as fw
from framework import Vector2, Vector2i, Vector3, Vector3i
from framework.net.replay import checksums, stream
from framework.net.replay.node_sum import checksum_of
from framework.net.replay.version1 import PLAIN_ATTRIBUTES
from tests.release.record import MEDLEY

pytestmark = pytest.mark.replay


def tree_with(node):
    tree = fw.SceneTree()
    tree.seed, node.name = 1, "It"
    return tree


def record(path, node, frames=1):
    with fw.Recorder(tree := tree_with(node), path, checksum_ticks=1):
        tree.root.add_child(node)
        fw.Driver(tree).step(frames)
    return path


def replays(path, node):
    playback = fw.Playback(path)
    playback.prepare(tree := tree_with(node))
    tree.root.add_child(node)
    try:
        playback.play()
    except fw.DivergenceError:
        return False
    return True


def holding(kind=fw.Node, **values):
    node = kind()
    for name, value in values.items():
        setattr(node, name, value)
    return node


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Makes a version 1 recording of a node that the release wrote as this text."""

    def make(text, frames=1):
        with monkeypatch.context() as patch:
            patch.setitem(stream.VERSIONS, "recording", 1)
            patch.setattr(checksums, "checksum_of", lambda node: crc32(text.encode()))
            return record(tmp_path / "old.rec", fw.Node(), frames)

    return make


@pytest.mark.parametrize(
    ("kind", "values", "text"),
    [
        (fw.Node, {}, "[[]]"),
        (fw.Node2D, {"position": (400, 300)}, "[[], Vector2(400, 300.0), 0]"),
        (fw.Node2D, {"position": -Vector2(0, 0), "rotation": 1e22}, "[[], Vector2(0, 0.0), 1e+22]"),
        (fw.Node2D, {"position": (0.5, 2)}, "[[], Vector2(np.float64(0.5), np.float64(2.0)), 0.0]"),
        (fw.Node, {"cell": Vector2i(3, -4), "x": 3.0}, "[[('cell', Vector2(3, -4.0)), ('x', 3)]]"),
        (fw.Node, {"voxel": Vector3i(1, 2, 3), "y": 1}, "[[('y', 1)]]"),
        (fw.Node, {"a": True, "owner": 2, "z": 0.25}, "[[('a', True), ('owner', 2), ('z', 0.25)]]"),
        (fw.Timer, {"one_shot": True}, "[[('one_shot', True), ('time_left', 0.0)]]"),
        (fw.Camera2D, {"limit_left": 0, "zoom": (2, 2)}, "[[('limit_left', 0)], Vector2(0.0, 0.0), 0.0]"),
    ],
)
def test_version_1_matches_however_its_numbers_were_written(released, kind, values, text):
    assert replays(released(text), holding(kind, **values))
    assert not replays(released(text), holding(kind, **values, more=1))


def test_version_1_checks_a_node_with_many_whole_numbers(released):
    values = {name: Vector3(index + 1, 2, 3) for index, name in enumerate("abcdefg")}
    entries = (
        f"({name!r}, Vector3({each.x:.{index % 2}f}, 2, 3.0))" for index, (name, each) in enumerate(values.items())
    )
    path = released(f"[[{', '.join(entries)}]]")
    assert replays(path, holding(**values))
    assert not replays(path, holding(**values | {"d": Vector3(4, 2, 4)}))


def test_version_1_checks_what_it_can_of_a_node_with_too_many(released):
    class Restless(fw.Node):
        def _process(self, delta):
            self.n10 += 1

    values = {f"n{index}": float(index) for index in range(10, 70)}
    path = released(repr([[(name, int(each) if each % 2 else each) for name, each in values.items()]]), frames=3)
    assert replays(path, holding(**values))
    assert not replays(path, holding(Restless, **values))


def test_version_1_checks_a_timer_that_is_counting(released):
    class Held(fw.Timer):
        seconds = 1

        def _ready(self):
            self.start(self.seconds)
            self.paused = True

    path = released("[[('paused', True), ('time_left', 1)]]", frames=3)
    assert replays(path, Held()) and not replays(path, type("Longer", (Held,), {"seconds": 2})())


def test_version_1_knows_attributes_that_still_exist():
    for kind, names in PLAIN_ATTRIBUTES.items():
        assert set(names.split()) <= {each.name for each in getattr(fw, kind).get_property_list()}, kind


def test_version_1_matches_an_attribute_that_was_given_its_default(released):
    text = "[[('angle_min', 0), ('damping_max', 3), ('one_shot', False), ('spread', 45)], Vector2(0, 0), 0.0]"
    defaults = {"emitting": False, "angle_min": 0, "one_shot": False, "spread": 45}
    assert replays(released(text), fw.CPUParticles2D(damping_max=3, **defaults))
    assert not replays(released(text), fw.CPUParticles2D(damping_max=4, **defaults))


class Plain(fw.Node2D):
    health = 100


class Declared(fw.Node2D):
    health = fw.Property(100)
    added_later = fw.Property(0.5)

    @property
    def risky(self) -> float:
        raise AssertionError("a recording must not run the game's accessors")

    @risky.setter
    def risky(self, value: float) -> None: ...


def test_only_values_count(tmp_path):
    nan = float("nan")
    path = record(tmp_path / "a.rec", holding(Plain, health=7, cell=Vector2i(1, 0), odd=nan, label="a", _own=1))
    assert replays(path, holding(Declared, odd=-nan, cell=Vector2(1, -0.0), health=7.0, label="b", rotation=0))


@pytest.mark.parametrize(
    "change", [{"health": 99}, {"scale": (2, 1)}, {"visible": False}, {"z_index": 1}, {"big": 2**2000 + 1}]
)
def test_every_numeric_property_counts(tmp_path, change):
    path = record(tmp_path / "a.rec", holding(Declared, big=2**2000))
    assert replays(path, holding(Declared, big=2**2000))
    assert not replays(path, holding(Declared, **{"big": 2**2000} | change))


def test_every_class_of_node_can_be_summed():
    kinds = [each for name in fw.__all__ if isinstance(each := getattr(fw, name), type) and issubclass(each, fw.Node)]
    for kind in kinds:
        if not issubclass(kind, fw.Control) and kind not in (fw.Pawn, fw.SubViewport):
            assert checksum_of(kind()) == checksum_of(kind()), kind


@pytest.mark.parametrize("forms", [("", "1"), ("1", "")], ids=["compiled first", "interpreted first"])
def test_a_recording_from_one_form_of_the_kernel_replays_in_the_other(tmp_path, forms):
    steps = (
        "from tests.release.record import record; record(sys.argv[2], sys.argv[1], frames=400, seed=2)",
        "import framework as fw; assert fw.play_recording(*sys.argv[1:]).frames == 400",
    )
    for code, form in zip(steps, forms, strict=True):
        command = [sys.executable, "-c", f"import sys; {code}", tmp_path / "a.rec", MEDLEY]
        environment = os.environ | {"FRAMEWORK_INTERPRETED": form}
        subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, check=True)
