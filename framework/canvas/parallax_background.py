"""`ParallaxBackground` and `ParallaxLayer`, which came before `Parallax2D` in Godot."""

from __future__ import annotations

from itertools import product

from framework.canvas.camera import AnchorMode
from framework.canvas.item import CanvasLayer
from framework.canvas.node2d import Node2D
from framework.canvas.redraws import Redraws
from framework.core import Property, Vector2
from framework.core.conversions import finite_vector


class ParallaxBackground(CanvasLayer):
    """A layer behind the world, which scrolls its `ParallaxLayer` children as the camera moves."""

    layer = Property(-100, int)
    """Higher layers are in front. The world is layer 0."""
    scroll_offset = Property(Vector2.ZERO, finite_vector, "_fw_scroll")
    """Where the world's origin is on the screen. A camera sets it; with none, the game may."""
    scroll_base_offset = Property(Vector2.ZERO, finite_vector, "_fw_scroll")
    """Adds to the scroll."""
    scroll_base_scale = Property(Vector2.ONE, finite_vector, "_fw_scroll")
    """Multiplies `scroll_offset`."""
    scroll_limit_begin = Property(Vector2.ZERO, finite_vector, "_fw_scroll")
    """It stops scrolling once the view's top left corner passes this, on each axis where the end is greater."""
    scroll_limit_end = Property(Vector2.ZERO, finite_vector, "_fw_scroll")
    """It stops scrolling once the view's bottom right corner passes this."""
    scroll_ignore_camera_zoom = Property(False, bool)
    """Whether its layers keep their size as the camera zooms."""

    _fw_zoom = 1.0
    _fw_view_anchor = Vector2.ZERO

    def _fw_follow_camera(self) -> None:
        viewport = self.get_viewport()
        if (camera := viewport.get_camera_2d()) is not None:
            view = viewport.canvas_transform
            self._fw_zoom = view.get_scale().dot(Vector2(0.5, 0.5))
            self._fw_view_anchor = viewport.size * (0.5 if camera.anchor_mode == AnchorMode.DRAG_CENTER else 0.0)
            self._fw_scroll_offset = view.origin
            self._fw_scroll()

    def _fw_scroll(self) -> None:
        if not self._fw.is_inside_tree:
            return
        corner, zoom = -(self.scroll_base_offset + self.scroll_offset * self.scroll_base_scale), self._fw_zoom
        offset = -Vector2(
            *map(_limited, corner, self.scroll_limit_begin, self.scroll_limit_end, self.get_viewport().size)
        )
        if self.scroll_ignore_camera_zoom and zoom:
            offset, zoom = (offset + self._fw_view_anchor * (zoom - 1)) / zoom, 1.0
        for child in self.get_children():
            if isinstance(child, ParallaxLayer):
                child._fw_scroll_to(offset, zoom)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_tree().service(Redraws).flushing.connect(self._fw_follow_camera)

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self.get_tree().service(Redraws).flushing.disconnect(self._fw_follow_camera)


def _limited(start: float, least: float, most: float, size: float) -> float:
    if least >= most:
        return start
    return least if start < least else min(start, most - size)


class ParallaxLayer(Node2D):
    """Scrolls in a `ParallaxBackground`, which sets its position and scale from those that it entered the tree with."""

    motion_scale = Property(Vector2.ONE, finite_vector, "_fw_motion_changed")
    """1 moves with the world, 0 stays on the screen, and what is between looks far away."""
    motion_offset = Property(Vector2.ZERO, finite_vector, "_fw_motion_changed")
    """Moves it, whatever the scroll. Add to it for a drift."""
    motion_mirroring = Property(Vector2.ZERO, finite_vector)
    """It is drawn a second time this far on, and wraps round. Make it at least as large as the view; 0 is none."""

    _fw_is_repeater = True
    _fw_rest: tuple[Vector2, Vector2] | None = None  # its position and scale with no scroll
    _fw_copied = (*Node2D._fw_copied, "_fw_rest")

    def _fw_scroll_to(self, offset: Vector2, zoom: float) -> None:
        if not self._fw.is_inside_tree:
            return
        rest, scale = self._fw_rest = self._fw_rest or (self.position, self.scale)
        (x, y), period = offset * self.motion_scale + (self.motion_offset + rest) * zoom, self._fw_period() * zoom
        if (position := Vector2(x % -period.x if period.x else x, y % -period.y if period.y else y)) != self.position:
            self.position = position
        if scale * zoom != self.scale:
            self.scale = scale * zoom

    def _fw_period(self) -> Vector2:
        return self.motion_mirroring.max(Vector2.ZERO)

    def _fw_motion_changed(self) -> None:
        if isinstance(parent := self.get_parent(), ParallaxBackground):
            parent._fw_scroll()

    def _fw_repeat_offsets(self) -> list[Vector2]:
        if not isinstance(self.get_parent(), ParallaxBackground):
            return [Vector2.ZERO]
        steps = ((0.0, size) if size else (0.0,) for size in self._fw_period() * self.scale)
        return [Vector2(x, y) for x, y in product(*steps)]

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_return_to_rest()  # a duplicate starts where its original had scrolled to
        self._fw_rest = self.position, self.scale

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_return_to_rest()

    def _fw_return_to_rest(self) -> None:
        if self._fw_rest is not None:
            (self.position, self.scale), self._fw_rest = self._fw_rest, None
