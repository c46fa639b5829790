"""Lets pawns that bump into each other get past."""

from __future__ import annotations

from math import inf, sqrt
from typing import TYPE_CHECKING, Any

from framework.core import Vector3
from framework.navigation.planning.pilot import Course, Manoeuvre, Pilot
from framework.navigation.planning.stand_in import UP, level
from framework.navigation.planning.wayfinder import Wayfinder

if TYPE_CHECKING:
    from framework.navigation.planning.navigator import Navigator
    from framework.navigation.planning.planner import Planner

_GIVING_WAY = 0.2  # seconds
_RESTING, _MAKING_ROOM = 0.5, 0.8


class Manners:
    """Whoever has less far to go has right of way. One that gives way makes those behind it do so too."""

    def __init__(self, wayfinder: Wayfinder, planner: Planner) -> None:
        self.way, self.planner, self.stand_in = wayfinder, planner, wayfinder.graph.stand_in
        self.serial = next(planner.serials)
        self.heading = Vector3.ZERO
        self.is_there = False
        self._detour, self._until, self._borrowed_rank = Vector3.ZERO, 0, inf

    @property
    def rank(self) -> float:
        """The lowest goes first."""
        if self.planner.tick < self._until and self._borrowed_rank < inf:
            return self._borrowed_rank
        return self.way.distance_left if self.heading else inf

    def adjust(self, navigator: Navigator, pawn: Any, position: Vector3, wanted: Vector3, is_there: bool) -> Vector3:
        """The velocity to ask for, in place of the one that would do with nobody about."""
        speed, is_diverted = navigator.handling.ground.top_speed, self.planner.tick < self._until
        if not is_diverted:
            self.heading, self.is_there = (
                wanted.normalized() if wanted.length() > 0.2 * speed else Vector3.ZERO,
                is_there,
            )
        heading = self._detour if is_diverted else self.heading
        for index in range(pawn.get_slide_collision_count() if heading else 0):
            collision = pawn.get_slide_collision(index)
            other, normal = collision.get_collider(), level(self.stand_in.to_plan(collision.get_normal()))
            if self.stand_in.is_character(other) and normal.dot(heading) < -0.3:
                self._meet(navigator, pawn, position, other, heading, normal.normalized())
                break
        if self.planner.tick >= self._until:
            return wanted
        if self._detour and not self.way.has_room(position, self._detour):
            self._detour = Vector3.ZERO
        navigator.think_at = min(navigator.think_at, self._until)
        return self._detour * speed

    def give_way(self, position: Vector3, pusher: Vector3, heading: Vector3, rank: float) -> None:
        """Steps aside for one that comes from `pusher`, or else backs off."""
        away = level(position - pusher).normalized()
        aside = _aside(heading, away)
        choices = (Vector3.ZERO,) if self.stand_in.is_side_view else (aside, (aside + away).normalized(), -aside, away)
        self._divert(next((each for each in choices if self.way.has_room(position, each)), Vector3.ZERO), rank)

    def ask_for_room(self, position: Vector3, other: Any) -> None:
        """For a jump, from one that stands where it would land. Of two that face each other, the elder goes first."""
        manners: Manners | None = getattr(self.planner.navigators.get(id(other)), "manners", None)
        if manners is None or manners.heading or not other.is_on_floor():
            return
        away, link = level(self.stand_in.locate(other) - position).normalized(), manners.way.link
        if link is None or (manners.serial > self.serial and (link.end.point - link.start.point).dot(away) < 0):
            manners._divert(away, self.rank + 1e-6, _MAKING_ROOM)

    def _meet(
        self, navigator: Navigator, pawn: Any, position: Vector3, other: Any, heading: Vector3, normal: Vector3
    ) -> None:
        there, peer = self.stand_in.locate(other), self.planner.navigators.get(id(other))
        manners: Manners | None = getattr(peer, "manners", None)
        if self._is_near_enough(position, there, manners):
            self.is_there = True
            self._divert(Vector3.ZERO, inf, _RESTING)
        elif self.stand_in.to_plan(other.get_real_velocity()).dot(heading) > 0.3 * navigator.handling.ground.top_speed:
            return  # it need only follow
        elif manners is not None and peer is not None and (manners.rank, manners.serial) < (self.rank, self.serial):
            if self.planner.tick >= self._until or manners.heading.dot(heading) < 0:
                self.give_way(position, there, manners.heading or normal, manners.rank + 1e-6)
        elif self.stand_in.is_side_view:
            if (
                manners is not None
                and (link := manners.way.link) is not None
                and (link.end.point - there).dot(heading) > 0
            ):
                return  # it is in a queue
            if manners is not None:
                manners._divert(Vector3.ZERO, self.rank + 1e-6, 2 * _GIVING_WAY)
            self._hop_over(navigator, pawn, position, heading)
        else:
            if manners is not None and (self.planner.tick >= manners._until or not manners._detour):
                manners.give_way(there, position, heading, self.rank + 1e-6)
            aside = _aside(normal, heading.slide(normal) + level(position - there).normalized() * 0.5)
            if self.planner.tick >= self._until and self.way.has_room(position, aside):
                self._divert((aside - normal * 0.2).normalized(), self.rank, _GIVING_WAY / 3)

    def _is_near_enough(self, position: Vector3, there: Vector3, manners: Manners | None) -> bool:
        """Whether it has met its target, or the crowd that stands round that."""
        target, width = self.way.target, self.stand_in.width
        if target is None or level(there - target).length() < 0.5 * width:
            return target is not None
        if manners is None or not manners.is_there or manners.way.target is None:
            return False
        count = len(self.stand_in.characters)
        radius = width * (1 + (count if self.stand_in.is_side_view else 0.8 * sqrt(count)))
        return manners.way.target.distance_to(target) < 0.5 * width and self.way.distance_left < radius

    def _hop_over(self, navigator: Navigator, pawn: Any, position: Vector3, heading: Vector3) -> None:
        """A side view has no way round. It lands on the same floor, whether or not it clears the other's head."""
        graph, width, height = self.way.graph, self.stand_in.width, self.stand_in.height
        arc = next((each for each in graph.repertoire.arcs if each.height > 1.2 * height), None)
        beyond = position + heading * (2.3 * width)
        if arc is not None and navigator.launcher.can_rehearse and self.way.is_walkable(position, beyond):
            course = Course(position, position, heading, beyond, via=position, turn_height=position.y + 0.8 * height)
            if navigator.launcher.rehearse(pawn, Manoeuvre(course, arc)):
                navigator.pilot = Pilot(Manoeuvre(course, arc), graph.repertoire, position)

    def _divert(self, heading: Vector3, rank: float, seconds: float = _GIVING_WAY) -> None:
        self._detour, self._borrowed_rank = heading, rank
        self._until = self.planner.tick + 1 + round(seconds / self.way.graph.handling.delta)


def _aside(heading: Vector3, bias: Vector3) -> Vector3:
    """At right angles to a heading, on the side that `bias` leans to, or else on the right."""
    right = heading.cross(UP).normalized()
    return -right if right.dot(bias) < -0.05 else right
