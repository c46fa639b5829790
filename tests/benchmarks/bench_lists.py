"""Lists, trees, tabs and menus. godot/lists.gd times the same in Godot. A frame is as in bench_widgets.py."""

from itertools import count

import framework as fw
from tests.benchmarks.bench_widgets import cells, each_changes, screen
from tests.benchmarks.harness import best, workload

VIEW = 400, 600
GROUP = 100  # a Tree has its rows in branches of this many


def drawn_below(top):
    """The Controls that have something to draw."""
    controls = (each for each in top.walk() if isinstance(each, fw.Control) and each.is_visible_in_tree())
    return [each for each in controls if type(each)._fw_draw is not fw.Control._fw_draw]


def frame_time(top, change):
    """`change` is given the number of the frame."""
    tree, numbers = top.get_tree(), count(1)
    tree.step()
    drawn = drawn_below(top)

    def frame():
        change(next(numbers))
        tree.step()
        for control in drawn:
            control._fw_get_drawing()

    return best(frame)


def fill_list(items, size):
    items.clear()
    for index in range(size):
        items.add_item(f"Item {index}")


def fill_tree(tree, size):
    tree.clear()
    root, rows = tree.create_item(), []
    for index in range(size):
        rows.append(row := tree.create_item(rows[index - index % GROUP] if index % GROUP else root))
        row.set_text(0, f"Item {index}")
    return rows


def fill_menu(menu, size):
    for index in range(size):
        menu.add_item(f"Item {index}")
    return menu


def filled(kind, fill, size):
    top = screen()
    widget = top.add_child(kind(size=VIEW))
    return top, widget, fill(widget, size)


def scrolling(top, bar):
    """To and fro over the last 2,000 pixels."""
    top.get_tree().step()
    end = bar.max_value - bar.page
    return frame_time(top, lambda number: bar.set("value", end - number * 37 % 2000))


@workload(100, 100_000)
def list_scroll(size):
    """One frame in which an ItemList of N items scrolls."""
    top, items, _ = filled(fw.ItemList, fill_list, size)
    return scrolling(top, items.get_v_scroll_bar())


@workload(100, 100_000)
def list_change(size):
    """One frame in which one of its items gets new text."""
    top, items, _ = filled(fw.ItemList, fill_list, size)
    return frame_time(top, lambda number: items.set_item_text(5, f"Score {number % 100}"))


@workload(100, 10_000)
def list_fill(size):
    """One frame in which it is cleared, and given N items."""
    top, items, _ = filled(fw.ItemList, fill_list, size)
    return frame_time(top, lambda _: fill_list(items, size))


@workload(100, 100_000)
def tree_scroll(size):
    """One frame in which a Tree of N rows scrolls."""
    top, tree, _ = filled(fw.Tree, fill_tree, size)
    return scrolling(top, tree.get_v_scroll_bar())


@workload(100, 100_000)
def tree_fold(size):
    """One frame in which its first branch, of 100 rows, folds or opens."""
    top, _, rows = filled(fw.Tree, fill_tree, size)
    return frame_time(top, lambda number: rows[0].set("collapsed", number % 2 == 1))


@workload(100, 10_000)
def tree_fill(size):
    """One frame in which it is cleared, and given N rows."""
    top, tree, _ = filled(fw.Tree, fill_tree, size)
    return frame_time(top, lambda _: fill_tree(tree, size))


@workload(5, 500)
def tab_bar_switch(size):
    """One frame in which a TabBar of N tabs goes to the next."""
    top = screen()
    bar = top.add_child(fw.TabBar(size=(600, 31), tabs=[f"Item {index}" for index in range(size)]))
    return frame_time(top, lambda number: bar.set("current_tab", number % size))


@workload(5, 100)
def tab_pages_switch(size):
    """The same for a TabContainer of N pages."""
    top = screen()
    tabs = top.add_child(fw.TabContainer(size=(600, 400)))
    for index, page in enumerate(cells(size)):
        page.name = f"Item {index}"
        tabs.add_child(page)
    return frame_time(top, lambda number: tabs.set("current_tab", number % size))


def opening(top, menu, show):
    tree = top.get_tree()

    def open_and_close():
        show()
        tree.step()
        for control in drawn_below(top):
            control._fw_get_drawing()
        menu.hide()
        tree.step()

    return best(open_and_close)


@workload(10, 1000)
def menu_button_open(size):
    """Two frames in which a MenuButton's menu of N items opens and closes."""
    top = screen()
    button = top.add_child(fw.MenuButton(text="Menu"))
    return opening(top, fill_menu(button.get_popup(), size), button.show_popup)


@workload(10, 1000)
def option_select(size):
    """One frame in which an OptionButton of N items gets another."""
    top = screen()
    option = fill_menu(top.add_child(fw.OptionButton()), size)
    return frame_time(top, lambda number: option.select(number % size))


@workload(3, 30)
def menu_bar_change(size):
    """One frame in which one of a MenuBar's N menus is disabled or enabled."""
    top = screen()
    bar = top.add_child(fw.MenuBar())
    for index in range(size):
        bar.add_child(fw.PopupMenu(name=f"Item {index}"))
    return frame_time(top, lambda number: bar.set_menu_disabled(0, number % 2 == 1))


@workload(10, 500)
def scroll_bars(size):
    """One frame in which N VScrollBars get a new value."""
    return each_changes(fw.VScrollBar, size, "value", range(90), page=10, size=(8, 200))


@workload(100, 5000)
def container_scroll(size):
    """One frame in which a ScrollContainer round a column of N Controls scrolls."""
    top = screen()
    scroll = top.add_child(fw.ScrollContainer(size=(400, 300)))
    column = scroll.add_child(fw.VBoxContainer())
    for cell in cells(size):
        column.add_child(cell)
    return scrolling(top, scroll.get_v_scroll_bar())
