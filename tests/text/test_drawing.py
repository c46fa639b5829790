"""`draw_string` and its kin, and text under a zoom."""

import numpy as np
import pytest

import framework as fw
from framework.render.two_d.glyph_images import Rasteriser
from tests.support.fonts import box_of, same

FONT = fw.Font.default()


def sketch(method, *arguments, **options):
    node = fw.Node2D()
    node.draw.connect(lambda: getattr(node, method)(FONT, *arguments, **options))
    return node


@pytest.mark.parametrize("text", ["AVATAR office", "abc שלום 12", "नमस्ते مرحبا"])
def test_draw_string_shapes_as_a_label_does(paint, text):
    assert same(paint(sketch("draw_string", (10, 10 + FONT.get_ascent(32)), text, font_size=32)), paint(text))


def test_several_lines_wrap_align_and_stop(paint):
    text, height = "one two six ten", FONT.get_height()
    assert FONT.get_multiline_string_size(text, width=70) == (FONT.get_string_size("one two ").x, 2 * height)
    assert FONT.get_multiline_string_size("a\nb\nc\n").y == 3 * height
    _, top, right, bottom = box_of(
        paint(sketch("draw_multiline_string", (0, 20), "one two six\nten", 2, 35, max_lines=3))
    )
    assert (top, right, bottom) == pytest.approx((11, 35, 20 + 2 * height), abs=1.5)


def test_one_character_is_drawn_by_itself_or_by_its_number(paint):
    assert same(paint(sketch("draw_char", (9, 30), 65)), paint(sketch("draw_string", (9, 30), "A")))


@pytest.mark.parametrize("method", ["draw_char_outline", "draw_multiline_string_outline"])
def test_an_outline_is_fatter_on_every_side(paint, method):
    plain, fat = (box_of(paint(sketch(method, (20, 60), "H", font_size=50, size=size))) for size in (0, 3))
    assert np.subtract(fat, plain) == pytest.approx((-3, -3, 3, 3), abs=1)


def test_a_zoom_rasterises_seldom_and_ends_sharp(add, driver, paint, monkeypatch):
    def count(rasteriser, glyph):
        made.append(glyph)
        return image_of(rasteriser, glyph)

    made, image_of = [], Rasteriser.image_of
    monkeypatch.setattr(Rasteriser, "image_of", count)
    label = add(fw.Label(text="H", position=(10, 10), theme_overrides={"font_color": "white"}))
    for frame in range(41):
        label.scale = fw.Vector2.ONE * 3.5 ** (frame / 40)
        driver.screenshot()
    assert 2 < len(made) < 8
    still = np.asarray(driver.screenshot().convert("RGB"), int)
    label.free()
    assert same(still, paint("H", scale=(3.5, 3.5), size=16))
