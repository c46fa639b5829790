"""What physics keeps of a node, while it lives and after it is freed."""

import copy
import gc
import weakref
from dataclasses import dataclass

import pytest
from PIL import Image

import framework as fw
from tests.support.physics import Runner, add, box, heard, wall

pytestmark = pytest.mark.usefixtures("small_heap")


@pytest.fixture
def tree():
    """With the collector at rest, so that only counting frees anything."""
    while gc.collect():
        pass
    gc.disable()
    yield fw.SceneTree()
    gc.enable()


def tile_layer():
    tiles = fw.TileSet()
    tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGBA", (16, 16))))
    layer = fw.TileMapLayer(tile_set=tiles, every_tile_collides=True)
    layer.set_cell((0, 0), 0, (0, 0))
    return layer


KINDS = [fw.Area2D, fw.StaticBody2D, fw.AnimatableBody2D, Runner, fw.RayCast2D, tile_layer]


@pytest.mark.parametrize("kind", KINDS)
def test_a_freed_node_goes_at_once_whatever_it_has_met(tree, kind):
    level = tree.root.add_child(fw.Node2D(position=(1, 0)))
    ground = wall(level, -100, 12, 200, 10, fw.AnimatableBody2D)
    add(level, fw.Area2D(), (0, 0), box(90, 90))
    rider, ray = add(level, Runner(), (0, -30), box(8, 8)), level.add_child(fw.RayCast2D(position=(4, -20)))
    node = add(level, kind(), (0, 0), box(20, 20))
    if isinstance(node, fw.PhysicsBody2D):
        node.add_collision_exception_with(wall(level, 500, 0, 5, 5))
        node.test_move(node.global_transform, (0, 50))
        node.move_and_collide((0, 1))
    fw.Driver(tree).step(40)
    assert ray.is_colliding() and rider.is_on_floor()
    references = weakref.ref(node), weakref.ref(node.get_child(0))
    gc.collect()

    node.free()
    del node

    assert [each() for each in references] == [None, None] and gc.collect() == 0
    ground.position += (1, 0)
    fw.Driver(tree).step(2)


def test_a_body_lets_go_of_a_freed_shape(tree):
    body = wall(tree, 0, 0, 10, 10)
    body.move_and_collide((0, 0))
    shape = weakref.ref(body.get_child(0))
    shape().free()
    assert shape() is None


def test_an_exception_ends_with_either_node(tree):
    one, other, ray = wall(tree, 0, 0, 9, 9), wall(tree, 0, 0, 9, 9), tree.root.add_child(fw.RayCast2D())
    one.add_collision_exception_with(other)
    ray.add_exception(other)
    gone = weakref.ref(other)
    other.free()
    del other
    assert gone() is None and one.get_collision_exceptions() == []


def test_a_collision_outlives_what_was_hit(tree):
    other = add(tree, fw.CharacterBody2D(), (30, 0), box(10, 10))
    collision = add(tree, fw.CharacterBody2D(), (0, 0), box(10, 10)).move_and_collide((50, 0))
    other.free()
    assert collision.get_collider_velocity() == (0, 0) and collision.get_position() == (25, 0)


def test_moving_and_turning_areas_leave_the_collector_nothing_new(tree):
    circle = fw.CircleShape2D(radius=5)
    areas = [add(tree, fw.Area2D(), (40 * index, 0), circle) for index in range(300)]
    for _ in range(3):  # the first moves set things up
        gc.collect()
        for area in areas:
            area.position += (0, 100)
            area.rotation += 0.5
        tree.step()
    assert len(gc.get_objects(0)) < 100


def test_nodes_that_compare_equal_are_told_apart(tree):
    @dataclass
    class Crate(fw.StaticBody2D):
        worth: int = 1

        def __len__(self):
            return 0

    near, far = wall(tree, 10, -5, 10, 10, Crate), wall(tree, 30, -5, 10, 10, Crate)
    area = add(tree, fw.Area2D(), (25, 0), box(30, 4))
    log, ray = heard(area, "body_entered"), near.add_child(fw.RayCast2D(position=(-15, 0), target_position=(60, 0)))
    space = tree.service(fw.World2D).direct_space_state
    tree.step()
    assert len(log) == 2 and ray.get_collider() is far
    assert space.intersect_ray(fw.PhysicsRayQueryParameters2D.create((0, 0), (60, 0), 1, [near]))["collider"] is far


def test_a_shape_is_a_resource(tree):
    shape = box(10, 10)
    area, log = add(tree, fw.Area2D(), (0, 0), shape), heard(shape, "changed")
    wall(tree, 20, 0, 5, 5)
    tree.step()
    for other in (shape.duplicate(), copy.deepcopy(shape)):
        other.size = (90, 90)
        assert other.get_rect().size == (90, 90)
    tree.step()
    assert not log and not area.has_overlapping_bodies()
    shape.size = (50, 50)
    tree.step()
    assert len(log) == 1 and area.has_overlapping_bodies()


@pytest.mark.parametrize("base", [fw.Area2D, fw.CollisionShape2D, fw.RayCast2D, fw.TileMapLayer])
def test_a_games_own_property_redraws_a_physics_node(base):
    class Gauge(base):
        level = fw.Property(0)

        def _draw(self):
            drawn.append(self.level)

    tree, drawn = fw.SceneTree(), []
    gauge = tree.root.add_child(Gauge())
    tree.step()
    gauge.level = 3
    tree.step()
    assert drawn == [0, 3]


def test_a_body_may_free_its_parent_as_it_leaves_and_then_query(tree):
    class Lid(fw.StaticBody2D):
        def _exit_tree(self):
            chest.position += (1, 0)
            chest.free()
            ray.force_raycast_update()

    chest, ray = tree.root.add_child(fw.Node2D()), tree.root.add_child(fw.RayCast2D())
    lid = chest.add_child(Lid())
    lid.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D()))
    tree.step()
    lid.queue_free()
    tree.step()
    assert not fw.is_instance_valid(lid) and not ray.is_colliding()


@pytest.mark.parametrize("kind", [fw.StaticBody2D, fw.AnimatableBody2D, fw.Area2D])
@pytest.mark.parametrize("frees_the_control", [False, True])
def test_a_layout_that_a_query_sets_off_may_free_a_body(tree, kind, frees_the_control):
    ray, row = tree.root.add_child(fw.RayCast2D(collide_with_areas=True)), tree.root.add_child(fw.HBoxContainer())
    slot = row.add_child(fw.Control())
    body = slot.add_child(kind())
    body.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D()))
    slot.resized.connect((slot if frees_the_control else body).free)
    slot.custom_minimum_size = (50, 50)
    ray.force_raycast_update()
    assert not fw.is_instance_valid(body) and not ray.is_colliding()
