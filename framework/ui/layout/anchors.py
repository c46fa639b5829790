"""Changes to a Control's anchors and offsets."""

from __future__ import annotations

from typing import Any

from framework.core import Vector2
from framework.ui.enums import GrowDirection, LayoutPreset, Side
from framework.ui.layout.areas import area_of, mirror_width_of
from framework.ui.layout.layout import GROWTH_BEFORE, NO_EDGES, Edges, Layout

PRESETS: dict[LayoutPreset, Edges] = {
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


def anchor_property(side: Side) -> Any:
    return property(
        lambda self: self.get_anchor(side),
        lambda self, anchor: self.set_anchor(side, anchor, keep_offset=True),
        doc=f"Where its {side.name.lower()} edge is tied, as a fraction of the parent's size.",
    )


def offset_property(side: Side) -> Any:
    return property(
        lambda self: self.get_offset(side),
        lambda self, offset: self.set_offset(side, offset),
        doc=f"How far its {side.name.lower()} edge is from its anchor. Right and down are positive.",
    )


def replaced(edges: Edges, side: int, value: float) -> Edges:
    left, top, right, bottom = (value if index == side else each for index, each in enumerate(edges))
    return left, top, right, bottom


def set_offsets(layout: Layout, left: float, top: float, right: float, bottom: float) -> None:
    layout.offsets = left, top, right, bottom
    layout.invalidate()


def set_anchors(layout: Layout, anchors: Edges, keep_offsets: bool) -> None:
    before, layout.anchors = layout.anchors, anchors
    area = Vector2.ZERO if keep_offsets else area_of(layout)
    set_offsets(layout, *(layout.offsets[side] + (before[side] - anchors[side]) * area[side % 2] for side in Side))


def set_anchor(layout: Layout, side: Side, anchor: float, keep_offset: bool) -> None:
    opposite, anchors = layout.anchors[side ^ 2], replaced(layout.anchors, side, anchor)
    if anchor > opposite if side < Side.RIGHT else anchor < opposite:
        anchors = replaced(anchors, side ^ 2, anchor)
    set_anchors(layout, anchors, keep_offset)


def apply_preset(layout: Layout, preset: LayoutPreset, margin: float) -> list[GrowDirection]:
    """Returns the directions in which it must grow to stay there."""
    anchors = layout.anchors = PRESETS[preset]
    offsets, growth = [margin, margin, -margin, -margin], [GrowDirection.END] * 2
    for axis in (0, 1):
        anchor, length = anchors[axis], max(layout.offsets[axis + 2] - layout.offsets[axis], 0)
        if anchor == anchors[axis + 2]:
            start = margin * (1 - 2 * anchor) - length * anchor
            offsets[axis], offsets[axis + 2], growth[axis] = start, start + length, _GROWTH_FROM[anchor]
    set_offsets(layout, *offsets)
    return growth


def set_saved_mode(layout: Layout, mode: int) -> None:
    """Godot's `layout_mode`: by position, by anchors, in a container, or with no Control for a parent."""
    layout.takes_presets = mode in (1, 3)
    if mode == 0:
        layout.state.node.anchors_preset = LayoutPreset.TOP_LEFT


def set_saved_preset(layout: Layout, preset: LayoutPreset) -> None:
    """As Godot sets `anchors_preset`: a wide one forgets the size, and grows both ways."""
    if layout.takes_presets:
        control, (left, top, right, bottom) = layout.state.node, PRESETS[preset]
        if left != right or top != bottom:
            layout.offsets = 0, 0, 0, 0
        across, down = apply_preset(layout, preset, 0.0)
        control.grow_horizontal = across if left == right else GrowDirection.BOTH
        control.grow_vertical = down if top == bottom else GrowDirection.BOTH


def set_rect(layout: Layout, x: float, y: float, width: float, height: float) -> None:
    left = top = right = bottom = 0.0
    if layout.anchors != NO_EDGES:
        (across, down), (left, top, right, bottom) = area_of(layout), layout.anchors
        left, top, right, bottom = left * across, top * down, right * across, bottom * down
    set_offsets(layout, x - left, y - top, x + width - right, y + height - bottom)


def set_position(layout: Layout, position: Vector2) -> None:
    control, (left, top, right, bottom) = layout.state.node, layout.offsets
    if layout.queue is None and control.grow_horizontal is control.grow_vertical is GrowDirection.END:
        dx, dy = position.x - left, position.y - top  # there is no need to measure it
    else:
        dx, dy = position - layout.get_position()
        dx = dx if mirror_width_of(layout) is None else -dx
        layout.move_to(position.x, position.y)
        left, top, right, bottom = layout.offsets  # a listener may have changed them
    layout.offsets = left + dx, top + dy, right + dx, bottom + dy


def set_size(layout: Layout, size: Vector2) -> None:
    control, width, height = layout.state.node, size.x, size.y
    if layout.queue is None:  # as a keyword, it keeps to an `anchors_preset` that came first
        left, top, right, bottom = layout.offsets
        left += (right - left - width) * GROWTH_BEFORE[control.grow_horizontal]
        top += (bottom - top - height) * GROWTH_BEFORE[control.grow_vertical]
        set_offsets(layout, left, top, left + width, top + height)
        return
    needed, corner = layout.get_needed(), layout.get_position()
    x, y = corner.x, corner.y
    if layout.is_rtl and (mirror := mirror_width_of(layout)) is not None:
        x = mirror - x - max(width, needed.x)
    if needed.x > width:  # which it will grow by
        x += (needed.x - width) * GROWTH_BEFORE[control.grow_horizontal]
    if needed.y > height:
        y += (needed.y - height) * GROWTH_BEFORE[control.grow_vertical]
    set_rect(layout, x, y, width, height)
