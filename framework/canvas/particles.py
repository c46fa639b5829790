"""`CPUParticles2D`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from framework.canvas import quads
from framework.canvas.bulk import draw_copies
from framework.canvas.item import at_least_one
from framework.canvas.node2d import Node2D
from framework.canvas.particle_rules import _CheckedNumbers, _ParticleRules
from framework.canvas.ramps import Curve, Gradient, as_curve, as_gradient
from framework.core import Property, Signal, Vector2
from framework.core.conversions import finite_vector, positive
from framework.core.vector2 import Vector2Like
from framework.graphics.texture import Texture2D, as_texture
from framework.scene.effect_seeds import EffectSeeds

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from framework.canvas.particle_motion import Swarm

MAX_PARTICLES = 1_000_000
_PREPROCESS_STEP = 1 / 30
_MAX_PREPROCESS_STEPS = 3600


def _as_amount(amount: int) -> int:
    if not 1 <= amount <= MAX_PARTICLES:
        raise ValueError(f"amount is from 1 to {MAX_PARTICLES:,}, and cannot be {amount}")
    return int(amount)


class _Particles2D(_CheckedNumbers, Node2D):
    finished = Signal[()]()
    """Emitted when the last particle of a one-shot has died."""

    emitting = Property(True, bool, "_fw_emitting_changed")
    """Whether it is emitting. A one-shot clears it by itself."""
    amount = Property(8, _as_amount, "_fw_forget_particles")
    """How many it emits in each `lifetime`."""
    lifetime = Property(1.0, positive)
    """In seconds."""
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
    _fw_particle_swarm: Swarm | None = None

    def restart(self) -> None:
        """Removes every particle, and starts emitting."""
        self._fw_forget_particles()
        self.emitting = True

    def get_particle_count(self) -> int:
        """How many are alive."""
        return 0 if self._fw_particle_swarm is None else self._fw_particle_swarm.count

    def _fw_rules(self) -> Any:
        """What has the motion and the look of a `CPUParticles2D`. With None, nothing is emitted."""
        raise NotImplementedError

    def _fw_forget_particles(self) -> None:
        self._fw_particle_swarm = None
        self.queue_redraw()

    def _fw_emitting_changed(self) -> None:
        if self.emitting:
            self._fw_set_hook("_fw_process", True)
            if self._fw_particle_swarm is not None and self.one_shot:
                self._fw_particle_swarm.rewind()

    def _fw_process(self, delta: float) -> None:
        if self._fw_particle_swarm is None and self.emitting and self._fw_rules() is not None:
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


class CPUParticles2D(_ParticleRules, _Particles2D):
    """Emits particles, each with its own random value between every `_min` and `_max`. Angles are in degrees."""

    color_ramp = Property[Gradient | None](None, as_gradient)
    """Multiplies the colour over a particle's life."""
    color_initial_ramp = Property[Gradient | None](None, as_gradient)
    """Each particle takes a random colour from it."""

    emission_rect_extents = Property(Vector2.ONE, finite_vector)
    """Half the rectangle's size."""
    emission_points: Sequence[Vector2Like] = ()
    """For POINTS: each particle picks one."""

    direction = Property(Vector2.RIGHT, finite_vector)
    """Of the starting velocity."""
    gravity = Property(Vector2(0, 980), finite_vector)
    """In pixels a second squared."""
    scale_amount_min = 1.0
    """Multiplies its size."""
    scale_amount_max = 1.0
    """The other end of the range that `scale_amount_min` begins."""
    scale_amount_curve = Property[Curve | None](None, as_curve)
    """Multiplies the scale over a particle's life."""

    def _fw_rules(self) -> CPUParticles2D:
        return self


def _centered(width: float, height: float) -> quads.Frame:
    return -width / 2, -height / 2, width, 0, 0, height
