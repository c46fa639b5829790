import math

import pytest
from PIL import Image
from pytest import approx

import framework as fw
from tests.support.physics import Runner, add, box, heard

BLOCK, RAMP, LEDGE, GRASS = [(column, 0) for column in range(4)]
FLIP_H = fw.TileSetAtlasSource.TRANSFORM_FLIP_H


def make_layer(*rows, **properties):
    source = fw.TileSetAtlasSource(texture=Image.new("RGBA", (64, 16), "brown"))
    tiles = fw.TileSet()
    tiles.add_source(source)
    source.get_tile_data(BLOCK).collision_polygons = [[(-8, -8), (8, -8), (8, 8), (-8, 8)]]
    source.get_tile_data(RAMP).collision_polygons = [[(-8, 8), (8, -8), (8, 8)]]
    source.get_tile_data(LEDGE).collision_polygons = [[(-8, -8), (8, -8), (8, -4), (-8, -4)]]
    source.get_tile_data(LEDGE).one_way = True
    layer = fw.TileMapLayer(tile_set=tiles, **properties)
    marks = {"#": (BLOCK, 0), "/": (RAMP, 0), "`": (RAMP, FLIP_H), "-": (LEDGE, 0), ",": (GRASS, 0)}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark in marks:
                layer.set_cell((x, y), 0, *marks[mark])
    return layer


@pytest.mark.parametrize("shape", [box(12, 14), fw.CapsuleShape2D(radius=6, height=14)], ids=["box", "capsule"])
@pytest.mark.parametrize("run", [37, 120, 190])
def test_a_walk_over_a_hill_of_tiles_never_snags_or_lifts_off(tree, driver, shape, run):
    tree.root.add_child(make_layer("     /##`      ", ",,  /####`     ", "#" * 15))
    hero = add(tree, Runner(floor_snap_length=8, floor_constant_speed=True), (8, 20), shape)
    driver.step(20)
    hero.run, heights = run, []
    while hero.position.x < 200:
        driver.step()
        assert hero.is_on_floor_only() and hero.get_real_velocity().x > run * 0.6
        heights.append(hero.position.y)
    assert -7.1 - run / 60 < min(heights) < -7  # as in Godot, the tick that reaches the crest goes straight on
    assert heights[-1] == approx(25, abs=0.1)


def test_a_collision_names_the_layer_and_the_cell_and_erasing_it_takes_effect(tree, driver):
    layer = tree.root.add_child(make_layer("", "###", "", "", "---"))
    hero = add(tree, Runner(), (24, 0), box(10, 10))
    driver.step(20)
    hit = hero.get_slide_collision(0)
    assert hit.get_collider() is layer and layer.get_coords_for_body_rid(hit.get_collider_rid()) == (1, 1)
    layer.erase_cell((1, 1))
    driver.step(30)
    assert hero.position.y == approx(59, abs=0.1)
    hero.position, hero.velocity = (24, 90), (0, -300)
    driver.step(60)
    assert hero.position.y == approx(59, abs=0.1)


def test_its_settings_take_effect_at_once(tree):
    layer = tree.root.add_child(make_layer("#,"))
    space = layer.get_world_2d().direct_space_state

    def solid():
        points = (fw.PhysicsPointQueryParameters2D(position=(x, 8), collision_mask=1) for x in (8, 24))
        return [bool(space.intersect_point(point)) for point in points]

    assert solid() == [True, False]
    layer.every_tile_collides = True
    for name, off, on in [("enabled", False, True), ("collision_enabled", False, True), ("collision_layer", 2, 3)]:
        layer.set(name, off)
        assert solid() == [False, False]
        layer.set(name, on)
        assert solid() == [True, True]
    layer.position = (16, 0)
    assert solid() == [False, True]


def test_rays_meet_a_turned_and_scaled_layer(tree):
    layer = tree.root.add_child(make_layer("", "  #", rotation=math.pi / 2, scale=(2, 2), position=(500, 0)))
    ray = fw.PhysicsRayQueryParameters2D.create((-1e6, 80), (1e6, 80))
    hit = layer.get_world_2d().direct_space_state.intersect_ray(ray)
    assert hit["position"] == approx((436, 80)) and hit["rid"] == (2, 1)


def test_a_long_ray_finds_a_tile_that_was_placed_late(tree, driver):
    layer = tree.root.add_child(make_layer("#"))
    ray, space = fw.PhysicsRayQueryParameters2D.create((24, 24), (1e6, 1e6)), layer.get_world_2d().direct_space_state
    assert space.intersect_ray(ray) == {}
    layer.set_cell((900, 900), 0, BLOCK)
    assert space.intersect_ray(ray)["position"] == approx((14400, 14400))


def test_areas_notice_it_once_and_follow_its_cells(tree, driver):
    layer = tree.root.add_child(make_layer("##"))
    log = heard(add(tree, fw.Area2D(), (16, 8), box(20, 4)), "body_entered", "body_exited")
    for cell in [(5, 5), (0, 0), (1, 0)]:
        assert len(log) < 2
        layer.erase_cell(cell)
        driver.step()
    layer.set_cell((0, 0), 0, BLOCK)
    driver.step()
    layer.free()
    assert log == [("body_entered", layer), ("body_exited", layer)] * 2


def test_rigid_bodies_rest_on_it_and_fall_when_their_tile_goes(tree, driver):
    layer = tree.root.add_child(make_layer("", "###"))
    crate = add(tree, fw.RigidBody2D(), (24, 0), box(10, 10))
    driver.step(90)
    assert crate.sleeping and crate.position.y == approx(11, abs=0.3)
    layer.erase_cell((1, 1))
    driver.step(30)
    assert crate.position.y > 100


def test_a_path_goes_round_its_solid_tiles(tree):
    layer = make_layer(",#,", ",-,", position=(100, 0))
    path = fw.AStarGrid2D.from_tile_map_layer(layer).get_point_path((0, 0), (2, 0))
    assert path == [(108, 8), (108, 24), (124, 24), (140, 24), (140, 8)]


@pytest.mark.parametrize("rotation", [0.0, 2.0])
def test_a_still_area_hears_of_the_tiles_that_change_under_it(rotation):
    tree, tiles = fw.SceneTree(), fw.TileSet()
    tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGBA", (16, 16))))
    tiles.get_source(0).get_tile_data((0, 0)).collision_polygons = [[(-8, -8), (40, -8), (40, 8), (-8, 8)]]
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles, rotation=rotation, scale=(2, 2)))
    area = add(tree, fw.Area2D(), layer.to_global(layer.map_to_local((7, 5))), box(4, 4))
    log = heard(area, "body_entered", "body_exited")
    tree.step()
    layer.set_cell((5, 5), 0, (0, 0))
    tree.step()
    assert log == [("body_entered", layer)]
    assert layer.get_solid_cells() == [(5, 5)] and type(layer.get_solid_cells()[0]) is fw.Vector2i
    layer.erase_cell((5, 5))
    tree.step()
    assert log[1:] == [("body_exited", layer)]
