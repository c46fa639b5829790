import numpy as np
import pytest
from PIL import Image

import framework as fw
from framework.platform.screenshot import take_screenshot
from tests.support.backends import require_offscreen_drawing
from tests.support.ui import menu

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(autouse=True)
def opengl():
    require_offscreen_drawing()


@pytest.fixture
def tree():
    return fw.SceneTree(size=(200, 150))


def pixels(tree, scale=1):
    return np.asarray(take_screenshot(tree, scale)).astype(int)


def bounds(mask):
    """Left, top, right and bottom of the true part."""
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def coloured(picture, color):
    return (picture == color).all(axis=2)


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_edges_and_text_are_as_sharp_at_any_scale(tree, scale):
    tree.root.add_child(fw.ColorRect(color="black", size=(200, 150)))
    box = fw.StyleBoxFlat(bg_color="red", corner_radius=4)
    tree.root.add_child(fw.Panel(position=(100, 50), size=(40, 30), theme_overrides={"panel": box}))
    tree.root.add_child(fw.Label(text="H", font_size=40, font_color="white"))
    picture = pixels(tree, scale)
    assert set(picture[65 * scale, 90 * scale :, 0]) == {0, 255}
    across_the_stems = picture[14 * scale, : 40 * scale, 1]
    assert across_the_stems.max() == 255 and ((across_the_stems > 0) & (across_the_stems < 255)).sum() <= 4


def test_a_scroll_container_clips_its_child_and_not_its_bar(tree):
    scroll = tree.root.add_child(fw.ScrollContainer(position=(10, 10), size=(100, 100)))
    scroll.add_theme_override("grabber", fw.StyleBoxFlat(bg_color="blue"))
    scroll.add_child(fw.ColorRect(color="red", custom_minimum_size=(50, 400), size_flags_horizontal=3))
    scroll.scroll_vertical = 300
    picture = pixels(tree)
    assert (bounds(coloured(picture, RED)), bounds(coloured(picture, BLUE))) == ((10, 10, 96, 110), (102, 85, 110, 110))


def test_a_popup_is_in_front_of_later_controls_and_outside_its_parents_clip(tree):
    popup = tree.root.add_child(fw.Control(size=(5, 5), clip_contents=True)).add_child(fw.Popup())
    popup.add_theme_override("panel", fw.StyleBoxFlat(bg_color="red"))
    tree.root.add_child(fw.ColorRect(color="blue", size=(200, 150)))
    popup.popup_centered((40, 30))
    picture = pixels(tree)
    assert bounds(coloured(picture, RED)) == (80, 60, 120, 90) and 0 < picture[2, 190, 2] < 160


def test_a_long_line_stays_inside_its_field(tree):
    field = tree.root.add_child(fw.LineEdit(position=(50, 10), size=(100, 0), text="M" * 50))
    field.add_theme_override("font_color", "red")
    left, _, right, _ = bounds(coloured(pixels(tree, 2), RED))
    assert 2 * 55 < left < 2 * 75 and 2 * 130 < right < 2 * 145


def test_secrets_of_one_length_look_alike(tree):
    field = tree.root.add_child(fw.LineEdit(secret=True, text="iiii", size=(150, 0)))
    first, field.text = pixels(tree), "WWWW"
    assert (first == pixels(tree)).all()


def test_each_player_has_a_ring_of_their_own_colour_and_a_click_gives_none(tree, driver):
    buttons = menu(tree.root, theme=fw.Theme.from_palette(fw.Palette(players=(fw.Color.RED, fw.Color.BLUE))))
    plain = pixels(tree)
    driver.click(buttons[2])
    driver.move_mouse((190, 140))
    assert buttons[2].has_focus() and (plain == pixels(tree)).all()
    buttons[0].grab_focus(1)
    buttons[1].grab_focus(2)
    picture = pixels(tree)
    for button, color in zip(buttons, (RED, BLUE), strict=False):
        assert bounds(coloured(picture, color)) == (*button.position, *button.get_rect().end)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (fw.StretchMode.SCALE, (0, 0, 100, 100)),
        (fw.StretchMode.KEEP, (0, 0, 20, 10)),
        (fw.StretchMode.KEEP_CENTERED, (40, 45, 60, 55)),
        (fw.StretchMode.KEEP_ASPECT_CENTERED, (0, 25, 100, 75)),
        (fw.StretchMode.KEEP_ASPECT_COVERED, (0, 0, 100, 100)),
        (fw.StretchMode.TILE, (0, 0, 100, 100)),
    ],
)
def test_texture_rect(tree, mode, expected):
    texture = fw.Texture2D(Image.new("RGB", (20, 10), RED))
    tree.root.add_child(fw.TextureRect(texture=texture, size=(100, 100), stretch_mode=mode))
    assert bounds(pixels(tree)[..., 0] > 200) == expected


