"""Moving platforms as parts of a graph. Nothing is fixed about a jump on or off one but where to wait for it."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from framework.core import Vector3
from framework.navigation.planning.budget import Job
from framework.navigation.planning.graph import Graph, Link, gap_between
from framework.navigation.planning.pilot import Course, Flight, Manoeuvre, flight_time
from framework.navigation.planning.stand_in import box_round, level
from framework.navigation.planning.surfaces import Surface
from framework.navigation.planning.terrain import Spot
from framework.navigation.planning.tracks import Track

_STOPS = 24  # the places on a lap from which links are looked for
_MARGIN = 0.3  # in widths. A platform may be a tick early or late, so a jump must have this much to spare


class Deck(Spot):
    """The top of a platform that makes round trips. Its `point` is where it is on average."""

    def __init__(self, track: Track, graph: Graph) -> None:
        assert track.deck is not None
        self.track, self.lap, (self.middle, self.half) = track, track.lap, track.deck
        self.stops = [each + self.middle for each in track.lap[:: len(track.lap) // _STOPS + 1]]
        self.low, self.high = box_round([each + self.middle for each in track.lap])
        point = (self.low + self.high) / 2
        super().__init__(point, 0, 0, graph.terrain.chunk(graph.terrain.key_at(point)))
        self.ways, self.rims = {}, []


class Crossing(Link):
    """A link with a deck at one end, or both."""

    def manoeuvres(self, graph: Graph, position: Vector3) -> Iterator[Manoeuvre]:
        """Those that might work if they began now."""
        start, end, ground, width = self.start, self.end, graph.handling.ground, graph.stand_in.width
        origin, destination = (each.track if isinstance(each, Deck) else None for each in (start, end))
        aim, here = (
            end.middle if isinstance(end, Deck) else end.point,
            position - (origin.position if origin else Vector3.ZERO),
        )
        for arc in graph.repertoire.arcs:
            time = flight_time(arc, aim, destination, position, graph.handling.delta)
            offset = (
                aim + (destination.expected(time / graph.handling.delta) if destination else Vector3.ZERO) - position
            )
            heading = level(offset).normalized() or Vector3.RIGHT
            depth = _radius(end.half, heading) if isinstance(end, Deck) else 1.5 * width
            drift = origin.velocity(graph.handling.delta).dot(heading) * 0.5 * arc.rise_time if origin else 0.0
            span, reach = level(offset).length() - depth, arc.reach(offset.y - 0.1 * width) + max(drift, 0.0)
            if span - reach > ground.run_up + 3 * width + (start.half.length() if isinstance(start, Deck) else 0):
                continue
            run = _run(start, heading, here, graph) - _MARGIN * width
            for ahead in dict.fromkeys((max(min(run, span - width), 0.0), 0.0)):
                if span - ahead + _MARGIN * width <= reach and ground.top_speed:
                    course = Course(here, here + heading * ahead, heading, aim, origin=origin, destination=destination)
                    yield Manoeuvre(course, arc)
        graph.budget.spent += 12 * len(graph.repertoire.arcs)

    def has_margin(self, graph: Graph, flight: Flight) -> bool:
        """Whether it lands well inside the edge."""
        margin, end = _MARGIN * graph.stand_in.width, self.end
        if isinstance(end, Deck):
            offset = flight.landing.abs()
            return offset.x <= end.half.x - margin and (graph.stand_in.is_side_view or offset.z <= end.half.z - margin)
        back = level(flight.landing).normalized() * margin
        return graph.terrain.stand(end.point + flight.landing + back) is not None


class Ferries:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.decks: dict[Track, Deck] = {}
        self._links: dict[tuple[object, object], Crossing] = {}
        self._version = -1

    def watch(self) -> None:
        """Call once a tick."""
        graph, tracks = self.graph, self.graph.stand_in.tracks
        for track, deck in list(self.decks.items()):
            if track.lap is not deck.lap or tracks.get(track.body) is not track:
                self.decks.pop(track).is_alive = False
                graph.version += 1
        for track in tracks.values():
            if track.lap and track.deck is not None and track not in self.decks:
                self.decks[track] = Deck(track, graph)
                graph.version += 1

    def track_under(self, point: Vector3, above: float) -> Track | None:
        """The moving platform whose deck is no more than `above` below a point."""
        stand_in = self.graph.stand_in
        for track in stand_in.tracks.values():
            if track.is_moving and track.deck is not None:
                offset, half = point - track.position - track.deck[0], track.deck[1]
                if -0.5 * stand_in.height < offset.y < above and abs(offset.x) <= half.x and abs(offset.z) <= half.z:
                    return track
        return None

    def link(self) -> Job[None]:
        """Joins each deck to whatever it passes."""
        graph = self.graph
        if self._version == graph.version:
            return
        version, links = graph.version, dict[tuple[object, object], Crossing]()
        for deck in list(self.decks.values()):
            surfaces: dict[Surface, None] = {}
            for key in dict.fromkeys(map(graph.terrain.key_at, deck.stops)):
                for ring in 1, 2:
                    low, high = deck.low - deck.half - Vector3.UP * graph.repertoire.height, deck.high + deck.half
                    surfaces |= dict.fromkeys((yield from graph.surfaces_round(key, ring, low, high)))
            for other in (*surfaces, *(each for each in self.decks.values() if each is not deck)):
                for pair in (deck, other), (other, deck):
                    if link := self._links.get(pair) or self._cross(*pair):
                        links[pair] = link
                if graph.budget.is_spent:
                    yield
        for ends, link in links.items():
            if ends not in self._links:
                graph.add(link)
        self._links, self._version = links, version

    def retry(self) -> None:
        if any(link.is_broken for link in self._links.values()):
            self._links = {pair: link for pair, link in self._links.items() if not link.is_broken}
            self.graph.version += 1

    def _cross(self, source: Deck | Surface, destination: Deck | Surface) -> Crossing | None:
        graph, width = self.graph, self.graph.stand_in.width
        best, nearest = None, inf
        for a in _boxes(source):
            for b in _boxes(destination):
                rise, span = b[0].y - a[1].y, gap_between(*a, *b)
                if span + abs(rise) < nearest and span - width <= graph.repertoire.reach(rise):
                    best, nearest = (a, b), span + abs(rise)
                graph.budget.spent += 4
        if best is None:
            return None
        leaving, arriving = ((low + high) / 2 for low, high in best)
        start = source if isinstance(source, Deck) else self._quay(source, arriving, destination)
        end = destination if isinstance(destination, Deck) else self._landing(destination, leaving, source)
        if start is None:
            return None
        waits = [len(each.lap) for each in (start, end) if isinstance(each, Deck)]
        # Two platforms may seldom be near at the same time, and a long jump may never have room to spare.
        is_doubtful = len(waits) > 1 or nearest > 0.6 * graph.repertoire.reach(0.0)
        wait = max(waits) * (3 if is_doubtful else 0.25) * graph.handling.delta * graph.handling.ground.top_speed
        return Crossing(start, end, wait + start.point.distance_to(end.point) + 3 * nearest + graph.risk)

    def _quay(self, surface: Surface, point: Vector3, deck: Deck | Surface) -> Spot | None:
        """Where to wait for a deck that comes to a point: near it, out of its way, and with room for a run-up."""
        assert isinstance(deck, Deck)
        graph, room = self.graph, deck.half + Vector3.ONE * (0.2 * self.graph.stand_in.width)
        body = Vector3.UP * (2 * graph.stand_in.height)

        def is_swept(spot: Spot) -> bool:
            return any(
                each.y - body.y < spot.point.y < each.y + room.y
                and gap_between(each - room, each + room, spot.point, spot.point) == 0
                for each in deck.stops
            )

        spots = sorted(surface.spots, key=lambda each: level(each.point - point).length())
        spot = next((each for each in spots if not is_swept(each)), None)
        graph.budget.spent += 100
        if spot is None or not graph.walks.rims(spot):
            return spot
        return graph.walks.along(spot, level(spot.point - point).normalized(), graph.handling.ground.run_up)

    def _landing(self, surface: Surface, point: Vector3, deck: Deck | Surface) -> Spot:
        """Where to make for from a deck that is at a point."""
        near = self._quay(surface, point, deck) or surface.nearest(point)
        return self.graph.walks.along(near, level(near.point - point).normalized(), 0.7 * self.graph.stand_in.width)


def _boxes(place: Deck | Surface) -> list[tuple[Vector3, Vector3]]:
    if isinstance(place, Deck):
        return [(each - place.half, each + place.half) for each in place.stops]
    return [(place.low, place.high)]


def _radius(half: Vector3, heading: Vector3) -> float:
    """From the middle of a deck to its edge."""
    return min(abs(size / part) for size, part in ((half.x, heading.x), (half.z, heading.z)) if part)


def _run(start: Spot, heading: Vector3, here: Vector3, graph: Graph) -> float:
    """How much floor there is ahead."""
    if isinstance(start, Deck):
        return _radius(start.half, heading) - (here - start.middle).dot(heading)
    last = graph.walks.along(start, heading, graph.handling.ground.run_up + 2 * graph.stand_in.width)
    return (graph.terrain.brink(last, heading) - here).dot(heading)
