"""The smaller members of widgets, as Godot's tutorials use them."""

import pytest
from PIL import Image

import framework as fw
from tests.support.ui import heard


def test_label_settings_are_shared_and_followed(root):
    settings = fw.LabelSettings(font_size=32)
    first, second, plain = (
        root.add_child(fw.Label(text="Score", label_settings=each)) for each in (settings, settings, None)
    )
    assert first.size == second.size and first.size.x > 1.9 * plain.size.x
    settings.font_size = 16
    assert first.size == second.size == plain.size
    first.label_settings = None
    settings.font_size = 40
    assert first.size == plain.size != second.size


def test_a_typewriter_keeps_its_size(root, driver):
    label = root.add_child(fw.Label(text="Hello there", uppercase=True, visible_ratio=0))
    size = label.size
    label.create_tween().tween_property(label, "visible_ratio", 1.0, 1.0)
    driver.wait(0.5)
    assert label.visible_characters == 5 and label.size == size and label.get_lines() == ["HELLO THERE"]
    driver.wait(0.6)
    assert label.visible_characters == -1


@pytest.mark.parametrize("mode", [fw.AutowrapMode.ARBITRARY, fw.AutowrapMode.WORD_SMART])
def test_wrapping_never_splits_a_letter(root, mode):
    label = root.add_child(fw.Label(text="🇫🇷e\u0301" * 3, autowrap_mode=mode, size=(3, 0)))
    assert label.get_lines() == ["🇫🇷", "e\u0301"] * 3


def test_a_range_can_round_and_pass_its_limits(root):
    bar = root.add_child(fw.ProgressBar(rounded=True, allow_greater=True))
    changes = heard(bar.changed)
    bar.value = 140.6
    assert (bar.value, bar.ratio) == (141, 1)
    bar.allow_greater = False
    assert bar.value == 100 and len(changes) == 1


def test_a_slider_that_is_locked_in_a_drag_ends_it(root, driver):
    slider = root.add_child(fw.HSlider(size=(200, 20)))
    ended = heard(slider.drag_ended)
    driver.move_mouse(slider)
    driver.press("mouse/left")
    slider.editable = False
    assert ended == [True]


def test_only_one_button_of_a_group_is_on_whichever_property_came_first():
    group = fw.ButtonGroup()
    first, second = (fw.CheckBox(button_pressed=True, button_group=group) for _ in range(2))
    assert (first.is_pressed(), second.is_pressed()) == (False, True)


def test_a_shortcuts_events_can_be_appended_to(root, driver):
    shortcut = fw.Shortcut()
    shortcut.events.append(fw.InputEventKey(keycode=fw.Key.S))
    pressed = heard(root.add_child(fw.Button(shortcut=shortcut)).pressed)
    driver.tap("s")
    assert len(pressed) == 1 and not fw.Shortcut().events


def test_pictures_can_be_given_as_paths(root, tmp_path):
    Image.new("RGBA", (90, 90)).save(path := tmp_path / "big.png")
    assert root.add_child(fw.TextureRect(texture=path)).size == fw.Vector2(90, 90)
    button = root.add_child(fw.Button(icon=path))
    assert button.size.y > 90
    button.expand_icon = True
    assert button.size.y < 90


def test_separators_are_never_chosen(root, driver):
    option = root.add_child(fw.OptionButton(allow_reselect=True))
    option.add_separator("Windowed")
    option.add_item("Small")
    option.add_separator()
    option.add_item("Full")
    chosen = heard(option.item_selected)
    assert (option.selected, option.text) == (1, "Small")
    option.grab_focus()
    driver.tap("enter", "down", "enter", "enter", "enter")
    assert chosen == [3, 3]


def test_a_dialog_makes_room_for_a_games_field_and_focuses_it(root, driver):
    dialog = root.add_child(fw.AcceptDialog(dialog_text="Your name?", dialog_hide_on_ok=False))
    field, cancel = dialog.add_child(fw.LineEdit()), dialog.add_cancel_button()
    dialog.register_text_enter(field)
    confirmed, canceled = heard(dialog.confirmed), heard(dialog.canceled)
    dialog.popup_centered()
    above, middle, below = (each.get_global_rect() for each in (dialog.get_label(), field, dialog.get_ok_button()))
    assert above.end.y < middle.position.y < middle.end.y < below.position.y
    driver.type("Ada\n")
    assert (field.text, len(confirmed), dialog.visible) == ("Ada", 1, True)
    driver.click(cancel)
    assert len(canceled) == 1 and not dialog.visible


def test_a_spacer_can_go_first(root):
    row = root.add_child(fw.HBoxContainer(size=(300, 0)))
    button = row.add_child(fw.Button())
    row.add_spacer(True)
    assert button.get_rect().end.x == 300 and button.get_parent_control() is row


def test_a_visible_ratio_follows_new_text(root):
    label = root.add_child(fw.Label(visible_ratio=0.5, text="abcd"))
    assert label.visible_characters == 2
    label.visible_characters = 1
    assert label.visible_ratio == 0.25


def test_reparenting_keeps_its_place_on_screen(root):
    button, panel = root.add_child(fw.Button(position=(100, 100))), root.add_child(fw.Panel(position=(60, 30)))
    button.reparent(panel)
    assert button.global_position == fw.Vector2(100, 100)
    button.reparent(root, False)
    assert button.global_position == fw.Vector2(40, 70)
