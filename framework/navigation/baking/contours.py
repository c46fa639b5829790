"""Traces the outline of each region of a field, and straightens it. Two regions agree on the border between them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from framework.core import Vector3
from framework.navigation.baking.field import Field
from framework.navigation.baking.spans import Array
from framework.navigation.polylines import simplified

Corner = tuple[int, int, int]

_END_X, _END_Z = np.array([1, 0, 0, 1]), np.array([1, 1, 0, 0])  # of the side of a cell that faces each way


class _Turn(NamedTuple):
    corner: Corner
    is_fixed: bool
    beyond: int
    """The region across the side that ends here, or -1."""


def contours_of(field: Field, labels: Array, is_wanted: Array, max_error: float) -> list[list[list[Corner]]]:
    """For each region, its outline and its holes."""
    beyond = np.append(labels, -1)[field.links]
    is_border = beyond != labels
    way, cell = np.nonzero(is_border)
    numbers = np.cumsum(is_border).reshape(is_border.shape) - 1
    next_way, next_cell = (way + 1) % 4, cell.copy()
    for _ in range(4):  # round the corner at the end of each side, to the next side that is a border
        inner = np.flatnonzero(~is_border[next_way, next_cell])
        next_cell[inner], next_way[inner] = field.links[next_way[inner], next_cell[inner]], (next_way[inner] - 1) % 4
    following = numbers[next_way, next_cell]

    corners = np.stack(
        [field.x[cell] + _END_X[way], _corner_heights(field, way, cell), field.z[cell] + _END_Z[way]], axis=1
    )
    _, place, counts = np.unique(corners, axis=0, return_inverse=True, return_counts=True)
    is_junction = (beyond[way, cell] != beyond[next_way, next_cell]) | (counts[place.ravel()] > 2)
    is_kept = is_junction | (way != next_way)
    is_sharp = ~is_kept[np.argsort(following)] & ~is_kept[following]  # a true corner, and not a step of a slanting line
    kept, is_fixed = np.flatnonzero(is_kept), is_junction | is_sharp
    columns = map(tuple, corners[kept].tolist()), is_fixed[kept].tolist(), beyond[way, cell][kept].tolist()
    turns = dict(zip(kept.tolist(), map(_Turn, *columns), strict=True))
    regions: dict[int, list[list[_Turn]]] = {}
    for loop in _loops(following.tolist(), np.flatnonzero(is_wanted[cell]).tolist()):
        regions.setdefault(int(labels[cell[loop[0]]]), []).append([turns[side] for side in loop if side in turns])
    return _straightened_regions(regions, max_error)


def _straightened_regions(regions: dict[int, list[list[_Turn]]], max_error: float) -> list[list[list[Corner]]]:
    """A region in which a narrow place would close up keeps all its steps, and so do its neighbours along it."""
    contours, exact, due = {}, set[int](), list(regions)
    while due:
        for label in due:
            error = 0.0 if label in exact else max_error
            contours[label] = [_straightened(loop, error, exact) for loop in regions[label]]
        failed = [label for label in due if label not in exact and not _is_simple(contours[label])]
        beside = (turn.beyond for label in failed for loop in regions[label] for turn in loop)
        due = [label for label in dict.fromkeys((*failed, *beside)) if label in regions]
        exact.update(failed)
    return list(contours.values())


def _is_simple(contours: list[list[Corner]]) -> bool:
    """Whether they all have an inside, no edges cross, and each corner is on only its own two edges."""
    if min(map(len, contours)) < 3:
        return False
    a = np.array([complex(x, z) for contour in contours for x, _, z in contour])
    b = np.array([complex(x, z) for contour in contours for x, _, z in contour[1:] + contour[:1]])
    meetings = 0
    for first in range(0, len(a), 256):  # in batches, since each edge is compared with every other
        c, d = a[first : first + 256, None], b[first : first + 256, None]
        sides = [
            ((end - start).conj() * (point - start)).imag
            for start, end, point in ((a, b, c), (a, b, d), (c, d, a), (c, d, b))
        ]
        crosses = (sides[0] * sides[1] < 0) & (sides[2] * sides[3] < 0)
        touches = (sides[0] == 0) & (((c - a).conj() * (c - b)).real <= 0)
        meetings += int(np.count_nonzero(crosses | touches))
    return meetings == 2 * len(a)


def _corner_heights(field: Field, way: Array, cell: Array) -> Array:
    """Of the highest cell that is joined round the corner at the end of each side."""
    heights = field.y[cell]
    for facing, turn in (way, 1), (way + 1, -1):
        at = cell
        for step in range(3):
            at = np.where(at < 0, -1, field.links[(facing + step * turn) % 4, at])
            heights = np.where(at < 0, heights, np.maximum(heights, field.y[at]))
    return heights


def _loops(following: list[int], starts: list[int]) -> Iterator[list[int]]:
    for side in starts:
        loop = []
        while following[side] >= 0:
            loop.append(side)
            following[side], side = -1, following[side]
        if loop:
            yield loop


def _straightened(loop: list[_Turn], max_error: float, exact: set[int]) -> list[Corner]:
    """Each stretch between fixed corners is done from its lower end, so that the region beyond gets the same."""
    stops = [at for at, each in enumerate(loop) if each.is_fixed] or [loop.index(min(loop))]
    twice, kept = [each.corner for each in loop] * 2, []
    for first, last in pairwise([*stops, stops[0] + len(loop)]):
        stretch = twice[first : last + 1]
        if len(stretch) > 2:
            step = 1 if stretch < stretch[::-1] else -1
            error = 0.0 if loop[last % len(loop)].beyond in exact else max_error
            stretch = stretch[::step]
            stretch = [stretch[at] for at in simplified([Vector3(x, 0, z) for x, _, z in stretch], error)][::step]
        kept += stretch[:-1]
    return kept
