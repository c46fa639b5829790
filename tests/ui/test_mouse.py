import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from framework import LayoutPreset, MouseFilter, Vector2
from tests.support.ui import heard, menu


@pytest.fixture
def button(root):
    return root.add_child(fw.Button(text="Go", position=(100, 100), size=(100, 40)))


@pytest.mark.parametrize(
    "kind",
    [fw.ColorRect, fw.Control, fw.Label, fw.TextureRect, fw.ProgressBar, fw.VBoxContainer, fw.MarginContainer],
)
def test_decoration_lets_clicks_through(root, driver, game, button, kind):
    root.add_child(kind(anchors_preset=LayoutPreset.FULL_RECT))
    presses = heard(button.pressed)
    driver.click(button)
    assert (len(presses), game.polled) == (1, set())
    driver.click((500, 500))
    assert game.polled == {"fire"}


def test_a_panel_keeps_clicks_and_the_wheel_from_the_game_and_the_trace_names_it(tree, driver, game):
    panel = tree.root.add_child(fw.Panel(name="Hud", size=(200, 200)))
    traces = heard(tree.input_traced)
    driver.click(panel)
    driver.scroll(-1)
    assert (game.events, game.polled, tree.input.get_scroll_delta()) == ([], set(), Vector2.ZERO)
    assert tree.input.get_mouse_position() == Vector2(100, 100)
    assert str(traces[1]) == "mouse/left pressed [fire] -> taken by /root/Hud in _gui_input"


def test_decoration_notices_the_mouse_once_someone_listens(root, driver, game):
    swatch = root.add_child(fw.ColorRect(size=(50, 50)))
    driver.move_mouse(swatch)
    entered, events = heard(swatch.mouse_entered), heard(swatch.gui_input)
    driver.click()
    assert (len(entered), len(events), game.polled) == (1, 2, {"fire"})


def test_a_control_with_its_own_gui_input_stops_the_mouse_and_gets_local_positions(root, driver, game):
    class Pad(fw.Control):
        def _gui_input(self, event):
            self.last = event

    pad = root.add_child(Pad(position=(100, 100), size=(50, 50), scale=(2, 2)))
    driver.move_mouse((110, 110))
    driver.move_mouse((190, 120))
    assert (pad.last.position, pad.last.relative) == (Vector2(45, 10), Vector2(40, 5))
    assert pad.last.global_position == Vector2(190, 120)
    driver.click()
    assert not game.polled


def test_the_ui_cannot_keep_a_release_from_the_game(tree, driver, game, button):
    presses = heard(button.pressed)
    driver.drag((500, 500), button)
    assert [event.pressed for event in game.events] == [True, False]
    assert not presses and not tree.input.is_action_pressed("fire")


def test_dragging_off_a_button_presses_nothing_and_the_game_sees_no_release(driver, game, button):
    presses = heard(button.pressed)
    driver.drag(button, (500, 500))
    assert (presses, game.events) == ([], [])


@pytest.mark.parametrize("how", ["focus loss", "hidden", "disabled", "paused", "removed"])
def test_an_interrupted_click_presses_nothing_and_leaves_nothing_held(tree, driver, game, button, how):
    presses, ups = heard(button.pressed), heard(button.button_up)
    driver.move_mouse(button)
    driver.press("mouse/left")
    {
        "focus loss": driver.lose_focus,
        "hidden": button.hide,
        "disabled": lambda: button.set("disabled", True),
        "paused": lambda: setattr(tree, "paused", True),
        "removed": lambda: tree.root.remove_child(button),
    }[how]()
    driver.release("mouse/left")
    assert (presses, len(ups), button.button_pressed, game.events) == ([], 1, False, [])
    driver.click((500, 500))
    assert game.polled == {"fire"}


def test_a_disabled_button_still_stops_the_click(driver, game, button):
    button.disabled = True
    driver.click(button)
    assert not game.polled and not button.has_focus()


def test_a_paused_control_is_not_in_the_way(tree, driver, button):
    button.process_mode, tree.paused = fw.ProcessMode.ALWAYS, True
    tree.root.add_child(fw.Panel(size=(800, 600)))
    presses = heard(button.pressed)
    driver.click(button)
    assert len(presses) == 1


