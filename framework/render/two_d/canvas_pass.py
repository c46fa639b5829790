"""Draws one viewport's batches."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from pyglet import gl

from framework.canvas import BlendMode, TextureFilter
from framework.core import Color, Transform2D
from framework.render.gl import Buffer, Program, delete, generate
from framework.render.two_d import shaders
from framework.render.two_d.queue import Batch
from framework.render.two_d.render_tree import RenderTree
from framework.render.two_d.uploads import SAMPLERS, Uploads
from framework.scene import Viewport

_MIX = gl.GL_FUNC_ADD, (gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA) * 2
_BLENDING: dict[int, tuple[int, tuple[int, ...]]] = {
    BlendMode.MIX: _MIX,
    BlendMode.ADD: _MIX,  # the shader gives it no alpha
    BlendMode.SUB: (gl.GL_FUNC_REVERSE_SUBTRACT, (gl.GL_ONE, gl.GL_ONE, gl.GL_ZERO, gl.GL_ONE)),
    BlendMode.MUL: (gl.GL_FUNC_ADD, (gl.GL_DST_COLOR, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)),
}
_SWITCHES = (gl.GL_BLEND, *range(gl.GL_CLIP_DISTANCE0, gl.GL_CLIP_DISTANCE0 + 4))
# By the shader's location: position, rotation, scale, colour and frame.
_COPY_DEFAULTS = {1: (0, 0, 0, 0), 2: (0, 0, 0, 0), 3: (1, 1, 0, 0), 4: (1, 1, 1, 1), 5: (0, 0, 0, 0)}
_INSTANCE_BYTES = 12
_Matrix = gl.GLfloat * 6


class CanvasPass:
    def __init__(self, tree: RenderTree) -> None:
        self.uploads, self._tree = Uploads(), tree
        self._program = Program(shaders.VERTEX, shaders.FRAGMENT)
        self._take_over()
        for unit, name in enumerate(SAMPLERS):
            gl.glUniform1i(self._program[name], unit)
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._copy_buffers = {location: Buffer() for location in _COPY_DEFAULTS}
        self._enabled: list[int] = []
        self._tint: Color | None = None
        gl.glBindVertexArray(self._vertex_array)
        gl.glEnableVertexAttribArray(0)
        for location in (0, *_COPY_DEFAULTS):
            gl.glVertexAttribDivisor(location, 1)
        gl.glBindVertexArray(0)

    def draw(self, viewport: Viewport, width: int, height: int, up: int, shown: Mapping[int, int]) -> None:
        """`up` is 1 to put the top row first in memory, or -1. `shown` has a GL texture for each viewport image."""
        program, across, down = self._program, width / viewport.size.x, height / viewport.size.y
        if not program.is_in_use():
            self._take_over()
        gl.glBindVertexArray(self._vertex_array)
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        for switch in _SWITCHES:
            gl.glEnable(switch)
        gl.glUniform3f(program["target"], width, height, up)
        gl.glUniform1i(program["default_filter"], TextureFilter.NEAREST if viewport.pixel_art else TextureFilter.LINEAR)
        self.uploads.instances.bind()
        for canvas, view, tint in self._tree.views[viewport._fw]:
            if tint != self._tint:
                self._tint = tint
                gl.glUniform4f(program["canvas_tint"], *tint)
            for batch in self._tree.queue.batches.get(canvas, ()):
                count = self._prepare(batch, shown)
                if batch.repeater:
                    for offset in self._tree.node_at(batch.repeater)._fw_repeat_offsets():
                        self._draw_quads(count, view._replace(origin=view * offset), across, down)
                else:
                    self._draw_quads(count, view, across, down)
                if batch.copier:
                    self._finish_copies()
        for switch in _SWITCHES:
            gl.glDisable(switch)
        if self._blend != BlendMode.MIX:
            self._set_blend(BlendMode.MIX)
        gl.glBindVertexArray(0)

    def close(self) -> None:
        delete(gl.glDeleteVertexArrays, self._vertex_array)
        self.uploads.close()
        self._program.close()
        for buffer in self._copy_buffers.values():
            buffer.close()

    def _take_over(self) -> None:
        """Sets what only another program's drawing would change."""
        self._program.use()
        self.uploads.bind()
        self._set_blend(BlendMode.MIX)
        for location, default in _COPY_DEFAULTS.items():
            gl.glVertexAttrib4f(location, *default)

    def _set_blend(self, blend: int) -> None:
        self._blend, (equation, factors) = blend, _BLENDING[blend]
        gl.glBlendEquation(equation)
        gl.glBlendFuncSeparate(*factors)

    def _draw_quads(self, count: int, view: Transform2D, across: float, down: float) -> None:
        x, y, origin = view
        matrix = _Matrix(x.x * across, x.y * down, y.x * across, y.y * down, origin.x * across, origin.y * down)
        gl.glUniformMatrix3x2fv(self._program["view"], 1, False, matrix)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)

    def _prepare(self, batch: Batch, shown: Mapping[int, int]) -> int:
        """Returns how many quads to draw."""
        if batch.blend != self._blend:
            self._set_blend(batch.blend)
        if batch.own_image:
            own = self.uploads.own_textures.get(batch.own_image)
            texture = shown.get(batch.own_image) if own is None else own.id
            if texture is None:
                return 0
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glVertexAttribIPointer(0, 3, gl.GL_INT, 0, batch.first * _INSTANCE_BYTES)
        return self._send_copies(batch.copier) if batch.copier else batch.length

    def _send_copies(self, slot: int) -> int:
        arrays = self._tree.node_at(slot)._fw_copies()
        if arrays is None or not len(arrays[0]):
            return 0
        for location, array in enumerate(arrays, start=1):
            if array is not None:
                self._copy_buffers[location].write(np.asarray(array, np.float32))
                self._enabled.append(location)
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(location, array[0].size, gl.GL_FLOAT, False, 0, 0)
        gl.glVertexAttribDivisor(0, len(arrays[0]))  # every copy is of the same quad
        return len(arrays[0])

    def _finish_copies(self) -> None:
        while self._enabled:
            gl.glDisableVertexAttribArray(location := self._enabled.pop())
            gl.glVertexAttrib4f(location, *_COPY_DEFAULTS[location])  # drawing from an array leaves it undefined
        gl.glVertexAttribDivisor(0, 1)
        self.uploads.instances.bind()
