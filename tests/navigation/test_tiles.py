from itertools import pairwise, product
from random import Random

import pytest
from PIL import Image

import framework as fw
from tests.navigation.levels import arrives, length, outline, path, room, server_of

FLOOR, WALL, HALF = (0, 0), (1, 0), (2, 0)
LEFT, RIGHT = (8, 8), (312, 8)


@pytest.fixture
def tiles():
    top = fw.NavigationPolygon(vertices=outline(-8, -8, 8, 0), polygons=[(0, 1, 2, 3)])
    kinds = {
        FLOOR: fw.TileData(walkable=True),
        WALL: fw.TileData(collision_polygons=[outline(-8, -8, 8, 8)]),
        HALF: fw.TileData(navigation_polygons=[top]),
    }
    return fw.TileSet(sources=[fw.TileSetAtlasSource(texture=fw.Texture2D(Image.new("RGBA", (48, 16))), tiles=kinds)])


@pytest.fixture
def layer(tiles):
    layer = fw.SceneTree().root.add_child(fw.TileMapLayer(tile_set=tiles))
    for x in range(20):
        layer.set_cell((x, 0), 0, FLOOR)
    return layer


@pytest.mark.parametrize(
    "change",
    [
        lambda layer: layer.set_cell((8, 0), 0, WALL),
        lambda layer: layer.erase_cell((7, 0)),
        lambda layer: layer.clear(),
        lambda layer: layer.set("navigation_enabled", False),
        lambda layer: layer.set("enabled", False),
        lambda layer: layer.set("position", (0, 99)),
        lambda layer: layer.set("tile_set", None),
        lambda layer: layer.tile_set.set("navigation_layers", [2]),
        lambda layer: layer.get_cell_tile_data((0, 0)).set_navigation_polygon(0, None),
        lambda layer: layer.set_navigation_map(server_of(layer.get_tree())[0].map_create()),
        lambda layer: layer.free(),
    ],
)
def test_the_next_path_takes_in_a_change(layer, change):
    assert length(path(tree := layer.get_tree(), LEFT, RIGHT)) == 304
    change(layer)
    assert not arrives(tree, LEFT, RIGHT)


def test_a_tiles_polygon_is_flipped_with_it_and_followed(layer):
    tree = layer.get_tree()
    layer.set_cell((9, 0), 0, HALF)
    assert (144, 8) in path(tree, (8, 15), (312, 15))
    layer.set_cell((9, 0), 0, HALF, fw.TileSetAtlasSource.TRANSFORM_FLIP_V)
    assert length(path(tree, (8, 15), (312, 15))) == pytest.approx(304)
    layer.tile_set.get_source(0).get_tile_data(HALF).get_navigation_polygon(0).clear()
    assert not arrives(tree, LEFT, RIGHT)


def test_no_path_slips_through_a_diagonal_wall(layer):
    layer.set_cell((20, 1), 0, FLOOR)
    assert not arrives(layer.get_tree(), LEFT, (328, 24))


def test_tiles_join_a_region(layer):
    room(layer.get_tree(), 320, -50, 400, 50)
    assert arrives(layer.get_tree(), LEFT, (390, 40)) and layer.get_navigation_map() is server_of(layer.get_tree())[1]


@pytest.mark.parametrize("shape", list(fw.TileShape))
def test_paths_keep_to_the_cells_of_any_shape(layer, shape):
    layer.tile_set.tile_shape, random, (server, map) = shape, Random(1), server_of(layer.get_tree())
    for cell in product(range(-6, 6), repeat=2):
        layer.set_cell(cell, 0, FLOOR if cell[0] != 1 or cell[1] > 2 else WALL)
    for _ in range(10):
        start, end = (layer.map_to_local((x, random.randrange(-6, 0))) for x in (-5, 4))
        points = server.map_get_path(map, start, end)
        assert points[-1].distance_to(end) < 1e-6
        for point in (a.lerp(b, 0.5) for a, b in pairwise(points)):
            assert server.map_get_closest_point(map, point).distance_to(point) < 1e-6


@pytest.mark.parametrize("seed", range(4))
def test_a_map_that_was_edited_answers_as_a_new_one_does(layer, seed):
    tree, random = layer.get_tree(), Random(seed)

    def spot():
        return random.uniform(0, 320), random.uniform(0, 48)

    others = [room(tree, 0, 0, 48, 16, position=(0, 48)), tree.root.add_child(fw.NavigationLink2D())]
    changes = [
        lambda: layer.set_cell((random.randrange(20), random.randrange(3)), 0, random.choice((FLOOR, HALF, WALL))),
        lambda: others[0].set("position", (random.randrange(0, 320, 8), random.choice((-16, 48)))),
        lambda: (others[1].set("start_position", spot()), others[1].set("end_position", spot())),
        lambda: random.choice(others).set("enabled", random.random() < 0.7),
    ]
    for _ in range(12):
        for change in random.choices(changes, (6, 1, 1, 1), k=5):
            change()
        fresh = fw.SceneTree()
        for node in layer, *others:
            fresh.root.add_child(node.duplicate())
        for ends in [(spot(), spot()) for _ in range(4)]:
            assert length(path(tree, *ends)) == pytest.approx(length(path(fresh, *ends)))


def test_each_layer_of_a_tile_map_has_its_own_settings(tiles):
    tile_map = (tree := fw.SceneTree()).root.add_child(fw.TileMap(tile_set=tiles))
    tile_map.set_cell(0, (0, 0), 0, FLOOR)
    server, map = server_of(tree)
    assert server.map_get_closest_point_owner(map, LEFT) is tile_map and tile_map.get_layer_navigation_map(0) is map
    tile_map.set_layer_navigation_map(0, other := server.map_create())
    assert not path(tree, LEFT, LEFT) and server.map_get_path(other, LEFT, LEFT)
    tile_map.set_layer_navigation_enabled(0, False)
    assert not tile_map.is_layer_navigation_enabled(0) and not server.map_get_path(other, LEFT, LEFT)


def test_a_region_bakes_its_tiles_with_room_for_an_agent(layer):
    tree, layer.navigation_enabled = layer.get_tree(), False
    region = tree.root.add_child(fw.NavigationRegion2D(navigation_polygon=fw.NavigationPolygon(agent_radius=5)))
    layer.reparent(region), layer.set_cell((10, 0), 0, WALL), region.bake_navigation_polygon(False)
    assert path(tree, (0, 0), (312, 0)) == [(5, 5), (155, 5)]
