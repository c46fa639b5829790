"""Fonts for tests, from the packages that the framework depends on and from Debian's."""

from importlib.resources import files
from pathlib import Path

import framework as fw
from tests.support.backends import require

SYSTEM = Path("/usr/share/fonts/truetype")
FILES = {
    "roboto": fw.Font.default().path,
    "open_sans": files("fontpkg_open_sans") / "files/OpenSans[wdth,wght].ttf",
    "arabic": files("fontpkg_noto_sans_arabic") / "files/NotoSansArabic[wdth,wght].ttf",
    "devanagari": files("fontpkg_noto_sans_devanagari") / "files/NotoSansDevanagari[wdth,wght].ttf",
    "thai": files("fontpkg_noto_sans_thai") / "files/NotoSansThai[wdth,wght].ttf",
    "cjk": SYSTEM / "wqy/wqy-microhei.ttc",
    "emoji": SYSTEM / "noto/NotoColorEmoji.ttf",
}


def font_file(name):
    require(FILES[name].is_file(), f"the font {FILES[name].name}")
    return Path(str(FILES[name]))


def font(name, **properties):
    return fw.Font(font_file(name), **properties)


def box_of(pixels):
    """The left, top, right and bottom of what is bright."""
    rows, columns = (pixels.max(axis=2) > 100).nonzero()
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def same(first, second):
    """Whether two pictures differ only by rounding."""
    return first.any() and abs(first - second).max() <= 8
