"""What every node knows about multiplayer. A tree that is not connected is its own server."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from types import CoroutineType
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar

from framework.core import Signal
from framework.core.conversions import checked, not_negative
from framework.core.terminal import get_logger
from framework.scene.remote import RemoteMethod
from framework.scene.shared_scenes import SharedScenes

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree

SERVER_ID = 1
_MAX_WARNINGS = 1_000

P = ParamSpec("P")
Result = TypeVar("Result")


class ISession(Protocol):
    """What `framework.net` plugs in while a tree is connected."""

    @property
    def peer(self) -> Any: ...

    def send_call(self, target: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]) -> None: ...

    def get_round_trip_time(self, peer_id: int) -> float: ...

    def get_backlog(self, peer_id: int) -> int: ...

    def disconnect_peer(self, peer_id: int) -> None: ...

    def is_seat_held(self, peer_id: int) -> bool: ...

    def require_sendable(self, value: object) -> None: ...

    def query_as_seen_by(self, peer_id: int, node: Node | None, query: Callable[[], Result]) -> Result: ...

    def end(self) -> None: ...

    def wind_down(self) -> None: ...

    def finish(self) -> None: ...


class NetworkState:
    """A tree's service. `framework.net` keeps it up to date, and `MultiplayerAPI` and nodes read it."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._warned: set[tuple[str, str]] = set()
        self.session: ISession | None = None
        self.closing: dict[ISession, None] = {}
        """Sessions that have ended, and are still sending their last calls."""
        self.unique_id, self.sender_id = SERVER_ID, 0
        self.peers: dict[int, None] = {}
        self.has_authority_changed = False
        self.last_peer: Any = None

    def call(self, target: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]) -> None:
        own = self.unique_id
        is_only_local = target == own != 0
        if is_only_local and not method.is_call_local:
            raise ValueError(f'peer {own} is calling {method.name} on itself: mark it @rpc("call_local")')
        if self.session is not None and not is_only_local:
            self.session.send_call(target, node, method, arguments)
        elif target > SERVER_ID and not is_only_local and method.transfer_mode == "reliable":
            self.note_undelivered(target, node.get_path(), method.name, "unknown_peer")
        if method.is_call_local and own and is_addressed(target, own):
            self.invoke(own, node, method, arguments)

    def note_undelivered(self, peer_id: int, path: str, method: str, fault: str) -> None:
        """With no method, it is about a spawn or synchronized state. Only the first of each kind is logged."""
        subject = f"{path}:{method}" if method else path
        if (method, fault) not in self._warned and len(self._warned) < _MAX_WARNINGS:
            self._warned.add((method, fault))
            verb = "may not have reached" if fault == "disconnected" else "was not taken by"
            kind = "call to" if method else "state of"
            get_logger("framework.net").warning("the %s %s %s peer %d (%s)", kind, subject, verb, peer_id, fault)
        self._tree.multiplayer.message_undelivered.emit(peer_id, subject, fault)

    def wind_down(self) -> None:
        """As a game ends, while its nodes can still hear that the peers have gone. `_exit_tree` may yet make calls."""
        if self.session is not None:
            self.session.wind_down()

    def finish(self) -> None:
        """Leaves the network for good. It waits, for at most the timeout, until the calls on their way have arrived."""
        if self.session is not None:
            self.session.end()
        for session in list(self.closing):
            session.finish()

    def invoke(
        self,
        sender_id: int,
        node: Node,
        method: RemoteMethod[...],
        arguments: tuple[object, ...],
        on_error: Callable[[Exception], None] | None = None,
    ) -> None:
        """`on_error` gets what the method raises, before or after an `await`."""
        outer, self.sender_id = self.sender_id, sender_id
        try:
            result = method.function(node, *arguments)
            if isinstance(result, CoroutineType):
                node.start_coroutine(result if on_error is None else _guard(result, on_error))
        except Exception as error:
            if on_error is None:
                raise
            on_error(error)
        finally:
            self.sender_id = outer


