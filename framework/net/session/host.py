"""The host's side: who gets in, and what is passed on."""

from __future__ import annotations

from collections.abc import Callable
from hmac import compare_digest
from typing import TYPE_CHECKING, Any, Protocol

from framework.net.session import limits
from framework.net.session.base import IReplication, Result, Session, log
from framework.net.session.calls import find_call
from framework.net.session.link import DisconnectReason, ITransport, Link
from framework.net.session.messages import Kind, Refusal, encode
from framework.net.session.remote import Remote
from framework.net.session.seats import Seats
from framework.scene.multiplayer import SERVER_ID, is_addressed

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.remote import RemoteMethod

_MAX_HELLO_BYTES = 1_024
_DROPS = (
    DisconnectReason.HOST_LOST,
    DisconnectReason.NO_ANSWER,
    DisconnectReason.OVERLOADED,
    DisconnectReason.REPLACED,
)


class IPublisher(IReplication, Protocol):
    def query_as_seen_by(self, remote: Remote, node: Node | None, query: Callable[[], Result]) -> Result: ...


class HostSession(Session):
    _replication: IPublisher

    def __init__(self, tree: SceneTree, peer: ITransport) -> None:
        super().__init__(tree, peer, SERVER_ID)
        self._last_id = SERVER_ID
        self._pending: dict[Remote, None] = {}
        self._seats = Seats(peer.host_key)
        self._returning: dict[Remote, tuple[bytes, int]] = {}
        """Those whose old links have just been closed, each with its proof and that frame's number."""
        self.handlers[Kind.CALL] = self._on_call

    @property
    def snapshot_interval(self) -> int:
        """Ticks between snapshots."""
        return max(1, round(self.tree.ticks_per_second / max(self.api.snapshots_per_second, 1)))

    def broadcast(self, data: bytes, reliable: bool = True) -> None:
        for remote in self.members.values():
            remote.send(data, reliable)

    def send_call(self, target: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]) -> None:
        self._pass_on(SERVER_ID, target, node.get_path(), method, arguments)

    def disconnect_peer(self, peer_id: int) -> None:
        if remote := self.members.get(peer_id):
            self.hang_up(remote, DisconnectReason.KICKED)
        else:
            self._release(peer_id)

    def is_seat_held(self, peer_id: int) -> bool:
        return peer_id in self._seats.held

    def query_as_seen_by(self, peer_id: int, node: Node | None, query: Callable[[], Result]) -> Result:
        remote = self.members.get(peer_id)
        return query() if remote is None else self._replication.query_as_seen_by(remote, node, query)

    def end(self, reason: DisconnectReason = DisconnectReason.CLOSED) -> None:
        super().end(reason)
        for peer_id in self._seats.get_ids():
            self._release(peer_id)

    def hang_up(self, remote: Remote, reason: DisconnectReason) -> None:
        del self.remotes[remote.link]
        self._pending.pop(remote, None)
        self._returning.pop(remote, None)
        self._departures.add(remote, reason, self.now)
        if self.members.pop(remote.id, None):
            if reason is DisconnectReason.BAD_MESSAGES:
                log.warning("peer %d was disconnected after too many invalid messages", remote.id)
            elif reason is DisconnectReason.OVERLOADED:
                log.warning("peer %d was disconnected, since it could not keep up with the messages", remote.id)
            self.network.has_authority_changed = True
            self.broadcast(encode(Kind.PEER_LEFT, remote.id))
            if reason in _DROPS and self.api.rejoin_seconds:
                self._seats.held[remote.id] = self.now
                self.note_departure(remote.id)
            else:
                self._seats.release(remote.id)
                self.note_departure(remote.id)
                self.api.seat_released.emit(remote.id)

    def _release(self, peer_id: int) -> None:
        if self._seats.release(peer_id):
            self.api.seat_released.emit(peer_id)

    def _greet(self, link: Link) -> None:
        neighbours = sum(remote.link.address == link.address for remote in self._pending)
        if len(self._pending) >= limits.MAX_PENDING or neighbours >= limits.MAX_PENDING_PER_ADDRESS:
            self.api.dropped["too_many_handshakes"] += 1
            link.close(DisconnectReason.SERVER_FULL)
        else:
            remote = self.remotes[link] = Remote(link, self.api, self.now, is_client=True)
            self._pending[remote] = None

    def _handle(self, remote: Remote, data: bytes) -> None:
        if not remote.id:
            if len(data) > _MAX_HELLO_BYTES:
                raise Refusal("oversized", "too long for a greeting")
            self._dispatch(remote, data, {Kind.HELLO: self._on_hello})
        else:
            self._dispatch(remote, data, self.handlers)

    def _after_poll(self) -> None:
        for remote in [each for each in self._pending if self.now - each.opened_at > limits.HANDSHAKE_SECONDS]:
            self.hang_up(remote, DisconnectReason.NO_ANSWER)
        for remote in [each for each in self.members.values() if each.held_by]:
            self._review_holds(remote)
        if self._seats.held or self._returning:
            self._review_seats()
        if self.is_open:
            self._replication.after_poll()

    def _review_holds(self, sender: Remote) -> None:
        for slow, since in list(sender.held_by.items()):
            if not (slow.is_backed_up and slow.link in self.remotes):
                del sender.held_by[slow]
            elif self.now - since > limits.DRAIN_SECONDS:
                self.hang_up(slow, DisconnectReason.OVERLOADED)

    def _review_seats(self) -> None:
        for remote, (proof, frame) in list(self._returning.items()):
            if self.tree.frames > frame and self.is_open and remote in self._returning:
                del self._returning[remote]
                self._seat(remote, proof)
        for peer_id in [each for each, since in self._seats.held.items() if self.now - since > self.api.rejoin_seconds]:
            self._release(peer_id)

    def _on_hello(self, remote: Remote, secret: bytes, versions: list[object], proof: bytes = b"") -> None:
        if not compare_digest(secret, self.peer.secret):
            self.hang_up(remote, DisconnectReason.WRONG_INVITE)
        elif versions != self.get_versions():
            self.hang_up(remote, DisconnectReason.VERSION_MISMATCH)
        elif remote not in self._returning:
            self._seat(remote, proof)

    def _seat(self, remote: Remote, proof: bytes) -> None:
        peer_id = self._seats.find(proof) if self.api.rejoin_seconds else 0
        if peer_id in self.members or self._seats.held.get(peer_id) == self.now:
            # It waits a frame, in which the game can free what the old connection had.
            self._returning[remote] = proof, self.tree.frames
            if old := self.members.get(peer_id):
                self.hang_up(old, DisconnectReason.REPLACED)
        elif peer_id:
            self._admit(remote, peer_id)
        elif self.peer.refuse_new_connections or len(self._seats) >= (self.peer.max_clients or 0):
            self.hang_up(remote, DisconnectReason.SERVER_FULL)
        else:
            self._last_id += 1
            self._admit(remote, self._last_id)

    def _admit(self, remote: Remote, own_id: int) -> None:
        del self._pending[remote]
        remote.id = own_id
        remote.send(encode(Kind.WELCOME, own_id, self.snapshot_interval, self._seats.take(own_id)))
        self._replication.welcome(remote)
        for peer_id in self.members:
            remote.send(encode(Kind.PEER_JOINED, peer_id))
        self.broadcast(encode(Kind.PEER_JOINED, remote.id))
        self.members[remote.id] = remote
        self.network.has_authority_changed = True
        self.note_arrival(remote.id)

    def _on_call(
        self,
        remote: Remote,
        target: int,
        sequence: int,
        path: str,
        name: str,
        arguments: list[Any],
        scene: int = 0,
        seen: bytes = b"",
    ) -> None:
        self.require_same_scene(scene, path)
        remote.seen = seen
        node, method, checked = find_call(self.tree, remote.id, path, name, arguments)
        if not remote.calls.is_fresh(sequence, method):
            return
        if target != SERVER_ID:
            try:
                self._pass_on(remote.id, target, path, method, arguments)
            except ValueError as error:
                raise Refusal("oversized", str(error)) from None
        if is_addressed(target, SERVER_ID):
            self.run_call(remote, remote.id, node, method, checked)

    def _pass_on(self, sender: int, target: int, path: str, method: RemoteMethod[...], arguments: object) -> None:
        data, reliable = self.encode_call(sender, path, method, arguments)
        self._replication.settle()
        if target > 0 and target not in self.members and reliable:
            self._tell(sender, target, path, method.name, "unknown_peer")
        for peer_id in (target,) if target > 0 else self.members:
            if peer_id != sender and is_addressed(target, peer_id) and (remote := self.members.get(peer_id)):
                remote.send(data, reliable)
                if reliable and remote.is_backed_up and sender in self.members:
                    self.members[sender].held_by.setdefault(remote, self.now)

    def _report_call(self, remote: Remote, peer_id: int, path: str, name: str, fault: str) -> None:
        self._tell(peer_id, remote.id, path, name, fault)

    def _tell(self, caller: int, target: int, path: str, name: str, fault: str) -> None:
        if caller == SERVER_ID:
            self.network.note_undelivered(target, path, name, fault)
        elif remote := self.members.get(caller):
            remote.send(encode(Kind.UNDELIVERED, target, path, name, fault))
