import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from tests.support.ui import heard

WORD = "alt" if sys.platform == "darwin" else "ctrl"


@pytest.fixture
def field(root):
    field = root.add_child(fw.LineEdit(size=(300, 0)))
    field.grab_focus()
    return field


def test_typing_moves_nobody(driver, game, field):
    driver.type("wasd e")
    driver.press("w")
    assert (field.text, game.polled, game.events) == ("wasd e", set(), [])
    assert not driver.input.is_key_pressed(fw.Key.W)


def test_keys_that_it_has_no_use_for_travel_on_but_poll_as_released(driver, game, field):
    driver.tap("escape", "f5", "ctrl+s")
    pressed = [event.keycode for event in game.events if event.pressed]
    assert {fw.Key.ESCAPE, fw.Key.F5, fw.Key.S} <= set(pressed) and not game.polled
    assert len(game.events) == 2 * len(pressed)


def test_gamepads_still_play(driver, game, field):
    driver.tap("pad/y")
    assert game.polled == {"interact"}


def test_taking_focus_cancels_held_keys_and_their_repeats_type_nothing(root, driver, game):
    field = root.add_child(fw.LineEdit())
    driver.press("w")
    driver.click(field)
    driver.send(fw.InputEventKey(keycode=fw.Key.W, unicode=ord("w"), pressed=True, echo=True))
    driver.release("w")
    assert [(each.pressed, each.canceled) for each in game.events] == [(True, False), (False, True)]
    assert (field.text, driver.input.is_action_pressed("up")) == ("", False)


@pytest.mark.parametrize("how", ["release_focus", "hide", "free", "pause"])
def test_the_keyboard_comes_back(tree, driver, game, field, how):
    setattr(tree, "paused", True) if how == "pause" else getattr(field, how)()
    driver.tap("w")
    assert game.polled == {"up"} and not tree.input.is_text_input_active()


def test_held_keys_repeat_at_the_systems_rate_and_enter_does_not(driver, field):
    submitted = heard(field.text_submitted)
    for key, letter in ((fw.Key.A, 97), (fw.Key.ENTER, 0)):
        press = fw.InputEventKey(keycode=key, unicode=letter, pressed=True)
        driver.send(press, press.duplicate(echo=True), press.duplicate(echo=True), press.duplicate(pressed=False))
    driver.hold("left", 1.0)
    assert (submitted, field.caret_column) == (["aaa"], 2)


def test_dead_keys_input_methods_and_altgr(driver, game, field):
    def tap(**fields):
        driver.send(fw.InputEventKey(pressed=True, **fields), fw.InputEventKey(**fields))

    tap(physical_keycode=fw.Key.BRACKETLEFT)
    tap(keycode=fw.Key.E, unicode=ord("ê"))
    tap(unicode=ord("한"))
    tap(keycode=fw.Key.DIGIT_0, unicode=ord("@"), ctrl_pressed=True, alt_pressed=True)
    tap(keycode=fw.Key.B, unicode=ord("b"), ctrl_pressed=True)
    assert field.text == "ê한@" and {event.keycode for event in game.events} == {fw.Key.B}


def test_an_accent_stays_with_its_letter(driver, field):
    field.text = "ae\u0301b"
    driver.tap("left", "backspace")
    assert field.text == "ab"


def test_word_jumps_and_selection(driver, field):
    field.text = "one two, three"
    driver.tap(f"{WORD}+left", f"{WORD}+shift+left")
    assert field.get_selected_text() == "two, "
    driver.type("2 ")
    driver.tap("home", f"{WORD}+right", f"{WORD}+backspace", "end", f"{WORD}+backspace")
    assert field.text == " 2 "


def test_the_clipboard(root, driver, field):
    field.text = "abc"
    driver.tap("shift+left", "cmd_or_ctrl+x", "home", "cmd_or_ctrl+v", "cmd_or_ctrl+a", "cmd_or_ctrl+c")
    assert (field.text, root.clipboard.text) == ("cab", "cab")
    root.clipboard.text = "two\r\nlines\tand\x00 more\n"
    driver.tap("shift+insert")
    assert field.text == "two lines and more"


def test_copy_works_on_a_cyrillic_layout(root, driver, field):
    field.text = "да"
    field.select_all()
    held = {"meta_pressed" if sys.platform == "darwin" else "ctrl_pressed": True}
    driver.send(fw.InputEventKey(keycode=ord("С"), physical_keycode=fw.Key.C, pressed=True, **held))
    assert root.clipboard.text == "да"


def test_undo_takes_back_a_run_of_typing(driver, field):
    changes = heard(field.text_changed)
    driver.type("abc")
    driver.tap("backspace", "backspace", "cmd_or_ctrl+z", "cmd_or_ctrl+z", "cmd_or_ctrl+z", "cmd_or_ctrl+shift+z")
    assert changes == ["a", "ab", "abc", "ab", "a", "abc", "", "abc"]


