"""How a `Label` looks: `LabelSettings`, and what a label works out once from its theme."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil, floor

from framework.core import Color, Property, Resource, Vector2
from framework.core.conversions import finite, finite_vector, none_or, not_negative
from framework.text.font import Font
from framework.text.glyphs import Strip
from framework.text.line import Line
from framework.ui.theme.stylebox import StyleBox, StyleBoxEmpty
from framework.ui.theme.theme import Items


class LabelSettings(Resource):
    """The look of the labels that have it as their `label_settings`. They follow its changes."""

    font = Property[Font | None](None, none_or(Font))
    """None is the theme's."""
    font_size = Property(16.0, not_negative)
    font_color = Color.WHITE
    line_spacing = Property(3.0, finite)
    paragraph_spacing = Property(0.0, finite)
    """Added to `line_spacing` after a line break in the text."""
    outline_size = Property(0.0, not_negative)
    outline_color = Color.WHITE
    shadow_color = Color.TRANSPARENT
    shadow_size = Property[float | None](None, lambda size: None if size is None else not_negative(size))
    """The shadow's own `outline_size`. None is that of the text."""
    shadow_offset = Property(Vector2.ONE, finite_vector)

    def _fw_over(self, look: Items) -> Items:
        x, y = self.shadow_offset
        own = {name: getattr(self, name) for name in ("font_size", "font_color", "line_spacing", "outline_size")}
        own |= {"font_outline_color": self.outline_color, "font_shadow_color": self.shadow_color}
        own |= {"paragraph_spacing": self.paragraph_spacing, "shadow_outline_size": self.shadow_size}
        return look.overridden(own | {"font": self.font or look.font, "shadow_offset_x": x, "shadow_offset_y": y})


class LabelStyle:
    """Theme items in the form that measuring and drawing use, since a HUD does both for many labels each frame."""

    def __init__(self, look: Items) -> None:
        box: StyleBox = look["normal"]
        self.look = look
        self.box = None if isinstance(box, StyleBoxEmpty) else box
        self.left: float = round(box.content_margin_left)
        self.top: float = box.content_margin_top
        self.line_height = look.line_height
        self.font_height = look.font.get_height(look["font_size"])
        self.line_spacing: float = look["line_spacing"]
        self.extra_width = look.margins.x
        self.extra_height: float = look.margins.y
        self.paragraph_spacing: float = look["paragraph_spacing"]
        self.is_godot = look.is_godot
        self.snap: Callable[[float], int] = floor if look.is_godot else round
        outline, shadow = look["outline_size"] * look.outline_share, look["font_shadow_color"]
        spread = outline if (own := look["shadow_outline_size"]) is None else own * look.outline_share
        # From the back: an offset, how much fatter than the letters it is, and a colour.
        self.coats: list[tuple[float, float, float, Color]] = [
            *([(look["shadow_offset_x"], look["shadow_offset_y"], spread, shadow)] if shadow.a else []),
            *([(0, 0, outline, look["font_outline_color"])] if outline else []),
            (0, 0, 0, look["font_color"]),
        ]

    def height_of(self, line: Strip | Line) -> float:
        return max(self.line_height, ceil(line.ascent + line.descent - 1e-6))

    def baseline_of(self, line: Strip | Line) -> float:
        """From the line's top. One that has none of the tallest fallback's letters is centred in that font's height."""
        return line.ascent + max(self.font_height - line.ascent - line.descent, 0) / 2

    @staticmethod
    def of(look: Items) -> LabelStyle:
        style: LabelStyle | None = look.derived.get(LabelStyle)
        if style is None:
            style = look.derived[LabelStyle] = LabelStyle(look.overridden({}))  # a copy, or the two would be a cycle
        return style
