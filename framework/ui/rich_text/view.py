"""Keeps a `RichTextLabel`'s page laid out at its width, and scrolls and draws it."""

from __future__ import annotations

from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from framework.core import Rect2, Vector2
from framework.core.vector2 import vector
from framework.text.strings import trims_by
from framework.ui.enums import ScrollMode, VerticalAlignment
from framework.ui.rich_text.content import Passage
from framework.ui.rich_text.page import Page
from framework.ui.rich_text.painter import Painted, Painter
from framework.ui.rich_text.sheet import Sheet
from framework.ui.rich_text.typesetter import Settings, Typesetter
from framework.ui.theme.text import share_before
from framework.ui.theme.typesetting import direction_of, fields_of

if TYPE_CHECKING:
    from framework.ui.rich_text.label import RichTextLabel


class View:
    def __init__(self, label: RichTextLabel) -> None:
        self._state: Any = label._fw  # which lets go of the label when that is freed, so there is no cycle
        self.setter: Typesetter | None = None  # None once the look has changed
        self.has_bar = False
        self.is_at_end = True
        self._painted: Painted = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.label,)

    @property
    def label(self) -> RichTextLabel:
        return self._state.node  # type: ignore[no-any-return]

    @property
    def limit(self) -> float:
        """The serial number of the first code point that the typewriter has not reached."""
        count = self.label.visible_characters
        return inf if count < 0 else self.label._fw_page.serial_of_letter(count)

    def width(self, has_bar: bool) -> float:
        """Until the label is given one, nothing wraps."""
        label = self.label
        gutter = label._fw_bars.thickness(1) + label._fw_look["bar_separation"] if has_bar else 0
        width = (label._fw_layout.width - label._fw_look.margins.x - gutter) // 1
        return width if width > 1 else inf

    def lay_out(self, has_bar: bool) -> Page:
        label, page = self.label, self.label._fw_page
        if self.setter is None:
            paragraphs = label.autowrap_mode, label.horizontal_alignment, direction_of(label), label.is_layout_rtl()
            language, tabs = label.language or label._fw_locale, (label.tab_size, label.tab_stops)
            flags = trims_by(label.autowrap_trim_flags), label.justification_flags
            self.setter = Typesetter(Settings(label._fw_look, *paragraphs, language, *tabs, *flags))
            self.setter.fields_of = partial(fields_of, label) if label.structured_text_bidi_override else None
        page.lay_out(self.setter, self.width(has_bar))
        return page

    def settled(self) -> Page:
        self.label._fw_bars._fw_layout.require()
        return self.lay_out(self.has_bar)

    def arrange(self) -> None:
        """It starts from its last guess at whether there is a bar, since a long text is slow to wrap twice."""
        label, bars, look = self.label, self.label._fw_bars, self.label._fw_look
        room, can_have_bar = look["normal"].get_content_rect(label.size), label.scroll_active and not label.fit_content
        self.has_bar = can_have_bar and (self.has_bar or label.get_paragraph_count() > room.size.y)
        page = self.lay_out(self.has_bar)
        if self.has_bar and page.height <= room.size.y:
            self.has_bar = self.lay_out(False).height > room.size.y  # a picture that fills the width is now taller
        else:
            self.has_bar = can_have_bar and page.height > room.size.y
        self.lay_out(self.has_bar)
        wanted = bars.offset.y - page.take_removed_height()
        follows = label.scroll_following and self.is_at_end
        mode = ScrollMode.SHOW_ALWAYS if self.has_bar else ScrollMode.SHOW_NEVER
        bars.arrange(room, vector(0, page.height), (ScrollMode.DISABLED, mode), look["bar_separation"])
        self.scroll_to(inf if follows else wanted)
        if label.scroll_following_visible_characters and self.limit < inf:
            self.reveal(max(int(self.limit) - 1, 0))

    def scroll_to(self, y: float) -> None:
        self.label._fw_bars.offset = vector(0, y)
        self.scrolled()

    def scrolled(self) -> None:
        if not self._state.is_freed:  # by a listener of the bar
            bar = self.label._fw_bars.vertical
            self.is_at_end = bar.value >= bar.max_value - bar.page - 1

    def reveal(self, serial: int) -> None:
        page = self.settled()
        top, bottom = page.span_of_line(page.line_of_serial(serial))
        self.label._fw_bars.reveal(Rect2(0, top, 0, bottom - top))

    def shown(self) -> list[tuple[Sheet, Vector2]]:
        """The paragraphs in view, with the corner of each."""
        page, bars, alignment = self.settled(), self.label._fw_bars, self.label.vertical_alignment
        (x, y), height, top = bars.view.position, bars.view.size.y, bars.offset.y
        spare = max(height - page.height, 0)
        spread = spare / max(page.line_count - 1, 1) if alignment is VerticalAlignment.FILL else 0
        y += spare * share_before(alignment) - top
        return [
            (
                self._typed(passage, sheet),
                vector(x, y + page.top_of(passage) + spread * page.first_line_of(passage)).round(),
            )
            for passage, sheet in page.between(top, top + height - 1)
        ]

    def rows_shown(self) -> list[tuple[Sheet, Rect2]]:
        """The room of each line in view, as far as the typewriter has come."""
        found, shown, limit, view = [], self.shown(), self.limit, self.label._fw_bars.view
        for sheet, corner in shown:
            for row in sheet.lines:
                rect = Rect2(corner + vector(row.x, row.top), vector(row.line.width, row.height))
                if (
                    row.serial_of(row.line.start) < limit
                    and view.position.y - row.height < rect.position.y < view.end.y
                ):
                    found.append((sheet, rect))
        return found

    def _typed(self, passage: Passage, sheet: Sheet) -> Sheet:
        """With CHARS_BEFORE_SHAPING, the paragraph that is being typed wraps as what there is of it."""
        limit = inf if self.label.visible_characters_behavior else self.limit
        if self.setter is None or limit == inf or not 0 < limit - passage.serial < sum(map(len, passage.parts)):
            return sheet
        return self.setter.set_up_to(limit, passage.block, self.label._fw_page.room)

    def paint(self) -> None:
        label, shown = self.label, self.shown()
        look, reader, rect = label._fw_look, label._fw_reader, label._fw_own_rect()
        look["normal"].draw(label, rect)
        painter = Painter(label, look, label._fw_bars.view, self._painted)
        painter.limit, painter.selection, painter.now = self.limit, reader.selection, label._fw_document.now
        painter.underlines_links, painter.underlines_hints = label.meta_underlined, label.hint_underlined
        painter.lit_link = reader.lit
        for sheet, corner in shown:
            painter.paint(sheet, corner)
        self._painted = painter.painted
        if not label._fw_shows_focus():
            return
        inside = rect.grow(-2 * (look.is_godot and label.clip_contents))  # Godot's ring is outside, and so clipped
        for ring in reader.rects_of(reader.chosen[0]) if reader.chosen else [inside]:
            label._fw_draw_focus(ring.grow_individual(3, 1, 3, 1).intersection(inside))
