"""Nodes kept in tree order: those that override one hook, or the members of a group."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.scene.state import NodeState

if TYPE_CHECKING:
    from framework.input import InputEvent
    from framework.scene.node import Node

INPUT_HOOKS = ("_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input")
PHYSICS_HOOKS = ("_fw_physics_process", "_physics_process")
FRAME_HOOKS = ("_pre_process", "_process", "_fw_process", "_post_process")
HOOKS = INPUT_HOOKS + PHYSICS_HOOKS + FRAME_HOOKS


def skip(_: object) -> None:
    """Stands in for a node that has left, so that the list keeps its shape while it is walked."""


_SKIP = skip


class PlayerHook:
    """An input hook that hears one player's events only."""

    def __init__(self, node: Node, hook: Callable[[InputEvent], object]) -> None:
        self.__self__ = node
        self._hook = hook

    def __call__(self, event: InputEvent) -> None:
        player = self.__self__.input.player
        if seen := event.for_player(player) if player else event:
            self._hook(seen)


@final
@native
class Entry:
    """One node's place in one list."""

    state: NodeState
    home: NodeList
    following: Entry | None = None
    """The same node's next entry."""
    priority: float = 0.0
    index: int = 0
    """Where it was put. Insertions may have pushed it further on."""
    is_listed: bool = False
    is_waiting: bool = False

    def __lt__(self, other: Entry) -> bool:
        return _comes_before(self, other)


def _comes_before(entry: Entry, other: Entry) -> bool:
    return entry.state.precedes(other.state) if entry.priority == other.priority else entry.priority < other.priority


@final
@native
class NodeList:
    """Removal takes effect at once, even during a walk. Additions and moves wait for `settle`."""

    def __init__(self, hook: str = "") -> None:
        self.hook = hook
        self.values: list[Any] = []
        """Each node's bound hook or, in a group, the node. Where one has left, `skip`."""
        self.entries: list[Entry | None] = []
        self.count = 0
        """With those that wait."""
        self.is_walking = False
        self._waiting: list[Entry] = []  # and some that have since been removed
        self._changes = 0  # since the last rebuild, which bounds the gaps and how far an entry is from its index
        self._is_input = hook in INPUT_HOOKS

    def add(self, state: NodeState, priority: float = 0.0) -> None:
        """Also call this when a node's place, priority or player has changed."""
        entry = self._entry_of(state)
        if entry is None:
            entry = Entry()
            entry.state, entry.home, entry.following = state, self, state.first_entry
            state.first_entry = entry
            self.count += 1
        entry.priority = priority
        self._put_off(entry)

    def remove(self, state: NodeState) -> None:
        entry = self._entry_of(state)
        if entry is None:
            return
        earlier: Entry | None = state.first_entry
        if earlier is entry:
            state.first_entry = entry.following
        while earlier is not None and earlier is not entry:
            if earlier.following is entry:
                earlier.following = entry.following
                break
            earlier = earlier.following
        self._unlist(entry)
        entry.is_waiting, entry.following = False, None
        self.count -= 1
        if len(self._waiting) > 2 * self.count + 16:
            self._waiting = self._still_waiting()

    def stop_walk(self, running_bit: int) -> None:
        """Takes out of the walk that is under way the nodes that do not run in the tree's new state."""
        entry: Entry | None
        for entry in self.entries if self.is_walking else ():
            if entry is not None and not entry.state.mode & running_bit:
                self._unlist(entry)
                self._put_off(entry)

    def settle(self) -> list[Any]:
        """Brings `values` up to date, and returns them."""
        if self._waiting or 4 * self._changes > self.count:
            self._take_in(self._still_waiting())
        return self.values

    def count_below(self, priority: float) -> int:
        """The index after the last node with a lower priority. Call `settle` first."""
        index = len(self.entries)
        while index:
            entry: Entry | None = self.entries[index - 1]
            if entry is not None and entry.priority < priority:
                break
            index -= 1
        return index

    def nodes(self) -> list[Node]:
        return [each for each in self.settle() if each is not _SKIP]

    def first(self) -> Node | None:
        for each in self.settle():
            if each is not _SKIP:
                return each  # type: ignore[no-any-return]
        return None

    def _entry_of(self, state: NodeState) -> Entry | None:
        entry: Entry | None = state.first_entry
        while entry is not None and entry.home is not self:
            entry = entry.following
        return entry

    def _put_off(self, entry: Entry) -> None:
        if not entry.is_waiting:
            entry.is_waiting = True
            self._waiting.append(entry)

    def _still_waiting(self) -> list[Entry]:
        found = []
        entry: Entry
        for entry in self._waiting:
            if entry.is_waiting:
                found.append(entry)
        return found

    def _unlist(self, entry: Entry) -> None:
        if entry.is_listed:
            index = entry.index
            while self.entries[index] is not entry:
                index += 1
            self.entries[index], self.values[index], entry.is_listed = None, _SKIP, False
            self._changes += 1

    def _take_in(self, newcomers: list[Entry]) -> None:
        self._waiting.clear()
        entry: Entry
        for entry in newcomers:
            self._unlist(entry)
            entry.is_waiting = False
        if 4 * (self._changes + len(newcomers)) <= self.count:
            for entry in newcomers:
                self._insert(entry)
            return
        kept, ordered = self.values, [each for each in self.entries if each is not None]
        for index in range(len(kept)):
            if (listed := self.entries[index]) is not None:
                entry = listed
                entry.index = index
        ordered += newcomers
        ordered.sort()
        self.entries, self.values, self._changes = list(ordered), [], 0
        for entry in ordered:
            self.values.append(kept[entry.index] if entry.is_listed else self._value_of(entry.state))
            entry.index, entry.is_listed = len(self.values) - 1, True

    def _insert(self, entry: Entry) -> None:
        low, high = 0, len(self.entries)
        while low < high:
            middle = probe = (low + high) >> 1
            while probe < high and self.entries[probe] is None:
                probe += 1
            other: Entry | None = self.entries[probe] if probe < high else None
            if other is not None and _comes_before(other, entry):
                low = probe + 1
            else:
                high = middle
        entry.index, entry.is_listed = low, True
        if low < len(self.entries) and self.entries[low] is None:
            self.entries[low], self.values[low] = entry, self._value_of(entry.state)
            self._changes -= 1
        else:
            self._changes += low < len(self.entries)
            self.entries.insert(low, entry)
            self.values.insert(low, self._value_of(entry.state))

    def _value_of(self, state: NodeState) -> object:
        if not self.hook:
            return state.node
        hook = getattr(state.node, self.hook)
        return PlayerHook(state.node, hook) if self._is_input and state.node.input.player else hook


def leave_lists(state: NodeState) -> None:
    while state.first_entry is not None:
        entry: Entry = state.first_entry
        entry.home.remove(state)


def find_new_places(state: NodeState) -> None:
    """After a change in the tree's order."""
    entry: Entry | None = state.first_entry
    while entry is not None:
        entry.home.add(state, entry.priority)
        entry = entry.following
