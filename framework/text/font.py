"""Fonts. Text is measured from the font file alone, so layout is the same with and without a window."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Mapping
from functools import cache, lru_cache
from io import BytesIO
from itertools import accumulate
from typing import TYPE_CHECKING

from framework.core import AssetError, Resource, Vector2
from framework.core.vector2 import vector

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.ImageFont import FreeTypeFont

DEFAULT_FONT_SIZE = 16
MAX_FONT_BYTES = 64 * 2**20
_MEASURED_AT = 1024  # so large that hinting is lost in rounding, and widths scale to any size


class Typeface(dict[str, float]):
    """A font file, and how far each character moves the pen at size 1. Fonts of one file share it."""

    def __init__(self, path: Path, data: bytes = b"", axes: Mapping[str, float] | None = None) -> None:
        """`data` is for a font that lies inside another file, and `axes` for a variable one, as in `Weight`."""
        self.path, self.data, self.axes = path, data, axes
        self._measuring = self.at(_MEASURED_AT)
        ascent, descent = self._measuring.getmetrics()
        self.ascent, self.descent = ascent / _MEASURED_AT, descent / _MEASURED_AT

    def __reduce__(self) -> tuple[type[Typeface], tuple[object, ...]]:
        return Typeface, (self.path, self.data, self.axes)

    def axis_names(self) -> set[str]:
        try:
            return {(each["name"] or b"").decode() for each in self._measuring.get_variation_axes()}
        except OSError:  # it is not a variable font
            return set()

    def at(self, size: float) -> FreeTypeFont:
        from PIL import ImageFont

        # Not `truetype`, which would quietly swap a damaged file for a system font of the same name.
        source = BytesIO(self.data) if self.data else self.path
        face = ImageFont.FreeTypeFont(source, size, layout_engine=ImageFont.Layout.BASIC)
        if self.axes:
            axes = [((each["name"] or b"").decode(), each["default"] or 0) for each in face.get_variation_axes()]
            face.set_variation_by_axes([self.axes.get(name, default) for name, default in axes])
        return face

    def __missing__(self, character: str) -> float:
        if character == "\t":
            return 4 * self[" "]
        advance = self[character] = 0.0 if is_blank(character) else self._measuring.getlength(character) / _MEASURED_AT
        return advance


def is_blank(character: str) -> bool:
    """Whether it is a control character, a joiner or the like, which has no picture."""
    from unicodedata import category

    return category(character) in ("Cc", "Cf", "Cs") or "\ufe00" <= character <= "\ufe0f"


@lru_cache(maxsize=32)
def _load(path: Path, size: int, _modified: int) -> Typeface:
    return checked_typeface(path, size)


def checked_typeface(path: Path, size: int, data: bytes = b"") -> Typeface:
    if size > MAX_FONT_BYTES:
        raise AssetError(f"{path}: {size / 2**20:.0f} MB; the limit for a font is {MAX_FONT_BYTES // 2**20} MB")
    try:
        typeface = Typeface(path, data)
        typeface.at(DEFAULT_FONT_SIZE).getmask("Ag")  # a file that is cut short may open, and fail only here
    except OSError as error:
        raise AssetError(f"{path}: damaged, or not a scalable TrueType or OpenType font ({error})") from None
    return typeface


class Font(Resource):
    """A TrueType or OpenType file from the project. `Font.default()` covers Latin, Greek and Cyrillic."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        from framework.core.assets import find_asset

        found = find_asset(path, "font")
        status = found.stat()
        self._fw_typeface = _load(found, status.st_size, status.st_mtime_ns)

    @property
    def path(self) -> Path:
        """Its file."""
        return self._fw_typeface.path

    @staticmethod
    @cache
    def default(bold: bool = False) -> Font:
        """Roboto, from the font-roboto package."""
        from importlib.resources import files

        return Font(str(files("font_roboto") / "files" / f"Roboto-{'Bold' if bold else 'Regular'}.ttf"))

    def face(self, size: float) -> FreeTypeFont:
        """Pillow's font at a size in pixels."""
        return self._fw_typeface.at(size)

    def get_advance(self, character: str, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """How far one character moves the pen."""
        return self._fw_typeface[character] * font_size

    def get_string_size(
        self, text: str, alignment: int = 0, width: float = -1, font_size: float = DEFAULT_FONT_SIZE
    ) -> Vector2:
        """The size of one line as `draw_string` draws it: the sum of its advances, by the font's height."""
        if alignment or width > 0:
            text, _ = fitted(self, text, alignment, width, font_size)
        return vector(sum(map(self._fw_typeface.__getitem__, text)) * font_size, self.get_height(font_size))

    def get_ascent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """From the top of a line to its baseline."""
        return self._fw_typeface.ascent * font_size

    def get_descent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """From the baseline to the bottom of a line."""
        return self._fw_typeface.descent * font_size

    def get_height(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """The height of a line."""
        return (self._fw_typeface.ascent + self._fw_typeface.descent) * font_size


def fitted(font: Font, text: str, alignment: int, width: float, font_size: float) -> tuple[str, float]:
    """What fits in a width, and how far in it starts."""
    if alignment not in (0, 1, 2):
        raise ValueError(f"{alignment!r} is not a HorizontalAlignment; did you mean font_size={alignment!r}?")
    if width <= 0:
        return text, 0.0
    edges = list(accumulate((font.get_advance(each, font_size) for each in text), initial=0.0))
    count = bisect_right(edges, width + 1e-6) - 1
    return text[:count], (width - edges[count]) * alignment / 2
