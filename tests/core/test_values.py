import copy
import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import framework as fw
from framework import Color, Rect2, Transform2D, Vector2

numbers = st.floats(-100, 100)
vectors = st.builds(Vector2, numbers, numbers)
scales = st.builds(Vector2, st.floats(0.1, 10), st.floats(0.1, 10))
transforms = st.builds(Transform2D.compose, vectors, st.floats(-3, 3), scales)


def test_changing_a_vector_shows_what_to_write_instead():
    vector = Vector2(1, 2)
    with pytest.raises(AttributeError, match=r"position \+=.*with_y.*translate"):
        vector.x += 1
    assert vector == Vector2(1, 2)


def test_vector_arithmetic():
    assert 2 * Vector2(1, 2) + Vector2(1, 1) * Vector2(3, 4) - Vector2(2, 2) / 2 == (4, 7)
    assert Vector2(3, 4).normalized() == (0.6, 0.8) and Vector2().normalized() == Vector2.ZERO
    assert Vector2.RIGHT.rotated(math.pi / 2).is_equal_approx(Vector2.DOWN)
    assert Vector2(1, 1).bounce(Vector2.UP) == (1, -1) and Vector2(1, 1).slide(Vector2.UP) == (1, 0)
    assert Vector2(0, 0).move_toward(Vector2(0, 10), 4) == (0, 4)
    assert Vector2(2.5, -2.5).round() == (3, -3) and Vector2(7, 9).snapped(Vector2(4, 4)) == (8, 8)


@pytest.mark.parametrize("value", [Vector2(1, 2), Rect2(1, 2, 3, 4), Transform2D(1.0, Vector2(2, 3)), Color("red")])
def test_values_copy_pickle_and_hash(value):
    twins = [copy.deepcopy(value), pickle.loads(pickle.dumps(value))]
    assert {value, *twins} == {value} and all(type(twin) is type(value) for twin in twins)


@given(transforms, transforms, vectors)
def test_transforms_compose_and_invert(first, second, point):
    assert ((first * second) * point).distance_to(first * (second * point)) < 1e-6
    assert (first.affine_inverse() * (first * point)).distance_to(point) < 1e-6
    assert Transform2D.compose(first.origin, first.get_rotation(), first.get_scale()).is_equal_approx(first)


def test_rectangles():
    rect = Rect2(0, 0, 10, 10)
    assert rect.has_point(Vector2(0, 0)) and not rect.has_point(Vector2(10, 5))
    assert rect.intersection(Rect2(5, 5, 10, 10)) == Rect2(5, 5, 5, 5)
    assert not rect.intersects(Rect2(10, 0, 1, 1)) and rect.intersects(Rect2(10, 0, 1, 1), include_borders=True)
    assert rect.grow(1).encloses(rect) and not rect.encloses(rect.grow(1))
    assert (Transform2D(math.pi / 2, Vector2()) * Rect2(0, 0, 4, 2)).is_equal_approx(Rect2(-2, 0, 2, 4))


def test_colours():
    assert Color("#f80") == Color("FF8800") == Color.from_rgba8(255, 136, 0)
    assert (Color.RED * 0.5).to_html() == "80000080"
    with pytest.raises(ValueError, match='did you mean "orange"'):
        Color("ornage")


def test_a_mistyped_public_name_gets_the_nearest():
    with pytest.raises(AttributeError, match='did you mean "Node2D"'):
        _ = fw.Node2d


def test_a_list_is_extended_by_a_cell():
    numbers = [1, 2]
    numbers += fw.Vector2i(3, 4)
    assert numbers == [1, 2, 3, 4]
