import gc
import weakref
from math import inf, pi
from random import Random

import numpy as np
import pytest

import framework as fw
from framework import Vector3
from tests.support.queries import holding, overlapping, ray_hit


@pytest.fixture
def space(tree):
    return tree.service(fw.World3D).direct_space_state


def body(tree, shape=None, kind=fw.StaticBody3D, **properties):
    return tree.root.add_child(kind(shape or fw.BoxShape3D(), **properties))


def test_a_ray_finds_the_nearest_and_obeys_its_filters(tree, space):
    far, near = body(tree, position=(0, 0, -9), collision_layer=2), body(tree, fw.SphereShape3D(), position=(0, 0, -5))
    area = body(tree, kind=fw.Area3D, position=(0, 0, -2))
    ray = (0, 0, 0), (0, 0, -20)
    assert ray_hit(space, *ray) == {"position": (0, 0, -4.5), "normal": Vector3.BACK, "collider": near, "shape": 0}
    assert ray_hit(space, *ray, exclude=[near])["collider"] is far
    assert ray_hit(space, *ray, collision_mask=2)["collider"] is far
    assert ray_hit(space, *ray, collide_with_areas=True)["collider"] is area
    assert ray_hit(space, (0, 0, 0), (0, 0, -4)) == {}
    assert ray_hit(space, (0, 0, -5), (0, 0, -20))["collider"] is far  # it starts inside the ball
    assert ray_hit(space, (0, 0, -9), (0, 0, -9)) == {}
    with pytest.raises(ValueError, match="finite"):
        ray_hit(space, (0, 0, 0), (0, 0, -inf))


def test_queries_see_every_change_at_once(tree, space):
    parent, shape = tree.root.add_child(fw.Node3D()), fw.BoxShape3D()
    box = parent.add_child(fw.StaticBody3D(shape))
    assert holding(space, (0.4, 0, 0)) == [box]
    parent.position = (50, 0, 0)
    assert holding(space, (0.4, 0, 0)) == []
    shape.size = (8, 1, 1)
    assert holding(space, (53, 0, 0)) == [box]
    parent.rotate_y(pi / 4)
    assert (holding(space, (52, 0, -2)), holding(space, (52, 0, 2))) == ([box], [])
    box.get_child(0).disabled = True
    assert holding(space, (50, 0, 0)) == []
    box.get_child(0).disabled = False
    assert holding(space, (50, 0, 0)) == [box]
    box.free()
    assert holding(space, (50, 0, 0)) == []


def test_searching_agrees_with_trying_every_body(tree, space):
    random = Random(2)

    def spread(reach):
        return Vector3(*(random.uniform(-reach, reach) for _ in range(3)))

    alone = {}
    for _ in range(120):
        size = spread(random.choice([2, 2, 8, 30])).abs()
        shape = fw.BoxShape3D(size=size) if random.random() < 0.7 else fw.SphereShape3D(radius=size.x / 3)
        place, own_tree = {"position": spread(20), "rotation": spread(3)}, fw.SceneTree()
        alone[body(tree, shape, **place)] = body(own_tree, shape, **place).get_world_3d().direct_space_state
    hits = 0
    for _ in range(60):
        start, end, probe = spread(30), spread(30), fw.SphereShape3D(radius=random.uniform(1, 6))
        distances = [
            start.distance_to(hit["position"]) for each in alone.values() if (hit := ray_hit(each, start, end))
        ]
        hit = ray_hit(space, start, end)
        assert (start.distance_to(hit["position"]) if hit else None) == min(distances, default=None)
        if hit:
            hits += 1
            assert hit["collider"] in holding(space, hit["position"] - hit["normal"] * 1e-4)
            assert hit["collider"] not in holding(space, hit["position"] + hit["normal"] * 1e-4)
        touched = {node for node, each in alone.items() if overlapping(each, probe, start)}
        assert set(overlapping(space, probe, start)) == touched
    assert hits > 20


def test_hits_name_the_shape_and_stop_at_max_results(tree, space):
    pair = body(tree, position=(0, 0, -5))
    pair.add_child(fw.Node3D())
    pair.add_child(fw.CollisionShape3D(shape=fw.BoxShape3D(), position=(0, 0, 0.75)))
    inside = fw.PhysicsPointQueryParameters3D(position=(0, 0, -4.6))
    assert sorted(each["shape"] for each in space.intersect_point(inside)) == [0, 1]
    assert len(space.intersect_point(inside, max_results=1)) == 1
    assert ray_hit(space, (0, 0, 0), (0, 0, -9))["shape"] == 1
    pair.get_child(0).free()
    hit = ray_hit(space, (0, 0, -4), (0, 0, -9), hit_from_inside=True)
    assert hit == {"collider": pair, "shape": 0, "position": (0, 0, -4), "normal": Vector3.ZERO}
    with pytest.raises(TypeError, match="takes a PhysicsRayQueryParameters3D"):
        space.intersect_ray(inside)


