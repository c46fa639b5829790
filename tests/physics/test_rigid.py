import gc
import subprocess
import sys
import weakref
from random import Random

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import framework as fw
from tests.support.garbage import leaving_no_cycles
from tests.support.physics import Runner, add, box, heard, wall


@pytest.fixture
def floor(tree):
    return wall(tree, -1000, 100, 2000, 20)


def ball(parent, at, **properties):
    return add(parent, fw.RigidBody2D(**properties), at, fw.CircleShape2D(radius=10))


def crate(parent, at, **properties):
    return add(parent, fw.RigidBody2D(**properties), at, box(20, 20))


def test_gravity_and_damping(tree, driver):
    plain, light = ball(tree, (0, 0), angular_velocity=10), ball(tree, (50, 0), gravity_scale=-0.5)
    puck = ball(tree, (100, 0), gravity_scale=0, linear_damp=1, linear_velocity=(100, 0))
    driver.step(60)
    assert plain.linear_velocity.y == approx(933, rel=0.01) and plain.angular_velocity == approx(3.65, rel=0.02)
    assert plain.position.y == approx(482.2, abs=0.5)  # Godot's figures
    assert light.position.y == approx(-plain.position.y / 2) and puck.linear_velocity == approx((33, 0), abs=1)


def test_a_stack_rests_sleeps_and_wakes_when_its_floor_goes(tree, driver, floor):
    stack = [crate(tree, (0, 89 - 21 * level)) for level in range(4)]
    log = heard(stack[0], "sleeping_state_changed")
    driver.step(180)
    assert [each.position.y for each in stack] == approx([90, 70, 50, 30], abs=0.7)
    assert all(each.sleeping for each in stack) and len(log) == 1
    floor.free()
    driver.step(60)
    assert stack[-1].position.y > 300


def test_impulses_and_forces(tree, driver):
    tree.service(fw.World2D).gravity, tree.service(fw.World2D).linear_damp = (0, 0), 0
    kicked, pushed, locked = (crate(tree, (0, 99 * row), mass=2, lock_rotation=row == 2) for row in range(3))
    for body in (kicked, locked):
        body.apply_impulse((100, 0), (0, -10))
    assert kicked.linear_velocity == (50, 0) and kicked.angular_velocity == approx(7.5) and not locked.angular_velocity
    pushed.apply_central_force((120, 0))
    driver.step(5)
    assert pushed.linear_velocity == approx((1, 0))
    pushed.constant_force = (120, 0)
    driver.step(60)
    assert pushed.linear_velocity == approx((61, 0))


def test_a_velocity_set_each_tick_does_not_grind_through_a_wall(tree, driver):
    wall(tree, 50, -100, 2, 200)
    body = crate(tree, (0, 0), gravity_scale=0, lock_rotation=True)
    for _ in range(120):
        body.linear_velocity = (400, 0)
        driver.step()
    assert body.position.x == approx(40, abs=0.3)


def test_it_turns_about_its_centre_of_mass_and_can_be_put_to_sleep(tree, driver):
    body = add(tree, fw.RigidBody2D(gravity_scale=0, angular_velocity=5), (0, 0), box(10, 10), position=(30, 0))
    sleeper = ball(tree, (500, 0))
    sleeper.sleeping = True
    driver.step(30)
    assert body.to_global(fw.Vector2(30, 0)) == approx((30, 0)) and body.rotation > 1
    assert sleeper.position == (500, 0)
    sleeper.apply_central_impulse((1, 0))
    driver.step(30)
    assert sleeper.position.y > 100


def test_bounce_and_friction_come_from_either_surface(tree, driver, floor):
    bouncy = ball(tree, (0, 0), physics_material_override=fw.PhysicsMaterial(bounce=0.8))
    icy = crate(tree, (100, 90), linear_velocity=(200, 0), physics_material_override=fw.PhysicsMaterial(friction=0))
    rough = crate(tree, (-500, 90), linear_velocity=(200, 0))
    driver.step(35)
    assert bouncy.linear_velocity.y < -150 and icy.linear_velocity.x > 180 and abs(rough.linear_velocity.x) < 1


