"""Sets a paragraph of rich text in a width."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, groupby
from math import ceil, inf
from typing import Any, NamedTuple

from framework.canvas import Font, FontVariation
from framework.core import Rect2, Transform2D, Vector2
from framework.core.vector2 import vector
from framework.text.items import Field
from framework.text.line import Line
from framework.text.paragraph import OBJECT, InlineObject, Paragraph, Span
from framework.text.shaper import Shaper
from framework.ui.enums import AutowrapMode, HorizontalAlignment, JustificationFlag, TextDirection
from framework.ui.rich_text.content import Block, DropCap, Face, Listing, Picture, Run, Style, Table
from framework.ui.rich_text.sheet import Placed, Row, Sheet
from framework.ui.rich_text.tables import set_table, widths_of_table
from framework.ui.theme.text import share_before
from framework.ui.theme.theme import Items

_SLANTED = Transform2D(Vector2(1, 0.2), Vector2.DOWN, Vector2.ZERO)
_MOST_FACES = 256


class Settings(NamedTuple):
    """What a label chooses for all its text."""

    look: Items
    wrap: AutowrapMode
    alignment: HorizontalAlignment
    direction: TextDirection
    is_layout_rtl: bool
    language: str
    tab_size: int
    tab_stops: tuple[float, ...]
    trims: bool
    fills: JustificationFlag


class Typesetter:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.look = settings, settings.look
        self.limit: float = inf  # the serial number from which text is left out
        self.fields_of: Callable[[str], Sequence[Field]] | None = None
        self.has_widened_a_list = False
        self.shaper_of = lru_cache(_MOST_FACES)(partial(_shaper_for, settings))
        self.tab = settings.tab_size * Paragraph([Span(" ", self.shaper_of(Face()))]).width
        self.line_gap: float = self.look["line_separation"]
        self.paragraph_gap: float = self.look["paragraph_separation"]

    def set(self, block: Block, room: float) -> Sheet:
        """Its height has no gap after the last line."""
        sheet, runs, form = Sheet(), self._runs_of(block), block.format
        if not runs:
            return sheet
        marker = self._marker_of(block)
        margin = self._margin_of(block)
        things = {id(run): self._thing(run, room - margin) for run in runs if run.thing is not None}
        shaped = self._shape(block, runs, {key: each.width for key, each in things.items()})
        starts = list(accumulate((len(_spelling_of(run)) for run in runs), initial=0))
        is_rtl, cap, (cap_width, cap_height) = self._is_rtl(block, shaped), *self._cap_of(block.drop_cap, block.serial)
        alignment = self.settings.alignment if form.alignment is None else form.alignment
        share = self._share_before(block, alignment, is_rtl)
        y, start = 0.0, 0
        while not sheet.lines or start < len(shaped.text) or shaped.text[sheet.lines[-1].line.end :] == "\r":
            inset = margin + (cap_width if y < cap_height else 0)
            line, start = self._break(shaped, start, room - inset)
            is_last = start >= len(shaped.text)
            if alignment is HorizontalAlignment.FILL and room < inf and not (is_last and self._spares_last(sheet)):
                line = line.filled(room - inset, self.settings.fills)
            spare = max(room - inset - ceil(line.width), 0) if room < inf else 0
            row = Row(line, runs, starts, (0 if is_rtl else inset) + spare * share // 1, y)
            self._measure(row, sheet, things, block.newline if is_last and runs[-1] is block.newline else None)
            sheet.lines.append(row)
            sheet.width, y = max(sheet.width, inset + ceil(line.width - 1e-6)), y + row.height + self.line_gap
        sheet.height, first = max(y - self.line_gap, cap_height), sheet.lines[0]
        sheet.baseline, right = first.ascent, room if room < inf else sheet.width
        if marker is not None:
            marker.x = right - margin if is_rtl else margin - marker.line.width
            marker.ascent = first.ascent
            sheet.rows.append(marker)
        if cap is not None:
            cap.x += right - margin - cap_width if is_rtl else margin
            sheet.rows.append(cap)
        sheet.fits_any_room = len(sheet.lines) == 1 and not (alignment or is_rtl or things)
        return sheet

    def set_up_to(self, limit: float, block: Block, room: float) -> Sheet:
        """As if its text ended at a serial number."""
        self.limit = limit
        try:
            return self.set(block, room)
        finally:
            self.limit = inf

    def widths_of(self, block: Block) -> tuple[float, float]:
        """The least that it can be set in, and what it would take with no wrapping."""
        if not (runs := self._runs_of(block)):
            return 0.0, 0.0
        self._marker_of(block)
        inset = self._margin_of(block) + self._cap_of(block.drop_cap, block.serial)[1].x
        widths = {id(run): self._widths_of_thing(run) for run in runs if run.thing is not None}
        narrow, wide = (self._shape(block, runs, {key: each[n] for key, each in widths.items()}) for n in (0, 1))
        least = narrow.widest_word() if self.settings.wrap else wide.width
        return ceil(inset + least), ceil(inset + wide.width)

    def _runs_of(self, block: Block) -> list[Run]:
        runs = block.runs if block.newline is None else [*block.runs, block.newline]
        if not runs and block.drop_cap is not None:
            runs = [Run("", Style(), block.serial)]
        if runs and runs[-1].serial + len(runs[-1].text) > self.limit:
            limit = int(self.limit)
            return [run._replace(text=run.text[: limit - run.serial]) for run in runs if run.serial < limit]
        return runs

    def _shape(self, block: Block, runs: list[Run], widths: dict[int, float]) -> Paragraph:
        is_lasting = not widths and runs[-1].serial + len(runs[-1].text) < self.limit
        if is_lasting and block.shaped is not None and block.shaped[0] is self:
            return block.shaped[1]
        parts: list[Span | InlineObject] = []
        for face, same in groupby(runs, lambda run: None if run.thing else run.style.face):
            if face is None:
                parts += [InlineObject(widths[id(run)]) for run in same]
            else:
                parts.append(Span("".join(map(_spelling_of, same)), self.shaper_of(face)))
        fields = () if self.fields_of is None else self.fields_of("".join(each.text for each in parts))
        stops = block.format.tab_stops or self.settings.tab_stops or (self.tab,)
        shaped = Paragraph(parts, self._direction_of(block), stops, fields)
        block.shaped = (self, shaped) if is_lasting else None
        return shaped

    def _break(self, shaped: Paragraph, start: int, width: float) -> tuple[Line, int]:
        line, following = shaped.break_line(start, width, self.settings.wrap, self.settings.trims)
        forced = shaped.text.find("\r", start, following)
        return (line, following) if forced < 0 else (shaped.line(start, forced), forced + 1)

    def _spares_last(self, sheet: Sheet) -> bool:
        """Whether FILL leaves alone a paragraph's last line, which comes after those on a sheet."""
        flags = self.settings.fills
        is_exempt = not sheet.lines and JustificationFlag.DO_NOT_SKIP_SINGLE_LINE in flags
        return JustificationFlag.SKIP_LAST_LINE in flags and not is_exempt

    def _share_before(self, block: Block, alignment: HorizontalAlignment, is_rtl: bool) -> float:
        """Asking for right-to-left swaps the sides. Text that only turns out to run that way obeys a chosen side."""
        is_chosen = alignment is HorizontalAlignment.RIGHT or block.format.alignment is HorizontalAlignment.LEFT
        swaps = is_rtl and bool(self._direction_of(block) or self.settings.is_layout_rtl or not is_chosen)
        return abs(swaps - share_before(alignment))

    def _direction_of(self, block: Block) -> TextDirection:
        return self.settings.direction if block.format.direction is None else block.format.direction

    def _is_rtl(self, block: Block, shaped: Paragraph) -> bool:
        """Whether it starts on the right. In Godot, text that only turns out to run that way does not."""
        if (direction := self._direction_of(block)) or self.look.is_godot:
            return direction is TextDirection.RTL
        return shaped.is_rtl or self.settings.is_layout_rtl

    def _measure(self, row: Row, sheet: Sheet, things: dict[int, Sheet], newline: Run | None) -> None:
        """Gives a row its height, and puts it and what stands in it on the sheet."""
        ascent, descent = row.line.ascent, row.line.descent
        if newline is not None:
            face = self.shaper_of(newline.style.face).first
            ascent, descent = max(ascent, face.ascent), max(descent, face.descent)
        standing = [(piece, things[id(piece.run)]) for piece in row.pieces if piece.run.thing] if things else []
        tops = [_top_of(piece.run.thing, inner, ascent, descent) for piece, inner in standing]
        for top, (_, inner) in zip(tops, standing, strict=True):
            ascent, descent = max(ascent, -top), max(descent, top + inner.height)
        row.ascent, row.height = round(ascent), ceil(ascent + descent - 1e-6)
        sheet.rows.append(row)
        for top, (piece, inner) in zip(tops, standing, strict=True):
            sheet.take(inner, vector(row.x + piece.ranges[0][0], row.top + ascent + top).round())

    def _margin_of(self, block: Block) -> float:
        listing = block.format.listing
        return int(block.format.indent * self.tab) + (0 if listing is None else ceil(listing.widest[1]))

    def _marker_of(self, block: Block) -> Row | None:
        """It has the font and the colour of its item's first letter, and makes its list wide enough for it."""
        listing: Listing | None = block.format.listing
        if listing is None:
            return None
        first = self._runs_of(block)[0].style
        is_rtl = self._is_rtl(block, Paragraph([Span(self._runs_of(block)[0].text, self.shaper_of(first.face))]))
        row = self._ornament(block.marker + " ", Style(first.face, first.color), block.serial, is_rtl)
        if listing.widest[0] is not self or row.line.width > listing.widest[1]:
            self.has_widened_a_list |= listing.widest[0] is self
            listing.widest = self, row.line.width
        return row

    def _cap_of(self, cap: DropCap | None, serial: int) -> tuple[Row | None, Vector2]:
        """With the room that it takes."""
        if cap is None:
            return None, Vector2.ZERO
        row, (left, top, right, bottom) = self._ornament(cap.text, cap.style, serial, False), cap.margins
        row.x, row.top = left, top
        return row, vector(ceil(left + row.line.width + right), top + row.height + bottom).max(Vector2.ZERO)

    def _ornament(self, text: str, style: Style, serial: int, is_rtl: bool) -> Row:
        line = Paragraph([Span(text, self.shaper_of(style.face))], TextDirection(1 + is_rtl)).line()
        row = Row(line, [Run(text, style, serial)], (0, len(text)), 0, 0)
        row.ascent, row.height, row.is_ornament = round(line.ascent), ceil(line.ascent + line.descent), True
        return row

    def _thing(self, run: Run, room: float) -> Sheet:
        if isinstance(run.thing, Table):
            return set_table(run.thing, room, self)
        assert run.thing is not None
        sheet, (size, rect) = Sheet(), _fit(run.thing, room if room < inf else 0)
        sheet.width, sheet.height = size
        sheet.baseline, sheet.pictures = size.y, [Placed(rect, run.thing, run)]
        return sheet

    def _widths_of_thing(self, run: Run) -> tuple[float, float]:
        if isinstance(run.thing, Table):
            return widths_of_table(run.thing, self)
        return (width := self._thing(run, inf).width), width


