import re
import signal
import sys

import pytest
from PIL import Image

from tests.support.backends import require_offscreen_drawing
from tests.support.lab import LAB

COUNT_FRAMES = """
def _exit_tree(self):
    print(self.get_tree().frames, self.get_tree().physics_frames)
"""


def test_headless_runs_exactly_so_many_frames_and_lets_the_game_save(framework, write_game):
    write_game(COUNT_FRAMES)
    done = framework("run", "--headless", "--frames", 90)
    assert (done.returncode, done.stdout, done.stderr) == (0, "90 90\n", "")


def test_a_scene_file_is_built_once(framework, write_game, tmp_path):
    write_game("def __init__(self):\n    print('built')")
    (tmp_path / "project.yaml").write_text("main_scene: main.yaml")
    (tmp_path / "main.yaml").write_text("type: trial:Main")
    assert framework("run", "--headless", "--frames", 1).stdout == "built\n"


@pytest.mark.parametrize(
    ("path", "main_scene", "advice"),
    [
        ("trial.py", "trial:Main", "this is code"),
        ("config/nothing", "trial:Main", "framework new NAME"),
        (".", "trial", "name its class too"),
        (".", "trial:Main", "calls Main() with no arguments"),
    ],
)
def test_a_newcomers_slips_get_advice(framework, write_game, tmp_path, path, main_scene, advice):
    write_game("def __init__(self, level): ...")
    (tmp_path / "project.yaml").write_text(f"main_scene: {main_scene}")
    done = framework("run", path)
    assert done.returncode == 2 and advice in done.stderr and "Traceback" not in done.stderr


def test_a_file_that_hides_one_of_pythons_modules_is_named(framework, write_game, tmp_path):
    write_game("def _ready(self):\n    from statistics import mean")
    (tmp_path / "statistics.py").touch()
    done = framework("run", "--headless", "--frames", 1)
    assert done.returncode == 1 and "statistics.py hides Python's own" in done.stderr


def test_the_version(framework):
    assert re.fullmatch(r"framework \d+\.\d+\S* \((compiled|interpreted: .+)\)\n", framework("--version").stdout)


def test_garbage_is_collected_during_play(framework, write_game):
    write_game("def _ready(self):\n    print(__import__('gc').isenabled())")
    assert framework("run", "--headless", "--frames", 0).stdout == "True\n"


def test_headless_loads_no_heavy_library_and_leaves_the_config_folder_alone(framework, write_game, tmp_path):
    write_game(
        """
def _process(self, delta):
    self.get_tree().input_map.action_add_event("jump", "k")
    print(sorted({"pyglet", "numpy", "PIL", "pymunk", "msgpack", "aioquic", "xr"} & set(sys.modules)))
    self.get_tree().quit(7)
""",
        "input: {actions: {jump: space}}",
    )
    done = framework("run", "project.yaml", "--headless")
    assert (done.returncode, done.stdout) == (7, "[]\n")
    assert not (tmp_path / "config").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_runs_600_frames(framework, write_game):
    write_game()
    done = framework("run")
    notice, summary = done.stdout.splitlines()
    assert notice == "No display found, so running 600 frames headless."
    assert re.fullmatch(r"Trial ran 600 frames \(10.0 s of game time\) in \S+ s, and ended with 2 nodes\.", summary)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_screenshot_needs_no_display_even_when_one_is_named(framework, tmp_path):
    require_offscreen_drawing()
    done = framework("run", LAB, "--frames", 2, "--screenshot", "Shot.PNG", env={"DISPLAY": "nonsense"})
    assert done.stdout.startswith("No display found at nonsense, so running 2 frames headless.\n")
    assert (done.returncode, done.stderr) == (0, "")
    picture = Image.open(tmp_path / "Shot.PNG")
    assert picture.size == (400, 300)
    assert [picture.getpixel(each) for each in ((0, 0), (1, 1), (399, 299))] == [(255, 0, 0), (255,) * 3, (0, 0, 255)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--frames", "-1"], 'expected a whole number, 0 or more, and got "-1"'),
        (["run", "--screenshot", "shot"], '"shot" must end in one of .png'),
        (["run", "--screenshot", "absent/shot.png"], "there is no folder"),
        (["run"], "no such project file"),
        (["check", "absent"], "no such project file"),
    ],
)
def test_bad_arguments(framework, arguments, message):
    done = framework(*arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["run", "check"])
