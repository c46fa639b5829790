"""Fonts. Text is measured from the font file alone, so layout is the same with and without a window."""

from __future__ import annotations

import os
from functools import cache, cached_property
from typing import TYPE_CHECKING

from framework.core import Vector2

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

DEFAULT_FONT_SIZE = 16
_MEASURED_AT = 1024  # so large that hinting is lost in rounding, and widths scale to any size


class Font:
    """A TrueType or OpenType file from the project. `Font.default()` covers Latin, Greek and Cyrillic."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        from framework.core.assets import find_asset

        self.path = find_asset(path, "font")
        self._advances: dict[str, float] = {}

    @staticmethod
    @cache
    def default(bold: bool = False) -> Font:
        """Roboto, from the font-roboto package."""
        from importlib.resources import files

        return Font(str(files("font_roboto") / "files" / f"Roboto-{'Bold' if bold else 'Regular'}.ttf"))

    def face(self, size: float) -> FreeTypeFont:
        """Pillow's font at a size in pixels."""
        from PIL import ImageFont

        return ImageFont.truetype(self.path, size, layout_engine=ImageFont.Layout.BASIC)

    def get_advance(self, character: str, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """How far one character moves the pen."""
        if character not in self._advances:
            self._advances[character] = self._measuring_face.getlength(character) / _MEASURED_AT
        return self._advances[character] * font_size

    def get_string_size(self, text: str, font_size: float = DEFAULT_FONT_SIZE) -> Vector2:
        """The size of one line: the sum of its advances, by the font's height."""
        return Vector2(sum(self.get_advance(each, font_size) for each in text), self.get_height(font_size))

    def get_ascent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """From the top of a line to its baseline."""
        return self._measuring_face.getmetrics()[0] * font_size / _MEASURED_AT

    def get_height(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """The height of a line."""
        return sum(self._measuring_face.getmetrics()) * font_size / _MEASURED_AT

    @cached_property
    def _measuring_face(self) -> FreeTypeFont:
        return self.face(_MEASURED_AT)
