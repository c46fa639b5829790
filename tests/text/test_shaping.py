"""What labels and buttons make of text in any script."""

from math import ceil
from random import Random

import numpy as np
import pytest

import framework as fw
from framework.text.font import in_whole_pixels
from framework.text.paragraph import Paragraph, Span
from framework.text.words import Words
from tests.support.fonts import box_of, font, same

SHALOM, FAMILY = "שלום", "👨\u200d👩\u200d👧"


def order_of(label):
    """Its characters as they stand from the left."""
    return "".join(each for _, each in sorted(zip(lefts_of(label), label.text, strict=True)))


def lefts_of(label):
    return [label.get_character_bounds(index).position.x for index in range(len(label.text))]


def test_pairs_are_kerned_and_ligatures_are_one_shape(add):
    roboto = fw.Font.default()
    assert roboto.get_string_size("AV").x < roboto.get_advance("A") + roboto.get_advance("V") - 0.3
    label = add(fw.Label(text="fin"))
    assert label.get_character_bounds(0) == label.get_character_bounds(1) != label.get_character_bounds(2)
    label.add_theme_font_override("font", fw.FontVariation(opentype_features={"liga": 0}))
    assert label.get_character_bounds(0) != label.get_character_bounds(1)


@pytest.mark.parametrize("pair", [("e\u0301", "é"), ("U\u0308", "Ü"), ("e\u0302\u0301", "ế")], ids=ascii)
def test_a_combining_mark_sits_where_the_whole_letter_has_it(paint, pair):
    assert same(*map(paint, pair))


def test_arabic_is_joined_and_runs_from_the_right(paint):
    ink = paint("\u0627\u0628\u0628\u0628")[..., 0] > 100  # a tall stroke first, then three low letters
    columns = np.flatnonzero(ink.any(0))
    assert np.argmax(ink[np.argmax(ink.any(1))]) > columns.mean()
    assert (np.diff(columns) > 1).sum() == 1


@pytest.mark.parametrize(
    ("direction", "shown"), [("AUTO", "ab 12 םולש!"), ("LTR", "ab 12 םולש!"), ("RTL", "!12 םולש ab")]
)
def test_mixed_text_is_put_in_order(add, direction, shown):
    assert order_of(add(fw.Label(text=f"ab {SHALOM} 12!", text_direction=fw.TextDirection[direction]))) == shown


def test_inherited_direction_and_alignment_follow_the_layout(add):
    label = add(fw.Label(text="ab!", text_direction=fw.TextDirection.INHERITED, size=(200, 0)))
    label.layout_direction = fw.LayoutDirection.RTL
    assert order_of(label) == "!ab" and label.get_character_bounds(1).end.x == pytest.approx(200, abs=1)


def test_the_parts_of_a_path_or_a_list_stay_in_order(add):
    class Backwards(fw.Label):
        def _structured_text_parser(self, options, text):
            return [(3, 5, fw.TextDirection.LTR), (2, 3, fw.TextDirection.LTR)]

    label = add(fw.Label(text="אב/גד"))
    assert order_of(label) == "דג/בא"
    label.structured_text_bidi_override = fw.StructuredTextParser.FILE
    assert order_of(label) == "בא/דג"
    label.structured_text_bidi_override, label.structured_text_bidi_override_options = (
        fw.StructuredTextParser.LIST,
        ["/"],
    )
    assert order_of(label) == "בא/דג"
    assert order_of(add(Backwards(text="ab:cd", structured_text_bidi_override=6))) == "cd:ab"


@pytest.mark.parametrize("mode", ["WORD", "WORD_SMART"])
def test_japanese_wraps_between_characters_but_not_before_a_stop(add, mode):
    width, text = (
        10.2 * fw.Font.default().get_advance("村"),
        "Bo " + "村の北には古い塔が、その先には深い森と川がある。" * 2,
    )
    lines = add(fw.Label(text=text, autowrap_mode=fw.AutowrapMode[mode], size=(width, 0))).get_lines()
    assert max(fw.Font.default().get_string_size(line).x for line in lines) <= width
    assert lines[0] != "Bo" and not any(line[0] in "、。" for line in lines)


