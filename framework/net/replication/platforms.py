"""The solid bodies that synchronizers move, and where each has lately been."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from framework.canvas.remote_transform import RemoteTransform2D
from framework.net.replication.rewind import Placing, Rewind, find_placing
from framework.physics import StaticBody2D
from framework.physics.platform import PlatformProxy
from framework.physics.tile_body import TileBody
from framework.physics.tile_proxy import TileProxy
from framework.spatial import StaticBody3D

if TYPE_CHECKING:
    from framework.control import Pawn
    from framework.net.replication.synced_state import SyncedState
    from framework.net.replication.timeline import Timeline
    from framework.net.replication.view import View
    from framework.scene import Node, SceneTree
    from framework.scene.state import NodeState

Box = tuple[tuple[float, ...], tuple[float, ...]]
"""The lowest and the highest coordinates."""

_NOWHERE: Box = (inf,) * 3, (-inf,) * 3
_TICKS_PER_SURVEY = 4


class SyncedPlatform:
    """The bodies that one synchronizer moves."""

    def __init__(self, state: SyncedState, timeline: Timeline, bodies: list[NodeState]) -> None:
        self.state, self.bodies, self._timeline = state, bodies, timeline
        self.layers = 0
        self._recent = self._older = self._swept = _NOWHERE

    def placing_at(self, view: View, earlier: float = 0.0) -> Placing:
        return find_placing(self.state.interpolated, *self._timeline.blend_at(view, earlier))

    def rests_since(self, view: View) -> bool:
        """Whether it is where it was in that view, and has been all along."""
        return self._timeline.rests_since(view.start) and all(slot.read() == at for slot, at in self.placing_at(view))

    def is_near(self, point: Sequence[float], reach: float) -> bool:
        """Whether it has lately been within reach of a point."""
        return all(low - reach < at < high + reach for at, low, high in zip(point, *self._swept, strict=False))

    def survey(self, forgets: bool) -> None:
        """Notes where it is. Where it was is forgotten at the second `forgets` from now."""
        if forgets:
            self._older, self._recent = self._recent, _NOWHERE
        self.layers = 0
        for body in self._nodes():
            for layer, bounds in _solids_of(body):
                half = len(bounds) // 2
                self._recent, self.layers = _merged(self._recent, (bounds[:half], bounds[half:])), self.layers | layer
        self._swept = _merged(self._recent, self._older)

    def begin_measuring(self, rewind: Rewind) -> list[Any]:
        """Returns the proxies that know their speed. Each will measure it from here, until the rewind ends."""
        proxies = [each for body in self._nodes() for each in _proxies_of(body)]
        proxies = [each for each in proxies if isinstance(each, PlatformProxy | TileProxy)]
        for proxy in proxies:
            rewind.callback(proxy.platform.set_measures, proxy.platform.get_measures())
            proxy.locate()
            proxy.platform.measured_from = proxy.x, proxy.y, proxy.basis
        return proxies

    def _nodes(self) -> list[Node]:
        return [each.node for each in self.bodies if each.is_inside_tree]


class Platforms:
    """All of a session's."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self.by_state: dict[SyncedState, SyncedPlatform] = {}
        self._next_survey = self._next_forgetting = 0

    def add(self, state: SyncedState, timeline: Timeline) -> bool:
        """Returns whether it moves anything that a pawn could stand on."""
        moved = {slot.holder: None for slot in state.interpolated if slot.is_placing}
        if state.pawn is None and (bodies := [each._fw for holder in moved for each in _bodies_below(holder.node)]):
            self.by_state[state], self._next_survey = SyncedPlatform(state, timeline, bodies), 0
        return state in self.by_state

    def remove(self, state: SyncedState) -> None:
        self.by_state.pop(state, None)

    def near(self, pawn: Any, reach: float) -> list[SyncedPlatform]:
        """Those that a pawn could touch, now or in a client's view. One that its own player moves is in no past."""
        if self._tree.physics_frames >= self._next_survey:
            self._survey()
        point, mask = tuple(pawn.global_position), pawn.collision_mask
        near = (each for each in self.by_state.values() if each.layers & mask and each.is_near(point, reach))
        return [each for each in near if not _is_moved_by_player_of(pawn, each.state)]

    def _survey(self) -> None:
        tree, now = self._tree, self._tree.physics_frames
        self._next_survey = now + _TICKS_PER_SURVEY
        if forgets := now >= self._next_forgetting:
            self._next_forgetting = now + round(max(tree.multiplayer.max_rewind, 1.0) * tree.ticks_per_second)
        for each in self.by_state.values():
            each.survey(forgets)


def _is_moved_by_player_of(pawn: Pawn, state: SyncedState) -> bool:
    return state.is_sent_by_authority and state.holder.get_multiplayer_authority() == pawn.get_multiplayer_authority()


def _bodies_below(root: Node, follows_remotes: bool = True) -> Iterator[Node]:
    for node in root.walk():
        if isinstance(node, StaticBody2D | TileBody | StaticBody3D):
            yield node
        elif isinstance(node, RemoteTransform2D) and follows_remotes and (target := node._fw_find_target()):
            yield from _bodies_below(target.node, follows_remotes=False)


def _proxies_of(body: Any) -> Sequence[Any]:
    if isinstance(body, StaticBody3D):
        return ()
    return body._fw_proxies if isinstance(body, TileBody) else (body._fw_physics_proxy,)


def _solids_of(body: Any) -> Iterator[tuple[int, tuple[float, ...]]]:
    """Layers and bounds."""
    if isinstance(body, StaticBody3D):
        body.get_world_3d().space.grids()
        yield from ((body.collision_layer, shape._fw_bounds) for shape in body._fw_placed_shapes)
    for proxy in _proxies_of(body):
        proxy.settle()
        yield proxy.layer, proxy.bounds()


def _merged(first: Box, second: Box) -> Box:
    return tuple(map(min, first[0], second[0])), tuple(map(max, first[1], second[1]))
