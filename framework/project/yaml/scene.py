"""Reads a YAML scene into a plan."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework.core import AssetError, Resource, Signal
from framework.core.assets import resource_path_of
from framework.core.errors import nearest
from framework.core.property_list import properties_of, property_names
from framework.project.formats import MAX_NODES, TILED_SUFFIXES
from framework.project.yaml.classes import find_class, require_no_arguments
from framework.project.yaml.document import read_document
from framework.project.yaml.objects import SUB_RESOURCES, without_sub_resources
from framework.project.yaml.properties import METHOD, Converter
from framework.project.yaml.value import Entry, Value
from framework.scene import Node
from framework.scene.builder import make_alone
from framework.scene.plan import Assignment, Connection, NodePlan, ScenePlan, Settings
from framework.scene.source import Fault

if TYPE_CHECKING:
    from framework.project.scenes import SceneLoader

KEYS = ("type", "instance", "name", "groups", "connections", "children", "properties")
_ALL_KEYS = (*KEYS, SUB_RESOURCES, "metadata")


def read_scene(path: Path, fault: Fault, loader: SceneLoader) -> ScenePlan:
    document, sub_resources = without_sub_resources(read_document(path, loader.folder, fault))
    reader = _Reader(loader, sub_resources)
    root = reader.node(None, document)
    root.name = root.name or path.stem
    loader.checks.append(reader.check)
    return ScenePlan(root, resource_path_of(path, loader.folder), reader.node_count)


def read_resource(path: Path, fault: Fault, loader: SceneLoader) -> Resource:
    """A file that is written as a property's value would be, with its `type`."""
    document, sub_resources = without_sub_resources(read_document(path, loader.folder, fault))
    given = {key.word: value for key, value in document.entries()}
    if "instance" in given or ("type" in given and issubclass(find_class(given["type"], loader.folder, object), Node)):
        raise AssetError(f"{path.name} is a scene, and not a resource")
    if "type" not in given:
        document.fail('a resource file starts with its "type", such as "type: Theme"')
    objects = Converter(loader, sub_resources).objects
    objects.read_sub_resources()
    resource: Resource = make_alone(objects.read(document, Resource))
    return resource


