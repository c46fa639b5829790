"""`Node`, which every part of a game is."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from framework.core import Signal
from framework.input import Input, InputBindingScope
from framework.scene import lifecycle
from framework.scene.coroutines import Task
from framework.scene.deferred import DeferredCalls
from framework.scene.hierarchy import Children
from framework.scene.multiplayer import Networked
from framework.scene.processing import ProcessMode

if TYPE_CHECKING:
    from framework.scene.tree import SceneTree
    from framework.scene.tween import Tween
    from framework.scene.viewport import Viewport, Window

NodeT = TypeVar("NodeT", bound="Node")


class _NoInputYet:
    def __getattr__(self, name: str) -> Any:
        raise AttributeError("a node has no input until it is in a tree: use it in _ready or later")


_NO_INPUT: Any = _NoInputYet()
_allocate = object.__new__
_PAUSABLE = ProcessMode.PAUSABLE


class Node(Networked):
    """A part of a game. Subclass it and override the hooks you need; calling `super()` in them is optional."""

    __slots__ = ("_groups", "_is_leaving", "_is_ready", "_player_number", "_scope", "input")

    ready = Signal[()]()
    tree_entered = Signal[()]()
    tree_exiting = Signal[()]()
    tree_exited = Signal[()]()
    child_entered_tree = Signal["Node"]()
    child_exiting_tree = Signal["Node"]()

    input: Input
    """The tree's `Input` or, below a node with a `player`, that player's."""

    scene_factory: Callable[[], Node] | None = None
    """How `reload_current_scene` builds this scene again, if not by calling its class with no arguments."""

    _is_ui = False  # whether an event that it consumes is hidden from polling
    _is_queued = False
    _is_ready: bool
    _is_leaving: bool
    _player_number: int | None
    _groups: tuple[str, ...]
    _scope: InputBindingScope | None

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """Here and not in `__init__`, so that a subclass need not call `super().__init__()`."""
        node = _allocate(cls)
        node._parent = node._children = node._order = node._cleanups = None
        node._scene_tree = node._player_number = node._scope = None
        node._freed = node._is_named = node._is_inside_tree = node._is_ready = node._is_leaving = False
        node._rank = 0.0
        node._groups = ()
        node._resolved_mode = _PAUSABLE
        node.input = _NO_INPUT
        return node

    def add_child(self, node: NodeT, force_readable_name: bool = False) -> NodeT:
        """Adds a last child, and returns it. Names are always readable, whatever Godot's second argument says."""
        if not isinstance(node, Node) or node._parent is not None or node._freed or self._freed or node is self:
            raise _refusal(self, node)
        if (node._children and node.is_ancestor_of(self)) or node._is_inside_tree:
            raise _refusal(self, node)
        children = self._children
        if children is None:
            children = self._children = Children()
        children.nodes[node] = None
        if children.listed is not None:
            children.listed.append(node)
        node._parent, node._rank = self, children.next_rank
        children.next_rank += 1
        if node._order is not None:  # from its last place
            node._refresh_subtree()
        node._parent_changed()
        self._children_changed()
        if self._is_inside_tree:
            assert self._scene_tree is not None
            lifecycle.enter(node, self._scene_tree)
        return node

    def add_sibling(self, node: NodeT) -> NodeT:
        """Adds a node just after this one, and returns it."""
        parent = self._require_parent()
        parent.move_child(parent.add_child(node), self.get_index() + 1)
        return node

    def remove_child(self, node: Node) -> None:
        """Takes a child out, without freeing it."""
        if node._parent is not self:
            raise ValueError(f"{node!r} is not a child of {self!r}")
        if node._is_inside_tree:
            lifecycle.leave(node)
        if node._parent is self:  # unless an exit hook has seen to it
            children = self._children
            assert children is not None
            del children.nodes[node]
            children.listed = node._parent = None
            if node._is_named:
                del children.by_name[node._name]
                node._is_named = False
            node._parent_changed()
            self._children_changed()

    def move_child(self, node: Node, index: int) -> None:
        """Moves a child to an index, which may be negative. Every order follows at once."""
        if node._parent is not self or self._children is None:
            raise ValueError(f"{node!r} is not a child of {self!r}")
        count = self.get_child_count()
        if not -count <= index <= count:
            raise IndexError(f"{self!r} has {count} children, so there is no index {index}")
        moved = self if self._children.move(node, min(index, count - 1) % count) else node
        moved._refresh_subtree()
        self._children_changed()
        if self._is_inside_tree:
            self.get_tree().node_moved.emit(moved)

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        """Moves it below another node."""
        if new_parent is self or new_parent._freed or self.is_ancestor_of(new_parent):
            raise _refusal(new_parent, self)
        if new_parent is self._parent:
            return
        placed = getattr(self, "global_transform", None) if keep_global_transform else None
        self._require_parent().remove_child(self)
        new_parent.add_child(self)
        if placed is not None:
            self.set("global_transform", placed)

    def is_inside_tree(self) -> bool:
        """Whether it is in a scene tree."""
        return self._is_inside_tree

    def is_node_ready(self) -> bool:
        """Whether its `_ready` has been called."""
        return self._is_ready

    def request_ready(self) -> None:
        """Has `_ready` called again when it next enters a tree."""
        self._is_ready = False

    def get_tree(self) -> SceneTree:
        """The tree that it is in, or was last in."""
        if self._scene_tree is None:
            raise RuntimeError(f"{self!r} is not in a tree yet: do this in _ready or later")
        return self._scene_tree

    def get_viewport(self) -> Viewport:
        """The nearest viewport at or above it: usually the tree's root."""
        if len(self.get_tree().viewports) == 1:
            return self._as_viewport() or self.get_tree().root
        nearest = (node._as_viewport() for node in (self, *self.ancestors()))
        return next(filter(None, nearest), None) or self.get_tree().root

    def get_window(self) -> Window:
        """The tree's root."""
        return self.get_tree().root

    def get_process_delta_time(self) -> float:
        """The `delta` of this frame."""
        return self.get_tree().process_delta

    def get_physics_process_delta_time(self) -> float:
        """The `delta` of a tick."""
        return self.get_tree().physics_delta

    @property
    def player(self) -> int | None:
        """The local player whose devices this subtree hears. None inherits, and 0 hears everyone."""
        return self._player_number

    @player.setter
    def player(self, player: int | None) -> None:
        if player is not None and not isinstance(player, int):
            raise TypeError(f"`player` is the number of a local player; keep {player!r} under another name")
        self._player_number = player
        self._refresh_subtree()

    @property
    def input_scope(self) -> InputBindingScope:
        """Owns its providers and action callbacks. They rest while it is paused, and go when it leaves the tree."""
        if self._scope is None:
            self._scope = InputBindingScope(self.can_process)
            self._on_free(self._scope, self._scope.reset)
        return self._scope

    def add_to_group(self, group: str) -> None:
        """Joins a group, which the tree can list and call."""
        if group not in self._groups:
            self._groups += (group,)
            if self._is_inside_tree:
                self.get_tree()._groups.setdefault(group, {})[self] = None

    def remove_from_group(self, group: str) -> None:
        """Leaves a group."""
        self._groups = tuple(each for each in self._groups if each != group)
        if self._is_inside_tree:
            self.get_tree()._groups.get(group, {}).pop(self, None)

    def is_in_group(self, group: str) -> bool:
        """Whether it is in the group."""
        return group in self._groups

    def get_groups(self) -> list[str]:
        """The groups that it is in."""
        return list(self._groups)

    def call_deferred(self, function: Callable[..., object] | str, *arguments: object) -> None:
        """Calls a function, or a method by name, once this tick's or frame's hooks are done, unless freed by then."""
        calls = DeferredCalls.homeless if self._scene_tree is None else self._scene_tree._deferred.calls
        calls.append((self, partial(self.get(function) if isinstance(function, str) else function, *arguments)))

    def set_deferred(self, name: str, value: object) -> None:
        """Sets a property when `call_deferred` would call."""
        self._require_property(name)
        self.call_deferred(self.set, name, value)

    def start_coroutine(self, coroutine: Coroutine[Any, Any, Any]) -> Task:
        """Runs a coroutine up to its first `await`. It rests while this node is paused, and dies with it."""
        return Task(self, coroutine)

    def create_tween(self) -> Tween:
        """A tween that starts in this frame, rests while this node is paused, and dies with it."""
        from framework.scene.tween import Tween

        return Tween(self)

    def queue_free(self) -> None:
        """Frees it once this tick's or frame's hooks are done."""
        self._is_queued = True
        if self._scene_tree is None:
            self.call_deferred(self.free)
        else:
            self._scene_tree._deferred.doomed.append(self)

    def is_queued_for_deletion(self) -> bool:
        """Whether `queue_free` has been called."""
        return self._is_queued

    def free(self) -> None:
        """Removes it and all below it now, and disconnects them from everything."""
        if self._is_leaving:  # asked from one of its own exit signals, whose other listeners must still hear
            self.queue_free()
            return
        if self._parent is not None:
            self._parent.remove_child(self)
        if self._children:
            for node in self.walk()[:0:-1]:
                node.free()
        self._freed = True
        if self._cleanups:
            super().free()

    def _inherit(self, parent: Node) -> None:
        self._resolved_mode = self._process_mode or parent._resolved_mode
        player = self._player_number
        self.input = parent.input if player is None else parent.input.for_player(player)

    def _parent_changed(self) -> None:
        """Called after it is added to a parent or removed from one, in a tree or not."""

    def _children_changed(self) -> None:
        """Called after a child is added, removed or moved, in a tree or not."""

    def _as_viewport(self) -> Viewport | None:
        return None

    def _require_parent(self) -> Node:
        if self._parent is None:
            raise ValueError(f"{self!r} has no parent")
        return self._parent


def _refusal(parent: Node, child: object) -> Exception:
    if not isinstance(child, Node):
        hint = f"; did you mean {child.__name__}()?" if isinstance(child, type) else ""
        return TypeError(f"a child must be a Node, and {child!r} is not{hint}")
    if child._freed or parent._freed:
        return ValueError(f"cannot add {child!r} to {parent!r}")
    if child is parent or child.is_ancestor_of(parent):
        return ValueError(f"{child!r} cannot go below itself")
    return ValueError(f"{child!r} already has a parent: use reparent, or remove_child first")
