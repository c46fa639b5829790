"""The faces between solid cubes do not exist."""

from random import Random

import numpy as np
import pytest
from pytest import approx

import framework as fw
from framework import Vector3


def on_both(play):
    for shape, at in (
        (fw.VoxelShape3D(cells=np.ones((12, 4, 12))), (-6, -4, -6)),
        (fw.BoxShape3D(size=(12, 4, 12)), (0, -2, 0)),
    ):
        tree = fw.SceneTree()
        yield list(play(tree.root.add_child(fw.StaticBody3D(shape, position=at)), Random(1)))


def point(random, low, high):
    return Vector3(random.randint(-8, 8) / 2, random.uniform(low, high), random.randint(-8, 8) / 2)


def rays(ground, random):
    for _ in range(100):
        ray = fw.PhysicsRayQueryParameters3D.create(point(random, -3, 3), point(random, -3, 3))
        hit = ground.get_world_3d().direct_space_state.intersect_ray(ray)
        yield from (*hit["position"], *hit["normal"]) if hit else [99]


def moves(ground, random):
    hero = ground.get_parent().add_child(fw.CharacterBody3D(fw.BoxShape3D(size=(0.6, 1.8, 0.6))))
    for _ in range(40):
        hero.position, hero.velocity = point(random, -0.4, 1.2), point(random, -20, 0)
        for _ in range(5):
            hero.move_and_slide()
        yield from (*hero.position, hero.is_on_floor(), hero.is_on_wall())


@pytest.mark.parametrize("play", [rays, moves])
def test_voxels_are_one_slab(play):
    on_voxels, on_slab = on_both(play)
    assert on_voxels == approx(on_slab, abs=1e-5)


def test_a_character_is_lifted_out_of_a_corner(tree):
    cells = np.ones((8, 8, 8))
    cells[:4, 2:] = 0
    tree.root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells)))
    hero = tree.root.add_child(fw.CharacterBody3D(fw.BoxShape3D(size=(0.6, 1.8, 0.6)), position=(3.8, 2.4, 4)))
    hero.move_and_slide()
    assert hero.position == approx((3.7, 2.9, 4), abs=0.01)
