"""How values other than plain numbers, vectors and colours are mixed. Each starts from a value at rest."""

from __future__ import annotations

from math import remainder, tau
from typing import Any

from framework.core import Color, Quaternion, Vector3
from framework.scene.animation.keys import TrackType
from framework.scene.animation.spans import from_parts, parts_of

NOTHING: Any = object()
"""The result that leaves a property as it is."""


class Heaviest:
    """For what has nothing between two values, such as textures and text."""

    def __init__(self, rest: Any) -> None:
        self.rest = rest
        self.clear()

    def clear(self) -> None:
        self.value, self.weight = self.rest, 0.0

    def add(self, value: Any, weight: float) -> None:
        if weight >= self.weight:
            self.value, self.weight = value, weight

    def result(self) -> Any:
        return self.value


class Angles(Heaviest):
    """Each turns from the rest by the shorter way."""

    def add(self, value: Any, weight: float) -> None:
        self.value = (self.value + remainder(value - self.rest, tau) * weight) % tau


class Rotations(Heaviest):
    def add(self, value: Any, weight: float) -> None:
        self.value = (self.value * Quaternion().slerp(self.rest.inverse() * value, weight)).normalized()


class Parts(Heaviest):
    def __init__(self, rest: Any) -> None:
        self.kind = type(rest)
        super().__init__(parts_of(rest))

    def add(self, value: Any, weight: float) -> None:
        rows = zip(self.value, parts_of(value) or self.rest, self.rest, strict=True)
        self.value = [total + (part - rest) * weight for total, part, rest in rows]

    def result(self) -> Any:
        return from_parts(self.kind, self.value)


def zero_for(kind: TrackType, example: Any) -> Any:
    """The value at rest, for a property that no RESET animation has."""
    if kind is TrackType.SCALE_3D:
        return Vector3.ONE
    if type(example) in (Quaternion, Color):
        return Quaternion() if type(example) is Quaternion else Color.BLACK
    return NOTHING if (parts := parts_of(example)) is None else from_parts(type(example), [0.0] * len(parts))


def sum_for(rest: Any, is_angle: bool) -> Heaviest:
    if is_angle:
        return Angles(rest)
    if type(rest) is Quaternion:
        return Rotations(rest)
    return Heaviest(rest) if parts_of(rest) is None else Parts(rest)
