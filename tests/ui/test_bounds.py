"""Styles and widgets stay inside their rectangles, however small those are."""

import random
from itertools import product

import numpy as np
import pytest
from PIL import Image

import framework as fw

SIDES = "left", "top", "right", "bottom"
CORNERS = "top_left", "top_right", "bottom_right", "bottom_left"
LENGTHS = 0, 1, 2, 5, 9, 21, 40
PITCH = 100


@pytest.fixture
def paint(driver):
    def paint(*controls):
        driver.tree.root.clear_color = fw.Color.BLACK
        for control in controls:
            driver.tree.root.add_child(control)
        return np.asarray(driver.screenshot().convert("RGB")).astype(int)

    return paint


def red(size=32):
    return fw.Texture2D(Image.new("RGB", (size, size), "red"))


def nine_patch(choose):
    modes = {f"axis_stretch_{axis}": choose(list(fw.AxisStretchMode)) for axis in ("horizontal", "vertical")}
    margins = {f"texture_margin_{side}": choose([0, 3, 16, 16, 50]) for side in SIDES}
    return fw.StyleBoxTexture(texture=red(), **modes, **margins)


def uneven_box(choose):
    widths = {f"border_width_{side}": choose([0, 2, 12, 30]) for side in SIDES}
    return fw.StyleBoxFlat(**widths, **{f"corner_radius_{corner}": choose([0, 4, 30]) for corner in CORNERS})


def panel(box):
    return fw.Panel(theme_overrides={"panel": box})


def bar(choose, fill):
    overrides = {"fill": fill, "background": fw.StyleBoxEmpty()}
    value, mode = choose([0, 1, 10, 100]), choose(list(fw.FillMode))
    return fw.ProgressBar(value=value, fill_mode=mode, show_percentage=False, theme_overrides=overrides)


def scroller(choose):
    always = fw.ScrollMode.SHOW_ALWAYS
    return fw.ScrollContainer(horizontal_scroll_mode=always, vertical_scroll_mode=always)


WIDGETS = {
    "nine-patch": lambda choose: panel(nine_patch(choose)),
    "even box": lambda choose: panel(fw.StyleBoxFlat(border_width=choose([1, 30]), corner_radius=choose([0, 30]))),
    "uneven box": lambda choose: panel(uneven_box(choose)),
    "nine-patch bar": lambda choose: bar(choose, nine_patch(choose)),
    "uneven bar": lambda choose: bar(choose, uneven_box(choose)),
    "scroll bars": scroller,
    "slider": lambda choose: choose([fw.HSlider, fw.VSlider])(
        value=choose([0, 100]), tick_count=3, theme_overrides={"grabber_size": choose([2, 18]), "thickness": 24}
    ),
    "separator": lambda choose: choose([fw.HSeparator, fw.VSeparator])(theme_overrides={"separation": 0}),
    "clipped label": lambda choose: fw.Label(text="Wide", clip_text=True, horizontal_alignment=choose(range(3))),
    "clipped button": lambda choose: fw.Button(
        text="Wide", clip_text=True, icon=red(), expand_icon=True, theme_overrides={"normal": nine_patch(choose)}
    ),
    "field": lambda choose: fw.LineEdit(text="W" * 30, theme_overrides={"normal": nine_patch(choose), "font_size": 9}),
}


@pytest.mark.parametrize("name", WIDGETS)
def test_nothing_is_drawn_outside(paint, name):
    choose, controls = random.Random(1).choice, []
    for x, y in product(range(8), range(6)):
        controls.append(control := WIDGETS[name](choose))
        control.position, control.size = (x * PITCH + 30, y * PITCH + 30), (choose(LENGTHS), choose(LENGTHS))
    picture = paint(*controls)
    assert picture.any()
    for control in controls:
        rect = control.get_rect().grow("uneven" in name)  # the smooth edge of a sliver may tint the next pixel
        (left, top), (right, bottom) = map(int, rect.position), map(int, rect.end.ceil())
        inside = picture[top:bottom, left:right]
        assert name != "nine-patch" or (inside == (255, 0, 0)).all()
        inside[:] = 0
    assert picture.max() < 32


@pytest.mark.parametrize(
    ("mode", "width", "shown"),
    [
        (fw.AxisStretchMode.STRETCH, 1, [0]),
        (fw.AxisStretchMode.STRETCH, 4, [0, 1, 5, 6]),
        (fw.AxisStretchMode.STRETCH, 9, [0, 1, 2, 2, 3, 3, 4, 5, 6]),
        (fw.AxisStretchMode.TILE, 10, [0, 1, 2, 3, 2, 3, 2, 4, 5, 6]),
        (fw.AxisStretchMode.TILE_FIT, 11, [0, 1, 2, 3, 2, 3, 2, 3, 4, 5, 6]),
    ],
)
def test_the_columns_of_a_nine_patch_are_godots(paint, mode, width, shown):
    image = Image.fromarray(np.arange(0, 70, 10, np.uint8)[None])
    box = fw.StyleBoxTexture(texture=image, texture_margin_left=2, texture_margin_right=3, axis_stretch_horizontal=mode)
    picture = paint(fw.Panel(size=(width, 1), texture_filter=fw.TextureFilter.NEAREST, theme_overrides={"panel": box}))
    assert list(picture[0, :width, 0] // 10) == shown


def test_a_nine_patch_can_leave_its_middle_out(paint):
    frame = panel(fw.StyleBoxTexture(texture=red(), texture_margin=4, draw_center=False))
    frame.size = 20, 20
    assert paint(frame).any(axis=2).sum() == 20 * 20 - 12 * 12
