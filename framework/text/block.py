"""Text of several paragraphs in one font, as labels, buttons and `draw_multiline_string` show it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from framework.text.enums import AutowrapMode, JustificationFlag, OverrunBehavior, TextDirection
from framework.text.glyphs import Strip
from framework.text.items import Field
from framework.text.line import Line
from framework.text.paragraph import Paragraph, Span
from framework.text.strips import Strips, strips_for
from framework.text.trimming import trim

_SKIPS = JustificationFlag.SKIP_LAST_LINE | JustificationFlag.SKIP_LAST_LINE_WITH_VISIBLE_CHARS
_new = tuple.__new__
_LINE_BREAK = re.compile("(\r\n|[\n\r\v\f\x85\u2028\u2029])")


class Row(NamedTuple):
    text: str
    offset: int
    """Where its paragraph starts in the block."""
    shape: Strip | Line
    """Only a row that needs more than measuring and drawing whole has a `Line`."""
    ends_paragraph: bool = True

    @property
    def strip(self) -> Strip:
        return self.shape.whole if isinstance(self.shape, Line) else self.shape


class Block:
    """Its paragraphs are shaped once, however often it is wrapped."""

    def __init__(
        self,
        text: str,
        strips: Strips,
        tab_stops: Sequence[float] = (),
        fields_of: Callable[[str], Sequence[Field]] | None = None,
    ) -> None:
        self.text, self._strips, self._fields_of = text, strips, fields_of
        has_columns = not tab_stops and "\t" in text and len(strips.shaper.tab) > 1
        self._tab_stops = [strips["\t"].width] if has_columns else tab_stops
        self._paragraphs: dict[str, Paragraph] = {}

    def rows(self, width: float = 0, mode: AutowrapMode = AutowrapMode.OFF, trims: bool = True) -> list[Row]:
        parts, rows, offset = [self.text] if self.text.isprintable() else _LINE_BREAK.split(self.text), [], 0
        for text, gap in zip(parts[::2], [*parts[1::2], ""], strict=True):
            may_wrap = mode and not self._strips.is_likely_to_fit(text, width)
            is_plain = not (self._fields_of or "\t" in text or may_wrap)
            if is_plain and ((strip := self._strips[text]).width <= width or not mode):
                rows.append(Row(text, offset, strip))
            else:
                lines = self._paragraph(text).wrap(width, mode, trims)
                rows += [_new(Row, (text[line.start : line.end], offset, line, line is lines[-1])) for line in lines]
            offset += len(text) + len(gap)
        return rows

    def line_of(self, row: Row) -> Line:
        return row.shape if isinstance(row.shape, Line) else self._paragraph(row.text).line()

    def trimmed(
        self, row: Row, width: float, behavior: OverrunBehavior, ellipsis: str = "…", has_more: bool = False
    ) -> Row:
        if not behavior or (row.shape.width <= width and not has_more):
            return row
        strips = strips_for(self._strips.shaper, TextDirection.RTL if row.shape.is_rtl else TextDirection.LTR)
        text = trim(row.text, width, strips, behavior, ellipsis, has_more)
        start = row.shape.start if isinstance(row.shape, Line) else 0
        return row if text == row.text else Row(text, row.offset + start, strips[text], row.ends_paragraph)

    def filled(self, row: Row, width: float, flags: JustificationFlag) -> Row:
        line = self.line_of(row)
        is_spared = not line.start and JustificationFlag.DO_NOT_SKIP_SINGLE_LINE in flags
        is_skipped = row.ends_paragraph and flags & _SKIPS and not is_spared
        return row if is_skipped else row._replace(shape=line.filled(width, flags))

    def _paragraph(self, text: str) -> Paragraph:
        if text not in self._paragraphs:
            strips, fields = self._strips, self._fields_of(text) if self._fields_of else ()
            if fields or "\t" in text:
                self._paragraphs[text] = Paragraph(
                    [Span(text, strips.shaper)], strips.direction, self._tab_stops, fields
                )
            else:
                self._paragraphs[text] = strips.paragraph(text)
        return self._paragraphs[text]
