import gc
import random
import weakref
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from framework import LayoutPreset, Rect2, SizeFlags, Vector2
from tests.support.ui import heard

LONG = "one two three four five six seven eight nine ten eleven twelve"


def block(width, height, **properties):
    return fw.Control(custom_minimum_size=(width, height), **properties)


def test_a_rectangle_is_right_as_soon_as_it_is_read(root):
    column = root.add_child(fw.VBoxContainer(separation=10))
    first, second = column.add_child(block(50, 20)), column.add_child(block(80, 30))
    assert second.get_rect() == Rect2(0, 30, 80, 30)
    first.custom_minimum_size = (100, 40)
    assert second.get_global_rect() == Rect2(0, 50, 100, 30)
    first.hide()
    assert (second.position, column.size) == (Vector2(0, 0), Vector2(80, 30))
    first.show()
    column.move_child(first, 1)
    assert first.position == Vector2(0, 40)
    second.free()
    assert first.position == Vector2(0, 0)


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        (LayoutPreset.TOP_LEFT, Rect2(10, 10, 100, 40)),
        (LayoutPreset.BOTTOM_RIGHT, Rect2(890, 450, 100, 40)),
        (LayoutPreset.CENTER, Rect2(450, 230, 100, 40)),
        (LayoutPreset.BOTTOM_WIDE, Rect2(10, 450, 980, 40)),
        (LayoutPreset.FULL_RECT, Rect2(10, 10, 980, 480)),
    ],
)
def test_a_preset_holds_as_the_control_and_the_viewport_change_size(root, preset, expected):
    control = root.add_child(fw.CanvasLayer()).add_child(block(5, 5))
    control.set_anchors_and_offsets_preset(preset, margin=10)
    control.custom_minimum_size, root.size = (100, 40), (1000, 500)
    assert control.get_rect() == expected


@pytest.mark.parametrize("order", [1, -1])
def test_size_and_preset_keywords_work_in_either_order(root, order):
    keywords = dict([("size", (200, 100)), ("anchors_preset", LayoutPreset.CENTER)][::order])
    assert root.add_child(fw.Panel(**keywords)).get_rect() == Rect2(300, 250, 200, 100)


def test_set_anchors_preset_keeps_it_in_place_until_the_parent_changes(root):
    panel = root.add_child(fw.Panel(position=(700, 10), size=(50, 50)))
    panel.set_anchors_preset(LayoutPreset.TOP_RIGHT)
    assert panel.position == Vector2(700, 10)
    root.size = (900, 600)
    assert panel.get_rect() == Rect2(800, 10, 50, 50)


def test_anchored_children_follow_a_parent_that_a_container_resizes(root):
    row = root.add_child(fw.HBoxContainer(size=(400, 50)))
    cell = row.add_child(fw.Control(size_flags_horizontal=SizeFlags.EXPAND_FILL))
    inner = cell.add_child(fw.Control(anchor_left=0.5, anchor_right=1, anchor_bottom=1))
    assert inner.get_rect() == Rect2(200, 0, 200, 50)
    row.size = (600, 80)
    assert inner.get_rect() == Rect2(300, 0, 300, 80)


def test_wrapped_text_pushes_down_what_follows_it(root):
    column = root.add_child(fw.VBoxContainer(size=(600, 0)))
    label = column.add_child(fw.Label(text=LONG, autowrap_mode=fw.AutowrapMode.WORD))
    below = column.add_child(block(10, 10))
    one_line = below.position.y
    column.size = (120, 0)
    lines = label.get_lines()
    assert " ".join(lines) == LONG and len(lines) >= 4
    assert all(label.get_theme_font().get_string_size(line).x <= 120 for line in lines)
    assert below.position.y >= one_line * 3 and column.size.y == below.position.y + 10
    column.size = (600, 0)
    assert below.position.y == one_line


@given(st.text("ab \n", max_size=40), st.integers(2, 80), st.sampled_from(list(fw.AutowrapMode)[1:]))
def test_wrapping_loses_nothing_but_spaces(text, width, mode):
    label = fw.SceneTree().root.add_child(fw.Label(text=text, autowrap_mode=mode, size=(width, 0)))
    assert "".join(label.get_lines()).replace(" ", "") == "".join(text.split())


