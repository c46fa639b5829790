"""The part of `Node` that is about its hooks: which run, when, and in what order."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, cast

from framework.input import InputEvent
from framework.scene.hierarchy import Hierarchy
from framework.scene.hooks import HOOKS

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree

TRACKED_POSE_STEP = 1000
"""A `_process` at this priority or above runs after tracked poses and action callbacks."""

_IS_COROUTINE = 0x80  # inspect.CO_COROUTINE; that module is slow to import


class ProcessMode(IntEnum):
    """When a node's hooks run. Bit 1 means while playing, and bit 2 while paused."""

    INHERIT = 0
    PAUSABLE = 1
    WHEN_PAUSED = 2
    ALWAYS = 3
    DISABLED = 4


class Processing(Hierarchy):
    """Only the hooks that a class overrides are ever called. Any of them may be `async def`."""

    __slots__ = ("_is_inside_tree", "_resolved_mode", "_scene_tree")
    _hooks: ClassVar[tuple[str, ...]] = ()
    _scene_tree: SceneTree | None  # kept after leaving, so that a handler can finish its work
    _is_inside_tree: bool
    _resolved_mode: ProcessMode
    _muted_hooks: frozenset[str] = frozenset()
    _process_mode = ProcessMode.INHERIT
    _process_priority = 0
    _physics_priority = 0

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._hooks = tuple(name for name in HOOKS if getattr(cls, name) is not getattr(Processing, name))
        for name in (*HOOKS, "_enter_tree", "_ready", "_exit_tree", "_gui_input"):
            code = getattr(vars(cls).get(name), "__code__", None)
            if code is not None and code.co_flags & _IS_COROUTINE:
                setattr(cls, name, _as_starter(getattr(cls, name)))

    def _enter_tree(self) -> Any:
        """Called on entering a tree, parents first."""

    def _ready(self) -> Any:
        """Called once, when its children are ready."""

    def _exit_tree(self) -> Any:
        """Called before leaving a tree, children first."""

    def _pre_process(self, delta: float) -> Any:
        """Called each frame, after input and before the physics ticks."""

    def _physics_process(self, delta: float) -> Any:
        """Called each fixed tick."""

    def _process(self, delta: float) -> Any:
        """Called each frame."""

    def _post_process(self, delta: float) -> Any:
        """Called last in each frame, before drawing."""

    def _input(self, event: InputEvent) -> Any:
        """Sees an event before the UI does. Polling does not show a press yet: ask the event."""

    def _shortcut_input(self, event: InputEvent) -> Any:
        """Sees the keys and joypad buttons that no Control took."""

    def _unhandled_key_input(self, event: InputEvent) -> Any:
        """Sees the keys and joypad buttons that no shortcut took."""

    def _unhandled_input(self, event: InputEvent) -> Any:
        """Sees what nothing else took. Gameplay belongs here."""

    # The framework's own nodes use these five, so that a game's subclass need not call super().

    def _internal_enter_tree(self) -> None: ...

    def _internal_ready(self) -> None: ...

    def _internal_exit_tree(self) -> None: ...

    def _internal_physics_process(self, delta: float) -> None:
        """Runs before every node's `_physics_process`."""

    def _internal_process(self, delta: float) -> None:
        """Runs at step 7, after every node's `_process`."""

    @property
    def process_mode(self) -> ProcessMode:
        """Whether it runs while playing, while paused, always or never."""
        return self._process_mode

    @process_mode.setter
    def process_mode(self, mode: ProcessMode) -> None:
        self._process_mode = ProcessMode(mode)
        self._refresh_subtree()

    @property
    def process_priority(self) -> int:
        """Lower numbers run their `_process` first; equals run in tree order."""
        return self._process_priority

    @process_priority.setter
    def process_priority(self, priority: int) -> None:
        self._process_priority = priority
        self._refresh_hooks()

    @property
    def process_physics_priority(self) -> int:
        """`process_priority` for `_physics_process`."""
        return self._physics_priority

    @process_physics_priority.setter
    def process_physics_priority(self, priority: int) -> None:
        self._physics_priority = priority
        self._refresh_hooks()

    def can_process(self) -> bool:
        """Whether it is in a tree, and neither paused nor disabled."""
        tree = self._scene_tree
        return self._is_inside_tree and tree is not None and bool(self._resolved_mode & tree._running_bit)

    def set_process(self, enable: bool) -> None:
        """Turns `_process` on or off."""
        self._set_hook("_process", enable)

    def set_physics_process(self, enable: bool) -> None:
        """Turns `_physics_process` on or off."""
        self._set_hook("_physics_process", enable)

    def set_process_input(self, enable: bool) -> None:
        """Turns `_input` on or off."""
        self._set_hook("_input", enable)

    def set_process_shortcut_input(self, enable: bool) -> None:
        """Turns `_shortcut_input` on or off."""
        self._set_hook("_shortcut_input", enable)

    def set_process_unhandled_key_input(self, enable: bool) -> None:
        """Turns `_unhandled_key_input` on or off."""
        self._set_hook("_unhandled_key_input", enable)

    def set_process_unhandled_input(self, enable: bool) -> None:
        """Turns `_unhandled_input` on or off."""
        self._set_hook("_unhandled_input", enable)

    def is_processing(self) -> bool:
        """Whether it has a `_process` that is turned on."""
        return self._has_hook("_process")

    def is_physics_processing(self) -> bool:
        """Whether it has a `_physics_process` that is turned on."""
        return self._has_hook("_physics_process")

    def is_processing_input(self) -> bool:
        """Whether it has an `_input` that is turned on."""
        return self._has_hook("_input")

    def is_processing_unhandled_input(self) -> bool:
        """Whether it has an `_unhandled_input` that is turned on."""
        return self._has_hook("_unhandled_input")

    def _has_hook(self, name: str) -> bool:
        return name in self._hooks and name not in self._muted_hooks

    def _set_hook(self, name: str, enable: bool) -> None:
        if bool(enable) == (name in self._muted_hooks):
            self._muted_hooks ^= {name}
            self._refresh_hooks()

    def _refresh_subtree(self) -> None:
        """After a change in what nodes inherit, or in their order."""
        for node in self.walk():
            node._order = None
            if node._is_inside_tree:
                node._inherit(node._parent or node)
                node._refresh_hooks()

    def _refresh_hooks(self) -> None:
        if self._hooks and self._scene_tree is not None:
            lists, running, node = self._scene_tree._hook_lists, self.can_process(), cast("Node", self)
            for name in self._hooks:
                if running and name not in self._muted_hooks:
                    lists[name].add(node)
                else:
                    lists[name].remove(node)


def _as_starter(hook: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(hook)
    def start(node: Node, *arguments: object) -> object:
        return node.start_coroutine(hook(node, *arguments))

    return start
