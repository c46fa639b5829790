"""Style boxes: the backgrounds of Controls, and the margins inside them."""

from __future__ import annotations

from collections.abc import Sequence
from math import pi
from operator import attrgetter
from typing import Any

from framework.canvas import CanvasItem, Texture2D
from framework.canvas.nine_patch import AxisStretchMode, draw_nine_patch
from framework.core import Color, Property, Rect2, Resource, Vector2
from framework.core.conversions import finite, not_negative
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture

_SIDES = "left", "top", "right", "bottom"
_CORNERS = "top_left", "top_right", "bottom_right", "bottom_left"
_ARC_POINTS = 9
_border_widths = attrgetter(*(f"border_width_{side}" for side in _SIDES))
_texture_margins = attrgetter(*(f"texture_margin_{side}" for side in _SIDES))
_corner_radii = attrgetter(*(f"corner_radius_{corner}" for corner in _CORNERS))


def _all_of(prefix: str, places: Sequence[str], summary: str) -> Any:
    def write(style: StyleBox, value: float) -> None:
        for place in places:
            setattr(style, f"{prefix}_{place}", value)

    return property(attrgetter(f"{prefix}_{places[0]}"), write, doc=summary)


class StyleBox(Resource):
    """The base of backgrounds. Controls that use one follow its changes."""

    content_margin_left = Property(0.0, finite)
    content_margin_top = Property(0.0, finite)
    content_margin_right = Property(0.0, finite)
    content_margin_bottom = Property(0.0, finite)
    content_margin: float = _all_of("content_margin", _SIDES, "Sets all four margins, and reads the left.")

    _fw_is_built_in = False  # every tree uses that theme

    def __setattr__(self, name: str, value: Any) -> None:
        if self._fw_is_built_in and not name.startswith("_"):
            raise AttributeError("this StyleBox belongs to the built-in theme: change a duplicate() of it")
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_fw_is_built_in": False}

    def set_content_margin_all(self, margin: float) -> None:
        """Sets `content_margin`."""
        self.content_margin = margin

    def get_minimum_size(self) -> Vector2:
        """The room that its margins take."""
        return vector(
            self.content_margin_left + self.content_margin_right, self.content_margin_top + self.content_margin_bottom
        )

    def get_content_rect(self, size: Vector2) -> Rect2:
        """What is left of a rectangle of this size inside the margins."""
        return Rect2(vector(self.content_margin_left, self.content_margin_top), size - self.get_minimum_size())

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        """Draws it, from inside the item's `_draw`."""


class StyleBoxEmpty(StyleBox):
    """Margins, and nothing to see."""


class StyleBoxFlat(StyleBox):
    """A rounded rectangle with a border. It is drawn as a shape, so it is sharp at any scale."""

    bg_color = Color(0.6, 0.6, 0.6)
    draw_center = True
    """Whether it is filled with `bg_color`."""
    border_color = Color(0.8, 0.8, 0.8)
    border_width_left = Property(0.0, not_negative)
    border_width_top = Property(0.0, not_negative)
    border_width_right = Property(0.0, not_negative)
    border_width_bottom = Property(0.0, not_negative)
    border_width: float = _all_of("border_width", _SIDES, "Sets all four widths, and reads the left.")
    corner_radius_top_left = Property(0.0, not_negative)
    corner_radius_top_right = Property(0.0, not_negative)
    corner_radius_bottom_right = Property(0.0, not_negative)
    corner_radius_bottom_left = Property(0.0, not_negative)
    corner_radius: float = _all_of("corner_radius", _CORNERS, "Sets all four radii, and reads the top left.")
    expand_margin = Property(0.0, finite)
    """How far it is drawn outside its rectangle."""

    def set_border_width_all(self, width: float) -> None:
        """Sets `border_width`."""
        self.border_width = width

    def set_corner_radius_all(self, radius: float) -> None:
        """Sets `corner_radius`."""
        self.corner_radius = radius

    def set_expand_margin_all(self, margin: float) -> None:
        """Sets `expand_margin`."""
        self.expand_margin = margin

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        if self.expand_margin:
            rect = rect.grow(self.expand_margin)
        if not rect.has_area():
            return
        fill = self.bg_color if self.draw_center else self.bg_color.with_alpha(0)
        widths, radii, largest = _border_widths(self), _corner_radii(self), min(rect.size.x, rect.size.y) / 2
        if len({*widths}) == len({*radii}) == 1:
            item.draw_rounded_rect(rect, fill, min(radii[0], largest), widths[0], self.border_color)
            return
        insets = (0, 0, 0, 0), _fitted(widths, rect.size)
        outer, inner = (_outline(rect, [min(each, largest) for each in radii], by) for by in insets)
        item.draw_colored_polygon(list(dict.fromkeys(inner)), fill)
        for side in range(4):
            if widths[side]:  # from the middle of one corner to the middle of the next
                first = (side - 1) * _ARC_POINTS + _ARC_POINTS // 2
                places = [(first + step) % len(outer) for step in range(_ARC_POINTS + 1)]
                band = [*(outer[each] for each in places), *(inner[each] for each in reversed(places))]
                item.draw_colored_polygon(list(dict.fromkeys(band)), self.border_color)


def _fitted(widths: Sequence[float], size: Vector2) -> list[float]:
    """Opposite borders that do not fit share the room."""
    return [width and width * min(size[side % 2] / (width + widths[side ^ 2]), 1) for side, width in enumerate(widths)]


def _outline(rect: Rect2, radii: Sequence[float], insets: Sequence[float]) -> list[Vector2]:
    """Clockwise from the left end of the top left corner, and inside a border of these widths."""
    points = []
    for corner, (x, y) in enumerate(((0, 0), (1, 0), (1, 1), (0, 1))):
        inset, inward = vector(insets[2 * x], insets[1 + 2 * y]), vector(1 - 2 * x, 1 - 2 * y)
        room = rect.size - vector(insets[0] + insets[2], insets[1] + insets[3])
        reach = (Vector2.ONE * radii[corner] - inset).min(room).max(Vector2.ZERO)
        centre = rect.position + rect.size * vector(x, y) + (inset + reach) * inward
        angles = ((corner + 2 + step / (_ARC_POINTS - 1)) * pi / 2 for step in range(_ARC_POINTS))
        points += [centre + Vector2.from_angle(angle) * reach for angle in angles]
    return points


class StyleBoxTexture(StyleBox):
    """A nine-patch: the texture's corners keep their size, and its edges and middle stretch or repeat.

    In a rectangle that is too small for them, the corners are cut.
    """

    texture = Property[Texture2D | None](None, as_texture)
    """A path will do."""
    texture_margin_left = Property(0.0, not_negative)
    texture_margin_top = Property(0.0, not_negative)
    texture_margin_right = Property(0.0, not_negative)
    texture_margin_bottom = Property(0.0, not_negative)
    texture_margin: float = _all_of(
        "texture_margin", _SIDES, "The size of a corner, in the texture's pixels. Sets all four, and reads the left."
    )
    axis_stretch_horizontal = Property(AxisStretchMode.STRETCH, AxisStretchMode)
    """How it fills the width between its corners."""
    axis_stretch_vertical = Property(AxisStretchMode.STRETCH, AxisStretchMode)
    """How it fills the height between its corners."""
    draw_center = True
    """Whether the middle patch is drawn."""
    modulate_color = Color.WHITE

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        if self.texture is not None and rect.has_area():
            margins, modes = _texture_margins(self), (self.axis_stretch_horizontal, self.axis_stretch_vertical)
            draw_nine_patch(item, self.texture, rect, margins, modes, self.draw_center, self.modulate_color)
