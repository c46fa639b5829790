"""Scenes that Godot saved: builders/structure.gd says what is in them."""

import pickle
import shutil
from math import inf
from pathlib import Path

import pytest

import framework as fw
from framework import Vector2, Vector3

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def copy(folder):
    """Gives the scenes a project of their own, so that each test is the first to load them."""
    return Path(shutil.copytree(SAVED / "structure", folder.path / "structure"))


@pytest.fixture
def yard(copy, tree):
    return tree.root.add_child(fw.load_scene(copy / "yard.tscn").instantiate())


def test_instances_have_their_scenes_values_and_their_own(yard):
    first, second = yard.get_node("First"), yard.get_node("Second")
    assert [each.name for each in yard.get_children()] == ["Gate", "First", "Tower", "Second", "Bell", "Hum", "Path"]
    assert (first.position, first.speed, first.mood.name, first.get_meta("motto")) == ((10, 20), 150, "ANGRY", "halt")
    assert (second.position, second.mood.name) == ((0, 0), "CALM")
    assert first.get_groups() == ["guards", "awake"] and second.get_groups() == ["guards"]
    assert (first.owner, first.get_node("Shape").owner) == (yard, first)
    assert first.scene_file_path == "res://structure/guard.tscn"
    curve = yard.get_node("Path").curve
    assert (curve.get_point_position(0), curve.get_point_in(0), curve.get_point_out(0)) == ((1, 2), (3, 4), (5, 6))


def test_editable_children_are_changed_and_added_to(yard):
    body = yard.get_node("First/Body")
    assert [each.name for each in body.get_children()] == ["Hat", "Badge"] and body.get_node("Hat").owner is yard
    assert yard.get_node("First/%Badge").flip_h and not yard.get_node("Second/%Badge").flip_h


def test_exports_hold_nodes_scenes_and_resources(yard, copy):
    first = yard.get_node("First")
    assert first.post is yard.get_node("Gate") and first.route == [first.post, yard.get_node("Tower")]
    assert first.loot.instantiate(fw.Sprite2D).texture is first.get_node("%Badge").texture
    assert (type(first.weapon).__name__, first.weapon.damage, first.weapon.tint) == ("Weapon", 7, fw.Color.RED)
    assert first.weapon is fw.load_resource(copy / "sword.tres") and yard.get_node("Second").weapon is None


def test_resources_are_shared_unless_they_are_local_to_their_scene(copy):
    one, other = (fw.load_scene(copy / "guard.tscn").instantiate() for _ in range(2))
    assert one.get_node("Shape").shape is other.get_node("Shape").shape
    assert one.get_node("Reach").shape is not other.get_node("Reach").shape


def test_an_instance_can_have_another_script(yard):
    assert [type(yard.get_node(each)).__name__ for each in ("First", "Second")] == ["Guard", "Captain"]
    assert (yard.get_node("Second").rank, yard.get_node("Second").speed) == (3, 150)


def test_connections_keep_their_binds_and_flags(driver, yard):
    first, second = yard.get_node("First"), yard.get_node("Second")
    first.shouted.emit("hey", 1)
    first.get_node("Shift").timeout.emit()
    assert second.heard == (("hey", 1, 5, "x"), (first.get_node("Shift"),)) and first.heard == ((),)
    second.shouted.emit("once", 2)
    second.shouted.emit("twice", 2)
    assert len(first.heard) == 1 and not yard.get_node("Bell").visible
    driver.step()
    assert first.heard[1:] == (("once",),)


def test_scripts_with_no_python_are_listed_once_and_work_when_it_comes(copy, caplog):
    (copy / "weapon.py").unlink()
    for _ in range(2):
        yard = fw.load_scene(copy / "yard.tscn").instantiate()
    assert type(yard.get_node("Bell")) is fw.Node2D and type(yard.get_node("First").weapon) is fw.Resource
    assert caplog.messages == [
        "These scripts have no Python yet, so their nodes have no code: structure/bell.gd, structure/weapon.gd"
    ]


