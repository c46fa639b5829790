"""`TextureButton`."""

from __future__ import annotations

from framework.canvas import Texture2D
from framework.core import Property, Rect2, Vector2
from framework.core.conversions import none_or
from framework.graphics.bit_map import BitMap
from framework.graphics.texture import as_texture
from framework.ui.enums import StretchMode
from framework.ui.widgets.base_button import BaseButton
from framework.ui.widgets.stretching import draw_stretched, stretched


class TextureButton(BaseButton):
    """A button that is a picture. A state with no texture of its own shows the normal one."""

    texture_normal = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """How it looks at rest."""
    texture_pressed = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """How it looks while it is held down, or toggled on."""
    texture_hover = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """How it looks under the pointer."""
    texture_disabled = Property[Texture2D | None](None, as_texture)
    """How it looks while it is disabled."""
    texture_focused = Property[Texture2D | None](None, as_texture)
    """Drawn over it while it has the focus, in place of the theme's ring."""
    texture_click_mask = Property[BitMap | None](None, none_or(BitMap), "_fw_look_changed")
    """The part of the picture that answers to the mouse."""
    ignore_texture_size = Property(False, bool, "update_minimum_size")
    """Whether it can be smaller than its texture."""
    stretch_mode = Property(StretchMode.KEEP, StretchMode)
    """How the texture fits the rectangle."""
    flip_h = Property(False, bool)
    """Mirrors it from left to right."""
    flip_v = Property(False, bool)
    """Mirrors it from top to bottom."""

    def _fw_picture_size(self) -> Vector2:
        pictures = self.texture_normal, self.texture_pressed, self.texture_hover, self.texture_click_mask
        return next((Vector2(each.get_size()) for each in pictures if each is not None), Vector2.ZERO)

    def _get_minimum_size(self) -> Vector2:
        return Vector2.ZERO if self.ignore_texture_size else self._fw_picture_size()

    def _has_point(self, point: Vector2) -> bool:
        mask, size = self.texture_click_mask, self._fw_picture_size()
        if mask is None:
            return True
        if not (size.x and size.y):
            return False
        corner, drawn, part = stretched(size, self.size, self.stretch_mode)
        target, source = Rect2(corner, drawn), Rect2(*part)
        if not target.has_point(point):
            return False
        x, y = (point - target.position) / target.size
        inside = source.position + source.size * Vector2(1 - x if self.flip_h else x, 1 - y if self.flip_v else y)
        x, y = inside / size
        return mask.get_bit(int(x % 1 * mask.get_size().x), int(y % 1 * mask.get_size().y))

    def _fw_shown_texture(self) -> Texture2D | None:
        state = self._fw_draw_state()
        if state == "normal":
            return self.texture_normal
        if state == "disabled":
            return self.texture_disabled or self.texture_normal
        return (None if state == "hover" else self.texture_pressed) or self.texture_hover or self.texture_normal

    def _fw_draw(self) -> None:
        if (texture := self._fw_shown_texture()) is not None:
            draw_stretched(self, texture, self.size, self.stretch_mode, self.flip_h, self.flip_v)
        if self._fw_shows_focus():
            if self.texture_focused is not None:
                draw_stretched(self, self.texture_focused, self.size, self.stretch_mode, self.flip_h, self.flip_v)
            elif not self._fw_look.is_godot:
                self._fw_draw_focus(self._fw_own_rect().grow(2))
