"""Scene files: trees of nodes, written as YAML."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar, overload

from framework.core.assets import calling_project_folder, find_asset, project_folder_of
from framework.core.errors import nearest
from framework.project.errors import SceneError
from framework.project.modules import find_node_class
from framework.project.properties import Converter
from framework.project.scene_plan import KEYS, Later, NodePlan
from framework.project.value import Entry, Value
from framework.scene import Node

NodeT = TypeVar("NodeT")

MAX_NODES = 200_000
MAX_NESTING = 16
TILED_SUFFIXES = (".tmx", ".tmj", ".json")


def load_scene(path: str | os.PathLike[str]) -> PackedScene:
    """Reads a scene file or a Tiled map, at a path relative to the project. An unchanged file is read once."""
    file = Path(path)
    folder = (project_folder_of(file) or file.parent) if file.is_absolute() else calling_project_folder()
    return library_of(folder.resolve()).load(path)


class PackedScene:
    """A scene file that has been read. `load_scene` gives one."""

    _plan: NodePlan

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamps = {path: _stamp(path)}  # its own file, and those of the scenes in it
        self._nesting = 1

    @overload
    def instantiate(self) -> Any: ...
    @overload
    def instantiate(self, kind: type[NodeT]) -> NodeT: ...
    def instantiate(self, kind: type = Node) -> Any:
        """Builds its nodes, and returns their root. `kind` checks and types that."""
        plan = self._plan
        later: Later = []
        assert plan.make is not None
        root = plan.make()
        root.name, root.scene_factory = plan.name, self.instantiate
        plan.fill(root, root, later)
        for finish in later:
            finish()
        return root if kind is Node else root.get_node(".", kind)

    def _is_current(self) -> bool:
        with suppress(OSError):
            return all(_stamp(path) == stamp for path, stamp in self._stamps.items())
        return False


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=8)
def library_of(folder: Path) -> SceneLibrary:
    return SceneLibrary(folder)


class SceneLibrary:
    """The scenes of one project."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scenes: dict[Path, PackedScene] = {}
        self.converter = Converter(folder, {PackedScene: lambda path: _SceneReader(self).read(self.find(path))})

    def load(self, path: str | os.PathLike[str]) -> PackedScene:
        reader = _SceneReader(self)
        try:
            scene = reader.read(self.find(path))
            # Properties come second, so that one may name the scene that it is in, as a splitting asteroid does.
            for plan, kind in reader.checkable:
                plan.assignments(kind())
        except BaseException:
            self.scenes.clear()
            raise
        return scene

    def find(self, path: str | os.PathLike[str]) -> Path:
        return find_asset(path, "scene", self.folder).resolve()

    def name_of(self, file: Path) -> str:
        return (file.relative_to(self.folder) if file.is_relative_to(self.folder) else file).as_posix()


