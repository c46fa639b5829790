"""A picture to draw into, away from any window."""

from ctypes import byref, create_string_buffer

from pyglet import gl


class Framebuffer:
    """It is bound once made."""

    def __init__(self, width: int, height: int) -> None:
        largest = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_RENDERBUFFER_SIZE, byref(largest))
        if not (0 < width <= largest.value and 0 < height <= largest.value):
            raise ValueError(f"cannot draw {width} × {height} pixels: each side is from 1 to {largest.value}")
        self.size = width, height
        self._id, self._buffers = gl.GLuint(), (gl.GLuint * 2)()
        gl.glGenFramebuffers(1, byref(self._id))
        gl.glGenRenderbuffers(2, self._buffers)
        self.bind()
        for buffer, kind, attachment in (
            (self._buffers[0], gl.GL_RGBA8, gl.GL_COLOR_ATTACHMENT0),
            (self._buffers[1], gl.GL_DEPTH24_STENCIL8, gl.GL_DEPTH_STENCIL_ATTACHMENT),
        ):
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, kind, width, height)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, buffer)

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._id)

    def read(self) -> bytes:
        """Its RGBA pixels, from the bottom row up."""
        pixels = create_string_buffer(4 * self.size[0] * self.size[1])
        self.bind()
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return pixels.raw

    def copy_to_window(self, x: int, y: int, width: int, height: int) -> None:
        """Scales it with no blur."""
        self.bind()
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBlitFramebuffer(0, 0, *self.size, x, y, x + width, y + height, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def close(self) -> None:
        gl.glDeleteFramebuffers(1, byref(self._id))
        gl.glDeleteRenderbuffers(2, self._buffers)
