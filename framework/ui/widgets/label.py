"""`Label`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from math import ceil, inf
from typing import Any
from weakref import proxy

from framework.canvas.text import draw_strip
from framework.core import Color, Property, Rect2, Vector2
from framework.core.color import as_color
from framework.core.conversions import checked, none_or, not_nan, not_negative
from framework.core.vector2 import vector
from framework.text.block import Block, Row
from framework.text.boundaries import cut
from framework.text.enums import FILLS, TRIMS
from framework.text.glyphs import Strip
from framework.text.line import Line
from framework.text.strings import trims_by
from framework.text.strips import Strips
from framework.ui.control.control import Control
from framework.ui.control.theming import theme_item
from framework.ui.enums import (
    AutowrapMode,
    HorizontalAlignment,
    JustificationFlag,
    LineBreakFlag,
    OverrunBehavior,
    SizeFlags,
    StructuredTextParser,
    TextDirection,
    VerticalAlignment,
    VisibleCharactersBehavior,
)
from framework.ui.theme.label_style import LabelSettings, LabelStyle
from framework.ui.theme.text import as_text, share_before
from framework.ui.theme.typesetting import fields_of, strips_of
from framework.ui.widgets.typewriter import revealed

FILLS_ALL_BUT_THE_LAST = FILLS | JustificationFlag.SKIP_LAST_LINE | JustificationFlag.DO_NOT_SKIP_SINGLE_LINE


def _as_tab_stops(stops: Iterable[float]) -> tuple[float, ...]:
    return tuple(map(not_negative, stops))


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
    autowrap_trim_flags = Property(TRIMS, LineBreakFlag, "_fw_look_changed")
    """With none of its TRIM flags, the spaces at a break stay on their lines."""
    justification_flags = Property(FILLS_ALL_BUT_THE_LAST, JustificationFlag)
    """How FILL widens its lines. By default it leaves the last of a paragraph, unless that is also the first."""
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
    tab_stops = Property[tuple[float, ...]]((), _as_tab_stops, "_fw_look_changed")
    """The distance from each tab stop to the next; they repeat. With none, it is four spaces."""
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way its text runs, where that is mixed."""
    language = Property("", as_text, "_fw_look_changed")
    """A code such as "ja", which chooses the forms of letters and the breaks of lines. Empty is the game's locale."""
    structured_text_bidi_override = Property(StructuredTextParser.DEFAULT, StructuredTextParser, "_fw_look_changed")
    """Keeps the parts of a path, an address or a list in order. CUSTOM asks `_structured_text_parser`."""
    structured_text_bidi_override_options = Property[tuple[Any, ...]]((), tuple, "_fw_look_changed")
    """For a LIST, its separator."""
    label_settings = Property[LabelSettings | None](None, none_or(LabelSettings), "_fw_look_changed")
    """A font, colours, outline and shadow that several labels can share. They come before any theme's."""
    font_size: float = theme_item("font_size", float, "The size of its text.")
    font_color: Color = theme_item("font_color", as_color, "The colour of its text.")

    _fw_size_flags_vertical = SizeFlags.SHRINK_CENTER
    _fw_derived = ("font_size", "font_color")
    _fw_wrapped_at = 0.0
    _fw_revealed_part: int | float = -1  # a count or a ratio, whichever was set last
    _fw_label_style: LabelStyle | None = None
    _fw_strips: Strips  # set with the style
    _fw_is_plain = False  # likewise: whether its text is neither cut nor altered
    _fw_known_strip: Strip | None = None
    _fw_known_block: Block | None = None
    _fw_known_rows: list[Row] | None = None

    @property
    def visible_characters(self) -> int:
        """How many characters it draws, or -1 for all. By default, its size and wrapping stay the same."""
        part = self._fw_revealed_part
        return part if isinstance(part, int) else int(part * self.get_total_character_count())

    @visible_characters.setter
    def visible_characters(self, count: int) -> None:
        self._fw_reveal(int(count))

    @property
    def visible_ratio(self) -> float:
        """`visible_characters` as a fraction of the text. Tween it from 0 to 1 for a typewriter."""
        part = self._fw_revealed_part
        if isinstance(part, float):
            return part
        count = self.get_total_character_count()
        return min(part / count, 1.0) if part >= 0 and count else 1.0

    @visible_ratio.setter
    def visible_ratio(self, ratio: float) -> None:
        self._fw_reveal(-1 if ratio >= 1 else max(checked("visible_ratio", ratio, not_nan), 0.0))

    def get_total_character_count(self) -> int:
        """The length of its text, once that is translated."""
        return len(self.atr(self.text))

    def get_lines(self) -> list[str]:
        """Its text as it is shown, after wrapping."""
        self._fw_layout.require()
        return [row.text for row in self._fw_rows()]

    def get_line_count(self) -> int:
        """How many lines its text has, after wrapping."""
        self._fw_layout.require()
        return len(self._fw_rows())

    def get_visible_line_count(self) -> int:
        """How many of those it draws."""
        self._fw_layout.require()
        return len(self._fw_drawn_rows())

    def get_line_height(self, line: int = -1) -> float:
        """The height of a line or, by default, of the highest, without the spacing between lines."""
        self._fw_layout.require()
        rows = self._fw_rows()
        return max(self._fw_style().height_of(row.shape) for row in ([rows[line]] if 0 <= line < len(rows) else rows))

    def get_character_bounds(self, pos: int) -> Rect2:
        """Where the letter or ligature with this character is. It is empty if that is not shown."""
        self._fw_layout.require()
        for row, x, top in self._fw_placed_rows():
            for start, end, left, right in self._fw_block().line_of(row).clusters():
                if start <= pos - row.offset < end:
                    return Rect2(x + left, top, right - left, self._fw_style().height_of(row.shape))
        return Rect2(0, 0, 0, 0)

    # Measuring

    def _fw_style(self) -> LabelStyle:
        if self._fw_label_style is None:
            settings, look = self.label_settings, self._fw_look
            style = LabelStyle.of(look if settings is None else settings._fw_over(look))
            self._fw_strips, self._fw_label_style = strips_of(self, style.look), style
            is_cut = self.clip_text or self.text_overrun_behavior or self.lines_skipped or not self.max_lines_visible
            is_altered = self.uppercase or self.structured_text_bidi_override or self._fw_revealed_part >= 0
            self._fw_is_plain = not (is_cut or is_altered)
        return self._fw_label_style

    def _fw_plain_strip(self) -> Strip | None:
        """The short cut for a HUD's labels, which are one line each and change often."""
        is_due = self._fw_known_strip is None and self._fw_is_plain and not self.autowrap_mode
        if is_due and (text := self.atr(self.text)).isprintable():
            self._fw_known_strip = self._fw_strips[text]
        return self._fw_known_strip

    def _fw_block(self) -> Block:
        if self._fw_known_block is None:
            self._fw_style()
            text = self.atr(self.text)
            if self._fw_revealed_part >= 0 and not self.visible_characters_behavior:
                text = cut(text, self.visible_characters)
            fields = partial(fields_of, proxy(self)) if self.structured_text_bidi_override else None
            self._fw_known_block = Block(
                text.upper() if self.uppercase else text, self._fw_strips, self.tab_stops, fields
            )
        return self._fw_known_block

    def _fw_wrapping_width(self, style: LabelStyle) -> float:
        """Until it is given a width it has no limit, and so asks for the least height."""
        self._fw_wrapped_at = self._fw_layout.width
        room = self._fw_wrapped_at - style.extra_width
        if style.is_godot:
            return room // 1 if room > 0 else inf
        return room if room > 1 else inf

    def _fw_rows(self) -> list[Row]:
        if self._fw_known_rows is None:
            width = self._fw_wrapping_width(self._fw_style())
            mode = self.autowrap_mode if width < inf else AutowrapMode.OFF
            self._fw_known_rows = self._fw_block().rows(width, mode, trims_by(self.autowrap_trim_flags))
        return self._fw_known_rows

    def _fw_allowed_rows(self) -> list[Row]:
        rows = self._fw_rows()[max(self.lines_skipped, 0) :]
        return rows if self.max_lines_visible < 0 else rows[: self.max_lines_visible]

    def _fw_drawn_rows(self) -> list[Row]:
        rows, style = self._fw_allowed_rows(), self._fw_style()
        if self._fw_drops_lines(style):
            room = ceil(self._fw_layout.height - style.extra_height + style.line_spacing)
            bottoms = accumulate(style.height_of(row.shape) + style.line_spacing for row in rows)
            return rows[: sum(bottom <= room for bottom in bottoms)]
        return rows

    def _fw_drops_lines(self, style: LabelStyle) -> bool:
        """Whether it wraps, and hides the lines that do not fit instead of growing."""
        is_trimmed = self.text_overrun_behavior and self.max_lines_visible <= 0
        return bool(self.autowrap_mode and (is_trimmed or (self.clip_text and style.is_godot)))

    def _fw_fits_one_line(self, style: LabelStyle) -> bool:
        """The short cut for a log's wrapped labels, most of which are never drawn."""
        return self._fw_strips.surely_fits(self.atr(self.text), self._fw_wrapping_width(style))

    def _fw_height_of(self, rows: list[Row], style: LabelStyle) -> float:
        gaps = sum([style.line_spacing + style.paragraph_spacing * row.ends_paragraph for row in rows[:-1]])
        return (sum([style.height_of(row.shape) for row in rows]) or style.line_height) + gaps + style.extra_height

    def _get_minimum_size(self) -> Vector2:
        style = self._fw_label_style or self._fw_style()
        if (strip := self._fw_plain_strip()) is not None:
            width = ceil(strip.width) or style.is_godot
            height = style.line_height if len(strip.glyphs) < 2 else style.height_of(strip)
            return vector(width + style.extra_width, height + style.extra_height)
        if self.autowrap_mode and self._fw_is_plain and self._fw_fits_one_line(style):
            return vector(1 + style.extra_width, style.line_height + style.extra_height)
        if self._fw_drops_lines(style):
            self._fw_rows()
            return style.look.margins + Vector2.ONE
        is_free = (
            self.autowrap_mode or self.clip_text or self.text_overrun_behavior or (style.is_godot and not self.text)
        )
        width = 1 if is_free else ceil(max([row.shape.width for row in self._fw_rows()]))
        return vector(width + style.extra_width, self._fw_height_of(self._fw_allowed_rows(), style))

    def _fw_reveal(self, part: int | float) -> None:
        was_whole, self._fw_revealed_part = self._fw_revealed_part < 0, part
        if was_whole != (part < 0):
            self._fw_look_changed()
        elif self.visible_characters_behavior:
            self.queue_redraw()
        else:
            self._fw_text_changed()

    def _fw_text_changed(self) -> None:
        self._fw_known_strip = self._fw_known_block = None
        self._fw_measure_again()

    def _fw_measure_again(self) -> None:
        """A counter's digits are all as wide as each other, so new text often leaves the layout as it is."""
        layout = self._fw_layout
        before, layout.needed, self._fw_known_rows = layout.needed, None, None
        if before is None or self.get_combined_minimum_size() != before:
            layout.mark_stale()
        self.queue_redraw()

    def _fw_look_changed(self) -> None:
        self._fw_label_style = self._fw_known_strip = self._fw_known_block = self._fw_known_rows = None
        super()._fw_look_changed()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.autowrap_mode and self._fw_layout.width != self._fw_wrapped_at:
            self._fw_measure_again()

    # Drawing

    def _fw_overrun(self, style: LabelStyle) -> OverrunBehavior:
        """With Godot's theme `clip_text` adds no ellipsis, and leaves the cutting to `clip_contents` if that is on."""
        if self.text_overrun_behavior or not self.clip_text or (style.is_godot and self.clip_contents):
            return self.text_overrun_behavior
        return OverrunBehavior.TRIM_CHAR if style.is_godot else OverrunBehavior.TRIM_ELLIPSIS_FORCE

    def _fw_left_of(self, line: Strip | Line, style: LabelStyle) -> float:
        alignment = self.horizontal_alignment
        if alignment is HorizontalAlignment.FILL:
            share = float(line.is_rtl and bool(self.autowrap_mode))
        else:
            share = 1 - alignment / 2 if self._fw_layout.is_rtl else alignment / 2
        if not share:
            return style.left
        spare = self._fw_layout.width - style.extra_width - (ceil(line.width) if style.is_godot else line.width)
        return style.snap(style.left + spare * share)

    def _fw_placed_rows(self) -> list[tuple[Row, float, float]]:
        """Each that is drawn, cut or filled, with its left and its top."""
        style, block, rows = self._fw_style(), self._fw_block(), self._fw_drawn_rows()
        width, spare = (
            self._fw_layout.width - style.extra_width,
            self._fw_layout.height - self._fw_height_of(rows, style),
        )
        y, gap = style.top + spare * share_before(self.vertical_alignment), style.line_spacing
        if self.vertical_alignment is VerticalAlignment.FILL and len(rows) > 1:
            gap += spare // (len(rows) - 1)
        overrun, placed = self._fw_overrun(style), []
        for row in rows:
            has_more = bool(self.autowrap_mode) and row is rows[-1] and row is not self._fw_rows()[-1]
            row = block.trimmed(row, width, overrun, self.ellipsis_char[:1] or "…", has_more)
            if self.horizontal_alignment is HorizontalAlignment.FILL:
                row = block.filled(row, width, self.justification_flags)
            placed.append((row, self._fw_left_of(row.shape, style), y))
            y += style.height_of(row.shape) + gap + style.paragraph_spacing * row.ends_paragraph
        return placed

    def _fw_draw(self) -> None:
        layout = self._fw_layout
        layout.require()
        style = self._fw_label_style or self._fw_style()
        if style.box is not None:
            style.box.draw(self, self._fw_own_rect())
        if (strip := self._fw_plain_strip()) is not None and self.horizontal_alignment is not HorizontalAlignment.FILL:
            y = style.top + style.baseline_of(strip)
            if self.vertical_alignment:
                y += (layout.height - style.extra_height - style.height_of(strip)) * share_before(
                    self.vertical_alignment
                )
            lines = [(strip, self._fw_left_of(strip, style), y)]
        else:
            placed = self._fw_placed_rows()
            strips = revealed(self, self._fw_block(), [row for row, _, _ in placed])
            lines = [(strip, x, y + style.baseline_of(strip)) for strip, (_, x, y) in zip(strips, placed, strict=True)]
        for dx, dy, outline, color in style.coats:
            for strip, x, y in lines:
                draw_strip(self, strip, x + dx, style.snap(y) + dy, color, outline)
