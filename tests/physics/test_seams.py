"""Whatever happens on tiles is what happens on one slab with the same outline."""

import math
from random import Random

import pytest
from pytest import approx

import framework as fw
from framework import Vector2
from tests.support.physics import Runner, add, box, heard, polygon, wall
from tests.support.slabs import OUTLINES, SHAPES, Scene, slab_of, tiles_of

seeds = pytest.mark.parametrize("seed", range(12))
either_kind = pytest.mark.parametrize("one_way", [False, True], ids=["solid", "one_way"])


def compare(play, seed, tolerance, one_way=False):
    on_tiles, on_slab = (list(play(Scene(seed, is_tiled, one_way))) for is_tiled in (True, False))
    assert len(on_tiles) == len(on_slab) > 0
    for step, (found, wanted) in enumerate(zip(on_tiles, on_slab, strict=True)):
        assert found == approx(wanted, abs=tolerance), step


def rigid_body(scene):
    random = scene.random
    material = fw.PhysicsMaterial(bounce=random.choice([0, 0, 0.6]), friction=random.choice([0, 0.3, 1]))
    body = fw.RigidBody2D(physics_material_override=random.choice([None, material]))
    body.lock_rotation = random.random() < 0.3 or scene.shape in ("diamond", "segment")  # or it topples either way
    scene.add(body, scene.place(-80, -70))
    body.linear_velocity, body.constant_force = (
        scene.heading(300, 0, random.choice([200, 2000])),
        scene.heading(600, 0, 0),
    )
    for _ in range(50):
        scene.tree.step()
        yield (*body.position, *Vector2(10, 0).rotated(body.rotation))


def rigid_body_from_below(scene):
    body = scene.add(fw.RigidBody2D(lock_rotation=True), scene.place(125, 135, 60))
    body.linear_velocity = scene.heading(100, -700, -300)
    for _ in range(70):
        scene.tree.step()
        yield tuple(body.position)


def character(scene):
    random = scene.random
    hero = fw.CharacterBody2D(up_direction=-scene.down, floor_snap_length=random.choice([1, 8]))
    hero.motion_mode = random.choice([0, 0, 1])
    is_below = random.random() < 0.3
    scene.add(hero, scene.place(125, 135) if is_below else scene.place(-80, -70))
    hero.velocity = scene.down * (scene.number(-700, -300) if is_below else 0)
    for tick in range(80):
        if tick % 20 == 0:
            run = scene.heading(240, 0, 0)
        hero.velocity = run + scene.down * min(hero.velocity.dot(scene.down) + 15, 600)
        hero.move_and_slide()
        yield (*hero.position, hero.is_on_floor(), hero.is_on_wall(), *hero.get_floor_normal() * 10)


def straight_moves(scene):
    body = scene.add(fw.CharacterBody2D(), (0, 0))
    for _ in range(30):
        body.position = scene.place(-100, -76)
        hit = body.move_and_collide(scene.heading(240, 60, 300))
        yield (*body.position, *(hit.get_normal() if hit else ()))


def recoveries(scene):
    body = scene.add(fw.CharacterBody2D(), (0, 0))
    for _ in range(15):
        body.position = scene.place(-20, 20) + scene.down * 0.37  # midway, either way out would do
        body.move_and_collide((0, 0))
        yield tuple(body.position)


def rays(scene):
    for _ in range(60):
        start = scene.place(-40, 80, 200)
        ray = fw.PhysicsRayQueryParameters2D.create(start, start + scene.heading(240, -240, 240))
        ray.hit_from_inside = scene.random.random() < 0.3
        hit = scene.world.direct_space_state.intersect_ray(ray)
        yield (*hit["position"], *hit["normal"]) if hit else ()


