"""The surfaces of a level, and the links between them that one kind of pawn has been seen to take."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import ceil, inf
from typing import Any

from framework.core import Vector3
from framework.navigation.planning.attempts import LONG_SHOT, Attempt, Attempts, guesses
from framework.navigation.planning.budget import Job
from framework.navigation.planning.explorer import Explorer
from framework.navigation.planning.pilot import IsSafe, Manoeuvre, fly, settle
from framework.navigation.planning.stand_in import box_round, level
from framework.navigation.planning.surfaces import Surface, Walks
from framework.navigation.planning.techniques import Repertoire
from framework.navigation.planning.terrain import Chunk, Key, Spot, Terrain

_MOST_RINGS = 8
_RISK = 3.0  # in widths: how much further a pawn would walk to save itself a jump
_DOUBT = 0.7  # in widths: how much dearer a gap looks, by the square of the attempts at it that have failed


class Link:
    """A way from one spot to another that is not a walk."""

    def __init__(self, start: Spot, end: Spot, cost: float) -> None:
        self.start, self.end, self.cost = start, end, cost
        self.is_broken = False

    @property
    def is_open(self) -> bool:
        return self.start.is_alive and self.end.is_alive and not self.is_broken


class Leap(Link):
    """A jump or a drop between parts of the level."""

    def __init__(self, attempt: Attempt, path: list[Vector3], cost: float) -> None:
        super().__init__(attempt.start, attempt.end, cost)
        self.manoeuvre: Manoeuvre = attempt.manoeuvre
        self.path = path
        self.low, self.high = box_round(path)
        self.proven: list[Any] = []
        """The motions with which it has been seen to work from exactly its start, in the level's `version`."""
        self.version = -1


class Gap:
    """Two surfaces that are near enough for a link to be worth looking for."""

    def __init__(self, source: Surface, destination: Surface, length: float, width: float) -> None:
        self.source, self.destination, self._length, self._width = source, destination, length, width
        self.attempts: list[Attempt] | None = None
        self.explorer: Explorer | None = None
        self.tried = 0
        self.link: Link | None = None
        self.met_danger = self.is_improvising = False

    @property
    def cost(self) -> float:
        """A guess at what its link will cost."""
        if self.attempts is not None and self.tried >= len(self.attempts):
            return inf if self.explorer is None else self._length + (LONG_SHOT + self.explorer.effort) * self._width
        doubt = self.attempts[self.tried].doubt if self.attempts else 0.0
        return self._length + (_RISK + _DOUBT * self.tried**2 + doubt) * self._width

    @property
    def is_bridged(self) -> bool:
        return self.link is not None and self.link.is_open


