import random
from itertools import product

import pytest
from pytest import approx

import framework as fw
from tests.support.physics import add, box

SHAPES = {"tile_shape": fw.TileShape.ISOMETRIC, "tile_layout": fw.TileLayout.DIAMOND_DOWN}


def solid_layer(tree, cells, **grid):
    tiles = fw.TileSet(tile_size=(32, 16), sources=[fw.TileSetAtlasSource()], **grid)
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles, every_tile_collides=True))
    for cell in cells:
        layer.set_cell(cell, 0, (0, 0))
    return layer


@pytest.mark.parametrize(("shape", "layout", "axis"), list(product((1, 2, 3), (0, 1, 3, 5), (0, 1))))
def test_a_solid_cell_is_exactly_where_local_to_map_finds_it(tree, shape, layout, axis):
    chance = random.Random(0)
    cells = {cell for cell in product(range(-6, 6), repeat=2) if chance.random() < 0.5}
    layer = solid_layer(tree, cells, tile_shape=shape, tile_layout=layout, tile_offset_axis=axis)
    layer.position, layer.rotation = (500, 7), 0.3
    space = layer.get_world_2d().direct_space_state
    for _ in range(60):
        point = fw.Vector2(chance.uniform(-90, 90), chance.uniform(-50, 50))
        hits = space.intersect_point(fw.PhysicsPointQueryParameters2D(position=layer.to_global(point)))
        assert {layer.get_coords_for_body_rid(hit["rid"]) for hit in hits} == {layer.local_to_map(point)} & cells


def test_a_long_ray_finds_a_far_cell_and_an_area_hears_of_an_edit(tree, driver):
    layer = solid_layer(tree, [(200, -90)], **SHAPES)
    middle, space = layer.map_to_local((200, -90)), layer.get_world_2d().direct_space_state
    hit = space.intersect_ray(fw.PhysicsRayQueryParameters2D.create((-5000, -5000), middle))
    assert layer.get_coords_for_body_rid(hit["rid"]) == (200, -90)
    area = add(tree, fw.Area2D(), layer.map_to_local((-40, 70)), box(2, 2))
    driver.step(2)
    layer.set_cell((-40, 70), 0, (0, 0))
    driver.step(2)
    assert area.overlaps_body(layer)


def test_a_character_slides_along_an_isometric_wall_with_no_seams(tree):
    solid_layer(tree, [(x, 1) for x in range(-5, 40)], **SHAPES)
    hero = add(tree, fw.CharacterBody2D(motion_mode=fw.MotionMode.FLOATING), (16, 0), fw.CircleShape2D(radius=5))
    for _ in range(100):
        hero.velocity = fw.Vector2(60, 240)
        hero.move_and_slide()
        assert not hero.is_on_wall() or hero.get_wall_normal() == approx(fw.Vector2(1, -2).normalized(), abs=1e-3)
    assert hero.position.x > 200


def test_a_ball_rolls_down_isometric_cells_on_a_layer_that_moves(tree, driver):
    layer = solid_layer(tree, [(x, 1) for x in range(-5, 60)], **SHAPES)
    ball = add(tree, fw.RigidBody2D(), (16, 5), fw.CircleShape2D(radius=5))
    for _ in range(80):
        layer.position += fw.Vector2(0, -0.1)
        driver.step()
    cell = layer.local_to_map(layer.to_local(ball.position))
    assert cell.y == 0 and cell.x > 8


@pytest.mark.parametrize("layout", [fw.TileLayout.DIAMOND_DOWN, fw.TileLayout.DIAMOND_RIGHT])
def test_paths_run_through_the_middles_of_isometric_cells(tree, layout):
    layer = solid_layer(tree, [(-1, -1), (1, 0), (3, 3)], tile_shape=fw.TileShape.ISOMETRIC, tile_layout=layout)
    layer.position, layer.scale = (100, 7), (2, 2)
    grid = fw.AStarGrid2D.from_tile_map_layer(layer)
    cells, points = grid.get_id_path((0, 0), (2, 0)), grid.get_point_path((0, 0), (2, 0))
    assert len(cells) == 5 and points == [layer.to_global(layer.map_to_local(cell)) for cell in cells]
    assert [grid.get_id_at(point + fw.Vector2(30, 0)) for point in points] == cells
    layer.tile_set.tile_shape = fw.TileShape.HEXAGON
    with pytest.raises(ValueError, match="square cells, or isometric"):
        fw.AStarGrid2D.from_tile_map_layer(layer)
