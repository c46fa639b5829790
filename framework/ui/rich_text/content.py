"""What rich text is made of: paragraphs of styled runs, some of which are pictures or tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.canvas import Font, Texture2D
from framework.core import Color, Rect2, Vector2
from framework.ui.enums import HorizontalAlignment, InlineAlignment, ListType, MetaUnderline, TextDirection

if TYPE_CHECKING:
    from framework.text.paragraph import Paragraph
    from framework.ui.rich_text.effects import Applied
    from framework.ui.rich_text.sheet import Sheet

Sides = tuple[float, float, float, float]  # left, top, right, bottom
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5}
_ROMAN |= {"iv": 4, "i": 1}


@dataclass(eq=False)
class Link:
    meta: Any
    underline: MetaUnderline
    tooltip: str


class Face(NamedTuple):
    """The part of a style that changes how text is shaped."""

    role: str = "normal"  # as in the theme's `bold_font`
    font: Font | None = None
    size: float = 0
    variation: tuple[tuple[str, Any], ...] = ()  # properties of a FontVariation
    language: str = ""


class Style(NamedTuple):
    """None is the theme's choice, or no line or fill. A clear line has the colour of the text."""

    face: Face = Face()
    color: Color | None = None
    outline_size: float | None = None
    outline_color: Color | None = None
    underline: Color | None = None
    strikethrough: Color | None = None
    bgcolor: Color | None = None
    fgcolor: Color | None = None
    link: Link | None = None
    hint: str = ""
    effects: tuple[Applied, ...] = ()


@dataclass(eq=False)
class Listing:
    kind: ListType
    is_capital: bool
    bullet: str
    outer: str  # the number of the item that it is in, such as "2."
    count: int = 0
    widest: tuple[object, float] = None, 0.0  # who measured its markers, and the widest

    @property
    def marker(self) -> str:
        """That of its latest item."""
        if self.kind is ListType.DOTS:
            return self.bullet
        number, text = max(self.count, 1), ""
        if self.kind is ListType.NUMBERS:
            text = str(number)
        elif self.kind is ListType.ROMAN:
            for letters, value in _ROMAN.items():
                times, number = divmod(number, value)
                text += letters * times
        else:
            while number:
                number, letter = divmod(number - 1, 26)
                text = chr(ord("a") + letter) + text
        return f"{self.outer}{text.upper() if self.is_capital else text}."


class Format(NamedTuple):
    """What a whole paragraph shares. None is the label's choice."""

    alignment: HorizontalAlignment | None = None
    direction: TextDirection | None = None
    tab_stops: tuple[float, ...] = ()
    indent: int = 0
    listing: Listing | None = None


PLAIN = Format()


@dataclass(eq=False)
class Picture:
    texture: Texture2D | None  # a rule has none
    width: float
    height: float
    color: Color
    alignment: InlineAlignment = InlineAlignment.CENTER
    region: Rect2 = field(default_factory=Rect2)
    key: Any = None
    pad: bool = False
    tooltip: str = ""
    width_in_percent: bool = False
    height_in_percent: bool = False


class Column(NamedTuple):
    expands: bool = False
    ratio: int = 1
    shrinks: bool = True


@dataclass(eq=False)
class Table:
    columns: list[Column]
    alignment: InlineAlignment
    baseline_row: int
    cells: list[Cell] = field(default_factory=list)


class DropCap(NamedTuple):
    text: str
    style: Style
    margins: Sides


class Run(NamedTuple):
    """Every code point that a document is given has a serial number, by which selections and effects find it."""

    text: str
    style: Style
    serial: int  # of its first
    thing: Picture | Table | None = None


@dataclass(eq=False, slots=True)
class Block:
    """A paragraph."""

    serial: int
    format: Format = PLAIN
    runs: list[Run] = field(default_factory=list)
    newline: Run | None = None  # unless a tag ended it, or nothing has yet
    marker: str = ""
    drop_cap: DropCap | None = None
    shaped: tuple[object, Paragraph] | None = None  # with who shaped it

    @property
    def is_blank(self) -> bool:
        return not (self.runs or self.newline or self.drop_cap)


@dataclass(eq=False)
class Cell:
    blocks: list[Block]
    backgrounds: tuple[Color, Color] | None = None  # in odd rows, and in even ones
    border: Color | None = None
    padding: Sides = (0, 0, 0, 0)
    min_size: Vector2 = Vector2.ZERO
    max_size: Vector2 = Vector2.ZERO


class Passage:
    """A paragraph that is not in a table, with all that is inside it."""

    def __init__(self, serial: int) -> None:
        self.serial, self.block = serial, Block(serial)
        self.parts: list[str] = []  # a picture is a space, and a table is the text of its cells
        self.seams: list[Seam] = []
        self.links: dict[Link, int] = {}  # with the serial number at which each starts
        self.edges: Sequence[int] = (0,)  # of its letters
        self.has_list = False
        self.sheet: Sheet | None = None
        # These count from those of the first passage, so that removing it moves nothing.
        self.first_letter = self.first_line = 0
        self.top = 0.0

    def spelled(self, start: int, end: float, is_copy: bool) -> str:
        """The text between two serial numbers."""
        text = "".join(self.parts)
        for seam in reversed(self.seams):
            if (added := seam.copied if is_copy else seam.parsed) and start <= seam.serial < end:
                text = text[: seam.serial - self.serial] + added + text[seam.serial - self.serial :]
                end += len(added)
        return text[max(start - self.serial, 0) : int(min(end - self.serial, len(text)))]


class Seam(NamedTuple):
    """Text that is not counted, but is in what is read or copied: a drop cap, an indent, the gap before a cell."""

    serial: int
    parsed: str
    copied: str
