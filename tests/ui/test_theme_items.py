"""Reading, overriding and following theme items."""

import pytest

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.ui import heard


@each_question(__file__, "themes_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_theme_holds_only_what_it_was_given():
    theme, bold = fw.Theme(), fw.Font.default(bold=True)
    theme.set_font("font", "Label", bold)
    theme.set_item("font_color", "Label", "red")
    assert theme.get_font("font", "Label") is bold and theme.get_item("font_color", "Label") == fw.Color.RED
    assert theme.has_item("font", "Label") and not theme.has_item("font", "Button")
    with pytest.raises(fw.UnknownNameError, match='did you mean "font_color"'):
        theme.get_item("font_colour", "Label")


def test_a_font_comes_from_an_override_or_else_the_theme(root):
    plain, bold = fw.Font.default(), fw.Font.default(bold=True)
    label = root.add_child(fw.Label(text="illicit", font_size=40, theme=fw.Theme(default_font=bold)))
    wide = label.get_minimum_size().x
    label.add_theme_font_override("font", plain)
    assert label.has_theme_override("font") and label.get_theme_item("font") is plain
    assert label.get_minimum_size().x < wide
    label.remove_theme_override("font")
    assert not label.has_theme_override("font") and label.get_theme_item("font") is bold


def test_another_types_items_are_those_that_it_would_see(root):
    theme = fw.Theme()
    theme.set_item("font_size", "Button", 31)
    top = root.add_child(fw.Control(theme=theme))
    box = top.add_child(fw.OptionButton())
    for name in "font_size", "font_color", "normal":
        assert top.get_theme_item(name, "OptionButton") == box.get_theme_item(name)
    assert top.get_theme_font_size("font_size", "OptionButton") == 31


def test_a_listener_hears_of_every_change_of_theme_though_nothing_reads_it(root):
    top = root.add_child(fw.Control(theme=fw.Theme()))
    changes = heard(top.add_child(fw.Control()).add_child(fw.Control()).theme_changed)
    top.theme.default_font_size = 20
    top.theme.default_font_size = 30
    top.theme = None
    assert len(changes) == 3


def test_a_flat_box_is_drawn_out_to_its_expand_margin_and_holds_contents_within_its_own(root, driver):
    root.clear_color = fw.Color.BLACK
    style = fw.StyleBoxFlat(expand_margin=5, content_margin_left=1, content_margin_bottom=8)
    root.add_child(fw.Panel(position=(20, 20), size=(40, 30), theme_overrides={"panel": style}))
    assert driver.screenshot().getbbox() == (15, 15, 65, 55)
    assert style.get_content_rect(fw.Vector2(40, 30)) == fw.Rect2(1, 0, 39, 22)
