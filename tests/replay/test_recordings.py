import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

import framework as fw
from framework.net.replay.records import SHAPES
from framework.net.replay.stream import StreamWriter

pytestmark = pytest.mark.replay
GAME = Path(__file__).parent / "game"
FIRST_VERSION = Path(__file__).parent / "version-1.rec"


@contextmanager
def recording(path, **options):
    project = fw.load_project(GAME)
    tree = project.create_empty_tree()
    with fw.Recorder(tree, path, project.folder, **options):
        project.start(tree)
        yield fw.Driver(tree)


def fumble(driver, ticks, seed=0):
    random = Random(seed)
    while driver.tree.physics_frames < ticks:
        if random.random() < 0.15:
            driver.input.set_key(random.choice([fw.Key.A, fw.Key.D, fw.Key.SPACE, fw.Key.SHIFT]), random.random() < 0.5)
        if random.random() < 0.03:
            driver.tilt("pad/left_stick", random.uniform(-1, 1))
            driver.look((random.uniform(-9, 9), 0))
        if random.random() < 0.005:
            random.choice([driver.lose_focus, driver.input.release_all, driver.tree.root.focus_exited.emit])()
        driver.tree.step(random.uniform(0.002, 0.06))


def command(*arguments, cwd=GAME):
    return subprocess.run([sys.executable, "-m", "framework", *arguments], cwd=cwd, capture_output=True, text=True)


def test_36000_uneven_ticks_replay_bit_for_bit_in_a_new_process(tmp_path):
    with recording(tmp_path / "long.rec") as driver:
        fumble(driver, 36_000)
    code = "import sys, framework as fw; print(fw.play_recording(*sys.argv[1:]).current_scene.summary())"
    replayed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "long.rec", GAME], text=True)
    assert replayed.strip() == driver.scene.summary() and driver.scene.dashes and driver.scene.interruptions


def test_the_first_format_still_plays():
    scene = fw.play_recording(FIRST_VERSION, GAME).current_scene
    assert scene.name_field.text == "Zoë" and scene.dashes


def test_the_bindings_in_force_are_replayed(tmp_path):
    with recording(tmp_path / "a.rec") as driver:
        driver.tree.input_map.set_bindings({fw.BindingSlot("move_right"): ["l"]})
        driver.hold("l", 0.5)
    assert fw.play_recording(tmp_path / "a.rec", GAME).current_scene.hero.position == driver.scene.hero.position
    assert driver.scene.hero.position.x > 150


def test_a_changed_game_names_the_first_tick_and_node(tmp_path):
    with recording(tmp_path / "a.rec", checksum_ticks=1) as driver:
        driver.step(40)
        driver.hold("d", 1)
    source = shutil.copytree(GAME, tmp_path / "game") / "recorded_game.py"
    source.write_text(
        source.read_text().replace('"Hero",', '"Hero", movement=fw.PlatformerMovement(acceleration=900),')
    )
    with pytest.raises(fw.DivergenceError) as raised:
        fw.play_recording(tmp_path / "a.rec", tmp_path / "game")
    assert (raised.value.tick, raised.value.node) == (41, "/root/Main/Hero")
    result = command("replay", tmp_path / "a.rec", "--headless", cwd=tmp_path / "game")
    assert result.returncode == 1 and "tick 41: /root/Main/Hero" in result.stderr


def test_secret_text_is_never_written(tmp_path):
    with recording(tmp_path / "a.rec") as driver:
        driver.tree.root.clipboard.text = "pasted"
        driver.click(driver.scene.name_field)
        driver.tap("ctrl+v")
        driver.tree.root.clipboard.text = "hunter2"
        with driver.together():
            driver.click(driver.scene.password)
            driver.type("Qж")
            driver.tap("ctrl+v")
            driver.press("q")
            driver.click(driver.scene.name_field)
        driver.send(fw.InputEventKey(keycode=fw.Key.Q, unicode=ord("q"), pressed=True, echo=True))
        driver.release("q")
        driver.type("x")
    assert driver.scene.password.text == "Qжhunter2"
    data = (tmp_path / "a.rec").read_bytes()
    records = [msgpack.unpackb(each) for each in unpack_all(data) if isinstance(each, bytes)]
    keys = {record[2].get("keycode") for record in records if record[:2] == ["event", "InputEventKey"]}
    assert keys == {fw.Key.CTRL, fw.Key.V, fw.Key.X} and b"hunter2" not in data
    scene = fw.play_recording(tmp_path / "a.rec", GAME).current_scene
    assert (scene.name_field.text, scene.password.text) == (driver.scene.name_field.text, "")


