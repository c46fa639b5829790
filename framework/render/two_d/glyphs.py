"""Rasterises characters at the size that they have on screen."""

from __future__ import annotations

from functools import cached_property
from math import log2

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from framework.canvas.quads import Text
from framework.core import clamp
from framework.render.two_d.images import LEFT, Images
from framework.render.two_d.shaders import SMALL_TEXT
from framework.text.font import Typeface, is_blank

_SMALLEST, _LARGEST = 4.0, 384.0  # beyond these, glyphs are scaled like any image
_MAX_SETS, _MAX_SIZES_ASKED = 256, 4096
_DETAIL, _COLUMN = 6, 2  # small text is first drawn this many times too large; and a column's share of that

_SetKey = tuple[int, float, float]


class GlyphSet(dict[str, int]):
    """The image number of each character of one font at one size."""

    def __init__(self, glyphs: Glyphs, typeface: Typeface, size: float, outline: float) -> None:
        self._glyphs, self._typeface, self._size = glyphs, typeface, size
        self._detail = _DETAIL if size < SMALL_TEXT else 1
        self._face, self._outline = typeface.at(size * self._detail), outline * self._detail

    def __missing__(self, character: str) -> int:
        shown, images = " " if is_blank(character) else character, self._glyphs.images
        left, top, right, bottom = map(round, self._face.getbbox(shown, anchor="ls", stroke_width=self._outline))
        margin = 2 * self._detail  # clear pixels round it, for filtering
        mask = Image.new("L", (right - left + 2 * margin, bottom - top + 2 * margin))
        x, y = margin - left, margin - top
        ImageDraw.Draw(mask).text((x, y), shown, 255, self._face, "ls", stroke_width=self._outline)
        mask, x, y = (mask, x, y) if self._detail == 1 else self._reduced(mask, x, y)
        number = self[character] = images.add(Image.merge("RGBa", [mask] * 4))
        images.table[number, LEFT:] = -x, -y, self._size
        self._glyphs.set_advance(number, self._typeface[character])
        return number

    def _reduced(self, mask: Image.Image, x: int, y: int) -> tuple[Image.Image, int, int]:
        """Small text keeps three columns to a pixel, so that it is both sharp and evenly spaced.

        Its rows are stretched a little, so that the baseline and the tops of "x" and "H" fall between two.
        """
        rows = np.arange(-(y // _DETAIL), (mask.height - y) // _DETAIL + 1)
        edges = y + rows * _DETAIL + np.interp(-rows, *self._row_shifts)
        shares = np.diff((edges[:, None] - np.arange(mask.height)).clip(0, 1), axis=0)
        pixels = shares / np.diff(edges)[:, None] @ np.asarray(mask)
        columns = Image.fromarray(pixels[:, x % _COLUMN :].round().astype(np.uint8)).reduce((_COLUMN, 1))
        return columns.filter(ImageFilter.BoxBlur((1, 0))), x // _COLUMN, y // _DETAIL

    @cached_property
    def _row_shifts(self) -> tuple[list[int], list[float]]:
        heights = [0, *(-self._face.getbbox(letter, anchor="ls")[1] for letter in "xH")]
        rows = [round(height / _DETAIL + 0.1) for height in heights]
        return rows, [row * _DETAIL - height for row, height in zip(rows, heights, strict=True)]


class Glyphs:
    def __init__(self, images: Images) -> None:
        self.images = images
        self.advances = np.zeros(0)
        """By image number, at size 1. They come from the font's layout, and never from the pixels."""
        self._sets: dict[_SetKey, GlyphSet] = {}
        self._asked: dict[_SetKey, GlyphSet] = {}

    def set_for(self, text: Text, scale: float) -> GlyphSet:
        key = id(text.typeface), text.size * scale, text.outline * scale
        found = self._asked.get(key)
        if found is None:
            if len(self._asked) > _MAX_SIZES_ASKED or len(self._sets) > _MAX_SETS:
                self._asked = {}
                self._sets = self._sets if len(self._sets) <= _MAX_SETS else {}
            size = clamp(text.size * scale, _SMALLEST, _LARGEST)
            # A size that is being animated must not rasterise anew for every hundredth of a pixel.
            size = round(size * 2) / 2 if size < SMALL_TEXT else 2 ** (round(log2(size) * 32) / 32)
            outline = round(clamp(text.outline / text.size, 0, 1) * size * 4) / 4
            if (key[0], size, outline) not in self._sets:
                self._sets[key[0], size, outline] = GlyphSet(self, text.typeface, size, outline)
            found = self._asked[key] = self._sets[key[0], size, outline]
        return found

    def set_advance(self, number: int, advance: float) -> None:
        if number >= len(self.advances):
            self.advances = np.resize(self.advances, len(self.images.table))
        self.advances[number] = advance

    def forget(self, numbers: set[int]) -> None:
        for glyph_set in self._sets.values():
            for character in [character for character, number in glyph_set.items() if number in numbers]:
                del glyph_set[character]
