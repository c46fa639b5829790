"""A `LineEdit` with right-to-left and mixed text."""

import numpy as np
import pytest

import framework as fw
from tests.support.fonts import box_of

MIXED = "ab שלום cd"
INKS = {"font_color": "black", "font_selected_color": "black", "selection_color": "red", "caret_color": "lime"}


@pytest.fixture
def field(add):
    field = add(fw.LineEdit(text=MIXED, size=(200, 0), flat=True, theme_overrides=INKS | {"focus": fw.StyleBoxEmpty()}))
    field.grab_focus()
    return field


def x_of(field, text):
    return field.get_theme_stylebox("normal").content_margin_left + fw.Font.default().get_string_size(text).x


def stretches(driver, channel):
    """The left and right of each stretch that has this colour."""
    is_lit = (np.asarray(driver.screenshot().convert("RGB"))[..., channel] > 100).any(axis=0)
    return list(np.flatnonzero(np.diff(is_lit, prepend=False)))


def test_a_click_finds_the_letter_under_it(field, driver):
    for left_part, column in [("a", 1), ("ab ם", 6), ("ab לום", 4), ("ab שלום c", 9)]:
        driver.click((x_of(field, left_part), 10))
        assert field.caret_column == column


def test_a_selection_across_a_turn_is_in_two_parts(field, driver):
    field.select(1, 5)
    edges = [x_of(field, each) for each in ("a", "ab ", "ab ום", "ab שלום")]
    assert field.get_selected_text() == "b של" and stretches(driver, 0) == pytest.approx(edges, abs=2.5)


def test_there_is_a_second_caret_where_text_turns(field, driver):
    field.caret_column = 3
    assert stretches(driver, 1)[::2] == pytest.approx([x_of(field, "ab "), x_of(field, "ab שלום")], abs=1)
    field.caret_column = 4
    assert len(stretches(driver, 1)) == 2


def test_typing_hebrew_keeps_the_caret_in_view_at_the_left(field, driver):
    field.text = ""
    driver.type("שלום " * 10)
    assert stretches(driver, 1)[0] == pytest.approx(x_of(field, ""), abs=1)
    driver.tap("home")
    assert stretches(driver, 1)[0] == pytest.approx(200 - x_of(field, ""), abs=1)


def test_a_mirrored_field_has_its_text_and_its_hint_on_the_right(paint):
    for words in ({"text": "ab"}, {"placeholder_text": "ab"}):
        mirrored = fw.LineEdit(**words, size=(200, 0), flat=True, layout_direction=fw.LayoutDirection.RTL)
        assert box_of(paint(mirrored))[0] > 160


def test_a_field_of_a_godot_scene_shows_the_start_of_its_text(tmp_path):
    (tmp_path / "a.tscn").write_text('[gd_scene format=3]\n[node name="Name" type="LineEdit"]\ntext = "Wilhelmina"')
    assert fw.load_scene(tmp_path / "a.tscn").instantiate().caret_column == 0
