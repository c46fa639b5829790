import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import msgpack
import pytest
from hypothesis import example, given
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


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_still_plays(version):
    scene = fw.play_recording(GAME.with_name(f"version-{version}.rec"), GAME).current_scene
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
    assert (raised.value.tick, raised.value.node) == (41, "/root/Main/Hero") and "release" not in str(raised.value)
    result = command("replay", tmp_path / "a.rec", "--headless", cwd=tmp_path / "game")
    assert result.returncode == 1 and "tick 41: /root/Main/Hero" in result.stderr


def test_a_reset_in_the_menu_goes_to_the_defaults_of_its_time(tmp_path):
    file = shutil.copytree(GAME, tmp_path / "game") / "project.yaml"
    project = fw.load_project(file)
    driver = fw.Driver(project.create_empty_tree())
    with fw.Recorder(driver.tree, tmp_path / "a.rec"):
        project.start(driver.tree)
        file.write_text(file.read_text().replace("[d,", "[l,"))
        driver.step()
        project.reload_bindings(driver.tree)
        driver.step()
    playback, tree = fw.Playback(tmp_path / "a.rec"), fw.load_project(file).create_empty_tree()
    playback.prepare(tree)
    first = tree.input_map.defaults.get_bindings("move_right")[0]
    playback.next_frame(), playback.next_frame()
    assert (str(first), str(tree.input_map.defaults.get_bindings("move_right")[0])) == ("d", "l")


@contextmanager
def crowd_recording(path, tree, **options):
    with fw.Recorder(tree, path, **options):
        yield [tree.root.add_child(fw.Node2D(name=f"N{number}")) for number in range(1000)]


def replay_crowd(path, meddle=lambda nodes: None):
    playback, tree = fw.Playback(path), fw.SceneTree()
    playback.prepare(tree)
    meddle([tree.root.add_child(fw.Node2D(name=f"N{number}")) for number in range(1000)])
    playback.play()
    return tree


@pytest.mark.parametrize(
    ("meddle", "fault"),
    [
        (lambda nodes: nodes[700].translate(fw.Vector2.ONE), "/root/N700 differs"),
        (lambda nodes: nodes[700].free(), "/root/N700 is missing"),
        (lambda nodes: nodes[999].free(), "/root/N999 is missing"),
        (lambda nodes: nodes[700].add_child(fw.Node()), "/root/N700/Node was not in the recording"),
        (lambda nodes: nodes[0].get_tree().random.random(), "tree.random differs"),
    ],
)
def test_a_crowd_is_checked_a_part_at_a_time_and_wholly(tmp_path, tree, meddle, fault):
    with crowd_recording(tmp_path / "a.rec", tree):
        fw.Driver(tree).step(100)
    assert replay_crowd(tmp_path / "a.rec").frames == 100
    with pytest.raises(fw.DivergenceError, match=fault) as raised:
        replay_crowd(tmp_path / "a.rec", meddle)
    assert 30 < raised.value.tick < 60


def test_rebound_axes_and_the_presence_of_a_window_are_replayed(tmp_path, tree):
    tree.input_map.add_axis("look", fw.Axis(bindings=("pad/right_stick", "xr/left_thumbstick", "mouse/motion")))
    tree.input_map.set_bindings({fw.BindingSlot("look:left"): ["j"]})
    tree.input.set_available()
    with crowd_recording(tmp_path / "a.rec", tree):
        tree.step()
    replayed = replay_crowd(tmp_path / "a.rec")
    assert replayed.input.available()
    assert list(map(str, replayed.input_map.get_bindings("look:left"))) == ["j"]


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files")
def test_a_full_disk_ends_the_recording_and_not_the_game(tmp_path):
    code = "import resource, sys, framework.cli as cli; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000));"
    arguments = ["run", GAME, "--headless", "--frames", "2000", "--record", tmp_path / "a.rec"]
    done = subprocess.run([sys.executable, "-Bc", f"{code} sys.exit(cli.main())", *arguments], capture_output=True)
    assert done.returncode == 0 and done.stderr.count(b"recording has stopped: File too large") == 1
    assert 0 < fw.play_recording(tmp_path / "a.rec", GAME).frames < 2000


def test_recording_replaces_only_a_recording(tmp_path):
    (tmp_path / "project.yaml").write_text("name: Mine")
    arguments = ("run", "--headless", "--frames", "1", "--record")
    refused = command(*arguments, "project.yaml", cwd=tmp_path)
    assert refused.returncode == 2 and "is not a recording" in refused.stderr
    shutil.copy(FIRST_VERSION, tmp_path / "old.rec")
    assert command(*arguments, "old.rec", cwd=tmp_path).returncode == 0
    assert fw.Playback(tmp_path / "old.rec").game == "Mine"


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
    assert list(tmp_path.iterdir()) == [file]


def test_a_game_that_now_quits_early_diverges(tmp_path):
    with (shutil.copytree(GAME, tmp_path / "game") / "recorded_game.py").open("a") as source:
        source.write("\n    def _physics_process(self, delta):\n        self.get_tree().quit()\n")
    result = command("replay", FIRST_VERSION, tmp_path / "game", "--headless")
    assert result.returncode == 1 and "the game quits, and the recording goes on" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_a_replay_runs_to_its_end(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with recording(tmp_path / "a.rec") as driver:
        driver.step(700)
    assert command("replay", tmp_path / "a.rec").stdout.splitlines()[:2] == [
        "No display found, so running headless.",
        "Replayed 700 frames and 700 ticks, with no divergence.",
    ]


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
OF_TYPE = {str: texts, bool: st.booleans(), int: st.integers(0, 99), float: st.floats(), bytes: st.binary()}
OF_TYPE |= {list: st.lists(values, max_size=4), dict: st.dictionaries(texts, values, max_size=3)}
records = st.one_of(st.tuples(st.just(kind), *map(OF_TYPE.get, shape)) for kind, shape in SHAPES.items())


@given(st.lists(records, max_size=3), st.booleans())
@example([("map_entry", "slot", [["jump", None, 65], ["a"], 0.2, {}])], True)
@example([("event", "InputEventAction", {"action": "ui_accept", "player": 65})], False)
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


@pytest.mark.window
def test_a_run_in_a_real_window_replays_headless(display, tmp_path):
    file = shutil.copytree(GAME, tmp_path / "game") / "project.yaml"
    with display.run(file, "--record", tmp_path / "a.rec") as game:
        game.resize(400, 300)
        file.write_text(file.read_text().replace("[space,", "[j,"))
        game.wait_until("input.get_action_label('jump') == 'J'")
        game.tap("j")
        game.click(250, 60)
        game.type("hunter2")
        assert game.eval("scene.password.text") == "hunter2"
        game.click(250, 10)
        game.type("Ann")
        luck = game.eval("scene.luck")
    scene = fw.play_recording(tmp_path / "a.rec", GAME).current_scene
    assert (scene.name_field.text, scene.password.text, scene.luck) == ("Ann", "", luck) and luck
