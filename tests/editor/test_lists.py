"""Lists, tabs and menus, as Godot saves them."""

import framework as fw


def test_a_list_has_its_items(folder):
    items = folder.build("""
        [node name="A" type="ItemList"]
        select_mode = 1
        item_count = 2
        fixed_icon_size = Vector2i(16, 16)
        item_0/text = "One"
        item_0/selectable = false
        item_1/text = "Two"
        item_1/disabled = true
    """)
    assert items.items == ["One", "Two"] and items.is_item_disabled(1) and not items.is_item_selectable(0)
    assert items.select_mode is fw.ItemSelectMode.MULTI


def test_a_bars_current_tab_comes_before_its_tabs(folder):
    bar = folder.build("""
        [node name="A" type="TabBar"]
        current_tab = 1
        tab_count = 2
        tab_0/title = "One"
        tab_0/disabled = true
        tab_1/title = "Two"
        tab_1/tooltip = "Tip"
    """)
    assert (bar.tabs, bar.current_tab, bar.is_tab_disabled(0), bar.get_tab_tooltip(1)) == (
        ["One", "Two"],
        1,
        True,
        "Tip",
    )


def test_a_container_shows_its_saved_page(folder, tree):
    tabs = folder.build("""
        [node name="A" type="TabContainer"]
        current_tab = 1
        [node name="One" type="Control" parent="."]
        visible = false
        layout_mode = 2
        metadata/_tab_index = 0
        [node name="Two" type="Control" parent="."]
        layout_mode = 2
        metadata/_tab_name = "Second"
        [node name="Three" type="Control" parent="."]
        layout_mode = 2
    """)
    assert [each.visible for each in tabs.get_children()] == [False, True, False]
    assert tabs.get_tab_bar().tabs == ["One", "Second", "Three"] and tabs.current_tab == 1


def test_a_menu_button_has_its_items(folder):
    menu = folder.build("""
        [node name="A" type="MenuButton"]
        item_count = 3
        popup/item_0/text = "Music"
        popup/item_0/checkable = 1
        popup/item_0/checked = true
        popup/item_1/separator = true
        popup/item_2/text = "Easy"
        popup/item_2/checkable = 2
        popup/item_2/id = 9
    """).get_popup()
    assert menu.is_item_checked(0) and menu.is_item_separator(1) and menu.is_item_radio_checkable(2)
    assert (menu.items, menu.get_item_id(2)) == (["Music", "", "Easy"], 9)
