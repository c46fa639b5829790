"""How a controller answers the stick, measured by trying it; and steering by that."""

# kernel
from __future__ import annotations

from functools import partial
from math import cos, pi, sin, sqrt
from types import SimpleNamespace
from typing import Any, final

from framework.core import Vector2, Vector3
from framework.core.native import native
from framework.core.vector2 import vector
from framework.core.vector3 import vector3
from framework.movement import InputState, MovementController
from framework.movement.fields import Capturer, input_fields
from framework.navigation.planning.budget import Job
from framework.navigation.planning.stand_in import StandIn, level

APPLY_COST = 3.0
FLAT_OUT = 1.2
"""Asking for this many times the top speed keeps the stick at full tilt."""
_LONGEST_RUN = 3.0  # seconds
_TOUCH = 0.001  # of the stick
_CAUTION = 0.7  # the share of its brakes that it counts on


@final
@native
class Response:
    """Near any steady speed, the next tick's velocity is taken to be `retention * velocity + gain * stick`."""

    def __init__(self) -> None:
        self.top_speed = self.braking = self.gain = self.retention = 0.0
        self.run_up = 0.0
        """How far it takes to get up to speed."""
        self.is_digital = False

    def stopping_distance(self, speed: float) -> float:
        return speed * speed / (2 * self.braking) if self.braking else 0.0

    def approach(self, offset: Vector3, delta: float) -> Vector3:
        """The fastest velocity from which it can still stop at the end of an offset along the ground."""
        distance = sqrt(offset.x * offset.x + offset.z * offset.z)
        if distance < 1e-9:
            return Vector3.ZERO
        lag = self.braking * delta / 2
        speed = sqrt(lag * lag + 2 * self.braking * distance) - lag
        share = min(speed, FLAT_OUT * self.top_speed, distance / delta) / distance
        return vector3(offset.x * share, 0.0, offset.z * share)

    def push(self, wanted: Vector3, velocity: Vector3) -> Vector3:
        """The tilt of the stick, along the ground, that comes nearest to a velocity."""
        if not self.gain:
            return wanted.normalized()
        x = (wanted.x - self.retention * velocity.x) / self.gain
        z = (wanted.z - self.retention * velocity.z) / self.gain
        length = sqrt(x * x + z * z)
        if length < (0.5 if self.is_digital else 1e-6):
            return Vector3.ZERO
        return vector3(x / length, 0.0, z / length) if self.is_digital or length > 1.0 else vector3(x, 0.0, z)


@final
@native
class Handling:
    def __init__(self, movement: MovementController, input_type: type[InputState], sprint: bool, stand_in: StandIn):
        self.movement, self.sprint, self.stand_in = movement, sprint, stand_in
        self.delta: float = 1 / stand_in.tree.ticks_per_second
        self.capturer = Capturer(input_type)
        self.fields = input_fields(input_type)
        self.has_yaw: bool = any(field.name == "yaw" for field in self.fields)
        self.ground, self.air = Response(), Response()
        self._moves_by_yaw = False
        self._x_axis: Vector2 = Vector2.RIGHT
        self._z_axis: Vector2 = Vector2.DOWN
        """The stick that moves it along each axis of the ground."""

    def blank_controls(self) -> Any:
        return SimpleNamespace(move_direction=Vector2.ZERO, sprint_held=self.sprint)

    def stick(self, push: Vector3, yaw: float) -> Vector2:
        x, z = push.x, push.z
        if self._moves_by_yaw:
            x, z = x * cos(yaw) - z * sin(yaw), x * sin(yaw) + z * cos(yaw)
        return vector(self._x_axis.x * x + self._z_axis.x * z, self._x_axis.y * x + self._z_axis.y * z)

    def apply(self, controls: Any, motion: Any, delta: float) -> Any:
        self.stand_in.budget.spent += APPLY_COST
        return self.movement.apply(self.capturer.capture(controls), motion, delta)

    def measure(self) -> Job[None]:
        right, down = self._answer(Vector2.RIGHT, 0.0), self._answer(Vector2.DOWN, 0.0)
        if self.stand_in.is_side_view:
            self._x_axis = vector(right.x, 0.0 if right else down.x)
        elif area := right.x * down.z - right.z * down.x:
            self._x_axis, self._z_axis = vector(down.z, -right.z) / area, vector(-down.x, right.x) / area
        self._moves_by_yaw = self.has_yaw and self._answer(Vector2.RIGHT, pi / 2).dot(right) < 0.5
        yield from self._measure(self.ground, self.stand_in.has_gravity)
        if self.stand_in.has_gravity:
            yield from self._measure(self.air, False)

    def _answer(self, stick: Vector2, yaw: float) -> Vector3:
        """The direction in which a stick moves it."""
        controls = self.blank_controls()
        motion: Any = self.movement.initial_motion()
        controls.move_direction, controls.yaw = stick, yaw
        for _ in range(2):
            motion = self.apply(controls, motion.replace(on_floor=self.stand_in.has_gravity), self.delta)
        return level(self.stand_in.to_plan(motion.velocity)).normalized()

    def _step(self, controls: Any, on_floor: bool, motion: Any, tilt: float) -> tuple[Any, float]:
        controls.move_direction = self.stick(vector3(tilt, 0.0, 0.0), 0.0)
        motion = self.apply(controls, motion, self.delta)
        velocity = level(self.stand_in.to_plan(motion.velocity))
        return motion.replace(velocity=self.stand_in.to_world(velocity), on_floor=on_floor), velocity.x

    def _measure(self, response: Response, on_floor: bool) -> Job[None]:
        controls, stand_in, delta = self.blank_controls(), self.stand_in, self.delta
        rest = self.movement.initial_motion().replace(on_floor=on_floor)
        step = partial(self._step, controls, on_floor)
        motion, speeds = rest, [0.0]
        while len(speeds) < 3 or (speeds[-1] > 1.001 * speeds[-2] and len(speeds) * delta < _LONGEST_RUN):
            motion, speed = step(motion, 1.0)
            speeds.append(speed)
            if stand_in.budget.is_spent:
                yield
        top = response.top_speed = max(speed, 0.0)
        if not top:
            return
        response.run_up = delta * (sum(each for each in speeds if each < 0.98 * top) + top)
        skid = 0.0
        for _ in range(round(_LONGEST_RUN / delta)):
            skid += speed * delta
            motion, speed = step(motion, -1.0)
            if speed <= 0:
                break
            if stand_in.budget.is_spent:
                yield
        response.braking = _CAUTION * top * top / (2 * skid)

        motion, first = step(rest, _TOUCH)
        full = next(filter(None, speeds))
        response.is_digital = not 0 < first < full / 2
        if response.is_digital:
            response.gain, response.retention = full, 1 - full / top
        else:
            response.gain, response.retention = first / _TOUCH, step(motion, _TOUCH)[1] / first - 1


def falls(movement: MovementController, input_type: type[InputState], delta: float) -> bool:
    """Whether a controller that is left alone in the air starts to move: that is, whether it has gravity."""
    motion: Any = movement.initial_motion()
    for _ in range(round(0.3 / delta) + 1):  # some hang for a moment
        if (motion := movement.apply(input_type(), motion, delta)).velocity.y:
            return True
    return False
