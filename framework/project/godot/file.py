"""`GodotFile`: one .tscn, .tres or .res file, and the resources that it holds or names."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework.core import Resource
from framework.core.uids import UID_PREFIX, find_uid, uid_of
from framework.project.errors import ProjectError
from framework.project.formats import SCENE_SUFFIXES, SCRIPT_SUFFIXES
from framework.project.godot.binary import read_binary_sections
from framework.project.godot.classes import adapt, maker_of
from framework.project.godot.properties import Properties
from framework.project.godot.scripts import Script, class_for, engine_class_of, python_file_of
from framework.project.godot.syntax import GODOT_3, InlineObject, Reference, Section, read_sections
from framework.scene.builder import make_alone
from framework.scene.source import Fault, Source, raise_together

if TYPE_CHECKING:
    from framework.project.scenes import SceneLoader

NEWEST_FORMAT = 4
MAX_CHAIN = 48
_UNDER_WAY = object()


class GodotFile:
    def __init__(self, path: Path, fault: Fault, loader: SceneLoader, tag: str) -> None:
        self.path, self.fault, self.loader, self.report = path, fault, loader, loader.report
        self.mistakes: list[ProjectError] = []
        self.reads_scenes = True
        """Whether a property that holds a scene gets it. It must not while this file is too broken to be kept."""
        read = read_binary_sections if path.suffix.lower() == ".res" else read_sections
        self.header, *sections = self._checked(read(path, fault), tag)
        self.sections: list[Section] = []
        """Those that are not its resources."""
        self._declared: dict[Reference, Section] = {}
        self._files: dict[Reference, Path | ProjectError] = {}
        self._loaded: dict[Reference, Any] = {}
        self._chain = 0
        for section in sections:
            if section.tag in ("ext_resource", "sub_resource"):
                self._declare(section)
            else:
                self.sections.append(section)

    def source(self, section: Section) -> Source:
        return Source(self.fault, section.line)

    def attribute(self, section: Section, name: str, kind: Any = str, default: Any = None) -> Any:
        """One from a section's brackets. With no default, it must be there."""
        if not isinstance(value := section.attributes.get(name, default), kind):
            self.source(section).fail(f'this [{section.tag}] {"needs a" if value is None else "has a wrong"} "{name}"')
        return value

    def raise_mistakes(self) -> None:
        mistakes, self.mistakes = self.mistakes, []
        raise_together(mistakes)

    def resolve(self, value: Any, source: Source) -> Any:
        """A value, with the resources that it refers to in their places."""
        kind = type(value)
        if kind is Reference:
            return self._load(value, source)
        if kind is list and value and not {Reference, InlineObject, list, dict}.isdisjoint(map(type, value)):
            return [self.resolve(each, source) for each in value]
        if kind is dict:
            return {self.resolve(key, source): self.resolve(each, source) for key, each in value.items()}
        if kind is InlineObject:
            entries = {str(name): (each, source.line or 1) for name, each in value.properties.items()}
            return self.make_resource(Properties(self, value.kind, entries, source.line or 1))
        return value

    def file_of(self, reference: Any, source: Source) -> Path:
        """The file that an `ExtResource` names."""
        if type(reference) is Reference and reference.kind == "Resource":
            return self._find(reference.id, None, source)
        if type(reference) is not Reference or reference.kind != "ExtResource":
            source.fail('expected a file of its own, as in ExtResource("1")')
        if isinstance(found := self._files.get(reference) or self._refuse_unknown(reference, source), ProjectError):
            raise found
        return found

    def script(self, value: Any, source: Source) -> Script | None:
        if value is None:
            return None
        if type(value) is Reference and value.kind == "SubResource":
            line = (self._declared.get(value) or self._refuse_unknown(value, source)).line
            return Script(f"the built-in script at {self.loader.name_of(self.path)}:{line}", None)
        file = self.file_of(value, source)
        return Script(self.loader.name_of(file), file)

    def make_resource(self, given: Properties) -> Any:
        source, is_unported = given.source(), False
        script = self.script(given.take_unloaded("script"), source)
        with source.blamed(TypeError, LookupError, ArithmeticError):
            maker = maker_of(given.kind, source)
            if not isinstance(maker, type):
                made = maker(given)
            elif script is None or (kind := class_for(script, maker, source, self.loader)) is None:
                made, is_unported = maker(), script is not None
            elif issubclass(kind, Resource):
                made = kind()
            else:  # a movement controller, which is frozen
                given.drop("resource_name", "resource_local_to_scene", "metadata/_custom_type_script")
                return kind(**{name: value for name, value, _ in given.take_assignments(kind)})
            adapt(given, type(made))
        for key, value, _ in given.take_metadata():
            made.set_meta(key, value)
        for name, value, line in given.take_assignments(type(made), made, is_unported):
            with line.blamed(TypeError):
                setattr(made, name, make_alone(value))
        return made

    def _checked(self, sections: list[Section], tag: str) -> list[Section]:
        loose, *rest = sections
        if loose.entries or not rest or rest[0].tag != tag:
            other = "a resource, and not a scene" if tag == "gd_scene" else "a scene, and not a resource"
            is_other = bool(rest) and rest[0].tag in ("gd_scene", "gd_resource") and not loose.entries
            raise self.fault(1, f"this is {other}" if is_other else f"the file does not start with [{tag} ...]")
        if (version := self.attribute(rest[0], "format", int, 3)) < 3:
            self.source(rest[0]).fail(GODOT_3)
        if version > NEWEST_FORMAT:
            self.source(rest[0]).fail(f"its format is {version}, and the newest that loads is {NEWEST_FORMAT}")
        return rest

    def _declare(self, section: Section) -> None:
        kind = "ExtResource" if section.tag == "ext_resource" else "SubResource"
        reference, source = Reference(kind, str(self.attribute(section, "id", str | int))), self.source(section)
        try:
            if self._declared.setdefault(reference, section) is not section:
                source.fail(f'there is already a resource with the id "{reference.id}"')
            if kind == "ExtResource":
                uid = self.attribute(section, "uid", str, "")
                self._files[reference] = self._find(self.attribute(section, "path"), uid, source)
        except ProjectError as error:
            self._files.setdefault(reference, error)
            self.mistakes.append(error)

    def _find(self, path: str, uid: str | None, source: Source) -> Path:
        """As in Godot, a uid that some file has comes before the path, which may be out of date."""
        folder = self.loader.folder
        with source.blamed():
            file = (folder / path[6:] if path.startswith("res://") else self.path.parent / path).resolve()
            if path.startswith(UID_PREFIX):
                file = find_uid(path, folder) or source.fail(f"no file in the project is {path}")
            elif uid and (not file.is_relative_to(folder) or uid_of(file) != uid):
                file = find_uid(uid, folder) or file
            if not (file := file.resolve()).is_relative_to(folder) or path.startswith("user://"):
                source.fail(f'"{path}" is outside the project')
            if file.suffix.lower() in SCRIPT_SUFFIXES and (
                python_file_of(file, folder).is_file() or engine_class_of(file, folder)
            ):
                return file
            return self.loader.find(file, "file")

    def _load(self, reference: Reference, source: Source) -> Any:
        if reference not in self._loaded:
            if self._chain >= MAX_CHAIN:
                source.fail(f"resources are nested too deep: the limit is {MAX_CHAIN}")
            self._loaded[reference], self._chain = _UNDER_WAY, self._chain + 1
            try:
                self._loaded[reference] = self._read(reference, source)
            except ProjectError as error:
                self._loaded[reference] = error
            except BaseException:
                del self._loaded[reference]
                raise
            finally:
                self._chain -= 1
        if (found := self._loaded[reference]) is _UNDER_WAY:
            source.fail(f'the resource "{reference.id}" includes itself')
        if isinstance(found, ProjectError):
            raise found
        return found

    def _read(self, reference: Reference, source: Source) -> Any:
        if reference.kind == "SubResource":
            section = self._declared.get(reference) or self._refuse_unknown(reference, source)
            return self.make_resource(Properties(self, self.attribute(section, "type"), section.entries, section.line))
        file = self.file_of(reference, source)
        if reference in self._declared:
            source = self.source(self._declared[reference])
        with source.blamed():
            if file.suffix.lower() in SCRIPT_SUFFIXES:
                return class_for(Script(self.loader.name_of(file), file), None, source, self.loader)
            if file.suffix.lower() in SCENE_SUFFIXES and file.suffix != ".json":
                return self.loader.packed_scene(str(file)) if self.reads_scenes else None
            return self.loader.resource(str(file))

    def _refuse_unknown(self, reference: Reference, source: Source) -> Any:
        source.fail(f'the file has no {reference.kind} with the id "{reference.id}"')


def read_resource(path: Path, fault: Fault, loader: SceneLoader) -> Resource:
    file = GodotFile(path, fault, loader, "gd_resource")
    for section in file.sections:
        if section.tag != "resource" or section is not file.sections[0]:
            file.source(section).fail(f"a [{section.tag}] does not belong here")
    body = file.sections[0] if file.sections else file.header
    try:
        made: Resource = file.make_resource(
            Properties(file, file.attribute(file.header, "type"), body.entries, body.line)
        )
    except ProjectError as error:
        file.mistakes.append(error)
    file.raise_mistakes()
    return made
