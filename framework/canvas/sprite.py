"""`Sprite2D`."""

from __future__ import annotations

from framework.canvas import quads
from framework.canvas.node2d import Node2D
from framework.canvas.texture import Texture2D, as_texture
from framework.canvas.tracked import Tracked, as_rect
from framework.core import Color, Rect2, Vector2
from framework.core.vector2 import Vector2Like, as_vector


def at_least_one(count: int) -> int:
    """Checks the number of a sheet's columns or rows."""
    if count < 1:
        raise ValueError(f"a sheet has at least one column and one row, not {count}")
    return int(count)


class SpriteBase(Node2D):
    """What still and animated sprites share."""

    centered = Tracked(True, bool)
    """Whether its position is the middle of the picture, or the top left corner."""
    offset = Tracked(Vector2.ZERO, as_vector)
    """Moves the picture, but not the node."""
    flip_h = Tracked(False, bool)
    """Mirrors the picture left to right."""
    flip_v = Tracked(False, bool)
    """Mirrors the picture top to bottom."""

    def _picture_frame(self, width: float, height: float) -> quads.Frame:
        x, y = self.offset.x, self.offset.y
        if self.centered:
            x, y = x - width / 2, y - height / 2
        if self.flip_h:
            x, width = x + width, -width
        if self.flip_v:
            y, height = y + height, -height
        return x, y, width, 0, 0, height

    def _picture_rect(self, width: float, height: float) -> Rect2:
        x, y, width, _, _, height = self._picture_frame(width, height)
        return Rect2(x, y, width, height).abs()


class Sprite2D(SpriteBase):
    """Shows a texture, a region of one, or one frame of a sheet."""

    texture = Tracked[Texture2D | None](None, as_texture)
    """What it shows. A path will do."""
    hframes = Tracked(1, at_least_one)
    """The columns of the sheet."""
    vframes = Tracked(1, at_least_one)
    """The rows of the sheet."""
    frame = Tracked(0, int)
    """The cell of the sheet, counted row by row. It wraps round at the end."""
    region_enabled = Tracked(False, bool)
    """Whether it uses only `region_rect` of the texture."""
    region_rect = Tracked(Rect2(), as_rect)
    """In the texture's pixels. Beyond the texture's edges, the texture repeats."""

    @property
    def frame_coords(self) -> Vector2:
        """`frame` as a column and a row."""
        return Vector2(self.frame % self.hframes, self.frame // self.hframes % self.vframes)

    @frame_coords.setter
    def frame_coords(self, coords: Vector2Like) -> None:
        column, row = coords
        self.frame = int(row) * self.hframes + int(column)

    def get_rect(self) -> Rect2:
        """The picture's area, in its own coordinates."""
        return Rect2() if self.texture is None else self._picture_rect(*self._shown_area(self.texture)[2:])

    def _shown_area(self, texture: Texture2D) -> tuple[float, float, float, float]:
        (x, y), (width, height) = self.region_rect if self.region_enabled else ((0, 0), texture._area[2:])
        columns, rows, frame = self.hframes, self.vframes, self.frame
        width, height = width / columns, height / rows
        return x + frame % columns * width, y + frame // columns % rows * height, width, height

    def _clip_rect(self) -> Rect2:
        return self.get_rect()

    def _internal_draw(self) -> None:
        if (texture := self.texture) is None:
            return
        x, y, width, height = self._shown_area(texture)
        left, top, across, down = texture._area
        frame = self._picture_frame(width, height)
        if x >= 0 and y >= 0 and x + width <= across + 1e-6 and y + height <= down + 1e-6:
            row = quads.image(frame, Color.WHITE, (left + x, top + y, width, height))
        else:
            span = x / across, y / down, (x + width) / across, (y + height) / down
            row = quads.image(frame, Color.WHITE, texture._area, span, wraps=True)
        self._add_rows(texture._source, row)
