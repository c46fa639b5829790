"""A deck in a clearing. Patterned ground and things at many depths help the eyes to judge distance and motion."""

from random import Random

from PIL import Image
from xr_range_props import box

import framework as fw

Triple = tuple[float, float, float]


def add_scenery(parent: fw.Node) -> None:
    haze = fw.Environment(fog_enabled=True, fog_depth_begin=14, fog_depth_end=40, ground_color="#c3d9ee")
    parent.add_child(fw.WorldEnvironment(environment=haze))
    parent.add_child(fw.DirectionalLight3D(rotation_degrees=(-50, 25, 0), light_energy=0.8))
    add_solid(parent, (80, 0.2, 80), (0, -0.1, 0), "#86b06c", checks=(20, 20))
    add_solid(parent, (5, 0.04, 4), (0, 0.02, -0.4), "#c9ad83", checks=(10, 1))
    add_solid(parent, (12, 3.6, 0.3), (1, 1.8, -10), "#62708a", checks=(10, 0.5))
    add_solid(parent, (12.4, 0.2, 0.8), (1, 3.7, -9.9), "#39414f")
    add_solid(parent, (0.9, 0.06, 0.45), (0.67, 0.97, -1.1), "#8a5a3c")
    for x in (0.35, 0.99):
        add_solid(parent, (0.1, 0.94, 0.3), (x, 0.47, -1.1), "#6e4730")
    add_solid(parent, (0.05, 1.4, 0.05), (-1.02, 0.7, -1.54), "#39414f")
    add_forest(parent)


def add_solid(parent: fw.Node, size: Triple, at: Triple, color: str, checks: tuple[float, float] | None = None) -> None:
    shown = parent.add_child(fw.StaticBody3D(fw.BoxShape3D(size=size), position=at)).add_child(box(size, color))
    if checks is not None:
        pattern = fw.Texture2D(Image.frombytes("L", (2, 2), bytes((255, 232, 232, 255))))
        shown.material_override = fw.StandardMaterial3D(
            albedo_color=color, albedo_texture=pattern, uv1_scale=checks, nearest_filter=True
        )


def add_forest(parent: fw.Node) -> None:
    random = Random(4)
    for index in range(48):
        place = (fw.Vector3.FORWARD * random.uniform(14, 26)).rotated(fw.Vector3.UP, index * 0.131)
        tree = parent.add_child(box((0.4, 2, 0.4), "#6e4730", position=place, scale=(random.uniform(1, 1.7),) * 3))
        needles = fw.StandardMaterial3D(albedo_color=fw.Color.from_hsv(random.uniform(0.33, 0.42), 0.55, 0.5))
        for height, radius in ((2.2, 1.4), (3.5, 1.0)):
            cone = fw.CylinderMesh(top_radius=0, bottom_radius=radius, height=2.6, radial_segments=8, material=needles)
            tree.add_child(fw.MeshInstance3D(mesh=cone, position=(0, height, 0)))
