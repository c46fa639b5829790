"""`Control.minimum_size_changed`. What it emits, and in what order, is what Godot 4.6 does."""

import pytest

import framework as fw
from tests.support.ui import heard


@pytest.fixture
def box(root, driver):
    box = root.add_child(fw.VBoxContainer(name="Box"))
    box.add_child(fw.Control(name="Cell", custom_minimum_size=(5, 5)))
    return box


@pytest.fixture
def after_a_frame(box, driver):
    """Steps, and gives the name and the size of each Control that emitted."""
    log = []
    for each in box.walk():
        each.minimum_size_changed.connect(lambda each=each: log.append((each.name, each.size)))

    def step():
        assert not log
        driver.step()
        told, log[:] = list(log), []
        return told

    assert sorted(step()) == [("Box", (5, 5)), ("Cell", (5, 5))]
    return step


def test_it_comes_once_after_the_layout_and_children_first(box, after_a_frame):
    cell = box.get_child(0)
    for side in (10, 20):
        cell.custom_minimum_size = side, side
        assert box.size == (side, side)
    assert after_a_frame() == [("Cell", (20, 20)), ("Box", (20, 20))]
    assert after_a_frame() == []


def test_it_needs_a_new_answer(box, after_a_frame):
    cell = box.get_child(0)
    cell.custom_minimum_size = 1, 1
    cell.custom_minimum_size = 5, 5
    box.update_minimum_size()
    box.size = 400, 400
    assert after_a_frame() == []


def test_it_waits_while_hidden(box, after_a_frame):
    box.hide()
    box.get_child(0).custom_minimum_size = 7, 7
    assert after_a_frame() == []
    box.show()
    assert sorted(after_a_frame()) == [("Box", (7, 7)), ("Cell", (7, 7))]


def test_a_late_listener_hears_only_what_is_new(root, driver):
    label = root.add_child(fw.Label(text="1"))
    driver.step()
    changes = heard(label.minimum_size_changed)
    label.position = label.size = 90, 90
    driver.step()
    assert not changes
    label.text = "A longer text"
    driver.step()
    assert len(changes) == 1


def test_what_a_listener_changes_is_laid_out_in_the_same_frame(root, driver, box):
    frame = root.add_child(fw.NinePatchRect())
    box.minimum_size_changed.connect(lambda: frame.set("size", box.get_combined_minimum_size() * 2))
    resizes = heard(frame.resized)
    driver.step()
    assert len(resizes) == 1 and frame.size == (10, 10)


def test_a_listener_may_raise_or_free(root, driver, box):
    changes = heard(box.minimum_size_changed)
    box.get_child(0).minimum_size_changed.connect(lambda: 1 / 0, one_shot=True)
    with pytest.raises(ZeroDivisionError):
        driver.step()
    assert len(changes) == 1
    box.get_child(0).minimum_size_changed.connect(box.free)
    box.get_child(0).custom_minimum_size = 9, 9
    driver.step()
    assert len(changes) == 1 and not fw.is_instance_valid(box)
