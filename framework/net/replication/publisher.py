"""The host's half of replication: tells clients what exists and how it changes, and takes in their input."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from framework.net.replication.hindsight import Hindsight
from framework.net.replication.remote_driver import RemoteDriver
from framework.net.replication.roster import Roster
from framework.net.replication.scenes import SceneAnnouncer
from framework.net.replication.synced_state import find_changes
from framework.net.replication.synchronizer import MultiplayerSynchronizer
from framework.net.replication.track import STILL_SNAPSHOTS, Track
from framework.net.replication.values import to_plain
from framework.net.session.base import log
from framework.net.session.limits import MAX_DATAGRAM_BYTES
from framework.net.session.messages import FAULTS, Kind, Refusal, encode, encode_checked, encode_snapshot
from framework.net.session.remote import Remote
from framework.scene.tree import MAX_TICKS_PER_FRAME

if TYPE_CHECKING:
    from framework.net.session.host import HostSession
    from framework.scene import Node

_ENTRIES_PER_DATAGRAM = 32


class Publisher:
    def __init__(self, host: HostSession) -> None:
        self._host, self._tree = host, host.tree
        self._roster = roster = host.tree.service(Roster)
        self._hindsight, self._scenes = Hindsight(host), SceneAnnouncer(host)
        self.get_scene_number = self._scenes.get_number
        self._last_id = self._next_snapshot = 0
        self._tracks: dict[Node, Track] = {}
        self._by_id: dict[int, Track] = {}
        self._spawn_ids: dict[Node, int] = {}
        self._spawned: dict[int, Node] = {}
        self._untold: dict[Track, None] = {}  # those that some client has not heard of, since they could not be sent
        self._new_tracks: dict[MultiplayerSynchronizer, Track | None] = {}  # each with the one that it replaces
        self._new_spawns = dict.fromkeys(roster.spawned)
        self._failures: list[tuple[Remote, Refusal]] = []
        self._unsendable: set[int] = set()
        self.handlers: dict[Kind, Callable[..., None]] = {
            Kind.INPUT: partial(self._from_owner, Track.take_input),
            Kind.CLIENT_STATE: partial(self._from_owner, Track.take_state),
            Kind.UNUSED: self._on_unused,
        }
        self._listeners = (
            (roster.entered, self._on_entered),
            (roster.exited, self._on_exited),
            (roster.node_spawned, self._on_spawned),
            (roster.node_despawned, self._on_despawned),
        )
        for signal, listener in self._listeners:
            signal.connect(listener)
        for node in roster.nodes:
            self._on_entered(node)

    def stop(self) -> None:
        for signal, listener in self._listeners:
            signal.disconnect(listener)
        for node in list(self._tracks):
            self._on_exited(node)

    def settle(self) -> None:
        """Tells of new nodes. State goes first, so that a copy has it by its `_ready`."""
        self._scenes.get_number()
        if self._host.network.has_authority_changed:
            self._host.network.has_authority_changed = False
            for track in list(self._tracks.values()):
                if track.is_outdated():
                    self._restart(track)
        new_tracks, self._new_tracks = self._new_tracks, {}
        for synchronizer, former in new_tracks.items():
            track = Track(synchronizer, self._new_id(), self._host, self._hindsight, former)
            self._tracks[synchronizer] = self._by_id[track.id] = track
            track.root._fw.on_free(track, partial(self._on_exited, synchronizer))  # it need not be an ancestor
            self._broadcast(self._encode_track(track))
        new_spawns, self._new_spawns = self._new_spawns, {}
        for node in new_spawns:
            self._spawn_ids[node] = net_id = self._new_id()
            self._spawned[net_id], self._hindsight.births[node] = node, self._hindsight.now
            self._broadcast(self._encode_spawn(node))

    def welcome(self, remote: Remote) -> None:
        self.settle()
        self.send_changes()
        self._scenes.welcome(remote)
        messages = [*map(self._encode_track, self._tracks.values()), *map(self._encode_spawn, self._spawn_ids)]
        for data in filter(None, messages):
            remote.send(data)
        for track in self._tracks.values():
            if track.is_smooth and track.read_sample() != track.sample:  # it may move back before the next snapshot
                track.still_for = 0

    def before_flush(self) -> None:
        self.settle()
        tick = self._hindsight.now
        if tick >= self._next_snapshot and self._host.members:
            interval = self._host.snapshot_interval
            self._next_snapshot = tick - tick % interval + interval
            self.send_changes()
            for track in [each for each in self._untold if self._try(each.id, each.synchronizer, each.encode)]:
                self._restart(track)
            self._send_snapshot(tick)
            while self._failures:
                self._host.refuse(*self._failures.pop())

    def after_poll(self) -> None:
        """A long frame runs fewer ticks than it lasted, and clients have rightly sent input for all of them."""
        missed = round(self._tree.unscaled_delta * self._tree.ticks_per_second) - MAX_TICKS_PER_FRAME
        if missed > 0:
            self._hindsight.missed_ticks += missed
            for track in self._tracks.values():
                if track.driver:
                    track.driver.make_up(missed)

    def query_as_seen_by(self, remote: Remote, node: Node | None, query: Callable[[], Any]) -> Any:
        self._hindsight.births |= dict.fromkeys(self._new_spawns, self._hindsight.now + 1)
        return self._hindsight.run(remote, node, self._tracks.values(), query)

    def get_path(self, net_id: int) -> str | None:
        node = self._by_id[net_id].synchronizer if net_id in self._by_id else self._spawned.get(net_id)
        return None if node is None else node.get_path()

    def _on_unused(self, remote: Remote, net_id: int, fault: str) -> None:
        if fault not in FAULTS:
            raise Refusal("malformed", "an unknown fault")
        if path := self.get_path(net_id):
            self._host.network.note_undelivered(remote.id, path, "", fault)

    def _from_owner(self, take: Callable[..., None], remote: Remote, net_id: int, *fields: object) -> None:
        track = self._by_id.get(net_id)
        if track is None and 0 < net_id <= self._last_id:
            return  # sent before it heard that the node had gone, or changed hands
        if track is None or track.owner is not remote:
            raise Refusal("not_authority", "input or state for a node that is not its own")
        take(track, remote, *fields)

    def send_changes(self) -> None:
        for track in self._tracks.values():
            if track.properties and (values := track.read_values()) != track.values:
                self._send_values(track, find_changes(track.values, values))

    def _send_values(self, track: Track, changes: dict[int, Any]) -> None:
        """One value that cannot be sent does not hold back the others."""
        now = self._hindsight.now
        if track.history:
            track.history.note_properties()
        with suppress(TypeError, ValueError):
            self._host.broadcast(encode_checked(Kind.CHANGE, track.id, changes, now))
            track.values |= changes
            return
        for index, value in changes.items():
            fields = Kind.CHANGE, track.id, {index: value}, now
            if data := self._try(track.id, track.synchronizer, encode_checked, *fields):
                track.values[index] = value
                self._host.broadcast(data)

    def _send_snapshot(self, tick: int) -> None:
        """What moves goes out rounded and unreliably. What has stopped goes out once more, exactly, and then rests."""
        moving, steered = [], []
        self._hindsight.note_snapshot()
        for node, track in self._tracks.items():
            if not track.is_smooth:
                continue
            sample = track.read_sample()
            track.still_for = track.still_for + 1 if sample == track.sample else 0
            track.sample = sample
            if track.still_for > STILL_SNAPSHOTS and not track.driver:
                continue
            plain = to_plain(sample)
            if track.history and track.still_for <= STILL_SNAPSHOTS:
                track.history.note_sample(tick, sample, track.still_for == STILL_SNAPSHOTS)
            if track.still_for < STILL_SNAPSHOTS:
                moving.append((track, plain))
            elif track.still_for == STILL_SNAPSHOTS:
                self._broadcast(self._try(track.id, node, encode_checked, Kind.REST, track.id, tick, plain))
            if track.driver and track.owner:
                steered.append((track, track.driver, track.owner, plain[1]))
        for start in range(0, len(moving) or 1, _ENTRIES_PER_DATAGRAM):
            self._send_entries(tick, moving[start : start + _ENTRIES_PER_DATAGRAM])
        for each in steered:
            self._acknowledge(tick, *each)

    def _send_entries(self, tick: int, moving: list[tuple[Track, Any]]) -> None:
        try:
            self._host.broadcast(encode_snapshot(tick, [[track.id, plain] for track, plain in moving]), reliable=False)
        except ValueError as error:
            if len(moving) == 1:
                self._report(moving[0][0].id, moving[0][0].synchronizer, error)
            else:
                self._send_entries(tick, moving[::2])
                self._send_entries(tick, moving[1::2])

    def _acknowledge(self, tick: int, track: Track, driver: RemoteDriver, owner: Remote, state: Any) -> None:
        controls, passenger = driver.controls, driver.passenger
        if passenger.is_among_platforms:
            state = to_plain(passenger.get_state())
        ticks = tick, controls.applied_tick, controls.received_tick
        fields = track.id, *ticks, track.sample.teleports, state, passenger.describe_platform()
        # Sending it to everyone has already shown whether the state can travel.
        data = None if track.id in self._unsendable else encode(Kind.ACK, *fields)
        if data is None or len(data) > MAX_DATAGRAM_BYTES:
            data = self._try(track.id, track.synchronizer, lambda: encode_checked(Kind.ACK, *fields, reliable=False))
        if data:
            owner.send(data, reliable=False)
        if driver.shed:
            self._host.api.dropped["too_many_ticks"] += driver.shed
            driver.shed = 0
        if error := driver.failure:  # refused later, since a listener may disconnect the owner and free its nodes
            self._failures.append((owner, Refusal("bad_input", f"the pawn raised {error!r}", False, error)))
            driver.failure = None

    def _encode_track(self, track: Track) -> bytes | None:
        if (data := self._try(track.id, track.synchronizer, track.encode)) is None:
            self._untold[track] = None
        return data

    def _restart(self, track: Track) -> None:
        self._on_exited(track.synchronizer)
        self._new_tracks[track.synchronizer] = track

    def _encode_spawn(self, node: Node) -> bytes | None:
        (spawner, scene, data), net_id = self._roster.spawned[node], self._spawn_ids[node]
        if not spawner.is_inside_tree:
            self._report(net_id, node, "its spawner has gone")
            return None
        fields = net_id, spawner.node.get_path(), node.name, node.get_multiplayer_authority(), scene, data
        return self._try(net_id, node, encode_checked, Kind.SPAWN, *fields, self._hindsight.now)

    def _try(self, net_id: int, node: Node, encoder: Callable[..., bytes], *arguments: object) -> bytes | None:
        """A client can steer a value to NaN or to a great size, and that must not stop the host."""
        try:
            return encoder(*arguments)
        except ValueError as error:
            self._report(net_id, node, error)
            return None
        except TypeError as error:
            raise TypeError(f"{node!r}: {error}") from None

    def _report(self, net_id: int, node: Node, error: object) -> None:
        if net_id not in self._unsendable:
            self._unsendable.add(net_id)
            log.error("the state of %r cannot be sent: %s", node, error)

    def _broadcast(self, data: bytes | None) -> None:
        if data:
            self._host.broadcast(data)

    def _new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _on_entered(self, node: Node) -> None:
        if isinstance(node, MultiplayerSynchronizer):
            self._new_tracks[node] = None

    def _on_exited(self, node: Any) -> None:
        self._new_tracks.pop(node, None)
        if track := self._tracks.pop(node, None):
            del self._by_id[track.id]
            self._untold.pop(track, None)
            self._hindsight.platforms.remove(track)
            track.root._fw.cancel_on_free(track)
            if track.driver:
                track.driver.stop()
            self._forget(track.id)

    def _on_spawned(self, node: Node) -> None:
        self._new_spawns[node] = None

    def _on_despawned(self, node: Node) -> None:
        self._new_spawns.pop(node, None)
        self._hindsight.births.pop(node, None)
        if node in self._spawn_ids:
            self._forget(self._spawn_ids.pop(node))

    def _forget(self, net_id: int) -> None:
        self._unsendable.discard(net_id)
        self._spawned.pop(net_id, None)
        self._host.broadcast(encode(Kind.FORGET, net_id))
