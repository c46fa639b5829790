"""Layouts that run from right to left."""

import pytest

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.ui import heard

RTL, LTR = fw.LayoutDirection.RTL, fw.LayoutDirection.LTR


@each_question(__file__, "mirroring_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_listener_sees_the_whole_new_layout(root):
    top = root.add_child(fw.Control(size=(400, 100)))
    box, places = top.add_child(fw.Control(size=(50, 50))), []
    top.layout_direction_changed.connect(lambda: places.append(box.position.x))
    turns = heard(box.layout_direction_changed)
    for direction in (RTL, RTL, LTR, fw.LayoutDirection.INHERITED):
        top.layout_direction = direction
    assert places == [350, 0] and len(turns) == 2


def test_a_layout_follows_the_language_at_once(tree, root):
    row = root.add_child(fw.HBoxContainer(size=(300, 50)))
    first = row.add_child(fw.Control(custom_minimum_size=(40, 0)))
    fixed = row.add_child(fw.Control(layout_direction=LTR))
    inner = fixed.add_child(fw.Control(layout_direction=fw.LayoutDirection.APPLICATION_LOCALE))
    server = tree.service(fw.TranslationServer)
    server.locale = "ar"
    assert first.get_global_rect().end.x == root.size.x and inner.is_layout_rtl() and not fixed.is_layout_rtl()
    assert root.add_child(fw.Control()).is_layout_rtl()
    server.locale = "fr"
    assert first.global_position.x == 0 and not inner.is_layout_rtl()


def test_picking_finds_the_cells_of_a_mirrored_row(root, driver):
    row = root.add_child(fw.HBoxContainer(layout_direction=RTL, separation=0, size=(800, 30)))
    cells = [row.add_child(fw.Panel(custom_minimum_size=(width, 0))) for width in (100, 50, 20)]
    for x, expected in ((799, 0), (700, 0), (699, 1), (650, 1), (649, 2)):
        driver.move_mouse((x, 10))
        assert root.gui_get_hovered_control() is cells[expected]


def test_a_slider_and_a_bar_fill_from_the_right(root, driver):
    column = root.add_child(fw.VBoxContainer(layout_direction=RTL, size=(800, 0)))
    slider, bar = column.add_child(fw.HSlider()), column.add_child(fw.ProgressBar(value=25))
    driver.click((9 + 782 * 0.9, 9))
    driver.tap("left")
    picture, y = driver.screenshot(), int(bar.get_rect().get_center().y)
    assert slider.value == 11 and picture.getpixel((700, y)) != picture.getpixel((100, y)) == picture.getpixel((300, y))


def test_a_control_in_the_world_keeps_its_place(tree, root):
    sign = root.add_child(fw.Node2D()).add_child(fw.Label(text="Shop", position=(300, 40)))
    tree.service(fw.TranslationServer).locale = "he"
    assert sign.is_layout_rtl() and sign.position == (300, 40)


def test_a_dialog_opens_where_it_is_told_with_ok_first(tree, root):
    tree.service(fw.TranslationServer).locale = "fa"
    dialog = root.add_child(fw.ConfirmationDialog())
    dialog.popup(fw.Rect2(30, 40, 400, 200))
    assert dialog.get_rect() == fw.Rect2(30, 40, 400, 200)
    assert dialog.get_ok_button().position.x > dialog.get_cancel_button().position.x


def test_a_layout_can_follow_the_systems_language(tree, root):
    tree.service(fw.TranslationServer).system_locale = "he_IL"
    assert root.add_child(fw.Control(layout_direction=fw.LayoutDirection.SYSTEM_LOCALE)).is_layout_rtl()
    assert not root.add_child(fw.Control()).is_layout_rtl()


@pytest.mark.parametrize("kind", [fw.Label, fw.Button, fw.LinkButton, fw.LineEdit, fw.TextEdit, fw.RichTextLabel])
def test_empty_text_can_run_from_right_to_left(root, driver, kind):
    before = driver.screenshot()
    control = root.add_child(kind(text_direction=fw.TextDirection.RTL, size=(200, 50)))
    control.grab_focus() if control.focus_mode else control.set("text", "\nA")
    assert driver.screenshot() != before
