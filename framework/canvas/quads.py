"""The form in which drawings are kept: rows of 28 floats, one for each quad, which the shader reads as they are.

Every row starts with its kind, a flag and two places that the renderer fills. Points are in the node's coordinates.
"""

from __future__ import annotations

from struct import Struct
from typing import TYPE_CHECKING, NamedTuple

from framework.core import Color
from framework.graphics.texture import Pixels, Region, ViewportPixels

if TYPE_CHECKING:
    from framework.text.glyphs import Glyphs

IMAGE, GLYPH, BOX, TRIANGLE, SEGMENT, COPIES, WORLD_COPIES = range(7)
ROW_FLOATS = 28
ROW_BYTES = ROW_FLOATS * 4
KIND_COLUMN, IMAGE_COLUMN, PEN_COLUMN, FONT_SIZE_COLUMN = 0, 2, 10, 11
FRAME_COLUMNS, RGB_COLUMNS = slice(4, 10), slice(12, 15)

Frame = tuple[float, float, float, float, float, float]
"""A parallelogram: one corner, and the two sides that leave it."""
WHOLE: Region = 0.0, 0.0, 1.0, 1.0  # floats, which pack twice as fast as ints

image_row = Struct("2f8x6f8x14f8x").pack
"""Takes what `image` does, number by number."""
image_start = Struct("16x6f").pack
"""The start of an IMAGE row, up to the end of its frame, for placing many copies of one row."""
IMAGE_START_BYTES = 40
glyph = Struct("f12x6f4x5f48x").pack
"""Takes GLYPH, the frame of one unit at the start of the baseline, the font size and the colour."""
_box = Struct("2f8x16f32x").pack
row_start = Struct("2f8x").pack
"""Takes the kind, and whether a texture wraps. Three corners follow it in a TRIANGLE, and two ribs in a SEGMENT."""
corner = Struct("8f").pack
"""Takes a point; a texture coordinate or, with no texture, a push in screen pixels; and a colour."""
rib = Struct("12f").pack
"""A cut across a stroke: a point, half the width, u, the ways to the two edges in half widths, and a colour."""


class Text(NamedTuple):
    """The source of a run of GLYPH rows, one for each glyph."""

    glyphs: Glyphs
    scale: float
    """That of the drawing's own transform."""
    outline: float


Source = Pixels | ViewportPixels | Text | None
Command = tuple[Source, bytes]
"""Rows, and the image that they show."""


def image(
    frame: Frame,
    color: Color,
    region: Region = WHOLE,
    span: Region = WHOLE,
    wraps: bool = False,
    kind: int = IMAGE,
    cells: tuple[int, int] = (1, 1),
) -> bytes:
    """`span` is where the frame's first and last corners lie in `region`, which is in pixels, from 0 to 1."""
    return image_row(kind, wraps, *frame, *color, *region, *span, *cells)


def box(frame: Frame, color: Color, radius: float, border: float, border_color: Color, snaps: bool) -> bytes:
    """An antialiased rounded rectangle. One that `snaps` moves its edges to whole pixels while it is upright."""
    return _box(BOX, snaps, *frame, radius, border, *color, *border_color)
