"""`Range.share` and `unshare`."""

import pickle

import pytest

import framework as fw
from tests.support.garbage import leaving_no_cycles
from tests.support.ui import heard


@pytest.fixture
def pair(root):
    slider, box = root.add_child(fw.HSlider(max_value=50, step=5, value=20)), root.add_child(fw.SpinBox())
    slider.share(box)
    return slider, box


def test_a_box_shows_what_its_slider_has(pair, driver):
    slider, box = pair
    assert box.get_line_edit().text == "20"
    slider.grab_focus()
    driver.tap("right")
    assert box.get_line_edit().text == "25"
    box.grab_focus()
    driver.tap("up")
    assert slider.value == 30


def test_one_that_is_freed_leaves_the_others_sharing(root, pair):
    slider, box = pair
    box.share(bar := root.add_child(fw.ProgressBar()))
    slider.value_changed.connect(lambda _: box.free(), one_shot=True)
    values = heard(bar.value_changed)
    slider.value = 35
    slider.value = 40
    assert values == [35, 40]


def test_a_copy_goes_its_own_way():
    first, second = fw.HSlider(value=3), fw.HSlider()
    first.share(second)
    for copy in (first.duplicate(), pickle.loads(pickle.dumps(first))):
        assert copy.value == 3
        copy.value = 9
    assert first.value == second.value == 3


def test_sharing_leaves_no_cycle():
    with leaving_no_cycles():
        first, second = fw.HSlider(), fw.HSlider()
        first.share(second)
        first.free()
        second.free()
        del first, second


def test_only_a_range_can_share():
    with pytest.raises(TypeError, match="another Range"):
        fw.HSlider().share(fw.Label())