def test_a_soft_hyphen_shows_only_at_a_break(paint):
    assert same(paint("re\xadmark"), paint("remark"))
    wrapping = {"autowrap_mode": fw.AutowrapMode.WORD, "custom_minimum_size": (85, 0)}
    assert same(paint("re\xadmark", **wrapping), paint("re-\nmark"))


@pytest.mark.parametrize("text", ["ab cd ef", "مرحبا بالعالم", "สวัสดีครับ"])
def test_a_filled_line_reaches_both_edges(paint, text):
    left, _, right, _ = box_of(paint(text, size=20, horizontal_alignment=3, custom_minimum_size=(200, 0)))
    assert (left, right) == pytest.approx((10, 210), abs=3)


def test_tabs_reach_their_stops(add):
    label = add(fw.Label(text="a\tb\tc\td", tab_stops=[50, 20]))
    assert lefts_of(label)[::2] == pytest.approx([0, 50, 70, 120], abs=0.01)


@pytest.mark.parametrize("letter", ["e\u0301", "🇫🇷", FAMILY, "कि"], ids=ascii)
def test_a_typewriter_shows_a_letter_whole_or_not_at_all(paint, letter):
    for behavior in map(fw.VisibleCharactersBehavior, (0, 1)):
        shown = [
            paint(f"A{letter} B", visible_characters=count, visible_characters_behavior=behavior)
            for count in (1, len(letter), len(letter) + 1)
        ]
        assert same(shown[0], shown[1]) and same(shown[2], paint(f"A{letter}"))


def test_a_typewriter_starts_hebrew_at_the_right_unless_it_goes_by_glyphs(paint):
    left, _, right, _ = box_of(paint(SHALOM))
    assert box_of(paint(SHALOM, visible_characters=1))[2] == right
    from_left = paint(SHALOM, visible_ratio=0.25, visible_characters_behavior=fw.VisibleCharactersBehavior.GLYPHS_LTR)
    assert box_of(from_left)[0] == left and box_of(from_left)[2] < (left + right) / 2


@pytest.mark.parametrize("kind", [fw.Label, fw.Button, fw.CheckBox])
def test_text_follows_the_locale(tree, add, kind):
    server, arabic = tree.service(fw.TranslationServer), fw.Translation(locale="ar")
    arabic.add_message("Go", "ابدأ اللعب الآن")
    server.add_translation(arabic)
    control = add(kind(text="Go"))
    before, server.locale = control.get_minimum_size(), "ar"
    assert control.text == "Go"
    assert before != control.get_minimum_size() == add(kind(text="ابدأ اللعب الآن")).get_minimum_size()


def test_a_check_box_has_its_mark_on_the_right_in_a_mirrored_layout(paint):
    plain, mirrored = (
        box_of(paint(fw.CheckBox(text="a", button_pressed=True, size=(240, 0), layout_direction=direction)))
        for direction in (fw.LayoutDirection.LTR, fw.LayoutDirection.RTL)
    )
    assert (240 - mirrored[2], 240 - mirrored[0]) == pytest.approx((plain[0], plain[2]), abs=2)


@pytest.mark.parametrize("kind", ["Label", "Button", "LineEdit"])
def test_a_godot_scene_sets_the_direction_and_language(tmp_path, kind):
    scene = f'[gd_scene format=3]\n[node name="A" type="{kind}"]\ntext_direction = 1\nlanguage = "ja"'
    (tmp_path / "a.tscn").write_text(scene)
    control = fw.load_scene(tmp_path / "a.tscn").instantiate()
    assert (control.text_direction, control.language) == (fw.TextDirection.LTR, "ja")


def test_a_line_that_is_cut_ends_in_the_chosen_character(paint):
    cutting = {"text_overrun_behavior": fw.OverrunBehavior.TRIM_WORD_ELLIPSIS, "custom_minimum_size": (170, 0)}
    assert same(paint("one two seventeen", ellipsis_char="~", **cutting), paint("one two~"))


def test_a_language_chooses_the_forms_of_letters(paint):
    sans = font("open_sans")
    assert not same(paint("б", sans, language="ru"), paint("б", sans, language="sr"))


