import random

import pytest

import framework as fw
from framework.render.two_d.render_tree import RenderTree
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, bounds, quarters, solid, square

Atlas = fw.TileSetAtlasSource
H, V, T = Atlas.TRANSFORM_FLIP_H, Atlas.TRANSFORM_FLIP_V, Atlas.TRANSFORM_TRANSPOSE
COLORS, WHOLE = 0, 1


@pytest.fixture
def layer(add):
    tiles = fw.TileSet(tile_size=(8, 8))
    tiles.add_source(Atlas(texture=quarters(8)))
    tiles.add_source(Atlas(texture=quarters(4)))
    return add(fw.TileMapLayer(tile_set=tiles))


def test_cells_are_kept_and_found(layer):
    layer.set_cell((-1, 2), COLORS, (1, 0), H)
    layer.set_cell(fw.Vector2(3, 4), WHOLE, (0, 0))
    assert layer.get_cell_atlas_coords((-1, 2)) == (1, 0) and layer.get_cell_alternative_tile((-1, 2)) == H
    assert (layer.get_cell_source_id((0, 0)), layer.get_cell_tile_data((0, 0))) == (-1, None)
    assert (layer.get_used_rect(), layer.get_used_cells_by_id(WHOLE)) == (fw.Rect2(-1, 2, 5, 3), [(3, 4)])
    assert (layer.local_to_map((-0.5, 16)), layer.map_to_local((-1, 2))) == ((-1, 2), (-4, 20))
    layer.erase_cell((3, 4))
    assert layer.get_used_cells() == [(-1, 2)]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (((0, 0), 0, (2, 0)), "2 columns and 2 rows"),
        (((0, 0), 7, (0, 0)), "tile source"),
        (((0.5, 0),), "local_to_map"),
    ],
)
def test_a_tile_that_does_not_exist_is_refused(layer, cell, message):
    with pytest.raises(ValueError, match=message):
        layer.set_cell(*cell)


def test_edits_show_at_once(layer, driver):
    assert bounds(driver) is None
    layer.set_cell((1, 2), COLORS, (1, 0))
    assert (bounds(driver), at(driver, (8, 16))) == ((8, 16, 16, 24), GREEN)
    layer.set_cell((1, 2), COLORS, (1, 1))
    assert at(driver, (8, 16)) == WHITE
    layer.get_cell_tile_data((1, 2)).modulate = "red"
    assert at(driver, (8, 16)) == RED
    layer.enabled = False
    assert bounds(driver) is None
    layer.enabled = True
    assert at(driver, (8, 16)) == RED
    layer.clear()
    assert bounds(driver) is None


@pytest.mark.parametrize(
    ("flags", "top"),
    [
        (0, [RED, GREEN]),
        (H, [GREEN, RED]),
        (V, [BLUE, WHITE]),
        (T, [RED, BLUE]),
        (T | H, [BLUE, RED]),
        (T | V, [GREEN, WHITE]),
    ],
)
def test_flipped_tiles(layer, driver, flags, top):
    layer.set_cell((0, 0), WHOLE, (0, 0), flags)
    assert at(driver, (1, 1), (6, 1)) == top


def test_tiles_have_no_seams_and_only_those_near_the_view_are_sent(layer, add, tree, driver):
    for x in range(-100, 100):
        for y in range(-100, 100):
            layer.set_cell((x, y), COLORS, (1, 0))
    camera = add(fw.Camera2D(zoom=(1.37, 1.37), ignore_rotation=False))
    for step in range(8):
        camera.position, camera.rotation = (step * 171.3 - 600, step * 99.7 - 400), step % 2 * 0.4
        assert driver.screenshot().getcolors() == [(8000, GREEN)]
        assert len(tree.service(RenderTree).queue.instances) <= 9 * 256


def test_an_animated_tile_runs_and_rests_while_paused(layer, tree, driver):
    layer.tile_set.get_source(COLORS).set_tile_animation((0, 0), [((0, 0), 0.25), ((0, 1), 0.5)])
    layer.set_cell((0, 0), COLORS, (0, 0))
    assert [driver.wait(0.2) or at(driver, (4, 4)) for _ in range(4)] == [RED, BLUE, BLUE, RED]
    tree.paused = True
    assert (driver.wait(0.3) or at(driver, (4, 4))) == RED


def test_tall_tiles_sort_by_y_with_characters(layer, tree, driver):
    pillars = layer.tile_set.add_source(Atlas(texture=solid(GREEN, 8, 40), texture_region_size=(8, 40)))
    layer.y_sort_enabled = True
    layer.set_cell((2, 2), pillars, (0, 0))
    hero = layer.add_child(square(RED, (20, 18)))
    assert at(driver, (20, 20), (20, 2), (20, 42)) == [GREEN, GREEN, BLACK]
    hero.position = (20, 22)
    assert at(driver, (20, 20)) == RED
    layer.get_cell_tile_data((2, 2)).y_sort_origin = 10
    assert at(driver, (20, 20)) == GREEN
    tree.root.remove_child(layer)
    assert bounds(driver) is None
    tree.root.add_child(layer).y_sort_enabled = False
    assert at(driver, (20, 20), (20, 2)) == [RED, GREEN]


def test_cells_are_whole_and_the_used_rect_follows_every_edit():
    layer, chance = fw.TileMapLayer(), random.Random(0)
    for _ in range(300):
        layer.set_cell((chance.randint(-3, 1), chance.randint(2, 4)), chance.choice([-1, -1, -1, 0]), (1, 2))
        cells, rect = layer.get_used_cells(), layer.get_used_rect()
        xs, ys = zip(*cells, strict=True) if cells else ((), ())
        assert rect == (
            fw.Rect2i(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if cells else fw.Rect2i()
        )
    layer.set_cell(fw.Vector2(2, -1), 0, fw.Vector2i(1, 2))
    layer.tile_set = fw.TileSet()
    cell = layer.local_to_map((40, -1))
    found = cell, layer.get_cell_atlas_coords(cell), layer.get_used_cells()[-1], layer.get_surrounding_cells(cell)[0]
    assert found == ((2, -1), (1, 2), (2, -1), (3, -1))
    assert {*map(type, found), type(fw.Sprite2D().frame_coords), type(layer.get_used_rect().size)} == {fw.Vector2i}
