"""Draws with the system's fonts, in room that is measured without them.

Sizes and line breaks decide what a click hits, so they must be the same on every machine. A letter that none of the
game's fonts has gets a width from Unicode's data alone, and whichever font this machine has for it is fitted into that.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise

import framework.text.system_fonts as system_fonts
from framework.core.terminal import get_logger
from framework.text.boundaries import letter_boundaries
from framework.text.glyphs import Item, Run, Shaped
from framework.text.items import script_of
from framework.text.sized_face import SizedFace
from framework.text.stack import Face, Stack
from framework.text.typeface import Typeface

# Widths, as shares of the font size.
_EMOJI, _WIDE, _SYMBOL, _LETTER, _SPACING_MARK, _MONOSPACED = 1.25, 1.0, 0.85, 0.66, 0.35, 0.6
_MOST_STRETCH = 1.1
_WORDS = re.compile(r"\S+\s*|\s+")
_MONOSPACE = re.compile("mono|courier|consol|menlo|code", re.IGNORECASE)
_LANGUAGES = {"Hira": "ja", "Kana": "ja", "Hang": "ko"}
_reported: set[str] = set()


def add_substitutes(into: Shaped, text: str, item: Item, first: SizedFace, stack: Stack, language: str) -> None:
    """Adds runs for text that none of a font's faces has. What the system lacks too is the first face's box."""
    places = [item.start + place for place in letter_boundaries(text[item.start : item.end])]
    language, like = language or _language_of(text), first.typeface
    letters = []
    for start, end in pairwise(places):
        width, is_emoji, needed = _describe(text[start:end])
        into.share(start, end, width * first.size + first.face.spacing.glyph if width else 0.0)
        found = system_fonts.covering(needed, is_emoji, language, like) if stack.allows_system_fallback else None
        found = found or next((face.typeface for face in stack.faces if all(map(face.typeface.has, needed))), None)
        if found is None:
            _report(needed, like)
        is_one_width = width == _WIDE or (width >= _SYMBOL and not script_of(text[start]))
        stands_alone = found is None or (is_one_width and not _is_full_width(found, needed))
        letters.append((found or like, start if stands_alone else -1, start, end))
    for (typeface, _), same in groupby(letters, lambda each: each[:2]):
        word = list(same)
        into.runs.append(_fitted(into, text, item._replace(start=word[0][2], end=word[-1][3]), typeface, first))


def redrawn_in_system_font(into: Shaped, text: str, item: Item, face: SizedFace) -> list[Run]:
    """Runs of a `SystemFont` for text that its stand-in has measured; none if the machine lacks that font."""
    names, start, end = face.face.system_names, item.start, item.end
    is_monospaced = any(map(_MONOSPACE.search, names))
    if is_monospaced:
        width = _MONOSPACED * face.size + face.face.spacing.glyph
        for left, right in pairwise(letter_boundaries(text[start:end])):
            into.share(start + left, start + right, width if into.advances[start + left] else 0.0)
    found = system_fonts.named(names, face.typeface)
    if found is None or not all(found.has(each) for each in text[start:end] if each.isprintable()):
        if not is_monospaced:
            return []
        found = face.typeface
    words = (item._replace(start=each.start(), end=each.end()) for each in _WORDS.finditer(text, start, end))
    return [_fitted(into, text, word, found, face) for word in words]


def _fitted(into: Shaped, text: str, item: Item, typeface: Typeface, like: SizedFace) -> Run:
    """Too wide, it is squeezed into the room that its characters have been given. Too narrow, it is centred there."""
    start, end, level, _ = item
    ids, clusters, xs, ys, advances = _sized(typeface, like.size, like.language).place(text, item)
    edges = list(accumulate(into.advances[start:end], initial=0.0))
    width, way = sum(advances), -1 if level % 2 else 1
    squeeze = min(edges[-1] / width, _MOST_STRETCH if end - start > 1 else 1) if width and edges[-1] > 0 else 1.0
    pen = (edges[-1] - width * squeeze) / 2
    for index, (cluster, advance) in enumerate(zip(clusters, advances, strict=True)):
        xs[index] = way * (pen - edges[cluster - start]) + (xs[index] - advance * (level % 2)) * squeeze
        pen += advance * squeeze
    return Run(start, end, level, like.ascent, like.descent, typeface, like.size, ids, clusters, xs, ys, squeeze)


@lru_cache(maxsize=8192)
def _is_full_width(typeface: Typeface, letter: str) -> bool:
    """Whether it fills its room exactly, as Chinese and Japanese do, and so can share a run with its neighbours."""
    font = typeface.font
    is_square = len(letter) == 1 and font.get_glyph_h_advance(font.get_nominal_glyph(ord(letter))) == typeface.units
    return is_square and _describe(letter)[0] == _WIDE


@lru_cache(maxsize=64)
def _sized(typeface: Typeface, size: float, language: str) -> SizedFace:
    return SizedFace(Face(typeface), size, {}, language)


@lru_cache(maxsize=8192)
def _describe(letter: str) -> tuple[float, bool, str]:
    """Its width, whether it is an emoji, and those of its characters that a font needs glyphs for."""
    import icu

    char, has = icu.Char, icu.UProperty
    codes = [code for code in map(ord, letter) if not char.hasBinaryProperty(code, has.DEFAULT_IGNORABLE_CODE_POINT)]
    needed, first = "".join(map(chr, codes)), ord(letter[0])
    is_asked_for = "\ufe0f" in letter or (len(codes) > 1 and char.hasBinaryProperty(first, has.EMOJI_MODIFIER_BASE))
    if is_asked_for or (char.hasBinaryProperty(first, has.EMOJI_PRESENTATION) and "\ufe0e" not in letter):
        return _EMOJI, True, needed
    if char.getPropertyValueName(has.EAST_ASIAN_WIDTH, char.getIntPropertyValue(first, has.EAST_ASIAN_WIDTH)) in "WF":
        return _WIDE, False, needed
    return sum(map(_narrow_width, codes)), False, needed


def _narrow_width(code: int) -> float:
    import icu

    kind = icu.Char.getPropertyValueName(icu.UProperty.GENERAL_CATEGORY, icu.Char.charType(code))
    return {"Mn": 0.0, "Me": 0.0, "Mc": _SPACING_MARK, "So": _SYMBOL, "Sm": _SYMBOL}.get(kind, _LETTER)


@lru_cache(maxsize=1)
def _language_of(text: str) -> str:
    """A guess, for choosing between Chinese, Japanese and Korean fonts."""
    scripts = set(map(script_of, text))
    return next((language for script, language in _LANGUAGES.items() if script in scripts), "zh")


def _report(characters: str, font: Typeface) -> None:
    """Once for each script, since whoever lacks one of its letters lacks them all."""
    character = next((each for each in characters if not font.has(each)), characters[0])
    if (script := _script_name(character)) not in _reported:
        _reported.add(script)
        get_logger().warning(
            f"No font has {character!r} (U+{ord(character):04X}). "
            f"Add a font for {script} to the fallbacks of {font.path.name}."
        )


@cache
def _script_name(character: str) -> str:
    import icu

    if script_of(character):
        return str(icu.Script.getScript(ord(character)).getName().replace("_", " "))
    return "emoji" if _describe(character)[1] else "symbols"
