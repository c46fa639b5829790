"""`Gradient` and `Curve`: a colour or a number that varies from 0 to 1, along a line or over a particle's life."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from framework.core import Color, Property, Resource, Vector2, inverse_lerp, lerp
from framework.core.color import as_color
from framework.core.conversions import checked, finite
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

    def _fw_is_bent(self) -> bool:
        """Whether it is anything but a straight line between two values."""
        return len(self._fw_offsets) > 2

    def _fw_insert(self, offset: float, value: Value) -> None:
        index = bisect_right(self._fw_offsets, checked("an offset", offset, finite))
        self._fw_offsets.insert(index, offset)
        self._fw_values.insert(index, value)
        self.emit_changed()

    def _fw_spans(self, offsets: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """For each offset, the indices of the points before and after it, and how far it is between them."""
        import numpy as np

        self._fw_between(0)
        stops = np.array(self._fw_offsets)
        index = stops.searchsorted(offsets, "right")
        a, b = np.maximum(index - 1, 0), np.minimum(index, len(stops) - 1)
        return a, b, (offsets - stops[a]) / np.where(a == b, np.inf, stops[b] - stops[a])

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


class GradientInterpolation(IntEnum):
    """Whether a gradient blends evenly between its colours, steps from one to the next, or curves through them."""

    LINEAR = 0
    CONSTANT = 1
    CUBIC = 2


class GradientColorSpace(IntEnum):
    """What a gradient blends: the numbers as they are, amounts of light, or colours as the eye spaces them."""

    SRGB = 0
    LINEAR_SRGB = 1
    OKLAB = 2


class Gradient(_Ramp[Color]):
    """Evenly spaced colours, `Gradient(["yellow", "red"])`, or colours by offset, `Gradient({0: a, 0.8: b})`."""

    interpolation_mode = Property(GradientInterpolation.LINEAR, GradientInterpolation)
    """How it goes from one colour to the next."""
    interpolation_color_space = Property(GradientColorSpace.SRGB, GradientColorSpace)
    """What it blends."""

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
        if not self._fw_is_plain():
            return Color(*self._fw_sample_all(offset).tolist())
        a, b, weight = self._fw_between(offset)
        return a.lerp(b, weight)

    def _fw_is_plain(self) -> bool:
        return not (self.interpolation_mode or self.interpolation_color_space)

    def _fw_is_bent(self) -> bool:
        return super()._fw_is_bent() or not self._fw_is_plain()

    def _fw_sample_all(self, offsets: Any) -> NDArray[Any]:
        """A row of channels for each offset."""
        from framework.canvas.blending import blend, blend_evenly

        self._fw_between(0)  # refuses an empty ramp
        if self._fw_is_plain():
            return blend_evenly(self._fw_values, self._fw_offsets, offsets)
        return blend(self._fw_values, *self._fw_spans(offsets), self.interpolation_mode, self.interpolation_color_space)


class _Point(NamedTuple):
    value: float
    left_tangent: float | None = None
    right_tangent: float | None = None


class Curve(_Ramp[_Point]):
    """Evenly spaced numbers, `Curve([1, 0])`, or numbers by offset, `Curve({0: 0, 0.1: 1})`."""

    def __init__(self, values: Iterable[float] | Mapping[float, float] = ()) -> None:
        super().__init__(values, lambda value: _Point(float(value)))

    def add_point(
        self, point: Vector2Like, left_tangent: float | None = None, right_tangent: float | None = None
    ) -> None:
        """Adds an offset and its value. A tangent is its slope on that side; with none, it heads for its neighbour."""
        offset, value = point
        slopes = (
            None if each is None else checked("a tangent", each, finite) for each in (left_tangent, right_tangent)
        )
        self._fw_insert(offset, _Point(value, *slopes))

    def get_point_position(self, index: int) -> Vector2:
        """One point's offset and value."""
        return Vector2(self._fw_offsets[index], self._fw_values[index].value)

    def set_point_value(self, index: int, value: float) -> None:
        """Changes one point's value."""
        self._fw_replace(index, self._fw_values[index]._replace(value=value))

    def sample(self, offset: float) -> float:
        """The value at an offset."""
        a, b, weight = self._fw_between(offset)
        if not weight or (a.right_tangent is None and b.left_tangent is None):
            return lerp(a.value, b.value, weight)
        return _eased(a.value, b.value, *self._fw_bends(bisect_right(self._fw_offsets, offset) - 1), weight)  # type: ignore[no-any-return]

    sample_baked = sample

    def _fw_bends(self, index: int) -> tuple[float, float]:
        """By how much the tangents at the two ends of a span would miss its other end."""
        a, b = self._fw_values[index : index + 2]
        run, rise = self._fw_offsets[index + 1] - self._fw_offsets[index], b.value - a.value
        leaving, arriving = (
            0.0 if slope is None else slope * run - rise for slope in (a.right_tangent, b.left_tangent)
        )
        return leaving, arriving

    def _fw_is_bent(self) -> bool:
        return super()._fw_is_bent() or (len(self._fw_offsets) == 2 and any(self._fw_bends(0)))

    def _fw_sample_all(self, offsets: NDArray[Any]) -> NDArray[Any]:
        import numpy as np

        values, bends = (
            np.array([each.value for each in self._fw_values]),
            [*map(self._fw_bends, range(len(self._fw_values) - 1)), (0, 0)],
        )
        if len(values) and not any(map(any, bends)):
            return np.asarray(np.interp(offsets, self._fw_offsets, values))[..., None]
        a, b, weights = self._fw_spans(offsets)
        leaving, arriving = np.array(bends).T.take(a, axis=1)
        return np.asarray(_eased(values[a], values[b], leaving, arriving, weights))[..., None]


def _eased(start: Any, end: Any, leaving: Any, arriving: Any, weight: Any) -> Any:
    """A Hermite span, for numbers or for arrays."""
    return start + weight * (end - start + (1 - weight) * ((1 - weight) * leaving - weight * arriving))


def as_gradient(value: Any) -> Gradient | None:
    """Lets a property take a list of colours as well."""
    return value if value is None or isinstance(value, Gradient) else Gradient(value)


def as_curve(value: Any) -> Curve | None:
    """Lets a property take a list of numbers as well."""
    return value if value is None or isinstance(value, Curve) else Curve(value)
