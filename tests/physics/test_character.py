import gc
import math
import random
import subprocess
import sys
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import framework as fw
from tests.support.physics import Runner, add, box, polygon, wall

SHAPES = {
    "box": lambda: box(20, 20),
    "circle": lambda: fw.CircleShape2D(radius=10),
    "capsule": lambda: fw.CapsuleShape2D(radius=6, height=20),
    "convex": lambda: fw.ConvexPolygonShape2D(points=[(-10, 10), (0, -10), (10, 10)]),
}
every_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


@every_shape
def test_it_lands_and_crosses_seams_at_full_speed(tree, driver, shape):
    for column in range(40):
        wall(tree, 16 * column, 100, 16, 16)
    hero = add(tree, Runner(), (20, 0), shape())
    driver.step(40)
    assert hero.is_on_floor_only() and hero.position == approx((20, 90), abs=0.1)
    assert hero.get_floor_normal() == fw.Vector2.UP and hero.velocity == (0, 0)
    hero.run = 240
    for tick in range(1, 121):
        driver.step()
        assert hero.is_on_floor_only() and hero.position.x == approx(20 + 4 * tick)


@every_shape
@pytest.mark.parametrize("push", [1, 300])
def test_it_falls_freely_down_a_wall_of_tiles(tree, driver, shape, push):
    for row in range(60):
        wall(tree, 100, 16 * row, 16, 16)
    hero = add(tree, Runner(run=push), (89.5, 20), shape())
    free = add(tree, Runner(), (-500, 20), shape())
    driver.step(60)
    assert hero.position.y == approx(free.position.y) and not hero.is_on_floor()


@every_shape
@pytest.mark.parametrize("speed", [600, 7e3, 1e5, 1e9])
@pytest.mark.parametrize("mode", fw.MotionMode)
def test_no_speed_passes_through_a_line(tree, shape, speed, mode):
    add(tree, fw.StaticBody2D(), (300, 0), fw.SegmentShape2D(a=(0, -500), b=(0, 500)))
    hero = add(tree, fw.CharacterBody2D(motion_mode=mode), (0, 0), shape())
    for _ in range(40):
        hero.velocity = (speed, 0)
        hero.move_and_slide()
    assert 289 < hero.position.x < 294 and hero.is_on_wall() and hero.get_wall_normal() == (-1, 0)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(list(SHAPES)), st.sampled_from(fw.MotionMode))
def test_it_never_ends_inside_anything_or_escapes(seed, shape, mode):
    rng, tree = random.Random(seed), fw.SceneTree()
    for edges in [(-201, -201, 402, 1), (-201, 200, 402, 1), (-201, -201, 1, 402), (200, -201, 1, 402)]:
        wall(tree, *edges)
    for _ in range(25):
        at = fw.Vector2.from_angle(rng.uniform(0, 7)) * rng.uniform(70, 250)
        rock = add(tree, fw.StaticBody2D(), at, rng.choice(list(SHAPES.values()))())
        rock.rotation, rock.scale = rng.choice([0, rng.uniform(0, 7)]), (rng.choice([1, 2, -3]), rng.choice([1, 2]))
    outline = SHAPES[shape]()
    hero = add(tree, fw.CharacterBody2D(motion_mode=mode, floor_constant_speed=seed % 2), (0, 0), outline)
    for tick in range(120):
        if tick % 8 == 0:
            heading = fw.Vector2.from_angle(rng.uniform(0, 7)) * 10 ** rng.uniform(1, 5)
        hero.velocity = heading
        hero.move_and_slide()
        query = fw.PhysicsShapeQueryParameters2D(shape=outline, transform=hero.global_transform, exclude=[hero])
        assert hero.get_world_2d().direct_space_state.intersect_shape(query) == []
        assert max(hero.position.abs()) < 200


def slope(tree, degrees):
    rise = 1000 * math.tan(math.radians(degrees))
    return polygon(tree, [(-1000, rise), (1000, -rise), (1000, rise)])


