"""Every mesh in one pair of buffers, so that one call can draw any number of different ones."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from framework.render.gl import Buffer, delete, generate
from framework.render.three_d.registry import Registry
from framework.spatial.geometry import Geometry
from framework.spatial.mesh import Recipe

_ATTRIBUTES = (3, 3, 2, 4, 1)  # position, normal, uv, colour, and the number of the mesh
_WIDTH = sum(_ATTRIBUTES)
_LEAST_ROOM = 4096

SPAN = np.dtype([("count", np.int32), ("offset", np.uintp), ("base", np.int32)], align=True)


def with_room(array: NDArray[Any], index: int, by_columns: bool = False) -> NDArray[Any]:
    """The array or, if it has no such index, a copy that is padded with zeros to twice what is needed."""
    if index < len(array):
        return array
    grown = np.zeros((2 * index + 2, *array.shape[1:]), array.dtype, order="F" if by_columns else "C")
    grown[: len(array)] = array
    return grown


class MeshStore(Registry[Recipe]):
    """New meshes go on the end. When there is no room, the live ones are packed into buffers twice their size."""

    def __init__(self) -> None:
        super().__init__()
        self.geometries: dict[int, Geometry] = {}
        self.spans = np.zeros(0, SPAN)
        """By number: how many indices a mesh has, at which byte they start, and its first vertex."""
        self._waiting: dict[int, Geometry] = {}
        self._array = generate(gl.glGenVertexArrays)
        self._vertices, self._indices = Buffer(), Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        gl.glBindVertexArray(self._array)
        self._make_room(np.zeros(2, int))
        for index, size in enumerate(_ATTRIBUTES):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, size, gl.GL_FLOAT, False, 4 * _WIDTH, 4 * sum(_ATTRIBUTES[:index]))
        gl.glBindVertexArray(0)

    def bind(self) -> None:
        """Also uploads what is new."""
        gl.glBindVertexArray(self._array)
        if not self._waiting:
            return
        if (self._used + _size(self._waiting) > self._room).any():
            self._waiting = dict(self.geometries)
            self._make_room(_size(self._waiting))
        while self._waiting:
            number, (vertices, indices, _) = self._waiting.popitem()
            base, first = self._used.tolist()
            numbered = np.hstack((vertices, np.full((len(vertices), 1), number, np.float32)))
            self._vertices.write_at(4 * _WIDTH * base, numbered)
            self._indices.write_at(4 * first, indices)
            self.spans[number] = len(indices), 4 * first, base
            self._used += len(vertices), len(indices)

    def close(self) -> None:
        self._vertices.close()
        self._indices.close()
        delete(gl.glDeleteVertexArrays, self._array)

    def _make_room(self, size: NDArray[Any]) -> None:
        """Empties the buffers. Sizes are a number of vertices and a number of indices."""
        self._used, self._room = np.zeros(2, int), 2 * size + _LEAST_ROOM
        self._vertices.write(np.zeros((self._room[0], _WIDTH), np.float32))
        self._indices.write(np.zeros(self._room[1], np.uint32))

    def _added(self, number: int, key: Recipe) -> None:
        self.geometries[number] = self._waiting[number] = key.build(*key.arguments)
        self.spans = with_room(self.spans, number)

    def _removed(self, number: int, key: Recipe) -> None:
        del self.geometries[number]
        self._waiting.pop(number, None)


def _size(geometries: dict[int, Geometry]) -> NDArray[Any]:
    return np.array(np.sum([(len(each.vertices), len(each.indices)) for each in geometries.values()], axis=0))
