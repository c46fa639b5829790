import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard
from PIL import Image
from pytest import approx

import framework as fw
from tests.support.garbage import leaving_no_cycles
from tests.support.physics import Runner, add, box
from tests.tiled.maps import FLIP_H, TRANSPOSE, surface

CELLS = [0, 0, 0, 2, 2 | FLIP_H, 0, 1, 1, 3 | TRANSPOSE]
CSV = f'<data encoding="csv">\n{",".join(map(str, CELLS))}\n</data>'
TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="16" tileheight="16" spacing="1" margin="1" tilecount="4" columns="2">
 <image source="ground.png" trans="ff00ff" width="35" height="35"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="2" type="Coin">
  <properties><property name="worth" type="int" value="5"/></properties>
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="100"/></animation>
 </tile>
</tileset>"""


def tmx(data=CSV, extra="", source="art/ground.tsx", size=3, top=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{size}" height="{size}" tilewidth="16" tileheight="16" {top}>
 <properties><property name="título" value="Cueva ñ"/></properties>
 <tileset firstgid="1" source="{source}"/>
 <layer name="Ground" width="{size}" height="{size}">{data}</layer>{extra}
</map>"""


def tmj(*layers, **ground):
    layer = {"type": "tilelayer", "name": "Ground", "width": 3, "height": 3, "data": CELLS} | ground
    top = {"type": "map", "width": 3, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [layer, *layers]}
    properties = [{"name": "título", "type": "string", "value": "Cueva ñ"}]
    return json.dumps(top | {"properties": properties, "tilesets": [{"firstgid": 1, "source": "art/ground.tsx"}]})


def packed(squeeze=bytes):
    return base64.b64encode(squeeze(struct.pack("<9I", *CELLS))).decode()


