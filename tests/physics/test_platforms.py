import gc
import weakref

import pytest
from pytest import approx

import framework as fw
from framework import Vector2
from tests.support.physics import Runner, add, box, wall

either_first = pytest.mark.parametrize("priority", [1, -1])


class Lift(fw.AnimatableBody2D):
    speed = Vector2.ZERO

    def _physics_process(self, delta):
        self.translate(self.speed, delta)


@either_first
@pytest.mark.parametrize("speed", [600, 3000, 7000])
def test_a_fast_wall_pushes_a_character_ahead_of_it(tree, driver, priority, speed):
    wall(tree, -500, 10, 9000, 10)
    ram = wall(tree, -100, -30, 2, 38, Lift)
    hero = add(tree, Runner(process_physics_priority=priority), (0, 0), box(20, 20))
    ghost = add(tree, Runner(collision_layer=0), (200, 0), box(20, 20))
    hero.collision_layer = 2
    ghost.add_collision_exception_with(ram)
    ram.speed = Vector2(speed, 0)
    driver.step(40)
    assert hero.position == approx((ram.position.x + 11, 0), abs=0.1) and ghost.position.x == 200


@either_first
@pytest.mark.parametrize("one_way", [True, False])
def test_a_fast_lift_catches_a_falling_character(tree, driver, priority, one_way):
    lift = wall(tree, -100, 900, 200, 2, Lift, one_way_collision=one_way)
    lift.speed = Vector2(0, -5000)
    hero = add(tree, Runner(process_physics_priority=priority), (0, 0), box(20, 20))
    driver.step(30)
    assert hero.is_on_floor() and hero.position.y == approx(lift.position.y - 11, abs=0.1)


def test_a_teleported_platform_sweeps_nothing_along(tree, driver):
    wall(tree, -500, 10, 1000, 10)
    ram, hero = wall(tree, -100, -30, 10, 38, Lift), add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(3)
    ram.position += Vector2(300, 0)
    driver.step(3)
    assert hero.position.x == 0


def test_a_wall_does_not_push_what_moves_with_it(tree, driver):
    ship = tree.root.add_child(fw.Node2D())
    wall(ship.add_child(fw.Node2D()), 11, -30, 2, 60, Lift)
    sailor = add(ship, fw.CharacterBody2D(), (0, 0), box(20, 20))
    for _ in range(5):
        driver.step()
        ship.position += Vector2(50, 0)
    assert sailor.position == (0, 0)


@pytest.mark.parametrize("rise", [200, -200])
def test_a_rider_slides_along_a_wall_that_it_is_carried_into(tree, driver, rise):
    wall(tree, 10.1, -500, 10, 1000)
    lift, hero = wall(tree, -500, 10, 1000, 8, Lift), add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(3)
    lift.speed = Vector2(60, rise)
    for _ in range(40):
        driver.step()
        assert hero.is_on_floor() and hero.position == approx((0, lift.position.y - 14), abs=0.1)


@pytest.mark.parametrize("heights", [(0, -21, -42), (-42, -21, 0)])
@pytest.mark.parametrize("speed", [(100, -100), (0, 300)])
def test_a_stack_of_characters_rides_together(tree, driver, heights, speed):
    lift = wall(tree, -100, 10, 200, 8, Lift)
    stack = [add(tree, Runner(), (0, y), box(20, 20)) for y in heights]
    driver.step(20)
    starts, lift.speed = [each.position for each in stack], Vector2(*speed)
    driver.step(60)
    assert all(each.position - start == approx(speed) for each, start in zip(stack, starts, strict=True))
    stack[1].free()
    driver.step(60)
    assert abs(stack[0].position.y - stack[2].position.y) == approx(20, abs=0.1)


def test_a_rider_does_not_keep_its_platforms_parent_alive(tree, driver):
    level = weakref.ref(wall(tree.root.add_child(fw.Node2D()), -50, 10, 100, 8, Lift).get_parent())
    hero = add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(3)
    level().free()
    gc.collect()
    assert hero.is_on_floor() and level() is None


def test_two_characters_whose_platforms_push_each_other_come_to_a_stop(tree):
    platforms = []
    for x, reach in (0, 22), (45, -22):
        character = add(tree.root, fw.CharacterBody2D(), (x, 0), box(20, 20))
        platforms.append(add(character, fw.AnimatableBody2D(), (reach, 0), box(20, 20)))
    tree.step()
    for platform in platforms:
        platform.get_parent().move_and_slide()
    tree.step()
    platforms[0].position += (-8, 0)
    assert all(abs(platform.global_position.x) < 100 for platform in platforms)
