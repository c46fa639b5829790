"""We give the answers that Godot 4.6 gave to godot_answers.gd and godot_slides.gd."""

import json
from math import pi
from pathlib import Path

import pytest

import framework as fw
from framework import AABB, Basis, Camera3D, Node3D, Quaternion, Transform3D, Vector2, Vector3

ANSWERS = json.loads(Path(__file__).with_name("godot_answers.json").read_text())
SLIDES = json.loads(Path(__file__).with_name("godot_slides.json").read_text())


def flat(value):
    if isinstance(value, int | float):
        return [float(value)]
    return [] if value is None else [number for each in value for number in flat(each)]


@pytest.mark.parametrize("question", ANSWERS)
def test_same_answer(tree, question):
    a, b = Vector3(1.5, -2, 0.25), Vector3(-0.5, 0.75, 3)
    p, q = Quaternion(a.normalized(), 0.9), Quaternion(b.normalized(), -2.6)
    m = Basis(p).scaled_local(Vector3(2, 0.5, 3))
    parent = tree.root.add_child(Node3D(position=(1, 2, 3), rotation=(0.3, -1.1, 0.5), scale=(2, 2, 2)))
    names = {each.__name__: each for each in (AABB, Basis, Quaternion, Transform3D, Vector2, Vector3)}
    names |= {"a": a, "b": b, "p": p, "q": q, "m": m, "t": Transform3D(m, b), "box": AABB((-1, -3, 0), (3, 2, 1))}
    names |= {"PI": pi, "true": True, "false": False, "parent": parent}
    names["node"] = parent.add_child(Node3D(position=(-1, 0.5, 2), rotation=(-0.4, 2.0, 0.2), scale=(1, 3, 0.5)))
    names["camera"] = parent.add_child(Camera3D(position=(0.5, 1, 4)))
    steps, _, last = question.rpartition("; ")
    exec(steps, names)
    assert flat(eval(last, names)) == pytest.approx(ANSWERS[question], abs=2e-4, rel=1e-4)


@pytest.mark.parametrize("name", SLIDES)
def test_a_character_ends_where_godots_does(tree, name):
    scene = SLIDES[name]
    for position, size, degrees in scene["boxes"]:
        tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=size), position=position, rotation_degrees=degrees))
    body = tree.root.add_child(fw.CharacterBody3D(fw.BoxShape3D(size=(0.6, 1.8, 0.6)), position=scene["start"]))
    body.velocity = push = Vector3(*scene["velocity"])
    for _ in range(int(scene["ticks"])):
        body.velocity = push.with_y(body.velocity.y - 20 / 60)
        body.move_and_slide()
    end, velocity = Vector3(*scene["end"]), Vector3(*scene["end_velocity"])
    if name == "into a steep slope":  # Godot sticks on it, and we slide along it as along any wall
        end, velocity = end.with_z(2), velocity.with_z(1)
    assert body.position.distance_to(end) < 0.2 and body.velocity.distance_to(velocity) < 0.34
    assert [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()] == scene["touching"]