def test_a_mistake_in_the_project_is_one_line(framework, write_game, command):
    write_game(sections="input:\n  actions:\n    jump: spcae\n")
    done = framework(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == 'project.yaml:5: unknown key "spcae"; did you mean "space"?\n'


def test_an_exception_in_the_game_keeps_its_traceback(framework, write_game):
    write_game("def _process(self, delta):\n    1 / 0")
    done = framework("run", "--headless", "--screenshot", "shot.png")
    assert done.returncode == 1
    assert 'trial.py", line 5, in _process' in done.stderr
    assert done.stderr.endswith("ZeroDivisionError: division by zero\n")


def test_ctrl_c_ends_the_run_in_good_order(framework, write_game):
    write_game(f"def _process(self, delta):\n    import signal; signal.raise_signal(signal.SIGINT)\n{COUNT_FRAMES}")
    done = framework("run", "--headless")
    assert (done.returncode, done.stdout, done.stderr) == (128 + signal.SIGINT, "1 1\n", "")


def test_tracing_names_the_taker_and_keeps_secrets(framework, write_game):
    write_game(
        """
step = 0
def _process(self, delta):
    self.step += 1
    if self.step == 1:
        self.input.set_key(fw.Key.SPACE, True)
    elif self.step == 2:
        self.add_child(field := fw.LineEdit(name="Password", secret=True))
        field.grab_focus()
    elif self.step == 3:
        self.input.parse_input_event(fw.InputEventKey(keycode=fw.Key.Q, unicode=ord("q"), pressed=True))
def _unhandled_input(self, event):
    self.get_viewport().set_input_as_handled()
""",
        "input: {actions: {jump: space}}",
    )
    first, *_, last = framework("run", "--headless", "--frames", 4, "--trace-input").stdout.splitlines()
    assert re.fullmatch(r"\[1\] space pressed \[.*jump.*\] -> taken by /root/Main in _unhandled_input", first)
    assert last == "[3] (secret key) -> taken by /root/Main/Password in _gui_input"


def test_the_profile_finds_the_slow_node_and_stage(framework, write_game):
    write_game(
        """
class Worker(fw.Node):
    load = 0
    def _physics_process(self, delta):
        sum(range(self.load))
    def _process(self, delta):
        if not self.load and self.get_tree().frames == 8:
            self.free()
def _ready(self):
    for name, load in (("Idle", 0), ("Busy", 300_000), ("Light", 10)):
        self.add_child(self.Worker(name=name, load=load))
"""
    )
    done = framework("run", "--headless", "--frames", 30, "--profile")
    assert re.search(r"over 30 frames: median [\d.]+ ms, 99th percentile [\d.]+ ms", done.stdout), done.stderr
    shares = {name: int(share) for name, share in re.findall(r"^(\S.*?) +[\d.]+ +(\d+)%$", done.stdout, re.MULTILINE)}
    assert max(shares, key=shares.get) == "_physics_process"
    assert re.search(r"slowest node\nWorker._physics_process +[\d.]+ +3  /root/Main/Busy\n", done.stdout)


def test_a_tape_and_a_dash_load_neither_multiplayer_nor_icu(framework, write_game):
    write_game(
        """
def _ready(self):
    print(fw.InputTape.__name__, self.add_child(fw.Label(text="\\\\u2014")).get_minimum_size().x > 0)
    print(sorted({"icu", "msgpack", "framework.net.replay.playback"} & set(sys.modules)))
"""
    )
    assert framework("run", "--headless", "--frames", 1).stdout == "InputTape True\n[]\n"
