"""What may refuse a map, and what may not."""

import gzip
import json
import zlib
from base64 import b64encode

import pytest
import zstandard

import framework as fw
from tests.canvas.pictures import RED, at
from tests.tiled.maps import animation, image_layer, layer, properties, sheet, tag, thing, things, tile, tileset

CROSSED = things(thing(tag("polygon", points="0,0 9,9 9,0 0,9")))
OLD_WANG_SET = tag("wangset", tag("wangcornercolor", name="sand") + tag("wangtile", tileid=0, wangid="0x10101010"))
IN_A_TILESET = {
    "old wang set": tag("wangsets", OLD_WANG_SET),
    "terrains": tag("terraintypes", tag("terrain", tile=-1)) + tile(0, terrain=",0,,1", probability="often"),
    "editor settings": tag("editorsettings", tag("export", target="")) + tag("transformations", hflip="maybe"),
    "unknown element": tag("shader", tag("image", source="lost.png")),
    "tile beyond the image": tile(99, animation((98, 10))),
    "bad property": tag("properties", tag("property", name="n", type="int", value="many")),
}
BROKEN_TILESETS = {
    "lost file": (tag("tileset", firstgid=5, source="lost.tsx"), "lost.tsx: no such tileset"),
    "wrong file": (tag("tileset", firstgid=5, source="red.png"), "not a Tiled tileset"),
    "lost sheet": (sheet("lost", firstgid=5), "lost.png: no such image"),
    "lost tile": (tileset(tile(0, image="lost"), firstgid=5), "lost.png: no such image"),
    "no tiles": (sheet("red", firstgid=5, tilewidth=0), "1 to 65,536 tiles"),
    "part outside": (tileset(tile(0, image="red", x=9, width=16, height=8), firstgid=5), "is not a part of"),
    "crossed outline": (sheet("red", tile(0, CROSSED), firstgid=5), 'tile 0 of "red": .* must not cross'),
    "lost frame": (sheet("red", tile(0, animation((7, 10))), firstgid=5), '"red" has no tile 7'),
}


@pytest.mark.parametrize("extra", IN_A_TILESET.values(), ids=IN_A_TILESET)
def test_what_only_the_editor_needs_is_passed_over(show, driver, extra):
    show(sheet("red", extra), layer({(0, 0): 1}), tag("editorsettings", tag("chunksize", width="?")), version="9.beta")
    assert at(driver, (8, 8)) == RED


@pytest.mark.parametrize(("broken", "message"), BROKEN_TILESETS.values(), ids=BROKEN_TILESETS)
def test_a_broken_tile_refuses_only_a_map_that_uses_it(show, driver, broken, message):
    show(sheet("red"), broken, layer({(0, 0): 1}))
    assert at(driver, (8, 8)) == RED
    for use in layer({(0, 0): 5}), things(thing(gid=5)):
        with pytest.raises(fw.AssetError, match=message):
            show(sheet("red"), broken, use)


def test_a_game_can_place_the_tiles_that_a_map_does_not(show, driver):
    tiles = tileset(tile(0, image="green") + tile(1, image="lost") + tile(2, properties(worth=5), "red"))
    ground = show(tiles, layer({(1, 1): 1})).get_node("Tiles")
    ground.set_cell((0, 0), 2, (0, 0))
    assert at(driver, (8, 8)) == RED and ground.get_cell_tile_data((0, 0)).get_custom_data("worth") == 5


def test_a_lost_image_on_a_hidden_layer_is_an_error_once_it_is_shown(show):
    level = show(tag("group", image_layer("sketch", repeatx=1), name="Notes", visible=0))
    with pytest.raises(fw.AssetError, match=r"sketch\.png: no such image"):
        level.get_node("Notes").show()


def test_unknown_shapes_and_layers(show, tmp_path):
    assert show(things(thing(tag("star"), width=4, height=4))).get_objects()[0].shape == "rectangle"
    top = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "fog", "name": "Fog"}]}
    (tmp_path / "a.tmj").write_text(json.dumps(top))
    assert type(fw.load_tiled_map(tmp_path / "a.tmj").get_node("Fog")) is fw.Node2D


def packed_layer(compression, data, width=4, height=2):
    content = tag("data", b64encode(data).decode(), encoding="base64", compression=compression)
    return tag("layer", content, name="Tiles", width=width, height=height)


@pytest.mark.parametrize(("name", "library"), [("gzip", gzip), ("zstd", zstandard), ("zlib", zlib)])
def test_compressed_data_is_bounded_as_a_whole(show, name, library):
    with pytest.raises(fw.AssetError, match="should have 8 cells, and has more"):
        show(packed_layer(name, library.compress(bytes(32)) + library.compress(bytes(1 << 20)) * 200))
    with pytest.raises(fw.AssetError, match="damaged"):
        show(packed_layer(name, library.compress(bytes(range(32)))[:20]))


@pytest.mark.parametrize(("name", "library"), [("gzip", gzip), ("zstd", zstandard)])
def test_members_that_add_up_to_a_layer_load(show, name, library):
    level = show(sheet("red"), packed_layer(name, library.compress(b"\1\0\0\0" * 4) * 2))
    assert len(level.get_node("Tiles").get_used_cells()) == 8


CHUNK = tag("chunk", "AA==", width=1000, height=1000)
TOO_MUCH = {
    "layers": (tag("group", packed_layer("zlib", b"?", 1000, 1000)) * 5, "5,000,000 cells"),
    "chunks": (tag("layer", tag("data", CHUNK * 5, encoding="base64")), "5,000,000 cells"),
    "objects": (things("<object/>" * 100_000), "100,001 layers and objects"),
    "tilesets": ("<tileset/>" * 70_000, "70,000 tilesets"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_map_is_bounded_as_a_whole(show, name):
    with pytest.raises(fw.AssetError, match=f"{TOO_MUCH[name][1]}.* in all; the limit is"):
        show(TOO_MUCH[name][0])


def test_a_template_or_a_tile_counts_each_time_it_is_used(show, tmp_path):
    (tmp_path / "a.tx").write_text(tag("template", thing(tag("text", "x" * 100_000))))
    heavy = sheet("red", tile(0, properties(**{f"p{n}": n for n in range(2000)})))
    (tmp_path / "b.tx").write_text(tag("template", thing(unknown="x" * 2_560_000)))
    for body in (
        things(thing(template="a.tx") * 11),
        things(thing(template="b.tx") * 101),
        heavy + things(thing(gid=1) * 501),
    ):
        with pytest.raises(fw.AssetError, match="letters in all; the limit is 1,000,000"):
            show(body)


def test_a_large_sheet_costs_nothing_for_each_tile(show, paint):
    paint("large", 256, 256, RED)
    sheets = (sheet("large", tilewidth=1, tileheight=1, firstgid=1 + (n << 16)) for n in range(300))
    tiles = show(*sheets, layer({(0, 0): 1})).get_node("Tiles").tile_set
    assert tiles.get_source(299).get_tile_data((255, 255)).texture_origin == (7.5, -7.5)
    assert sum(len(source.tiles) for source in tiles.sources.values()) == 1


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "a.tmx").write_text('<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><map>&b;</map>')
    with pytest.raises(fw.AssetError, match="declares entities"):
        fw.load_tiled_map(tmp_path / "a.tmx")
