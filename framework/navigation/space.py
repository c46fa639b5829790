"""A tree's maps in one number of dimensions, and what is done for them in each tick."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core import Signal
from framework.core.errors import call_all
from framework.navigation.avoidance import Mover, steer
from framework.navigation.boxes import pack
from framework.navigation.map import NavigationMap, Settings
from framework.scene import SceneTree

if TYPE_CHECKING:
    from framework.navigation.debug import Overlay


class NavigationSpace:
    is_flat: ClassVar[bool]
    defaults: ClassVar[Settings]

    def __init__(self, tree: SceneTree, rid: object) -> None:
        self.tree = tree
        self.pending: dict[object, Callable[[], object]] = {}
        """What must be done before a map is next asked anything."""
        self.maps: dict[object, NavigationMap] = {}
        self.default_map = self.add_map(rid)
        self.map_changed = Signal[Any]()
        self.debugged: dict[Any, None] = {}
        """The agents whose `debug_enabled` is on."""
        self.moved_obstacles: dict[Any, None] = {}
        self._announced: dict[NavigationMap, int] = {}
        self._overlay: Overlay | None = None
        tree.physics_processed.connect(self._tick)
        tree.timers_stepped.connect(self._draw)

    def add_map(self, rid: object) -> NavigationMap:
        self.maps[rid] = NavigationMap(rid, self.defaults, self.pending)
        return self.maps[rid]

    def map_of(self, rid: object) -> NavigationMap:
        if rid not in self.maps:
            world = "World2D" if self.is_flat else "World3D"
            raise ValueError(f"{rid!r:.60} is no map: use this tree's {world}.navigation_map, or one from map_create()")
        return self.maps[rid]

    def sync(self) -> None:
        while self.pending:
            for key in list(self.pending):
                if (update := self.pending.pop(key, None)) is not None:
                    update()

    def _tick(self) -> None:
        calls: list[Callable[[], object]] = []
        if self.map_changed.has_connections():
            self.sync()
            changed = [each for each in self.maps.values() if self._announced.get(each) != each.version]
            self._announced = {each: each.version for each in self.maps.values()}
            calls += [partial(self.map_changed.emit, each.rid) for each in changed]
        for map in self.maps.values():
            if map.movers and map.is_active and self.tree.physics_delta > 0:
                calls += [each.report for each in self._steer(map)]
        call_all(calls)

    def _steer(self, map: NavigationMap) -> list[Mover]:
        while self.moved_obstacles:
            self.moved_obstacles.popitem()[0]._fw_measure()
        if map.walls is None:
            map.walls = pack([wall for node in map.movers for wall in node._fw_walls()])
        return steer(map.movers.values(), map.walls, self.tree.physics_delta)

    def _draw(self) -> None:
        if self._overlay is None and (self.tree.debug_navigation_hint or self.debugged):
            from framework.navigation.debug import Overlay

            self._overlay = Overlay(self)
        if self._overlay is not None:
            self._overlay.update()


class Space2D(NavigationSpace):
    is_flat = True
    defaults = Settings(1.0, 1.0, 1.0, 4.0)

    def __init__(self, tree: SceneTree) -> None:
        from framework.navigation.tiles import TileNavigation
        from framework.physics.world import World2D

        super().__init__(tree, tree.service(World2D).navigation_map)
        self._tiles = TileNavigation(self)


class Space3D(NavigationSpace):
    is_flat = False
    defaults = Settings(0.25, 0.25, 0.25, 1.0)

    def __init__(self, tree: SceneTree) -> None:
        from framework.spatial.world import World3D

        super().__init__(tree, tree.service(World3D).navigation_map)
