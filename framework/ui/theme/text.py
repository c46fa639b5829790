"""Measuring and drawing single lines of text with a Control's theme."""

from __future__ import annotations

from math import ceil, floor

from framework.canvas import CanvasItem
from framework.canvas.text import draw_strip
from framework.core import Color, Rect2
from framework.text.glyphs import Strip
from framework.text.trimming import trim
from framework.ui.enums import HorizontalAlignment, OverrunBehavior
from framework.ui.theme.theme import Items


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"text must be a str, and {value!r} is not: use str() or an f-string")
    return value


def lines_of(text: str) -> list[str]:
    return [text] if text.isprintable() else text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(4).split("\n")


def trimmed(text: str, width: float, look: Items, behavior: OverrunBehavior, ellipsis: str = "…") -> str:
    """Cut to fit."""
    return trim(text, width, look.strips, behavior, ellipsis)


def draw_centred(
    item: CanvasItem, text: str | Strip, room: Rect2, alignment: HorizontalAlignment, look: Items, color: Color
) -> None:
    """One line with its outline, in the middle of the room from top to bottom, and on whole pixels."""
    strip = look.strips[text] if isinstance(text, str) else text
    width, snap = (ceil(strip.width), floor) if look.is_godot else (strip.width, round)
    x = snap(room.position.x + (room.size.x - width) * share_before(alignment))
    y = snap(room.position.y + (room.size.y + strip.ascent - strip.descent) / 2)
    if outline := look["outline_size"] * look.outline_share:
        draw_strip(item, strip, x, y, look["font_outline_color"], outline)
    draw_strip(item, strip, x, y, color)


def share_before(alignment: int) -> float:
    """How much of the spare room comes before what is aligned. FILL has none."""
    return alignment % 3 / 2


def mirrored(alignment: HorizontalAlignment, is_rtl: bool) -> HorizontalAlignment:
    """In a right-to-left layout, LEFT and RIGHT change places."""
    return HorizontalAlignment(2 - alignment % 3) if is_rtl else alignment
