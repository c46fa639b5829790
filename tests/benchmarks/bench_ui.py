"""Controls. A workload named `..._drawn` also has the renderer gather the picture, and needs EGL."""

import os
import tempfile
from itertools import count, cycle
from pathlib import Path
from random import Random

import framework as fw
from tests.benchmarks.harness import best, workload


class CountingGrid(fw.GridContainer):
    sorts = 0

    def _sort_children(self):
        self.sorts += 1
        super()._sort_children()


def screen_of(kind, size, **properties):
    tree = fw.SceneTree(size=(1920, 1080))
    grid = tree.root.add_child(CountingGrid(columns=round(size**0.5), anchors_preset=fw.LayoutPreset.FULL_RECT))
    fill = dict.fromkeys(("size_flags_horizontal", "size_flags_vertical"), fw.SizeFlags.EXPAND_FILL)
    cells = [grid.add_child(kind(**fill, **properties)) for _ in range(size)]
    tree.step()
    return tree, grid, cells


def list_of(size):
    driver = fw.Driver()
    scroll = driver.tree.root.add_child(fw.ScrollContainer(size=(400, 600)))
    column = scroll.add_child(fw.VBoxContainer())
    rows = [column.add_child(fw.Button(text=f"Row {number}")) for number in range(size)]
    driver.move_mouse((20, 300))
    return driver, scroll, rows


def drawn(tree, frame):
    """With a software GL, the time includes its vertex work."""
    from framework.platform.context import use_offscreen_context

    use_offscreen_context()
    from framework.platform.offscreen import OffscreenTarget
    from framework.render.renderer import Renderer

    renderer, size = Renderer(tree), tuple(map(int, tree.root.size))
    picture = OffscreenTarget(*size)

    def frame_and_picture():
        frame()
        with picture.bound():
            renderer.draw(0, 0, *size)

    frame_and_picture()
    return frame_and_picture


@workload(500, 5000)
def ui_unchanged(size):
    """One frame of an unchanged screen of N Buttons, one focused and one hovered; it must do no layout."""
    tree, grid, cells = screen_of(fw.Button, size)
    cells[0].grab_focus()
    fw.Driver(tree).move_mouse(cells[1])
    sorts, spent = grid.sorts, best(tree.step)
    assert grid.sorts == sorts
    return spent


@workload(500, 5000)
def ui_build(size):
    """Making a grid of N Buttons with text, laying it out and freeing it; for each Button."""
    return best(lambda: screen_of(fw.Button, size, text="Item")[1].free()) / size


def changing_labels(size):
    tree, _, labels = screen_of(fw.Label, size)
    numbers = count()

    def frame():
        number = next(numbers)
        for index, label in enumerate(labels):
            label.text = str(7 ** ((number + index) % 5))
        tree.step()
        assert labels[-1].size.x >= labels[-1].get_minimum_size().x > 0

    return tree, frame


@workload(1000, 10000)
def ui_labels_drawn(size):
    """One drawn frame in which N Labels in a grid all get text of another width."""
    return best(drawn(*changing_labels(size)))


def scrolling_list(size):
    driver, scroll, _ = list_of(size)
    notches = cycle([-1] * 100 + [1] * 100)

    def frame():
        before = scroll.scroll_vertical
        driver.scroll(next(notches))
        assert scroll.scroll_vertical != before

    return driver.tree, frame


@workload(2000, 20000)
def ui_scroll(size):
    """One frame with a turn of the wheel over a list of N Buttons."""
    return best(scrolling_list(size)[1])


@workload(2000, 20000)
def ui_scroll_drawn(size):
    """The same, drawn."""
    return best(drawn(*scrolling_list(size)))


@workload(2000, 20000)
def ui_one_row(size):
    """One frame in which one Button in a list of N gets text of another width."""
    driver, _, rows = list_of(size)
    texts = cycle(["a", "abc"])

    def frame():
        rows[5].text = next(texts)
        driver.step()

    return best(frame)