@every_shape
def test_it_stands_still_on_a_slope(tree, driver, shape):
    slope(tree, 30)
    hero = add(tree, Runner(), (0, -30), shape())
    driver.step(60)
    assert hero.is_on_floor() and hero.position.x == 0 and hero.get_floor_angle() == approx(math.radians(30))


def test_it_slides_down_a_slope_when_told_to_or_when_it_is_steep(tree, driver):
    slope(tree, 30)
    loose = add(tree, Runner(floor_stop_on_slope=False, collision_layer=0), (0, -20), box(20, 20))
    fussy = add(tree, Runner(floor_max_angle=0.3, run=200, collision_layer=0), (0, -20), box(20, 20))
    driver.step(60)
    assert loose.position.x < -3 and loose.is_on_floor()
    assert fussy.position.x < 20 and fussy.is_on_wall_only()


@pytest.mark.parametrize("run", [120, -120])
def test_constant_speed_and_snap_on_slopes(tree, driver, run):
    slope(tree, 30)
    hero = add(tree, Runner(floor_constant_speed=True, floor_snap_length=8), (0, -20), SHAPES["capsule"]())
    driver.step(30)
    start, hero.run = hero.position, run
    for _ in range(60):
        driver.step()
        assert hero.is_on_floor()
    assert hero.position.distance_to(start) == approx(120, abs=1)


def test_a_ceiling_ends_a_jump(tree, driver):
    wall(tree, -50, -60, 100, 10)
    hero = add(tree, Runner(velocity=(0, -600)), (0, 0), box(20, 20))
    driver.wait_until(hero.is_on_ceiling_only)
    assert hero.velocity.y == 0 and hero.position.y == approx(-40, abs=0.1)


@every_shape
def test_a_ledge_is_passed_from_below_held_from_above_and_dropped_through(tree, driver, shape):
    wall(tree, -50, 0, 100, 8, one_way_collision=True)
    hero = add(tree, Runner(velocity=(0, -500)), (0, 50), shape())
    driver.step(90)
    assert hero.is_on_floor() and hero.position.y == approx(-10, abs=0.1)
    hero.position += fw.Vector2(0, 1)
    driver.step(30)
    assert hero.position.y > 50


def test_a_ledge_does_not_stop_a_walk_through_its_side(tree, driver):
    wall(tree, -500, 10, 1000, 10)
    wall(tree, 50, -5, 50, 8, one_way_collision=True)
    hero = add(tree, Runner(run=120), (0, 0), box(20, 20))
    driver.step(60)
    assert hero.position == approx((120, 0), abs=0.1)


def test_it_fits_a_gap_of_its_own_width(tree, driver):
    wall(tree, -60, 30, 50, 200)
    wall(tree, 10, 30, 50, 200)
    hero = add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(60)
    assert hero.position.x == 0 and hero.position.y > 300


def test_floating_slides_along_walls_and_knows_no_floor(tree):
    wall(tree, -500, 20, 1000, 10)
    hero = add(tree, fw.CharacterBody2D(motion_mode=fw.MotionMode.FLOATING), (0, 9.9), SHAPES["circle"]())
    hero.velocity = (60, 60)
    assert hero.move_and_slide() and hero.is_on_wall_only() and hero.position.x > 1
    hero.velocity, before = (6, 60), hero.position
    hero.move_and_slide()
    assert hero.position == approx(before)


def test_up_direction_turns_the_floor(tree):
    wall(tree, 20, -100, 10, 200)
    hero = add(tree, fw.CharacterBody2D(up_direction=(-2, 0), velocity=(900, 60)), (0, 0), box(20, 20))
    hero.move_and_slide()
    assert hero.is_on_floor() and hero.velocity == (0, 60) and hero.position.y == approx(1)