def test_a_nine_patch_keeps_its_border(tree):
    image = Image.new("RGB", (12, 12), BLUE)
    image.paste(RED, (4, 4, 8, 8))
    box = fw.StyleBoxTexture(texture=fw.Texture2D(image), texture_margin=4)
    tree.root.add_child(
        fw.Panel(size=(100, 60), theme_overrides={"panel": box}, texture_filter=fw.TextureFilter.NEAREST)
    )
    assert bounds(coloured(pixels(tree), RED)) == (4, 4, 96, 56)


def test_a_control_that_draws_itself_is_redrawn_in_the_frame_that_resizes_it(tree):
    class Meter(fw.Control):
        def _draw(self):
            self.drawn_size = self.size

    meter = tree.root.add_child(Meter(anchors_preset=fw.LayoutPreset.FULL_RECT))
    tree.step()
    tree.root.size = (64, 32)
    tree.step()
    assert meter.drawn_size == fw.Vector2(64, 32)


@pytest.mark.parametrize(
    ("mode", "filled"),
    [(0, (0, 0, 25, 80)), (1, (75, 0, 100, 80)), (2, (0, 0, 100, 20)), (3, (0, 60, 100, 80))],
)
def test_a_bar_fills_from_any_side(tree, mode, filled):
    bar = tree.root.add_child(fw.ProgressBar(size=(100, 80), value=25, fill_mode=mode, show_percentage=False))
    bar.add_theme_stylebox_override("fill", fw.StyleBoxFlat(bg_color="#ff0000"))
    assert bounds(coloured(pixels(tree), RED)) == filled


def test_a_style_box_can_have_one_border_and_one_round_corner(tree):
    box = fw.StyleBoxFlat(bg_color="#0000ff", border_color="#ff0000", border_width_bottom=10, corner_radius_top_left=30)
    tree.root.add_child(fw.Panel(position=(10, 10), size=(100, 80), theme_overrides={"panel": box}))
    picture = pixels(tree)
    red, blue = coloured(picture, RED), coloured(picture, BLUE)
    assert red[85, 60] and not red[:78].any() and blue[13, 106] and not blue[13, 13]


@pytest.mark.parametrize("mode", [fw.StretchMode.SCALE, fw.StretchMode.KEEP, fw.StretchMode.KEEP_ASPECT_COVERED])
def test_a_picture_is_mirrored_in_place(tree, mode):
    image = Image.new("RGB", (40, 40), BLUE)
    image.paste(RED, (0, 0, 20, 20))
    tree.root.add_child(fw.TextureRect(texture=image, flip_h=True, flip_v=True, stretch_mode=mode))
    assert bounds(coloured(pixels(tree), RED)) == (20, 20, 40, 40)


def test_a_typewriter_shows_the_start_of_the_whole_text(tree):
    label = tree.root.add_child(fw.Label(text="HH\nHH", horizontal_alignment=1, size=(200, 0), visible_characters=0))
    empty, shown = pixels(tree), []
    for label.visible_characters in (1, 4, -1):
        shown.append(bounds((pixels(tree) != empty).any(axis=2)))
    one, most, whole = shown
    assert one[:2] == whole[:2] and one[2] < whole[2] and one[3] < whole[3] and most == whole


def test_rows_are_drawn_where_they_have_shifted_to(tree):
    column = tree.root.add_child(fw.VBoxContainer(separation=0))
    rows = [column.add_child(fw.ColorRect(color=each, custom_minimum_size=(10, 10))) for each in ["blue"] * 3 + ["red"]]
    changes = rows[0].free, rows[1].hide, rows[1].show, lambda: column.move_child(rows[3], 0)
    assert bounds(coloured(pixels(tree), RED))[1] == 30
    for change, top in zip(changes, (20, 10, 20, 0), strict=True):
        change()
        assert bounds(coloured(pixels(tree), RED))[1] == top
