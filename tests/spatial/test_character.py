from math import inf, radians, tan
from random import Random

import numpy as np
import pytest

import framework as fw
from framework import Vector3
from tests.support.queries import overlapping

SIZE = Vector3(0.6, 1.8, 0.6)


def block(tree, position, size=(1, 1, 1), **properties):
    return tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=size), position=position, **properties))


def ground(tree):
    return block(tree, (0, -0.5, 0), (200, 1, 200))


def character(tree, position=(0, 0.9, 0), **properties):
    return tree.root.add_child(fw.CharacterBody3D(fw.BoxShape3D(size=SIZE), position=position, **properties))


def walk(body, x, z, ticks=1):
    for _ in range(ticks):
        body.velocity = Vector3(x, body.velocity.y - 20 / 60, z)
        body.move_and_slide()


def test_it_falls_lands_and_rests(tree):
    floor, body = ground(tree), character(tree, (0, 5, 0))
    walk(body, 0, 0, 10)
    assert not body.is_on_floor()
    walk(body, 0, 0, 60)
    rested = body.position
    walk(body, 0, 0, 60)
    assert body.position == rested
    assert rested.y == pytest.approx(0.901)
    assert (body.velocity, body.get_floor_normal()) == (Vector3.ZERO, Vector3.UP)
    assert body.get_last_slide_collision().get_collider() is floor


def test_it_slides_along_a_wall_and_stops_in_a_corner(tree):
    ground(tree), block(tree, (2.5, 1, 0), (1, 2, 20)), block(tree, (0, 1, -6.5), (20, 2, 1))
    body = character(tree)
    walk(body, 3, -3, 60)
    assert body.position.is_equal_approx(Vector3(1.699, 0.901, -3))
    assert (body.velocity, body.get_wall_normal()) == (Vector3(0, 0, -3), Vector3.LEFT)
    walk(body, 3, -3, 90)
    assert body.position.is_equal_approx(Vector3(1.699, 0.901, -5.699))
    assert body.is_on_floor() and body.is_on_wall() and not body.is_on_ceiling()


def test_a_ceiling_ends_a_jump(tree):
    ground(tree), block(tree, (0, 2.5, 0), (9, 1, 9))
    body = character(tree, velocity=(1, 30, 0))
    assert body.move_and_slide() and body.is_on_ceiling()
    assert body.velocity == (1, 0, 0)


@pytest.mark.parametrize("speed", [10, 1e3, 1e6, 1e9])
@pytest.mark.parametrize("turn", [0, 0.4])
def test_no_speed_passes_through_a_thin_wall(tree, speed, turn):
    wall = block(tree, (5, 0, 0), (0.001, 1e9, 1e9), rotation=(0, turn, 0))
    body = character(tree)
    for _ in range(40):
        body.velocity = wall.basis.x * speed
        body.move_and_slide()
    assert -0.5 < wall.to_local(body.position).x < -0.3


def test_a_huge_move_along_a_floor_finds_one_voxel(tree):
    block(tree, (0, -0.5, 0), (1e9, 1, 1e9))
    cells = np.zeros((300, 2, 300), bool)
    cells[250, 0, 250] = True
    tree.root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells), position=(1e5, 0, 1e5)))
    hit = character(tree).move_and_collide((1e8, 0, 1e8))
    assert hit.get_travel().x == pytest.approx(1e5 + 249.699, abs=1e-3)


@pytest.mark.parametrize("kind", ["boxes", "voxels"])
def test_seams_never_snag(tree, kind):
    cells = np.zeros((24, 4, 24), bool)
    cells[:, 0], cells[0] = True, True  # a floor, and a wall along z
    if kind == "voxels":
        tree.root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells)))
    else:
        for cell in np.argwhere(cells).tolist():
            block(tree, Vector3(*cell) + Vector3.ONE / 2)
    random, body = Random(1), character(tree)
    for _ in range(60):
        # Round numbers put its edges exactly on the seams.
        start = Vector3(random.choice([12, 11.7, 11.699, 12.3]), random.choice([1.9, 1.901, 1.85, 2.5]), 11.699)
        x, z = random.choice([(6, 0), (0, 6), (6, 6), (-6, 6), (random.uniform(-9, 9), random.uniform(-9, 9))])
        body.position, body.velocity = start, Vector3.ZERO
        walk(body, x, z, 30)
        assert body.position.is_equal_approx(Vector3(start.x + x / 2, 1.901, start.z + z / 2))
        assert not body.is_on_wall()
    body.position = Vector3(1.3, 1.9, 2)
    for tick in range(120):  # pressing into the wall, and jumping along it
        body.velocity = body.velocity.with_y(5) if tick % 40 == 0 else body.velocity
        walk(body, -5, 6)
        assert not body.is_on_ceiling()
        assert body.is_on_floor() == (body.position.y < 1.9011)
    assert body.position.z == pytest.approx(14)


