from dataclasses import dataclass
from weakref import ref

import pytest

import framework as fw
from tests.support.garbage import leaving_no_cycles
from tests.support.queries import ray_hit

pytestmark = pytest.mark.usefixtures("small_heap")

NODES = [name for name in fw.spatial.__all__ if issubclass(getattr(fw, name), fw.Node3D)]
GLOBAL_USES = {
    "position": lambda node: node.global_position,
    "transform": lambda node: node.global_transform,
    "rotation": lambda node: node.global_rotation,
    "interpolated": lambda node: node.get_global_transform_interpolated(),
    "to_local": lambda node: node.to_local((1, 2, 3)),
    "to_global": lambda node: node.to_global((1, 2, 3)),
    "look_at": lambda node: node.look_at((1, 2, 3)),
}


def box(kind, **properties):
    return kind(fw.BoxShape3D(), **properties)


@pytest.mark.parametrize("use", GLOBAL_USES.values(), ids=GLOBAL_USES)
def test_a_freed_node_has_no_place_in_the_world_even_for_the_handler_that_freed_it(tree, use):
    parent = tree.root.add_child(fw.Node3D(position=(5, 0, 0)))
    child, refused = parent.add_child(fw.Node3D(position=(0, 1, 0))), []

    def free_and_ask():
        use(child), use(parent)
        parent.free()
        for node in (parent, child):
            with pytest.raises(fw.FreedError):
                use(node)
            refused.append(node.position)

    tree.process_frame.connect(free_and_ask, one_shot=True)
    tree.step()
    assert refused == [(5, 0, 0), (0, 1, 0)]
    with pytest.raises(fw.FreedError):
        use(child)


@pytest.mark.parametrize("name", [*NODES, "Pawn3D"])
def test_a_freed_node_is_in_no_cycle_and_nothing_keeps_it(tree, name):
    parent = tree.root.add_child(box(fw.Area3D))

    def live():
        node = parent.add_child(getattr(fw, name)())
        child = node.add_child(box(fw.StaticBody3D))
        tree.physics_frame.connect(lambda: node.rotate_y(0.1), one_shot=True)
        tree.step(1.5 / 60)
        node.free()
        return ref(node), ref(child)

    live()  # which makes what the tree keeps for such nodes
    with leaving_no_cycles():
        assert [each() for each in live()] == [None, None]


def test_what_a_character_and_a_ray_have_met_is_not_kept_alive(tree):
    floor = tree.root.add_child(box(fw.StaticBody3D, position=(0, -1.1, 0)))
    hero = tree.root.add_child(box(fw.CharacterBody3D, velocity=(0, -60, 0)))
    ray, friend = hero.add_child(fw.RayCast3D()), tree.root.add_child(box(fw.CharacterBody3D, position=(9, 0, 0)))
    friend.add_collision_exception_with(floor)
    hero.move_and_slide()
    ray.force_raycast_update()
    assert hero.get_last_slide_collision().get_collider() is ray.get_collider() is floor
    gone = ref(floor)
    floor.free()
    del floor
    assert gone() is hero.get_slide_collision(0).get_collider() is ray.get_collider() is None
    assert not hero.move_and_slide()


def test_an_area_and_its_visitors_may_be_freed_as_they_meet(tree):
    area, log = tree.root.add_child(box(fw.Area3D)), []
    bodies = [tree.root.add_child(box(fw.StaticBody3D)) for _ in range(3)]
    area.body_entered.connect(lambda _: (log.append("in"), [node.free() for node in (*bodies, area)]))
    area.body_exited.connect(lambda _: log.append("out"))
    tree.step()
    tree.step()
    assert log == ["in", "out"]


def test_a_pawn_and_a_panel_outlive_the_children_that_they_made(tree, driver):
    tree.root.add_child(fw.Camera3D(position=(0, 0, 2)))
    pawn, panel = tree.root.add_child(fw.Pawn3D(position=(9, 0, 0))), tree.root.add_child(fw.Panel3D())
    pawn.head.free()
    panel.viewport.free()
    pawn.pitch, panel.visible, panel.width = 0.5, True, 2
    driver.click(tree.root.size / 2)
    assert panel.get_world_3d().pick_panel((0, 0, 2), (0, 0, -1)) is None


@dataclass
class Crate(fw.CharacterBody3D):
    """Equal to every other, and false."""

    def __len__(self):
        return 0


def test_bodies_are_told_apart_by_identity(tree):
    near, far = tree.root.add_child(Crate()), tree.root.add_child(Crate())
    for crate in (near, far):
        crate.add_child(fw.CollisionShape3D(shape=fw.BoxShape3D()))
    far.position = (0, 0, -3)
    ray = near.add_child(fw.RayCast3D(target_position=(0, 0, -9)))
    tree.step()
    assert ray.get_collider() is far
    assert ray_hit(near.get_world_3d().direct_space_state, (0, 0, 3), (0, 0, -9), exclude=[near])["collider"] is far
    assert near.move_and_collide((0, 0, -9), test_only=True).get_collider() is far
    far.add_collision_exception_with(near)
    assert near.move_and_collide((0, 0, -9), test_only=True) is None
    near.remove_collision_exception_with(far)
    assert far.move_and_collide((0, 0, 9), test_only=True).get_collider() is near
