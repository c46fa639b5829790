"""Gravity areas, per-shape signals, shape casts, separation rays and custom integrators."""

from pathlib import Path

import pytest

import framework as fw
from tests.physics.test_joints import add, run


@pytest.fixture
def tree():
    return fw.SceneTree(seed=1)


def test_a_field_wakes_what_sleeps_in_it_and_lets_go_when_freed(tree):
    add(tree.root, fw.StaticBody2D(position=(0, 20)), (500, 20))
    crate, area = add(tree.root, fw.RigidBody2D()), add(tree.root, fw.Area2D(), (100, 900))
    area.gravity_space_override = fw.SpaceOverride.REPLACE
    run(tree, 90)
    assert crate.sleeping
    area.gravity = -200
    run(tree, 30)
    assert crate.position.y < -20 and crate.get_gravity() == (0, -200)
    area.free()
    run(tree, 180)
    assert crate.sleeping and crate.get_gravity() == (0, 980)


def test_a_character_feels_the_gravity_of_where_it_is_now(tree):
    hero = add(tree.root, fw.CharacterBody2D())
    area = fw.Area2D(position=(200, 0), gravity_point=True, gravity_point_center=(0, 0), gravity_space_override=3)
    add(tree.root, area, (100, 100))
    assert hero.get_gravity() == (0, 980)
    hero.position = (170, 0)
    assert hero.get_gravity() == (980, 0)
    area.process_mode = fw.ProcessMode.DISABLED
    assert hero.get_gravity() == (0, 980)


def test_each_pair_of_shapes_has_an_entry_and_an_exit(tree):
    area, body, heard = add(tree.root, fw.Area2D()), add(tree.root, fw.CharacterBody2D(position=(-50, 0))), []
    area.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(), position=(25, 0)))
    area.body_shape_entered.connect(
        lambda rid, node, theirs, own: heard.append(("in", node is rid is body, theirs, own))
    )
    area.body_shape_exited.connect(lambda rid, node, theirs, own: heard.append(("out", node is body, theirs, own)))
    for x in (-10, 12, 30):
        body.position = (x, 0)
        run(tree, 2)
    body.free()
    assert heard == [("in", True, 0, 0), ("in", True, 0, 1), ("out", True, 0, 0), ("out", True, 0, 1)]


def test_an_area_hears_which_cells_it_meets(tree):
    tiles = fw.load_resource(Path(__file__).parents[1] / "editor" / "saved" / "tiles" / "set.tres")
    layer, cells = tree.root.add_child(fw.TileMapLayer(tile_set=tiles)), set()
    area = add(tree.root, fw.Area2D(collision_mask=0xFFFF), (2, 2))
    area.body_shape_entered.connect(lambda cell, *_: cells.add(cell))
    area.body_shape_exited.connect(lambda cell, *_: cells.discard(cell))
    for x in range(3):
        layer.set_cell((x, 0), 3, (0, 0))
    for x in range(4):
        area.position = layer.map_to_local((x, 0))
        run(tree, 1)
        assert cells == ({(x, 0)} if x < 3 else set())


def test_a_shape_handler_may_raise_or_free_its_area(tree):
    area, heard = add(tree.root, fw.Area2D()), []
    other = add(add(tree.root, fw.Node2D()), fw.Area2D())
    area.area_shape_entered.connect(lambda *_: 1 / 0)
    other.area_shape_entered.connect(lambda *_: other.free())
    area.area_shape_exited.connect(lambda *arguments: heard.append(arguments[2:]))
    with pytest.raises(ZeroDivisionError):
        run(tree, 1)
    run(tree, 2)
    assert heard == [(0, 0)]


