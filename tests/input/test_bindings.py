"""Promises 6 and 8: the most specific binding wins, and keys go by position but are labelled by layout."""

import pytest

import framework as fw
from framework import Binding, BindingSlot, Key
from tests.support.probes import add, bind, watch


def held(tree):
    return {name for name in tree.input_map.get_actions() if tree.input.is_action_pressed(name)}


def test_the_most_specific_binding_wins(tree, driver):
    bind(tree, down="s", save="ctrl+s", save_as="ctrl+shift+s", up="w")
    driver.press("ctrl+s")
    assert held(tree) == {"save"}
    driver.release("ctrl")
    assert held(tree) == {"save"}
    driver.release("s")
    driver.press("ctrl+shift+s", "w")
    assert held(tree) == {"save_as", "up"}


def test_shift_neither_blocks_a_key_nor_hides_its_release(tree, driver):
    bind(tree, up="w")
    up = watch(tree, "up")
    driver.press("w", "shift")
    driver.release("w", "shift")
    driver.press("shift", "w")
    assert up.events == "+-+"


def test_built_in_actions_never_shadow_a_games(tree, driver):
    bind(tree, inventory="tab")
    driver.press("shift+tab")
    assert held(tree) == {"inventory", "ui_focus_prev"}


@pytest.mark.parametrize("order", [("pad/lb", "pad/x"), ("pad/x", "pad/lb")])
@pytest.mark.parametrize("let_go", ["pad/lb", "pad/x"])
def test_a_chord_of_buttons_works_in_any_order_and_ends_with_either(tree, driver, order, let_go):
    bind(tree, special="pad/lb+pad/x", second=order[1])
    special, second = watch(tree, "special"), watch(tree, "second")
    driver.press(*order)
    driver.release(let_go)
    assert not held(tree)
    driver.release(*order)
    assert (special.events, second.events) == ("+-", "")


def test_a_chord_needs_one_pad_and_may_use_a_trigger(tree, driver):
    bind(tree, special="pad/left_trigger+pad/x")
    driver.tilt("pad/left_trigger", 1, device=1)
    driver.press("pad/x", device=0)
    assert not held(tree)
    driver.press("pad/x", device=1)
    assert held(tree) == {"special"}
    driver.tilt("pad/left_trigger", 0, device=1)
    assert not held(tree)


def test_keys_go_by_position_and_shortcuts_by_letter(tree, driver):
    bind(tree, up="w", undo="ctrl+z", close="ctrl+w", zoom="letter/z")
    changes = []
    tree.input.prompts_changed.connect(lambda: changes.append(tree.input.get_action_label("up")))
    azerty = fw.InputEventKey(physical_keycode=Key.W, keycode=Key.Z, pressed=True)
    driver.send(azerty)
    assert held(tree) == {"up", "zoom"} and changes == ["Z"]
    assert tree.input.is_key_pressed(Key.Z) and tree.input.is_physical_key_pressed(Key.W)
    driver.send(azerty.duplicate(pressed=False), azerty.duplicate(ctrl_pressed=True))
    assert held(tree) == {"undo"}


def test_prompts_follow_the_last_device(tree, driver):
    bind(tree, jump=["space", "pad/a"], save="ctrl+s")
    labels = []
    tree.input.prompts_changed.connect(lambda: labels.append(tree.input.get_action_label("jump")))
    driver.plug(3, name="Sony DualSense")
    driver.tilt("pad/left_stick", 0.1, device=3)
    assert not labels
    driver.tap("pad/b", "pad/b", device=3)
    assert tree.input.get_action_label("save") == "Ctrl+S"
    driver.tap("k")
    tree.input_map.set_bindings({BindingSlot("jump"): ["mouse/right"]})
    assert labels == ["Cross", "Space", "Right Click"]