def test_a_captured_mouse_does_not_work_the_ui(tree, driver, game, button):
    driver.move_mouse(button)
    tree.input.mouse_mode = fw.MouseMode.CAPTURED
    driver.step()
    assert not button.is_hovered()
    driver.click()
    assert game.polled == {"fire"} and not button.has_focus()


def test_hover_follows_what_moves_under_a_resting_pointer(root, driver, button):
    driver.move_mouse((310, 310))
    entered, exited = heard(button.mouse_entered), heard(button.mouse_exited)
    button.position = (300, 300)
    driver.step()
    assert root.gui_get_hovered_control() is button
    button.hide()
    assert (len(entered), len(exited), root.gui_get_hovered_control()) == (1, 1, None)


def test_what_is_drawn_in_front_is_picked(root, driver):
    high = root.add_child(fw.CanvasLayer(layer=2)).add_child(fw.Panel(size=(10, 10)))
    raised = root.add_child(fw.Panel(size=(20, 20), z_index=1))
    last = root.add_child(fw.Panel(size=(30, 30)))
    for point, expected in (((5, 5), high), ((15, 15), raised), ((25, 25), last)):
        driver.move_mouse(point)
        assert root.gui_get_hovered_control() is expected
    high.get_parent().hide()
    driver.move_mouse((5, 5))
    assert root.gui_get_hovered_control() is raised


def test_a_control_in_the_world_is_picked_where_the_camera_shows_it(root, driver):
    holder = root.add_child(fw.Node2D(position=(2000, 0)))
    button = holder.add_child(fw.Button(size=(40, 40)))
    root.add_child(fw.Camera2D(position=(2000, 0), zoom=(2, 2)))
    presses = heard(button.pressed)
    driver.click((470, 370))
    holder.position = (0, 0)
    driver.click((470, 370))
    assert len(presses) == 1


def test_letterbox_bars_and_zero_scale_hit_nothing(root, driver):
    panel = root.add_child(fw.Panel(position=(-50, 0), size=(100, 100)))
    driver.move_mouse((-10, 10))
    assert not panel.is_hovered()
    panel.scale = (0, 0)
    driver.click((0, 0))
    assert not panel.is_hovered()


def test_pointers_on_a_world_panel_drag_at_once_and_the_mouse_does_not_reach_it(root, driver):
    viewport = root.add_child(fw.SubViewport(size=(218, 100)))
    sliders = [viewport.add_child(fw.HSlider(position=(0, y), size=(218, 20))) for y in (0, 50)]

    def send(kind, device, x, y, **fields):
        driver.send(kind(device=device, surface=viewport.surface, position=Vector2(x, y), **fields))

    driver.click((100, 10))
    assert sliders[0].value == 0
    for device, y in ((7, 10), (8, 60)):
        send(fw.InputEventMouseButton, device, 9, y, button_index=fw.MouseButton.LEFT, pressed=True)
    send(fw.InputEventMouseMotion, 7, 59, 10)
    send(fw.InputEventMouseMotion, 8, 159, 60)
    assert [(each.value, each.is_hovered()) for each in sliders] == [(25, True), (75, True)]
    send(fw.InputEventMouseButton, 7, 59, 10, button_index=fw.MouseButton.LEFT, pressed=False)
    send(fw.InputEventMouseMotion, 7, 200, 40)
    assert (sliders[0].value, sliders[0].is_hovered()) == (25, False)


@pytest.mark.parametrize("signal", ["mouse_entered", "focus_entered", "gui_input", "button_down", "pressed"])
def test_any_listener_may_free_the_whole_menu(root, driver, game, signal):
    buttons = menu(root)
    column = buttons[0].get_parent()
    getattr(buttons[0], signal).connect(lambda *_: column.free())
    driver.click((10, 10))
    assert not fw.is_instance_valid(column) and root.gui_get_focus_owner() is None
    driver.click((10, 10))
    assert "fire" in game.polled


