"""A Control's methods for its anchors and offsets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.conversions import checked, finite, finite_vector
from framework.core.vector2 import Vector2, Vector2Like
from framework.ui.enums import LayoutPreset, Side
from framework.ui.layout import anchors

if TYPE_CHECKING:
    from framework.ui.control.control import Control


def get_anchor(self: Control, side: Side) -> float:
    """The anchor of one edge."""
    return self._fw_layout.anchors[side]


def set_anchor(self: Control, side: Side, anchor: float, keep_offset: bool = False) -> None:
    """Ties an edge to a fraction of the parent, pushing the opposite anchor ahead of it if they would cross.

    Unless `keep_offset`, the edge stays where it is and its offset changes.
    """
    anchors.set_anchor(self._fw_layout, side, checked("anchor", anchor, finite), keep_offset)


def get_offset(self: Control, side: Side) -> float:
    """The offset of one edge."""
    return self._fw_layout.offsets[side]


def set_offset(self: Control, side: Side, offset: float) -> None:
    """Sets the offset of one edge."""
    anchors.set_offsets(
        self._fw_layout, *anchors.replaced(self._fw_layout.offsets, side, checked("offset", offset, finite))
    )


def set_anchor_and_offset(self: Control, side: Side, anchor: float, offset: float) -> None:
    """Sets both for one edge."""
    self.set_anchor(side, anchor)
    self.set_offset(side, offset)


def get_begin(self: Control) -> Vector2:
    """`offset_left` and `offset_top`."""
    return Vector2(*self._fw_layout.offsets[:2])


def set_begin(self: Control, position: Vector2Like) -> None:
    """Sets `offset_left` and `offset_top`."""
    anchors.set_offsets(self._fw_layout, *checked("position", position, finite_vector), *self.get_end())


def get_end(self: Control) -> Vector2:
    """`offset_right` and `offset_bottom`."""
    return Vector2(*self._fw_layout.offsets[2:])


def set_end(self: Control, position: Vector2Like) -> None:
    """Sets `offset_right` and `offset_bottom`."""
    anchors.set_offsets(self._fw_layout, *self.get_begin(), *checked("position", position, finite_vector))


def set_anchors_preset(self: Control, preset: LayoutPreset, keep_offsets: bool = False) -> None:
    """Sets all four anchors. Unless `keep_offsets`, it stays where it is until its parent changes size."""
    anchors.set_anchors(self._fw_layout, anchors.PRESETS[LayoutPreset(preset)], keep_offsets)


def set_anchors_and_offsets_preset(self: Control, preset: LayoutPreset, margin: float = 0.0) -> None:
    """Moves it to a corner, edge or centre, `margin` away from the edges, and keeps it there as sizes change."""
    margin = checked("margin", margin, finite)
    self.grow_horizontal, self.grow_vertical = anchors.apply_preset(self._fw_layout, LayoutPreset(preset), margin)