def test_smart_wrapping_breaks_a_word_that_fits_no_line(root):
    label = root.add_child(fw.Label(text="m" * 30, autowrap_mode=fw.AutowrapMode.WORD, size=(100, 0)))
    assert label.get_line_count() == 1
    label.autowrap_mode = fw.AutowrapMode.WORD_SMART
    assert label.get_line_count() > 3


def test_text_is_kept_as_text(root):
    label = root.add_child(fw.Label(text="[b]{x}[/b]\r\n<i>"))
    assert label.get_lines() == ["[b]{x}[/b]", "<i>"]
    with pytest.raises(TypeError, match="use str"):
        label.text = 5


class Counting(fw.VBoxContainer):
    sorts = 0

    def _sort_children(self):
        self.sorts += 1
        super()._sort_children()


def test_only_a_change_of_size_causes_layout_and_many_cause_one(root, driver):
    column = root.add_child(Counting())
    labels = [column.add_child(fw.Label(text="Score 10")) for _ in range(50)]
    driver.step()
    assert column.sorts == 1
    labels[3].text = "Score 25"
    driver.move_mouse((5, 5))
    driver.step(5)
    assert column.sorts == 1
    for label in labels:
        label.text = "Score 1000"
    driver.step()
    assert column.sorts == 2


def test_scrolling_lays_nothing_out(root, driver):
    scroll = root.add_child(fw.ScrollContainer(size=(100, 100)))
    column = scroll.add_child(Counting(separation=0))
    rows = [column.add_child(block(10, 20)) for _ in range(50)]
    driver.step()
    before, scroll.scroll_vertical = column.sorts, 300
    driver.step()
    assert column.sorts == before and rows[20].global_position.y == 100


def test_a_resized_listener_may_change_the_layout(root, driver):
    column = root.add_child(fw.VBoxContainer(size=(200, 0)))
    square, below = column.add_child(fw.Control()), column.add_child(block(1, 1))
    square.resized.connect(lambda: square.set("custom_minimum_size", (0, square.size.x)))
    assert below.position.y == 204
    square.resized.connect(lambda: square.set("custom_minimum_size", (square.size.x + 1, 0)))
    column.size = (300, 0)
    driver.step(2)  # it never settles, and the frames still end
    assert square.size.x > 300


def test_a_container_of_your_own(root):
    class Stairs(fw.Container):
        def _sort_children(self):
            for index, child in enumerate(self.get_arranged_children()):
                self.fit_child_in_rect(child, Rect2(index * 10, index * 5, 10, 5))

    stairs = root.add_child(Stairs())
    assert [stairs.add_child(fw.Control()) for _ in range(3)][2].get_rect() == Rect2(20, 10, 10, 5)


def test_panel_container_fits_round_its_child(root):
    panel = root.add_child(fw.PanelContainer(theme_overrides={"panel": fw.StyleBoxFlat(content_margin=7)}))
    resized = heard(panel.resized)
    child = panel.add_child(block(40, 20))
    assert (panel.size, child.position, len(resized)) == (Vector2(54, 34), Vector2(7, 7), 1)


def test_a_subviewport_is_the_area_of_its_controls(root):
    viewport = root.add_child(fw.SubViewport(size=(200, 100)))
    assert viewport.add_child(fw.Panel(anchors_preset=LayoutPreset.FULL_RECT)).size == Vector2(200, 100)


def test_a_subclass_sets_defaults_in_its_body_and_may_forget_super(root):
    class Play(fw.Button):
        text = "Play"
        mouse_filter = fw.MouseFilter.PASS

        def __init__(self):
            self._text = self._size = self._value = "the game's own"

    button = root.add_child(Play())
    narrow = button.size.x
    button.text, button.mouse_filter = "Play again", fw.MouseFilter.PASS
    assert button.size.x > narrow and Play().text == "Play" and Play().mouse_filter is fw.MouseFilter.PASS


def test_a_freed_control_can_be_collected(root, driver):
    column = root.add_child(fw.VBoxContainer(theme=fw.Theme()))
    widgets = [
        column.add_child(each) for each in (fw.LineEdit(), fw.Button(text="x", tooltip_text="tip", shortcut="f5"))
    ]
    driver.click(widgets[0])
    driver.press("a", "down")
    driver.move_mouse(widgets[1])
    driver.wait(0.6)
    references = [weakref.ref(each) for each in (column, *widgets)]
    column.free()
    del column, widgets
    driver.step(10)
    gc.collect()
    assert [each() for each in references] == [None] * 3


