import pytest

import framework as fw
from framework import Vector2
from tests.support.garbage import leaving_no_cycles
from tests.support.ui import heard, menu


@pytest.mark.parametrize("control", ["space", "enter", "pad/a"])
def test_accept_presses_the_focused_button_once_and_not_the_game(root, driver, game, control):
    button = menu(root)[0]
    button.grab_focus()
    presses = heard(button.pressed)
    driver.press(control)
    driver.press(control)
    assert button.button_pressed and not presses
    driver.release(control)
    assert (len(presses), game.events, game.polled) == (1, [], set())


def test_an_injected_action_presses_a_button(root, driver):
    button = menu(root)[0]
    button.grab_focus()
    presses = heard(button.pressed)
    driver.send(*(fw.InputEventAction(action="ui_accept", pressed=each) for each in (True, False)))
    assert len(presses) == 1


def test_moving_the_focus_mid_press_presses_nothing(root, driver):
    buttons = menu(root)
    presses = [heard(each.pressed) for each in buttons]
    buttons[0].grab_focus()
    driver.press("space")
    driver.tap("down")
    driver.release("space")
    assert presses == [[], [], []]


def test_a_shortcut_needs_its_exact_modifiers_and_a_usable_button(root, driver, game):
    button = root.add_child(fw.Button(shortcut=fw.Shortcut(events=["ctrl+s", "pad/y"])))
    presses = heard(button.pressed)
    driver.tap("ctrl+s", "pad/y")
    assert (len(presses), game.polled) == (2, set())
    driver.tap("ctrl+shift+s", "s")
    button.hide()
    driver.tap("pad/y")
    assert (len(presses), game.polled) == (2, {"down", "interact"})


def test_a_shortcut_with_a_context_needs_the_focus_there(root, driver):
    inside, outside = (menu(root, 1)[0] for _ in range(2))
    panel = inside.get_parent()
    presses = heard(panel.add_child(fw.Button(shortcut="f5", shortcut_context=panel)).pressed)
    opener = root.add_child(fw.MenuButton(shortcut_context=inside))
    opener.get_popup().add_shortcut(fw.Shortcut(events="f6"))
    choices = heard(opener.get_popup().index_pressed)
    for change, count in ((outside.grab_focus, 0), (inside.grab_focus, 1), (inside.release_focus, 1)):
        change()
        driver.tap("f5", "f6")
        assert len(presses) == len(choices) == count


def test_a_shortcut_context_follows_a_copy_and_leaves_no_cycle(root):
    with leaving_no_cycles():
        panel = fw.Control()
        panel.add_child(fw.Button(shortcut_context=panel))
        panel.shortcut_context = panel
        copy = panel.duplicate()
        assert copy.get_child(0).shortcut_context is copy
        panel.free()
        copy.free()
        del panel, copy


def test_a_shortcut_can_follow_an_action(tree, driver, game):
    shortcut = fw.Shortcut(events=[fw.InputEventAction(action="interact")])
    presses = heard(tree.root.add_child(fw.Button(shortcut=shortcut)).pressed)
    tree.input_map.set_bindings({fw.BindingSlot("interact"): ["q"]})
    driver.tap("e", "q")
    assert len(presses) == 1


def test_a_mistyped_shortcut_names_the_nearest_key():
    with pytest.raises(fw.UnknownNameError, match='"space"'):
        fw.Button(shortcut="spcae")


def test_a_group_keeps_one_button_on(root, driver):
    column, group = root.add_child(fw.VBoxContainer()), fw.ButtonGroup()
    boxes = [column.add_child(fw.CheckBox(button_group=group, button_pressed=n == 0)) for n in range(3)]
    toggles = heard(boxes[0].toggled)
    driver.click(boxes[2])
    driver.click(boxes[2])
    assert [each.button_pressed for each in boxes] == [False, False, True] and toggles == [False]
    boxes[2].free()
    assert group.get_pressed_button() is None


def test_a_range_snaps_clamps_and_takes_keywords_in_any_order():
    slider = fw.HSlider(value=0.35, step=0.05, max_value=1)
    changes = heard(slider.value_changed)
    assert slider.value == 0.35
    for value in (0.31, 0.3, 7):
        slider.value = value
    slider.max_value = 0.5
    assert changes == [0.3, 1, 0.5]
    with pytest.raises(ValueError, match="NaN"):
        slider.value = float("nan")


