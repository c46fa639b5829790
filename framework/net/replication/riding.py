"""Runs a predicted pawn among moving platforms, so that the host and its player agree on every tick.

A client shows platforms in the past. So the host puts those that are near back to where the player saw them, runs the
tick, and then brings platforms and pawn up to date together. The client does the same, for new ticks and for replays.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.net.replication.rewind import Rewind

if TYPE_CHECKING:
    from framework.control import PawnState
    from framework.net.replication.platforms import Platforms, SyncedPlatform
    from framework.net.replication.view import View
    from framework.scene.state import NodeState

# As shares of a pawn's `_fw_teleport_distance`.
_NEAR, _DROP, _NUDGE, _SETTLED, _ROUNDING = 2.0, 0.5, 1 / 8, 1e-4, 1e-9
_GAP_LEFT_PER_SECOND = 1e-5


class Footing(NamedTuple):
    """A place on or above a platform."""

    body: NodeState
    point: Any
    """In the platform's coordinates."""

    @classmethod
    def of(cls, pawn: Any, body: Any) -> Footing:
        return cls(body._fw, body.to_local(pawn.global_position))

    def locate(self) -> Any:
        """Its global position, or None if the platform has gone."""
        body: Any = self.body.node
        return body.to_global(self.point) if self.body.is_inside_tree else None


class _Mark(NamedTuple):
    """How a tick left the pawn."""

    seen: Any
    """Its position among the platforms of that tick's view."""
    position: Any
    carried: Any


