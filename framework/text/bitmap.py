"""A font whose letters are pictures. HarfBuzz shapes it too, by asking it for each glyph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.text.typeface import Typeface, Variation

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.Image import Image


class Scaling(IntEnum):
    """What another size than its own does to it."""

    NONE = 0
    WHOLE = 1
    ANY = 2


class Picture(NamedTuple):
    """A glyph, in pixels. Its corner counts from the pen, on the baseline."""

    page: Image | None
    box: tuple[int, int, int, int]
    corner: tuple[int, int]
    advance: float

    def cut_out(self) -> Image | None:
        if self.page is None:
            return None
        left, top, right, bottom = self.box
        box = max(left, 0), max(top, 0), min(right, self.page.width), min(bottom, self.page.height)
        return self.page.crop(box) if box[0] < box[2] and box[1] < box[3] else None


class Sheet(NamedTuple):
    """Lengths are in pixels, and glyphs go by their characters' numbers."""

    size: int
    ascent: float
    descent: float
    pictures: Mapping[int, Picture]
    kerning: Mapping[tuple[int, int], float]
    scaling: Scaling = Scaling.ANY


class BitmapTypeface(Typeface):
    def __init__(self, path: Path, sheet: Sheet) -> None:
        import uharfbuzz as hb

        if sheet.size <= 0:
            raise ValueError("its letters have no height")
        self.sheet = sheet
        super().__init__(path, hb.Face(b""))
        self.ascent, self.descent = sheet.ascent / sheet.size, sheet.descent / sheet.size
        self.units = sheet.size * 64
        self.font = self.scaled(self.units)
        self.kerning = {pair: pixels / sheet.size for pair, pixels in sheet.kerning.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return BitmapTypeface, (self.path, self.sheet)

    def scaled(self, units: int) -> Any:
        import uharfbuzz as hb

        font, answers, pictures, unit = hb.Font(self.face), hb.FontFuncs(), self.sheet.pictures, units / self.sheet.size
        answers.set_nominal_glyph_func(lambda _, code, __: code if code in pictures else 0)
        answers.set_glyph_h_advance_func(lambda _, code, __: round(pictures[code].advance * unit) if code else 0)
        font.funcs, font.scale = answers, (units, units)
        return font

    def size_for(self, size: float) -> float:
        own, scaling = self.sheet.size, self.sheet.scaling
        return size if scaling is Scaling.ANY else own * max(int(size / own + 0.5) * scaling, 1)

    def varied(self, variation: Variation) -> Typeface:
        return self

    def characters(self) -> Iterable[int]:
        return self.sheet.pictures


class Grid(NamedTuple):
    """How the letters lie in an image. Margins are left, top, right and bottom."""

    columns: int
    rows: int
    image_margin: tuple[int, ...] = (0, 0, 0, 0)
    cell_margin: tuple[int, ...] = (0, 0, 0, 0)


def sheet_from_grid(image: Image, grid: Grid, cells: Iterable[tuple[int, int, int, int]]) -> Sheet:
    """Each cell in turn has a character's number, pixels to add to its advance, and offsets right and down."""
    columns, rows, (left, top, right, bottom), (before, above, after, below) = grid
    if min(columns, rows) < 1:
        raise ValueError("it needs at least one column and one row")
    step, line = (image.width - left - right) // columns, (image.height - top - bottom) // rows
    width, height, pictures = step - before - after, line - above - below, {}
    if min(width, height) < 1:
        raise ValueError(f"an image of {image.width} by {image.height} pixels has no room for those cells")
    for index, (code, wider, dx, dy) in enumerate(cells):
        if index >= columns * rows:
            raise ValueError(f"there are more characters than its {columns * rows} cells")
        x, y = left + index % columns * step + before, top + index // columns * line + above
        pictures[code] = Picture(image, (x, y, x + width, y + height), (dx, dy - height // 2), width + wider)
    pictures.setdefault(ord(" "), Picture(None, (0, 0, 0, 0), (0, 0), width))
    return Sheet(height, height / 2, height / 2, pictures, {})
