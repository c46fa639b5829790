"""`Renderer`: draws a tree with OpenGL 3.3."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from pyglet import gl

from framework.core import Color
from framework.graphics.texture import MAX_IMAGE_SIDE, ViewportPixels
from framework.render.gl import Framebuffer
from framework.render.two_d.canvas_pass import CanvasPass
from framework.render.two_d.render_tree import RenderTree
from framework.scene import SceneTree, Viewport

if TYPE_CHECKING:
    from framework.render.three_d import SpatialRenderer


class Renderer:
    """Owns everything that one OpenGL context needs to draw a tree. That context must be current for every call."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree, self._render_tree = tree, tree.service(RenderTree)
        self._targets: dict[Viewport, Framebuffer] = {}
        self._fresh: set[Viewport] = set()
        self._synced_frame = -1
        self._root_scale = 1.0

    @cached_property
    def spatial(self) -> SpatialRenderer:
        """The 3D pass, made on first use."""
        from framework.render.three_d import SpatialRenderer

        return SpatialRenderer(self._tree, self)

    def draw(self, x: int, y: int, width: int, height: int) -> None:
        """Draws the root, scaled into a rectangle of the bound framebuffer, whose `y` counts from the bottom."""
        root = self._tree.root
        if min(width, height, *root.size) <= 0:
            return
        self._root_scale = max(width / root.size.x, height / root.size.y)
        self._sync()
        if root.camera_3d is None:
            _clear(root, x, y, width, height)
        else:
            self.spatial.draw(x, y, width, height)
        self._draw_canvases(root, x, y, width, height, up=-1)

    def texture_of(self, viewport: Viewport) -> int:
        """The GL texture of a SubViewport as of this frame, with its top row at v = 0 and premultiplied alpha."""
        if self._synced_frame != self._tree.frames:
            self._sync()
        width, height = (min(max(round(side), 1), MAX_IMAGE_SIDE) for side in viewport.size)
        target = self._targets.get(viewport)
        if target is None or target.size != (width, height):
            if target is not None:
                target.close()
            target = self._targets[viewport] = Framebuffer(width, height)
            self._fresh.discard(viewport)
        if viewport not in self._fresh:
            self._fresh.add(viewport)
            with target.bound():
                _clear(viewport, 0, 0, width, height)
                if viewport._fw in self._render_tree.views and min(viewport.size) > 0:
                    self._draw_canvases(viewport, 0, 0, width, height, up=1)
        return target.texture.id

    def close(self) -> None:
        """Releases every GL object that it made."""
        for name in ("spatial", "_canvas_pass"):
            if name in vars(self):
                vars(self).pop(name).close()
        while self._targets:
            self._targets.popitem()[1].close()

    @cached_property
    def _canvas_pass(self) -> CanvasPass:
        return CanvasPass(self._render_tree)

    def _sync(self) -> None:
        self._render_tree.sync(self._root_scale)
        self._synced_frame = self._tree.frames
        self._fresh.clear()
        for viewport in [each for each in self._targets if not each.is_inside_tree()]:
            self._targets.pop(viewport).close()

    def _draw_canvases(self, viewport: Viewport, x: int, y: int, width: int, height: int, up: int) -> None:
        items, shown = self._render_tree, {}
        batches = [batch for canvas, _, _ in items.views[viewport._fw] for batch in items.queue.batches.get(canvas, ())]
        if not batches:
            return
        for number in {batch.own_image for batch in batches} - {0}:
            content = items.images.entries[number].content
            source = content.viewport() if isinstance(content, ViewportPixels) else None
            if source is not None and source is not viewport and source._fw in items.views:
                shown[number] = self.texture_of(source)
        self._canvas_pass.uploads.update(items)
        gl.glViewport(x, y, width, height)
        self._canvas_pass.draw(viewport, width, height, up, shown)


def _clear(viewport: Viewport, x: int, y: int, width: int, height: int) -> None:
    red, green, blue, alpha = Color(0, 0, 0, 0) if viewport.transparent_bg else viewport.clear_color
    gl.glEnable(gl.GL_SCISSOR_TEST)
    gl.glScissor(x, y, width, height)
    gl.glClearColor(red * alpha, green * alpha, blue * alpha, alpha)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    gl.glDisable(gl.GL_SCISSOR_TEST)
