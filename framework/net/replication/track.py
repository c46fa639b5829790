"""The host's record of one synchronizer, and what it accepts from the client that has authority over it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.movement import InputState
from framework.movement.fields import unpack_input
from framework.net.replication.history import History
from framework.net.replication.network_input import MAX_QUEUED_TICKS
from framework.net.replication.remote_driver import RemoteDriver
from framework.net.replication.rewind import Placing
from framework.net.replication.synced_state import SyncedState, assign
from framework.net.replication.values import to_plain
from framework.net.replication.view import VIEW_BYTES, View
from framework.net.session.limits import BURST_SECONDS, Allowance
from framework.net.session.messages import Kind, Refusal, encode_checked, require_tick

if TYPE_CHECKING:
    from framework.net.replication.hindsight import Hindsight
    from framework.net.replication.synchronizer import MultiplayerSynchronizer
    from framework.net.session.host import HostSession
    from framework.net.session.remote import Remote

STILL_SNAPSHOTS = 3

_CLOCK_TOLERANCE = 1.25  # a client may hurry its ticks for a while, to get back in step


class Track(SyncedState):
    """A synchronizer that clients have been told of. A change of authority starts a new one, with a new id."""

    def __init__(
        self,
        synchronizer: MultiplayerSynchronizer,
        net_id: int,
        host: HostSession,
        hindsight: Hindsight,
        former: Track | None,
    ) -> None:
        super().__init__(synchronizer)
        self.id, self._host = net_id, host
        self.authority = self.holder.get_multiplayer_authority()
        self.owner = host.members.get(self.authority)
        self.values = self.read_values()
        self.sample = self.read_sample()
        self.still_for = STILL_SNAPSHOTS
        self.is_smooth = self.pawn is not None or bool(self.interpolated)
        self.history: History | None = None
        if History.is_needed_for(self):
            self.history = History(self, self.sample, hindsight, former.history if former else None)
        rate = host.tree.ticks_per_second
        self.driver = RemoteDriver(self.pawn, rate, hindsight) if self.pawn is not None and self.owner else None
        allowances = (Allowance(rate * _CLOCK_TOLERANCE, rate * BURST_SECONDS) for _ in range(3))
        self._inputs, self._states, self._changes = allowances
        self._state_tick = -1
        self._input, self._packed = InputState(), None

    def is_outdated(self) -> bool:
        authority = self.holder.get_multiplayer_authority()
        return authority != self.authority or self._host.members.get(authority) is not self.owner

    def encode(self) -> bytes:
        path, values, sample = self.synchronizer.get_path(), [*self.values.values()], to_plain(self.read_sample())
        return encode_checked(Kind.TRACK, self.id, path, self.get_signature(), self.authority, values, sample)

    def placing_at(self, view: View, viewer: Remote) -> Placing:
        """Where that client had its nodes. It has its own pawn, and what it sends itself, in the present."""
        is_own = self.owner is viewer
        if self.history is None or (is_own and self.is_sent_by_authority):
            return []
        return self.history.placing_at(view, with_pawn=not is_own)

    def take_input(self, owner: Remote, first_tick: int, inputs: list[Any], views: bytes = b"") -> None:
        if self.driver is None:
            raise Refusal("not_authority", "input for a node that is no pawn")
        if not (0 < len(inputs) <= MAX_QUEUED_TICKS and require_tick(first_tick) and type(inputs[0]) is bytes):
            raise Refusal("malformed", "an impossible run of ticks")
        if len(views) > MAX_QUEUED_TICKS * VIEW_BYTES:
            raise Refusal("malformed", "more views than ticks")
        known = max(0, self.driver.controls.received_tick + 1 - first_tick)
        states, packed = [], None
        for each in inputs[:known]:  # None repeats the input before it
            packed = packed if each is None else each
        for each in inputs[known:]:
            packed = packed if each is None else each
            states.append(self._unpack(self.driver.pawn.input_type, packed))
        if states:
            self._charge(owner, self._inputs, len(states))
            self.driver.receive(first_tick + known, states, views)

    def take_state(self, owner: Remote, tick: int, values: dict[Any, Any], teleports: int, moving: list[Any]) -> None:
        if not self.is_sent_by_authority:
            raise Refusal("not_authority", "state that only the host may set")
        is_newest = require_tick(tick) > self._state_tick
        if not (is_newest or values):
            return
        if not owner.number:
            self._charge(owner, self._states, 1)
        elif self._changes.spend(1, self._host.now):  # reliable ones may arrive in a bunch, and credit paces them
            owner.refund()
        assign(self.properties, values, is_from_host=False)
        if is_newest:
            assign(self.interpolated, dict(enumerate(moving)), is_from_host=False)
            self._state_tick, self.synchronizer._fw_teleports = tick, teleports
        self.announce(self.synchronizer.delta_synchronized if values else self.synchronizer.synchronized)

    def _unpack(self, kind: type[InputState], packed: Any) -> InputState:
        """Most ticks have the same input as the one before."""
        if packed != self._packed or type(self._input) is not kind:
            try:
                self._input, self._packed = unpack_input(kind, packed), packed
            except (TypeError, ValueError) as error:
                raise Refusal("bad_input", str(error)) from None
        return self._input

    def _charge(self, owner: Remote, allowance: Allowance, ticks: int) -> None:
        if not allowance.spend(ticks, self._host.now):
            raise Refusal("too_many_ticks", "it has sent more ticks than time allows")
        owner.refund()  # the host chose how many nodes to give it, and each needs a message every tick
