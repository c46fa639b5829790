"""TextEdit, and what it shares with LineEdit: composing and the context menu."""

import math
import pickle
import random

import pytest

import framework as fw
from framework.text.paragraph import Paragraph
from tests.godot.questions import check, each_question
from tests.support.garbage import leaving_no_cycles
from tests.support.ui import heard

WRAP = fw.LineWrappingMode.BOUNDARY


@pytest.fixture
def edit(root):
    edit = root.add_child(fw.TextEdit(size=(200, 120)))
    edit.grab_focus()
    return edit


@pytest.fixture(params=[fw.LineEdit, fw.TextEdit])
def field(request, root):
    field = root.add_child(request.param(size=(200, 60)))
    field.grab_focus()
    return field


def caret_of(edit):
    return edit.get_caret_line(), edit.get_caret_column()


@each_question(__file__, "text_edit_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question, within=0.01)


def test_typing_reaches_no_action(edit, driver, game):
    driver.type("wasd e\nx")
    driver.tap("down", "up")
    assert edit.text == "wasd e\nx" and not game.polled and not game.events


@pytest.mark.parametrize(
    ("types_tabs", "way_out"), [(False, "tab"), (True, "ctrl+tab"), (True, "shift+tab"), (True, "pad/dpad_down")]
)
def test_it_can_always_be_left(root, edit, driver, types_tabs, way_out):
    edit.text, edit.tab_input_mode = "line\n" * 8, types_tabs
    after = root.add_child(fw.Button(text="OK", position=(0, 150)))
    for _ in range(8):
        if edit.has_focus():
            driver.tap(way_out)
    assert after.has_focus() and edit.text == "line\n" * 8
    assert (edit.scroll_vertical > 0) == way_out.startswith("pad")


def test_the_mouse_selects_words_lines_and_past_the_edge(edit, driver):
    edit.text = "one two\n" + "line\n" * 30
    point = fw.Vector2(edit.get_rect_at_line_column(0, 6).get_center())
    driver.send(fw.InputEventMouseButton(button_index=1, pressed=True, double_click=True, position=point))
    driver.release("mouse/left")
    assert edit.get_selected_text() == "two"
    driver.click(point)
    assert edit.get_selected_text() == "one two\n"
    driver.press("mouse/left")
    driver.move_mouse((100, 200))
    driver.wait(0.5)
    assert edit.get_selection_to_line() == 31 and edit.is_caret_visible()


def test_the_clipboard_takes_the_line_if_nothing_is_selected(root, edit):
    edit.text = "one\ntwo"
    edit.cut()
    assert (root.clipboard.text, edit.text) == ("one\n", "two")
    edit.select(0, 0, 0, 2)
    edit.copy()
    edit.deselect()
    edit.paste()
    assert edit.text == "twtwo"


def test_a_paste_is_tidied_and_an_endless_line_refused(root, edit, caplog):
    root.clipboard.text = "a\r\nb\rc\0\td\u2028"
    edit.paste()
    root.clipboard.text = "x" * 100_001
    edit.paste()
    assert edit.text == "a\nb\nc\td\n" and "100000 characters" in caplog.text


def test_overtyping_stops_at_the_end_of_the_line(edit, driver):
    edit.text = "e\u0301b\nc"
    edit.set_overtype_mode_enabled(True)
    driver.type("xyz")
    assert edit.text == "xyz\nc"


def test_a_right_to_left_line_starts_on_the_right_however_long_the_others_are(edit):
    edit.text = "שלום\n" + "long " * 30 + "\n" + "שלום " * 30
    assert edit.is_caret_visible() and edit.get_caret_draw_pos().x > 150
    edit.set_caret_line(2)
    edit.set_caret_column(150)
    assert edit.is_caret_visible() and edit.get_caret_draw_pos().x < 50
    assert edit.get_line_column_at_pos(edit.get_caret_draw_pos() - (0, 5)) == (150, 2)


@pytest.mark.parametrize("wrap_mode", fw.LineWrappingMode)
def test_a_long_text_is_shaped_only_where_it_is_seen(edit, driver, monkeypatch, wrap_mode):
    shaped, shape = [], Paragraph.__init__
    monkeypatch.setattr(Paragraph, "__init__", lambda *given: shaped.append(1) or shape(*given))
    edit.wrap_mode, edit.text = (
        wrap_mode,
        "\n".join(f"{n} is a line that is long enough to wrap" for n in range(100_000)),
    )
    driver.tap("ctrl+end")
    driver.type("!")
    assert edit.get_last_full_visible_line() == 99_999 and edit.is_caret_visible()
    edit.set_line_as_last_visible(50_000)
    assert edit.get_last_full_visible_line() == 50_000 and len(shaped) < 150


def test_an_edit_above_the_view_does_not_move_it(edit):
    edit.text = "line\n" * 300
    edit.set_line_as_first_visible(100)
    edit.insert_text("a\nb\n", 5, 0)
    assert edit.get_first_visible_line() == 102


def test_bad_places_are_refused(edit):
    with pytest.raises(IndexError, match="no line 1"):
        edit.get_line(1)
    with pytest.raises(ValueError, match="scroll_vertical"):
        edit.scroll_vertical = math.nan


@pytest.mark.parametrize("seed", range(6))
def test_any_editing_keeps_the_caret_in_view_and_can_be_undone(root, edit, driver, seed):
    rng, start = random.Random(seed), "The quick brown fox jumps over é שלום עולם\n\tdog\n" * (120 if seed > 3 else 4)
    edit.wrap_mode, edit.text, root.clipboard.text = seed % 2, start, "pasted words that wrap a little\n日本語"
    edit.clear_undo_history()
    moves = ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "ctrl+end"]
    keys = [*moves, *(f"shift+{each}" for each in moves), "enter", "backspace", "delete", "a"]
    for _ in range(60):
        driver.tap(rng.choice([*keys, *(f"cmd_or_ctrl+{each}" for each in "vvvzy")]))
        edit._fw_get_drawing()
        assert edit.is_caret_visible()
    final, steps = edit.text, 0
    rows = sum(edit.get_line_wrap_count(line) + 1 for line in range(edit.get_line_count()))
    assert edit.get_total_visible_line_count() == rows
    while edit.has_undo():
        edit.undo()
        steps += 1
    assert edit.text == start
    for _ in range(steps):
        edit.redo()
    assert edit.text == final


