"""3D workloads."""

from math import isqrt
from pathlib import Path
from random import Random
from time import thread_time

import numpy as np

import framework as fw
from framework import Vector3
from tests.benchmarks.harness import best, workload


def spots(count, spacing=2):
    side = isqrt(count - 1) + 1
    return [Vector3(index % side - side / 2, 0, index // side - side / 2) * spacing for index in range(count)]


def scene(count):
    """Boxes that each have a mesh and a material of their own, all in view."""
    tree = fw.SceneTree()
    parent = tree.root.add_child(fw.Node3D())
    for index, spot in enumerate(spots(count)):
        material = fw.StandardMaterial3D(albedo_color=fw.Color.from_hsv(index / count, 1, 1))
        parent.add_child(
            fw.MeshInstance3D(mesh=fw.BoxMesh(size=(1, 1 + index % 7, 1), material=material), position=spot)
        )
    tree.root.add_child(fw.Camera3D()).look_at_from_position((0, 3 * count**0.5, 0), (0, 0, 0))
    return tree, parent


def drawn(tree, change=lambda: None, delta=1 / 60):
    """The time of a frame, less that of the draw calls, in which a software renderer shades every vertex."""
    from framework.platform.context import use_offscreen_context

    use_offscreen_context()
    from unittest.mock import patch

    from pyglet import gl

    from framework.render.gl import Framebuffer
    from framework.render.renderer import Renderer

    renderer, calls = (
        Renderer(tree),
        {"glDrawElementsInstancedBaseVertex", "glMultiDrawElementsBaseVertex", "glDrawArrays"},
    )

    def frame():
        change()
        tree.step(delta)
        renderer.draw(0, 0, 8, 8)

    with Framebuffer(8, 8).bound(), patch.multiple(gl, **dict.fromkeys(calls, lambda *_: None)):
        frame()
        time = best(frame)
    assert 1 <= renderer.spatial.draw_calls <= 2
    renderer.close()
    return time


@workload(1_000, 10_000)
def still_scene_3d(size):
    """A frame of N mesh nodes in which nothing changes."""
    return drawn(scene(size)[0])


@workload(1_000, 10_000)
def moving_camera_3d(size):
    """A frame of N still mesh nodes under a turning camera."""
    tree, _ = scene(size)
    return drawn(tree, lambda: tree.root.camera_3d.rotate_y(0.01))


@workload(1_000, 10_000)
def moving_parent_3d(size):
    """A frame in which the parent of N mesh nodes turns."""
    tree, parent = scene(size)
    return drawn(tree, lambda: parent.rotate_y(0.01))


@workload(100, 1_000)
def gliding_3d(size):
    """A frame at 144 Hz, on average, of N mesh nodes that each move in every tick."""
    tree, parent = scene(size)
    nodes = parent.get_children()
    tree.physics_frame.connect(lambda: [node.translate(Vector3.UP, 1e-4) for node in nodes])
    time = drawn(tree, delta=1 / 144)
    assert nodes[0].position.y > 0
    return time


@workload(1_000, 10_000)
def churn_3d(size):
    """A frame that spawns one mesh node and frees another among N."""
    tree, parent = scene(size)
    latest = [parent.get_child(0)]

    def change():
        latest.pop().free()
        latest.append(parent.add_child(fw.MeshInstance3D(mesh=fw.BoxMesh())))

    return drawn(tree, change)


@workload(1_000, 10_000)
def moving_3d(size):
    """A frame of N mesh nodes that each move and turn in it."""
    tree, parent = scene(size)
    nodes = parent.get_children()
    return drawn(tree, lambda: [(node.translate(Vector3.UP, 1e-6), node.rotate_y(0.01)) for node in nodes])


@workload(1_000, 100_000)
def moving_a_crowded_parent_3d(size):
    """Moving a node with N children, and then asking where one of them is."""
    parent = fw.SceneTree().root.add_child(fw.Node3D())
    children = [parent.add_child(fw.Node3D()) for _ in range(size)]
    return best(lambda: (parent.rotate_y(0.01), children[0].global_transform))


@workload(10_000, 100_000)
def multimesh_3d(size):
    """A frame in which all N instances of a MultiMesh move."""
    tree, parent = scene(1)
    crowd, places = fw.MultiMesh(mesh=fw.BoxMesh()), np.random.default_rng(0).random((size, 3), np.float32)
    parent.add_child(fw.MultiMeshInstance3D(multimesh=crowd))
    return drawn(tree, lambda: crowd.set_instance_positions(places))


@workload(1_000, 10_000)
def ray_cast_3d(size):
    """One 30 m ray among N static boxes."""
    tree, random = fw.SceneTree(), Random(0)
    for spot in spots(size, 3):
        tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(), position=spot))
    space = tree.service(fw.World3D).direct_space_state
    ends = [Vector3(30, -1, 0).rotated(Vector3.UP, random.random() * 7) for _ in range(50)]
    rays = [fw.PhysicsRayQueryParameters3D.create(Vector3(0, 3, 0), end) for end in ends]
    assert any(space.intersect_ray(ray) for ray in rays)
    return best(lambda: [space.intersect_ray(ray) for ray in rays]) / len(rays)


class Circling(fw.Controls):
    move_direction, yaw = fw.Vector2.UP, 0.0

    def update_continuous_state(self):
        self.yaw += 0.1


def pawns_on(floor, count):
    tree = fw.SceneTree()
    tree.root.add_child(floor)
    pawns = [
        tree.root.add_child(fw.Pawn3D(fw.BoxShape3D(), position=at, controls=Circling())) for at in spots(count, 4)
    ]
    time = best(tree.step)
    assert all(pawn.is_on_floor() and pawn.velocity for pawn in pawns)
    return time


@workload(50, 500)
def pawns_3d(size):
    """A tick of N AI pawns that walk in circles on one box."""
    return pawns_on(fw.StaticBody3D(fw.BoxShape3D(size=(400, 1, 400)), position=(0, -1, 0)), size)


@workload(50, 500)
def pawns_on_voxels_3d(size):
    """The same on a floor of 160,000 voxels."""
    return pawns_on(fw.StaticBody3D(fw.VoxelShape3D(cells=np.ones((400, 1, 400))), position=(-200, -1.5, -200)), size)


@workload(1_000, 10_000)
def areas_3d(size):
    """A tick in which one body moves among N resting areas."""
    tree, entries = fw.SceneTree(), []
    for spot in spots(size):
        tree.root.add_child(fw.Area3D(fw.SphereShape3D(), position=spot)).body_entered.connect(entries.append)
    arm = tree.root.add_child(fw.Node3D())
    arm.add_child(fw.StaticBody3D(fw.BoxShape3D(), position=(9, 0, 0)))
    tree.step()
    time = best(lambda: (arm.rotate_y(0.05), tree.step()))
    assert entries
    return time


@workload(50, 99)
def blocks_frame(percentile):
    """That percentile of a frame of demo/blocks, with no drawing, while running, digging and turning."""
    game, times = fw.Driver(Path(__file__).parents[2] / "demo" / "blocks"), []
    game.look((0, 200))
    game.press("w", "mouse/left")
    for _ in range(1200):
        start = thread_time()
        game.look((2, 0))
        times.append(thread_time() - start)
    assert game.scene.hero.position.y < 6
    return np.percentile(times, percentile) * 1e9
