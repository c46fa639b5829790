"""Toggles that show their state by a mark."""

from __future__ import annotations

from functools import reduce

from framework.canvas import Texture2D
from framework.core import Color, Rect2, Vector2
from framework.core.vector2 import vector
from framework.ui.enums import HorizontalAlignment
from framework.ui.widgets.button import Button


class Switch(Button):
    """The base of the toggles that show their state by a mark."""

    toggle_mode = True
    alignment = HorizontalAlignment.LEFT
    _fw_mark_names: tuple[str, ...] = "checked", "unchecked", "checked_disabled", "unchecked_disabled"
    _fw_tint_prefix = "button"

    def _fw_looks_pressed(self) -> bool:
        return self._fw_look.is_godot and super()._fw_looks_pressed()

    def _fw_is_radio(self) -> bool:
        return False

    def _fw_mark_icon(self) -> Texture2D | None:
        """The theme's, if it has one."""
        name = "radio_" * self._fw_is_radio() + ("checked" if self._fw_is_toggled_on else "unchecked")
        return (self._fw_look[f"{name}_disabled"] if self.disabled else None) or self._fw_look[name]  # type: ignore[no-any-return]

    def _fw_mark_size(self) -> Vector2:
        """That of the largest icon, so that toggling moves nothing."""
        look = self._fw_look
        if Switch not in look.derived:
            sizes = [self._fw_limited(each.get_size()) for name in self._fw_mark_names if (each := look[name])]
            look.derived[Switch] = reduce(Vector2.max, sizes, Vector2.ZERO)
        return look.derived[Switch] or self._fw_shape_size()

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        rect = Rect2(rect.position + vector(0, self._fw_look["check_v_offset"]), rect.size)
        if (icon := self._fw_mark_icon()) is None:
            self._fw_draw_shape(rect)
        else:
            tint = self._fw_look[f"{self._fw_tint_prefix}_{'' if self._fw_is_toggled_on else 'un'}checked_color"]
            self.draw_texture_rect(icon, Rect2(rect.position, self._fw_limited(icon.get_size())), False, tint)

    def _fw_shape_size(self) -> Vector2:
        return Vector2.ONE * self._fw_look.line_height

    def _fw_draw_shape(self, rect: Rect2) -> None: ...

    def _fw_fill(self) -> Color:
        color = self.get_theme_color("accent_color" if self._fw_is_toggled_on else "off_color")
        return color.with_alpha(0.4) if self.disabled else color


class CheckBox(Switch):
    """A box to tick. In a `ButtonGroup` it is a radio button."""

    _fw_is_mark_leading = True
    _fw_mark_names = *Switch._fw_mark_names, *(f"radio_{name}" for name in Switch._fw_mark_names)
    _fw_tint_prefix = "checkbox"

    def _fw_is_radio(self) -> bool:
        return self.button_group is not None

    def _fw_draw_shape(self, rect: Rect2) -> None:
        look, side, is_radio = self._fw_look, rect.size.x, self._fw_is_radio()
        radius = side / 2 if is_radio else side / 4.5
        if not self._fw_is_toggled_on:
            self.draw_rounded_rect(rect, look["well_color"], radius, 1.5, self._fw_fill())
            return
        self.draw_rounded_rect(rect, self._fw_fill(), radius)
        if is_radio:
            self.draw_circle(rect.get_center(), side / 4.5, look["mark_color"])
        else:
            tick = [rect.position + vector(x, y) * side for x, y in ((0.25, 0.52), (0.43, 0.7), (0.76, 0.32))]
            self.draw_polyline(tick, look["mark_color"], side / 8)


class CheckButton(Switch):
    """An on-off switch, after its text."""

    def _fw_shape_size(self) -> Vector2:
        height = self._fw_look.line_height
        return vector(round(height * 1.9), height)

    def _fw_draw_shape(self, rect: Rect2) -> None:
        radius = rect.size.y / 2
        self.draw_rounded_rect(rect, self._fw_fill(), radius)
        x = rect.end.x - radius if self._fw_is_toggled_on else rect.position.x + radius
        knob = self._fw_look["font_disabled_color" if self.disabled else "knob_color"]
        self.draw_circle(vector(x, rect.get_center().y), radius - 2.5, knob)
