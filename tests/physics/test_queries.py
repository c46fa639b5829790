import math
import random

import pytest
from pytest import approx

import framework as fw
from tests.support.physics import add, box, heard, polygon, wall


@pytest.fixture
def space(tree):
    return tree.service(fw.World2D).direct_space_state


def ray(start, end, **options):
    return fw.PhysicsRayQueryParameters2D(from_=start, to=end, **options)


def colliders(results):
    return [each["collider"] for each in results]


def test_a_ray_finds_the_nearest_thing_that_it_may(tree, space):
    far = add(tree, fw.StaticBody2D(collision_layer=2), (5000, 0), fw.CircleShape2D(radius=10))
    near, area = wall(tree, 100, -10, 10, 20), wall(tree, 50, -10, 10, 20, fw.Area2D)
    line = (0, 0), (1e7, 0)
    hit = {"collider": near, "rid": near.get_rid(), "shape": 0, "position": (100, 0), "normal": (-1, 0)}
    assert space.intersect_ray(ray(*line)) == hit
    assert space.intersect_ray(ray(*line, exclude=[near]))["position"] == approx((4990, 0))
    assert space.intersect_ray(ray(*line, collision_mask=2))["collider"] is far
    assert space.intersect_ray(ray(*line, collide_with_areas=True))["collider"] is area
    assert space.intersect_ray(ray((0, 0), (99, 0))) == space.intersect_ray(ray((0, 0), (0, 0))) == {}
    assert space.intersect_ray(ray((0, 0), (100, 0)))["collider"] is near


def test_a_ray_hits_seams_lines_and_the_surface_that_it_starts_on(tree, space):
    wall(tree, 0, 0, 16, 16), wall(tree, 16, 0, 16, 16)
    add(tree, fw.StaticBody2D(), (100, 0), fw.SegmentShape2D(a=(-10, 0), b=(10, 0)))
    for start in [(16, -50), (8, 0), (100, -5)]:
        hit = space.intersect_ray(ray(start, (start[0], 50)))
        assert (hit["position"], hit["normal"]) == ((start[0], 0), (0, -1))
    assert space.intersect_ray(ray((8, 0), (8, -50))) == {}


def test_a_ray_leaves_the_shape_that_it_starts_in(tree, space):
    bend = polygon(tree, [(0, 0), (100, 0), (100, 100), (80, 100), (80, 20), (0, 20)])
    assert space.intersect_ray(ray((5, 5), (200, 10))) == {}
    hit = space.intersect_ray(ray((5, 5), (200, 10), hit_from_inside=True))
    assert (hit["collider"], hit["position"], hit["normal"]) == (bend, (5, 5), (0, 0))


def test_points_agree_with_the_outline_of_a_random_concave_polygon(tree, space):
    rng = random.Random(4)
    corners = [fw.Vector2.from_angle(math.tau * i / 60) * rng.uniform(20, 100) for i in range(60)]
    star = polygon(tree, corners)
    for _ in range(300):
        point = fw.Vector2(rng.uniform(-100, 100), rng.uniform(-100, 100))
        winding = sum((corners[i - 1] - point).angle_to(corners[i] - point) for i in range(60))
        found = space.intersect_point(fw.PhysicsPointQueryParameters2D(position=point))
        assert colliders(found) == [star] * (abs(winding) > 1)


def test_shape_queries(tree, space):
    first, second = wall(tree, 30, -10, 10, 20), wall(tree, 60, -10, 10, 20)
    query = fw.PhysicsShapeQueryParameters2D(shape=fw.CircleShape2D(radius=10))
    assert (space.intersect_shape(query), space.cast_motion(query), space.get_rest_info(query)) == ([], (1, 1), {})
    query.motion = (100, 0)
    assert colliders(space.intersect_shape(query)) == [first, second]
    assert colliders(space.intersect_shape(query, max_results=1)) == [first]
    assert space.cast_motion(query) == approx((0.2, 0.2), abs=1e-5)
    query.motion, query.margin = (0, 0), 25
    info = space.get_rest_info(query)
    assert (info["collider"], info["point"], info["normal"]) == (first, (30, 0), (-1, 0))


def test_a_ray_node_looks_each_tick_past_its_parent(tree, driver):
    floor, hero = wall(tree, -50, 40, 100, 10), add(tree, fw.CharacterBody2D(), (0, 0), box(20, 20))
    feeler = hero.add_child(fw.RayCast2D(position=(0, -30), target_position=(0, 100)))
    assert not feeler.is_colliding()
    driver.step()
    assert (feeler.get_collider(), feeler.get_collision_point()) == (floor, (0, 40))
    hero.rotation = math.pi / 2
    feeler.force_raycast_update()
    assert not feeler.is_colliding()
    hero.rotation = 0
    feeler.add_exception(floor)
    driver.step()
    assert not feeler.is_colliding()
    feeler.clear_exceptions()
    driver.step()
    floor.free()
    assert feeler.get_collider() is None


