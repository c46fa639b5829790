"""Keeps pymunk's constraints in step with joints and their bodies."""

from __future__ import annotations

from math import atan2, remainder, tau
from typing import TYPE_CHECKING, Any

import pymunk

from framework.core import Vector2
from framework.physics.dynamics.constraints import Constraints, constraints_for
from framework.physics.dynamics.simulation import Simulation
from framework.physics.platform import TELEPORT
from framework.physics.proxy import Proxy
from framework.physics.space import Calls

if TYPE_CHECKING:
    from framework.physics.joints import Joint2D
    from framework.scene import SceneTree

_STILL_STEPS = 30


class Links:
    """A tree's joints. Only the `watched` cost any Python in a step."""

    def __init__(self, tree: SceneTree) -> None:
        self.simulation = tree.service(Simulation)
        self.simulation.links = self
        self.simulation.space.leaving.append(self._forget)
        self.by_proxy: dict[Proxy, dict[Link, None]] = {}
        self.watched: dict[Link, None] = {}
        self.waiting: dict[Joint2D, None] = {}
        """Those that look for their bodies once more, as the next tick starts."""
        self._delta = 0.0
        tree.physics_frame.connect(self._connect_waiting)

    def connect(self, joint: Joint2D, may_wait: bool = True) -> None:
        self.disconnect(joint)
        if (bodies := joint._fw_bodies()) is not None:
            link = joint._fw_link = Link(self, joint, *(each._fw_located_proxy() for each in bodies))
            for end in link.ends:
                self.by_proxy.setdefault(end.proxy, {})[link] = None
            link.refresh()
        elif may_wait:
            self.waiting[joint] = None

    def disconnect(self, joint: Joint2D) -> None:
        self.waiting.pop(joint, None)
        if (link := joint._fw_link) is not None:
            joint._fw_link = None
            link.loosen()
            del self.watched[link]
            for end in link.ends:
                del self.by_proxy[end.proxy][link]
                if not self.by_proxy[end.proxy]:
                    del self.by_proxy[end.proxy]
            link.set_exception(False)

    def loosen(self, proxy: Proxy) -> None:
        """Call when a body starts or stops being simulated."""
        for link in self.by_proxy.get(proxy, ()):
            link.loosen()
            for end in link.ends:
                end.has_lost_track = True

    def prepare(self, delta: float) -> None:
        if delta != self._delta:
            self._delta = delta
            for proxy in self.by_proxy:
                self.loosen(proxy)
        for link in list(self.watched):
            if not link.prepare(delta):
                del self.watched[link]

    def _connect_waiting(self) -> None:
        while self.waiting:
            self.connect(next(iter(self.waiting)), may_wait=False)

    def _forget(self, leaver: Proxy) -> Calls:
        for link in list(self.by_proxy.get(leaver, ())):
            self.disconnect(link.joint)
        return []


class End:
    """A joint's hold on one body. One that is not simulated has a pymunk body with no shapes to stand for it."""

    def __init__(self, proxy: Proxy, anchors: list[Vector2]) -> None:
        self.proxy = proxy
        x, y, angle = self.pose = self._pose()
        self.anchors = [tuple((each - Vector2(x, y)).rotated(-angle)) for each in anchors]
        self.stand_in: pymunk.Body | None = None
        self.has_lost_track = False
        self._still_steps = _STILL_STEPS

    def body(self, engine: pymunk.Space) -> Any:
        """What moves keeps its partner awake, so a stand-in is static while it can be."""
        if self.proxy.is_simulated:
            return self.proxy.node._fw_body.body
        if self._still_steps >= _STILL_STEPS:
            return engine.static_body
        if self.stand_in is None:
            self.stand_in = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            engine.add(self.stand_in)
        return self.stand_in

    def frame(self) -> tuple[list[Any], float]:
        """Its anchors as pymunk's body has them, and how far its node is turned from that body."""
        if self.proxy.is_simulated or self._still_steps < _STILL_STEPS:
            return self.anchors, 0.0
        x, y, angle = self.pose
        return [tuple(Vector2(*each).rotated(angle) + Vector2(x, y)) for each in self.anchors], angle

    def follow(self) -> tuple[tuple[float, float, float], bool]:
        """Returns the pose that it had, and whether it now needs another kind of body."""
        before, self.pose, was_still = self.pose, self._pose(), self._still_steps >= _STILL_STEPS
        if self.has_lost_track:
            before, self.has_lost_track = self.pose, False
        self._still_steps = self._still_steps + 1 if before == self.pose else 0
        return before, was_still != (self._still_steps >= _STILL_STEPS)

    def lead(self, before: tuple[float, float, float], delta: float) -> None:
        """Like a rigid body, a stand-in ends the step where its node was, with the velocity that takes it on."""
        if (body := self.stand_in) is not None:
            (x, y, angle), step = self.pose, Vector2(*self.pose[:2]) - Vector2(*before[:2])
            turn = remainder(angle - before[2], tau)
            if step.length() >= TELEPORT:
                step, turn = Vector2.ZERO, 0.0
            body.angle, body.position = angle - 2 * turn, (x - 2 * step.x, y - 2 * step.y)
            body.velocity, body.angular_velocity = (step.x / delta, step.y / delta), turn / delta

    def let_go(self, engine: pymunk.Space) -> None:
        if self.stand_in is not None:
            engine.remove(self.stand_in)
            del self.stand_in._data_handle  # pymunk's handle to a body is a cycle
            self.stand_in = None

    def _pose(self) -> tuple[float, float, float]:
        self.proxy.locate()
        self.proxy.check_place()
        return self.proxy.x, self.proxy.y, atan2(self.proxy.xy, self.proxy.xx)


