"""Promises 5 and 7: exact edges on both clocks, and analog controls."""

import pytest

import framework as fw
from framework import Key, Vector2
from tests.support.probes import add, bind, watch


def test_a_tap_shorter_than_a_frame_is_seen_and_two_stay_two(tree, driver):
    bind(tree, jump="space")
    seen = []
    add(tree, _physics_process=lambda self, _: seen.append(self.input.get_action_press_count("jump")))
    jump = watch(tree, "jump")
    with driver.together():
        driver.tap("space", "space")
    assert not tree.input.is_action_pressed("jump")
    assert tree.input.is_key_just_pressed(Key.SPACE) and tree.input.is_key_just_released(Key.SPACE)
    driver.step()
    assert (jump.frames, jump.ticks, seen) == ("+-", "+-", [2, 0])


def test_exactly_the_first_tick_sees_a_press(tree):
    bind(tree, jump="space")
    ticks, jump = [], watch(tree, "jump")
    add(tree, _physics_process=lambda self, _: ticks.append(self.input.is_action_just_pressed("jump")))
    tree.input.set_key(Key.SPACE, True)
    tree.step(0.001)
    tree.step(0.001)
    tree.step(3 / 60)
    assert ticks == [True, False, False] and jump.frames == "+"


def test_a_press_injected_in_a_tick_is_held_and_new_together(tree, driver):
    bind(tree, jump="space")
    seen = []

    def tick(self, delta):
        self.input.set_key(Key.SPACE, True)
        seen.append((self.input.is_action_pressed("jump"), self.input.is_action_just_pressed("jump")))

    add(tree, _physics_process=tick)
    driver.step(3)
    assert seen == [(False, False), (True, True), (True, False)]


def test_a_flush_inside_a_frame_gives_every_node_the_edge_once(tree, driver):
    bind(tree, jump="space")
    before = watch(tree, "jump")
    add(tree, _process=lambda self, _: (self.input.set_key(Key.SPACE, True), self.input.flush_buffered_events()))
    after = watch(tree, "jump")
    driver.step(3)
    assert before.frames == after.frames == before.ticks == "+"


def test_an_event_carries_its_own_edge(tree, driver):
    bind(tree, fire="mouse/left")
    fire = watch(tree, "fire")
    driver.press("mouse/left")
    with driver.together():
        driver.release("mouse/left")
        driver.move_mouse((1, 1))
        driver.move_mouse((2, 2))
    assert fire.events == "+-"


def test_deltas_add_up_on_both_clocks(tree):
    totals = {"frame": Vector2(), "tick": Vector2()}

    def count(clock):
        def hook(self, delta):
            totals[clock] += self.input.get_mouse_delta() + self.input.get_scroll_delta() * 100

        return hook

    add(tree, _process=count("frame"), _physics_process=count("tick"))
    for delta in (0.001, 0.002, 0.09, 0.001, 0.05):
        tree.input.parse_input_event(fw.InputEventMouseMotion(relative=Vector2(1, 2)))
        tree.input.set_wheel_delta((0.5, -1))
        tree.step(delta)
    assert totals["frame"] == totals["tick"] == (255, -490)


def test_look_and_canvas_deltas_are_separate(tree, driver):
    driver.send(fw.InputEventMouseMotion(relative=Vector2(1, 0), screen_relative=Vector2(3, 0)))
    assert (tree.input.get_mouse_delta().x, tree.input.get_mouse_canvas_delta().x) == (3, 1)


def test_the_pointer_stands_still_while_captured(tree, driver):
    driver.move_mouse((50, 50))
    tree.input.mouse_mode = fw.MouseMode.CAPTURED
    driver.move_mouse((52, 50))
    assert (tree.input.get_mouse_position(), tree.input.get_mouse_delta()) == ((50, 50), (2, 0))


def test_a_wheel_turn_is_a_whole_tap(tree, driver):
    bind(tree, next="mouse/wheel_down")
    action = watch(tree, "next")
    driver.scroll(-1)
    assert (action.events, action.ticks) == ("+-", "+-")


def test_a_stick_presses_once_for_each_crossing(tree, driver):
    tree.input_map.add_action("right", 0.5, bindings="pad/left_stick_right")
    right = watch(tree, "right")
    for x in (0.3, 0.6, 0.8, 0.49, 0.52, 1.0, 0):
        driver.tilt("pad/left_stick", x)
    assert right.events == right.frames == "+-"
    for x in (0.5, 0.4, 0.39, 0.45, 0.5):
        driver.tilt("pad/left_stick", x)
    assert right.events == "+-+-+"


def test_a_flick_across_the_centre_releases_one_side_and_presses_the_other(tree, driver):
    bind(tree, left="pad/left_stick_left", right="pad/left_stick_right")
    left, right = watch(tree, "left"), watch(tree, "right")
    driver.tilt("pad/left_stick", 1)
    driver.tilt("pad/left_stick", -1)
    assert (right.events, left.events) == ("+-", "+")
    assert tree.input.get_axis("left", "right") == tree.input.get_joy_axis(0, fw.JoyAxis.LEFT_X) == -1


def test_vectors_have_a_round_deadzone(tree, driver):
    directions = ("left", "right", "up", "down")
    bind(tree, **{name: f"pad/left_stick_{name}" for name in directions})
    tree.input_map.add_axis("move", fw.Axis(**{name: name for name in directions}))
    for tilt, length in [((0.1, 0.9), 0.8819), ((1, 1), 1), ((0.1, 0.1), 0)]:
        driver.tilt("pad/left_stick", *tilt)
        vector = tree.input.get_vector(*directions)
        assert vector == tree.input.get_vec2_action("move")
        assert vector.length() == pytest.approx(length, abs=1e-4)
        assert vector.cross(Vector2(*tilt)) == pytest.approx(0)


