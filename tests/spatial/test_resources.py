import pytest
from PIL import Image

import framework as fw
from framework import Color
from tests.support.queries import holding
from tests.support.xr import listen


def texture():
    return fw.ImageTexture(Image.new("RGBA", (2, 2)))


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (fw.BoxMesh, lambda mesh: mesh.set("size", (1, 2, 3))),
        (fw.BoxMesh, lambda mesh: mesh.set("material", fw.StandardMaterial3D())),
        (fw.ArrayMesh, lambda mesh: mesh.set_arrays([(0, 0, 0), (0, 1, 0), (1, 0, 0)])),
        (fw.StandardMaterial3D, lambda material: material.set("emission", "red")),
        (fw.StandardMaterial3D, lambda material: material.set("albedo_texture", texture())),
        (fw.SphereShape3D, lambda shape: shape.set("radius", 2)),
        (fw.Environment, lambda air: air.set("background_color", "red")),
        (fw.Environment, lambda air: air.set("fog_light_color", (1, 0, 0))),
        (fw.MultiMesh, lambda crowd: crowd.set("instance_count", 3)),
        (fw.MultiMesh, lambda crowd: crowd.set("visible_instance_count", 0)),
    ],
)
def test_a_change_is_announced_once_and_only_by_the_copy_that_changed(kind, change):
    original = kind()
    copy = original.duplicate()
    from_original, from_copy = listen(original.changed), listen(copy.changed)
    change(copy)
    assert isinstance(copy, fw.Resource3D) and (len(from_original), len(from_copy)) == (0, 1)


def test_a_colour_that_may_be_none_takes_names_and_tuples():
    air = fw.Environment(background_color="red", fog_light_color=(0, 0, 1))
    assert (air.background_color, air.fog_light_color) == (Color.RED, Color.BLUE)
    assert type(air.fog_light_color) is Color
    air.background_color = None
    assert air.duplicate().background_color is None


def test_a_change_reaches_what_holds_it_until_that_lets_go():
    paint = fw.StandardMaterial3D(albedo_texture=fw.AtlasTexture(texture()))
    crowd = fw.MultiMesh(mesh=fw.BoxMesh(material=paint))
    shallow, deep = crowd.duplicate(), crowd.duplicate(deep=True)
    heard = [listen(each.changed) for each in (crowd, shallow, deep)]
    paint.albedo_texture.region = fw.Rect2(0, 0, 1, 1)
    assert list(map(len, heard)) == [1, 1, 0] and deep.mesh.material is not paint
    crowd.mesh.material = None
    paint.albedo_color = "red"
    assert list(map(len, heard)) == [2, 2, 0]


def test_a_refused_texture_leaves_the_old_one():
    paint = fw.StandardMaterial3D(albedo_texture=(old := texture()))
    with pytest.raises(TypeError, match="takes a Texture2D"):
        paint.albedo_texture = 3
    assert paint.albedo_texture is old


def test_a_copy_of_a_multimesh_has_its_own_instances():
    crowd = fw.MultiMesh(instance_count=1)
    copy = crowd.duplicate()
    copy.set_instance_color(0, "red")
    assert (crowd.get_instance_color(0), copy.get_instance_color(0)) == (Color.WHITE, Color.RED)


def test_a_shape_moves_the_bodies_that_share_it_and_not_those_with_a_copy(tree):
    shape = fw.BoxShape3D()
    bodies = [tree.root.add_child(fw.StaticBody3D(each)) for each in (shape, shape, shape.duplicate())]
    space = bodies[0].get_world_3d().direct_space_state
    assert holding(space, (1, 0, 0)) == []
    shape.size = (4, 4, 4)
    assert set(holding(space, (1, 0, 0))) == set(bodies[:2])
