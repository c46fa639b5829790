"""The host's record of one synchronizer, and what it accepts from the client that has authority over it."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from framework.movement.fields import unpack_input
from framework.net.replication.network_input import MAX_QUEUED_TICKS, RemoteDriver
from framework.net.replication.rewind import Placing, find_placing, select_placing
from framework.net.replication.synced_state import Sample, Slot, SyncedState, assign
from framework.net.replication.timeline import Timeline
from framework.net.replication.values import from_plain, to_plain
from framework.net.replication.view import VIEW_BYTES, View
from framework.net.session.limits import BURST_SECONDS, Allowance
from framework.net.session.messages import Kind, Refusal, encode_checked, require_tick
from framework.net.session.packing import pack, unpack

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
        self.id, self._host, self._hindsight = net_id, host, hindsight
        self.authority = self.holder.get_multiplayer_authority()
        self.owner = host.members.get(self.authority)
        self.values = self.read_values()
        self.sample = self.read_sample()
        self.still_for = STILL_SNAPSHOTS
        self.is_smooth = self.pawn is not None or bool(self.interpolated)
        self._signature = self.get_signature()
        former = former if former and former._signature == self._signature else None
        self.timeline: Timeline = former.timeline if former else Timeline(self.sample)
        if former:
            self.timeline.add(hindsight.now, self.sample, True, hindsight.keep)
        self._is_placed = self.pawn is not None or any(slot.is_placing for slot in self.interpolated)
        self._is_platform = hindsight.platforms.add(self, self.timeline)
        self._pose = [] if self.pawn is None else [Slot(self.pawn, name) for name in self.pawn._fw_pose_names]
        self._steps: Timeline | None = former._steps if former else None
        """The values of its `properties` that place a node, if there are any. Clients show those as they arrive."""
        self._stepped = {index: slot for index, slot in enumerate(self.properties) if slot.is_placing}
        if self._stepped and self._steps is None:
            self._steps = Timeline(self._read_step())
        rate = host.tree.ticks_per_second
        self.driver = RemoteDriver(self.pawn, rate, hindsight) if self.pawn is not None and self.owner else None
        allowances = (Allowance(rate * _CLOCK_TOLERANCE, rate * BURST_SECONDS) for _ in range(3))
        self._inputs, self._states, self._changes = allowances
        self._state_tick = -1

    def is_outdated(self) -> bool:
        authority = self.holder.get_multiplayer_authority()
        return authority != self.authority or self._host.members.get(authority) is not self.owner

    def encode(self) -> bytes:
        path, values, sample = self.synchronizer.get_path(), [*self.values.values()], to_plain(self.read_sample())
        return encode_checked(Kind.TRACK, self.id, path, self._signature, self.authority, values, sample)

    def note_sample(self, tick: int) -> None:
        """Remembers what is being sent, to look back to."""
        sample, is_rest = self.sample, self.still_for == STILL_SNAPSHOTS
        if self._is_platform and not is_rest:  # a prediction is exact only on the very numbers that the client gets
            with suppress(TypeError, ValueError):
                sample = from_plain(sample, unpack(pack(to_plain(sample), compact=True)))
        if self._is_placed:
            self.timeline.add(tick, sample, is_rest, self._hindsight.keep)

    def note_values(self) -> None:
        if self._steps is not None:
            self._steps.add(self._hindsight.now, self._read_step(), True, self._hindsight.keep)

    def placing_at(self, view: View, viewer: Remote) -> Placing:
        """Where that client had its nodes. It has its own pawn, and what it sends itself, in the present."""
        is_own = self.owner is viewer
        if is_own and self.is_sent_by_authority:
            return []
        placing = find_placing(self, self.timeline, view) if self._is_placed else []
        if self.pawn is not None and not is_own:
            start, end, weight = self.timeline.blend_at(view)
            poses = zip(self._pose, *(self.pawn._fw_pose_in(each.pawn_state) for each in (start, end)), strict=True)
            placing = [(slot, slot.blend(a, b, weight)) for slot, a, b in poses] + placing
        if self._steps is not None:
            placing += select_placing(self._stepped.values(), self._steps.at(view.told))
        return placing

    def take_input(self, owner: Remote, first_tick: int, inputs: list[Any], views: bytes = b"") -> None:
        if self.driver is None:
            raise Refusal("not_authority", "input for a node that is no pawn")
        if not (0 < len(inputs) <= MAX_QUEUED_TICKS and require_tick(first_tick) and type(inputs[0]) is bytes):
            raise Refusal("malformed", "an impossible run of ticks")
        if len(views) % VIEW_BYTES:
            raise Refusal("malformed", "a part of a view")
        known = max(0, self.driver.controls.received_tick + 1 - first_tick)
        states, packed, state = [], b"", None
        for index, each in enumerate(inputs):
            if each is not None:  # None repeats the input before it
                packed, state = each, None
            if index >= known:
                try:
                    state = state or unpack_input(self.driver.pawn.input_type, packed)
                except (TypeError, ValueError) as error:
                    raise Refusal("bad_input", str(error)) from None
                states.append(state)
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

    def _read_step(self) -> Sample:
        return Sample(0, None, tuple([slot.read() for slot in self._stepped.values()]))

    def _charge(self, owner: Remote, allowance: Allowance, ticks: int) -> None:
        if not allowance.spend(ticks, self._host.now):
            raise Refusal("too_many_ticks", "it has sent more ticks than time allows")
        owner.refund()  # the host chose how many nodes to give it, and each needs a message every tick
