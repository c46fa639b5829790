"""Textures that paint themselves, from a gradient, a curve or nothing."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from framework.canvas.ramps import Curve, Gradient, as_curve, as_gradient
from framework.core import Color, Property, Vector2
from framework.core.vector2 import Vector2Like, as_vector
from framework.graphics.texture import MAX_IMAGE_SIDE, Pixels, Texture2D

if TYPE_CHECKING:
    from numpy.typing import NDArray


class GradientFill(IntEnum):
    """Whether a gradient runs along a line, or outwards in circles or squares."""

    LINEAR = 0
    RADIAL = 1
    SQUARE = 2


class GradientRepeat(IntEnum):
    """What a gradient texture shows beyond the gradient's ends."""

    NONE = 0
    REPEAT = 1
    MIRROR = 2


def _as_side(pixels: float, most: int = MAX_IMAGE_SIDE // 4) -> int:
    if not 1 <= pixels <= most:
        raise ValueError(f"such a texture has 1 to {most} pixels a side, not {pixels}")
    return int(pixels)


class _PaintedTexture(Texture2D):
    _fw_can_change = True

    def _fw_paint(self) -> NDArray[Any]:
        """Rows of colours."""
        raise NotImplementedError

    def _fw_changed(self) -> None:
        for name in ("_fw_source", "_fw_area"):
            vars(self).pop(name, None)
        self.emit_changed()

    @cached_property
    def _fw_source(self) -> Pixels:  # type: ignore[override]
        from PIL.Image import fromarray

        return Pixels(fromarray((self._fw_paint().clip(0, 1) * 255).round().astype("uint8")))


class GradientTexture1D(_PaintedTexture):
    """A gradient as one row of pixels."""

    gradient = Property[Gradient | None](None, as_gradient)
    """Its colours. A list will do. With none, black to white."""
    width = Property(256, partial(_as_side, most=MAX_IMAGE_SIDE))
    """In pixels."""

    def __init__(self, gradient: Gradient | Iterable[Color | str] | None = None, width: int = 256) -> None:
        self.gradient, self.width = as_gradient(gradient), width

    def _fw_paint(self) -> NDArray[Any]:
        import numpy as np

        return (self.gradient or Gradient())._fw_sample_all(np.linspace(0, 1, self.width)[None])


class CurveTexture(_PaintedTexture):
    """A curve as one row of grey pixels."""

    curve = Property[Curve | None](None, as_curve)
    """Its values. A list will do. With none, black."""
    width = Property(256, partial(_as_side, most=MAX_IMAGE_SIDE))
    """In pixels."""

    def __init__(self, curve: Curve | Iterable[float] | None = None, width: int = 256) -> None:
        self.curve, self.width = as_curve(curve), width

    def _fw_paint(self) -> NDArray[Any]:
        import numpy as np

        curve = self.curve if self.curve and self.curve.get_point_count() else Curve([0])
        grey = curve._fw_sample_all(np.arange(self.width)[None] / self.width)
        return np.concatenate([grey, grey, grey, np.ones_like(grey)], axis=-1)


class GradientTexture2D(_PaintedTexture):
    """A gradient as a picture: a sky, a glow or a particle. It is painted when it is first used."""

    gradient = Property[Gradient | None](None, as_gradient)
    """Its colours. A list will do. With none, black to white."""
    width = Property(64, _as_side)
    """In pixels."""
    height = Property(64, _as_side)
    """In pixels."""
    fill = Property(GradientFill.LINEAR, GradientFill)
    """The gradient's shape."""
    fill_from = Property(Vector2.ZERO)
    """Where the first colour is. The texture runs from (0, 0) to (1, 1)."""
    fill_to = Property(Vector2.RIGHT)
    """Where the last colour is."""
    repeat = Property(GradientRepeat.NONE, GradientRepeat)
    """What it shows beyond those two places."""

    def __init__(
        self,
        gradient: Gradient | Iterable[Color | str] | None = None,
        width: int = 64,
        height: int = 64,
        fill: GradientFill = GradientFill.LINEAR,
        fill_from: Vector2Like = (0, 0),
        fill_to: Vector2Like = (1, 0),
    ) -> None:
        self.gradient, self.width, self.height = as_gradient(gradient), width, height
        self.fill, self.fill_from, self.fill_to = fill, fill_from, fill_to

    @classmethod
    def soft_dot(cls, diameter: int = 16) -> GradientTexture2D:
        """A white disc that fades to its edge, for particles and glows."""
        return cls(["white", "transparent"], diameter, diameter, GradientFill.RADIAL, (0.5, 0.5), (1, 0.5))

    def _fw_paint(self) -> NDArray[Any]:
        import numpy as np

        gradient, way = self.gradient or Gradient(), complex(*self.fill_to - self.fill_from) or 1e-9
        points = np.linspace(0, 1, self.width) + 1j * np.linspace(0, 1, self.height)[:, None] - complex(*self.fill_from)
        if self.fill is GradientFill.SQUARE:
            offsets = np.maximum(abs(points.real), abs(points.imag)) / max(abs(way.real), abs(way.imag))
        else:
            offsets = np.abs(points / way) if self.fill is GradientFill.RADIAL else (points / way).real
        if self.repeat is GradientRepeat.MIRROR:
            offsets = 1 - abs(offsets % 2 - 1)
        return gradient._fw_sample_all(offsets % 1 if self.repeat is GradientRepeat.REPEAT else offsets.clip(0, 1))


def _as_size(size: Vector2Like) -> Vector2:
    return Vector2(*(_as_side(each) for each in as_vector(size)))


class PlaceholderTexture2D(_PaintedTexture):
    """Magenta, with checks along two edges, to stand for art that is yet to come."""

    size = Property(Vector2.ONE, _as_size)
    """In pixels."""

    def __init__(self, size: Vector2Like = (1, 1)) -> None:
        self.size = as_vector(size)

    def _fw_paint(self) -> NDArray[Any]:
        import numpy as np

        columns, rows = (np.arange(int(side)).clip(0, 3) for side in self.size)
        return np.asarray(np.array([Color.MAGENTA, Color.BLACK], np.float32)[(columns + rows[:, None]) % 2])
