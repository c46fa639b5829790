"""The living particles of one emitter, moved all at once with numpy. Points are complex numbers."""

from __future__ import annotations

from math import ceil, floor, pi, prod, radians, tau
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.canvas.particle_rules import EmissionShape
from framework.canvas.particles import CPUParticles2D, _Particles2D
from framework.core import Transform2D

Array = NDArray[Any]

_RANGES = "linear_accel", "radial_accel", "tangential_accel", "damping", "orbit_velocity", "angle", "angular_velocity"
# A particle is one row of floats, whose first four are its position and velocity.
_AGE, _LIFE, _SCALE, _SHADE, _LINEAR, _RADIAL, _TANGENTIAL, _DAMPING, _ORBIT, _ANGLE, _SPIN, _SHEET = range(4, 16)


class Swarm:
    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._rows: Array = np.zeros((0, 16))
        self._cycles = 0.0
        self._last_origin: complex | None = None

    @property
    def count(self) -> int:
        return len(self._rows)

    def rewind(self) -> None:
        self._cycles = 0.0

    def advance(self, node: _Particles2D, delta: float) -> None:
        place = Transform2D.IDENTITY if node.local_coords else node.get_global_transform()
        origin, rows = complex(*place.origin), self._rows
        rows[:, _AGE] += delta
        if len(ages := self._births(node, delta)):
            # Each starts where the emitter was at that moment, so that a trail has no clumps.
            behind = 0 if self._last_origin is None else (self._last_origin - origin) * ages / delta
            rows = np.concatenate([rows, self._spawn(node, ages, place, origin + behind)])
        is_alive = rows[:, _AGE] < rows[:, _LIFE] - 1e-9
        self._rows, self._last_origin = rows if is_alive.all() else rows[is_alive], origin
        _move(node._fw_rules(), self._rows, np.minimum(self._rows[:, _AGE], delta), origin)

    def copies(self, node: _Particles2D) -> list[Array | None]:
        """Positions, rotations, scales, colours and frames."""
        rows, rules = self._rows, node._fw_rules()
        spent, scales, colors = rows[:, _AGE] / rows[:, _LIFE], rows[:, _SCALE], np.full((len(rows), 4), rules.color)
        if rules.particle_flag_align_y:
            rotations = np.arctan2(rows[:, 3], rows[:, 2]) - pi / 2
        else:
            rotations = -np.radians(rows[:, _ANGLE] + rows[:, _SPIN] * rows[:, _AGE])
        if rules.scale_amount_curve is not None:
            scales = scales * rules.scale_amount_curve._fw_sample_all(spent)[:, 0]
        for ramp, offsets in ((rules.color_ramp, spent), (rules.color_initial_ramp, rows[:, _SHADE])):
            if ramp is not None:
                colors = colors * ramp._fw_sample_all(offsets)
        return [rows[:, :2], rotations, scales.repeat(2).reshape(-1, 2), colors, _frames(node, rows, spent)]

    def _births(self, node: _Particles2D, delta: float) -> Array:
        """The ages of the particles that are born in this step."""
        start = self._cycles
        end = self._cycles = start + delta / node.lifetime
        gap, births = (1 - min(max(node.explosiveness, 0), 1)) / node.amount, []
        cycles = (
            range(floor(start), floor(start) + 1) if node.one_shot else range(floor(max(start, end - 1)), ceil(end))
        )
        for cycle in cycles if node.emitting else ():
            if gap:
                first, last = (min(max(ceil((time - cycle) / gap - 1e-9), 0), node.amount) for time in (start, end))
            else:
                first, last = 0, node.amount * (start <= cycle < end)
            births.append(cycle + np.arange(first, last) * gap)
        if node.one_shot and end >= floor(start) + 1:
            node.emitting = False
        ages = (end - np.concatenate(births)) * node.lifetime if births else np.zeros(0)
        return (
            ages + self._random.random(len(ages)) * (node.randomness * gap * node.lifetime) if node.randomness else ages
        )

    def _spawn(self, node: _Particles2D, ages: Array, place: Transform2D, origins: Array | complex) -> Array:
        rows, rules = self._random.random((len(ages), 16)), node._fw_rules()
        a, b, turn, speed = rows[:, :4].T
        speed = np.interp(speed, (0, 1), _range(rules, "initial_velocity"))
        velocities = speed * np.exp(1j * (rules.direction.angle() + (2 * turn - 1) * radians(rules.spread)))
        points = np.stack([_start(rules, a, b), velocities], axis=1)
        points = complex(*place.x) * points.real + complex(*place.y) * points.imag
        points[:, 0] += origins
        rows[:, :4], rows[:, _AGE] = points.view(float), ages
        rows[:, _LIFE] = node.lifetime * (1 - rows[:, _LIFE] * rules.lifetime_randomness)
        low, high = np.array([_range(rules, name) for name in _RANGES]).T
        rows[:, _LINEAR : _SPIN + 1] = low + rows[:, _LINEAR : _SPIN + 1] * (high - low)
        rows[:, _SCALE] = (
            np.interp(rows[:, _SCALE], (0, 1), _range(rules, "scale_amount")) * abs(place.determinant()) ** 0.5
        )
        rows[:, _ANGLE] -= np.degrees(place.get_rotation())
        return rows


