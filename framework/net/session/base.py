"""What a host and a client both do: poll, decode, refuse, keep alive and close."""

from __future__ import annotations

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from framework.core.terminal import get_logger
from framework.net.session import limits
from framework.net.session.departures import Departures, warn_at_exit
from framework.net.session.link import DisconnectReason, ITransport, Link, LinkEvent, Opened, Received
from framework.net.session.messages import PROTOCOL_VERSION, Kind, Refusal, decode, encode, encode_checked, is_call
from framework.net.session.packing import DecodeError
from framework.net.session.remote import Remote
from framework.scene.multiplayer import SERVER_ID, NetworkState

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.remote import RemoteMethod

log = get_logger("framework.net")

Result = TypeVar("Result")

_FINISH_PAUSE = 0.005
_REPLICATED = (Kind.SPAWN, Kind.TRACK, Kind.CHANGE, Kind.REST, Kind.CLIENT_STATE)


class IReplication(Protocol):
    """The half of replication that rides on a host's session, or on a client's."""

    handlers: dict[Kind, Callable[..., None]]

    def welcome(self, remote: Remote) -> None:
        """A client has been let in. `remote` is the other end."""

    def settle(self) -> None:
        """Catches up with the nodes that have entered the tree, since a call may be to one of them."""

    def after_poll(self) -> None: ...

    def before_flush(self) -> None: ...

    def send_changes(self) -> None:
        """Sends the properties that have changed, without waiting for their turn."""

    def get_path(self, net_id: int) -> str | None:
        """That of a spawned node or a synchronizer, unless it has gone."""

    def get_scene_number(self) -> int:
        """The host's number for this tree's current scene, or 0."""

    def stop(self) -> None: ...


