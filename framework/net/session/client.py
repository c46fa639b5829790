"""A client's side: asking to join, and hearing why not."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from framework.net.session import limits
from framework.net.session.base import IReplication, Session, log
from framework.net.session.calls import find_call
from framework.net.session.link import DisconnectReason, ITransport, Link
from framework.net.session.messages import FAULTS, Kind, Refusal, encode
from framework.net.session.remote import Remote
from framework.net.session.seats import prove
from framework.scene.multiplayer import SERVER_ID

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.remote import RemoteMethod

_SIGNALS = {
    DisconnectReason.WRONG_INVITE: "invite_rejected",
    DisconnectReason.SERVER_FULL: "server_full",
    DisconnectReason.VERSION_MISMATCH: "version_mismatched",
    DisconnectReason.HOST_LOST: "host_lost",
}


class ISubscriber(IReplication, Protocol):
    def get_seen(self) -> bytes:
        """What this client is showing, for the host to look back to."""


class ClientSession(Session):
    _replication: ISubscriber

    def __init__(self, tree: SceneTree, peer: ITransport) -> None:
        super().__init__(tree, peer, 0)
        self._started_at: float | None = None
        self.snapshot_interval = 0
        """Ticks between the host's snapshots, once it has said."""
        self.handlers |= {
            Kind.CALL: self._on_call,
            Kind.PEER_JOINED: self._on_peer_joined,
            Kind.PEER_LEFT: self._on_peer_left,
            Kind.UNDELIVERED: self._on_undelivered,
        }

    def send_to_host(self, data: bytes, reliable: bool) -> None:
        if host := self.members.get(SERVER_ID):
            host.send(data, reliable)

    def send_call(self, target: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]) -> None:
        if not self.members:
            log.warning("the call to %s was not sent: wait for connected_to_server", method.name)
            self.api.message_undelivered.emit(SERVER_ID, f"{node.get_path()}:{method.name}", "disconnected")
        self.send_to_host(*self.encode_call(target, node.get_path(), method, arguments, self._replication.get_seen()))

    def disconnect_peer(self, peer_id: int) -> None:
        raise RuntimeError("only the host can disconnect a peer; to leave, set multiplayer_peer to None")

    def hang_up(self, remote: Remote, reason: DisconnectReason) -> None:
        self.fail(reason)

    def fail(self, reason: DisconnectReason) -> None:
        if not self.is_open:
            return
        api, was_in = self.api, bool(self.members)
        if reason is DisconnectReason.HOST_LOST and not was_in:
            reason = DisconnectReason.NO_ANSWER
        api.disconnect_reason = reason
        self.end(reason)
        if reason in _SIGNALS:
            getattr(api, _SIGNALS[reason]).emit(reason.message)
        (api.server_disconnected if was_in else api.connection_failed).emit()

    def _greet(self, link: Link) -> None:
        remote = self.remotes[link] = Remote(link, self.api, self.now, is_client=False)
        proof = [prove(self.api.seat_secret, self.peer.host_key)] if self.api.seat_secret else []
        remote.send(encode(Kind.HELLO, self.peer.secret, self.get_versions(), *proof))

    def _on_closed(self, link: Link | None, reason: DisconnectReason) -> None:
        self.fail(reason)

    def _handle(self, remote: Remote, data: bytes) -> None:
        if remote.id:
            self._dispatch(remote, data, self.handlers)
        else:  # a datagram may overtake the welcome
            early = dict.fromkeys((Kind.SNAPSHOT, Kind.ACK, Kind.CALL), lambda *_: None)
            self._dispatch(remote, data, {**early, Kind.WELCOME: self._on_welcome})

    def _after_poll(self) -> None:
        if self._started_at is None:  # not sooner, since the first frame may include a long load
            self._started_at = self.now
        if self.members:
            self._replication.after_poll()
        elif self.now - self._started_at > self.api.timeout:
            self.fail(DisconnectReason.NO_ANSWER)

    def _on_welcome(self, remote: Remote, own_id: int, snapshot_interval: int, seat_secret: str) -> None:
        if own_id <= SERVER_ID or not 1 <= snapshot_interval <= self.tree.ticks_per_second:
            raise Refusal("malformed", "an impossible welcome")
        remote.id, self.members[SERVER_ID], self.network.unique_id = SERVER_ID, remote, own_id
        self.snapshot_interval, self.api.seat_secret = snapshot_interval, seat_secret
        self._replication.welcome(remote)
        self.note_arrival(SERVER_ID)
        if self.is_open:
            self.api.connected_to_server.emit()

    def _on_peer_joined(self, remote: Remote, peer_id: int) -> None:
        peers = self.network.peers
        if (
            peer_id <= SERVER_ID
            or peer_id in peers
            or peer_id == self.network.unique_id
            or len(peers) > limits.MAX_CLIENTS
        ):
            raise Refusal("malformed", "an impossible peer")
        self.note_arrival(peer_id)

    def _on_peer_left(self, remote: Remote, peer_id: int) -> None:
        if peer_id != SERVER_ID:
            self.note_departure(peer_id)

    def _on_undelivered(self, remote: Remote, peer_id: int, path: str, name: str, fault: str) -> None:
        if fault not in FAULTS:
            raise Refusal("malformed", "an unknown fault")
        self.network.note_undelivered(peer_id, path, name, fault)

    def _on_call(
        self,
        remote: Remote,
        sender: int,
        sequence: int,
        path: str,
        name: str,
        arguments: list[Any],
        scene: int = 0,
        _: bytes = b"",
    ) -> None:
        self.require_same_scene(scene, path)
        self._replication.settle()
        try:
            node, method, checked = find_call(self.tree, sender, path, name, arguments)
        except Refusal as refusal:
            refusal.is_offence &= sender == SERVER_ID  # or one client could turn the others against the host
            raise
        if remote.calls.is_fresh(sequence, method):
            self.run_call(remote, sender, node, method, checked)