def test_an_axis_answers_every_query_that_an_action_does(tree, driver):
    bind(tree, left="a", right="d")
    tree.input_map.add_axis("steer", fw.Axis(negative="left", positive="right"))
    steer = watch(tree, "steer")
    driver.press("a")
    assert tree.input.get_float_action("steer") == -1 and tree.input.get_bool_action("steer")
    driver.release("a")
    with driver.together():
        driver.tap("d")
    assert steer.ticks == steer.events == "+-+-"
    with pytest.raises(TypeError, match="get_float_action"):
        tree.input.get_vec2_action("steer")


def test_axis_processing(tree, driver):
    look = fw.Axis(bindings=("mouse/motion", "pad/right_stick"), scale=0.5, invert_y=True, curve=2)
    tree.input_map.add_axis("look", look)
    driver.look((10, 4))
    assert tree.input.get_vec2_action("look") == (5, -2)
    driver.tilt("pad/right_stick", 0, 0.6)
    assert tree.input.get_vec2_action("look").is_equal_approx(Vector2(0, -0.125))
    tree.input_map.add_context("menu", blocking=True)
    tree.input.push_context("menu")
    driver.look((10, 4))
    assert tree.input.get_vec2_action("look") == (0, 0)


def test_built_in_xr_actions_report_raw_values(tree, driver):
    driver.tilt("xr/right_trigger", 0.1)
    driver.tilt("xr/left_thumbstick", -0.5, 0.75)
    driver.press("xr/right_a")
    assert tree.input.get_float_action("xr_right_trigger") == pytest.approx(0.1)
    assert tree.input.get_vec2_action("xr_left_thumbstick").is_equal_approx(Vector2(-0.5, 0.75))
    assert tree.input.get_bool_action("xr_right_a") and not tree.input.get_bool_action("xr_right_trigger")


def test_a_slight_tilt_presses_its_axis_once_however_it_jitters(tree, driver):
    tree.input_map.add_axis("move", fw.Axis(bindings=("pad/left_stick",)))
    move = watch(tree, "move")
    for x in (0.15, 0.151, 0.152, 0.15):  # each direction is inside its deadzone, and the vector is not
        driver.tilt("pad/left_stick", x, 0.15)
    assert move.frames == "+"


def test_events_and_polling_agree_on_an_axis_with_its_own_deadzone(tree, driver):
    tree.input_map.add_axis("steer", fw.Axis(bindings=("pad/left_stick_x",), deadzone=0.5))
    steer = watch(tree, "steer")
    for x, seen in (0.3, ""), (0.6, "+"), (0.3, "+-"):
        driver.tilt("pad/left_stick", x)
        assert steer.events == steer.frames == seen


def test_a_new_deadzone_applies_to_a_stick_that_is_held_still(tree, driver):
    bind(tree, right="pad/left_stick_right")
    right = watch(tree, "right")
    driver.tilt("pad/left_stick", 0.6)
    tree.input_map.action_set_deadzone("right", 0.5)
    assert tree.input.get_action_strength("right") == pytest.approx(0.2)
    tree.input_map.action_set_deadzone("right", 0.9)
    driver.step()
    assert (right.events, right.frames) == ("+x", "+-")


def test_get_vector_follows_changes_to_the_map(tree, driver):
    names = ("left", "right", "up", "down")
    bind(tree, **{name: f"pad/left_stick_{name}" for name in names})
    driver.tilt("pad/left_stick", 0.4)
    assert tree.input.get_vector(*names).x == pytest.approx(0.25)
    for name in names:
        tree.input_map.action_set_deadzone(name, 0.5)
    assert tree.input.get_vector(*names) == (0, 0)
    with pytest.raises(ValueError, match="deadzone"):
        tree.input.get_vector(*names, deadzone=1)
    tree.input_map.erase_action("up")
    with pytest.raises(fw.UnknownNameError):
        tree.input.get_vector(*names)


def test_an_axis_takes_back_an_action_that_is_erased_and_added_again(tree, driver):
    bind(tree, left="a", right="d")
    tree.input_map.add_axis("steer", fw.Axis(negative="left", positive="right"))
    driver.tap("d")
    tree.input_map.erase_action("right")
    bind(tree, right="l")
    driver.press("l")
    assert tree.input.get_float_action("steer") == 1


def test_a_wheel_axis_yields_to_contexts_modifiers_and_players(tree, driver):
    tree.input_map.add_axis("zoom", fw.Axis(bindings=("mouse/wheel",)))
    tree.input_map.add_context("building")
    bind(tree, louder="ctrl+mouse/wheel_up")
    bind(tree, "building", rotate="mouse/wheel_down")
    first, second = tree.input.for_player(1), tree.input.for_player(2)

    def zoom_after(notches):
        driver.scroll(notches)
        assert first.get_scroll_delta().y == notches and second.get_float_action("zoom") == 0
        return first.get_float_action("zoom")

    assert zoom_after(-2) == -2
    tree.input.push_context("building")
    assert (zoom_after(-2), zoom_after(3)) == (0, 3)
    driver.press("ctrl")
    assert zoom_after(1) == 0


def test_a_wheel_turn_on_a_world_panel_is_not_the_mouses(tree, driver):
    driver.send(fw.InputEventMouseButton(button_index=fw.MouseButton.WHEEL_UP, pressed=True, surface=1))
    assert tree.input.get_scroll_delta() == (0, 0)
