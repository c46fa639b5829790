"""Where text may be divided: between letters, words and lines. ICU knows, and has dictionaries for Thai and the like.

A letter is what a reader counts as one, which Unicode calls a grapheme. It may be several characters: an accent, a
flag or a family of emoji.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any
from unicodedata import category

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LEADING_DASH = re.compile(r"[-\u058a\u05be\u2010\u2012\u2013](?<!\S.)(?=[^\W\d])")
"""Since Unicode 17 it stays with its word, as a letter would. ICU 77 does not know that yet."""


def letter_boundaries(text: str) -> Sequence[int]:
    """Every place for a caret, from 0 to the text's length."""
    if text.isascii() and "\r" not in text:
        return range(len(text) + 1)
    return _boundaries("Character", text, "")


def word_boundaries(text: str, language: str = "") -> list[int]:
    """Where words, and the spaces and punctuation between them, start and end."""
    return _boundaries("Word", text, language)


def line_boundaries(text: str, language: str = "") -> list[int]:
    """Where a line may start, and the text's length."""
    return _boundaries("Line", _LEADING_DASH.sub("a", text), language)


def next_letter(text: str, index: int, step: int) -> int:
    """The nearest place between two letters that is after `index` or, with a step of -1, before it."""
    start = text.rfind("\n", 0, max(index - 1, 0)) + 1  # no letter spans lines, so the others need not be read
    end = text.find("\n", max(index, 0)) + 1 or len(text)
    return start + step_among(letter_boundaries(text[start:end]), index - start, step)


def step_among(places: Sequence[int], index: int, step: int) -> int:
    """The first of these places after `index` or, with a step of -1, the last before it. It stops at the ends."""
    found = bisect_right(places, index) if step > 0 else bisect_left(places, index) - 1
    return places[max(0, min(found, len(places) - 1))]


def cut(text: str, length: int) -> str:
    """At most this many characters, and no part of a letter."""
    return text if len(text) <= length else text[: next_letter(text[: length + 1], length + 1, -1)]


def is_mark(character: str) -> bool:
    """Whether it only alters the character before it, as an accent, a skin tone or a flag's tag does."""
    is_emoji_part = "\U0001f3fb" <= character <= "\U0001f3ff" or "\U000e0020" <= character <= "\U000e007f"
    return is_emoji_part or category(character).startswith("M")


def second_halves(text: str) -> list[int]:
    """ICU counts in UTF-16, where these places are in the middle of a character."""
    return [found.end() + count for count, found in enumerate(_ASTRAL.finditer(text))]


def _boundaries(kind: str, text: str, language: str) -> list[int]:
    import icu

    breaker: Any = getattr(icu.BreakIterator, f"create{kind}Instance")(icu.Locale(language))
    breaker.setText(text)
    halves = second_halves(text)
    return [0, *(place - bisect_left(halves, place) for place in breaker)] if halves else [0, *breaker]
