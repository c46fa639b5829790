"""Thin owners of OpenGL objects. Each needs a current context, and is released by `close`."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl


def generate(function: Any) -> int:
    """One new name from a `glGen*` function."""
    name = gl.GLuint()
    function(1, name)
    return int(name.value)


def delete(function: Any, name: int) -> None:
    """Gives a name to a `glDelete*` function."""
    function(1, gl.GLuint(name))


def get_integers(name: int, count: int = 1) -> list[int]:
    """A piece of the context's state."""
    values = (gl.GLint * count)()
    gl.glGetIntegerv(name, values)
    return list(values)


class Program:
    """A linked vertex and fragment shader. Index it by a uniform's name for that uniform's location."""

    def __init__(self, vertex: str, fragment: str) -> None:
        self.id = gl.glCreateProgram()
        self._locations: dict[str, int] = {}
        log, status = ctypes.create_string_buffer(4096), gl.GLint()
        for kind, source in ((gl.GL_VERTEX_SHADER, vertex), (gl.GL_FRAGMENT_SHADER, fragment)):
            shader, text = gl.glCreateShader(kind), ctypes.create_string_buffer(source.encode())
            gl.glShaderSource(shader, 1, ctypes.cast(text, ctypes.POINTER(gl.GLchar)), None)
            gl.glCompileShader(shader)
            gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS, status)
            if not status.value:
                gl.glGetShaderInfoLog(shader, len(log), None, log)
                raise RuntimeError(f"a shader did not compile: {log.value.decode(errors='replace')}")
            gl.glAttachShader(self.id, shader)
            gl.glDeleteShader(shader)
        gl.glLinkProgram(self.id)
        gl.glGetProgramiv(self.id, gl.GL_LINK_STATUS, status)
        if not status.value:
            gl.glGetProgramInfoLog(self.id, len(log), None, log)
            raise RuntimeError(f"a shader did not link: {log.value.decode(errors='replace')}")

    def __getitem__(self, name: str) -> int:
        if name not in self._locations:
            self._locations[name] = gl.glGetUniformLocation(self.id, name.encode())
        return self._locations[name]

    def use(self) -> None:
        gl.glUseProgram(self.id)

    def is_in_use(self) -> bool:
        return get_integers(gl.GL_CURRENT_PROGRAM) == [self.id]

    def close(self) -> None:
        gl.glDeleteProgram(self.id)


class Buffer:
    """Holds the bytes of a numpy array."""

    def __init__(self, target: int = gl.GL_ARRAY_BUFFER) -> None:
        self.id, self.target = generate(gl.glGenBuffers), target
        self._held: NDArray[Any] | None = None

    def bind(self) -> None:
        gl.glBindBuffer(self.target, self.id)

    def write(self, array: NDArray[Any]) -> None:
        """Replaces everything, and leaves the buffer bound."""
        array = np.ascontiguousarray(array)
        self.bind()
        gl.glBufferData(self.target, array.nbytes, array.ctypes.data, gl.GL_DYNAMIC_DRAW)

    def write_at(self, offset: int, array: NDArray[Any]) -> None:
        """Replaces a part, from an offset in bytes."""
        array = np.ascontiguousarray(array)
        self.bind()
        gl.glBufferSubData(self.target, offset, array.nbytes, array.ctypes.data)

    def hold(self, array: NDArray[Any]) -> bool:
        """Writes an array unless it is the very one that was held last. Returns whether it wrote."""
        is_new = array is not self._held
        if is_new:
            self.write(array)
            self._held = array
        return is_new

    def close(self) -> None:
        delete(gl.glDeleteBuffers, self.id)


class Texture:
    """A texture with linear filtering, clamped at its edges."""

    def __init__(self, target: int = gl.GL_TEXTURE_2D) -> None:
        self.id, self.target = generate(gl.glGenTextures), target
        self.bind()
        if target != gl.GL_TEXTURE_BUFFER:
            gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
            gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
            gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)

    def bind(self, unit: int = 0) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(self.target, self.id)

    def write(self, width: int, height: int, rgba: bytes | None = None, storage: int = gl.GL_RGBA8) -> None:
        """Gives a 2D texture its size and, if there are any, its pixels. The first row is at v = 0."""
        self.bind()
        gl.glTexImage2D(self.target, 0, storage, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rgba)

    def close(self) -> None:
        delete(gl.glDeleteTextures, self.id)


class BufferTexture(Buffer):
    """A buffer that a shader reads with `texelFetch`."""

    def __init__(self, storage: int = gl.GL_RGBA32F) -> None:
        super().__init__(gl.GL_TEXTURE_BUFFER)
        self.bind()
        self.texture = Texture(gl.GL_TEXTURE_BUFFER)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, storage, self.id)

    def close(self) -> None:
        self.texture.close()
        super().close()


class Framebuffer:
    """Draws into a texture. It has no depth."""

    def __init__(self, width: int, height: int) -> None:
        self.id, self.size, self.texture = generate(gl.glGenFramebuffers), (width, height), Texture()
        self.texture.write(width, height)
        with self.bound():
            gl.glFramebufferTexture2D(
                gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture.id, 0
            )

    @contextmanager
    def bound(self) -> Iterator[None]:
        """Afterwards the framebuffer, the viewport and the scissor test are as they were."""
        (before,), viewport = get_integers(gl.GL_DRAW_FRAMEBUFFER_BINDING), get_integers(gl.GL_VIEWPORT, 4)
        scissor, was_scissoring = get_integers(gl.GL_SCISSOR_BOX, 4), gl.glIsEnabled(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self.id)
        try:
            yield
        finally:
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, before)
            gl.glViewport(*viewport)
            gl.glScissor(*scissor)
            (gl.glEnable if was_scissoring else gl.glDisable)(gl.GL_SCISSOR_TEST)

    def close(self) -> None:
        delete(gl.glDeleteFramebuffers, self.id)
        self.texture.close()
