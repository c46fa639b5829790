"""`Label`."""

from __future__ import annotations

from math import ceil, tau

from framework.canvas.tracked import Tracked, as_color
from framework.core import Color, Vector2
from framework.core.vector2 import vector
from framework.ui.control import Control
from framework.ui.enums import AutowrapMode, HorizontalAlignment, SizeFlags, VerticalAlignment
from framework.ui.text import as_text, lines_of, shortened, wrap

_OUTLINE_COPIES = 8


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
            if self.autowrap_mode and (room := self._rect_w - look["normal"].get_minimum_size().x) > 1:
                lines = [row for line in lines for row in wrap(line, room, self.autowrap_mode, look)]
            self._shown_lines = lines
        return self._shown_lines

    def _get_minimum_size(self) -> Vector2:
        lines, look = self._lines(), self._look
        if self.autowrap_mode or self.clip_text:
            width = 1.0
        else:
            width = look.width_of(lines[0]) if len(lines) == 1 else max(look.width_of(line) for line in lines)
        margins: Vector2 = look["normal"].get_minimum_size()
        return vector(ceil(width) + margins.x, self._height_of(lines) + margins.y)

    def _height_of(self, lines: list[str]) -> float:
        spacing: float = self._look["line_spacing"]
        return len(lines) * (self._look.line_height + spacing) - spacing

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
        look, rect, lines = self._look, self._own_rect(), self._lines()
        look["normal"].draw(self, rect)
        room, font, size = look["normal"].get_content_rect(rect.size), look.font, look["font_size"]
        y = room.position.y + font.get_ascent(size)
        if self.vertical_alignment:
            y += (room.size.y - self._height_of(lines)) * self.vertical_alignment / 2
        across, inks = self.horizontal_alignment, self._inks()
        for line in lines:
            text = shortened(line, room.size.x, look) if self.clip_text else line
            x = round(room.position.x + ((room.size.x - look.width_of(text)) * across / 2 if across else 0))
            for offset, color in inks:
                self.draw_string(font, vector(x + offset.x, round(y) + offset.y), text, size, color)
            y += look.line_height + look["line_spacing"]

    def _inks(self) -> list[tuple[Vector2, Color]]:
        """Each copy of the text to draw, from the back: shadow, outline and face."""
        look, inks = self._look, []
        if look["font_shadow_color"].a:
            inks.append((vector(look["shadow_offset_x"], look["shadow_offset_y"]), look["font_shadow_color"]))
        for step in range(_OUTLINE_COPIES if look["outline_size"] else 0):
            offset = Vector2.from_angle(step * tau / _OUTLINE_COPIES) * (look["outline_size"] / 2)
            inks.append((offset, look["font_outline_color"]))
        return [*inks, (Vector2.ZERO, look["font_color"])]
