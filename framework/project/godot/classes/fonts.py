"""Fonts that a scene describes. Each gives the nearest face that we can draw."""

from __future__ import annotations

from typing import Any

from framework.project.godot.properties import Properties
from framework.text.font import Font, Typeface, checked_typeface
from framework.text.whole_pixels import Spacing, WholePixelFont, in_whole_pixels, open_sans

MAX_SPACING = 10_000
# How Godot's rasteriser works, and what it has read from the file or cached.
_RASTERISING = (
    *("generate_mipmaps", "disable_embedded_bitmaps", "force_autohinter", "hinting", "oversampling"),
    *("multichannel_signed_distance_field", "msdf_pixel_range", "msdf_size", "subpixel_positioning"),
    *("keep_rounding_remainders", "allow_system_fallback", "modulate_color_glyphs"),
)
_DESCRIPTION = "font_name", "style_name", "font_style", "font_weight", "font_stretch", "fixed_size_scale_mode"
_AXES = {"wght": "Weight", "wdth": "Width", "slnt": "Slant", "ital": "Italic", "opsz": "Optical size"}


def make_font_file(given: Properties) -> Font:
    is_field, size = given.take("multichannel_signed_distance_field", bool, False), given.take("msdf_size", int, 48)
    given.drop(*_RASTERISING, *_DESCRIPTION)
    given.drop(*(name for name in given.names() if name.startswith("cache/")))
    if data := given.take("data", bytes, b""):
        return WholePixelFont(checked_typeface(given.file.path, len(data), data), None, max(size, 0) * is_field)
    return _copy_of(given.take("font_data", Font, None) or _take_first_fallback(given) or open_sans())


def make_font_variation(given: Properties) -> Font:
    base = given.take("base_font", Font, None) or open_sans()
    spacing = Spacing(*(_take_spacing(given, f"spacing_{each}") for each in Spacing._fields))
    typeface, source = base._fw_typeface, given.source("variation_opentype")
    if wanted := given.take("variation_opentype", dict[Any, float], {}):
        axes = {_axis_named(tag): value for tag, value in wanted.items()}
        if axes.keys() <= typeface.axis_names():
            typeface = Typeface(typeface.path, typeface.data, {**(typeface.axes or {}), **axes})
        else:
            given.file.report.leave_out("FontVariation.variation_opentype", source, "names an axis that the font lacks")
    return WholePixelFont(typeface, spacing, in_whole_pixels(base)._fw_field_size)


def make_system_font(given: Properties) -> Font:
    given.drop(*_RASTERISING)
    given.leave_out("font_names", "SystemFont.font_names")
    weight = min(max(given.take("font_weight", int, 400), 300), 800)
    return _copy_of(open_sans(weight, given.take("font_italic", bool, False)))


def _copy_of(font: Font) -> Font:
    """The file may give it a name or metadata."""
    return in_whole_pixels(font).duplicate()


def _take_first_fallback(given: Properties) -> Font | None:
    source, fonts = given.source("fallbacks"), list(filter(None, given.take("fallbacks", list[Font | None], [])))
    if len(fonts) > 1:
        given.file.report.leave_out("FontFile.fallbacks, after the first,", source)
    return fonts[0] if fonts else None


def _take_spacing(given: Properties, name: str) -> int:
    source, spacing = given.source(name), given.take(name, int, 0)
    return int(spacing) if abs(spacing) <= MAX_SPACING else source.fail(f"{name}: the limit is {MAX_SPACING:,}")


def _axis_named(tag: Any) -> str:
    """A tag is four letters, which Godot saves as one number."""
    text = (tag % 2**32).to_bytes(4, "big").decode("latin-1") if type(tag) is int else str(tag)
    return _AXES.get(text, text.capitalize())
