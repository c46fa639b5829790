"""A character whose floor has gone falls, even while it pushes a wall."""

import math

import pytest
from pytest import approx

import framework as fw
from framework import Vector2, Vector3
from tests.support.physics import add, polygon, wall
from tests.support.slabs import SHAPES, tiles_of

LOSSES = {
    "freed": lambda floor, hero: floor.free(),
    "disabled": lambda floor, hero: floor.set("process_mode", fw.ProcessMode.DISABLED),
    "moved away": lambda floor, hero: floor.set("position", (-9000, 0)),
    "erased": lambda floor, hero: floor.clear(),
    "masked": lambda floor, hero: hero.set_collision_mask_value(2, False),
}


class Pusher(fw.CharacterBody2D):
    def _physics_process(self, delta):
        up = self.up_direction
        self.velocity = up * (self.velocity.dot(up) - 980 * delta) - up.orthogonal() * 120
        self.move_and_slide()


def corner(tree, hero, shape, angle=0.0):
    room = tree.root.add_child(fw.Node2D(rotation=angle))
    floor = room.add_child(tiles_of([(-64, 0), (64, 0), (64, 16), (-64, 16)], collision_layer=2))
    wall(room, 48, -100, 16, 4000)
    hero.up_direction, hero.collision_mask = Vector2.UP.rotated(angle), 3
    add(room, hero, (0, -30), SHAPES[shape]())
    fw.Driver(tree).step(40)
    assert hero.is_on_floor() and hero.is_on_wall()
    return floor


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("kind", ["character", "pawn"])
def test_however_the_floor_goes(tree, driver, kind, loss):
    hero = Pusher() if kind == "character" else fw.Pawn2D(controls=fw.Controls(move_direction=Vector2.RIGHT))
    LOSSES[loss](corner(tree, hero, "box"), hero)
    for _ in range(30):
        driver.step()
        assert not hero.is_on_floor()
    assert hero.velocity.y == approx(490, abs=20)


@pytest.mark.parametrize("angle", [0, 0.7, math.pi / 2, math.pi])
@pytest.mark.parametrize("shape", SHAPES)
def test_whatever_its_shape_and_whichever_way_is_up(tree, driver, shape, angle):
    hero = Pusher()
    floor, height = corner(tree, hero, shape, angle), hero.position.y
    floor.free()
    driver.step(30)
    assert not hero.is_on_floor() and hero.position.y - height == approx(126, abs=5)


@pytest.mark.parametrize("shape", ["box", "circle", "capsule"])
@pytest.mark.parametrize("lean", [0, 200, -200])
def test_it_walks_off_into_a_wall_across_a_gap(tree, driver, shape, lean):
    wall(tree, -100, 0, 100, 1)
    polygon(tree, [(18 + lean / 10, -200), (900, -200), (900, 2000), (18 - lean, 2000)])
    hero = add(tree, Pusher(), (-20, -15), SHAPES[shape]())
    driver.step(90)
    assert not hero.is_on_floor() and hero.velocity.y > 300


@pytest.mark.parametrize("shape", ["box", "circle"])
def test_it_slides_down_a_steep_slope_that_it_was_walking_into(tree, driver, shape):
    floor = wall(tree, -100, 0, 200, 10)
    polygon(tree, [(130, -200), (130, 2000), (-970, 2000)])
    hero = add(tree, Pusher(), (0, -15), SHAPES[shape]())
    driver.step(40)
    assert hero.is_on_floor() and hero.is_on_wall()
    floor.free()
    driver.step(40)
    assert not hero.is_on_floor() and hero.position.y > 100


class Pusher3D(fw.CharacterBody3D):
    def _physics_process(self, delta):
        up = self.up_direction
        self.velocity = up * (self.velocity.dot(up) - 24 * delta) + Vector3(0, 0, -4)
        self.move_and_slide()


@pytest.mark.parametrize("loss", ["freed", "disabled", "masked"])
@pytest.mark.parametrize("up", [Vector3.UP, Vector3.DOWN, Vector3.LEFT, None], ids=str)
def test_in_3d(tree, driver, up, loss):
    shape = fw.SphereShape3D()
    hero = Pusher3D(shape, up_direction=up) if up else fw.Pawn3D(shape, controls=fw.Controls(move_direction=Vector2.UP))
    floor = fw.StaticBody3D(fw.BoxShape3D(size=(9, 9, 9)), position=hero.up_direction * -5.1, collision_layer=2)
    for node in hero, floor, fw.StaticBody3D(fw.BoxShape3D(size=(99, 99, 1)), position=(0, 0, -2)):
        tree.root.add_child(node)
    hero.collision_mask = 3
    driver.step(40)
    assert hero.is_on_floor() and hero.is_on_wall()
    LOSSES[loss](floor, hero)
    driver.step(30)
    assert not hero.is_on_floor() and hero.velocity.dot(hero.up_direction) == approx(-12, abs=0.5)
