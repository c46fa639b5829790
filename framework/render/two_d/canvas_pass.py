"""Draws one viewport's batches."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from pyglet import gl

from framework.canvas import BlendMode, TextureFilter
from framework.core import Vector2
from framework.render.gl import Buffer, Program, delete, generate
from framework.render.two_d import shaders
from framework.render.two_d.batches import Batch
from framework.render.two_d.mirror import TreeMirror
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
_COPY_DEFAULTS = (0, 0, 0, 0), (0, 0, 0, 0), (1, 1, 0, 0), (1, 1, 1, 1), (0, 0, 0, 0)
_INSTANCE_BYTES = 12
_Matrix = gl.GLfloat * 6


class CanvasPass:
    def __init__(self, mirror: TreeMirror) -> None:
        self.uploads, self._mirror = Uploads(), mirror
        self._program = Program(shaders.VERTEX, shaders.FRAGMENT)
        self._program.use()
        for unit, name in enumerate(SAMPLERS):
            gl.glUniform1i(self._program[name], unit)
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._copy_buffers = [Buffer() for _ in _COPY_DEFAULTS]
        gl.glBindVertexArray(self._vertex_array)
        gl.glEnableVertexAttribArray(0)
        for location in range(1, len(_COPY_DEFAULTS) + 1):
            gl.glVertexAttribDivisor(location, 1)
        gl.glBindVertexArray(0)

    def draw(self, viewport: Viewport, width: int, height: int, up: int, shown: Mapping[int, int]) -> None:
        """`up` is 1 to put the top row first in memory, or -1. `shown` has a GL texture for each viewport image."""
        program, stretch = self._program, Vector2(width, height) / viewport.size
        program.use()
        gl.glBindVertexArray(self._vertex_array)
        self.uploads.bind()
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        for switch in _SWITCHES:
            gl.glEnable(switch)
        gl.glUniform3f(program["target"], width, height, up)
        gl.glUniform1i(program["default_filter"], TextureFilter.NEAREST if viewport.pixel_art else TextureFilter.LINEAR)
        for canvas, (x, y, origin) in self._mirror.views[viewport]:
            for batch in self._mirror.queue.batches.get(canvas, ()):
                count = self._prepare(batch, shown)
                repeater = self._mirror.table.nodes[batch.repeater]
                for offset in (Vector2.ZERO,) if repeater is None else repeater._repeat_offsets():
                    corner = (origin + x * offset.x + y * offset.y if offset else origin) * stretch
                    gl.glUniformMatrix3x2fv(program["view"], 1, False, _Matrix(*x * stretch, *y * stretch, *corner))
                    gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, count)
                for location in range(1, len(_COPY_DEFAULTS) + 1) if batch.copier else ():
                    gl.glDisableVertexAttribArray(location)
        for switch in _SWITCHES:
            gl.glDisable(switch)
        gl.glBlendEquation(gl.GL_FUNC_ADD)
        gl.glBindVertexArray(0)

    def close(self) -> None:
        delete(gl.glDeleteVertexArrays, self._vertex_array)
        for each in (self.uploads, self._program, *self._copy_buffers):
            each.close()

    def _prepare(self, batch: Batch, shown: Mapping[int, int]) -> int:
        equation, factors = _BLENDING[batch.blend]
        gl.glBlendEquation(equation)
        gl.glBlendFuncSeparate(*factors)
        if batch.own_image:
            own = self.uploads.own_textures.get(batch.own_image)
            texture = shown.get(batch.own_image) if own is None else own.id
            if texture is None:
                return 0
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        count = self._send_copies(batch.copier) if batch.copier else batch.length
        self.uploads.instances.bind()
        gl.glVertexAttribIPointer(0, 3, gl.GL_INT, 0, batch.first * _INSTANCE_BYTES)
        gl.glVertexAttribDivisor(0, max(count, 1) if batch.copier else 1)
        return count

    def _send_copies(self, slot: int) -> int:
        arrays = self._mirror.table.nodes[slot]._copies()
        if arrays is None:
            return 0
        for location, (array, buffer, default) in enumerate(
            zip(arrays, self._copy_buffers, _COPY_DEFAULTS, strict=True), 1
        ):
            if array is None:
                gl.glVertexAttrib4f(location, *default)
            else:
                buffer.write(np.asarray(array, np.float32))
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(location, array.shape[1] if array.ndim > 1 else 1, gl.GL_FLOAT, False, 0, 0)
        return len(arrays[0])
