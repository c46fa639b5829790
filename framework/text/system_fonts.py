"""Finds the fonts that are installed on this machine. Nothing here may decide a size or a position."""

from __future__ import annotations

import os
import sys
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from framework.text.typeface import Typeface, Variation

_SUFFIXES = ".ttf", ".otf", ".ttc", ".otc"
GENERIC_FAMILIES = {
    "sans-serif": ("arial", "helvetica", "noto sans", "dejavu sans", "liberation sans"),
    "serif": ("times new roman", "times", "noto serif", "dejavu serif", "liberation serif"),
    "monospace": ("consolas", "menlo", "dejavu sans mono", "noto sans mono", "liberation mono", "courier new"),
    "cursive": ("comic sans ms", "apple chancery", "comic neue", "z003"),
    "fantasy": ("gabriola", "papyrus", "impact"),
}
# Chinese, Japanese and Korean share characters, and write them differently. These words are in their fonts' names.
_REGIONAL_WORDS = {
    "ja": (" jp", "japanese", "yu gothic", "meiryo", "hiragino sans", "hiragino kaku"),
    "ko": (" kr", "malgun", "gothic neo", "nanum"),
    "zh": (" sc", "yahei", "wenquanyi", "sans gb"),
    **dict.fromkeys(("zh_tw", "zh_hk", "zh_hant"), (" tc", " hk", "jhenghei")),
}
_PLAIN_WORDS = "sans", " ui", "gothic", "hei", "pingfang", "emoji", "symbol"


class Installed(NamedTuple):
    typeface: Typeface
    family: str
    weight: float
    is_italic: bool
    width: float


def font_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA", home), "Microsoft/Windows/Fonts")
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), local]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    own = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [*(Path(each, "fonts") for each in (own, *shared)), home / ".fonts"]


@cache
def installed() -> list[Installed]:
    """The files are mapped and not read, so hundreds take a few hundredths of a second."""
    import uharfbuzz as hb

    found = []
    for path in sorted({path for folder in font_folders() for path in folder.rglob("*")}):
        if path.suffix.lower() in _SUFFIXES:
            try:
                blob = hb.Blob.from_file_path(path)
            except hb.HarfBuzzError:  # a broken link, or a file that is not ours to read
                continue
            for index in range(hb.Face(blob).count):
                each = Typeface(path, hb.Face(blob, index), Variation(index))
                style = each.style("WEIGHT"), each.style("ITALIC") > 0, each.style("WIDTH")
                found.append(Installed(each, each.family.lower(), *style))
    return [each for each in found if "lastresort" not in each.family.replace(" ", "")]  # macOS's boxes


@lru_cache(maxsize=64)
def named(names: tuple[str, ...], like: Typeface) -> Typeface | None:
    """The first of these families that is installed, in the style that is nearest to `like`."""
    for name in names:
        for family in GENERIC_FAMILIES.get(name.lower(), [name.lower()]):
            if fonts := [each for each in installed() if each.family == family]:
                return _styled(min(fonts, key=lambda each: _distance(each, like)).typeface, like)
    return None


@lru_cache(maxsize=8192)
def covering(characters: str, is_emoji: bool, language: str, like: Typeface) -> Typeface | None:
    """The most fitting font that has all these characters."""
    found = next((each for each in _ranked(is_emoji, language, like) if all(map(each.has, characters))), None)
    return found and _styled(found, like)


@lru_cache(maxsize=64)
def _ranked(is_emoji: bool, language: str, like: Typeface) -> list[Typeface]:
    parts = language.lower().replace("-", "_").split("_")
    regional = _REGIONAL_WORDS.get("_".join(parts[:2])) or _REGIONAL_WORDS.get(parts[0], ())

    def rank(font: Installed) -> tuple[object, ...]:
        is_plain = any(word in font.family for word in _PLAIN_WORDS) and "mono" not in font.family
        is_regional = any(word in font.family for word in regional)
        return font.typeface.has_color != is_emoji, not is_plain, not is_regional, _distance(font, like)

    return [each.typeface for each in sorted(installed(), key=rank)]


def _distance(font: Installed, like: Typeface) -> tuple[float, ...]:
    is_italic = like.style("ITALIC") > 0
    return font.is_italic != is_italic, abs(font.width - like.style("WIDTH")), abs(font.weight - like.style("WEIGHT"))


def _styled(typeface: Typeface, like: Typeface) -> Typeface:
    axes = (("wght", like.style("WEIGHT")),) if typeface.face.has_var_data else ()
    return typeface.varied(like.variation._replace(face_index=typeface.variation.face_index, axes=axes))