def test_the_exports_of_a_script_with_no_python_never_land_on_our_own_properties(folder):
    folder.write("enemy.gd", "extends Node2D")
    folder.scene(
        """
        [ext_resource type="Script" path="res://enemy.gd" id="1"]
        [node name="Enemy" type="Node2D" node_paths=PackedStringArray("player", "target")]
        script = ExtResource("1")
        player = NodePath("Gone")
        target = NodePath("Gone")
        metadata/kept = 1
        """,
        "enemy.tscn",
    )
    enemy = folder.build("""
        [ext_resource type="PackedScene" path="res://enemy.tscn" id="1"]
        [node name="Second" instance=ExtResource("1")]
        visible = false
        player = 2
    """)
    assert (enemy.player, enemy.visible, enemy.get_meta("kept")) == (None, False, 1)


@pytest.mark.parametrize("form", ["as saved", "CRLF and BOM"])
def test_every_kind_of_value(copy, form):
    file = copy / "values.tscn"
    if form != "as saved":
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    node = fw.load_scene(file).instantiate()
    expected = {
        "text": 'a "quoted" line\n[node] \\ ; ★ 😀\tend',
        "name": "jump",
        "path": fw.NodePath("../A:position:x"),
        "whole": -9007199254740993,
        "small": 1e-20,
        "endless": [inf, -inf],
        "nothing": [None, True, False],
        "vectors": [Vector2(1.5, -2), fw.Vector2i(1, 2), Vector3(1, 2, 3), fw.Vector3i(1, 2, 3), (1.0, 2.0, 3.0, 4.0)],
        "boxes": [fw.Rect2(1, 2, 3, 4), fw.Rect2i(1, 2, 3, 4), fw.AABB((1, 2, 3), (4, 5, 6))],
        "colour": fw.Color(0.25, 0.5, 0.75, 1.0),
        "turn": fw.Quaternion(0.0, 1.0, 0.0, 0.0),
        "flat": fw.Transform2D(Vector2(1, 2), Vector2(3, 4), Vector2(5, 6)),
        "solid": fw.Transform3D(fw.Basis(Vector3(1, 2, 3), Vector3(4, 5, 6), Vector3(7, 8, 9)), Vector3(10, 11, 12)),
        "table": {3: {}, fw.Vector2i(0, 1): {"deep": [[]]}},
        "typed": [1, 2],
        "typed_table": {"a": 1.0},
        "bytes": bytes(range(100)),
        "few_bytes": b"\1\2",
        "packed": [[1], [0.5, 2.0], ["a", "b)"], [Vector2(1, 2)], [fw.Color(1.0, 0.0, 0.0, 1.0)], []],
    }
    assert repr({name: node.get_meta(name) for name in node.get_meta_list()}) == repr(expected)
    assert node.name == "Ünï [_x_] 名"


def test_older_versions_spellings(folder):
    node = folder.build(r"""
        ; a comment
        [node name="A" type="Node"]
        metadata/few = PackedByteArray(1, 2)
        metadata/low = inf_neg
        "metadata/a b" = "\u00e9\ud83d\ude00\n"
        metadata/_edit_lock_ = true
    """)
    assert {name: node.get_meta(name) for name in node.get_meta_list()} == {"few": b"\1\2", "low": -inf, "a b": "é😀\n"}


def test_an_inherited_scene(copy, folder):
    chief = folder.build("""
        [ext_resource type="PackedScene" path="res://structure/guard.tscn" id="1"]
        [ext_resource type="Script" path="structure/captain.gd" id="2"]
        [node name="Chief" instance=ExtResource("1")]
        script = ExtResource("2")
        rank = 9
        [node name="Cape" type="Node2D" parent="." index="0"]
        [node name="Badge" parent="Body" index="0"]
        flip_v = true
    """)
    assert (type(chief).__name__, chief.name, chief.rank, chief.speed) == ("Captain", "Chief", 9, 150)
    assert chief.get_child(0).name == "Cape" and chief.get_node("%Badge").flip_v
    assert chief.scene_file_path == "res://scene.tscn"