def test_it_never_ends_inside_anything(tree):
    random = Random(4)

    def spread(reach):
        return Vector3(*(random.uniform(-reach, reach) for _ in range(3)))

    for _ in range(40):
        shape = fw.SphereShape3D(radius=1.2) if random.random() < 0.3 else fw.BoxShape3D(size=spread(4).abs())
        turn = spread(3) if random.random() < 0.7 else Vector3.ZERO
        tree.root.add_child(fw.StaticBody3D(shape, position=spread(6), rotation=turn))
    body, touched = character(tree, (0, 12, 0)), 0
    space, shape = body.get_world_3d().direct_space_state, fw.BoxShape3D(size=SIZE)
    for _ in range(600):
        body.velocity = (spread(8) - body.position) * random.choice([1, 10, 100])
        touched += body.move_and_slide()
        assert overlapping(space, shape, body.position, exclude=[body]) == []
    assert touched > 200


def ramp(tree, degrees):
    """Rises towards +x from the origin."""
    slope = block(tree, (0, 0, 0), (40, 1, 10), rotation_degrees=(0, 0, degrees))
    slope.translate(Vector3(0, -0.5, 0))


def test_it_climbs_rests_on_and_descends_a_ramp(tree):
    ground(tree), ramp(tree, 30)
    body = character(tree, (-2, 0.9, 0))
    walk(body, 4, 0, 120)
    rested = body.position
    assert rested.x > 3 and rested.y == pytest.approx((rested.x + 0.3) * tan(radians(30)) + 0.9, abs=0.01)
    walk(body, 0, 0, 60)
    assert body.position.is_equal_approx(rested)
    for _ in range(120):
        walk(body, -4, 0)
        assert body.is_on_floor()
    assert body.position.y == pytest.approx(0.901)


def test_a_steep_slope_is_a_wall(tree):
    ground(tree), ramp(tree, 60)
    walker, dropped = character(tree, (-2, 0.9, 0)), character(tree, (2, 6, 3))
    for _ in range(120):
        walk(walker, 8, 0)
        dropped.velocity += Vector3.DOWN * 0.3
        dropped.move_and_slide()
    assert walker.position.y == pytest.approx(0.901) and walker.is_on_wall() and walker.is_on_floor()
    assert dropped.position.y == pytest.approx(0.901)


def test_it_walks_off_a_ledge(tree):
    block(tree, (0, -0.5, 0), (2, 1, 2))
    body = character(tree)
    walk(body, 3, 0, 50)
    assert not body.is_on_floor() and body.position.y < 0


def test_a_moving_floor_carries_it(tree):
    floor, body = block(tree, (0, -0.5, 0), (3, 1, 3)), character(tree)
    walk(body, 0, 0, 2)
    for step in [Vector3(0.1, 0.2, 0)] * 30 + [Vector3(0, -0.3, 0.1)] * 30:
        floor.position += step
        walk(body, 0, 0)
        assert body.is_on_floor()
    assert (body.position - floor.position).is_equal_approx(Vector3(0, 1.401, 0))


def test_turning_does_not_widen_it(tree):
    ground(tree), block(tree, (0.81, 1, 0), (1, 2, 20)), block(tree, (-0.81, 1, 0), (1, 2, 20))
    body = character(tree, rotation=(0, 0.8, 0))
    walk(body, 0, -3, 60)
    assert body.position.is_equal_approx(Vector3(0, 0.901, -3))


