"""Promises 1 and 4: one way in, and exactly one release for every press."""

import pytest

import framework as fw
from framework import Key
from tests.support.probes import add, bind, watch


def key(position, pressed, letter=None, **more):
    return fw.InputEventKey(physical_keycode=position, keycode=letter or position, pressed=pressed, **more)


def test_events_wait_for_the_frame_or_a_flush(tree):
    bind(tree, jump="space")
    jump = watch(tree, "jump")
    assert not tree.input.available()
    tree.input.parse_input_event(key(Key.SPACE, True))
    assert tree.input.available()
    assert (jump.events, tree.input.is_action_pressed("jump")) == ("", False)
    tree.input.flush_buffered_events()
    assert jump.events == "+"
    assert tree.input.is_action_pressed("jump") and tree.input.is_action_just_pressed("jump")
    tree.step()
    tree.step()
    assert (jump.frames, jump.ticks) == ("+", "+")


def test_two_trees_share_nothing():
    first, second = fw.Driver(), fw.Driver()
    first.press("a")
    second.step()
    assert first.input.is_key_pressed(Key.A) and not second.input.is_key_pressed(Key.A)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda driver: driver.lose_focus(),
        lambda driver: driver.input.release_all(),
        lambda driver: driver.input.set_text_input(True),
        lambda driver: driver.tree.input_map.action_erase_events("right"),
    ],
    ids=["focus", "release_all", "text field", "unbinding"],
)
def test_an_interruption_cancels_once_and_the_late_release_does_nothing(tree, driver, interrupt):
    bind(tree, right="d")
    right, seen = watch(tree, "right"), []
    add(tree, _input=lambda self, event: seen.append((event.pressed, event.canceled)))
    driver.press("d")
    interrupt(driver)
    assert not tree.input.is_action_pressed("right") and not tree.input.is_key_pressed(Key.D)
    driver.step()
    driver.release("d")
    assert seen == [(True, False), (False, True)]
    assert (right.events, right.frames, right.ticks) == ("+x", "+-", "+-")


def test_a_key_works_again_after_focus_loss_swallowed_its_release(tree, driver):
    bind(tree, right="d")
    right = watch(tree, "right")
    driver.press("d")
    driver.lose_focus()
    driver.tap("d")
    assert right.events == "+x+-"


def test_release_all_reaches_presses_that_are_still_queued(tree):
    tree.input.set_key(Key.A, True)
    tree.input.release_all()
    tree.input.set_key(Key.B, True)
    tree.step()
    assert not tree.input.is_key_pressed(Key.A) and tree.input.is_key_pressed(Key.B)


def test_a_release_is_paired_by_position_whatever_modifiers_and_layout_do(tree, driver):
    bind(tree, save="ctrl+s", map="letter/m")
    driver.send(key(Key.S, True, ctrl_pressed=True), key(Key.M, True))
    driver.send(key(Key.S, False), key(Key.M, False, letter=Key.COMMA, shift_pressed=True))
    assert not tree.input.is_anything_pressed()
    assert tree.input.is_action_just_released("save") and tree.input.is_action_just_released("map")


def test_an_action_is_held_while_any_binding_is_at_the_largest_strength(tree, driver):
    bind(tree, up=["w", "up", "pad/left_stick_up"])
    up = watch(tree, "up")
    driver.tilt("pad/left_stick", 0, -0.6)
    driver.press("w", "up")
    driver.release("w")
    assert tree.input.get_action_strength("up") == 1
    driver.release("up")
    assert tree.input.get_action_strength("up") == pytest.approx(0.5)
    driver.tilt("pad/left_stick", 0, 0)
    assert up.ticks == "+-"


def test_the_two_shift_keys_are_held_separately(tree, driver):
    bind(tree, sprint="shift", flipper="right_shift")
    driver.press("left_shift")
    assert not tree.input.is_action_pressed("flipper")
    driver.press("right_shift")
    driver.release("left_shift")
    assert tree.input.is_action_pressed("sprint") and tree.input.is_action_pressed("flipper")


def test_unplugging_cancels_that_pad_only_and_its_late_events_are_ignored(tree, driver):
    bind(tree, right="pad/left_stick_right", jump="pad/a")
    right = watch(tree, "right")
    driver.tilt("pad/left_stick", 1, device=0)
    driver.press("pad/a", device=1)
    driver.unplug(0)
    driver.tilt("pad/left_stick", 0.9, device=0)
    assert right.events == "+x"
    assert tree.input.is_action_pressed("jump") and not tree.input.is_action_pressed("right")


def test_unbinding_one_of_a_keys_two_actions_leaves_the_other_held(tree, driver):
    bind(tree, jump="space", confirm="space")
    jump = watch(tree, "jump")
    driver.press("space")
    tree.input_map.action_erase_events("jump")
    assert tree.input.is_action_pressed("confirm")
    driver.release("space")
    assert jump.events == "+x"


def test_a_change_that_keeps_a_binding_keeps_it_held(tree, driver):
    bind(tree, right="d")
    right = watch(tree, "right")
    driver.press("d")
    edited = tree.input_map.duplicate()
    edited.add_action("dash", bindings="d")
    tree.input_map.copy_from(edited)
    driver.step()
    assert right.events == "+" and tree.input.is_action_pressed("right")
    assert not tree.input.is_action_pressed("dash")


def test_a_second_press_with_no_release_is_a_repeat(tree, driver):
    bind(tree, jump="space")
    jump = watch(tree, "jump")
    driver.press("space")
    driver.press("space")
    driver.send(key(Key.SPACE, True, echo=True))
    driver.release("space")
    driver.release("space")
    assert (jump.events, jump.frames) == ("+-", "+-")


