"""Damaged and hostile files raise `ProjectError`, with the file, the line and the cause."""

from contextlib import suppress
from pathlib import Path
from random import Random
from shutil import copytree

import pytest
from PIL import Image

import framework as fw
from framework.cli import main

ROOT = '[node name="A" type="Sprite2D"]\n'
SCRIPT = '[ext_resource type="Script" path="res://hero.gd" id="1"]\n'
HERO = f'{SCRIPT}{ROOT}script = ExtResource("1")\n'


def texture_at(path):
    return f'[ext_resource type="Texture2D" path="{path}" id="1"]\n{ROOT}texture = ExtResource("1")'


def chain(count):
    link = '[sub_resource type="AtlasTexture" id="{}"]\natlas = SubResource("{}")\n'
    return "".join(link.format(n, (n + 1) % count) for n in range(count)) + f'{ROOT}texture = SubResource("0")'


def tower(count):
    return ROOT + "".join(f'[node name="n" type="Node" parent="{"/".join("n" * n) or "."}"]\n' for n in range(count))


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        (ROOT + "position = Vector2(1)", 3, "Vector2 takes 2 numbers"),
        (ROOT + "position = Vector2(1, x)", 3, 'got "x"'),
        (ROOT + 'position = "left"', 3, "position: it takes Vector2"),
        (ROOT + "position Vector2(1, 2)", 3, 'expected "name = value"'),
        (ROOT + "hframes = 0", 3, "hframes"),
        (ROOT + "scale = Vector2(nan, 1)", 3, "scale cannot be"),
        (ROOT + 'metadata/a = "open\n\n', 3, "a quote is not closed"),
        (ROOT + "metadata/a = [1,\n2", 4, "the end of the file"),
        (ROOT + 'metadata/a = eval("1")', 3, "not a value that Godot saves"),
        (ROOT + 'metadata/a = Object(Node, "name": "x")', 3, 'resource class "Node" is not supported'),
        (ROOT + "metadata/a = " + "[" * 100, 3, "nested too deep: the limit is 64"),
        (ROOT + "<<<<<<< HEAD\nflip_h = true\n=======\n>>>>>>> theirs", 3, "merge conflict"),
        (ROOT + "metadata/a = {\n<<<<<<< HEAD\n1: 2\n=======\n>>>>>>> theirs\n}", 4, "merge conflict"),
        (ROOT + "metadata/a = PoolIntArray( 1 )", 3, "Godot 3"),
        (ROOT + 'texture = SubResource("9")', 3, 'no SubResource with the id "9"'),
        (ROOT + 'texture = "../secret.png"', 3, "it takes Texture2D"),
        ('[sub_resource type="CircleShape2D" id="1"]\n' + ROOT + 'texture = SubResource("1")', 4, "a CircleShape2D"),
        ('[sub_resource type="VoxelGIData" id="1"]\n' + ROOT + 'texture = SubResource("1")', 2, "not supported"),
        (chain(2), 5, "includes itself"),
        (chain(99), 97, "the limit is 48"),
        (texture_at("res://heor.png"), 2, 'no such file; did you mean "hero.png"'),
        (texture_at("res://../secret.png"), 2, "outside the project"),
        (texture_at("../secret.png"), 2, "outside the project"),
        (texture_at("user://hero.png"), 2, "outside the project"),
        (texture_at("uid://nothing"), 2, "no file in the project"),
        (texture_at("res://hero.py"), 4, "it takes Texture2D"),
        (texture_at("res://project.yaml"), 1, "type"),
        (texture_at("res://packed.res"), None, "(it is cut short): in Godot, save it again"),
        ('[node name="A" type="VoxelGI"]', 2, 'the node class "VoxelGI" is not supported'),
        ('[node name="A" type="SceneTree"]', 2, "not supported"),
        ('[node type="Node"]', 2, 'needs a "name"'),
        ("", 1, "no nodes"),
        (ROOT + ROOT, 3, "the first node is the root"),
        (ROOT + '[node name="B" type="Node" parent="C"]', 3, 'unknown node "C"'),
        (ROOT + '[node name="B" type="Node" parent="."]\n' * 2, 4, 'already a node "B"'),
        (ROOT + '[node name="B" parent="." instance_placeholder="res://b.tscn"]', 3, "Load as Placeholder"),
        (ROOT + "[nod]", 3, 'did you mean "node"'),
        (tower(300), 203, "the limit is 200"),
        ('[ext_resource path="scene.tscn" id="1"]\n[node name="A" instance=ExtResource("1")]', 3, "includes itself"),
        (SCRIPT + '[node name="A" type="Timer"]\nscript = ExtResource("1")', 4, "Hero in hero.py is a Sprite2D"),
        (HERO.replace("hero.gd", "hero.Villain.gd"), 4, "which has Hero: call the one that is meant Villain"),
        (HERO.replace("hero.gd", "villain.gd"), 2, "no such file"),
        (HERO + '[connection signal="ready" from="." to="." method="jum"]', 5, 'did you mean "jump"'),
        (HERO + '[connection signal="hitt" from="." to="." method="jump"]', 5, 'did you mean "hit"'),
        (HERO + '[connection signal="hit" from="." to="." method="__init__"]', 5, "unknown Hero method"),
        (HERO.replace('2D"]', '2D" node_paths=PackedStringArray("to")]') + 'to = NodePath("B")', 5, "no node at"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_mistake(folder, tmp_path_factory, body, line, cause):
    for file in folder.path / "hero.png", folder.path.parent / "secret.png":
        Image.new("RGB", (2, 2)).save(file)
    folder.write("packed.res", b"RSRC\0\0\0\0")
    hero = "class Hero(fw.Sprite2D):\n hit = fw.Signal()\n to: fw.Node\n def jump(self): ..."
    folder.write("hero.py", f"import framework as fw\n{hero}")
    with pytest.raises(fw.ProjectError) as raised:
        folder.build(body)
    assert (raised.value.line, list(raised.value.others)) == (line, []) and cause in raised.value.cause


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tscn", b'[gd_scene load_steps=2 format=2]\n[node name="A" type="Sprite"]', "a.tscn:1: this is a Godot 3"),
        ("a.tscn", b"[gd_scene format=9]", "the newest that loads is 4"),
        ("a.scn", b"RSCC\2\0", "a.scn: this is a binary file"),
        ("a.tscn", b'[gd_resource type="Theme" format=3]', "a resource, and not a scene"),
        ("a.tscn", b"", "does not start with"),
        ("a.tscn", b"[gd_scene format=3]\n\xff", "a.tscn:2: this is not UTF-8"),
    ],
)
def test_other_kinds_of_file(folder, name, data, cause):
    with pytest.raises(fw.ProjectError, match=cause):
        fw.load_scene(folder.write(name, data))


