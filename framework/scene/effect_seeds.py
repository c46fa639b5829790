"""Seeds for what is only seen, such as particles. Adding an effect must not change the game's own luck."""

from __future__ import annotations

from typing import TYPE_CHECKING
from zlib import crc32

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree


class EffectSeeds:
    """A tree's service."""

    def __init__(self, tree: SceneTree) -> None:
        self.draws_on_game = False
        """Whether they come from `tree.random`, as they did when a version 1 recording was made."""
        self._tree = tree

    def for_node(self, node: Node) -> int:
        """The same for the same `tree.seed`, path and frame."""
        if self.draws_on_game:
            return self._tree.random.getrandbits(63)
        return crc32(ascii((self._tree.seed, node.get_path(), self._tree.frames)).encode())
