"""The small interface between the protocol and whatever carries its bytes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, Protocol


class DisconnectReason(IntEnum):
    """Why a connection ended. Only the number travels, so a host cannot put words on a player's screen."""

    WRONG_INVITE = 1
    SERVER_FULL = 2
    VERSION_MISMATCH = 3
    HOST_LOST = 4
    NO_ANSWER = 5
    KICKED = 6
    BAD_MESSAGES = 7
    CLOSED = 8
    OVERLOADED = 9
    REPLACED = 10

    @property
    def message(self) -> str:
        """A sentence for the player."""
        return _MESSAGES[self]


_MESSAGES = {
    DisconnectReason.CLOSED: "The host ended the game.",
    DisconnectReason.WRONG_INVITE: "The invite is wrong or out of date. Ask the host for a new one.",
    DisconnectReason.SERVER_FULL: "The server is full.",
    DisconnectReason.VERSION_MISMATCH: "The host is running a different game, or a different version of it.",
    DisconnectReason.HOST_LOST: "The connection to the host was lost.",
    DisconnectReason.NO_ANSWER: "The host did not answer. Check that it is running, and that its UDP port is open.",
    DisconnectReason.KICKED: "The host removed you from the game.",
    DisconnectReason.BAD_MESSAGES: "The connection was closed after too many invalid messages.",
    DisconnectReason.OVERLOADED: "The connection could not keep up with all that the game was sending.",
    DisconnectReason.REPLACED: "You have joined the game again from somewhere else.",
}


class Link(ABC):
    """One end of a connection between a client and its host."""

    address: object = None
    """The machine at the other end. One machine may have only a few handshakes going."""
    heard_at = 0.0
    """When a packet last came, for a transport on which one message may take many."""

    @property
    def delivers_before_closing(self) -> bool:
        """Whether the reliable messages that it has been given would still arrive if it closed now."""
        return False

    @abstractmethod
    def send(self, data: bytes, reliable: bool) -> None:
        """Queues one message. Reliable ones arrive once and in order; the rest may be lost, doubled or overtaken."""

    @abstractmethod
    def close(self, reason: DisconnectReason) -> None:
        """Ends the connection, and tells the other end why."""


class Opened(NamedTuple):
    link: Link


class Received(NamedTuple):
    link: Link
    data: bytes | None
    """None for a message that was too large to keep."""
    reliable: bool = True


class Closed(NamedTuple):
    link: Link | None
    """None from a client that failed before it had one."""
    reason: DisconnectReason


LinkEvent = Opened | Received | Closed


class ITransport(Protocol):
    """What a session needs of its `MultiplayerPeer`."""

    secret: bytes
    host_key: bytes
    max_clients: int | None
    refuse_new_connections: bool

    def poll(self, now: float) -> Iterator[LinkEvent]: ...

    def flush(self, now: float) -> None: ...

    def close(self) -> None: ...