@workload(2000, 20000)
def ui_navigate(size):
    """Two frames that move the focus one row in a scrolling list of N Buttons."""
    driver, _, rows = list_of(size)
    keys = cycle(["down"] * 100 + ["up"] * 100)
    rows[size // 2].grab_focus()
    driver.tap("down")
    assert rows[size // 2 + 1].has_focus()
    return best(lambda: driver.tap(next(keys)))


@workload(1000, 10000)
def ui_navigate_free(size):
    """Two frames that move the focus one step among N Buttons that no container places."""
    driver, across = fw.Driver(), round(size**0.5)
    board = driver.tree.root.add_child(fw.Control())
    buttons = [board.add_child(fw.Button(position=(n % across * 40, n // across * 40))) for n in range(size)]
    keys = cycle(["down", "right"] * 10 + ["up", "left"] * 10)
    buttons[0].grab_focus()
    driver.tap("down")
    assert buttons[across].has_focus()
    return best(lambda: driver.tap(next(keys)))


@workload(1000, 10000)
def ui_append(size):
    """Filling a log with N wrapped Labels, and scrolling to the end after each; for each Label."""

    def fill():
        tree = fw.SceneTree()
        scroll = fw.ScrollContainer(size=(300, 400), horizontal_scroll_mode=fw.ScrollMode.DISABLED)
        column = tree.root.add_child(scroll).add_child(fw.VBoxContainer())
        for number in range(size):
            last = column.add_child(fw.Label(text=f"Line {number} " * (number % 9), autowrap_mode=fw.AutowrapMode.WORD))
            scroll.scroll_vertical = column.size.y
        assert last.get_global_rect().end.y == 400

    return best(fill) / size


@workload(500, 5000)
def ui_mouse(size):
    """One frame with the 17 movements of a 1,000 Hz mouse over a full screen of N Buttons."""
    tree, _, _ = screen_of(fw.Button, size)
    path = cycle([fw.Vector2(n * 3 % 1900, n % 1000) for n in range(1900)])
    hovered = set()

    def frame():
        for _ in range(17):
            tree.input.parse_input_event(fw.InputEventMouseMotion(position=next(path)))
        tree.step()
        hovered.add(tree.root.gui_get_hovered_control())

    spent = best(frame)
    assert len(hovered) > 10
    return spent


def removing_rows(size, place):
    driver, _, rows = list_of(size)
    column = rows[0].get_parent()

    def frame():
        column.get_child(round(place * (size - 1))).free()
        driver.step()
        column.add_child(fw.Button(text="Row 0"))

    return best(frame)


@workload(200, 20000)
def ui_remove_middle(size):
    """One frame in which a list of N Buttons, with the pointer over it, loses its middle row and gains a last."""
    return removing_rows(size, 0.5)


@workload(200, 20000)
def ui_remove_last(size):
    """The same, losing the last row."""
    return removing_rows(size, 1)


@workload(200, 2000)
def ui_sort(size):
    """Putting a list of N Buttons in another order with `move_child`, and a frame; for each Button."""
    driver, _, rows = list_of(size)
    column, shuffle = rows[0].get_parent(), Random(1).shuffle

    def sort():
        shuffle(rows)
        for index, row in enumerate(rows):
            column.move_child(row, index)
        driver.step()

    return best(sort) / size


MENU_HEAD = """[gd_scene format=3]

[node name="Menu" type="VBoxContainer"]
"""
MENU_ROW = """
[node name="Row{n}" type="HBoxContainer" parent="."]
layout_mode = 2
theme_override_constants/separation = 8

[node name="Title" type="Label" parent="Row{n}"]
layout_mode = 2
theme_override_font_sizes/font_size = 24
text = "Option {n}"

[node name="Amount" type="HSlider" parent="Row{n}"]
layout_mode = 2
size_flags_horizontal = 3

[node name="Reset" type="Button" parent="Row{n}"]
layout_mode = 2
text = "Reset"
"""


@workload(40, 2000)
def tscn_menu(size):
    """Reads a changed .tscn file of N Controls, shows it, measures it and frees it, as godot/bench.gd does."""
    with tempfile.TemporaryDirectory() as folder:
        file, seconds, tree = Path(folder, "menu.tscn"), count(), fw.SceneTree()
        file.write_text(MENU_HEAD + "".join(MENU_ROW.format(n=n) for n in range(size // 4)))

        def show():
            os.utime(file, (0, next(seconds)))
            menu = tree.root.add_child(fw.load_scene(file).instantiate())
            assert menu.get_combined_minimum_size().y == 38 * (size // 4) - 4
            menu.free()

        return best(show)
