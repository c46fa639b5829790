"""Every form of SDL's mappings, and each system's way of numbering and reporting a pad's controls."""

import re
import warnings
from importlib.resources import files
from types import SimpleNamespace

import pytest

import framework as fw
from framework import JoyAxis, JoyButton
from framework.platform.gamepads import Gamepads
from tests.support.pads import from_pyglet, made_up_pad

HAT = "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8"
COMPASS = ["UP", "UP RIGHT", "RIGHT", "DOWN RIGHT", "DOWN", "DOWN LEFT", "LEFT", "UP LEFT"]


class Bench:
    """`state()` is what the game sees after a frame: the axes that are off zero, and the buttons that are held."""

    def __init__(self, patch):
        from pyglet.input import AbsoluteAxis, Button

        self.axis, self.button = AbsoluteAxis, Button
        self.tree, self.events, self.table = fw.SceneTree(), [], []
        self.pads = Gamepads(self.events, lambda: True)
        patch.setattr("framework.platform.pad_mapping.mapping_list", self.table)

    def plug(self, mapping, *controls, **attributes):
        self.table[:] = [f"0,Pad,{mapping}"]
        self.pads.on_connect(made_up_pad(mapping, controls, **attributes))
        return controls

    def state(self):
        self.pads.poll()
        while self.events:
            self.tree.input.parse_input_event(self.events.pop(0))
        self.tree.step()
        axes = {each.name: round(self.tree.input.get_joy_axis(0, each), 2) for each in JoyAxis}
        buttons = {each.name: self.tree.input.is_joy_button_pressed(0, each) for each in JoyButton}
        return {name: value for name, value in (axes | buttons).items() if value}

    def sweep(self, control, *values):
        return [setattr(control, "value", value) or self.state() for value in values]


@pytest.fixture
def bench(monkeypatch):
    from framework.platform.context import explained_failures

    with explained_failures():
        import pyglet.input  # noqa: F401
    return Bench(monkeypatch)


def dpad(words):
    return {f"DPAD_{word}": True for word in words.split()}


