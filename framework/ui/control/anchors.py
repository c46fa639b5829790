"""The part of `Control` that is about position, size, anchors and offsets."""

from __future__ import annotations

from math import degrees, radians
from typing import Any

from framework.canvas import CanvasItem
from framework.core import Rect2, Vector2
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.scene import Node
from framework.ui.control.layout import GROWTH_BEFORE, Edges, LaidOut
from framework.ui.enums import GrowDirection, LayoutPreset, Side

_PRESETS: dict[LayoutPreset, Edges] = {
    LayoutPreset.TOP_LEFT: (0, 0, 0, 0),
    LayoutPreset.TOP_RIGHT: (1, 0, 1, 0),
    LayoutPreset.BOTTOM_LEFT: (0, 1, 0, 1),
    LayoutPreset.BOTTOM_RIGHT: (1, 1, 1, 1),
    LayoutPreset.CENTER_LEFT: (0, 0.5, 0, 0.5),
    LayoutPreset.CENTER_TOP: (0.5, 0, 0.5, 0),
    LayoutPreset.CENTER_RIGHT: (1, 0.5, 1, 0.5),
    LayoutPreset.CENTER_BOTTOM: (0.5, 1, 0.5, 1),
    LayoutPreset.CENTER: (0.5, 0.5, 0.5, 0.5),
    LayoutPreset.LEFT_WIDE: (0, 0, 0, 1),
    LayoutPreset.TOP_WIDE: (0, 0, 1, 0),
    LayoutPreset.RIGHT_WIDE: (1, 0, 1, 1),
    LayoutPreset.BOTTOM_WIDE: (0, 1, 1, 1),
    LayoutPreset.VCENTER_WIDE: (0.5, 0, 0.5, 1),
    LayoutPreset.HCENTER_WIDE: (0, 0.5, 1, 0.5),
    LayoutPreset.FULL_RECT: (0, 0, 1, 1),
}
_GROWTH_FROM = {0.0: GrowDirection.END, 0.5: GrowDirection.BOTH, 1.0: GrowDirection.BEGIN}


def _anchor(side: Side) -> Any:
    return property(
        lambda self: self.get_anchor(side),
        lambda self, anchor: self.set_anchor(side, anchor, keep_offset=True),
        doc=f"Where its {side.name.lower()} edge is tied, as a fraction of the parent's size.",
    )


def _offset(side: Side) -> Any:
    return property(
        lambda self: self.get_offset(side),
        lambda self, offset: self.set_offset(side, offset),
        doc=f"How far its {side.name.lower()} edge is from its anchor. Right and down are positive.",
    )


def _replaced(edges: Edges, side: int, value: float) -> Edges:
    left, top, right, bottom = (value if index == side else each for index, each in enumerate(edges))
    return left, top, right, bottom


