"""Finds, reads and remembers a project's scenes and resource files, whatever their format."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, overload

from framework.core import AssetError, Resource, remaps
from framework.core.assets import find_asset, globalize_path, root_folder_for
from framework.core.user_folder import USER_PREFIX
from framework.project.errors import ProjectError, SceneError, StillImportingError
from framework.project.formats import GODOT_RESOURCE_SUFFIXES, GODOT_SCENE_SUFFIXES, TILED_SUFFIXES, YAML_SUFFIXES
from framework.project.godot.report import Report
from framework.project.stamps import Stamps
from framework.scene import Node
from framework.scene.builder import builder_of
from framework.scene.garbage import without_collections
from framework.scene.plan import ScenePlan
from framework.scene.source import Source, raise_together

NodeT = TypeVar("NodeT")
Kind = TypeVar("Kind", bound=Resource)

MAX_NESTING = 16
_REMAPPED_WHEN_LOADED = (*YAML_SUFFIXES, *GODOT_SCENE_SUFFIXES, *GODOT_RESOURCE_SUFFIXES, *TILED_SUFFIXES)


def load_scene(path: str | os.PathLike[str]) -> PackedScene:
    """Reads a YAML scene, a .tscn or a Tiled map, at a path relative to the project. An unchanged file is read once."""
    return library_of(root_folder_for(path)).load(path)


@overload
def load_resource(path: str | os.PathLike[str]) -> Any: ...
@overload
def load_resource(path: str | os.PathLike[str], kind: type[Kind]) -> Kind: ...
def load_resource(path: str | os.PathLike[str], kind: type = Resource) -> Any:
    """A YAML or .tres resource, a .tscn, an image, a sound or a font: the one that scenes which name the file share.

    `kind` checks and types it.
    """
    library, is_scene = library_of(root_folder_for(path)), os.fspath(path).lower().endswith(".tscn")
    resource = library.load(path) if is_scene else library.load_resource(path).resource
    if not isinstance(resource, kind):
        raise TypeError(f"{os.fspath(path)} holds a {type(resource).__name__}, and not a {kind.__name__}")
    return resource


class ResourceFile(NamedTuple):
    resource: Resource
    stamps: Stamps


class PackedScene(Resource):
    """A scene file that has been read. `load_scene` gives one."""

    _fw_plan: ScenePlan
    _fw_instantiate: Callable[[], Node]
    _fw_nesting = 1

    def __init__(self, path: Path) -> None:
        self.path = path
        self._fw_stamps = Stamps(path)

    @overload
    def instantiate(self) -> Any: ...
    @overload
    def instantiate(self, kind: type[NodeT]) -> NodeT: ...
    def instantiate(self, kind: type = Node) -> Any:
        """Builds its nodes, and returns their root. `kind` checks and types that."""
        root = self._fw_instantiate()
        return root if kind is Node or isinstance(root, kind) else root.get_node(".", kind)


@lru_cache(maxsize=8)
def library_of(folder: Path) -> SceneLibrary:
    return SceneLibrary(folder)


class SceneLibrary:
    """The scenes and resource files of one project."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scenes: dict[Path, PackedScene] = {}
        self.resources: dict[Path, ResourceFile] = {}
        self.report = Report()
        self._as_asked: dict[str, PackedScene] = {}  # spares finding the file again
        self._resources_under_way: list[Path] = []

    def load(self, path: str | os.PathLike[str]) -> PackedScene:
        path = globalize_path(path) if os.fspath(path).startswith(USER_PREFIX) else path  # each tree has its own
        known = self._as_asked.get(os.fspath(path))
        if known is not None and known is self.scenes.get(known.path) and known._fw_stamps.are_current():
            return known
        checks: list[Callable[[], object]] = []
        file, mistakes = self.find(path), []
        try:
            with self.report.gathering(), without_collections():
                scene = self._as_asked[os.fspath(path)] = self.read(file, checks)
                while checks:
                    try:
                        checks.pop(0)()
                    except ProjectError as error:
                        mistakes.append(error)
            raise_together(mistakes)
        except StillImportingError:
            self.scenes.clear()
            scene = PackedScene(file)
            scene._fw_instantiate = partial(self._read_at_last, scene)
        except BaseException:
            self.scenes.clear()
            raise
        return scene

    def _read_at_last(self, scene: PackedScene) -> Node:
        scene._fw_instantiate = self.read(scene.path, [])._fw_instantiate
        return scene._fw_instantiate()

    def read(self, file: Path, checks: list[Callable[[], object]], outer: Sequence[PackedScene] = ()) -> PackedScene:
        if file in self.scenes and self.scenes[file]._fw_stamps.are_current():
            return self.scenes[file]
        scene = PackedScene(file)
        if file.suffix.lower() in TILED_SUFFIXES:
            from framework.project.tiled.layers import read_map

            scene._fw_plan, files = read_map(file, self.folder)
            scene._fw_stamps.add_files(files)
        else:
            if file.suffix.lower() in GODOT_SCENE_SUFFIXES:
                from framework.project.godot.scene import read_scene
            else:
                from framework.project.yaml.scene import read_scene

            loader = SceneLoader(self, scene._fw_stamps, checks, [*outer, scene])
            scene._fw_plan = read_scene(file, partial(SceneError, self.name_of(file)), loader)
        scene._fw_instantiate = builder_of(scene._fw_plan).instantiate
        self.scenes[file] = scene
        return scene

    def load_resource(self, path: str | os.PathLike[str]) -> ResourceFile:
        file, under_way = self.find(path, "resource file"), self._resources_under_way
        if file not in self.resources or not self.resources[file].stamps.are_current():
            if file in under_way:
                raise AssetError(f"the resource includes itself: {self.describe_cycle(under_way, file)}")
            if len(under_way) >= MAX_NESTING:
                raise AssetError(f"resource files are nested too deep: the limit is {MAX_NESTING}")
            stamps = Stamps(file)
            under_way.append(file)
            try:
                with self.report.gathering():
                    resource = self._read_resource(file, SceneLoader(self, stamps, []))
            finally:
                under_way.pop()
            self.resources[file] = ResourceFile(resource, stamps)
        return self.resources[file]

    def _read_resource(self, file: Path, loader: SceneLoader) -> Resource:
        if file.suffix.lower() in GODOT_RESOURCE_SUFFIXES:
            from framework.project.godot.file import read_resource
        elif file.suffix.lower() in YAML_SUFFIXES:
            from framework.project.yaml.scene import read_resource
        else:
            from framework.project.godot.assets import read_asset

            return read_asset(file, loader)
        return read_resource(file, partial(SceneError, self.name_of(file)), loader)

    def find(self, path: str | os.PathLike[str], kind: str = "scene") -> Path:
        file = find_asset(path, kind, self.folder).resolve()
        return remaps.chosen.get(file, file) if file.suffix.lower() in _REMAPPED_WHEN_LOADED else file

    def name_of(self, file: Path) -> str:
        return (file.relative_to(self.folder) if file.is_relative_to(self.folder) else file).as_posix()

    def describe_cycle(self, chain: list[Path], file: Path) -> str:
        return " -> ".join(map(self.name_of, [*chain[chain.index(file) :], file]))


