"""The host's side: who gets in, and what is passed on."""

from __future__ import annotations

from hmac import compare_digest
from typing import TYPE_CHECKING, Any

from framework.net.session import limits
from framework.net.session.base import Session, log
from framework.net.session.calls import find_call
from framework.net.session.link import DisconnectReason, ITransport, Link
from framework.net.session.messages import Kind, Refusal, encode
from framework.net.session.remote import Remote
from framework.scene.multiplayer import SERVER_ID, is_addressed

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.remote import RemoteMethod

_MAX_HELLO_BYTES = 1_024


class HostSession(Session):
    def __init__(self, tree: SceneTree, peer: ITransport) -> None:
        super().__init__(tree, peer, SERVER_ID)
        self._last_id = SERVER_ID
        self._pending: dict[Remote, None] = {}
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

    def hang_up(self, remote: Remote, reason: DisconnectReason) -> None:
        del self.remotes[remote.link]
        self._pending.pop(remote, None)
        self._departures.add(remote, reason, self.now)
        if self.members.pop(remote.id, None):
            if reason is DisconnectReason.BAD_MESSAGES:
                log.warning("peer %d was disconnected after too many invalid messages", remote.id)
            elif reason is DisconnectReason.OVERLOADED:
                log.warning("peer %d was disconnected, since it could not keep up with the messages", remote.id)
            self.network.has_authority_changed = True
            self.broadcast(encode(Kind.PEER_LEFT, remote.id))
            self.note_departure(remote.id)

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
        if self.is_open:
            self._replication.after_poll()

    def _review_holds(self, sender: Remote) -> None:
        for slow, since in list(sender.held_by.items()):
            if not (slow.is_backed_up and slow.link in self.remotes):
                del sender.held_by[slow]
            elif self.now - since > limits.DRAIN_SECONDS:
                self.hang_up(slow, DisconnectReason.OVERLOADED)

    def _on_hello(self, remote: Remote, secret: bytes, versions: list[object]) -> None:
        if not compare_digest(secret, self.peer.secret):
            self.hang_up(remote, DisconnectReason.WRONG_INVITE)
        elif versions != self.get_versions():
            self.hang_up(remote, DisconnectReason.VERSION_MISMATCH)
        elif self.peer.refuse_new_connections or len(self.members) >= (self.peer.max_clients or 0):
            self.hang_up(remote, DisconnectReason.SERVER_FULL)
        else:
            self._admit(remote)

    def _admit(self, remote: Remote) -> None:
        del self._pending[remote]
        remote.id = self._last_id = self._last_id + 1
        remote.send(encode(Kind.WELCOME, remote.id, self.snapshot_interval))
        self._replication.welcome(remote)
        for peer_id in self.members:
            remote.send(encode(Kind.PEER_JOINED, peer_id))
        self.broadcast(encode(Kind.PEER_JOINED, remote.id))
        self.members[remote.id] = remote
        self.network.has_authority_changed = True
        self.note_arrival(remote.id)

    def _on_call(self, remote: Remote, target: int, sequence: int, path: str, name: str, arguments: list[Any]) -> None:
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
