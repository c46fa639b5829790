"""A tree's planning: who shares what, and the work of each tick."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from framework.canvas import Node2D
from framework.navigation.planning.atlas import Atlas
from framework.navigation.planning.budget import Budget, Job
from framework.navigation.planning.debug import Sketch
from framework.navigation.planning.graph import Graph
from framework.navigation.planning.handling import Handling, falls
from framework.navigation.planning.safety import Safety
from framework.navigation.planning.techniques import Repertoire
from framework.navigation.planning.terrain import Terrain
from framework.scene import SceneTree
from framework.scene.garbage import LARGE_TREE

if TYPE_CHECKING:
    from framework.navigation.planning.navigator import Navigator

_UNUSED = 10.0  # seconds after which what no pawn has needed is let go
_CHUNK_WEIGHT = 100  # in nodes, to the garbage collector


class Planner:
    """Keys are kept in lists, since a game's controller need not be hashable."""

    def __init__(self, tree: SceneTree) -> None:
        self.tree, self.budget = tree, Budget()
        self.tick = -1
        self.serials = count()
        self.navigators: WeakValueDictionary[int, Navigator] = WeakValueDictionary()
        """By the id of the pawn."""
        self.atlases: list[tuple[object, Atlas]] = []
        self._terrains: list[tuple[object, Terrain]] = []
        self._repertoires: list[tuple[object, Repertoire]] = []
        self._gravities: list[tuple[object, bool]] = []
        self._sketch: Sketch | None = None
        tree.timers_stepped.connect(self._draw)
        tree.physics_stepped.connect(self._end_tick)

    def begin_tick(self) -> None:
        """The first pawn to think in a tick calls this, so that platforms are seen where the pawns will meet them."""
        self.tick = self.tree.physics_frames
        for _, terrain in self._terrains:
            terrain.stand_in.watch()
        if self._terrains:  # each in its turn, so that many kinds of pawn cost no more than one
            self._terrains[self.tick % len(self._terrains)][1].poll()
        if self.atlases:
            self.atlases[self.tick % len(self.atlases)][1].graph.walks.poll()
        for _, atlas in self.atlases:
            atlas.watch()
        self.budget.begin_thoughts()

    def atlas_for(self, pawn: Any, sprint: bool, safety: Safety | None) -> Atlas:
        movement = pawn.movement
        tuning = type(movement), getattr(movement, "__dict__", movement), pawn.input_type, self.tree.ticks_per_second
        if (has_gravity := _find(self._gravities, tuning)) is None:
            has_gravity = falls(movement, pawn.input_type, 1 / self.tree.ticks_per_second)
            self._gravities.append((tuning, has_gravity))
        terrain = self._terrain_for(pawn, has_gravity)
        if (repertoire := _find(self._repertoires, (terrain, tuning, sprint))) is None:
            repertoire = Repertoire(Handling(movement, pawn.input_type, sprint, terrain.stand_in))
            self.budget.start(_study(repertoire))
            self._repertoires.append(((terrain, tuning, sprint), repertoire))
        key = repertoire, safety and safety.key
        if (atlas := _find(self.atlases, key)) is None:
            atlas = Atlas(Graph(terrain, repertoire, None if safety is None else safety.for_graph(terrain.stand_in)))
            self.atlases.append((key, atlas))
        self.budget.spent += 60
        return atlas  # type: ignore[no-any-return]

    def _terrain_for(self, pawn: Any, has_gravity: bool) -> Terrain:
        kind = stand_in_type(pawn)
        key = kind, self.tree.ticks_per_second, kind.key_of(pawn, has_gravity)
        if (terrain := _find(self._terrains, key)) is None:
            terrain = Terrain(kind(pawn, has_gravity, self.budget))
            self._terrains.append((key, terrain))
            self.budget.spent += 300
            self.tree._fw_ballast += LARGE_TREE
        return terrain  # type: ignore[no-any-return]

    def _end_tick(self) -> None:
        tree = self.tree
        if self.tick == tree.physics_frames:
            self.budget.end_tick()
        if not tree.physics_frames % tree.ticks_per_second and not tree.paused:
            self._let_go()

    def _draw(self) -> None:
        if self.tree.debug_navigation_hint or self._sketch is not None:
            self._sketch = self._sketch or Sketch(self)
            self._sketch.draw()

    def _let_go(self) -> None:
        since = self.tree.physics_frames - _UNUSED * self.tree.ticks_per_second
        for _, atlas in self.atlases:
            if atlas.used_at < since:
                atlas.graph.terrain.listeners.remove(atlas.graph.level_changed)
                atlas.is_retired = True
        self.atlases = [(key, atlas) for key, atlas in self.atlases if not atlas.is_retired]
        graphs = [atlas.graph for _, atlas in self.atlases]
        self._terrains = [each for each in self._terrains if each[1].listeners]
        self._repertoires = [each for each in self._repertoires if any(g.repertoire is each[1] for g in graphs)]
        self._gravities.clear()
        self.tree._fw_ballast = sum(LARGE_TREE + _CHUNK_WEIGHT * len(each.chunks) for _, each in self._terrains)
        if not graphs:
            self.budget.jobs.clear()


def stand_in_type(pawn: Any) -> Any:
    if isinstance(pawn, Node2D):
        from framework.navigation.planning.stand_in_2d import StandIn2D

        return StandIn2D
    from framework.navigation.planning.stand_in_3d import StandIn3D

    return StandIn3D


def _find(table: list[tuple[object, Any]], key: object) -> Any:
    return next((value for each, value in table if each == key), None)


def _study(repertoire: Repertoire) -> Job[None]:
    try:
        yield from repertoire.handling.measure()
        if repertoire.handling.stand_in.has_gravity and repertoire.handling.ground.top_speed:
            yield from repertoire.discover()
    finally:
        repertoire.is_ready = True
