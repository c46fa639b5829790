"""`Label`."""

from __future__ import annotations

from collections.abc import Collection
from math import ceil

from framework.core import Color, Property, Vector2
from framework.core.color import as_color
from framework.core.conversions import checked, none_or, not_nan
from framework.core.vector2 import vector
from framework.ui.control.control import Control
from framework.ui.control.theming import theme_item
from framework.ui.enums import (
    AutowrapMode,
    HorizontalAlignment,
    OverrunBehavior,
    SizeFlags,
    VerticalAlignment,
    VisibleCharactersBehavior,
)
from framework.ui.theme.label_style import LabelSettings, LabelStyle
from framework.ui.theme.text import as_text, lines_of, runs_of, share_before, trimmed, wrap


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
    text_overrun_behavior = Property(OverrunBehavior.NO_TRIMMING, OverrunBehavior, "_fw_look_changed")
    """How lines that are too long are cut. Unless NO_TRIMMING, they ask for no room."""
    ellipsis_char = Property("…", as_text)
    """What a line that has been cut ends in."""
    lines_skipped = Property[int](0, int, "_fw_look_changed")
    """How many lines it leaves out at the start."""
    max_lines_visible = Property[int](-1, int, "_fw_look_changed")
    """The most lines that it shows, or -1 for all."""
    visible_characters_behavior = Property(
        VisibleCharactersBehavior.CHARS_AFTER_SHAPING, VisibleCharactersBehavior, "_fw_look_changed"
    )
    """With CHARS_BEFORE_SHAPING, its size and wrapping are those of the characters that it shows."""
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
    _fw_continued_lines: Collection[int] = ()  # those that end because they were wrapped

    # Where these properties keep their values. Measuring reads them there, since a HUD does much of it.
    _fw_uppercase: bool
    _fw_clip_text: bool
    _fw_autowrap_mode: AutowrapMode
    _fw_text_overrun_behavior: OverrunBehavior
    _fw_lines_skipped: int
    _fw_max_lines_visible: int

    @property
    def visible_characters(self) -> int:
        """How many characters it draws, or -1 for all. By default, its size and wrapping stay the same."""
        part = self._fw_revealed_part
        return part if isinstance(part, int) else int(part * len(self.text))

    @visible_characters.setter
    def visible_characters(self, count: int) -> None:
        self._fw_reveal(int(count))

    @property
    def visible_ratio(self) -> float:
        """`visible_characters` as a fraction of the text. Tween it from 0 to 1 for a typewriter."""
        part = self._fw_revealed_part
        if isinstance(part, float):
            return part
        return min(part / len(self.text), 1.0) if part >= 0 and self.text else 1.0

    @visible_ratio.setter
    def visible_ratio(self, ratio: float) -> None:
        self._fw_reveal(-1 if ratio >= 1 else max(checked("visible_ratio", ratio, not_nan), 0.0))

    def get_total_character_count(self) -> int:
        """The length of its text."""
        return len(self.text)

    def get_lines(self) -> list[str]:
        """Its text as it is shown, after wrapping."""
        self._fw_layout.require()
        return list(self._fw_shown_lines or self._fw_break_lines())

    def get_line_count(self) -> int:
        """How many lines its text has, after wrapping."""
        return len(self.get_lines())

    def get_visible_line_count(self) -> int:
        """How many of those it draws."""
        return len(self._fw_drawn_lines(self.get_line_count(), self._fw_label_style or self._fw_read_style()))

    def get_line_height(self) -> float:
        """The height of one line, without the spacing between lines."""
        return (self._fw_label_style or self._fw_read_style()).line_height

    def _fw_read_style(self) -> LabelStyle:
        settings, look = self.label_settings, self._fw_look
        style = self._fw_label_style = LabelStyle.of(look if settings is None else settings._fw_over(look))
        return style

    def _fw_reveal(self, part: int | float) -> None:
        self._fw_revealed_part = part
        if self.visible_characters_behavior:
            self.queue_redraw()
        else:
            self._fw_text_changed()

    def _fw_break_lines(self) -> list[str]:
        text = self.text
        if self._fw_revealed_part >= 0 and not self.visible_characters_behavior:
            text = text[: self.visible_characters]
        lines = lines_of(text.upper() if self._fw_uppercase else text)
        if self._fw_autowrap_mode:
            look, self._fw_wrapped_at = (self._fw_label_style or self._fw_read_style()).look, self._fw_layout.width
            room, self._fw_continued_lines = self._fw_wrapped_at - look.margins.x, ()
            if room > 1 or (room > 0 and look.is_godot):  # until it is given a width, it asks for the least height
                paragraphs, lines, continued = lines, [], set[int]()
                for rows in (
                    wrap(each, room // 1 if look.is_godot else room, self.autowrap_mode, look) for each in paragraphs
                ):
                    continued.update(range(len(lines), len(lines) + len(rows) - 1))
                    lines += rows
                self._fw_continued_lines = continued
        self._fw_shown_lines = lines
        return lines

    def _fw_allowed_lines(self, count: int) -> range:
        lines = range(max(self._fw_lines_skipped, 0), count)
        return lines if self._fw_max_lines_visible < 0 else lines[: self._fw_max_lines_visible]

    def _fw_drawn_lines(self, count: int, style: LabelStyle) -> range:
        lines = self._fw_allowed_lines(count)
        if self._fw_autowrap_mode and self._fw_drops_lines(style) and style.line_step > 0:
            return lines[: int((ceil(self._fw_layout.height - style.extra_height)) // style.line_step)]
        return lines

    def _fw_drops_lines(self, style: LabelStyle) -> bool:
        """Whether, when it wraps, it hides the lines that do not fit instead of growing."""
        if self._fw_clip_text and style.is_godot:
            return True
        return bool(self._fw_text_overrun_behavior) and self._fw_max_lines_visible <= 0

    def _fw_ends_paragraph(self, index: int) -> bool:
        return not self._fw_autowrap_mode or index not in self._fw_continued_lines

    def _fw_height_of(self, lines: range, style: LabelStyle) -> float:
        breaks = sum(map(self._fw_ends_paragraph, lines[:-1])) if style.paragraph_spacing else 0
        return (len(lines) or 1) * style.line_step + breaks * style.paragraph_spacing + style.extra_height

    def _get_minimum_size(self) -> Vector2:
        lines, style = self._fw_shown_lines or self._fw_break_lines(), self._fw_label_style or self._fw_read_style()
        if self._fw_autowrap_mode or self._fw_clip_text or self._fw_text_overrun_behavior:
            if self._fw_autowrap_mode and self._fw_drops_lines(style):
                return style.look.margins + Vector2.ONE
            width = 1.0
        elif style.is_godot:
            width = max(map(style.look.width_of, lines)) if self.text else 1.0
        else:
            width = sum(map(style.advance_of, lines[0])) if len(lines) == 1 else max(map(style.look.width_of, lines))
        if len(lines) == 1:
            return vector(ceil(width) + style.extra_width, style.line_step + style.extra_height)
        return vector(ceil(width) + style.extra_width, self._fw_height_of(self._fw_allowed_lines(len(lines)), style))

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

    def _fw_cut_lines(self, lines: list[str], shown: range, width: float, style: LabelStyle) -> list[str]:
        """With Godot's theme `clip_text` adds no ellipsis, and leaves the cutting to `clip_contents` if that is on."""
        behavior, lines, ellipsis = self.text_overrun_behavior, list(lines), self.ellipsis_char[:1] or "…"
        if not behavior and not style.is_godot:
            behavior = OverrunBehavior.TRIM_ELLIPSIS_FORCE
        elif not behavior and not self.clip_contents:
            behavior = OverrunBehavior.TRIM_CHAR
        for index in shown:
            has_more = bool(self.autowrap_mode) and index == shown[-1] < len(lines) - 1
            lines[index] = trimmed(lines[index], width, style.look, behavior, ellipsis, has_more)
        return lines

    def _fw_wider_spaces(self, lines: list[str], index: int, width: float, style: LabelStyle) -> float:
        """The last line of a paragraph is filled only if it is also the first."""
        if self._fw_ends_paragraph(index) and not self._fw_ends_paragraph(index - 1):
            return 0.0
        spaces = lines[index].count(" ")
        return spaces and max(width - style.look.width_of(lines[index]), 0) / spaces

    def _fw_draw(self) -> None:
        layout = self._fw_layout
        layout.require()
        lines, style = self._fw_shown_lines or self._fw_break_lines(), self._fw_label_style or self._fw_read_style()
        if style.box is not None:
            style.box.draw(self, self._fw_own_rect())
        width, y, alignment = layout.width - style.extra_width, style.baseline, self.horizontal_alignment
        shown, step, look = range(len(lines)), style.line_step, style.look
        if self._fw_autowrap_mode or self._fw_lines_skipped or self._fw_max_lines_visible >= 0:
            shown = self._fw_drawn_lines(len(lines), style)
        if self.vertical_alignment:
            spare = layout.height - self._fw_height_of(shown, style)
            y += spare * share_before(self.vertical_alignment)
            if self.vertical_alignment is VerticalAlignment.FILL and len(shown) > 1:
                step += spare // (len(shown) - 1)
        if self._fw_clip_text or self._fw_text_overrun_behavior:
            lines = self._fw_cut_lines(lines, shown, width, style)
        left_to_show = -1
        if self._fw_revealed_part >= 0 and self.visible_characters_behavior:
            left_to_show = max(self.visible_characters - sum(len(each) + 1 for each in lines[: shown.start]), 0)
        for index in shown:
            line, x, wider = lines[index], style.left, 0.0
            if alignment is HorizontalAlignment.FILL:
                wider = self._fw_wider_spaces(lines, index, width, style)
            elif alignment:
                x = style.snap(x + (width - look.width_of(line)) * alignment / 2)
            if left_to_show >= 0:  # a break counts for the space or the newline that it replaces
                line, left_to_show = line[:left_to_show], max(left_to_show - len(line) - 1, 0)
            runs = runs_of(line, look, wider) if wider or look.is_spaced else ((0.0, line),)
            for dx, dy, outline, color in style.coats:
                for start, run in runs:
                    at = x + start + dx, style.snap(y) + dy
                    self.draw_string_outline(style.font, at, run, 0, -1, style.font_size, outline, color)
            y += step + (style.paragraph_spacing and style.paragraph_spacing * self._fw_ends_paragraph(index))