def shape_queries(scene):
    space = scene.world.direct_space_state
    for _ in range(20):
        at = fw.Transform2D(scene.right.angle(), scene.place(-60, 20) + scene.down * 0.37)
        query = fw.PhysicsShapeQueryParameters2D(shape=SHAPES[scene.shape](), transform=at)
        count, query.motion = len(space.intersect_shape(query)), scene.heading(120, -60, 120)
        yield (count, *space.cast_motion(query), *space.get_rest_info(query).get("normal", ()))


def areas(scene):
    area = scene.add(fw.Area2D(), (0, -500))
    log = heard(area, "body_entered", "body_exited")
    for _ in range(20):
        area.position = scene.place(-20, 60, 180)
        scene.tree.step()
        yield len(log)


@seeds
@either_kind
@pytest.mark.parametrize("play", [rigid_body, rigid_body_from_below])
def test_rigid_bodies(play, one_way, seed):
    compare(play, seed, 0.5, one_way)


@seeds
@either_kind
def test_characters(one_way, seed):
    compare(character, seed, 0.2, one_way)


@seeds
@either_kind
@pytest.mark.parametrize("play", [straight_moves, recoveries, rays, shape_queries, areas])
def test_moves_and_queries(play, one_way, seed):
    compare(play, seed, 1e-3, one_way)


@pytest.mark.parametrize("speed", [100, 400, 900, 5000])
@pytest.mark.parametrize("rotation", [0, 1, 2, 3])
def test_a_ball_bounces_straight_back_from_beside_a_seam(rotation, speed):
    for x in (12, 15.5, 16, 16.5, 18):
        driver, turn = fw.Driver(), rotation * math.pi / 2
        driver.tree.root.add_child(tiles_of(OUTLINES["thick"], rotation=turn))
        ball = fw.RigidBody2D(gravity_scale=0, physics_material_override=fw.PhysicsMaterial(bounce=0.9))
        add(driver.tree, ball, Vector2(x, -20).rotated(turn), SHAPES["circle"]())
        ball.linear_velocity = Vector2(0, speed).rotated(turn)
        driver.step(10)
        assert ball.linear_velocity.rotated(-turn) == approx((0, -0.9 * speed), rel=0.03, abs=0.01)


def pushed_along(driver, shape, force):
    body = add(driver.tree, fw.RigidBody2D(lock_rotation=shape != "circle"), (0, -30), SHAPES[shape]())
    driver.wait(0.5)
    body.constant_force = force, 0
    for _ in range(90):
        driver.step()
        yield from body.position


LONG = [(-64, 0), (3200, 0), (3200, 16), (-64, 16)]
GROUNDS = {
    "tiles": lambda tree: tree.root.add_child(tiles_of(LONG)),
    "bodies": lambda tree: [wall(tree, x, 0, 32, 16) for x in range(-64, 3200, 32)],
    "concave": lambda tree: polygon(tree, [*LONG[:2], *((x, 40 - x % 64 * 0.75) for x in range(3200, -65, -32))]),
    "two layers": lambda tree: [
        tree.root.add_child(tiles_of([(a, 0), (b, 0), (b, 16), (a, 16)])) for a, b in [(-64, 48), (48, 3200)]
    ],
    "ledges and blocks": lambda tree: [
        tree.root.add_child(tiles_of([(x, 0), (x + 64, 0), (x + 64, 16), (x, 16)], one_way=x % 128 == 0))
        for x in range(-64, 3200, 64)
    ],
}


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize(("shape", "force"), [("box", 2000), ("circle", 2000), ("circle", 1050), ("capsule", 1300)])
def test_a_long_slide_or_roll_keeps_its_speed(ground, shape, force):
    pieces, whole = fw.Driver(), fw.Driver()
    GROUNDS[ground](pieces.tree)
    whole.tree.root.add_child(slab_of(LONG))
    assert list(pushed_along(pieces, shape, force)) == approx(list(pushed_along(whole, shape, force)), abs=0.5)


