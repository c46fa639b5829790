"""A client's half of replication. It keeps what the host has said, so nodes that arrive late are still filled in."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from framework.core import UnknownNameError
from framework.net.replication.hindsight import MOST_PAWN_TICKS, PAWN_TICK
from framework.net.replication.prediction import Verdict
from framework.net.replication.presenter import Presenter
from framework.net.replication.replica import ReceivedState, Replica
from framework.net.replication.roster import CUSTOM, Roster
from framework.net.replication.scenes import SceneFollower
from framework.net.replication.spawner import MultiplayerSpawner
from framework.net.replication.synchronizer import MultiplayerSynchronizer
from framework.net.session.limits import MAX_MESSAGE_BYTES, MAX_REPLICATED
from framework.net.session.link import DisconnectReason
from framework.net.session.messages import Kind, Refusal, decode_snapshot, encode, require_tick
from framework.net.session.packing import DecodeError
from framework.net.session.remote import Remote
from framework.scene.multiplayer import SERVER_ID

if TYPE_CHECKING:
    from framework.net.session.client import ClientSession
    from framework.scene import Node
    from framework.scene.state import NodeState


_MISFIT_SECONDS = 2
_RECENT_SNAPSHOTS = 8


@dataclass(eq=False)
class _Spawn:
    id: int
    spawner_path: str
    name: str
    authority: int
    scene: int
    data: Any
    made: tuple[MultiplayerSpawner, NodeState] | None = None  # a state does not keep a freed node alive


class Subscriber:
    def __init__(self, client: ClientSession) -> None:
        self._client, self._tree = client, client.tree
        self._presenter, scenes = Presenter(client), SceneFollower(client)
        self.get_scene_number = scenes.get_number
        self.handlers: dict[Kind, Callable[..., None]] = {
            Kind.SCENE: scenes.follow,
            Kind.SPAWN: self._on_spawn,
            Kind.TRACK: self._on_track,
            Kind.FORGET: self._on_forget,
            Kind.CHANGE: self._on_change,
            Kind.REST: self._on_rest,
            Kind.SNAPSHOT: self._on_snapshot,
            Kind.ACK: self._on_ack,
        }
        self._spawns: dict[int, _Spawn] = {}
        self._spawns_by_path: dict[str, dict[_Spawn, None]] = {}
        self._received: dict[int, ReceivedState] = {}
        self._by_path: dict[str, ReceivedState] = {}
        self._by_node: dict[Node, ReceivedState] = {}
        self._recent = deque[tuple[int, dict[int, Any]]](maxlen=_RECENT_SNAPSHOTS)  # they may overtake a new node
        self._own: dict[int, Replica] = {}
        self._unsettled: dict[Node, None] = {}
        self._misfits: dict[ReceivedState | _Spawn, tuple[Node, float]] = {}
        self._unplaced: dict[int, float] = {}  # since when each id has had no spawner or synchronizer here
        self._patience = 0  # until something has gone, no change of scene can explain a misfit
        self._roster = client.tree.service(Roster)
        self._roster.entered.connect(self._on_entered)
        self._roster.exited.connect(self._on_exited)
        for node in list(self._roster.spawned):  # from when it was its own server
            node.queue_free()

    def stop(self) -> None:
        self._presenter.stop()
        self._roster.entered.disconnect(self._on_entered)
        self._roster.exited.disconnect(self._on_exited)
        for received in list(self._by_node.values()):
            self._unbind(received)
        for spawn in self._spawns.values():
            self._unmake(spawn)

    def welcome(self, remote: Remote) -> None:
        self._presenter.start()

    def settle(self) -> None:
        """Fills in the spawners and synchronizers that have entered the tree since the host spoke of them."""
        waiting, self._unsettled = self._unsettled, {}
        for node in filter(self._roster.nodes.__contains__, waiting):
            if not self._client.is_open:
                return
            path = node.get_path()
            if isinstance(node, MultiplayerSpawner):
                for spawn in list(self._spawns_by_path.get(path, ())):
                    self._place(spawn.id, partial(self._make, spawn, node))
            elif isinstance(node, MultiplayerSynchronizer) and (received := self._by_path.get(path)):
                self._place(received.id, partial(self._bind, received, node))

    def after_poll(self) -> None:
        self.get_scene_number()
        self.settle()
        if self._unplaced:
            self._report_unplaced()
        if self._misfits and self._is_another_version():
            self._client.fail(DisconnectReason.VERSION_MISMATCH)
            return
        self._presenter.begin_frame()

    def before_flush(self) -> None:
        """Sends the input and the state that this peer has authority over."""
        for net_id, replica in self._own.items():
            if replica.predictor and (data := replica.predictor.encode_input(net_id)):
                self._client.send_to_host(data, reliable=False)
        self._send_states(self._tree.physics_frames)

    def send_changes(self) -> None:
        self._send_states(self._tree.physics_frames + 1)

    def get_path(self, net_id: int) -> str | None:
        return received.path if (received := self._received.get(net_id)) else None

    def get_seen(self) -> bytes:
        if (view := self._presenter.view) is None:
            return b""
        pawns = [(net_id, each.predictor.last_tick) for net_id, each in self._own.items() if each.predictor]
        return view.pack() + b"".join(PAWN_TICK.pack(a % 2**32, b % 2**32) for a, b in pawns[:MOST_PAWN_TICKS])

    def _send_states(self, tick: int) -> None:
        is_queue_long = self._client.get_backlog(SERVER_ID) > MAX_MESSAGE_BYTES
        for net_id, replica in self._own.items():
            for message in replica.sender.encode(net_id, tick, is_queue_long) if replica.sender else ():
                self._client.send_to_host(*message)

    def _report_unplaced(self) -> None:
        """What has found no node for as long as the timeout is still kept, but the host is told."""
        due = self._client.now - self._client.api.timeout
        for net_id in list(takewhile(lambda each: self._unplaced[each] < due, self._unplaced)):
            del self._unplaced[net_id]
            self._client.send_to_host(encode(Kind.UNUSED, net_id, "unknown_node"), reliable=True)

    def _place(self, net_id: int, action: Callable[[], None]) -> None:
        """Uses a spawn or a state that was kept for later, and so has had its receipt."""
        self._unplaced.pop(net_id, None)
        try:
            action()
        except Refusal as refusal:
            self._client.send_to_host(encode(Kind.UNUSED, net_id, refusal.fault), reliable=True)
            if self._client.is_open:
                self._client.refuse(self._client.members[SERVER_ID], refusal)

    def _is_another_version(self) -> bool:
        """While peers change scenes, one path may briefly name different nodes. Only a lasting misfit counts."""
        self._misfits = {key: misfit for key, misfit in self._misfits.items() if misfit[0] in self._roster.nodes}
        return any(self._client.now - since >= self._patience for _, since in self._misfits.values())

    def _on_spawn(
        self, _: Remote, net_id: int, path: str, name: str, authority: int, scene: int, data: Any, tick: int
    ) -> None:
        self._require_new(net_id, authority)
        self._presenter.told = tick
        if name in ("", ".", "..") or "/" in name:
            raise Refusal("malformed", "an impossible name for a node")
        spawn = self._spawns[net_id] = _Spawn(net_id, path, name, authority, scene, data)
        self._spawns_by_path.setdefault(path, {})[spawn] = None
        if isinstance(spawner := self._find(path), MultiplayerSpawner):
            self._make(spawn, spawner)
        else:
            self._unplaced[net_id] = self._client.now

    def _on_track(
        self, _: Remote, net_id: int, path: str, signature: int, authority: int, values: list[Any], sample: list[Any]
    ) -> None:
        self._require_new(net_id, authority)
        received = ReceivedState(net_id, path, signature, authority, dict(enumerate(values)), sample)
        self._received[net_id] = self._by_path[path] = received
        if isinstance(synchronizer := self._find(path), MultiplayerSynchronizer):
            self._bind(received, synchronizer)
        else:
            self._unplaced[net_id] = self._client.now

    def _on_forget(self, _: Remote, net_id: int) -> None:
        self._patience = _MISFIT_SECONDS
        self._unplaced.pop(net_id, None)
        if received := self._received.pop(net_id, None):
            self._misfits.pop(received, None)
            self._unbind(received)
            if self._by_path.get(received.path) is received:
                del self._by_path[received.path]
        elif spawn := self._spawns.pop(net_id, None):
            self._misfits.pop(spawn, None)
            siblings = self._spawns_by_path[spawn.spawner_path]
            del siblings[spawn]
            if not siblings:
                del self._spawns_by_path[spawn.spawner_path]
            self._unmake(spawn, at_once=True)

    def _on_change(self, _: Remote, net_id: int, values: dict[Any, Any], tick: int) -> None:
        self._presenter.told = tick
        if received := self._received.get(net_id):
            if not values.keys() <= received.values.keys():
                raise Refusal("malformed", "a property that does not exist")
            received.values |= values
            if received.replica:
                received.replica.set_values(values)

    def _on_rest(self, _: Remote, net_id: int, tick: int, sample: list[Any]) -> None:
        self._take_sample(net_id, require_tick(tick), sample, is_rest=True)

    def _on_snapshot(self, _: Remote, tick: int, compressed: bytes) -> None:
        try:
            entries = decode_snapshot(compressed)
        except DecodeError as error:
            raise Refusal("malformed", str(error)) from None
        self._presenter.take_snapshot(require_tick(tick))
        self._recent.append((tick, dict(entries)))
        for net_id, sample in entries:
            self._take_sample(net_id, tick, sample, is_rest=False)

    def _on_ack(
        self,
        _: Remote,
        net_id: int,
        tick: int,
        applied: int,
        arrived: int,
        teleports: int,
        state: list[Any],
        platform: list[Any],
    ) -> None:
        if (replica := self._own.get(net_id)) and replica.predictor:
            verdict = Verdict(applied, teleports, replica.read_pawn_state(state), platform)
            replica.predictor.acknowledge(tick, arrived, verdict)

    def _take_sample(self, net_id: int, tick: int, plain: list[Any], is_rest: bool) -> None:
        if received := self._received.get(net_id):
            if tick > received.sample_tick:
                received.sample_tick, received.sample = tick, plain
            if (replica := received.replica) and replica.interpolator:
                self._presenter.take_sample(replica.interpolator, tick, replica.read(plain), is_rest)
                replica.announce(replica.synchronizer.synchronized)

    def _require_new(self, net_id: int, authority: int) -> None:
        if net_id in self._received or net_id in self._spawns or authority < SERVER_ID:
            raise Refusal("malformed", "an id that is in use, or an impossible authority")
        if len(self._received) + len(self._spawns) >= MAX_REPLICATED:
            raise Refusal("oversized", f"more than {MAX_REPLICATED} spawned nodes and synchronizers")

    def _find(self, path: str) -> Node | None:
        node: Node | None = self._tree.root.get_node_or_null(path)
        return node if node in self._roster.nodes else None

    def _on_entered(self, node: Node) -> None:
        """Its parent's `_ready` has yet to run, and may finish building it or reset it, so `settle` does the work."""
        self._unsettled[node] = None
        if isinstance(node, MultiplayerSynchronizer) and (received := self._by_path.get(node.get_path())):
            with suppress(AttributeError, UnknownNameError, Refusal):
                Replica(node).preview(received)

    def _on_exited(self, node: Node) -> None:
        self._patience = _MISFIT_SECONDS
        if node in self._by_node:
            self._unbind(self._by_node[node])
        elif isinstance(node, MultiplayerSpawner):
            for spawn in self._spawns.values():
                if spawn.made and spawn.made[0] is node:
                    self._unmake(spawn)

    def _bind(self, received: ReceivedState, synchronizer: MultiplayerSynchronizer) -> None:
        self._unbind(self._by_node.get(synchronizer, received))
        self._unbind(received)
        replica = Replica(synchronizer)
        if replica.get_signature() != received.signature:
            self._misfits[received] = synchronizer, self._client.now
            return
        replica.start(received, self._presenter)
        self._presenter.add(replica)
        received.replica, self._by_node[synchronizer] = replica, received
        replica.root._fw.on_free(replica, partial(self._unbind, received))  # it need not be an ancestor
        if replica.predictor or replica.sender:
            self._own[received.id] = replica
        for tick, samples in self._recent:
            if received.id in samples and replica.interpolator:
                self._presenter.take_sample(replica.interpolator, tick, replica.read(samples[received.id]), False)
        replica.set_values(received.values)

    def _unbind(self, received: ReceivedState) -> None:
        if replica := received.replica:
            replica.root._fw.cancel_on_free(replica)
            received.replica = None
            del self._by_node[replica.synchronizer]
            self._presenter.remove(replica)
            self._own.pop(received.id, None)
            replica.stop(received)

    def _make(self, spawn: _Spawn, spawner: MultiplayerSpawner) -> None:
        is_known = spawner.spawn_function if spawn.scene == CUSTOM else 0 <= spawn.scene < len(spawner.spawnable_scenes)
        if not is_known:
            self._misfits[spawn] = spawner, self._client.now
            return
        if spawn.made or not self._client.is_open:
            return
        if spawner._fw_is_full():
            raise Refusal("oversized", f"more nodes than the spawn_limit of {spawner.get_path()}")
        parent, node = spawner.get_node(spawner.spawn_path), spawner._fw_build(spawn.scene, spawn.data)
        namesake = parent.get_node_or_null(spawn.name)
        if namesake is not None and namesake.name == spawn.name:  # paths must match the host's
            namesake.name = f"{spawn.name}_local"
        node.name, spawn.made = spawn.name, (spawner, node._fw)
        if node.get_multiplayer_authority() != spawn.authority:
            node.set_multiplayer_authority(spawn.authority)
        spawner._fw_enrol(node, spawn.scene, spawn.data)
        parent.add_child(node)
        self.settle()
        spawner.spawned.emit(node)

    def _unmake(self, spawn: _Spawn, at_once: bool = False) -> None:
        if spawn.made:
            (spawner, copy), spawn.made = spawn.made, None
            if not copy.is_freed:
                spawner.despawned.emit(node := copy.node)
                (node.free if at_once else node.queue_free)()
