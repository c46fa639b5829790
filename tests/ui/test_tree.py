"""What a player does with a Tree. Godot's answers are in lists_in_godot.txt."""

import gc
import random
import weakref

import pytest
from PIL import ImageOps

import framework as fw
from tests.support.ui import heard


@pytest.fixture
def outline(root):
    return root.add_child(fw.Tree(size=(400, 300), columns=2, hide_root=True))


@pytest.fixture
def row(outline):
    outline.create_item()
    row = outline.create_item()
    row.set_text(0, "Name")
    row.set_editable(1, True)
    outline.grab_focus()
    return row


def middle(item, *cell):
    return item.get_tree().global_position + item.get_tree().get_item_area_rect(item, *cell).get_center()


def test_a_gamepad_folds_walks_and_ticks_unseen_by_the_game(outline, row, driver, game):
    outline.select_mode, child = fw.TreeSelectMode.ROW, row.create_child()
    row.set_editable(1, False)
    child.set_cell_mode(0, fw.TreeCellMode.CHECK)
    child.set_editable(0, True)
    row.collapsed = True
    driver.tap("pad/dpad_down", "pad/dpad_right", "pad/left_stick_down", "pad/a")
    assert child.is_checked(0) and outline.get_edited() is child and not game.polled
    driver.tap("pad/dpad_left", "pad/dpad_left")
    assert row.collapsed and outline.get_selected() is row


@pytest.mark.parametrize(("ending", "text"), [("enter", "new"), ("escape", "old")])
def test_text_is_edited_in_place(outline, row, driver, ending, text):
    row.set_text(1, "old")
    edits = heard(outline.item_edited)
    driver.click(middle(row, 1))
    driver.type("new")
    driver.tap(ending)
    assert (row.get_text(1), len(edits), outline.has_focus()) == (text, text == "new", True)


@pytest.mark.parametrize("ending", ["cmd_or_ctrl+enter", "mouse/left"])
def test_several_lines_are_edited_until_ctrl_enter_or_a_click_outside(outline, row, driver, ending):
    row.set_edit_multiline(1, True)
    row.select(1)
    driver.tap("enter", "a", "enter", "b")
    driver.move_mouse((700, 500))
    driver.tap(ending)
    assert row.get_text(1).count("\n") == 1 and outline.has_focus()


@pytest.mark.parametrize(("typed", "value"), [("7", 7), ("2,5", 2.5), ("nan", 3), ("many", 3), ("500", 10)])
def test_a_typed_number_stays_in_its_range(row, driver, typed, value):
    row.set_cell_mode(1, fw.TreeCellMode.RANGE)
    row.set_range_config(1, 0, 10, 0.5)
    row.set_range(1, 3)
    row.select(1)
    driver.tap("enter")
    driver.type(typed)
    driver.tap("enter")
    assert row.get_range(1) == value


@pytest.mark.parametrize(("choices", "move", "value"), [("", "right", 1), ("Low:0,High:20", "down", 20)])
def test_a_gamepad_sets_a_number_or_a_choice(outline, row, driver, choices, move, value):
    row.set_cell_mode(1, fw.TreeCellMode.RANGE)
    row.set_text(1, choices)
    row.select(1)
    driver.tap("pad/a", f"pad/dpad_{move}", "pad/a")
    assert row.get_range(1) == value and outline.has_focus()


def test_a_cells_button_is_pressed_by_mouse_and_by_keys(outline, row, driver):
    row.add_button(0, fw.GradientTexture2D(width=16, height=16), 5)
    clicks = heard(outline.button_clicked)
    driver.click(middle(row, 0, 0))
    driver.tap("down", "right", "enter")
    assert clicks == [(row, 0, 5, fw.MouseButton.LEFT)] * 2 and outline.get_pressed_button() == 5


def test_titles_and_empty_room_can_be_clicked(outline, row, driver):
    outline.column_titles_visible = True
    titles, nothing = heard(outline.column_title_clicked), heard(outline.nothing_selected)
    driver.click((300, 15))
    driver.click((300, 250))
    assert titles == [(1, fw.MouseButton.LEFT)] and len(nothing) == 1


def test_a_custom_cell_draws_itself_and_asks_for_a_popup(outline, row, driver):
    row.set_cell_mode(1, fw.TreeCellMode.CUSTOM)
    row.set_custom_as_button(1, False)
    row.set_custom_draw_callback(1, lambda _, rect: outline.draw_rect(rect, fw.Color.RED))
    asked, clicks = heard(outline.custom_popup_edited), heard(outline.custom_item_clicked)
    assert driver.screenshot().getpixel(tuple(map(int, middle(row, 1))))[:3] == (255, 0, 0)
    driver.click(middle(row, 1))
    assert asked == [False] and outline.get_custom_popup_rect().has_point(middle(row, 1))
    assert clicks == [fw.MouseButton.LEFT] and callable(row.get_custom_draw_callback(1))


def test_wrapped_text_follows_the_room_that_it_has(outline, row):
    row.set_text(0, "many short words " * 6)
    row.set_autowrap_mode(0, fw.AutowrapMode.WORD)
    row.set_custom_font(0, fw.Font.default(bold=True))
    row.set_custom_stylebox(0, fw.StyleBoxFlat())
    narrow = outline.get_item_area_rect(row).size.y
    row.set_expand_right(0, True)
    assert narrow > outline.get_item_area_rect(row).size.y > 40


