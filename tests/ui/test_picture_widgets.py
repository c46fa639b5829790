"""Links, and the widgets that are made of textures."""

import numpy as np
import pytest
from PIL import Image

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.ui import heard


@each_question(__file__, "widgets_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def plain(color, size=40):
    return fw.Texture2D(Image.new("RGB", (size, size), color))


def test_a_link_opens_its_address_and_nothing_else(root, driver, caplog):
    link, opened = root.add_child(fw.LinkButton(text="Manual", uri="https://example.org/a b")), heard(root.uri_opened)
    pressed = heard(link.pressed)
    driver.click(link)
    driver.tap("pad/a")
    root.open_uri("C:/Windows/notepad.exe")
    assert opened == [link.uri] * 2 and len(pressed) == 2 and "notepad.exe' is not opened" in caplog.text


@pytest.mark.parametrize("underline", list(fw.UnderlineMode))
def test_when_a_link_is_underlined(root, driver, underline):
    link = root.add_child(fw.LinkButton(text="a        a", underline=underline, position=(10, 10)))
    root.clear_color, lit = fw.Color.BLACK, []
    for place in ((300, 300), link):
        driver.move_mouse(place)
        lit.append(bool(np.asarray(driver.screenshot().convert("L"))[:, 10 + int(link.size.x / 2)].any()))
    assert lit == [underline is fw.UnderlineMode.ALWAYS, underline is not fw.UnderlineMode.NEVER]


def test_a_texture_button_shows_its_state(root, driver):
    button = root.add_child(fw.TextureButton(texture_normal=plain("red"), texture_hover=plain("lime")))
    steps = {
        "red": lambda: None,
        "lime": lambda: (driver.move_mouse(button), driver.press("mouse/left")),
        "blue": lambda: button.set("texture_pressed", plain("blue")),
        "white": lambda: (button.set("texture_focused", plain("white")), button.grab_focus()),
        "yellow": lambda: (button.set("texture_disabled", plain("yellow")), button.set("disabled", True)),
    }
    for color, step in steps.items():
        step()
        assert driver.screenshot().getpixel((20, 20))[:3] == fw.Color(color).to_rgba8()[:3], color


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({}, [5]),
        ({"stretch_mode": fw.StretchMode.SCALE}, [5, 15, 25, 35]),
        ({"stretch_mode": fw.StretchMode.SCALE, "flip_h": True}, [45, 55, 65, 75]),
        ({"stretch_mode": fw.StretchMode.TILE}, [5, 25, 45, 65]),
        ({"stretch_mode": fw.StretchMode.KEEP_CENTERED}, [35]),
    ],
)
def test_a_click_mask_follows_the_picture(root, driver, properties, expected):
    image, mask, hits = Image.new("RGBA", (20, 20)), fw.BitMap(), []
    image.paste("red", (0, 0, 10, 20))
    mask.create_from_image_alpha(image)
    button = fw.TextureButton(texture_normal=image, texture_click_mask=mask.duplicate(), size=(80, 20), **properties)
    root.add_child(button).pressed.connect(lambda: hits.append(root.get_mouse_position().x))
    for x in range(5, 80, 10):
        driver.click((x, 10))
    assert hits == expected


# Which of nine points, row by row, show the fill at two fifths.
FILLED = {
    "LEFT_TO_RIGHT": "x.. x.. x..",
    "RIGHT_TO_LEFT": "..x ..x ..x",
    "TOP_TO_BOTTOM": "xxx ... ...",
    "BOTTOM_TO_TOP": "... ... xxx",
    "BILINEAR_LEFT_AND_RIGHT": ".x. .x. .x.",
    "BILINEAR_TOP_AND_BOTTOM": "... xxx ...",
    "CLOCKWISE": ".xx .xx ..x",
    "COUNTER_CLOCKWISE": "x.. x.. x..",
    "CLOCKWISE_AND_COUNTER_CLOCKWISE": "xxx .x. ...",
}


@pytest.mark.parametrize("stretches", [False, True])
def test_every_fill_mode(root, driver, stretches):
    for mode in fw.TextureFillMode:
        side = 10 if stretches else 40
        bar = fw.TextureProgressBar(texture_under=plain("blue", side), texture_progress=plain("red", side), value=40)
        bar.nine_patch_stretch, bar.stretch_margin, bar.size, bar.position = stretches, 3, (40, 40), (50 * mode, 0)
        root.add_child(bar).fill_mode = mode
    picture = driver.screenshot()
    for mode in fw.TextureFillMode:
        rows = ([picture.getpixel((50 * mode + x, y))[0] for x in (4, 22, 35)] for y in (4, 17, 35))
        assert " ".join("".join(".x"[red > 127] for red in row) for row in rows) == FILLED[mode.name], mode


@pytest.mark.parametrize("offset", [(0, 0), (10, -5), (20, 20), (-99, 0)])
def test_a_round_fill_only_ever_grows(root, driver, offset):
    for step in range(9):
        bar = fw.TextureProgressBar(texture_progress=plain("red"), value=step * 12.5, step=0, position=(50 * step, 0))
        bar.radial_center_offset, bar.radial_initial_angle, bar.fill_mode = offset, 45, fw.TextureFillMode.CLOCKWISE
        root.add_child(bar)
    reds = np.asarray(driver.screenshot())[:50, :450, 0] > 200
    areas = reds.reshape(50, 9, 50).sum((0, 2)).tolist()
    assert areas == sorted(areas) and (areas[0], areas[-1]) == (0, 1600)


def test_a_nine_patch_keeps_the_corners_of_its_region(root, driver):
    sheet = Image.new("RGB", (40, 20), "lime")
    sheet.paste("red", (20, 0, 40, 20))
    sheet.paste("blue", (22, 4, 34, 12))
    frame = root.add_child(fw.NinePatchRect(texture=sheet, region_rect=fw.Rect2(20, 0, 20, 20), size=(200, 100)))
    frame.texture_filter = fw.TextureFilter.NEAREST
    for side, margin in zip(fw.Side, (2, 4, 6, 8), strict=True):
        frame.set_patch_margin(side, margin)
    pixels = np.asarray(driver.screenshot())[:100, :200]
    assert (pixels[4:92, 2:194, 2] == 255).all() and (pixels[..., 0] == 255).sum() == 200 * 100 - 88 * 192


def test_an_indeterminate_bar_runs_whatever_its_value(root, driver):
    bar = root.add_child(fw.ProgressBar(size=(400, 20), value=100, show_percentage=False))
    fill = driver.screenshot().getpixel((200, 10))
    bar.indeterminate = True
    for expected in ([80], [180]):
        driver.wait(0.5)
        picture = driver.screenshot()
        assert [x for x in (20, 80, 180, 300) if picture.getpixel((x, 10)) == fill] == expected


@pytest.mark.parametrize("kind", [fw.NinePatchRect, fw.StyleBoxTexture])
def test_a_region_refuses_nan(kind):
    with pytest.raises(ValueError, match="region_rect"):
        kind(region_rect=fw.Rect2(0, 0, float("nan"), 8))
