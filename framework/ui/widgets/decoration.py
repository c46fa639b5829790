"""Controls that only show something."""

from __future__ import annotations

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Vector2
from framework.core.conversions import not_negative
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.ui.control.control import Control
from framework.ui.enums import ExpandMode, MouseFilter, StretchMode
from framework.ui.widgets.stretching import draw_stretched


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
    """IGNORE_SIZE lets it be smaller than its texture, and the FIT modes keep its shape in a row or a column."""
    flip_h = Property(False, bool)
    """Mirrors it from left to right."""
    flip_v = Property(False, bool)
    """Mirrors it from top to bottom."""

    def _get_minimum_size(self) -> Vector2:
        if self.texture is None or self.expand_mode is ExpandMode.IGNORE_SIZE:
            return Vector2.ZERO
        size, layout = self.texture.get_size(), self._fw_layout
        return {
            ExpandMode.FIT_WIDTH: vector(layout.height, 0),
            ExpandMode.FIT_WIDTH_PROPORTIONAL: vector(layout.height * size.x / size.y, 0),
            ExpandMode.FIT_HEIGHT: vector(0, layout.width),
            ExpandMode.FIT_HEIGHT_PROPORTIONAL: vector(0, layout.width * size.y / size.x),
        }.get(self.expand_mode, size)

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.expand_mode >= ExpandMode.FIT_WIDTH:
            self.update_minimum_size()

    def _fw_draw(self) -> None:
        if self.texture is not None:
            draw_stretched(self, self.texture, self.size, self.stretch_mode, self.flip_h, self.flip_v)


class ReferenceRect(Control):
    """A frame for laying things out by. As in Godot, it is not drawn unless `editor_only` is turned off."""

    border_color = Property(Color.RED)
    """The frame's colour."""
    border_width = Property(1.0, not_negative)
    """The frame's thickness."""
    editor_only = Property(True, bool)
    """Whether only Godot's editor shows it."""

    def _fw_draw(self) -> None:
        if not self.editor_only:
            self.draw_rect(self._fw_own_rect(), self.border_color, False, self.border_width)


class Separator(Control):
    """The base of the two dividing lines."""

    _fw_along = Vector2.RIGHT

    def _get_minimum_size(self) -> Vector2:
        size = Vector2.ONE * self.get_theme_constant("separation")
        return size * (Vector2.ONE - self._fw_along) + self._fw_along * 3 if self._fw_look.is_godot else size

    def _fw_draw(self) -> None:
        style, size, along = self._fw_look["separator"], self.size, self._fw_along
        across = Vector2.ONE - along
        if style is None:
            line = Rect2((size * across / 2).floor(), size * along + size.min(Vector2.ONE) * across)
            self.draw_rect(line, self._fw_look["color"])
        else:
            thickness = style.get_minimum_size().floor() * across
            style.draw(self, Rect2(((size * across - thickness) / 2).floor(), size * along + thickness))


class HSeparator(Separator):
    """A line between the rows of a column."""


class VSeparator(Separator):
    """A line between the columns of a row."""

    _fw_along = Vector2.DOWN