class Graph:
    """Links are looked for only when a route might want them, and are then kept for every pawn that shares this."""

    def __init__(self, terrain: Terrain, repertoire: Repertoire, is_safe: IsSafe | None) -> None:
        self.terrain, self.repertoire, self.handling = terrain, repertoire, repertoire.handling
        self.stand_in, self.budget = terrain.stand_in, terrain.budget
        self.walks = Walks(terrain, is_safe, self._forget)
        self.links_into: dict[Spot, list[Link]] = {}
        self.version = 0
        """Goes up when a route may no longer be the best."""
        self.risk = _RISK * self.stand_in.width
        self._gaps: dict[Surface, dict[int, list[Gap]]] = {}
        terrain.listeners.append(self.level_changed)

    @property
    def rings(self) -> int:
        """How many chunks away a link may start."""
        low, high = self.terrain.extent()
        depth = min(high.y - low.y, _MOST_RINGS * self.terrain.storey)
        across = self.repertoire.reach(-depth) / (self.terrain.span * self.terrain.cell)
        return min(ceil(max(across, depth / self.terrain.storey, 1)), _MOST_RINGS)

    def add(self, link: Link) -> None:
        others = self.links_into.get(link.end, ())
        self.links_into[link.end] = [*(each for each in others if each.is_open and each.start is not link.start), link]

    def give_up(self, link: Link) -> None:
        link.is_broken = True
        self.version += 1

    def retry(self) -> None:
        """Tries again the jumps that `is_safe` refused, or that have stopped working. Either may have passed."""
        for gap in (gap for rings in self._gaps.values() for gaps in rings.values() for gap in gaps):
            if (gap.met_danger or gap.link is not None) and not gap.is_bridged:
                gap.tried, gap.met_danger, gap.link = 0, False, None
                self.version += 1

    def surfaces_round(self, key: Key, ring: int, low: Vector3, high: Vector3) -> Job[list[Surface]]:
        """Those in a ring of chunks from which a pawn might fly into a box. The first ring includes its middle."""
        found: list[Surface] = []
        for other in self._ring(key, ring, low, high):
            found += yield from self.walks.surfaces(other)
            if self.budget.is_spent:
                yield
        return found

    def gaps_into(self, surface: Surface, ring: int) -> Job[list[Gap]]:
        if (gaps := self._gaps.get(surface, {}).get(ring)) is None:
            sources = yield from self.surfaces_round(surface.key, ring, surface.low, surface.high)
            gaps = [*filter(None, (self._gap(each, surface) for each in sources if each is not surface))]
            self.budget.spent += 7 * len(sources)
            if self.walks.surface_of.get(surface.spots[0]) is surface:
                gaps = self._gaps.setdefault(surface, {}).setdefault(ring, gaps)
        return gaps

    def bridge(self, gap: Gap) -> Job[None]:
        """Makes one more attempt at a gap."""
        if gap.attempts is None:
            gap.attempts = yield from Attempts(gap.source, gap.destination, self.walks, self.repertoire).find()
            if gap.attempts and gap.attempts[0].doubt > _RISK / 2:
                return
        if gap.tried >= len(gap.attempts) and (explorer := gap.explorer) is not None:
            found = yield from explorer.search()
            gap.attempts, gap.explorer = gap.attempts + found, None if explorer.is_exhausted else explorer
        if (number := gap.tried) >= len(gap.attempts):
            return
        attempt, handling, version = gap.attempts[number], self.handling, self.stand_in.version
        motion = settle(self.repertoire, attempt.manoeuvre.course.start)
        flight = yield from fly(attempt.manoeuvre, self.repertoire, motion, handling.delta, self.walks.is_safe)
        gap.tried, gap.met_danger = max(gap.tried, number + 1), gap.met_danger or flight.is_unsafe
        if flight and self._can_walk(flight.path[-1], attempt.end):
            length = len(flight.path) * handling.delta * handling.ground.top_speed
            gap.link = leap = Leap(
                attempt, flight.path, max(length, attempt.start.point.distance_to(attempt.end.point)) + self.risk
            )
            leap.version = version
            self.add(leap)
        elif gap.tried == len(gap.attempts) and attempt.doubt < LONG_SHOT and not gap.is_improvising:
            gap.attempts, gap.is_improvising = gap.attempts + guesses(gap.attempts, self.repertoire), True
            if self.stand_in.is_side_view:
                gap.explorer = Explorer(gap.source, gap.destination, self.walks, self.repertoire)
            self.budget.spent += 200

    def level_changed(self, chunk: Chunk) -> None:
        self._forget(chunk.key)
        for each in self.terrain.chunks_round(chunk.key):
            self._forget(each.key)
        self.links_into = {end: links for end, links in self.links_into.items() if end.is_alive}

    def _can_walk(self, point: Vector3, end: Spot) -> bool:
        """A flight ends near its aim, which may be on the next step of a stair."""
        if (spot := self.terrain.spot_at(point)) is None:
            return False
        offset = level(end.point - spot.point)
        return self.walks.along(spot, offset.normalized(), offset.length()) is end

    def _forget(self, key: Key) -> None:
        for surface in self.walks.known_surfaces(key):
            self._gaps.pop(surface, None)
        self.walks.forget(key)
        for surface, rings in self._gaps.items():
            rings.pop(max(1, *(abs(a - b) for a, b in zip(key, surface.key, strict=True))), None)
        self.budget.spent += len(self._gaps)
        self.version += 1

    def _ring(self, key: Key, ring: int, low: Vector3, high: Vector3) -> Iterator[Key]:
        terrain, span = self.terrain, range(-ring, ring + 1)
        size, (bottom, top) = self.terrain.span * terrain.cell, (each.y for each in terrain.extent())
        for up in span:
            ceiling = (key[1] + up + 0.5) * terrain.storey
            if ceiling - terrain.storey > top + terrain.cell or ceiling < bottom - terrain.cell:
                continue
            reach = self.repertoire.reach(low.y - min(ceiling, top)) + 2 * terrain.cell
            for across, along in product(span, (0,) if self.stand_in.is_side_view else span):
                if max(abs(across), abs(up), abs(along), 1) == ring:
                    corner = Vector3(key[0] + across, 0, key[2] + along) * size
                    if gap_between(corner, corner + Vector3(size, 0, size), low, high) <= reach:
                        yield key[0] + across, key[1] + up, key[2] + along
            self.budget.spent += 15 + 3 * len(span) ** (2 - self.stand_in.is_side_view)

    def _gap(self, source: Surface, destination: Surface) -> Gap | None:
        """To fly from one floor to another, a pawn must pass the edge of one of them, or come up through a ledge."""
        width, rise = self.stand_in.width, destination.low.y - source.high.y
        is_higher = destination.high.y > source.low.y + 0.1 * width
        if not (source.rims or (is_higher and (destination.rims or destination.is_one_way))):
            return None
        span = gap_between(source.low, source.high, destination.low, destination.high)
        if span - 2 * width > self.repertoire.reach(rise - 0.1 * width):
            return None
        return Gap(source, destination, 1.3 * span + abs(source.middle.y - destination.middle.y) / 2, width)


def gap_between(low: Vector3, high: Vector3, other_low: Vector3, other_high: Vector3) -> float:
    """Between two boxes, along the ground."""
    return level((low - other_high).max(other_low - high).max(Vector3.ZERO)).length()
