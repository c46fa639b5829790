"""Alternatives, animations, scenes, terrains and patterns that are made in code."""

import pytest

import framework as fw
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, quarters, square

Atlas = fw.TileSetAtlasSource


@pytest.fixture
def atlas():
    return Atlas(texture=quarters(8))


@pytest.fixture
def layer(add, atlas):
    return add(fw.TileMapLayer(tile_set=fw.TileSet(tile_size=(8, 8), sources=[atlas])))


@pytest.fixture
def coin(tmp_path):
    (tmp_path / "project.yaml").write_text("name: Coins\n")
    (tmp_path / "coin.yaml").write_text("type: Node2D\nposition: [1, 0]\n")
    return fw.load_scene(tmp_path / "coin.yaml")


def test_an_alternative_has_data_of_its_own_and_a_copy_has_too(layer, atlas, driver):
    number = atlas.create_alternative_tile((1, 1))
    atlas.get_tile_data((1, 1), number).modulate = "blue"
    layer.set_cell((0, 0), 0, (1, 1))
    layer.set_cell((1, 0), 0, (1, 1), number | Atlas.TRANSFORM_FLIP_H)
    atlas.duplicate().get_tile_data((1, 1), number).modulate = "red"
    assert at(driver, (4, 4), (12, 4)) == [WHITE, BLUE]
    flips = layer.is_cell_flipped_h, layer.is_cell_flipped_v, layer.is_cell_transposed
    assert [each((1, 0)) for each in flips] + [layer.is_cell_flipped_h((9, 9))] == [True, False, False, False]
    with pytest.raises(ValueError, match="no alternative 2"):
        layer.set_cell((0, 0), 0, (1, 1), 2)


def test_a_tile_can_be_in_front_of_its_layers_children(layer, atlas, driver):
    layer.set_cell((2, 2), 0, (1, 0))
    layer.add_child(square(RED))
    assert at(driver, (20, 20)) == RED
    atlas.get_tile_data((1, 0)).z_index = 1
    assert at(driver, (20, 20)) == GREEN
    layer.self_modulate = "red"
    assert at(driver, (20, 20)) == BLACK


def test_frames_follow_a_tile_in_its_atlas(layer, atlas, driver):
    atlas.set_tile_animation_columns((0, 0), 2)
    atlas.set_tile_animation_separation((0, 0), (0, 0))
    atlas.set_tile_animation_frames_count((0, 0), 3)
    atlas.set_tile_animation_frame_duration((0, 0), 1, 2)
    atlas.set_tile_animation_speed((0, 0), 4)
    for x in range(12):
        layer.set_cell((x, 0), 0, (0, 0))
    assert [driver.wait(0.22) or at(driver, (4, 4)) for _ in range(5)] == [RED, GREEN, GREEN, BLUE, RED]
    atlas.set_tile_animation_mode((0, 0), fw.TileAnimationMode.RANDOM_START_TIMES)
    assert set(at(driver, *((8 * x + 4, 4) for x in range(12)))) == {RED, GREEN, BLUE}


def test_custom_data_layers_give_every_tile_a_value(layer, atlas):
    tiles, lava = layer.tile_set, atlas.get_tile_data((0, 0))
    lava.set_custom_data("heat", 9)
    tiles.add_custom_data_layer("heat", 0)
    tiles.add_custom_data_layer()
    tiles.set_custom_data_layer_name(1, "name")
    lava.set_custom_data_by_layer_id(1, "lava")
    assert (lava.custom_data, atlas.get_tile_data((1, 0)).get_custom_data("heat")) == ({"heat": 9, "name": "lava"}, 0)
    assert (tiles.get_custom_data_layers_count(), tiles.get_custom_data_layer_name(1)) == (2, "name")
    assert tiles.has_custom_data_layer_by_name("heat") and not tiles.has_custom_data_layer_by_name("cold")


def test_the_cells_of_a_source_that_is_removed_are_skipped(layer, driver, caplog):
    layer.set_cell((0, 0), 0, (0, 0))
    layer.set_cell((1, 0), 0, (1, 0))
    layer.tile_set.remove_source(0)
    assert at(driver, (4, 4)) == BLACK and len(caplog.messages) == 1


def test_scene_tiles_come_and_go_with_their_cells(layer, tree, coin):
    scenes = fw.TileSetScenesCollectionSource()
    source_id, scene_id = layer.tile_set.add_source(scenes), scenes.create_scene_tile(coin)
    assert (scenes.get_scene_tiles_count(), scenes.get_scene_tile_id(0), scenes.has_scene_tile_id(0)) == (1, 1, False)
    assert scenes.get_scene_tile_scene(scene_id) is coin
    for x in range(3):
        layer.set_cell((x, 1), source_id, (0, 0), scene_id)
    assert layer.get_children() == [] and layer.get_cell_tile_data((0, 1)) is None
    tree.step(1 / 60)
    assert [each.position for each in layer.get_children()] == [(5, 12), (13, 12), (21, 12)]

    taken, collected, _ = layer.get_children()
    taken.reparent(tree.root)
    collected.free()
    layer.erase_cell((0, 1))
    layer.tile_set.add_physics_layer()  # an edit brings nothing back
    copy = tree.root.add_child(layer.duplicate())
    tree.step(1 / 60)
    assert taken.is_inside_tree() and layer.get_child_count() == copy.get_child_count() == 1
    scenes.set_scene_tile_scene(scene_id, None)
    tree.step(1 / 60)
    assert layer.get_child_count() == copy.get_child_count() == 0


