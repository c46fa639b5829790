"""A private X server, and games that run in it as they do for a player.

Take the `display` fixture, and mark the test `window`:

    with display.run("demo/gallery") as game:
        game.tap("space")
        game.wait_until("scene.player.velocity.y < 0")
"""

import atexit
import os
import pickle
import select
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from ctypes.util import find_library
from functools import cache
from pathlib import Path

import pytest
from PIL import ImageGrab

from framework.input import Binding, KeyLocation, controls
from framework.platform.scancodes import EVDEV
from tests.support.backends import require, require_programs
from tests.support.config import config_in

PATIENCE = 120  # seconds. Only a failure waits this long.
SCREEN = (1920, 1200)
# With its usual mouse bindings, openbox would hold each click back until it had had a turn on the CPU.
_FEW_BINDINGS = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><animateIconify>no</animateIconify></theme><focus><focusNew>yes</focusNew></focus>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard><mouse/></openbox_config>"""


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


def stop(process):
    process.kill()
    process.wait()


class Display:
    """Xvfb with a window manager."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.config_folder = Path(self._folder.name)
        """Where games save their settings. The fixture gives each test its own."""
        reader, writer = os.pipe()
        screen = "{}x{}x24".format(*SCREEN)
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", screen, "-nolisten", "tcp", "-noreset"],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as numbers:
            self.name = f":{int(numbers.readline())}"
        settings, ready = self.config_folder / "openbox.xml", self.config_folder / "ready"
        settings.write_text(_FEW_BINDINGS)
        self._manager = self.spawn("openbox", "--config-file", settings, "--startup", f"touch {ready}")
        wait_for(ready.exists, "the window manager")
        self.xdotool("key", "Shift_L")  # the first key swaps the server's keyboard for xdotool's, layout and all

    @property
    def environment(self):
        return {**os.environ, "DISPLAY": self.name, **config_in(self.config_folder), "LP_NUM_THREADS": "1"}

    def spawn(self, *command, **options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, env=self.environment, **quiet | options)

    def call(self, *command):
        command = [str(each) for each in command]
        return subprocess.check_output(command, env=self.environment, timeout=PATIENCE, encoding="utf-8")

    def xdotool(self, *arguments):
        return self.call("xdotool", *arguments).strip()

    @contextmanager
    def layout(self, *arguments):
        """Uses a keyboard layout for a while, given as to setxkbmap."""
        self.call("setxkbmap", *arguments)
        try:
            yield
        finally:
            self.call("setxkbmap", "-option", "", "-variant", "", "us")

    def run(self, project, *options, env=None):
        """`framework run`, from its first frame until the `with` block ends."""
        return self.start("run", project, *options, env=env)

    @contextmanager
    def start(self, *arguments, env=None):
        """The same for any `framework` command that opens a window."""
        game = Game(self, map(str, arguments), env or {})
        try:
            game.wait_until_shown()
            yield game
        finally:
            game.close()

    def close(self):
        stop(self._manager)
        self._server.terminate()
        self._server.wait()
        self._folder.cleanup()


