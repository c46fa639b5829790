"""Draws rich text that has been laid out."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from framework.canvas import CanvasItem
from framework.canvas.drawing import drawing_of
from framework.canvas.quads import Command
from framework.canvas.text import draw_strip
from framework.core import Color, Rect2, Vector2
from framework.text.glyphs import Strip
from framework.ui.enums import MetaUnderline
from framework.ui.rich_text.content import Link, Style
from framework.ui.rich_text.letters import Letters
from framework.ui.rich_text.sheet import Piece, Placed, Row, Sheet
from framework.ui.theme.theme import Items

_DOT = 2.0


class Ink(NamedTuple):
    """Glyphs with their place and colour."""

    strip: Strip
    x: float
    y: float
    color: Color

    def draw(self, item: CanvasItem, coat: Color | None, outline: float, dx: float = 0.0, dy: float = 0.0) -> None:
        """A `coat` is a colour in place of its own."""
        color = self.color if coat is None else coat.with_alpha(coat.a * self.color.a)
        draw_strip(item, self.strip, self.x + dx, self.y + dy, color, outline)


Inks = list[tuple[Ink | Letters, Style]]
Painted = dict[tuple[object, ...], list[Command]]
"""What was drawn of each row, by all that decided it."""


class Painter:
    """Set what differs from these defaults, and then `paint` each sheet."""

    limit: float = inf  # the serial number from which nothing shows
    selection = 0, 0
    now = 0.0
    lit_link: Link | None = None
    underlines_links = underlines_hints = True

    def __init__(self, item: CanvasItem, look: Items, view: Rect2, earlier: Painted) -> None:
        self.painted: Painted = {}
        self._earlier = earlier
        self.item, self.look, self.top, self.bottom = item, look, view.position.y, view.end.y
        self.color: Color = look["default_color"] or look["font_color"]
        self.link_color: Color = look["link_color"] if look["link_color"].a else self.color
        self.selected_color: Color | None = lit if (lit := look["font_selected_color"]) and lit.a else None

    def paint(self, sheet: Sheet, corner: Vector2) -> None:
        for rect, fill, border, serial in sheet.boxes:
            if serial < self.limit and self._shows(corner.y + rect.position.y, rect.size.y) and (fill.a or border.a):
                box = Rect2(rect.position + corner, rect.size + Vector2.ONE * bool(border.a))  # neighbours share one
                self.item.draw_rounded_rect(box, fill, 0, bool(border.a), border)
        for placed in sheet.pictures:
            if placed.run.serial < self.limit and self._shows(corner.y + placed.rect.position.y, placed.rect.size.y):
                self._picture(placed, Rect2(placed.rect.position + corner, placed.rect.size))
        for row in sheet.rows:
            if self._shows(corner.y + row.top, row.height):
                (self._row if row.has_effects else self._still_row)(row, corner.x + row.x, corner.y + row.top)

    def _still_row(self, row: Row, x: float, top: float) -> None:
        """A typewriter changes one row in a frame, so the others are copied from the last painting."""
        drawing, (first, last) = drawing_of(self.item), row.serials
        marks = self.selection, self.lit_link, self.underlines_links, self.underlines_hints
        key = row, x, top, min(max(self.limit, first), last), marks
        if (commands := self._earlier.get(key)) is None:
            count = len(drawing)
            self._row(row, x, top)
            commands = drawing[count:]
        else:
            drawing += commands
        self.painted[key] = commands

    def _shows(self, top: float, height: float) -> bool:
        return top < self.bottom and top + height >= self.top

    def _picture(self, placed: Placed, rect: Rect2) -> None:
        picture = placed.picture
        if picture.texture is None:
            self.item.draw_rect(rect, picture.color)
        elif picture.region.has_area():
            self.item.draw_texture_rect_region(picture.texture, rect, picture.region, picture.color)
        else:
            self.item.draw_texture_rect(picture.texture, rect, False, picture.color)

    def _row(self, row: Row, x: float, top: float) -> None:
        """Each coat goes on the whole row before the next, so that no outline or box covers a neighbour's letters."""
        baseline, inks, marked = top + row.ascent, Inks(), list[tuple[Piece, int]]()
        for piece in row.pieces:
            style, shown = piece.run.style, self.limit - piece.shift
            end = piece.end if shown >= piece.end or (row.is_ornament and shown > 0) else int(shown)
            if end > piece.start and piece.run.thing is None:
                if style.bgcolor is not None:
                    self._highlight(row, piece, end, x, top, style.bgcolor)
                inks += self._inks(row, piece, end, x, baseline)
                if style.link or style.hint or style.underline or style.strikethrough or style.fgcolor:
                    marked.append((piece, end))
        if self.selection[0] < self.selection[1] and not row.is_ornament:
            for piece in row.pieces:
                for left, right in row.line.ranges(*self._selected(piece, piece.end)) if piece.run.text else ():
                    self.item.draw_rect(Rect2(x + left, top, right - left, row.height), self.look["selection_color"])
        self._letters(inks)
        for piece, end in marked:
            self._lines(piece, end, x, baseline)
            if piece.run.style.fgcolor is not None:
                self._highlight(row, piece, end, x, top, piece.run.style.fgcolor)

    def _selected(self, piece: Piece, end: int) -> tuple[int, int]:
        first, last = (min(max(each - piece.shift, piece.start), end) for each in self.selection)
        return first, last

    def _color_of(self, style: Style) -> Color:
        return style.color or (self.link_color if style.link else self.color)

    def _inks(self, row: Row, piece: Piece, end: int, x: float, y: float) -> Inks:
        style = piece.run.style
        color, lit = self._color_of(style), self.selected_color
        first, last = self._selected(piece, end) if lit and not row.is_ornament else (end, end)
        if style.effects:
            letters, starts = Letters(piece.clusters, x, y, color, piece.shift, end), piece.clusters.starts
            if first < last:
                letters.colors[(first <= starts) & (starts < last)] = lit
            for effect, env, serial, since in style.effects:
                effect._fw_apply(letters, env, serial, self.now - since)
            return [(letters, style)]
        if first == last and end == piece.end:
            return [(Ink(piece.strip, x, y, color), style)]
        parts = (piece.start, first, color), (first, last, lit or color), (last, end, color)
        return [(Ink(piece.line.strip(start, stop), x, y, ink), style) for start, stop, ink in parts if start < stop]

    def _letters(self, inks: Inks) -> None:
        look, share = self.look, self.look.outline_share
        size, edge, shadow = look["outline_size"], look["font_outline_color"], look["font_shadow_color"]
        for ink, _ in inks if shadow.a else ():
            spread = size if (own := look["shadow_outline_size"]) is None else own
            ink.draw(self.item, shadow, spread * share, look["shadow_offset_x"], look["shadow_offset_y"])
        for ink, style in inks:
            if outline := size if style.outline_size is None else style.outline_size:
                ink.draw(self.item, style.outline_color or edge, outline * share)
        for ink, _ in inks:
            ink.draw(self.item, None, 0.0)

    def _highlight(self, row: Row, piece: Piece, end: int, x: float, top: float, color: Color) -> None:
        """Only the ends of a stretch are padded, or a translucent one would be darker where its pieces meet."""
        across, down = self.look["text_highlight_h_padding"], self.look["text_highlight_v_padding"]
        for left, right in piece.line.ranges(piece.start, end):
            left = round(x + left - across * (row.box_edges[color, round(left, 2)] < 2))
            right = round(x + right + across * (row.box_edges[color, round(right, 2)] < 2))
            self.item.draw_rect(Rect2(left, top - down, right - left, row.height + 2 * down), color)

    def _lines(self, piece: Piece, end: int, x: float, baseline: float) -> None:
        style, color, link = piece.run.style, self._color_of(piece.run.style), piece.run.style.link
        size = piece.strip.glyphs[0].size if piece.strip.glyphs else self.look["font_size"]
        thickness, under = max(round(size / 18), 1), baseline + round(size / 10)
        is_lined = link and (link.underline is MetaUnderline.ALWAYS or (link.underline and link is self.lit_link))
        underline = style.underline or (Color.TRANSPARENT if is_lined and self.underlines_links else None)
        faint = color.with_alpha(color.a * self.look["underline_alpha"] / 100)
        for left, right in piece.ranges if end == piece.end else piece.line.ranges(piece.start, end):
            if underline is not None:
                rect = Rect2(x + left, under, right - left, thickness)
                self.item.draw_rect(rect, underline if underline.a else faint)
            if style.strikethrough is not None:
                own = color.with_alpha(color.a * self.look["strikethrough_alpha"] / 100)
                rect = Rect2(x + left, baseline - round(size * 0.32), right - left, thickness)
                self.item.draw_rect(rect, style.strikethrough if style.strikethrough.a else own)
            if style.hint and self.underlines_hints:
                y = under + thickness / 2
                self.item.draw_dashed_line((x + left, y), (x + right, y), faint, thickness, _DOT * thickness)