class MultiplayerAPI:
    """A tree's peers. The host has the id 1, and is the authority on everything but each player's input."""

    peer_connected = Signal[int]()
    """Emitted with the id of each other peer, the host included."""
    peer_disconnected = Signal[int]()
    seat_released = Signal[int]()
    """Emitted on the host once a player cannot come back: right after `peer_disconnected`, or as a held seat lapses."""
    connected_to_server = Signal[()]()
    connection_failed = Signal[()]()
    """A client did not get in. `disconnect_reason` says why."""
    server_disconnected = Signal[()]()
    """A client was in, and no longer is. `disconnect_reason` says why."""
    invite_rejected = Signal[str]()
    """This and the next three come just before those two, with a message for the player."""
    server_full = Signal[str]()
    version_mismatched = Signal[str]()
    host_lost = Signal[str]()
    message_dropped = Signal[int, str]()
    """Emitted with a peer's id and the fault, which is also counted in `dropped`."""
    message_undelivered = Signal[int, str, str]()
    """A reliable call, spawn or change from here has failed: the peer's id, `path:method` or a path, and the fault."""

    game_name = ""
    """A client gets in only if this and `game_version` match the host's. A project sets it to its name."""
    game_version = ""
    timeout = 8.0
    """Seconds without an answer after which a peer counts as lost."""
    snapshots_per_second = 20
    """How often the host sends what has moved. Set it before anyone joins."""
    shared_scenes: Sequence[type[Node]] = ()
    """The classes, besides the main scene's, that the host may take everyone to. Set it on every peer."""
    follows_host_scene = True
    """Whether a client changes scene when its host does, and on joining."""
    seat_secret = ""
    """On a client, what takes its seat back from the host that gave it. Save it, and set it, to survive a restart."""
    disconnect_reason: Any = None
    """The `DisconnectReason` that ended this client's last connection."""
    is_dedicated_server = False
    """Whether it hosts with nobody at the keyboard, as under `--host --headless`. Spawn no player for it then."""
    is_replaying = False
    """True while a predicted pawn runs old input again. Start no sounds or effects then."""
    bytes_sent = 0
    """The size of all messages so far, without the transport's own headers."""
    bytes_received = 0

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._state = tree.service(NetworkState)
        self._max_rewind, self._rejoin_seconds = 1.0, 60.0
        self.dropped = Counter[str]()
        """How many messages have been refused, by fault."""

    @property
    def multiplayer_peer(self) -> Any:
        """The `MultiplayerPeer` that it hosts or joins through. Set None to leave; it is None once disconnected."""
        return self._state.session and self._state.session.peer

    @multiplayer_peer.setter
    def multiplayer_peer(self, peer: Any) -> None:
        if peer is self.multiplayer_peer:
            return
        if peer is not None and not hasattr(peer, "start_session"):
            raise TypeError(f"multiplayer_peer takes what create_server or create_client returns, not {peer!r}")
        if self._state.session is not None:
            self._state.session.end()
        if peer is not None:
            self.disconnect_reason = None
            peer.start_session(self._tree)
            self._state.last_peer = peer

    @property
    def max_rewind(self) -> float:
        """On the host, the most seconds that it looks back for a client, whatever that asks for. By default 1."""
        return self._max_rewind

    @max_rewind.setter
    def max_rewind(self, seconds: float) -> None:
        self._max_rewind = checked("max_rewind", seconds, not_negative)

    @property
    def rejoin_seconds(self) -> float:
        """On the host, how long it holds the seat of a player who has dropped. By default 60; with 0 it holds none."""
        return self._rejoin_seconds

    @rejoin_seconds.setter
    def rejoin_seconds(self, seconds: float) -> None:
        self._rejoin_seconds = checked("rejoin_seconds", seconds, not_negative)

    def has_multiplayer_peer(self) -> bool:
        """Whether it is hosting, joining or joined."""
        return self._state.session is not None

    def get_unique_id(self) -> int:
        """This peer's id. A client's is 0 until `connected_to_server`."""
        return self._state.unique_id

    def is_server(self) -> bool:
        """Whether this is the host, or not connected at all."""
        return self._state.unique_id == SERVER_ID

    def get_peers(self) -> list[int]:
        """The ids of all other peers."""
        return list(self._state.peers)

    def get_remote_sender_id(self) -> int:
        """Inside an `@rpc` method, up to its first `await`, the id of the peer that called it. Otherwise 0."""
        return self._state.sender_id

    def get_round_trip_time(self, peer_id: int = SERVER_ID) -> float:
        """Seconds to that peer and back. A client measures only its host, and gives 0 for the rest."""
        return self._state.session.get_round_trip_time(peer_id) if self._state.session else 0.0

    def get_backlog(self, peer_id: int = SERVER_ID) -> int:
        """About how many bytes of reliable messages that peer has yet to confirm. A client has only its host's."""
        return self._state.session.get_backlog(peer_id) if self._state.session else 0

    def disconnect_peer(self, peer_id: int) -> None:
        """On the host, removes a client from the game, or gives up the seat that is held for it."""
        if self._state.session is not None:
            self._state.session.disconnect_peer(peer_id)

    def is_seat_held(self, peer_id: int) -> bool:
        """On the host, whether that player has dropped, and may yet come back."""
        return self._state.session is not None and self._state.session.is_seat_held(peer_id)

    def reconnect(self) -> None:
        """Joins the last host again. Within that host's `rejoin_seconds`, it gets its seat and its id back."""
        if (last := self._state.last_peer) is None or last.max_clients is not None:
            raise RuntimeError("only a client can reconnect, and this tree did not last join a host")
        self.multiplayer_peer = last.start_over()

    def change_scene(self, scene: type[Node] | str, **properties: Any) -> None:
        """On the host, takes every peer to a scene file of the project, or to one of `shared_scenes`.

        `properties` are the game's own, and travel as in an `@rpc`. Each peer sets them before the scene's `_ready`.
        """
        if not self.is_server():
            raise RuntimeError("only the host can change everyone's scene: ask it with an @rpc")
        if self._state.session is not None:
            self._state.session.require_sendable(properties)
        self._tree.change_scene_to_node(self._tree.service(SharedScenes).build(scene, properties))

    def query_as_seen_by(
        self, shooter: Node | int, query: Callable[P, Result], /, *arguments: P.args, **keywords: P.kwargs
    ) -> Result:
        """Calls `query` with the world put back to what a player saw, and returns its result.

        `shooter` is that player's pawn or id. In a call from the player it is the world of that call, and otherwise
        that of the pawn's latest input. For the host's own player, on a client and offline, nothing is put back.
        """
        peer_id, node = (shooter, None) if isinstance(shooter, int) else (shooter.get_multiplayer_authority(), shooter)
        call, session = partial(query, *arguments, **keywords), self._state.session
        return call() if session is None else session.query_as_seen_by(peer_id, node, call)


async def _guard(coroutine: Awaitable[object], on_error: Callable[[Exception], None]) -> None:
    try:
        await coroutine
    except Exception as error:
        on_error(error)


def is_addressed(target: int, peer_id: int) -> bool:
    """A target is one peer's id, 0 for everyone, or a negated id for everyone else."""
    return target == peer_id or (target <= 0 and target != -peer_id)