def _spelling_of(run: Run) -> str:
    return OBJECT if run.thing else "" if run.text == "\n" else run.text


def _top_of(thing: Any, inner: Sheet, ascent: float, descent: float) -> float:
    """From the baseline. An alignment names a point of the thing, and one of the text."""
    on_text, on_thing = divmod(int(thing.alignment), 4)
    points: tuple[float, ...] = -ascent, (descent - ascent) / 2, 0, descent
    return points[on_text] - (0, inner.height / 2, inner.height, inner.baseline)[on_thing]


def _fit(picture: Picture, room: float) -> tuple[Vector2, Rect2]:
    """The room that it takes, and where in that it is drawn."""
    natural = Vector2.ONE if picture.texture is None else picture.region.size.abs() or picture.texture.get_size()
    width = picture.width * (room / 100 if picture.width_in_percent else 1)
    height = picture.height * (room / 100 if picture.height_in_percent else 1)
    if not (width and height) and picture.texture is not None:
        scale = width / (natural.x or 1) or height / (natural.y or 1) or 1
        width, height = natural * scale
    size = vector(width, height).floor()
    drawn = size.min(natural) if picture.pad else size
    return size, Rect2(((size - drawn) / 2).floor(), drawn)


def _shaper_for(settings: Settings, face: Face) -> Shaper:
    """In Godot's theme each font stands alone. In ours, those that are not set follow the normal one."""
    look, role = settings.look, face.role
    plain = look["font"] if look.is_godot else look["normal_font"] or look["font"]
    font = face.font or look[f"{role}_font"] or _emphasised(plain, "bold" in role, "italics" in role, look.is_godot)
    if face.variation:
        font = FontVariation(font, **{name: dict(v) if "opentype" in name else v for name, v in face.variation})
    size = (
        face.size or look[f"{role}_font_size"] or (not look.is_godot and look["normal_font_size"]) or look["font_size"]
    )
    return look.shaper_of(font, size, face.language or settings.language)


def _emphasised(font: Font, is_bold: bool, is_italic: bool, is_godot: bool) -> Font:
    if font._fw_stack == Font.default()._fw_stack:
        return Font.default(is_bold, is_italic)
    if not (is_bold or is_italic):
        return font
    thicker, slant = (1.2 if is_godot else 0.8) * is_bold, _SLANTED if is_italic else Transform2D.IDENTITY
    return FontVariation(font, variation_embolden=thicker, variation_transform=slant)