def test_a_scene_tile_whose_listener_raises_does_not_stop_the_rest(layer, tree, coin):
    source_id = layer.tile_set.add_source(fw.TileSetScenesCollectionSource(scenes={4: coin}))
    for x in range(3):
        layer.set_cell((x, 0), source_id, (0, 0), 4)
    layer.child_entered_tree.connect(lambda _: 1 / 0, True)
    with pytest.raises(ZeroDivisionError):
        layer.update_internals()
    tree.step(1 / 60)
    assert layer.get_child_count() == 3


def test_a_script_changes_the_data_of_single_cells(add, atlas, tree, driver):
    class Secret(fw.TileMapLayer):
        is_open = True

        def _use_tile_data_runtime_update(self, coords):
            return self.is_open and coords.x == 1

        def _tile_data_runtime_update(self, coords, tile_data):
            tile_data.modulate = "blue"
            tile_data.set_collision_polygons_count(0, 0)

    atlas.texture_region_size = 8, 8
    atlas.get_tile_data((1, 1)).collision_polygons = [[(-4, -4), (4, -4), (0, 4)]]
    cells = fw.TileCells(legend={"#": (0, 1, 1)}, rows=["##"])
    layer = add(Secret(tile_set=fw.TileSet(tile_size=(8, 8), sources=[atlas]), tile_map_data=cells))
    tree.step(1 / 60)
    assert (at(driver, (4, 4), (12, 4)), layer.get_solid_cells()) == ([WHITE, BLUE], [(0, 0)])
    assert layer.get_cell_tile_data((1, 0)) is atlas.get_tile_data((1, 1))
    layer.is_open = False
    layer.notify_runtime_tile_data_update()
    tree.step(1 / 60)
    assert (at(driver, (12, 4)), layer.get_solid_cells()) == (WHITE, [(0, 0), (1, 0)])


def test_a_terrain_picks_among_equal_tiles_by_their_probability(layer, atlas):
    tiles = layer.tile_set
    tiles.add_terrain_set()
    tiles.set_terrain_set_mode(0, fw.TerrainMode.MATCH_SIDES)
    tiles.add_terrain(0, "Road")
    for coords, probability in {(0, 0): 3, (1, 0): 1, (0, 1): 0}.items():
        data = atlas.get_tile_data(coords)
        data.terrain_set, data.terrain, data.probability = 0, 0, probability
        data.set_terrain_peering_bit(fw.CellNeighbor.LEFT_SIDE, 0)
    assert data.get_terrain_peering_bit(fw.CellNeighbor.TOP_SIDE) == -1 and tiles.get_terrains_count(0) == 1
    layer.set_cells_terrain_connect([(x, 0) for x in range(400)], 0, 0)
    assert [len(layer.get_used_cells_by_id(0, each)) for each in ((0, 0), (0, 1))] == [pytest.approx(300, abs=30), 0]
    with pytest.raises(ValueError, match=r"\(2, 0\) is not beside \(0, 0\)"):
        layer.set_cells_terrain_path([(0, 0), (2, 0)], 0, 0)
    with pytest.raises(IndexError, match="no terrain 1"):
        layer.set_cells_terrain_connect([(0, 0)], 0, 1)


def test_a_pattern_stamps_its_empty_cells_too(layer):
    layer.set_cell((5, 5), 0, (1, 0))
    pattern = layer.get_pattern([(5, 5), (6, 5), (7, 7)])
    pattern.remove_cell((2, 2))
    pattern.set_cell((0, 1), 0, (1, 1), Atlas.TRANSFORM_FLIP_V)
    assert (pattern.get_size(), pattern.has_cell((2, 2)), pattern.is_empty()) == ((2, 2), False, False)
    assert [pattern.get_cell_source_id(each) for each in pattern.get_used_cells()] == [0, -1, 0]
    assert (pattern.get_cell_atlas_coords((0, 1)), pattern.get_cell_alternative_tile((0, 1))) == ((1, 1), 8192)
    layer.set_pattern((4, 5), layer.tile_set.get_pattern(layer.tile_set.add_pattern(pattern)))
    assert layer.get_used_cells() == [(4, 5), layer.map_pattern((4, 5), (0, 1), pattern)] == [(4, 5), (4, 6)]


def test_physics_layers_and_scene_tiles_load_from_yaml(tmp_path, coin, tree):
    (tmp_path / "map.yaml").write_text("""
type: TileMap
tile_set:
  physics_layers: [{collision_layer: 2, physics_material: {type: PhysicsMaterial, friction: 0}}]
  sources: [{type: TileSetScenesCollectionSource, scenes: {1: coin.yaml}}]
tile_map_data: [{}, {legend: {o: [0, 0, 0, 1]}, rows: [o.o]}]
""")
    node = tree.root.add_child(fw.load_scene(tmp_path / "map.yaml").instantiate())
    tree.step(1 / 60)
    assert node.get_used_cells(1) == [(0, 0), (2, 0)] and node.get_child_count() == 2
    assert node.tile_set.physics_layers[0].physics_material.friction == 0
    node.remove_layer(1)
    tree.step(1 / 60)
    assert node.get_child_count() == 0
