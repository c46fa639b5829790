"""Properties that the physics world must hear of when they change."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any, Generic, Self, TypeVar, overload

from framework.core import Object, Vector2
from framework.core.vector2 import Vector2Like, as_vector

Value = TypeVar("Value")

ALL_LAYERS = 0xFFFFFFFF


class Setting(Generic[Value]):
    """A checked property of a `Configurable`."""

    def __init__(self, default: Value, check: Callable[[Any], Value]) -> None:
        self._default, self._check = default, check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._storage = name, f"_setting_{name}"
        setattr(owner, self._storage, self._default)

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Value: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else getattr(instance, self._storage)

    def __set__(self, instance: Configurable, value: Any) -> None:
        value = self._checked(value)
        if value != getattr(instance, self._storage):
            setattr(instance, self._storage, value)
            instance._settings_changed()

    def _checked(self, value: object) -> Value:
        try:
            return self._check(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{self._name} cannot be {value!r:.80}: {error}") from None


class Configurable(Object):
    """Has settings. A subclass may give one a new default as a plain class attribute: `collision_layer = 2`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, value in list(vars(cls).items()):
            inherited = next((vars(base)[name] for base in cls.__mro__[1:] if name in vars(base)), None)
            if isinstance(inherited, Setting) and not hasattr(value, "__get__"):
                delattr(cls, name)
                setattr(cls, inherited._storage, inherited._checked(value))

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


def layer_bits(bits: int) -> int:
    if not isinstance(bits, int) or not 0 <= bits <= ALL_LAYERS:
        raise ValueError("it is 32 bits, one for each layer")
    return int(bits)


def layer_bit(number: int) -> int:
    if not 1 <= number <= 32:
        raise ValueError(f"layers are numbered from 1 to 32, so there is no layer {number}")
    return 1 << number - 1


class Masked(Configurable):
    """Looks for things on some layers."""

    collision_mask = Setting(1, layer_bits)
    """The layers that it looks for, one bit each."""

    def get_collision_mask_value(self, layer_number: int) -> bool:
        """Whether it looks for a layer, numbered from 1."""
        return bool(self.collision_mask & layer_bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Starts or stops looking for a layer, numbered from 1."""
        bit = layer_bit(layer_number)
        self.collision_mask = self.collision_mask | bit if value else self.collision_mask & ~bit
