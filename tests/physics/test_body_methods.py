"""The methods and settings of 2D bodies and their shapes."""

import pytest

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.physics import add, box, wall


@each_question(__file__, "bodies_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question, within=0.15)  # we rest `safe_margin` off a surface, and Godot up to that


@pytest.mark.parametrize(("height", "depth"), [(-15, 0), (-7, 3)])
def test_depth_is_how_far_inside_a_move_began(tree, height, depth):
    wall(tree, -100, 0, 200, 20)
    body = add(tree, fw.CharacterBody2D(), (0, height), box(20, 20))
    assert body.move_and_collide((0, 50)).get_depth() == pytest.approx(depth)


@pytest.mark.parametrize(("monitors", "count"), [(True, 2), (False, 0)])
def test_a_monitored_body_counts_the_bodies_that_it_touches(tree, driver, monitors, count):
    wall(tree, -100, 0, 100, 20), wall(tree, 0, 0, 100, 20)
    crate = add(tree, fw.RigidBody2D(contact_monitor=monitors), (0, -15), box(20, 20))
    assert crate.get_contact_count() == 0
    driver.step(20)
    assert crate.get_contact_count() == count


@pytest.mark.parametrize(("absorbent", "share"), [(False, 0.75), (True, 0.25)])
def test_an_absorbent_surface_takes_its_bounce_away(tree, driver, absorbent, share):
    wall(tree, -100, 0, 200, 20).physics_material_override = fw.PhysicsMaterial(bounce=0.25, absorbent=absorbent)
    ball = fw.RigidBody2D(gravity_scale=0, linear_velocity=(0, 200), linear_damp_mode=fw.DampMode.REPLACE)
    add(tree, ball, (0, -20), fw.CircleShape2D(radius=10)).physics_material_override = fw.PhysicsMaterial(bounce=0.5)
    driver.step(10)
    assert ball.linear_velocity.y == pytest.approx(-200 * share, abs=1)


@pytest.mark.parametrize(
    ("properties", "inside", "outside"),
    [
        ({"shape": "rectangle", "size": fw.Vector2(40, 20)}, (19, 9), (0, 11)),
        ({"shape": "ellipse", "size": fw.Vector2(40, 40)}, (19, 0), (19, 19)),
        ({"shape": "polygon", "points": ((0, 0), (40, 0), (0, 40))}, (5, 5), (30, 30)),
        ({"shape": "polyline", "points": ((0, 0), (40, 0), (40, 40))}, (40, 20), (20, 20)),
    ],
)
def test_a_map_object_gives_a_shape_with_its_outline(tree, properties, inside, outside):
    body = tree.root.add_child(fw.StaticBody2D())
    body.add_child(fw.TiledObject(**properties).create_collision_shape())
    probes = [add(tree, fw.Area2D(), point, fw.CircleShape2D(radius=0.5)) for point in (inside, outside)]
    tree.step()
    assert [each.overlaps_body(body) for each in probes] == [True, False]
    assert fw.TiledObject(shape="point").create_collision_shape() is None


def test_a_map_object_with_no_tile_has_its_outline_as_its_only_shape():
    (node,) = fw.TiledObject(shape="rectangle", size=fw.Vector2(40, 20)).create_collision_shapes()
    assert node.shape.size == (40, 20) and fw.TiledObject(shape="point").create_collision_shapes() == []


def test_collision_shapes_can_be_shown_and_hidden(tree, driver):
    tree.root.clear_color, seen = fw.Color.BLACK, []
    world = wall(tree, 20, 30, 40, 50).get_world_2d()
    for is_shown in True, False:
        world.debug_collisions = is_shown
        driver.step()
        seen.append(driver.screenshot().getbbox())
    assert seen == [pytest.approx((20, 30, 60, 80), abs=2), None]