def test_a_uid_finds_a_file_that_has_moved(copy, folder):
    uid = (copy / "badge.png.import").read_text().split('uid="')[1].split('"')[0]
    for each in copy.glob("badge.png*"):
        each.rename(folder.path / each.name)
    folder.write("moved.tscn", '[gd_scene format=3 uid="uid://scene"]\n[node name="Moved" type="Node"]')
    sprite = folder.build(f"""
        [ext_resource type="Texture2D" uid="{uid}" path="res://structure/badge.png" id="1"]
        [node name="A" type="Sprite2D"]
        texture = ExtResource("1")
    """)
    assert sprite.texture is fw.load_resource(folder.path / "badge.png")
    tree = fw.load_project(folder.path).create_tree()
    tree.change_scene_to_file("uid://scene")
    assert tree.current_scene.name == "Moved"


def test_import_settings_make_a_sound_loop(copy):
    settings = copy / "hum.wav.import"
    assert not fw.load_resource(copy / "hum.wav").loop
    looping = settings.read_text().replace("loop_mode=0", "loop_mode=2").replace("loop_begin=0", "loop_begin=400")
    settings.write_text(looping)
    stream = fw.load_scene(copy / "yard.tscn").instantiate().get_node("Hum").stream
    assert (stream.loop, stream.loop_offset) == (True, 0.05)


def test_they_go_wherever_a_yaml_scene_or_resource_does(copy, folder):
    folder.write("project.yaml", "main_scene: main.yaml\nautoloads: {Coin: structure/coin.tscn}")
    folder.write("main.yaml", "instance: structure/guard.tscn\nloot: structure/yard.tscn\nweapon: structure/sword.tres")
    project = fw.load_project(folder.path)
    project.check()
    tree = project.create_tree()
    assert tree.root.get_node("Coin", fw.Sprite2D) and tree.current_scene.weapon.damage == 7
    assert tree.current_scene.loot.instantiate().name == "Yard"


SCRIPTED = """
[ext_resource type="Script" path="res://{}" id="1"]
[node name="A" type="Sprite2D"]
script = ExtResource("1")
_size = 2
made = 3
"""
BODY = "    _size = 1\n    def __init__(self):\n        self.made = 0\n"


@pytest.mark.parametrize(
    ("script", "file", "classes"),
    [
        ("odd_one.gd", "odd_one.py", "class OddOne(fw.Sprite2D):\n{}class Other(OddOne): ..."),
        ("odd.gd", "odd.py", "class Base(fw.Sprite2D): ...\nclass Clock(fw.Timer): ...\nclass OddOne(Base):\n{}"),
        ("many.OddOne.gd", "many.py", "class Many(fw.Sprite2D): ...\nclass OddOne(fw.Sprite2D):\n{}"),
        ("Sharp.cs", "Sharp.py", "class OddOne(fw.Sprite2D):\n{}"),
        ("general.gd", "general.py", "class OddOne(fw.Node):\n{}"),
        ("platform/platform.gd", "platform/platform.py", "class OddOne(fw.Sprite2D):\n{}"),
        ("my art/v1.2/odd-one.gd", "my art/v1.2/odd-one.py", "class OddOne(fw.Sprite2D):\n{}"),
    ],
)
def test_which_class_a_script_means(folder, script, file, classes):
    folder.write(file, "import framework as fw\n" + classes.format(BODY))
    node = folder.build(SCRIPTED.format(script))
    assert isinstance(node, fw.Sprite2D) and (type(node).__name__, node._size, node.made) == ("OddOne", 2, 3)


def test_a_script_can_load_and_export_its_own_scene(folder):
    folder.write(
        "rock.py",
        """
        import framework as fw

        class Rock(fw.Node2D):
            SCENE = fw.load_scene("scene.tscn")
            shard: fw.PackedScene
        """,
    )
    rock = folder.build("""
        [ext_resource type="Script" path="res://rock.gd" id="1"]
        [ext_resource type="PackedScene" path="res://scene.tscn" id="2"]
        [node name="Rock" type="Node2D"]
        script = ExtResource("1")
        shard = ExtResource("2")
    """)
    assert type(rock.SCENE.instantiate()) is type(rock.shard.instantiate()) is type(rock)


