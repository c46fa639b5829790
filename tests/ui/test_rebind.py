import pytest

import framework as fw
from framework import BindingSlot, DeviceKind
from tests.support.ui import button_named, heard


@pytest.fixture
def rebind(root, game):
    return root.add_child(fw.RebindMenu())


@pytest.fixture
def bound(tree):
    return lambda slot: [str(each) for each in tree.input_map.get_bindings(slot)]


@pytest.fixture
def capture(driver, rebind):
    def start(action, kind=DeviceKind.KEYBOARD, place=0):
        rebind.list.get_button(action, kind, place).grab_focus()
        driver.tap("enter")

    return start


def test_rebinding_then_playing_with_the_new_key(driver, game, rebind, capture, bound):
    closed = heard(rebind.closed)
    capture("jump")
    driver.tap("j")
    assert bound("jump") == ["j", "pad/a"] and rebind.list.get_button("jump").text == "J"
    driver.tap("escape")
    assert (len(closed), rebind.visible, game.events, game.polled) == (1, False, [], set())
    driver.tap("j")
    assert game.polled == {"jump"}


@pytest.mark.parametrize("control", ["escape", "enter", "tab", "up", "delete", "mouse/right", "mouse/wheel_up"])
def test_the_captured_press_and_its_release_do_not_work_the_menu(tree, driver, game, rebind, capture, bound, control):
    tree.input_map.erase_action("pause")
    capture("jump")
    driver.press(control)
    driver.wait(1)
    driver.release(control)
    assert bound("jump") == [control, "pad/a"]
    assert rebind.visible and rebind.list.get_button("jump").has_focus() and not game.events


def test_the_key_that_opens_the_capture_is_not_captured(driver, rebind, bound):
    rebind.list.get_button("jump").grab_focus()
    driver.press("enter")
    driver.press("enter")
    driver.release("enter")
    assert bound("jump") == ["space", "pad/a"]


@pytest.mark.parametrize("how", ["wait", "button", "other device"])
def test_cancelling_is_explicit(driver, rebind, capture, bound, how):
    capture("jump")
    if how == "wait":
        driver.wait(6.1)
    elif how == "button":
        driver.click(button_named(rebind, "Cancel"))
    else:
        driver.tap("pad/b")
    driver.tap("j")
    assert bound("jump") == ["space", "pad/a"] and rebind.list.get_button("jump").has_focus()


@pytest.mark.parametrize("control", ["shift", "ctrl+k", "shift+mouse/middle"])
def test_modifiers_alone_and_in_chords(driver, capture, bound, control):
    capture("jump", place=1)
    driver.tap(control)
    assert bound("jump") == ["space", "pad/a", control]


def test_a_key_is_bound_by_position_and_labelled_by_layout(driver, rebind, capture, bound):
    capture("jump")
    driver.send(fw.InputEventKey(unicode=ord("한"), pressed=True), fw.InputEventKey())
    driver.send(fw.InputEventKey(physical_keycode=fw.Key.Q, keycode=fw.Key.A, pressed=True))
    assert bound("jump")[0] == "q" and rebind.list.get_button("jump").text == "A"


def test_everything_can_be_done_by_gamepad(tree, driver, game, rebind, bound):
    tree.paused = True
    driver.tap("pad/dpad_right", "pad/dpad_right", "pad/a")
    for x in (0.1, 0.4, 0.9, 1.0, 0.0):
        driver.tilt("pad/right_stick", -x)
    assert bound("up") == ["w", "pad/right_stick_left"]
    driver.tap("pad/a", "pad/y", "pad/a")
    assert (bound("up"), bound("interact")) == (["w", "pad/y"], ["e", "pad/right_stick_left"])
    driver.tap("pad/x")
    assert bound("up") == ["w"]
    driver.hold("pad/left_stick_down", 2)
    driver.tap("pad/a")
    assert (bound("up"), bound("interact")) == (["w", "pad/left_stick_up"], ["e", "pad/y"])
    driver.tap("pad/b")
    assert not rebind.visible and not game.polled


def test_a_stick_that_was_already_tilted_must_come_back_first(driver, capture, bound):
    driver.tilt("pad/right_stick", 0.9)
    capture("jump", DeviceKind.JOYPAD)
    driver.tilt("pad/right_stick", 1.0)
    assert bound("jump") == ["space", "pad/a"]
    driver.tilt("pad/right_stick", 0.0)
    driver.tilt("pad/right_stick", 1.0)
    assert bound("jump") == ["space", "pad/right_stick_right"]


