import copy
from math import nan, pi

import pytest
from PIL import Image

import framework as fw


def test_skew_turns_the_y_axis_and_survives_copies_and_transforms():
    node = fw.Node2D(rotation=0.3, scale=(2, -3), skew=0.5)
    assert node.transform.get_skew() == pytest.approx(0.5)
    for other in (node.duplicate(), copy.deepcopy(node), fw.Node2D(transform=node.transform)):
        assert other.global_transform.is_equal_approx(node.transform) and other.skew == pytest.approx(0.5)
    node.transform = fw.Transform2D()
    assert node.skew == 0 and node.to_global((1, 1)) == (1, 1)
    with pytest.raises(ValueError, match="skew"):
        node.skew = nan


def test_a_child_of_a_stretched_parent_can_take_any_global_transform(add):
    child = add(fw.Node2D(scale=(3, 1))).add_child(fw.Node2D(rotation=1))
    child.global_skew = 0
    assert child.global_skew == pytest.approx(0, abs=1e-9) and child.skew


def test_a_picture_follows_skew_and_the_next_node_in_its_slot_has_none(add, driver):
    def square():
        return fw.Sprite2D(texture=Image.new("RGB", (20, 40), "white"), centered=False, position=(50, 0))

    def lit():
        picture = driver.screenshot()
        return [picture.getpixel(each)[0] > 0 for each in ((60, 20), (40, 20))]

    sprite = add(square())
    assert lit() == [True, False]
    sprite.skew = pi / 4
    assert lit() == [False, True]
    sprite.free()
    assert lit() == [False, False]
    add(square())
    assert lit() == [True, False]


@pytest.mark.parametrize("skewed", ["Parent", "Parent/Body", "Parent/Body/Shape"])
def test_physics_follows_skew(tree, add, skewed):
    body = add(fw.Node2D(name="Parent")).add_child(fw.StaticBody2D(name="Body"))
    body.add_child(fw.CollisionShape2D(name="Shape", shape=fw.RectangleShape2D(size=(10, 100))))
    space, point = tree.service(fw.World2D).direct_space_state, fw.PhysicsPointQueryParameters2D(position=(-30, 30))
    assert not space.intersect_point(point)
    tree.root.get_node(skewed).skew = pi / 4
    assert space.intersect_point(point)
