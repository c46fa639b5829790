"""Scrolling by a finger."""

import pytest

import framework as fw
from tests.support.ui import heard, menu


@pytest.fixture
def scroll(root):
    return root.add_child(fw.ScrollContainer(size=(200, 300)))


def swipe(driver, *heights, x=30, pause=0.0):
    driver.touch((x, heights[0]))
    for y in heights[1:]:
        driver.slide((x, y))
    driver.wait(pause)
    driver.lift()


@pytest.mark.parametrize("emulates", [True, False])
def test_a_swipe_over_buttons_scrolls_and_presses_none(scroll, driver, game, emulates):
    driver.input.emulate_mouse_from_touch, presses = emulates, []
    for button in menu(scroll, 40):
        button.pressed.connect(lambda: presses.append(1))
    started, ended = heard(scroll.scroll_started), heard(scroll.scroll_ended)
    swipe(driver, 250, 200, 150, pause=0.2)
    driver.step()
    assert (scroll.scroll_vertical, presses, len(started), len(ended), game.polled) == (100, [], 1, 1, set())
    swipe(driver, 110, 113)
    assert presses == [1]


def test_it_glides_until_it_is_touched(scroll, driver):
    presses = [heard(button.pressed) for button in menu(scroll, 100)]
    swipe(driver, 250, 230, 210, 190)
    driver.step(5)
    swipe(driver, 100)
    stopped = scroll.scroll_vertical
    driver.step(5)
    assert scroll.scroll_vertical == stopped > 100 and not any(presses)


def test_a_slider_keeps_its_drag_and_a_mouse_does_not_swipe(scroll, driver):
    column = scroll.add_child(fw.VBoxContainer())
    slider = column.add_child(fw.VSlider(custom_minimum_size=(60, 200)))
    menu(column, 20)
    swipe(driver, 180, 100, 20, x=slider.get_rect().get_center().x)
    driver.drag((30, 280), (30, 100))
    assert slider.value > 80 and scroll.scroll_vertical == 0


def test_a_short_swipe_is_within_the_deadzone(scroll, driver):
    menu(scroll, 40)
    scroll.scroll_deadzone = 50
    swipe(driver, 250, 210)
    assert scroll.scroll_vertical == 0


def test_a_list_selects_for_a_tap_and_not_for_a_swipe(root, driver):
    items = root.add_child(fw.ItemList(items=list("abcdefghijklmnop"), size=(200, 300)))
    swipe(driver, 250, 200, pause=0.2)
    driver.step()
    assert items.get_v_scroll_bar().value == 50 and not items.is_anything_selected()
    swipe(driver, 100)
    assert items.get_selected_items() == [items.get_item_at_position((30, 100))]


def test_what_glides_may_be_freed(scroll, driver):
    menu(scroll, 100)
    swipe(driver, 250, 200, 150)
    scroll.free()
    driver.step(3)
    assert not fw.is_instance_valid(scroll)