def test_sliders_drag_past_their_ends(root, driver):
    across = root.add_child(fw.HSlider(position=(100, 0), size=(118, 20)))
    upright = root.add_child(fw.VSlider(position=(0, 100), size=(20, 118)))
    ends = heard(across.drag_ended)
    driver.drag(across, (700, 500))
    driver.click((10, 100 + 9 + 25))
    assert (across.value, upright.value, ends) == (100, 75, [True])


@pytest.fixture
def scroll(root):
    scroll = root.add_child(fw.ScrollContainer(size=(200, 100)))
    menu(scroll, 40)
    return scroll


def test_the_wheel_scrolls_over_buttons_and_never_reaches_the_game(driver, game, scroll):
    driver.move_mouse((20, 20))
    driver.scroll(-2)
    assert scroll.scroll_vertical == 96 and driver.tree.root.gui_get_hovered_control().name == "b3"
    driver.scroll(-1000)
    driver.scroll(-1)
    assert (scroll.scroll_vertical, game.polled) == (scroll.get_scroll_limit().y, set())


def test_the_wheel_scrolls_past_a_slider_without_focus(driver, scroll):
    slider = scroll.get_child(0).add_child(fw.HSlider(value=50))
    scroll.get_child(0).move_child(slider, 0)
    driver.move_mouse(slider)
    driver.scroll(-1)
    assert (slider.value, scroll.scroll_vertical) == (50, 48)


def test_rows_that_are_scrolled_away_cannot_be_clicked(driver, game, scroll):
    driver.click(scroll.find_child("b5"))
    assert game.polled == {"fire"}


def test_the_bar_drags_and_the_focus_is_followed(driver, scroll):
    driver.drag((196, 5), (196, 400))
    assert scroll.scroll_vertical == scroll.get_scroll_limit().y > 0
    scroll.find_child("b0").grab_focus()
    driver.tap(*["down"] * 9)
    assert scroll.get_global_rect().encloses(scroll.find_child("b9").get_global_rect())


def test_a_list_that_shrinks_scrolls_back(scroll):
    scroll.scroll_vertical = 1000
    for row in scroll.get_child(0).get_children()[2:]:
        row.free()
    assert (scroll.scroll_vertical, scroll.get_child(0).position) == (0, Vector2.ZERO)


def test_a_focusable_scroll_container_scrolls_by_gamepad(root, driver):
    scroll = root.add_child(fw.ScrollContainer(size=(200, 100), focus_mode=fw.FocusMode.ALL))
    scroll.add_child(fw.Label(text="line\n" * 50))
    scroll.grab_focus()
    driver.tap("pad/dpad_down", "page_down")
    assert scroll.scroll_vertical == 148


@pytest.mark.parametrize("keys", [("enter", "down", "enter"), ("pad/a", "pad/left_stick_down", "pad/a")])
def test_an_option_is_chosen_by_keys_or_gamepad(root, driver, game, keys):
    option = root.add_child(fw.OptionButton(selected=1, items=["Low", "Medium", "High", "Ultra"]))
    option.set_item_disabled(2, True)
    option.grab_focus()
    chosen, size = heard(option.item_selected), option.size
    driver.tap(*keys)
    assert (chosen, option.text, option.size, option.has_focus()) == ([3], "Ultra", size, True)
    assert not game.polled and option.get_children() == []


def test_an_option_list_escapes_clipping_and_stays_on_screen(root, driver):
    holder = root.add_child(fw.ScrollContainer(position=(700, 560), size=(100, 40)))
    option = holder.add_child(fw.OptionButton(items=[f"#{n}" for n in range(50)]))
    driver.click(option)
    assert root.get_visible_rect().encloses(option.get_popup().get_global_rect())
    driver.click(option.get_popup().get_item_rect(2).get_center())
    assert (option.selected, option.get_popup().visible) == (2, False)


def test_a_scene_file_may_give_properties_in_any_order(root, tmp_path):
    (tmp_path / "menu.yaml").write_text(
        "type: VBoxContainer\nchildren:\n"
        "  Size: {type: OptionButton, selected: 1, items: [Small, Large]}\n"
        "  Volume: {type: HSlider, value: 0.4, max_value: 1, step: 0.1}\n"
    )
    scene = root.add_child(fw.load_scene(tmp_path / "menu.yaml").instantiate())
    assert (scene.get_node("Size").text, scene.get_node("Volume").value) == ("Large", 0.4)


def test_option_items():
    option = fw.OptionButton()
    for text, number in (("a", 10), ("b", 20), ("c", 30)):
        option.add_item(text, number)
    option.select(option.get_item_index(30))
    option.remove_item(0)
    assert (option.selected, option.get_selected_id(), option.text) == (1, 30, "c")
    option.clear()
    assert (option.selected, option.text) == (-1, "")