def test_a_secret_is_never_shown_copied_or_traced(tree, driver, field):
    field.secret, traces = True, heard(tree.input_traced)
    driver.type("qz j")
    driver.tap(f"{WORD}+left")
    assert field.caret_column == 0
    driver.tap("cmd_or_ctrl+a", "cmd_or_ctrl+c", "cmd_or_ctrl+x")
    assert (field.text, field.get_shown_text(), tree.root.clipboard.text) == ("qz j", "••••", "")
    assert all(str(trace).startswith("(secret key)") for trace in traces)


def test_limits(root, driver, field):
    rejected = heard(field.text_change_rejected)
    field.max_length, root.clipboard.text = 4, "abcdef"
    driver.tap("cmd_or_ctrl+v")
    assert (field.text, rejected) == ("abcd", ["ef"])
    field.max_length, root.clipboard.text = 0, "x" * 5_000_000
    driver.tap("cmd_or_ctrl+v")
    assert len(field.text) == 100_000


def test_a_read_only_field_can_be_copied_but_not_changed(root, driver, field):
    field.text, field.editable = "seed", False
    driver.type("x")
    driver.tap("backspace", "cmd_or_ctrl+a", "cmd_or_ctrl+x", "cmd_or_ctrl+v")
    assert (field.text, root.clipboard.text) == ("seed", "seed")


def test_the_mouse_places_the_caret_and_selects(driver, field):
    field.text = "alpha beta gamma"

    def at(column):
        return fw.Vector2(10 + field.get_theme_font().get_string_size(field.text[:column]).x, 15)

    driver.drag(at(2), at(8))
    assert field.get_selected_text() == "pha be"
    driver.send(fw.InputEventMouseButton(button_index=1, pressed=True, double_click=True, position=at(7)))
    assert field.get_selected_text() == "beta"


def test_select_all_on_focus_survives_the_click_that_gives_it(root, driver):
    field = root.add_child(fw.LineEdit(text="old", select_all_on_focus=True, size=(200, 0)))
    driver.click(field)
    assert field.get_selected_text() == "old"
    driver.click()
    assert not field.has_selection()


KEYS = ["left", "right", "home", "end", "shift+left", "shift+end", "backspace", "delete", f"{WORD}+backspace"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*KEYS, "cmd_or_ctrl+x", "cmd_or_ctrl+v", "a", "é", " "]), max_size=15))
def test_undo_returns_to_the_start_and_redo_to_the_end(keys):
    driver = fw.Driver()
    field = driver.tree.root.add_child(fw.LineEdit(text="some words", max_length=12))
    field.grab_focus()
    for key in keys:
        (driver.type if len(key) == 1 else driver.tap)(key)
        assert 0 <= field.caret_column <= len(field.text) <= 12
    end = field.text
    driver.tap(*["cmd_or_ctrl+z"] * len(keys))
    assert field.text == "some words"
    driver.tap(*["cmd_or_ctrl+y"] * len(keys))
    assert field.text == end


def test_a_listener_can_tidy_the_text_without_losing_the_caret(driver, field):
    field.text_changed.connect(lambda text: field.set("text", text.upper()))
    driver.type("ad")
    driver.tap("left")
    driver.type("bc")
    assert field.text == "ABCD"


@pytest.mark.parametrize(
    "letter",
    ["e\u0301", "👍\U0001f3fd", "🇫🇷", "👨\u200d👩\u200d👧", "1\ufe0f\u20e3", "🏴\U000e0067\U000e0062\U000e007f"],
)
def test_a_letter_of_several_code_points_moves_and_erases_as_one(root, driver, letter):
    edit = root.add_child(fw.LineEdit(text=f"a{letter}{letter}"))
    edit.grab_focus()
    driver.tap("left")
    assert edit.caret_column == 1 + len(letter)
    driver.tap("backspace")
    assert edit.text == f"a{letter}"
    driver.tap("delete")
    assert edit.text == "a"


def test_undo_cannot_bring_an_erased_secret_into_view(root, driver):
    edit = root.add_child(fw.LineEdit(secret=True))
    edit.grab_focus()
    driver.type("hunter")
    driver.tap("ctrl+a", "backspace")
    edit.secret = False
    driver.tap("ctrl+z")
    assert edit.text == ""


def test_a_click_finds_its_column_after_edits_in_the_middle(root, driver):
    edit, fresh = (root.add_child(fw.LineEdit(text="iiii", position=(0, y), size=(300, 0))) for y in (0, 100))
    driver.click((20, 10))
    driver.type("WW")
    fresh.text = edit.text
    for x in range(10, 70, 4):
        driver.click((x, 10))
        driver.click((x, 110))
        assert edit.caret_column == fresh.caret_column


def test_enter_can_give_the_keyboard_back(root, driver):
    edit = root.add_child(fw.LineEdit(keep_editing_on_text_submit=False))
    edit.edit()
    assert edit.is_editing()
    driver.type("ab\n")
    edit.delete_char_at_caret()
    assert edit.text == "a" and not edit.is_editing() and not driver.input.is_text_input_active()


def test_the_limit_cuts_between_letters(root):
    edit = root.add_child(fw.LineEdit(max_length=3, text="ab🇫🇷"))
    rejected = heard(edit.text_change_rejected)
    edit.insert_text_at_caret("🇫🇷")
    assert (edit.text, rejected) == ("ab", ["🇫🇷"])
