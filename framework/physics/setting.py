"""Properties that the physics world must hear of when they change."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any, TypeVar

from framework.core import Object, Vector2
from framework.core.layers import layer_bit, layer_bits, with_layer
from framework.core.tracked import TrackedProperty
from framework.core.vector2 import Vector2Like, as_vector

Value = TypeVar("Value")


class Setting(TrackedProperty[Value]):
    """A checked property of a `Configurable`."""

    def __init__(self, default: Value, check: Callable[[Any], Value]) -> None:
        super().__init__(default, self._checked, "_settings_changed")
        self._check = check

    def _checked(self, value: object) -> Value:
        try:
            return self._check(value)
        except (TypeError, ValueError) as error:
            name = self.storage.removeprefix("_tracked_")
            raise type(error)(f"{name} cannot be {value!r:.80}: {error}") from None


class Configurable(Object):
    """Has settings."""

    def _settings_changed(self) -> None: ...


def not_negative(value: float) -> float:
    if not 0 <= value < inf:
        raise ValueError("it must be 0 or more")
    return float(value)


def positive(value: float) -> float:
    if not 0 < value < inf:
        raise ValueError("it must be more than 0")
    return float(value)


def finite_vector(value: Vector2Like) -> Vector2:
    if not (result := as_vector(value)).is_finite():
        raise ValueError("it must be finite")
    return result


def point_list(points: list[Vector2Like]) -> tuple[Vector2, ...]:
    return tuple(map(finite_vector, points))


class Masked(Configurable):
    """Looks for things on some layers."""

    collision_mask = Setting(1, layer_bits)
    """The layers that it looks for, one bit each."""

    def get_collision_mask_value(self, layer_number: int) -> bool:
        """Whether it looks for a layer, numbered from 1."""
        return bool(self.collision_mask & layer_bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Starts or stops looking for a layer, numbered from 1."""
        self.collision_mask = with_layer(self.collision_mask, layer_number, value)
