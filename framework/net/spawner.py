"""`MultiplayerSpawner`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from framework.core import Signal
from framework.net.roster import CUSTOM, Recipe, Roster
from framework.scene import Node


class MultiplayerSpawner(Node):
    """Makes what the host spawns appear on every client, late ones too, with its name and authority.

    Freeing the host's node frees the copies. Every peer needs the same spawner at the same path.
    """

    spawned = Signal[Node]()
    """Emitted on a client with each new copy."""
    despawned = Signal[Node]()
    """Emitted on a client just before a copy is freed."""

    spawn_path = ".."
    """The node that spawned nodes go below."""
    spawn_function: Callable[[Any], Node] | None = None
    """Builds a node from the data given to `spawn`, on every peer. It must not add the node to the tree."""
    spawn_limit = 0
    """The most nodes that it may have spawned at once, or 0 for no limit."""

    _scenes: tuple[type[Node] | str, ...] = ()
    _makers: Sequence[object] = ()
    _spawn_count = 0

    @property
    def spawnable_scenes(self) -> Sequence[type[Node] | str]:
        """Node classes and scene files. One that the host adds below `spawn_path` is spawned with no call."""
        return self._scenes

    @spawnable_scenes.setter
    def spawnable_scenes(self, scenes: Sequence[type[Node] | str]) -> None:
        for scene in (None,) if isinstance(scenes, str) else scenes:
            if not (isinstance(scene, str) or (isinstance(scene, type) and issubclass(scene, Node))):
                raise TypeError(f"spawnable_scenes is a list of Node classes and scene files, and cannot be {scenes!r}")
        self._scenes = tuple(scenes)
        self._watch_tree()

    def add_spawnable_scene(self, scene: type[Node] | str) -> None:
        """Adds to `spawnable_scenes`."""
        self.spawnable_scenes = (*self._scenes, scene)

    def spawn(self, data: Any = None) -> Any:
        """On the host, builds a node with `spawn_function`, adds it and returns it. `data` travels as in an `@rpc`."""
        if not self.multiplayer.is_server():
            raise RuntimeError("only the host can spawn: ask it with an @rpc, or check multiplayer.is_server()")
        parent, node = self.get_node(self.spawn_path), self._build(CUSTOM, data)
        self._enrol(node, CUSTOM, data)
        return parent.add_child(node)

    def _internal_ready(self) -> None:
        self._watch_tree()  # not on entering, since the nodes that enter with it are on every peer already
        self.get_tree().service(Roster).add(self)

    def _internal_exit_tree(self) -> None:
        tree = self.get_tree()
        tree.node_added.disconnect(self._on_node_added)
        tree.service(Roster).remove(self)
        self.request_ready()

    def _watch_tree(self) -> None:
        if self._scenes and self._is_ready:
            self._makers = [self._maker_of(scene) for scene in range(len(self._scenes))]
            self.get_tree().node_added.connect(self._on_node_added)

    def _maker_of(self, scene: int) -> object:
        """What tells that a node is an instance of this scene: its class, or its `scene_factory`."""
        if not isinstance(self._scenes[scene], str):
            return self._scenes[scene]
        example = self._build(scene, None)
        example.free()
        return example.scene_factory

    def _on_node_added(self, node: Node) -> None:
        maker = node.scene_factory or type(node)
        if maker in self._makers and node._parent is self.get_node(self.spawn_path) and self.multiplayer.is_server():
            self._enrol(node, self._makers.index(maker), None)

    def _build(self, scene: int, data: Any) -> Node:
        if scene != CUSTOM:
            kind, load = self._scenes[scene], self.get_tree().scene_loader
            if not isinstance(kind, str):
                return kind()
            if load is None:
                raise RuntimeError(f'this tree has no project to load "{kind}" from')
            return load(kind)
        if self.spawn_function is None:
            raise RuntimeError(f"{self!r} has no spawn_function")
        node = self.spawn_function(data)
        if not isinstance(node, Node):
            raise TypeError(f"a spawn_function must return a node, and returned {node!r}")
        return node

    def _is_full(self) -> bool:
        return 0 < self.spawn_limit <= self._spawn_count

    def _enrol(self, node: Node, scene: int, data: Any) -> None:
        roster = self.get_tree().service(Roster)
        if node in roster.spawned:
            return
        if self._is_full():
            raise RuntimeError(f"{self!r} has reached its spawn_limit of {self.spawn_limit}")
        self._spawn_count += 1
        roster.spawned[node] = Recipe(self, scene, data)
        node.tree_exiting.connect(partial(_release, roster, node), one_shot=True)
        roster.node_spawned.emit(node)


def _release(roster: Roster, node: Node) -> None:
    roster.spawned.pop(node).spawner._spawn_count -= 1
    roster.node_despawned.emit(node)