class Clickable(fw.Area2D):
    clicks = 0
    is_greedy = False

    def _input_event(self, viewport, event, shape_idx):
        if event.is_pressed():
            self.clicks += 1
            if self.is_greedy:
                viewport.set_input_as_handled()


def test_clicks_reach_areas_front_first_after_unhandled_input(tree, driver):
    back, front = (add(tree, Clickable(), (100, 100), box(50, 50)) for _ in range(2))
    driver.click((100, 100))
    driver.click((10, 10))
    assert (back.clicks, front.clicks) == (1, 1)
    front.is_greedy = True
    driver.click((100, 100))
    assert (back.clicks, front.clicks) == (1, 2)
    front.hide()
    driver.click((100, 100))
    assert (back.clicks, front.clicks) == (2, 2)

    class Taker(fw.Node):
        def _unhandled_input(self, event):
            self.get_viewport().set_input_as_handled()

    tree.root.add_child(Taker())
    driver.click((100, 100))
    assert back.clicks == 2


def test_picking_follows_the_camera_but_not_on_a_canvas_layer(tree, driver):
    tree.root.add_child(fw.Camera2D(position=(1000, 1000)))
    world = add(tree, Clickable(), (1000, 1000), box(10, 10))
    hud = add(tree.root.add_child(fw.CanvasLayer()), Clickable(), (400, 300), box(10, 10))
    body = add(tree, fw.StaticBody2D(), (1000, 1000), box(10, 10))
    log = heard(body, "input_event")
    driver.step()
    driver.click((400, 300))
    assert (world.clicks, hud.clicks, log) == (1, 1, [])
    body.input_pickable = True
    driver.move_mouse((401, 300))
    assert [entry[1:4:2] for entry in log] == [(tree.root, 0)]


def test_hover_follows_the_pointer_the_area_and_the_ui(tree, driver):
    area = add(tree, fw.Area2D(), (100, 100), box(100, 100))
    tree.root.add_child(fw.Panel(position=(120, 0), size=(100, 200)))
    log = heard(area, "mouse_entered", "mouse_exited")
    driver.move_mouse((100, 100))
    driver.move_mouse((130, 100))
    assert log == [("mouse_entered",), ("mouse_exited",)]
    driver.move_mouse((100, 100))
    area.position = (500, 500)
    driver.step()
    assert log == [("mouse_entered",), ("mouse_exited",)] * 2


def test_a_slow_ray_sees_every_change_around_it():
    tree = fw.SceneTree()
    ray, ground = tree.root.add_child(fw.RayCast2D()), wall(tree, -500, 40, 1000, 10)

    def seen():
        for _ in range(3):
            ray.position += (0.5, 0)
            tree.step()
        return ray.get_collider()

    assert seen() is ground
    shelf = wall(tree, -50, 30, 100, 2)
    assert seen() is shelf
    lift = wall(tree, 200, 20, 100, 2, fw.AnimatableBody2D)
    assert seen() is shelf
    lift.position = (0, 20)
    assert seen() is lift
    ray.add_exception(lift)
    assert seen() is shelf
    shelf.free()
    area = wall(tree, -50, 10, 100, 2, fw.Area2D)
    assert seen() is ground
    ray.collide_with_areas = True
    assert seen() is area
    ray.position = (0, 11)
    assert seen() is ground
    ray.hit_from_inside = True
    assert seen() is area


@pytest.mark.parametrize("spread", [40, 3000, 1e13])
def test_points_find_every_box_however_they_are_spread(spread):
    tree, rng = fw.SceneTree(), random.Random(1)
    space, boxes = tree.service(fw.World2D).direct_space_state, {}
    for turn in range(600):
        if turn < 250 or turn > 500:
            size = rng.choice([4, 60, 900])
            boxes[add(tree, fw.StaticBody2D(), (0, 0), box(size, size))] = size
        elif len(boxes) > 5:
            boxes.popitem()[0].free()
        moved = rng.choice(list(boxes))
        moved.position = (rng.uniform(-spread, spread), rng.uniform(-spread, spread))
        found = space.intersect_point(fw.PhysicsPointQueryParameters2D(position=moved.position), 999)
        around = [each for each, size in boxes.items() if max((each.position - moved.position).abs()) <= size / 2]
        assert [each["collider"] for each in found] == around
