"""BBCode as players and writers really type it, the files that it names, and what it looks like."""

import random

import numpy as np
import pytest
from PIL import Image

import framework as fw
from framework.ui.rich_text.tags import ALONE, PAIRED
from tests.support.backends import require_offscreen_drawing


@pytest.fixture
def tree():
    return fw.SceneTree((300, 120))


@pytest.fixture
def label(root):
    return root.add_child(fw.RichTextLabel(bbcode_enabled=True, size=(300, 120)))


@pytest.fixture
def picture(driver):
    require_offscreen_drawing()
    return lambda: np.asarray(driver.screenshot().convert("RGB")).astype(int)


def test_added_text_is_never_read_even_with_what_is_around_it(label):
    label.append_text("[")
    label.add_text("b]a[img]x.png[/img][/b]")
    assert label.get_parsed_text() == "[b]a[img]x.png[/img][/b]"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "[b]never closed",
            "never opened[/b]",
            "[blink]unknown[/blink]",
            "a[0] = b[i]",
            "[color=red",
            "[cell]a[/cell]",
        ),
        *(
            "[font_size=513]a[/font_size]",
            "[outline_size=65]a[/outline_size]",
            "[table=65][/table]",
            "[hr height=4097]",
        ),
        *("[font_size=-1]a[/font_size]", "[char=d800]", "[font face_index=7]a[/font]", "[lang=\0]a[/lang]"),
    ],
)
def test_what_cannot_be_obeyed_shows_as_text(label, text):
    label.text = f"[i]{text}[/i]" if "[i]" not in text else text
    assert label.get_parsed_text() == text


def test_a_tag_left_open_does_not_spoil_its_neighbours(label):
    label.append_text("[b]a[i]b[/b]c[lb]d[rb][char=263a]")
    assert label.get_parsed_text() == "a[i]bc[d]☺"


def test_tags_nest_64_deep_and_tables_8(label):
    label.text = "[b]" * 66 + "a" + "[/b]" * 66
    assert label.get_parsed_text() == "[b][b]a[/b][/b]"
    label.text = "[table=1][cell]" * 9 + "a" + "[/cell][/table]" * 9
    assert label.get_parsed_text() == "[table=1][cell]a[/cell][/table]"


def test_too_much_at_once_is_refused_and_changes_nothing(label):
    label.text = "kept"
    for write in (label.append_text, label.parse_bbcode, lambda text: label.set("text", text)):
        with pytest.raises(ValueError, match="limit of 1,000,000"):
            write("a" * 1_000_001)
    assert label.get_parsed_text() == "kept"


@pytest.mark.parametrize("seed", range(6))
def test_no_bbcode_raises(label, driver, seed):
    rng, names = random.Random(seed), sorted({*PAIRED, *ALONE})
    values = ["", "0", "-3", "2", "40", "1e9", "50%", "red", "1,2,3,4", "liga=-1", "rtl", "center", "é", '"a b"']
    options = (
        "width height align dir size color padding expand margins font_size freq rate otv otf emb gl top tab_stops"
    )

    def some(depth):
        name = rng.choice([*names, *["table", "cell"] * 6])
        rest = rng.choice(["", "", f"={rng.choice(values)}", f" {rng.choice(options.split())}={rng.choice(values)}"])
        inside = "".join(some(depth - 1) for _ in range(rng.randrange(4))) if depth else ""
        words = rng.choice(["", "ab cd ", "\n", "\t", "שלום ", "e\u0301", "["])
        return f"[{name}{rest}]{words}{inside}" + f"[/{name}]" * (rng.random() < 0.9)

    label.allow_unclosed_tags, label.selection_enabled, label.visible_characters_behavior = seed % 2, True, seed % 3
    for _ in range(12):
        label.text, label.visible_characters = some(3) + some(3), rng.choice([-1, 0, 5, 20])
        driver.drag((rng.randrange(300), rng.randrange(120)), (rng.randrange(300), rng.randrange(200)))
        driver.tap("tab", "down")
        label._fw_get_drawing()
        assert label.get_line_range(label.get_line_count() - 1).y == label.get_total_character_count()