def test_layers_exceptions_and_disabling_take_effect_at_once(tree):
    door = wall(tree, 15, -50, 10, 100)
    hero = add(tree, fw.CharacterBody2D(), (0, 0), box(20, 20))

    def is_blocked():
        return hero.move_and_collide((8, 0), test_only=True) is not None

    for holder, name, passable, solid in [
        (door, "collision_layer", 2, 1),
        (hero, "collision_mask", 2, 3),
        (door.get_child(0), "disabled", True, False),
        (door.get_child(0), "position", (50, 0), (0, 0)),
        (door.get_child(0).shape, "size", (1, 100), (10, 100)),
        (door, "process_mode", fw.ProcessMode.DISABLED, fw.ProcessMode.INHERIT),
        (door, "position", (99, 0), (20, 0)),
        (hero, "scale", (0.1, 1), (1, 1)),
    ]:
        holder.set(name, passable)
        assert not is_blocked(), name
        holder.set(name, solid)
        assert is_blocked(), name
    door.add_collision_exception_with(hero)
    assert not is_blocked()
    door.remove_collision_exception_with(hero)
    assert is_blocked()
    door.get_child(0).free()
    assert not is_blocked()


def test_a_subclass_may_state_settings_as_class_attributes(tree):
    class Ghost(fw.CharacterBody2D):
        collision_mask = 0

    wall(tree, 15, -50, 10, 100)
    ghost = add(tree, Ghost(), (0, 0), box(20, 20))
    assert not ghost.test_move(ghost.global_transform, (20, 0))
    ghost.set_collision_mask_value(1, True)
    assert ghost.test_move(ghost.global_transform, (20, 0))


def test_characters_block_each_other(tree, driver):
    wall(tree, -500, 10, 1000, 10)
    left, right = (add(tree, Runner(run=-x), (x, 0), box(20, 20)) for x in (-100, 100))
    driver.step(90)
    assert right.position.x - left.position.x == approx(20, abs=0.1)
    assert left.is_on_wall() and left.get_last_slide_collision().get_collider() is right


def test_it_is_pushed_out_of_the_floor_and_not_sideways_at_a_seam(tree):
    wall(tree, -32, 0, 32, 32), wall(tree, 0, 0, 32, 32)
    hero = add(tree, fw.CharacterBody2D(), (-9, -5), box(20, 20))
    hero.move_and_slide()
    assert hero.position == approx((-9, -10), abs=0.1) and hero.is_on_floor()


def test_velocity_is_global_below_a_turned_and_scaled_parent(tree, driver):
    wall(tree, -500, 100, 1000, 10)
    parent = tree.root.add_child(fw.Node2D(position=(50, 0), rotation=math.pi / 2, scale=(2, 2)))
    hero = add(parent, Runner(run=60), (0, 0), box(20, 4))
    driver.step(60)
    assert hero.is_on_floor() and hero.global_position == approx((110, 80), abs=0.1)
    parent.position += fw.Vector2(0, -300)
    driver.step()
    assert not hero.is_on_floor()


def test_a_collision_tells_what_where_and_how_far(tree):
    door = wall(tree, 50, 0, 10, 100)
    hero = add(tree, fw.CharacterBody2D(), (0, 0), box(20, 20))
    hit = hero.move_and_collide((100, 0))
    assert (hit.get_collider(), hit.get_normal(), hit.get_position()) == (door, (-1, 0), (50, 5))
    assert (hit.get_collider_shape(), hit.get_local_shape()) == (door.get_child(0), hero.get_child(0))
    assert hit.get_travel() == hero.position == approx((40, 0), abs=0.1)
    assert hit.get_travel() + hit.get_remainder() == (100, 0) and hit.get_angle() == approx(math.pi / 2)
    assert hero.move_and_collide((-10, 0)) is None
    assert hero.test_move(fw.Transform2D(math.pi / 4, fw.Vector2(35, 20)), (2, 0))
    assert not hero.test_move(fw.Transform2D(0, fw.Vector2(35, 20)), (2, 0))


def test_a_concave_polygon_holds_things_in_its_hollow(tree, driver):
    cup = [(0, 0), (10, 0), (10, 90), (90, 90), (90, 0), (100, 0), (100, 100), (0, 100), (0, 0)]
    polygon(tree, cup[::-1])
    hero = add(tree, Runner(run=60), (50, 0), box(20, 20))
    driver.step(60)
    assert hero.position == approx((80, 80), abs=0.1)


