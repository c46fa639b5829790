"""Style boxes: the backgrounds of Controls, and the margins inside them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from framework.canvas import CanvasItem, Texture2D
from framework.canvas.drawing import drawing_of
from framework.canvas.nine_patch import AxisStretchMode, draw_nine_patch
from framework.core import Color, Property, Rect2, Resource, Vector2
from framework.core.conversions import finite, finite_vector, not_negative
from framework.core.rect2 import as_rect
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.ui.enums import Side
from framework.ui.theme import flat_shapes as shapes

_SIDES = "left", "top", "right", "bottom"
_CORNERS = "top_left", "top_right", "bottom_right", "bottom_left"
_MAX_CORNER_DETAIL = 20
_border_widths = attrgetter(*(f"border_width_{side}" for side in _SIDES))
_texture_margins = attrgetter(*(f"texture_margin_{side}" for side in _SIDES))
_expand_margins = attrgetter(*(f"expand_margin_{side}" for side in _SIDES))
_corner_radii = attrgetter(*(f"corner_radius_{corner}" for corner in _CORNERS))


def as_region(value: Any) -> Rect2:
    return Rect2(*map(finite_vector, as_rect(value)))


def all_sides(prefix: str, summary: str, places: Sequence[str] = _SIDES) -> Any:
    """A property that sets several, and reads the first."""

    def write(holder: object, value: float) -> None:
        for place in places:
            setattr(holder, f"{prefix}_{place}", value)

    return property(attrgetter(f"{prefix}_{places[0]}"), write, doc=summary)


def by_side(prefix: str) -> tuple[Callable[[Any, Side], float], Callable[[Any, Side, float], None]]:
    """The methods that read and set one of four properties."""

    def read(self: object, side: Side) -> float:
        """Reads the one on this side."""
        return float(getattr(self, f"{prefix}_{_SIDES[Side(side)]}"))

    def write(self: object, side: Side, value: float) -> None:
        """Sets the one on this side."""
        setattr(self, f"{prefix}_{_SIDES[Side(side)]}", value)

    return read, write


class StyleBox(Resource):
    """The base of backgrounds. Controls that use one follow its changes."""

    content_margin_left = Property(0.0, finite)
    content_margin_top = Property(0.0, finite)
    content_margin_right = Property(0.0, finite)
    content_margin_bottom = Property(0.0, finite)
    content_margin: float = all_sides("content_margin", "Sets all four margins, and reads the left.")

    _fw_is_built_in = False  # every tree uses that theme

    def __setattr__(self, name: str, value: Any) -> None:
        if self._fw_is_built_in and not name.startswith("_"):
            raise AttributeError("this StyleBox belongs to the built-in theme: change a duplicate() of it")
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_fw_is_built_in": False}

    get_content_margin, set_content_margin = by_side("content_margin")
    get_margin = get_content_margin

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


class StyleBoxLine(StyleBox):
    """A line along the top of its rectangle, or down its left side."""

    color = Color.BLACK
    thickness = Property(1.0, not_negative)
    vertical = False
    grow_begin = Property(1.0, finite)
    """How far it starts before its rectangle does."""
    grow_end = Property(1.0, finite)
    """How far it goes on after its rectangle."""

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        along, across = (Vector2.DOWN, Vector2.RIGHT) if self.vertical else (Vector2.RIGHT, Vector2.DOWN)
        size = along * (rect.size.dot(along) + self.grow_begin + self.grow_end) + across * self.thickness
        item.draw_rect(Rect2(rect.position.floor() - along * self.grow_begin, size), self.color)


class ExpandingStyleBox(StyleBox):
    """The base of those that can be drawn outside their rectangle."""

    expand_margin_left = Property(0.0, finite)
    expand_margin_top = Property(0.0, finite)
    expand_margin_right = Property(0.0, finite)
    expand_margin_bottom = Property(0.0, finite)
    expand_margin: float = all_sides(
        "expand_margin", "How far it is drawn outside its rectangle. Sets all four, and reads the left."
    )

    get_expand_margin, set_expand_margin = by_side("expand_margin")

    def set_expand_margin_all(self, margin: float) -> None:
        """Sets `expand_margin`."""
        self.expand_margin = margin

    def _fw_expanded(self, rect: Rect2) -> Rect2:
        return rect.grow_individual(*margins) if any(margins := _expand_margins(self)) else rect


def _as_corner_detail(detail: int) -> int:
    return min(max(int(detail), 1), _MAX_CORNER_DETAIL)


class StyleBoxFlat(ExpandingStyleBox):
    """A rounded rectangle with a border. It is drawn as a shape, so it is sharp at any scale."""

    bg_color = Color(0.6, 0.6, 0.6)
    draw_center = True
    """Whether it is filled with `bg_color`."""
    border_color = Color(0.8, 0.8, 0.8)
    border_width_left = Property(0.0, not_negative)
    border_width_top = Property(0.0, not_negative)
    border_width_right = Property(0.0, not_negative)
    border_width_bottom = Property(0.0, not_negative)
    border_width: float = all_sides("border_width", "Sets all four widths, and reads the left.")
    corner_radius_top_left = Property(0.0, not_negative)
    corner_radius_top_right = Property(0.0, not_negative)
    corner_radius_bottom_right = Property(0.0, not_negative)
    corner_radius_bottom_left = Property(0.0, not_negative)
    corner_radius: float = all_sides("corner_radius", "Sets all four radii, and reads the top left.", _CORNERS)
    corner_detail = Property[int](8, _as_corner_detail)
    """How many straight pieces make a corner: 1 is a bevel."""
    border_blend = False
    """Whether the border fades into `bg_color`."""
    skew = Property(Vector2.ZERO, finite_vector)
    """How far it leans to the right for each pixel up, and upwards for each pixel to the right."""
    shadow_color = Color(0, 0, 0, 0.6)
    shadow_size = Property(0.0, not_negative)
    """How far its shadow takes to fade. At 0 there is none."""
    shadow_offset = Property(Vector2.ZERO, finite_vector)
    anti_aliasing = True
    """Turn it off for hard edges, as pixel art has."""

    get_border_width, set_border_width = by_side("border_width")

    def set_border_width_all(self, width: float) -> None:
        """Sets `border_width`."""
        self.border_width = width

    def set_corner_radius_all(self, radius: float) -> None:
        """Sets `corner_radius`."""
        self.corner_radius = radius

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        rect = self._fw_expanded(rect)
        if not rect.has_area():
            return
        if self.shadow_size:
            shape = self._fw_shape(item, Rect2(rect.position + self.shadow_offset, rect.size))
            drawing_of(item).append((None, shapes.shadow(shape, self.shadow_size, self.shadow_color, self.draw_center)))
        fill = self.bg_color if self.draw_center else self.bg_color.with_alpha(0)
        if (even := self._fw_even_edges) is not None:
            size = rect.size
            item.draw_rounded_rect(rect, fill, min(even[0], size.x / 2, size.y / 2), even[1], self.border_color)
            return
        widths, radii = _border_widths(self), _corner_radii(self)
        is_blend, is_smooth = self.border_blend and any(widths), self.anti_aliasing and (any(radii) or bool(self.skew))
        fill = self.border_color.with_alpha(0) if is_blend and not self.draw_center else fill
        rows = shapes.box(self._fw_shape(item, rect), fill, self.border_color, widths, is_blend, is_smooth)
        drawing_of(item).append((None, rows))

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self).pop("_fw_even_edges", None)
        super().__setattr__(name, value)

    @cached_property
    def _fw_even_edges(self) -> tuple[float, float] | None:
        """Its one radius and its one border width, if it is a plain rounded rectangle."""
        widths, radii = _border_widths(self), _corner_radii(self)
        is_round = not radii[0] or (self.corner_detail > 3 and self.anti_aliasing)
        is_even = len({*widths}) == len({*radii}) == 1 and is_round and not (self.skew or self.border_blend)
        return (radii[0], widths[0]) if is_even else None

    def _fw_shape(self, item: CanvasItem, rect: Rect2) -> shapes.Shape:
        return shapes.Shape(rect, _corner_radii(self), self.corner_detail, self.skew, drawing_of(item).transform)


class StyleBoxTexture(ExpandingStyleBox):
    """A nine-patch: the texture's corners keep their size, and its edges and middle stretch or repeat.

    In a rectangle that is too small for them, the corners are cut.
    """

    texture = Property[Texture2D | None](None, as_texture)
    """A path will do."""
    texture_margin_left = Property(0.0, not_negative)
    texture_margin_top = Property(0.0, not_negative)
    texture_margin_right = Property(0.0, not_negative)
    texture_margin_bottom = Property(0.0, not_negative)
    texture_margin: float = all_sides(
        "texture_margin", "The size of a corner, in the texture's pixels. Sets all four, and reads the left."
    )
    axis_stretch_horizontal = Property(AxisStretchMode.STRETCH, AxisStretchMode)
    """How it fills the width between its corners."""
    axis_stretch_vertical = Property(AxisStretchMode.STRETCH, AxisStretchMode)
    """How it fills the height between its corners."""
    draw_center = True
    """Whether the middle patch is drawn."""
    modulate_color = Color.WHITE
    region_rect = Property(Rect2(), as_region)
    """The part of the texture to use. While it has no area, all of it."""

    get_texture_margin, set_texture_margin = by_side("texture_margin")

    def set_texture_margin_all(self, size: float) -> None:
        """Sets `texture_margin`."""
        self.texture_margin = size

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        if self.texture is not None and (rect := self._fw_expanded(rect)).has_area():
            margins, modes = _texture_margins(self), (self.axis_stretch_horizontal, self.axis_stretch_vertical)
            color, region = self.modulate_color, self.region_rect
            draw_nine_patch(item, self.texture, rect, margins, modes, self.draw_center, color, region)


def draw_part(item: CanvasItem, part: StyleBox | Texture2D | None, rect: Rect2) -> None:
    """For a theme item that may be either."""
    if isinstance(part, Texture2D):
        item.draw_texture_rect(part, rect)
    elif part is not None:
        part.draw(item, rect)
