"""`Node`, which every part of a game is."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterator
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, overload

from framework.core.conversions import checked, not_nan
from framework.core.native import allocate, set_attribute
from framework.core.object import Object, require_property
from framework.core.running import running_tree
from framework.core.signal import Signal, count_callbacks, set_ending
from framework.core.subclassing import Reserved
from framework.core.terminal import printable, say
from framework.input import Input, InputBindingScope, InputEvent
from framework.input.seating import require_player
from framework.scene.coroutines import Task
from framework.scene.lifecycle import (
    attach,
    detach,
    free,
    inherit_again,
    mark_ready_emitted,
    refusal,
    reorder,
    state_of_tree,
)
from framework.scene.multiplayer import SERVER_ID, MultiplayerAPI, NetworkState
from framework.scene.node_class import HOOK_BITS, AutoTranslateMode, ProcessMode, describe, finish_class
from framework.scene.paths import find, owner_of, set_owner
from framework.scene.remote import BoundRemoteMethod, find_remote_method
from framework.scene.state import NodeClass, NodeState
from framework.scene.tree_state import homeless_calls

if TYPE_CHECKING:
    from framework.scene.animation.tween import Tween
    from framework.scene.tree import SceneTree
    from framework.scene.viewport import Viewport, Window

NodeT = TypeVar("NodeT", bound="Node")
Kind = TypeVar("Kind")


class _NoInputYet:
    def __getattr__(self, name: str) -> Any:
        raise AttributeError("a node has no input until it is in a tree: use it in _ready or later")


class Node(Object):
    """A part of a game. Subclass it and override the hooks you need; calling `super()` in them is optional.

    Only the hooks that a class overrides are ever called. Any method may be `async def`: calling it starts a `Task`.
    """

    _fw: NodeState
    _fw_class: ClassVar[NodeClass]
    _fw_state_class: ClassVar[type[NodeState]] = NodeState
    _fw_muted_hooks: ClassVar[frozenset[str]] = frozenset()
    _fw_is_ui = False  # whether an event that it consumes is hidden from polling
    _fw_derived: ClassVar[tuple[str, ...]] = ()  # the properties of this class that `duplicate` must not set
    _fw_is_internal = False  # whether its parent makes it when it is needed, so that `duplicate` leaves it out
    _fw_scene_connections: tuple[tuple[str, int], ...] = ()
    _fw_unique_nodes: dict[NodeState, None] | None = None  # those that it owns and that `%Name` finds
    _fw_own_authority: int | None = None
    _fw_branch_authority: int | None = None
    _fw_auto_translate_mode = AutoTranslateMode.INHERIT

    tree_entered = Signal[()]()
    tree_exiting = Signal[()]()
    tree_exited = Signal[()]()
    child_entered_tree = Signal["Node"]()
    child_exiting_tree = Signal["Node"]()

    scene_factory: Callable[[], Node] | None = None
    """How `reload_current_scene` builds this scene again, if not by calling its class with no arguments."""
    scene_file_path = ""
    """For the root of an instance, the file that it came from, such as `res://enemy.yaml`."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._fw_class = describe(cls, Node)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """Here and not in `__init__`, so that a subclass need not call `super().__init__()`."""
        kind: NodeClass = cls._fw_class
        if not kind.has_instances:  # only now, since `dataclass` changes a class after it is made
            kind.has_instances = True
            finish_class(cls)
        node = allocate(cls)
        state: NodeState = kind.state_class()
        state.start(node, kind)
        set_attribute(node, "_fw", state)
        return node

    def __repr__(self) -> str:
        if self._fw.is_freed:
            return f"<freed {self._fw.kind.name} {printable(self.name)}>"
        return f"<{self._fw.kind.name} {printable(self.get_path())}>"

    def __copy__(self) -> Self:
        return Node.duplicate(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copy = Node.duplicate(self)
        memo.update(zip(map(id, Node.walk(self)), Node.walk(copy), strict=False))
        return copy

    def __getstate__(self) -> Any:
        return _duplicating().pickled(self)

    def __setstate__(self, state: Any) -> None:
        _duplicating().unpickle(self, *state)

    @cached_property
    def ready(self) -> Signal[()]:
        """Emitted after `_ready`. A game may also use this name for a flag of its own."""
        return self._fw_late_signal("ready", () if self._fw.has_emitted_ready else self._fw.ending())

    def _fw_late_signal(self, name: str, ending: Any) -> Signal[()]:
        self._fw.signals = self._fw.signals or {}
        signal: Signal[()] = self._fw.signals.setdefault(name, Signal())
        set_ending(signal, ending)
        return signal

    # Hooks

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

    # Names and places

    @property
    def name(self) -> str:
        """Unique among its siblings: a clash gets a number. By default, the name of its class."""
        return self._fw.get_name()

    @name.setter
    def name(self, name: str) -> None:
        if not isinstance(name, str) or name in ("", ".", "..") or "/" in name:
            raise ValueError(f'a node\'s name is text with no "/" in it, and cannot be {name!r}')
        self._fw.rename(name)
        if (parent := self._fw.parent) is not None and parent.kind.hears_children:
            parent.node._fw_children_changed(self)

    @property
    def owner(self) -> Any:
        """The root of the scene that it came from, while that is above it. `%Name` looks among an owner's nodes."""
        return owner_of(self._fw)

    @owner.setter
    def owner(self, owner: Node | None) -> None:
        set_owner(self._fw, owner, self._fw.is_unique)

    @property
    def unique_name_in_owner(self) -> bool:
        """Whether its owner, and the other nodes of that scene, can find it as `%Name`."""
        return self._fw.is_unique

    @unique_name_in_owner.setter
    def unique_name_in_owner(self, is_unique: bool) -> None:
        set_owner(self._fw, self._fw.owner, bool(is_unique))

    def get_parent(self) -> Node | None:
        """Its parent, if it has one."""
        parent = self._fw.parent
        return None if parent is None else parent.node

    def get_children(self) -> list[Node]:
        """A copy of the list of its children."""
        return _nodes_of(self._fw.child_states())

    def get_child_count(self) -> int:
        """How many children it has."""
        children = self._fw.children
        return 0 if children is None else len(children.states)

    def get_child(self, index: int) -> Node:
        """The child at an index, which may be negative."""
        children = self._fw.children
        child: NodeState = ([] if children is None else children.listed())[index]
        return child.node

    def get_index(self) -> int:
        """Its place among its siblings, or -1 with no parent."""
        parent = self._fw.parent
        return -1 if parent is None or parent.children is None else parent.children.index_of(self._fw)

    def ancestors(self) -> Iterator[Node]:
        """Its parent, that node's parent, and so on."""
        state: NodeState | None = self._fw.parent
        while state is not None:
            yield state.node
            state = state.parent

    def is_ancestor_of(self, node: Node) -> bool:
        """Whether the other node is somewhere below this one."""
        return self._fw.is_ancestor_of(node._fw)

    def walk(self) -> list[Node]:
        """This node and all below it, in tree order."""
        return _nodes_of(self._fw.walk())

    def get_tree_order(self) -> tuple[float, ...]:
        """A key that sorts the nodes of one tree into tree order, until one is moved."""
        ranks, state = [], self._fw
        while state.parent is not None:
            ranks.append(state.rank)
            state = state.parent
        return tuple(ranks[::-1])

    def get_path(self) -> str:
        """Its path from the top, such as `/root/Level/Hero`."""
        return "/" + "/".join([node._fw.get_name() for node in reversed([self, *self.ancestors()])])

    def get_path_to(self, node: Node) -> str:
        """The relative path that `get_node` would follow to the other node."""
        mine, theirs = [self, *self.ancestors()], [node, *node.ancestors()]
        if mine[-1] is not theirs[-1]:
            raise ValueError(f"{self!r} and {node!r} are not in one tree")
        while mine and theirs and mine[-1] is theirs[-1]:
            del mine[-1], theirs[-1]
        return "/".join([".."] * len(mine) + [each.name for each in reversed(theirs)]) or "."

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[Kind]) -> Kind: ...
    def get_node(self, path: str, kind: type = object) -> Any:
        """The node at a path such as `Hero/Gun`, `../Score`, `%Health` or `/root/Map`. `kind` checks and types it."""
        found = find(self._fw, path, True)
        assert found is not None
        if kind is not object and not isinstance(found.node, kind):
            raise TypeError(f"{found.node!r} is not a {kind.__name__}")
        return found.node

    def get_node_or_null(self, path: str) -> Any:
        """`get_node`, or None if there is no such node."""
        found = find(self._fw, path, False)
        return None if found is None else found.node

    def has_node(self, path: str) -> bool:
        """Whether there is a node at the path."""
        return find(self._fw, path, False) is not None

    def find_children(
        self, pattern: str = "*", kind: type | str = object, recursive: bool = True, owned: bool = False
    ) -> list[Any]:
        """The nodes below whose names fit a pattern with `*` and `?`, of a class or a class's name.

        With `owned`, only those that have an `owner`.
        """
        return list(_matching(Node.walk(self)[1:] if recursive else self.get_children(), pattern, kind, owned))

    def find_child(self, pattern: str, recursive: bool = True, owned: bool = False) -> Any:
        """The first of `find_children`, or None."""
        return next(_matching(Node.walk(self)[1:] if recursive else self.get_children(), pattern, object, owned), None)

    def find_parent(self, pattern: str) -> Any:
        """The nearest ancestor whose name fits a pattern, or None."""
        return next(_matching(list(self.ancestors()), pattern, object, False), None)

    def print_tree_pretty(self) -> None:
        """Prints it and all below it, indented."""
        depths = {self.get_parent(): -1}
        for node in Node.walk(self):
            depths[node] = depths[node.get_parent()] + 1
            say(f"{'  ' * depths[node]}{node.name} ({type(node).__name__})")

    # Changing the tree

    def add_child(self, node: NodeT, force_readable_name: bool = False) -> NodeT:
        """Adds a last child, and returns it. Names are always readable, whatever Godot's second argument says."""
        attach(self._fw, _state_of_child(node))
        return node

    def add_sibling(self, node: NodeT) -> NodeT:
        """Adds a node just after this one, and returns it."""
        attach(self._fw_require_parent()._fw, _state_of_child(node), self.get_index() + 1)
        return node

    def remove_child(self, node: Node) -> None:
        """Takes a child out, without freeing it."""
        detach(self._fw, self._fw_require_child(node))

    def move_child(self, node: Node, index: int) -> None:
        """Moves a child to an index, which may be negative. Every order follows at once."""
        child, count = self._fw_require_child(node), self.get_child_count()
        if not -count <= index <= count:
            raise IndexError(f"{self!r} has {count} children, so there is no index {index}")
        reorder(self._fw, child, min(index, count - 1) % count)

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        """Moves it below another node."""
        if new_parent is self or new_parent._fw.is_freed or self.is_ancestor_of(new_parent):
            raise refusal(new_parent._fw, self._fw)
        if new_parent._fw is self._fw.parent:
            return
        placed = getattr(self, "global_transform", None) if keep_global_transform else None
        old_parent = self._fw_require_parent()
        try:
            old_parent.remove_child(self)
        finally:  # a hook that raises must not leave it nowhere
            new_parent.add_child(self)
        if placed is not None and not self._fw.is_freed:
            Object.set(self, "global_transform", placed)

    def duplicate(self) -> Self:
        """A copy of it and all below it, with no parent. `copy.copy` and `copy.deepcopy` give the same.

        Lists and dicts are copied, and references to the nodes in it lead to their copies. A resource is shared,
        unless it is `resource_local_to_scene`. Connections that a scene file made are made again.
        """
        copy: Self = _duplicating().duplicate(self._fw)
        return copy

    def queue_free(self) -> None:
        """Frees it once this tick's or frame's hooks are done."""
        state = self._fw
        state.is_queued = True
        if state.tree is not None:
            state_of_tree(state).doomed.append(state)
        elif not state.is_freed:
            self.call_deferred(self.free)

    def is_queued_for_deletion(self) -> bool:
        """Whether `queue_free` has been called."""
        return self._fw.is_queued

    def free(self) -> None:
        """Removes it and all below it now, and disconnects them from everything. Using one then raises `FreedError`."""
        free(self._fw, count_callbacks(0) > 0)

    # Its tree

    def is_inside_tree(self) -> bool:
        """Whether it is in a scene tree."""
        return self._fw.is_inside_tree

    def is_node_ready(self) -> bool:
        """Whether its `_ready` has been called."""
        return self._fw.is_ready

    def request_ready(self) -> None:
        """Has `_ready` called again when it next enters a tree."""
        self._fw.is_ready = False
        mark_ready_emitted(self._fw, False)

    def get_tree(self) -> SceneTree:
        """The tree that it is in, or was last in."""
        if (tree := self._fw.tree) is None:
            raise RuntimeError(f"{self!r} is not in a tree yet: do this in _ready or later")
        return tree

    def get_viewport(self) -> Viewport:
        """The nearest viewport at or above it: usually the tree's root."""
        for node in (self,) if len(self.get_tree().viewports) == 1 else (self, *self.ancestors()):
            if (viewport := node._fw_as_viewport()) is not None:
                return viewport
        return self.get_tree().root

    def get_window(self) -> Window:
        """The tree's root."""
        return self.get_tree().root

    def get_process_delta_time(self) -> float:
        """The `delta` of this frame."""
        return self.get_tree().process_delta

    def get_physics_process_delta_time(self) -> float:
        """The `delta` of a tick."""
        return self.get_tree().physics_delta

    def add_to_group(self, group: str) -> None:
        """Joins a group, which the tree can list and call."""
        state = self._fw
        if not self.is_in_group(group):
            state.groups = (*(state.groups or ()), group)
            if state.is_inside_tree:
                state_of_tree(state).join(state, group)

    def remove_from_group(self, group: str) -> None:
        """Leaves a group."""
        state = self._fw
        if state.is_inside_tree and self.is_in_group(group):
            state_of_tree(state).groups[group].remove(state)
        state.groups = tuple([each for each in state.groups or () if each != group])

    def is_in_group(self, group: str) -> bool:
        """Whether it is in the group."""
        return group in (self._fw.groups or ())

    def get_groups(self) -> list[str]:
        """The groups that it is in."""
        return list(self._fw.groups or ())

    # Time

    def call_deferred(self, function: Callable[..., object] | str, *arguments: object) -> None:
        """Calls a function, or a method by name, once this tick's or frame's hooks are done, unless freed by then."""
        state = self._fw
        calls = homeless_calls if state.tree is None else state_of_tree(state).calls
        call = Object.get(self, function) if isinstance(function, str) else function
        calls.append((state, partial(call, *arguments)))

    def set_deferred(self, name: str, value: object) -> None:
        """Sets a property when `call_deferred` would call."""
        require_property(self, name)
        self.call_deferred(Object.set, self, name, value)

    def start_coroutine(self, coroutine: Coroutine[Any, Any, Any] | Task) -> Task:
        """Runs a coroutine up to its first `await`, or takes over a task. It rests and dies with this node."""
        task = coroutine if isinstance(coroutine, Task) else Task(self, coroutine)
        task._give_to(self)
        return task

    def create_tween(self) -> Tween:
        """A tween that starts in this frame, rests while this node is paused, and dies with it."""
        return _tween_class()(self)

    @property
    def process_mode(self) -> ProcessMode:
        """Whether it runs while playing, while paused, always or never."""
        return ProcessMode(self._fw.own_mode)

    @process_mode.setter
    def process_mode(self, mode: ProcessMode) -> None:
        self._fw.own_mode = int(ProcessMode(mode))
        inherit_again(self._fw)

    @property
    def process_priority(self) -> int:
        """Lower numbers run their `_process` first; equals run in tree order."""
        return _plain(self._fw.process_priority)  # type: ignore[no-any-return]

    @process_priority.setter
    def process_priority(self, priority: int) -> None:
        self._fw.process_priority = checked("a priority", priority, not_nan)
        _list_hooks(self._fw, -1)

    @property
    def process_physics_priority(self) -> int:
        """`process_priority` for `_physics_process`."""
        return _plain(self._fw.physics_priority)  # type: ignore[no-any-return]

    @process_physics_priority.setter
    def process_physics_priority(self, priority: int) -> None:
        self._fw.physics_priority = checked("a priority", priority, not_nan)
        _list_hooks(self._fw, -1)

    def can_process(self) -> bool:
        """Whether it is in a tree, and neither paused nor disabled."""
        state = self._fw
        return state.is_inside_tree and state.mode & state_of_tree(state).running_bit != 0

    def set_process(self, enable: bool) -> None:
        """Turns `_process` on or off."""
        self._fw_set_hook("_process", enable)

    def set_physics_process(self, enable: bool) -> None:
        """Turns `_physics_process` on or off."""
        self._fw_set_hook("_physics_process", enable)

    def set_process_input(self, enable: bool) -> None:
        """Turns `_input` on or off."""
        self._fw_set_hook("_input", enable)

    def set_process_shortcut_input(self, enable: bool) -> None:
        """Turns `_shortcut_input` on or off."""
        self._fw_set_hook("_shortcut_input", enable)

    def set_process_unhandled_key_input(self, enable: bool) -> None:
        """Turns `_unhandled_key_input` on or off."""
        self._fw_set_hook("_unhandled_key_input", enable)

    def set_process_unhandled_input(self, enable: bool) -> None:
        """Turns `_unhandled_input` on or off."""
        self._fw_set_hook("_unhandled_input", enable)

    def is_processing(self) -> bool:
        """Whether it has a `_process` that is turned on."""
        return self._fw_has_hook("_process")

    def is_physics_processing(self) -> bool:
        """Whether it has a `_physics_process` that is turned on."""
        return self._fw_has_hook("_physics_process")

    def is_processing_input(self) -> bool:
        """Whether it has an `_input` that is turned on."""
        return self._fw_has_hook("_input")

    def is_processing_unhandled_input(self) -> bool:
        """Whether it has an `_unhandled_input` that is turned on."""
        return self._fw_has_hook("_unhandled_input")

    # Input

    @Reserved
    def input(self) -> Input:
        """The tree's `Input` or, below a node with a `player`, that player's."""
        source: Any = self._fw.input
        return _NoInputYet() if source is None else source  # type: ignore[return-value]

    @property
    def player(self) -> int | None:
        """The local player whose devices this subtree hears. None inherits, and 0 hears everyone."""
        return self._fw.player

    @player.setter
    def player(self, player: int | None) -> None:
        if player is not None and not isinstance(player, int):
            raise TypeError(f"`player` is the number of a local player; keep {player!r} under another name")
        require_player(player or 0)
        self._fw.player = player
        inherit_again(self._fw)

    @Reserved
    def input_scope(self) -> InputBindingScope:
        """Owns its providers and action callbacks. They rest while it is paused, and go when it leaves the tree."""
        state = self._fw
        if state.scope is None:
            state.scope = InputBindingScope(self.can_process)
            state.on_free(state.scope, state.scope.reset)
        return state.scope

    # Translation

    def tr(self, message: str, context: str = "") -> str:
        """A message in the player's language, or as it is. A `context` tells apart two that are spelt alike."""
        tree: SceneTree | None = self._fw.tree or running_tree()
        server = None if tree is None else tree._fw_translator
        return message if server is None else server.translate(message, context)

    def tr_n(self, message: str, plural_message: str, n: int, context: str = "") -> str:
        """`tr` in the plural form that goes with a whole number. It does not put the number in."""
        tree: SceneTree | None = self._fw.tree or running_tree()
        server = None if tree is None else tree._fw_translator
        if server is None:
            return message if abs(n) == 1 else plural_message
        return server.translate_plural(message, plural_message, n, context)

    def atr(self, message: str, context: str = "") -> str:
        """`tr`, unless `auto_translate_mode` turns it off. Controls show their text through this."""
        tree = self._fw.tree
        if tree is None or tree._fw_translator is None:
            return message
        translated = tree._fw_translator.translate(message, context)
        return translated if translated is message or self.can_auto_translate() else message

    def atr_n(self, message: str, plural_message: str, n: int, context: str = "") -> str:
        """`tr_n`, unless `auto_translate_mode` turns it off."""
        if self.can_auto_translate():
            return Node.tr_n(self, message, plural_message, n, context)
        return message if abs(n) == 1 else plural_message

    @property
    def auto_translate_mode(self) -> AutoTranslateMode:
        """Whether the Controls at and below it translate their text. Turn it off for players' names and chat."""
        return self._fw_auto_translate_mode

    @auto_translate_mode.setter
    def auto_translate_mode(self, mode: AutoTranslateMode) -> None:
        self._fw_auto_translate_mode = AutoTranslateMode(mode)
        if self._fw.is_inside_tree and (server := self.get_tree()._fw_translator) is not None:
            server._fw_retranslate(self)

    def can_auto_translate(self) -> bool:
        """Whether the nearest `auto_translate_mode` that is set, here or above, is other than DISABLED."""
        state: NodeState = self._fw
        while not state.node._fw_auto_translate_mode and state.parent is not None:
            state = state.parent
        return state.node._fw_auto_translate_mode is not AutoTranslateMode.DISABLED

    # Multiplayer

    @Reserved
    def multiplayer(self) -> MultiplayerAPI:
        """Its tree's `multiplayer`."""
        return self.get_tree().multiplayer

    def set_multiplayer_authority(self, peer_id: int, recursive: bool = True) -> None:
        """Gives it to a peer; if `recursive`, with all that is below it now or is added later."""
        if type(peer_id) is not int or peer_id < SERVER_ID:
            hint = ": a client gets its id at connected_to_server" if peer_id == 0 else ""
            raise ValueError(f"a peer's id is a whole number from 1 up, and cannot be {peer_id!r}{hint}")
        if recursive:
            for node in Node.walk(self):
                node._fw_own_authority = node._fw_branch_authority = None
            self._fw_branch_authority = peer_id
        self._fw_own_authority = peer_id
        if self._fw.is_inside_tree:
            self.get_tree().service(NetworkState).has_authority_changed = True

    def get_multiplayer_authority(self) -> int:
        """The id of the peer that controls it. By default, the host."""
        authority, node = self._fw_own_authority, self.get_parent()
        while authority is None and node is not None:
            authority, node = node._fw_branch_authority, node.get_parent()
        return authority or SERVER_ID

    def is_multiplayer_authority(self) -> bool:
        """Whether this peer controls it."""
        tree = self._fw.tree
        return self.get_multiplayer_authority() == (SERVER_ID if tree is None else tree.multiplayer.get_unique_id())

    def rpc(self, method: str | Callable[..., object], *arguments: object) -> None:
        """Calls one of its `@rpc` methods on the node with the same path on every other peer."""
        self.rpc_id(0, method, *arguments)

    def rpc_id(self, peer_id: int, method: str | Callable[..., object], *arguments: object) -> None:
        """`rpc` for one peer or, given a negated id, for all but that one."""
        if type(peer_id) is not int:
            raise TypeError(f"rpc_id takes a peer's id first, and got {peer_id!r}")
        if not self._fw.is_inside_tree:
            raise RuntimeError(f"{self!r} is not in a tree, so no other peer could find it")
        if isinstance(method, BoundRemoteMethod):
            method = method.method.name
        name = method if isinstance(method, str) else method.__name__
        self.get_tree().service(NetworkState).call(peer_id, self, find_remote_method(self, name), arguments)

    # The framework's own nodes use these hooks, so that a game's subclass need not call super().

    def _fw_enter_tree(self) -> None: ...

    def _fw_ready(self) -> None: ...

    def _fw_exit_tree(self) -> None: ...

    def _fw_physics_process(self, delta: float) -> None:
        """Runs before every node's `_physics_process`."""

    def _fw_process(self, delta: float) -> None:
        """Runs at step 7, after every node's `_process`."""

    def _fw_inherited(self, has_new_mode: bool) -> None:
        """Called when it has taken its process mode and input from above: on entering a tree, and after a change."""

    def _fw_parent_changed(self) -> None:
        """Called after it is added to a parent or removed from one, in a tree or not."""

    def _fw_children_changed(self, child: Node) -> None:
        """Called after a child is added, removed, moved or renamed, in a tree or not."""

    def _fw_translation_changed(self) -> None:
        """Called in a tree when the locale, a translation or the `auto_translate_mode` here or above has changed."""

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        """Called on a duplicate, to copy what no property holds. `copied` gives its counterpart of any value."""

    def _fw_as_viewport(self) -> Viewport | None:
        return None

    def _fw_has_hook(self, name: str) -> bool:
        return self._fw.kind.hooks & ~self._fw.muted_hooks & HOOK_BITS[name] != 0

    def _fw_set_hook(self, name: str, enable: bool) -> None:
        state = self._fw
        bit: int = HOOK_BITS[name]
        if bool(enable) == (state.muted_hooks & bit != 0):
            state.muted_hooks ^= bit
            _list_hooks(state, bit)

    def _fw_require_parent(self) -> Node:
        if (parent := self.get_parent()) is None:
            raise ValueError(f"{self!r} has no parent")
        return parent

    def _fw_require_child(self, node: Node) -> NodeState:
        if _state_of_child(node).parent is not self._fw:
            raise ValueError(f"{node!r} is not a child of {self!r}")
        return node._fw


