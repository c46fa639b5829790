"""The part of `Control` that works out its rectangle.

A change marks the Control stale, and with it each container that it is in. Stale Controls are settled when
someone reads a rectangle that depends on them, or else once, before the frame is drawn.
"""

from __future__ import annotations

from math import cos, sin
from typing import Any, Self, cast

from framework.canvas import CanvasItem
from framework.canvas.redraws import Redraws
from framework.core import Property, Rect2, Signal, Transform2D, Vector2
from framework.core.vector2 import as_vector, vector
from framework.scene import SceneTree, Viewport
from framework.ui.control.theming import Themed
from framework.ui.enums import GrowDirection, SizeFlags

MAX_PASSES = 8  # wrapped text needs a second; what is still changing after these waits for the next frame
GROWTH_BEFORE = {GrowDirection.BEGIN: 1.0, GrowDirection.END: 0.0, GrowDirection.BOTH: 0.5}

_ZERO = Vector2.ZERO

Edges = tuple[float, float, float, float]  # left, top, right, bottom


class LayoutQueue:
    """One tree's stale Controls."""

    def __init__(self, tree: SceneTree) -> None:
        self.stale: dict[LaidOut, None] = {}
        self.is_settling = False
        tree.service(Redraws).flushing.connect(self.flush)

    def flush(self) -> None:
        for _ in range(MAX_PASSES):
            if not self.stale or self.is_settling:
                return
            for control in list(self.stale):
                self.settle_down_to(control)
                if not control._fw_is_layout_stale:
                    self.stale.pop(control, None)

    def settle_down_to(self, control: LaidOut) -> None:
        if self.is_settling:
            return
        self.is_settling = True
        try:
            for _ in range(MAX_PASSES):
                top, node = None, control
                while isinstance(node, LaidOut):
                    if node._fw_is_layout_stale:
                        top = node
                    node = node.get_parent()  # type: ignore[assignment]
                if top is None or not top._fw.is_inside_tree:
                    return
                top._fw_settle_layout()
        finally:
            self.is_settling = False


