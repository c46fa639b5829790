"""The room that a Control's anchors and offsets are measured in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.canvas import CanvasItem, Sprite2D
from framework.core import Vector2

if TYPE_CHECKING:
    from framework.ui.layout.layout import Layout


def area_of(layout: Layout) -> Vector2:
    """The size that its anchors are fractions of."""
    if layout.queue is None:
        return Vector2.ZERO
    control = layout.state.node
    if layout.state.is_top_level or not isinstance(above := control.get_parent(), CanvasItem):
        return control.get_viewport().size  # type: ignore[no-any-return]
    if layout.parent is not None:
        return layout.parent.get_size()
    return above.get_rect().size if isinstance(above, Sprite2D) and control._fw_look.is_godot else Vector2.ZERO


def mirror_width_of(layout: Layout) -> float | None:
    """The width that its anchors and offsets are mirrored in, if they are."""
    if not layout.is_rtl or layout.queue is None or layout.state.node._fw_is_window:
        return None
    above = layout.state.node.get_parent()
    if layout.parent is not None or layout.state.is_top_level or not isinstance(above, CanvasItem):
        return area_of(layout).x
    if not layout.state.node._fw_look.is_godot:
        return None  # its position is a place in the world, which is the same in every language
    return above.get_rect().get_center().x * 2 if isinstance(above, Sprite2D) else 0.0