class Link:
    """One joint that has hold of two bodies."""

    def __init__(self, links: Links, joint: Joint2D, a: Proxy, b: Proxy) -> None:
        self._links, self._simulation, self.joint = links, links.simulation, joint
        anchors = [joint.to_global(each) for each in joint._fw_anchors()]
        self.ends = End(a, anchors[:-1]), End(b, anchors[-1:])
        self.length, self.angle = anchors[0].distance_to(anchors[-1]), self.ends[1].pose[2] - self.ends[0].pose[2]
        self._constraints: Constraints | None = None
        self._owns_exception = False

    def refresh(self) -> None:
        """Call when its joint's settings have changed."""
        self.loosen()
        self.set_exception(self.joint.disable_collision)

    def loosen(self) -> None:
        """Takes its constraints out of pymunk, until the next step makes them again."""
        self._links.watched[self] = None
        if self._constraints is not None:
            self._rouse()
            self._constraints.remove()
            self._constraints = None
        for end in self.ends:
            end.let_go(self._simulation.engine)

    def prepare(self, delta: float) -> bool:
        """Returns whether the next step must call this too."""
        (a, b), engine = self.ends, self._simulation.engine
        if not (a.proxy.is_simulated or b.proxy.is_simulated) or any(map(_is_removed, self.ends)):
            self.loosen()
            return True
        held = None if a.proxy.is_simulated and b.proxy.is_simulated else b if a.proxy.is_simulated else a
        before, is_changed = (a.pose, False) if held is None else held.follow()
        if is_changed or (self._constraints is not None and self._constraints.is_stale()):
            self.loosen()
        if self._constraints is None:
            self._rouse()
            (on_a, turn_a), (on_b, turn_b) = a.frame(), b.frame()
            bodies, angle = (a.body(engine), b.body(engine)), self.angle + turn_a - turn_b
            self._constraints = constraints_for(self, engine, bodies, [*on_a, *on_b], angle, delta)
        if held is not None and held.stand_in is not None:
            self._rouse()
            held.lead(before, delta)
        return self._constraints.update(delta) or held is not None

    def set_exception(self, is_wanted: bool) -> None:
        """It undoes only an exception that it made, and only if no other joint between the two wants it."""
        a, b = (end.proxy.node for end in self.ends)
        if is_wanted and b not in (a._fw_exceptions or ()):
            self._owns_exception = True
            a.add_collision_exception_with(b)
        elif self._owns_exception and not is_wanted:
            self._owns_exception = False
            a._fw_set_exception(b, False)
            for other in self._links.by_proxy.get(self.ends[0].proxy, ()):
                if other in self._links.by_proxy.get(self.ends[1].proxy, ()):
                    other.set_exception(other.joint.disable_collision)

    def _rouse(self) -> None:
        for end in self.ends:
            if (body := getattr(end.proxy.node, "_fw_body", None)) is not None:
                self._simulation.rouse(body)


def _is_removed(end: End) -> bool:
    return end.proxy.placement.is_disabled() and not end.proxy.node.disable_mode
