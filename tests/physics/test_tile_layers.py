"""Tile sets with several physics layers, and the `TileMap` node."""

import gc
import pickle
import weakref

import pytest

import framework as fw
from tests.canvas.pictures import GREEN, RED, at, quarters
from tests.support.physics import add, box

SQUARE = [(-8, -8), (8, -8), (8, 8), (-8, 8)]
ROCK, RUBBER, BELT = (0, 0), (1, 0), (0, 1)


@pytest.fixture
def tiles():
    tiles = fw.TileSet(sources=[fw.TileSetAtlasSource(texture=quarters(16))])
    tiles.add_physics_layer()
    tiles.add_physics_layer()
    tiles.set_physics_layer_collision_layer(1, 0b11)
    tiles.set_physics_layer_collision_mask(1, 0)
    tiles.set_physics_layer_physics_material(1, fw.PhysicsMaterial(bounce=1))
    for coords, layer_id in {ROCK: 0, RUBBER: 1, BELT: 0}.items():
        data = tiles.get_source(0).get_tile_data(coords)
        data.add_collision_polygon(layer_id)
        data.set_collision_polygon_points(layer_id, 0, SQUARE)
    data.set_constant_linear_velocity(0, (60, 0))
    return tiles


def floor(tree, tiles, *row):
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles))
    for x, tile in enumerate(row):
        layer.set_cell((x, 4), 0, tile)
    return layer


def ray(node, x, mask=1):
    query = fw.PhysicsRayQueryParameters2D.create((x, 0), (x, 200), mask)
    return node.get_world_2d().direct_space_state.intersect_ray(query)


def run(tree, ticks):
    for _ in range(ticks):
        tree.step(1 / 60)


class Walker(fw.CharacterBody2D):
    def _physics_process(self, delta):
        self.velocity = 0, 100
        self.move_and_slide()


def test_each_physics_layer_has_its_own_bits_and_all_follow_the_node(tree, tiles):
    layer = floor(tree, tiles, ROCK, RUBBER)
    for height in 64, 70, 76:
        assert [ray(layer, x, mask).get("position") for x, mask in ((8, 1), (8, 2), (24, 2))] == [
            (8, height),
            None,
            (24, height),
        ]
        layer.position += 0, 6
    tiles.physics_layers = tiles.physics_layers[:1]
    layer.position = 0, 0
    assert not ray(layer, 24) and ray(layer, 8)["position"] == (8, 64)


def test_each_physics_layer_has_its_own_material(tree, tiles):
    floor(tree, tiles, ROCK, ROCK, RUBBER, RUBBER)
    balls = [add(tree, fw.RigidBody2D(), (x, 20), fw.CircleShape2D(radius=4)) for x in (16, 48)]
    run(tree, 30)
    assert balls[0].position.y > 58 and balls[1].position.y < 35


def test_an_area_and_a_body_meet_a_layer_once_across_its_physics_layers(tree, tiles):
    tiles.set_physics_layer_physics_material(1, None)
    layer, heard = floor(tree, tiles, ROCK, ROCK, *[RUBBER] * 8), []
    area = add(tree, fw.Area2D(), (8, 78), box(4, 4))
    body = add(tree, fw.RigidBody2D(contact_monitor=True, lock_rotation=True), (8, 60.2), box(8, 8))
    for node in area, body:
        node.body_entered.connect(heard.append)
        node.body_exited.connect(heard.append)
    for _ in range(50):
        area.position += 1, 0
        body.linear_velocity = 80, 0
        run(tree, 1)
    assert body.position.x > 40 and heard == [layer, layer]
    layer.free()
    assert len(heard) == 4


def test_only_the_belt_tiles_move_what_is_on_them(tree, tiles):
    floor(tree, tiles, *[BELT] * 3, *[ROCK] * 3, *[BELT] * 3, *[ROCK] * 3)
    walker, crate = add(tree, Walker(), (8, 40), box(4, 40)), add(tree, fw.RigidBody2D(), (104, 60), box(8, 8))
    run(tree, 20)
    assert walker.get_platform_velocity() == walker.get_last_slide_collision().get_collider_velocity() == (60, 0)
    run(tree, 90)
    assert 45 < walker.position.x < 53 and 138 < crate.position.x < 156


def test_a_tile_can_be_a_wheel_and_its_polygons_can_be_edited(tree, tiles):
    layer = floor(tree, tiles, ROCK)
    rock = layer.get_cell_tile_data((0, 4))
    rock.set_constant_angular_velocity(0, 2)
    rock.set_collision_polygon_one_way_margin(0, 0, 3)
    hit = add(tree, fw.CharacterBody2D(collision_layer=0), (8, 40), box(4, 4)).move_and_collide((0, 50))
    assert hit.get_collider_velocity() == pytest.approx((8 * rock.get_constant_angular_velocity(0), 0))
    assert rock.get_collision_polygon_points(0, 0) == SQUARE
    rock.remove_collision_polygon(0, 0)
    assert not ray(layer, 8)


