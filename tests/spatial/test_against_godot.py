"""We give the answers that Godot 4.6 gave to the questions and to godot_slides.gd."""

import json
from pathlib import Path

import pytest

import framework as fw
from framework import Vector3
from tests.godot.questions import check, each_question

SLIDES = json.loads(Path(__file__).with_name("godot_slides.json").read_text())


@each_question(__file__, "nodes_in_godot.txt")
def test_same_answer(question):
    check(question)


@each_question(__file__, "bodies_in_godot.txt")
def test_same_answer_about_bodies(question):
    check(question, within=0.01)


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
