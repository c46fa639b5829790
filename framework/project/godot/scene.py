"""Reads a .tscn file into a plan."""

# kernel
from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, final

from framework.core.assets import resource_path_of
from framework.core.errors import unknown
from framework.core.native import native
from framework.core.subclassing import is_engine_class
from framework.project.errors import ProjectError
from framework.project.formats import MAX_NODES, SCENE_SUFFIXES
from framework.project.godot.classes import STAND_INS, node_class
from framework.project.godot.file import GodotFile
from framework.project.godot.names import python_name
from framework.project.godot.outline import Identity, Outline, outlines, with_class
from framework.project.godot.scripts import class_for
from framework.project.godot.settings import NodeSettings
from framework.project.godot.syntax import Section
from framework.scene.plan import Connection, NodePlan, ScenePlan, require_method
from framework.scene.source import Fault, Source

if TYPE_CHECKING:
    from framework.project.scenes import SceneLoader

MAX_DEPTH = 200
_DEFERRED, _ONE_SHOT, _APPEND_SOURCE = 1, 4, 16


def read_scene(path: Path, fault: Fault, loader: SceneLoader) -> ScenePlan:
    file = GodotFile(path, fault, loader, "gd_scene")
    reader = _Reader(file)
    for section in file.sections:
        try:
            reader.read(section)
        except ProjectError as error:
            file.mistakes.append(error)
        if reader.node_count > MAX_NODES:
            file.source(section).fail(f"the scene is too large: with its instances, the limit is {MAX_NODES:,} nodes")
    if "." not in reader.plans and not file.mistakes:
        file.source(file.header).fail("the scene has no nodes")
    if file.mistakes:
        file.reads_scenes = False
        reader.check()
    loader.checks.append(partial(_Reader.check, reader))
    plan = ScenePlan(reader.plans["."], resource_path_of(path, loader.folder), reader.node_count)
    outlines[plan] = reader.outline
    return plan


