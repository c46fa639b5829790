"""Finds which of a text's many possible spellings has a given CRC-32."""

from __future__ import annotations

from bisect import bisect, bisect_left
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from math import inf, log
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

_COST = itemgetter(0)
_ONES = 0xFFFFFFFF
_TABLE = [crc32(bytes([byte]), _ONES) ^ _ONES for byte in range(256)]
_UNDO = {entry >> 24: (entry << 8 & _ONES) | byte for byte, entry in enumerate(_TABLE)}


class Spelling(NamedTuple):
    """One way to write a piece of the text. The cheapest are tried first."""

    cost: int
    text: bytes
    style: Hashable = None


Piece = Sequence[Spelling]
_Half = dict[int, tuple[int, tuple[Spelling, ...]]]  # by the CRC at the middle: a cost, and what was chosen


def find_spelling(
    pieces: Sequence[Piece], start: int, end: int, width: int, dearest: float
) -> tuple[Sequence[Spelling] | None, float]:
    """A spelling for each piece that takes the sum from `start` to `end`, if any; and the lowest cost left untried.

    A CRC can be run backwards, so the halves of the text are each spelled in `width` ways, and meet in the middle.
    Each costs less than `dearest`.
    """
    sizes = list(accumulate(log(max(sum(0.97**each.cost for each in piece), 1)) for piece in pieces))
    middle = bisect(sizes, sizes[-1] / 2)
    heads, untried_head = _spell(pieces[:middle], start, crc32, width, dearest)
    tails, untried_tail = _spell(pieces[middle:][::-1], end, undo_crc32, width, dearest)
    for meeting in heads.keys() & tails.keys():
        return (*heads[meeting][1], *reversed(tails[meeting][1])), 0
    return None, min(untried_head, untried_tail)


def _spell(
    pieces: Sequence[Piece], first: int, step: Callable[[bytes, int], int], width: int, dearest: float
) -> tuple[_Half, float]:
    half: _Half = {first: (0, ())}
    untried = inf
    for piece in pieces:
        longer = [
            (cost + each.cost, checksum, chosen, each) for checksum, (cost, chosen) in half.items() for each in piece
        ]
        longer.sort(key=_COST)
        if (kept := min(width, bisect_left(longer, dearest, key=_COST))) < len(longer):
            untried = min(untried, longer[kept][0])
        half = {step(each.text, checksum): (cost, (*chosen, each)) for cost, checksum, chosen, each in longer[:kept]}
    return half, untried


def undo_crc32(text: bytes, checksum: int) -> int:
    """The sum that `crc32(text, ...)` turns into this one."""
    state = checksum ^ _ONES
    for byte in reversed(text):
        state = (state << 8 & _ONES) ^ _UNDO[state >> 24] ^ byte
    return state ^ _ONES