def test_masks_and_other_characters(tree):
    class Ghost(fw.CharacterBody3D):
        collision_mask = 2

    other, body = character(tree, (2, 0.9, 0)), character(tree)
    ghost = tree.root.add_child(Ghost(fw.BoxShape3D(), position=(-3, 1, 0)))
    assert body.move_and_collide((5, 0, 0), test_only=True).get_travel().x == pytest.approx(1.399)
    assert body.position.x == 0
    assert ghost.move_and_collide((9, 0, 0)) is None
    ghost.set_collision_mask_value(1, True)
    assert ghost.move_and_collide((-9, 0, 0)).get_collider() is other


def test_it_moves_in_world_space_below_a_turned_parent(tree):
    parent = tree.root.add_child(fw.Node3D(rotation=(0, 1, 0), position=(3, 0, 0)))
    body = parent.add_child(fw.CharacterBody3D(fw.BoxShape3D(), velocity=(60, 0, 0)))
    body.move_and_slide()
    assert body.global_position.is_equal_approx(Vector3(4, 0, 0))


def test_mistakes_are_named(tree):
    with pytest.raises(RuntimeError, match="not in a tree"):
        fw.CharacterBody3D().move_and_slide()
    with pytest.raises(ValueError, match="velocity is infinite"):
        character(tree, velocity=(inf, 0, 0)).move_and_slide()
    with pytest.raises(TypeError, match="three numbers"):
        fw.CharacterBody3D(velocity=fw.Vector2(1, 0))
    with pytest.raises(TypeError, match=r"did you mean BoxShape3D\(\)"):
        fw.StaticBody3D(fw.BoxShape3D)
    with pytest.raises(TypeError, match="directly below a 3D body"):
        tree.root.add_child(fw.CollisionShape3D())


def test_a_jostling_crowd_in_a_pit_never_overlaps(tree):
    cells = np.random.default_rng(0).random((5, 30, 5)) < 0.3
    cells[:, 3:] = False
    cells[:, 0] = cells[0] = cells[-1] = cells[..., 0] = cells[..., -1] = True
    tree.root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells)))
    random, crowd = Random(0), [character(tree, (2.5, 4 + 2 * index, 2.5)) for index in range(8)]
    space, shape = crowd[0].get_world_3d().direct_space_state, fw.BoxShape3D(size=SIZE)
    for tick in range(250):
        for index, body in enumerate(crowd):
            if body.is_on_floor() and random.random() < 0.05:
                body.velocity = Vector3.UP * 7
            body.rotate_y(random.uniform(-0.3, 0.3))
            walk(body, *fw.Vector2.from_angle(Random(tick // 20 * 8 + index).uniform(0, 7)) * 3)
            assert overlapping(space, shape, body.position, exclude=[body]) == []


def test_the_short_cut_on_level_floors_gives_what_sweeping_gives():
    def walk(up):
        tree, random, path = fw.SceneTree(), Random(3), []
        cells = np.random.default_rng(1).random((12, 2, 12)) < np.array([0.9, 0.1])[:, None]
        tree.root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells), position=(-6, -1, -6)))
        walker = tree.root.add_child(fw.CharacterBody3D(fw.BoxShape3D(size=(0.6, 1, 0.6)), up_direction=up))
        for tick in range(600):
            if tick % 30 == 0:
                walker.position, heading = (random.uniform(-4, 4), 0.6, random.uniform(-4, 4)), random.random() * 7
            walker.velocity = Vector3(4, walker.velocity.y - 0.4, 0).rotated(Vector3.UP, heading)
            walker.move_and_slide()
            path += [*walker.get_body_state(), walker.get_slide_collision_count()]
        return path

    assert walk(Vector3.UP) == pytest.approx(walk(Vector3(0, 2, 0)), abs=1e-6)


def test_a_body_falls_by_its_worlds_gravity_and_through_its_exceptions(tree):
    ghost, floor = (tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(), position=(0, y, 0))) for y in (-2, -4))
    faller = tree.root.add_child(fw.CharacterBody3D(fw.BoxShape3D()))
    ghost.add_collision_exception_with(faller)
    for _ in range(60):
        faller.velocity += faller.get_gravity() / 60
        faller.move_and_slide()
    assert faller.is_on_floor_only() and faller.get_last_slide_collision().collider is floor
    assert (faller.get_floor_angle(), faller.get_position_delta()) == (0, Vector3.ZERO)
    faller.remove_collision_exception_with(ghost)
    assert faller.move_and_collide((0, 9, 0)).collider is ghost
