"""Cuts triangles into columns of cells, and finds the tops in each that an agent can stand on.

This and the steps after it follow the outline of Mikko Mononen's Recast, which Godot bakes with. All is in cells.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SKY = 1 << 30
_INSET = 1e-4  # what only touches a cell is not in it


class Spans(NamedTuple):
    """Upright stretches of solid, by column and then from below. A column's number is `x + z * width`."""

    column: Array
    bottom: Array
    top: Array
    facet: Array
    """Which plane its top is a part of, or -1 if that is too steep."""


def rasterize(triangles: Array, solids: Array, facets: Array, width: int, depth: int) -> Spans:
    """A span for each triangle in each column, but for the grid's rim. One of a solid reaches down to its underside."""
    normals = np.cross(triangles[:, 2] - triangles[:, 0], triangles[:, 1] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    is_upright = np.abs(normals[:, 1]) < 1e-3
    nudges = normals * (10 * _INSET, 0, 10 * _INSET) * is_upright[:, None]  # a wall belongs in the cell behind it
    triangles = triangles - nudges[:, None]

    owner, z = _cells_within(triangles[..., 2].min(1), triangles[..., 2].max(1), depth)
    edges = _clipped(np.stack([triangles, np.roll(triangles, 1, axis=1)], axis=2)[owner], 2, z)
    row, x = _cells_within(*_extent(edges[..., 0]), width)
    low, high = (each[row] for each in _extent(edges[..., 1]))
    owner, z = owner[row], z[row]

    slope_x, slope_z = (-normals[:, axis] / np.where(is_upright, 1, normals[:, 1]) for axis in (0, 2))
    at_origin = triangles[:, 0, 1] - slope_x * triangles[:, 0, 0] - slope_z * triangles[:, 0, 2]
    middle = at_origin[owner] + slope_x[owner] * (x + 0.5) + slope_z[owner] * (z + 0.5)
    spread = (np.abs(slope_x) + np.abs(slope_z))[owner] / 2
    low, high = np.clip(middle - spread, low, high), np.clip(middle + spread, low, high)
    walls = is_upright[owner]
    low[walls], high[walls] = _extent(_clipped(edges[row[walls]], 0, x[walls])[..., 1])

    is_in = low <= high
    owner, column, bottom = owner[is_in], (x + z * width)[is_in], np.floor(low[is_in] + _INSET).astype(np.int64)
    top = np.maximum(np.ceil(high[is_in] - _INSET).astype(np.int64), bottom + 1)
    closed = np.flatnonzero(solids[owner] >= 0)
    _, group = np.unique(solids[owner[closed]] * (width * depth) + column[closed], return_inverse=True)
    underside = np.full(len(closed), SKY)
    np.minimum.at(underside, group, bottom[closed])
    bottom[closed] = underside[group]
    return Spans(column, bottom, top, facets[owner])


def merged(spans: Spans, climb: int) -> Spans:
    """Joins those that touch. The result can be walked on if a part that can is within a step of its top."""
    order = np.argsort(spans.column * SKY + spans.bottom, kind="stable")
    column, bottom, top, facet = (each[order] for each in spans)
    reach = np.maximum.accumulate(column * SKY + top)
    starts = np.flatnonzero(np.append(True, (column * SKY + bottom)[1:] > reach[:-1]))
    highest = np.maximum.reduceat(top, starts)
    floor = np.maximum.reduceat(np.where(facet >= 0, top * SKY + facet, -SKY * SKY), starts)
    return Spans(column[starts], bottom[starts], highest, np.where(highest - floor // SKY <= climb, floor % SKY, -1))


def _cells_within(low: Array, high: Array, count: int) -> tuple[Array, Array]:
    """Each cell that each range covers, and the number of that range."""
    first = np.floor(np.clip(low + _INSET, 1, count)).astype(np.int64)
    last = np.floor(np.clip(high - _INSET, -1, count - 2)).astype(np.int64)
    counts = np.maximum(last - first + 1, 0)
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (first - np.cumsum(counts) + counts)[owner]


def _clipped(edges: Array, axis: int, cell: Array) -> Array:
    """The parts of edges, of shape (count, 3, 2, 3), that are within a cell along one axis. NaN where there is none."""
    start, along = edges[:, :, :1], edges[:, :, 1:] - edges[:, :, :1]
    sides, run = cell[:, None, None] + np.array([0.0, 1.0]), along[..., axis]
    shares = np.sort((sides - start[..., axis]) / np.where(run == 0, 1e-30, run), axis=2)
    misses = (shares[..., :1] > 1) | (shares[..., 1:] < 0)
    clipped: Array = start + along * np.where(misses, np.nan, np.clip(shares, 0, 1))[..., None]
    return clipped


def _extent(values: Array) -> tuple[Array, Array]:
    rows = values.reshape(-1, 6)
    return np.fmin.reduce(rows, axis=1, initial=np.inf), np.fmax.reduce(rows, axis=1, initial=-np.inf)
