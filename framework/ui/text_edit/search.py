"""Finds text among lines."""

from __future__ import annotations

import re

from framework.ui.enums import SearchFlags
from framework.ui.widgets.text_buffer import Place


def find(lines: list[str], text: str, flags: SearchFlags, start: Place) -> Place | None:
    """The nearest match from a place on, going round the end of the text."""
    word = rf"(?<!\w){re.escape(text)}(?!\w)" if flags & SearchFlags.WHOLE_WORDS else re.escape(text)
    pattern = re.compile(f"(?={word})", 0 if flags & SearchFlags.MATCH_CASE else re.IGNORECASE)
    step = -1 if flags & SearchFlags.BACKWARDS else 1
    for distance in range(len(lines) + 1 if text else 0):
        line = (start.line + distance * step) % len(lines)
        for column in [found.start() for found in pattern.finditer(lines[line])][::step]:
            if distance or (column - start.column) * step >= 0:
                return Place(line, column)
    return None
