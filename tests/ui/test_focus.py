import pytest

import framework as fw
from tests.support.ui import heard, menu


def focused(root, player=0):
    owner = root.gui_get_focus_owner(player)
    return owner and owner.name


def hold_down(driver, device, frames):
    """The frames on which the focus moved, with the keyboard's own repeat and a stick's jitter going on."""
    root, moves = driver.tree.root, []
    for frame in range(frames):
        before = focused(root)
        if device == "stick":
            driver.tilt("pad/left_stick", 0.03 * (frame % 3), 0.9 - 0.2 * (frame % 3))
        elif frame == 0:
            driver.press(device)
        elif device == "down" and frame > 12:
            driver.send(fw.InputEventKey(keycode=fw.Key.DOWN, pressed=True, echo=True))
        else:
            driver.step()
        moves += [frame] * (focused(root) != before)
    return moves


@pytest.mark.parametrize("device", ["down", "pad/dpad_down", "stick"])
def test_menus_repeat_at_one_steady_rate(root, driver, game, device):
    menu(root, 30)[0].grab_focus()
    assert hold_down(driver, device, 60) == [0, 24, 30, 36, 42, 48, 54]
    assert (focused(root), game.polled) == ("b7", set())


@pytest.mark.parametrize("fps", [30, 50, 144])
def test_the_rate_is_the_same_at_any_frame_rate_paused_or_frozen(tree, driver, fps):
    menu(tree.root, 30, process_mode=fw.ProcessMode.ALWAYS)[0].grab_focus()
    tree.paused, tree.time_scale = True, 0
    driver.press("down")
    driver.step(round(2.05 * fps), 1 / fps)
    assert focused(tree.root) == "b18"


def test_a_long_frame_takes_one_step(root, driver):
    menu(root, 30)[0].grab_focus()
    driver.press("down")
    driver.step(1, 3.0)
    driver.step(3)
    assert focused(root) == "b2"


ENDINGS = {
    "release": lambda driver, control: driver.release(control),
    "focus loss": lambda driver, control: driver.lose_focus(),
    "release_all": lambda driver, control: driver.input.release_all(),
    "clear": lambda driver, control: driver.input.clear(),
    "unplug": lambda driver, control: driver.unplug() if "pad" in control else driver.release(control),
}


