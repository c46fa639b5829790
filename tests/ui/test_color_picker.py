"""`ColorPicker` and `ColorPickerButton`."""

import pytest

import framework as fw
from tests.support.ui import button_named, heard


@pytest.fixture
def picker(root):
    return root.add_child(fw.ColorPicker(color="red"))


def point_in(picker, name, x, y):
    rect = picker.find_child(name, owned=False).get_global_rect()
    return rect.position + rect.size * fw.Vector2(x, y)


def parts(picker, kind):
    return picker.find_children(kind=kind, owned=False)


@pytest.mark.parametrize("shape", ["HSV_RECTANGLE", "HSV_WHEEL", "VHS_CIRCLE"])
def test_a_click_picks_the_colour_that_is_drawn_there(picker, driver, game, shape):
    picker.picker_shape = fw.PickerShapeType[shape]
    point = point_in(picker, {"HSV_RECTANGLE": "Square", "HSV_WHEEL": "Wheel"}.get(shape, "Disc"), 0.4, 0.6).round()
    drawn = driver.screenshot().getpixel(tuple(map(int, point)))
    driver.click(point)
    assert picker.color.to_rgba8()[:3] == pytest.approx(drawn[:3], abs=4) and not game.events


def test_the_hue_outlasts_black(picker, driver):
    driver.click(point_in(picker, "Hue", 0.5, 2 / 3))
    driver.drag(point_in(picker, "Square", 0.5, 0.5), point_in(picker, "Square", 0, 1.2))
    assert picker.color == fw.Color.BLACK
    driver.drag(point_in(picker, "Square", 0.5, 0.5), point_in(picker, "Square", 1.02, -0.02))
    assert picker.color.to_html(False) == "0000ff"


@pytest.mark.parametrize(("is_deferred", "count"), [(False, 2), (True, 1)])
def test_a_drag_is_heard_as_it_goes_or_at_its_end(picker, driver, is_deferred, count):
    picker.deferred_mode, changes = is_deferred, heard(picker.color_changed)
    driver.drag(point_in(picker, "Square", 0.2, 0.2), point_in(picker, "Square", 0.8, 0.8))
    assert len(changes) == count and changes[-1:] == [picker.color] == picker.get_recent_presets()


@pytest.mark.parametrize(
    ("mode", "typed", "html"), [("RGB", "51", "ff3300"), ("HSV", "50", "ff8080"), ("Linear", "0.5", "ffbc00")]
)
def test_the_second_channel_of_each_mode(picker, driver, mode, typed, html):
    changes = heard(picker.color_changed)
    driver.click(next(each for each in parts(picker, fw.Button) if each.text == mode))
    assert not changes
    parts(picker, fw.SpinBox)[1].grab_focus()
    driver.type(f"{typed}\n")
    assert [each.to_html(False) for each in changes] == [html]


@pytest.mark.parametrize(
    ("typed", "html"), [("#0f0", "00ff00ff"), (" 11223344", "11223344"), ("Sky Blue", "87ceebff"), ("12", "ff0000ff")]
)
def test_hex_digits_and_names(picker, driver, typed, html):
    field = picker.find_child("Hex", owned=False)
    field.grab_focus()
    driver.type(f"{typed}\n")
    assert picker.color.to_html() == html and field.text == "#" + html.removesuffix("ff")


def test_without_edit_alpha_the_opacity_stays(picker, driver):
    picker.color, picker.edit_alpha = fw.Color("red", 0.5), False
    picker.find_child("Hex", owned=False).grab_focus()
    driver.type("0000ff10\n")
    assert picker.color == fw.Color("blue", 0.5)


def test_swatches_are_kept_chosen_and_removed(picker, driver):
    added, removed = heard(picker.preset_added), heard(picker.preset_removed)
    picker.find_child("Add", owned=False).grab_focus()
    driver.tap("pad/a", "pad/a")
    picker.color = "blue"
    assert picker.duplicate().get_presets() == added == [fw.Color.RED]
    driver.tap("pad/dpad_right", "pad/a", "pad/x")
    assert [picker.color] == removed == [fw.Color.RED] and picker.find_child("Add", owned=False).has_focus()


def test_nan_is_refused(picker):
    with pytest.raises(ValueError, match="finite"):
        picker.color = fw.Color(float("nan"), 0, 0)


@pytest.fixture
def button(root):
    button = root.add_child(fw.ColorPickerButton(color="red", size=(60, 30), position=(700, 560)))
    button.grab_focus()
    return button


@pytest.mark.parametrize(("way_out", "is_kept"), [("ok", True), ("outside", True), ("pad/b", False)])
def test_a_gamepad_picks_from_a_button(button, driver, game, root, way_out, is_kept):
    changes, closed, made = heard(button.color_changed), heard(button.popup_closed), heard(button.picker_created)
    driver.tap("pad/a", "pad/a", "pad/dpad_down", "pad/dpad_down", "pad/a")
    assert root.get_visible_rect().encloses(button.get_popup().get_global_rect())
    assert button.color.r == pytest.approx(0.96) and button.get_picker().color == button.color == changes[-1]
    if way_out == "pad/b":
        driver.tap(way_out)
    else:
        driver.click(button_named(button.get_popup(), "OK") if way_out == "ok" else (5, 5))
    assert (button.color != fw.Color.RED) == is_kept and changes[-1] == button.color and len(closed) == len(made) == 1
    assert button.has_focus() and not button.button_pressed and not game.events and not button.get_children()


def test_a_gamepad_reaches_every_row_of_the_picker(button, driver, root):
    driver.tap("pad/a")
    seen = []
    for _ in range(12):
        seen.append(root.gui_get_focus_owner())
        driver.tap("pad/dpad_down")
    assert sum(isinstance(each, fw.HSlider) for each in set(seen)) == 4 and seen[-1].text == "OK"


def test_the_old_colour_can_be_had_back(button, driver):
    driver.tap("enter", "enter", "left", "enter")
    driver.click(button.get_picker().find_child("OldColor", owned=False))
    assert button.color == fw.Color.RED and button.get_popup().visible
