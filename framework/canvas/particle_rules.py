"""What `CPUParticles2D` and `ParticleProcessMaterial` both say of how particles start, move and look."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import Any

from framework.core import Color, Property
from framework.core.conversions import checked, finite
from framework.core.subclassing import is_engine_class


class EmissionShape(IntEnum):
    """Where particles start. In 2D a sphere is a disc, and its surface a circle."""

    POINT = 0
    SPHERE = 1
    SPHERE_SURFACE = 2
    RECTANGLE = 3
    POINTS = 4


class _CheckedNumbers:
    def __setattr__(self, name: str, value: Any) -> None:
        """The many plain numbers are checked here, and stay where version 1 recordings look for them."""
        kind: type = type(self)
        if name in _plain_numbers(kind):
            checked(name, value, finite)
        super().__setattr__(name, value)


class _ParticleRules(_CheckedNumbers):
    lifetime_randomness = 0.0
    """How much of its lifetime a particle may lose."""
    anim_speed_min = Property(0.0, finite)
    """How often in its life a particle plays the sheet of a `CanvasItemMaterial`, which takes that one's place."""
    anim_speed_max = Property(0.0, finite)
    """The other end of the range that `anim_speed_min` begins."""
    anim_offset_min = Property(0.0, finite)
    """Where in that sheet a particle starts, from 0 to 1."""
    anim_offset_max = Property(0.0, finite)
    """The other end of the range that `anim_offset_min` begins."""
    color = Property(Color.WHITE)
    """Multiplies the texture."""

    emission_shape = Property(EmissionShape.POINT, EmissionShape)
    """Where particles start."""
    emission_sphere_radius = 1.0
    """For SPHERE and SPHERE_SURFACE."""
    spread = 45.0
    """To each side of `direction`."""
    initial_velocity_min = 0.0
    """In pixels a second."""
    initial_velocity_max = 0.0
    """The other end of the range that `initial_velocity_min` begins."""
    linear_accel_min = 0.0
    """Along its velocity, in pixels a second squared."""
    linear_accel_max = 0.0
    """The other end of the range that `linear_accel_min` begins."""
    radial_accel_min = 0.0
    """Away from the emitter."""
    radial_accel_max = 0.0
    """The other end of the range that `radial_accel_min` begins."""
    tangential_accel_min = 0.0
    """Clockwise round the emitter."""
    tangential_accel_max = 0.0
    """The other end of the range that `tangential_accel_min` begins."""
    damping_min = 0.0
    """The speed that it loses each second."""
    damping_max = 0.0
    """The other end of the range that `damping_min` begins."""
    orbit_velocity_min = 0.0
    """In turns a second round the emitter."""
    orbit_velocity_max = 0.0
    """The other end of the range that `orbit_velocity_min` begins."""
    angle_min = 0.0
    """Its starting rotation, anticlockwise."""
    angle_max = 0.0
    """The other end of the range that `angle_min` begins."""
    angular_velocity_min = 0.0
    """In degrees a second."""
    angular_velocity_max = 0.0
    """The other end of the range that `angular_velocity_min` begins."""
    particle_flag_align_y = False
    """Whether a particle's y axis points along its velocity."""


@lru_cache(maxsize=512)
def _plain_numbers(kind: type) -> set[str]:
    ours = filter(is_engine_class, kind.__mro__)
    return {name for base in ours for name, default in vars(base).items() if type(default) is float}