class _SceneReader:
    """Reads one scene and those in it. A module that it imports may load another, with a reader of its own."""

    def __init__(self, library: SceneLibrary) -> None:
        self.checkable: list[tuple[NodePlan, type[Node]]] = []
        """The nodes that can be made with no game code run, so that their mistakes are found at once."""
        self._library = library
        self._reading: list[PackedScene] = []
        self._classes: dict[str, type[Node]] = {}
        self._instances: dict[str, PackedScene] = {}

    def read(self, file: Path) -> PackedScene:
        from framework.project.document import read_document  # loads PyYAML

        known = self._library.scenes
        if file in known and known[file]._is_current():
            return known[file]
        scene, fault = PackedScene(file), partial(SceneError, self._library.name_of(file))
        if file.suffix.lower() in TILED_SUFFIXES:
            scene._plan = NodePlan(Value("", 1, fault), self._library.converter)
            scene._plan.make = self._map_maker(file, [])
        else:
            self._reading.append(scene)
            scene._plan = self._plan(None, read_document(file, fault))
            self._reading.pop()
        scene._plan.name = scene._plan.name or file.stem
        known[file] = scene
        return scene

    def _plan(self, name: Value | None, body: Value) -> NodePlan:
        plan = NodePlan(name or body, self._library.converter)
        if not (body.is_mapping or body.is_null):
            body.expected('a node\'s settings, such as "type: Node2D"')
        fields = {}
        for key, value in body.entries():
            if key.word in fields:
                key.fail(f'duplicate key "{key.word}"')
            if key.word in KEYS and (key.word != "properties" or value.is_mapping or value.is_null):
                fields[key.word] = value
            else:
                plan.properties.append(Entry(key, value))
        nothing = Value("", body.line, body.fault)
        plan.properties += fields.get("properties", nothing).entries()
        plan.groups = [each.name("the name of a group") for each in fields.get("groups", nothing).items()]
        plan.connections = fields.get("connections", nothing).entries()
        if name is not None and "name" in fields:
            fields["name"].fail("a child's name is the key above its settings")
        self._choose_maker(plan, fields, is_root=name is None)
        if named := name or fields.get("name"):
            with named.blamed():
                plan.name = named.name() if plan.make is None else Node(name=named.name()).name
        for key, value in fields.get("children", nothing).entries():
            plan.children.append(child := self._plan(key, value))
            plan.node_count += child.node_count
            if plan.node_count > MAX_NODES:
                key.fail(f"the scene is too large: with its instances, the limit is {MAX_NODES:,} nodes")
        return plan

    def _choose_maker(self, plan: NodePlan, fields: dict[str, Value], is_root: bool) -> None:
        if "type" in fields and "instance" in fields:
            fields["instance"].fail('a node has a "type" or an "instance", not both')
        if "type" in fields:
            plan.make = kind = self._class(fields["type"])
            if kind.__init__.__module__.startswith("framework.") and plan.properties:
                self.checkable.append((plan, kind))
        elif "instance" in fields:
            inner = self._instance(fields["instance"])
            plan.make, plan.node_count = inner.instantiate, inner._plan.node_count
            if inner.path.suffix.lower() in TILED_SUFFIXES:
                classes = [each for key, value in plan.properties if key.word == "classes" for each in value.entries()]
                plan.properties = [each for each in plan.properties if each.key.word != "classes"]
                plan.make = self._map_maker(inner.path, classes)
        elif is_root:
            for key, _ in plan.properties:
                if nearest(key.word, ("type", "instance")):
                    key.choice("key", KEYS)
            plan.place.fail('a scene starts with its root\'s "type", such as "type: Node2D", or an "instance"')

    def _map_maker(self, file: Path, classes: list[Entry]) -> Callable[[], Node]:
        from framework.project.tiled import load_tiled_map

        return partial(load_tiled_map, file, {key.name(): self._class(value) for key, value in classes})

    def _class(self, value: Value) -> type[Node]:
        name = value.name("a class")
        if name not in self._classes:
            self._classes[name] = find_node_class(value, self._library.folder)
        return self._classes[name]

    def _instance(self, value: Value) -> PackedScene:
        name = value.name("the path of a scene file")
        if name not in self._instances and len(self._reading) < MAX_NESTING:
            self._instances[name] = self._read_inner(value)
        inner, outer = self._instances.get(name), self._reading[-1]
        if inner is None or len(self._reading) + inner._nesting > MAX_NESTING:
            value.fail(f"scenes are nested too deep: the limit is {MAX_NESTING}")
        outer._stamps |= inner._stamps
        outer._nesting = max(outer._nesting, inner._nesting + 1)
        return inner

    def _read_inner(self, value: Value) -> PackedScene:
        with value.blamed():
            file = self._library.find(value.name())
        chain = [each.path for each in self._reading]
        if file in chain:
            cycle = map(self._library.name_of, [*chain[chain.index(file) :], file])
            value.fail(f"the scene includes itself: {' -> '.join(cycle)}")
        return self.read(file)
