"""`Label`."""

from __future__ import annotations

from math import ceil

from framework.canvas.tracked import Tracked, as_color
from framework.core import Color, Vector2
from framework.core.vector2 import vector
from framework.ui.control import Control
from framework.ui.enums import AutowrapMode, HorizontalAlignment, SizeFlags, VerticalAlignment
from framework.ui.stylebox import StyleBoxEmpty
from framework.ui.text import as_text, lines_of, shortened, wrap
from framework.ui.theme import Items


class Label(Control):
    """Text of one or more lines. Clicks go through it."""

    text = Tracked("", as_text, "_text_changed")
    """What it says. It is never read as markup."""
    horizontal_alignment = Tracked(HorizontalAlignment.LEFT, HorizontalAlignment)
    """Where each line sits."""
    vertical_alignment = Tracked(VerticalAlignment.TOP, VerticalAlignment)
    """Where the lines sit together."""
    autowrap_mode = Tracked(AutowrapMode.OFF, AutowrapMode, "_look_changed")
    """Unless OFF, it takes the width that it is given and grows downwards."""
    clip_text = Tracked(False, bool, "_look_changed")
    """Whether lines that are too long end in an ellipsis, rather than making it wider."""

    _tracked_size_flags_vertical = SizeFlags.SHRINK_CENTER
    _shown_lines: list[str] | None = None
    _wrapped_at = 0.0

    @property
    def font_size(self) -> float:
        """The size of its text. Setting it overrides the theme's."""
        return self.get_theme_font_size()

    @font_size.setter
    def font_size(self, size: float) -> None:
        self.add_theme_override("font_size", size)

    @property
    def font_color(self) -> Color:
        """The colour of its text. Setting it overrides the theme's."""
        return self.get_theme_color("font_color")

    @font_color.setter
    def font_color(self, color: Color | str) -> None:
        self.add_theme_override("font_color", as_color(color))

    def get_lines(self) -> list[str]:
        """Its text as it is shown, after wrapping."""
        self._require_layout()
        return list(self._lines())

    def get_line_count(self) -> int:
        """How many lines it shows."""
        return len(self.get_lines())

    def _lines(self) -> list[str]:
        if self._shown_lines is None:
            lines, look = lines_of(self.text), self._look
            self._wrapped_at = self._rect_w
            # Until it is given a width, it asks for the least height.
            if self.autowrap_mode and (room := self._rect_w - look.margins.x) > 1:
                lines = [row for line in lines for row in wrap(line, room, self.autowrap_mode, look)]
            self._shown_lines = lines
        return self._shown_lines

    def _get_minimum_size(self) -> Vector2:
        lines, look = self._lines(), self._look
        if self.autowrap_mode or self.clip_text:
            width = 1.0
        else:
            width = look.width_of(lines[0]) if len(lines) == 1 else max(look.width_of(line) for line in lines)
        return vector(ceil(width) + look.margins.x, self._height_of(lines) + look.margins.y)

    def _height_of(self, lines: list[str]) -> float:
        look = self._look
        spacing: float = look["line_spacing"]
        return len(lines) * (look.line_height + spacing) - spacing

    def _text_changed(self) -> None:
        """A counter's digits are all as wide as each other, so new text often leaves the layout as it is."""
        before, self._needed_size, self._shown_lines = self._needed_size, None, None
        if before is None or before != self.get_combined_minimum_size():
            self._invalidate_layout()
        self.queue_redraw()

    def _look_changed(self) -> None:
        self._shown_lines = None
        super()._look_changed()

    def _size_changed(self) -> None:
        super()._size_changed()
        if self.autowrap_mode and self._rect_w != self._wrapped_at:
            self._text_changed()

    def _internal_draw(self) -> None:
        self._require_layout()
        look, lines = self._look, self._lines()
        box, font, size = look["normal"], look.font, look["font_size"]
        if not isinstance(box, StyleBoxEmpty):
            box.draw(self, self._own_rect())
        left, top = box.content_margin_left, box.content_margin_top
        width, height = self._rect_w - left - box.content_margin_right, self._rect_h - top - box.content_margin_bottom
        y = top + font.get_ascent(size)
        if self.vertical_alignment:
            y += (height - self._height_of(lines)) * self.vertical_alignment / 2
        for line in lines:
            text = shortened(line, width, look) if self.clip_text else line
            slack = width - look.width_of(text) if self.horizontal_alignment else 0.0
            self._draw_text(text, round(left + slack * self.horizontal_alignment / 2), round(y), look)
            y += look.line_height + look["line_spacing"]

    def _draw_text(self, text: str, x: float, y: float, look: Items) -> None:
        font, size, outline = look.font, look["font_size"], look["outline_size"] / 2
        if (shadow := look["font_shadow_color"]).a:
            at = x + look["shadow_offset_x"], y + look["shadow_offset_y"]
            self.draw_string_outline(font, at, text, size, outline, shadow)
        if outline:
            self.draw_string_outline(font, (x, y), text, size, outline, look["font_outline_color"])
        self.draw_string(font, (x, y), text, size, look["font_color"])
