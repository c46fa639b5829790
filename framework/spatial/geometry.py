"""Triangles in the one layout that the renderer reads."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core import AABB, Vector3

Floats = NDArray[np.float32]


class Geometry(NamedTuple):
    vertices: Floats
    """A row for each: position (3), normal (3), uv (2) and colour (4)."""
    indices: NDArray[np.uint32]
    bounds: AABB


def from_arrays(
    vertices: Any, indices: Any = None, normals: Any = None, uvs: Any = None, colors: Any = None
) -> Geometry:
    """Checks and packs what `ArrayMesh` is given."""
    points = as_rows("vertices", vertices, (3,))
    count = len(points)
    corners = _indices(indices, count)
    packed = np.ones((count, 12), np.float32)
    packed[:, :3] = points
    packed[:, 3:6] = _normals(points, corners) if normals is None else as_rows("normals", normals, (3,), count)
    packed[:, 6:8] = 0 if uvs is None else as_rows("uvs", uvs, (2,), count)
    if colors is not None:
        tints = as_rows("colors", colors, (3, 4), count)
        packed[:, 8 : 8 + tints.shape[1]] = tints
    low, high = (points.min(0), points.max(0)) if count else np.zeros((2, 3))
    return Geometry(packed, corners, AABB(Vector3(*low.tolist()), Vector3(*(high - low).tolist())))


def as_rows(name: str, values: Any, widths: tuple[int, ...], count: int | None = None) -> Floats:
    """A table of finite numbers, or an error that says what is wrong with it."""
    problem = f"{name} needs {' or '.join(map(str, widths))} numbers in each row"
    try:
        rows = np.asarray(values, np.float32)
    except (TypeError, ValueError):
        raise ValueError(problem) from None
    if not rows.size:
        rows = rows.reshape(0, widths[0])
    if rows.ndim != 2 or rows.shape[1] not in widths:
        raise ValueError(f"{problem}, and has the shape {rows.shape}")
    if count is not None and len(rows) != count:
        raise ValueError(f"{name} needs {count} rows, and has {len(rows)}")
    if not np.isfinite(rows).all():
        raise ValueError(f"row {np.argwhere(~np.isfinite(rows))[0, 0]} of {name} is infinite or not a number")
    return rows


def _indices(indices: Any, count: int) -> NDArray[np.uint32]:
    corners = np.arange(count) if indices is None else np.ravel(indices)
    if len(corners) % 3:
        name = "vertices" if indices is None else "indices"
        raise ValueError(f"each triangle takes three {name}, and there are {len(corners)}")
    if len(corners) and (corners.dtype.kind not in "iu" or corners.min() < 0 or corners.max() >= count):
        raise ValueError(f"indices are whole numbers below {count}, the number of vertices, and none is negative")
    return corners.astype(np.uint32)


def _normals(points: Floats, corners: NDArray[np.uint32]) -> Floats:
    """Each vertex faces the way that its triangles do, the larger counting for more."""
    a, b, c = points[corners.reshape(-1, 3).T]
    facing = np.repeat(np.cross(c - a, b - a), 3, axis=0)
    sums = np.stack([np.bincount(corners, axis, len(points)) for axis in facing.T], axis=1)
    return np.array(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-30), np.float32)
