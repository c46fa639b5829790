import gc
import weakref
from math import nan
from random import Random

import pytest

import framework as fw


@pytest.fixture
def tree():
    return fw.SceneTree(seed=1)


def add(parent, node, size=(20, 20)):
    node.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=size)))
    return parent.add_child(node)


def run(tree, ticks):
    for _ in range(ticks):
        tree.step(1 / 60)


def hang(tree, kind=fw.PinJoint2D, hook=fw.StaticBody2D, at=(0, 50), **settings):
    """The joint comes first, as it may in a scene."""
    rig = fw.Node2D()
    joint = rig.add_child(kind(name="Joint", node_a="../Hook", node_b="../Weight", **settings))
    bodies = add(rig, hook(name="Hook")), add(rig, fw.RigidBody2D(name="Weight", position=at))
    tree.root.add_child(rig)
    return joint, *bodies


KINDS = [fw.PinJoint2D, fw.GrooveJoint2D, fw.DampedSpringJoint2D]


@pytest.mark.parametrize("kind", KINDS)
def test_a_hanging_body_comes_to_rest_and_sleeps(tree, kind):
    _, _, weight = hang(tree, kind)
    run(tree, 400)
    assert weight.sleeping and weight.position.y == pytest.approx(
        dict(zip(KINDS, (50, 75, 99), strict=True))[kind], abs=1
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize("ticks", [0, 5, 400])
def test_a_body_falls_when_its_joint_or_its_hook_is_freed(tree, kind, leaver, ticks):
    *holders, weight = hang(tree, kind)
    run(tree, ticks)
    holders[leaver].free()
    run(tree, 60)
    assert weight.position.y > 400
    assert leaver or not holders[1].get_collision_exceptions()


@pytest.mark.parametrize("kind", KINDS)
def test_a_rig_can_be_copied_and_moved_and_leaves_no_cycle(tree, kind):
    rig = hang(tree, kind, fw.AnimatableBody2D)[0].get_parent()
    copy = tree.root.add_child(rig.duplicate())
    copy.reparent(tree.root.add_child(fw.Node2D()))
    rig.get_node("Hook").position = (3, 0)
    run(tree, 20)
    assert copy.get_node("Weight").position.y < 100
    gone = [weakref.ref(each) for each in rig.walk()]
    gc.disable()
    try:
        rig.free()
        del rig
        run(tree, 1)
        assert not any(each() for each in gone)
    finally:
        gc.enable()


def test_a_joint_holds_through_freezing_and_disabling(tree):
    _, hook, weight = hang(tree, hook=fw.RigidBody2D)
    for change in (("freeze", True), ("freeze", False), ("freeze", True), ("mass", 5), ("sleeping", True)):
        setattr(hook, *change)
        weight.sleeping = True
        run(tree, 20)
        assert weight.position - hook.position == pytest.approx((0, 50), abs=0.5)
    hook.process_mode = fw.ProcessMode.DISABLED
    run(tree, 30)
    assert weight.position.y - hook.position.y > 100


def test_a_sleeping_body_follows_a_hook_that_starts_to_move(tree):
    _, hook, weight = hang(tree, hook=fw.CharacterBody2D)
    run(tree, 100)
    assert weight.sleeping
    for _ in range(30):
        hook.position += fw.Vector2(0, -3)
        run(tree, 1)
        assert weight.position.y - hook.position.y == pytest.approx(50, abs=0.1)
    run(tree, 120)
    assert weight.sleeping


def test_limits_hold_against_gravity_and_a_motor(tree):
    joint, _, arm = hang(
        tree, at=(60, 0), angular_limit_enabled=True, angular_limit_lower=-0.3, angular_limit_upper=0.6
    )
    arm.get_child(0).shape.size = (110, 10)
    run(tree, 90)
    assert arm.rotation == pytest.approx(0.6, abs=0.02)
    joint.motor_enabled, joint.motor_target_velocity = True, -1
    run(tree, 30)
    assert arm.angular_velocity == pytest.approx(-1, abs=0.05)
    run(tree, 200)
    assert arm.rotation == pytest.approx(-0.3, abs=0.02)


def test_a_motor_between_bodies_that_cannot_turn_and_a_spring_too_stiff_do_no_harm(tree):
    _, _, wheel = hang(tree, motor_enabled=True, motor_target_velocity=3)
    run(tree, 1)
    wheel.lock_rotation = True
    _, _, weight = hang(tree, fw.DampedSpringJoint2D, at=(25, 50), stiffness=1e12, damping=0)
    run(tree, 200)
    assert wheel.position.is_finite() and weight.position.length() < 100


def test_joints_that_contradict_each_other_never_reach_infinity(tree):
    random = Random(3)

    def somewhere():
        return random.uniform(-150, 150), random.uniform(-150, 150)

    bodies = [add(tree.root, kind(position=somewhere())) for kind in [fw.StaticBody2D] + [fw.RigidBody2D] * 3]
    for _ in range(6):
        a, b = (each.get_path() for each in random.sample(bodies, 2))
        tree.root.add_child(fw.GrooveJoint2D(position=somewhere(), node_a=a, node_b=b))
    bodies[1].position = somewhere()
    run(tree, 300)
    assert all(each.position.length() < 1e12 for each in bodies)


def test_bodies_collide_once_no_joint_between_them_says_otherwise(tree):
    joint, hook, weight = hang(tree)
    second = joint.get_parent().add_child(fw.GrooveJoint2D(node_a="../Hook", node_b="../Weight"))
    joint.disable_collision = False
    assert hook.get_collision_exceptions() == [weight]
    second.node_b = ""
    assert not hook.get_collision_exceptions()
    hook.add_collision_exception_with(weight)
    joint.disable_collision = True
    joint.free()
    assert hook.get_collision_exceptions() == [weight]


def test_a_joint_takes_bodies_that_are_added_after_it(tree):
    tree.root.add_child(fw.PinJoint2D(node_a="../A", node_b="../B"))
    tree.root.add_child(fw.PinJoint2D(node_a="../B", node_b="../B"))
    add(tree.root, fw.StaticBody2D(name="A"))
    weight = add(tree.root, fw.RigidBody2D(name="B", position=(0, 30)))
    run(tree, 30)
    assert weight.position == pytest.approx((0, 30), abs=0.1)


@pytest.mark.parametrize("name", ["bias", "softness", "motor_target_velocity", "angular_limit_lower"])
def test_a_joint_refuses_nan(name):
    with pytest.raises(ValueError, match=name):
        fw.PinJoint2D(**{name: nan})
