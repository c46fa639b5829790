"""`MultiplayerSynchronizer`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from framework.core import Property, Signal
from framework.core.conversions import not_negative
from framework.net.replication.roster import Roster
from framework.scene import Node


class MultiplayerSynchronizer(Node):
    """Copies its root's state from the host to every client.

    A pawn needs nothing listed: the peer with authority predicts it, the host runs that peer's input, and the rest
    interpolate. Name a property as `"health"`, or as `"Sprite:modulate"` for a node below the root.
    """

    synchronized = Signal[()]()
    """Emitted on a client when a snapshot of it arrives."""
    delta_synchronized = Signal[()]()
    """Emitted on a client after any of its `properties` is set."""
    corrected = Signal[()]()
    """Emitted on the peer that predicts its pawn, after a rewind to where the host says it was."""

    root_path = ".."
    properties: Sequence[str] = ()
    """Sent reliably when they change, and set at once. Each keeps its type, or is None."""
    interpolated: Sequence[str] = ()
    """Sent in snapshots while they change, and blended a little in the past."""
    sent_by: Literal["server", "authority"] | None = None
    """Whose values count. By default the host's; `"authority"` trusts the client that has authority, as Godot does."""
    correction_seconds = Property(0.25, not_negative)
    """How long the picture of a predicted pawn, and its cameras, take to follow a correction. With 0 they jump."""
    corrections = 0
    """How many times `corrected` has been emitted."""

    _fw_teleports = 0

    def reset_interpolation(self) -> None:
        """Call this on the sender after a teleport, so that the others jump there and do not glide."""
        self._fw_teleports += 1

    def _fw_has_own_authority(self) -> bool:
        return self._fw_own_authority is not None

    def _fw_ready(self) -> None:
        self.get_tree().service(Roster).add(self)

    def _fw_exit_tree(self) -> None:
        self.get_tree().service(Roster).remove(self)
        self.request_ready()