@pytest.mark.parametrize("signal", ["text_changed", "caret_changed", "lines_edited_from"])
def test_a_listener_may_free_it(edit, driver, signal):
    edit.get(signal).connect(lambda *_: edit.free())
    driver.type("a\nb")
    assert not fw.is_instance_valid(edit)


def test_a_copy_is_edited_on_its_own(root, edit):
    edit.text, edit.wrap_mode = "one\ntwo", WRAP
    edit.set_tab_size(2)
    copy = root.add_child(edit.duplicate())
    copy.set_line(0, "new")
    assert (edit.text, copy.text, copy.wrap_mode, copy.get_tab_size()) == ("one\ntwo", "new\ntwo", WRAP, 2)


def test_it_can_be_pickled_outside_a_tree(root):
    edit = root.add_child(pickle.loads(pickle.dumps(fw.TextEdit(text="one\ntwo"))))
    assert (edit.text, edit.get_total_visible_line_count()) == ("one\ntwo", 2)


def test_it_leaves_no_cycle(root, driver):
    def use():
        edit = root.add_child(fw.TextEdit(size=(200, 50), text="line\n" * 9))
        driver.click(edit)
        driver.type("a")
        edit.get_menu()
        edit.free()
        driver.step()

    use()
    with leaving_no_cycles():
        use()


# Both fields


def test_what_is_composed_is_not_text_until_it_is_chosen(field, driver):
    driver.type("ab")
    driver.tap("shift+left")
    driver.compose("に")
    changed = heard(field.text_changed)
    driver.compose("にほん")
    assert field.has_ime_text() and field.text == "a" and not changed
    driver.commit("日本")
    assert not field.has_ime_text() and field.text == "a日本"


def test_a_composition_is_kept_on_leaving_and_dropped_on_request(field, driver):
    driver.compose("に")
    field.cancel_ime()
    driver.compose("ほ")
    field.apply_ime()
    driver.compose("ん")
    field.release_focus()
    assert field.text == "ほん" and not field.has_ime_text()


def test_a_field_that_is_read_only_does_not_compose(field, driver):
    driver.compose("に")
    field.editable = False
    driver.compose("にほ")
    assert field.text == "" and not field.has_ime_text()


def test_the_menu_offers_what_is_possible_and_gives_the_focus_back(root, field, driver):
    driver.type("one")
    field.select_all()
    driver.tap("menu")
    menu = field.get_menu()
    assert [menu.get_item_text(n) for n in range(menu.item_count) if menu.is_item_disabled(n)] == ["Redo"]
    driver.tap("enter")
    assert (root.clipboard.text, field.text) == ("one", "") and field.has_focus()
