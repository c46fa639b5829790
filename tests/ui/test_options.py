"""The finer properties of widgets and styles, set from code."""

import pytest
from PIL import Image

import framework as fw

RED, BLACK, WHITE = (255, 0, 0), (0, 0, 0), (255, 255, 255)


def red(width=8, height=8):
    return fw.Texture2D(Image.new("RGB", (width, height), "red"))


@pytest.fixture
def paint(driver):
    """Shows one Control alone on black, and gives the picture."""

    def paint(control):
        driver.tree.root.clear_color = fw.Color.BLACK
        driver.tree.root.add_child(control)
        picture = driver.screenshot().convert("RGB")
        control.free()
        return picture

    return paint


@pytest.mark.parametrize(
    ("behavior", "shown"),
    [("TRIM_CHAR", "Collect every co"), ("TRIM_WORD", "Collect every"), ("TRIM_WORD_ELLIPSIS", "Collect every…")],
)
def test_a_long_line_is_cut(paint, behavior, shown):
    width = fw.Label(text="Collect every co").size.x + 1
    cut = fw.Label(text="Collect every coin here", text_overrun_behavior=fw.OverrunBehavior[behavior], size=(width, 0))
    assert paint(cut) == paint(fw.Label(text=shown))


def test_a_label_shows_some_of_its_lines(paint):
    label, expected = fw.Label(text="a\nb\nc\nd", lines_skipped=1, max_lines_visible=2), fw.Label(text="b\nc")
    assert (label.get_line_count(), label.get_visible_line_count(), label.size.y) == (4, 2, expected.size.y)
    assert paint(label) == paint(expected)


def test_filled_text_reaches_every_edge(paint):
    fill = {"horizontal_alignment": fw.HorizontalAlignment.FILL, "vertical_alignment": fw.VerticalAlignment.FILL}
    _, _, right, bottom = paint(fw.Label(text="H H\nH", size=(200, 100), **fill)).getbbox()
    assert 196 < right <= 200 and 92 < bottom <= 100


def test_hidden_characters_take_room_unless_they_go_before_shaping():
    label = fw.Label(text="ab\ncd", visible_characters=1)
    assert label.get_lines() == ["ab", "cd"]
    label.visible_characters_behavior = fw.VisibleCharactersBehavior.CHARS_BEFORE_SHAPING
    assert label.get_lines() == ["a"]
    label.visible_ratio = 0.8
    assert label.get_lines() == ["ab", "c"]


def test_a_buttons_icon_goes_where_it_is_asked(paint):
    places = {"icon_alignment": fw.HorizontalAlignment.RIGHT, "vertical_icon_alignment": fw.VerticalAlignment.BOTTOM}
    button = fw.Button(text="Go", icon=red(40, 40), flat=True, size=(200, 100), **places)
    button.add_theme_constant_override("icon_max_width", 10)
    picture = paint(button)
    assert [picture.getpixel((x, 88)) for x in (175, 176, 185, 186)] == [BLACK, RED, RED, BLACK]


def test_a_button_wraps_and_answers_to_the_mouse_buttons_in_its_mask(driver):
    button = driver.tree.root.add_child(fw.Button(text="one two three", autowrap_mode=fw.AutowrapMode.WORD))
    button.size, button.button_mask, button.toggle_mode = (70, 0), fw.MouseButtonMask.RIGHT, True
    driver.click(button)
    assert button.size.y > 2 * fw.Label().size.y and not button.button_pressed
    driver.tap("mouse/right")
    assert button.button_pressed


def test_a_theme_gives_icons_to_ticks_and_grabbers(paint):
    theme = fw.Theme()
    theme.set_icon("grabber", "HSlider", red(30, 30))
    slider = fw.HSlider(theme=theme, size=(100, 0), value=100)
    assert slider.get_theme_icon("grabber") is theme.get_icon("grabber", "HSlider") and slider.size.y == 30
    assert paint(slider).getpixel((70, 0)) == RED
    box = fw.CheckBox(button_pressed=True)
    box.add_theme_icon_override("checked", red(40, 40))
    assert box.has_theme_icon_override("checked") and box.size.y == 54
    box.remove_theme_icon_override("checked")
    assert box.size == fw.CheckBox().size


def test_a_variation_may_be_based_on_another():
    theme = fw.Theme(items={"Loud": {"font_size": 40}, "Warning": {"font_color": "red"}})
    theme.set_type_variation("Warning", "Loud")
    theme.set_type_variation("Loud", "Warning")
    label = fw.Label(theme=theme, theme_type_variation="Warning")
    assert (label.font_size, label.font_color, theme.get_type_variation_base("Warning")) == (40, fw.Color.RED, "Loud")


def test_a_field_clears_itself_and_grows_with_its_text(driver):
    field = driver.tree.root.add_child(fw.LineEdit(clear_button_enabled=True, expand_to_text_length=True))
    least, field.text = field.size.x, "a name that is very long"
    assert field.size.x > 2 * least
    driver.click((field.size.x - 16, 16))
    assert (field.text, field.size.x) == ("", least)


