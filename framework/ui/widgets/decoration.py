"""Controls that only show something."""

from __future__ import annotations

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Vector2
from framework.graphics.texture import as_texture
from framework.ui.control.control import Control
from framework.ui.enums import ExpandMode, MouseFilter, StretchMode


class Panel(Control):
    """The theme's `panel` style box. It stops the mouse, so clicks on it never reach the game."""

    _fw_chosen_mouse_filter = MouseFilter.STOP

    def _fw_draw(self) -> None:
        self._fw_look["panel"].draw(self, self._fw_own_rect())


class ColorRect(Control):
    """A rectangle of one colour. Clicks go through it."""

    color = Property(Color.WHITE)
    """Its colour."""

    def _fw_draw(self) -> None:
        self.draw_rect(self._fw_own_rect(), self.color)


class TextureRect(Control):
    """A picture. Clicks go through it."""

    texture = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """What it shows."""
    stretch_mode = Property(StretchMode.SCALE, StretchMode)
    """How the texture fits the rectangle."""
    expand_mode = Property(ExpandMode.KEEP_SIZE, ExpandMode, "update_minimum_size")
    """IGNORE_SIZE lets it be smaller than its texture."""
    flip_h = Property(False, bool)
    """Mirrors it from left to right."""
    flip_v = Property(False, bool)
    """Mirrors it from top to bottom."""

    def _get_minimum_size(self) -> Vector2:
        return Vector2.ZERO if self.texture is None or self.expand_mode else self.texture.get_size()

    def _fw_draw(self) -> None:
        texture, mode, rect = self.texture, self.stretch_mode, self._fw_own_rect()
        if texture is None or not rect.has_area():
            return
        size, flip = texture.get_size(), Vector2(-1 if self.flip_h else 1, -1 if self.flip_v else 1)
        if mode in (StretchMode.SCALE, StretchMode.TILE):
            self.draw_texture_rect(texture, Rect2(size=rect.size * flip), tile=mode is StretchMode.TILE)
        elif mode is StretchMode.KEEP_ASPECT_COVERED:
            shown = rect.size / max(rect.size / size)
            self.draw_texture_rect_region(texture, Rect2(size=rect.size * flip), Rect2((size - shown) / 2, shown))
        else:
            if mode in (StretchMode.KEEP_ASPECT, StretchMode.KEEP_ASPECT_CENTERED):
                size *= min(rect.size / size)
            is_centred = mode in (StretchMode.KEEP_CENTERED, StretchMode.KEEP_ASPECT_CENTERED)
            self.draw_texture_rect(texture, Rect2((rect.size - size) / 2 if is_centred else Vector2.ZERO, size * flip))


class Separator(Control):
    """The base of the two dividing lines."""

    def _get_minimum_size(self) -> Vector2:
        return Vector2.ONE * self.get_theme_constant("separation")


class HSeparator(Separator):
    """A line between the rows of a column."""

    def _fw_draw(self) -> None:
        self.draw_rect(Rect2(0, self.size.y // 2, self.size.x, min(self.size.y, 1)), self._fw_look["color"])


class VSeparator(Separator):
    """A line between the columns of a row."""

    def _fw_draw(self) -> None:
        self.draw_rect(Rect2(self.size.x // 2, 0, min(self.size.x, 1), self.size.y), self._fw_look["color"])