class Passenger:
    def __init__(self, pawn: Any, platforms: Platforms) -> None:
        self._pawn, self._platforms = pawn, platforms
        self._view: View | None = None
        self._latest = 0.0
        self._near: list[SyncedPlatform] = []
        self._mark: _Mark | None = None
        """None while the pawn is simply where it is."""
        self._was_placed = False
        self._boarded: tuple[NodeState | None, Any] = None, None
        """What it last stood on, and where that was at first."""
        self.footing: Footing | None = None
        """On the platform that it stands on, or last jumped from."""
        self._zero = self._offset = self._gap = type(pawn.position).ZERO

    @property
    def is_needed(self) -> bool:
        """If not, the pawn's own `simulate` does the same as this one."""
        return self._mark is not None or bool(self._platforms.by_state)

    @property
    def is_among_platforms(self) -> bool:
        return self._mark is not None

    def get_position(self) -> Any:
        """Where its player has it, with whatever the game has done to it since its last tick."""
        pawn, mark = self._pawn, self._mark
        if mark is None:
            return pawn.position
        moved = pawn.position - mark.position
        unexplained = moved - (pawn._fw_carried - mark.carried)
        if unexplained.length() > _NUDGE * pawn._fw_teleport_distance:
            self.let_go()
            self._was_placed = True
            return pawn.position
        if not self._is_carried_by_others():
            moved = unexplained
        return mark.seen + moved if moved.length() > _ROUNDING * pawn._fw_teleport_distance else mark.seen

    def get_state(self) -> PawnState:
        state: PawnState = self._pawn.get_state()
        return state if self._mark is None else _moved_to(state, self.get_position())

    def set_state(self, state: PawnState, view: View | None) -> None:
        """With no view, the state is among the platforms as they are now."""
        self.let_go()
        self._latest = 0.0
        self._pawn.set_state(state)
        self._pawn._fw_board()
        if view is not None and self._platforms.by_state:
            self._view, self._mark = view, _Mark(self._pawn.position, self._pawn.position, self._pawn._fw_carried)

    def let_go(self) -> None:
        """Leaves the pawn where it is, among the platforms as they are now."""
        self._mark = self.footing = None
        self._offset = self._gap = self._zero

    def keep_up(self) -> None:
        """For a pawn whose platform has moved, and that is not about to run a tick."""
        if self.is_needed:
            self._pawn._fw_keep_up()

    def simulate(self, state: Any, delta: float, view: View | None) -> None:
        pawn = self._pawn
        if view is None:
            self.let_go()
            pawn.simulate(state, delta)
            return
        self.keep_up()
        if self._view is not None and view.tick < self._latest - 1:  # a client cannot run platforms to and fro
            view = self._view
        self._latest = max(self._latest, view.tick)
        start, before = self.get_position(), self._view if self._mark is not None and self._view else view
        self._near, self._view = self._platforms.near(pawn, _NEAR * pawn._fw_teleport_distance), view
        moving = [each for each in self._near if not each.rests_since(before)]
        entry = self._find_entry() if moving and self._mark is None else None
        self._mark, self._was_placed = None, False
        if moving or start != pawn.position:
            seen = self._simulate_rewound(state, delta, entry or start, moving, before, view)
        else:
            pawn.simulate(state, delta)
            seen, self.footing, self._offset, self._gap = pawn.position, None, self._zero, self._zero
        if self._near or self._offset:
            self._mark = _Mark(seen, pawn.position, pawn._fw_carried)

    def describe_platform(self) -> list[Any]:
        """The path and position of what it rides, if the two peers may have that in different places."""
        body = self._pawn.get_platform_body()
        if body is None or (self._mark is not None and self._is_synced(body)):
            return []
        position = self._pawn._fw_get_anchor()
        if body._fw is not self._boarded[0]:
            self._boarded = body._fw, position
        return [] if position == body.global_position == self._boarded[1] else [body.get_path(), position]

    def carry_over(self, state: PawnState, platform: list[Any]) -> PawnState:
        """The host's state, moved to the same place on this peer's copy of the platform that the host describes."""
        pawn, vector = self._pawn, type(self._zero)
        own = pawn.get_node_or_null(platform[0]) if [*map(type, platform)] == [str, vector] else None
        if own is None or type(position := getattr(own, "global_position", None)) is not vector:
            return state
        if position == platform[1]:
            return state
        to_parent = pawn.transform * pawn.global_transform.affine_inverse()
        return _moved_to(state, pawn._fw_pose_in(state)[0] + (to_parent * position - to_parent * platform[1]))

    def _simulate_rewound(
        self, state: Any, delta: float, start: Any, moving: list[SyncedPlatform], before: View, view: View
    ) -> Any:
        """`start` is a position or a footing. Returns where the tick ended, in its view."""
        pawn, last = self._pawn, self.footing
        with Rewind(pawn.get_tree()) as rewind:
            rewind.place([each for platform in moving for each in platform.placing_at(view, earlier=1.0)])
            proxies = [each for platform in moving for each in platform.begin_measuring(rewind)]
            rewind.place([each for platform in moving for each in platform.placing_at(before)])
            if isinstance(start, Footing):
                pawn.global_position, last = start.locate(), start
            else:
                pawn.position = start
            pawn._fw_board()
            rewind.let_move(pawn)
            rewind.place([each for platform in moving for each in platform.placing_at(view)])
            for proxy in proxies:
                proxy.locate()
                proxy.platform.measure(proxy, delta)
            pawn.simulate(state, delta)
            seen, self.footing = pawn.position, self._find_footing()
            if self.footing is not None:  # otherwise it is shown ahead of whatever is about to push it
                rewind.let_move(None)
        if pawn.is_inside_tree():
            self._bring_up_to_date(last, delta)
        return seen

    def _bring_up_to_date(self, last: Footing | None, delta: float) -> None:
        """It goes along with its platform. The gap that getting on or off would leave is closed gradually."""
        pawn, footing, unit = self._pawn, self.footing, self._pawn._fw_teleport_distance
        offset = self._zero if footing is None else footing.locate() - pawn.global_position
        if (footing and footing.body) is not (last and last.body) and pawn.multiplayer.is_server():
            self._gap = self._offset - offset
        self._gap *= _GAP_LEFT_PER_SECOND ** abs(delta) * (self._gap.length() > _SETTLED * unit)
        self._offset = self._gap + (offset if offset.length() > _ROUNDING * unit else self._zero)
        pawn._fw_shift(self._offset)

    def _find_entry(self) -> Footing | None:
        """Its place on the platform that it stands on or, if the game has just put it here, is above."""
        pawn, body = self._pawn, self._pawn.get_platform_body()
        if self._was_placed:
            hit = pawn.move_and_collide(pawn.up_direction * (-_DROP * pawn._fw_teleport_distance), test_only=True)
            body = hit and hit.get_collider()
        return Footing.of(pawn, body) if body is not None and self._is_synced(body) else None

    def _find_footing(self) -> Footing | None:
        pawn, body = self._pawn, self._pawn.get_platform_body()
        if body is None and not pawn.is_on_floor() and self.footing and self.footing.body.is_inside_tree:
            body = self.footing.body.node
        return Footing.of(pawn, body) if body is not None and self._is_synced(body) else None

    def _is_synced(self, body: Any) -> bool:
        return any(body._fw in each.bodies for each in self._near)

    def _is_carried_by_others(self) -> bool:
        """By what no tick puts back in time, such as another pawn, so that the move counts."""
        if (body := self._pawn.get_platform_body()) is not None:
            return not self._is_synced(body)
        return self._view is None or all(each.rests_since(self._view) for each in self._near)


def _moved_to(state: PawnState, position: Any) -> PawnState:
    return state._replace(body=state.body._replace(**dict(zip("xyz", position, strict=False))))
