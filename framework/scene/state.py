"""What the engine knows about a node: its place among others, its names and its hooks."""

# kernel
from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.core.object import ObjectState

if TYPE_CHECKING:
    from framework.input import Input, InputBindingScope
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree

INHERIT, PAUSABLE, WHEN_PAUSED, DISABLED = 0, 1, 2, 4  # `ProcessMode`, as the plain numbers that it is made of


@final
@native
class NodeClass:
    """What all the nodes of one class have in common. The engine skips the hooks that the class does not have."""

    name: str
    state_class: Any
    freed_class: type | None = None
    hooks: int = 0
    """A bit for each of `HOOKS` that it overrides."""
    muted_hooks: int = 0
    hears_enter: bool = False
    hears_ready: bool = False
    hears_exit: bool = False
    hears_inherited: bool = False
    hears_parent: bool = False
    hears_children: bool = False
    overrides_free: bool = False
    has_instances: bool = False


@native
class NodeState(ObjectState):
    """A node's `_fw`. Other packages may read its fields; they change it only through the node."""

    node: Node
    kind: NodeClass
    parent: NodeState | None = None
    children: Children | None = None
    rank: float = 0.0
    """Sorts it among its siblings."""
    name: str | None = None
    owner: Any = None
    groups: tuple[str, ...] | None = None

    tree: SceneTree | None = None
    """Kept after leaving, so that a handler can finish its work."""
    depth: int = 0
    jump: NodeState | None = None
    """An ancestor, chosen by `link` so that any other is a logarithmic number of steps away."""
    input: Input | None = None
    player: int | None = None
    scope: InputBindingScope | None = None
    own_mode: int = 0
    mode: int = 0
    """Its `ProcessMode`, once that is inherited."""
    muted_hooks: int = 0
    process_priority: float = 0.0
    physics_priority: float = 0.0
    first_entry: Any = None
    """Its places in the tree's lists of hooks and groups, as a chain."""

    is_named: bool = False
    is_unique: bool = False
    has_scene_owner: bool = False
    is_inside_tree: bool = False
    is_ready: bool = False
    has_emitted_ready: bool = False
    is_leaving: bool = False
    is_queued: bool = False

    def start(self, node: Node, kind: NodeClass) -> None:
        """Called as the node is made."""
        self.node, self.kind, self.mode, self.muted_hooks = node, kind, PAUSABLE, kind.muted_hooks

    def entered(self) -> None:
        """Called on entering a tree, before the node's own hooks."""

    def parent_changed(self, former: NodeState | None) -> None:
        """Called after it is added to a parent or removed from one, in a tree or not."""
        if self.kind.hears_parent:
            self.node._fw_parent_changed()

    def is_disabled(self) -> bool:
        return self.mode == DISABLED

    def get_name(self) -> str:
        if not self.is_named and self.parent is not None and self.parent.children is not None:
            self.parent.children.settle_names()
        return self.name or self.kind.name

    def rename(self, name: str) -> None:
        siblings = None if self.parent is None else self.parent.children
        if siblings is not None:
            del siblings.named()[self.get_name()]
        self.name = name
        if siblings is not None:
            siblings.claim_name(self)

    def child_states(self) -> list[NodeState]:
        """A new list."""
        return [] if self.children is None else list(self.children.states)

    def walk(self) -> list[NodeState]:
        """It and all below it, in tree order."""
        found, stack = [], [self]
        while stack:
            state: NodeState = stack.pop()
            found.append(state)
            if state.children is not None:
                stack.extend(reversed(state.children.states))
        return found

    def is_ancestor_of(self, state: NodeState) -> bool:
        above = state.parent
        while above is not None and above is not self:
            above = above.parent
        return above is not None

    def link(self, parent: NodeState) -> None:
        """Prepares `precedes`, on entering a tree. The jumps form a skew-binary list (Myers, 1983)."""
        self.depth, self.jump, near = parent.depth + 1, parent, parent.jump
        if near is not None and near.jump is not None and parent.depth - near.depth == near.depth - near.jump.depth:
            self.jump = near.jump

    def precedes(self, other: NodeState) -> bool:
        """Whether it comes first in the order of the tree that both are in."""
        if self.parent is other.parent:
            return self.rank < other.rank
        mine: NodeState = self._up_to(other.depth)
        theirs: NodeState = other._up_to(self.depth)
        if mine is theirs:
            return self.depth < other.depth
        while mine.parent is not None and theirs.parent is not None and mine.parent is not theirs.parent:
            if mine.jump is not None and theirs.jump is not None and mine.jump is not theirs.jump:
                mine, theirs = mine.jump, theirs.jump
            else:
                mine, theirs = mine.parent, theirs.parent  # type: ignore[assignment]  # the loop has checked
        return mine.rank < theirs.rank

    def _up_to(self, depth: int) -> NodeState:
        state: NodeState = self
        while state.depth > depth and state.parent is not None:
            state = state.jump if state.jump is not None and state.jump.depth >= depth else state.parent
        return state