@pytest.mark.parametrize("platform_first", [True, False])
@pytest.mark.parametrize("one_way", [True, False])
@pytest.mark.parametrize("velocity", [(90, 0), (0, 400), (-50, -400)])
def test_a_platform_carries_its_rider_with_no_lag(tree, driver, platform_first, one_way, velocity):
    class Lift(fw.AnimatableBody2D):
        speed = fw.Vector2.ZERO

        def _physics_process(self, delta):
            self.translate(self.speed, delta)

    lift = wall(tree, -50, 10, 100, 8, Lift, one_way_collision=one_way)
    hero = add(tree, Runner(process_physics_priority=1 if platform_first else -1), (0, -5), box(20, 20))
    driver.step(20)
    offset, lift.speed = hero.position - lift.position, fw.Vector2(*velocity)
    for _ in range(40):
        driver.step()
        assert hero.is_on_floor() and hero.position - lift.position == approx(offset)
    assert hero.get_platform_velocity() == approx(velocity) and hero.get_real_velocity() == approx(velocity)
    hero.velocity = (0, -1000)
    driver.step()
    assert hero.velocity == approx((velocity[0], -1000 + 980 / 60 + velocity[1]))


def test_belts_and_turning_platforms_carry_and_a_moved_static_body_does_not(tree, driver):
    belt, still = wall(tree, 0, 10, 400, 8), wall(tree, 1000, 10, 400, 8)
    wheel = wall(tree, 2000, 10, 400, 8, fw.AnimatableBody2D)
    belt.constant_linear_velocity = (60, 0)
    riders = [add(tree, Runner(), (body.position.x + 100, 0), box(20, 20)) for body in (belt, still, wheel)]
    driver.step()
    for _ in range(30):
        still.position += fw.Vector2(1, 0)
        wheel.rotation += 0.01
        driver.step()
    assert [rider.position.x for rider in riders[:2]] == approx([330, 1300])
    assert riders[2].is_on_floor() and riders[2].position.y == approx(30, abs=4)


def test_a_moving_body_pushes_it_but_not_through_the_level(tree, driver):
    wall(tree, -500, 10, 1000, 1), wall(tree, 100, -500, 1, 1000)
    ram, press = wall(tree, -80, -40, 60, 50, fw.AnimatableBody2D), wall(tree, -400, -80, 200, 60, fw.AnimatableBody2D)
    pushed, pressed = (add(tree, Runner(), (x, 0), box(20, 20)) for x in (0, -300))
    for tick in range(60):
        ram.position += fw.Vector2(3, 0)
        press.position += fw.Vector2(0, 3)
        driver.step()
        assert pushed.position.x < 90.001 and pressed.position.y < 0.001
        if tick == 19:
            assert pushed.position.x == approx(50, abs=0.1)


def test_a_rewound_character_repeats_itself_exactly(tree, driver):
    slope(tree, 20)
    wall(tree, 90, -200, 10, 400)
    wall(tree, -90, 0, 60, 8, fw.AnimatableBody2D).constant_linear_velocity = (30, 0)
    hero, rng = add(tree, Runner(floor_constant_speed=True), (-60, -40), SHAPES["capsule"]()), random.Random(1)

    def play(moves):
        states = []
        for run, jump in moves:
            hero.velocity = (run, -300 if jump and hero.is_on_floor() else hero.velocity.y + 16)
            hero.move_and_slide()
            states.append((hero.get_body_state(), hero.get_platform_velocity(), hero.is_on_wall()))
        return states

    for _ in range(30):
        moves, saved = [(rng.uniform(-200, 300), rng.random() < 0.05) for _ in range(15)], hero.get_body_state()
        first = play(moves)
        play([(-900, True)] * 20)
        hero.set_body_state([float(number) for number in saved])
        assert hero.get_body_state() == saved and play(moves) == first


def test_reparenting_keeps_its_footing(tree, driver):
    wall(tree, -50, 10, 100, 8)
    hero = add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(3)
    hero.reparent(tree.root.add_child(fw.Node2D(position=(7, 7))))
    assert hero.is_on_floor()
    driver.step(3)
    assert hero.global_position == approx((0, 0), abs=0.1)


