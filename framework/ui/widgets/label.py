"""`Label`."""

from __future__ import annotations

from math import ceil

from framework.core import Color, Property, Vector2
from framework.core.color import as_color
from framework.core.conversions import checked, none_or, not_nan
from framework.core.vector2 import vector
from framework.ui.control.control import Control
from framework.ui.control.theming import theme_item
from framework.ui.enums import AutowrapMode, HorizontalAlignment, SizeFlags, VerticalAlignment
from framework.ui.theme.label_style import LabelSettings, LabelStyle
from framework.ui.theme.text import as_text, lines_of, shortened, wrap


class Label(Control):
    """Text of one or more lines. Clicks go through it."""

    text = Property("", as_text, "_fw_text_changed")
    """What it says. It is never read as markup."""
    horizontal_alignment = Property(HorizontalAlignment.LEFT, HorizontalAlignment)
    """Where each line sits."""
    vertical_alignment = Property(VerticalAlignment.TOP, VerticalAlignment)
    """Where the lines sit together."""
    autowrap_mode = Property(AutowrapMode.OFF, AutowrapMode, "_fw_look_changed")
    """Unless OFF, it takes the width that it is given and grows downwards."""
    clip_text = Property(False, bool, "_fw_look_changed")
    """Whether lines that are too long end in an ellipsis, rather than making it wider."""
    uppercase = Property(False, bool, "_fw_look_changed")
    """Whether it shows its text in capitals."""
    label_settings = Property[LabelSettings | None](None, none_or(LabelSettings), "_fw_look_changed")
    """A font, colours, outline and shadow that several labels can share. They come before any theme's."""
    font_size: float = theme_item("font_size", float, "The size of its text.")
    font_color: Color = theme_item("font_color", as_color, "The colour of its text.")

    _fw_size_flags_vertical = SizeFlags.SHRINK_CENTER
    _fw_derived = ("font_size", "font_color")
    _fw_wrapped_at = 0.0
    _fw_revealed_part: int | float = -1  # a count or a ratio, whichever was set last
    _fw_label_style: LabelStyle | None = None
    _fw_shown_lines: list[str] | None = None

    # Where these properties keep their values. Measuring reads them there, since a HUD does much of it.
    _fw_uppercase: bool
    _fw_clip_text: bool
    _fw_autowrap_mode: AutowrapMode

    @property
    def visible_characters(self) -> int:
        """How many characters it draws, or -1 for all. Its size and wrapping stay those of the whole text."""
        part = self._fw_revealed_part
        return part if isinstance(part, int) else int(part * len(self.text))

    @visible_characters.setter
    def visible_characters(self, count: int) -> None:
        self._fw_revealed_part = int(count)
        self.queue_redraw()

    @property
    def visible_ratio(self) -> float:
        """`visible_characters` as a fraction of the text. Tween it from 0 to 1 for a typewriter."""
        part = self._fw_revealed_part
        if isinstance(part, float):
            return part
        return min(part / len(self.text), 1.0) if part >= 0 and self.text else 1.0

    @visible_ratio.setter
    def visible_ratio(self, ratio: float) -> None:
        self._fw_revealed_part = -1 if ratio >= 1 else max(checked("visible_ratio", ratio, not_nan), 0.0)
        self.queue_redraw()

    def get_total_character_count(self) -> int:
        """The length of its text."""
        return len(self.text)

    def get_lines(self) -> list[str]:
        """Its text as it is shown, after wrapping."""
        self._fw_layout.require()
        return list(self._fw_shown_lines or self._fw_break_lines())

    def get_line_count(self) -> int:
        """How many lines it shows."""
        return len(self.get_lines())

    def get_line_height(self) -> float:
        """The height of one line, without the spacing between lines."""
        return (self._fw_label_style or self._fw_read_style()).line_height

    def _fw_read_style(self) -> LabelStyle:
        settings, look = self.label_settings, self._fw_look
        style = self._fw_label_style = LabelStyle.of(look if settings is None else settings._fw_over(look))
        return style

    def _fw_break_lines(self) -> list[str]:
        lines = lines_of(self.text.upper() if self._fw_uppercase else self.text)
        if self._fw_autowrap_mode:
            look, self._fw_wrapped_at = (self._fw_label_style or self._fw_read_style()).look, self._fw_layout.width
            room = self._fw_wrapped_at - look.margins.x
            if room > 1:  # until it is given a width, it asks for the least height
                lines = [row for line in lines for row in wrap(line, room, self.autowrap_mode, look)]
        self._fw_shown_lines = lines
        return lines

    def _get_minimum_size(self) -> Vector2:
        lines, style = self._fw_shown_lines or self._fw_break_lines(), self._fw_label_style or self._fw_read_style()
        if self._fw_autowrap_mode or self._fw_clip_text:
            width = 1.0
        else:
            width = sum(map(style.advance_of, lines[0])) if len(lines) == 1 else max(map(style.look.width_of, lines))
        return vector(ceil(width) + style.extra_width, len(lines) * style.line_step + style.extra_height)

    def _fw_text_changed(self) -> None:
        """A counter's digits are all as wide as each other, so new text often leaves the layout as it is."""
        layout = self._fw_layout
        before, layout.needed, self._fw_shown_lines = layout.needed, None, None
        if before is None or self.get_combined_minimum_size() != before:
            layout.mark_stale()
        self.queue_redraw()

    def _fw_look_changed(self) -> None:
        self._fw_label_style = self._fw_shown_lines = None
        super()._fw_look_changed()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.autowrap_mode and self._fw_layout.width != self._fw_wrapped_at:
            self._fw_text_changed()

    def _fw_draw(self) -> None:
        layout = self._fw_layout
        layout.require()
        lines, style = self._fw_shown_lines or self._fw_break_lines(), self._fw_label_style or self._fw_read_style()
        if style.box is not None:
            style.box.draw(self, self._fw_own_rect())
        width, y, alignment = layout.width - style.extra_width, style.baseline, self.horizontal_alignment
        if self.vertical_alignment:
            y += (layout.height - len(lines) * style.line_step - style.extra_height) * self.vertical_alignment / 2
        if self._fw_clip_text:
            lines = [shortened(line, width, style.look) for line in lines]
        left_to_show = -1 if self._fw_revealed_part < 0 else self.visible_characters
        for line in lines:
            x = round(style.left + (width - style.look.width_of(line)) * alignment / 2) if alignment else style.left
            if left_to_show >= 0:  # a break counts for the space or the newline that it replaces
                line, left_to_show = line[:left_to_show], max(left_to_show - len(line) - 1, 0)
            for dx, dy, outline, color in style.coats:
                at = x + dx, round(y) + dy
                self.draw_string_outline(style.font, at, line, 0, -1, style.font_size, outline, color)
            y += style.line_step