@final
@native
class _Reader:
    def __init__(self, file: GodotFile) -> None:
        self.plans: dict[str, Any] = {}
        self.outline, self.node_count = Outline(), 0
        self._file = file
        self._settings: list[NodeSettings] = []
        self._identities: dict[tuple[Any, Any], Identity] = {}
        self._broken: set[str] = set()  # so that one mistake is not reported again for each node below it

    def check(self) -> None:
        settings: NodeSettings
        for settings in self._settings:
            settings.read_early()
        self._file.raise_mistakes()

    def read(self, section: Section) -> None:
        if section.tag == "node":
            self._read_node(section)
        elif section.tag == "connection":
            self._read_connection(section)
        elif section.tag != "editable":  # whatever is changed inside an instance counts, with or without that
            self._file.source(section).fail(unknown("section", section.tag, ("node", "connection", "sub_resource")))

    def _read_node(self, section: Section) -> None:
        file, attributes, source = self._file, section.attributes, Source(self._file.fault, section.line)
        name, parent = self._text(section, "name", None), self._path_in(section, "parent", "parent_id_path", "")
        path = name if parent == "." else f"{parent}/{name}" if parent else "."
        if name in ("", ".", "..") or "/" in name:
            source.fail(f'a node cannot be called "{name}"')
        if parent and "type" not in attributes and "instance" not in attributes:
            path = self._where_it_went(path, attributes.get("unique_id"))
            parent, name = path.rpartition("/")[0] or ".", path.rpartition("/")[2]
        if (path == ".") == bool(self.plans or self._broken):
            source.fail("the first node is the root, and every other has a parent")
        if path in self.outline.nodes:
            source.fail(f'there is already a node "{path}"')
        is_lost = self._is_broken(parent)
        self._broken.add(path)
        if is_lost:
            return
        plan, inherited = (
            NodePlan(name, source, children=[]),
            self.outline.find(path) if self.outline.instances else None,
        )
        if "instance" in attributes:
            if (inner := file.file_of(attributes["instance"], source)).suffix.lower() not in SCENE_SUFFIXES:
                source.fail(f"{inner.name} cannot be instanced: {inner.suffix} files are not supported")
            plan.instance = file.loader.instance(str(inner), source)
            self.outline.instances[path] = plan.instance
            self.node_count += plan.instance.node_count
            identity = self._with_script(self.outline.find(path) or Identity(), section, path, plan)
        elif "type" in attributes:
            identity = self._identity(self._text(section, "type", None), section)
            plan.make = identity.kind
            self.node_count += 1
        elif "instance_placeholder" in attributes:
            source.fail('a placeholder is not supported: in Godot, turn off "Load as Placeholder" for this node')
        elif path == ".":
            source.fail('the root needs a "type" or an "instance"')
        elif inherited is None:
            return file.report.leave_out(f'the node "{path}"', source, "is no longer in the scene that it came from")
        else:
            identity = self._with_script(inherited, section, path, plan)
        self._add(plan, section, path, identity)
        if parent:
            if "index" in attributes:
                plan.index = _index(attributes["index"], source)
            self._plan_at(parent, source).children.append(plan)
        if type(number := attributes.get("unique_id")) is int:
            self.outline.paths_by_id[number] = path
        self._broken.remove(path)

    def _is_broken(self, path: str) -> bool:
        """Whether it, or a node above it, has had a mistake."""
        if not self._broken:
            return False
        names = path.split("/", MAX_DEPTH)
        return not self._broken.isdisjoint([".", *["/".join(names[: n + 1]) for n in range(len(names))]])

    def _path_in(self, section: Section, name: str, ids_name: str, default: Any) -> str:
        """A node that has been renamed or moved in another scene since this one was saved is found by its id."""
        path, ids = _normal(self._text(section, name, default)), section.attributes.get(ids_name)
        if ids and type(ids) is list and self.outline.find(path) is None and set(map(type, ids)) == {int}:
            return self.outline.follow_ids(ids[:MAX_DEPTH]) or path
        return path

    def _where_it_went(self, path: str, number: Any) -> str:
        if type(number) is int and self.outline.find(path) is None:
            for holder, _ in self.outline.holders_of(path):
                if (found := self.outline.follow_ids_inside(holder, [number])) not in (None, holder):
                    return str(found)
        return path

    def _text(self, section: Section, name: str, default: Any) -> str:
        value = section.attributes.get(name, default)
        return value if type(value) is str else self._file.attribute(section, name, str, default)

    def _add(self, plan: NodePlan, section: Section, path: str, identity: Identity) -> None:
        inner = None if plan.instance is None else outlines.get(plan.instance)
        depth = path.count("/") + 1 + (0 if inner is None else inner.depth)
        if depth > MAX_DEPTH:
            plan.source.fail(f"nodes are nested too deep: the limit is {MAX_DEPTH}")
        if "groups" in section.attributes:
            plan.groups = list(map(str, self._file.attribute(section, "groups", list)))
        plan.settings = settings = NodeSettings(self._file, section, path, identity, plan.make is not None)
        self._settings.append(settings)
        self.plans[path], self.outline.nodes[path], self.outline.depth = plan, identity, max(depth, self.outline.depth)

    def _plan_at(self, path: str, source: Source) -> Any:
        """For a node inside an instance, one that leaves it as it is."""
        if path not in self.plans:
            if path.count("/") > MAX_DEPTH or (identity := self.outline.find(path)) is None:
                source.fail(unknown("node", path, list(self.plans)[:1000]))
            parent, _, name = path.rpartition("/")
            self._plan_at(parent or ".", source).children.append(plan := NodePlan(name, source, children=[]))
            self._add(plan, Section("node", source.line or 1), path, identity)
        return self.plans[path]

    def _identity(self, base: str | type, section: Section) -> Identity:
        given, line = section.entries.get("script") or (None, section.line)
        key = base, given if isinstance(given, tuple) else given is None
        if key not in self._identities:
            kind = node_class(base, self._file.source(section)) if isinstance(base, str) else base
            script = self._file.script(given, source := Source(self._file.fault, line))
            own = None if script is None else class_for(script, kind, source, self._file.loader)
            if is_stand_in := base in STAND_INS:  # one message will do for all that it lacks
                self._file.report.stand_in(str(base), kind, self._file.source(section))
            self._identities[key] = Identity(kind, own or kind, is_stand_in or (script is not None and own is None))
        return self._identities[key]

    def _with_script(self, inherited: Identity, section: Section, path: str, plan: NodePlan) -> Identity:
        """A node of an instance may be given another script, so that the instance must be built differently."""
        if "script" not in section.entries or inherited.base is None:
            return inherited
        identity = self._identity(inherited.base, section)
        if identity.is_unported:  # it most likely extends the one that it replaces
            return inherited._replace(is_unported=True)
        for holder, inner_path in self.outline.holders_of(path):
            if identity.kind and (changed := with_class(self.outline.instances[holder], inner_path, identity.kind)):
                self.outline.instances[holder] = self.plans.get(holder, plan).instance = changed
                break
        return identity

    def _read_connection(self, section: Section) -> None:
        file, source = self._file, self._file.source(section)
        sender = self._path_in(section, "from", "from_uid_path", None)
        target = self._path_in(section, "to", "to_uid_path", None)
        signal, method = file.attribute(section, "signal"), file.attribute(section, "method")
        flags, unbinds = file.attribute(section, "flags", int, 0), file.attribute(section, "unbinds", int, 0)
        if self._is_broken(sender) or self._is_broken(target):
            return
        receiver = self.outline.find(target)
        if receiver is None or self.outline.find(sender) is None:
            what = f'the connection from "{sender}" to "{target}"'
            return file.report.leave_out(what, source, "has lost one of its nodes")
        method = method if receiver.kind is None else python_name(receiver.kind, method)
        connection = Connection(
            signal,
            target,
            method,
            source,
            is_one_shot=bool(flags & _ONE_SHOT),
            is_deferred=bool(flags & _DEFERRED),
            unbinds=max(unbinds, 0),
            passes_sender=bool(flags & _APPEND_SOURCE),
        )
        if receiver.kind is not None:
            if not hasattr(receiver.kind, method) and (receiver.is_unported or is_engine_class(receiver.kind)):
                if not receiver.is_unported:
                    file.report.leave_out(f"the method {receiver.kind.__name__}.{method}", source)
                return
            require_method(receiver.kind, connection)
        self._plan_at(sender, source).settings.connections.append((connection, section))


def _normal(path: str) -> str:
    return path.removeprefix("./")


def _index(text: Any, source: Source) -> int:
    if not str(text).removeprefix("-").isdecimal() or len(str(text)) > 9:
        source.fail(f'an index is a whole number, and cannot be "{text}"')
    return int(text)
