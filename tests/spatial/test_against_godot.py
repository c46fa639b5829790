"""The maths, Node3D and Camera3D give the answers that Godot 4.6 gave to godot_answers.gd."""

import json
from math import pi
from pathlib import Path

import pytest

from framework import AABB, Basis, Camera3D, Node3D, Quaternion, Transform3D, Vector2, Vector3

ANSWERS = json.loads(Path(__file__).with_name("godot_answers.json").read_text())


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
