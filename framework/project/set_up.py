"""Applies the settings of a project.yaml whose packages load only if it has them: physics, buses and the theme."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from framework.project.yaml.buses import BusEffects, BusSettings
from framework.project.yaml.settings import PhysicsSettings
from framework.project.yaml.value import Value
from framework.scene import SceneTree

if TYPE_CHECKING:
    from framework.ui import Theme

Kind = TypeVar("Kind")


def set_up_physics(tree: SceneTree, physics: PhysicsSettings) -> None:
    for name in ("gravity", "linear_damp", "angular_damp"):
        if (value := getattr(physics, name)) is not None:
            from framework.physics import World2D

            setattr(tree.service(World2D), name, value)
    if physics.gravity_3d is not None:
        from framework.spatial import World3D

        tree.service(World3D).gravity = physics.gravity_3d


def add_buses(tree: SceneTree, buses: dict[BusSettings, BusEffects]) -> None:
    from framework.audio import AudioServer

    server = tree.service(AudioServer)
    for (name, volume_db, mute, send), (are_bypassed, effects) in buses.items():
        bus = server.get_bus(name) if name == send else server.add_bus(name, send)
        bus.volume_db, bus.mute, bus.bypass_effects = volume_db, mute, are_bypassed
        for effect, is_enabled in effects:
            server.add_bus_effect(name, effect.duplicate())
            server.set_bus_effect_enabled(name, -1, is_enabled)


def load_theme(theme_file: Value | None, font_file: Value | None, folder: Path) -> Theme | None:
    """As in Godot, the theme's own default font comes before the project's."""
    if theme_file is None and font_file is None:
        return None
    from framework.canvas import Font
    from framework.ui import Theme

    theme = Theme() if theme_file is None else _load(theme_file, Theme, folder)
    font = None if font_file is None else _load(font_file, Font, folder)
    return theme if font is None or theme.default_font else theme.duplicate(default_font=font)


def _load(file: Value, kind: type[Kind], folder: Path) -> Kind:
    from framework.project.scenes import library_of

    with file.blamed():
        resource = library_of(folder).load_resource(file.name("a file")).resource
    return resource if isinstance(resource, kind) else file.expected(f"a file that holds a {kind.__name__}")
