import pickle

import numpy as np
import pytest

import framework as fw
from framework import Color, Rect2, Rect2i, Vector2, Vector2i, Vector3, Vector3i


@pytest.mark.parametrize(
    ("made", "shown"),
    [
        (lambda: Vector2(Vector2i(1, 2)), "Vector2(1.0, 2.0)"),
        (lambda: Vector2(np.array([1, 2], np.float32)), "Vector2(1.0, 2.0)"),
        (lambda: Vector2(y=np.int64(2)), "Vector2(0.0, 2.0)"),
        (lambda: Vector3((1, 2, 3)), "Vector3(1.0, 2.0, 3.0)"),
        (lambda: Vector2i(Vector2(-1.7, 1.7)), "Vector2i(-1, 1)"),
        (lambda: Vector2i(2, 3) + Vector2i.RIGHT - (0, 1), "Vector2i(3, 2)"),
        (lambda: 2 * -Vector3i.FORWARD.with_x(np.int64(4)), "Vector3i(-8, 0, 2)"),
        (lambda: Vector2i(7, 9) // 2 % 3, "Vector2i(0, 1)"),
        (lambda: Vector2i(9, -9).clamp((0, 0), (5, 5)).sign(), "Vector2i(1, 0)"),
        (lambda: Vector2i(3, 4) / 2, "Vector2(1.5, 2.0)"),
        (lambda: Vector2i(1, 2) * 1.5, "Vector2(1.5, 3.0)"),
        (lambda: Vector2i(1, 2) + Vector2(0.5, 0), "Vector2(1.5, 2.0)"),
        (lambda: Vector2(16, 16) * Vector2i(1, 2) - Vector2i.ONE, "Vector2(15.0, 31.0)"),
        (lambda: Vector2i(3, 4).normalized(), "Vector2(0.6, 0.8)"),
        (lambda: Vector2(3, 0).distance_to(Vector2i(0, 4)), "5.0"),
        (lambda: Rect2i(Rect2(0.5, 0.5, 5.7, 5.7)).get_center(), "Vector2i(2, 2)"),
        (lambda: Rect2i(0, 0, 2, 2).merge(Rect2i(4, 4, 1, 1)).grow(1).end, "Vector2i(6, 6)"),
        (lambda: Rect2(Rect2i(1, 2, 3, 4)).end, "Vector2(4.0, 6.0)"),
    ],
)
def test_vectors_are_made_from_each_other(made, shown):
    assert repr(made()) == shown and repr(pickle.loads(pickle.dumps(made()))) == shown


def test_a_cell_finds_the_same_key_however_it_is_written():
    assert {Vector2i(1, 2): "gem"}[1, 2] == {Vector2(1, 2): "gem"}[Vector2i(1, 2)] and not Vector2i.ZERO
    assert Rect2i(0, 0, 2, 2).has_point(Vector2i(1, 1)) and not Rect2i(0, 0, 2, 2).has_point(Vector2i(2, 1))


@pytest.mark.parametrize(
    "make", [lambda: Vector2("1", 2), lambda: Vector2("12"), lambda: Vector2(1, 2) + 1, lambda: Vector3(Vector2())]
)
def test_what_is_no_vector_is_refused(make):
    with pytest.raises(TypeError):
        make()


@pytest.mark.parametrize("red", ["red", "RED", "#f00", "ff0000", Color.RED, (1, 0, 0)])
def test_a_colour_with_an_opacity(red):
    assert Color(red, 0.5) == Color(red, a=0.5) == (1, 0, 0, 0.5) and Color(red) == Color.RED


def test_every_named_colour():
    assert len([name for name in vars(Color) if name.isupper()]) == 146
    assert Color("Cornflower Blue") == Color("cornflowerblue") == Color.CORNFLOWER_BLUE == Color("#6495ed")
    with pytest.raises(fw.UnknownNameError, match='did you mean "rebecca_purple"'):
        Color("rebeca_purple")


@pytest.mark.parametrize(
    "value",
    [
        fw.Transform2D(1.0, fw.Vector2(2, 3)),
        fw.Basis(fw.Vector3.UP, 1.0),
        fw.Quaternion(fw.Vector3.UP, 1.0),
        fw.Transform3D(origin=(1, 2, 3)),
        fw.AABB((1, 2, 3), (4, 5, 6)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_can_be_made_from_its_own_kind(value):
    assert type(value)(value) == value


def test_whole_vectors_give_whole_answers():
    cell = fw.Vector2i(3, 4)
    assert repr((cell.snapped((2, 5)), cell.distance_squared_to((1, 1)))) == "(Vector2i(4, 5), 13)"


def test_a_vector_can_be_sliced():
    assert (fw.Vector3(1, 2, 3)[::2], fw.Vector2(1, 2)[::-1]) == ((1, 3), (2, 1))


@pytest.mark.parametrize(
    "calculate",
    [
        lambda number: fw.lerp(0.1, 0.7, number),
        lambda number: fw.lerp_angle(number, 0.7, number),
        lambda number: fw.remap(number, 0.1, 0.7, 0.2, 0.9),
        lambda number: fw.move_toward(number, 5.1, number),
        lambda number: fw.Vector2(1, 2).limit_length(number),
        lambda number: fw.Vector3(1, 2, 3).move_toward((0, 0, 0), number),
    ],
)
def test_a_numpy_number_is_widened_before_it_is_used(calculate):
    assert repr(calculate(np.float32(0.3))) == repr(calculate(float(np.float32(0.3))))
