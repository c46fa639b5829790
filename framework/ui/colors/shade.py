"""A colour as a picker holds it, and the channels that its sliders set."""

from __future__ import annotations

from colorsys import rgb_to_hsv
from typing import NamedTuple

from framework.core import Color
from framework.ui.enums import ColorModeType


class Shade(NamedTuple):
    """Grey has no hue and black no saturation, so a picker that kept only the colour would lose its place there."""

    color: Color
    h: float
    s: float
    v: float

    @classmethod
    def of_hsv(cls, h: float, s: float, v: float, alpha: float) -> Shade:
        return cls(Color.from_hsv(h, s, v, alpha), h, s, v)

    def with_color(self, color: Color) -> Shade:
        if color[:3] == self.color[:3]:
            return self._replace(color=color)
        h, s, v = rgb_to_hsv(*(max(each, 0.0) for each in color[:3]))
        return Shade(color, h if s else self.h, s if v else self.s, v)

    def with_hsv(self, **changes: float) -> Shade:
        return Shade.of_hsv(**{"h": self.h, "s": self.s, "v": self.v} | changes, alpha=self.color.a)

    def channels(self, mode: ColorModeType) -> tuple[float, ...]:
        """Three and the alpha, each from 0 to 1."""
        if mode is ColorModeType.HSV:
            return self.h, self.s, self.v, self.color.a
        return (*map(_to_linear, self.color[:3]), self.color.a) if mode else tuple(self.color)

    def with_channel(self, mode: ColorModeType, index: int, amount: float) -> Shade:
        if index < 3 and mode is ColorModeType.HSV:
            return self.with_hsv(**{"hsv"[index]: amount})
        amount = _from_linear(amount) if index < 3 and mode else amount
        return self.with_color(self.color._replace(**{"rgba"[index]: amount}))


def _to_linear(amount: float) -> float:
    return amount / 12.92 if amount <= 0.04045 else float(((amount + 0.055) / 1.055) ** 2.4)


def _from_linear(amount: float) -> float:
    return amount * 12.92 if amount <= 0.0031308 else float(1.055 * amount ** (1 / 2.4) - 0.055)