@pytest.fixture
def behind(root):
    button = root.add_child(fw.Button(text="Behind", shortcut="f5"))
    button.grab_focus()
    return button


def test_a_popup_takes_all_input_and_gives_the_focus_back(root, driver, game, behind):
    popup = root.add_child(fw.Popup(exclusive=True))
    inside = menu(popup, 2)
    inside[1].shortcut = "f6"
    presses, inner_presses = heard(behind.pressed), heard(inside[1].pressed)
    popup.popup_centered()
    assert inside[0].has_focus() and popup.get_rect().get_center().distance_to(Vector2(400, 300)) < 1
    driver.tap("tab", "tab", "up", "w", "f5", "f6", "pad/y", "pad/left_stick_right")
    driver.click(behind)
    behind.grab_focus()
    assert inside[0].has_focus() and (presses, len(inner_presses)) == ([], 1)
    driver.tap("escape")
    assert behind.has_focus() and not popup.visible and (game.events, game.polled) == ([], set())


def test_a_click_outside_closes_a_popup_and_does_nothing_else(root, driver, game, behind):
    popup, presses = root.add_child(fw.Popup()), heard(behind.pressed)
    popup.popup_centered((100, 100))
    driver.click(behind)
    assert (popup.visible, presses, game.polled) == (False, [], set())


def test_a_key_held_when_a_popup_opens_is_still_released(root, driver, game):
    driver.press("w")
    root.add_child(fw.Popup()).popup_centered()
    driver.release("w")
    assert [each.pressed for each in game.events] == [True, False]


def test_popups_nest_and_a_freed_one_lets_go(root, driver, game, behind):
    outer = root.add_child(fw.AcceptDialog(dialog_text="Saved."))
    inner = root.add_child(fw.ConfirmationDialog())
    answers = heard(inner.canceled), heard(inner.confirmed)
    outer.popup_centered()
    inner.popup_centered()
    driver.tap("right", "enter")
    assert answers == ([()], []) and outer.get_ok_button().has_focus()
    outer.free()
    driver.tap("w")
    assert behind.has_focus() and game.polled == {"up"}


def test_a_players_popup_holds_up_only_that_player(root, driver, game):
    driver.input.for_player(2).assign_joypad(0)
    root.add_child(fw.AcceptDialog(player=2)).popup_centered()
    driver.tap("pad/y", "w")
    assert game.polled == {"up"}


def test_a_popup_in_a_scrolled_world_is_in_the_middle_of_the_screen(root, driver):
    camera = root.add_child(fw.Camera2D(position=(5000, 0), zoom=(3, 3)))
    dialog = root.add_child(fw.Node2D(position=(70, 70))).add_child(fw.AcceptDialog(dialog_text="Hello"))
    dialog.popup_centered()
    camera.position = (6000, 40)
    driver.step()
    shown = dialog.get_global_transform_with_canvas() * fw.Rect2(Vector2.ZERO, dialog.size)
    assert shown.get_center().distance_to(Vector2(400, 300)) < 1 and shown.size.is_equal_approx(dialog.size)
    driver.click(dialog.get_ok_button())
    assert not dialog.visible


def test_a_prompt_follows_device_layout_binding_and_player(tree, driver, game):
    prompt = tree.root.add_child(fw.ActionPrompt(action="up", template="Press {} {to} go"))
    assert prompt.text == "Press W {to} go"
    prompt.template = "{}"
    driver.send(fw.InputEventKey(keycode=fw.Key.Z, physical_keycode=fw.Key.W, pressed=True))
    assert prompt.text == "Z"
    prompt.action = "jump"
    driver.plug(0, "DualSense")
    driver.tap("pad/b")
    assert prompt.text == "Cross"
    prompt.player = 1
    assert prompt.text == "Space"
    tree.input_map.action_erase_events("jump")
    assert prompt.text == "(unbound)"
    with pytest.raises(fw.UnknownNameError, match='"jump"'):
        tree.root.add_child(fw.ActionPrompt(action="jmup"))


def test_a_players_popup_keeps_that_player_from_the_shared_focus(root, driver, behind):
    driver.input.for_player(2).assign_joypad(0)
    presses = heard(behind.pressed)
    root.add_child(fw.Popup(player=2)).popup_centered()
    driver.tap("pad/a", "enter")
    assert len(presses) == 1
