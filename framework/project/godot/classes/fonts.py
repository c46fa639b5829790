"""Fonts that a scene describes, and the settings with which Godot imports a font file."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any

from framework.project.godot.properties import Properties
from framework.project.godot.syntax import Section
from framework.text.font import Font, open_sans
from framework.text.font_variation import FontVariation, SystemFont
from framework.text.stack import LARGEST_SUBPIXEL_SIZE, Face
from framework.text.typeface import Typeface, read_typeface

# How Godot's rasteriser works, and what it has read from the file or cached.
_RASTERISING = (
    *("generate_mipmaps", "disable_embedded_bitmaps", "force_autohinter", "hinting", "oversampling"),
    *("msdf_pixel_range", "keep_rounding_remainders", "modulate_color_glyphs"),
)
_DESCRIPTION = "font_name", "style_name", "font_style", "font_weight", "font_stretch", "fixed_size_scale_mode"
_MEASURING = "multichannel_signed_distance_field", "msdf_size", "subpixel_positioning"
_SNAPS_ABOVE = {0: 0, 2: inf, 3: inf}  # by `subpixel_positioning`


def imported_font(font: Font, settings: Section) -> Font:
    imported = Font._fw_of(_rounded(font._fw_typeface, settings.get))
    imported.allow_system_fallback = settings.get("allow_system_fallback", True)
    imported.opentype_feature_overrides = settings.get("opentype_features", {})
    return imported


def make_font_file(given: Properties) -> Font:
    given.drop(*_DESCRIPTION, *(name for name in given.names() if name.startswith("cache/")))
    if data := given.take("data", bytes, b""):
        return Font._fw_of(_take_face(read_typeface(given.file.path, data), given))
    fonts = [given.take("font_data", Font, None), *given.take("fallbacks", list[Font | None], [])]
    first, *others = list(filter(None, fonts)) or [open_sans()]
    given.drop(*_RASTERISING, *_MEASURING)
    return FontVariation(first, fallbacks=others)


def make_font_variation(given: Properties) -> Font:
    for name in ("variation_opentype", "opentype_features"):  # the editor saves what has been reset as null
        given.change(
            name, dict[Any, Any], lambda values: {tag: each for tag, each in values.items() if each is not None}
        )
    return FontVariation(given.take("base_font", Font, None) or open_sans())


def make_system_font(given: Properties) -> Font:
    font = SystemFont()
    font._fw_own_face = _take_face(open_sans()._fw_typeface, given)
    return font


def _take_face(typeface: Typeface, given: Properties) -> Face:
    given.drop(*_RASTERISING)
    return _rounded(typeface, lambda name, default: given.take(name, type(default), default))


def _rounded(typeface: Typeface, setting: Callable[[str, Any], Any]) -> Face:
    """Measured as these settings have Godot measure it."""
    is_field, size, subpixels = map(setting, _MEASURING, (False, 48, 1))
    snaps_above = _SNAPS_ABOVE.get(subpixels, LARGEST_SUBPIXEL_SIZE)
    return Face(typeface, is_rounded=True, snaps_above=snaps_above, field_size=max(int(size), 0) * bool(is_field))
