"""Keeps the images of glyphs, at the sizes that they have on screen."""

from __future__ import annotations

from math import ceil, log2

from framework.canvas.quads import Text
from framework.core import clamp
from framework.render.two_d.glyph_images import Rasteriser
from framework.render.two_d.images import LEFT, Images
from framework.render.two_d.shaders import SMALL_TEXT
from framework.text.bitmap import BitmapTypeface
from framework.text.typeface import Typeface

_SMALLEST, _LARGEST = 4.0, 384.0  # beyond these, glyphs are scaled like any image
_MAX_SETS, _MAX_SIZES_ASKED = 256, 4096

_SetKey = tuple[Typeface, float, float]


class GlyphSet(dict[int, int]):
    """The image number of each glyph of one font at one size."""

    def __init__(self, images: Images, colored: set[int], rasteriser: Rasteriser) -> None:
        self._images, self._colored, self._rasteriser = images, colored, rasteriser

    def __missing__(self, glyph: int) -> int:
        image, x, y, size, is_colored = self._rasteriser.image_of(glyph)
        number = self[glyph] = self._images.add(image)
        self._images.table[number, LEFT:] = -x, -y, size
        if is_colored:
            self._colored.add(number)
        return number


class Glyphs:
    def __init__(self, images: Images) -> None:
        self.images = images
        self.colored: set[int] = set()
        """The images that have colours of their own, as emoji do."""
        self._sets: dict[_SetKey, GlyphSet] = {}
        self._asked: dict[_SetKey, GlyphSet] = {}

    def set_for(self, text: Text, scale: float) -> GlyphSet:
        glyphs, own_scale, outline = text
        key = glyphs[0], glyphs[1] * own_scale * scale, outline / glyphs[1]
        found = self._asked.get(key)
        if found is None:
            if len(self._asked) > _MAX_SIZES_ASKED or len(self._sets) > _MAX_SETS:
                self._asked = {}
                self._sets = self._sets if len(self._sets) <= _MAX_SETS else {}
            typeface, size = glyphs.typeface, clamp(key[1], _SMALLEST, _LARGEST)
            # A size that is being animated must not rasterise anew for every hundredth of a pixel.
            step = 0.5 if size < SMALL_TEXT else 2 ** int(log2(size / SMALL_TEXT))
            size = typeface.sheet.size if isinstance(typeface, BitmapTypeface) else round(size / step) * step
            rounded = typeface, size, ceil(clamp(key[2], 0, 1) * size * 4 - 1e-6) / 4
            if rounded not in self._sets:
                self._sets[rounded] = GlyphSet(self.images, self.colored, Rasteriser(*rounded))
            found = self._asked[key] = self._sets[rounded]
        return found

    def forget(self, numbers: set[int]) -> None:
        self.colored -= numbers
        for glyph_set in self._sets.values():
            for glyph in [glyph for glyph, number in glyph_set.items() if number in numbers]:
                del glyph_set[glyph]