@pytest.mark.parametrize("make", [ball, crate])
def test_seams_do_not_trip_it(tree, driver, make):
    for column in range(80):
        wall(tree, 16 * column, 100, 16, 16)
    body = make(tree, (20, 80), physics_material_override=fw.PhysicsMaterial(friction=0))
    driver.step(30)
    body.linear_velocity = (217, 0)
    for _ in range(240):
        driver.step()
        assert body.position.y == approx(90, abs=0.8) and abs(body.linear_velocity.y) < 1
    assert body.linear_velocity.x > 140 and abs(body.rotation) < 0.01


@pytest.mark.parametrize("speed", [2200, 1e5])
def test_it_does_not_tunnel(tree, driver, speed):
    wall(tree, 500, -1000, 1, 2000)
    bullet = ball(tree, (0, 0), linear_velocity=(speed, 0), gravity_scale=0)
    target = crate(tree, (300, 200), gravity_scale=0, mass=1000)
    other = ball(tree, (0, 200), linear_velocity=(speed, 0), gravity_scale=0, continuous_cd=True)
    driver.step(30)
    assert bullet.position.x == approx(490, abs=1) and other.position.x < target.position.x


def test_layers_exceptions_and_ledges(tree, driver, floor):
    wall(tree, 300, 0, 100, 8, one_way_collision=True)
    ghost, excepted = ball(tree, (0, 0), collision_mask=2), ball(tree, (100, 0))
    unseen, jumper = ball(tree, (200, 0), collision_layer=0), ball(tree, (350, 60), linear_velocity=(0, -500))
    excepted.add_collision_exception_with(floor)
    driver.step(90)
    assert min(ghost.position.y, excepted.position.y) > 200
    assert (unseen.position.y, jumper.position.y) == approx((90, -10), abs=0.5)
    unseen.collision_mask = 0
    driver.step(30)
    assert unseen.position.y > 150


def test_contacts_are_announced_after_the_step_and_a_handler_may_free_anything(tree, driver, floor):
    body = ball(tree, (0, 50), contact_monitor=True)
    log = heard(body, "body_entered", "body_exited")
    driver.step(40)
    assert log == [("body_entered", floor)] and body.get_colliding_bodies() == [floor]
    body.linear_velocity = (0, -200)
    driver.step(5)
    assert log[1:] == [("body_exited", floor)]
    body.body_entered.connect(lambda other: (other.free(), body.free()))
    driver.step(60)
    assert log[2:] == [("body_entered", floor), ("body_exited", floor)]
    assert tree.service(fw.World2D).get_object_count() == 0


