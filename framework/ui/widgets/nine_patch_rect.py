"""Pictures whose corners keep their size."""

from __future__ import annotations

from operator import attrgetter

from framework.canvas import Texture2D
from framework.canvas.nine_patch import AxisStretchMode, draw_nine_patch
from framework.core import Color, Property, Rect2, Signal, Vector2
from framework.core.conversions import not_negative
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.ui.control.control import Control
from framework.ui.enums import Side
from framework.ui.theme.stylebox import all_sides, as_region, by_side

_margins_of = attrgetter(*(f"patch_margin_{side.name.lower()}" for side in Side))


class NinePatchRect(Control):
    """A frame of any size: the texture's corners keep their size, and its edges and middle stretch or repeat."""

    texture_changed = Signal[()]()

    texture = Property[Texture2D | None](None, as_texture, "_fw_texture_changed")
    """A path will do."""
    region_rect = Property(Rect2(), as_region)
    """The part of the texture to use. While it has no area, all of it."""
    draw_center = Property(True, bool)
    """Whether the middle patch is drawn."""
    patch_margin_left = Property(0.0, not_negative, "_fw_look_changed")
    patch_margin_top = Property(0.0, not_negative, "_fw_look_changed")
    patch_margin_right = Property(0.0, not_negative, "_fw_look_changed")
    patch_margin_bottom = Property(0.0, not_negative, "_fw_look_changed")
    patch_margin: float = all_sides(
        "patch_margin", "The size of a corner, in the texture's pixels. Sets all four, and reads the left."
    )
    axis_stretch_horizontal = Property(AxisStretchMode.STRETCH, AxisStretchMode)
    """How it fills the width between its corners."""
    axis_stretch_vertical = Property(AxisStretchMode.STRETCH, AxisStretchMode)
    """How it fills the height between its corners."""

    _fw_derived = ("patch_margin",)

    get_patch_margin, set_patch_margin = by_side("patch_margin")

    def _fw_texture_changed(self) -> None:
        self.queue_redraw()
        self._fw.emit("texture_changed")

    def _get_minimum_size(self) -> Vector2:
        left, top, right, bottom = _margins_of(self)
        return vector(left + right, top + bottom)

    def _fw_draw(self) -> None:
        if self.texture is not None:
            rect, modes = self._fw_own_rect(), (self.axis_stretch_horizontal, self.axis_stretch_vertical)
            margins, region = _margins_of(self), self.region_rect
            draw_nine_patch(self, self.texture, rect, margins, modes, self.draw_center, Color.WHITE, region)