class Game:
    """Each method that sends input returns once the game has had a frame to see it."""

    def __init__(self, display, arguments, env):
        self.display = display
        self._held = set()
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        reader, writer = os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("probe.py"), str(writer), *arguments],
            env=display.environment | env,
            pass_fds=[writer],
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        os.close(writer)
        self._answers = os.fdopen(reader, "rb")
        self._final_output = None

    @property
    def output(self):
        """All that it has printed."""
        return Path(self._log.name).read_text("utf-8") if self._final_output is None else self._final_output

    def wait_until_shown(self):
        self.window = self.eval("runner.window.native._window")
        wait_for(lambda: self.display.xdotool("getwindowfocus", "-f") == str(self.window), "the window to get focus")
        self.wait_frames()

    def eval(self, source):
        """Runs an expression or a statement in the game, with `tree`, `scene`, `input`, `runner` and `fw`."""
        try:
            self.process.stdin.write(source.encode())
            assert select.select([self._answers], [], [], PATIENCE)[0], f"the game hangs:\n{self.output}"
            succeeded, result = pickle.load(self._answers)
        except (EOFError, BrokenPipeError):
            raise AssertionError(f"the game has ended with {self.process.wait()}:\n{self.output}") from None
        assert succeeded, result
        return result

    def wait_frames(self, frames=2):
        for _ in range(frames):
            self.eval("None")

    def wait_until(self, expression):
        return wait_for(lambda: self.eval(expression), expression)

    def xdotool(self, *arguments):
        self.display.xdotool(*arguments)
        self.wait_frames()

    def press(self, *names):
        """Holds keys or mouse buttons, named as in project.yaml. A key is found by its US position."""
        parts = [part for name in names for part in _parts(name)]
        self._held.update(parts)
        self.xdotool(*_commands(parts, "down"))

    def release(self, *names):
        parts = [part for name in names for part in reversed(_parts(name))]
        self._held.difference_update(parts)
        self.xdotool(*_commands(parts, "up"))

    def tap(self, *names):
        """Presses and releases each in turn, too quickly for a key to repeat."""
        for parts in map(_parts, names):
            self.xdotool(*_commands(parts, "down"), *_commands(reversed(parts), "up"))

    def type(self, text):
        self.xdotool("type", "--", text)

    def move_mouse(self, x, y):
        """To a pixel of the window."""
        left, top, _, _ = self.geometry()
        self.xdotool("mousemove", left + round(x), top + round(y))

    def click(self, x, y, button="mouse/left"):
        self.move_mouse(x, y)
        self.tap(button)

    def geometry(self):
        """The window's left, top, width and height on the screen."""
        return self.eval("(*runner.window.native.get_location(), *runner.window.native.size)")

    def resize(self, width, height):
        """It also moves to the screen's top left, so that it stays in view."""
        self.display.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, width, height)
        self.wait_until(f"runner.window.native.size == {width, height}")
        self.wait_frames()

    def screenshot(self):
        """The window's pixels as the X server has them."""
        self.wait_frames()
        left, top, width, height = self.geometry()
        return ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.display.name).convert("RGB")

    def wait_for_exit(self):
        return self.process.wait(PATIENCE)

    def close(self):
        if self._held:
            self.display.xdotool(*_commands(self._held, "up"))
        self.process.stdin.close()
        try:
            self.wait_for_exit()
        finally:
            stop(self.process)
            self._final_output = self.output
            self._answers.close()
            self._log.close()


_X_BUTTONS = {1: 1, 2: 3, 3: 2}


def _parts(name):
    """A binding as ("key", X keycode) and ("mouse", X button) pairs, in the order that a person presses them."""
    binding = Binding.of(name)
    modifiers = [key for key, bit in controls.MODIFIER_BITS.items() if binding.modifiers & bit]
    return [_part(controls.kind_of(each), controls.index_of(each)) for each in (*modifiers, *binding.controls)]


def _part(kind, index):
    if kind == controls.MOUSE:
        return "mouse", _X_BUTTONS.get(index, index)
    is_right = kind == controls.RIGHT_KEY
    code = next(code for code, (key, side) in EVDEV.items() if key == index and (side is KeyLocation.RIGHT) == is_right)
    return "key", f"{code + 8:03}"  # with one digit, xdotool would type that digit


def _commands(parts, direction):
    return [word for device, code in parts for word in (f"{device}{direction}", code)]


@cache
def _shared_display():
    shared = Display()
    atexit.register(shared.close)
    return shared


@pytest.fixture
def display(tmp_path):
    require_programs("Xvfb", "openbox", "xdotool", "setxkbmap")
    require(find_library("GL"), "the OpenGL libraries")
    shared = _shared_display()
    shared.config_folder = tmp_path / "config"
    shared.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
    return shared