def test_a_window_supplies_the_layout(tree):
    bind(tree, up="w")
    tree.input.set_keyboard_layout({Key.W: "Ц"})
    assert tree.input.get_action_label("up") == "Ц"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Control + S ", "ctrl+s"),
        ("shift+CTRL+Return", "ctrl+shift+enter"),
        ("Page Up", "page_up"),
        ("cmd+position/z", "meta+position/z"),
        ("letter/M", "letter/m"),
        ("ctrl++", "ctrl+plus"),
        ("-", "minus"),
        ("é", "é"),
        ("ctrl+shift", "ctrl+shift"),
        ("Pad/LB + pad/south", "pad/left_shoulder+pad/a"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert str(Binding.of(typed)) == name
    assert Binding.of(name) == Binding.of(typed)


def test_every_key_and_button_has_a_name_and_an_event_that_read_back():
    events = [fw.InputEventKey(**{how: key}) for key in Key if key for how in ("keycode", "physical_keycode")]
    events += [fw.InputEventMouseButton(button_index=button) for button in fw.MouseButton if button]
    events += [fw.InputEventJoypadButton(button_index=button) for button in fw.JoyButton]
    events += [fw.InputEventXRButton(button_index=button) for button in fw.XRButton]
    events += [fw.InputEventJoypadMotion(axis=axis, axis_value=1) for axis in fw.JoyAxis]
    events += [fw.InputEventXRMotion(axis=axis, axis_value=1) for axis in fw.XRAxis]
    for binding in map(Binding.of, events):
        assert Binding.of(str(binding)) == Binding.of(binding.to_event()) == binding


@pytest.mark.parametrize(
    ("mistake", "hint"),
    [
        (lambda tree: Binding.of("spcae"), "space"),
        (lambda tree: Binding.of("pad/dpad_lft"), "pad/dpad_left"),
        (lambda tree: Binding.of("Ctrl-Shift-S"), r"ctrl\+shift\+s"),
        (lambda tree: Binding.of("KEY_A"), "a"),
        (lambda tree: Binding.of("num 1"), "kp_1"),
        (lambda tree: Binding.of("lmb"), "mouse/left"),
        (lambda tree: Binding.of("joy/cross"), "pad/a"),
        (lambda tree: tree.input.is_action_pressed("jmup"), "jump"),
        (lambda tree: tree.input.get_axis("jump", "jumpp"), "jump"),
        (lambda tree: tree.input.action_press("Jump"), "jump"),
        (lambda tree: tree.input.on_bool_pressed("jum", print), "jump"),
        (lambda tree: tree.input_map.action_add_event("jumb", "a"), "jump"),
        (lambda tree: fw.InputEventKey(presed=True), "pressed"),
        (lambda tree: (add(tree, _input=lambda _, event: event.is_action("jmp")), fw.Driver(tree).tap("a")), "jump"),
    ],
)
def test_a_mistyped_name_gets_the_nearest(tree, mistake, hint):
    bind(tree, jump="space")
    with pytest.raises((fw.UnknownNameError, AttributeError), match=f'did you mean "{hint}"'):
        mistake(tree)


def test_conflicts_are_only_among_contexts_that_can_be_active_together(tree):
    actions = tree.input_map
    actions.add_context("car", group="vehicle")
    actions.add_context("boat", group="vehicle")
    actions.add_context("menu", blocking=True)
    bind(tree, jump="space", interact="e")
    for context, action in [("car", "horn"), ("boat", "anchor"), ("menu", "equip")]:
        bind(tree, context, **{action: "e"})
    assert [slot.action for slot in actions.get_conflicts(BindingSlot("horn", "car"), "e")] == ["interact"]
    assert not actions.get_conflicts(BindingSlot("equip", "menu"), "e")
    assert not actions.get_conflicts(BindingSlot("interact"), "enter")


def test_a_trigger_left_over_from_a_chord_presses_nothing(tree, driver):
    bind(tree, special="pad/lb+pad/rt", fire="pad/rt")
    special, fire = watch(tree, "special"), watch(tree, "fire")
    driver.press("pad/lb+pad/rt")
    driver.release("pad/lb")
    driver.tilt("pad/rt", 0.9)
    assert (special.events, fire.events) == ("+-", "")


def test_an_axis_is_labelled_and_rebound_by_its_directions(tree):
    bind(tree, left="a", right="d")
    tree.input_map.add_axis("steer", fw.Axis(negative="left", positive="right", bindings=("pad/left_stick_x",)))
    assert tree.input.get_action_label("steer") == "A/D"
    assert tree.input.get_action_label("steer", fw.DeviceKind.JOYPAD) == "Left Stick X"
    left, right = (slot for slot in tree.input_map.get_slots(with_axes=True) if slot.action.startswith("steer"))
    assert tree.input_map.get_conflicts(BindingSlot("left"), "pad/left_stick_right") == [right]
    tree.input_map.set_bindings({left: ["pad/lb"], right: ["pad/rb"]})
    assert tree.input.get_action_label("steer", fw.DeviceKind.JOYPAD) == "LB/RB"


def test_equal_maps_name_an_events_actions_in_one_order(tree, driver):
    seen = []
    add(tree, _input=lambda self, event: seen.append(event.get_actions()))
    bind(tree, b="x", a="y")
    driver.tap("y")
    tree.input_map.action_add_event("b", "y")
    driver.press("y")
    tree.input_map.copy_from(tree.input_map.duplicate())
    driver.release("y")
    assert seen[2:] == [["a", "b"], ["a", "b"]]


def test_an_axis_made_of_a_sticks_directions_is_labelled_as_that_stick(tree):
    keys = {"left": "a", "right": "d", "up": "w", "down": "s"}
    bind(tree, **{name: [key, f"pad/left_stick_{name}"] for name, key in keys.items()})
    tree.input_map.add_axis("move", fw.Axis(**{name: name for name in keys}))
    assert tree.input.get_action_label("move") == "W/A/S/D"
    assert tree.input.get_action_label("move", fw.DeviceKind.JOYPAD) == "Left Stick"
