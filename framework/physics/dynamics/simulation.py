"""Steps a tree's rigid bodies."""

# kernel
from __future__ import annotations

from functools import partial
from math import exp, inf
from typing import TYPE_CHECKING, Any, final

import pymunk
from pymunk._chipmunk_cffi import lib
from pymunk.space import SolverMode

from framework.core.native import native
from framework.physics.dynamics.batch import Batch
from framework.physics.dynamics.contacts import Contacts
from framework.physics.dynamics.crossings import stop_crossings
from framework.physics.dynamics.dynamic_body import DynamicBody, by_serial
from framework.physics.dynamics.kinematic_body import KinematicBody, KinematicTiles
from framework.physics.dynamics.shaped_body import MassiveBody
from framework.physics.dynamics.sleepers import Sleepers, wake_jostled
from framework.physics.dynamics.surfaces import Surfaces, level_of
from framework.physics.fields import ambients_of_rigid_bodies
from framework.physics.grid import Collider, Grid
from framework.physics.proxy import Proxy
from framework.physics.space import Space, Stage
from framework.physics.tile_proxy import TileProxy

if TYPE_CHECKING:
    from framework.scene import SceneTree

_FELT = 1e-3  # a smaller change of gravity, as from settling on a planet, wakes no body


@final
@native
class Simulation:
    """A step visits the active bodies, oldest first. A sleeper is left out until something rouses it."""

    is_disordered: bool = False
    is_disturbed: bool = False
    """Whether pymunk may have woken a sleeper."""
    delta: float = 0.0
    serials: int = 0
    numbers: memoryview[float]
    links: Any = None
    """The `Links`, once there is a joint."""

    def __init__(self, tree: SceneTree) -> None:
        self.space: Space = tree.service(Space)
        self.gravity, self.version = self.space.gravity, -1
        self.engine = pymunk.Space()
        self.engine.iterations, self.engine.gravity = 16, (self.gravity.x, self.gravity.y)
        self.engine.sleep_time_threshold, self.engine.idle_speed_threshold = 0.5, 2.0
        self.engine.solver_mode = SolverMode.BASELINE  # the faster one gives other digits, and depends on the processor
        self.surfaces = Surfaces(self.engine)
        self.by_id: dict[int, DynamicBody] = {}
        self.contacts = Contacts(self.space, self.engine, self.surfaces, self.by_id)
        self.sleepers = Sleepers(self.surfaces)
        self.active: dict[DynamicBody, None] = {}
        self.scripted: dict[DynamicBody, None] = {}
        self.lulled: dict[DynamicBody, None] = {}
        """Those that a script has put to sleep."""
        self.immersed: list[DynamicBody] = []
        """Those that have an `ambient`."""
        self.kinematic: dict[Proxy, KinematicBody] = {}
        self.batch, self.static_id = Batch(self.engine), self.engine.static_body.id
        self.ids = b""
        """Of the bodies that were last read, in pymunk's order."""
        self.space.edits = []
        self.space.add_stage(Stage.DYNAMICS, self.step)
        self.space.leaving.append(self.contacts.forget)

    def add(self, proxy: Proxy, is_scripted: bool) -> DynamicBody:
        self._disturb()
        body = DynamicBody(proxy, MassiveBody(self.engine, self.surfaces, proxy, pymunk.Body(1.0, 1.0)))
        self.serials += 1
        body.serial = self.serials
        self.by_id[body.body.id], self.active[body], self.ids = body, None, b""
        if is_scripted:
            self.scripted[body] = None
        if self.links is not None:
            self.links.loosen(proxy)
        return body

    def remove(self, body: DynamicBody) -> None:
        self.rouse(body)
        if self.links is not None:
            self.links.loosen(body.proxy)
        if body.ambient is not None:
            self.immersed.remove(body)
        del self.by_id[body.body.id], self.active[body]
        self.scripted.pop(body, None)
        self.lulled.pop(body, None)
        self.ids = b""
        body.remove()
        self.surfaces.hold({}, body.level)

    def rouse(self, body: DynamicBody) -> None:
        """Has steps visit a body again. Call this before changing it."""
        if body not in self.active:
            self._disturb()
            self.sleepers.remove(body)
            body.proxy.on_change = None
            self.active[body], self.is_disordered = None, True
        self.is_disturbed = True

    def lull(self, body: DynamicBody) -> None:
        is_jointed = self.links is not None and body.proxy in self.links.by_proxy  # pymunk cannot rest one end alone
        if not (body.body.is_sleeping or is_jointed):
            body.body.sleep()
            self.lulled[body] = None

    def step(self) -> None:
        delta: float = self.space.tree.physics_delta
        if delta and (self.by_id or self.kinematic):
            body: DynamicBody
            for body in list(self.scripted):
                if body in self.scripted:
                    try:
                        body.proxy.node._fw_integrate(delta)
                    except Exception as error:  # the others have had their turns, so the step must be taken
                        self.space.announce(_raise, error)
            self._follow_world(delta)
            if self.space.fields or self.immersed:
                self._follow_fields()
            self._prepare(delta)
            if self.links is not None:
                self.links.prepare(delta)
            self.engine.step(delta)
            if self.active or self.kinematic or self.is_disturbed:
                self._lead_nodes(delta)
        if self.contacts.unannounced:
            self.contacts.announce()

    def _disturb(self) -> None:
        self.is_disturbed = True
        if self.sleepers.overdue:
            self.sleepers.catch_up()

    def _rouse_all(self, bodies: Any) -> None:
        for body in list(bodies):
            self.rouse(body)

    def _ordered(self) -> list[DynamicBody]:
        if self.is_disordered:
            self.active, self.is_disordered = dict.fromkeys(sorted(self.active, key=by_serial)), False
        return list(self.active)

    def _follow_world(self, delta: float) -> None:
        space = self.space
        has_new_gravity: bool = self.gravity != space.gravity
        if has_new_gravity or self.delta != delta:
            self._rouse_all(self.sleepers.bodies)
        if has_new_gravity:  # setting it wakes every body
            self.engine.gravity = space.gravity.x, space.gravity.y
        lib.cpSpaceSetDamping(self.engine._space, exp(-space.linear_damp))
        self.gravity, self.delta = space.gravity, delta

    def _follow_fields(self) -> None:
        ambients: dict[Proxy, Any] = ambients_of_rigid_bodies(self.space)
        before, self.immersed = self.immersed, [proxy.node._fw_body for proxy in ambients]
        body: DynamicBody
        for body in before + self.immersed:
            ambient = ambients.get(body.proxy)
            if body.is_asleep:
                old: Any = body.ambient or self.space
                new: Any = ambient or self.space
                if old.gravity.distance_to(new.gravity) > _FELT * old.gravity.length():
                    self.rouse(body)
                    body.body.activate()
            body.ambient = ambient
            body.take_over_fall()

    def _follow_level(self) -> None:
        edits: list[Any] = self.space.edits or []
        if self.space.version - self.version != len(edits):  # more has changed than some tiles
            self._rouse_all(self.sleepers.bodies)
            self.surfaces.classify_level()
        elif self.sleepers.bodies:
            for box in edits:
                self._rouse_all(self.sleepers.near(*box))
            if self.active:
                self._rouse_all(self.sleepers.planned)
            self.sleepers.postpone_surveys()
        self.version, self.space.edits = self.space.version, []

    def _prepare(self, delta: float) -> None:
        is_stale: bool = self.version != self.space.version
        if is_stale:
            self._follow_level()
        movers = [grid for grid in self.space.grids_on(-1) if grid.is_mobile and not grid.is_simulated]
        moving_layers: int = 0
        grid: Grid
        for grid in movers:
            moving_layers |= grid.layer
        bodies, activate = self._ordered(), lib.cpBodyActivate
        if movers and len(self.active) < len(self.by_id) and (beside := self._sleepers_beside(movers)):
            bodies = sorted({*bodies, *beside}, key=by_serial)
        neighbours: dict[Proxy, list[Collider]] = {}
        drifts: dict[Proxy, Any] = {}
        wakeful: list[DynamicBody] = []
        body: DynamicBody
        collider: Collider
        for body in bodies:
            if body.proxy.on_change is None:  # a sleeper only looks for neighbours
                body.trail_node(delta)
                if not body.can_sleep and (body.is_asleep or self.lulled):
                    activate(body.pointer)
                elif not body.can_sleep:
                    wakeful.append(body)
                if is_stale or body.has_strayed():
                    self._survey(body)
                if body.is_gliding and body.has_stirred():
                    self.contacts.stir(body)
            if body.proxy.mask & moving_layers:
                x, y, reach = body.proxy.x, body.proxy.y, body.reach
                for collider in body.find(True, x - reach, y - reach, x + reach, y + reach):
                    neighbours.setdefault(collider.proxy, []).append(collider)
                    if drifts.setdefault(collider.proxy, body.drift) != body.drift:
                        drifts[collider.proxy] = None
            body.drift = None
        if neighbours or self.kinematic:
            self._lead_neighbours(neighbours, drifts, delta)
        if wakeful and len(wakeful) == len(self.by_id):
            self.batch.keep_all_awake()
        else:
            for body in wakeful:
                activate(body.pointer)
        if self.lulled:
            self.lulled = wake_jostled([each for each in self.lulled if each in self.active])

    def _sleepers_beside(self, movers: list[Grid]) -> list[DynamicBody]:
        found: list[Collider] = []
        population: int = 0
        grid: Grid
        for grid in movers:
            population += grid.population
        if population * 20 > len(self.sleepers.bodies):  # it is quicker for each sleeper to look
            return list(self.sleepers.bodies)
        boxes = []
        for grid in movers:
            if isinstance(grid.source, TileProxy):
                boxes.append(grid.source.bounds())
            else:
                grid.collect(-inf, -inf, inf, inf, found)
        boxes += [(each.left, each.top, each.right, each.bottom) for each in found]
        return [body for box in boxes if box[0] <= box[2] for body in self.sleepers.near(*box)]

    def _survey(self, body: DynamicBody) -> None:
        body.left, body.top, body.right, body.bottom = body.surroundings()
        body.is_surveyed = True
        found = body.find(False, body.left, body.top, body.right, body.bottom)
        if found or body.level:
            before, body.level = body.level, level_of(found)
            self.surfaces.hold(body.level, before)

    def _lead_neighbours(self, neighbours: dict[Proxy, list[Collider]], drifts: dict[Proxy, Any], delta: float) -> None:
        self._disturb()
        for proxy in [each for each in self.kinematic if each not in neighbours]:
            self.kinematic.pop(proxy).remove()
        for proxy, near in neighbours.items():
            if proxy not in self.kinematic:
                kind: Any = KinematicTiles if proxy.is_endless else KinematicBody
                self.kinematic[proxy] = kind(self.engine, self.surfaces, proxy)
            self.kinematic[proxy].lead(delta, near, drifts[proxy])

    def _read(self) -> None:
        ids, self.numbers = self.batch.read()
        if ids != self.ids:
            self.ids, order = ids, memoryview(ids).cast("P").tolist()
            body: DynamicBody | None
            for body in self.active:
                body.row = -1
            for index, key in enumerate(order[: order.index(self.static_id)]):
                body = self.by_id.get(key)
                if body is not None:
                    body.row = 6 * index
                    self.rouse(body)

    def _lead_nodes(self, delta: float) -> None:
        self._read()
        self.is_disturbed, is_any_fast = False, False
        body: DynamicBody
        for body in self._ordered():
            row = body.row
            is_asleep: bool = row < 0
            if not is_asleep:
                angle, x, y = self.numbers[row], self.numbers[row + 1], self.numbers[row + 2]
                body.lead_node(angle, x, y, self.numbers[row + 3], self.numbers[row + 4], self.numbers[row + 5], delta)
                is_any_fast = is_any_fast or body.is_fast()
            elif not body.is_asleep:
                body.settle_node()
            elif body.can_rest(delta):
                del self.active[body]
                self.sleepers.add(body)
                body.proxy.on_change = partial(self.rouse, body)
                body.proxy.placement.observe(body.proxy)
            if is_asleep != body.is_asleep:
                body.is_asleep = is_asleep
                self.space.announce(body.proxy.node._fw.emit, "sleeping_state_changed")
        if is_any_fast and len(self.by_id) > 1:
            stop_crossings(list(self.active), self.sleepers)


def _raise(error: Exception) -> None:
    raise error