def _range(rules: CPUParticles2D, name: str) -> tuple[float, float]:
    low = getattr(rules, f"{name}_min")
    return low, max(low, getattr(rules, f"{name}_max"))


def _frames(node: _Particles2D, rows: Array, spent: Array) -> Any:
    count = prod(node._fw_cells())
    if node.material is None or not node.material.particles_animation:
        return spent * count
    start, speed = rows[:, _SHEET], rows[:, _SHEET] * 2**20 % 1  # one random number has digits enough for two
    played = np.interp(start, (0, 1), _range(node._fw_rules(), "anim_offset"))
    played += np.interp(speed, (0, 1), _range(node._fw_rules(), "anim_speed")) * spent
    return played % 1 * count if node.material.particles_anim_loop else np.clip(played * count, 0, count - 1)


def _start(rules: CPUParticles2D, a: Array, b: Array) -> Any:
    match rules.emission_shape:
        case EmissionShape.SPHERE:
            return np.exp(1j * tau * a) * (rules.emission_sphere_radius * np.sqrt(b))
        case EmissionShape.SPHERE_SURFACE:
            return np.exp(1j * tau * a) * rules.emission_sphere_radius
        case EmissionShape.RECTANGLE:
            return (2 * a - 1) * rules.emission_rect_extents.x + 1j * (2 * b - 1) * rules.emission_rect_extents.y
        case EmissionShape.POINTS if len(rules.emission_points):
            return [complex(*rules.emission_points[int(each * len(rules.emission_points))]) for each in a]
    return np.zeros(len(a), complex)


def _move(rules: CPUParticles2D, rows: Array, steps: Array, origin: complex) -> None:
    positions, velocities = rows.view(complex).T[:2]
    push: Any = complex(*rules.gravity)
    if rules.linear_accel_min or rules.linear_accel_max:
        push = push + np.sign(velocities) * rows[:, _LINEAR]
    if rules.radial_accel_min or rules.radial_accel_max or rules.tangential_accel_min or rules.tangential_accel_max:
        push = push + np.sign(positions - origin) * (rows[:, _RADIAL] + 1j * rows[:, _TANGENTIAL])
    # Half of each change of speed comes before the move and half after, so that any frame rate takes it as far.
    halves = steps * 0.5
    kick = push * halves
    _accelerate(rules, rows, velocities, kick, halves)
    if rules.orbit_velocity_min or rules.orbit_velocity_max:
        positions[:] = origin + (positions - origin) * np.exp(-1j * tau * rows[:, _ORBIT] * steps)
    positions += velocities * steps
    _accelerate(rules, rows, velocities, kick, halves)


def _accelerate(rules: CPUParticles2D, rows: Array, velocities: Any, kick: Any, steps: Array) -> None:
    velocities += kick
    if rules.damping_min or rules.damping_max:
        velocities[:] = np.sign(velocities) * np.maximum(abs(velocities) - rows[:, _DAMPING] * steps, 0)
