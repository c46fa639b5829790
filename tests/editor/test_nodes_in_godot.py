"""Plays the scenes of builders/nodes.gd, and compares them with what Godot did."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

import framework as fw
from tests.support.backends import require_offscreen_drawing

SAVED = Path(__file__).parent / "saved" / "nodes"
WARM_UP = 3


def step(node, count):
    if node.has_meta("drift"):
        name = node.get_meta("of", "position")
        setattr(node, name, getattr(node, name) + node.get_meta("drift"))
    if node.has_meta("spin"):
        node.rotation += node.get_meta("spin")
    if node.has_meta("launch") and count == WARM_UP:
        node.custom_integrator, node.linear_velocity = False, node.get_meta("launch")
    if node.has_meta("walk"):
        node.velocity = node.get_meta("walk"), node.velocity.y + node.get_gravity().y / 60 * (count >= WARM_UP)
        node.move_and_slide()


def observe(node):
    if isinstance(node, fw.ShapeCast2D):
        first = [number for hit in node.collision_result[:1] for number in (*hit["point"], *hit["normal"])]
        return [node.get_collision_count(), node.get_closest_collision_safe_fraction(), *first]
    x, y, origin = node.get_global_transform_with_canvas()
    return [*origin, *x, *y] + [node.process_mode] * (not isinstance(node, fw.RigidBody2D))


def play(name):
    """For each watched node, its samples here and in Godot."""
    record, tree = json.loads((SAVED / f"{name}.json").read_text()), fw.SceneTree((800, 600))
    scene = tree.root.add_child(fw.load_scene(SAVED / f"{name}.tscn").instantiate())
    seen = {path: [] for path in record["seen"]}
    for _ in next(iter(record["seen"].values())):
        for _ in range(record["ticks"] or 1):
            for node in scene.walk():
                step(node, tree.physics_frames)
            tree.step(1 / 60)
        for path, samples in seen.items():
            samples.append(observe(scene.get_node(path)))
    return {path: (samples, record["seen"][path]) for path, samples in seen.items()}


def load(name):
    return fw.load_scene(SAVED / f"{name}.tscn").instantiate()


# How far a position may be from Godot's, in pixels, and how far an axis. Swings are compared over two seconds.
TOLERANCES = {
    **dict.fromkeys(("skews", "parallax", "still_parallax", "remotes", "enablers", "leading_camera"), (0.01, 0.01)),
    "pins": (5.5, 0.1),
    "grooves_and_springs": (0.2, 0.01),
    "fields": (0.2, 0.01),
    "bodies": (1, 0.03),
    "legs": (0.5, 0.01),
    "casts": (0.01, 0.01),
}


@pytest.mark.parametrize("name", TOLERANCES)
def test_a_scene_plays_as_in_godot(name, caplog):
    near, parallel = TOLERANCES[name]
    for path, (ours, theirs) in play(name).items():
        for index, (here, there) in enumerate(zip(ours, theirs, strict=True)):
            assert here[:2] == pytest.approx(there[:2], abs=near), (path, index)
            assert here[2:] == pytest.approx(there[2:], abs=parallel), (path, index)
    assert not caplog.messages


def test_gradients_and_curves_give_godots_values():
    scene = load("ramps")
    for ramp, samples in zip(scene.get_meta("ramps"), scene.get_meta("samples"), strict=True):
        for index, sample in enumerate(samples):
            assert ramp.sample(index / 11) == pytest.approx(sample, abs=2e-3)


def test_svgs_have_godots_size():
    for sprite in load("imports").get_children()[:7]:
        assert sprite.texture.get_size() == sprite.get_meta("size"), sprite.name
    image = load("imports").get_node("scaled").texture.image
    assert [image.getpixel(each) for each in ((2, 2), (37, 12), (49, 0))] == [
        (255, 0, 0, 255),
        (0, 0, 255, 255),
        (0,) * 4,
    ]


@pytest.mark.parametrize("name", ["trimmed", "looped"])
def test_sounds_are_cut_and_levelled_as_godot_imports_them(name):
    player = load("imports").get_node(name)
    sound = player.stream
    facts = sound.get_loop_end() * sound.mix_rate, sound.loop_offset * sound.mix_rate, sound.samples.max()
    assert facts == pytest.approx(tuple(player.get_meta("facts")), abs=2) and sound.loop == (name == "looped")


def test_a_gallery_looks_as_it_does_in_godot(caplog):
    require_offscreen_drawing()
    tree = fw.SceneTree((800, 600))
    tree.root.add_child(load("gallery"))
    tree.step(1 / 60)
    ours, theirs = (
        np.asarray(each.convert("RGB"), int)
        for each in (fw.Driver(tree).screenshot(), Image.open(SAVED.parent.parent / "gallery.png"))
    )
    is_off = Image.fromarray(abs(ours - theirs).max(axis=2) > 24).convert("L")
    assert is_off.filter(ImageFilter.MinFilter(3)).getbbox() is None  # edges are smooth here, and hard there
    assert not caplog.messages
