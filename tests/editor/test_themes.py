"""Themes, overrides, styles and fonts from Godot's files."""

import pickle
from base64 import b64encode

import pytest

import framework as fw

ROBOTO = fw.Font.default()


def resource(folder, kind, body, before=""):
    return fw.load_resource(
        folder.write("a.tres", f'[gd_resource type="{kind}" format=3]\n{before}\n[resource]\n{body}')
    )


def with_roboto(folder):
    folder.write("roboto.ttf", ROBOTO.path.read_bytes())
    return '[ext_resource type="FontFile" path="res://roboto.ttf" id="1"]'


def test_an_instance_adds_overrides_and_null_removes_one(folder):
    folder.scene(
        """
        [node name="Title" type="Label"]
        theme_override_colors/font_color = Color(1, 0, 0, 1)
        theme_override_font_sizes/font_size = 30
        """,
        "title.tscn",
    )
    label = folder.build("""
        [ext_resource type="PackedScene" path="res://title.tscn" id="1"]
        [node name="Title" instance=ExtResource("1")]
        theme_override_font_sizes/font_size = null
        theme_override_constants/outline_size = 4
        theme_override_styles/normal = null
    """)
    assert label.theme_overrides == {"font_color": fw.Color.RED, "outline_size": 4} and label.font_size == 16


def test_items_that_godot_ignores_change_nothing_and_a_games_own_are_kept(folder, caplog):
    theme = resource(
        folder,
        "Theme",
        """
        default_font_size = -1
        Button/colors/font_color_hover = Color(1, 0, 0, 1)
        Button/colors/normal = Color(1, 0, 0, 1)
        Button/constants/font_size = 90
        Button/constants/align_to_largest_stylebox = 1
        Button/font_sizes/font_size = 0
        Button/fonts/font = null
        Tree/constants/v_separation = 3
        Gauge/colors/fill = Color(0, 1, 0, 1)
        metadata/author = "Ann"
        """,
    )
    plain, themed = (folder.build('[node name="A" type="Button"]\ntext = "Go"') for _ in range(2))
    themed.theme = theme
    assert themed.size == plain.size and theme.get_meta("author") == "Ann"
    assert themed.get_theme_color("fill", "Gauge") == fw.Color(0, 1, 0)
    assert len(caplog.messages) == 1 and "align_to_largest_stylebox is not supported" in caplog.messages[0]


def test_an_item_for_a_widget_that_we_lack_cannot_stop_a_load(folder, caplog):
    body = 'GraphNode/icons/arrow = SubResource("1")\nWindow/colors/close = Color(1, 1, 1, 1)'
    theme = resource(folder, "Theme", body, '[sub_resource type="DPITexture" id="1"]')
    assert not theme.has_item("close", "Window") and "the theme item arrow did not load" in caplog.messages[0]


def test_a_themes_default_size_comes_before_that_of_a_base_class(folder):
    theme = resource(folder, "Theme", "default_font_size = 20\nButton/font_sizes/font_size = 12")
    controls = [kind(theme=theme, built_in_theme=fw.BuiltInTheme.GODOT) for kind in (fw.Button, fw.CheckBox)]
    assert [each.get_theme_font_size() for each in controls] == [12, 20]


def test_the_nearest_theme_wins_and_the_windows_comes_last(folder):
    tree = fw.SceneTree()
    box = tree.root.add_child(folder.build('[node name="A" type="CheckBox"]'))
    tree.root.theme = fw.Theme(items={"CheckBox": {"font_size": 30, "h_separation": 9}})
    box.theme = resource(folder, "Theme", "Button/font_sizes/font_size = 12")
    assert (box.get_theme_font_size(), box.get_theme_constant("h_separation")) == (12, 9)


@pytest.mark.parametrize(
    ("kind", "body", "size"),
    [
        ("StyleBoxFlat", "border_width_left = 3\nborder_width_top = 5\ncontent_margin_top = 1.0", (3, 1)),
        ("StyleBoxTexture", "texture_margin_right = 4.0\ncontent_margin_right = -1.0", (4, 0)),
        ("StyleBoxTexture", "margin_bottom = 6.0", (0, 6)),
        ("StyleBoxLine", "thickness = 4\nvertical = true", (4, 0)),
        ("StyleBoxEmpty", "content_margin_left = -1.0\ncontent_margin_bottom = 2.0", (0, 2)),
    ],
)
def test_a_content_margin_follows_the_border_unless_it_is_set(folder, kind, body, size):
    assert resource(folder, kind, body).get_minimum_size() == size


def test_an_animation_reaches_an_override_by_godots_name(folder):
    tree = fw.SceneTree()
    label = tree.root.add_child(folder.build('[node name="A" type="Label"]'))
    label.create_tween().tween_property(label, "theme_override_colors/font_color:a", 0.0, 1.0)
    label.set("theme_override_font_sizes/font_size", 40)
    tree.step(0.5)
    assert label.font_color.a == pytest.approx(0.5) and label.size.y == 55
    label.set("theme_override_font_sizes/font_size", None)
    assert label.get("theme_override_font_sizes/font_size") == 16


def test_a_font_file_may_be_embedded_empty_or_only_fall_back(folder, caplog):
    data = b64encode(ROBOTO.path.read_bytes()).decode()
    embedded = resource(folder, "FontFile", f'data = PackedByteArray("{data}")\nfont_name = "Roboto"')
    falling = resource(folder, "FontFile", 'fallbacks = Array[Font]([ExtResource("1")])', with_roboto(folder))
    for font in (embedded, falling, pickle.loads(pickle.dumps(embedded))):
        assert font.get_advance("W", 64) == pytest.approx(ROBOTO.get_advance("W", 64), abs=0.02)
    empty = resource(folder, "FontFile", "cache/0/16/0/ascent = 0.0\nhinting = 0")
    assert empty.get_string_size("Play") == (33, 23) and not caplog.messages
    with pytest.raises(fw.ProjectError, match="damaged"):
        resource(folder, "FontFile", "data = PackedByteArray(1, 2, 3)")


def test_a_variation_has_its_weight_and_spacing_and_may_be_bolder(folder, caplog):
    light = resource(folder, "FontVariation", "variation_opentype = {2003265652: 300}\nspacing_top = 2")
    assert light.get_string_size("Play").x < 33 and light.get_height() == 25
    body = 'base_font = ExtResource("1")\nvariation_opentype = {"weight": 700}\nvariation_embolden = 1.0'
    bolder = resource(folder, "FontVariation", body, with_roboto(folder))
    assert bolder.path.name == "roboto.ttf" and not caplog.messages
    assert bolder.get_advance("W", 64) == pytest.approx(ROBOTO.get_advance("W", 64) + 1)


def test_a_system_font_is_measured_as_open_sans(folder, caplog):
    font = resource(folder, "SystemFont", 'font_names = PackedStringArray("Arial")\nfont_italic = true')
    assert "Italic" in font.path.name and font.font_names == ("Arial",) and not caplog.messages


@pytest.mark.parametrize(("is_field", "height"), [("false", 13 + 4), ("true", 14.25)])
def test_an_imported_font_is_rounded_as_godot_rounds_it(folder, is_field, height):
    with_roboto(folder)
    folder.write("roboto.ttf.import", f"[params]\nmultichannel_signed_distance_field={is_field}\nmsdf_size=48\n")
    font = fw.load_resource(folder.path / "roboto.ttf")
    assert font.get_height(13 if is_field == "false" else 12) == pytest.approx(height, abs=1e-6)