def test_a_file_or_a_scene_that_is_too_large(folder):
    with (folder.path / "large.tscn").open("wb") as file:
        file.truncate(64_000_001)
    with pytest.raises(fw.ProjectError, match="the limit is 64 MB"):
        fw.load_scene(folder.path / "large.tscn")
    folder.scene(ROOT, "0.tscn")
    copies = "".join(f'[node name="n{n}" parent="." instance=ExtResource("1")]\n' for n in range(10))
    for level in range(1, 9):
        last = folder.scene(f'[ext_resource path="{level - 1}.tscn" id="1"]\n{ROOT}{copies}', f"{level}.tscn")
    with pytest.raises(fw.ProjectError, match="200,000 nodes"):
        fw.load_scene(last)


def test_a_link_cannot_lead_out_of_the_project(folder, tmp_path_factory):
    Image.new("RGB", (2, 2)).save(secret := tmp_path_factory.mktemp("outside") / "secret.png")
    with suppress(OSError):  # Windows may not allow it
        (folder.path / "link.png").symlink_to(secret)
    if not (folder.path / "link.png").is_symlink():
        pytest.skip("it needs symbolic links")
    with pytest.raises(fw.ProjectError, match="outside the project"):
        folder.build(texture_at("res://link.png"))


def test_check_lists_every_mistake_of_every_file(folder, capsys):
    children = '[node name="B" type="VoxelGI" parent="."]\n[node name="C" type="Node" parent="B"]\n'
    folder.scene(
        f'{texture_at("gone.png")}\nposition = 1\n{children}[node name="D" type="Decal2" parent="."]', "a.tscn"
    )
    folder.scene(f'{ROOT}hframes = 0\nvframes = 0\n[node name="T" type="Timer" parent="."]\nwait_time = 0', "b.tscn")
    folder.write("c.tres", '[gd_resource type="CircleShape2D" format=3]\n[resource]\nradius = "big"')
    assert main(["check", str(folder.path)]) == 2
    places = [line.partition(": ")[0] for line in capsys.readouterr().err.splitlines()]
    assert sorted(places) == [*(f"a.tscn:{n}" for n in (2, 5, 6, 8)), *(f"b.tscn:{n}" for n in (3, 4, 6)), "c.tres:3"]


def test_a_damaged_scene_loads_or_is_refused(folder):
    copy = Path(copytree(Path(__file__).parent / "saved" / "structure", folder.path / "structure"))
    random, refused = Random(1), 0
    for round in range(400):
        data = bytearray((copy / random.choice(["yard.tscn", "guard.tscn", "values.tscn"])).read_bytes())
        start, other = (random.randrange(len(data)) for _ in range(2))
        data[start : start + random.choice([0, 1, 3, 30])] = data[other : other + random.choice([0, 1, 3, 30])]
        try:
            fw.load_scene(folder.write(f"{round}.tscn", bytes(data))).instantiate()
        except fw.ProjectError:
            refused += 1
    assert 100 < refused < 390
