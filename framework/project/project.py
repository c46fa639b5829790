"""`Project`: a project.yaml that has been read, and the trees that it makes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework import options
from framework.core import AssetError, UserFolder
from framework.core.assets import PROJECT_FILE, ProjectFiles, find_asset
from framework.core.running import note_running
from framework.core.subclassing import is_engine_class
from framework.input import InputMap
from framework.project import modules
from framework.project.errors import ProjectError
from framework.project.formats import SCENE_SUFFIXES, SCRIPT_SUFFIXES
from framework.project.rebinding import replace_defaults
from framework.project.set_up import add_buses, load_theme, set_up_physics
from framework.project.yaml.buses import read_buses
from framework.project.yaml.classes import CLASS_NAME, find_class, require_no_arguments
from framework.project.yaml.document import read_document
from framework.project.yaml.input_section import KEYS, read_input
from framework.project.yaml.settings import PhysicsSettings, read_physics, read_window
from framework.project.yaml.value import Value
from framework.scene import Node, SceneTree
from framework.scene.shared_scenes import SharedScenes
from framework.scene.window_settings import WindowSettings

if TYPE_CHECKING:
    from framework.project.saved_bindings import Override
    from framework.project.scenes import PackedScene
    from framework.project.translations.catalog import Catalog
    from framework.project.translations.settings import TranslationSettings
    from framework.scene.plan import ScenePlan

_SECTIONS = ("name", "main_scene", "autoloads", "theme", "font", "window", "physics", "audio", "input", "translations")
_KEYS_OF = {"window": WindowSettings._fields, "physics": PhysicsSettings._fields, "audio": ("buses",), "input": KEYS}


def load_project(path: str | os.PathLike[str] = ".") -> Project:
    """Reads a project.yaml, given the file or its folder. It runs none of the game's code.

    Raises `ProjectError` for any mistake in it.
    """
    try:
        file = Path(path).absolute()
        if file.is_dir():
            file /= PROJECT_FILE
        if file.suffix == ".py":
            raise ProjectError(file.name, None, f"this is code; give the game's {PROJECT_FILE}, or its folder")
        return Project(find_asset(file.name, "project file", file.parent))
    except OSError as error:
        raise ProjectError(os.fspath(path), None, f"cannot be read: {error.strerror}") from None
    except AssetError as error:
        cause = str(error).removeprefix(f"{file}: ")
        hint = "" if cause.endswith("?") else "; give a game's folder, or start one with: framework new NAME"
        raise ProjectError(str(file), None, cause + hint) from None


class Project:
    """A game's settings, bindings and scenes. `load_project` makes one."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent.resolve()
        """What its paths and modules are relative to."""
        self.path = self.folder / path.name
        modules.protect_pythons_own(self.folder)
        fault = partial(ProjectError, path.name)
        sections = dict.fromkeys(_SECTIONS, Value("", 1, fault))
        document = read_document(self.path, self.folder, fault)
        _refuse_strays(document)
        given = document.fields(*_SECTIONS)
        sections |= given
        self.name = given["name"].name() if "name" in given else self.folder.name
        self.window = read_window(sections["window"], self.folder)
        self.physics = read_physics(sections["physics"])
        self._bus_effects = read_buses(sections["audio"])
        self.buses = tuple(self._bus_effects)
        """The name, volume, mute and send of each."""
        self._input_map = read_input(sections["input"])
        self._main_scene = _scene_name(given["main_scene"]) if "main_scene" in given else None
        self._autoloads = {key.node_name(): _scene_name(value) for key, value in sections["autoloads"].entries()}
        self._theme, self._font = given.get("theme"), given.get("font")
        self._translations: TranslationSettings | None = None
        if "translations" in given:
            from framework.project.translations import settings

            self._translations = settings.TranslationSettings(given["translations"], self.folder)

    @property
    def main_scene(self) -> str | None:
        """The class or scene file that the game starts with."""
        return self._main_scene.name() if self._main_scene else None

    @property
    def autoloads(self) -> dict[str, str]:
        """The class, script or scene file of each, by name."""
        return {name: value.name() for name, value in self._autoloads.items()}

    @property
    def theme(self) -> str | None:
        """The file of the theme that every Control inherits."""
        return self._theme.name() if self._theme else None

    @property
    def font(self) -> str | None:
        """The file of the font that Controls use, unless a theme gives them another."""
        return self._font.name() if self._font else None

    def create_tree(self, seed: int | None = None, user_folder: str | os.PathLike[str] | None = None) -> SceneTree:
        """A headless tree with the project's settings, input map, autoloads and main scene.

        Its `user://` is an empty folder that ends with it, unless you give a `user_folder`.
        """
        tree = self.create_empty_tree(seed)
        if user_folder is not None:
            tree.service(UserFolder).path = user_folder
        self.start(tree)
        return tree

    def create_empty_tree(self, seed: int | None = None) -> SceneTree:
        """`create_tree` with no nodes yet. `start` adds them."""
        window, physics = self.window, self.physics
        tree = SceneTree(window.size, physics.ticks_per_second, seed)
        tree.root.title, tree.root.vsync, tree.root.fullscreen = self.name, window.vsync, window.fullscreen
        tree.root._fw_adopt(window)
        tree.input_map.defaults = self.create_input_map()
        tree.input_map.copy_from(self._input_map)
        tree.scene_loader = lambda path: self._load_scene(path).instantiate()
        files = tree.service(ProjectFiles)
        files.folder, files.load_resource = self.folder, _load_resource
        tree.multiplayer.game_name = self.name
        tree.root.clear_color = window.background or tree.root.clear_color
        tree.root.pixel_art, tree.physics_interpolation = window.pixel_art, physics.interpolation
        tree.root.theme = load_theme(self._theme, self._font, self.folder)
        set_up_physics(tree, physics)
        if self.buses:
            add_buses(tree, self._bus_effects)
        if self._translations is not None:
            self._translations.apply(tree)
        return tree

    def start(self, tree: SceneTree) -> None:
        """Applies the saved options, adds the autoloads, in order, and then the main scene."""
        note_running(tree)
        self.use_saved_options(tree)
        autoloads, main_scene = self._factories()
        if autoloads or main_scene:
            # So that an import inside a function finds this game's module, though another has run since.
            tree.frame_started.connect(partial(modules.activate, self.folder))
        for name, factory in autoloads.items():
            node = factory()
            node.name = name
            tree.root.add_child(node)
        if main_scene is not None:
            tree.service(SharedScenes).main = main_scene
            tree.change_scene_to_node(main_scene())
        self.use_saved_options(tree)  # for the buses and languages that those have added

    def check(self, build_scenes: bool = True) -> None:
        """Imports the main scene and the autoloads, and raises `ProjectError` for any mistake that it finds.

        With `build_scenes`, it reads every translation, and builds every scene file of the project and plays it for a
        moment with the game's own methods switched off.
        """
        load_theme(self._theme, self._font, self.folder)
        if not build_scenes:
            self._factories()
        else:
            from framework.project.checking.scenes import check_scenes

            self._read_translations()
            named = filter(None, (*self._autoloads.values(), self._main_scene))
            at_root = [scene for each in named if (scene := self._scene_to_check(each))]
            check_scenes(self.folder, at_root, self._autoloads, partial(self.create_empty_tree, seed=0))

    def create_input_map(self) -> InputMap:
        """A new map with the project's bindings, and none of a player's changes."""
        return self._input_map.duplicate()

    def reload_bindings(self, tree: SceneTree) -> None:
        """Reads the file again and rebinds a running tree. After a `ProjectError`, nothing has changed."""
        self._input_map = load_project(self.path)._input_map
        replace_defaults(tree.input_map, self.create_input_map())

    @cached_property
    def saved_bindings_file(self) -> Path:
        """Where a player's changes are kept: in their config folder, unless you set another path."""
        from framework.project.bindings_file import default_file

        return default_file(self.name)

    @cached_property
    def user_folder(self) -> Path:
        """Where `user://` leads in a window: beside the saved bindings, unless you set another path."""
        from framework.project.game_folder import game_folder

        return game_folder(self.name) / "user"

    def use_system_language(self, tree: SceneTree, wanted: Sequence[str]) -> None:
        """Starts in the game's language that best suits these. `framework run` gives the system's, in a window."""
        from framework.scene import TranslationServer

        server = tree.service(TranslationServer)
        server.system_locale = next(iter(wanted), server.system_locale)
        if self._translations is not None and self._translations.locale is None:
            server.locale = server.choose_language(wanted)

    def use_saved_options(self, tree: SceneTree) -> None:
        """Applies the `Options` in the tree's `user://`. `framework run` does this before its window opens."""
        if tree.service(UserFolder)._fw_has(options.FILE):
            tree.service(options.Options)._apply_saved()

    def use_saved_bindings(self, tree: SceneTree) -> None:
        """Applies the player's saved changes, and saves new ones. `framework run` does this when it has a window."""
        from framework.project.saved_bindings import SavedBindings

        SavedBindings(self.saved_bindings_file, self.name).attach(tree.input_map)

    def get_saved_overrides(self) -> list[Override]:
        """The saved changes that hide the project's bindings, or have no action. Each prints as one line."""
        from framework.project.saved_bindings import SavedBindings

        return SavedBindings(self.saved_bindings_file, self.name).get_overrides(self._input_map)

    def _read_translations(self) -> list[Catalog]:
        from framework.project.translations.checks import read_all

        return [] if self._translations is None else read_all(self._translations, self.folder)

    def _load_scene(self, path: str | Path) -> PackedScene:
        from framework.project.scenes import library_of

        return library_of(self.folder).load(path)

    def _scene_to_check(self, value: Value) -> ScenePlan | Path | None:
        """None for a class with an `__init__` of the game's, which may do anything."""
        from framework.scene.plan import NodePlan, ScenePlan

        if value.word.endswith(SCENE_SUFFIXES):
            return self._scene_file(value)
        kind: Any = self._factory(value)
        is_plain = all(is_engine_class(base) or "__init__" not in vars(base) for base in kind.__mro__[:-1])
        return ScenePlan(NodePlan("", value.source, kind), "") if is_plain else None

    def _factories(self) -> tuple[dict[str, Callable[[], Node]], Callable[[], Node] | None]:
        autoloads = {name: self._factory(value) for name, value in self._autoloads.items()}
        return autoloads, self._factory(self._main_scene) if self._main_scene else None

    def _factory(self, value: Value) -> Callable[[], Node]:
        if value.word.endswith(SCRIPT_SUFFIXES):
            from framework.project.scripts import node_class_of

            require_no_arguments(kind := node_class_of(value.name(), self.folder, value), value)
            return kind
        if not value.word.endswith(SCENE_SUFFIXES):
            kind = find_class(value, self.folder, Node, may_import_libraries=True)
            require_no_arguments(kind, value)
            return kind
        return self._load_scene(self._scene_file(value)).instantiate

    def _scene_file(self, value: Value) -> Path:
        with value.blamed():
            return find_asset(value.name(), "scene", self.folder)


def _refuse_strays(document: Value) -> None:
    """A key that has lost its indentation is spelled right, so the nearest name would mislead."""
    for key, _ in document.entries():
        for section, keys in _KEYS_OF.items():
            if key.word in keys:
                key.fail(f'unknown key "{key.name()}" here; indent it below "{section}:"')


def _scene_name(value: Value) -> Value:
    wanted = "a Node subclass such as game:Main, or a scene file such as main.yaml"
    name = value.name(wanted)
    if not (value.word.endswith(SCENE_SUFFIXES + SCRIPT_SUFFIXES) or CLASS_NAME.fullmatch(name)) or ".py:" in name:
        module, _, last = name.replace(".py:", ".").replace("/", ".").replace(":", ".").rpartition(".")
        if last[:1].isupper() and CLASS_NAME.fullmatch(meant := f"{module}:{last}"):
            value.fail(f'expected {wanted}; did you mean "{meant}"?')
        value.expected(wanted)
    return value


def _load_resource(file: Path, kind: type) -> object:
    from framework.project.scenes import load_resource

    return load_resource(file, kind)
