"""What every node knows about multiplayer. A tree that is not connected is its own server."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.scene.processing import Processing

if TYPE_CHECKING:
    from framework.scene.tree import SceneTree

SERVER_ID = 1


class MultiplayerAPI:
    """A tree's peers."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree


class Networked(Processing):
    """The part of `Node` that is about authority."""

    def is_multiplayer_authority(self) -> bool:
        """Whether this peer controls the node."""
        return True