@cache
def _tween_class() -> type[Tween]:
    from framework.scene.animation.tween import Tween  # put off, since many games start without one

    return Tween


@cache
def _duplicating() -> Any:
    """Loaded on first use, since most games never need it."""
    from framework.scene import duplicate

    return duplicate


def _list_hooks(state: NodeState, hooks: int) -> None:
    if state.is_inside_tree:
        state_of_tree(state).list_hooks(state, hooks & state.kind.hooks)


def _plain(number: float) -> Any:
    return int(number) if number % 1 == 0 else number


def _state_of_child(node: object) -> NodeState:
    if not isinstance(node, Node):
        hint = f"; did you mean {node.__name__}()?" if isinstance(node, type) else ""
        raise TypeError(f"a child must be a Node, and {node!r} is not{hint}")
    return node._fw


def _nodes_of(states: list[NodeState]) -> list[Node]:
    nodes = []
    state: NodeState
    for state in states:
        nodes.append(state.node)
    return nodes


def _matching(nodes: list[Node], pattern: str, kind: type | str, is_owned: bool) -> Iterator[Node]:
    from fnmatch import fnmatchcase

    for node in nodes:
        if isinstance(kind, str):
            fits = not kind or any(base.__name__ == kind for base in type(node).__mro__)
        else:
            fits = isinstance(node, kind)
        if fits and fnmatchcase(node.name, pattern or "*") and not (is_owned and node.owner is None):
            yield node


Node._fw_class = describe(Node, Node)
