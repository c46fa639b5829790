"""Composing with an input method, as the tree sees it."""

import framework as fw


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
