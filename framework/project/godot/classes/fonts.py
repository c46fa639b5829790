"""Fonts that a scene describes."""

from __future__ import annotations

from typing import Any

from framework.project.godot.font_files import MEASURING, face_as_godots, without_unset
from framework.project.godot.properties import Properties
from framework.text.font import Font, open_sans
from framework.text.font_variation import FontVariation, SystemFont
from framework.text.stack import Face
from framework.text.typeface import Typeface, read_typeface

# How Godot's rasteriser works, and what it has read from the file or cached.
_RASTERISING = (
    *("generate_mipmaps", "disable_embedded_bitmaps", "force_autohinter", "hinting", "oversampling"),
    *("msdf_pixel_range", "keep_rounding_remainders", "modulate_color_glyphs"),
)
_DESCRIPTION = "font_name", "style_name", "font_style", "font_weight", "font_stretch", "fixed_size_scale_mode"


def make_font_file(given: Properties) -> Font:
    given.drop(*_DESCRIPTION, *(name for name in given.names() if name.startswith("cache/")))
    if data := given.take("data", bytes, b""):
        return Font._fw_of(_take_face(read_typeface(given.file.path, data), given))
    fonts = [given.take("font_data", Font, None), *given.take("fallbacks", list[Font | None], [])]
    first, *others = list(filter(None, fonts)) or [open_sans()]
    given.drop(*_RASTERISING, *MEASURING)
    return FontVariation(first, fallbacks=others)


def make_font_variation(given: Properties) -> Font:
    for name in ("variation_opentype", "opentype_features"):
        given.change(name, dict[Any, Any], without_unset)
    return FontVariation(given.take("base_font", Font, None) or open_sans())


def make_system_font(given: Properties) -> Font:
    font = SystemFont()
    font._fw_own_face = _take_face(open_sans()._fw_typeface, given)
    return font


def _take_face(typeface: Typeface, given: Properties) -> Face:
    given.drop(*_RASTERISING)
    return face_as_godots(typeface, lambda name, default: given.take(name, type(default), default))
