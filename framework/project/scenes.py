"""Finds, reads and remembers a project's scenes, whatever their format."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar, overload

from framework.core import Resource
from framework.core.assets import find_asset, root_folder_for
from framework.project.errors import SceneError
from framework.project.formats import TILED_SUFFIXES
from framework.scene import Node
from framework.scene.builder import builder_of
from framework.scene.plan import ScenePlan
from framework.scene.source import Source

NodeT = TypeVar("NodeT")

MAX_NESTING = 16


def load_scene(path: str | os.PathLike[str]) -> PackedScene:
    """Reads a scene file or a Tiled map, at a path relative to the project. An unchanged file is read once."""
    return library_of(root_folder_for(path)).load(path)


class PackedScene(Resource):
    """A scene file that has been read. `load_scene` gives one."""

    _fw_plan: ScenePlan
    _fw_instantiate: Callable[[], Node]
    _fw_nesting = 1

    def __init__(self, path: Path) -> None:
        self.path = path
        self._fw_stamps = _stamps([path])  # its own file, and the others that it was read from

    @overload
    def instantiate(self) -> Any: ...
    @overload
    def instantiate(self, kind: type[NodeT]) -> NodeT: ...
    def instantiate(self, kind: type = Node) -> Any:
        """Builds its nodes, and returns their root. `kind` checks and types that."""
        root = self._fw_instantiate()
        return root if kind is Node or isinstance(root, kind) else root.get_node(".", kind)

    def _fw_is_current(self) -> bool:
        with suppress(OSError):
            return _stamps(self._fw_stamps) == self._fw_stamps
        return False


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    return {file: ((status := file.stat()).st_mtime_ns, status.st_size) for file in files}


@lru_cache(maxsize=8)
def library_of(folder: Path) -> SceneLibrary:
    return SceneLibrary(folder)


class SceneLibrary:
    """The scenes of one project."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scenes: dict[Path, PackedScene] = {}
        self._as_asked: dict[str, PackedScene] = {}  # spares finding the file again

    def load(self, path: str | os.PathLike[str]) -> PackedScene:
        known = self._as_asked.get(os.fspath(path))
        if known is not None and known is self.scenes.get(known.path) and known._fw_is_current():
            return known
        loader = SceneLoader(self)
        try:
            scene = self._as_asked[os.fspath(path)] = loader.read(self.find(path))
            while loader.checks:
                loader.checks.pop(0)()
        except BaseException:
            self.scenes.clear()
            raise
        return scene

    def find(self, path: str | os.PathLike[str]) -> Path:
        return find_asset(path, "scene", self.folder).resolve()

    def name_of(self, file: Path) -> str:
        return (file.relative_to(self.folder) if file.is_relative_to(self.folder) else file).as_posix()


class SceneLoader:
    """What a format's reader is given: the root folder, and the way to other scenes.

    It serves one load. A module that the load imports may start another, with a loader of its own.
    """

    def __init__(self, library: SceneLibrary) -> None:
        self.folder = library.folder
        self.checks: list[Callable[[], object]] = []
        """Run once the files are read, so that a property may name its own scene, as a splitting asteroid's does."""
        self.resources: dict[type, Callable[[str], object]] = {
            PackedScene: lambda path: SceneLoader(library).read(library.find(path))
        }
        """How to load the kinds of resource that belong to the project."""
        self._library = library
        self._reading: list[PackedScene] = []
        self._instances: dict[str, PackedScene] = {}

    def read(self, file: Path) -> PackedScene:
        known = self._library.scenes
        if file in known and known[file]._fw_is_current():
            return known[file]
        scene = PackedScene(file)
        if file.suffix.lower() in TILED_SUFFIXES:
            from framework.project.tiled.layers import read_map

            scene._fw_plan, files = read_map(file, self.folder)
            scene._fw_stamps |= _stamps(files)
        else:
            from framework.project.yaml.scene import read_scene

            self._reading.append(scene)
            scene._fw_plan = read_scene(file, partial(SceneError, self._library.name_of(file)), self)
            self._reading.pop()
        scene._fw_instantiate = builder_of(scene._fw_plan).instantiate
        known[file] = scene
        return scene

    def instance(self, path: str, source: Source) -> ScenePlan:
        """The plan of a scene that the one being read has an instance of."""
        if path not in self._instances and len(self._reading) < MAX_NESTING:
            self._instances[path] = self._read_inner(path, source)
        inner, outer = self._instances.get(path), self._reading[-1]
        if inner is None or len(self._reading) + inner._fw_nesting > MAX_NESTING:
            source.fail(f"scenes are nested too deep: the limit is {MAX_NESTING}")
        outer._fw_stamps.update(inner._fw_stamps)
        outer._fw_nesting = max(outer._fw_nesting, inner._fw_nesting + 1)
        return inner._fw_plan

    def _read_inner(self, path: str, source: Source) -> PackedScene:
        with source.blamed():
            file = self._library.find(path)
        chain = [each.path for each in self._reading]
        if file in chain:
            cycle = map(self._library.name_of, [*chain[chain.index(file) :], file])
            source.fail(f"the scene includes itself: {' -> '.join(cycle)}")
        return self.read(file)
