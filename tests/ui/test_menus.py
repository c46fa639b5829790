"""What a player does with menus. Godot's answers are in lists_in_godot.txt."""

import pickle

import pytest

import framework as fw
from tests.support.ui import heard, translate


def fill(menu):
    """Returns its submenu."""
    menu.add_item("Save", 10, "ctrl+s")
    menu.add_submenu_node_item("Recent", recent := fw.PopupMenu(items=["First"]))
    menu.add_item("Quit", 30)
    recent.add_item("Second", 21, fw.Key.F2)
    return recent


@pytest.fixture
def button(root):
    return root.add_child(fw.MenuButton(text="File", position=(300, 0)))


@pytest.fixture
def bar(root):
    bar = root.add_child(fw.MenuBar())
    for name in "File", "Edit", "View":
        fill(bar.add_child(fw.PopupMenu(name=name)))
    return bar


def middle(menu, index):
    return menu.get_item_rect(index).get_center()


@pytest.mark.parametrize("prefix", ["", "pad/dpad_"])
def test_keys_and_gamepads_go_through_a_submenu_unseen_by_the_game(button, driver, game, prefix):
    recent, accept = fill(menu := button.get_popup()), "pad/a" if prefix else "space"
    chosen, lit = heard(recent.id_pressed), heard(recent.id_focused)
    button.grab_focus()
    driver.tap(accept, f"{prefix}down", f"{prefix}right", f"{prefix}left")
    assert menu.visible and button.button_pressed and not recent.visible
    driver.tap(accept, f"{prefix}down", accept)
    assert (chosen, lit, menu.visible, button.button_pressed) == ([21], [21], False, False)
    assert button.has_focus() and not game.polled


def test_a_submenu_follows_the_pointer_after_a_pause(button, driver):
    recent = fill(menu := button.get_popup())
    driver.click(button)
    driver.move_mouse(middle(menu, 1))
    driver.wait(0.3)
    assert recent.visible and recent.position.x == menu.get_rect().end.x
    driver.move_mouse(middle(menu, 2))  # cutting the corner
    driver.move_mouse(middle(recent, 1))
    driver.wait(0.3)
    assert recent.visible and menu.get_focused_item() == 1
    driver.move_mouse(middle(menu, 0))
    driver.wait(0.3)
    assert menu.visible and not recent.visible


def test_a_click_outside_closes_them_all_and_goes_no_further(button, driver, game):
    recent = fill(menu := button.get_popup())
    driver.click(button)
    driver.click(middle(menu, 1))
    assert recent.visible
    driver.click((700, 500))
    assert not (menu.visible or recent.visible or game.polled)


def test_one_press_can_open_and_choose(button, driver):
    fill(menu := button.get_popup())
    chosen = heard(menu.id_pressed)
    driver.move_mouse(button)
    driver.press("mouse/left")
    driver.move_mouse(middle(menu, 2))
    driver.release("mouse/left")
    assert chosen == [30] and not menu.visible


def test_shortcuts_work_while_it_is_closed_but_not_while_it_is_out_of_use(button, driver, game):
    recent = fill(button.get_popup())
    saves, others = heard(button.get_popup().id_pressed), heard(recent.id_pressed)
    driver.tap("ctrl+s", "f2")
    assert (saves, others, game.polled) == ([10], [21], set())
    button.hide()
    driver.tap("f2")
    button.show()
    button.set_disable_shortcuts(True)
    driver.tap("f2")
    assert others == [21]


@pytest.mark.parametrize(
    ("index", "switch"),
    list(enumerate(["hide_on_item_selection", "hide_on_checkable_item_selection", "hide_on_state_item_selection"])),
)
@pytest.mark.parametrize("hides", [True, False])
def test_each_kind_of_item_may_leave_it_open(root, driver, index, switch, hides):
    menu = root.add_child(fw.PopupMenu(items=["Plain"], **{switch: hides}))
    menu.add_check_item("Box")
    menu.add_multistate_item("States", 3)
    menu.popup()
    driver.click(middle(menu, index))
    assert menu.visible != hides


def test_a_submenu_can_be_given_by_name_and_open_at_once(root, driver):
    menu = root.add_child(fw.PopupMenu(items=["More"], submenu_popup_delay=0))
    more = menu.add_child(fw.PopupMenu(name="More", items=["a"]))
    menu.set_item_submenu(0, "More")
    menu.popup()
    driver.move_mouse(middle(menu, 0))
    assert more.visible


