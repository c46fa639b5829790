"""Font files, with the settings that Godot imports them with. It can make a font of any image, too."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework.core import Rect2i, remaps
from framework.core.uids import UID_PREFIX, find_uid
from framework.graphics.texture import decode_image
from framework.project.godot.syntax import Section
from framework.text.bitmap import BitmapTypeface, Grid, Scaling, sheet_from_grid
from framework.text.font import Font
from framework.text.stack import LARGEST_SUBPIXEL_SIZE, Face
from framework.text.typeface import Typeface

if TYPE_CHECKING:
    from framework.project.scenes import SceneLoader

MEASURING = {"multichannel_signed_distance_field": False, "msdf_size": 48, "subpixel_positioning": 1, "antialiasing": 1}
_SNAPS_ABOVE = {0: 0, 2: inf, 3: inf}  # by `subpixel_positioning`
_CHARACTER = r"""['"].['"]|(?:0x|u\+)[\da-f]+|\d+"""
_RANGE = re.compile(rf"\s*((?:{_CHARACTER})(?:\s*[-,]\s*(?:{_CHARACTER}))*)((?: +[-+]?\d+){{0,3}})\s*", re.IGNORECASE)


def import_font(file: Path, settings: Section, loader: SceneLoader) -> Font:
    if "character_ranges" in settings.entries:
        typeface: Typeface = _image_font(file, settings)
    elif settings.entries:
        typeface = Font(file)._fw_typeface
    else:  # Godot has not imported it, so it is measured in our way
        return Font(file)
    if is_bitmap := isinstance(typeface, BitmapTypeface):
        scaling = Scaling(settings.get("scaling_mode", Scaling.ANY))
        typeface = BitmapTypeface(file, typeface.sheet._replace(scaling=scaling))
    font = Font._fw_of(face_as_godots(typeface, settings.get))
    remaps.file_for(font, file, Font._fw_remap)
    font.allow_system_fallback = settings.get("allow_system_fallback", not is_bitmap)
    font.opentype_feature_overrides = without_unset(settings.get("opentype_features", {}))
    font.fallbacks = [_fallback(each, loader) for each in settings.get("fallbacks", ()) if each is not None]
    return font


def face_as_godots(typeface: Typeface, setting: Callable[[str, Any], Any]) -> Face:
    """Measured as these settings have Godot measure it."""
    is_field, size, subpixels, smoothing = map(setting, MEASURING, MEASURING.values())
    if isinstance(typeface, BitmapTypeface):
        return Face(typeface, is_rounded=True, field_size=2 * typeface.sheet.size)  # its ascent may end in a half
    typeface = typeface.varied(typeface.variation._replace(is_smooth=bool(smoothing or is_field)))
    snaps_above = _SNAPS_ABOVE.get(subpixels, LARGEST_SUBPIXEL_SIZE)
    return Face(typeface, is_rounded=True, snaps_above=snaps_above, field_size=max(int(size), 0) * bool(is_field))


def without_unset(values: dict[Any, Any]) -> dict[Any, Any]:
    """The editor saves an axis or a feature that has been reset as null."""
    return {tag: value for tag, value in dict(values).items() if value is not None}


def _fallback(reference: Any, loader: SceneLoader) -> Font:
    path = str(getattr(reference, "id", reference))
    file = find_uid(path, loader.folder) if path.startswith(UID_PREFIX) else loader.folder / path.removeprefix("res://")
    if file is None or not file.resolve().is_relative_to(loader.folder):
        raise ValueError(f"the fallback {path} is not in the project")
    if not isinstance(font := loader.resource(str(file)), Font):
        raise ValueError(f"the fallback {path} is not a font")
    return font


def _image_font(file: Path, settings: Section) -> BitmapTypeface:
    margins = (Rect2i(*settings.get(name, (0, 0, 0, 0))) for name in ("image_margin", "character_margin"))
    outer, inner = ((*each.position, *each.size) for each in margins)
    grid = Grid(int(settings.get("columns", 1)), int(settings.get("rows", 1)), outer, inner)
    cells = (cell for each in settings.get("character_ranges") if each.strip() for cell in _cells_in(each))
    sheet = sheet_from_grid(decode_image(file, file), grid, cells)
    kerning: dict[tuple[int, int], float] = {}
    for pairs in filter(None, settings.get("kerning_pairs", ())):
        firsts, seconds, pixels = (
            re.sub(r"\\u(\w{4})", lambda code: chr(int(code[1], 16)), each) for each in pairs.split(" ")
        )
        kerning |= {(ord(first), ord(second)): int(pixels) for first in firsts for second in seconds}
    ascent, descent = (max(settings.get(name, 0), 0) or sheet.size / 2 for name in ("ascent", "descent"))
    return BitmapTypeface(file, sheet._replace(ascent=ascent, descent=descent, kerning=kerning))


def _cells_in(text: str) -> Iterator[tuple[int, int, int, int]]:
    """From a range or a list, as in `'a'-'z'` or `48,0x2E`. Numbers after it add to its advance and its offsets."""
    if (found := _RANGE.fullmatch(text)) is None:
        raise ValueError(f"{text!r} is not a range of characters, as 32-126 and 'a'-'z' are")
    wider, dx, dy, *_ = *map(int, found[2].split()), 0, 0, 0
    codes = [_code_of(each) for each in re.findall(_CHARACTER, found[1], re.IGNORECASE)]
    is_range = "-" in re.sub(_CHARACTER, "", found[1], flags=re.IGNORECASE)
    return ((code, wider, dx, dy) for code in (range(min(codes), max(codes) + 1) if is_range else codes))


def _code_of(text: str) -> int:
    return ord(text[1]) if text[0] in "'\"" else int(text) if text.isdigit() else int(text[2:], 16)
