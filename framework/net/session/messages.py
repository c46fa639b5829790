"""Every message of the protocol: a msgpack array of a kind and its fields."""

from __future__ import annotations

import zlib
from enum import IntEnum
from typing import Any

from framework.net.session.limits import MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES
from framework.net.session.packing import DecodeError, pack, unpack

PROTOCOL_VERSION = 4
FAULTS = (
    *("malformed", "oversized", "too_fast", "not_rpc", "not_authority", "bad_arguments", "call_failed"),
    *("bad_input", "too_many_ticks", "bad_state", "unknown_node", "unknown_peer", "disconnected"),
)
"""All that a peer may give as the reason why a message was not delivered."""

_RAW_DEFLATE = -15


class Kind(IntEnum):
    HELLO = 0
    WELCOME = 1
    PEER_JOINED = 2
    PEER_LEFT = 3
    PING = 4
    PONG = 5
    CALL = 6
    SPAWN = 7
    TRACK = 8
    FORGET = 9
    CHANGE = 10
    REST = 11
    SNAPSHOT = 12
    INPUT = 13
    ACK = 14
    CLIENT_STATE = 15
    RECEIPT = 16
    UNDELIVERED = 17
    UNUSED = 18
    SCENE = 19


FIELDS: dict[Kind, dict[str, type]] = {
    # HELLO must keep its first two fields in every version, so that a mismatch can be told from an attack.
    Kind.HELLO: {"secret": bytes, "versions": list, "seat_proof": bytes},
    Kind.WELCOME: {"own_id": int, "snapshot_interval": int, "seat_secret": str},
    Kind.PEER_JOINED: {"peer_id": int},
    Kind.PEER_LEFT: {"peer_id": int},
    Kind.PING: {"token": bytes},
    Kind.PONG: {"token": bytes},
    # `peer_id` is the target on the way to the host, and the caller on the way from it.
    Kind.CALL: {
        "peer_id": int,
        "sequence": int,
        "path": str,
        "name": str,
        "arguments": list,
        "scene": int,
        "seen": bytes,
    },
    Kind.SPAWN: {
        "net_id": int,
        "spawner": str,
        "name": str,
        "authority": int,
        "scene": int,
        "data": object,
        "tick": int,
    },
    Kind.TRACK: {"net_id": int, "path": str, "signature": int, "authority": int, "values": list, "sample": list},
    Kind.FORGET: {"net_id": int},
    Kind.CHANGE: {"net_id": int, "values": dict, "tick": int},
    Kind.REST: {"net_id": int, "tick": int, "sample": list},
    Kind.SNAPSHOT: {"tick": int, "entries": bytes},
    Kind.INPUT: {"net_id": int, "first_tick": int, "inputs": list, "views": bytes},
    Kind.ACK: {
        "net_id": int,
        "tick": int,
        "applied": int,
        "received": int,
        "teleports": int,
        "state": list,
        "platform": list,
    },
    Kind.CLIENT_STATE: {"net_id": int, "tick": int, "values": dict, "teleports": int, "interpolated": list},
    Kind.RECEIPT: {"count": int, "credit": int, "refusals": dict},
    # To a client, about a call that the host was to pass on for it.
    Kind.UNDELIVERED: {"peer_id": int, "path": str, "name": str, "fault": str},
    # To the host, about a spawn or a synchronizer that a client had kept for later.
    Kind.UNUSED: {"net_id": int, "fault": str},
    Kind.SCENE: {"number": int, "source": str, "name": str, "properties": dict},
}
_OPTIONAL = {Kind.HELLO: 1, Kind.CALL: 2, Kind.INPUT: 1}
"""How many of its last fields a sender with nothing to put in them may leave out."""
_CONTROL = {bytes([kind]) for kind in (Kind.HELLO, Kind.WELCOME, Kind.PING, Kind.PONG, Kind.RECEIPT)}
_TYPES = {int(kind): (kind, tuple(fields.values())) for kind, fields in FIELDS.items()}


class Refusal(Exception):
    """Why a message is dropped. It is no offence if an honest peer could have sent it, as in a race."""

    def __init__(self, fault: str, detail: str, is_offence: bool = True, cause: Exception | None = None) -> None:
        super().__init__(detail)
        self.fault, self.is_offence, self.__cause__ = fault, is_offence, cause


def require_tick(tick: int) -> int:
    if not 0 <= tick < 2**53:
        raise Refusal("malformed", "an impossible tick")
    return tick


def encode(kind: Kind, *fields: object) -> bytes:
    """A message whose fields the protocol itself has made."""
    return pack([int(kind), *fields])


def encode_checked(kind: Kind, *fields: object, reliable: bool = True) -> bytes:
    """A message that holds a game's values. Raises ValueError here for what the receiver would refuse."""
    data = encode(kind, *fields)
    unpack(data)
    if not reliable and len(data) > MAX_DATAGRAM_BYTES:
        raise ValueError(f"{len(data)} bytes is over the limit of {MAX_DATAGRAM_BYTES} for an unreliable message")
    return data


def decode(data: bytes) -> tuple[Kind, list[Any]]:
    """A message's kind and fields, whose types are as `FIELDS` says. Raises only DecodeError."""
    message = unpack(data)
    if type(message) is not list or not message or type(message[0]) is not int or message[0] not in _TYPES:
        raise DecodeError("not a known kind of message")
    kind, types = _TYPES[message[0]]
    fields = message[1:]
    if tuple(map(type, fields)) == types:
        return kind, fields
    if len(fields) != len(types) and not 0 < len(types) - len(fields) <= _OPTIONAL.get(kind, 0):
        raise DecodeError(f"{kind.name} has {len(types)} fields")
    for value, wanted in zip(fields, types, strict=False):
        if type(value) is not wanted and wanted is not object:
            raise DecodeError(f"a field of {kind.name} is not of type {wanted.__name__}")
    return kind, fields


def is_control(data: bytes) -> bool:
    """Whether it is one of the messages that run the link itself, which need no credit and get no receipt."""
    return data[1:2] in _CONTROL


def is_call(data: bytes) -> bool:
    return data[1] == Kind.CALL


def encode_snapshot(tick: int, entries: list[Any]) -> bytes:
    """Pairs of an id and a sample, rounded and compressed. Raises ValueError if they cannot go in one datagram."""
    packed = pack(entries, compact=True)
    unpack(packed)
    return encode_checked(Kind.SNAPSHOT, tick, zlib.compress(packed, wbits=_RAW_DEFLATE), reliable=False)


def decode_snapshot(compressed: bytes) -> list[Any]:
    """The pairs in a snapshot's `entries`. Raises only DecodeError."""
    try:
        entries = unpack(zlib.decompressobj(_RAW_DEFLATE).decompress(compressed, MAX_MESSAGE_BYTES + 1))
    except zlib.error as error:
        raise DecodeError(str(error)) from None
    if type(entries) is not list or any(
        type(each) is not list or [*map(type, each)] != [int, list] for each in entries
    ):
        raise DecodeError("a snapshot is not a list of ids and samples")
    return entries
