"""Measuring and wrapping text."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate, pairwise, takewhile
from math import floor

from framework.canvas import CanvasItem
from framework.core import Color, Rect2
from framework.core.vector2 import vector
from framework.ui.enums import AutowrapMode, HorizontalAlignment, OverrunBehavior
from framework.ui.theme.letters import next_letter
from framework.ui.theme.theme import Items

_SPACES, _WORD = re.compile(" *"), re.compile("[^ ]*")
_SLACK = 1e-6
_DRIFT = 0.6  # how far a letter may be drawn from its place
_FEWEST_BEFORE_ELLIPSIS = 6
_DOUBTFUL_LETTERS = 3  # how many more may fit once they are on whole pixels
_BY_WORD = OverrunBehavior.TRIM_WORD, OverrunBehavior.TRIM_WORD_ELLIPSIS, OverrunBehavior.TRIM_WORD_ELLIPSIS_FORCE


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
    edges = look.edges_of(line)
    rows, start = [], 0
    while (end := bisect_right(edges, edges[start] + width + _SLACK) - 1) < len(line):
        end = _break_before(line, start, end, mode, look)
        rows.append(line[start:end].rstrip(" "))
        start = _SPACES.match(line, end).end()  # type: ignore[union-attr]
    return [*rows, line[start:]] if start < len(line) or not rows else rows


def _break_before(line: str, start: int, end: int, mode: AutowrapMode, look: Items) -> int:
    """Where a row that cannot go past `end` stops."""
    if mode is not AutowrapMode.ARBITRARY:
        first_word = _SPACES.match(line, start).end()  # type: ignore[union-attr]
        space = line.rfind(" ", first_word, end + (not look.is_godot))  # in Godot the space must fit too
        for index in range(end - 1, max(space, first_word), -1) if look.break_after else ():
            if line[index] in look.break_after and line[index + 1].isalpha():
                return index + 1
        if space >= 0:
            return space
        if mode is AutowrapMode.WORD:
            return _WORD.match(line, first_word).end()  # type: ignore[union-attr]
    return max(next_letter(line, end + 1, -1), next_letter(line, start, 1))


def trimmed(
    text: str, width: float, look: Items, behavior: OverrunBehavior, ellipsis: str = "…", has_more: bool = False
) -> str:
    """Cut to fit. What is cut off is never measured. If more lines are hidden, it says so even if it fits."""
    if not behavior:
        return text
    edges = list(takewhile(lambda edge: edge <= width + _SLACK, accumulate(map(look.advance_of, text))))
    has_ellipsis = behavior >= OverrunBehavior.TRIM_ELLIPSIS
    is_borderline = look.is_spaced and len(edges) > len(text) - _DOUBTFUL_LETTERS
    if (len(edges) == len(text) or (is_borderline and look.width_of(text) <= width)) and not (
        has_more and has_ellipsis
    ):
        return text
    room = width - look.width_of(ellipsis)
    is_forced = has_more or behavior >= OverrunBehavior.TRIM_ELLIPSIS_FORCE
    has_ellipsis = has_ellipsis and room >= 0 and (is_forced or bisect_right(edges, room) >= _FEWEST_BEFORE_ELLIPSIS)
    kept = cut(text, bisect_right(edges, room) if has_ellipsis or is_forced else len(edges))
    if behavior in _BY_WORD and kept != text and (space := text.rfind(" ", 0, len(kept) + 1)) > 0:
        kept = text[:space]
    return kept + ellipsis * has_ellipsis


def runs_of(text: str, look: Items, wider_spaces: float = 0.0) -> list[tuple[float, str]]:
    """The pieces to give `draw_string`, and where each starts, so that every letter is where it was measured."""
    if not (look.is_spaced or wider_spaces):
        return [(0.0, text)]
    starts, pen, added, size, advances = [(0.0, 0)], 0.0, 0.0, look["font_size"], look.font._fw_typeface
    for index, (character, edge) in enumerate(zip(text, look.edges_of(text), strict=False)):
        if abs(edge + added - pen) > _DRIFT:
            starts.append((pen := edge + added, index))
        pen += advances[character] * size
        added += wider_spaces * (character == " ")
    return [(x, text[start:end]) for (x, start), (_, end) in pairwise([*starts, (0.0, len(text))])]


def draw_centred(
    item: CanvasItem, text: str, room: Rect2, alignment: HorizontalAlignment, look: Items, color: Color
) -> None:
    """One line with its outline, in the middle of the room from top to bottom, and on whole pixels."""
    font, size, snap = look.font, look["font_size"], floor if look.is_godot else round
    x = room.position.x + ((room.size.x - look.width_of(text)) * share_before(alignment) if alignment else 0)
    y = room.position.y + (room.size.y - font.get_height(size)) / 2 + font.get_ascent(size)
    outline, runs = look["outline_size"] * look.outline_share, runs_of(text, look)
    for fatter, ink in [(outline, look["font_outline_color"]), (0, color)] if outline else [(0, color)]:
        for start, run in runs:
            item.draw_string_outline(font, vector(snap(x) + start, snap(y)), run, 0, -1, size, fatter, ink)


def share_before(alignment: int) -> float:
    """How much of the spare room comes before what is aligned. FILL has none."""
    return alignment % 3 / 2