@final
@native
class Children:
    """A node's children. Adding and removing cost the same however many there are."""

    def __init__(self) -> None:
        self.states: dict[NodeState, None] | list[NodeState] = {}
        """In order. It becomes a list once an index is needed."""
        self.next_rank = 0.0
        self.unnamed = 0
        self.by_name: dict[str, NodeState] | None = None
        self.last_found: NodeState | None = None
        self.suffixes: dict[str, int] | None = None

    def append(self, state: NodeState) -> None:
        if isinstance(self.states, dict):
            self.states[state] = None
        else:
            self.listed().append(state)
        state.rank = self.next_rank
        self.next_rank += 1
        self.unnamed += 1

    def remove(self, state: NodeState) -> None:
        if isinstance(self.states, dict):
            del self.states[state]
        else:
            del self.states[self.index_of(state)]
        if state.is_named:
            del self.named()[state.get_name()]
            state.is_named, self.last_found = False, None
        else:
            self.unnamed -= 1

    def listed(self) -> list[NodeState]:
        if isinstance(self.states, dict):
            self.states = list(self.states)
        return self.states

    def index_of(self, state: NodeState) -> int:
        listed, low = self.listed(), 0
        high = len(listed) - 1
        while low < high:
            middle: NodeState = listed[(low + high) >> 1]
            if middle.rank < state.rank:
                low = ((low + high) >> 1) + 1
            else:
                high = (low + high) >> 1
        return low

    def move(self, state: NodeState, index: int) -> None:
        self.settle_names()
        listed = self.listed()
        del listed[self.index_of(state)]
        listed.insert(index, state)
        # Spreads out the nearest siblings, taking in twice as many each time until there is ample room between them.
        low, high, reach = index, index + 1, 1
        while True:
            start, end = self._rank_at(low - 1), self._rank_at(high)
            step = (end - start) / (high - low + 1)
            if step > 1e-13 * reach * reach * max(abs(start), abs(end), 1.0) or high - low == len(listed):
                break
            low, high, reach = max(low - reach, 0), min(high + reach, len(listed)), 2 * reach
        for place in range(low, high):
            sibling: NodeState = listed[place]
            sibling.rank = start + step * (place - low + 1)
        self.next_rank = max(self.next_rank, self._rank_at(len(listed) - 1) + 1)

    def named(self) -> dict[str, NodeState]:
        if self.by_name is None:
            self.by_name = {}
        return self.by_name

    def named_child(self, name: str) -> NodeState | None:
        """Names are interned, so asking for the same one again needs no lookup."""
        if self.last_found is None or self.last_found.name is not name:
            self.settle_names()
            self.last_found = self.named().get(name)
        return self.last_found

    def settle_names(self) -> None:
        """Names are made unique only when one is asked for, since most spawned nodes never need theirs."""
        if self.unnamed:
            backwards = iter(reversed(self.states))
            newcomers: list[NodeState] = [next(backwards) for _ in range(self.unnamed)][::-1]
            self.unnamed = 0
            for state in [each for each in newcomers if each.name] + [each for each in newcomers if not each.name]:
                self.claim_name(state)

    def claim_name(self, state: NodeState) -> None:
        name = wanted = state.name or state.kind.name
        while name in self.named():
            self.suffixes = self.suffixes or {}
            self.suffixes[wanted] = self.suffixes.get(wanted, 1) + 1
            name = f"{wanted}{self.suffixes[wanted]}"
        self.named()[name] = state
        state.name, state.is_named = intern(str(name)), True

    def _rank_at(self, index: int) -> float:
        """Beyond either end, one that leaves room for all."""
        listed = self.listed()
        if index >= len(listed):
            return self.next_rank + 1
        state: NodeState = listed[max(index, 0)]
        if index < 0:
            second: NodeState = listed[min(1, len(listed) - 1)]
            return min(state.rank, second.rank) - 2
        return state.rank
