import os
import subprocess
import sys
from collections import deque
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from math import nan
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

import framework as fw
from framework import Vector2, Vector2i, Vector3, Vector3i
from framework.net.replay import stream
from framework.net.replay.checks import CheckReader, random_state_of
from framework.net.replay.node_values import values_of
from framework.net.replay.records import SHAPES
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
    return divergence(path, node) is None


def divergence(path, node):
    playback = fw.Playback(path)
    playback.prepare(tree := tree_with(node))
    tree.root.add_child(node)
    try:
        playback.play()
    except fw.DivergenceError as error:
        return error
    return None


def holding(kind=fw.Node, **values):
    node = kind()
    for name, value in values.items():
        setattr(node, name, value)
    return node


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Makes a version 1 recording of a node that the release wrote as this text."""

    def make(text, frames=1):
        sums = crc32(text.encode()).to_bytes(4) + random_state_of(tree_with(fw.Node())).to_bytes(4)
        with monkeypatch.context() as patch:
            patch.setitem(stream.VERSIONS, "recording", 1)
            writer = stream.StreamWriter("recording")
        writer.add("game", fw.SceneTree().root.title, "", "1", 60)
        writer.add("start")
        for tick in range(1, frames + 1):
            writer.add("frame", 1 / 60)
            writer.add("checksums", tick, 0, b"/root/It\0tree.random", sums)
        (path := tmp_path / "old.rec").write_bytes(writer.take())
        return path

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
    path = record(tmp_path / "a.rec", holding(Plain, health=7, cell=Vector2i(1, 0), odd=nan, label="a", _own=1))
    assert replays(path, holding(Declared, odd=-nan, cell=Vector2(1, -0.0), health=7.0, label="a", rotation=0))


@pytest.mark.parametrize(
    "change", [{"health": 99}, {"scale": (2, 1)}, {"visible": False}, {"z_index": 1}, {"big": 2**2000 + 1}]
)
def test_every_numeric_property_counts(tmp_path, change):
    path = record(tmp_path / "a.rec", holding(Declared, big=2**2000))
    assert replays(path, holding(Declared, big=2**2000))
    assert not replays(path, holding(Declared, **{"big": 2**2000} | change))


class Suit(Enum):
    CUPS = 1
    SWORDS = 2


@dataclass
class Stats:
    gold: int = 0


@pytest.mark.parametrize("kind", [fw.Node2D, Declared])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (3, 4, "thing was 3 in the recording, and is 4"),
        (0, 0.5, "thing was 0 in the recording, and is 0.5"),
        ("Ann", "Bob", "thing was 'Ann' in the recording, and is 'Bob'"),
        (None, "\x1b", r"thing was None in the recording, and is '\x1b'"),
        (["key", 1], [1, "key"], "thing was ['key', 1] in the recording, and is [1, 'key']"),
        ({"a": [Vector2(1, 2)]}, {"a": []}, "was {'a': [[1.0, 2.0]]} in the recording, and is {'a': []}"),
        ({(1, 2), "x"}, {"x"}, "was {'x', [1, 2]} in the recording, and is {'x'}"),
        (deque([1]), deque([2]), "was [1] in the recording, and is [2]"),
        (Suit.CUPS, Suit.SWORDS, "was Suit.CUPS in the recording, and is Suit.SWORDS"),
        (Stats(1), Stats(2), "was {'gold': 1} in the recording, and is {'gold': 2}"),
        (np.zeros(2, int), np.arange(2), "was [0, 0] in the recording, and is [0, 1]"),
        ([[0] * 50] * 2, [[0] * 50, [0] * 49 + [7]], "thing[1][49] was 0 in the recording, and is 7"),
        ("a" * 200 + "old", "a" * 200 + "new", "aold' in the recording, and is ...aaa"),
        ([0] * 9_000, [0] * 8_999 + [1], "thing was <9000 items... with the checksum"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_divergence_names_the_property_and_both_values(tmp_path, kind, old, new, message):
    path = record(tmp_path / "a.rec", holding(kind, thing=old))
    assert replays(path, holding(kind, thing=deepcopy(old)))
    error = divergence(path, holding(kind, thing=new))
    assert (error.node, error.property) == ("/root/It", "thing") and message in str(error)


def test_it_names_a_default_and_the_engines_properties(tmp_path):
    path = record(tmp_path / "a.rec", holding(Declared, position=(1, 2)))
    text = str(divergence(path, holding(Declared, health=5)))
    assert (
        "position was [1.0, 2.0] in the recording, and is [0.0, 0.0]; health was 100 in the recording, and is 5" in text
    )


def test_a_list_that_changes_in_place_is_followed(tmp_path):
    class Diary(fw.Node):
        word = "same"

        def _ready(self):
            self.pages = []

        def _process(self, delta):
            self.pages.append(self.word if len(self.pages) == 5 else "")

    path = record(tmp_path / "a.rec", Diary(), frames=9)
    assert replays(path, Diary()) and divergence(path, type("Diary", (Diary,), {"word": "other"})()).tick == 6


def test_order_and_objects_do_not_count(tmp_path):
    (loop := []).append(loop)
    old = holding(bag={"a": 1, "b": {1, 9, 17}}, loop=loop, tool=object(), friends=[fw.Node(), print], odd=[nan])
    new = holding(bag={"b": {17, 9, 1.0}, "a": 1}, loop=loop, tool=object(), friends=[fw.Node(), len], odd=(nan,))
    assert replays(record(tmp_path / "a.rec", old), new)


class Meadow(fw.Node2D):
    """It has more nodes than one part holds, most with no name of their own."""

    decorate = staticmethod(lambda meadow: None)

    def _ready(self):
        self.decorate(self)
        self.sheep = [self.add_child(fw.Sprite2D(position=(number, 0))) for number in range(100)]
        for _ in range(40):
            self.add_child(fw.Node2D()).add_child(fw.StaticBody2D())
        self.add_child(fw.CPUParticles2D())
        self.add_child(Plain())

    def _process(self, delta):
        self.sheep[70].rotation = self.get_tree().random.random()


class Glow(fw.Node2D):
    age = 0

    def _draw(self):
        self.draw_circle((0, 0), self.age, "white")


def with_children(node, *children):
    for child in children:
        node.add_child(child)
    return node


def meadow_with(make, **changes):
    def decorate(meadow):
        meadow.sparkle_count = 1
        for _ in range(3):
            meadow.add_child(make())

    return type("Meadow", (Meadow,), {"decorate": staticmethod(decorate), **changes})()


@pytest.mark.parametrize(
    "make",
    [
        *(fw.Sprite2D, fw.Label, fw.CPUParticles2D, fw.Node2D, fw.MeshInstance3D, fw.AudioStreamPlayer, Glow),
        lambda: with_children(fw.CanvasLayer(), fw.Label(), fw.Timer()),
        lambda: with_children(fw.Node(), fw.Sprite2D()),
    ],
)
def test_an_added_decoration_is_no_divergence(tmp_path, make):
    assert divergence(record(tmp_path / "a.rec", Meadow(), frames=3), meadow_with(make)) is None


@pytest.mark.parametrize("make", [fw.StaticBody2D, Plain, Declared, lambda: with_children(fw.Sprite2D(), fw.Area2D())])
def test_an_added_actor_is_one(tmp_path, make):
    error = divergence(record(tmp_path / "a.rec", Meadow(), frames=3), meadow_with(make))
    assert "was not in the recording" in str(error)


def test_a_change_is_still_found_among_renumbered_nodes(tmp_path):
    def _process(self, delta):
        Meadow._process(self, delta)
        self.sheep[30].flip_h = True

    error = divergence(record(tmp_path / "a.rec", Meadow()), meadow_with(fw.Sprite2D, _process=_process))
    assert "/root/It/Sprite2D31 differs: " in str(error) and "flip_h was False in the recording, and is True" in str(
        error
    )


def test_version_1_allows_a_decoration_and_names_the_release(released):
    path = released("[[]]")
    assert replays(path, with_children(fw.Node(), fw.Sprite2D()))
    for changed in (holding(more=1), with_children(fw.Node(), fw.Area2D())):
        assert "the release has changed" in str(divergence(path, changed))


def test_a_control_may_keep_what_differs_from_run_to_run(tmp_path):
    meter = type("Meter", (fw.Label,), {})
    assert replays(record(tmp_path / "a.rec", holding(meter, since=1.5, text="60")), holding(meter, since=9.25))


@pytest.mark.parametrize("seed", range(3))
def test_unnamed_nodes_that_come_and_go_in_a_large_tree(tmp_path, seed):
    class Shot(fw.Node2D):
        async def _ready(self):
            await self.get_tree().create_timer(self.get_tree().random.random())
            self.queue_free()

    class Gun(fw.Node):
        def _ready(self):
            self.get_tree().seed = seed
            for _ in range(300):
                self.add_child(fw.Node2D())

        def _process(self, delta):
            if self.get_tree().random.random() < 0.1:
                self.add_child(Shot())

    with fw.Recorder(tree := tree_with(gun := Gun()), tmp_path / "a.rec"):
        tree.root.add_child(gun)
        fw.Driver(tree).wait(10)
    assert replays(tmp_path / "a.rec", Gun())


def test_text_under_a_secrets_name_is_not_kept(tmp_path):
    values = {"password": "hunter2", "API_KEY": b"hunter2", "auth_token": "hunter2", "tokens": ["shown"]}
    path, reader = record(tmp_path / "a.rec", holding(Plain, **values)), CheckReader()
    for each in stream.StreamReader(path, "recording", SHAPES):
        if each[0] == "values":
            reader.read_values(*each[2:])
    assert "shown" in repr(reader.parts) and "hunter2" not in repr(reader.parts)
    assert replays(path, holding(Plain, **values | {"auth_token": "another"}))


def test_text_that_may_come_from_a_secret_field_is_not_kept(tmp_path):
    class Login(fw.Node):
        def _ready(self):
            self.field = self.add_child(fw.LineEdit(secret=True))
            self.field.grab_focus()

        def _process(self, delta):
            self.password, self.letters = self.field.text.upper(), list(self.field.text)

    with fw.Recorder(tree := tree_with(login := Login()), tmp_path / "a.rec", checksum_ticks=1):
        tree.root.add_child(login)
        fw.Driver(tree).type("qzx")
    reader, kept = CheckReader(), ""
    for record in stream.StreamReader(tmp_path / "a.rec", "recording", SHAPES):
        if record[0] == "values":
            reader.read_values(*record[2:])
            kept += repr(reader.parts[0]["/root/It"])
    assert login.password == "QZX" and "letters" in kept and "q" not in kept.lower()
    assert replays(tmp_path / "a.rec", Login())


def test_every_class_of_node_can_be_checked():
    kinds = [each for name in fw.__all__ if isinstance(each := getattr(fw, name), type) and issubclass(each, fw.Node)]
    for kind in kinds:
        if kind not in (fw.Pawn, fw.SubViewport):
            assert values_of(kind()) == values_of(kind()), kind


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
