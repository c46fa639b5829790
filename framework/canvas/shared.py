"""What nodes share, and a game may edit after they have drawn it."""

from __future__ import annotations

from typing import Any, Protocol
from weakref import WeakSet


class User(Protocol):
    def _shared_was_edited(self) -> None: ...


class Shared:
    """Redraws the nodes that have used it, and keeps none of them alive."""

    _users: WeakSet[User] | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no users, and must not bring the tree along."""
        return vars(self) | {"_users": None}

    def _used_by(self, item: User) -> None:
        if self._users is None:
            self._users = WeakSet()
        self._users.add(item)

    def _edited(self) -> None:
        for item in list(self._users or ()):
            item._shared_was_edited()
