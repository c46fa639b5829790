"""3D nodes, meshes and materials."""

from __future__ import annotations

from framework.core import Color, Vector2, Vector3
from framework.project.godot.properties import Properties
from framework.scene import Viewport
from framework.spatial import Transparency

_CLEAR_COLOR, _CUSTOM_COLOR = 0, 1
_TRANSPARENCIES = {0: Transparency.DISABLED, 1: Transparency.ALPHA, 2: Transparency.ALPHA_SCISSOR}


def adapt_node(given: Properties) -> None:
    given.drop("rotation_edit_mode")


def adapt_capsule(given: Properties) -> None:
    given.default("radial_segments", 64)
    given.default("rings", 8)


def adapt_cylinder(given: Properties) -> None:
    given.default("radial_segments", 64)


def adapt_sphere(given: Properties) -> None:
    given.default("radial_segments", 64)
    given.default("rings", 32)
    given.default("height", 1.0)


def adapt_torus(given: Properties) -> None:
    given.default("rings", 64)


def adapt_sun(given: Properties) -> None:
    given.default("directional_shadow_max_distance", 100.0)


def adapt_environment(given: Properties) -> None:
    source, mode = given.source("background_mode"), given.take("background_mode", int, _CLEAR_COLOR)
    if mode not in (_CLEAR_COLOR, _CUSTOM_COLOR):
        given.file.report.leave_out(f"Environment.background_mode = {mode}", source)
    if mode == _CUSTOM_COLOR:
        given.default("background_color", Color.BLACK)
    elif mode == _CLEAR_COLOR:
        given.put("background_color", Viewport.clear_color)
    given.default("ambient_light_color", Color.BLACK)
    given.default("ambient_light_energy", 1.0)
    given.default("fog_light_color", Color(0.518, 0.553, 0.608))


def adapt_material(given: Properties) -> None:
    source, number = given.source("transparency"), given.take("transparency", int, 0)
    if number not in _TRANSPARENCIES:
        given.file.report.leave_out(f"{given.kind}.transparency = {number}", source)
    given.put("transparency", _TRANSPARENCIES.get(number, Transparency.ALPHA))
    given.put("unshaded", given.take("shading_mode", int, 1) == 0)
    if not given.take("emission_enabled", bool, False):
        given.drop("emission")
    for name in ("uv1_scale", "uv1_offset"):
        given.change(name, Vector3, lambda value: Vector2(value.x, value.y))


def adapt_controller(given: Properties) -> None:
    given.default("show_when_tracked", False)
