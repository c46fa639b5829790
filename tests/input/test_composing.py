"""Composing with an input method, as the tree sees it."""

from unittest.mock import Mock, call

import framework as fw
from framework.platform.composing import Composing
from framework.platform.stretch import fit
from framework.scene.window_settings import WindowSettings


def test_the_field_being_edited_hears_the_unfinished_text_and_then_gets_what_was_chosen():
    driver, field, heard = fw.Driver(), fw.LineEdit(), []
    driver.tree.root.add_child(field)
    field.gui_input.connect(lambda event: isinstance(event, fw.InputEventComposition) and heard.append(event))
    field.grab_focus()
    driver.compose("にほん")
    driver.compose("日本", 0, 2)
    assert field.text == ""
    driver.commit("日本")
    assert [(each.text, each.caret, each.selection_length) for each in heard] == [
        ("にほん", 3, 0),
        ("日本", 0, 2),
        ("", 0, 0),
    ]
    assert field.text == "日本"


def test_the_method_is_on_only_for_a_field_and_is_told_where_the_caret_is():
    driver, method = fw.Driver(), Mock()
    root, composing, doubled = (
        driver.tree.root,
        Composing(driver.tree, method),
        fit(WindowSettings(), fw.Vector2(800, 600), 1600, 1200, 1),
    )
    field = root.add_child(fw.LineEdit())
    composing.update(doubled)
    field.grab_focus()
    driver.step()
    root.set_ime_position((100, 50), 20)
    composing.update(doubled)
    field.release_focus()
    driver.step()
    composing.update(doubled)
    assert method.mock_calls == [
        call.allow(True),
        call.place(fw.Rect2i(200, 100, 0, 40)),
        call.cancel(),
        call.allow(False),
    ]