@pytest.mark.parametrize("control", ["down", "pad/dpad_down", "pad/left_stick_down"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_repeat_stops_on_any_release(root, driver, control, ending):
    menu(root, 30)[0].grab_focus()
    driver.press(control)
    driver.wait(0.45)
    ENDINGS[ending](driver, control)
    driver.wait(1)
    assert focused(root) == "b2"


def test_repeat_stops_even_if_the_game_eats_the_release(root, driver):
    class Greedy(fw.Node):
        def _input(self, event):
            if event.is_released():
                self.get_viewport().set_input_as_handled()

    root.add_child(Greedy())
    menu(root, 30)[0].grab_focus()
    driver.tap("down")
    driver.wait(1)
    assert focused(root) == "b1"


def test_a_slow_stick_never_moves_the_game_on_its_way_to_the_menu(root, driver, game):
    menu(root)[0].grab_focus()
    for y in (0.1, 0.3, 0.45, 0.6, 0.48, 0.52, 1.0, 0.3, 0.6, 0.0):
        driver.tilt("pad/left_stick", 0, y)
    assert (focused(root), game.polled) == ("b2", set())


def test_a_stick_moves_a_slider_and_not_the_game(root, driver, game):
    slider = root.add_child(fw.HSlider(size=(100, 20)))
    slider.grab_focus()
    for x in (0.3, 1.0):
        driver.tilt("pad/left_stick", x)
    driver.wait(0.55)
    assert (slider.value, game.polled) == (3, set())


def test_with_nowhere_to_go_directions_stay_with_the_game(root, driver, game):
    menu(root, 1)[0].grab_focus()
    driver.tap("down")
    driver.tilt("pad/left_stick", 1.0)
    assert game.polled == {"down", "right"}


def test_a_key_that_the_game_holds_does_not_work_a_menu_that_opens(root, driver, game):
    buttons = menu(root)
    presses = heard(buttons[0].pressed)
    driver.press("down", "space")
    buttons[0].grab_focus()
    driver.send(*(fw.InputEventKey(keycode=key, pressed=True, echo=True) for key in (fw.Key.DOWN, fw.Key.SPACE)))
    driver.release("down", "space")
    assert (focused(root), presses, driver.input.is_anything_pressed()) == ("b0", [], False)


def test_directions_in_a_grid_skip_what_cannot_take_focus(root, driver):
    grid = root.add_child(fw.GridContainer(columns=3))
    cells = [grid.add_child(fw.Button(name=f"b{n}", text="x")) for n in range(9)]
    cells[4].disabled = True
    cells[1].grab_focus()
    seen = []
    for key in ("down", "left", "up", "right", "up", "up"):
        driver.tap(key)
        seen.append(focused(root))
    assert seen == ["b7", "b6", "b3", "b5", "b2", "b2"]


def test_directions_cross_between_columns_and_down_to_a_footer(root, driver):
    page = root.add_child(fw.VBoxContainer())
    row = page.add_child(fw.HBoxContainer())
    left, right = menu(row, 2), menu(row, 4)
    footer = page.add_child(fw.Button(text="Done"))
    right[1].grab_focus()
    driver.tap("left")
    assert left[1].has_focus()
    driver.tap("down")
    assert footer.has_focus()


def test_explicit_neighbours_wrap_a_menu_and_skip_hidden_ones(root, driver):
    first, middle, last = menu(root)
    last.focus_neighbor_bottom, first.focus_neighbor_bottom = "../b0", middle
    last.grab_focus()
    driver.tap("down")
    assert first.has_focus()
    middle.hide()
    driver.tap("down")
    assert last.has_focus()


def test_tab_wraps_both_ways_across_layers(root, driver):
    first = menu(root, 2)[0]
    root.add_child(fw.CanvasLayer()).add_child(fw.LineEdit(name="field"))
    seen = []
    for key in ("tab", "tab", "tab", "tab", "shift+tab", "shift+tab"):
        driver.tap(key)
        seen.append(focused(root))
    assert seen == ["b0", "b1", "field", "b0", "field", "b1"] and first.find_prev_valid_focus().name == "field"


def test_tab_is_left_to_a_game_that_binds_it_while_nothing_has_focus(tree, driver, game):
    tree.input_map.add_action("map", bindings=["tab"])
    menu(tree.root)
    driver.tap("tab")
    assert (focused(tree.root), game.polled) == (None, {"map"})


def test_erased_ui_actions_are_no_error(tree, driver):
    for action in ("ui_down", "ui_accept", "ui_focus_next"):
        tree.input_map.erase_action(action)
    menu(tree.root)[0].grab_focus()
    driver.tap("down", "enter", "tab", "pad/left_stick_up")
    assert focused(tree.root) == "b0"


@pytest.mark.parametrize(
    "change",
    [
        lambda button: button.hide(),
        lambda button: button.get_parent().hide(),
        lambda button: button.get_canvas_layer_node().hide(),
        lambda button: button.set("disabled", True),
        lambda button: button.set("focus_mode", fw.FocusMode.NONE),
        lambda button: button.set("process_mode", fw.ProcessMode.DISABLED),
        lambda button: button.free(),
    ],
)
def test_a_hidden_disabled_or_freed_control_gives_up_focus(root, driver, game, change):
    button = menu(root.add_child(fw.CanvasLayer()))[0]
    button.grab_focus()
    exits = heard(button.focus_exited)
    change(button)
    assert (focused(root), len(exits)) == (None, 1)
    driver.tap("space")
    assert game.polled == {"jump"}


def test_grab_focus_says_why_it_cannot(root):
    with pytest.raises(RuntimeError, match="not in a tree"):
        fw.Button().grab_focus()
    with pytest.raises(ValueError, match="focus_mode"):
        root.add_child(fw.Label()).grab_focus()


@pytest.fixture
def seated(driver):
    for player in (1, 2):
        driver.plug(player - 1)
        driver.input.for_player(player).assign_joypad(player - 1)


@pytest.mark.usefixtures("seated")
def test_each_player_works_their_own_menu(root, driver):
    one, two = menu(root, player=1), menu(root, player=2, position=(300, 0))
    one[0].grab_focus()
    two[0].grab_focus()
    presses = heard(two[1].pressed)
    driver.tap("pad/dpad_down", "pad/dpad_left", "pad/a", device=1)
    driver.tap("pad/dpad_right", device=0)
    assert (root.gui_get_focus_owner(1), root.gui_get_focus_owner(2), len(presses)) == (one[0], two[1], 1)
    driver.click(two[2])  # the mouse is player 1's
    assert root.gui_get_focus_owner(2) is two[1] and focused(root) is None


@pytest.mark.usefixtures("seated")
def test_one_player_navigates_while_another_plays(root, driver, game):
    menu(root, player=1)[0].grab_focus()
    driver.press("pad/dpad_down", "pad/a", device=0)
    driver.press("pad/a", device=1)
    assert focused(root, 1) == "b1"
    assert [driver.input.for_player(n).is_action_pressed("jump") for n in (1, 2)] == [False, True]


@pytest.mark.usefixtures("seated")
def test_players_share_one_list_with_a_focus_each(root, driver):
    buttons = menu(root, 20)
    for player in (1, 2):
        buttons[0].grab_focus(player)
    assert buttons[0].get_focus_players() == [1, 2]
    driver.press("pad/dpad_down", device=0)
    driver.wait(0.2)
    driver.press("pad/dpad_down", device=1)
    driver.wait(0.35)
    assert (focused(root, 1), focused(root, 2)) == ("b3", "b1")


@pytest.mark.usefixtures("seated")
def test_two_players_press_one_button_at_once(root, driver):
    button, pressers = menu(root)[0], []
    button.pressed.connect(lambda: pressers.append(button.get_pressing_player()))
    for player in (1, 2):
        button.grab_focus(player)
    for act in (driver.press, driver.release):
        for device in (1, 0):
            act("pad/a", device=device)
    assert pressers == [2, 1]


def test_a_split_keyboard_moves_two_focuses(tree, driver):
    tree.input_map.set_bindings({fw.BindingSlot("ui_down", None, 1): ["s"], fw.BindingSlot("ui_down", None, 2): ["k"]})
    for player in (1, 2):
        menu(tree.root, player=player)[0].grab_focus()
    driver.tap("k", "k", "s")
    assert (focused(tree.root, 1), focused(tree.root, 2)) == ("b1", "b2")


@pytest.mark.parametrize("placement", [{}, {"scale": (2, 0.5)}, {"rotation": 0.1}])
def test_arrows_find_the_neighbour_among_freely_placed_buttons(root, driver, placement):
    board = root.add_child(fw.Node2D(position=(70, 30), **placement)).add_child(fw.Control())
    spots = [(x, y) for x in (3, 0, 2, 1) for y in (1, 3, 0, 2)]
    buttons = {(x, y): board.add_child(fw.Button(position=(x * 60, y * 60))) for x, y in spots}
    buttons[2, 1].disabled = True
    buttons[1, 1].grab_focus()
    for key, spot in (("down", (1, 2)), ("left", (0, 2)), ("up", (0, 1)), ("right", (1, 1))):
        driver.tap(key)
        assert buttons[spot].has_focus()
    driver.tap("right")
    assert not buttons[1, 1].has_focus() and not buttons[2, 1].has_focus()


def test_the_focus_goes_with_a_menu_that_is_handed_to_a_player(root, driver):
    driver.input.for_player(2).assign_joypad(1)
    first, second, _ = menu(root)
    first.grab_focus()
    first.get_parent().player = 2
    driver.tap("pad/dpad_down", device=0)
    assert first.get_focus_players() == [2]
    driver.tap("pad/dpad_down", device=1)
    assert second.has_focus(2)


@pytest.mark.parametrize(
    ("between", "owner"),
    [
        ({"mouse_filter": fw.MouseFilter.IGNORE, "focus_mode": fw.FocusMode.ALL}, "Other"),
        ({"mouse_filter": fw.MouseFilter.PASS, "focus_mode": fw.FocusMode.CLICK}, "Between"),
        ({"mouse_filter": fw.MouseFilter.IGNORE}, "Outer"),
        ({"mouse_filter": fw.MouseFilter.STOP}, "Other"),
        ({"mouse_filter": fw.MouseFilter.IGNORE, "top_level": True}, "Other"),
    ],
)
def test_a_click_offers_the_focus_only_to_the_nearest_control_with_a_focus_mode(root, driver, between, owner):
    root.add_child(fw.Button(name="Other", position=(300, 0))).grab_focus()
    outer = root.add_child(fw.Control(name="Outer", size=(99, 99), focus_mode=fw.FocusMode.ALL))
    inner = fw.Control(size=(50, 50), mouse_filter=fw.MouseFilter.PASS)
    outer.add_child(fw.Control(name="Between", size=(70, 70), **between)).add_child(inner)
    driver.click(inner)
    assert focused(root) == owner


@pytest.mark.parametrize(("at", "owner"), [((80, 80), "Outer"), ((200, 200), None)])
def test_a_click_in_a_drag_gives_the_focus_only_to_what_is_still_hovered(root, driver, at, owner):
    outer = root.add_child(fw.Control(name="Outer", size=(99, 99), focus_mode=fw.FocusMode.ALL))
    driver.move_mouse(outer.add_child(fw.Control(size=(50, 50), mouse_filter=fw.MouseFilter.PASS)))
    driver.press("mouse/right")
    driver.click(at)
    assert focused(root) == owner


def test_the_focus_can_be_turned_off_for_a_branch(root, driver):
    (first, second), (other,) = menu(root, 2), menu(root, 1, position=(0, 200))
    first.grab_focus()
    first.get_parent().focus_behavior_recursive = fw.RecursiveBehavior.DISABLED
    driver.click(second)
    assert root.gui_get_focus_owner() is None and other.find_valid_focus_neighbor(fw.Side.TOP) is None
    first.focus_behavior_recursive = fw.RecursiveBehavior.ENABLED
    assert other.find_valid_focus_neighbor(fw.Side.TOP) is first


def test_the_viewport_says_where_the_focus_has_come_to_rest(root, driver):
    (first, second, third), changes = menu(root), heard(root.gui_focus_changed)
    first.set_focus_neighbor(fw.Side.TOP, second)
    second.focus_entered.connect(third.grab_focus)
    first.grab_focus()
    driver.tap("up")
    assert changes == [first, third] and first.get_focus_neighbor(fw.Side.TOP) is second
