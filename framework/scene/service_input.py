"""Input for a tree's services, which are not nodes."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from framework.input import InputEvent
from framework.scene.node import Node
from framework.scene.node_list import HOOKS

if TYPE_CHECKING:
    from framework.scene.tree import SceneTree


class InputEventForService(InputEvent):
    """An event that no node sees. It finds its own way, so it arrives even if nothing has made the service yet."""

    def _fw_deliver(self, tree: SceneTree) -> None:
        raise NotImplementedError


class _Ear(Node):
    """Has a place in the `_input` stage but none in the tree, so that a pause cannot deafen it."""

    _fw_is_ui = True
    hear: Callable[[InputEvent], bool]

    def _input(self, event: InputEvent) -> None:
        if self.hear(event):
            self._fw_root.set_input_as_handled()

    def listen(self, tree: SceneTree, order: float) -> None:
        self._fw.input, self._fw_root = tree.input, tree.root
        for hooks in tree._fw.playing_hooks, tree._fw.paused_hooks:
            hooks[HOOKS.index("_input")].add(self._fw, order)


def listen_to_input(tree: SceneTree, name: str, hear: Callable[[InputEvent], bool], before_nodes: bool) -> None:
    """Calls `hear` before or after every node's `_input`. Returning true takes the event, as a Control would."""
    _Ear(name=name, hear=hear).listen(tree, inf if before_nodes else -inf)
