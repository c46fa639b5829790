import pytest
from pytest import approx

import framework as fw
from tests.canvas.pictures import BLUE, GREEN, RED, WHITE, at, bounds
from tests.tiled.maps import FLIP_V, TRANSPOSE, layer, properties, sheet, surface, tag, thing, things, tile

ISOMETRIC = {"orientation": "isometric", "tilewidth": 32}
HEXAGONAL = {"orientation": "hexagonal", "hexsidelength": 4}
# Each with the top left of the picture in cell (2, 1), and the size of the whole map.
GRIDS = {
    "isometric": (ISOMETRIC, (64, 24), (128, 64)),
    "staggered": ({"orientation": "staggered"}, (40, 8), (72, 40)),
    "even columns": ({"orientation": "staggered", "staggeraxis": "x", "staggerindex": "even"}, (16, 24), (40, 72)),
    "hexagonal": (HEXAGONAL, (40, 10), (72, 46)),
    "even rows": (HEXAGONAL | {"staggerindex": "even"}, (32, 10), (72, 46)),
    "flat hexagons": (HEXAGONAL | {"staggeraxis": "x"}, (20, 16), (46, 72)),
}


@pytest.mark.parametrize(("grid", "corner", "size"), GRIDS.values(), ids=GRIDS)
def test_cells_lie_as_in_tiled(show, driver, grid, corner, size):
    level = show(sheet("red"), layer({(2, 1): 1}), **grid)
    tiles = level.get_node("Tiles")
    assert bounds(driver)[:2] == corner and level.get_rect() == fw.Rect2((0, 0), size)
    assert tiles.local_to_map(tiles.to_local(fw.Vector2(*corner) + level.tile_size / 2)) == (2, 1)


@pytest.mark.parametrize(
    "use", [layer({(0, 0): 1 | TRANSPOSE}), things(thing(gid=1 | TRANSPOSE, y=16))], ids=["cell", "object"]
)
def test_on_a_hexagonal_map_the_diagonal_flip_is_a_sixth_of_a_turn(show, driver, tree, use):
    spoke = things(thing(tag("polyline", points="8,8 16,8")))
    show(sheet("quarters", tile(0, spoke)), use, **HEXAGONAL)
    assert at(driver, (8, 3), (12, 7), (7, 12), (3, 8)) == [RED, GREEN, WHITE, BLUE]
    assert surface(tree, 10) == approx(8 + 2 * 3**0.5)


def test_a_solid_tile_fills_its_diamond_however_tall_and_flipped(show, paint, tree):
    paint("tower", 32, 64, RED)
    show(
        sheet("tower", tile(0, properties(solid=True)), tilewidth=32, tileheight=64),
        layer({(0, 0): 1 | FLIP_V}),
        **ISOMETRIC,
    )
    assert [surface(tree, x) for x in (47, 56, 64, 76)] == [None, approx(4), approx(0), approx(6)]


def test_collision_drawn_on_an_isometric_grid_is_projected(show, paint, tree):
    paint("tower", 32, 64, RED)
    inside = tag("grid", orientation="isometric", width=32, height=16) + tile(0, things(thing(width=8, height=8)))
    show(sheet("tower", inside, tilewidth=32, tileheight=64), layer({(0, 0): 1}), **ISOMETRIC)
    assert [surface(tree, 55), surface(tree, 60), surface(tree, 64, from_below=True)] == [None, approx(2), approx(8)]


def test_the_objects_of_an_isometric_map_are_projected(show, driver, tree):
    wall = thing(properties(solid=True), x=16, y=0, width=16, height=16)
    front, back = thing(gid=1, x=52, y=32), thing(gid=2, x=48, y=33)
    level = show(
        sheet("red"),
        sheet("green", firstgid=2),
        things(thing(tag("point"), x=16, y=32), front, back, wall),
        **ISOMETRIC,
    )
    assert [each.position for each in level.get_objects()] == [(48, 24), (84, 34), (79, 32.5)]
    assert at(driver, (80, 34)) == RED and [surface(tree, x) for x in (63, 72, 80)] == [None, approx(12), approx(8)]