def test_an_item_is_dragged_between_two_others(outline, row, driver):
    def can_drop(at, item):
        outline.drop_mode_flags = fw.DropModeFlags.INBETWEEN
        return outline.get_item_at_position(at) is not None

    def drop(at, item):
        is_after = outline.get_drop_section_at_position(at) > 0
        (item.move_after if is_after else item.move_before)(outline.get_item_at_position(at))

    second, third = outline.create_item(), outline.create_item()
    outline.set_drag_forwarding(outline.get_item_at_position, can_drop, drop)
    driver.drag(middle(row, 0), middle(second, 0) + fw.Vector2(0, 5))
    driver.step()
    assert outline.get_root().get_children() == [second, row, third] and not outline.drop_mode_flags


@pytest.mark.parametrize("unfolds", [True, False])
def test_a_drag_that_rests_on_a_folded_item_unfolds_it(outline, row, driver, unfolds):
    row.create_child()
    row.collapsed, outline.enable_drag_unfolding = True, unfolds
    driver.move_mouse((700, 500))
    outline.force_drag("sword")
    outline.drop_mode_flags = fw.DropModeFlags.ON_ITEM
    driver.move_mouse(middle(row, 0))
    driver.wait(0.6)
    assert row.collapsed != unfolds
    outline.add_theme_override("drop_position_color", fw.Color.RED)
    assert (255, 0, 0) in {driver.screenshot().getpixel((200, y))[:3] for y in (4, 5)}


@pytest.mark.parametrize("recursively", [True, False])
def test_shift_folds_all_below(outline, row, driver, recursively):
    child, outline.enable_recursive_folding = row.create_child(), recursively
    driver.press("shift")
    driver.click((12, 15))
    assert (row.collapsed, child.collapsed) == (True, recursively)


@pytest.mark.parametrize("name", ["hide_folding", "disable_folding"])
def test_with_no_arrow_a_click_there_selects(outline, row, driver, name):
    row.create_child()
    setattr(outline if name == "hide_folding" else row, name, True)
    clicks = heard(outline.item_mouse_selected)
    driver.click((12, 15))
    assert not row.collapsed and clicks == [((12, 15), fw.MouseButton.LEFT)]


def test_a_double_click_activates_or_is_on_an_editable_cells_icon(outline, row, driver):
    row.set_icon(1, fw.GradientTexture2D(width=16, height=16))
    activated, on_icon = heard(outline.item_activated), heard(outline.item_icon_double_clicked)
    for x in 100, outline.get_item_area_rect(row, 1).position.x + 10:
        for pressed in True, False:
            driver.send(
                fw.InputEventMouseButton(position=(x, 15), button_index=1, pressed=pressed, double_click=pressed)
            )
    assert len(activated) == len(on_icon) == 1


def test_searching_and_tooltips_can_be_turned_off(outline, row, driver):
    outline.allow_search = outline.auto_tooltip = False
    driver.type("n")
    assert outline.get_selected() is None and not outline.get_tooltip(middle(row, 0))


def test_one_that_does_not_scroll_grows(outline):
    outline.scroll_vertical_enabled = outline.scroll_horizontal_enabled = False
    last = [outline.create_item() for _ in range(30)][-1]
    assert outline.get_rect().encloses(outline.get_item_area_rect(last)) and not outline.get_v_scroll_bar().visible


def test_a_full_tree_is_freed_without_the_collector(root, driver):
    outline = root.add_child(fw.Tree(size=(200, 200)))
    outline.create_item().create_child().select(0)
    driver.click(outline)
    ghosts = [weakref.ref(each) for each in (outline, outline.get_root(), outline.get_selected())]
    gc.disable()
    try:
        outline.free()
        del outline
        driver.step()
        assert [each() for each in ghosts] == [None] * 3
    finally:
        gc.enable()


def test_a_mirrored_tree_is_the_same_picture_turned_round(outline, row, root, driver):
    root.size = outline.size
    row.set_text(0, "")
    row.create_child().set_custom_bg_color(0, fw.Color.RED)
    plain = driver.screenshot()
    outline.layout_direction = fw.LayoutDirection.RTL
    red = [
        each.getchannel("R").point(lambda red: red > 250).getbbox()
        for each in (ImageOps.mirror(plain), driver.screenshot())
    ]
    assert red[0] == red[1] is not None
    row.select(1)
    driver.tap("right", "right")
    assert row.collapsed


def test_rows_lie_end_to_end_after_any_changes(outline):
    dice, top = random.Random(1), outline.create_item()
    items = [top]
    for _ in range(300):
        item, other, roll = dice.choice(items), dice.choice(items), dice.random()
        if roll < 0.6 or item is top:
            items.append(item.create_child(dice.randrange(-1, 3)))
        elif roll < 0.9:
            item.set(*dice.choice([("collapsed", roll < 0.7), ("visible", roll > 0.65), ("custom_minimum_height", 50)]))
        elif other is not top and not other.get_child_count() and other is not item:
            other.move_before(item)
        y, shown = 4, top
        while roll > 0.8 and (shown := shown.get_next_visible()) is not None:
            rect = outline.get_item_area_rect(shown)
            assert rect.position.y == y
            y = rect.end.y


def test_a_very_deep_tree_needs_no_recursion(outline):
    item = outline.create_item()
    for _ in range(2000):
        item = item.create_child()
    outline.scroll_to_item(item)
    assert outline.get_item_at_position((200, 270)) is item


def test_a_freed_item_says_so(outline, row, driver):
    outline.item_selected.connect(outline.clear)
    driver.click(middle(row, 1))
    assert not fw.is_instance_valid(row)
    with pytest.raises(fw.FreedError):
        row.get_text(0)


def test_a_cell_with_a_colour_has_its_text_where_a_plain_one_does(driver):
    tree = driver.tree.root.add_child(fw.Tree(size=(200, 100)))
    item = tree.create_item()
    item.set_text(0, "Sword")
    plain = driver.screenshot().tobytes()
    item.set_custom_color(0, tree.get_theme_color("font_color"))
    assert driver.screenshot().tobytes() == plain