def test_a_tooltip_waits_stays_on_screen_and_goes(root, driver):
    button = root.add_child(fw.Button(position=(760, 560), size=(40, 40), tooltip_text="Long words " * 20))
    driver.move_mouse(button)
    driver.wait(0.4)
    assert not root.has_node("Tooltip")
    driver.wait(0.2)
    tip = root.get_node("Tooltip/Label")
    assert tip.get_line_count() > 1 and root.get_visible_rect().encloses(tip.get_global_rect())
    driver.move_mouse((5, 5))
    assert not root.has_node("Tooltip")
    driver.move_mouse(button)
    driver.wait(0.6)
    driver.click()
    driver.wait(1)
    assert not root.has_node("Tooltip")


COORDINATE = st.integers(0, 500)
SPEC = st.tuples(st.integers(0, 9), COORDINATE, COORDINATE, COORDINATE, st.booleans(), st.sampled_from(MouseFilter))


@settings(max_examples=60)
@given(
    st.lists(SPEC, min_size=1, max_size=8), st.lists(st.tuples(st.integers(0, 9), COORDINATE, COORDINATE), max_size=8)
)
def test_picking_agrees_with_trying_every_control_as_they_move(specs, moves):
    driver = fw.Driver()
    nodes = [driver.tree.root]
    for parent, x, y, side, clips, mouse_filter in specs:
        control = fw.Control(
            position=(x // 3, y // 3), size=(side, side), clip_contents=clips, mouse_filter=mouse_filter
        )
        nodes.append(nodes[parent % len(nodes)].add_child(control))

    def is_hit(control, point):
        clippers = [each for each in control.ancestors() if getattr(each, "clip_contents", False)]
        is_inside = all(each.get_global_rect().has_point(point) for each in (control, *clippers))
        return is_inside and control.mouse_filter is not MouseFilter.IGNORE and control.is_visible_in_tree()

    for index, x, y in moves:
        moved = nodes[1:][index % len(specs)]
        moved.position, moved.visible = (y // 3, x // 3), x % 5 > 0
        driver.move_mouse((x, y))
        hits = [each for each in nodes[0].walk()[1:] if is_hit(each, Vector2(x, y))]
        assert nodes[0].gui_get_hovered_control() is (hits[-1] if hits else None)


class Card(fw.Control):
    tip = None

    def _make_custom_tooltip(self, for_text):
        self.asked = for_text
        return self.tip


@pytest.mark.parametrize("text", ["Sword", ""])
def test_a_custom_tooltip_is_on_a_panel_that_the_mouse_goes_through(root, driver, text):
    card = root.add_child(Card(size=(800, 600), tooltip_text=text))
    tip = card.tip = fw.Button(custom_minimum_size=(300, 200))
    driver.move_mouse((700, 100))
    driver.wait(0.6)
    assert card.asked == text and root.get_visible_rect().encloses(tip.get_parent().get_global_rect())
    driver.move_mouse(tip)
    assert root.gui_get_hovered_control() is card
    driver.click()
    assert not fw.is_instance_valid(tip)


@pytest.mark.parametrize(
    ("text", "is_hidden", "is_shown"), [("A", False, True), ("", False, False), ("A", True, False)]
)
def test_no_custom_tooltip_means_the_usual_one_and_a_hidden_one_means_none(root, driver, text, is_hidden, is_shown):
    card = root.add_child(Card(size=(50, 50), tooltip_text=text))
    card.tip = fw.Label(visible=False) if is_hidden else None
    driver.move_mouse(card)
    driver.wait(0.6)
    assert root.has_node("Tooltip") == is_shown


def test_the_mouse_can_be_turned_off_for_a_branch(root, driver, game):
    panel = root.add_child(fw.Panel(size=(400, 400)))
    row = panel.add_child(fw.HBoxContainer())
    first = row.add_child(fw.Button(text="A"))
    driver.move_mouse(first)
    panel.mouse_behavior_recursive = fw.RecursiveBehavior.DISABLED
    later = row.add_child(fw.Button(text="B"))
    spared = row.add_child(fw.Button(text="C", mouse_behavior_recursive=fw.RecursiveBehavior.ENABLED))
    presses = [heard(each.pressed) for each in (first, later, spared)]
    driver.step()
    assert not first.is_hovered()
    for each in (first, later, spared):
        driver.click(each)
    assert list(map(len, presses)) == [0, 0, 1] and "fire" in game.polled
    row.reparent(root)
    driver.click(first)
    assert len(presses[0]) == 1