def test_an_error_in_a_handler_is_not_swallowed(tree, driver, floor):
    ball(tree, (0, 89), contact_monitor=True).body_entered.connect(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        driver.step(20)


def test_it_can_be_frozen_teleported_and_nested(tree, driver, floor):
    parent = tree.root.add_child(fw.Node2D(position=(50, 0), scale=(-2, 2)))
    body = crate(parent, (0, 0), freeze=True)
    driver.step(10)
    assert body.position == (0, 0)
    body.freeze = False
    driver.step(120)
    assert body.global_position == approx((50, 80), abs=0.5) and body.sleeping
    body.global_position = (300, -100)
    driver.step(120)
    assert body.global_position == approx((300, 80), abs=0.5)


def test_platforms_and_belts_carry_it(tree, driver):
    lift, belt = wall(tree, -50, 10, 100, 8, fw.AnimatableBody2D), wall(tree, 500, 10, 900, 8)
    belt.constant_linear_velocity = (60, 0)
    lifted, belted = crate(tree, (0, 0)), crate(tree, (600, 0))
    for _ in range(120):
        lift.position += fw.Vector2(1, -1)
        driver.step()
    assert lifted.position == approx((120, -120), abs=4) and belted.position.x == approx(720, abs=5)


def test_characters_and_areas_meet_it(tree, driver, floor):
    body, goal = crate(tree, (0, 90), collision_layer=2), wall(tree, 100, 0, 50, 100, fw.Area2D)
    goal.collision_mask = 2
    stander = add(tree, Runner(collision_mask=3, collision_layer=0), (0, 0), box(10, 20))
    driver.step(90)
    assert stander.is_on_floor() and stander.position.y == approx(70, abs=0.5)
    add(tree, Runner(run=100), (-40, 89), box(20, 20))
    driver.wait_until(lambda: goal.overlaps_body(body), timeout=3)


def test_integrate_forces_runs_before_each_step(tree, driver):
    class Hover(fw.RigidBody2D):
        def _integrate_forces(self, state):
            state.apply_central_force(-state.total_gravity * self.mass)

    body = add(tree, Hover(mass=3), (0, 0), box(5, 5))
    driver.step(30)
    assert body.position == approx((0, 0))


PILE = """
import framework as fw
from tests.support.physics import *
tree = fw.SceneTree()
wall(tree, -500, 100, 1000, 20)
bodies = [add(tree, fw.RigidBody2D(), (i % 5 * 9.1, -25 * i), box(20, 15)) for i in range(20)]
bodies += [add(tree, Runner(run=50), (-30 * i - 40, 80), box(20, 20)) for i in range(5)]
log = heard(wall(tree, -50, 0, 100, 100, fw.Area2D), "body_entered", "body_exited")
fw.Driver(tree).step(150)
print([body.position for body in bodies], log)
"""


def test_two_processes_agree_to_the_last_bit(request):
    def run():
        return subprocess.check_output([sys.executable, "-c", PILE], cwd=request.config.rootpath)

    assert run() == run()


def test_changing_scene_leaves_nothing_behind(tree, driver):
    shared = box(20, 20)

    def play(times):
        for _ in range(times):
            scene = fw.Node2D()
            wall(scene, -100, 10, 200, 10), wall(scene, 20, 10, 30, 10, fw.AnimatableBody2D)
            for x, kind in enumerate([fw.RigidBody2D, Runner, fw.Area2D]):
                add(scene, kind(), (21 * x, 0), shared).add_child(fw.RayCast2D())
            scene.get_child(2).contact_monitor = True
            tree.change_scene_to_node(scene)
            driver.step(2)
        gc.collect()
        return len(gc.get_objects()), tree.service(fw.World2D).get_object_count()

    (objects, bodies), (objects_later, bodies_later) = play(20), play(1000)
    assert objects_later - objects < 100 and bodies == bodies_later == 5


def test_damping_can_replace_the_worlds(tree, driver):
    modes = {"linear_damp_mode": fw.DampMode.REPLACE, "angular_damp_mode": fw.DampMode.REPLACE}
    mob = add(
        tree, fw.RigidBody2D(gravity_scale=0, linear_velocity=(90, 5), angular_velocity=2, **modes), (0, 0), box(9, 9)
    )
    mob.set_axis_velocity((0, -30))
    driver.step(120)
    assert mob.linear_velocity == approx((90, -30)) and mob.angular_velocity == approx(2)


@pytest.fixture
def ground(tree):
    """Tiles whose top is at y = 96, from x = -160 to 2080."""
    tiles = fw.TileSet(tile_size=(16, 16))
    tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGBA", (16, 16))))
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles, every_tile_collides=True))
    for x in range(-10, 130):
        layer.set_cell((x, 6), 0, (0, 0))
    return layer


def sleeping_crates(parent, driver, count=1):
    crates = [crate(parent, (8 + 48 * index, 60)) for index in range(count)]
    driver.step(90)
    assert all(each.sleeping for each in crates)
    return crates


