"""Font files, fallbacks and variations."""

import copy
import pickle
from functools import cache
from io import BytesIO

import pytest
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

import framework as fw
from tests.support.fonts import box_of, font, font_file, same
from tests.support.ui import heard


@cache
def small_font(letters):
    """The bytes of a font that has only these letters of Roboto."""
    made, data, cutter = TTFont(font_file("roboto")), BytesIO(), subset.Subsetter(subset.Options(layout_features=[]))
    cutter.populate(text=letters)
    cutter.subset(made)
    made.save(data)
    return data.getvalue()


def saved(path, letters="Hi", flavor=None):
    made = TTFont(BytesIO(small_font(letters)))
    made.flavor = flavor
    made.save(path)
    return path


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_draws_as_the_font_in_it_does(paint, tmp_path, flavor):
    file = saved(tmp_path / f"web.{flavor}", flavor=flavor)
    assert same(paint("Hi", fw.Font(file)), paint("Hi"))
    (cut := tmp_path / f"cut.{flavor}").write_bytes(file.read_bytes()[:200])
    with pytest.raises(fw.AssetError, match=r"cut\.woff.*damaged"):
        fw.Font(cut)


def test_a_variation_chooses_among_the_fonts_of_a_collection(tmp_path):
    both = TTCollection()
    both.fonts = [TTFont(BytesIO(small_font(letters))) for letters in ("Hi", "o")]
    both.save(tmp_path / "both.ttc")
    first = fw.Font(tmp_path / "both.ttc")
    assert (first.get_face_count(), first.get_supported_chars()) == (2, "Hi")
    assert fw.FontVariation(first, variation_face_index=1).get_supported_chars() == "o"
    with pytest.raises(fw.AssetError, match="no face 2; it has 2"):
        fw.FontVariation(first, variation_face_index=2).get_height()


def block_font(path, layers=None):
    """Its "A" is four pixels by five at size 8. With layers, its "B" is that in colour."""
    builder, pen, names = FontBuilder(800), TTGlyphPen(None), [".notdef", "A", "B"]
    pen.moveTo((0, 0))
    for corner in (0, 500), (400, 500), (400, 0):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({65: "A", 66: "B"})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    builder.setupHorizontalHeader(ascent=700, descent=-100)
    if layers:
        builder.setupCOLR({"B": layers})
        builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.save(path)
    return fw.Font(path)


