"""What `Input`, `InputMap`, events and bindings say about themselves."""

import sys

import pytest

import framework as fw
from framework import Binding, BindingSlot, DeviceKind, Key, MouseButton
from tests.godot.questions import check, each_question
from tests.support.probes import add, bind
from tests.support.ui import heard


@each_question(__file__, "bindings_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


@pytest.fixture
def events(tree):
    seen = []
    add(tree, _input=lambda _, event: seen.append(event))
    return seen


@pytest.mark.parametrize(
    ("name", "specificity", "kind"),
    [
        ("s", 1, DeviceKind.KEYBOARD),
        ("ctrl+shift+s", 3, DeviceKind.KEYBOARD),
        ("alt+mouse/left", 2, DeviceKind.KEYBOARD),
        ("pad/left_shoulder+pad/a", 2, DeviceKind.JOYPAD),
    ],
)
def test_a_binding_knows_its_parts_and_its_device(name, specificity, kind):
    assert (Binding.of(name).specificity, Binding.of(name).device_kind) == (specificity, kind)


def test_an_axis_is_a_vector_by_its_actions_or_its_bindings():
    lines = fw.Axis(negative="a", positive="b"), fw.Axis(bindings=("pad/left_stick_x",))
    planes = fw.Axis(up="a", down="b"), fw.Axis(bindings=("mouse/motion",))
    assert [each.is_vector for each in (*lines, *planes)] == [False, False, True, True]


def test_a_map_finds_slots_by_context_player_and_control(tree):
    actions = tree.input_map
    actions.add_context("car", blocking=True)
    bind(tree, "car", horn=["h", "j+l"])
    actions.action_add_event("horn", "k", player=2)
    actions.add_axis("steer", fw.Axis(bindings=("pad/right_stick_x",)), "car")
    shared, second = BindingSlot("horn", "car"), BindingSlot("horn", "car", 2)
    slots = shared, second, BindingSlot("horn"), BindingSlot("horn", "car", 1)
    assert [actions.has_slot(each) for each in slots] == [True, True, False, False]
    found = actions.bindings_with([*Binding.of("j").controls, *Binding.of("k").controls])
    assert list(found) == [(shared, Binding.of("j+l")), (second, Binding.of("k"))]
    assert actions.get_context("car").blocking and actions.get_axis_context("steer") == "car"
    assert [actions.axis_of_part(each) for each in ("steer:left", "steer", "horn:left")] == ["steer", None, None]
    with pytest.raises(fw.UnknownNameError, match='did you mean "car"'):
        actions.get_context("cars")


@pytest.mark.parametrize(("name", "fits"), [("ctrl+s", True), ("s", False), ("pad/left_stick_right", False)])
def test_an_event_must_fit_a_binding_in_modifiers_and_direction(tree, name, fits):
    bind(tree, go=["ctrl+s", "pad/left_stick_left"])
    assert tree.input_map.event_is_action(Binding.of(name).to_event(), "go") is fits


@pytest.mark.parametrize(("tilt", "raw", "strength"), [(0.1, 0.1, 0), (0.75, 0.75, 0.5), (-0.75, 0, 0)])
def test_raw_strength_has_no_deadzone(tree, driver, tilt, raw, strength):
    tree.input_map.add_action("right", 0.5, bindings=["pad/left_stick_right"])
    driver.tilt("pad/left_stick", tilt)
    assert (tree.input.get_action_raw_strength("right"), tree.input.get_action_strength("right")) == (raw, strength)


def test_a_click_has_one_edge_each_way(tree, driver):
    def look(self, delta):
        edges = self.input.is_mouse_button_just_pressed, self.input.is_mouse_button_just_released
        seen.append([edge(button) for button in (MouseButton.RIGHT, MouseButton.LEFT) for edge in edges])

    seen = []
    add(tree, _process=look)
    driver.hold("mouse/right", 2 / 60)
    driver.step()
    assert seen == [[True, False, False, False], [False] * 4, [False, True, False, False], [False] * 4]


def test_labels_follow_the_layout_and_the_last_device(tree, driver):
    plugs = heard(tree.input.joy_connection_changed)
    tree.input.set_keyboard_layout({Key.W: "Z"})
    tree.input.get_keyboard_layout().clear()
    assert tree.input.get_keyboard_layout() == {Key.W: "Z"} and tree.input.get_binding_label("w") == "Z"
    driver.plug(3, "DualSense")
    assert tree.input.get_last_device_kind() is DeviceKind.KEYBOARD
    driver.tap("pad/a", device=3)
    assert (tree.input.get_last_device_kind(), tree.input.get_binding_label("pad/a")) == (DeviceKind.JOYPAD, "Cross")
    driver.unplug(3)
    driver.click()
    assert tree.input.get_last_device_kind() is DeviceKind.KEYBOARD and plugs == [(3, True), (3, False)]


def test_held_events_include_those_that_the_ui_took(tree, driver):
    tree.root.add_child(fw.LineEdit()).grab_focus()
    driver.press("a", "b", "pad/x")
    driver.release("b")
    assert [str(Binding.of(each)) for each in tree.input.get_held_events()] == ["a", "pad/x"]
    driver.lose_focus()
    assert tree.input.get_held_events() == []


def test_text_input_is_secret_only_while_a_secret_field_has_focus(tree):
    field, seen = tree.root.add_child(fw.LineEdit()), []
    for change in field.edit, lambda: field.set("secret", True), field.unedit:
        change()
        seen.append(tree.input.is_text_input_secret())
    assert seen == [False, True, False]


def test_the_keyboard_goes_to_who_joins_with_it_until_joining_stops(tree, driver):
    tree.input.accept_joins()
    driver.tap("pad/a")
    assert tree.input.get_keyboard_player() == 1
    driver.tap("space")
    tree.input.stop_accepting_joins()
    driver.tap("pad/a", device=1)
    assert (tree.input.get_players(), tree.input.get_keyboard_player()) == ([1, 2], 2)
    tree.input.for_player(2).leave()
    assert tree.input.get_keyboard_player() == 0


def test_a_games_own_events_can_go_to_one_handler(tree, driver, events):
    class Shake(fw.InputEvent):
        force: float = 0.0

    forces = []
    tree.input.route_to(Shake, lambda event: forces.append(event.force))
    driver.send(Shake(force=2.0), fw.InputEventKey(keycode=Key.A, pressed=True))
    assert forces == [2.0] and [type(each) for each in events] == [fw.InputEventKey]


@pytest.mark.parametrize("control", ["j", "pad/right_stick_up"])
def test_an_echo_means_what_its_press_did(tree, driver, events, control):
    bind(tree, jump=control, climb=control)
    driver.tap(control)
    press, release = events
    echo = press.as_echo("jump")
    assert sorted(press.get_pressed_actions()) == ["climb", "jump"] and release.get_pressed_actions() == ()
    assert echo.is_echo() and not press.is_echo()
    assert echo.is_action_pressed("jump", allow_echo=True) and not echo.is_action_pressed("jump")


def test_each_set_of_modifiers_has_its_own_mask():
    bits = [
        fw.InputEventKey(**{f"{key}_pressed": True}).get_modifiers_mask() for key in ("shift", "ctrl", "alt", "meta")
    ]
    assert len({*bits}) == 4 and all(bit.bit_count() == 1 for bit in bits)
    assert fw.InputEventMouseButton(shift_pressed=True, alt_pressed=True).get_modifiers_mask() == bits[0] | bits[2]


@pytest.mark.parametrize(("system", "answers"), [("darwin", [False, True]), ("win32", [True, False])])
def test_the_command_key_is_the_systems(monkeypatch, system, answers):
    presses = fw.InputEventKey(ctrl_pressed=True), fw.InputEventKey(meta_pressed=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        seen = [each.is_command_or_control_pressed() for each in presses]
    assert seen == answers
