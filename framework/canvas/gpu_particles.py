"""`GPUParticles2D` and `ParticleProcessMaterial`: Godot's other way to describe the same particles."""

from __future__ import annotations

from typing import Any

from framework.canvas.gradient_texture import CurveTexture, GradientTexture1D
from framework.canvas.particle_rules import _ParticleRules
from framework.canvas.particles import _Particles2D
from framework.core import Property, Resource, Vector2, Vector3
from framework.core.conversions import finite_vector
from framework.core.vector3 import Vector3Like, as_vector3

_GRAVITY_IN_3D = Vector3(0, -9.8, 0)
_GRAVITY_IN_2D = Vector2(0, 98)


def _finite_in_plane(value: Vector3Like) -> Vector3:
    vector = as_vector3(value)
    finite_vector((vector.x, vector.y))
    return vector


def _as_ramp(value: Any) -> GradientTexture1D | None:
    return value if value is None or isinstance(value, GradientTexture1D) else GradientTexture1D(value)


def _as_curve(value: Any) -> CurveTexture | None:
    return value if value is None or isinstance(value, CurveTexture) else CurveTexture(value)


class ParticleProcessMaterial(_ParticleRules, Resource):
    """How the particles of a `GPUParticles2D` move and look. Only the x and y of its vectors count."""

    color_ramp = Property[GradientTexture1D | None](None, _as_ramp)
    """Multiplies the colour over a particle's life. A list of colours will do."""
    color_initial_ramp = Property[GradientTexture1D | None](None, _as_ramp)
    """Each particle takes a random colour from it."""
    emission_box_extents = Property(Vector3.ONE, _finite_in_plane)
    """Half the size of a RECTANGLE."""
    direction = Property(Vector3.RIGHT, _finite_in_plane)
    """Of the starting velocity."""
    gravity = Property(_GRAVITY_IN_3D, _finite_in_plane)
    """In pixels a second squared."""
    particle_flag_disable_z = False
    """Whether it was made for 2D. If not, the default `gravity` counts as 98 downwards."""
    scale_min = 1.0
    """Multiplies a particle's size."""
    scale_max = 1.0
    """The other end of the range that `scale_min` begins."""
    scale_curve = Property[CurveTexture | None](None, _as_curve)
    """Multiplies the scale over a particle's life. A list of numbers will do."""


class GPUParticles2D(_Particles2D):
    """Emits particles as its `process_material` says. They are moved on the CPU, like those of `CPUParticles2D`."""

    process_material = Property[ParticleProcessMaterial | None](None, on_change="_fw_process_material_changed")
    """With none, it emits nothing."""

    def _fw_process_material_changed(self) -> None:
        if self.process_material is None:
            self._fw_forget_particles()

    def _fw_rules(self) -> _InPlane | None:
        return None if self.process_material is None else _InPlane(self.process_material)


class _InPlane:
    """A material under the names of `CPUParticles2D`."""

    emission_points = ()

    def __init__(self, material: ParticleProcessMaterial) -> None:
        self._material = material
        self.direction, self.gravity, self.emission_rect_extents = (
            Vector2(each.x, each.y) for each in (material.direction, material.gravity, material.emission_box_extents)
        )
        if material.gravity.is_equal_approx(_GRAVITY_IN_3D) and not material.particle_flag_disable_z:
            self.gravity = _GRAVITY_IN_2D
        self.scale_amount_min, self.scale_amount_max = material.scale_min, material.scale_max
        self.scale_amount_curve = _unless_empty(material.scale_curve and material.scale_curve.curve)
        self.color_ramp, self.color_initial_ramp = (
            _unless_empty(each and each.gradient) for each in (material.color_ramp, material.color_initial_ramp)
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(self._material, name)


def _unless_empty(ramp: Any) -> Any:
    return ramp if ramp is not None and ramp.get_point_count() else None
