"""`TextureProgressBar`."""

from __future__ import annotations

from functools import reduce
from math import atan2, cos, inf, sin, tau
from operator import attrgetter

from framework.canvas import Texture2D
from framework.canvas.nine_patch import draw_part_of_nine_patch
from framework.core import Color, Property, Rect2, Vector2, clamp
from framework.core.conversions import finite, finite_vector, not_negative
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.ui.enums import Side, SizeFlags, TextureFillMode
from framework.ui.theme.stylebox import all_sides, by_side
from framework.ui.widgets.range import Range

_margins_of = attrgetter(*(f"stretch_margin_{side.name.lower()}" for side in Side))
_WHOLE, _CORNERS = Rect2(0, 0, 1, 1), (vector(0, 0), vector(1, 0), vector(1, 1), vector(0, 1))
# How much of what is filled lies before the point that it grows from; and for a straight fill, along which axis.
_STRAIGHT = {
    TextureFillMode.LEFT_TO_RIGHT: (0.0, 0),
    TextureFillMode.RIGHT_TO_LEFT: (1.0, 0),
    TextureFillMode.BILINEAR_LEFT_AND_RIGHT: (0.5, 0),
    TextureFillMode.TOP_TO_BOTTOM: (0.0, 1),
    TextureFillMode.BOTTOM_TO_TOP: (1.0, 1),
    TextureFillMode.BILINEAR_TOP_AND_BOTTOM: (0.5, 1),
}
_ROUND = {
    TextureFillMode.CLOCKWISE: 0.0,
    TextureFillMode.COUNTER_CLOCKWISE: 1.0,
    TextureFillMode.CLOCKWISE_AND_COUNTER_CLOCKWISE: 0.5,
}


def _as_angle(degrees: float) -> float:
    return degrees if 0 <= (degrees := finite(degrees)) <= 360 else degrees % 360


def _as_sweep(degrees: float) -> float:
    return clamp(finite(degrees), 0.0, 360.0)


class TextureProgressBar(Range):
    """A health bar or a cooldown clock, made of up to three pictures. Clicks go through it."""

    texture_under = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """The background."""
    texture_progress = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """The picture of which the value shows a part."""
    texture_over = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """A frame, drawn last."""
    texture_progress_offset = Property(Vector2.ZERO, finite_vector)
    """Where `texture_progress` starts."""
    tint_under = Property(Color.WHITE)
    tint_progress = Property(Color.WHITE)
    tint_over = Property(Color.WHITE)
    fill_mode = Property(TextureFillMode.LEFT_TO_RIGHT, TextureFillMode)
    """Which way it fills, whatever the layout's direction."""
    radial_initial_angle = Property(0.0, _as_angle)
    """Where a round fill starts, in degrees clockwise from the top."""
    radial_fill_degrees = Property(360.0, _as_sweep)
    """How far round it goes at `max_value`."""
    radial_center_offset = Property(Vector2.ZERO, finite_vector)
    """How far the point that it turns about is from the texture's middle."""
    nine_patch_stretch = Property(False, bool, "_fw_look_changed")
    """Whether the textures stretch to its size, as nine-patches."""
    stretch_margin_left = Property(0.0, not_negative, "_fw_look_changed")
    stretch_margin_top = Property(0.0, not_negative, "_fw_look_changed")
    stretch_margin_right = Property(0.0, not_negative, "_fw_look_changed")
    stretch_margin_bottom = Property(0.0, not_negative, "_fw_look_changed")
    stretch_margin: float = all_sides(
        "stretch_margin", "The size of a corner, in the textures' pixels. Sets all four, and reads the left."
    )

    size_flags_vertical = SizeFlags.FILL
    _fw_derived = ("stretch_margin",)

    get_stretch_margin, set_stretch_margin = by_side("stretch_margin")

    def _get_minimum_size(self) -> Vector2:
        if self.nine_patch_stretch:
            left, top, right, bottom = _margins_of(self)
            return vector(left + right, top + bottom)
        textures = self.texture_under, self.texture_progress, self.texture_over
        return reduce(Vector2.max, (each.get_size() for each in textures if each is not None), Vector2.ONE)

    def _fw_draw(self) -> None:
        self._fw_draw_layer(self.texture_under, self.tint_under)
        if self.fill_mode in _STRAIGHT:
            (share, axis), ratio = _STRAIGHT[self.fill_mode], self.ratio
            start = (1 - ratio) * share
            part = Rect2(0, start, 1, ratio) if axis else Rect2(start, 0, ratio, 1)
            self._fw_draw_layer(self.texture_progress, self.tint_progress, self.texture_progress_offset, part)
        elif self.texture_progress is not None:
            self._fw_draw_sector(self.texture_progress)
        self._fw_draw_layer(self.texture_over, self.tint_over)

    def _fw_draw_layer(
        self, texture: Texture2D | None, tint: Color, corner: Vector2 = Vector2.ZERO, part: Rect2 = _WHOLE
    ) -> None:
        if texture is None or not part.has_area():
            return
        size = self.size if self.nine_patch_stretch else texture.get_size()
        shown = Rect2(part.position * size, part.size * size)
        if self.nine_patch_stretch:
            draw_part_of_nine_patch(self, texture, Rect2(corner, size), _margins_of(self), tint, shown)
        else:
            self.draw_texture_rect_region(texture, Rect2(corner + shown.position, shown.size), shown, tint)

    def _fw_draw_sector(self, texture: Texture2D) -> None:
        size, corner = self.size if self.nine_patch_stretch else texture.get_size(), self.texture_progress_offset
        sweep = self.ratio * self.radial_fill_degrees / 360
        if sweep == 1:
            self.draw_texture_rect(texture, Rect2(corner, size), False, self.tint_progress)
        elif sweep:
            hub = (self.radial_center_offset / texture.get_size() + vector(0.5, 0.5)).clamp(Vector2.ZERO, Vector2.ONE)
            uvs = _sector(hub, self.radial_initial_angle / 360 - sweep * _ROUND[self.fill_mode], sweep)
            self.draw_colored_polygon([corner + uv * size for uv in uvs], self.tint_progress, uvs, texture)


def _sector(hub: Vector2, start: float, sweep: float) -> list[Vector2]:
    """The outline of a slice of the unit square. Angles are in turns, clockwise from the top."""
    corners = sorted(((atan2(each.x - hub.x, hub.y - each.y) / tau - start) % 1, *each) for each in _CORNERS)
    passed = [vector(x, y) for turn, x, y in corners if 0 < turn < sweep]
    return [hub, _edge_towards(hub, start), *passed, _edge_towards(hub, start + sweep)]


def _edge_towards(hub: Vector2, turn: float) -> Vector2:
    way = vector(sin(turn * tau), -cos(turn * tau))
    return hub + way * min(((step > 0) - at) / step if step else inf for at, step in zip(hub, way, strict=True))
