"""An exception in a game's code, or a number out of range, leaves the world sound."""

import math
from collections import Counter
from dataclasses import dataclass

import pytest
from pytest import approx

import framework as fw
from framework import Vector2, Vector3
from tests.support.physics import Runner, add, box, wall


class OopsError(Exception):
    pass


def failing(log, name):
    def handler(*arguments):
        log[name] += 1
        raise OopsError

    return handler


def step_through(driver, frames):
    """How many of the frames raised."""
    failures = 0
    for _ in range(frames):
        try:
            driver.step()
        except OopsError:
            failures += 1
    return failures


def thing(tree, dimensions, kind):
    if dimensions == 2:
        return add(tree, getattr(fw, f"{kind}2D")(), (0, 0), box(1, 1))
    return tree.root.add_child(getattr(fw, f"{kind}3D")(fw.BoxShape3D()))


@pytest.mark.parametrize("ending", ["move", "free the visitors", "free the areas"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_every_entry_and_exit_is_heard_once_though_every_handler_raises(tree, driver, dimensions, ending):
    log, areas = Counter(), [thing(tree, dimensions, "Area") for _ in range(2)]
    visitors = [thing(tree, dimensions, "StaticBody") for _ in range(3)]
    for area in areas:
        for name in "body_entered", "body_exited":
            getattr(area, name).connect(failing(log, name))
    assert step_through(driver, 3) == 1 and log == {"body_entered": 6}
    for node in areas if ending == "free the areas" else visitors:
        if ending == "move":
            node.position += (Vector2 if dimensions == 2 else Vector3).RIGHT * 9
        else:
            with pytest.raises(OopsError):
                node.free()
    assert step_through(driver, 3) == (ending == "move") and log == {"body_entered": 6, "body_exited": 6}
    assert not any(area.has_overlapping_bodies() for area in areas if fw.is_instance_valid(area))


def test_contacts_and_areas_all_hear_of_a_floor_that_goes(tree, driver):
    log, floor = Counter(), wall(tree, -100, 0, 200, 10)
    listeners = [add(tree, fw.RigidBody2D(contact_monitor=True), (x, -10), box(20, 20)) for x in (-50, 50)]
    for node in (*listeners, add(tree, fw.Area2D(), (0, 0), box(5, 5))):
        for name in "body_entered", "body_exited":
            getattr(node, name).connect(failing(log, name))
    step_through(driver, 5)
    with pytest.raises(OopsError):
        floor.free()
    driver.step(20)
    assert log == {"body_entered": 3, "body_exited": 3} and listeners[0].position.y > 20


def test_a_failing_integrator_stops_no_other_body(tree, driver):
    class Faulty(fw.RigidBody2D):
        def _integrate_forces(self, state):
            raise OopsError

    class Rocket(fw.RigidBody2D):
        def _integrate_forces(self, state):
            state.linear_velocity = (60, 0)

    add(tree, Faulty(), (0, 100), box(5, 5))
    rocket = add(tree, Rocket(gravity_scale=0), (0, 0), box(5, 5))
    assert step_through(driver, 10) == 10 and rocket.position.x == approx(10, abs=0.1)


def test_the_mouse_reaches_every_area_though_their_hooks_raise(tree, driver):
    log = Counter()

    class Faulty(fw.Area2D):
        _mouse_enter, _mouse_exit, _input_event = (failing(log, "hook") for _ in range(3))

    for _ in range(2):
        area = add(tree, Faulty(), (50, 50), box(20, 20))
        for name in "mouse_entered", "mouse_exited", "input_event":
            getattr(area, name).connect(failing(log, name))
    for place in (50, 50), (200, 200):
        with pytest.raises(OopsError):
            driver.move_mouse(place)
        driver.step(2)
    assert log == {"hook": 6, "mouse_entered": 2, "mouse_exited": 2, "input_event": 2}


@pytest.mark.parametrize("fault", ["controls", "controller", "velocity"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_pawn_goes_on_after_a_bad_tick(tree, driver, dimensions, fault):
    faults = []

    class Brain(fw.Controls):
        def update_continuous_state(self):
            if "controls" in faults:
                raise OopsError

    @dataclass(frozen=True)
    class Movement(fw.PlatformerMovement if dimensions == 2 else fw.FirstPersonMovement):
        def apply(self, state, motion, delta):
            if "controller" in faults:
                raise OopsError
            return (
                motion.replace(velocity=motion.velocity * math.nan) if faults else super().apply(state, motion, delta)
            )

    pawn = thing(tree, dimensions, "Pawn")
    pawn.movement, pawn.controls = Movement(), Brain(move_direction=Vector2.RIGHT)
    faults.append(fault)
    with pytest.raises(ValueError if fault == "velocity" else OopsError):
        driver.step()
    faults.clear()
    driver.step(30)
    assert pawn.position.x > 1


def test_a_pawn_stays_put_if_planning_a_jump_fails(tree, driver):
    class Nervous(fw.ChaseControls):
        def is_safe(self, position):
            if position.x > 30:
                raise OopsError
            return True

    wall(tree, -200, 0, 200, 10), wall(tree, 100, 0, 300, 10)
    pawn = add(tree, fw.Pawn2D(controls=Nervous(Vector2(300, -10))), (-40, -10), box(10, 20))
    with pytest.raises(OopsError):
        driver.step(60)
    assert pawn.position.x < 10 and pawn.is_on_floor()


@pytest.mark.parametrize("bad", [math.nan, math.inf, 1e300])
def test_numbers_out_of_range_are_refused(tree, driver, bad):
    floor, crate = wall(tree, -100, 0, 200, 10), add(tree, fw.RigidBody2D(), (0, -10), box(20, 20))
    hero, world = add(tree, Runner(), (50, -10), box(20, 20)), tree.service(fw.World2D)
    numbers = {
        crate: "mass inertia gravity_scale linear_damp angular_damp angular_velocity constant_torque",
        floor: "constant_angular_velocity",
        hero: "safe_margin floor_snap_length max_slides",
        fw.CircleShape2D(): "radius",
        fw.WorldBoundaryShape2D(): "distance",
        fw.PhysicsMaterial(): "friction bounce",
    }
    vectors = {crate: "linear_velocity constant_force", box(1, 1): "size", world: "gravity"}
    for table, value in (numbers, bad), (vectors, (1, bad)):
        for holder, names in table.items():
            for name in names.split():
                with pytest.raises(ValueError, match="must be"):
                    setattr(holder, name, value)
    for push, amount in (crate.apply_torque, bad), (crate.apply_torque_impulse, bad), (crate.apply_impulse, (bad, 0)):
        with pytest.raises(ValueError, match="must be"):
            push(amount)
    driver.step(30)
    assert crate.position == approx((0, -10), abs=0.3) and hero.is_on_floor()


@pytest.mark.parametrize("name", ["scale", "position"])
def test_a_body_that_is_out_of_range_is_named_and_can_be_put_right(tree, driver, name):
    wall(tree, -100, 0, 200, 10)
    crate = add(tree, fw.RigidBody2D(name="Crate"), (0, -10), box(20, 20))
    before = crate.get(name)
    crate.set(name, (1e300, 1e300))
    with pytest.raises(ValueError, match="Crate"):
        driver.step()
    crate.set(name, before)
    driver.step(30)
    assert crate.position == approx((0, -10), abs=0.3)
