import json

import pytest

import framework as fw
from tests.tiled.maps import layer, properties, sheet, tag, thing, things, tile

LOOT = [{"name": "gold", "type": "int", "value": 1}, {"name": "glow", "type": "color", "value": "#ffff0000"}]
CHEST = [
    {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 2}},
    {"name": "locked", "type": "bool", "value": True},
]
DEFAULTS = {"loot": {"gold": 2, "glow": fw.Color.RED}, "locked": True}


@pytest.fixture
def project(tmp_path):
    def project(**classes):
        kinds = [{"name": name, "type": "class", "members": members} for name, members in classes.items()]
        kinds.append({"name": "Side", "type": "enum", "values": ["left"]})
        (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": kinds}))

    return project


def load_json(folder, **top):
    (folder / "map.tmj").write_text(json.dumps({"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16} | top))
    return fw.load_tiled_map(folder / "map.tmj")


def test_layers_of_one_name_keep_their_properties(show):
    day, night = (things(properties(rate=rate), name="Spawns") for rate in (1, 9))
    blank = tag("imagelayer", properties(wind=2), name="Sky")
    level = show(tag("group", day, name="Day"), tag("group", night + day + blank, name="Night", parallaxx=2))
    rates = {name: values["rate"] for name, values in level.layer_properties.items() if "rate" in values}
    assert rates == {"Day/Spawns": 1, "Night/Spawns": 9, "Night/Spawns2": 1, "Spawns": 1}
    assert level.layer_properties["Sky"] == {"wind": 2} and level.find_child("Spawns2") is not None


def test_siblings_of_one_name_are_found_under_their_nodes_names(show):
    level = show(*(things(properties(place=place), name=name) for place, name in enumerate(["A", "A", "A2", "", ""])))
    assert [level.layer_properties[each.name]["place"] for each in level.get_children()] == [0, 1, 2, 3, 4]


def test_an_object_inherits_from_its_template_then_its_tile_then_its_class(show, project, tmp_path):
    project(Chest=[{"name": name, "type": "string", "value": "class"} for name in "abcd"])
    tiles = sheet("red", tile(0, properties(a="tile", b="tile", c="tile"), class_="Chest"))
    (tmp_path / "a.tx").write_text(tag("template", tiles + thing(properties(a="template", b="template"), gid=1)))
    (chest,) = show(things(thing(properties(a="own"), template="a.tx"))).get_objects("Chest")
    assert chest.properties == {"a": "own", "b": "template", "c": "tile", "d": "class"}


def test_an_object_can_replace_its_templates_shape_and_keep_its_name(show, tmp_path):
    template = thing(tag("polygon", points="0,0 4,0 0,4"), name="Zone", type="Trap", rotation=90, visible=0)
    (tmp_path / "a.tx").write_text(tag("template", template))
    own = thing(tag("polyline", points="0,0 9,0"), template="a.tx", name="", type="", visible=1)
    (zone,) = show(things(own)).get_objects("Trap")
    assert (zone.name, zone.shape, zone.points, zone.visible) == ("Zone", "polyline", ((0, 0), (9, 0)), True)
    assert zone.rotation_degrees == 90


def test_everything_with_a_class_has_its_defaults(show, project):
    project(Loot=LOOT, Chest=CHEST)
    tiles = sheet("red", tile(0, type="Chest"), class_="Chest")
    level = show(tiles, layer({(0, 0): 1}, class_="Chest"), things(thing(type="Chest")), class_="Chest")
    assert level.properties == level.layer_properties["Tiles"] == level.tileset_properties["red"] == DEFAULTS
    assert level.get_objects()[0].properties == DEFAULTS
    assert level.get_node("Tiles").get_cell_tile_data((0, 0)).custom_data == DEFAULTS | {"class": "Chest"}
    assert level.get_meta("class") == level.get_node("Tiles").get_meta("class") == "Chest"


def test_a_games_class_takes_only_the_defaults_that_it_knows(show, project):
    class Chest(fw.Node2D):
        locked = False

    project(Loot=LOOT, Chest=CHEST)
    assert show(things(thing(type="Chest")), classes={"Chest": Chest}).get_node("Things/Chest").locked


def test_members_in_json_get_their_types_from_the_project(project, tmp_path):
    project(Loot=LOOT, Chest=CHEST)
    chest = {"name": "chest", "type": "class", "propertytype": "Chest", "value": {"loot": {"glow": "#ff0000ff"}}}
    wanted = {"loot": {"gold": 2, "glow": fw.Color.BLUE}, "locked": True}
    assert load_json(tmp_path, properties=[chest]).properties == {"chest": wanted}


def test_every_plain_type(show):
    written = {"int": "-3", "float": "1e2", "bool": "true", "object": "12", "color": "#80ff0000", "later": "007"}
    listed = "".join(tag("property", name=kind, type=kind, value=value) for kind, value in written.items())
    found = show(tag("properties", listed + tag("property", name="text", value=" 007 "))).properties
    assert list(found.values()) == [-3, 100, True, 12, fw.Color.from_rgba8(255, 0, 0, 128), "007", " 007 "]
    assert [type(found[kind]) for kind in ("int", "float", "bool")] == [int, float, bool]


def test_a_file_is_given_from_the_maps_folder_wherever_it_was_named(show, tmp_path):
    paths = {"near": "ding.wav", "up": "../music/a.ogg", "whole": "C:/a.ogg"}
    listed = "".join(tag("property", name=name, type="file", value=path) for name, path in paths.items())
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/a.tx").write_text(tag("template", thing(tag("properties", listed))))
    found = show(things(thing(template="parts/a.tx"))).get_objects()[0].properties
    assert found == {"near": "parts/ding.wav", "up": "music/a.ogg", "whole": "C:/a.ogg"}


def test_json_from_before_tiled_1_2(show, tmp_path):
    tiles = {"firstgid": 1, "image": "red.png", "tilewidth": 16, "tileheight": 16, "tiles": {"0": {"type": "Lava"}}}
    tiles |= {"tileproperties": {"0": {"glow": "#ffff0000"}}, "tilepropertytypes": {"0": {"glow": "color"}}}
    level = load_json(tmp_path, properties={"lives": 3}, tilesets=[tiles], layers=[{"type": "tilelayer", "data": [1]}])
    assert level.properties == {"lives": 3}
    assert level.get_child(0).get_cell_tile_data((0, 0)).custom_data == {"glow": fw.Color.RED, "class": "Lava"}