class Session(ABC):
    """A tree's time on a network. It polls as each frame starts, and sends as it ends."""

    _replication: IReplication

    def __init__(self, tree: SceneTree, peer: ITransport, unique_id: int) -> None:
        self.tree, self.peer, self.api = tree, peer, tree.multiplayer
        self.now = tree.unscaled_time
        self.is_open = True
        self.is_finished = False
        """Whether it has closed, and has no more calls to send."""
        self.remotes: dict[Link, Remote] = {}
        self.members: dict[int, Remote] = {}
        self.handlers: dict[Kind, Callable[..., None]] = {
            Kind.PING: lambda remote, token: remote.send(encode(Kind.PONG, token[:8])),
            Kind.PONG: lambda remote, token: remote.take_pong(token, self.now),
            Kind.RECEIPT: self._on_receipt,
        }
        self._control_handlers = dict(self.handlers)
        self._departures = Departures(self._report_lost)
        self._unreliable_calls = 0
        self._held: list[LinkEvent] = []
        self.network = tree.service(NetworkState)
        self.network.session, self.network.unique_id = self, unique_id

    def start(self, replication: IReplication) -> None:
        self._replication = replication
        self.handlers |= replication.handlers
        self.tree.frame_started.connect(self._poll)
        self.tree.frame_pre_draw.connect(self._flush)
        warn_at_exit(self)

    @abstractmethod
    def send_call(self, target: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]) -> None: ...

    @abstractmethod
    def disconnect_peer(self, peer_id: int) -> None: ...

    @abstractmethod
    def hang_up(self, remote: Remote, reason: DisconnectReason) -> None:
        """Ends one link, whichever side wanted that."""

    @abstractmethod
    def _greet(self, link: Link) -> None: ...

    @abstractmethod
    def _handle(self, remote: Remote, data: bytes) -> None: ...

    @abstractmethod
    def _after_poll(self) -> None: ...

    def end(self, reason: DisconnectReason = DisconnectReason.CLOSED) -> None:
        """Makes the tree its own server again. Later frames send what calls are left, and then the goodbye."""
        if not self.is_open:
            return
        if reason is DisconnectReason.CLOSED:
            self._send_last_changes()
        self.is_open = False
        self.network.session = None
        self.network.closing[self] = None
        for remote in self.remotes.values():
            self._departures.add(remote, reason, self.now)
        self.remotes.clear()
        self.members.clear()
        self._replication.stop()
        self._flush()
        for peer_id in self.api.get_peers():  # while a client still knows that it is one
            self.note_departure(peer_id)
        if self.network.session is None:
            self.network.unique_id = SERVER_ID

    def wind_down(self) -> None:
        self._send_last_changes()
        for peer_id in self.api.get_peers():
            self.note_departure(peer_id)

    def finish(self) -> None:
        """For a tree that will run no more frames: waits in real time, up to the timeout, for its last calls to go."""
        began, start = time.monotonic(), self.now
        while not self.is_finished and self.now - start < self.api.timeout:
            time.sleep(_FINISH_PAUSE)
            self.now = start + time.monotonic() - began
            self._read()
            self._flush()
        self.abandon()

    def abandon(self) -> None:
        """Gives up on the calls that it was still sending after it closed."""
        self._departures.hurry()
        self._flush()

    def count_calls_at_risk(self) -> int:
        remotes = (*self.members.values(), *self._departures.remotes.values())
        boxes = (remote.outbox for remote in remotes if remote.has_calls_at_risk())
        return sum(is_call(data) for box in boxes for data in (*box.in_flight, *box.waiting))

    def get_backlog(self, peer_id: int) -> int:
        return remote.outbox.backlog if (remote := self.members.get(peer_id)) else 0

    def is_seat_held(self, peer_id: int) -> bool:
        return False

    def require_sendable(self, value: object) -> None:
        encode_checked(Kind.SCENE, value)

    def query_as_seen_by(self, peer_id: int, node: Node | None, query: Callable[[], Result]) -> Result:
        return query()

    def get_round_trip_time(self, peer_id: int) -> float:
        remote = self.members.get(peer_id)
        times = sorted(remote.round_trips) if remote else []
        return times[(len(times) - 1) // 2] if times else 0.0

    def get_versions(self) -> list[object]:
        """All that must match between two peers."""
        return [PROTOCOL_VERSION, self.api.game_name, str(self.api.game_version), self.tree.ticks_per_second]

    def encode_call(
        self, peer_id: int, path: str, method: RemoteMethod[...], arguments: object, seen: bytes = b""
    ) -> tuple[bytes, bool]:
        """The message, and whether it is reliable."""
        reliable = method.transfer_mode == "reliable"
        self._unreliable_calls += not reliable
        fields = peer_id, 0 if reliable else self._unreliable_calls, path, method.name, arguments
        try:
            with suppress(ValueError):  # a call that has no room for more goes without
                stamp = self._replication.get_scene_number(), seen
                return encode_checked(Kind.CALL, *fields, *stamp, reliable=reliable), reliable
            return encode_checked(Kind.CALL, *fields, reliable=reliable), reliable
        except ValueError as error:
            raise ValueError(f"cannot send the call to {method.name}: {error}") from None

    def require_same_scene(self, number: int, path: str) -> None:
        """The next level may well have a node at the same path, and a call is not meant for that."""
        own, scene = self._replication.get_scene_number(), self.tree.current_scene
        if number and own and number != own and scene is not None and f"{path}/".startswith(f"{scene.get_path()}/"):
            raise Refusal("unknown_node", f"{path} was in another scene", is_offence=False)

    def run_call(
        self, remote: Remote, sender: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]
    ) -> None:
        """A client chose the arguments of its call, so what that raises must not stop the game for another peer."""

        number = remote.number

        def on_error(error: Exception) -> None:
            refusal = Refusal("call_failed", f"{method.name} raised {type(error).__name__}", sender == remote.id, error)
            self.refuse(remote, refusal, number if number == remote.number else 0)

        self.network.invoke(sender, node, method, arguments, on_error=None if sender == SERVER_ID else on_error)

    def note_arrival(self, peer_id: int) -> None:
        if self.is_open:
            self.network.peers[peer_id] = None
            self.api.peer_connected.emit(peer_id)

    def note_departure(self, peer_id: int) -> None:
        if peer_id in self.network.peers:
            del self.network.peers[peer_id]
            self.api.peer_disconnected.emit(peer_id)

    def report_undelivered(self, remote: Remote, data: bytes, fault: str) -> None:
        """Tells the sender of a reliable message, which was meant for this peer."""
        kind, fields = decode(data)
        if kind is Kind.CALL:
            self._report_call(remote, fields[0], fields[2], fields[3], fault)
        elif kind in _REPLICATED and (path := self._replication.get_path(fields[0])):
            self.network.note_undelivered(remote.id, path, "", fault)

    def refuse(self, remote: Remote, refusal: Refusal, number: int = 0) -> None:
        """Counts a dropped message, logs a peer's first of each fault, and disconnects a persistent offender.

        Given the message's number, the next receipt tells its sender.
        """
        if number:
            remote.intake.refusals[number] = refusal.fault
        self.api.dropped[refusal.fault] += 1
        if remote.id and refusal.fault not in remote.reported:
            remote.reported.add(refusal.fault)
            level = logging.WARNING if refusal.is_offence or refusal.__cause__ else logging.INFO
            text = "dropped a message from peer %d (%s): %s"
            log.log(level, text, remote.id, refusal.fault, str(refusal)[:200], exc_info=refusal.__cause__)
        self.api.message_dropped.emit(remote.id, refusal.fault)
        if (
            refusal.is_offence
            and remote.link in self.remotes
            and not (remote.id and remote.patience.spend(1, self.now))
        ):
            self.hang_up(remote, DisconnectReason.BAD_MESSAGES)

    def _dispatch(self, remote: Remote, data: bytes, handlers: dict[Kind, Callable[..., None]]) -> None:
        try:
            kind, fields = decode(data)
        except DecodeError as error:
            raise Refusal("malformed", str(error)) from None
        if kind not in handlers:
            raise Refusal("malformed", f"{kind.name} is out of place")
        handlers[kind](remote, *fields)

    def _send_last_changes(self) -> None:
        if self.members:
            with suppress(TypeError, ValueError):  # it may be ending because of that very error
                self._replication.send_changes()

    def _poll(self) -> None:
        self.now = self.tree.unscaled_time
        self._read()
        for remote in list(self.members.values()):
            if remote.link in self.remotes and not remote.keep_alive(self.now):
                self.hang_up(remote, DisconnectReason.HOST_LOST)
        if self.is_open:
            self._after_poll()

    def _read(self) -> None:
        held, self._held = self._held, []
        for event in chain(held, self.peer.poll(self.now)):
            if event.link is not None and (leaving := self._departures.remotes.get(event.link)):
                self._hear_out(leaving, event)
            elif not self.is_open:
                if isinstance(event, Opened):
                    event.link.close(DisconnectReason.CLOSED)
            elif self.tree.is_changing_scene():  # it may be meant for the scene that is about to arrive
                self._held.append(event)
            elif isinstance(event, Received):
                if remote := self.remotes.get(event.link):
                    self._receive(remote, event)
            elif isinstance(event, Opened):
                self._greet(event.link)
            else:
                if event.link is not None and event.link in self.remotes:
                    self.remotes[event.link].is_gone = True
                self._on_closed(event.link, event.reason)
            if self.is_finished:
                return

    def _on_closed(self, link: Link | None, reason: DisconnectReason) -> None:
        if link is not None and link in self.remotes:
            self.hang_up(self.remotes[link], reason)

    def _receive(self, remote: Remote, event: Received) -> None:
        data = event.data
        is_within_rate = remote.admit(data, event.reliable, self.now)
        try:
            if data is None or len(data) > limits.MAX_MESSAGE_BYTES:
                raise Refusal("oversized", f"the limit is {limits.MAX_MESSAGE_BYTES} bytes")
            self.api.bytes_received += len(data)
            if not is_within_rate:
                raise Refusal("too_fast", "it is over the limit on messages or bytes a second")
            self._handle(remote, data)
        except Refusal as refusal:
            self.refuse(remote, refusal, remote.number)

    def _hear_out(self, remote: Remote, event: LinkEvent) -> None:
        """A peer that we have parted from may only confirm our last calls. Its own are turned down."""
        if not isinstance(event, Received):
            remote.is_gone = True
        elif remote.admit(event.data, event.reliable, self.now):
            if remote.number:
                remote.intake.refusals[remote.number] = "disconnected"
            elif event.reliable:
                with suppress(Refusal):
                    self._dispatch(remote, event.data or b"", self._control_handlers)

    def _flush(self) -> None:
        if self.is_finished:
            return
        if self.is_open:
            self._replication.before_flush()
        for remote in list(self.members.values()):
            if remote.is_overloaded and remote.link in self.remotes:
                self.hang_up(remote, DisconnectReason.OVERLOADED)
            else:
                remote.flush(self.now)
        self._departures.flush(self.now)
        if self.is_finished:  # a listener has ended it
            return
        self.peer.flush(self.now)
        if not self.is_open and not self._departures.remotes:
            self.is_finished = True
            self.tree.frame_started.disconnect(self._poll)
            self.tree.frame_pre_draw.disconnect(self._flush)
            del self.network.closing[self]
            self.peer.close()

    def _on_receipt(self, remote: Remote, count: int, credit: int, refusals: dict[Any, Any]) -> None:
        for data, fault in remote.take_receipt(count, credit, refusals, self.now):
            self.report_undelivered(remote, data, fault)

    def _report_lost(self, remote: Remote, data: bytes) -> None:
        self.report_undelivered(remote, data, "disconnected")

    def _report_call(self, remote: Remote, peer_id: int, path: str, name: str, fault: str) -> None:
        """`peer_id` is that field of the call."""
        self.network.note_undelivered(remote.id, path, name, fault)
