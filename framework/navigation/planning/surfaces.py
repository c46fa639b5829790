"""The walks that a pawn is willing to take, and the surfaces that they join spots into."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from framework.core import Vector3
from framework.navigation.planning.budget import Job
from framework.navigation.planning.pilot import IsSafe
from framework.navigation.planning.stand_in import box_round, level
from framework.navigation.planning.terrain import Key, Spot, Terrain

_SAMPLES = 3  # of `is_safe`, for each cell
_POLLED = 4  # spots a tick
_SAFETY_COST = 3.0


class Rim(NamedTuple):
    spot: Spot
    outward: Vector3


class Surface:
    """Spots of one chunk that a pawn can walk between."""

    def __init__(self, spots: list[Spot], rims: list[Rim]) -> None:
        self.spots, self.rims = spots, rims
        self.key = spots[0].chunk.key
        self.low, self.high = box_round([each.point for each in spots])
        self.middle = (self.low + self.high) / 2
        self.is_one_way = any(each.is_one_way for each in spots)

    def nearest(self, point: Vector3) -> Spot:
        """Along the ground."""
        point = point.with_y(self.middle.y)
        return min(self.spots, key=lambda each: each.point.distance_squared_to(point))

    def gap_to(self, point: Vector3) -> float:
        return level(point.clamp(self.low, self.high) - point).length()

    def rims_facing(self, other: Surface, count: int) -> list[Rim]:
        """The nearest few to another surface, which are not side by side."""
        size, chosen = (self.high - self.low).length(), list[Rim]()

        def remoteness(rim: Rim) -> float:
            outside = rim.spot.point + rim.outward * (0.01 * size + 1e-3)
            return other.gap_to(outside) + 0.01 * level(other.middle - outside).length()

        for rim in sorted(self.rims, key=remoteness):
            if all(
                each.outward != rim.outward or each.spot.point.distance_to(rim.spot.point) > size / 3 for each in chosen
            ):
                chosen.append(rim)
                if len(chosen) == count:
                    break
        return chosen


class Walks:
    """A terrain, less what `is_safe` refuses. That may change its mind at any time, so it is asked again and again."""

    def __init__(self, terrain: Terrain, is_safe: IsSafe | None, on_change: Callable[[Key], None]) -> None:
        self.terrain, self.budget, self.is_safe, self._on_change = terrain, terrain.budget, is_safe, on_change
        self.ways: Callable[[Spot], dict[Spot, float]] = terrain.ways if is_safe is None else self._safe_ways
        self.surface_of: dict[Spot, Surface] = {}
        self.refused: deque[Vector3] = deque(maxlen=8)
        """The latest points that were not safe."""
        self._surfaces: dict[Key, list[Surface]] = {}
        self._safe: dict[Key, dict[Spot, dict[Spot, float]]] = {}
        self._due: list[Spot] = []

    def allows(self, start: Vector3, end: Vector3, is_safe: IsSafe | None) -> bool:
        """Whether a straight walk is safe, once it has begun."""
        if is_safe is None:
            return True
        count = ceil(start.distance_to(end) / self.terrain.cell * _SAMPLES - 0.01) or 1
        self.budget.spent += _SAFETY_COST * count
        return all(is_safe(start.lerp(end, (step + 1) / count)) for step in range(count))

    def rims(self, spot: Spot) -> list[Vector3]:
        """The directions in which a drop or a danger begins."""
        rims = self.terrain.rims(spot)
        if self.is_safe is None:
            return rims
        ways = self.ways(spot)
        shunned = [each for each in spot.sides.values() if each and each not in ways]
        return rims + [level(each.point - spot.point).normalized() for each in shunned]

    def along(self, spot: Spot, heading: Vector3, distance: float) -> Spot:
        """Where a walk ends that goes as far as it can in about one direction."""
        goal = spot.point + heading * distance
        for _ in range(ceil(distance / self.terrain.cell) + 1):
            nearer = self.nearer(spot, goal)
            if nearer is None:
                break
            spot = nearer
        return spot

    def nearer(self, spot: Spot, goal: Vector3) -> Spot | None:
        """The neighbour that is nearest to a point along the ground, if that is an improvement."""
        best = min([spot, *self.ways(spot)], key=lambda each: level(goal - each.point).length_squared())
        self.budget.spent += 3.5
        return None if best is spot else best

    def surfaces(self, key: Key) -> Job[list[Surface]]:
        terrain = self.terrain
        while key not in self._surfaces:
            chunk = terrain.chunk(key)
            for i, j in terrain.columns_of(key) if chunk.contents else ():
                for spot in terrain.column(i, key[1], j):
                    self.ways(spot)
                    self.rims(spot)
                if self.budget.is_spent:
                    yield
            if terrain.chunks.get(key) is chunk and key not in self._surfaces:
                self._surfaces[key] = self._group(
                    [spot for _, spots in sorted(chunk.columns.items()) for spot in spots]
                )
        return self._surfaces[key]

    def known_surfaces(self, key: Key) -> list[Surface]:
        return self._surfaces.get(key, [])

    def forget(self, key: Key) -> None:
        self._safe.pop(key, None)
        for surface in self._surfaces.pop(key, ()):
            for spot in surface.spots:
                del self.surface_of[spot]

    def poll(self) -> None:
        """Looks for dangers that have gone. Pawns tell of new ones as they meet them."""
        self._due = self._due or [spot for spots in self._safe.values() for spot in spots]
        for _ in range(min(_POLLED, len(self._due))):
            spot = self._due.pop()
            if (known := self._safe.get(spot.chunk.key, {}).get(spot)) is not None and self._judge(spot).keys() - known:
                self._on_change(spot.chunk.key)

    def doubt(self, spot: Spot) -> None:
        """Asks again about a spot."""
        known = self._safe.get(spot.chunk.key, {}).get(spot)
        if known is not None and known.keys() != self._judge(spot).keys():
            self._on_change(spot.chunk.key)

    def _safe_ways(self, spot: Spot) -> dict[Spot, float]:
        known = self._safe.setdefault(spot.chunk.key, {})
        if (ways := known.get(spot)) is None:
            ways = known[spot] = self._judge(spot)
        return ways

    def _judge(self, spot: Spot) -> dict[Spot, float]:
        if not self.allows(spot.point, spot.point, self.is_safe):
            self.refused.append(spot.point)
            return {}
        return {
            other: length
            for other, length in self.terrain.ways(spot).items()
            if all(self.allows(a, b, self.is_safe) for a, b in pairwise(spot.points_to(other)))
        }

    def _group(self, spots: list[Spot]) -> list[Surface]:
        left = dict.fromkeys(each for each in spots if self.allows(each.point, each.point, self.is_safe))
        surfaces = []
        self.budget.spent += 3 * len(spots)
        while left:
            members = [left.popitem()[0]]
            for spot in members:
                members += [other for other in self.ways(spot) if left.pop(other, True) is None]
            surfaces.append(Surface(members, [Rim(spot, each) for spot in members for each in self.rims(spot)]))
            self.surface_of.update(dict.fromkeys(members, surfaces[-1]))
        return surfaces
