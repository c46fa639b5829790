import pytest

import framework as fw
from framework import Color


def test_the_nearest_theme_wins_and_an_override_beats_it(root):
    outer, inner = fw.Theme(default_font_size=30), fw.Theme()
    inner.set_color("font_color", "Label", "red")
    label = root.add_child(fw.Control(theme=outer)).add_child(fw.Control(theme=inner)).add_child(fw.Label(text="x"))
    assert (label.font_size, label.font_color) == (30, Color.RED)
    label.add_theme_color_override("font_color", Color.BLUE)
    assert label.font_color == Color.BLUE
    label.remove_theme_color_override("font_color")
    assert label.font_color == Color.RED


def test_changing_a_theme_or_a_style_box_lays_out_again(root):
    theme, box = fw.Theme(), fw.StyleBoxFlat()
    theme.set_stylebox("normal", "Button", box)
    button = root.add_child(fw.Control(theme=theme)).add_child(fw.Button(text="Play"))
    bare = button.size
    box.set_content_margin_all(10)
    assert button.size == bare + fw.Vector2(20, 20)
    theme.default_font_size = 40
    assert button.size.y > 60


def test_moving_a_control_changes_its_theme(root):
    label = root.add_child(fw.Label(text="x"))
    small = label.size
    label.reparent(root.add_child(fw.Control(theme=fw.Theme(default_font_size=40))))
    assert label.size.y > 2 * small.y


def test_variations_and_subclasses_are_types(root):
    class Score(fw.Label): ...

    theme = fw.Theme()
    theme.set_font_size("font_size", "Score", 50)
    theme.set_font_size("font_size", "Tiny", 8)
    holder = root.add_child(fw.Control(theme=theme))
    labels = Score(), Score(theme_type_variation="Tiny"), fw.Label()
    assert [holder.add_child(each).font_size for each in labels] == [50, 8, 16]


def test_a_default_font_size_leaves_headers_and_captions_their_own(root):
    holder = root.add_child(fw.Control(theme=fw.Theme(default_font_size=18)))
    assert holder.add_child(fw.Label(theme_type_variation="HeaderLarge")).font_size == 30


def test_the_built_in_theme_cannot_be_changed_by_accident():
    shared = fw.Button().get_theme_stylebox("normal")
    with pytest.raises(AttributeError, match="duplicate"):
        shared.bg_color = Color.RED
    assert shared.duplicate(bg_color="red").bg_color == Color.RED


def test_a_mistyped_item_names_the_nearest():
    with pytest.raises(fw.UnknownNameError, match='"font_size"'):
        fw.Label(theme_overrides={"font_szie": 3})
    with pytest.raises(fw.UnknownNameError, match='"separation"'):
        fw.HBoxContainer().get_theme_constant("seperation")


def test_a_control_says_which_items_it_has(root):
    holder = root.add_child(fw.Control(theme=fw.Theme(items={"Beacon": {"glow": Color.RED}})))
    label = holder.add_child(fw.Label(theme_type_variation="Beacon"))
    assert label.has_theme_item("font_size") and label.has_theme_item("glow") and not holder.has_theme_item("glow")
    assert label.has_theme_item("separation", "HBoxContainer") and not label.has_theme_item("separation")


def test_overrides_given_by_several_keywords_add_up():
    label = fw.Label(font_color="red", theme_overrides={"font_size": 30})
    assert (label.font_color, label.font_size) == (Color.RED, 30)


def test_the_boxes_of_a_palettes_theme_can_be_changed(root):
    button = root.add_child(fw.Button(text="Play", theme=fw.Theme.from_palette(fw.Palette())))
    before = button.size.x
    button.theme.get_stylebox("normal", "Button").content_margin_left += 10
    assert button.size.x == before + 10


class Dial(fw.Control): ...


@pytest.mark.parametrize(
    ("mistake", "meant"),
    [
        (lambda: fw.Label().add_theme_color_override("font_colour", "red"), "font_color"),
        (lambda: fw.Panel().add_theme_stylebox_override("panle", fw.StyleBoxFlat()), "panel"),
        (lambda: fw.Label().remove_theme_color_override("font_colour"), "font_color"),
        (lambda: Dial().add_theme_font_size_override("fontsize", 3), "font_size"),
        (lambda: fw.Theme().set_constant("seperation", "VBoxContainer", 3), "separation"),
        (lambda: fw.Theme().set_color("font_colour", "Control", "red"), "font_color"),
        (lambda: fw.Theme().set_color("font_colour", "Dial", "red"), "font_color"),
        (lambda: fw.Theme().set_stylebox("nromal", "Danger", fw.StyleBoxFlat()), "normal"),
        (lambda: fw.Theme(items={"Lable": {"font_size": 3}}), "Label"),
    ],
)
def test_a_misspelt_item_is_refused_wherever_it_is_set(mistake, meant):
    with pytest.raises(fw.UnknownNameError, match=f'did you mean "{meant}"'):
        mistake()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("normal", Color.RED), ("normal", None), ("font", "title.ttf"), ("font_color", None), ("font_color", 3)),
        *(
            ("font_size", "12"),
            ("font_size", -1),
            ("h_separation", float("nan")),
            ("player_colors", []),
            ("bold", "no"),
        ),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_and_changes_nothing(name, value):
    button, theme = fw.Button(), fw.Theme()
    with pytest.raises((TypeError, ValueError), match=f'"{name}" cannot be'):
        button.add_theme_override(name, value)
    with pytest.raises((TypeError, ValueError), match=f'"{name}" cannot be'):
        theme.set_item(name, "Button", value)
    assert button.theme_overrides == theme.items == {}


def test_a_games_control_has_items_of_its_own(root):
    theme = fw.Theme(items={"Dial": {"needle_color": "red", "fill": 0.5}, "Control": {"gold": Color.GOLD}})
    theme.set_stylebox("normal", "BaseButton", fw.StyleBoxEmpty())
    dial = root.add_child(Dial(theme=theme, theme_overrides={"font_color2": Color.BLUE, "fonts": 2}))
    items = map(dial.get_theme_item, ("needle_color", "fill", "gold", "font_color2", "fonts"))
    assert list(items) == [Color.RED, 0.5, Color.GOLD, Color.BLUE, 2]
