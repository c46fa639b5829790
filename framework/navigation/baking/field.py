"""The cells that an agent can stand on, how they join, and the flat regions that they fall into."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from framework.core import Vector2
from framework.navigation.baking.spans import SKY, Array, Spans

_SMALL_FACET = 16  # cells


class Field:
    """`links` has a row for each of the ways +x, +z, -x and -z, with each cell's neighbour that way, or -1."""

    def __init__(self, spans: Spans, width: int, headroom: int, climb: int, drops_ledges: bool) -> None:
        has_roof = np.append(spans.column[1:] == spans.column[:-1], False)
        roof = np.where(has_roof, np.roll(spans.bottom, -1), SKY)
        is_floor = (spans.facet >= 0) & (roof - spans.top >= headroom)
        column, roof = spans.column[is_floor], roof[is_floor]
        self.y, self.facet = spans.top[is_floor], spans.facet[is_floor]
        self.z, self.x = np.divmod(column, width)
        self.links = np.full((4, len(column)), -1)
        keys, steps = column * SKY + self.y, (1, width, -1, -width)
        for way in (0, 1) if len(column) else ():
            other = np.searchsorted(keys, keys + steps[way] * SKY - climb).clip(max=len(keys) - 1)
            is_near = np.abs(keys[other] - keys - steps[way] * SKY) <= climb
            one = np.flatnonzero(
                is_near & (np.minimum(roof, roof[other]) - np.maximum(self.y, self.y[other]) >= headroom)
            )
            self.links[way + 2, other[one]] = one
            one = one[self.links[way + 2, other[one]] == one]  # of two that reach the same cell, only one is joined
            self.links[way, one] = other[one]
        if drops_ledges:
            tops, is_ledge = np.append(spans.column * SKY + spans.top, SKY * SKY), np.zeros(len(column), bool)
            for step in steps:
                beside = np.searchsorted(tops, keys + step * SKY - climb)
                is_ledge |= (
                    np.append(spans.column * SKY + spans.bottom, SKY * SKY)[beside] > keys + step * SKY + headroom
                )
            self.keep(~is_ledge)

    def keep(self, chosen: Array) -> None:
        numbers = np.append(np.where(chosen, np.cumsum(chosen) - 1, -1), -1)
        self.x, self.y, self.z, self.facet = self.x[chosen], self.y[chosen], self.z[chosen], self.facet[chosen]
        self.links = numbers[self.links[:, chosen]]

    def cut_out(self, outline: Sequence[Vector2], low: float, high: float) -> None:
        """Removes the cells whose middles are in a prism."""
        x, z, is_inside = self.x + 0.5, self.z + 0.5, np.zeros(len(self.x), bool)
        for index, end in enumerate(outline):
            if (start := outline[index - 1]).y != end.y:
                crossing = start.x + (z - start.y) * (end.x - start.x) / (end.y - start.y)
                is_inside ^= ((start.y > z) != (end.y > z)) & (x < crossing)
        self.keep(~(is_inside & (low <= self.y) & (self.y <= high)))

    def erode(self, radius: int) -> None:
        """Removes the cells within a radius of any edge. A straight step counts as 2, and a diagonal one as 3."""
        links = np.pad(self.links, ((0, 0), (0, 1)), constant_values=-1)
        distance = np.append(np.full(len(self.x), 2 * radius), 0)
        front = np.flatnonzero((self.links < 0).any(0))
        distance[front] = 0
        while len(front):
            before = distance.copy()
            for way in range(4):
                np.minimum.at(distance, links[way, front], before[front] + 2)
                np.minimum.at(distance, links[way - 1, links[way, front]], before[front] + 3)
            front = np.flatnonzero(distance < before)
        self.keep(distance[:-1] >= 2 * radius)

    def components(self, kinds: Array) -> Array:
        """For each cell, the lowest number of those that it is joined to through cells of its own kind."""
        way, one = np.nonzero((self.links[:2] >= 0) & (kinds[self.links[:2]] == kinds))
        other, root = self.links[way, one], np.arange(len(kinds))
        while len(one):
            np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
            while not np.array_equal(root, above := root[root]):
                root = above
            is_apart = root[one] != root[other]
            one, other = root[one[is_apart]], root[other[is_apart]]
        return root

    def regions(self, is_apart: Array, tolerance: float) -> Array:
        """Each large facet is one. The rest are halved until each is within a tolerance of a plane."""
        labels = self.components(self.facet * 4 + self._below_steps() * 2 + is_apart)
        is_loose = np.bincount(labels)[labels] < _SMALL_FACET
        loose = np.flatnonzero(is_loose)
        kinds = np.where(is_loose, -1 - is_apart, labels)
        while len(loose):
            labels = self.components(kinds)
            is_flat, half = _fit_planes(labels[loose], self.x[loose], self.y[loose], self.z[loose], tolerance)
            kinds, loose = labels * 2, loose[~is_flat]
            kinds[loose] += half[~is_flat]
        return labels

    def _below_steps(self) -> Array:
        """The cells near the foot of a high step. They slope up to it, so that the whole floor need not."""
        rises = np.where(self.links < 0, -SKY, self.y[self.links] - self.y)
        is_near = np.asarray((rises > 1).any(0))
        for _ in range(2):
            is_near |= (is_near[self.links] & (rises == 0)).any(0)
        return is_near


def _fit_planes(labels: Array, x: Array, y: Array, z: Array, tolerance: float) -> tuple[Array, Array]:
    """For each cell: whether its whole region is near a plane, and which half of the region's length it is in."""
    _, group, counts = np.unique(labels, return_inverse=True, return_counts=True)

    def mean(values: Array) -> Array:
        means: Array = (np.bincount(group, values) / counts)[group]
        return means

    x, y, z = x - mean(x), y - mean(y), z - mean(z)
    xx, xz, zz, xy, zy = mean(x * x) + 1e-9, mean(x * z), mean(z * z) + 1e-9, mean(x * y), mean(z * y)
    errors = np.abs(y - (x * (xy * zz - zy * xz) + z * (zy * xx - xy * xz)) / (xx * zz - xz * xz))
    return mean(errors > tolerance) == 0, np.where(xx > zz, x, z) > 0