def test_digging_wakes_only_what_stood_on_the_tile(tree, driver, ground):
    first, second, _ = crates = sleeping_crates(tree, driver, 3)
    logs = [heard(each, "sleeping_state_changed") for each in crates]
    for x in (120, 121, 9):
        ground.erase_cell((x, 6))
        driver.step()
    assert not any(logs)
    for x in (-1, 0, 1):
        ground.erase_cell((x, 6))
    driver.step(30)
    assert first.position.y > 150 and second.sleeping and list(map(len, logs)) == [1, 0, 0]


def test_a_sleeper_meets_a_tile_that_was_laid_while_it_slept(tree, driver, ground):
    [body] = sleeping_crates(tree, driver)
    ground.set_cell((2, 5), 0, (0, 0))
    driver.step()
    body.linear_velocity = (300, 0)
    driver.step(30)
    assert 15 < body.position.x < 23


@pytest.mark.parametrize(
    "disturb",
    [
        lambda body: setattr(body, "position", (8, 0)),
        lambda body: setattr(body, "rotation", 0.5),
        lambda body: setattr(body, "can_sleep", False),
        lambda body: setattr(body, "constant_force", (0, -2000)),
        lambda body: setattr(body.get_parent(), "position", (0, -50)),
        lambda body: setattr(body.get_child(0), "position", (0, -20)),
        lambda body: setattr(body.get_child(0).shape, "size", (10, 10)),
        lambda body: setattr(body.get_world_2d(), "gravity", (0, -100)),
        lambda body: body.apply_central_force((9000, 0)),
        lambda body: crate(body.get_parent(), (8, 67)),
    ],
)
def test_a_sleeper_notices_what_is_done_to_it(tree, driver, floor, disturb):
    [body] = sleeping_crates(tree.root.add_child(fw.Node2D()), driver)
    log = heard(body, "sleeping_state_changed")
    disturb(body)
    driver.step(15)
    assert not body.sleeping and len(log) == 1


def test_a_character_shoves_one_sleeper_among_many(tree, driver, ground):
    first, *rest = sleeping_crates(tree, driver, 30)
    ground.collision_layer = 3
    add(tree, Runner(run=60, collision_mask=2), (-30, 85), box(20, 20))
    driver.step(30)
    assert first.position.x > 12 and all(each.sleeping for each in rest)


@pytest.mark.parametrize("level", [0, 1])
def test_a_body_that_is_put_to_sleep_is_woken_by_one_that_touches_it(tree, driver, floor, level):
    stack = [crate(tree, (0, 90 - 20 * each)) for each in range(2)]
    driver.step(10)
    stack[level].sleeping = stack[level].sleeping = True
    driver.step()
    assert not stack[level].sleeping
    stack[0].sleeping = stack[1].sleeping = True
    driver.step(5)
    assert stack[0].sleeping and stack[1].sleeping


def test_a_material_can_be_changed_under_a_body(tree, driver, floor):
    [body], ice = sleeping_crates(tree, driver), fw.PhysicsMaterial()
    floor.physics_material_override = body.physics_material_override = ice
    driver.wait_until(lambda: body.sleeping)
    log = heard(ice, "changed")
    ice.friction, was_asleep = 0, body.sleeping
    assert was_asleep and body.sleeping and len(log) == 1 and ice.duplicate().friction == 0
    body.physics_material_override, body.linear_velocity = None, (100, 0)
    driver.step(30)
    assert body.linear_velocity.x > 90


def test_freed_bodies_leave_no_cycles_and_are_not_kept(tree, driver, ground):
    def play():
        bodies = [crate(tree, (8 + 48 * index, 80), contact_monitor=True, linear_damp=index % 2) for index in range(6)]
        bodies += [ball(tree, (8, 55), physics_material_override=fw.PhysicsMaterial(), can_sleep=False)]
        bodies += [crate(tree, (70, 60), freeze=True)]
        driver.step(60)
        references = list(map(weakref.ref, bodies))
        while bodies:
            bodies.pop(0).free()
            driver.step()
        return references

    play()
    with leaving_no_cycles():
        assert not any(each() for each in play())


