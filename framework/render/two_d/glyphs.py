"""Rasterises characters at the size that they have on screen."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from framework.canvas.font import Typeface, is_blank
from framework.canvas.quads import Text
from framework.core import clamp
from framework.render.two_d.images import LEFT, Images

_SMALLEST, _LARGEST = 4.0, 384.0  # beyond these, glyphs are scaled like any image
_MAX_SETS = 128


class GlyphSet(dict[str, int]):
    """The image number of each character of one font at one size."""

    def __init__(self, glyphs: Glyphs, typeface: Typeface, size: float, outline: float) -> None:
        self._glyphs, self._typeface, self._size, self._outline = glyphs, typeface, size, outline
        self._face = typeface.at(size)

    def __missing__(self, character: str) -> int:
        shown, images = " " if is_blank(character) else character, self._glyphs.images
        left, top, right, bottom = map(round, self._face.getbbox(shown, anchor="ls", stroke_width=self._outline))
        margin = 2 if self._outline else 1  # clear pixels round it, for filtering
        mask = Image.new("L", (right - left + 2 * margin, bottom - top + 2 * margin))
        pen = margin - left, margin - top
        ImageDraw.Draw(mask).text(pen, shown, 255, self._face, "ls", stroke_width=self._outline)
        number = self[character] = images.add(Image.merge("RGBa", [mask] * 4))
        images.table[number, LEFT:] = -pen[0], -pen[1], self._size
        self._glyphs.set_advance(number, self._typeface[character])
        return number


class Glyphs:
    def __init__(self, images: Images) -> None:
        self.images = images
        self.advances = np.zeros(0)
        """By image number, at size 1. They come from the font's layout, and never from the pixels."""
        self._sets: dict[tuple[int, float, float], GlyphSet] = {}

    def set_for(self, text: Text, scale: float) -> GlyphSet:
        key = id(text.typeface), text.size * scale, text.outline * scale
        found = self._sets.get(key)
        if found is None:
            size = clamp(text.size * scale, _SMALLEST, _LARGEST)
            # A size that is being animated must not rasterise anew for every hundredth of a pixel.
            rounded = round(size * 2) / 2 if size < 64 else 2 ** (round(np.log2(size) * 32) / 32)
            outline = round(clamp(text.outline / text.size, 0, 1) * rounded * 4) / 4
            shared = id(text.typeface), -rounded, outline
            if len(self._sets) > _MAX_SETS:
                self._sets.clear()
            if shared not in self._sets:
                self._sets[shared] = GlyphSet(self, text.typeface, rounded, outline)
            found = self._sets[key] = self._sets[shared]
        return found

    def set_advance(self, number: int, advance: float) -> None:
        if number >= len(self.advances):
            self.advances = np.resize(self.advances, len(self.images.table))
        self.advances[number] = advance

    def forget(self, numbers: set[int]) -> None:
        for glyph_set in self._sets.values():
            for character in [character for character, number in glyph_set.items() if number in numbers]:
                del glyph_set[character]
