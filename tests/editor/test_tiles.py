"""Tiles that Godot saved, and what it said about them: builders/tiles.gd has both."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import framework as fw

SAVED = Path(__file__).parent / "saved" / "tiles"
ANSWERS = json.loads((SAVED / "answers.json").read_text())
BLOCK, RAMP, LEDGE, BELT, TALL, WATER = (0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (3, 1)


@pytest.fixture
def copy(folder):
    return Path(shutil.copytree(SAVED, folder.path / "tiles"))


@pytest.fixture
def show(copy):
    def show(name):
        tree = fw.SceneTree(size=(192, 128))
        tree.root.clear_color = fw.Color.BLACK
        scene = tree.root.add_child(fw.load_scene(copy / f"{name}.tscn").instantiate())
        scene.texture_filter = fw.TextureFilter.NEAREST
        tree.step(1 / 60)
        return scene

    return show


@pytest.fixture
def tiles(copy):
    return fw.load_resource(copy / "set.tres")


@pytest.mark.parametrize("name", ["level", "map", "crowd", "sorted", "shapes"])
def test_the_picture_is_godots(show, name):
    ours, theirs = fw.Driver(show(name).get_tree()).screenshot(), Image.open(SAVED / f"{name}.png").convert("RGB")
    assert np.abs(np.asarray(ours, int) - np.asarray(theirs, int)).max() <= 2


@pytest.mark.parametrize("name", ["level", "map"])
def test_rays_hit_what_godots_do(show, name):
    scene = show(name)
    space = scene.get_world_2d().direct_space_state
    for start, end, mask, *expected in ANSWERS[name]:
        hit = space.intersect_ray(fw.PhysicsRayQueryParameters2D.create(start, end, mask))
        assert ([pytest.approx(hit["position"], abs=0.01), hit["collider"] is scene] if hit else []) == expected


@pytest.mark.parametrize("index", range(len(ANSWERS["terrains"])))
def test_terrains_and_patterns_set_the_cells_that_godots_do(copy, index):
    layer, answers = (
        fw.TileMapLayer(tile_set=fw.load_resource(copy / f"terrain{index}.tres")),
        ANSWERS["terrains"][index],
    )

    def listed():
        return sorted([*cell, *layer.get_cell_atlas_coords(cell)] for cell in layer.get_used_cells())

    for method, cells, arguments, expected in answers["strokes"]:
        getattr(layer, method)(cells, *arguments)
        assert listed() == sorted(expected)
    layer.set_pattern((21, 11), layer.get_pattern(answers["copied"]))
    assert listed() == sorted(answers["stamped"])


def test_an_atlas_has_only_the_tiles_that_were_saved(tiles):
    atlas = tiles.get_source(tiles.get_source_id(0))
    assert (atlas.get_tiles_count(), atlas.get_tile_id(1), atlas.has_tile((5, 3))) == (9, TALL, False)
    assert [atlas.get_alternative_tile_id(RAMP, n) for n in range(atlas.get_alternative_tiles_count(RAMP))] == [0, 5]
    assert atlas.has_alternative_tile(BLOCK, 1) and atlas.get_tile_size_in_atlas(TALL) == (1, 2)
    with pytest.raises(ValueError, match="create_tile adds one"):
        atlas.get_tile_data((5, 3))
    assert atlas.create_tile((5, 3)) is atlas.get_tile_data((5, 3))


def test_an_animation_has_its_frames(tiles):
    atlas = tiles.get_source(3)
    frames = range(atlas.get_tile_animation_frames_count(WATER))
    assert [list(atlas.get_tile_texture_region(WATER, frame).position) for frame in frames] == ANSWERS["frames"]
    assert (atlas.get_tile_animation_frame_duration(WATER, 1), atlas.get_tile_animation_speed(WATER)) == (0.5, 0.01)


def test_physics_layers_and_their_polygons(tiles):
    assert tiles.get_physics_layers_count() == 2 and tiles.get_physics_layer_physics_material(1).bounce == 0.75
    assert (tiles.get_physics_layer_collision_layer(1), tiles.get_physics_layer_collision_mask(1)) == (6, 0)
    ledge = tiles.get_source(3).get_tile_data(LEDGE)
    assert [ledge.is_collision_polygon_one_way(0, index) for index in (0, 1)] == [False, True]
    assert ledge.get_collision_polygon_one_way_margin(0, 1) == 2.5
    assert tiles.get_source(3).get_tile_data(BELT).get_constant_linear_velocity(0) == (30, 0)


def test_custom_data_has_the_empty_value_of_its_type_where_none_was_saved(tiles):
    ramp, other = (tiles.get_source(3).get_tile_data(RAMP, alternative) for alternative in (0, 5))
    assert ramp.custom_data == {"damage": 3, "sound": "", "push": (0, 0), "loot": ["key", 2]}
    assert other.custom_data == {"damage": 0, "sound": "clang", "push": (0, 0), "loot": []}
    assert ramp.get_custom_data_by_layer_id(tiles.get_custom_data_layer_by_name("damage")) == 3


def test_patterns_proxies_and_terrains(tiles, copy):
    assert tiles.get_patterns_count() == 1
    assert tiles.get_pattern(0).get_cells() == {(0, 0): (3, 0, 0, 0), (2, 1): (3, 1, 0, 5)}
    asked = (9, RAMP, 5), (3, (5, 3), 0), (3, RAMP, 2), (3, RAMP, 0)
    assert [tiles.map_tile_proxy(*each) for each in asked] == [[3, RAMP, 5], [3, LEDGE, 0], [3, RAMP, 5], [3, RAMP, 0]]
    terrains = fw.load_resource(copy / "terrain2.tres")
    assert (terrains.get_terrain_sets_count(), terrains.get_terrain_name(0, 1)) == (1, "Sand")
    assert terrains.get_terrain_set_mode(0) is fw.TerrainMode.MATCH_SIDES


def test_what_is_left_out_is_named_once_and_missing_tiles_keep_their_cells(show, caplog):
    level = show("level")
    show("level"), fw.Driver(level.get_tree()).screenshot(), level.get_solid_cells()
    assert [message.split(": ", 1)[1] for message in caplog.messages] == [
        "the light occlusion of tiles is not supported, and is left out",
        "the tile (0, 0) in source 9 (like 2 more) is no longer in its tile set, and is left out",
    ]
    assert (level.get_cell_source_id((1, 0)), level.get_cell_tile_data((1, 0))) == (9, None)
    count = len(level.get_used_cells())
    level.fix_invalid_tiles()
    assert len(level.get_used_cells()) == count - 3


def test_a_maps_layers_are_not_its_children(show):
    node = show("map")
    assert [child.name for child in node.get_children()] == [*(f"Walker{n}" for n in range(12)), "Coin"]
    assert node.get_node("Coin").position == (29, 26)
    assert (node.get_layers_count(), node.get_layer_name(1), node.is_layer_enabled(3)) == (4, "Trees", False)
    assert (node.is_layer_y_sort_enabled(1), node.get_layer_y_sort_origin(1)) == (True, -5)
    assert (node.get_layer_modulate(2), node.get_layer_z_index(2)) == (fw.Color(1, 0.5, 0.5, 0.5), 1)


def test_an_instance_changes_only_the_layers_that_it_names(folder, copy):
    node = folder.build("""
        [ext_resource type="PackedScene" path="res://tiles/map.tscn" id="1"]
        [node name="Map" instance=ExtResource("1")]
        layer_2/tile_data = PackedInt32Array(-65535, 327683, 3)
    """)
    assert (node.get_used_cells(2), node.get_layer_z_index(2), node.get_layers_count()) == ([(1, -1)], 1, 4)
    assert [node.get_cell_atlas_coords(2, (1, -1), use_proxies) for use_proxies in (False, True)] == [(5, 3), LEDGE]


@pytest.mark.parametrize(
    ("lines", "tile"),
    [
        ("format = 0\ntile_data = PackedInt32Array(196607, -1610612729)", (7, 0, 0, 5)),
        ("format = 1\ntile_data = PackedInt32Array(196607, 536870919, 131073)", (7, 1, 2, 1)),
        ("cell_quadrant_size = 16\nformat = 2\nlayer_0/tile_data = PackedInt32Array(196607, 65543, 2)", (7, 1, 2, 0)),
    ],
)
def test_each_format_of_a_maps_cells(folder, lines, tile):
    assert folder.build(f'[node name="Map" type="TileMap"]\n{lines}').tile_map_data[0].get_cells() == {(-1, 2): tile}


def with_tile(folder, line):
    text = f"""[gd_resource type="TileSet" format=3]
