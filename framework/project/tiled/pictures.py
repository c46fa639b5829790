"""The nodes that draw and scroll a map's objects and images as Tiled does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from framework.canvas import Parallax2D, Sprite2D, Texture2D, quads
from framework.canvas.placement import inverse_of
from framework.canvas.quads import Command
from framework.canvas.tile_animation import frame_at
from framework.core import AssetError, Color, Rect2, Vector2
from framework.project.tiled.nodes import TiledMap


class TiledParallax(Parallax2D):
    """Measures from its map's `parallax_origin` to the middle of the view. Those above it multiply its scale."""

    _fw_copied = ("_fw_is_repeater",)

    def _fw_scroll_with_camera(self) -> None:
        half, outer_scale = self.get_viewport().size * 0.5, Vector2.ONE
        if not self.ignore_camera_scroll:
            self.screen_offset = inverse_of(self.get_canvas_transform()) * half - half
        distance = self._fw_limited_offset() + half
        for node in self.ancestors():
            if isinstance(node, TiledMap):
                distance = node.to_local(distance) - node.parallax_origin
                break
            if isinstance(node, Parallax2D):
                outer_scale *= node.scroll_scale
        # Those above have done their part of the move.
        position = (
            self.scroll_offset + self._fw_autoscrolled + distance * outer_scale * (Vector2.ONE - self.scroll_scale)
        )
        if position != self.position:
            self.position = position


class RepeatingImage(Sprite2D):
    """Covers the view with one quad, along the axes on which its parent has a `repeat_size`."""

    _fw_follows_view = True
    _fw_copies_shown = Rect2(0, 0, 1, 1)

    def _fw_view_changed(self, view: Rect2) -> None:
        if self.texture is None:
            return
        repeats, size = getattr(self.get_parent(), "repeat_size", Vector2.ZERO).sign(), self.texture.get_size()
        view = view.grow(0.05 * max(view.size))  # a map may be drawn a little behind its place, between two ticks
        first, last = (view.position / size).floor(), (view.end / size).floor()
        copies = Rect2(first * repeats, (last - first) * repeats + Vector2.ONE)
        if copies != self._fw_copies_shown:
            self._fw_copies_shown = copies
            self.queue_redraw()

    def _fw_get_drawing(self) -> Sequence[Command]:
        if (texture := self.texture) is None:
            return self._fw_own_drawing
        first, count = self._fw_copies_shown
        (x, y), (width, height) = first * texture.get_size(), count * texture.get_size()
        row = quads.image(
            (x, y, width, 0, 0, height), Color.WHITE, texture._fw_area, (0, 0, count.x, count.y), wraps=True
        )
        return [(texture._fw_source, row), *self._fw_own_drawing]


class MissingImage(Sprite2D):
    """A hidden layer whose image cannot be loaded, such as a sketch that was traced. It is an error to show it."""

    _fw_copied = ("_fw_error",)
    _fw_error = ""

    def _fw_visibility_changed(self) -> None:
        if self.texture is None and self.is_visible_in_tree():
            raise AssetError(self._fw_error)

    def _fw_ready(self) -> None:
        self._fw_visibility_changed()


class Look(NamedTuple):
    """How a tile object's sprite shows one frame."""

    texture: Texture2D
    position: Vector2
    scale: Vector2


class AnimatedTile(Sprite2D):
    """The picture of a tile object that is animated. It keeps time as cells do."""

    _fw_copied = "_fw_frames", "_fw_time"
    _fw_frames: Sequence[tuple[Look, float]] = ()
    _fw_time = 0.0

    def _fw_process(self, delta: float) -> None:
        old, new = frame_at(self._fw_frames, self._fw_time), frame_at(self._fw_frames, self._fw_time + delta)
        self._fw_time += delta
        if new is not old:  # only by the difference, since a game may have moved or scaled it
            self.texture, self.position = new.texture, self.position + (new.position - old.position)
            self.scale *= new.scale / old.scale
