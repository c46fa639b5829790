"""`TextureProgressBar`."""

from __future__ import annotations

from functools import reduce
from math import atan2, cos, inf, sin, tau
from operator import attrgetter

from framework.canvas import Texture2D, quads
from framework.canvas.drawing import add_image, add_texture_rows
from framework.canvas.nine_patch import draw_part_of_nine_patch
from framework.canvas.polygons import fan
from framework.core import Color, Property, Rect2, Vector2, clamp
from framework.core.conversions import finite, finite_vector, not_negative
from framework.core.vector2 import vector
from framework.graphics.texture import Region, as_texture
from framework.ui.enums import Side, SizeFlags, TextureFillMode
from framework.ui.theme.stylebox import all_sides, by_side
from framework.ui.widgets.range import Range

_margins_of = attrgetter(*(f"stretch_margin_{side.name.lower()}" for side in Side))
_MIDDLE, _CORNERS = vector(0.5, 0.5), ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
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
        if (under := self.texture_under) is not None:
            self._fw_draw_layer(under, self.tint_under)
        if (progress := self.texture_progress) is not None and (ratio := self.ratio):
            if (mode := self.fill_mode) in _ROUND:
                self._fw_draw_sector(progress, ratio * self.radial_fill_degrees / 360, _ROUND[mode])
            else:
                share, axis = _STRAIGHT[mode]
                start = (1 - ratio) * share
                part = (0.0, start, 1.0, ratio) if axis else (start, 0.0, ratio, 1.0)
                self._fw_draw_layer(progress, self.tint_progress, self.texture_progress_offset, part)
        if (over := self.texture_over) is not None:
            self._fw_draw_layer(over, self.tint_over)

    def _fw_draw_layer(
        self, texture: Texture2D, tint: Color, corner: Vector2 = Vector2.ZERO, part: Region = quads.WHOLE
    ) -> None:
        """The `part` is in fractions of the whole."""
        if self.nine_patch_stretch:
            size = self.size
            shown = Rect2(size * part[:2], size * part[2:])
            draw_part_of_nine_patch(self, texture, Rect2(corner, size), _margins_of(self), tint, shown)
        else:
            size, (left, top, across, down), (u, v, width, height) = texture.get_size(), texture._fw_area, part
            x, y = corner.x + u * size.x, corner.y + v * size.y
            area = left + u * across, top + v * down, width * across, height * down
            add_image(self, texture, x, y, width * size.x, height * size.y, area, tint)

    def _fw_draw_sector(self, texture: Texture2D, sweep: float, share_before: float) -> None:
        size, corner = self.size if self.nine_patch_stretch else texture.get_size(), self.texture_progress_offset
        if sweep == 1:
            self.draw_texture_rect(texture, Rect2(corner, size), False, self.tint_progress)
        elif sweep:
            hub = (self.radial_center_offset / texture.get_size() + _MIDDLE).clamp(Vector2.ZERO, Vector2.ONE)
            uvs = _sector(hub.x, hub.y, self.radial_initial_angle / 360 - sweep * share_before, sweep)
            x, y, width, height, (r, g, b, a) = corner.x, corner.y, size.x, size.y, self.tint_progress
            corners = [quads.corner(x + u * width, y + v * height, u, v, r, g, b, a) for u, v in uvs]
            add_texture_rows(self, texture, texture._fw_whole, fan(corners))


def _sector(x: float, y: float, start: float, sweep: float) -> list[tuple[float, float]]:
    """The outline of a slice of the unit square, from its hub. Angles are in turns, clockwise from the top."""
    corners = sorted([((atan2(u - x, y - v) / tau - start) % 1, (u, v)) for u, v in _CORNERS])
    passed = [corner for turn, corner in corners if 0 < turn < sweep]
    return [(x, y), _edge_towards(x, y, start), *passed, _edge_towards(x, y, start + sweep)]


def _edge_towards(x: float, y: float, turn: float) -> tuple[float, float]:
    dx, dy = sin(turn * tau), -cos(turn * tau)
    reach = min(((dx > 0) - x) / dx if dx else inf, ((dy > 0) - y) / dy if dy else inf)
    return x + dx * reach, y + dy * reach