@pytest.fixture
def stack(tree, tiles):
    node = tree.root.add_child(fw.TileMap(tile_set=tiles))
    node.add_layer(-1)
    node.set_cell(0, (0, 2), 0, ROCK)
    node.set_cell(1, (0, 2), 0, RUBBER)
    node.set_cell(-1, (2, 1), 0, RUBBER, fw.TileSetAtlasSource.TRANSFORM_FLIP_V)
    return node


def test_a_map_is_the_collider_and_knows_the_layer(stack):
    hit = ray(stack, 40)
    assert hit["collider"] is stack and stack.get_children() == []
    assert (stack.get_layer_for_body_rid(hit["rid"]), stack.get_coords_for_body_rid(hit["rid"])) == (1, (2, 1))
    stack.set_layer_enabled(1, False)
    assert not ray(stack, 40)


def test_a_maps_layers_can_be_moved_and_removed(stack, tree, driver):
    assert at(driver, (8, 40)) == GREEN
    stack.set_layer_name(0, "Rock")
    stack.move_layer(0, 2)
    assert (at(driver, (8, 40)), stack.get_layer_name(1)) == (RED, "Rock")
    stack.set_layer_z_index(0, 1)
    stack.set_layer_modulate(0, fw.Color.YELLOW)
    assert at(driver, (8, 40)) == GREEN
    stack.remove_layer(0)
    assert at(driver, (8, 40)) == RED and not ray(stack, 40)
    tree.root.remove_child(stack)
    tree.root.add_child(fw.Node2D(position=(5000, 0))).add_child(stack).position = -4968, 0
    assert at(driver, (40, 40)) == RED and ray(stack, 40)
    with pytest.raises(IndexError, match="1 layers, so there is no layer 1"):
        stack.erase_cell(1, (0, 0))


def test_a_maps_layers_are_drawn_in_order_among_sorted_nodes(stack, tree, driver):
    stack.reparent(tree.root.add_child(fw.Node2D(y_sort_enabled=True)))
    for _ in range(40):
        stack.add_layer(0)
        stack.set_cell(0, (0, 2), 0, ROCK)
    assert at(driver, (8, 40)) == GREEN


def test_a_maps_cells_are_asked_for_by_layer(stack):
    changes = []
    stack.changed.connect(lambda: changes.append(True))
    assert stack.get_used_rect() == fw.Rect2i(0, 1, 3, 2) and stack.get_used_cells_by_id(1, 0, ROCK) == []
    assert (stack.get_cell_source_id(0, (2, 1)), stack.get_cell_alternative_tile(1, (2, 1))) == (-1, 8192)
    flips = stack.is_cell_flipped_h, stack.is_cell_flipped_v, stack.is_cell_transposed
    assert [each(1, (2, 1)) for each in flips] == [False, True, False]
    stack.set_pattern(0, (9, 9), stack.get_pattern(1, [(2, 1)]))
    assert stack.get_cell_tile_data(0, (9, 9)).get_collision_polygons_count(1) == 1 and changes == [True]
    stack.clear_layer(0)
    assert stack.get_used_cells(0) == [] and stack.get_used_cells(1)
    stack.clear()
    assert stack.get_used_rect() == fw.Rect2i()


def test_a_maps_hooks_are_told_the_layer(tree, tiles):
    class Hollow(fw.TileMap):
        def _use_tile_data_runtime_update(self, layer, coords):
            return layer == 1

        def _tile_data_runtime_update(self, layer, coords, tile_data):
            tile_data.collision_polygons = []

    cells = [fw.TileCells({(x, 1): (0, *ROCK)}) for x in (0, 1)]
    node = tree.root.add_child(Hollow(tile_set=tiles, tile_map_data=cells))
    node.update_internals()
    assert ray(node, 8) and not ray(node, 24)


def test_a_map_is_copied_with_its_layers(stack):
    stack.set_layer_y_sort_enabled(1, True)
    stack.set_layer_y_sort_origin(1, 4)
    copy = stack.duplicate()
    stack.clear()
    for each in copy, pickle.loads(pickle.dumps(copy)):
        assert (each.get_used_cells(1), each.get_layer_y_sort_origin(1)) == ([(0, 2), (2, 1)], 4)
        assert stack.get_parent().add_child(each).get_used_rect().size == (3, 2) and ray(each, 40)["collider"] is each
        each.free()


def test_a_freed_map_is_in_no_cycle(tree, tiles, driver):
    node = tree.root.add_child(fw.TileMap(tile_set=tiles))
    node.set_layer_y_sort_enabled(0, True)
    node.set_cell(0, (0, 1), 0, ROCK)
    assert at(driver, (8, 24)) == RED
    gc.disable()
    try:
        references = weakref.ref(node), weakref.ref(node._fw_grids()[0])
        node.free()
        del node
        run(tree, 1)
        assert at(driver, (8, 24)) != RED and [each() for each in references] == [None, None]
    finally:
        gc.enable()
