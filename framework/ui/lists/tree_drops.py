"""What a Tree does while something is dragged over it."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from framework.core import Rect2, clamp
from framework.core.vector2 import vector
from framework.ui.lists.branches import Branch
from framework.ui.lists.enums import DropModeFlags

if TYPE_CHECKING:
    from framework.scene import SceneTree
    from framework.ui.lists.tree import Tree

_SCROLL_MARGIN, _SCROLL_SPEED = 16.0, 20.0  # the speed is for each pixel into the margin


class DragWatch:
    """Lasts for one drag. It scrolls near an edge, and unfolds what the drag rests on."""

    def __init__(self, tree: Tree) -> None:
        self._state: Any = tree._fw
        self._frames: SceneTree = tree.get_tree()
        self._over: Branch | None = None
        self._unfolds_at = inf
        self._frames.frame_started.connect(self._update)

    def _update(self) -> None:
        tree: Tree = self._state.node
        if not self._state.is_inside_tree or not tree.get_viewport().gui_is_dragging():
            self._frames.frame_started.disconnect(self._update)
            if not self._state.is_freed:
                tree.drop_mode_flags, tree._fw_drag_watch = DropModeFlags.DISABLED, None
        elif (point := tree._fw_pointer) is not None and tree.drop_mode_flags:
            view, spot, now = tree._fw_settled_view(), tree._fw_part_at(point), self._frames.unscaled_time
            beyond = point.y - clamp(point.y, view.position.y + _SCROLL_MARGIN, view.end.y - _SCROLL_MARGIN)
            tree._fw_bars.offset += vector(0, beyond * _SCROLL_SPEED * tree.get_process_delta_time())
            tree.queue_redraw()
            if (branch := None if spot is None else spot.branch) is not self._over:
                self._over, self._unfolds_at = branch, now + tree._fw_look["dragging_unfold_wait_msec"] / 1000
            elif branch is not None and branch.item is not None and tree.enable_drag_unfolding:
                branch.item.collapsed &= now < self._unfolds_at


def draw_mark(tree: Tree) -> None:
    """A line between two rows, or a frame round one."""
    point = tree._fw_drag_point() if tree._fw_pointer is None and tree.has_focus() else tree._fw_pointer
    if point is not None and (item := tree.get_item_at_position(point)) is not None:
        row, view, color = tree.get_item_area_rect(item), tree._fw_bars.view, tree._fw_look["drop_position_color"]
        if section := tree.get_drop_section_at_position(point):
            tree.draw_rect(
                Rect2(view.position.x, (row.end if section > 0 else row.position).y - 1, view.size.x, 2), color
            )
        else:
            tree.draw_rect(Rect2(view.position.x, row.position.y, view.size.x, row.size.y).grow(-1), color, False)
