"""The methods of Controls and widgets."""

import pytest

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.probes import add
from tests.support.ui import heard


@each_question(__file__, "controls_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_reset_size_goes_on_following_the_minimum(root):
    label = root.add_child(fw.Label(text="A long first text", size=(400, 100)))
    label.reset_size()
    label.text = "Short"
    assert label.size == label.get_minimum_size()


def test_a_container_sorts_again_when_asked(root):
    def sort(self):
        self.fit_child_in_rect(self.get_child(0), fw.Rect2(self.gap, 0, 10, 10))

    row = add(root, fw.Container, _sort_children=sort)
    row.gap = 5
    child = row.add_child(fw.Control())
    assert child.position.x == 5
    row.gap = 20
    row.queue_sort()
    assert child.position.x == 20


def test_a_control_that_is_too_wide_to_show_whole_shows_its_start(root):
    scroll = root.add_child(fw.ScrollContainer(size=(200, 100)))
    page = scroll.add_child(fw.Control(custom_minimum_size=(1000, 50)))
    scroll.ensure_control_visible(page.add_child(fw.Control(position=(500, 0), size=(300, 20))))
    assert scroll.scroll_horizontal == 500
    with pytest.raises(ValueError, match="not below"):
        scroll.ensure_control_visible(root.add_child(fw.Control()))


def test_a_popup_undoes_the_camera(root, driver):
    root.add_child(fw.Camera2D(position=(900, 900), zoom=(2, 2)))
    popup = root.add_child(fw.Popup())
    popup.popup(fw.Rect2(30, 40, 100, 100))
    driver.step()
    assert (root.canvas_transform * popup.get_transform()).is_equal_approx(fw.Transform2D(0.0, fw.Vector2(30, 40)))


def test_code_that_deletes_text_ends_the_selection_and_emits_nothing(root):
    field = root.add_child(fw.LineEdit(text="hello world", secret=True, secret_character="*"))
    changes = heard(field.text_changed)
    field.select(6, 9)
    field.delete_text(0, 2)
    assert (field.text, field.caret_column, field.has_selection(), changes) == ("llo world", 7, False, [])
    assert field.get_shown_text() == "*" * 9


def test_a_labels_line_height_is_its_fonts(root):
    label = root.add_child(fw.Label(text="one", font_size=40))
    assert label.get_line_height() == label.size.y == pytest.approx(fw.Font.default().get_height(40), abs=1)


def test_a_menu_presses_its_focused_item(root, driver):
    menu = root.add_child(fw.PopupMenu(items=["One", "Two"]))
    menu.add_item("Three", 30)
    menu.set_item_disabled(1, True)
    ids, indexes = heard(menu.id_pressed), heard(menu.index_pressed)
    menu.popup(fw.Rect2(0, 0, 100, 0))
    menu.set_focused_item(-1)
    driver.tap("enter")
    assert menu.visible and not ids
    driver.tap("down")
    assert menu.get_focused_item() == 0
    menu.set_focused_item(2)
    menu.set_focused_item(1)
    driver.tap("enter")
    assert (ids, indexes, menu.visible) == ([30], [2], False)


@pytest.mark.parametrize(("place", "action"), [(0, "skip"), (1, "Later")])
def test_a_dialogs_own_buttons_follow_ok_and_close_it(root, driver, place, action):
    dialog = root.add_child(fw.ConfirmationDialog())
    added = [dialog.add_button("Skip", "skip"), dialog.add_button("Later")]
    actions, confirmations = heard(dialog.custom_action), heard(dialog.confirmed)
    dialog.popup_centered()
    row = [dialog.get_ok_button(), *added, dialog.get_cancel_button()]
    assert sorted(row, key=lambda each: each.position.x) == row
    driver.click(added[place])
    assert (actions, confirmations, dialog.visible) == ([action], [], False)


def test_a_prompt_can_keep_to_one_kind_of_device_and_say_that_nothing_is_bound(tree, root, game):
    prompt = root.add_child(fw.ActionPrompt(action="jump", device_kind=fw.DeviceKind.JOYPAD, unbound_text="none"))
    assert prompt.text == "A"
    tree.input_map.action_erase_events("jump")
    tree.step()
    assert prompt.text == "none"


def test_a_rebind_list_says_when_the_player_has_changed_a_binding(root, driver, game):
    rows = root.add_child(fw.RebindList())
    changes = heard(rows.rebound)
    rows.get_button("jump").grab_focus()
    driver.tap("enter")
    assert not changes
    driver.tap("j")
    assert len(changes) == 1


def test_a_closed_console_gives_the_keys_back(root, driver, game):
    debugger = root.add_child(fw.InputDebugger())
    debugger.open_console()
    driver.tap("w")
    for _ in range(2):
        debugger.close_console()
    driver.tap("d")
    assert not debugger.is_console_open() and game.polled == {"right"}


def test_an_unregistered_command_is_unknown(tree):
    commands = tree.service(fw.Commands)
    commands.register("fly", print)
    for name in "FLY", "never":
        commands.unregister(name)
    assert commands.get_names() == ["help"]


@pytest.mark.parametrize(
    ("kind", "properties", "change"),
    [
        (fw.LineEdit, {}, {"placeholder_text": "Name"}),
        (fw.HSlider, {"tick_count": 3, "value": 50}, {"ticks_on_borders": True}),
    ],
)
def test_a_hint_or_end_ticks_are_drawn_when_asked_for(root, driver, kind, properties, change):
    widget = root.add_child(kind(size=(200, 40), **properties))
    before = driver.screenshot()
    for name, value in change.items():
        widget.set(name, value)
    assert driver.screenshot() != before


def test_a_labels_lines_can_sit_at_the_top_middle_or_bottom(root, driver):
    root.clear_color, tops = fw.Color.BLACK, []
    label = root.add_child(fw.Label(text="H", size=(50, 100)))
    for alignment in fw.VerticalAlignment.TOP, fw.VerticalAlignment.CENTER, fw.VerticalAlignment.BOTTOM:
        label.vertical_alignment = alignment
        tops.append(driver.screenshot().getbbox()[1])
    spare = 100 - label.get_minimum_size().y
    assert [top - tops[0] for top in tops] == pytest.approx([0, spare / 2, spare], abs=1)


def test_a_labels_shadow_lies_at_its_offset(root, driver):
    root.clear_color, settings = fw.Color.BLACK, fw.LabelSettings(shadow_offset=(20, 10))
    root.add_child(fw.Label(text="H", label_settings=settings))
    left, top, right, bottom = driver.screenshot().getbbox()
    settings.shadow_color = fw.Color.RED
    assert driver.screenshot().getbbox() == (left, top, right + 20, bottom + 10)


def test_a_control_knows_which_theme_items_it_has(root):
    label = root.add_child(fw.Label())
    assert label.has_theme_item("font_color") and label.has_theme_item("panel", "Panel")
    assert not label.has_theme_item("panel")
