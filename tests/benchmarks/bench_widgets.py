"""Widgets, containers, mirroring and dragging. godot/widgets.gd times the same in Godot, without a window.

So a frame here lays out, and has each Control that asked for a redraw record what it draws, but renders nothing.
"""

from itertools import count

from PIL import Image

import framework as fw
from framework.render.two_d.item import Changes, RenderItem
from tests.benchmarks.harness import best, workload

PICTURE = fw.Texture2D(Image.new("RGBA", (48, 48), "red"))
PATCHES = {f"patch_margin_{side}": 8 for side in ("left", "top", "right", "bottom")}


def screen():
    tree = fw.SceneTree(size=(1920, 1080))
    return tree.root.add_child(fw.Control(size=(1920, 1080), built_in_theme=fw.BuiltInTheme.GODOT))


def frame_time(top, change):
    """`change` is given the number of the frame."""
    tree, numbers, changes = top.get_tree(), count(1), Changes(None)
    tree.step()
    for slot, node in enumerate(top.walk()):
        if isinstance(node, fw.Control) and node.is_visible_in_tree():
            item = node._fw.render_item = RenderItem()
            item.place, item.slot, item.changes = node._fw, slot, changes

    def frame():
        change(next(numbers))
        tree.step()
        moved, redrawn, changes.turned, changes.redrawn = changes.turned, changes.redrawn, {}, {}
        for item in moved:
            item.place.node.position  # noqa: B018  # a cell works that out only when it is asked
        for item in redrawn:
            if item.place.node.visible:
                item.place.node._fw_get_drawing()

    return best(frame)


def each_changes(kind, size, name, values, /, **properties):
    """One frame in which a property of each of N gets the next of the values."""
    top = screen()
    controls = [top.add_child(kind(**properties)) for _ in range(size)]

    def change(number):
        value = values[number % len(values)]
        for control in controls:
            setattr(control, name, value)

    return frame_time(top, change)


def resized(container, children):
    top = screen()
    top.add_child(container)
    for child in children:
        container.add_child(child)
    return frame_time(top, lambda number: container.set("size", (600 + number % 50 * 9, 400)))


def cells(size, kind=fw.Control):
    return [kind(custom_minimum_size=(20 + index % 7 * 5, 20)) for index in range(size)]


@workload(10, 500)
def spin_boxes(size):
    """One frame in which N SpinBoxes get a new value."""
    return each_changes(fw.SpinBox, size, "value", range(100))


@workload(10, 500)
def link_buttons(size):
    """One frame in which N LinkButtons get new text."""
    return each_changes(fw.LinkButton, size, "text", [f"Page {number}" for number in range(100)])


@workload(10, 500)
def texture_buttons(size):
    """One frame in which N TextureButtons are toggled."""
    properties = {"toggle_mode": True, "texture_normal": PICTURE, "texture_pressed": PICTURE}
    return each_changes(fw.TextureButton, size, "button_pressed", (False, True), **properties)


@workload(10, 500)
def texture_bars(size):
    """One frame in which N TextureProgressBars, with a background, get a new value."""
    return each_changes(
        fw.TextureProgressBar, size, "value", range(100), texture_under=PICTURE, texture_progress=PICTURE
    )


@workload(10, 500)
def texture_clocks(size):
    """The same, filling clockwise."""
    properties = {"texture_under": PICTURE, "texture_progress": PICTURE, "fill_mode": fw.TextureFillMode.CLOCKWISE}
    return each_changes(fw.TextureProgressBar, size, "value", range(100), **properties)


@workload(10, 500)
def nine_patches(size):
    """One frame in which N NinePatchRects get a new size."""
    sizes = [fw.Vector2(60 + number, 60) for number in range(100)]
    return each_changes(fw.NinePatchRect, size, "size", sizes, texture=PICTURE, **PATCHES)


@workload(1, 10)
def color_pickers(size):
    """One frame in which N ColorPickers get a new colour."""
    return each_changes(fw.ColorPicker, size, "color", [fw.Color.from_hsv(n / 100, 0.5, 0.5) for n in range(100)])


@workload(10, 500)
def color_buttons(size):
    """One frame in which N ColorPickerButtons get a new colour."""
    return each_changes(fw.ColorPickerButton, size, "color", (fw.Color.RED, fw.Color.BLUE), size=(40, 30))


@workload(20, 2000)
def flow_resize(size):
    """One frame in which an HFlowContainer of N Controls gets a new width."""
    return resized(fw.HFlowContainer(), cells(size))


@workload(1, 100)
def aspect_resize(size):
    """The same for an AspectRatioContainer, whose children it sizes."""
    return resized(fw.AspectRatioContainer(ratio=2), cells(size))


def containers_of(kind, size, children):
    top = screen()
    containers = [top.add_child(kind(size=(400, 100))) for _ in range(size)]
    for container in containers:
        for child in cells(children):
            container.add_child(child)
    return top, containers


@workload(1, 100)
def split_drag(size):
    """One frame in which the bars of N HSplitContainers move."""
    top, splits = containers_of(fw.HSplitContainer, size, 2)
    return frame_time(top, lambda number: [each.set("split_offset", 50 + number % 200) for each in splits])


@workload(1, 100)
def fold(size):
    """One frame in which N FoldableContainers fold or open."""
    top, sections = containers_of(fw.FoldableContainer, size, 1)
    return frame_time(top, lambda number: [each.set("folded", number % 2 == 1) for each in sections])


@workload(20, 2000)
def mirror(size):
    """One frame in which a grid of N Buttons turns round."""
    top = screen()
    grid = top.add_child(fw.GridContainer(columns=10))
    for index in range(size):
        grid.add_child(fw.Button(text=f"Item {index}"))
    return frame_time(top, lambda number: top.set("layout_direction", fw.LayoutDirection.LTR + number % 2))


class Slot(fw.Control):
    asked = 0

    def _can_drop_data(self, at_position, data):
        Slot.asked += 1
        return True


@workload(20, 2000)
def drag_over(size):
    """One frame in which the mouse carries something over N slots."""
    top = screen()
    tree = top.get_tree()
    for index in range(size):
        top.add_child(Slot(position=(index % 50 * 20, index // 50 * 20), size=(20, 20)))
    fw.Driver(tree).move_mouse((5, 5))
    top.force_drag("sword", fw.Control())
    numbers = count()

    def frame():
        tree.input.parse_input_event(fw.InputEventMouseMotion(position=(next(numbers) * 7 % 400, 5)))
        tree.step()

    spent = best(frame)
    assert Slot.asked > 10
    return spent