@pytest.fixture
def load(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/ground.tsx").write_text(TILESET)
    sheet = Image.new("RGB", (35, 35), "green")
    sheet.putpixel((1, 18), (255, 0, 255))
    sheet.save(tmp_path / "art/ground.png")

    def load(text, classes=None, encoding="utf-8"):
        (tmp_path / "cave.tmx").write_bytes(text.encode(encoding))
        return fw.load_tiled_map(tmp_path / "cave.tmx", classes)

    return load


FORMS = {
    "csv": (tmx(), "utf-8"),
    "bom and crlf": (tmx().replace("\n", "\r\n"), "utf-8-sig"),
    "utf-16": (tmx().replace("UTF-8", "UTF-16"), "utf-16"),
    "blank first line": ("\n" + tmx(), "utf-8"),
    "elements": (tmx("<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in CELLS) + "</data>"), "utf-8"),
    "base64": (tmx(f'<data encoding="base64">\n  {packed()}\n</data>'), "utf-8"),
    "zlib": (tmx(f'<data encoding="base64" compression="zlib">{packed(zlib.compress)}</data>'), "utf-8"),
    "zstd": (tmx(f'<data encoding="base64" compression="zstd">{packed(zstandard.compress)}</data>'), "utf-8"),
    "old doctype": (tmx().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'), "utf-8"),
    "json zstd": (tmj(data=packed(zstandard.compress), encoding="base64", compression="zstd"), "utf-8"),
    "json signed": (tmj(data=struct.unpack("9i", struct.pack("9I", *CELLS))), "utf-8"),
    "json": (tmj(encoding="csv"), "utf-8-sig"),
    "json gzip": (tmj(data=packed(gzip.compress), encoding="base64", compression="gzip"), "utf-16"),
    "json base64": (tmj(data=packed(), encoding="base64"), "utf-8"),
}


@pytest.mark.parametrize(("text", "encoding"), FORMS.values(), ids=FORMS)
def test_every_way_to_save_a_map_gives_the_same_cells(load, text, encoding):
    level = load(text, encoding=encoding)
    ground, source = level.get_node("Ground"), fw.TileSetAtlasSource
    cells = {
        tuple(at): (ground.get_cell_atlas_coords(at), ground.get_cell_alternative_tile(at))
        for at in ground.get_used_cells()
    }
    assert cells == {
        (0, 1): ((1, 0), 0),
        (1, 1): ((1, 0), source.TRANSFORM_FLIP_H),
        (0, 2): ((0, 0), 0),
        (1, 2): ((0, 0), 0),
        (2, 2): ((0, 1), source.TRANSFORM_TRANSPOSE),
    }
    assert level.properties == {"título": "Cueva ñ"} and level.get_rect() == fw.Rect2(0, 0, 48, 48)
    assert ground.get_cell_tile_data((2, 2)).get_custom_data("worth") == 5


def test_tiles_collide_as_drawn_in_the_tileset(tree, load):
    tree.root.add_child(load(tmx()))
    assert [surface(tree, x) for x in (4, 12, 20, 28, 40)] == [28, 20, 20, 28, None]


def test_infinite_maps_groups_and_image_layers(load):
    chunk = '<data encoding="csv"><chunk x="-2" y="-2" width="2" height="1">0,1</chunk></data>'
    group = """<group name="Back/drop" offsetx="5" opacity="0.5" visible="0">
      <layer name="Empty" width="3" height="3"><data encoding="csv"/></layer><imagelayer name="Unset"/>
      <imagelayer name="Sky" parallaxx="0.5" repeatx="1"><image source="art/ground.png"/></imagelayer></group>"""
    level = load(tmx(chunk, group, top='infinite="1"'))
    back = level.get_node("Back_drop")
    assert level.get_node("Ground").get_used_cells() == [(-1, -2)] and level.get_rect() == fw.Rect2(-16, -32, 16, 16)
    assert (back.position, back.modulate.a, back.visible) == ((5, 0), 0.5, False)
    assert (back.get_node("Sky").scroll_scale, back.get_node("Sky").repeat_size) == ((0.5, 1), (35, 0))


def test_a_collection_of_images_stands_tall_tiles_on_their_cells(tree, load, tmp_path):
    Image.new("RGB", (32, 48)).save(tmp_path / "art/tree.png")
    collision = {"objects": [{"x": 0, "y": 8, "width": 4, "height": 40}]}
    tiles = [{"id": 7, "image": "tree.png", "imagewidth": 32, "imageheight": 48, "objectgroup": collision}]
    (tmp_path / "art/trees.tsj").write_text(json.dumps({"tilewidth": 32, "tileheight": 48, "tiles": tiles}))
    tree.root.add_child(load(tmx(f'<data encoding="csv">{8 | FLIP_H}</data>', source="art/trees.tsj", size=1)))
    assert (surface(tree, 2), surface(tree, 30)) == (None, -24)


OBJECTS = f"""<objectgroup name="Things">
 <object id="1" name="Start" x="8" y="4"><point/></object>
 <object id="2" gid="{3 | FLIP_H}" x="16" y="16" width="32" height="32"/>
 <object id="3" type="Goal" x="100" y="0" width="20" height="10" rotation="90">
  <properties><property name="next_level" value="two"/></properties></object>
 <object id="4" name="Route" x="5" y="5"><polyline points="0,0 10,0"/></object>
 <object id="5" type="StaticBody2D" x="200" y="50" width="20" height="20"><ellipse/></object>
</objectgroup>"""


def test_objects_become_nodes(tree, load):
    level = tree.root.add_child(load(tmx(extra=OBJECTS)))
    start, coin, goal, route = level.get_objects()
    assert (start.name, start.shape, start.position) == ("Start", "point", (8, 4))
    assert (coin.type, coin.properties, coin.get_rect()) == ("Coin", {"worth": 5}, fw.Rect2(16, -16, 32, 32))
    sprite = coin.get_child(0)
    assert sprite.flip_h and sprite.scale == (2, 2) and sprite.texture.image.getpixel((0, 0))[3] == 0
    assert goal.position == approx((95, 10)) and level.get_objects("Goal") == [goal]
    assert [route.to_global(point) for point in route.points] == [(5, 5), (15, 5)] and surface(tree, 210) == 50


class Goal(fw.Area2D):
    next_level = ""


class Coin(fw.Area2D):
    worth = 1

    def _ready(self):
        self.add_child(fw.CollisionShape2D(shape=box(2, 2)))


def test_classes_stand_in_for_objects(tree, driver, load):
    classes = {"goal": Goal, "Coin": Coin, "Start": lambda start: fw.Marker2D(), "Route": lambda route: None}
    things = tree.root.add_child(load(tmx(extra=OBJECTS), classes)).get_node("Things")
    start, coin, goal, _ = things.get_children()
    hero = add(tree, Runner(), (95, 15), box(2, 2))
    driver.step()
    assert (type(start), start.position, coin.worth, coin.get_child_count()) == (fw.Marker2D, (8, 4), 5, 1)
    assert goal.next_level == "two" and goal.overlaps_body(hero)
    with pytest.raises(fw.AssetError, match=r'cave.tmx: object 3 .*did you mean "next_level"'):
        load(tmx(extra=OBJECTS.replace("next_level", "nextlevel")), classes)


def test_a_map_is_read_once_and_its_instances_share_nothing(tree, load, tmp_path):
    load(tmx(extra=OBJECTS))
    packed = fw.load_scene(tmp_path / "cave.tmx")
    first = packed.instantiate()
    first.get_node("Ground").get_cell_tile_data((2, 2)).set_custom_data("worth", 0)
    first.get_node("Ground").clear()
    first.get_objects("Coin")[0].properties.clear()
    assert fw.load_scene(tmp_path / "cave.tmx") is packed
    (tmp_path / "art/ground.tsx").write_text(TILESET.replace('value="5"', 'value="50"'))
    second = tree.root.add_child(packed.instantiate())
    assert second.get_node("Ground").get_cell_tile_data((2, 2)).get_custom_data("worth") == 5
    assert second.get_objects("Coin")[0].properties == {"worth": 5} and surface(tree, 4) == 28
    assert (second.scene_file_path, second.get_node("Things/Start").owner) == ("res://cave.tmx", second)
    assert type(second.map_size) is fw.Vector2i
    assert fw.load_scene(tmp_path / "cave.tmx").instantiate().get_objects("Coin")[0].properties == {"worth": 50}


def test_a_freed_map_leaves_no_cycles(load, tmp_path):
    load(tmx(extra=OBJECTS))
    packed = fw.load_scene(tmp_path / "cave.tmx")
    level = packed.instantiate()
    tiles = level.get_node("Ground").tile_set
    with leaving_no_cycles():
        level.free()
        del level
    assert tiles.tile_size == (16, 16)


def test_a_template_fills_in_what_an_object_leaves_out(load, tmp_path):
    (tmp_path / "art/coin.tx").write_text("""<template><tileset firstgid="11" source="ground.tsx"/>
      <object name="Gold" gid="13" width="8" height="8">
      <properties><property name="shiny" type="bool" value="true"/></properties></object></template>""")
    objects = [{"template": "art/coin.tx", "x": 0, "y": 8}, {"template": "art/coin.tx", "name": "Big", "width": 20}]
    gold, big = load(tmj({"type": "objectgroup", "objects": objects})).get_objects("Coin")
    assert (gold.name, gold.position, gold.properties) == ("Gold", (4, 4), {"worth": 5, "shiny": True})
    assert (big.name, big.size) == ("Big", (20, 8))


BOMB = base64.b64encode(zlib.compress(bytes(5_000_000))).decode()
FAULTS = {
    "empty": ("", "cave.tmx: not a Tiled map: it is empty"),
    "cut short": (tmx()[:-30], "cave.tmx: damaged: .*line"),
    "cut json": (tmj()[:-30], "cave.tmx: damaged: .*line"),
    "a tileset": (TILESET, 'not a Tiled map: it holds a "tileset"'),
    "no size": (tmx().replace('tilewidth="16"', ""), "'tilewidth' is missing"),
    "lost tileset": (tmx(source="art/grund.tsx"), r'grund.tsx: no such tileset \(named in cave.tmx\).*"ground.tsx"'),
    "few cells": (tmx('<data encoding="csv">1,2</data>'), '"Ground" should have 9 cells, and has 2'),
    "unknown tile": (tmj(data=[99] * 9), "tile 99"),
    "words": (tmj(data=["x"] * 9), "cave.tmx: damaged"),
    "huge": (tmx(size=100_000), "10,000,000,000 cells in all; the limit is 4,000,000"),
    "bomb": (tmx(f'<data encoding="base64" compression="zlib">{BOMB}</data>'), "should have 9 cells, and has more"),
    "zstd": (tmx('<data encoding="base64" compression="zstd">AA==</data>'), "cannot be decompressed"),
    "lzma": (tmx('<data encoding="base64" compression="lzma">AA==</data>'), 'compressed by "lzma"'),
    "a comma": (tmx(extra='<objectgroup><object id="7" x="1,5"/></objectgroup>'), 'object 7: "x" must be a number'),
    "oblique": (tmx().replace("orthogonal", "oblique"), "or hexagonal, and not oblique"),
    "deep": (tmx(extra="<group>" * 5000 + "</group>" * 5000), "nested too deeply"),
}


@pytest.mark.parametrize(("text", "message"), FAULTS.values(), ids=FAULTS)
def test_a_bad_map_is_refused_with_its_cause(load, text, message):
    with pytest.raises(fw.AssetError, match=message):
        load(text)


def test_missing_and_oversized_files(load, tmp_path):
    load(tmx())
    with pytest.raises(fw.AssetError, match=r'caev.tmx: no such map; did you mean "cave.tmx"'):
        fw.load_tiled_map(tmp_path / "caev.tmx")
    (tmp_path / "art/ground.png").rename(tmp_path / "art/ground2.png")
    with pytest.raises(fw.AssetError, match=r'no such image \(named in ground.tsx\).*"ground2.png"'):
        load(tmx())
    with (tmp_path / "cave.tmx").open("r+b") as file:
        file.truncate(40_000_000)
    with pytest.raises(fw.AssetError, match="the limit for a Tiled file is 33,554,432"):
        fw.load_tiled_map(tmp_path / "cave.tmx")


def test_class_list_and_empty_properties_are_the_same_in_both_formats(load):
    xml = """<objectgroup><object id="1"><properties>
     <property name="loot" type="class" propertytype="Loot">
      <properties><property name="gold" type="int" value="3"/></properties>
     </property>
     <property name="plain" type="class" propertytype="Loot"/>
     <property name="stops" type="list"><item type="int" value="4"/><item type="color" value="#ffff0000"/></property>
     <property name="music" type="file" value=""/>
     <property name="sign">Two\nlines</property>
    </properties></object></objectgroup>"""
    listed = [
        ("loot", "class", {"gold": 3}),
        ("plain", "class", {}),
        ("stops", "list", [{"type": "int", "value": 4}, {"type": "color", "value": "#ffff0000"}]),
        ("music", "file", ""),
        ("sign", "string", "Two\nlines"),
    ]
    thing = {"id": 1, "properties": [dict(zip(("name", "type", "value"), each, strict=True)) for each in listed]}
    wanted = {"loot": {"gold": 3}, "plain": {}, "stops": [4, fw.Color(1, 0, 0)], "music": "", "sign": "Two\nlines"}
    for text in (tmx(extra=xml), tmj({"type": "objectgroup", "objects": [thing]})):
        assert load(text).get_objects()[0].properties == wanted


@pytest.mark.parametrize(("order", "drawn"), [("topdown", [3, 2, 1]), ("index", [1, 2, 3])])
def test_tile_objects_are_drawn_in_the_layers_order(load, order, drawn):
    objects = '<object id="1" gid="4" y="40"/><object id="2" y="0"/><object id="3" gid="4" y="20"/>'
    level = load(tmx(extra=f'<objectgroup name="Things" draworder="{order}">{objects}</objectgroup>'))
    assert [each.id for each in level.get_node("Things").get_children()] == drawn
    assert [each.id for each in level.get_objects()] == [1, 2, 3]


def test_a_tall_tile_on_its_side_stands_on_its_cell_and_an_offset_grows_with_an_object(load, tmp_path, tree):
    (tmp_path / "art/tall.tsx").write_text(
        '<tileset tilewidth="16" tileheight="32"><tileoffset x="1" y="0"/><image source="ground.png"/>'
        '<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>'
    )
    doubled = '<objectgroup><object id="1" gid="1" x="0" y="164" width="32" height="64"/></objectgroup>'
    level = load(tmx(f'<data encoding="csv">{1 | TRANSPOSE}</data>', doubled, "art/tall.tsx", size=1))
    space = tree.root.add_child(level).get_node("Ground").get_world_2d().direct_space_state
    assert space.intersect_ray(fw.PhysicsRayQueryParameters2D.create((99, 8), (0, 8)))["position"] == (33, 8)
    assert space.intersect_ray(fw.PhysicsRayQueryParameters2D.create((8, -99), (8, 8)))["position"] == (8, 0)
    assert level.get_child(1).get_child(0).position == (18, 132)
