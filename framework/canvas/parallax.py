"""`Parallax2D`."""

from __future__ import annotations

from itertools import islice, product
from math import ceil, floor

from framework.canvas.node2d import Node2D
from framework.canvas.redraws import Redraws
from framework.core import Property, Vector2
from framework.core.conversions import finite_vector

_MAX_REPEATS = 4096


class Parallax2D(Node2D):
    """Scrolls its children slower or faster than the world, and can repeat them. It sets its own position."""

    scroll_scale = Property(Vector2.ONE, finite_vector)
    """1 moves with the world, 0 stays on the screen, and what is between looks far away."""
    scroll_offset = Property(Vector2.ZERO, finite_vector)
    """Where it is while the view's top left corner is at (0, 0)."""
    autoscroll = Property(Vector2.ZERO, finite_vector)
    """A drift, in pixels a second."""
    repeat_size = Property(Vector2.ZERO, finite_vector)
    """Its children, which should start at (0, 0), fill the view with up to 4,096 copies this far apart. 0 is none."""
    repeat_times = 1
    """Raise it for children that stick out of `repeat_size`: it adds copies beyond the view's edges."""
    limit_begin = Property(Vector2(-1e7, -1e7))
    """It stops scrolling once the view's top left corner passes this."""
    limit_end = Property(Vector2(1e7, 1e7))
    """It stops scrolling once the view's bottom right corner passes this."""
    screen_offset = Property(Vector2.ZERO)
    """The view's top left corner, before zoom. The camera sets it."""
    ignore_camera_scroll = False
    """If true, the game sets `screen_offset`."""
    follow_viewport = True
    """Set it false on a CanvasLayer, which the camera does not move."""

    _fw_is_repeater = True
    _fw_autoscrolled = Vector2.ZERO

    def _fw_scroll_with_camera(self) -> None:
        viewport = self.get_viewport()
        if not self.ignore_camera_scroll:
            camera, half = viewport.get_camera_2d(), viewport.size * 0.5
            self.screen_offset = Vector2.ZERO if camera is None else camera.get_screen_center_position() - half
        scrolled = self._fw_limited_offset() * self.scroll_scale
        (x, y), period = self.scroll_offset + self._fw_autoscrolled - scrolled, self.repeat_size * self.scale
        shift = Vector2(x % -period.x if period.x else x, y % -period.y if period.y else y)
        position = shift + self.screen_offset if self.follow_viewport else shift
        if position != self.position:
            self.position = position

    def _fw_limited_offset(self) -> Vector2:
        last = (self.limit_end - self.get_viewport().size).max(self.limit_begin)
        return self.screen_offset.clamp(self.limit_begin, last)

    def _fw_repeat_offsets(self) -> list[Vector2]:
        to_screen = self.get_global_transform_with_canvas()
        if not self.repeat_size or not to_screen.determinant():
            return [Vector2.ZERO]
        view, spare = to_screen.affine_inverse() * self.get_viewport_rect(), max(self.repeat_times, 1)
        steps = [
            [step * size for step in range(floor(start / size) - spare, ceil(end / size) + spare)[:_MAX_REPEATS]]
            if size > 0
            else [0.0]
            for start, end, size in zip(view.position, view.end, self.repeat_size, strict=True)
        ]
        transform = self.get_global_transform()
        return [transform.basis_xform(Vector2(x, y)) for x, y in islice(product(*steps), _MAX_REPEATS)]

    def _fw_process(self, delta: float) -> None:
        self._fw_autoscrolled += self.autoscroll * delta

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_tree().service(Redraws).flushing.connect(self._fw_scroll_with_camera)

    def _fw_exit_tree(self) -> None:
        self.get_tree().service(Redraws).flushing.disconnect(self._fw_scroll_with_camera)
