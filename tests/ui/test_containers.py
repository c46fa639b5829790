"""Flow, aspect, split and foldable containers."""

import pytest

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.ui import heard


@each_question(__file__, "containers_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


@pytest.fixture
def split(root):
    split = root.add_child(fw.HSplitContainer(size=(400, 100), split_offset=100))
    for name in ("Left", "Right"):
        split.add_child(fw.Button(name=name, custom_minimum_size=(50, 0)))
    return split


@pytest.mark.parametrize("direction", [fw.LayoutDirection.LTR, fw.LayoutDirection.RTL])
def test_a_bar_follows_the_mouse_as_far_as_its_panes_allow(split, driver, game, direction):
    split.layout_direction, bar = direction, split.get_drag_area_control()
    started, dragged, ended = heard(split.drag_started), heard(split.dragged), heard(split.drag_ended)
    driver.move_mouse(start := bar.get_global_rect().get_center())
    driver.press("mouse/left")
    for distance in (30, 900, 950, 0):
        driver.move_mouse(start + fw.Vector2(-distance if split.is_layout_rtl() else distance, 0))
    driver.release("mouse/left")
    assert dragged == [130, 338, 100] and len(started) == len(ended) == 1 and not game.events


def test_a_bar_with_no_width_is_grabbed_in_front_of_its_panes(split, driver):
    split.theme_overrides = {"separation": 0, "minimum_grab_thickness": 20}
    split.add_child(fw.Button())
    driver.drag((95, 50), (135, 50))
    assert split.get_child(0).size.x == 140 and split.get_child_count() == 3


@pytest.mark.parametrize(("accept", "right"), [("enter", "right"), ("pad/a", "pad/left_stick_right")])
def test_directions_pass_a_bar_until_accept_takes_hold(split, driver, game, accept, right):
    left, other = split.get_children()
    left.grab_focus()
    driver.tap(right, accept, right, right, accept)
    assert split.split_offset == 132 and split.get_drag_area_control().has_focus()
    driver.tap(right)
    assert other.has_focus() and split.split_offset == 132 and not game.polled


@pytest.mark.parametrize(("name", "value"), [("dragging_enabled", False), ("collapsed", True)])
def test_locking_a_split_ends_its_drag(split, driver, name, value):
    ended = heard(split.drag_ended)
    driver.move_mouse((106, 50))
    driver.press("mouse/left")
    split.set(name, value)
    driver.step()
    driver.move_mouse((200, 50))
    assert len(ended) == 1 and split.split_offset == 100


def test_a_copy_of_a_split_has_its_own_bar(split, root):
    assert split.get_child(1).position.x == 112
    copy = root.add_child(split.duplicate())
    assert copy.get_child(1).position.x == 112 and len(copy.get_drag_area_controls()) == 1


def test_a_click_on_the_title_folds(root, driver, game):
    section = root.add_child(fw.FoldableContainer(title="Sound", size=(200, 100), tooltip_text="Tip"))
    label = section.add_child(fw.Label(text="Inside"))
    driver.click(label)
    assert not section.folded and not section.get_tooltip(label.position)
    driver.click((100, 10))
    assert section.folded and not label.visible and not game.events
    driver.click((100, 80))  # where it shows nothing now
    assert game.polled == {"fire"}


def test_a_gamepad_walks_through_titles_and_what_they_hold(root, driver):
    column, group, stops = root.add_child(fw.VBoxContainer()), fw.FoldableGroup(), []
    for title in "AB":
        section = column.add_child(fw.FoldableContainer(name=title, title=title, foldable_group=group))
        section.add_child(fw.VBoxContainer()).add_child(fw.Button(name=title.lower(), text="Inside"))
    column.get_child(0).grab_focus()
    for button in (
        "dpad_down",
        "dpad_down",
        "dpad_up",
        "dpad_up",
        "dpad_down",
        "dpad_down",
        "a",
        "dpad_down",
        "dpad_up",
        "dpad_up",
    ):
        driver.tap(f"pad/{button}")
        stops.append(root.gui_get_focus_owner().name)
    assert "".join(stops) == "aBaAaBBbBA"


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (fw.AspectRatioContainer, "ratio", 0),
        (fw.AspectRatioContainer, "ratio", float("nan")),
        (fw.VSplitContainer, "split_offset", float("nan")),
        (fw.FoldableContainer, "title", 3),
    ],
)
def test_nonsense_is_refused(kind, name, value):
    with pytest.raises((TypeError, ValueError)):
        setattr(kind(), name, value)


def test_a_container_says_when_it_sorts(root, driver):
    row, widths = root.add_child(fw.HBoxContainer()), []
    child = row.add_child(fw.Control(custom_minimum_size=(30, 0)))
    for signal in (row.pre_sort_children, row.sort_children):
        signal.connect(lambda: widths.append(child.size.x))
    driver.wait(0.1)
    assert widths == [0, 30]
