"""The triangles of the primitive meshes, at unit size."""

from __future__ import annotations

from math import cos, pi, sin, tau

import numpy as np

from framework.core import Basis, Vector3
from framework.spatial.geometry import Geometry, from_arrays

_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)  # as uvs: clockwise from the top left
_TRIANGLES = 0, 1, 2, 0, 2, 3

Outline = list[tuple[float, float, float, float]]
"""From the top down: a radius and a height, and the outward and upward parts of the normal there."""


def quad(normal: Vector3) -> Geometry:
    return _faces([normal], 0)


def box() -> Geometry:
    return _faces([axis * side for axis in Basis.IDENTITY for side in (1, -1)], 0.5)


def capsule(segments: int, rings: int, waist: float) -> Geometry:
    steps = (rings + 1) // 2
    angles = [pi / 2 * step / steps for step in range(steps + 1)]
    top = [(sin(angle), cos(angle) + waist / 2, sin(angle), cos(angle)) for angle in angles]
    bottom = [(radius, -height, out, -up) for radius, height, out, up in reversed(top)]
    return _turn(top + bottom[0 if waist else 1 :], segments)


def cylinder(segments: int, top: float, bottom: float) -> Geometry:
    out, up, _ = Vector3(1, bottom - top, 0).normalized()
    lid, base = [(0.0, 0.5, 0.0, 1.0), (top, 0.5, 0, 1)], [(bottom, -0.5, 0.0, -1.0), (0, -0.5, 0, -1)]
    return _turn([*lid, (top, 0.5, out, up), (bottom, -0.5, out, up), *base], segments)


def torus(segments: int, rings: int, hole: float) -> Geometry:
    tube, angles = (1 - hole) / 2, [tau * ring / rings for ring in range(rings + 1)]
    return _turn([(1 - tube + tube * sin(a), tube * cos(a), sin(a), cos(a)) for a in angles], segments)


def _faces(normals: list[Vector3], distance: float) -> Geometry:
    views = [Basis.looking_at(-normal, Vector3.FORWARD if normal.y else Vector3.UP) for normal in normals]
    return from_arrays(
        [view * Vector3(u - 0.5, 0.5 - v, distance) for view in views for u, v in _CORNERS],
        [4 * face + corner for face in range(len(normals)) for corner in _TRIANGLES],
        [normal for normal in normals for _ in _CORNERS],
        _CORNERS * len(normals),
    )


def _turn(outline: Outline, segments: int) -> Geometry:
    """Spins an outline about the y axis, as on a lathe."""
    radius, height, out, up = np.array(outline).T[:, :, None]
    u = np.linspace(0, 1, segments + 1)
    v = np.cumsum(np.hypot(*(np.diff(each, axis=0, prepend=each[:1]) for each in (radius, height))), axis=0)
    x, z = np.sin(u * tau), np.cos(u * tau)
    columns = np.broadcast_arrays(radius * x, height, radius * z, out * x, up, out * z, u, v / (v[-1] or 1))
    table = np.stack(columns, axis=-1).reshape(-1, 8)
    top_left = np.arange(len(table)).reshape(len(outline), -1)[:-1, :-1, None]
    indices = top_left + np.array([0, 1, segments + 2, segments + 1])[list(_TRIANGLES)]
    return from_arrays(table[:, :3], indices, table[:, 3:6], table[:, 6:])
