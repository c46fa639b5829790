"""`Document`: writes rich text, one call at a time. Its documented methods are `RichTextLabel`'s."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from framework.canvas import Font, Texture2D
from framework.core import Color, Rect2, Vector2
from framework.core.color import as_color
from framework.core.conversions import checked, finite, finite_vector, none_or, not_negative
from framework.core.rect2 import as_rect
from framework.ui.enums import (
    HorizontalAlignment,
    ImageUpdateMask,
    InlineAlignment,
    ListType,
    MetaUnderline,
    TextDirection,
)
from framework.ui.rich_text.content import (
    Block,
    Cell,
    Column,
    DropCap,
    Face,
    Format,
    Link,
    Listing,
    Passage,
    Picture,
    Run,
    Seam,
    Sides,
    Style,
    Table,
)
from framework.ui.rich_text.effects import Applied, RichTextEffect
from framework.ui.theme.text import as_text

MAX_TABLE_DEPTH = 8
_NO_RECT = Rect2()
_UPDATES = (
    "texture",
    "width height",
    "color",
    "alignment",
    "region",
    "pad",
    "tooltip",
    "width_in_percent height_in_percent",
)


class Level(NamedTuple):
    """What is in force between a push and its pop."""

    style: Style = Style()
    format: Format = Format()
    cell: Cell | None = None
    table: Table | None = None  # only between a table and its cells
    table_depth: int = 0
    tag: str = ""  # if BBCode opened it
    is_context: bool = False


class Document:
    def __init__(self) -> None:
        self.levels = [Level()]
        self.passages = [Passage(0)]
        self.serial = 0  # of the next code point
        self.counted = self.laid_out = 0  # how many passages have not changed since each was done
        self.keyed: list[tuple[Picture, Passage]] = []
        self.now = 0.0  # the effects' time
        self.has_links = self.has_hints = self.has_custom_effects = self.moves = False

    # Content

    def add_text(self, text: str) -> None:
        """Adds text as it is. It is never read as BBCode, so use this for whatever players write."""
        if "\n" not in as_text(text):
            self._write(text)
            return
        first, *others = text.replace("\r\n", "\n").split("\n")
        self._write(first)
        for line in others:
            self.newline()
            self._write(line)

    def newline(self) -> None:
        """Ends the paragraph."""
        if self.levels[-1].table is None:
            block = self._open_block()
            block.newline = self._run("\n")
            self._start_block()

    def add_image(
        self,
        image: Texture2D,
        width: float = 0,
        height: float = 0,
        color: Color = Color.WHITE,
        inline_align: InlineAlignment = InlineAlignment.CENTER,
        region: Rect2 = _NO_RECT,
        key: Any = None,
        pad: bool = False,
        tooltip: str = "",
        width_in_percent: bool = False,
        height_in_percent: bool = False,
    ) -> None:
        """Adds a picture. A side of 0 keeps its shape, and with `pad` a small one is centred and not stretched."""
        picture = _picture(image, width, height, color, inline_align, region, pad, tooltip)
        picture.key, picture.width_in_percent, picture.height_in_percent = key, width_in_percent, height_in_percent
        self._write(" ", picture)
        self.has_hints |= bool(tooltip)

    def update_image(
        self,
        key: Any,
        mask: ImageUpdateMask,
        image: Texture2D,
        width: float = 0,
        height: float = 0,
        color: Color = Color.WHITE,
        inline_align: InlineAlignment = InlineAlignment.CENTER,
        region: Rect2 = _NO_RECT,
        pad: bool = False,
        tooltip: str = "",
        width_in_percent: bool = False,
        height_in_percent: bool = False,
    ) -> None:
        """Changes what the mask names, in each picture that was added with this key."""
        new = _picture(image, width, height, color, inline_align, region, pad, tooltip)
        new.width_in_percent, new.height_in_percent = width_in_percent, height_in_percent
        for picture, passage in self.keyed:
            if picture.key == key:
                for name in (name for bit, names in enumerate(_UPDATES) if mask >> bit & 1 for name in names.split()):
                    setattr(picture, name, getattr(new, name))
                passage.sheet, self.laid_out = None, min(self.laid_out, self.passages.index(passage))
        self.has_hints |= bool(tooltip)

    def add_hr(
        self,
        width: float = 90,
        height: float = 2,
        color: Color = Color.WHITE,
        alignment: HorizontalAlignment = HorizontalAlignment.CENTER,
        width_in_percent: bool = True,
        height_in_percent: bool = False,
    ) -> None:
        """Starts a paragraph with a horizontal rule."""
        rule = Picture(None, *_size(width, height), as_color(color))
        rule.width_in_percent, rule.height_in_percent = width_in_percent, height_in_percent
        self._push_format(alignment=HorizontalAlignment(alignment))
        self._write(" ", rule)
        self.pop()

    def push_dropcap(
        self,
        string: str,
        font: Font | None,
        size: float,
        dropcap_margins: Rect2 = _NO_RECT,
        color: Color | None = None,
        outline_size: float = 0,
        outline_color: Color = Color.TRANSPARENT,
    ) -> None:
        """Gives the paragraph a large first letter. The margins are left, top, right and bottom. It needs no pop."""
        face, margins = Face(font=_font(font), size=checked("size", size, not_negative)), _sides(dropcap_margins)
        ink = self.levels[-1].style.color if color is None else as_color(color)
        style = Style(face, ink, checked("outline_size", outline_size, not_negative), as_color(outline_color))
        self._open_block().drop_cap = DropCap(as_text(string), style, margins)
        self._add_seam(string, string)

    # Styles

    def push_normal(self) -> None:
        """Switches to the theme's `normal_font`. Like each push, it lasts until its `pop`."""
        self.push_face(role="normal", font=None)

    def push_bold(self) -> None:
        """Switches to bold, or from italics to bold italics."""
        self.push_face(role="bold_italics" if "italics" in self.levels[-1].style.face.role else "bold", font=None)

    def push_italics(self) -> None:
        """Switches to italics, or from bold to bold italics."""
        self.push_face(role="bold_italics" if "bold" in self.levels[-1].style.face.role else "italics", font=None)

    def push_bold_italics(self) -> None:
        """Switches to bold italics."""
        self.push_face(role="bold_italics", font=None)

    def push_mono(self) -> None:
        """Switches to the theme's `mono_font`."""
        self.push_face(role="mono", font=None)

    def push_font(self, font: Font, font_size: float = 0) -> None:
        """Switches to a font and, unless that is 0, a size."""
        size = checked("font_size", font_size, not_negative) or self.levels[-1].style.face.size
        self.push_face(font=_font(font), size=size)

    def push_font_size(self, font_size: float) -> None:
        """Switches to a size."""
        self.push_face(size=checked("font_size", font_size, not_negative))

    def push_language(self, language: str) -> None:
        """Says which language follows, such as "ja", for its letter shapes and line breaks."""
        self.push_face(language=as_text(language))

    def push_color(self, color: Color) -> None:
        """Switches to a colour."""
        self.push_style(color=as_color(color))

    def push_bgcolor(self, bgcolor: Color) -> None:
        """Puts a box behind the text."""
        self.push_style(bgcolor=as_color(bgcolor))

    def push_fgcolor(self, fgcolor: Color) -> None:
        """Puts a box over the text."""
        self.push_style(fgcolor=as_color(fgcolor))

    def push_outline_size(self, outline_size: float) -> None:
        """Outlines the text."""
        self.push_style(outline_size=checked("outline_size", outline_size, not_negative))

    def push_outline_color(self, color: Color) -> None:
        """Switches the outline's colour."""
        self.push_style(outline_color=as_color(color))

    def push_underline(self, color: Color = Color.TRANSPARENT) -> None:
        """Underlines the text, by default in its own colour."""
        self.push_style(underline=as_color(color))

    def push_strikethrough(self, color: Color = Color.TRANSPARENT) -> None:
        """Strikes the text through."""
        self.push_style(strikethrough=as_color(color))

    def push_meta(self, data: Any, underline_mode: MetaUnderline = MetaUnderline.ALWAYS, tooltip: str = "") -> None:
        """Starts a link. `data` can be anything, and is what `meta_clicked` gives."""
        self.push_style(link=Link(data, MetaUnderline(underline_mode), as_text(tooltip)))
        self.has_links = True

    def push_hint(self, description: str) -> None:
        """Gives the text a tooltip."""
        self.push_style(hint=as_text(description))
        self.has_hints = True

    def push_customfx(self, effect: RichTextEffect, env: Mapping[str, Any]) -> None:
        """Starts an effect, which gets `env` as its options."""
        if not isinstance(effect, RichTextEffect):
            raise TypeError(f"{effect!r} is not a RichTextEffect")
        self.push_style(effects=(*self.levels[-1].style.effects, Applied(effect, env, self.serial, self.now)))
        self.moves |= effect._fw_moves
        self.has_custom_effects |= not effect._fw_is_built_in

    # Paragraphs

    def push_paragraph(
        self,
        alignment: HorizontalAlignment | None,
        base_direction: TextDirection | None = None,
        language: str = "",
        *,
        tab_stops: Iterable[float] = (),
    ) -> None:
        """Starts a paragraph. None leaves a choice as it was."""
        outer = self.levels[-1].format
        self._push_format(
            alignment=outer.alignment if alignment is None else HorizontalAlignment(alignment),
            direction=outer.direction if base_direction is None else TextDirection(base_direction),
            tab_stops=tuple(checked("a tab stop", each, not_negative) for each in tab_stops) or outer.tab_stops,
        )
        if language:
            self.push_language(language)
            del self.levels[-2]

    def push_indent(self, level: int) -> None:
        """Starts a paragraph that is this many tabs further in."""
        self._push_format(indent=self.levels[-1].format.indent + int(checked("level", level, not_negative)))
        self._add_seam("\t", "")

    def push_list(self, level: int, type: ListType, capitalize: bool, bullet: str = "•") -> None:
        """Starts a list, with an item for each paragraph. It is one tab further in, whatever its `level`."""
        outer = self.levels[-1].format
        is_numbered = outer.listing is not None and outer.listing.kind is not ListType.DOTS
        listing = Listing(
            ListType(type), capitalize, as_text(bullet), outer.listing.marker if outer.listing and is_numbered else ""
        )
        self._push_format(indent=outer.indent + 1, listing=listing)
        self._add_seam("\t", "")

    # Tables

    def push_table(
        self, columns: int, inline_align: InlineAlignment = InlineAlignment.TOP, align_to_row: int = -1
    ) -> None:
        """Starts a table. Fill it with `push_cell`, row by row."""
        level = self.levels[-1]
        if columns < 1 or level.table is not None or level.table_depth == MAX_TABLE_DEPTH:
            raise ValueError(
                f"a table has a column or more, goes in a cell or a paragraph, and nests {MAX_TABLE_DEPTH} deep"
            )
        table = Table([Column()] * columns, InlineAlignment(inline_align), align_to_row)
        self._open_block().runs.append(Run("", level.style, self.serial, table))
        self._push(table=table, table_depth=level.table_depth + 1)

    def set_table_column_expand(self, column: int, expand: bool, ratio: int = 1, shrink: bool = True) -> None:
        """Gives a column a share of the spare width: only what its text can use, if `shrink`."""
        self._table().columns[column] = Column(expand, max(int(ratio), 1), shrink)

    def push_cell(self) -> None:
        """Starts the table's next cell."""
        table, cell = self._table(), Cell([Block(self.serial)])
        if table.cells:
            self._add_seam("", "\t" if len(table.cells) % len(table.columns) else "\n")
        table.cells.append(cell)
        self._push(cell=cell, table=None, format=Format(direction=self.levels[-1].format.direction))

    def set_cell_row_background_color(self, odd_row_bg: Color, even_row_bg: Color) -> None:
        """Fills the cell with one colour if it is in an odd row, and another in an even one."""
        self._cell().backgrounds = as_color(odd_row_bg), as_color(even_row_bg)

    def set_cell_border_color(self, color: Color) -> None:
        """Frames the cell."""
        self._cell().border = as_color(color)

    def set_cell_padding(self, padding: Rect2) -> None:
        """Leaves room in the cell: left, top, right and bottom."""
        self._cell().padding = _sides(padding)

    def set_cell_size_override(self, min_size: Vector2, max_size: Vector2) -> None:
        """Limits the cell's size. A side of 0 has no limit."""
        cell = self._cell()
        cell.min_size, cell.max_size = finite_vector(min_size), finite_vector(max_size)

    # The stack

    def pop(self) -> None:
        """Ends the last push."""
        if len(self.levels) == 1:
            raise IndexError("there is nothing to pop: every push has been ended")
        self.levels.pop()

    def pop_all(self) -> None:
        """Ends every push."""
        del self.levels[1:]

    def push_context(self) -> None:
        """Marks a place for `pop_context`."""
        self._push(is_context=True)

    def pop_context(self) -> None:
        """Ends every push since the last `push_context`."""
        while len(self.levels) > 1 and not self.levels.pop().is_context:
            pass

    @property
    def block(self) -> Block:
        cell = self.levels[-1].cell
        return self.passages[-1].block if cell is None else cell.blocks[-1]

    def push_face(self, **changes: Any) -> None:
        self.push_style(face=self.levels[-1].style.face._replace(**changes))

    def push_style(self, **changes: Any) -> None:
        style, form, cell, table, depth, _, _ = self.levels[-1]
        self.levels.append(Level(style._replace(**changes), form, cell, table, depth))

    def remove(self, index: int) -> None:
        if index == len(self.passages) - 1:  # which is being written in
            self.levels = [each for each in self.levels if not each.table_depth]
            self.passages.append(Passage(self.serial))
        gone = self.passages.pop(index)
        self.keyed = [each for each in self.keyed if each[1] is not gone]
        self.counted, self.laid_out = (min(n, index) if index else max(n - 1, 0) for n in (self.counted, self.laid_out))

    def _push(self, is_context: bool = False, **changes: Any) -> None:
        self.levels.append(self.levels[-1]._replace(tag="", is_context=is_context, **changes))

    def _push_format(self, **changes: Any) -> None:
        if not self.block.is_blank and self.levels[-1].table is None:
            self._start_block()
        self._push(format=self.levels[-1].format._replace(**changes))

    def _table(self) -> Table:
        if (table := self.levels[-1].table) is None:
            raise ValueError("this needs an open table, with no open cell: call push_table, or pop")
        self._touch()
        return table

    def _cell(self) -> Cell:
        if (cell := self.levels[-1].cell) is None:
            raise ValueError("this needs an open cell: call push_cell first")
        self._touch()
        return cell

    def _touch(self) -> None:
        last = len(self.passages) - 1
        self.passages[last].sheet = None
        if self.counted > last:
            self.counted = last
        if self.laid_out > last:
            self.laid_out = last

    def _start_block(self) -> None:
        if (cell := self.levels[-1].cell) is None:
            self.passages.append(Passage(self.serial))
        else:
            cell.blocks.append(Block(self.serial))

    def _open_block(self) -> Block:
        """A paragraph has the format that is in force when it is first written in."""
        block = self.block
        self._touch()
        if block.is_blank:
            block.format = self.levels[-1].format
            if (listing := block.format.listing) is not None:
                listing.count, self.passages[-1].has_list = listing.count + 1, True
                block.marker = listing.marker
        block.shaped = None
        return block

    def _add_seam(self, parsed: str, copied: str) -> None:
        self.passages[-1].seams.append(Seam(self.serial, parsed, copied))

    def _run(self, text: str, thing: Picture | None = None) -> Run:
        run, passage = Run(text, self.levels[-1].style, self.serial, thing), self.passages[-1]
        passage.parts.append(text)
        if run.style.link is not None and text != "\n":
            passage.links.setdefault(run.style.link, self.serial)
        self.serial += len(text)
        return run

    def _write(self, text: str, picture: Picture | None = None) -> None:
        if text and self.levels[-1].table is None:  # as in Godot, nothing lies between cells
            self._open_block().runs.append(self._run(text, picture))
            if picture is not None and picture.key is not None:
                self.keyed.append((picture, self.passages[-1]))


def _picture(
    image: object, width: float, height: float, color: Color, align: int, region: Rect2, pad: bool, tooltip: str
) -> Picture:
    if not isinstance(image, Texture2D):
        raise TypeError(f"{image!r} is not a Texture2D")
    look = as_color(color), InlineAlignment(align), Rect2(*_sides(region))
    width, height = _size(width, height)
    return Picture(image, width, height, *look, None, pad, as_text(tooltip))


def _font(font: object) -> Font | None:
    return checked("font", font, none_or(Font))


def _size(width: float, height: float) -> tuple[float, float]:
    return checked("width", width, not_negative), checked("height", height, not_negative)


def _sides(rect: Rect2) -> Sides:
    (left, top), (right, bottom) = as_rect(rect)
    return finite(left), finite(top), finite(right), finite(bottom)
