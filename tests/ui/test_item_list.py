"""What a player does with an ItemList. Godot's answers are in lists_in_godot.txt."""

import pickle

import pytest

import framework as fw
from tests.support.ui import heard, translate

FRUIT = ["Apple", "Banana", "Cherry", "Date", "Elder"]


@pytest.fixture
def fruit(root):
    return root.add_child(fw.ItemList(items=FRUIT, size=(200, 300)))


def middle(items, index):
    return items.global_position + items.get_item_rect(index).get_center()


@pytest.mark.parametrize("keys", [("down", "space"), ("pad/dpad_down", "pad/a"), ("pad/left_stick_down", "pad/a")])
def test_keys_and_gamepads_select_and_activate_unseen_by_the_game(fruit, driver, game, keys):
    selected, activated = heard(fruit.item_selected), heard(fruit.item_activated)
    fruit.grab_focus()
    driver.tap(keys[0], *keys)
    assert (selected, activated, game.polled) == ([0, 1], [1], set())


def test_the_focus_leaves_at_its_end(fruit, root, driver):
    below = root.add_child(fw.Button(position=(0, 320)))
    fruit.grab_focus()
    driver.tap("end")
    assert fruit.get_selected_items() == [4] and fruit.has_focus()
    driver.tap("down")
    assert below.has_focus()


def test_several_are_selected_by_modifiers_or_the_top_button(fruit, driver):
    fruit.select_mode = fw.ItemSelectMode.MULTI
    driver.click(middle(fruit, 0))
    driver.press("shift")
    driver.click(middle(fruit, 2))
    driver.release("shift")
    assert fruit.get_selected_items() == [0, 1, 2]
    driver.tap("pad/dpad_down", "pad/y")
    assert fruit.get_selected_items() == [0, 2]
    driver.click(middle(fruit, 2))
    assert fruit.get_selected_items() == [2]


def test_the_right_button_selects_only_if_allowed(fruit, driver):
    clicks = heard(fruit.item_clicked)
    for fruit.allow_rmb_select in False, True:
        driver.click(middle(fruit, 1), fw.MouseButton.RIGHT)
        assert fruit.is_selected(1) == fruit.allow_rmb_select
    assert [(index, button) for index, _, button in clicks] == [(1, fw.MouseButton.RIGHT)] * 2


def test_items_are_translated_and_searched_as_shown(fruit, tree, driver):
    fruit.auto_width = True
    fruit.set_item_auto_translate_mode(0, fw.AutoTranslateMode.DISABLED)
    width = fruit.get_minimum_size().x
    translate(tree, "de", Apple="Kernobst", Cherry="Kirsche vom Baum")
    fruit.grab_focus()
    driver.type("k")
    assert fruit.get_selected_items() == [2] and fruit.items == FRUIT and fruit.get_minimum_size().x > width


def test_a_mirrored_grid_starts_on_the_right(root, driver):
    grid = root.add_child(fw.ItemList(items=FRUIT * 9, size=(300, 100), max_columns=3, fixed_column_width=60))
    grid.layout_direction = fw.LayoutDirection.RTL
    assert grid.get_item_rect(0).end.x == 296 and grid.get_v_scroll_bar().position.x == 4
    driver.click(middle(grid, 0))
    driver.tap("left")
    assert grid.get_selected_items() == [1]


@pytest.mark.parametrize("kind", [fw.ItemList, fw.Tree])
def test_scrolling_reads_only_the_rows_in_view(root, driver, kind):
    class Counting(kind):
        def atr(self, message, context=""):
            read.add(message)
            return message

    read, rows = set(), root.add_child(Counting(size=(200, 300)))
    for number in map(str, range(5000)):
        rows.add_item(number) if kind is fw.ItemList else rows.create_item().set_text(0, number)
    rows.get_v_scroll_bar().value = 1e9
    driver.move_mouse(rows)
    driver.screenshot()
    assert "4999" in read and len(read) < 20


def test_a_listener_may_clear_it_or_free_it(fruit, driver):
    fruit.item_selected.connect(lambda _: fruit.clear())
    driver.click(middle(fruit, 3))
    fruit.items = FRUIT
    fruit.item_selected.connect(lambda _: fruit.free())
    driver.tap("down", "down")
    assert not fw.is_instance_valid(fruit)


@pytest.mark.parametrize("copy", [fw.Node.duplicate, lambda node: pickle.loads(pickle.dumps(node))])
def test_a_copy_has_its_own_items(root, copy):
    fruit = fw.ItemList(items=FRUIT)
    fruit.set_item_disabled(1, True)
    twin = root.add_child(copy(fruit))
    fruit.set_item_text(0, "Changed")
    assert twin.items == FRUIT and twin.is_item_disabled(1) and twin.get_item_rect(1).size.y > 0


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda items: items.select(5), IndexError, "no index 5"),
        (lambda items: items.add_item(3), TypeError, "must be a str"),
        (lambda items: items.set("item_count", 10**9), ValueError, "limit"),
        (lambda items: items.set("icon_scale", float("nan")), ValueError, "icon_scale"),
    ],
)
def test_mistakes_are_refused(fruit, mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(fruit)
    assert fruit.items == FRUIT