class Anchored(LaidOut):
    """A rectangle is up to date whenever it is read."""

    anchor_left: float = _anchor(Side.LEFT)
    anchor_top: float = _anchor(Side.TOP)
    anchor_right: float = _anchor(Side.RIGHT)
    anchor_bottom: float = _anchor(Side.BOTTOM)
    offset_left: float = _offset(Side.LEFT)
    offset_top: float = _offset(Side.TOP)
    offset_right: float = _offset(Side.RIGHT)
    offset_bottom: float = _offset(Side.BOTTOM)

    @property
    def position(self) -> Vector2:
        """Its top left corner, relative to its parent. A container sets it again when it next arranges."""
        self._fw_require_layout()
        return vector(self._fw_rect_x, self._fw_rect_y)

    @position.setter
    def position(self, position: Vector2Like) -> None:
        x, y = position
        if self._fw_layout_queue is None and self.grow_horizontal is self.grow_vertical is GrowDirection.END:
            dx, dy = x - self._fw_offset_edges[0], y - self._fw_offset_edges[1]  # there is no need to measure it
        else:
            self._fw_require_layout()
            dx, dy = x - self._fw_rect_x, y - self._fw_rect_y
            self._fw_set_rect(x, y, self._fw_rect_w, self._fw_rect_h)
        left, top, right, bottom = self._fw_offset_edges
        self._fw_offset_edges = left + dx, top + dy, right + dx, bottom + dy

    @property
    def size(self) -> Vector2:
        """Never less than its minimum size. In a container, set `custom_minimum_size` instead."""
        self._fw_require_layout()
        return vector(self._fw_rect_w, self._fw_rect_h)

    @size.setter
    def size(self, size: Vector2Like) -> None:
        size = as_vector(size)
        if self._fw_layout_queue is None:  # as a keyword, it keeps to an `anchors_preset` that came first
            left, top, right, bottom = self._fw_offset_edges
            left += (right - left - size.x) * GROWTH_BEFORE[self.grow_horizontal]
            top += (bottom - top - size.y) * GROWTH_BEFORE[self.grow_vertical]
            self._fw_set_offsets((left, top, left + size.x, top + size.y))
        else:
            self._fw_offset_to_rect(Rect2(self.position, size))

    @property
    def global_position(self) -> Vector2:
        """`position` relative to the viewport, or in the 2D world to the world."""
        return self.get_global_transform().origin

    @global_position.setter
    def global_position(self, position: Vector2Like) -> None:
        shift, parent = as_vector(position) - self.global_position, self.get_parent()
        if isinstance(parent, CanvasItem) and not self._fw.is_top_level:
            shift = parent.get_global_transform().affine_inverse().basis_xform(shift)
        self.position += shift

    @property
    def rotation_degrees(self) -> float:
        """`rotation` in degrees."""
        return degrees(self.rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, angle: float) -> None:
        self.rotation = radians(angle)

    def get_rect(self) -> Rect2:
        """`position` and `size`."""
        return Rect2(self.position, self.size)

    def get_global_rect(self) -> Rect2:
        """The smallest upright rectangle round it, in global coordinates."""
        return self.get_global_transform() * self._fw_own_rect()

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        position = self.global_position if keep_global_transform and self._fw.is_inside_tree else None
        super().reparent(new_parent, keep_global_transform)
        if position is not None and self._fw.is_inside_tree and self._fw_arranged_by is None:
            self.global_position = position

    def reset_size(self) -> None:
        """Shrinks it to its minimum size."""
        self.size = Vector2.ZERO

    def get_anchor(self, side: Side) -> float:
        """The anchor of one edge."""
        return self._fw_anchor_edges[side]

    def set_anchor(self, side: Side, anchor: float, keep_offset: bool = False) -> None:
        """Ties an edge to a fraction of the parent, pushing the opposite anchor ahead of it if they would cross.

        Unless `keep_offset`, the edge stays where it is and its offset changes.
        """
        opposite = self._fw_anchor_edges[side ^ 2]
        anchors = _replaced(self._fw_anchor_edges, side, anchor)
        if anchor > opposite if side < Side.RIGHT else anchor < opposite:
            anchors = _replaced(anchors, side ^ 2, anchor)
        self._fw_set_anchors(anchors, keep_offset)

    def get_offset(self, side: Side) -> float:
        """The offset of one edge."""
        return self._fw_offset_edges[side]

    def set_offset(self, side: Side, offset: float) -> None:
        """Sets the offset of one edge."""
        self._fw_set_offsets(_replaced(self._fw_offset_edges, side, offset))

    @property
    def anchors_preset(self) -> LayoutPreset | None:
        """The preset that its anchors match. Setting it is `set_anchors_and_offsets_preset`."""
        return next((preset for preset, edges in _PRESETS.items() if edges == self._fw_anchor_edges), None)

    @anchors_preset.setter
    def anchors_preset(self, preset: LayoutPreset) -> None:
        self.set_anchors_and_offsets_preset(preset)

    def set_anchors_preset(self, preset: LayoutPreset, keep_offsets: bool = False) -> None:
        """Sets all four anchors. Unless `keep_offsets`, it stays where it is until its parent changes size."""
        self._fw_set_anchors(_PRESETS[LayoutPreset(preset)], keep_offsets)

    def set_anchors_and_offsets_preset(self, preset: LayoutPreset, margin: float = 0.0) -> None:
        """Moves it to a corner, edge or centre, `margin` away from the edges, and keeps it there as sizes change."""
        anchors = self._fw_anchor_edges = _PRESETS[LayoutPreset(preset)]
        offsets, growth = [margin, margin, -margin, -margin], [GrowDirection.END] * 2
        for axis in (0, 1):
            anchor, length = anchors[axis], max(self._fw_offset_edges[axis + 2] - self._fw_offset_edges[axis], 0)
            if anchor == anchors[axis + 2]:
                start = margin * (1 - 2 * anchor) - length * anchor
                offsets[axis], offsets[axis + 2], growth[axis] = start, start + length, _GROWTH_FROM[anchor]
        self.grow_horizontal, self.grow_vertical = growth
        self._fw_set_offsets((offsets[0], offsets[1], offsets[2], offsets[3]))

    def _fw_set_anchors(self, anchors: Edges, keep_offsets: bool) -> None:
        before, self._fw_anchor_edges = self._fw_anchor_edges, anchors
        area = Vector2.ZERO if keep_offsets else self.get_parent_area_size()
        left, top, right, bottom = (
            self._fw_offset_edges[side] + (before[side] - anchors[side]) * area[side % 2] for side in Side
        )
        self._fw_set_offsets((left, top, right, bottom))

    def _fw_offset_to_rect(self, rect: Rect2) -> None:
        """Sets the offsets that give this rectangle."""
        area, edges = self.get_parent_area_size(), (*rect.position, *rect.end)
        left, top, right, bottom = (edges[side] - self._fw_anchor_edges[side] * area[side % 2] for side in Side)
        self._fw_set_offsets((left, top, right, bottom))

    def _fw_set_offsets(self, offsets: Edges) -> None:
        self._fw_offset_edges = offsets
        self._fw_invalidate_layout()