def test_what_it_touched_can_be_collected(tree, driver):
    floor = weakref.ref(wall(tree.root.add_child(fw.Node2D()), -50, 10, 100, 8, fw.AnimatableBody2D))
    hero = add(tree, Runner(), (0, 0), box(20, 20))
    driver.step(3)
    floor().free()
    gc.collect()
    assert floor() is None and hero.get_slide_collision(0).get_collider() is None
    driver.step(3)
    assert not hero.is_on_floor()


def test_mistakes_are_named(tree):
    with pytest.raises(RuntimeError, match="not in a tree"):
        fw.CharacterBody2D().move_and_slide()
    with pytest.raises(ValueError, match="radius cannot be -1"):
        fw.CircleShape2D(radius=-1)
    with pytest.raises(TypeError, match="RectangleShape2D"):
        fw.CollisionShape2D(shape=fw.RectangleShape2D)
    with pytest.raises(ValueError, match="1 to 32"):
        fw.StaticBody2D().set_collision_layer_value(0, True)
    with pytest.raises(ValueError, match="must not cross"):
        polygon(tree, [(0, 0), (10, 10), (10, 0), (0, 10)])
    with pytest.raises(ValueError, match="nan"):
        add(tree, fw.CharacterBody2D(velocity=(math.nan, 0)), (0, 0), box(2, 2)).move_and_slide()


def test_characters_and_areas_do_not_load_pymunk():
    game = "import framework as fw, sys; t = fw.SceneTree(); t.root.add_child(fw.Area2D()); "
    game += "t.root.add_child(fw.CharacterBody2D()).move_and_slide(); t.step(); assert 'pymunk' not in sys.modules"
    subprocess.run([sys.executable, "-c", game], check=True)


def test_a_capsule_falls_through_a_gap_of_its_own_width_while_it_leans_on_one_side(tree, driver):
    wall(tree, -60, 0, 50, 200), wall(tree, 10, 40, 50, 160)
    hero = add(tree, Runner(run=-110), (5, 10), fw.CapsuleShape2D(radius=10, height=32))
    driver.step(60)
    assert hero.position.y > 300


def test_it_touches_a_steep_slope_on_walking_back_exactly_as_far_as_it_left(tree, driver):
    wall(tree, -500, 10, 1000, 10), polygon(tree, [(50, 10), (120, -130), (190, 10)])
    hero = add(tree, Runner(run=110), (45, -60), box(20, 20))
    for hero.run in (110, -110, 110):
        driver.step(70)
    assert hero.is_on_wall()


@pytest.mark.parametrize("start", [0.1 * step for step in range(18)])
def test_a_box_walks_off_a_ledge_when_it_would_off_a_block(tree, driver, start):
    wall(tree, -50, 10, 100, 8), wall(tree, 950, 10, 100, 8, one_way_collision=True)
    heroes = [add(tree, Runner(run=110), (x + start, -0.08), box(20, 20)) for x in (40, 1040)]
    driver.step(30)
    assert heroes[0].position.y == approx(heroes[1].position.y)


def test_a_test_move_fills_in_a_collision(tree):
    door, hero = wall(tree, 50, 0, 10, 100), add(tree, fw.CharacterBody2D(), (0, 0), box(20, 20))
    hit = fw.KinematicCollision2D()
    assert not hero.test_move(hero.global_transform, (10, 0), hit) and hit.get_collider() is None
    assert hero.test_move(hero.global_transform, (100, 0), hit, 1.0)
    assert hit.get_collider() is door and hit.get_travel() == approx((39, 0))


@pytest.mark.parametrize("at", [(1e30, 0), (0, -1e30), (1e300, 1e300)])
def test_it_moves_at_any_distance_from_the_origin(tree, driver, at):
    for column in range(20):
        wall(tree, 100 * column, 0, 10, 10)
    hero = add(tree, Runner(), at, box(20, 20))
    driver.step(3)
    assert hero.velocity.y > 0 and not hero.is_on_floor()
