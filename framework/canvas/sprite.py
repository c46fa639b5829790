"""`Sprite2D`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache

from framework.canvas import quads
from framework.canvas.item import at_least_one
from framework.canvas.node2d import Node2D
from framework.canvas.quads import Command
from framework.core import Color, Property, Rect2, Signal, Vector2, Vector2i
from framework.core.conversions import finite_vector
from framework.core.resource import follow, unfollow
from framework.core.vector2 import Vector2Like, as_vector
from framework.graphics.texture import Region, Texture2D, as_texture


class SpriteBase(Node2D):
    """What still and animated sprites share."""

    centered = Property(True, bool)
    """Whether its position is the middle of the picture, or the top left corner."""
    offset = Property(Vector2.ZERO, finite_vector)
    """Moves the picture, but not the node."""
    flip_h = Property(False, bool)
    """Mirrors the picture left to right."""
    flip_v = Property(False, bool)
    """Mirrors the picture top to bottom."""

    def _fw_quad_frame(self, width: float, height: float) -> quads.Frame:
        return _frame_for(width, height, self.offset.x, self.offset.y, self.centered, self.flip_h, self.flip_v)

    def _fw_quad_row(self, area: Region) -> bytes:
        offset = self.offset
        return _row_for(area, offset.x, offset.y, self.centered, self.flip_h, self.flip_v)


def _frame_for(
    width: float, height: float, x: float, y: float, centered: bool, flip_h: bool, flip_v: bool
) -> quads.Frame:
    if centered:
        x, y = x - width / 2, y - height / 2
    if flip_h:
        x, width = x + width, -width
    if flip_v:
        y, height = y + height, -height
    return x, y, width, 0, 0, height


@lru_cache(maxsize=4096)  # a crowd shows the same few frames again and again
def _row_for(area: Region, x: float, y: float, centered: bool, flip_h: bool, flip_v: bool) -> bytes:
    return quads.image(_frame_for(area[2], area[3], x, y, centered, flip_h, flip_v), Color.WHITE, area)


class Sprite2D(SpriteBase):
    """Shows a texture, a region of one, or one frame of a sheet."""

    frame_changed = Signal[()]()
    """Emitted when `frame` changes."""
    texture_changed = Signal[()]()
    """Emitted when it gets another texture."""

    hframes = Property(1, at_least_one)
    """The columns of the sheet."""
    vframes = Property(1, at_least_one)
    """The rows of the sheet."""
    frame = Property(0, int, "_fw_frame_was_set")
    """The cell of the sheet, counted row by row. It wraps round at the end."""
    region_enabled = Property(False, bool)
    """Whether it uses only `region_rect` of the texture."""
    region_rect = Property(Rect2())
    """In the texture's pixels. Beyond the texture's edges, the texture repeats."""

    _fw_texture: Texture2D | None = None

    @property
    def texture(self) -> Texture2D | None:
        """What it shows. A path will do."""
        return self._fw_texture

    @texture.setter
    def texture(self, value: Texture2D | str | os.PathLike[str] | None) -> None:
        # Not a `Property`: most textures never change, and following one would double the cost of making a sprite.
        old, texture = self._fw_texture, value if isinstance(value, Texture2D) else as_texture(value)
        if texture is not old:
            if old is not None and old._fw_can_change:
                unfollow(old, self, "queue_redraw")
            if texture is not None and texture._fw_can_change:
                follow(texture, self, "queue_redraw")
            self._fw_texture = texture
            self.queue_redraw()
            self._fw.emit("texture_changed")

    @property
    def frame_coords(self) -> Vector2i:
        """`frame` as a column and a row."""
        return Vector2i(self.frame % self.hframes, self.frame // self.hframes % self.vframes)

    @frame_coords.setter
    def frame_coords(self, coords: Vector2Like) -> None:
        column, row = coords
        self.frame = int(row) * self.hframes + int(column)

    def get_rect(self) -> Rect2:
        """The picture's area, in its own coordinates."""
        if self.texture is None:
            return Rect2()
        x, y, width, _, _, height = self._fw_quad_frame(*self._fw_shown_area(self.texture)[2:])
        return Rect2(x, y, width, height).abs()

    def is_pixel_opaque(self, point: Vector2Like) -> bool:
        """Whether the picture can be seen at a point in its own coordinates."""
        texture, point = self.texture, as_vector(point)
        if texture is None or not self.get_rect().has_point(point):
            return False
        left, top, width, height = self._fw_shown_area(texture)
        x, y, across, _, _, down = self._fw_quad_frame(width, height)
        column = left + min(abs(point.x - x), abs(across) - 0.5)
        row = top + min(abs(point.y - y), abs(down) - 0.5)
        pixel = int(column % texture.get_width()), int(row % texture.get_height())
        return bool(texture.image.getpixel(pixel)[3])  # type: ignore[index]

    def _fw_frame_was_set(self) -> None:
        self.queue_redraw()
        self._fw.emit("frame_changed")

    def _fw_shown_area(self, texture: Texture2D) -> Region:
        (x, y), (width, height) = self.region_rect if self.region_enabled else ((0, 0), texture._fw_area[2:])
        columns, rows, frame = self.hframes, self.vframes, self.frame
        width, height = width / columns, height / rows
        return x + frame % columns * width, y + frame // columns % rows * height, width, height

    def _fw_clip_rect(self) -> Rect2:
        return self.get_rect()

    def _fw_get_drawing(self) -> Sequence[Command]:
        if (texture := self._fw_texture) is None:
            return self._fw_own_drawing
        x, y, width, height = self._fw_shown_area(texture)
        left, top, across, down = texture._fw_area
        if x >= 0 and y >= 0 and x + width <= across + 1e-6 and y + height <= down + 1e-6:
            row = self._fw_quad_row((left + x, top + y, width, height))
        else:
            span = x / across, y / down, (x + width) / across, (y + height) / down
            row = quads.image(self._fw_quad_frame(width, height), Color.WHITE, texture._fw_area, span, wraps=True)
        return [(texture._fw_source, row), *self._fw_own_drawing]