class _Reader:
    def __init__(self, loader: SceneLoader, sub_resources: Value | None) -> None:
        self.node_count = 0
        self._loader, self._converter = loader, Converter(loader, sub_resources)
        self._classes: dict[str, type[Node]] = {}
        self._checkable: list[tuple[type[Node], _Unread]] = []

    def check(self) -> None:
        """Reads the settings of the nodes that can be made with no game code run, to find their mistakes at once."""
        self._converter.objects.read_sub_resources()
        examples = {kind: kind() for kind in dict(self._checkable)}
        for kind, settings in self._checkable:
            settings.read_for(examples[kind])
        for example in examples.values():
            example.free()

    def node(self, name: Value | None, body: Value) -> NodePlan:
        if not (body.is_mapping or body.is_null):
            body.expected('a node\'s settings, such as "type: Node2D"')
        plan, given, properties = NodePlan("", (name or body).source), {}, []
        for key, value in body.entries():
            word = key.word
            if word in given:
                key.fail(f'duplicate key "{word}"')
            if word in KEYS and (word != "properties" or value.is_mapping or value.is_null):
                given[word] = value
            else:
                properties.append(Entry(key, value))
        nothing = Value("", body.line, body.fault)
        properties += given.get("properties", nothing).entries()
        plan.groups = [each.name("the name of a group") for each in given.get("groups", nothing).items()]
        settings = _Unread(properties, given.get("connections", nothing).entries(), self._converter)
        if name is not None and "name" in given:
            given["name"].fail("a child's name is the key above its settings")
        self._choose_maker(plan, given, settings, is_root=name is None)
        if settings.properties or settings.connections:
            plan.settings = settings.read_for
        if named := name or given.get("name"):
            plan.name = named.name() if plan.make is None and plan.instance is None else named.node_name()
        self.node_count += 1 if plan.instance is None else plan.instance.node_count
        if name is not None and self.node_count > MAX_NODES:
            name.fail(f"the scene is too large: with its instances, the limit is {MAX_NODES:,} nodes")
        plan.children = [self.node(key, value) for key, value in given.get("children", nothing).entries()]
        return plan

    def _choose_maker(self, plan: NodePlan, given: dict[str, Value], settings: _Unread, is_root: bool) -> None:
        if "type" in given and "instance" in given:
            given["instance"].fail('a node has a "type" or an "instance", not both')
        if "type" in given:
            plan.make = kind = self._class(given["type"], may_need_fields=True)
            if is_dataclass(kind):
                plan.make = self._dataclass_maker(kind, given["type"], settings)
            elif kind.__init__.__module__.startswith("framework.") and settings.properties:
                self._checkable.append((kind, settings))
        elif "instance" in given:
            path = given["instance"]
            plan.instance = inner = self._loader.instance(path.name("the path of a scene file"), path.source)
            if inner.file_path.lower().endswith(TILED_SUFFIXES) and (classes := settings.take("classes")):
                from framework.project.tiled.stand_ins import with_classes

                plan.instance = with_classes(inner, {key.name(): self._class(each) for key, each in classes.entries()})
        elif is_root:
            for key, _ in settings.properties:
                if nearest(key.word, ("type", "instance")):
                    key.choice("key", KEYS)
            plan.source.fail('a scene starts with its root\'s "type", such as "type: Node2D", or an "instance"')

    def _class(self, value: Value, may_need_fields: bool = False) -> type[Node]:
        name = value.name("a class")
        if name not in self._classes:
            self._classes[name] = kind = find_class(value, self._loader.folder, Node)
            if not is_dataclass(kind):
                require_no_arguments(kind, value)
        if is_dataclass(self._classes[name]) and not may_need_fields:
            require_no_arguments(self._classes[name], value)
        return self._classes[name]

    def _dataclass_maker(self, kind: Any, named: Value, settings: _Unread) -> Callable[[], Node]:
        """The fields that have no default are passed to the class. The rest are set, as any property is."""
        needed = (each.name for each in fields(kind) if each.init and each.default is each.default_factory is MISSING)
        given = {name: value for name in needed if (value := settings.take(name))}
        require_no_arguments(kind, named, but=given)
        arguments = cache(lambda: {name: self._converter.for_property(kind, name, given[name]) for name in given})
        return (lambda: kind(**make_alone(arguments()))) if given else kind


class _Unread:
    """A node's properties and connections. They are read for a real node, since `__init__` may add to its class's."""

    def __init__(self, properties: list[Entry], connections: list[Entry], converter: Converter) -> None:
        self.properties, self.connections, self._converter = properties, connections, converter
        self._read: dict[type, Settings] = {}

    def take(self, word: str) -> Value | None:
        """Removes the entry with this key, and gives its value."""
        index = next((index for index, (key, _) in enumerate(self.properties) if key.word == word.lower()), None)
        return None if index is None else self.properties.pop(index).value

    def read_for(self, node: Node) -> Settings:
        kind: type = type(node)
        if kind not in self._read:
            found: dict[str, Assignment] = {}
            metadata = []
            for key, value in self.properties:
                name = key.name()
                if name not in properties_of(kind):
                    name = key.choice(f"{kind.__name__} property", {*property_names(node), *_ALL_KEYS})
                    if name != "metadata" and name not in property_names(node):
                        key.fail(f'"{name}" is no property of {kind.__name__}, and does not belong here')
                if name in found:
                    key.fail(f'duplicate key "{name}"')
                if name == "metadata" and name not in property_names(node):
                    metadata += [Assignment(k.name(), self._converter.plain(v), v.source) for k, v in value.entries()]
                else:
                    found[name] = Assignment(name, self._converter.for_property(node, name, value), value.source)
            connections = [each for entry in self.connections for each in _connections(node, *entry)]
            self._read[kind] = Settings(list(found.values()), metadata, connections)
        return self._read[kind]


def _connections(node: Node, key: Value, targets: Value) -> list[Connection]:
    signal, connections = key.name(), []
    if not isinstance(getattr(node, signal, None), Signal):
        signals = (name for name in dir(node) if isinstance(vars(node).get(name, getattr(type(node), name, 0)), Signal))
        signal = key.choice(f"{type(node).__name__} signal", signals)
    for target in targets.items() or [targets]:
        path, _, method = target.name(METHOD).rpartition(":")
        connections.append(Connection(signal, path.strip(), method.strip(), target.source))
    return connections
