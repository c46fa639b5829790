"""The form in which drawings are kept: rows of 28 floats, one for each quad, which the shader reads as they are.

Every row starts with its kind, a flag and two places that the renderer fills. Points are in the node's coordinates.
"""

from __future__ import annotations

from collections.abc import Sequence
from struct import Struct
from typing import NamedTuple

from framework.canvas.font import Typeface
from framework.canvas.texture import Pixels, Region, ViewportPixels
from framework.core import Color, Vector2

IMAGE, GLYPH, BOX, TRIANGLE, SEGMENT, COPIES, WORLD_COPIES = range(7)
ROW_FLOATS = 28
ROW_BYTES = ROW_FLOATS * 4
KIND_COLUMN, IMAGE_COLUMN, PEN_COLUMN, FONT_SIZE_COLUMN = 0, 2, 10, 11
FRAME_COLUMNS = slice(4, 10)

Frame = tuple[float, float, float, float, float, float]
"""A parallelogram: one corner, and the two sides that leave it."""
WHOLE: Region = 0, 0, 1, 1

_image = Struct("2f8x6f8x14f8x").pack
image_start = Struct("16x6f").pack
"""The start of an IMAGE row, up to the end of its frame, for placing many copies of one row."""
IMAGE_START_BYTES = 40
glyph = Struct("f12x6f4x5f48x").pack
"""Takes GLYPH, the frame of one unit at the start of the baseline, the font size and the colour."""
_box = Struct("2f8x16f32x").pack
_full = Struct("2f8x24f").pack


class Text(NamedTuple):
    """The source of a run of GLYPH rows, one for each character."""

    typeface: Typeface
    size: float
    outline: float
    text: str


Source = Pixels | ViewportPixels | Text | None
Command = tuple[Source, bytes]
"""Rows, and the image that they show."""


class Corner(NamedTuple):
    """Of a triangle. `extra` is a texture coordinate or, with no texture, a push in screen pixels."""

    point: Vector2
    extra: Vector2
    color: Color


class Rib(NamedTuple):
    """A cross-section of a stroke. `left` and `right` lead to its edges, in half widths."""

    point: Vector2
    left: Vector2
    right: Vector2
    half_width: float
    color: Color
    u: float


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
    return _image(kind, wraps, *frame, *color, *region, *span, *cells)


def box(frame: Frame, color: Color, radius: float, border: float, border_color: Color, snaps: bool) -> bytes:
    """An antialiased rounded rectangle. One that `snaps` moves its edges to whole pixels while it is upright."""
    return _box(BOX, snaps, *frame, radius, border, *color, *border_color)


def triangle(corners: Sequence[Corner], wraps: bool = False) -> bytes:
    (p, a, c), (q, b, d), (r, e, f) = corners
    return _full(TRIANGLE, wraps, p.x, p.y, a.x, a.y, q.x, q.y, b.x, b.y, r.x, r.y, e.x, e.y, *c, *d, *f)


def segment(a: Rib, b: Rib, wraps: bool = False) -> bytes:
    ends = *a.point, *b.point, *a.left, *a.right, *b.left, *b.right
    return _full(SEGMENT, wraps, *ends, *a.color, *b.color, a.half_width, b.half_width, a.u, b.u)
