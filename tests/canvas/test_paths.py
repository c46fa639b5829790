import pytest

import framework as fw


@pytest.fixture
def path(add):
    curve = fw.Curve2D()
    curve.add_point((0, 0), (0, 0), (50, 0))
    curve.add_point((100, 100), (0, -50))
    curve.add_point((0, 100))
    return add(fw.Path2D(curve=curve))


@pytest.mark.parametrize(
    ("ratio", "progress", "position", "rotation"),
    [
        (0, 0, (2, 5), 0),
        (0.3, 76.46, (65.98, 35.53), 0.777),
        (0.9, 229.38, (23.46, 95), 3.142),
        (1, 254.87, (-2, 95), 3.142),
        (1.25, 63.72, (56.98, 27.29), 0.670),
        (-0.25, 191.15, (61.72, 95), 3.142),
    ],
)
def test_a_follower_stands_where_godot_puts_it(path, ratio, progress, position, rotation):
    follower = path.add_child(fw.PathFollow2D(progress_ratio=ratio, h_offset=2, v_offset=5))
    assert (follower.progress, *follower.position) == pytest.approx((progress, *position), abs=0.1)
    assert abs(follower.rotation) == pytest.approx(rotation, abs=0.02)


def test_a_follower_that_does_not_loop_stops_and_follows_edits(path):
    follower = path.add_child(fw.PathFollow2D(loop=False, rotates=False))
    follower.progress += 1000
    assert (follower.progress_ratio, follower.position, follower.rotation) == (1, (0, 100), 0)
    path.curve.set_point_position(2, (50, 100))
    assert follower.position == (50, 100)


def test_the_closest_point_and_curves_with_no_length():
    curve = fw.Curve2D([(0, 0), (10, 0), (10, 0), (10, 10)])
    assert (curve.get_closest_point((14, 6)), curve.get_closest_offset((14, 6))) == ((10, 6), 16)
    assert (fw.Curve2D().sample_baked(5), fw.Curve2D([(3, 4)]).get_closest_point((0, 0))) == ((0, 0), (3, 4))
    assert fw.Path2D(curve=[]).add_child(fw.PathFollow2D(progress=5)).position == (0, 0)
