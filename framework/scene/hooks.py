"""The nodes that override one hook, as a flat list of bound methods in the order they run."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from framework.input import InputEvent
    from framework.scene.node import Node

Hook = Callable[[Any], object]
SortKey = tuple[Any, ...]  # the priority, and the place in the tree

INPUT_HOOKS = ("_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input")
PHYSICS_HOOKS = ("_internal_physics_process", "_physics_process")
FRAME_HOOKS = ("_pre_process", "_process", "_internal_process", "_post_process")
HOOKS = INPUT_HOOKS + PHYSICS_HOOKS + FRAME_HOOKS


def _skip(_: object) -> None:
    """Stands in for a node that has left, so that the list keeps its shape while it is walked."""


class PlayerHook:
    """An input hook that hears one player's events only."""

    def __init__(self, node: Node, hook: Hook) -> None:
        self.__self__ = node
        self._hook = hook

    def __call__(self, event: InputEvent) -> None:
        player = self.__self__.input.player
        if seen := event.for_player(player) if player else event:
            self._hook(seen)


class HookList:
    """Removal takes effect at once, even during a walk. Additions and moves wait for `settle`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.hooks: list[Hook] = []
        self.keys: list[SortKey] = []
        self.is_used = False  # false spares an event the whole stage
        self.is_stale = False
        self._listed: dict[Node, SortKey] = {}
        self._waiting: dict[Node, None] = {}

    def add(self, node: Node) -> None:
        """Also call this when a listed node's place has changed."""
        self._waiting[node] = None
        self.is_used = self.is_stale = True

    def remove(self, node: Node) -> None:
        self._waiting.pop(node, None)
        if node in self._listed:
            self.hooks[bisect_left(self.keys, self._listed.pop(node))] = _skip
            self.is_stale = True

    def settle(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for node in waiting:
            self.remove(node)
        if 4 * (len(waiting) + len(self.keys) - len(self._listed)) > len(self._listed):
            self._rebuild(waiting)
        else:
            for node in waiting:
                self._insert(node)
        self.is_used, self.is_stale = bool(self._listed), False

    def _rebuild(self, newcomers: dict[Node, None]) -> None:
        listed = self._listed
        for node in newcomers:
            listed[node] = self._key_of(node)
        nodes = sorted(listed, key=listed.__getitem__)
        self.keys, self.hooks = [listed[node] for node in nodes], list(map(self._hook_of, nodes))

    def _insert(self, node: Node) -> None:
        key = self._listed[node] = self._key_of(node)
        index = bisect_left(self.keys, key)
        if index < len(self.keys) and self.keys[index] == key:
            self.hooks[index] = self._hook_of(node)
        else:
            self.keys.insert(index, key)
            self.hooks.insert(index, self._hook_of(node))

    def _key_of(self, node: Node) -> SortKey:
        if self.name in INPUT_HOOKS:
            return 0, node.get_tree_order()
        return node._process_priority if self.name in FRAME_HOOKS else node._physics_priority, node.get_tree_order()

    def _hook_of(self, node: Node) -> Hook:
        hook: Hook = getattr(node, self.name)
        return PlayerHook(node, hook) if self.name in INPUT_HOOKS and node.input.player else hook
