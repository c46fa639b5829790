"""Divides paths, addresses and lists into fields, which stay in their order whichever way each one runs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from framework.text.enums import StructuredTextParser, TextDirection
from framework.text.items import Field

_SEPARATORS = {
    StructuredTextParser.URI: r"[\\/.:&=@?#]",
    StructuredTextParser.FILE: r"[\\/:]",
    StructuredTextParser.EMAIL: r"@|\.(?!.*@)",
    StructuredTextParser.GDSCRIPT: r"[!-/:-@\[-^`{-~]",
}


def fields_in(text: str, parser: StructuredTextParser, options: Sequence[object] = ()) -> list[Field]:
    """The only option is a LIST's separator."""
    if parser in _SEPARATORS:
        pattern, directions = _SEPARATORS[parser], (TextDirection.AUTO, TextDirection.LTR)
    elif parser == StructuredTextParser.LIST and options and options[0]:
        pattern, directions = re.escape(str(options[0])), (TextDirection.INHERITED, TextDirection.INHERITED)
    else:
        return []
    edges = pairwise(accumulate(map(len, re.split(f"({pattern})", text)), initial=0))
    return [(start, end, directions[index % 2]) for index, (start, end) in enumerate(edges) if start < end]


def completed(fields: Iterable[Iterable[int]], length: int) -> list[Field]:
    """A game's own fields, made to cover the text once. What they leave out comes last."""
    found, is_taken = [], bytearray(length)
    for start, end, direction in (*fields, (0, length, TextDirection.INHERITED)):
        for free in list(re.compile(b"\0+").finditer(is_taken, start, end)):
            found.append((free.start(), free.end(), TextDirection(direction)))
            is_taken[free.start() : free.end()] = b"\1" * (free.end() - free.start())
    return found
