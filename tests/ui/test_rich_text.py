"""RichTextLabel: its content, its layout, and what a player does with it."""

import math
import pickle
import random
from functools import partial

import pytest

import framework as fw
from framework.ui.rich_text.typesetter import Typesetter
from tests.godot.questions import check, each_question
from tests.support.garbage import leaving_no_cycles
from tests.support.ui import heard

LINKS = "[url=a]first[/url] and [url=b]second[/url]\n[url=c]third[/url]"


@pytest.fixture
def label(root):
    return root.add_child(fw.RichTextLabel(bbcode_enabled=True, size=(300, 100)))


def middle_of(label, line, x=10):
    return fw.Vector2(x, label.get_line_offset(line) + label.get_line_height(line) / 2 - label.get_v_scroll_bar().value)


def layout_of(label):
    lines = range(label.get_line_count())
    rows = [(label.get_line_offset(n), label.get_line_width(n), label.get_line_range(n)) for n in lines]
    return label.get_parsed_text(), label.get_total_character_count(), label.get_content_height(), rows


@each_question(__file__, "rich_text_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question, within=0.01)


def test_text_is_read_whatever_the_order_of_the_properties():
    assert fw.RichTextLabel(text="[b]a[/b]", bbcode_enabled=True).get_parsed_text() == "a"
    label = fw.RichTextLabel(text="[b]a[/b]")
    assert label.get_parsed_text() == "[b]a[/b]"
    label.bbcode_enabled = True
    assert label.get_parsed_text() == "a"


def test_text_is_translated_before_it_is_read_and_what_is_added_is_not(tree, label):
    french, server = fw.Translation(locale="fr"), tree.service(fw.TranslationServer)
    french.add_message("[b]Yes[/b]", "[b]Oui[/b]")
    server.add_translation(french)
    label.text = "[b]Yes[/b]"
    assert label.get_parsed_text() == "Yes"
    server.locale = "fr"
    label.append_text("[b]Yes[/b]")
    assert label.get_parsed_text() == "OuiYes"
    server.locale = "en"
    assert label.get_parsed_text() == "OuiYes"


def test_a_character_is_a_whole_letter(label):
    label.text = "e\u0301👨‍👩‍👧\nx"
    assert label.get_total_character_count() == 4
    assert label.get_character_paragraph(3) == 1


def test_a_tween_types_it_out_and_the_view_follows(label, driver):
    label.text, label.visible_ratio, label.scroll_following_visible_characters = "line\n" * 20 + "end", 0, True
    label.create_tween().tween_property(label, "visible_ratio", 1.0, 1.0)
    driver.wait(0.1)
    assert 0 < label.visible_characters < 15 and label.get_v_scroll_bar().value == 0
    driver.wait(0.5)
    assert label.get_v_scroll_bar().value > 100
    driver.wait(0.5)
    assert label.visible_characters == -1


def test_a_word_being_typed_wraps_late_only_before_shaping(label):
    label.text, label.visible_characters = "word " * 7 + "extraordinarily", 37
    assert label.get_visible_line_count() == 2
    label.visible_characters_behavior = fw.VisibleCharactersBehavior.CHARS_BEFORE_SHAPING
    assert (label.get_visible_line_count(), label.get_line_count()) == (1, 2)


def test_it_fits_its_content_in_a_container(root, driver):
    column = root.add_child(fw.VBoxContainer(size=(200, 0)))
    label = column.add_child(fw.RichTextLabel(fit_content=True, text="word " * 30))
    below = column.add_child(fw.Button())
    assert label.size.y == label.get_content_height() < below.position.y
    tall, column.size = label.size.y, (600, 0)
    driver.step()
    assert label.size.y == label.get_content_height() < tall


@pytest.mark.parametrize(
    ("text", "direction", "is_on_the_right"),
    [
        ("שלום", fw.LayoutDirection.LTR, True),
        ("[right]שלום[/right]", fw.LayoutDirection.LTR, True),
        ("[left]שלום[/left]", fw.LayoutDirection.LTR, False),
        ("[p dir=rtl]abc[/p]", fw.LayoutDirection.LTR, True),
        ("abc", fw.LayoutDirection.RTL, True),
        ("[right]abc[/right]", fw.LayoutDirection.RTL, False),
    ],
)
def test_the_side_that_text_is_on(label, text, direction, is_on_the_right):
    label.text, label.layout_direction = text, direction
    assert (label.get_visible_content_rect().position.x > 150) == is_on_the_right


def test_a_cell_keeps_to_its_size_limits(label):
    label.push_table(1)
    label.push_cell()
    label.set_cell_size_override((100, 60), (0, 0))
    label.set_cell_padding(fw.Rect2(10, 10, 10, 10))
    label.add_text("a\nb")
    assert label.get_content_width() >= 120 and label.get_content_height() >= 80 and label.get_paragraph_count() == 1


def test_calls_out_of_order_say_what_is_missing(label):
    with pytest.raises(IndexError, match="nothing to pop"):
        label.pop()
    with pytest.raises(ValueError, match="push_table"):
        label.push_cell()
    with pytest.raises(ValueError, match="push_cell"):
        label.set_cell_border_color("red")
    with pytest.raises(ValueError, match="font_size"):
        label.push_font_size(math.nan)
    with pytest.raises(ValueError, match="visible_ratio"):
        label.visible_ratio = math.nan


# Logs


def test_a_log_follows_its_end_until_the_player_scrolls_away(label, driver):
    label.scroll_following, bar = True, label.get_v_scroll_bar()
    label.add_text("line\n" * 20)
    driver.step()
    assert bar.value == bar.max_value - bar.page > 0
    driver.move_mouse(label)
    driver.scroll(2)
    seen = label.get_line_offset(15) - bar.value
    label.add_text("more\n")
    label.remove_paragraph(0)
    driver.step()
    assert label.get_line_offset(14) - bar.value == seen
    driver.scroll(-20)
    label.add_text("more\n")
    driver.step()
    assert bar.value == bar.max_value - bar.page


def test_adding_to_a_long_log_sets_only_the_new_line(label, driver, monkeypatch):
    label.add_text("line\n" * 300)
    driver.step()
    blocks, set_block = [], Typesetter.set
    monkeypatch.setattr(Typesetter, "set", lambda *given: blocks.append(given[1]) or set_block(*given))
    label.append_text("[b]new[/b]\n")
    label.remove_paragraph(0)
    driver.step()
    assert len(blocks) == 2  # and the empty one after it


@pytest.mark.parametrize("seed", range(5))
def test_text_that_grows_and_shrinks_is_laid_out_as_if_it_were_new(root, label, seed):
    pieces = ["word " * 12, "[font_size=30]big[/font_size]", "[center]é[/center]", "", "[indent]in[/indent]"]
    pieces.append("[table=2][cell]a b c[/cell][cell]d\ne[/cell][/table]")
    rng, lines = random.Random(seed), []
    for _ in range(25):
        if lines and rng.random() < 0.35:
            label.remove_paragraph(index := rng.choice([0, rng.randrange(len(lines))]))
            del lines[index]
        else:
            lines.append(rng.choice(pieces) + "\n")
            label.append_text(lines[-1])
        if rng.random() < 0.5:
            label.size = rng.choice([(300, 100), (180, 400)])
            layout_of(label)
    fresh = root.add_child(fw.RichTextLabel(bbcode_enabled=True, size=label.size, text="".join(lines)))
    assert layout_of(label) == layout_of(fresh)


def test_finished_comes_once_for_a_frame_of_changes(label, driver):
    driver.step()
    finished = heard(label.finished)
    label.add_text("a")
    label.add_text("b")
    driver.step(2)
    assert len(finished) == 1


# The mouse


def test_a_link_is_hovered_and_clicked_and_the_game_sees_nothing(label, driver, game):
    label.text = LINKS
    clicked, started, ended = map(heard, (label.meta_clicked, label.meta_hover_started, label.meta_hover_ended))
    driver.click(middle_of(label, 0))
    assert label.get_cursor_shape(middle_of(label, 0)) is fw.CursorShape.POINTING_HAND
    driver.drag(middle_of(label, 1), (500, 300))
    assert (clicked, started, ended) == (["a"], ["a", "c"], ["a", "c"])
    assert not game.polled


def test_a_link_holds_any_data_and_is_dead_until_it_is_typed(label, driver):
    clicked, item = heard(label.meta_clicked), object()
    label.push_meta(item, fw.MetaUnderline.NEVER, "A sword")
    label.add_text("sword")
    label.visible_characters = 0
    driver.click(middle_of(label, 0))
    label.visible_characters = -1
    driver.click()
    assert clicked == [item] and label.get_tooltip(middle_of(label, 0)) == "A sword"


def test_a_hint_is_the_tooltip_of_its_words(label):
    label.tooltip_text = "Plain"
    label.push_hint("Hit points")
    label.add_text("HP")
    assert [label.get_tooltip(middle_of(label, 0, x)) for x in (5, 200)] == ["Hit points", "Plain"]


def test_plain_text_lets_clicks_through(label, driver, game):
    label.text = "[b]Score[/b]"
    driver.click(middle_of(label, 0))
    assert game.polled == {"fire"}


def test_selecting_and_copying(root, label, driver):
    label.text, label.selection_enabled = "one [b]two[/b]\n[table=2][cell]a[/cell][cell]b[/cell][/table]", True
    driver.drag(middle_of(label, 0, 0), middle_of(label, 0, 250))
    assert label.get_selected_text() == "one two"
    driver.send(fw.InputEventMouseButton(button_index=1, pressed=True, double_click=True, position=(40, 10)))
    assert label.get_selected_text() == "two"
    driver.tap("cmd_or_ctrl+a", "cmd_or_ctrl+c")
    assert root.clipboard.text == "one two\na\tb"
    label.release_focus()
    assert label.get_selected_text() == ""


def test_its_menu_keeps_the_selection_and_copies_it(root, label, driver):
    label.text, label.selection_enabled, label.context_menu_enabled = "line\n" * 30, True, True
    driver.drag(middle_of(label, 0, 0), (250, 400))
    driver.click(label, fw.MouseButton.RIGHT)
    assert label.get_menu().visible
    label.menu_option(0)
    assert root.clipboard.text.startswith("line\n" * 5)
    label.scroll_to_selection()
    assert label.get_v_scroll_bar().value == 0


# Keys and gamepads


@pytest.mark.parametrize(("onward", "accept"), [("tab", "enter"), ("down", "space"), ("pad/dpad_down", "pad/a")])
def test_every_link_is_reached_and_then_the_next_control(root, label, driver, game, onward, accept):
    label.text = LINKS + "\nline" * 12 + "\n[url=d]last[/url]"
    clicked, after = heard(label.meta_clicked), root.add_child(fw.Button(text="OK", position=(0, 150)))
    label.grab_focus()
    for _ in range(15):
        if label.has_focus():
            driver.tap(accept, onward)
    assert list(dict.fromkeys(clicked)) == ["a", "b", "c", "d"]
    assert after.has_focus() and "down" not in game.polled


def test_keys_scroll_text_that_has_no_links(label, driver):
    label.text, bar = "line\n" * 30, label.get_v_scroll_bar()
    label.grab_focus()
    driver.tap("pad/dpad_down")
    assert 0 < bar.value < 100
    driver.tap("end")
    assert bar.value == bar.max_value - bar.page


def test_a_click_leaves_the_keys_to_the_game(label, driver, game):
    label.text = LINKS + "\nline" * 12
    driver.click(middle_of(label, 0))
    driver.tap("down", "space")
    assert game.polled == {"down", "jump"}


@pytest.mark.parametrize("signal", ["meta_clicked", "meta_hover_started", "meta_hover_ended"])
@pytest.mark.parametrize("deed", ["clear", "free"])
def test_a_listener_may_empty_or_free_it(label, driver, signal, deed):
    label.text = LINKS
    label.get(signal).connect(lambda _: getattr(label, deed)(), one_shot=True)
    driver.click(middle_of(label, 0))
    driver.tap("tab", "tab", "enter")
    driver.move_mouse((500, 300))
    assert not fw.is_instance_valid(label) or label.get_parsed_text() == ""


# As a node


def test_a_copy_has_the_same_text(root, label):
    label.text, label.visible_characters = LINKS, 3
    copy = root.add_child(label.duplicate())
    assert layout_of(copy) == layout_of(label) and copy.visible_characters == 3 and not copy.get_children()


def test_it_can_be_pickled_outside_a_tree(root):
    label = fw.RichTextLabel(bbcode_enabled=True, text=LINKS, size=(300, 100))
    assert label.get_line_count() == root.add_child(pickle.loads(pickle.dumps(label))).get_line_count() == 2


def test_it_leaves_no_cycle(root, driver):
    def use():
        label = root.add_child(fw.RichTextLabel(size=(200, 50), selection_enabled=True))
        label.append_text(f"[wave]{LINKS}[/wave][ol]a[/ol][table=1][cell]b[/cell][/table]")
        label.push_meta(label)
        label.add_text("me")
        label.get_menu()
        driver.click(label)
        label.free()
        driver.step()

    use()
    with leaving_no_cycles():
        use()


def test_rows_that_are_drawn_again_show_each_change(driver):
    text = "one [url=a]two[/url]\n[ul]three four five six seven[/ul][table=2][cell]a[/cell][cell]b[/cell][/table] end"
    label = fw.RichTextLabel(bbcode_enabled=True, text=text, size=(120, 200), selection_enabled=True)
    driver.tree.root.add_child(label)
    changes = [partial(label.set, "visible_characters", count) for count in (*range(40), 3, -1)]
    changes += [label.select_all, label.deselect, partial(label.set, "meta_underlined", False)]
    for change in (*changes, partial(label.add_theme_color_override, "default_color", fw.Color.RED)):
        change()
        driver.step()
        drawn = label._fw_get_drawing()
        label._fw_view._painted.clear()
        assert drawn == label._fw_get_drawing()