@pytest.mark.parametrize(
    ("choice", "jump", "interact"),
    [("Swap", "e", ["space"]), ("Replace", "e", []), ("Keep both", "e", ["e"]), ("Cancel", "space", ["e"])],
)
def test_a_conflict_offers_four_ways_out(driver, rebind, capture, bound, choice, jump, interact):
    capture("jump")
    driver.tap("e")
    assert bound("jump")[0] == "space"
    driver.click(button_named(rebind, choice))
    assert (bound("jump"), bound("interact")) == ([jump, "pad/a"], [*interact, "pad/y"])


def test_only_contexts_that_can_be_active_together_conflict(tree, driver, rebind, capture, bound):
    for context, blocking, key in (("driving", True, "h"), ("aiming", False, "k")):
        tree.input_map.add_context(context, blocking=blocking)
        tree.input_map.add_action(f"{context}_extra", bindings=[key], context=context)
    capture("jump")
    driver.tap("h")
    assert (bound("jump")[0], bound("driving_extra")) == ("h", ["h"])
    capture("jump")
    driver.tap("k")
    assert rebind.find_child("Conflict").dialog_text == "It is bound to Aiming extra (Aiming)."


def test_binding_an_actions_other_key_swaps_the_two(driver, capture, bound):
    capture("down")
    driver.tap("down")
    assert bound("down")[:2] == ["down", "s"]


def test_reset_goes_to_the_projects_defaults_and_can_be_undone(tree, driver, game, bound):
    tree.input_map.defaults = tree.input_map.duplicate()
    tree.input_map.set_bindings({BindingSlot("jump"): ["j"]})
    rebind = tree.root.add_child(fw.RebindMenu())
    driver.click(button_named(rebind, "Reset to defaults"))
    assert bound("jump") == ["space", "pad/a"]
    driver.click(button_named(rebind, "Undo reset"))
    assert bound("jump") == ["j"]


def test_a_split_keyboard_has_rows_for_each_player(tree, driver, rebind, capture, bound):
    one, two = (BindingSlot("jump", None, player) for player in (1, 2))
    tree.input_map.set_bindings({one: ["f"], two: ["l"]})
    capture(two)
    driver.tap("f", "enter")
    assert (bound(one), bound(two)) == (["l"], ["f"])


@pytest.mark.parametrize("size", [(320, 180), (800, 600), (1920, 1080)])
def test_it_fits_the_screen_however_many_actions_there_are(tree, driver, size):
    for number in range(40):
        tree.input_map.add_action(f"action_{number}")
    rebind = tree.root.add_child(fw.Node2D(position=(900, 900))).add_child(fw.RebindMenu())
    tree.root.size = size
    popup = rebind.get_node("Popup")
    assert tree.root.get_visible_rect().encloses(popup.get_canvas_transform() * popup.get_global_rect())
    driver.click(button_named(rebind, "Done"))
    assert not rebind.visible


def test_it_opens_again_and_gives_the_focus_back(root, driver, game):
    rebind = root.add_child(fw.RebindMenu(visible=False))
    opener = root.add_child(fw.Button())
    opener.pressed.connect(rebind.show)
    opener.grab_focus()
    for _ in range(2):
        driver.tap("enter")
        assert rebind.list.get_button("up").has_focus()
        driver.tap("escape")
        assert opener.has_focus()


@pytest.mark.parametrize("ending", ["free", "hide"])
def test_closing_it_during_a_capture_gives_back_the_game_and_the_focus(root, driver, game, bound, ending):
    opener = root.add_child(fw.Button())
    opener.grab_focus()
    rebind = root.add_child(fw.RebindMenu())
    driver.tap("enter")
    getattr(rebind, ending)()
    driver.tap("w")
    assert game.polled == {"up"} and bound("up")[0] == "w" and opener.has_focus()


def test_a_mistyped_action_names_the_nearest(root, game):
    with pytest.raises(fw.UnknownNameError, match='"jump"'):
        root.add_child(fw.RebindMenu(actions=["jmup"]))


