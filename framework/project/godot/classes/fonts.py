"""Fonts that a scene describes."""

from __future__ import annotations

import re
from typing import Any

from framework.core import Rect2, Vector2
from framework.graphics.texture import Texture2D
from framework.project.godot.font_files import MEASURING, face_as_godots, without_unset
from framework.project.godot.properties import Properties
from framework.text.bitmap import BitmapTypeface, Picture, Scaling, Sheet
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
    data, size = given.take("data", bytes, b""), given.take("fixed_size", int, 0)
    has_glyphs = any(name.startswith(f"cache/0/{size}/0/glyphs/") for name in given.names())
    sheet = _take_sheet(given, size) if has_glyphs and not data else None
    given.drop(*_DESCRIPTION, *(name for name in given.names() if name.startswith("cache/")))
    if data or sheet:
        typeface = BitmapTypeface(given.file.path, sheet) if sheet else read_typeface(given.file.path, data)
        return Font._fw_of(_take_face(typeface, given))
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


def _take_sheet(given: Properties, size: int) -> Sheet:
    """A bitmap font that has been made unique, or saved as a resource, is held in what would be its cache."""
    start, pictures = f"cache/0/{size}/0/", {}
    textures = given.take_groups(rf"{start}textures/(\d+)/")
    pages = {int(index): each.take("image", Texture2D).image for index, each in textures.items()}
    for each in textures.values():
        each.drop("offsets")
    for code, glyph in given.take_groups(rf"{start}glyphs/(\d+)/").items():
        area, (x, y) = glyph.take("uv_rect", Rect2), map(round, glyph.take("offset", Vector2))
        left, top, right, bottom = map(round, (*area.position, *area.end))
        page, advance = pages.get(glyph.take("texture_idx", int)), glyph.take("advance", Vector2).x
        pictures[int(code)] = Picture(page, (left, top, right, bottom), (x, y), advance)
        glyph.drop("size")
    pairs = filter(None, map(re.compile(rf"{start}kerning_overrides/(\d+)/(\d+)").fullmatch, given.names()))
    kerning = {(int(pair[1]), int(pair[2])): given.take(pair[0], Vector2).x for pair in pairs}
    ascent, descent = (given.take(start + name, float, 0.0) for name in ("ascent", "descent"))
    return Sheet(size, ascent, descent, pictures, kerning, given.take("fixed_size_scale_mode", Scaling, Scaling.NONE))


def _take_face(typeface: Typeface, given: Properties) -> Face:
    given.drop(*_RASTERISING)
    return face_as_godots(typeface, lambda name, default: given.take(name, type(default), default))
