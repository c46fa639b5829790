"""Who may come back as whom. Each player has a secret, which only the host and that player know."""

from __future__ import annotations

import hmac
from secrets import token_hex

_SECRET_BYTES = 16


def prove(secret: str, host_key: bytes) -> bytes:
    """What a client shows in place of its secret. It is worth nothing at a host with another key."""
    return hmac.digest(secret.encode(), host_key, "sha256")


class Seats:
    def __init__(self, host_key: bytes) -> None:
        self._host_key = host_key
        self._secrets: dict[int, str] = {}
        self.held: dict[int, float] = {}
        """The ids of those who have dropped, and when."""

    def __len__(self) -> int:
        """How many are taken or held."""
        return len(self._secrets)

    def take(self, peer_id: int) -> str:
        """Returns its secret, which stays the same: a new one could be lost on the way to a player on a bad link."""
        self.held.pop(peer_id, None)
        return self._secrets.setdefault(peer_id, token_hex(_SECRET_BYTES))

    def find(self, proof: bytes) -> int:
        """The id that it proves, or 0."""
        secrets = self._secrets.items() if proof else ()
        return next((each for each, secret in secrets if hmac.compare_digest(prove(secret, self._host_key), proof)), 0)

    def release(self, peer_id: int) -> bool:
        """Returns whether there was such a seat."""
        self.held.pop(peer_id, None)
        return self._secrets.pop(peer_id, None) is not None

    def get_ids(self) -> list[int]:
        return list(self._secrets)
