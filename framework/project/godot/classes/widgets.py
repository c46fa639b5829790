"""Split and foldable containers, pictures with a part to play, and colour pickers."""

from __future__ import annotations

from typing import Any

from framework.core import Vector2i
from framework.graphics.bit_map import BitMap
from framework.project.godot.conversion import fitted
from framework.project.godot.properties import Properties
from framework.ui.enums import FocusMode, MouseFilter


def adapt_split(given: Properties) -> None:
    given.drop("drag_area_highlight_in_editor")
    if "split_offsets" in given:
        given.drop("split_offset")


def adapt_foldable(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.STOP)


def adapt_link_button(given: Properties) -> None:
    given.default("focus_mode", FocusMode.NONE)


def adapt_nine_patch(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.IGNORE)


def adapt_texture_bar(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.PASS)


def adapt_texture_button(given: Properties) -> None:
    if given.take("expand", bool, False):
        given.put("ignore_texture_size", True)


def adapt_color_picker(given: Properties) -> None:
    if given.peek("edit_intensity") is False:
        given.drop("edit_intensity")


def make_bit_map(given: Properties) -> BitMap:
    """Godot packs eight values to a byte, from the lowest bit."""
    made, source, data = BitMap(), given.source("data"), given.take("data", dict[str, Any], {})
    with source.blamed(TypeError):
        width, height = fitted(data.get("size", Vector2i()), Vector2i)
        if width and height:
            made.create((width, height))
            packed = fitted(data.get("data", b""), bytes)
            if len(packed) * 8 < width * height:
                source.fail(f"this BitMap has too little data for its size, {width} by {height}")
            made._fw_fill(width, height, bytes(packed[at >> 3] >> (at & 7) & 1 for at in range(width * height)))
    return made
