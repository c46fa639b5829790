"""`LinkButton`."""

from __future__ import annotations

from math import ceil

from framework.core import Property, Rect2, Vector2
from framework.core.vector2 import vector
from framework.input import CursorShape, InputEvent
from framework.text.enums import TextDirection
from framework.text.trimming import trim
from framework.ui.enums import HorizontalAlignment, OverrunBehavior, UnderlineMode
from framework.ui.theme.text import as_text, draw_centred
from framework.ui.theme.typesetting import strips_of
from framework.ui.widgets.base_button import BaseButton


class LinkButton(BaseButton):
    """A button that looks like a link on a web page, and can open one."""

    text = Property("", as_text, "_fw_look_changed")
    """What it says."""
    uri = Property("", as_text)
    """An address that pressing it opens in the player's browser or mail program."""
    underline = Property(UnderlineMode.ALWAYS, UnderlineMode)
    """When its text is underlined."""
    text_overrun_behavior = Property(OverrunBehavior.NO_TRIMMING, OverrunBehavior, "_fw_look_changed")
    """How text that is too long is cut. Unless NO_TRIMMING, it asks for no room."""
    ellipsis_char = Property("…", as_text)
    """What ends text that was cut."""
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way its text runs, where that is mixed."""
    language = Property("", as_text, "_fw_look_changed")
    """A code such as "ja", which chooses the forms of letters. Empty is the game's locale."""

    mouse_default_cursor_shape = CursorShape.POINTING_HAND

    def _get_minimum_size(self) -> Vector2:
        look, text = self._fw_look, self.atr(self.text)
        width = 0 if self.text_overrun_behavior else ceil(strips_of(self, look)[text].width)
        return vector(width, look.line_height if text or not look.is_godot else 0)

    def _fw_act_on_press(self, event: InputEvent) -> None:
        if self.uri:
            self.get_tree().root.open_uri(self.uri)
        super()._fw_act_on_press(event)

    def _fw_draw(self) -> None:
        look, state = self._fw_look, self._fw_draw_state()
        shade = "focus" if state == "normal" and self._fw_shows_focus() else state
        pressed_ink = look["font_pressed_color"] if state == "hover_pressed" else None
        ink = look.get(f"font_{shade}_color") or pressed_ink or look["font_color"]
        strips, ellipsis = strips_of(self, look), self.ellipsis_char[:1] or "…"
        text = strips[trim(self.atr(self.text), self.size.x, strips, self.text_overrun_behavior, ellipsis)]
        room = self._fw_as_laid_out(Rect2(0, 0, ceil(text.width), look.line_height))
        self._fw_draw_focus(self._fw_own_rect() if look.is_godot else room.grow_individual(4, 2, 4, 2))
        draw_centred(self, text, room, HorizontalAlignment.LEFT, look, ink)
        is_touched = state not in ("normal", "disabled")
        if self.underline is UnderlineMode.ALWAYS or (self.underline is UnderlineMode.ON_HOVER and is_touched):
            size = look["font_size"]
            y = round(look.font.get_ascent(size)) + look["underline_spacing"]
            self.draw_rect(Rect2(room.position.x, y, room.size.x, max(size // 16, 1)), ink)
