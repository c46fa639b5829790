"""`CPUParticles2D`."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from framework.canvas import quads
from framework.canvas.bulk import draw_copies
from framework.canvas.item import at_least_one
from framework.canvas.node2d import Node2D
from framework.canvas.ramps import Curve, Gradient, as_curve, as_gradient
from framework.core import Color, Property, Signal, Vector2
from framework.core.conversions import checked, finite, finite_vector, positive
from framework.core.vector2 import Vector2Like
from framework.graphics.texture import Texture2D, as_texture
from framework.scene.effect_seeds import EffectSeeds

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from framework.canvas.particle_motion import Swarm

MAX_PARTICLES = 1_000_000
_PREPROCESS_STEP = 1 / 30
_MAX_PREPROCESS_STEPS = 3600


class EmissionShape(IntEnum):
    """Where particles start. In 2D a sphere is a disc, and its surface a circle."""

    POINT = 0
    SPHERE = 1
    SPHERE_SURFACE = 2
    RECTANGLE = 3
    POINTS = 4


def _as_amount(amount: int) -> int:
    if not 1 <= amount <= MAX_PARTICLES:
        raise ValueError(f"amount is from 1 to {MAX_PARTICLES:,}, and cannot be {amount}")
    return int(amount)


class CPUParticles2D(Node2D):
    """Emits particles, each with its own random value between every `_min` and `_max`. Angles are in degrees."""

    finished = Signal[()]()
    """Emitted when the last particle of a one-shot has died."""

    emitting = Property(True, bool, "_fw_emitting_changed")
    """Whether it is emitting. A one-shot clears it by itself."""
    amount = Property(8, _as_amount, "_fw_forget_particles")
    """How many it emits in each `lifetime`."""
    lifetime = Property(1.0, positive)
    """In seconds."""
    lifetime_randomness = 0.0
    """How much of its lifetime a particle may lose."""
    one_shot = False
    """Whether it stops after `amount` particles."""
    explosiveness = 0.0
    """0 emits steadily, and 1 emits all at once."""
    randomness = 0.0
    """How uneven the time between particles is, from 0 to 1."""
    preprocess = 0.0
    """Seconds that have already passed when it starts."""
    speed_scale = 1.0
    """Multiplies the passing of time for its particles."""
    local_coords = Property(False, bool, "_fw_forget_particles")
    """Whether particles move with the node after they are emitted."""
    use_fixed_seed = Property(False, bool)
    """Whether it takes its chances from `seed`, and so looks the same each time it starts."""
    seed = Property(0, int)
    """Any whole number."""

    texture = Property[Texture2D | None](None, as_texture)
    """Such as `GradientTexture2D.soft_dot()`. With none, a square of one pixel that `scale_amount_min` enlarges."""
    hframes = Property(1, at_least_one)
    """The columns of a sheet, which each particle plays once in its life."""
    vframes = Property(1, at_least_one)
    """The rows of that sheet."""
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
    color_ramp = Property[Gradient | None](None, as_gradient)
    """Multiplies the colour over a particle's life."""
    color_initial_ramp = Property[Gradient | None](None, as_gradient)
    """Each particle takes a random colour from it."""

    emission_shape = Property(EmissionShape.POINT, EmissionShape)
    """Where particles start."""
    emission_sphere_radius = 1.0
    """For SPHERE and SPHERE_SURFACE."""
    emission_rect_extents = Property(Vector2.ONE, finite_vector)
    """Half the rectangle's size."""
    emission_points: Sequence[Vector2Like] = ()
    """For POINTS: each particle picks one."""

    direction = Property(Vector2.RIGHT, finite_vector)
    """Of the starting velocity."""
    spread = 45.0
    """To each side of `direction`."""
    gravity = Property(Vector2(0, 980), finite_vector)
    """In pixels a second squared."""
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
    scale_amount_min = 1.0
    """Multiplies its size."""
    scale_amount_max = 1.0
    """The other end of the range that `scale_amount_min` begins."""
    scale_amount_curve = Property[Curve | None](None, as_curve)
    """Multiplies the scale over a particle's life."""

    _fw_particle_swarm: Swarm | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        """Its many plain numbers are checked here, and stay where version 1 recordings look for them."""
        if type(vars(CPUParticles2D).get(name)) is float:
            checked(name, value, finite)
        super().__setattr__(name, value)

    def restart(self) -> None:
        """Removes every particle, and starts emitting."""
        self._fw_forget_particles()
        self.emitting = True

    def get_particle_count(self) -> int:
        """How many are alive."""
        return 0 if self._fw_particle_swarm is None else self._fw_particle_swarm.count

    def _fw_forget_particles(self) -> None:
        self._fw_particle_swarm = None
        self.queue_redraw()

    def _fw_emitting_changed(self) -> None:
        if self.emitting:
            self._fw_set_hook("_fw_process", True)
            if self._fw_particle_swarm is not None and self.one_shot:
                self._fw_particle_swarm.rewind()

    def _fw_process(self, delta: float) -> None:
        if self._fw_particle_swarm is None and self.emitting:
            from framework.canvas.particle_motion import Swarm

            seed = abs(self.seed) if self.use_fixed_seed else self.get_tree().service(EffectSeeds).for_node(self)
            self._fw_particle_swarm = Swarm(seed)
            seconds = min(self.preprocess, self.lifetime + self.preprocess % self.lifetime)  # more would look the same
            step = max(_PREPROCESS_STEP, seconds / _MAX_PREPROCESS_STEPS)
            for _ in range(round(seconds / step)):
                self._fw_particle_swarm.advance(self, step)
        swarm = self._fw_particle_swarm
        if swarm is not None:
            swarm.advance(self, max(delta * self.speed_scale, 0))
        if not self.emitting and not self.get_particle_count():
            self._fw_particle_swarm = None
            self._fw_set_hook("_fw_process", False)
            if swarm is not None and self.one_shot:
                self.finished.emit()

    def _fw_copies(self) -> Sequence[NDArray[Any] | None] | None:
        return None if self._fw_particle_swarm is None else self._fw_particle_swarm.copies(self)

    def _fw_get_drawing(self) -> Sequence[quads.Command]:
        return draw_copies(self, _centered, quads.COPIES if self.local_coords else quads.WORLD_COPIES, self._fw_cells())

    def _fw_cells(self) -> tuple[int, int]:
        if self.material is not None and self.material.particles_animation:
            return self.material.particles_anim_h_frames, self.material.particles_anim_v_frames
        return self.hframes, self.vframes

    def _fw_material_was_set(self) -> None:
        super()._fw_material_was_set()
        self.queue_redraw()


def _centered(width: float, height: float) -> quads.Frame:
    return -width / 2, -height / 2, width, 0, 0, height
