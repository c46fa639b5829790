import copy
import pickle
import subprocess
import sys
from math import nan, pi

import numpy as np
import pytest

import framework as fw
from framework import Vector3
from tests.support.queries import holding, ray_hit


@pytest.mark.parametrize("value", [Vector3(1, 2, 3), fw.Quaternion(), fw.Basis(), fw.Transform3D(), fw.AABB()])
def test_values_are_immutable_and_can_be_stored(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert {value: 1}[copy.copy(value)] == 1
    with pytest.raises(AttributeError, match=r"is immutable\. Write"):
        value.x = 1


@pytest.mark.parametrize("kind", [tuple, lambda numbers: fw.Vector3i(*numbers)])
@pytest.mark.parametrize(
    "use",
    [
        lambda v: fw.Basis(Vector3.UP, 1) * v,
        lambda v: fw.Quaternion(Vector3.UP, 1) * v,
        lambda v: fw.Transform3D(origin=(1, 1, 1)) * v,
        lambda v: fw.Transform3D().looking_at(v).rotated(v, 1).translated_local(v).scaled_local(v).scaled(v),
        lambda v: fw.AABB((0, 0, 0), (5, 5, 5)).intersects_segment(v, v),
        lambda v: ((node := fw.Node3D()).rotate(v, 1), node.translate(v), node.to_local(v), node.to_global(v))[2:],
    ],
)
def test_whatever_takes_a_vector_takes_whole_numbers(kind, use):
    assert use(kind((1, 2, 3))) == use(Vector3(1, 2, 3))


def test_looking_straight_down_works_and_looking_nowhere_is_refused():
    node = fw.Node3D()
    node.look_at((0, -5, 0))
    assert node.rotation.is_equal_approx(Vector3(-pi / 2, 0, 0))
    with pytest.raises(ValueError, match="no direction"):
        node.look_at(node.position)


def test_a_scale_of_zero_keeps_the_rotation():
    node = fw.Node3D(rotation=(0, 1, 0), scale=(0, 0, 0))
    assert node.global_transform.basis.determinant() == 0
    node.scale = Vector3.ONE
    assert node.basis == fw.Basis.from_euler((0, 1, 0))


def test_depth_is_no_limit(tree):
    top = node = tree.root.add_child(fw.Node3D())
    for _ in range(1500):
        node = node.add_child(fw.Node3D(position=(1, 0, 0)))
    assert node.global_position == (1500, 0, 0)
    top.position, top.visible = (0, 1, 0), False
    assert node.global_position == (1500, 1, 0) and not node.is_visible_in_tree()


def test_visibility_signals_only_real_changes(tree):
    parent, changes = tree.root.add_child(fw.Node3D()), []
    for visible in (True, False):
        parent.add_child(fw.Node3D(visible=visible)).visibility_changed.connect(lambda v=visible: changes.append(v))
    parent.hide(), parent.hide(), parent.show()
    assert changes == [True, True]


def test_which_camera_is_current(tree):
    first, second = (tree.root.add_child(fw.Camera3D()) for _ in range(2))
    assert tree.root.get_camera_3d() is first
    third = tree.root.add_child(fw.Camera3D(current=True))
    third.reparent(second)
    assert (first.current, third.current) == (False, True)
    second.free()
    assert first.current
    first.free()
    assert tree.root.get_camera_3d() is None


@pytest.mark.parametrize("name", [name for name in fw.spatial.__all__ if issubclass(getattr(fw, name), fw.Node3D)])
def test_every_node_works_with_its_defaults(tree, name):
    node = getattr(fw, name)()
    child = node.add_child(fw.Node(name="Child"))
    tree.root.add_child(fw.StaticBody3D()).add_child(node)
    tree.step()
    assert node.get_node("Child") is child
    node.reparent(tree.root.add_child(fw.Area3D()))
    tree.step()
    node.free()


def test_a_subclass_can_default_a_watched_property(tree):
    class Crate(fw.CollisionShape3D):
        shape = fw.BoxShape3D(size=(4, 4, 4))

    body = tree.root.add_child(fw.StaticBody3D())
    body.add_child(Crate())
    space = body.get_world_3d().direct_space_state
    assert holding(space, (1.5, 0, 0)) == [body]
    Crate().shape.size = (1, 1, 1)
    assert holding(space, (1.5, 0, 0)) == []


@pytest.mark.parametrize(
    ("mesh", "size", "volume"),
    [
        (fw.BoxMesh(size=(1, 2, 3)), (1, 2, 3), 6),
        (fw.SphereMesh(radius=2), (4, 4, 4), 32 / 3 * pi),
        (fw.CapsuleMesh(radius=1, height=5), (2, 5, 2), 3 * pi + 4 / 3 * pi),
        (fw.CylinderMesh(top_radius=0, bottom_radius=2, height=3), (4, 3, 4), 4 * pi),
        (fw.TorusMesh(inner_radius=1, outer_radius=3), (6, 2, 6), 4 * pi * pi),
    ],
)
def test_primitives_are_closed_and_face_outwards(mesh, size, volume):
    a, b, c = np.array(mesh.get_faces()).reshape(-1, 3, 3).transpose(1, 0, 2)
    assert (a * np.cross(c, b)).sum() / 6 == pytest.approx(volume, rel=0.04)
    assert mesh.get_aabb().is_equal_approx(fw.AABB(Vector3(*size) / -2, size))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: fw.ArrayMesh([(0, 0), (1, 1), (2, 2)]), "vertices needs 3 numbers"),
        (lambda: fw.ArrayMesh([(0, 0, 0), (1, 1)]), "vertices needs 3 numbers"),
        (lambda: fw.ArrayMesh(np.ones((4, 3))), "three vertices, and there are 4"),
        (lambda: fw.ArrayMesh(np.eye(3), [0, 1, 3]), "whole numbers below 3"),
        (lambda: fw.ArrayMesh(np.eye(3), [0, 1, -1]), "whole numbers below 3"),
        (lambda: fw.ArrayMesh(np.eye(3), uvs=[(0, 0)]), "uvs needs 3 rows"),
        (lambda: fw.ArrayMesh([(0, 0, 0), (0, nan, 0), (1, 1, 1)]), "row 1 of vertices"),
        (lambda: fw.SphereMesh(rings=10**6).get_aabb(), "1 to 1024 rings"),
        (lambda: fw.MultiMesh(instance_count=10**9), "from 0 to 4,000,000"),
        (lambda: fw.MultiMesh().set_instance_color(0, fw.Color.RED), "instance_count is 0"),
        (lambda: fw.StandardMaterial3D(albedo_colour="red"), 'did you mean "albedo_color"'),
        (lambda: fw.StandardMaterial3D(albedo_texture="wall.png"), "takes a Texture2D"),
        (lambda: fw.MeshInstance3D(mesh=fw.BoxShape3D()), "mesh cannot be .*: it takes a Mesh"),
        (lambda: fw.Camera3D(fov=180).get_camera_projection(1), "between 0 and 180"),
        (lambda: fw.Camera3D(near=0).get_camera_projection(1).get_rows(), "0 < near < far"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises(Exception, match=message):
        make()


def test_a_3d_server_loads_no_heavy_library():
    game = """
import sys, framework as fw
tree = fw.SceneTree()
tree.root.add_child(fw.Pawn3D(fw.BoxShape3D())).add_child(fw.MeshInstance3D(mesh=fw.SphereMesh()))
tree.step()
assert not {"numpy", "pyglet", "PIL", "pymunk"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", game], check=True)


def test_a_scene_file_can_hold_a_3d_world(tmp_path, tree):
    (tmp_path / "level.yaml").write_text("""
type: StaticBody3D
position: [0, 1, -3]
collision_layer: 2
children:
  Shape: {type: CollisionShape3D, shape: {type: BoxShape3D, size: [2, 2, 2]}}
  Sun: {type: DirectionalLight3D, rotation_degrees: [-45, 0, 0], light_color: orange}
  Look:
    type: MeshInstance3D
    mesh: {type: SphereMesh, radius: 2, height: 3}
    material_override: {type: StandardMaterial3D, albedo_color: red, cull_mode: disabled}
""")
    level = tree.root.add_child(fw.load_scene(tmp_path / "level.yaml").instantiate())
    assert ray_hit(level.get_world_3d().direct_space_state, (0, 1, 0), (0, 1, -9), collision_mask=2)["position"] == (
        0,
        1,
        -2,
    )
    assert level.get_node("Look").get_active_material().albedo_color == fw.Color.RED
    assert level.get_node("Sun").light_color == fw.Color.ORANGE


def test_a_duplicate_keeps_its_angles_and_its_skew():
    turned, skewed = fw.Node3D(rotation=(0, 7, 0), scale=(1, -2, 1)), fw.Node3D(basis=fw.Basis((1, 1, 0)))
    assert (turned.duplicate().rotation, turned.duplicate().scale) == ((0, 7, 0), (1, -2, 1))
    assert skewed.duplicate().transform == skewed.transform


def test_a_duplicate_of_a_panel_shows_its_own_viewport():
    copy = fw.Panel3D(width=2, resolution=(400, 100)).duplicate()
    assert copy.get_active_material().albedo_texture is copy.viewport and copy.mesh.size == (2, 0.5)


@pytest.mark.parametrize("bad", [float("nan"), float("inf")])
def test_a_transform_that_is_not_finite_is_refused(tree, bad):
    node = tree.root.add_child(fw.Node3D(scale=(2, 2, 2))).add_child(fw.Node3D(position=(1, 2, 3)))
    vector, before = fw.Vector3(1, bad, 1), node.transform
    names = "position", "rotation", "rotation_degrees", "scale", "global_position", "global_rotation"
    values = dict.fromkeys(names, vector) | {"quaternion": fw.Quaternion(0, bad, 0, 1)}
    values |= dict.fromkeys(("basis", "global_basis"), fw.Basis.from_scale(vector))
    values |= {
        "transform": fw.Transform3D(fw.Basis.from_scale(vector)),
        "global_transform": fw.Transform3D(origin=vector),
    }
    changes = [(node.set, name, value) for name, value in values.items()]
    changes += [
        (node.translate, vector),
        (node.rotate_y, bad),
        (node.look_at, vector),
        (node.scale_object_local, vector),
    ]
    for change, *arguments in changes:
        with pytest.raises(ValueError):
            change(*arguments)
        assert node.transform == before