def unpack_all(data):
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    return list(unpacker)


def test_a_crash_is_in_the_recording(tmp_path):
    with pytest.raises(RuntimeError), recording(tmp_path / "a.rec") as driver:
        driver.step(5)
        driver.press("f12")
    with pytest.raises(RuntimeError, match="the game crashed"):
        fw.play_recording(tmp_path / "a.rec", GAME)


def test_a_killed_game_leaves_a_file_that_plays(tmp_path):
    file = tmp_path / "killed.rec"
    arguments = [sys.executable, "-m", "framework", "run", GAME, "--headless", "--frames", "9999999", "--record", file]
    with subprocess.Popen(arguments) as game:
        while game.poll() is None and not (file.exists() and file.stat().st_size > 8000):
            time.sleep(0.01)
        game.kill()
    result = command("replay", file, "--headless", cwd=tmp_path)
    assert result.returncode == 0 and "cut short" in result.stdout and "Replayed 0 " not in result.stdout


def test_another_games_recording_says_so(tmp_path):
    (tmp_path / "project.yaml").write_text("name: Other")
    result = command("replay", FIRST_VERSION, "--headless", cwd=tmp_path)
    assert result.returncode == 2 and 'another game: "Recorded", not "Other"' in result.stderr


def test_a_recorded_pawn_can_be_a_ghost(tmp_path):
    with recording(tmp_path / "a.rec") as driver:
        fumble(driver, 600)
    fw.extract_tape(tmp_path / "a.rec", "Hero", GAME).save(tmp_path / "hero.tape")
    haunted = fw.Driver(GAME)
    haunted.scene.hero.controls = fw.TapeControls(fw.InputTape.load(tmp_path / "hero.tape"))
    haunted.step(driver.tree.physics_frames)
    assert haunted.scene.hero.get_state() == driver.scene.hero.get_state()
    haunted.step()
    assert haunted.scene.hero.controls.is_finished and haunted.scene.hero.input_state == fw.InputState()


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "file"


@given(st.data())
def test_any_changed_byte_is_reported(scratch, data):
    damaged = bytearray(FIRST_VERSION.read_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 13))] ^= data.draw(st.integers(1, 255))
    scratch.write_bytes(damaged)
    with pytest.raises(fw.ReplayError, match="damaged"):
        fw.Playback(scratch)


@given(st.sampled_from(["recording", "tape"]), st.integers(0, 30), st.binary())
def test_arbitrary_bytes_give_only_replay_errors(scratch, kind, kept, noise):
    scratch.write_bytes(StreamWriter(kind).take()[:kept] + noise)
    for read in (fw.Playback, fw.InputTape.load):
        with pytest.raises(fw.ReplayError):
            read(scratch)


WORDS = ["InputEventKey", "InputEventAction", "InputEventMouseButton", "InputEventJoypadMotion", "Node", "slot", "axis"]
WORDS += ["context", "pressed", "keycode", "position", "action", "jump", "axis_value", "player", "free", "_match"]
texts = st.sampled_from(WORDS) | st.text(max_size=3)
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | texts
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=2))
OF_TYPE = {str: texts, int: st.integers(0, 99), float: st.floats(), bytes: st.binary()}
OF_TYPE |= {list: st.lists(values, max_size=4), dict: st.dictionaries(texts, values, max_size=3)}
records = st.one_of(st.tuples(st.just(kind), *map(OF_TYPE.get, shape)) for kind, shape in SHAPES.items())


@given(st.lists(records, max_size=3), st.booleans())
def test_forged_records_give_only_replay_errors(scratch, forged, apply_map):
    stream = StreamWriter("recording")
    for record in [("game", "Recorded", "", "1", 60), ("start",), *forged, *[("map",)] * apply_map, ("frame", 0.02)]:
        stream.add(*record)
    scratch.write_bytes(stream.take())
    tree = fw.SceneTree()
    tree.root.title = "Recorded"
    with suppress(fw.ReplayError):
        playback = fw.Playback(scratch)
        playback.prepare(tree)
        playback.play()
        assert tree.frames
