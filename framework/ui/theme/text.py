"""Measuring and wrapping text."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate, takewhile

from framework.canvas import CanvasItem
from framework.core import Color, Rect2
from framework.core.vector2 import vector
from framework.ui.enums import AutowrapMode, HorizontalAlignment
from framework.ui.theme.letters import next_letter
from framework.ui.theme.theme import Items

_SPACES, _WORD = re.compile(" *"), re.compile("[^ ]*")
_SLACK = 1e-6


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"text must be a str, and {value!r} is not: use str() or an f-string")
    return value


def cut(text: str, length: int) -> str:
    """At most this many characters, and no part of a letter."""
    return text if len(text) <= length else text[: next_letter(text, length + 1, -1)]


def lines_of(text: str) -> list[str]:
    return [text] if text.isprintable() else text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(4).split("\n")


def wrap(line: str, width: float, mode: AutowrapMode, look: Items) -> list[str]:
    """Spaces at a break are dropped. Every row holds something, however narrow `width` is."""
    edges = edges_of(line, look)
    rows, start = [], 0
    while (end := bisect_right(edges, edges[start] + width + _SLACK) - 1) < len(line):
        end = _break_before(line, start, end, mode)
        rows.append(line[start:end].rstrip(" "))
        start = _SPACES.match(line, end).end()  # type: ignore[union-attr]
    return [*rows, line[start:]] if start < len(line) or not rows else rows


def _break_before(line: str, start: int, end: int, mode: AutowrapMode) -> int:
    """Where a row that cannot go past `end` stops."""
    if mode is not AutowrapMode.ARBITRARY:
        first_word = _SPACES.match(line, start).end()  # type: ignore[union-attr]
        if (space := line.rfind(" ", first_word, end + 1)) >= 0:
            return space
        if mode is AutowrapMode.WORD:
            return _WORD.match(line, first_word).end()  # type: ignore[union-attr]
    return max(next_letter(line, end + 1, -1), next_letter(line, start, 1))


def edges_of(text: str, look: Items, start: float = 0.0) -> list[float]:
    """Where each character starts, and the last one ends."""
    return list(accumulate(map(look.advance_of, text), initial=start))


def shortened(text: str, width: float, look: Items) -> str:
    """Cut to fit, and then ending in an ellipsis. What is cut off is never measured."""
    edges = list(takewhile(lambda edge: edge <= width + _SLACK, accumulate(map(look.advance_of, text))))
    if len(edges) == len(text):
        return text
    room = width - look.width_of("…")
    return cut(text, bisect_right(edges, room)) + "…" if room >= 0 else ""


def draw_centred(
    item: CanvasItem, text: str, room: Rect2, alignment: HorizontalAlignment, look: Items, color: Color
) -> None:
    """One line, in the middle of the room from top to bottom, and on whole pixels."""
    font, size = look.font, look["font_size"]
    x = room.position.x + ((room.size.x - look.width_of(text)) * alignment / 2 if alignment else 0)
    y = room.position.y + (room.size.y - font.get_height(size)) / 2 + font.get_ascent(size)
    item.draw_string(font, vector(round(x), round(y)), text, font_size=size, modulate=color)
