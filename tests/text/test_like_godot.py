"""Line breaks and carets, beside what Godot did with the same font. seeded.py makes the file of its answers."""

import json
from pathlib import Path

import pytest

import framework as fw
from framework.text.paragraph import Paragraph, Span
from tests.godot.questions import check, each_question
from tests.support.fonts import font
from tests.text.seeded import WORDS

CASES = [json.loads(row) for row in Path(__file__).with_name("seeded.jsonl").read_text(encoding="utf-8").splitlines()]


def each_case(add, script, kind):
    """With a Control that is set up as Godot's was."""
    cases = [case for case in CASES if case["script"] == script]
    only = font(cases[0]["font"], allow_system_fallback=False)
    for case in cases:
        control = kind(built_in_theme=fw.BuiltInTheme.GODOT, theme_overrides={"font": only, "font_size": case["size"]})
        control.text, control.text_direction = case["text"], case["direction"]
        yield case, add(control)


@each_question(__file__, "labels_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question, within=0.1)


@pytest.mark.parametrize("script", WORDS)
def test_lines_break_where_godots_do(add, script):
    for case, label in each_case(add, script, fw.Label):
        label.autowrap_mode, label.size = case["mode"], (case["width"], 0)
        breaks = iter(case["breaks"])
        assert label.get_lines() == [case["text"][start:end] for start, end in zip(breaks, breaks, strict=True)]
        assert label.get_minimum_size().y == case["height"]


@pytest.mark.parametrize("script", WORDS)
def test_carets_stand_where_godots_do(add, script):
    for case, label in each_case(add, script, fw.Label):
        line = Paragraph([Span(case["text"], label._fw_look.shaper)], label.text_direction).line()
        assert list(line.paragraph.letters) == [0, *case["letters"]]
        for column, godots in zip(line.paragraph.letters, case["carets"], strict=True):
            assert all(min(abs(x - ours) for ours in line.carets(column)) < 0.1 for x in godots), (case["text"], column)
            assert min(abs(x - line.caret_x(column)) for x in godots) < 0.1, (case["text"], column)
        assert [line.index_at(share * case["line_width"]) for share in case["clicks"]] == case["columns"]


@pytest.mark.parametrize("script", WORDS)
def test_an_arrow_key_steps_by_godots_letters(add, driver, script):
    case, field = next(each_case(add, script, fw.LineEdit))
    field.grab_focus()
    field.caret_column = 0
    for column in case["letters"]:
        driver.tap("right")
        assert field.caret_column == column
