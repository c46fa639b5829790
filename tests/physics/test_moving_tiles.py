"""A tile layer that moves does to others what an `AnimatableBody2D` does."""

import pytest
from pytest import approx

import framework as fw
from framework import Vector2
from tests.support.physics import Runner, add, box, heard, wall
from tests.support.slabs import SHAPES, slab_of, tiles_of

DECK = [(-160, 0), (160, 0), (160, 16), (-160, 16)]
RAM = [(-48, -192), (-32, -192), (-32, 0), (-48, 0)]
MOTIONS = {
    "up": ((0, -60), 0),
    "fast up": ((0, -400), 0),
    "down": ((0, 120), 0),
    "across": ((90, 0), 0),
    "slanting": ((-150, -150), 0),
    "turning": ((0, 0), 0.25),
}


class Engine(fw.Node):
    def __init__(self, moved, way, velocity, spin):
        super().__init__()
        self.moved, self.way, self.velocity, self.spin = moved, way, Vector2(*velocity), spin

    def _ready(self):
        if self.way == "tween":
            tween = self.create_tween().set_parallel()
            tween.tween_property(self.moved, "position", self.velocity * 2, 2)
            tween.tween_property(self.moved, "rotation", self.spin * 2, 2)

    def _physics_process(self, delta):
        self.advance(delta * (self.way == "ticks"))

    def _process(self, delta):
        self.advance(delta * (self.way == "frames"))

    def advance(self, delta):
        if delta:
            self.moved.position += self.velocity * delta
            self.moved.rotation += self.spin * delta


def platform(outline, is_tiled, one_way=False):
    return tiles_of(outline, one_way=one_way) if is_tiled else slab_of(outline, one_way, fw.AnimatableBody2D)


def passenger(kind):
    if kind == "pawn":
        return fw.Pawn2D(controls=fw.Controls(move_direction=Vector2(0.2, 0)))
    return fw.RigidBody2D() if kind == "rigid" else Runner(run=30)


def ride(is_tiled, kind, shape, motion, way, one_way, by_parent):
    tree = fw.SceneTree()
    raft = tree.root.add_child(fw.Node2D())
    deck = raft.add_child(platform(DECK, is_tiled, one_way))
    body = add(tree, passenger(kind), (40, -16), SHAPES[shape]())
    fw.Driver(tree).step(50)
    tree.root.add_child(Engine(raft if by_parent else deck, way, *MOTIONS[motion]))
    for _ in range(50):
        tree.step(1 / 90 if way == "frames" else 1 / 60)
    return deck.to_local(body.position)


@pytest.mark.parametrize("motion", MOTIONS)
@pytest.mark.parametrize(
    ("kind", "shape", "way", "one_way", "by_parent"),
    [
        ("character", "box", "ticks", True, True),
        ("character", "capsule", "frames", False, False),
        ("character", "circle", "tween", True, False),
        ("pawn", "box", "tween", False, True),
        ("pawn", "capsule", "ticks", True, False),
        ("rigid", "wide box", "ticks", False, True),
        ("rigid", "wide box", "frames", True, False),
        ("rigid", "circle", "tween", True, True),
    ],
)
def test_it_carries(kind, shape, motion, way, one_way, by_parent):
    on_tiles, on_slab = (ride(is_tiled, kind, shape, motion, way, one_way, by_parent) for is_tiled in (True, False))
    assert on_tiles == approx(on_slab, abs=0.5) and on_tiles.y < 0


@pytest.mark.parametrize("kind", ["character", "rigid"])
@pytest.mark.parametrize(("velocity", "spin"), [((60, 0), 0), ((300, 0), 0), ((0, 0), 0.5)])
def test_it_pushes(kind, velocity, spin):
    def pushed(is_tiled):
        tree = fw.SceneTree()
        wall(tree, -500, 0, 2000, 10)
        ram = tree.root.add_child(platform(RAM, is_tiled))
        ram.position = 0, 128
        body = add(tree, Runner() if kind == "character" else fw.RigidBody2D(lock_rotation=True), (0, -12), box(12, 24))
        fw.Driver(tree).step(50)
        tree.root.add_child(Engine(ram, "ticks", velocity, spin))
        fw.Driver(tree).step(45)
        return body.position

    assert pushed(True) == approx(pushed(False), abs=0.5) and pushed(True) != approx((0, -12), abs=1)


@pytest.mark.parametrize("is_tiled", [True, False])
def test_a_fast_arm_sweeps_a_character_along(tree, driver, is_tiled):
    arm = tree.root.add_child(platform([(0, 0), (640, 0), (640, 4), (0, 4)], is_tiled))
    hero = add(tree, fw.CharacterBody2D(), (500, 30), SHAPES["circle"]())
    hero.move_and_slide()
    tree.root.add_child(Engine(arm, "ticks", (0, 0), 5))
    driver.step(4)
    assert arm.to_local(hero.position).y == approx(10, abs=2)


@pytest.mark.parametrize("one_way", [True, False])
def test_it_catches_a_falling_character_and_lends_a_jump_its_speed(tree, driver, one_way):
    lift = tree.root.add_child(tiles_of(DECK, one_way=one_way, position=(0, 900)))
    tree.root.add_child(Engine(lift, "ticks", (60, -3000), 0))
    hero = add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(30)
    assert hero.get_platform_body() is lift and hero.get_platform_velocity() == approx((60, -3000))
    hero.velocity = 0, -300
    driver.step()
    assert hero.velocity == approx((60, -3300), abs=20)


def test_what_moves_with_its_parent_is_not_carried_again(tree, driver):
    world = tree.root.add_child(fw.Node2D())
    world.add_child(tiles_of(DECK))
    bodies = [add(world, kind(), (x, -10), box(20, 20)) for x, kind in ((0, Runner), (60, fw.RigidBody2D))]
    driver.step(60)
    for tick in range(60):
        world.position = 5 * (tick % 3), -4 * (tick % 2)
        driver.step()
        assert [*bodies[0].position, *bodies[1].position] == approx([0, -10, 60, -10], abs=0.3)


def test_it_can_be_edited_as_it_moves_and_bodies_sleep_once_it_stops(tree, driver):
    deck = tree.root.add_child(tiles_of(DECK))
    crates = [add(tree, fw.RigidBody2D(), (x, -5), box(10, 10)) for x in (8, 72)]
    engine = tree.root.add_child(Engine(deck, "ticks", (0, -20), 0))
    driver.step(30)
    deck.erase_cell((0, 0))
    driver.step(30)
    engine.free()
    driver.step(90)
    assert crates[0].position.y > 100 and crates[1].sleeping and crates[1].position == approx((72, -25), abs=0.3)


def test_areas_follow_it_and_it_may_go_while_it_moves(tree, driver):
    deck = tree.root.add_child(tiles_of(DECK))
    log = heard(add(tree, fw.Area2D(), (0, -50), box(10, 10)), "body_entered", "body_exited")
    riders = [add(tree, kind(), (x, -10), box(20, 20)) for x, kind in ((-60, Runner), (60, fw.RigidBody2D))]
    engine = tree.root.add_child(Engine(deck, "ticks", (0, -100), 0))
    driver.step(60)
    assert log == [("body_entered", deck), ("body_exited", deck)]
    engine.free()
    deck.free()
    driver.step(60)
    assert all(each.position.y > 100 for each in riders)