def test_what_cannot_be_honoured_is_named_once(copy, folder, caplog):
    node = folder.build("""
        [ext_resource type="PackedScene" path="res://structure/coin.tscn" id="1"]
        [node name="A" type="Node2D"]
        wobble = 1
        editor_description = "not for the game"
        __class__ = null
        [node name="B" type="Node2D" parent="."]
        wobble = 2
        process_mode = 9
        visible = false
        [node name="Coin" parent="." instance=ExtResource("1")]
        [node name="Gone" parent="Coin"]
        [connection signal="renamed" from="B" to="." method="hide"]
        [connection signal="ready" from="B" to="." method="_on_ready"]
    """)
    assert not node.get_node("B").visible
    assert sorted(each.removesuffix(", and is left out") for each in caplog.messages) == [
        'scene.tscn:12: the node "Coin/Gone" is no longer in the scene that it came from',
        "scene.tscn:13: the signal Node2D.renamed is not supported",
        "scene.tscn:14: the method Node2D._on_ready is not supported",
        "scene.tscn:4: Node2D.wobble is not supported",
        "scene.tscn:6: Node2D.__class__ is not supported",
        "scene.tscn:9: Node2D.process_mode = 9 is not supported",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "mouse_filter = fw.MouseFilter.IGNORE",
        "def __init__(self): super().__init__(); self.mouse_filter = fw.MouseFilter.IGNORE",
    ],
)
def test_what_a_games_class_chooses_outranks_godots_default(folder, body):
    folder.write("veil.py", f"import framework as fw\nclass Veil(fw.ColorRect):\n    {body}")
    scene = '[ext_resource type="Script" path="res://veil.gd" id="1"]\n[node name="A" type="ColorRect"]\n'
    assert folder.build(scene + 'script = ExtResource("1")').mouse_filter is fw.MouseFilter.IGNORE


def test_load_resource_reads_a_scene_as_godots_load_does(folder):
    assert fw.load_resource(folder.scene('[node name="A" type="Timer"]'), fw.PackedScene).instantiate().name == "A"


def test_a_node_that_was_renamed_and_moved_in_its_own_scene_is_found_by_its_id(folder, caplog):
    folder.scene(
        """
        [node name="Lamp" type="Node2D" unique_id=1]
        [node name="Post" type="Node2D" parent="." unique_id=2]
        [node name="Flicker" type="Timer" parent="Post" unique_id=3]
        """,
        "lamp.tscn",
    )
    street = folder.build("""
        [ext_resource type="PackedScene" path="res://lamp.tscn" id="1"]
        [node name="Street" type="Node2D" unique_id=10]
        [node name="Lamp" parent="." unique_id=11 instance=ExtResource("1")]
        [node name="Timer" parent="Lamp" index="0" unique_id=3]
        wait_time = 5.0
        [node name="Sign" type="Node2D" parent="Lamp/Pole" parent_id_path=PackedInt32Array(11, 2) unique_id=12]
        [connection signal="timeout" from="Lamp/Timer" to="." method="hide" from_uid_path=PackedInt32Array(11, 3)]
        [editable path="Lamp"]
        """)
    street.get_node("Lamp/Post/Flicker").timeout.emit()
    assert street.get_node("Lamp/Post/Flicker").wait_time == 5 and street.has_node("Lamp/Post/Sign")
    assert not street.visible and not caplog.messages


def test_a_mistake_in_a_base_scene_is_not_blamed_on_what_changes_its_nodes(folder, caplog):
    folder.scene('[node name="A" type="Teapot"]\n[node name="B" type="Node" parent="."]', "base.tscn")
    with pytest.raises(fw.ProjectError, match="Teapot") as raised:
        folder.build("""
            [ext_resource type="PackedScene" path="res://base.tscn" id="1"]
            [node name="A" instance=ExtResource("1")]
            [node name="C" type="Node" parent="B"]
            [node name="D" parent="B"]
            """)
    assert not raised.value.others and not caplog.messages


def test_an_instance_can_be_pickled(folder):
    door = folder.build('[node name="A" type="Node2D"]\n[node name="B" type="Timer" parent="."]\nwait_time = 3.0')
    assert pickle.loads(pickle.dumps(door)).get_node("B").wait_time == 3
