"""Addresses and invites, as people type and paste them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import NamedTuple

LOOPBACK = "127.0.0.1"
SECRET_BYTES = 16

_ADDRESS = re.compile(
    r"(?:\[(?P<six>[0-9a-f:.]+(?:%\w+)?)\]|(?P<name>[\w.-]{1,253}))?(?::(?P<port>\d{1,5}))?", re.I | re.A
)
_INVITE = re.compile(r"framework://([^/]{1,300})/([0-9a-f]{64})/([0-9a-f]{32})(?![0-9a-f])", re.I)


class Address(NamedTuple):
    host: str
    port: int
    """0 stands for any."""

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str, default_host: str = LOOPBACK) -> Address:
    """Reads `host`, `host:port`, `:port`, `port` or `[IPv6]:port`. The host defaults to this machine alone."""
    text = text.strip()
    if text.isdecimal():
        text = f":{text}"
    elif text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    match = _ADDRESS.fullmatch(text)
    if match is None or int(match["port"] or 0) > 65_535:
        raise ValueError(f'"{text}" is not an address such as 192.168.1.20, 192.168.1.20:7777 or :7777')
    return Address(match["six"] or match["name"] or default_host, int(match["port"] or 0))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Invite:
    """All that a client needs: where the host is, how to know that it is the host, and how to be let in.

    `str(invite)` is the text to pass on. Anyone who has it can join, until the host stops.
    """

    address: Address
    fingerprint: bytes
    """The SHA-256 of the host's certificate."""
    secret: bytes = field(repr=False)

    def __str__(self) -> str:
        return f"framework://{self.address}/{self.fingerprint.hex()}/{self.secret.hex()}"

    @classmethod
    def parse(cls, text: str) -> Invite:
        """Finds the invite in pasted text, which may be quoted or wrapped over lines. Raises ValueError."""
        text = text[:2_000]
        match = _INVITE.search(text) or _INVITE.search("".join(text.split()))
        if match is None:
            cause = "is cut short or mistyped" if "framework://" in text.lower() else 'must start with "framework://"'
            raise ValueError(f"the invite {cause}: copy all of the one that the host printed")
        address = parse_address(match[1])
        if not address.port:
            raise ValueError("the invite has no port: copy all of the one that the host printed")
        return cls(address, bytes.fromhex(match[2]), bytes.fromhex(match[3]))