class LaidOut(Themed):
    """A rectangle comes from a container if the parent is one, and otherwise from anchors and offsets."""

    # Python reads slots several times faster than attributes that have a default in their class.
    __slots__ = (
        *(
            "_fw_rect_x",
            "_fw_rect_y",
            "_fw_rect_w",
            "_fw_rect_h",
            "_fw_needed_size",
            "_fw_size_flags",
            "_fw_is_upright",
        ),
        *("_fw_is_layout_stale", "_fw_unsettled_children", "_fw_layout_queue", "_fw_arranged_by"),
    )

    resized = Signal[()]()

    custom_minimum_size = Property(Vector2.ZERO, as_vector, "update_minimum_size")
    """A size that it never goes below, whatever its contents need."""
    size_flags_horizontal = Property(SizeFlags.FILL, SizeFlags, "_fw_size_flags_changed")
    """How it uses the width that a container offers."""
    size_flags_vertical = Property(SizeFlags.FILL, SizeFlags, "_fw_size_flags_changed")
    """How it uses the height that a container offers."""
    size_flags_stretch_ratio = Property(1.0, float, "_fw_size_flags_changed")
    """Its share of a box container, among the children that expand."""
    grow_horizontal = Property(GrowDirection.END, GrowDirection, "_fw_invalidate_layout")
    """Which way it grows when its minimum width needs more than its offsets give."""
    grow_vertical = Property(GrowDirection.END, GrowDirection, "_fw_invalidate_layout")
    """Which way it grows when its minimum height needs more than its offsets give."""
    rotation = Property(0.0, float, "_fw_rotated_or_scaled")
    """In radians, about `pivot_offset`. Layout ignores it."""
    scale = Property(Vector2.ONE, as_vector, "_fw_rotated_or_scaled")
    """About `pivot_offset`. Layout ignores it."""
    pivot_offset = Property(Vector2.ZERO, as_vector, "_fw_placement_changed")
    """The point, in its own coordinates, that stays still when it turns or scales."""

    _fw_anchor_edges: Edges = (0.0, 0.0, 0.0, 0.0)
    _fw_offset_edges: Edges = (0.0, 0.0, 0.0, 0.0)
    _fw_was_visible = True
    _fw_arranges_children = False
    _fw_has_own_transform = False  # whether a subclass adds to `get_transform`
    _fw_sized_by: Viewport | None = None

    _fw_rect_x: float
    _fw_rect_y: float
    _fw_rect_w: float
    _fw_rect_h: float
    _fw_needed_size: Vector2 | None
    _fw_size_flags: tuple[int, int]  # as plain numbers, since arithmetic on flags is slow
    _fw_is_upright: bool  # whether its transform is its position and no more
    _fw_is_layout_stale: bool
    _fw_unsettled_children: dict[LaidOut, None]
    _fw_layout_queue: LayoutQueue | None  # while in a tree
    _fw_arranged_by: LaidOut | None  # the parent, if that places it

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """Here and not in `__init__`, so that a subclass need not call `super().__init__()`."""
        control = super().__new__(cls)
        control._fw.has_own_transform = True
        control._fw_rect_x = control._fw_rect_y = control._fw_rect_w = control._fw_rect_h = 0.0
        control._fw_needed_size = control._fw_layout_queue = control._fw_arranged_by = None
        control._fw_size_flags = int(control.size_flags_horizontal), int(control.size_flags_vertical)
        control._fw_is_upright = not (control.rotation or cls._fw_has_own_transform) and control.scale is Vector2.ONE
        control._fw_is_layout_stale, control._fw_unsettled_children = True, {}
        return control

    def _get_minimum_size(self) -> Vector2:
        """Override this to say how much room its contents need, and call `update_minimum_size` when that changes."""
        return Vector2.ZERO

    def get_minimum_size(self) -> Vector2:
        """The room that its contents need."""
        return self._get_minimum_size()

    def get_combined_minimum_size(self) -> Vector2:
        """The larger of `get_minimum_size()` and `custom_minimum_size`."""
        needed = self._fw_needed_size
        if needed is None:
            needed, custom = self._get_minimum_size(), self.custom_minimum_size
            needed = self._fw_needed_size = needed if custom is _ZERO else needed.max(custom)
        return needed

    def update_minimum_size(self) -> None:
        """Says that the room it needs has changed."""
        self._fw_needed_size = None
        self._fw_invalidate_layout()

    def get_parent_area_size(self) -> Vector2:
        """The size that its anchors are fractions of: its parent's, or the viewport's. Outside a tree it is zero."""
        parent = self.get_parent()
        if self._fw_layout_queue is None:
            return Vector2.ZERO
        if self._fw.is_top_level or not isinstance(parent, CanvasItem):
            return self.get_viewport().size
        if not isinstance(parent, LaidOut):
            return Vector2.ZERO
        parent._fw_require_layout()
        return vector(parent._fw_rect_w, parent._fw_rect_h)

    def get_transform(self) -> Transform2D:
        self._fw_require_layout()
        position, rotation, scale = vector(self._fw_rect_x, self._fw_rect_y), self.rotation, self.scale
        if self._fw_is_upright:
            return Transform2D(Vector2.RIGHT, Vector2.DOWN, position)
        x, y = vector(cos(rotation), sin(rotation)) * scale.x, vector(-sin(rotation), cos(rotation)) * scale.y
        pivot = self.pivot_offset
        return Transform2D(x, y, position + pivot - x * pivot.x - y * pivot.y)

    def get_global_transform(self) -> Transform2D:
        self._fw_require_layout()
        return super().get_global_transform()

    def _fw_own_rect(self) -> Rect2:
        self._fw_require_layout()
        return Rect2(0.0, 0.0, self._fw_rect_w, self._fw_rect_h)

    def _fw_clip_rect(self) -> Rect2:
        return self._fw_own_rect()

    def _fw_require_layout(self) -> None:
        queue = self._fw_layout_queue
        if queue is None:
            self._fw_place_by_anchors()
        elif queue.stale:
            queue.settle_down_to(self)

    def _fw_invalidate_layout(self) -> None:
        self._fw_is_layout_stale = True
        node, container = self, self._fw_arranged_by
        while container is not None and node._fw_visible:
            container._fw_child_went_stale(node)
            node, container = container, container._fw_arranged_by
        if node._fw_layout_queue is not None:
            node._fw_layout_queue.stale[node] = None

    def _fw_is_arranged(self) -> bool:
        return self._fw_arranged_by is not None and self._fw_visible

    def _fw_size_flags_changed(self) -> None:
        self._fw_size_flags = int(self.size_flags_horizontal), int(self.size_flags_vertical)
        if self._fw_arranged_by is not None:
            self._fw_arranged_by._fw_child_flags_changed(self)
        self._fw_invalidate_layout()

    def _fw_child_flags_changed(self, child: LaidOut) -> None:
        """A container that remembers its children's size flags forgets them here."""

    def _fw_child_went_stale(self, child: LaidOut) -> None:
        self._fw_is_layout_stale, self._fw_needed_size = True, None
        self._fw_unsettled_children[child] = None

    def _fw_settle_layout(self) -> None:
        if self._fw_layout_queue is None:
            return
        self._fw_is_layout_stale = False
        self._fw_layout_queue.stale.pop(self, None)
        if self._fw_arranged_by is None:
            self._fw_place_by_anchors()
        if self._fw_arranges_children:
            self._fw_place_children()
        if self._fw_unsettled_children:
            children, self._fw_unsettled_children = self._fw_unsettled_children, {}
            for child in children:
                child._fw_settle_layout()

    def _fw_place_children(self) -> None:
        """A container places its children here."""

    def _fw_place_by_anchors(self) -> None:
        left, top, right, bottom = self._fw_offset_edges
        if any(anchors := self._fw_anchor_edges):
            area = self.get_parent_area_size()
            left, right = left + anchors[0] * area.x, right + anchors[2] * area.x
            top, bottom = top + anchors[1] * area.y, bottom + anchors[3] * area.y
        width, height, needed = right - left, bottom - top, self.get_combined_minimum_size()
        if needed.x > width:
            left, width = left - (needed.x - width) * GROWTH_BEFORE[self.grow_horizontal], needed.x
        if needed.y > height:
            top, height = top - (needed.y - height) * GROWTH_BEFORE[self.grow_vertical], needed.y
        self._fw_set_rect(left, top, width, height)

    def _fw_set_rect(self, x: float, y: float, width: float, height: float) -> None:
        if x != self._fw_rect_x or y != self._fw_rect_y:
            self._fw_rect_x, self._fw_rect_y = x, y
            self._fw_placement_changed()
        if width != self._fw_rect_w or height != self._fw_rect_h:
            self._fw_rect_w, self._fw_rect_h = width, height
            if self._fw.children is not None:
                self._fw_pass_resize_on()
            self._fw_size_changed()
            if self._fw_layout_queue is not None:
                self._fw.emit("resized")

    def _fw_pass_resize_on(self) -> None:
        if self._fw_layout_queue is None:
            return
        if self._fw_arranged_by is not None:
            self._fw_arranged_by._fw_unsettled_children[self] = None
        for child in () if self._fw_arranges_children else self.get_children():
            if isinstance(child, LaidOut) and any(child._fw_anchor_edges):
                self._fw_unsettled_children[child] = None

    def _fw_rotated_or_scaled(self) -> None:
        self._fw_is_upright = not (self.rotation or self._fw_has_own_transform) and self.scale == Vector2.ONE
        self._fw_placement_changed()

    def _fw_placement_changed(self) -> None:
        self._fw.changed()

    def _fw_size_changed(self) -> None:
        self.queue_redraw()

    def _fw_look_changed(self) -> None:
        self.update_minimum_size()
        self.queue_redraw()

    def _fw_visibility_changed(self) -> None:
        super()._fw_visibility_changed()
        if self._fw_arranged_by is not None and self._fw_visible != self._fw_was_visible:
            self._fw_arranged_by.update_minimum_size()
            self._fw_invalidate_layout()
        self._fw_was_visible = self._fw_visible

    def _fw_parent_changed(self) -> None:
        super()._fw_parent_changed()
        self._fw_was_visible = self._fw_visible
        if self._fw_arranged_by is not None:
            self._fw_arranged_by._fw_unsettled_children.pop(self, None)
        parent = self.get_parent()
        is_arranged = isinstance(parent, LaidOut) and parent._fw_arranges_children and not self._fw.is_top_level
        self._fw_arranged_by = cast(LaidOut, parent) if is_arranged else None

    def _fw_top_level_changed(self) -> None:
        super()._fw_top_level_changed()
        if isinstance(parent := self.get_parent(), LaidOut):
            parent.update_minimum_size()
        if self._fw_layout_queue is not None:
            self._fw_follow_viewport(self.get_viewport())
            self._fw_invalidate_layout()

    def _fw_follow_viewport(self, viewport: Viewport | None) -> None:
        if self._fw_sized_by is not None:
            self._fw_sized_by.size_changed.disconnect(self._fw_viewport_resized)
        self._fw_sized_by = viewport
        if viewport is not None:
            viewport.size_changed.connect(self._fw_viewport_resized)

    def _fw_viewport_resized(self) -> None:
        self._fw_invalidate_layout()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        if isinstance(parent := self.get_parent(), LaidOut) and not self._fw.is_top_level:
            self._fw_layout_queue = parent._fw_layout_queue
        else:
            self._fw_layout_queue = self.get_tree().service(LayoutQueue)
            self._fw_follow_viewport(self.get_viewport())
        self._fw_invalidate_layout()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        assert self._fw_layout_queue is not None
        self._fw_layout_queue.stale.pop(self, None)
        self._fw_layout_queue = None
        self._fw_follow_viewport(None)