def test_each_piece_of_ground_keeps_its_own_friction(tree, driver):
    wall(tree, -100, 0, 300, 16).physics_material_override = fw.PhysicsMaterial(friction=0)
    wall(tree, 200, 0, 900, 16)
    crate = add(tree, fw.RigidBody2D(lock_rotation=True, linear_velocity=(200, 0)), (0, -10), box(20, 20))
    driver.step(150)
    assert 200 < crate.position.x < 230 and crate.sleeping


@pytest.mark.parametrize("shape", ["box", "circle"])
def test_a_body_that_lay_still_crosses_a_seam_smoothly(tree, driver, shape):
    tree.root.add_child(tiles_of(OUTLINES["thick"]))
    body = fw.RigidBody2D(can_sleep=False, physics_material_override=fw.PhysicsMaterial(friction=0))
    add(tree, body, (15, -13), SHAPES[shape]())
    driver.step(90)
    height, body.linear_velocity = body.position.y, (120, 0)
    for _ in range(40):
        driver.step()
        assert (body.position.y, body.rotation) == approx((height, 0), abs=0.01) and body.linear_velocity.x > 110


def test_an_edge_comes_and_goes_with_the_tile_beside_it(tree, driver):
    layer = tree.root.add_child(tiles_of(OUTLINES["thick"]))
    tile = layer.get_cell_source_id((1, 0)), layer.get_cell_atlas_coords((1, 0))

    def sideways_bounce():
        ball = fw.RigidBody2D(linear_velocity=(0, 300), physics_material_override=fw.PhysicsMaterial(bounce=0.9))
        add(tree, ball, (19, -20), SHAPES["circle"]())
        driver.step(4)
        ball.queue_free()
        return ball.linear_velocity.x

    layer.erase_cell((1, 0))
    assert sideways_bounce() > 100
    layer.set_cell((1, 0), *tile)
    assert sideways_bounce() == approx(0, abs=1e-6)


@pytest.mark.parametrize("shape", ["box", "circle", "capsule"])
def test_a_crate_in_a_corner_of_tiles_comes_to_rest_there(tree, driver, shape):
    layer = tree.root.add_child(tiles_of(OUTLINES["thick"]))
    for row in range(-4, 0):
        layer.set_cell((3, row), 0, (0, 0))
    tree.service(fw.World2D).gravity = 1500, 980
    body = fw.RigidBody2D(lock_rotation=True, physics_material_override=fw.PhysicsMaterial(friction=0))
    add(tree, body, (0, -40), SHAPES[shape]())
    driver.step(150)
    assert body.sleeping and body.position + SHAPES[shape]().get_rect().end == approx((48, 0), abs=0.3)


def test_a_ray_from_inside_the_floor_finds_the_ceiling(tree):
    layer = tree.root.add_child(tiles_of(OUTLINES["thick"]))
    layer.set_cell((0, -20), 0, (0, 0))
    hit = layer.get_world_2d().direct_space_state.intersect_ray(
        fw.PhysicsRayQueryParameters2D.create((8, 60), (8, -999))
    )
    assert (hit["position"], hit["normal"]) == ((8, -304), (0, 1))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_character_walks_on_ground_that_is_turned_right_round(tree, driver, shape):
    tree.root.add_child(tiles_of(OUTLINES["thick"], Random(5), rotation=math.pi))
    hero = add(tree, Runner(run=100, rotation=math.pi), (-100, -100), SHAPES[shape]())
    driver.step(120)
    assert hero.position == approx((100, -64 - SHAPES[shape]().get_rect().end.y), abs=0.1)


@pytest.mark.parametrize("speed", [50, 400, 900])
def test_a_segment_slides_down_a_wall_to_the_floor(tree, driver, speed):
    layer = tree.root.add_child(tiles_of(OUTLINES["thick"]))
    for row in range(-20, 0):
        layer.set_cell((3, row), 0, (0, 0))
    rod = add(tree, fw.RigidBody2D(linear_velocity=(speed, 0), lock_rotation=True), (40, -250), SHAPES["segment"]())
    driver.step(90)
    assert rod.position == approx((48, -10), abs=0.5)