def test_injected_actions_behave_like_hardware(tree, driver):
    bind(tree, jump="space")
    jump = watch(tree, "jump")
    tree.input.action_press("jump", 0.5)
    driver.step()
    assert tree.input.get_action_strength("jump") == 0.5
    driver.tap("space")
    assert tree.input.is_action_pressed("jump")
    tree.input.action_release("jump")
    driver.step()
    assert (jump.events, jump.ticks) == ("++--", "+-")


def test_stating_what_is_held_queues_only_changes(tree):
    seen = []
    add(tree, _input=lambda self, event: seen.append(type(event).__name__))
    for _ in range(3):
        for _ in range(2):
            tree.input.set_key(Key.D, True)
            tree.input.set_mouse_position((5, 6))
            tree.input.set_mouse_button(fw.MouseButton.XBUTTON5, True)
        tree.step()
    assert seen == ["InputEventKey", "InputEventMouseMotion", "InputEventMouseButton"]
    assert tree.input.get_mouse_position() == (5, 6)
    assert tree.input.is_mouse_button_pressed(fw.MouseButton.XBUTTON5)


def test_clear_forgets_everything(tree, driver):
    bind(tree, jump="space")
    jump = watch(tree, "jump")
    with driver.together():
        driver.press("space")
        driver.move_mouse((9, 9))
    tree.input.clear()
    assert not tree.input.available() and not tree.input.is_action_just_pressed("jump")
    assert tree.input.get_mouse_delta() == (0, 0)
    driver.step()
    assert (jump.events, jump.frames) == ("+x", "+")


def test_an_exception_in_a_handler_loses_no_later_event(tree):
    broken = add(tree, _input=lambda self, event: 1 / 0)
    tree.input.set_key(Key.A, True)
    tree.input.set_key(Key.B, True)
    with pytest.raises(ZeroDivisionError):
        tree.step()
    broken.free()
    tree.step()
    assert tree.input.is_key_pressed(Key.B)


def test_text_with_no_key_needs_no_release(tree, driver):
    first, second = (tree.root.add_child(fw.LineEdit()) for _ in range(2))
    for field in (first, second):
        field.grab_focus()
        driver.send(*(fw.InputEventKey(unicode=ord(letter), pressed=True) for letter in "éé"))
    assert first.text == second.text == "éé"


def test_clear_from_a_handler_drops_the_events_behind_it(tree, driver):
    add(tree, _input=lambda self, event: event.keycode == Key.A and event.pressed and self.input.clear())
    driver.press("a", "b")
    assert not tree.input.is_anything_pressed() and not tree.input.available()


@pytest.mark.parametrize(("given", "strength"), [(5, 1), (-1, 0), (float("nan"), 0)])
def test_an_injected_strength_stays_between_0_and_1(tree, driver, given, strength):
    bind(tree, jump=[])
    tree.input.action_press("jump", given)
    driver.step()
    assert tree.input.get_action_strength("jump") == strength


@pytest.mark.parametrize("is_consumed_early", [False, True])
def test_no_part_of_a_trace_holds_a_secret_key(tree, driver, is_consumed_early):
    bind(tree, quaff="q")
    field, traces = tree.root.add_child(fw.LineEdit(secret=True)), []
    add(tree, _input=lambda self, event: is_consumed_early and tree.root.set_input_as_handled())
    tree.input_traced.connect(traces.append)
    field.grab_focus()
    driver.press("q")
    field.release_focus()
    driver.release("q")
    driver.press("q")
    assert [(each.event.keycode, each.event.get_actions()) for each in traces] == [(0, []), (0, []), (Key.Q, ["quaff"])]


@pytest.mark.parametrize("stage", ["_input", "_shortcut_input", "_unhandled_input"])
@pytest.mark.parametrize(
    "deed",
    [
        lambda tree: tree.input.release_all(),
        lambda tree: tree.input.clear(),
        lambda tree: tree.input.push_context("menu"),
        lambda tree: tree.input.for_player(2).assign_keyboard(),
        lambda tree: tree.input_map.action_erase_events("jump"),
        lambda tree: (tree.input.set_key(Key.SPACE, False), tree.input.flush_buffered_events()),
        lambda tree: tree.root.add_child(fw.LineEdit(mouse_filter=fw.MouseFilter.IGNORE)).grab_focus(),
    ],
)
def test_whatever_a_handler_does_the_press_gets_one_release(tree, driver, stage, deed):
    bind(tree, jump="space")
    tree.input_map.add_context("menu", blocking=True)
    jump = watch(tree, "jump")
    add(tree, **{stage: lambda self, event: event.is_action_pressed("jump") and deed(tree)})
    driver.tap("space")
    assert jump.events in ("", "+-", "+x") and jump.frames in ("", "+-")
    assert not tree.input.is_anything_pressed()


@pytest.mark.parametrize("unbound", [["up"], ["up", "down"]])
def test_a_key_on_two_directions_releases_their_axis_once(tree, driver, unbound):
    bind(tree, up="s", down="s", other="s")
    tree.input_map.add_axis("climb", fw.Axis(negative="down", positive="up"))
    climb = watch(tree, "climb")
    driver.press("s")
    tree.input_map.set_bindings({fw.BindingSlot(name): [] for name in unbound})
    driver.release("s")
    assert len(climb.events) == 2


def test_a_driver_seeds_the_tree_that_it_makes(tmp_path):
    (tmp_path / "project.yaml").write_text("name: Dice")
    assert fw.Driver(seed=7).tree.seed == fw.Driver(tmp_path, seed=7).tree.seed == 7


def test_stating_that_nothing_is_held_is_feeding_too(tree):
    tree.input.set_key(Key.A, False)
    assert tree.input.available()
