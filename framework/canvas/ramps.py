"""`Gradient` and `Curve`: a colour or a number that varies from 0 to 1, along a line or over a particle's life."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from framework.core import Color, Resource, inverse_lerp, lerp
from framework.core.color import as_color
from framework.core.vector2 import Vector2Like

if TYPE_CHECKING:
    from numpy.typing import NDArray

Value = TypeVar("Value")


class _Ramp(Resource, Generic[Value]):
    def __init__(self, stops: Iterable[Any] | Mapping[float, Any], convert: Callable[[Any], Value]) -> None:
        self._fw_offsets: list[float] = []
        self._fw_values: list[Value] = []
        if not isinstance(stops, Mapping):
            values = list(stops)
            stops = {index / max(len(values) - 1, 1): value for index, value in enumerate(values)}
        for offset, value in stops.items():
            self._fw_insert(float(offset), convert(value))

    def get_point_count(self) -> int:
        """How many points it has."""
        return len(self._fw_offsets)

    def remove_point(self, index: int) -> None:
        """Removes a point. They are in order of offset."""
        del self._fw_offsets[index], self._fw_values[index]
        self.emit_changed()

    def _fw_replace(self, index: int, value: Value) -> None:
        self._fw_values[index] = value
        self.emit_changed()

    def _fw_insert(self, offset: float, value: Value) -> None:
        index = bisect_right(self._fw_offsets, offset)
        self._fw_offsets.insert(index, offset)
        self._fw_values.insert(index, value)
        self.emit_changed()

    def _fw_sample_all(self, offsets: NDArray[Any]) -> NDArray[Any]:
        """A row of channels for each offset."""
        import numpy as np

        self._fw_between(0)  # refuses an empty ramp
        channels = np.array(self._fw_values).reshape(len(self._fw_offsets), -1).T
        return np.stack([np.interp(offsets, self._fw_offsets, channel) for channel in channels], axis=-1)

    def _fw_between(self, offset: float) -> tuple[Value, Value, float]:
        if not self._fw_values:
            raise ValueError(f"this {type(self).__name__} has no points")
        index = bisect_right(self._fw_offsets, offset)
        a, b = max(index - 1, 0), min(index, len(self._fw_offsets) - 1)
        return (
            self._fw_values[a],
            self._fw_values[b],
            0 if a == b else inverse_lerp(self._fw_offsets[a], self._fw_offsets[b], offset),
        )


class Gradient(_Ramp[Color]):
    """Evenly spaced colours, `Gradient(["yellow", "red"])`, or colours by offset, `Gradient({0: a, 0.8: b})`."""

    def __init__(self, colors: Iterable[Color | str] | Mapping[float, Color | str] = ("black", "white")) -> None:
        super().__init__(colors, as_color)

    def add_point(self, offset: float, color: Color) -> None:
        """Adds a colour."""
        self._fw_insert(offset, as_color(color))

    def get_color(self, index: int) -> Color:
        """One point's colour."""
        return self._fw_values[index]

    def set_color(self, index: int, color: Color) -> None:
        """Changes one point's colour."""
        self._fw_replace(index, as_color(color))

    def get_offset(self, index: int) -> float:
        """One point's offset."""
        return self._fw_offsets[index]

    def set_offset(self, index: int, offset: float) -> None:
        """Moves one point, which may change their order."""
        del self._fw_offsets[index]
        self._fw_insert(offset, self._fw_values.pop(index))

    def sample(self, offset: float) -> Color:
        """The colour at an offset."""
        a, b, weight = self._fw_between(offset)
        return a.lerp(b, weight)


class Curve(_Ramp[float]):
    """Evenly spaced numbers, `Curve([1, 0])`, or numbers by offset, `Curve({0: 0, 0.1: 1})`, with straight joins."""

    def __init__(self, values: Iterable[float] | Mapping[float, float] = ()) -> None:
        super().__init__(values, float)

    def add_point(self, point: Vector2Like) -> None:
        """Adds an offset and its value."""
        self._fw_insert(*point)

    def set_point_value(self, index: int, value: float) -> None:
        """Changes one point's value."""
        self._fw_replace(index, value)

    def sample(self, offset: float) -> float:
        """The value at an offset."""
        return lerp(*self._fw_between(offset))

    sample_baked = sample


def as_gradient(value: Any) -> Gradient | None:
    """Lets a property take a list of colours as well."""
    return value if value is None or isinstance(value, Gradient) else Gradient(value)


def as_curve(value: Any) -> Curve | None:
    """Lets a property take a list of numbers as well."""
    return value if value is None or isinstance(value, Curve) else Curve(value)
