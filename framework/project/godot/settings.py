"""Reads what a .tscn file gives one node: its properties, metadata and connections."""

# kernel
from __future__ import annotations

import posixpath
from functools import partial
from typing import TYPE_CHECKING, Any, final

from framework.core import NodePath, Signal
from framework.core.errors import unknown
from framework.core.native import native
from framework.core.property_list import properties_of
from framework.core.subclassing import LEFT_TO_GAMES, engine_base, is_engine_class
from framework.project.errors import ProjectError
from framework.project.godot.classes import adapt
from framework.project.godot.names import godot_base_of, members_in_godot, python_name
from framework.project.godot.outline import Identity
from framework.project.godot.properties import Properties
from framework.project.godot.syntax import Section
from framework.scene import Node
from framework.scene.plan import Connection, NodeReference, Settings
from framework.scene.source import Source

if TYPE_CHECKING:
    from framework.project.godot.file import GodotFile


@final
@native
class NodeSettings:
    """They are read after the file, so that a property may hold the scene that it is in."""

    def __init__(self, file: GodotFile, section: Section, path: str, identity: Identity, is_new: bool) -> None:
        self._file, self.section, self._path, self.identity, self.is_new = file, section, path, identity, is_new
        self.connections: list[tuple[Connection, Section]] = []
        self._read: tuple[type, Settings] | None = None

    def __call__(self, node: Node) -> Settings:
        if self._read is None or self._read[0] is not type(node):
            self.read(type(node), node)
            if self._file.mistakes:
                self._read = None
                self._file.raise_mistakes()
        assert self._read is not None
        return self._read[1]

    def read_early(self) -> None:
        """Unless only a real node can show what the game's `__init__` adds to it."""
        if (kind := self.identity.kind) is not None and kind.__init__.__module__.startswith("framework."):  # type: ignore[misc]
            self.read(kind, None)

    def read(self, kind: type, node: Node | None) -> None:
        file, section = self._file, self.section
        given = Properties(file, kind.__name__, section.entries, section.line)
        given.is_new = self.is_new
        try:
            holds_nodes = file.attribute(section, "node_paths", list) if "node_paths" in section.attributes else []
            if self.identity.is_unported:
                given.drop(*_unclaimed_exports(given.names(), kind))
            for name in holds_nodes:
                if name in given:
                    refer = partial(NodeSettings._references, self, f"{given.kind}.{name}", given.source(name))
                    is_wanted = not self.identity.is_unported or name in properties_of(kind)
                    given.change(name, Any, refer) if is_wanted else given.drop(name)
            adapt(given, kind)
            metadata = given.take_metadata()
            properties = given.take_assignments(kind, node, self.identity.is_unported)
            connections = [each for pair in self.connections for each in self._checked(*pair, node or kind)]
            self._read = kind, Settings(properties, metadata, connections)
        except ProjectError as error:
            file.mistakes.append(error)

    def _references(self, name: str, source: Source, value: Any) -> Any:
        inside = partial(NodeSettings._references, self, name, source)
        if isinstance(value, list):
            return list(map(inside, value))
        if isinstance(value, dict):
            return {inside(key): inside(each) for key, each in value.items()}
        if not isinstance(value, NodePath):
            return value
        if posixpath.normpath(path := posixpath.join(self._path, value)).startswith(("..", "/")):
            self._file.report.leave_out(name, source, "leads out of its scene")
            return None
        return NodeReference(path, Node, source) if value else None

    def _checked(self, connection: Connection, section: Section, holder: Any) -> list[Connection]:
        kind = holder if isinstance(holder, type) else type(holder)
        name, source = python_name(kind, connection.signal), connection.source
        is_left_to_games = name in LEFT_TO_GAMES and hasattr(kind, name)
        if name.startswith("__") or not (is_left_to_games or isinstance(getattr(holder, name, None), Signal)):
            if is_engine_class(kind) or name in members_in_godot(godot_base_of(kind)):
                if not self.identity.is_unported:
                    self._file.report.leave_out(f"the signal {kind.__name__}.{name}", source)
                return []
            signals = (each for each in dir(kind) if isinstance(getattr(kind, each, None), Signal))
            source.fail(unknown(f"{kind.__name__} signal", name, signals))
        binds = self._file.resolve(self._file.attribute(section, "binds", list, []), source)
        return [connection._replace(signal=name, binds=tuple(binds))]


def _unclaimed_exports(names: list[str], kind: type) -> list[str]:
    """Of a script with no Python: the values that only share a name with a property of ours, as `player` often does."""
    exports = names[names.index("script") :] if "script" in names else ["player"]
    ours = properties_of(engine_base(kind))
    return [name for name in exports if name in ours]