@pytest.mark.parametrize(
    "text", ["\0a\x1b", "\ud83d", "\u202eab", "\u0301", "a" + "\u0301" * 500, "\u200d", "\U0010ffff"], ids=range(7)
)
def test_any_str_can_be_measured_wrapped_and_drawn(paint, add, text):
    assert add(fw.Label(text=text)).size.x == ceil(fw.Font.default().get_string_size(text).x)
    assert paint(f"a {text} {text}", autowrap_mode=fw.AutowrapMode.WORD_SMART, custom_minimum_size=(30, 0)).any()


@pytest.mark.parametrize("kind", [fw.Label, fw.Button, fw.LineEdit])
def test_text_may_be_empty_or_blank_in_any_direction(add, driver, kind):
    wrapping = {} if kind is fw.LineEdit else {"autowrap_mode": fw.AutowrapMode.WORD, "text_overrun_behavior": 3}
    for text in ("", " ", "\n", "\u200f"):
        controls = [add(kind(text=text, text_direction=each, size=(9, 0), **wrapping)) for each in fw.TextDirection]
        assert len({each.size for each in controls}) == 1
    driver.screenshot()


def test_latin_text_is_the_same_by_words_as_whole(monkeypatch):
    random, words = Random(1), ["AVATAR", "office", "T.", "", "fly", "Y,", "e\u0301", "r", "A", "1171", "é"]
    spaced = fw.FontVariation(in_whole_pixels(font("open_sans")), spacing_glyph=1)
    shapers = [each._fw_shaper(31) for each in (fw.Font.default(), spaced)]
    texts = [[Span(" ".join(random.choices(words, k=4)), random.choice(shapers)) for _ in "ab"] for _ in range(60)]
    by_words = [Paragraph(spans) for spans in texts]
    monkeypatch.setattr(Words, "add", lambda *_: None)
    for ours, whole in zip(by_words, map(Paragraph, texts), strict=True):
        assert (ours.advances, ours.joined, ours.line().whole) == (whole.advances, whole.joined, whole.line().whole)


@pytest.mark.parametrize("features", [{}, {"pnum": 1}, {"frac": 1}])
def test_a_new_number_is_measured_as_it_is_drawn(features):
    chosen = fw.FontVariation(fw.Font.default(), opentype_features=features)
    for text in ("Score 1171", "7414 to 117", "AV 1/234 "):
        assert chosen.get_string_size(text).x == chosen._fw_shaper(16).first.plain(text)[0]


def test_words_that_are_kept_have_a_limit():
    for number in range(5000):
        fw.Font.default().get_string_size(f"x{number}", font_size=7)
    shaper = fw.Font.default()._fw_shaper(7)
    assert 0 < len(shaper.words) < 5000 and 0 < len(shaper.widths) < 5000


@pytest.mark.parametrize("word", ["-a", "\u2013a", f"-{SHALOM}", f"\u05be{SHALOM}"])
def test_a_dash_that_starts_a_word_stays_with_it(add, word):
    label = add(fw.Label(text=f"go {word} a\u2013b", autowrap_mode=fw.AutowrapMode.WORD, size=(2, 0)))
    assert label.get_lines() == ["go", word, "a\u2013", "b"]


def test_a_no_break_space_is_dropped_where_a_line_breaks_anyway(add):
    label = add(fw.Label(text="10\xa0km", autowrap_mode=fw.AutowrapMode.ARBITRARY, size=(25, 0)))
    assert label.get_lines() == ["10", "km"]


@pytest.mark.parametrize("text", ["", " ", "Line 1207 of AVATAR's office", "one two ", "tr\xe8s bien"])
def test_a_wrapped_label_is_as_high_as_its_lines_at_every_width(add, text):
    label = add(fw.Label(text=text, autowrap_mode=fw.AutowrapMode.WORD, theme_overrides={"line_spacing": 0}))
    exact = fw.Font.default().get_string_size(text).x
    for width in (0, 30, exact - 0.01, exact, exact + 0.01, 500, 30):
        label.size = (max(width, 0), 0)
        assert label.get_line_count() * label.get_line_height() == label.get_minimum_size().y