def test_handlers_may_free_bodies(tree, driver, floor):
    class Fragile(fw.RigidBody2D):
        def _integrate_forces(self, state):
            if fw.is_instance_valid(victims[0]):
                victims[0].free()

    add(tree, Fragile(), (-99, 0), box(9, 9))
    victims = [add(tree, Fragile(contact_monitor=True), (50 * index, 90), box(20, 20)) for index in range(5)]
    victims[1].body_entered.connect(lambda _: victims[2].free())
    victims[3].sleeping_state_changed.connect(lambda: victims[4].free())
    driver.step(90)
    assert list(map(fw.is_instance_valid, victims)) == [False, True, False, True, False]


def test_a_segment_turns_as_a_rod_does(tree):
    rod = add(tree.root, fw.RigidBody2D(mass=2, gravity_scale=0), (5, 5), fw.SegmentShape2D(a=(0, 0), b=(60, 0)))
    tree.step()
    assert rod.position == approx((5, 5))
    rod.apply_torque_impulse(600)
    assert rod.angular_velocity == approx(600 / (2 * 60**2 / 12))
    fw.Driver(tree).step(30)
    assert rod.rotation > 0.3 and tuple(rod.to_global(fw.Vector2(30, 0))) == approx((35, 5))


@pytest.mark.parametrize("others", [[], [fw.CircleShape2D(radius=0.5)]])
def test_a_segment_comes_to_rest_on_the_floor(tree, floor, others):
    rod = add(tree.root, fw.RigidBody2D(), (0, 80), fw.SegmentShape2D(a=(-30, 0), b=(30, 0)))
    for shape in others:
        rod.add_child(fw.CollisionShape2D(shape=shape))
    fw.Driver(tree).step(90)
    assert rod.position.y == approx(100, abs=1.5)


def test_layers_may_be_numpy_numbers():
    assert fw.RigidBody2D(collision_mask=np.int64(6)).collision_mask == 6


@pytest.mark.parametrize("target_is", ["asleep", "awake", "coming"])
@pytest.mark.parametrize("speed", [1500, 6000, 50000])
def test_it_does_not_tunnel_through_another(tree, driver, speed, target_is):
    plank = add(tree, fw.RigidBody2D(gravity_scale=0, can_sleep=target_is == "asleep"), (407, 0), box(4, 80))
    driver.step(40)
    plank_speed = -speed * (target_is == "coming")
    if plank_speed:
        plank.linear_velocity = plank_speed, 0
    ball = add(tree, fw.RigidBody2D(gravity_scale=0, linear_velocity=(speed, 0)), (0, 0), fw.CircleShape2D(radius=2))
    driver.step(25)
    assert ball.position.x < plank.position.x
    assert ball.linear_velocity.x == approx((speed + plank_speed) / 2, rel=0.1, abs=1)


def test_fast_bodies_that_fly_together_do_not_hold_each_other_up(tree, driver):
    flock = [add(tree, fw.RigidBody2D(linear_velocity=(3000, 0)), (x, 0), box(8, 8)) for x in (0, 10, 20)]
    driver.step(10)
    assert [each.position.x - flock[0].position.x for each in flock] == approx([0, 10, 20])


@pytest.mark.parametrize("seed", range(8))
def test_a_spinning_stick_does_not_tunnel_out_of_a_room(tree, driver, seed):
    random = Random(seed)
    for edges in (-100, -100, 200, 2), (-100, 98, 200, 2), (-100, -100, 2, 200), (98, -100, 2, 200):
        wall(tree, *edges)
    stick = add(tree, fw.RigidBody2D(), (0, 0), random.choice([box(40, 4), fw.CapsuleShape2D(radius=3, height=30)]))
    for _ in range(8):
        stick.linear_velocity = fw.Vector2.from_angle(random.uniform(0, 7)) * random.uniform(500, 5000)
        stick.angular_velocity = random.uniform(-30, 30)
        driver.step(15)
        assert max(stick.position.abs()) < 100
