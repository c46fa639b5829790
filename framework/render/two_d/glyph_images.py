"""Makes the picture of one glyph, with HarfBuzz's rasterisers."""

from __future__ import annotations

from functools import cached_property
from io import BytesIO
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from framework.render.two_d.shaders import SMALL_TEXT
from framework.render.two_d.table import Array
from framework.text.bitmap import BitmapTypeface, Picture
from framework.text.typeface import Typeface

_DETAIL, _COLUMN = 6, 2  # small text is first drawn this many times too large; and a column's share of that
_MARGIN = 2  # clear pixels round a glyph, for filtering
_LONGEST_SIDE = 4096  # a damaged font may claim anything


class GlyphImage(NamedTuple):
    image: Image.Image
    x: float
    y: float
    """Where the pen is in it."""
    size: float
    """The font size that it is for. It is negative if the image is to be treated like any other."""
    is_colored: bool = False


_NOTHING = GlyphImage(Image.new("RGBa", (1, 1)), 0, 0, SMALL_TEXT)


class Rasteriser:
    def __init__(self, typeface: Typeface, size: float, outline: float) -> None:
        import uharfbuzz

        self._hb, self._typeface, self._font, self._size = uharfbuzz, typeface, typeface.font, size
        is_smooth = self._is_smooth = typeface.variation.is_smooth and not isinstance(typeface, BitmapTypeface)
        self._detail = 1 if not is_smooth else _DETAIL if size < SMALL_TEXT else 2 if 0 < outline < 8 else 1
        self._is_outline = outline > 0
        self._outline, self._scale = round(outline * self._detail), size / typeface.units

    def image_of(self, glyph: int) -> GlyphImage:
        if isinstance(self._typeface, BitmapTypeface):
            return self._cut_out(self._typeface.sheet.pictures.get(glyph))
        if self._typeface.has_color and (colored := self._colored(glyph)):
            return _NOTHING if self._is_outline else colored
        extents, drawer = self._font.get_glyph_extents(glyph), self._hb.RasterDraw()
        drawer.transform = self._transform(self._detail)
        if extents is None or not drawer.set_glyph_extents(extents) or max(drawer.extents[2:4]) > _LONGEST_SIDE:
            return _NOTHING
        left, top, width, height, _ = drawer.extents
        margin = ceil(_MARGIN + self._outline / self._detail) * self._detail
        x, y = margin - left + left % self._detail, margin - top + top % self._detail
        width, height = x + left + width + margin, y + top + height + margin
        drawer.extents = self._hb.RasterExtents(-x, -y, width, height, width)
        drawer.draw_glyph(self._font, glyph)
        pixels = _fattened(np.frombuffer(drawer.render().buffer, np.uint8).reshape(height, width), self._outline)
        if not self._is_smooth:
            return GlyphImage(_as_image(Image.fromarray(pixels > 127).convert("L")), x, y, -self._size)
        if self._detail == _DETAIL:
            mask, x = self._reduced(pixels, y), x * _DETAIL // _COLUMN
        else:
            mask = Image.fromarray(pixels).reduce(self._detail)
        return GlyphImage(_as_image(mask), x // self._detail, y // self._detail, self._size)

    def _cut_out(self, picture: Picture | None) -> GlyphImage:
        if picture is None or (image := picture.cut_out()) is None:
            return _NOTHING
        image = _framed(image.convert("RGBa"), margin := self._outline + 1)
        if self._is_outline:
            image = _as_image(Image.fromarray(_fattened(np.asarray(image.getchannel(3)), self._outline)))
        return GlyphImage(image, margin - picture.corner[0], margin - picture.corner[1], -self._size)

    def _transform(self, detail: float) -> tuple[float, ...]:
        """It turns the glyph over, since HarfBuzz's rows run upwards."""
        xx, xy, yx, yy = (each * self._scale * detail for each in self._typeface.variation.matrix)
        return xx, -yx, xy, -yy, 0, 0

    def _colored(self, glyph: int) -> GlyphImage | None:
        extents, face = self._font.get_glyph_extents(glyph), self._typeface.face
        if extents is None or not 0 < max(extents.width, -extents.height) * self._scale < _LONGEST_SIDE:
            return None
        if png := self._font.get_glyph_color_png(glyph).data:
            x, y, width, height = (round(each * self._scale) for each in extents)
            image = Image.open(BytesIO(png), formats=["PNG"]).convert("RGBA").convert("RGBa")
            image, x = image.resize((max(width, 1), max(-height, 1)), Image.Resampling.HAMMING), -x
        elif face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph):
            painter = self._hb.RasterPaint()
            painter.transform, painter.foreground = self._transform(1), self._hb.Color(255, 255, 255, 255)
            painter.set_glyph_extents(extents)
            painter.paint_glyph(self._font, glyph)
            if (painted := painter.render()) is None:
                return None
            left, top, width, height, stride = painted.extents
            image, x, y = Image.frombytes("RGBa", (width, height), painted.buffer, "raw", "BGRa", stride), -left, -top
        else:
            return None
        return GlyphImage(_framed(image, 1), x + 1, y + 1, -self._size, is_colored=True)

    def _reduced(self, pixels: Array, y: int) -> Image.Image:
        """Small text keeps three columns to a pixel, so that it is both sharp and evenly spaced.

        Its rows are stretched a little, so that the baseline and the tops of "x" and "H" fall between two.
        """
        rows = np.arange(-(y // _DETAIL), (len(pixels) - y) // _DETAIL + 1)
        edges = (y + rows * _DETAIL + np.interp(-rows, *self._row_shifts)).astype(np.float32)
        shares = np.diff((edges[:, None] - np.arange(len(pixels), dtype=np.float32)).clip(0, 1), axis=0)
        reduced = shares / np.diff(edges)[:, None] @ pixels
        columns = Image.fromarray((reduced + 0.5).astype(np.uint8)).reduce((_COLUMN, 1))
        return columns.filter(ImageFilter.BoxBlur((1, 0)))

    @cached_property
    def _row_shifts(self) -> tuple[list[int], list[float]]:
        glyphs = filter(None, map(self._font.get_nominal_glyph, b"xH"))
        tops = {extents.y_bearing for extents in map(self._font.get_glyph_extents, glyphs) if extents}
        heights = sorted({0, *(top * self._scale * _DETAIL for top in tops)})
        rows = [round(height / _DETAIL + 0.1) for height in heights]
        return rows, [row * _DETAIL - height for row, height in zip(rows, heights, strict=True)]


def _as_image(mask: Image.Image) -> Image.Image:
    return Image.merge("RGBa", [mask] * 4)


def _framed(image: Image.Image, margin: int) -> Image.Image:
    return image.crop((-margin, -margin, image.width + margin, image.height + margin))


def _fattened(pixels: Array, radius: int) -> Array:
    """Each pixel becomes the brightest that is within `radius`: the image, ever wider, is laid over itself."""
    if not radius:
        return pixels
    result, wide, reach, height = np.zeros_like(pixels), pixels.copy(), 0, len(pixels)
    for down in range(radius, -1, -1):
        while reach < min(isqrt(radius * radius + radius // 2 - down * down), radius):
            reach += 1
            np.maximum(wide[:, reach:], pixels[:, :-reach], out=wide[:, reach:])
            np.maximum(wide[:, :-reach], pixels[:, reach:], out=wide[:, :-reach])
        np.maximum(result[down:], wide[: height - down], out=result[down:])
        np.maximum(result[: height - down], wide[down:], out=result[: height - down])
    return result
