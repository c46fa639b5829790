"""`SpinBox`."""

import pytest

import framework as fw
from tests.support.ui import heard, menu


@pytest.fixture
def spin(root):
    return root.add_child(fw.SpinBox(size=(120, 40), value=10, select_all_on_focus=True))


UP, DOWN = (110, 8), (110, 32)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[
            (text, 1.5)
            for text in ("1.5", "1,5", " 1.50 kg", "1.5kg", "3/2", "１．５", "١٫٥", "001.5", "+1.5", "0,75 × 2")
        ],
        *[(text, 1234567.5) for text in ("1,234,567.5", "1.234.567,5", "1 234 567,5", "1'234'567.5")],
        *[("1,000", 1000), ("1.000", 1), ("0,125", 0.13), ("1.000.000", 1e6), (".5", 0.5), ("2^3", 8), ("5.", 5)],
        *[(text, 7) for text in ("", "abc", "1/0", "9**9**9", "nan", "1e999", "1,2,3", "1 2", "(-1)^.5", "'a'", "2j")],
        *[(text, 7) for text in ("__import__('os')", "(" * 300 + "1" + ")" * 300, "-" * 5000 + "1", "1" * 5000)],
    ],
    ids=lambda each: ascii(each)[:20],
)
def test_a_number_is_read_as_people_type_it(spin, typed, value):
    spin.step, spin.max_value, spin.suffix, spin.value = 0.01, 1e9, "kg", 7
    spin.get_line_edit().text = typed
    spin.apply()
    assert spin.value == value and float(spin.get_line_edit().text.removesuffix(" kg")) == value


@pytest.mark.parametrize(
    ("properties", "text"),
    [
        ({"step": 0.25, "value": 12.25}, "12.25"),
        ({"step": 1, "min_value": 0.5, "value": 2.5}, "2.5"),
        ({"step": 0, "value": 1 / 3}, "0.333333"),
        ({"step": 1, "max_value": 9.75, "value": 20}, "9.75"),
        ({"step": 0.1, "min_value": -1, "value": -0.01}, "0.0"),
    ],
)
def test_it_shows_as_many_digits_as_its_values_have(root, properties, text):
    assert root.add_child(fw.SpinBox(**properties)).get_line_edit().text == text


def test_a_visit_changes_nothing_though_the_text_is_rounded(spin, driver):
    spin.step, spin.value = 0, 1 / 3
    spin.grab_focus()
    driver.tap("enter")
    spin.release_focus()
    assert spin.value == 1 / 3


def test_typing_waits_for_enter_or_an_arrow(spin, driver, game):
    changes = heard(spin.value_changed)
    spin.grab_focus()
    driver.type("42")
    assert spin.has_focus() and spin.get_focus_players() == [0] and not changes
    driver.tap("up", "enter", "down")
    assert changes == [42, 43, 42] and not game.polled


def test_following_each_key_leaves_the_text_as_it_is_typed(spin, driver):
    spin.update_on_text_changed, spin.step = True, 0.1
    changes = heard(spin.value_changed)
    spin.grab_focus()
    driver.type("1.5")
    assert changes == [1, 1.5] and spin.get_line_edit().text == "1.5"


def test_a_gamepad_steps_it_sideways_and_leaves_it_up_and_down(root, driver, game):
    first, last = menu(root, 2)
    first.add_sibling(spin := fw.SpinBox())
    first.grab_focus()
    driver.tap("pad/dpad_down")
    driver.hold("pad/left_stick_right", 0.55)
    driver.tap("pad/dpad_left", "pad/dpad_down")
    assert spin.value == 2 and last.has_focus() and not game.polled


def test_a_held_arrow_repeats(spin, driver, game):
    driver.click(DOWN)
    assert spin.value == 9
    driver.move_mouse(UP)
    driver.hold("mouse/left", 0.8)
    driver.wait(0.5)
    assert spin.value == 13 and not game.events


def test_an_arrow_can_be_dragged_or_right_clicked(spin, driver):
    driver.drag(DOWN, (110, -68))
    assert spin.value == 50
    driver.click(UP, fw.MouseButton.RIGHT)
    assert spin.value == 100


def test_the_wheel_steps_it_only_while_it_has_the_focus(spin, driver):
    driver.move_mouse((20, 20))
    driver.scroll(1)
    spin.grab_focus()
    driver.scroll(1)
    driver.move_mouse(UP)
    driver.scroll(1)
    assert spin.value == 12


@pytest.mark.parametrize(("rounds", "values"), [(False, [17, 22, 17]), (True, [15, 20, 15])])
def test_arrows_may_have_a_step_of_their_own(spin, driver, rounds, values):
    spin.value, spin.custom_arrow_step, spin.custom_arrow_round = 12, 5, rounds
    changes = heard(spin.value_changed)
    spin.grab_focus()
    driver.tap("up", "up", "down")
    assert changes == values


def test_a_locked_one_ignores_the_player(spin, driver):
    spin.editable = False
    driver.click(UP)
    spin.grab_focus()
    driver.tap("up", "pad/dpad_right", "5", "enter")
    assert spin.value == 10


def test_its_unit_is_translated(tree, spin):
    spin.suffix, french = "days", fw.Translation(locale="fr")
    french.add_message("days", "jours")
    tree.service(fw.TranslationServer).add_translation(french)
    tree.service(fw.TranslationServer).locale = "fr"
    assert spin.get_line_edit().text == "10 jours"