def test_only_the_pictures_of_the_project_are_read(tmp_path):
    (folder := tmp_path / "game").mkdir()
    (folder / "project.yaml").write_text("name: Trial\n")
    (folder / "damaged.png").write_text("not a picture")
    for file in (folder / "coin.png", tmp_path / "private.png"):
        Image.new("RGB", (40, 60)).save(file)
    label = fw.load_project(folder).create_tree().root.add_child(fw.RichTextLabel(size=(300, 200)))
    for path in ("coin.png", "res://coin.png"):
        label.parse_bbcode(f"[img]{path}[/img]")
        assert (label.get_content_width(), label.get_content_height()) == (40, 60)
    outside = "../private.png", "res://../private.png", "..\\private.png", tmp_path / "private.png", "user://coin.png"
    for path in (*outside, "damaged.png", "missing.png", "project.yaml", "\0.png", ""):
        label.parse_bbcode(text := f"[img]{path}[/img][font={path}x]a[/font]")
        assert label.get_parsed_text() == text


# What is drawn


def test_calls_draw_what_their_tags_do(label, picture):
    label.text = (
        "[dropcap font_size=30 color=red]A[/dropcap][b][i][u][s][color=red][bgcolor=blue][fgcolor=#0f04]"
        "[outline_size=2][outline_color=black][font size=20]text[/font][/outline_color][/outline_size]"
        "[/fgcolor][/bgcolor][/color][/s][/u][/i][/b][table=1][cell border=red bg=blue,red]a[/cell][/table]"
    )
    expected = picture()
    label.clear()
    label.push_dropcap("A", None, 30, color="red")
    label.push_bold(), label.push_italics(), label.push_underline(), label.push_strikethrough()
    label.push_color("red"), label.push_bgcolor("blue"), label.push_fgcolor("#0f04")
    label.push_outline_size(2), label.push_outline_color("black"), label.push_font(fw.Font.default(True, True), 20)
    label.add_text("text")
    label.pop_all()
    label.push_table(1), label.push_cell(), label.add_text("a")
    label.set_cell_border_color("red"), label.set_cell_row_background_color("blue", "red")
    assert (picture() == expected).all() and (expected == (0, 0, 255)).all(axis=2).any()


@pytest.mark.parametrize("effect", ["wave", "tornado", "shake", "rainbow", "pulse"])
def test_an_effect_moves_with_game_time(tree, label, driver, picture, effect):
    label.text = f"[{effect}]Moving[/{effect}]"
    driver.step()
    first, state = picture(), random.getstate()
    driver.wait(0.3)
    second, tree.paused = picture(), True
    driver.wait(0.3)
    assert (first != second).any() and (second == picture()).all() and random.getstate() == state


def test_an_effect_that_does_nothing_leaves_the_letters_as_they_are(label, picture):
    label.text, label.visible_characters = "[outline_size=2]office é مَرحبا and more[/outline_size]", 16
    expected, label.text = picture(), f"[wave amp=0]{label.text}[/wave]"
    assert abs(picture() - expected).max() <= 2


class Spy(fw.RichTextEffect):
    bbcode = "spy"

    def __init__(self):
        super().__init__()
        self.seen = []

    def _process_custom_fx(self, char_fx):
        self.seen.append((char_fx.relative_index, char_fx.range.x, char_fx.elapsed_time, char_fx.env))
        char_fx.color, char_fx.visible = fw.Color.RED, char_fx.relative_index > 0
        char_fx.offset += (0, 30)
        char_fx.transform = char_fx.transform.translated((100, 30))
        return True


def test_a_custom_effect_gets_each_letter_with_its_options(label, driver):
    label.text = "a[spy n=2 x=0.5 tint=#f00 on=true word=hi list=1,2]bc[/spy]"
    label.install_effect(spy := Spy())
    driver.wait(0.5)
    env = {"n": 2, "x": 0.5, "tint": fw.Color.RED, "on": True, "word": "hi", "list": [1, 2]}
    assert spy.seen[-2:] == [(0, 1, pytest.approx(0.5, abs=0.02), env), (1, 2, pytest.approx(0.5, abs=0.02), env)]


def test_a_custom_effect_moves_tints_and_hides_letters(label, driver, picture):
    label.push_customfx(Spy(), {})
    label.add_text("WW")
    driver.step()
    rows, columns = np.nonzero(picture()[..., 0] > 150)
    assert rows.min() > 60 and 112 < columns.min() < columns.max() < 130 and picture()[..., 1].max() < 100
