"""Where a line can be made wider. Each function gives the indices of the characters that may grow."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from framework.text.paragraph import Paragraph

_ARABIC_WORD = re.compile("[\u0620-\u065f\u066e-\u06d3]+")
_LAM, _ALEFS = "\u0644", "\u0622\u0623\u0625\u0627\u0671"  # together they are one shape


def gaps(paragraph: Paragraph, start: int, end: int) -> list[int]:
    """The spaces between words and, in a script that has none, the places where a line could break."""
    text, breaks = paragraph.text, paragraph.breaks
    start, end = end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
    spaces = [index for index in range(start, end) if text[index] == " "]
    inside = breaks[bisect_right(breaks, start) : bisect_left(breaks, end)]
    return spaces + [index - 1 for index in inside if text[index].isalpha() and text[index - 1] > "\u0dff"]


def kashidas(paragraph: Paragraph, start: int, end: int) -> list[int]:
    """The last join of each Arabic word, which calligraphers lengthen in place of the spaces."""
    text, found = paragraph.text, []
    for word in _ARABIC_WORD.finditer(text, start, end):
        letters = [index for index in range(*word.span()) if _joining(text[index]) != "T"]
        for before, after in zip(letters[-2::-1], letters[:0:-1], strict=True):
            is_one_shape = after in paragraph.joined or (text[before] == _LAM and text[after] in _ALEFS)
            if _joining(text[before]) == "D" and _joining(text[after]) in "DR" and not is_one_shape:
                found.append(after - 1)
                break
    return found


@cache
def _joining(character: str) -> str:
    """D joins on both sides, R only to the letter before it, and T is a mark that is passed over."""
    import icu

    kind = icu.UProperty.JOINING_TYPE
    return str(icu.Char.getPropertyValueName(kind, icu.Char.getIntPropertyValue(ord(character), kind)))
