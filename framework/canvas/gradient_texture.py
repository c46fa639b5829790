"""`GradientTexture2D`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property

from framework.canvas.ramps import Gradient, as_gradient
from framework.core import Color, Property, Vector2
from framework.core.vector2 import Vector2Like
from framework.graphics.texture import MAX_IMAGE_SIDE, Pixels, Texture2D


class GradientFill(IntEnum):
    """Whether a gradient runs along a line, or outwards in circles or squares."""

    LINEAR = 0
    RADIAL = 1
    SQUARE = 2


def _as_side(pixels: int) -> int:
    if not 1 <= pixels <= MAX_IMAGE_SIDE // 4:
        raise ValueError(f"a gradient texture has 1 to {MAX_IMAGE_SIDE // 4} pixels a side, not {pixels}")
    return int(pixels)


class GradientTexture2D(Texture2D):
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

    _fw_can_change = True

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

    def _fw_changed(self) -> None:
        for name in ("_fw_source", "_fw_area"):
            vars(self).pop(name, None)
        self.emit_changed()

    @cached_property
    def _fw_source(self) -> Pixels:  # type: ignore[override]
        import numpy as np
        from PIL.Image import fromarray

        gradient, way = self.gradient or Gradient(), complex(*self.fill_to - self.fill_from) or 1e-9
        points = np.linspace(0, 1, self.width) + 1j * np.linspace(0, 1, self.height)[:, None] - complex(*self.fill_from)
        if self.fill is GradientFill.SQUARE:
            offsets = np.maximum(abs(points.real), abs(points.imag)) / max(abs(way.real), abs(way.imag))
        else:
            offsets = np.abs(points / way) if self.fill is GradientFill.RADIAL else (points / way).real
        return Pixels(fromarray((gradient._fw_sample_all(offsets).clip(0, 1) * 255).round().astype(np.uint8)))
