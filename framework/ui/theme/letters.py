"""Letters as a reader counts them. One may be several code points: an accent, a flag or a family of emoji."""

from __future__ import annotations

from unicodedata import category

_JOINER = "\u200d"


def next_letter(text: str, index: int, step: int) -> int:
    """The nearest place between two letters that is after `index` or, with a step of -1, before it."""
    index = max(0, min(index + step, len(text)))
    while 0 < index < len(text) and _is_joined(text, index):
        index += step
    return index


def is_mark(character: str) -> bool:
    """Whether it only alters the character before it, as an accent, a skin tone or a flag's tag does."""
    is_emoji_part = "\U0001f3fb" <= character <= "\U0001f3ff" or "\U000e0020" <= character <= "\U000e007f"
    return is_emoji_part or category(character).startswith("M")


def _is_joined(text: str, index: int) -> bool:
    if is_mark(text[index]) or _JOINER in text[index - 1 : index + 1]:
        return True
    start = index  # a flag is a pair, so it depends on how many halves come before
    while start and _is_half_a_flag(text[index]) and _is_half_a_flag(text[start - 1]):
        start -= 1
    return (index - start) % 2 == 1


def _is_half_a_flag(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"