[sub_resource type="TileSetAtlasSource" id="1"]
0:0/0 = 0
{line}
[resource]
sources/0 = SubResource("1")
"""
    return fw.load_resource(folder.write("set.tres", text)).get_source(0).get_tile_data((0, 0))


def test_a_polygon_that_godot_cannot_use_is_left_out(folder, caplog):
    tile = with_tile(folder, "0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 4, 4, 4, 0, 0, 4)")
    assert tile.collision_polygons == ((),) and "set.tres:4: a tile's collision polygon crosses itself" in caplog.text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('0:0/0/z_index = "high"', "it takes int"),
        ("0:0/0/texture_origin = Vector2(nan, 0)", "finite"),
        ("0:0/0/physics_layer_999/angular_velocity = 1.0", "the limit is 255"),
        ("0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, inf, 4, 4, 0)", "finite"),
        (f"0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array({'0, ' * 2051}0)", "the limit is 1,024"),
        ("1:0/size_in_atlas = Vector2i(0, 1)", "above zero"),
        ("1:0/animation_speed = 0.0", "more than 0"),
        ("1:0/5000 = 5000", "from 1 to 4095"),
    ],
    ids=range(8),
)
def test_a_wrong_tile_is_refused_at_its_line(folder, line, message):
    with pytest.raises(fw.ProjectError, match=f"set.tres:4: .*{message}"):
        with_tile(folder, line)


@pytest.mark.parametrize(
    ("kind", "line", "message"),
    [
        ("TileMapLayer", "tile_map_data = PackedByteArray(0, 0, 1)", "cut short"),
        ("TileMapLayer", "tile_map_data = PackedByteArray(1, 0)", "newer format"),
        ("TileMapLayer", 'tile_set = "../set.tres"', "it takes TileSet"),
        ("TileMap", "layer_0/tile_data = PackedInt32Array(1, 2)", "cut short"),
        ("TileMap", 'layer_0/tile_data = ["a", 1, 2]', "whole numbers"),
        ("TileMap", "layer_900000/enabled = false", "the limit is 255"),
        ("TileMap", "format = 3", "those that load are 0 to 2"),
    ],
)
def test_wrong_cells_are_refused_at_their_line(folder, kind, line, message):
    with pytest.raises(fw.ProjectError, match=f"scene.tscn:3: .*{message}"):
        folder.build(f'[node name="Level" type="{kind}"]\n{line}')
