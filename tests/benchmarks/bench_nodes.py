"""Joints, gravity areas, shape casts and remote transforms."""

import framework as fw
from tests.benchmarks.bench_physics import frame_time
from tests.benchmarks.harness import workload
from tests.support.physics import add, box


class Turner(fw.Node2D):
    def _process(self, delta):
        self.rotation += delta


@workload(50, 500)
def joints(size):
    """One tick of swinging chains of ten links."""
    tree = fw.SceneTree()
    for i in range(size):
        x, y = 20 * (i % 10), 500 * (i // 10)
        if i % 10 == 0:
            last = add(tree, fw.StaticBody2D(), (x - 20, y), box(8, 8))
        link = add(tree, fw.RigidBody2D(can_sleep=False), (x, y), box(16, 4))
        tree.root.add_child(fw.PinJoint2D(position=(x - 10, y), node_a=last.get_path(), node_b=link.get_path()))
        last = link
    return frame_time(tree)


@workload(50, 500)
def gravity_area(size):
    """One tick of boxes that orbit the middle of an area."""
    tree = fw.SceneTree()
    area = fw.Area2D(
        gravity_space_override=3, gravity_point=True, gravity=100, linear_damp_space_override=3, linear_damp=0
    )
    add(tree, area, (0, 0), box(1e5, 1e5))
    for i in range(size):
        radius = 100 + 30 * i
        add(tree, fw.RigidBody2D(linear_velocity=(0, (100 * radius) ** 0.5)), (radius, 0), box(8, 8))
    return frame_time(tree)


@workload(50, 500)
def shape_casts(size):
    """One tick of circles that are swept down onto a row of boxes."""
    tree = fw.SceneTree()
    for i in range(size):
        add(tree, fw.StaticBody2D(), (32 * i, 50), box(32, 32))
        cast = tree.root.add_child(fw.ShapeCast2D(position=(32 * i, 0), shape=fw.CircleShape2D()))
    spent = frame_time(tree)
    assert cast.is_colliding()
    return spent


@workload(50, 500)
def remote_transforms(size):
    """One frame of turning nodes, each of which moves another through a remote."""
    tree = fw.SceneTree()
    for _ in range(size):
        target = tree.root.add_child(fw.Node2D())
        tree.root.add_child(Turner()).add_child(fw.RemoteTransform2D(position=(10, 0), remote_path=target.get_path()))
    return frame_time(tree)
