"""A picture to draw a whole game into, away from any window."""

from ctypes import create_string_buffer

from pyglet import gl

from framework.render.gl import Framebuffer, delete, generate, get_integers


class OffscreenTarget(Framebuffer):
    """A framebuffer with depth, as a window's has."""

    def __init__(self, width: int, height: int) -> None:
        (largest,) = get_integers(gl.GL_MAX_RENDERBUFFER_SIZE)
        if not (0 < width <= largest and 0 < height <= largest):
            raise ValueError(f"cannot draw {width} × {height} pixels: each side is from 1 to {largest}")
        super().__init__(width, height)
        self._depth = generate(gl.glGenRenderbuffers)
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._depth)
        gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_DEPTH24_STENCIL8, width, height)
        with self.bound():
            attachment = gl.GL_DEPTH_STENCIL_ATTACHMENT
            gl.glFramebufferRenderbuffer(gl.GL_DRAW_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, self._depth)

    def read(self) -> bytes:
        """Its RGBA pixels, from the bottom row up."""
        pixels = create_string_buffer(4 * self.size[0] * self.size[1])
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return pixels.raw

    def copy_to(self, x: int, y: int, width: int, height: int) -> None:
        """Scales it into the bound framebuffer, with no blur."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glBlitFramebuffer(0, 0, *self.size, x, y, x + width, y + height, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def close(self) -> None:
        delete(gl.glDeleteRenderbuffers, self._depth)
        super().close()