@pytest.mark.parametrize(
    "chord",
    ["g+h", "g+h+k", "g+mouse/middle", "pad/left_shoulder+pad/a", "pad/left_trigger+pad/b", "pad/y+pad/right_trigger"],
)
def test_buttons_held_together_make_a_chord(driver, game, rebind, capture, bound, chord):
    capture("jump", place=1)
    for control in chord.split("+"):
        driver.press(control)
    driver.release(*chord.split("+"))
    assert bound("jump") == (["space", chord] if "pad" in chord else ["space", "pad/a", chord])
    assert bound("interact") == ["e", "pad/y"] and rebind.list.get_button("jump", place=1).has_focus()
    driver.tap("escape")
    assert not game.polled
    driver.press(*chord.split("+"))
    assert driver.input.is_action_pressed("jump")


def test_neither_a_diagonal_nor_a_later_press_is_a_chord(driver, capture, bound):
    capture("jump", DeviceKind.JOYPAD)
    driver.tilt("pad/right_stick", 0.7, 0.7)
    capture("jump")
    driver.tap("g", "h")
    assert bound("jump") == ["g", "pad/right_stick_right"]


def test_a_player_can_swap_the_sticks(tree, root, driver, game):
    tree.input_map.add_axis("look", fw.Axis(bindings=("mouse/motion", "pad/right_stick")))
    tree.input_map.add_axis("throttle", fw.Axis(bindings=("pad/right_trigger",)))
    rebind = root.add_child(fw.RebindMenu())
    assert {"Look left", "Look down", "Throttle +"} <= {each.text for each in rebind.find_children(kind=fw.Label)}
    for direction in ("left", "right", "up", "down"):
        rebind.list.get_button(f"look:{direction}", DeviceKind.JOYPAD).grab_focus()
        driver.tap("pad/a", f"pad/left_stick_{direction}")
        if direction != "left":
            driver.click(button_named(rebind, "Swap"))
    rebind.hide()
    driver.tilt("pad/left_stick", 0, -1)
    assert driver.input.get_vec2_action("look") == fw.Vector2.UP and not driver.input.is_action_pressed("up")
    driver.tilt("pad/right_stick", 0, -1)
    assert driver.input.is_action_pressed("up")
    rebind.list.reset_to_defaults()
    assert driver.input.get_action_label("look", DeviceKind.JOYPAD) == "Right Stick"


def test_naming_an_axis_lists_its_actions_and_its_own_directions(tree, root, game):
    tree.input_map.add_axis("lift", fw.Axis(negative="down", positive="up", bindings=("pad/right_stick_y",)))
    rebind = root.add_child(fw.RebindMenu(actions=["lift"], titles={"lift:right": "Sink"}))
    titles = [each.text for each in rebind.list.get_children() if type(each) is fw.Label]
    assert titles[-4:] == ["Down", "Up", "Lift -", "Sink"]


def test_actions_may_be_added_after_the_menu(tree, root, driver, bound):
    rebind = root.add_child(fw.RebindMenu())
    tree.input_map.add_action("jump")
    tree.input_map.action_add_event("jump", "space")
    driver.tap("enter", "j")
    assert bound("jump") == ["j"]
    rebind.list.reset_to_defaults()
    assert bound("jump") == ["space"]


def test_a_rebound_axis_and_a_chord_are_there_after_a_restart(tmp_path):
    (tmp_path / "project.yaml").write_text("input: {actions: {jump: pad/a}, axes: {look: {bindings: [pad/dpad]}}}")

    def start():
        project = fw.load_project(tmp_path)
        project.saved_bindings_file = tmp_path / "saved.json"
        tree = project.create_tree()
        project.use_saved_bindings(tree)
        return fw.Driver(tree)

    driver = start()
    rebind = driver.tree.root.add_child(fw.RebindMenu())
    driver.tap("pad/a", "pad/x+pad/y")
    rebind.list.get_button("look:left", DeviceKind.JOYPAD).grab_focus()
    driver.tap("pad/a", "pad/right_stick_left")

    driver = start()
    driver.press("pad/right_stick_left", "pad/x+pad/y")
    assert driver.input.get_vec2_action("look") == fw.Vector2.LEFT and driver.input.is_action_pressed("jump")


def test_a_menu_follows_its_title_and_actions_after_it_is_ready(root, driver, game):
    menu = root.add_child(fw.RebindMenu(actions=["jump"]))
    menu.title, menu.actions = "Keys", ["fire"]
    menu.list.titles = {"fire": "Shoot"}
    driver.step()
    texts = {each.text for each in menu.find_children(kind=fw.Label) if each.is_visible_in_tree()}
    assert {"Keys", "Shoot"} <= texts and "Jump" not in texts