KINDS = [fw.VBoxContainer, fw.HBoxContainer, fw.GridContainer, fw.PanelContainer, fw.ScrollContainer, fw.Control]
CHANGES = [
    ("visible", False),
    ("visible", True),
    ("custom_minimum_size", (70, 30)),
    ("custom_minimum_size", (5, 90)),
    ("size_flags_horizontal", SizeFlags.EXPAND_FILL),
    ("size_flags_vertical", SizeFlags.SHRINK_END),
    ("custom_minimum_size", (20, 30)),
    ("size_flags_horizontal", SizeFlags.SHRINK_CENTER),
    ("size_flags_stretch_ratio", 3),
    ("anchors_preset", LayoutPreset.FULL_RECT),
]


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 20)), min_size=2, max_size=10),
    st.lists(st.tuples(st.integers(0, 20), st.sampled_from(CHANGES), st.integers(0, 20)), max_size=12),
)
def test_the_result_does_not_depend_on_what_was_read_on_the_way(shape, changes):
    def rects(is_read_early):
        tree = fw.SceneTree()
        nodes = [tree.root.add_child(fw.VBoxContainer(size=(300, 200)))]
        for kind, parent in shape:
            nodes.append(nodes[parent % len(nodes)].add_child(kind()))
        for index, (name, value), read in changes:
            nodes[index % len(nodes)].set(name, value)
            if is_read_early:
                nodes[read % len(nodes)].get_global_rect()
        if not is_read_early:
            tree.step()
        return [node.get_global_rect() for node in nodes[::-1] if node.is_visible_in_tree()]

    assert rects(True) == rects(False)


@pytest.mark.parametrize("seed", range(40))
def test_a_table_that_was_kept_up_to_date_is_the_same_as_a_fresh_one(root, seed):
    choose = random.Random(seed).choice
    table = choose([fw.VBoxContainer, fw.HBoxContainer, partial(fw.GridContainer, columns=3)])()
    if isinstance(table, fw.BoxContainer):
        table.alignment = choose(list(fw.AlignmentMode))
    flags = [fw.SizeFlags.FILL, fw.SizeFlags.SHRINK_END, *[fw.SizeFlags.EXPAND_FILL] * (seed % 2)]
    root.add_child(table).add_child(fw.Control())
    for _ in range(60):
        child, size = choose(table.get_children()), (choose(range(60)), choose(range(60)))
        match choose(range(8)):
            case 0 | 1 | 2:
                table.add_child(fw.Control(custom_minimum_size=size, size_flags_vertical=choose(flags)))
            case 3 | 4:
                child.custom_minimum_size = size
            case 5:
                child.size_flags_horizontal = choose(flags)
            case 6:
                child.visible = not child.visible
            case 7:
                table.size = fw.Vector2(*size) * 10
        if choose([True, False]):
            table.get_rect()
        if choose(range(10)) == 0:
            kept = [each.get_rect() for each in (table, *table.get_arranged_children())]
            table.update_minimum_size()
            assert kept == [each.get_rect() for each in (table, *table.get_arranged_children())]


@pytest.mark.parametrize("make", [fw.VBoxContainer, partial(fw.GridContainer, columns=4)])
def test_a_new_last_child_leaves_the_others_alone(root, make):
    asked = []

    class Row(fw.Control):
        def get_combined_minimum_size(self):
            asked.append(self)
            return fw.Vector2(50, 20)

    table = root.add_child(make())
    for _ in range(200):
        assert table.add_child(Row()).get_rect().end.y == table.size.y
    assert len(asked) < 5 * 200


def test_a_child_whose_class_hides_it_takes_room_once_shown(root):
    class Hint(fw.Label):
        visible = False

    column = root.add_child(fw.VBoxContainer())
    hint, below = column.add_child(Hint(text="hint")), column.add_child(fw.Button())
    assert below.position.y == 0
    hint.show()
    assert below.position.y > hint.size.y > 0
