"""Blends the colours of a `Gradient`, for many offsets at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.canvas.ramps import GradientColorSpace, GradientInterpolation
from framework.core import Color

Array = NDArray[Any]

# Oklab is a linear map of the cube roots of these cone responses, so blending the roots gives the same colours.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
).T
_FROM_CONES = np.linalg.inv(_TO_CONES)


def blend_evenly(colors: Sequence[Color], stops: Sequence[float], offsets: Array) -> Array:
    return np.stack([np.interp(offsets, stops, channel) for channel in np.array(colors).T], axis=-1)


def blend(
    colors: Sequence[Color], a: Array, b: Array, weights: Array, mode: GradientInterpolation, space: GradientColorSpace
) -> Array:
    """Between the colours with the indices `a` and `b`."""
    rows, t = np.array(colors, float), np.asarray(weights)[..., None]
    if mode is GradientInterpolation.CONSTANT:
        return np.asarray(rows[a])
    rows[:, :3] = _into(rows[:, :3], space)
    start, end = rows[a], rows[b]
    blended = start + (end - start) * t
    if mode is GradientInterpolation.CUBIC:  # Catmull-Rom
        before, after = rows.take(a - 1, axis=0, mode="clip"), rows.take(b + 1, axis=0, mode="clip")
        blended += t * (1 - t) / 2 * ((1 - t) * (2 * start - before - end) + t * (2 * end - start - after))
    blended[..., :3] = _out_of(blended[..., :3], space)
    return np.asarray(blended)


def _into(rgb: Array, space: GradientColorSpace) -> Any:
    if space is GradientColorSpace.SRGB:
        return rgb
    light = np.where(rgb < 0.04045, rgb / 12.92, ((abs(rgb) + 0.055) / 1.055) ** 2.4)
    return np.cbrt(light @ _TO_CONES) if space is GradientColorSpace.OKLAB else light


def _out_of(values: Array, space: GradientColorSpace) -> Any:
    if space is GradientColorSpace.SRGB:
        return values
    light = values**3 @ _FROM_CONES if space is GradientColorSpace.OKLAB else values
    return np.where(light < 0.0031308, light * 12.92, 1.055 * abs(light) ** (1 / 2.4) - 0.055)
