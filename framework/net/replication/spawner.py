"""`MultiplayerSpawner`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from framework.core import Signal
from framework.net.replication.roster import CUSTOM, Recipe, Roster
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

    _fw_scenes: tuple[type[Node] | str, ...] = ()
    _fw_makers: Sequence[object] = ()
    _fw_spawn_count = 0

    @property
    def spawnable_scenes(self) -> Sequence[type[Node] | str]:
        """Node classes and scene files. One that the host adds below `spawn_path` is spawned with no call."""
        return self._fw_scenes

    @spawnable_scenes.setter
    def spawnable_scenes(self, scenes: Sequence[type[Node] | str]) -> None:
        for scene in (None,) if isinstance(scenes, str) else scenes:
            if not (isinstance(scene, str) or (isinstance(scene, type) and issubclass(scene, Node))):
                raise TypeError(f"spawnable_scenes is a list of Node classes and scene files, and cannot be {scenes!r}")
        self._fw_scenes = tuple(scenes)
        self._fw_watch_tree()

    def add_spawnable_scene(self, scene: type[Node] | str) -> None:
        """Adds to `spawnable_scenes`."""
        self.spawnable_scenes = (*self._fw_scenes, scene)

    def spawn(self, data: Any = None) -> Any:
        """On the host, builds a node with `spawn_function`, adds it and returns it. `data` travels as in an `@rpc`."""
        if not self.multiplayer.is_server():
            raise RuntimeError("only the host can spawn: ask it with an @rpc, or check multiplayer.is_server()")
        parent, node = self.get_node(self.spawn_path), self._fw_build(CUSTOM, data)
        self._fw_enrol(node, CUSTOM, data)
        return parent.add_child(node)

    def _fw_ready(self) -> None:
        self._fw_watch_tree()  # not on entering, since the nodes that enter with it are on every peer already
        self.get_tree().service(Roster).add(self)

    def _fw_exit_tree(self) -> None:
        tree = self.get_tree()
        tree.node_added.disconnect(self._fw_on_node_added)
        tree.service(Roster).remove(self)
        self.request_ready()

    def _fw_watch_tree(self) -> None:
        if self._fw_scenes and self._fw.is_ready:
            self._fw_makers = [self._fw_maker_of(scene) for scene in range(len(self._fw_scenes))]
            self.get_tree().node_added.connect(self._fw_on_node_added)

    def _fw_maker_of(self, scene: int) -> object:
        """What tells that a node is an instance of this scene: its class, or its `scene_factory`."""
        if not isinstance(self._fw_scenes[scene], str):
            return self._fw_scenes[scene]
        example = self._fw_build(scene, None)
        maker = example.scene_factory
        example.free()
        return maker

    def _fw_on_node_added(self, node: Node) -> None:
        maker = node.scene_factory or type(node)
        if (
            maker in self._fw_makers
            and node.get_parent() is self.get_node(self.spawn_path)
            and self.multiplayer.is_server()
        ):
            self._fw_enrol(node, self._fw_makers.index(maker), None)

    def _fw_build(self, scene: int, data: Any) -> Node:
        if scene != CUSTOM:
            kind, load = self._fw_scenes[scene], self.get_tree().scene_loader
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

    def _fw_is_full(self) -> bool:
        return 0 < self.spawn_limit <= self._fw_spawn_count

    def _fw_enrol(self, node: Node, scene: int, data: Any) -> None:
        roster = self.get_tree().service(Roster)
        if node in roster.spawned:
            return
        if self._fw_is_full():
            raise RuntimeError(f"{self!r} has reached its spawn_limit of {self.spawn_limit}")
        self._fw_spawn_count += 1
        roster.spawned[node] = Recipe(self._fw, scene, data)
        node.tree_exiting.connect(partial(_release, roster, node), one_shot=True)
        roster.node_spawned.emit(node)


def _release(roster: Roster, node: Node) -> None:
    if isinstance(spawner := roster.spawned.pop(node).spawner.node, MultiplayerSpawner):  # unless it has been freed
        spawner._fw_spawn_count -= 1
    roster.node_despawned.emit(node)
