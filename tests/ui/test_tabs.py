"""What a player does with tabs. Godot's answers are in lists_in_godot.txt."""

import pickle

import pytest

import framework as fw
from tests.support.ui import heard, translate

TITLES = ["Video", "Sound", "Keys"]


@pytest.fixture
def bar(root):
    return root.add_child(fw.TabBar(tabs=TITLES, size=(400, 0)))


def pages_in(parent, **properties):
    tabs = parent.add_child(fw.TabContainer(size=(400, 200), **properties))
    for title in TITLES:
        tabs.add_child(fw.Button(name=title))
    return tabs


def middle(bar, index):
    return bar.global_position + bar.get_tab_rect(index).get_center()


def test_a_gamepad_turns_the_pages_and_goes_into_one(root, driver, game):
    tabs = pages_in(root)
    tabs.get_tab_bar().grab_focus()
    driver.tap("pad/left_stick_right", "pad/dpad_down")
    assert tabs.get_node("Sound").has_focus() and not game.polled
    driver.tap("pad/dpad_up", "pad/dpad_right")
    assert [each.visible for each in tabs.get_children()] == [False, False, True]


def test_a_tab_is_closed_by_mouse_keys_or_gamepad(bar, driver):
    bar.tab_close_display_policy = fw.CloseButtonDisplayPolicy.SHOW_ALWAYS
    closed, changed = heard(bar.tab_close_pressed), heard(bar.tab_changed)
    driver.click(middle(bar, 1).with_x(bar.get_tab_rect(1).end.x - 22))
    driver.click(middle(bar, 2), fw.MouseButton.MIDDLE)
    driver.tap("delete", "pad/y")
    assert (closed, changed) == ([1, 2, 0, 0], [])


@pytest.mark.parametrize("selects", [True, False])
def test_the_right_button_selects_only_if_allowed(bar, driver, selects):
    bar.select_with_rmb, clicks, hovers = selects, heard(bar.tab_rmb_clicked), heard(bar.tab_hovered)
    driver.click(middle(bar, 1), fw.MouseButton.RIGHT)
    assert (bar.current_tab, clicks, hovers) == (selects, [1], [1])


def test_scrolling_and_the_middle_button_can_be_turned_off(bar, driver):
    bar.scrolling_enabled = bar.scroll_to_selected = bar.close_with_middle_mouse = False
    bar.tabs, bar.current_tab, closed = TITLES * 10, 29, heard(bar.tab_close_pressed)
    driver.click(middle(bar, 1), fw.MouseButton.MIDDLE)
    driver.scroll(-1)
    assert bar.get_tab_offset() == 0 and not closed


def test_a_canceled_press_closes_nothing(bar, driver):
    bar.set_tab_button_icon(0, fw.GradientTexture2D(width=16, height=16))
    pressed = heard(bar.tab_button_pressed)
    driver.move_mouse(middle(bar, 0).with_x(bar.get_tab_rect(0).end.x - 22))
    driver.press("mouse/left")
    driver.lose_focus()
    assert not pressed
    driver.tap("pad/a")
    assert pressed == [0]


def test_tabs_that_do_not_fit_scroll(bar, driver):
    bar.tabs = TITLES * 10
    driver.move_mouse(bar)
    driver.scroll(-2)
    assert bar.get_tab_offset() > 0
    bar.current_tab = 29
    assert bar.get_rect().encloses(bar.get_tab_rect(29))


def test_a_bar_whose_tabs_are_all_hidden_has_none_to_click(bar, driver):
    bar.custom_minimum_size = 100, 30
    for index in range(3):
        bar.set_tab_hidden(index, True)
    clicks = heard(bar.tab_clicked)
    driver.click((0, 5))
    driver.scroll(-1)
    assert not clicks


def test_tabs_are_rearranged_by_mouse_and_by_gamepad(bar, driver):
    bar.drag_to_rearrange_enabled, moves = True, heard(bar.active_tab_rearranged)
    driver.drag(middle(bar, 0), middle(bar, 2))
    assert bar.tabs == ["Sound", "Keys", "Video"]
    driver.tap("pad/a", "pad/dpad_left", "pad/a")
    assert (bar.tabs, bar.current_tab, moves) == (["Sound", "Video", "Keys"], 1, [2, 1])


@pytest.mark.parametrize(("group", "count"), [(1, 4), (2, 3)])
def test_a_page_is_dragged_to_a_container_of_its_group(root, driver, group, count):
    upper = pages_in(root, drag_to_rearrange_enabled=True, tabs_rearrange_group=1)
    lower = pages_in(root, drag_to_rearrange_enabled=True, tabs_rearrange_group=group, position=(0, 300))
    upper.set_tab_title(2, "Moved")
    driver.drag(middle(upper.get_tab_bar(), 2), middle(lower.get_tab_bar(), 1))
    assert (lower.get_tab_count(), upper.get_tab_count()) == (count, 6 - count)
    assert (lower.get_tab_title(lower.current_tab) == "Moved") == (group == 1)


@pytest.mark.parametrize("switches", [True, False])
def test_a_drag_that_rests_on_a_tab_selects_it(bar, driver, switches):
    bar.switch_on_drag_hover = switches
    driver.move_mouse((500, 500))
    bar.force_drag("sword")
    driver.move_mouse(middle(bar, 2))
    driver.wait(0.3)
    assert bar.current_tab == 0
    driver.wait(0.3)
    assert bar.current_tab == 2 * switches


def test_titles_follow_the_language_and_its_direction(root, tree, driver):
    bar = pages_in(root).get_tab_bar()
    width = bar.get_tab_rect(0).size.x
    translate(tree, "ar", Video="A much longer title")
    assert bar.get_tab_rect(0).size.x > width and bar.get_tab_rect(0).end.x == bar.size.x
    bar.grab_focus()
    driver.tap("left")
    assert bar.current_tab == 1


def test_a_containers_popup_opens_from_its_button(root, driver):
    tabs, menu = pages_in(root), root.add_child(fw.PopupMenu(items=["Close all"]))
    tabs.set_popup(menu)
    told = heard(tabs.pre_popup_pressed)
    driver.click((392, 15))
    assert menu.visible and len(told) == 1


@pytest.mark.parametrize("copy", [fw.Node.duplicate, lambda node: pickle.loads(pickle.dumps(node))])
def test_a_copy_has_its_titles_and_its_page(root, copy):
    tabs = pages_in(fw.Node(), current_tab=1)
    tabs.set_tab_title(2, "Controls")
    twin = root.add_child(copy(tabs))
    assert twin.get_tab_bar().tabs == ["Video", "Sound", "Controls"]
    assert [each.visible for each in twin.get_children()] == [False, True, False]


def test_a_listener_may_free_the_page_that_it_hears_of(root, driver):
    tabs = pages_in(root)
    tabs.tab_clicked.connect(lambda index: tabs.get_tab_control(index).free())
    for _ in TITLES:
        driver.click(middle(tabs.get_tab_bar(), 0))
    assert (tabs.current_tab, tabs.get_children()) == (-1, [])
