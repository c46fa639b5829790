# cython: nonecheck=False, boundscheck=False, wraparound=False, overflowcheck=False
"""Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha): each of a pair gives way by half."""

# kernel
from __future__ import annotations

from math import sqrt
from typing import Any, final

from framework.core.native import native
from framework.core.vector3 import Vector3, vector3
from framework.navigation.boxes import Box, Probe, items_near, pack
from framework.navigation.dimensions import lifted, lowered
from framework.navigation.half_spaces import Limit, best_velocity, limit_of, plus
from framework.navigation.polygons import closest_on_segment, turn

_ZERO: Vector3 = Vector3.ZERO


@native
class Solid:
    """Something to avoid. Unless it is in the air, its place has a y of 0, and `bottom` holds its height."""

    layers: int = 0
    bottom: float = 0.0
    height: float = 0.0


@final
@native
class Wall(Solid):
    """It stops only what is on its outer side."""

    start: Vector3
    end: Vector3


@final
@native
class Mover(Solid):
    """An agent, or a round obstacle, which avoids nothing."""

    body: Any = None
    """The node whose place it has."""
    agent: Any = None
    """Its agent's `_fw`."""
    mask: int = 0
    priority: float = 0.0
    radius: float = 0.0
    max_speed: float = 0.0
    sight: float = 0.0
    max_neighbors: int = 0
    horizon: float = 0.0
    wall_horizon: float = 0.0
    is_flat: bool = False
    is_in_air: bool = False
    keeps_rise: bool = False
    gap: float = 0.0
    """Squared, from the agent whose neighbours are being found."""
    usual_reach: float = 0.0
    """Squared: how far it had to look for its neighbours the last time."""

    def __init__(self) -> None:
        self.position: Vector3 = _ZERO
        self.velocity: Vector3 = _ZERO
        self.wanted: Vector3 = _ZERO

    def level(self, given: Vector3) -> Vector3:
        return given if self.is_in_air or not given.y else vector3(given.x, 0.0, given.z)

    def minds(self, other: Solid) -> bool:
        is_level: bool = self.bottom <= other.bottom + other.height and other.bottom <= self.bottom + self.height
        return self.mask & other.layers != 0 and (is_level or self.is_in_air)

    def report(self) -> None:
        if self.agent is not None:
            safe = self.velocity.with_y(self.wanted.y) if self.keeps_rise else self.velocity
            self.agent.emit("velocity_computed", (lowered(safe, self.is_flat),))


@native
class _Neighbors(Probe):
    """The nearest few that an agent avoids, in order."""

    agent: Mover
    found: list[Mover]

    def find(self, agent: Mover, crowd: Box) -> None:
        """It first looks only a little further than was enough in the last tick."""
        sight: float = agent.sight * agent.sight
        self.agent, self.found, self.reach = agent, [], min(agent.usual_reach * 1.3, sight)
        self.search(crowd)
        if len(self.found) < agent.max_neighbors and self.reach < sight:
            self.found, self.reach, self.is_far_sighted = [], sight, True
            self.search(crowd)
        agent.usual_reach = self.reach

    def meet(self, item: Any) -> None:
        other: Mover = item
        agent, found, here, there = self.agent, self.found, self.agent.position, other.position
        x, y, z = there.x - here.x, there.y - here.y, there.z - here.z
        gap = x * x + y * y + z * z
        if gap >= self.reach or other is agent or other.priority < agent.priority:
            return
        if other.is_in_air == agent.is_in_air and agent.minds(other):
            last: Mover
            if len(found) < agent.max_neighbors:
                found.append(other)
            index: int = len(found) - 1
            while index:
                last = found[index - 1]
                if last.gap <= gap:
                    break
                found[index], index = last, index - 1
            found[index], other.gap = other, gap
            if len(found) == agent.max_neighbors:
                last = found[len(found) - 1]
                self.reach = last.gap


def steer(everyone: Any, walls: Box, delta: float) -> list[Mover]:
    """Gives each agent that is not paused a safe `velocity`, and lists them. Each sees what earlier ones chose."""
    boxes: list[Box] = []
    agents: list[Mover] = []
    mover: Mover
    for mover in everyone:
        if (mover.agent is not None or mover.radius) and mover.body.can_process():
            at = lifted(mover.body.global_position)
            mover.position, mover.bottom = mover.level(at), at.y
            box: Box = Box()
            box.item = mover
            box.expand(mover.position)
            boxes.append(box)
            if mover.agent is not None:
                agents.append(mover)
    crowd = pack(boxes)
    for mover in agents:
        near: _Neighbors = _Neighbors()
        near.expand(mover.position)
        limits: list[Limit] = _limits_of_walls(mover, walls, near, delta) if walls.parts and not mover.is_in_air else []
        firm: int = len(limits)
        if mover.max_neighbors:
            near.find(mover, crowd)
            for other in near.found:
                limits.append(_limit_between(mover, other, delta))
        mover.velocity = best_velocity(limits, firm, mover.level(mover.wanted), mover.max_speed)
        mover.position = plus(mover.position, mover.velocity, delta)
    return agents


def _limits_of_walls(agent: Mover, walls: Box, place: Box, delta: float) -> list[Limit]:
    """It may near each wall only so fast that it does not touch within its horizon."""
    horizon: float = max(agent.wall_horizon, delta)
    limits: list[Limit] = []
    wall: Wall
    for wall in items_near(walls, place, agent.radius + agent.max_speed * horizon):
        if agent.minds(wall) and turn(wall.start, wall.end, agent.position) < 0:
            away = plus(agent.position, closest_on_segment(agent.position, wall.start, wall.end), -1.0)
            limits.append(limit_of(away.x, away.y, away.z, min(agent.radius - away.length(), 0.0) / horizon))
    return limits


def _limit_between(agent: Mover, other: Mover, delta: float) -> Limit:
    """The relative velocities that collide within the horizon fill a cone with a round tip. This leads out of that."""
    here, there, own, theirs = agent.position, other.position, agent.velocity, other.velocity
    x, y, z = there.x - here.x, there.y - here.y, there.z - here.z
    vx, vy, vz = own.x - theirs.x, own.y - theirs.y, own.z - theirs.z
    apart, ahead, radius = x * x + y * y + z * z, x * vx + y * vy + z * vz, agent.radius + other.radius
    if not apart or (ahead > 0 and apart * (vx * vx + vy * vy + vz * vz) <= ahead * ahead * (1 + 1e-12)):
        vx, vz = vx + (0.01 * (y - z) if apart else 0.01), vz + 0.01 * x  # dead ahead, neither would choose a side
        ahead = x * vx + y * vy + z * vz
    speed, room = vx * vx + vy * vy + vz * vz, apart - radius * radius
    rate: float = 1 / max(agent.horizon, delta) if room > 0 else 1 / delta
    if room > 0:  # the cone is made of balls. This is the one that is nearest, unless that is past the tip
        rate = max(rate, (ahead + radius * sqrt(max(apart * speed - ahead * ahead, 0.0) / room)) / apart)
    x, y, z = vx - x * rate, vy - y * rate, vz - z * rate
    limit = limit_of(x, y, z, 0.0)
    limit.least = 0.5 * (radius * rate - sqrt(x * x + y * y + z * z)) - limit.breach(own)
    return limit
