"""Multiplayer over QUIC, on one UDP socket that the frame polls. It needs the `net` extra."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.errors import import_extra
from framework.net.session.limits import DEFAULT_MAX_CLIENTS
from framework.platform.quic.invite import Invite, parse_address

if TYPE_CHECKING:
    from framework.platform.quic.client import QuicClient
    from framework.platform.quic.server import QuicServer

__all__ = ["Invite", "create_client", "create_server"]


def create_server(address: str = "", max_clients: int = DEFAULT_MAX_CLIENTS, public_address: str = "") -> QuicServer:
    """A peer that hosts, whose `invite` lets others in. Raises OSError if it cannot listen there.

    `address` is `"host"`, `"host:port"` or `":port"`: by default this machine alone, on any free port. Give a
    `public_address` if players reach it by another, as through a router.
    """
    import_extra("aioquic", "net")
    import_extra("psutil", "net")
    from framework.platform.quic.server import QuicServer

    return QuicServer(parse_address(address), max_clients, parse_address(public_address, default_host=""))


def create_client(invite: Invite | str) -> QuicClient:
    """A peer that joins. Raises ValueError for text that is no invite, and OSError if its host cannot be found."""
    import_extra("aioquic", "net")
    from framework.platform.quic.client import QuicClient

    return QuicClient(invite if isinstance(invite, Invite) else Invite.parse(invite))
