"""Fonts that are measured as Godot measures them."""

from __future__ import annotations

from functools import cache
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from framework.core import Vector2
from framework.core.vector2 import vector
from framework.text.font import DEFAULT_FONT_SIZE, Font, Typeface

_LARGEST_SUBPIXEL_SIZE = 20
_SEMIBOLD = 600


class Spacing(NamedTuple):
    """Pixels to add, at any size."""

    glyph: float = 0
    space: float = 0
    top: float = 0
    bottom: float = 0


class WholePixelFont(Font):
    """Its ascent and descent are rounded up, and letters above 20 pixels start on whole ones."""

    def __init__(self, typeface: Typeface, spacing: Spacing | None = None, field_size: float = 0) -> None:
        """A font with a `field_size` is rounded at that size only, and then scaled, as Godot's distance fields are."""
        self._fw_typeface, self._fw_spacing, self._fw_field_size = typeface, spacing or Spacing(), field_size

    def get_advance(self, character: str, font_size: float = DEFAULT_FONT_SIZE) -> float:
        advance, spacing = round(self._fw_typeface[character] * font_size * 64) / 64, self._fw_spacing
        return advance and advance + ((character == " " and spacing.space) or spacing.glyph)

    def get_string_size(
        self, text: str, alignment: int = 0, width: float = -1, font_size: float = DEFAULT_FONT_SIZE
    ) -> Vector2:
        size = super().get_string_size(text, alignment, width, font_size)
        return vector(ceil(size.x), size.y)

    def get_ascent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        return self._fw_rounded_up(self._fw_typeface.ascent, font_size) + self._fw_spacing.top

    def get_descent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        return self._fw_rounded_up(self._fw_typeface.descent, font_size) + self._fw_spacing.bottom

    def get_height(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        return self.get_ascent(font_size) + self.get_descent(font_size)

    def _fw_snaps_at(self, font_size: float) -> bool:
        return font_size > _LARGEST_SUBPIXEL_SIZE and not self._fw_field_size

    def _fw_rounded_up(self, length: float, font_size: float) -> float:
        size = self._fw_field_size or font_size
        return size and ceil(round(length * size * 64) / 64) * font_size / size  # FreeType works in 64ths of a pixel


def in_whole_pixels(font: Font) -> WholePixelFont:
    return font if isinstance(font, WholePixelFont) else WholePixelFont(font._fw_typeface)


@cache
def open_sans(weight: float = _SEMIBOLD, is_italic: bool = False) -> WholePixelFont:
    """As it comes, this is Godot's default font."""
    from importlib.resources import files
    from pathlib import Path

    name = f"OpenSans{'-Italic' * is_italic}[wdth,wght].ttf"
    return WholePixelFont(Typeface(Path(str(files("fontpkg_open_sans") / "files" / name)), axes={"Weight": weight}))


def snapped_edges(text: str, advances: list[float], start: float) -> list[float]:
    """Where each letter starts. What rounding gains or loses is made up for later in the same word."""
    steps, remainder = [], 0.0
    for character, advance in zip(text, advances, strict=True):
        wanted = advance if character == " " else advance + remainder
        steps.append(floor(wanted + 0.5))
        remainder = wanted - steps[-1]
    return list(accumulate(steps, initial=start))