def test_a_field_may_refuse_selections_and_shortcuts(driver):
    field = driver.tree.root.add_child(fw.LineEdit(text="name", shortcut_keys_enabled=False))
    field.grab_focus()
    driver.tap("cmd_or_ctrl+a")
    assert not field.has_selection()
    field.deselect_on_focus_loss_enabled = False
    field.select_all()
    field.release_focus()
    assert field.has_selection()
    field.selecting_enabled = False
    field.select_all()
    assert not field.has_selection()


def test_a_range_may_be_exponential_or_stop_short():
    slider = fw.HSlider(min_value=1, max_value=256, exp_edit=True, ratio=0.5)
    assert (slider.value, slider.ratio) == (16, 0.5)
    assert fw.HSlider(page=10, value=100).value == 90


def test_a_picture_takes_its_width_from_its_row(driver):
    row = driver.tree.root.add_child(fw.HBoxContainer(size=(300, 50)))
    picture = row.add_child(fw.TextureRect(texture=red(16, 8), expand_mode=fw.ExpandMode.FIT_WIDTH_PROPORTIONAL))
    assert picture.size == (100, 50)


def test_containers_centre_on_a_corner_and_keep_room_for_a_bar(driver):
    centre = driver.tree.root.add_child(fw.CenterContainer(use_top_left=True))
    assert centre.add_child(fw.Control(custom_minimum_size=(20, 10))).position == (-10, -5) and not centre.size
    scroll = driver.tree.root.add_child(fw.ScrollContainer(size=(100, 100), vertical_scroll_mode=fw.ScrollMode.RESERVE))
    scroll.add_theme_stylebox_override("panel", fw.StyleBoxEmpty(content_margin=5))
    assert scroll.add_child(fw.Control(size_flags_horizontal=fw.SizeFlags.EXPAND_FILL)).get_rect() == ((5, 5), (76, 0))


def test_a_pivot_follows_the_size(driver):
    box = driver.tree.root.add_child(fw.Control(size=(40, 20), pivot_offset_ratio=(0.5, 0.5), scale=(2, 2)))
    assert box.global_position == (-20, -10)
    box.size = (80, 20)
    assert box.get_combined_pivot_offset() == (40, 10) and box.global_position == (-40, -10)


def test_a_menu_has_boxes_that_the_game_ticks(driver):
    menu = driver.tree.root.add_child(fw.PopupMenu())
    menu.add_check_item("Music")
    menu.add_radio_check_item("Easy", 5)
    menu.id_pressed.connect(lambda id: menu.set_item_checked(menu.get_item_index(id), True))
    menu.popup_centered()
    driver.tap("down", "enter")
    assert (menu.is_item_checked(0), menu.is_item_checked(1), menu.visible) == (False, True, False)


def test_a_reference_rect_shows_only_when_asked(paint):
    assert paint(fw.ReferenceRect(position=(9, 9), size=(20, 20))).getbbox() is None
    picture = paint(fw.ReferenceRect(position=(9, 9), size=(20, 20), editor_only=False, border_width=2))
    assert picture.getbbox() == (8, 8, 30, 30) and picture.getpixel((19, 19)) == BLACK


@pytest.mark.parametrize(
    ("box", "colors"),
    [
        (fw.StyleBoxFlat(bg_color="red", expand_margin_left=10), {(12, 40): RED, (62, 40): BLACK}),
        (fw.StyleBoxFlat(bg_color="red", skew=(0.5, 0)), {(65, 22): RED, (24, 22): BLACK}),
        (fw.StyleBoxFlat(bg_color="red", corner_radius=20, corner_detail=1), {(28, 28): BLACK, (32, 32): RED}),
        (fw.StyleBoxFlat(shadow_size=2, shadow_color="red", shadow_offset=(9, 9)), {(65, 65): RED, (73, 65): BLACK}),
        (fw.StyleBoxLine(color="red", thickness=2, grow_end=5), {(64, 21): RED, (40, 22): BLACK}),
    ],
)
def test_styles_draw_their_shapes(paint, box, colors):
    picture = paint(fw.Panel(position=(20, 20), size=(40, 40), theme_overrides={"panel": box}))
    assert {place: picture.getpixel(place) for place in colors} == colors


def test_a_border_blends_and_a_nine_patch_uses_its_region(paint):
    box = fw.StyleBoxFlat(bg_color="black", border_color="red", border_width=20, border_blend=True)
    assert paint(fw.Panel(size=(80, 80), theme_overrides={"panel": box})).getpixel((10, 40))[0] == pytest.approx(
        121, abs=9
    )
    sheet = Image.new("RGB", (16, 8), "red")
    sheet.paste(WHITE, (8, 0, 16, 8))
    box = fw.StyleBoxTexture(texture=fw.Texture2D(sheet), region_rect=fw.Rect2(8, 0, 8, 8), texture_margin=2)
    assert paint(fw.Panel(size=(40, 40), theme_overrides={"panel": box})).getpixel((5, 20)) == WHITE
