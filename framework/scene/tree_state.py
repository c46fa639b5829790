"""What the engine knows about a tree: which hooks run, its groups, and what is put off until the hooks are done."""

# kernel
from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.core.object import is_instance_valid, owner_of
from framework.core.signal import Signal, start_if_coroutine
from framework.scene.node_list import FRAME_HOOKS, HOOKS, INPUT_HOOKS, NodeList
from framework.scene.state import PAUSABLE, WHEN_PAUSED, NodeState

if TYPE_CHECKING:
    from framework.scene.node import Node

MAX_DEFERRED_CALLS = 1_000_000
Call = tuple[NodeState, Callable[[], object]]

homeless_calls: deque[Call] = deque()
"""From nodes that have never been in a tree. As in Godot these still run, in the next tree to step."""


@final
@native
class TreeState:
    """A tree's `_fw`."""

    def __init__(self) -> None:
        self.node_added: Signal[Node] = Signal()
        self.node_removed: Signal[Node] = Signal()
        self.node_count = 1
        self.running_bit: int = PAUSABLE
        """The bit of a `ProcessMode` that lets a node run now."""
        self.pause_changes = 0
        self.resting: deque[Callable[[], object]] = deque()
        """Each wakes a coroutine, or comes back here if a pause still holds that."""
        # A node is in the lists of each state that it runs in, so pausing is only a change of lists.
        self.playing_hooks: list[NodeList] = [NodeList(name) for name in HOOKS]
        self.paused_hooks: list[NodeList] = [NodeList(name) for name in HOOKS]
        self.hooks: list[NodeList] = self.playing_hooks
        self.groups: dict[str, NodeList] = {}
        self.entering: NodeState | None = None
        """The top of the branch whose `_enter_tree` hooks are running."""
        self.is_changing = False
        """Whether nodes are entering or leaving."""
        self.calls: deque[Call] = deque()
        self.doomed: deque[NodeState] = deque()
        self.just_freed: list[NodeState] = []
        """Freed by game code that may still be using them. They refuse to be used once the frame ends."""

    def set_paused(self, is_paused: bool) -> None:
        self.running_bit = WHEN_PAUSED if is_paused else PAUSABLE
        self.pause_changes += 1
        stage: NodeList
        for stage in self.hooks:
            stage.stop_walk(self.running_bit)
        self.hooks = self.paused_hooks if is_paused else self.playing_hooks

    def list_hooks(self, state: NodeState, hooks: int) -> None:
        """Puts a node that is in the tree into the lists for these of its hooks, or takes it out, as is now due."""
        index = 0
        while hooks >> index:
            if hooks >> index & 1:
                mode = 0 if state.muted_hooks >> index & 1 else state.mode
                priority = _priority_of(state, index)
                _list_if(self.playing_hooks[index], state, priority, mode & 1 != 0)
                _list_if(self.paused_hooks[index], state, priority, mode & 2 != 0)
            index += 1

    def join(self, state: NodeState, group: str) -> None:
        members: NodeList | None = self.groups.get(group)
        if members is None:
            members = self.groups[group] = NodeList()
        members.add(state)

    def call_deferred(self) -> None:
        while homeless_calls:
            call: Any = homeless_calls.pop()
            (self if call[0].tree is None else call[0].tree._fw).calls.appendleft(call)
        done = 0
        state: NodeState
        while self.calls:
            state, function = self.calls.popleft()
            if not state.is_freed and ((owner := owner_of(function)) is None or is_instance_valid(owner)):
                start_if_coroutine(function, function())
            if (done := done + 1) > MAX_DEFERRED_CALLS:
                self.calls.clear()
                raise RuntimeError(f"deferred calls keep deferring more, and never end; the last was {function}")


_FIRST_PHYSICS_HOOK: int = len(INPUT_HOOKS)
_FIRST_FRAME_HOOK: int = HOOKS.index(FRAME_HOOKS[0])


def _priority_of(state: NodeState, hook: int) -> float:
    if hook < _FIRST_PHYSICS_HOOK:
        return 0.0
    return state.physics_priority if hook < _FIRST_FRAME_HOOK else state.process_priority


def _list_if(stage: NodeList, state: NodeState, priority: float, is_due: bool) -> None:
    if is_due:
        stage.add(state, priority)
    else:
        stage.remove(state)