def test_a_shape_cast_lists_all_that_it_lands_on(tree):
    floors = [add(tree.root, fw.StaticBody2D(position=(x, 50))) for x in (-10, 10)]
    cast = add(tree.root, fw.CharacterBody2D()).add_child(fw.ShapeCast2D(shape=fw.RectangleShape2D()))
    run(tree, 1)
    assert cast.is_colliding() and [cast.get_collider(0), cast.get_collider_rid(1)] == floors
    assert (cast.get_collision_point(0).y, cast.get_collision_normal(0), cast.get_collider_shape(0)) == (
        pytest.approx(40, abs=0.01),
        (0, -1),
        0,
    )
    assert cast.get_closest_collision_safe_fraction() <= 0.6 < cast.get_closest_collision_unsafe_fraction() < 0.61
    cast.add_exception(floors[0])
    cast.force_shapecast_update()
    assert cast.get_collision_count() == 1
    cast.get_world_2d().debug_collisions = True
    floors[1].free()
    assert cast.get_collider(0) is None and cast.collision_result == []
    run(tree, 1)
    assert not cast.is_colliding()


@pytest.fixture
def walker(tree):
    class Walker(fw.CharacterBody2D):
        def _physics_process(self, delta):
            self.velocity += self.get_gravity() * delta
            self.move_and_slide()

    walker = Walker()
    walker.add_child(fw.CollisionShape2D(shape=fw.SeparationRayShape2D()))
    return tree.root.add_child(walker)


def test_a_leg_lands_at_any_speed_rides_a_platform_and_jumps(tree, walker):
    lift = add(tree.root, fw.AnimatableBody2D(position=(0, 110)), (200, 20))
    walker.velocity = (0, 9000)
    run(tree, 3)
    assert walker.is_on_floor() and walker.position.y == pytest.approx(80, abs=0.1)
    assert walker.get_last_slide_collision().get_position() == pytest.approx((0, 100), abs=0.1)
    for _ in range(10):
        lift.position += fw.Vector2(2, 3)
        run(tree, 1)
    assert walker.position == pytest.approx((20, 110), abs=0.1)
    walker.velocity = (0, -400)
    run(tree, 5)
    assert not walker.is_on_floor()


def test_a_leg_passes_up_through_a_ledge_and_then_stands_on_it(tree, walker):
    add(tree.root, fw.StaticBody2D(position=(0, -30)), (200, 4)).get_child(0).one_way_collision = True
    walker.velocity = (0, -400)
    for _ in range(15):
        run(tree, 1)
        assert not walker.is_on_floor()
    run(tree, 60)
    assert walker.is_on_floor() and walker.position.y == pytest.approx(-52, abs=0.1)


def test_a_custom_integrator_falls_only_when_asked_and_reads_its_contacts(tree):
    class Crate(fw.RigidBody2D):
        custom_integrator, falls = True, False

        def _integrate_forces(self, state):
            if self.falls:
                state.integrate_forces()
            self.damps = state.total_linear_damp, state.total_angular_damp
            self.touches = [
                (
                    state.get_contact_collider_object(index),
                    state.get_contact_local_normal(index).round(),
                    round(state.get_contact_local_position(index).y),
                    state.get_contact_collider_velocity_at_position(index),
                )
                for index in range(state.get_contact_count())
            ]

    floor = add(tree.root, fw.StaticBody2D(position=(0, 40), constant_linear_velocity=(1, 0)), (500, 20))
    crate = add(tree.root, Crate(linear_damp=2))
    crate.apply_central_force((500, 0))
    run(tree, 10)
    assert crate.position == (0, 0) and crate.touches == [] and crate.damps == (2.1, 1)
    crate.falls = True
    run(tree, 60)
    assert crate.touches == [(floor, (0, -1), 30, (1, 0))] * 2


@pytest.mark.parametrize("mode", fw.FreezeMode)
def test_a_frozen_body_carries_only_if_it_is_kinematic(tree, mode):
    tray = add(tree.root, fw.RigidBody2D(position=(0, 20), freeze=True, freeze_mode=mode), (500, 20))
    crate = add(tree.root, fw.RigidBody2D())
    for _ in range(60):
        tray.position += fw.Vector2(1, 0)
        run(tree, 1)
    assert (crate.position.x > 30) == (mode is fw.FreezeMode.KINEMATIC) and abs(crate.position.y) < 2
