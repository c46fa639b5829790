"""The pymunk constraints that make up each kind of joint, tuned to act as Godot's do."""

from __future__ import annotations

from math import inf, tau
from typing import TYPE_CHECKING, Any

import pymunk

from framework.physics.joints import DampedSpringJoint2D, GrooveJoint2D, PinJoint2D

if TYPE_CHECKING:
    from framework.physics.dynamics.links import Link

_BIAS = 0.2
_MOST_PULL = 5e6  # in pixels a second squared. With no limit, joints that contradict each other reach infinity
_MOST_LEVER = 100.0
_DAMPING_PASSES = 8  # Godot damps a spring in every other one of its solver's 16 passes


class Constraints:
    """`anchors` are on A, but for the last. `angle` is how far B's body is turned from A's at rest."""

    def __init__(
        self, link: Link, engine: pymunk.Space, bodies: Any, anchors: list[Any], angle: float, delta: float
    ) -> None:
        self._joint: Any = link.joint
        self._engine, self._bodies, self._anchors, self._angle = engine, bodies, anchors, angle
        self._bias, self._weights = self._joint.bias or _BIAS, self._weigh()
        self._most_force = _MOST_PULL * max(mass for mass, _ in self._weights if mass < inf)
        self._parts = self._build(link, delta)
        for part in self._parts:
            part.error_bias = (1 - self._bias) ** (1 / delta)
            is_torque = isinstance(part, pymunk.SimpleMotor | pymunk.RotaryLimitJoint)
            part.max_force = self._most_force * (_MOST_LEVER if is_torque else 1.0)
        engine.add(*self._parts)

    def update(self, delta: float) -> bool:
        """Called before a step. Returns whether the next one must call it too."""
        return False

    def is_stale(self) -> bool:
        return self._weights != self._weigh()

    def remove(self) -> None:
        self._engine.remove(*self._parts)
        for part in self._parts:
            del part._data_handle  # pymunk's handle to a constraint is a cycle

    def _build(self, link: Link, delta: float) -> list[Any]:
        return []

    def _weigh(self) -> list[tuple[float, float]]:
        return [(body.mass, body.moment) for body in self._bodies]


class _Groove(Constraints):
    def _build(self, link: Link, delta: float) -> list[Any]:
        (a, b), (start, end, point) = self._bodies, self._anchors
        return [pymunk.PivotJoint(a, b, start, point) if start == end else pymunk.GrooveJoint(a, b, start, end, point)]


class _Spring(Constraints):
    def update(self, delta: float) -> bool:
        return True  # to hear of a change of mass

    def _build(self, link: Link, delta: float) -> list[Any]:
        joint, pairs = self._joint, zip(self._bodies, self._anchors, strict=True)
        give = sum(1 / body.mass + (body.center_of_gravity - at).length_squared / body.moment for body, at in pairs)
        stiffness = min(joint.stiffness, 1 / (give * delta * delta))  # much more would fling its bodies ever further
        rest, damping = joint.rest_length or link.length, joint.damping * _DAMPING_PASSES
        return [pymunk.DampedSpring(*self._bodies, *self._anchors, rest, stiffness, damping)]  # type: ignore[call-arg]


class _Pin(Constraints):
    _motor: Any = None
    _limit: Any = None
    _driven: tuple[Any, ...] = ()

    def update(self, delta: float) -> bool:
        joint, (a, b) = self._joint, self._bodies
        if not (a.is_sleeping or b.is_sleeping):
            if joint.softness:
                self._soften(delta)
            if self._motor is not None and joint.motor_strength:
                shortfall = joint.motor_target_velocity - (b.angular_velocity - a.angular_velocity)
                _cap(self._motor, abs(shortfall) * joint.motor_strength)
            if self._limit is not None:
                self._keep_within_limits(delta)
        return bool(joint.softness or joint.motor_enabled or joint.angular_limit_enabled)

    def remove(self) -> None:
        super().remove()
        for body in self._driven:
            body.motors -= 1

    def _build(self, link: Link, delta: float) -> list[Any]:
        joint, (a, b) = self._joint, self._bodies
        can_turn = min(a.moment, b.moment) < inf  # or pymunk would divide by zero
        if joint.motor_enabled and can_turn:
            self._motor = pymunk.SimpleMotor(a, b, -joint.motor_target_velocity)
            self._driven = tuple(end.proxy.node._fw_body for end in link.ends if end.proxy.is_simulated)
            for body in self._driven:
                body.motors += 1
                body.take_over_fall()
        if joint.angular_limit_enabled and can_turn:
            low, high = sorted((joint.angular_limit_lower, joint.angular_limit_upper))
            self._limit = pymunk.RotaryLimitJoint(a, b, self._angle + low, self._angle + high)
        return [
            each for each in (pymunk.PivotJoint(a, b, *self._anchors), self._motor, self._limit) if each is not None
        ]

    def _soften(self, delta: float) -> None:
        """pymunk's pin cannot give. This caps its force at what a soft one exerts for the gap that there is now."""
        a, b = (
            body.local_to_world(at) + body.velocity_at_local_point(at) * (delta + delta / self._bias)
            for body, at in zip(self._bodies, self._anchors, strict=True)
        )
        _cap(self._parts[0], min((b - a).length * self._bias / delta**2 / self._joint.softness, self._most_force))

    def _keep_within_limits(self, delta: float) -> None:
        (a, b), limit = self._bodies, self._limit
        angle = b.angle - a.angle + (b.angular_velocity - a.angular_velocity) * delta
        if limit.max - limit.min < tau and (turns := round((angle - (limit.min + limit.max) / 2) / tau)):
            limit.min, limit.max = limit.min + turns * tau, limit.max + turns * tau  # a script has wrapped an angle
        if self._motor is not None:  # or the two would push each other ever harder
            step = min(max(self._joint.motor_target_velocity * delta, limit.min - angle), limit.max - angle)
            if abs(self._motor.rate + step / delta) > 1e-6:
                self._motor.rate = -step / delta


def _cap(part: Any, force: float) -> None:
    if abs(force - part.max_force) > 1e-3 * force:  # any write would keep the bodies awake
        part.max_force = force


_KINDS = {PinJoint2D: _Pin, GrooveJoint2D: _Groove, DampedSpringJoint2D: _Spring}


def constraints_for(link: Link, *arguments: Any) -> Constraints:
    kind = next((made for base, made in _KINDS.items() if isinstance(link.joint, base)), Constraints)
    return kind(link, *arguments)
