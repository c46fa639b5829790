import json
import random
from itertools import product
from pathlib import Path

import pytest
from PIL import Image

import framework as fw
from tests.canvas.pictures import GREEN, RED, at, solid, square
from tests.godot.replay import Player

TRACES = (Path(__file__).parent / "traces/tile_shapes.jsonl").read_text().splitlines()
GRIDS = [
    {"tile_shape": shape, "tile_layout": layout, "tile_offset_axis": axis}
    for shape, layout, axis in product((1, 3), (1, 3, 5), (0, 1))
]


@pytest.mark.parametrize("scenario", list(map(json.loads, TRACES)), ids=lambda scenario: scenario["name"])
def test_cells_are_where_godot_has_them(scenario):
    assert Player(scenario).first_difference() is None


def test_a_neighbour_that_the_shape_lacks_is_refused_and_a_new_shape_is_followed():
    layer = fw.TileMapLayer(tile_set=fw.TileSet())
    assert layer.get_neighbor_cell((0, 0), fw.CellNeighbor.TOP_SIDE) == (0, -1)
    assert layer.duplicate().local_to_map((20, 0)) == (1, 0)
    layer.tile_set.tile_shape = fw.TileShape.HEXAGON
    with pytest.raises(ValueError, match="no TOP_SIDE neighbour, only RIGHT_SIDE"):
        layer.get_neighbor_cell((0, 0), fw.CellNeighbor.TOP_SIDE)
    assert layer.tile_set.duplicate(hex_side_length=4).hex_side_length == 4 and layer.map_to_local((0, 1)) == (16, 20)
    layer.tile_set.hex_side_length = 4
    assert layer.map_to_local((0, 1)) == (16, 18)


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_tiles_overlap_from_the_top_of_the_screen_down_and_from_the_left(add, driver, grid):
    colors, chance = [(40 * n, 255 - 40 * n, 90) for n in range(6)], random.Random(0)
    sources = [fw.TileSetAtlasSource(texture=solid(color, 20), texture_region_size=(20, 20)) for color in colors]
    layer = add(fw.TileMapLayer(tile_set=fw.TileSet(tile_size=(16, 8), sources=sources, **grid), position=(50, 40)))
    assert driver.screenshot().getbbox() is None
    cells = {cell: chance.randrange(6) for cell in product(range(-12, 12), repeat=2)}
    wanted = Image.new("RGB", (100, 80))
    for cell in sorted(cells, key=lambda cell: layer.map_to_local(cell)[::-1]):
        layer.set_cell(cell, cells[cell], (0, 0))
        x, y = map(int, layer.map_to_local(cell) + layer.position)
        wanted.paste(colors[cells[cell]], (x - 10, y - 10, x + 10, y + 10))
    assert driver.screenshot().tobytes() == wanted.tobytes()


def test_isometric_tiles_sort_with_characters_by_their_middles(add, driver):
    tiles = fw.TileSet(tile_size=(32, 16), tile_shape=1, tile_layout=fw.TileLayout.DIAMOND_DOWN)
    tiles.add_source(fw.TileSetAtlasSource(texture=solid(GREEN, 32, 16)))
    layer = add(fw.TileMapLayer(tile_set=tiles, y_sort_enabled=True))
    layer.set_cell((2, 1), 0, (0, 0))
    hero = layer.add_child(square(RED, (32, 31)))
    assert at(driver, (32, 32)) == GREEN
    hero.position = (32, 33)
    assert at(driver, (32, 32)) == RED
