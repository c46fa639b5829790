"""Measuring and wrapping text."""

from __future__ import annotations

import re

from framework.canvas import CanvasItem
from framework.core import Color, Rect2
from framework.core.vector2 import vector
from framework.ui.enums import AutowrapMode, HorizontalAlignment
from framework.ui.theme import Items

_WORDS = re.compile(r" *[^ ]+| +")


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"text must be a str, and {value!r} is not: use str() or an f-string")
    return value


def lines_of(text: str) -> list[str]:
    return [text] if text.isprintable() else text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(4).split("\n")


def wrap(line: str, width: float, mode: AutowrapMode, look: Items) -> list[str]:
    """Spaces at a break are dropped. Every row holds something, however narrow `width` is."""
    rows, row, used = [], "", 0.0
    pending: list[str] = list(line) if mode is AutowrapMode.ARBITRARY else _WORDS.findall(line)
    pending.reverse()
    while pending:
        piece = pending.pop()
        needed = look.width_of(piece)
        if row and used + needed > width:
            rows.append(row)
            row, used = "", 0.0
            if piece := piece.lstrip(" "):
                pending.append(piece)
        elif needed > width and len(piece) > 1 and mode is AutowrapMode.WORD_SMART:
            pending += reversed(piece)
        else:
            row, used = row + piece, used + needed
    return [*rows, row] if row or not rows else rows


def shortened(text: str, width: float, look: Items) -> str:
    """Cut to fit, and then ending in an ellipsis."""
    if look.width_of(text) <= width:
        return text
    return wrap(text, width - look.width_of("…"), AutowrapMode.ARBITRARY, look)[0] + "…"


def draw_centred(
    item: CanvasItem, text: str, room: Rect2, alignment: HorizontalAlignment, look: Items, color: Color
) -> None:
    """One line, in the middle of the room from top to bottom, and on whole pixels."""
    font, size = look.font, look["font_size"]
    x = room.position.x + ((room.size.x - look.width_of(text)) * alignment / 2 if alignment else 0)
    y = room.position.y + (room.size.y - font.get_height(size)) / 2 + font.get_ascent(size)
    item.draw_string(font, vector(round(x), round(y)), text, size, color)
