"""Divides text into the stretches that are shaped as one: each has one direction and one script."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise

from framework.text.boundaries import second_halves
from framework.text.enums import TextDirection

Field = tuple[int, int, TextDirection]
"""A part of structured text, whose direction is worked out apart from the rest: its start, end and direction."""

_SHARED_SCRIPTS = "Zyyy", "Zinh", "Zzzz"  # digits and punctuation, accents, and what Unicode has not assigned
_LATIN = re.compile("(?=[^A-Za-z]*[A-Za-z])[\0-\u024f\u2010-\u2027]*")
_MAY_RUN_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def is_latin(text: str) -> bool:
    """A quick test, which passes most text that is all in that script and runs from left to right."""
    return text.isascii() or bool(_LATIN.fullmatch(text))


def runs_right_to_left(text: str, direction: TextDirection, otherwise: bool = False) -> bool:
    """AUTO goes by the first letter that has a direction. Without one, the answer is `otherwise`."""
    if direction in (TextDirection.LTR, TextDirection.RTL):
        return direction == TextDirection.RTL
    if not otherwise and (text.isascii() or not _MAY_RUN_RIGHT_TO_LEFT.search(text)):
        return False
    import icu

    found = icu.Bidi.getBaseDirection(text)
    return otherwise if found == icu.UBiDiDirection.NEUTRAL else bool(found == icu.UBiDiDirection.RTL)


def levels_of(text: str, is_rtl: bool, start: int = 0) -> Iterator[tuple[int, int, int]]:
    """The start, end and bidi level of each stretch. Odd levels run from right to left."""
    if not text or not (is_rtl or _MAY_RUN_RIGHT_TO_LEFT.search(text)):  # ICU refuses empty text
        yield start, start + len(text), int(is_rtl)
        return
    import icu

    bidi, halves = icu.Bidi(), set(second_halves(text))
    bidi.setPara(icu.UnicodeString(text), int(is_rtl))
    for level, same in groupby(level for place, level in enumerate(bidi.getLevels()) if place not in halves):
        yield start, (start := start + len(list(same))), level


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of stretches with these levels, from left to right."""
    order = list(range(len(levels)))
    for lowest in range(max(levels, default=0), 0, -1):
        groups = groupby(order, lambda index: levels[index] >= lowest)  # noqa: B023
        order = [index for is_turned, same in groups for index in list(same)[:: -1 if is_turned else 1]]
    return order


def scripts_of(text: str) -> list[tuple[int, int, str]]:
    """The start, end and script of each stretch. What scripts share goes with the letters before it."""
    if is_latin(text):
        return [(0, len(text), "Latn")]
    starts: list[tuple[int, str]] = []
    last = ""
    for index, script in enumerate(map(script_of, text)):
        if script and script != last:
            starts.append((index if starts else 0, last := script))
    starts = starts or [(0, "Zyyy")]
    return [(start, end, script) for (start, script), (end, _) in pairwise([*starts, (len(text), "")])]


@cache
def script_of(character: str) -> str:
    """Its four-letter code, or nothing if many scripts share it."""
    if "\u2010" <= character <= "\u2027":  # a lone dash or ellipsis is not worth loading ICU for
        return ""
    import icu

    script: str = icu.Script.getScript(ord(character)).getShortName()
    return "" if script in _SHARED_SCRIPTS else script