@pytest.mark.parametrize("size", [8, 16, 48])
def test_a_pixel_font_is_crisp_at_multiples_of_its_size(paint, tmp_path, size):
    drawn = paint("AAA", block_font(tmp_path / "blocks.ttf"), size)[..., 0]
    assert (drawn > 250).sum() == (drawn > 5).sum() == 3 * 20 * (size // 8) ** 2


def test_a_font_with_layers_of_colour_shows_them(paint, tmp_path):
    layered = block_font(tmp_path / "layers.ttf", [("A", 0)])
    assert same(paint("B", layered), paint("A", layered, font_color="red"))


def test_a_font_describes_itself():
    roboto = fw.Font.default()
    assert (roboto.get_font_name(), roboto.has_char("é"), roboto.has_char(0x5D0)) == ("Roboto", True, False)
    assert roboto.get_char_size("W", 16).x == pytest.approx(14.2, abs=0.01)  # Godot's answers
    assert (roboto.get_underline_position(16), roboto.get_underline_thickness(16)) == (1.5625, 0.78125)
    assert font("open_sans").get_supported_variation_list()["wght"] == fw.Vector3(300, 800, 400)


def test_fallbacks_are_tried_in_order_and_labels_follow_a_change(paint, add, tmp_path):
    few, sans = fw.Font(saved(tmp_path / "few.ttf")), font("open_sans")
    label = add(fw.Label(text="oooo", theme_overrides={"font": few}, visible=False))
    few.fallbacks = [bold := fw.FontVariation(sans), font_file("roboto")]
    assert few.has_char("o") and few.get_advance("o") == sans.get_advance("o") != fw.Font.default().get_advance("o")
    assert few.get_advance("H") == fw.Font.default().get_advance("H") and few.get_height() == sans.get_height()
    assert same(paint("oo", few), paint("oo", sans))
    before, changes = label.get_minimum_size().x, heard(few.changed)
    bold.variation_opentype = {"wght": 800}
    assert label.get_minimum_size().x > before and len(changes) == 1


def test_a_font_cannot_fall_back_on_itself():
    first = font("roboto")
    with pytest.raises(ValueError, match="itself"):
        first.fallbacks = [fw.FontVariation(font("thai", fallbacks=[first]))]
    with pytest.raises(TypeError, match="is a list"):
        first.fallbacks = "thai.ttf"
    assert first.fallbacks == []


def test_an_emoji_keeps_its_colours_and_fades_with_its_label(paint):
    with_emoji = font("roboto", fallbacks=[font("emoji")], allow_system_fallback=False)
    whole = paint("🍅", with_emoji)
    assert whole[..., 0].sum() > 2 * whole[..., 2].sum() > 0
    assert same(paint("🍅", with_emoji, font_color="blue"), whole)
    assert paint("🍅", with_emoji, modulate=fw.Color(1, 1, 1, 0.5)).sum() == pytest.approx(whole.sum() / 2, rel=0.05)
    assert with_emoji.get_string_size("👨\u200d👩\u200d👧").x == with_emoji.get_string_size("🍅").x


@pytest.mark.parametrize(
    "bolder",
    [{"variation_opentype": {"weight": 800}}, {"variation_opentype": {2003265652: 800}}, {"variation_embolden": 1}],
)
def test_a_variation_can_be_bolder_in_lines_of_the_same_height(paint, bolder):
    plain = font("open_sans")
    bold = fw.FontVariation(plain, **bolder)
    assert paint("Hill", bold).sum() > 1.4 * paint("Hill", plain).sum() and bold.get_height() == plain.get_height()


def test_a_font_has_features_of_its_own_which_a_variation_can_undo(paint):
    small = font("roboto", opentype_feature_overrides={"smcp": 1})
    assert not same(paint("gy", small), paint("gy"))
    assert same(paint("gy", fw.FontVariation(small, opentype_features={"smcp": 0}, spacing_bottom=9)), paint("gy"))


def test_a_variation_can_lean_and_sink(paint):
    leaning = paint("I", fw.FontVariation(variation_transform=fw.Transform2D((1, 0.5), (0, 1), (0, 0))))
    _, top, _, bottom = box_of(leaning)
    assert box_of(leaning[top : top + 2])[0] - box_of(leaning[bottom - 2 : bottom])[0] == pytest.approx(10, abs=2)
    assert box_of(paint("I", fw.FontVariation(baseline_offset=0.25)))[1] - top == pytest.approx(9, abs=1)


@pytest.mark.parametrize(
    ("settings", "size", "godots"),
    [
        ({"variation_embolden": 1}, 16, (69, 19)),
        ({"spacing_glyph": 2}, 16, (83, 19)),
        ({"spacing_glyph": 2, "spacing_space": 5}, 32, (152, 38)),
    ],
)
def test_a_variation_takes_the_room_that_it_does_in_godot(add, settings, size, godots):
    overrides = {"font": fw.FontVariation(**settings), "font_size": size}
    assert (
        add(fw.Label(text="Hello you", built_in_theme=fw.BuiltInTheme.GODOT, theme_overrides=overrides)).size == godots
    )


@pytest.mark.parametrize(
    "wrong",
    [
        {"variation_embolden": float("nan")},
        {"spacing_glyph": 1e9},
        {"opentype_features": {"liga": -1}},
        {"variation_opentype": {"heaviness": 1}},
        {"variation_transform": fw.Transform2D((99, 0), (0, 1), (0, 0))},
    ],
)
def test_a_variation_refuses_nonsense(wrong):
    with pytest.raises(ValueError):
        fw.FontVariation(**wrong)


@pytest.mark.parametrize("again", [copy.deepcopy, fw.Font.duplicate, lambda font: pickle.loads(pickle.dumps(font))])
def test_a_copy_measures_the_same_and_follows_its_own_parts(again):
    first = fw.FontVariation(font("roboto"), spacing_top=3, fallbacks=[fw.FontVariation(font("thai"))])
    before, second = first.get_string_size("ab ไทย"), again(first)
    assert second.get_string_size("ab ไทย") == before
    second.fallbacks[0].spacing_glyph = 4
    assert second.get_string_size("ab ไทย").x == pytest.approx(before.x + 8)


def test_yaml_describes_fonts(tmp_path):
    saved(tmp_path / "few.ttf")
    (tmp_path / "project.yaml").write_text("font: spaced.yaml")
    (tmp_path / "spaced.yaml").write_text("""
        type: FontVariation
        base_font: {path: few.ttf, fallbacks: [few.ttf, {type: SystemFont, font_names: [serif]}]}
        opentype_features: {liga: 0}
        variation_opentype: {wght: 700}
        spacing_glyph: 10
    """)
    chosen = fw.load_project(tmp_path).create_tree().root.add_child(fw.Label()).get_theme_font("font")
    assert chosen.get_string_size("Hi").x == fw.Font.default().get_string_size("Hi").x + 10
    assert chosen.base_font.fallbacks[1].font_names == ("serif",)