def test_a_long_menu_scrolls_and_is_searched(root, driver):
    menu = root.add_child(fw.PopupMenu(items=[f"Item {number}" for number in range(2000)], max_size=(0, 200)))
    menu.add_item("Zebra")
    menu.popup(fw.Rect2(10, 10, 0, 0))
    driver.type("z")
    assert menu.size.y == 200 and menu.get_rect().encloses(menu.get_item_rect(menu.get_focused_item()))
    menu.scroll_to_item(5)
    assert menu.get_rect().encloses(menu.get_item_rect(5)) and menu.get_focused_item() == 2000
    driver.tap("down")
    assert menu.get_focused_item() == 0


def test_a_menu_follows_the_language_and_its_direction(button, tree, driver):
    recent = fill(menu := button.get_popup())
    menu.set_item_language(0, "en")
    menu.set_item_text_direction(0, fw.TextDirection.LTR)
    menu.set_item_auto_translate_mode(0, fw.AutoTranslateMode.DISABLED)
    button.show_popup()
    width = menu.size.x
    menu.hide()
    translate(tree, "ar", Quit="Leave the game now")
    button.grab_focus()
    driver.tap("enter", "down", "left")
    assert menu.size.x > width and recent.get_rect().end.x == menu.position.x
    assert menu.get_rect().end.x == button.get_rect().end.x


def test_an_option_can_stay_untranslated(root, tree):
    option = root.add_child(fw.OptionButton(items=["German"], fit_to_longest_item=False))
    option.set_item_auto_translate_mode(0, fw.AutoTranslateMode.DISABLED)
    width = option.get_minimum_size().x
    translate(tree, "de", German="Die deutsche Sprache")
    assert option.get_minimum_size().x == width


def test_a_list_opens_above_a_button_at_the_bottom(root, driver):
    option = root.add_child(fw.OptionButton(items=["a", "b", "c"], position=(0, root.size.y - 40)))
    lit = heard(option.item_focused)
    driver.click(option)
    driver.tap("down")
    assert option.get_popup().get_rect().end.y < option.position.y and lit == [1]


def test_a_list_on_a_scaled_layer_is_as_wide_as_its_button(root, driver):
    layer = root.add_child(fw.CanvasLayer(scale=(0.25, 0.25)))
    option = layer.add_child(fw.OptionButton(items=list("abcdefghijklmnopqrstuvwxyz"), size=(100, 0)))
    option.show_popup()
    assert (
        option.get_popup().size.x == 100
        and option.get_popup().get_item_rect(25).end.y <= option.get_popup().get_rect().end.y / 4
    )


def test_a_bar_goes_from_menu_to_menu(bar, driver):
    file, edit, view = bar.get_children()
    bar.set_menu_disabled(1, True)
    driver.click(bar.get_menu_rect(0).get_center())
    assert file.visible
    driver.move_mouse(bar.get_menu_rect(2).get_center())
    assert view.visible and not file.visible
    chosen = heard(file.id_pressed)
    driver.tap("pad/dpad_left", "pad/a", "ctrl+s")
    assert chosen == [10, 10] and bar.has_focus()
    driver.tap("right", "enter")
    assert view.visible and not edit.visible


def test_sibling_buttons_switch_on_hover(root, driver):
    row = root.add_child(fw.HBoxContainer())
    first, second = (row.add_child(fw.MenuButton(text="Menu", items=["a"], switch_on_hover=True)) for _ in range(2))
    driver.click(first)
    driver.move_mouse(second)
    assert (first.button_pressed, second.get_popup().visible) == (False, True)
    driver.tap("right")
    assert (first.get_popup().visible, second.button_pressed) == (True, False)


@pytest.mark.parametrize("copy", [fw.Node.duplicate, lambda node: pickle.loads(pickle.dumps(node))])
def test_copies_work(root, driver, copy):
    bar = fw.MenuBar()
    fill(bar.add_child(fw.PopupMenu()))
    bar.set_menu_title(0, "Game")
    twin, option = root.add_child(copy(bar)), root.add_child(copy(fw.OptionButton(items=["a", "b"], selected=1)))
    assert twin.get_menu_title(0) == "Game" and twin.get_child(0).get_item_submenu_node(1).items == ["First", "Second"]
    option.grab_focus()
    driver.tap("enter", "up", "enter")
    assert option.text == "a"


def test_a_listener_that_frees_an_option_button_can_still_read_it(root, driver):
    option, read = root.add_child(fw.OptionButton(items=["a", "b"])), []
    option.item_selected.connect(lambda index: (option.free(), read.append(option.get_item_text(index))))
    option.grab_focus()
    driver.tap("enter", "down", "enter")
    assert read == ["b"]


def test_a_listener_may_free_the_button(button, driver):
    fill(button.get_popup()).id_pressed.connect(lambda _: button.free())
    button.grab_focus()
    driver.tap("enter", "down", "enter", "enter", "enter")
    assert not fw.is_instance_valid(button)