class SceneLoader:
    """What a format's reader is given for one file: the root folder, and the way to other files."""

    def __init__(
        self,
        library: SceneLibrary,
        stamps: Stamps,
        checks: list[Callable[[], object]],
        reading: Sequence[PackedScene] = (),
    ) -> None:
        """`reading` runs from the outermost scene to this file's."""
        self.folder, self.report = library.folder, library.report
        self.find, self.name_of = library.find, library.name_of
        self.checks = checks
        """Run once the files are read, so that a property may name its own scene, as a splitting asteroid's does."""
        self._library, self._stamps, self._reading = library, stamps, reading
        self._instances: dict[str, PackedScene] = {}

    def packed_scene(self, path: str) -> PackedScene:
        """For a property. Its own properties are read when it is built, so a chain of levels loads one at a time."""
        with self.report.gathering():
            return self._library.read(self._library.find(path), [])

    def depend_on(self, file: Path) -> None:
        """Has this file read again when that one changes."""
        self._stamps.add_files([file])

    def resource(self, path: str) -> Resource:
        """The one resource of a file of its own."""
        resource, stamps = self._library.load_resource(path)
        self._stamps.include(stamps)
        return resource

    def instance(self, path: str, source: Source) -> ScenePlan:
        """The plan of a scene that this one has an instance of."""
        if path not in self._instances and len(self._reading) < MAX_NESTING:
            self._instances[path] = self._read_inner(path, source)
        inner, outer = self._instances.get(path), self._reading[-1]
        if inner is None or len(self._reading) + inner._fw_nesting > MAX_NESTING:
            source.fail(f"scenes are nested too deep: the limit is {MAX_NESTING}")
        self._stamps.include(inner._fw_stamps)
        outer._fw_nesting = max(outer._fw_nesting, inner._fw_nesting + 1)
        return inner._fw_plan

    def _read_inner(self, path: str, source: Source) -> PackedScene:
        with source.blamed():
            file = self._library.find(path)
        if file in (chain := [each.path for each in self._reading]):
            source.fail(f"the scene includes itself: {self._library.describe_cycle(chain, file)}")
        return self._library.read(file, self.checks, self._reading)
