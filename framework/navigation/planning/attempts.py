"""The manoeuvres that might take a pawn from one surface to another, most promising first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from framework.core import Vector3
from framework.navigation.planning.budget import Job
from framework.navigation.planning.pilot import Course, Manoeuvre
from framework.navigation.planning.stand_in import UP, level
from framework.navigation.planning.surfaces import Rim, Surface, Walks
from framework.navigation.planning.techniques import Arc, Repertoire
from framework.navigation.planning.terrain import Spot

_MOST_RIMS = 2
_LONGEST_OVERHANG = 6  # widths
_MOST_PLANNED, _GUESSES = 32, 16
_MOST_LONG_SHOTS, LONG_SHOT = 2, 100.0


class Attempt(NamedTuple):
    start: Spot
    end: Spot
    manoeuvre: Manoeuvre
    doubt: float = 0.0
    """How much further, in widths, a search should look elsewhere before it tries this."""


class _Line(NamedTuple):
    rank: float
    """Lower for one that leaves more room for error."""
    start: Spot
    end: Spot
    course: Course
    span: float
    """How far it must fly."""
    may_drop: bool = False


class Attempts:
    def __init__(self, source: Surface, destination: Surface, walks: Walks, repertoire: Repertoire) -> None:
        self.source, self.destination, self.walks, self.repertoire = source, destination, walks, repertoire
        self.terrain, self.ground = walks.terrain, repertoire.handling.ground
        self.width, self.height = self.terrain.stand_in.width, self.terrain.stand_in.height
        self._clear: dict[tuple[Vector3, Vector3], bool] = {}

    def find(self) -> Job[list[Attempt]]:
        lines, blocked, budget = list[_Line](), list[_Line](), self.terrain.budget
        for line in self._lines():
            if any(self._arcs(line)):
                (lines if self._has_room(line.course) else blocked).append(line)
            budget.spent += 25
            if budget.is_spent:
                yield
        planned = self._ranked(lines)
        if not planned:  # a curve may still get through where no straight lines do
            return [each._replace(doubt=LONG_SHOT) for each in self._ranked(blocked)[:_MOST_LONG_SHOTS]]
        return planned[:_MOST_PLANNED]

    def _ranked(self, lines: list[_Line]) -> list[Attempt]:
        ranked = [(line.rank + rank, line, arc) for line in lines for rank, arc in self._arcs(line)]
        ranked.sort(key=lambda each: each[0])
        self.terrain.budget.spent += 2 * len(lines) * len(self.repertoire.arcs)
        return [
            Attempt(line.start, line.end, Manoeuvre(line.course, arc), 2 * max(rank, 0)) for rank, line, arc in ranked
        ]

    def _has_room(self, course: Course) -> bool:
        """Whether a few straight lines lead there through the air. Most surfaces that are near have rock between."""
        lift = UP * (0.05 * self.width)
        start, end, via = course.takeoff + lift, course.aim + lift, course.via
        low, top = max(start.y, end.y), start.y + min(self.repertoire.height, 4 * self.height + end.y - start.y)
        heights = [low, *((low + top) / 2, top)[: 2 * (top > low)]]
        columns = [start.lerp(end, share) for share in (1.0, 0.0, 0.5, 0.25, 0.75)] if via is None else [via]
        ways: list[tuple[Vector3, ...]] = (
            [(start.with_y(height), end.with_y(height)) for height in heights] if via is None else []
        )
        ways += [(each.with_y(start.y), each.with_y(end.y)) for each in columns]
        ways += [(each.with_y(height),) for each, height in product(columns[2:], heights[:2])] + [()]
        return any(all(map(self._is_clear, (start, *way), (*way, end))) for way in ways)

    def _is_clear(self, start: Vector3, end: Vector3) -> bool:
        if (known := self._clear.get((start, end))) is None:
            known = self._clear[start, end] = start == end or self.terrain.stand_in.is_clear(start, end)
        return known

    def _arcs(self, line: _Line) -> Iterator[tuple[float, Arc]]:
        """Those that reach, each with a rank: the plainest that has something to spare comes first."""
        rise, count = line.course.aim.y - line.course.takeoff.y, 0
        for arc in self.repertoire.arcs:
            reach = arc.reach(rise - 0.05 * self.width)
            if reach + 0.3 * self.width >= line.span and (arc.technique.jumps or line.may_drop):
                is_tight = reach < line.span + 0.7 * self.width or arc.height < rise + 0.1 * self.height * (rise > 0)
                yield count * 0.6 + 1.5 * is_tight, arc
                count += not is_tight

    def _lines(self) -> Iterator[_Line]:
        source, destination = self.source, self.destination
        for order, rim in enumerate(source.rims_facing(destination, _MOST_RIMS)):
            yield from self._off(rim, order)
        if destination.high.y > source.low.y + 0.1 * self.width:
            for order, rim in enumerate(destination.rims_facing(source, _MOST_RIMS)):
                yield from self._onto(rim, order)
            if destination.is_one_way:
                end = destination.nearest(source.nearest(destination.middle).point)
                start = source.nearest(end.point)
                if level(end.point - start.point).length() < 2 * self.width:
                    heading = level(end.point - start.point).normalized() or Vector3.RIGHT
                    yield _Line(-1, start, end, Course(start.point, start.point, heading, end.point), 0.0)

    def _off(self, rim: Rim, order: int) -> Iterator[_Line]:
        """Ways to leave by an edge of the source."""
        spot, outward = rim
        near = self.destination.nearest(spot.point + outward * self.width)
        heading = level(near.point - spot.point).normalized()
        overhead = self.destination.nearest(spot.point).point - spot.point
        is_under = overhead.y > self.height and level(overhead).length() < self.terrain.cell
        is_ahead = heading.dot(outward) > 0.4 and not is_under
        near = self.walks.along(near, outward, _LONGEST_OVERHANG * self.width) if is_under else near
        heading = heading if is_ahead else outward
        brink, rise = self.terrain.brink(spot, heading), near.point.y - spot.point.y
        if rise > self.repertoire.height + 0.1 * self.width:
            return
        inward = -outward if is_under else level(near.point - brink).normalized() or heading
        end = self.walks.along(near, inward, 1.2 * self.width)
        edge = self.terrain.brink(near, -inward) if self.walks.rims(near) else near.point
        start = self.walks.along(spot, -heading, self.ground.run_up + 0.5 * self.width)
        course, span = Course(start.point, brink, heading, end.point), level(edge - brink).length()
        if rise < -0.1 * self.width:
            via, low = brink + outward * (0.25 * self.width), brink.y - min(0.3 * self.height, -0.5 * rise)
            drop = course._replace(takeoff=start.point, via=via, turn_height=low)
            if not is_ahead or span < self.width:
                yield _Line(order, start, end, drop, 0.0 if is_ahead else span - self.ground.run_up, True)
        late = self.repertoire.grace * self.ground.top_speed
        if is_ahead:
            takeoffs = [(0.0, -0.3 * self.width), (1.0, 0.0)]
        elif rise > 0 and self.walks.rims(near):  # out from under the destination, and back onto it
            outer = self.terrain.brink(near, outward) + outward * (0.2 * self.width)
            course = course._replace(via=outer, turn_height=near.point.y - 0.8 * min(self.height, rise))
            span, takeoffs = level(outer - brink).length(), [(2.0, 0.0)]
        else:
            return
        takeoffs += [(takeoffs[-1][0] + 2 - share, share * late) for share in (1.0, 0.6) if late]
        for rank, beyond in takeoffs:
            takeoff = course._replace(takeoff=brink + heading * beyond)
            yield _Line(order + rank, start, end, takeoff, span - beyond, is_ahead and beyond <= 0)
            if not is_ahead:
                yield _Line(order + rank + 0.2, start, end, takeoff._replace(is_rushed=True), span - beyond)

    def _onto(self, rim: Rim, order: int) -> Iterator[_Line]:
        """Ways to come up past an edge of the destination."""
        spot, outward = rim
        edge, end = self.terrain.brink(spot, outward), self.walks.along(spot, -outward, self.width)
        via, seen = edge + outward * (0.08 * self.width), list[Spot]()
        for rank, widths in (0.0, 1.5), (0.5, 0.0), (1.5, 4.0):
            near = self.source.nearest(via + outward * (widths * self.width))
            rise = edge.y - near.point.y
            if near in seen or not 0 < rise <= self.repertoire.height + 0.1 * self.width:
                continue
            seen.append(near)
            takeoff, distance = near.point, (near.point - via).dot(outward)
            if not widths and level(takeoff - via).length() < self.terrain.cell:
                below = self.terrain.stand(via.with_y(takeoff.y))
                takeoff, distance = (below, 0.0) if below and not self.walks.rims(near) else (takeoff, distance)
            heading = level(edge - takeoff).normalized() or -outward
            start = self.walks.along(near, -heading, self.ground.run_up) if distance > 2 * self.width else near
            course = Course(takeoff if start is near else start.point, takeoff, heading, end.point)
            span, high = level(edge - takeoff).length(), edge.y - 0.8 * min(self.height, rise)
            if distance >= 0:
                yield _Line(order + rank + 0.3 * (distance < 2 * self.width), start, end, course, span)
            if distance < 2 * self.width:
                yield _Line(order + rank, start, end, course._replace(via=via, turn_height=high), span)


def guesses(planned: list[Attempt], repertoire: Repertoire) -> list[Attempt]:
    """Variations, for where something is in the way that the plain attempts know nothing of."""
    handling, random, found = repertoire.handling, Random(len(planned)), []
    width, late = handling.stand_in.width, repertoire.grace * handling.ground.top_speed
    for _ in range(_GUESSES):
        start, end, (course, arc), _ = random.choice(planned)
        takeoff, pace = course.takeoff, random.choice([course.pace, course.pace, random.uniform(0.3, 1)])
        if course.start != takeoff:
            takeoff += course.heading * random.choice([0, random.uniform(-3 * width, 0), random.uniform(0, late)])
        course = course._replace(takeoff=takeoff, pace=pace, is_rushed=random.random() < 0.3)
        if random.random() < 0.6:
            via = takeoff.lerp(course.aim, random.uniform(0, 1.2)) + course.heading * (width * random.uniform(-2, 3))
            low, high = min(takeoff.y, course.aim.y), max(takeoff.y + arc.height * (arc.height < 1e3), course.aim.y)
            course = course._replace(via=via, turn_height=random.uniform(low, high))
        found.append(Attempt(start, end, Manoeuvre(course, arc), planned[-1].doubt))
    return found
