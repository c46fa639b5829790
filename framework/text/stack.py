"""What a `Font` comes to: its typefaces in order, each with its settings. These are values, and never change."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from math import ceil, inf
from typing import NamedTuple

from framework.text.typeface import Typeface, Variation, load_typeface

LARGEST_SUBPIXEL_SIZE = 20
_SYSTEM_ASCENT, _SYSTEM_DESCENT = 0.928, 0.236  # DejaVu's, and close to those of Arial and Times
_NOTO = {"Arab": "Arabic", "Deva": "Devanagari", "Thai": "Thai"}
BUILT_IN_SCRIPTS = {"Arab": "\u0628", "Deva": "\u0915", "Hebr": "\u05d1", "Thai": "\u0e01"}
"""Each with a letter that any font for it has."""


class Spacing(NamedTuple):
    """Pixels to add, at any size."""

    glyph: float = 0
    space: float = 0
    top: float = 0
    bottom: float = 0


class Face(NamedTuple):
    """A typeface, and how to set text in it."""

    typeface: Typeface
    spacing: Spacing = Spacing()
    baseline_offset: float = 0.0
    is_rounded: bool = False
    """Whether it is measured as in Godot: lines in whole pixels, and letters in 64ths of one."""
    snaps_above: float = LARGEST_SUBPIXEL_SIZE
    """The size above which the letters of a rounded face start on whole pixels."""
    field_size: float = 0
    """If set, it is rounded at this size only, and then scaled, as Godot's distance fields are."""
    system_names: tuple[str, ...] = ()
    """The system's fonts to draw in the room that this one measures."""

    def ascent(self, size: float) -> float:
        return self._scaled(_SYSTEM_ASCENT if self.system_names else self.typeface.ascent, size) + self.spacing.top

    def descent(self, size: float) -> float:
        return self._scaled(_SYSTEM_DESCENT if self.system_names else self.typeface.descent, size) + self.spacing.bottom

    def _scaled(self, length: float, size: float) -> float:
        size = self.typeface.size_for(size)
        if not self.is_rounded:
            return length * size
        rounded_at = self.field_size or size
        return size and ceil(round(length * rounded_at * 64) / 64) * size / rounded_at


class Stack(NamedTuple):
    faces: tuple[Face, ...]
    features: tuple[tuple[str, int], ...] = ()
    allows_system_fallback: bool = True

    def rounded(self) -> Stack:
        return self._replace(faces=tuple(face._replace(is_rounded=True) for face in self.faces))

    def unsnapped(self) -> Stack:
        return self._replace(faces=tuple(face._replace(snaps_above=inf) for face in self.faces))


@cache
def packaged(package: str, name: str) -> Typeface:
    from pathlib import Path

    return load_typeface(Path(import_module(package).__path__[0], "files", name))  # importlib.resources is slow to load


def open_sans_at(weight: float, is_italic: bool = False) -> Typeface:
    typeface = packaged("fontpkg_open_sans", f"OpenSans{'-Italic' * is_italic}[wdth,wght].ttf")
    return typeface.varied(Variation(axes=(("wght", weight),)))


def built_in_fallback(script: str, like: Typeface) -> Typeface:
    """The font that comes with the framework for a script. Open Sans has Latin, Greek, Cyrillic and Hebrew."""
    name = _NOTO.get(script)
    found = packaged(f"fontpkg_noto_sans_{name.lower()}", f"NotoSans{name}[wdth,wght].ttf") if name else open_sans_at(0)
    return found.varied(like.variation._replace(face_index=0, axes=(("wght", like.style("WEIGHT")),)))