@pytest.mark.parametrize("limits", [(-32768, 32767), (0, 0xFFFF), (-127, 127), (64, 960)])
@pytest.mark.parametrize(
    ("mapping", "low", "middle", "high"),
    [
        ("lefty:a0", {"LEFT_Y": -1}, {}, {"LEFT_Y": 1}),
        ("rightx:a0~", {"RIGHT_X": 1}, {}, {"RIGHT_X": -1}),
        ("lefttrigger:a0", {}, {"TRIGGER_LEFT": 0.5}, {"TRIGGER_LEFT": 1}),
        ("righttrigger:a0~", {"TRIGGER_RIGHT": 1}, {"TRIGGER_RIGHT": 0.5}, {}),
        ("lefttrigger:+a0,righttrigger:-a0", {"TRIGGER_RIGHT": 1}, {}, {"TRIGGER_LEFT": 1}),
        ("dpup:-a0,dpdown:+a0", dpad("UP"), {}, dpad("DOWN")),
        ("dpleft:+a0,dpright:-a0", dpad("RIGHT"), {}, dpad("LEFT")),
        ("leftx:a0,a:a0", {"LEFT_X": -1}, {}, {"LEFT_X": 1, "A": True}),
        ("+lefty:+a0,-leftx:-a0", {"LEFT_X": -1}, {}, {"LEFT_Y": 1}),
    ],
)
def test_an_axis(bench, limits, mapping, low, middle, high):
    (axis,) = bench.plug(mapping, bench.axis("z", *limits))
    assert bench.state() == {}
    assert bench.sweep(axis, limits[0], (sum(limits) + 1) // 2, limits[1], limits[0]) == [low, middle, high, low]


def test_buttons_can_be_triggers_and_halves_of_a_stick(bench):
    trigger, left, right = bench.plug("lefttrigger:b0,-leftx:b1,+leftx:b2", *map(bench.button, "abc"))
    assert bench.sweep(trigger, 0x80, 0) == [{"TRIGGER_LEFT": 1}, {}]
    assert bench.sweep(left, 1) + bench.sweep(right, 1) + bench.sweep(left, 0) == [{"LEFT_X": -1}, {}, {"LEFT_X": 1}]


def test_the_dpad_goes_from_right_to_left_within_one_report(bench):
    left, right = bench.plug("dpleft:b0,dpright:b1", *map(bench.button, "lr"))
    right.value = 1
    left.value, right.value = 1, 0
    assert bench.state() == dpad("LEFT")


@pytest.mark.parametrize(
    ("limits", "values", "rests"),
    [
        ((0, 7), range(8), [8, 15, -1]),
        ((1, 8), range(1, 9), [0]),
        ((0, 0xFFFFFFFF), range(0, 36_000, 4500), [0xFFFFFFFF, 0xFFFF]),
    ],
)
def test_a_hat(bench, limits, values, rests):
    hat, _ = bench.plug(HAT, bench.axis("hat", *limits), bench.axis("hat", *limits))
    assert bench.sweep(hat, *values, *rests) == [*map(dpad, COMPASS), *[{}] * len(rests)]


def test_a_hat_with_no_diagonals_as_a_stick(bench):
    (hat,) = bench.plug("+leftx:h0.2,+lefty:h0.4,-leftx:h0.8,-lefty:h0.1", bench.axis("hat", 0, 3))
    assert bench.sweep(hat, *range(5)) == [{"LEFT_Y": -1}, {"LEFT_X": 1}, {"LEFT_Y": 1}, {"LEFT_X": -1}, {}]


@pytest.mark.parametrize("is_guessed", [False, True])
def test_the_two_axes_of_a_hat_on_linux(bench, is_guessed):
    across, down = bench.axis("hat_x", -1, 1), bench.axis("hat_y", -1, 1, inverted=True)
    if is_guessed:  # as pyglet does for a pad that is not in its table
        bench.pads.on_connect(made_up_pad("dpleft:h0.2,dpup:h0.4", [across, down]))
    else:
        bench.plug(HAT, across, down)
    assert bench.sweep(across, -1, 1) == [dpad("LEFT"), dpad("RIGHT")]
    assert bench.sweep(down, -1, 1, 0) == [dpad("UP RIGHT"), dpad("DOWN RIGHT"), dpad("RIGHT")]


def test_each_part_of_each_mapping_in_the_table_does_something(bench):
    table = (files("pyglet") / "input/controller_db.py").read_text("utf-8")
    names = "[+-]?(?:a|b|x|y|back|start|guide|dp[a-z]+|(?:left|right)[a-z]+)"
    forms = {re.sub(r"(?<=[ab])\d+", "0", part) for part in re.findall(rf",({names}:[^,]+)(?=,)", table)}
    assert len(forms) > 50
    for form in sorted(forms):
        button, axis, hat = bench.plug(form, bench.button("b"), bench.axis("x", 0, 255), bench.axis("hat", 0, 7))
        states = bench.sweep(button, 1, 0) + bench.sweep(axis, 0, 255) + bench.sweep(hat, *range(9))
        assert len({name for state in states for name in state}) == 1 and states.count(states[0]) < len(states), form
        bench.pads.close()


def test_a_mapping_may_name_controls_that_the_pad_lacks(bench):
    with warnings.catch_warnings(action="ignore"):  # pyglet's own
        button, axis = bench.plug(f"a:b0,b:b9,leftx:a0,lefty:a5,{HAT}", bench.button("a"), bench.axis("x", 0, 0))
    assert bench.sweep(button, 1) == bench.sweep(axis, 5) == [{"A": True}]


def test_linux_numbers_a_pads_keyboard_keys_last(bench):  # as Share on an Xbox Series pad
    share, south = bench.button("share"), bench.button("south")
    share.event_code, south.event_code = 167, 304
    bench.plug("a:b0,back:b1", share, south, control_map={})
    assert bench.sweep(south, 1, 0) + bench.sweep(share, 1) == [{"A": True}, {}, {"BACK": True}]


def test_directinput_numbers_an_axis_with_a_motor_as_any_other(bench):
    z, x = bench.axis("z", 0, 0xFFFF), bench.axis("x", 0, 0xFFFF)
    z._type, x._type = 0x0202, 0x01000002
    bench.plug("leftx:a0,rightx:a1", z, x, device_instance=None)
    assert bench.sweep(x, 0) == [{"LEFT_X": -1}]


def test_a_fast_directinput_pad_is_read_to_the_end_in_each_frame(bench):
    axis, waiting = bench.axis("x", 0, 1000), list(range(1001))

    def read():
        for value in waiting[:64]:
            axis.value = value
        del waiting[:64]

    bench.plug("leftx:a0", axis, _dispatch_events=read)
    assert bench.state() == {"LEFT_X": 1}


def test_an_xinput_pad_that_is_plugged_in_twice(bench):
    wanted = r"XINPUT_GAMEPAD_\w+|controller_api_to_pyglet|XInputDevice|XInputController"
    stand_ins = {"XINPUT_STATE": list, "XINPUT_VIBRATION": list, "weakref": SimpleNamespace(proxy=id)}
    names = from_pyglet("input/win32/xinput.py", wanted, **stand_ins)
    controller = names["XInputController"](names["XInputDevice"](0, None), {"name": "XInput0", "guid": "XINPUT"})
    bench.pads.on_connect(controller)
    bench.pads.on_disconnect(controller)
    bench.pads.on_connect(controller)
    report = {"dpright": 8, "dpleft": 4, "lefty": 32767, "rightx": -32768, "righttrigger": 51, "leftstick": 64}
    for name, value in (*report.items(), ("dpright", 0)):
        controller.device.controls[name].value = value
    assert bench.state() == {"LEFT_Y": -1, "RIGHT_X": -1, "TRIGGER_RIGHT": 0.2, "LEFT_STICK": True, **dpad("LEFT")}


def test_macos_passes_over_elements_that_are_no_button_or_axis(bench):  # as the counter of a DualShock 4
    from pyglet.input import Controller
    from pyglet.input.controller import _parse_mapping

    kinds = {"kIOHIDElementTypeInput_Misc": 1, "kIOHIDElementTypeInput_Button": 2, "kIOHIDElementTypeInput_Axis": 3}
    names = from_pyglet("input/macos/darwin_hid.py", "PygletDevice", _axis_names={}, _button_names={}, **kinds)
    counter, pointer, vendors, x, a = elements = [
        SimpleNamespace(name="", usagePage=page, usage=usage, type=kind, cookie=cookie, isRelative=False)
        for cookie, (page, usage, kind) in enumerate(
            [(0xFF00, 32, 1), (1, 1, 1), (0xFF00, 0, 2), (1, 48, 1), (9, 1, 2)]
        )
    ]
    for each in elements:
        each.logicalMin, each.logicalMax = 0, 255
    hid = SimpleNamespace(product="Pad", elements=elements, add_value_observer=id, open=id, get_value=lambda _: None)
    device = names["PygletDevice"](None, hid, axis_filter=[1, 2])
    bench.table.append("0,Pad,leftx:a0,a:b0")
    bench.pads.on_connect(Controller(device, _parse_mapping(bench.table[0])))
    for element, value in ((counter, 1), (pointer, 0), (vendors, 0), (x, 255), (a, 1), (x, None)):
        device.device_value_changed(hid, SimpleNamespace(element=element, intvalue=value))
    assert bench.state() == {"LEFT_X": 1, "A": True}
