"""Buttons with text."""

from __future__ import annotations

from math import ceil

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Vector2
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.ui.enums import HorizontalAlignment
from framework.ui.theme.text import as_text, draw_centred, lines_of, shortened
from framework.ui.widgets.base_button import BaseButton

_FONT_COLORS = {
    "normal": "font_color",
    "hover": "font_hover_color",
    "pressed": "font_pressed_color",
    "disabled": "font_disabled_color",
}


class Button(BaseButton):
    """A button with text, an icon, or both."""

    text = Property("", as_text, "_fw_look_changed")
    """What it says."""
    icon = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """A picture before the text."""
    expand_icon = Property(False, bool, "_fw_look_changed")
    """Whether the icon asks for no room, and is scaled to the room that the text leaves."""
    alignment = Property(HorizontalAlignment.CENTER, HorizontalAlignment)
    """Where the icon and text sit."""
    flat = Property(False, bool)
    """Whether it has no background until it is hovered or pressed."""
    clip_text = Property(False, bool, "_fw_look_changed")
    """Whether text that is too long ends in an ellipsis, rather than making it wider."""

    _fw_is_mark_leading = False

    def _fw_mark_size(self) -> Vector2:
        """The room for a subclass's tick, switch or arrow."""
        return Vector2.ZERO

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None: ...

    def _fw_text_width(self) -> float:
        return 0.0 if self.clip_text else max(map(self._fw_look.width_of, lines_of(self.text)))

    def _get_minimum_size(self) -> Vector2:
        look = self._fw_look
        text = vector(ceil(self._fw_text_width()), look.line_height * len(lines_of(self.text)))
        mark, icon = self._fw_mark_size(), self.icon.get_size() if self.icon and not self.expand_icon else Vector2.ZERO
        gaps = look["h_separation"] * max(bool(mark.x) + bool(icon.x) + bool(text.x) - 1, 0)
        return vector(mark.x + icon.x + text.x + gaps, max(mark.y, icon.y, text.y)) + look.margins

    def _fw_draw(self) -> None:
        look, rect, state = self._fw_look, self._fw_own_rect(), self._fw_draw_state()
        if not self.flat or state in ("hover", "pressed"):
            look[state].draw(self, rect)
        self._fw_draw_focus(rect)
        room, ink = look["normal"].get_content_rect(rect.size), look[_FONT_COLORS[state]] or look["font_color"]
        if mark := self._fw_mark_size():
            x = room.position.x if self._fw_is_mark_leading else room.end.x - mark.x
            self._fw_draw_mark(Rect2(vector(x, room.position.y + (room.size.y - mark.y) // 2), mark), ink)
            taken = -mark.x - look["h_separation"]
            room = room.grow_individual(taken * self._fw_is_mark_leading, 0, taken * (not self._fw_is_mark_leading), 0)
        self._fw_draw_content(room, ink)

    def _fw_icon_size(self, room: Vector2) -> Vector2:
        size = Vector2.ZERO if self.icon is None else self.icon.get_size()
        if self.expand_icon and size:
            left_over = room.with_x(room.x - self._fw_text_width() - self._fw_look["h_separation"] * bool(self.text))
            size *= max(min(left_over / size), 0)
        return size

    def _fw_draw_content(self, room: Rect2, ink: Color) -> None:
        look, icon_size = self._fw_look, self._fw_icon_size(room.size)
        icon_room = icon_size.x + look["h_separation"] * bool(self.text) if self.icon else 0
        lines = [shortened(line, room.size.x - icon_room, look) for line in lines_of(self.text)]
        width, height = max(look.width_of(line) for line in lines), look.line_height
        x = room.position.x + (room.size.x - icon_room - width) * self.alignment / 2
        if self.icon is not None:
            corner = vector(round(x), room.position.y + (room.size.y - icon_size.y) // 2)
            tint = Color(1, 1, 1, 0.4 if self.disabled else 1)
            self.draw_texture_rect(self.icon, Rect2(corner, icon_size), False, tint)
        top = room.position.y + (room.size.y - height * len(lines)) / 2
        for index, line in enumerate(lines):
            place = Rect2(x + icon_room, top + index * height, width, height)
            draw_centred(self, line, place, self.alignment, look, ink)


class Switch(Button):
    """The base of the toggles that show their state by a mark."""

    toggle_mode = True
    alignment = HorizontalAlignment.LEFT

    def _fw_looks_pressed(self) -> bool:
        return False

    def _fw_fill(self) -> Color:
        color = self.get_theme_color("accent_color" if self.button_pressed else "off_color")
        return color.with_alpha(0.4) if self.disabled else color


class CheckBox(Switch):
    """A box to tick. In a `ButtonGroup` it is a radio button."""

    _fw_is_mark_leading = True

    def _fw_mark_size(self) -> Vector2:
        return Vector2.ONE * self._fw_look.line_height

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        look, side, is_radio = self._fw_look, rect.size.x, self.button_group is not None
        radius = side / 2 if is_radio else side / 4.5
        if not self.button_pressed:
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

    def _fw_mark_size(self) -> Vector2:
        height = self._fw_look.line_height
        return vector(round(height * 1.9), height)

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None:
        radius = rect.size.y / 2
        self.draw_rounded_rect(rect, self._fw_fill(), radius)
        x = rect.end.x - radius if self.button_pressed else rect.position.x + radius
        knob = self._fw_look["font_disabled_color" if self.disabled else "knob_color"]
        self.draw_circle(vector(x, rect.get_center().y), radius - 2.5, knob)
