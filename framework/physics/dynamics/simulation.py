"""Steps a tree's rigid bodies."""

from __future__ import annotations

from collections import Counter
from math import exp

import pymunk

from framework.physics.dynamics.contacts import Contacts, Surface, discard, make_shape
from framework.physics.dynamics.twin import DynamicTwin, KinematicTwin
from framework.physics.grid import Collider, Grid
from framework.physics.hull import Hull
from framework.physics.proxy import Proxy
from framework.physics.rigid import PhysicsDirectBodyState2D, RigidBody2D
from framework.physics.space import Space, Stage, collect
from framework.scene import SceneTree

_ROOM = 32.0

FixedKey = tuple[tuple[int, ...], Hull, float, float, object]


def _key(collider: Collider) -> FixedKey:
    return collider.order, collider.hull, collider.x, collider.y, collider.one_way


class Simulation:
    """pymunk is told only of what is near a rigid body, so a large level costs it nothing."""

    def __init__(self, tree: SceneTree) -> None:
        self._space = tree.service(Space)
        self.engine = pymunk.Space()
        self.engine.iterations, self.engine.gravity = 16, (self._space.gravity.x, self._space.gravity.y)
        self.engine.sleep_time_threshold, self.engine.idle_speed_threshold = 0.5, 2.0
        self._contacts = Contacts(self._space, self.engine)
        self._dynamic: dict[DynamicTwin, None] = {}
        self._kinematic: dict[Proxy, KinematicTwin] = {}
        self._fixed: dict[FixedKey, pymunk.Shape] = {}
        self._held: dict[DynamicTwin, list[FixedKey]] = {}
        self._holders: Counter[FixedKey] = Counter()
        self._version = -1
        self._space.add_stage(Stage.DYNAMICS, self._step)
        self._space.leaving.connect(self._contacts.forget)

    def add(self, proxy: Proxy) -> DynamicTwin:
        twin = DynamicTwin(self, proxy)
        self._dynamic[twin] = None
        return twin

    def remove(self, twin: DynamicTwin) -> None:
        del self._dynamic[twin]
        twin.remove()
        self._hold(twin, [])
        del self._held[twin]

    def _step(self) -> None:
        space, delta = self._space, self._space.tree.physics_delta
        if not delta or not (self._dynamic or self._kinematic):
            self._contacts.announce()
            return
        self._run_scripts(delta)
        if self.engine.gravity != tuple(space.gravity):  # setting it wakes every body
            self.engine.gravity = space.gravity.x, space.gravity.y
        self.engine.damping = exp(-space.linear_damp)
        self._prepare(delta)
        self.engine.step(delta)
        for twin in self._dynamic:
            is_asleep = twin.body.is_sleeping
            if not (is_asleep and twin.is_asleep):
                twin.lead_node(0.0 if is_asleep else delta)
            if is_asleep != twin.is_asleep:
                twin.is_asleep = is_asleep
                space.announce(twin.proxy.node.sleeping_state_changed.emit)
        self._contacts.announce()

    def _run_scripts(self, delta: float) -> None:
        for twin in tuple(self._dynamic):
            node = twin.proxy.node
            if twin in self._dynamic and type(node)._integrate_forces is not RigidBody2D._integrate_forces:
                node._integrate_forces(PhysicsDirectBodyState2D(node, delta))

    def _prepare(self, delta: float) -> None:
        space = self._space
        is_stale, self._version = self._version != space.version, space.version
        moving_grids: dict[int, list[Grid]] = {}
        neighbours: dict[Proxy, None] = {}
        for twin in self._dynamic:
            twin.trail_node(delta)
            proxy, reach = twin.proxy, twin.radius + 2.0
            if not proxy.node.can_sleep:
                twin.body.activate()
            box = left, top, right, bottom = proxy.x - reach, proxy.y - reach, proxy.x + reach, proxy.y + reach
            known = twin.surveyed
            if is_stale or left < known[0] or top < known[1] or right > known[2] or bottom > known[3]:
                twin.surveyed = left - _ROOM, top - _ROOM, right + _ROOM, bottom + _ROOM
                self._hold(twin, collect([g for g in space.grids_on(proxy.mask) if not g.is_mobile], *twin.surveyed))
            if proxy.mask not in moving_grids:
                moving_grids[proxy.mask] = [g for g in space.grids_on(proxy.mask) if g.is_mobile and not g.is_simulated]
            if grids := moving_grids[proxy.mask]:
                for each in collect(grids, *box):
                    neighbours[each.proxy] = None
        self._lead(neighbours, delta)

    def _hold(self, twin: DynamicTwin, colliders: list[Collider]) -> None:
        """Keeps these fixed colliders in pymunk for a body, in place of those that it had."""
        before, self._held[twin] = self._held.get(twin, []), [_key(each) for each in colliders]
        for key, each in zip(self._held[twin], colliders, strict=True):
            self._holders[key] += 1
            if key not in self._fixed:
                surface = Surface(each.proxy, each.one_way, each)
                self._fixed[key] = make_shape(self.engine.static_body, each.hull, surface, each.x, each.y)
                self.engine.add(self._fixed[key])
        for key in before:
            self._holders[key] -= 1
            if not self._holders[key]:
                del self._holders[key]
                discard(self.engine, self._fixed.pop(key))

    def _lead(self, neighbours: dict[Proxy, None], delta: float) -> None:
        for proxy in [each for each in self._kinematic if each not in neighbours]:
            self._kinematic.pop(proxy).remove()
        for proxy in neighbours:
            if proxy not in self._kinematic:
                self._kinematic[proxy] = KinematicTwin(self, proxy)
            self._kinematic[proxy].lead(delta)
