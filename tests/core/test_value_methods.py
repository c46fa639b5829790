import pytest

from framework import Basis, Color, Signal, Transform2D, Transform3D, UnknownNameError, Vector2, Vector3
from tests.godot.questions import check, each_question
from tests.support.ui import heard


@each_question(__file__, "values_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_inverse_undoes_a_scale_too():
    flat = Transform2D.compose(Vector2(1, 2), 0.5, Vector2(2, -3))
    solid = Transform3D(Basis(Vector3.UP, 0.5).scaled_local(Vector3(2, -3, 4)), (1, 2, 3))
    assert (flat.inverse() * flat).is_equal_approx(Transform2D.IDENTITY)
    assert (solid.inverse() * solid).is_equal_approx(Transform3D.IDENTITY)


def test_a_transform_grows_from_nothing_with_no_skew():
    nothing = Transform2D.IDENTITY.scaled(Vector2.ZERO)
    assert nothing.interpolate_with(Transform2D.IDENTITY, 0.5) == Transform2D.IDENTITY.scaled(Vector2(0.5, 0.5))


def test_bytes_of_a_colour_are_clamped_and_halves_round_up():
    assert Color(0.3, -1, 2, 0.5).to_rgba8() == (77, 0, 255, 128)
    assert all(Color.from_rgba8(n, 0, 0).to_rgba8() == (n, 0, 0, 255) for n in range(256))


@pytest.mark.parametrize("text", ["", "#12", "#12345", "12345g", "# 12345"])
def test_html_refuses_what_is_no_colour(text):
    with pytest.raises(UnknownNameError):
        Color.html(text)


def test_a_signal_emits_a_tuple_as_its_arguments():
    signal = Signal[int, str]()
    log = heard(signal)
    signal.emit_with((1, "a"))
    assert log == [(1, "a")]


def test_disconnecting_everything_stops_an_emission_and_leaves_the_signal_usable():
    signal = Signal[int]()
    signal.connect(lambda _: signal.disconnect_all())
    old = heard(signal)
    signal.emit(1)
    assert not signal.has_connections()
    new = heard(signal)
    signal.emit(2)
    assert (old, new) == ([], [2])
