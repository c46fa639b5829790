"""How a Control's `text_direction`, `language` and structured text reach the shaper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from framework.text.enums import StructuredTextParser, TextDirection
from framework.text.items import Field
from framework.text.strips import Strips, strips_for
from framework.text.structure import completed, fields_in
from framework.ui.theme.theme import Items


def direction_of(control: Any) -> TextDirection:
    """Its `text_direction`, with INHERITED settled."""
    direction: TextDirection = control.text_direction
    if direction is TextDirection.INHERITED:
        return TextDirection.RTL if control.is_layout_rtl() else TextDirection.LTR
    return direction


def strips_of(control: Any, look: Items) -> Strips:
    """`look.strips` for a Control that has a `text_direction` and a `language`."""
    language = control.language or control._fw_locale
    if not (language or control.text_direction):
        return look.strips
    return strips_for(look.shaper_of(look.font, look["font_size"], language), direction_of(control))


def fields_of(control: Any, text: str) -> Sequence[Field]:
    """For a Control that has a `structured_text_bidi_override`, and its options."""
    parser, options = control.structured_text_bidi_override, control.structured_text_bidi_override_options
    if parser is StructuredTextParser.CUSTOM:
        return completed(control._structured_text_parser(list(options), text), len(text))
    return fields_in(text, parser, options)
