"""Scroll bars, alone and in a ScrollContainer."""

import pytest

import framework as fw
from tests.support.ui import heard


@pytest.fixture
def bar(root):
    return root.add_child(fw.VScrollBar(size=(8, 200), max_value=400, page=100))


@pytest.fixture
def scroll(root):
    scroll = root.add_child(fw.ScrollContainer(size=(200, 100)))
    scroll.add_child(fw.Control(name="Page", custom_minimum_size=(100, 500)))
    return scroll


def test_a_click_beside_the_grabber_moves_a_page(driver, bar):
    moves = heard(bar.scrolling)
    driver.click((4, 190))
    driver.click((4, 190))
    driver.click((4, 5))
    assert (bar.value, len(moves)) == (100, 3)


def test_the_grabber_stays_under_the_pointer(driver, bar):
    driver.drag((4, 10), (60, 85))
    assert bar.value == 150


def test_the_wheel_keys_and_a_gamepad_move_a_bar(driver, game, bar):
    driver.move_mouse(bar)
    driver.scroll(-2)
    assert bar.value == 25
    bar.custom_step = 7
    bar.grab_focus()
    driver.tap("down")
    driver.tap("pad/dpad_down")
    assert bar.value == 39
    driver.tap("end")
    assert (bar.value, game.polled) == (300, set())


def test_a_containers_bars_follow_it_and_move_it(scroll):
    bar = scroll.get_v_scroll_bar()
    assert (bar.visible, bar.max_value, bar.page, bar.get_rect()) == (True, 500, 100, ((192, 0), (8, 100)))
    assert not scroll.get_h_scroll_bar().visible
    bar.value = 40
    assert (scroll.scroll_vertical, scroll.get_child(0).position.y) == (40, -40)


def test_a_log_can_follow_its_end(driver, scroll):
    bar = scroll.get_v_scroll_bar()
    bar.changed.connect(lambda: setattr(scroll, "scroll_vertical", bar.max_value))
    scroll.get_child(0).custom_minimum_size = (100, 900)
    driver.step()
    assert scroll.scroll_vertical == 800


def test_its_bars_are_not_among_its_children(scroll):
    last = scroll.add_child(fw.Control(name="Last"))
    assert [each.name for each in scroll.get_children()] == ["Page", "Last"]
    assert (scroll.get_child(-1), last.get_index(), scroll.get_child_count()) == (last, 1, 2)
    assert scroll.duplicate().get_child_count() == 2


def test_a_wider_bar_takes_room_from_the_child(scroll):
    scroll.get_child(0).size_flags_horizontal = fw.SizeFlags.EXPAND_FILL
    scroll.get_v_scroll_bar().custom_minimum_size = (30, 0)
    assert scroll.get_child(0).size.x == 164
