"""Tiles that are given their collision and data one call at a time, as in Godot."""

import pytest

import framework as fw
from tests.support.physics import add, box

TOP = [(-8, -8), (8, -8), (8, -4), (-8, -4)]
BOTTOM = [(-8, 4), (8, 4), (8, 8), (-8, 8)]


@pytest.fixture
def tile(tree):
    source, tiles = fw.TileSetAtlasSource(texture=fw.GradientTexture2D()), fw.TileSet()
    tree.root.add_child(fw.TileMapLayer(tile_set=tiles)).set_cell((0, 0), tiles.add_source(source), (0, 0))
    return source.create_tile((0, 0))


@pytest.mark.parametrize(("is_ledge", "top"), [(False, 16), (True, 4)])
def test_one_of_a_placed_tiles_polygons_can_be_a_ledge(tree, tile, is_ledge, top):
    for index, points in enumerate([TOP, BOTTOM]):
        tile.add_collision_polygon(0)
        tile.set_collision_polygon_points(0, index, points)
    tile.set_collision_polygon_one_way(0, 1, is_ledge)
    assert tile.get_collision_polygons_count(0) == 2
    assert [tile.is_collision_polygon_one_way(0, index) for index in (0, 1)] == [False, is_ledge]
    body = add(tree, fw.CharacterBody2D(), (8, 40), box(2, 2))
    body.move_and_collide((0, -100))
    assert body.position.y - 1 == pytest.approx(top, abs=0.1)


def test_a_tile_has_the_custom_data_that_it_was_given_even_none(tile):
    tile.set_custom_data("owner", None)
    assert tile.has_custom_data("owner") and not tile.has_custom_data("damage")
