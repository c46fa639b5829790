"""Pads through pyglet's real evdev parser, mapping table and hotplug watcher. A FIFO stands in for each device."""

import os
import struct
import sys
from ctypes.util import find_library
from types import SimpleNamespace

import pytest

import framework as fw
from framework import JoyAxis, JoyButton
from tests.support.backends import require
from tests.support.display import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="evdev is Linux's")

KEY, AXIS, FORCE = 1, 3, 0x15
BUTTONS = dict(
    zip(["A", "B", "X", "Y", "LEFT_SHOULDER", "RIGHT_SHOULDER"], [304, 305, 307, 308, 310, 311], strict=True)
)
BUTTONS |= dict(zip(["BACK", "START", "GUIDE", "LEFT_STICK", "RIGHT_STICK"], range(314, 319), strict=True))
STICK, TRIGGER, HAT = (-32768, 32767), (0, 255), (-1, 1)
AXES = {0: STICK, 1: STICK, 2: TRIGGER, 3: STICK, 4: STICK, 5: TRIGGER, 16: HAT, 17: HAT}
A = (KEY, BUTTONS["A"])


class Bench:
    """A tree with Xbox 360 pads in a folder that serves as /dev/input."""

    def __init__(self, folder, patch):
        from framework.platform.context import pyglet
        from framework.platform.gamepads import Gamepads

        self._folder, self._loop = folder, pyglet.app.platform_event_loop
        self._stand_in_for_the_kernel(patch)
        self.tree = fw.SceneTree()
        self.tree.input_map.add_action("jump", bindings=["pad/a"])
        self.input, self.has_focus = self.tree.input, True
        self._events, self._files, self.seen, self.rumbles = [], {}, [], []
        self.pads = Gamepads(self._events, lambda: self.has_focus)
        self.input.event_queued.connect(self.seen.append)
        self.input.vibration_requested.connect(self.pads.vibrate)

    def _stand_in_for_the_kernel(self, patch):
        from pyglet.input.linux import evdev

        def capabilities(_, kind, bits):
            for code in {0: [KEY, AXIS, FORCE], KEY: BUTTONS.values(), AXIS: AXES, FORCE: [evdev.FF_RUMBLE]}[kind]:
                bits[code // 8] |= 1 << code % 8

        def upload(_, effect):
            motors = effect.u.ff_rumble_effect
            self.rumbles.append((motors.weak_magnitude, motors.strong_magnitude, effect.ff_replay.length))

        def here(path):
            return str(path).replace("/dev/input", str(self._folder))

        (self._folder / "devices").touch()
        paths = SimpleNamespace(join=lambda *parts: here(os.path.join(*parts)), exists=os.path.exists)
        stand_ins = {
            "os": SimpleNamespace(**vars(os) | {"listdir": lambda path: os.listdir(here(path)), "path": paths}),
            "open": lambda _: open(self._folder / "devices"),  # noqa: SIM115
            "EVIOCGID": lambda _: SimpleNamespace(bustype=3, vendor=0x045E, product=0x028E, version=0x114),
            "EVIOCGBIT": capabilities,
            "EVIOCGABS": lambda _, axis: SimpleNamespace(value=0, minimum=AXES[axis][0], maximum=AXES[axis][1]),
            "EVIOCSFF": upload,
            **dict.fromkeys(("EVIOCGNAME", "EVIOCGPHYS", "EVIOCGUNIQ"), lambda _: b"Microsoft X-Box 360 pad"),
        }
        for name, value in stand_ins.items():
            patch.setattr(evdev, name, value, raising=False)
        patch.setattr(evdev.EvdevDevice, "ff_upload_effect", lambda _, play: self.rumbles.append(bool(play.value)))
        patch.setattr(self._loop, "select_devices", set(self._loop.select_devices))

    def add(self, name):
        os.mkfifo(self._folder / name)
        self._files[name] = os.open(self._folder / name, os.O_RDWR)

    def plug(self, name):
        before = self.input.get_connected_joypads()
        self.add(name)
        wait_for(lambda: self.frame() or self.input.get_connected_joypads() != before, "the pad")

    def unplug(self, name):
        (self._folder / name).unlink()
        self.frame()

    def send(self, *changes, to="event0"):
        """Each change is a report of its own, and all arrive in one frame."""
        self.seen.clear()
        records = [record for change in changes for record in (change, (0, 0, 0))]
        os.write(self._files[to], b"".join(struct.pack("llHHi", 0, 0, *record) for record in records))
        self.frame()

    def frame(self):
        self._loop.step(0)
        self.pads.poll()
        while self._events:
            self.input.parse_input_event(self._events.pop(0))
        self.tree.step()

    def close(self):
        self.pads.close()
        for file in self._files.values():
            os.close(file)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    require(find_library("X11") and find_library("GL"), "the X11 and OpenGL libraries")
    bench = Bench(tmp_path, monkeypatch)
    bench.add("event0")
    bench.pads.open()
    bench.frame()
    yield bench
    bench.close()


def test_a_pad_that_is_there_at_the_start(bench):
    assert bench.input.get_connected_joypads() == [0]
    assert "360" in bench.input.get_joy_name(0)


def test_every_button(bench):
    changes = {name: (KEY, code, 1) for name, code in BUTTONS.items()}
    changes |= {"DPAD_LEFT": (AXIS, 16, -1), "DPAD_RIGHT": (AXIS, 16, 1)}
    changes |= {"DPAD_UP": (AXIS, 17, -1), "DPAD_DOWN": (AXIS, 17, 1)}
    for name, change in changes.items():
        bench.send(change)
        assert [each for each in JoyButton if bench.input.is_joy_button_pressed(0, each)] == [JoyButton[name]]
        bench.send((*change[:2], 0))
        assert not bench.input.is_anything_pressed()


def test_sticks_have_y_down_and_triggers_run_from_zero(bench):
    bench.send((AXIS, 0, 32767), (AXIS, 1, -32768), (AXIS, 3, -16384), (AXIS, 4, 32767), (AXIS, 2, 51), (AXIS, 5, 255))
    assert [bench.input.get_joy_axis(0, axis) for axis in JoyAxis] == pytest.approx([1, -1, -0.5, 1, 0.2, 1], abs=1e-3)
    bench.send((AXIS, 0, 0))
    assert [(each.axis, each.axis_value) for each in bench.seen] == [(JoyAxis.LEFT_X, 0)]


def test_a_press_survives_a_flood_of_stick_movement(bench):
    wobble = [(AXIS, 0, 100 * step) for step in range(1, 32)]
    bench.send(*wobble)
    os.write(bench._files["event0"], struct.pack("llHHi", 0, 0, AXIS, 1, 5))  # so that the press is record 64
    bench.send(*wobble, (*A, 1), *wobble, *wobble)
    assert bench.input.is_action_just_pressed("jump")


def test_unplugging_cancels_that_pad_and_moves_no_other(bench):
    bench.plug("event1")
    for player in (1, 2):
        bench.input.for_player(player).assign_joypad(player - 1)
    bench.send((*A, 1))
    bench.send((*A, 1), to="event1")
    bench.unplug("event0")
    assert bench.input.get_connected_joypads() == [1]
    assert [bench.input.for_player(player).is_action_pressed("jump") for player in (1, 2)] == [False, True]
    bench.plug("event2")
    bench.send((*A, 1), to="event2")
    assert bench.input.for_player(1).is_action_just_pressed("jump")


def test_pads_are_ignored_in_the_background_and_a_held_stick_resumes(bench):
    bench.has_focus = False
    bench.send((*A, 1), (AXIS, 0, 32767))
    assert bench.seen == []
    bench.input.action_press("jump")
    bench.frame()
    assert bench.input.is_action_pressed("jump")
    bench.has_focus = True
    bench.frame()
    assert bench.input.get_joy_axis(0, JoyAxis.LEFT_X) == 1
    assert not bench.input.is_joy_button_pressed(0, JoyButton.A)


def test_rumble(bench, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("framework.platform.gamepads.time", clock)
    now = 0.0
    bench.rumbles.clear()
    bench.input.start_joy_vibration(0, weak=1, strong=0.5, duration=0.25)
    bench.input.start_joy_vibration(7, weak=1, strong=1)
    assert bench.rumbles == [(65535, 0, 250), True, (0, 32767, 250), True]

    bench.input.start_joy_vibration(0, weak=0, strong=1)
    bench.rumbles.clear()
    now = 31.0
    bench.frame()
    assert bench.rumbles == [False, (0, 65535, 30_000), True]  # "until stopped" outlasts the kernel's limit

    bench.rumbles.clear()
    bench.input.stop_joy_vibration(0)
    assert bench.rumbles == [False, False]
