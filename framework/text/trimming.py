"""Cuts a line that is too long, and adds an ellipsis."""

from __future__ import annotations

from framework.text.enums import OverrunBehavior
from framework.text.strips import Strips

_FEWEST_BEFORE_ELLIPSIS, _FIRST_MEASURED, _SLACK = 6, 256, 1e-6
_BY_WORD = OverrunBehavior.TRIM_WORD, OverrunBehavior.TRIM_WORD_ELLIPSIS, OverrunBehavior.TRIM_WORD_ELLIPSIS_FORCE


def trim(
    text: str, width: float, strips: Strips, behavior: OverrunBehavior, ellipsis: str = "…", has_more: bool = False
) -> str:
    """Most of what is cut off is never measured. If more lines are hidden, it says so even if it fits."""
    if not behavior:
        return text
    count, has_ellipsis = _FIRST_MEASURED, behavior >= OverrunBehavior.TRIM_ELLIPSIS
    while (fits := strips[text[:count]].width <= width + _SLACK) and count < len(text):
        count *= 4
    if fits and not (has_more and has_ellipsis):
        return text
    paragraph, room = strips.paragraph(text[: 2 * count]), width - strips[ellipsis].width
    is_forced, end = has_more or behavior >= OverrunBehavior.TRIM_ELLIPSIS_FORCE, paragraph.fitting(room)
    has_ellipsis = has_ellipsis and room >= 0 and (is_forced or end >= _FEWEST_BEFORE_ELLIPSIS)
    end = end if has_ellipsis or is_forced else paragraph.fitting(width)
    if behavior in _BY_WORD and end < len(text):
        word_ends = (len(text[:each].rstrip()) for each in reversed(paragraph.breaks) if each <= end + 1)
        end = next((each for each in word_ends if 0 < each <= end), end)
    return text[:end] + ellipsis * has_ellipsis