@pytest.mark.parametrize("mover", [fw.BoxShape3D, fw.SphereShape3D])
@pytest.mark.parametrize("obstacle", [fw.BoxShape3D, fw.SphereShape3D])
def test_a_shape_is_cast_along_its_motion(tree, space, mover, obstacle):
    wall, around = body(tree, obstacle(), position=(5, 0, 0)), body(tree)
    query = fw.PhysicsShapeQueryParameters3D(shape=mover(), motion=(10, 0, 0), margin=0.5)
    safe, unsafe = space.cast_motion(query)
    assert safe == pytest.approx(0.35) and safe < unsafe < 0.351
    assert {each["collider"] for each in space.intersect_shape(query)} == {wall, around}
    query.motion = 3, 0, 0
    assert space.cast_motion(query) == (1, 1)


def test_a_ray_down_a_seam_does_not_slip_through(tree, space):
    body(tree, position=(0.5, 0, 0)), body(tree, position=(-0.5, 0, 0))
    assert ray_hit(space, (0, 5, 0), (0, -5, 0))["position"] == (0, 0.5, 0)


def test_voxels_answer_as_their_boxes_would(tree, space):
    cells, boxes, random = np.random.default_rng(0).random((6, 5, 7)) < 0.15, fw.SceneTree(), Random(0)
    body(tree, fw.VoxelShape3D(cells=cells, cell_size=0.5), position=(-3, 1, 0), scale=(4, 4, 4))
    for cell in np.argwhere(cells).tolist():
        body(boxes, fw.BoxShape3D(size=(2, 2, 2)), position=Vector3(*cell) * 2 + Vector3(-2, 2, 1))
    other = boxes.service(fw.World3D).direct_space_state
    for _ in range(200):
        start, end = (Vector3(*(random.uniform(-6, 16) for _ in range(3))) for _ in range(2))
        ours, theirs = ray_hit(space, start, end), ray_hit(other, start, end)
        assert (ours and (round(start.distance_to(ours["position"]), 6), ours["normal"])) == (
            theirs and (round(start.distance_to(theirs["position"]), 6), theirs["normal"])
        )
        assert bool(overlapping(space, fw.BoxShape3D(), end)) == bool(overlapping(other, fw.BoxShape3D(), end))
    cells[:] = False
    assert overlapping(space, fw.BoxShape3D(size=(99, 99, 99)), Vector3.ZERO) == []


def test_voxels_refuse_to_turn(tree, space):
    body(tree, fw.VoxelShape3D(cells=np.ones((1, 1, 1))), rotation=(0, 1, 0))
    with pytest.raises(ValueError, match="cannot be turned"):
        holding(space, Vector3.ZERO)


def test_a_ray_cast_node_skips_its_parent(tree):
    floor, walker = body(tree, position=(0, -2, 0)), body(tree)
    ray = walker.add_child(fw.RayCast3D(position=(0, 2, 0), target_position=(0, -9, 0)))
    tree.step()
    assert (ray.get_collider(), ray.get_collision_point(), ray.get_collision_normal()) == (
        floor,
        (0, -1.5, 0),
        (0, 1, 0),
    )
    ray.add_exception(floor)
    tree.step()
    assert not ray.is_colliding()


def listen(area):
    log = []
    for name in ("body_entered", "body_exited", "area_entered", "area_exited"):
        getattr(area, name).connect(lambda node, name=name: log.append((name, node)))
    return log


@pytest.mark.parametrize(
    "leave",
    [
        lambda area, visitor: visitor.translate(Vector3(5, 0, 0)),
        lambda area, visitor: area.translate(Vector3(5, 0, 0)),
        lambda area, visitor: visitor.queue_free(),
        lambda area, visitor: area.queue_free(),
        lambda area, visitor: visitor.get_child(0).free(),
        lambda area, visitor: visitor.set("collision_layer", 2),
        lambda area, visitor: area.set("collision_mask", 2),
        lambda area, visitor: area.set("monitoring", False),
        lambda area, visitor: area.get_child(0).shape.set("radius", 0.1),
    ],
)
@pytest.mark.parametrize("kind", [fw.CharacterBody3D, fw.Area3D])
def test_every_entry_has_one_exit(tree, driver, kind, leave):
    visitor = body(tree, kind=kind, position=(9, 0, 0))
    area = body(tree, fw.SphereShape3D(radius=1), fw.Area3D)
    log, word = listen(area), "area" if kind is fw.Area3D else "body"
    driver.step(2)
    visitor.position = (1, 0, 0)
    driver.step(2)
    assert area.get_overlapping_bodies() + area.get_overlapping_areas() == [visitor]
    leave(area, visitor)
    driver.step(2)
    assert log == [(f"{word}_entered", visitor), (f"{word}_exited", visitor)]


def test_a_handler_may_free_things_and_they_are_collected(tree):
    coins = [body(tree, kind=fw.Area3D) for _ in range(3)]
    walker, taken = body(tree, kind=fw.CharacterBody3D), []
    for coin in coins:
        coin.body_entered.connect(lambda node: (taken.append(1), [each.free() for each in coins]))
    tree.step()
    gone = [weakref.ref(each) for each in (*coins, walker)]
    walker.free(), coins.clear()
    del coin, walker
    gc.collect()
    assert (taken, [each() for each in gone]) == ([1], [None] * 4)
