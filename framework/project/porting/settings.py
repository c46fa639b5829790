"""Turns the settings of a project.godot into those of a project.yaml."""

from __future__ import annotations

from typing import Any

from framework.core import Color, Vector2
from framework.project.formats import SCENE_SUFFIXES
from framework.project.porting.bindings import take_actions
from framework.project.porting.source import GodotProject
from framework.project.yaml.settings import MAX_TICKS_PER_SECOND, MAX_WINDOW_SIDE, PhysicsSettings
from framework.scene.window_settings import WindowSettings

GODOT_SIZE = (1152, 648)
_FULLSCREEN_MODES = (3, 4)
_NEAREST_FILTERS = (0, 3)


def take_settings(project: GodotProject) -> dict[str, Any]:
    """What a project.yaml needs to say for the game to run as it does in Godot."""
    settings = {
        "name": project.take("application/config/name", "").strip() or project.folder.name,
        "main_scene": project.take_file("application/run/main_scene"),
        "autoloads": _autoloads(project),
        "window": _unusual(_window(project), WindowSettings._field_defaults),
        "physics": _unusual(_physics(project), PhysicsSettings._field_defaults),
        "input": _unusual({"actions": take_actions(project)}, {"actions": {}}),
    }
    return {name: value for name, value in settings.items() if value}


def _autoloads(project: GodotProject) -> dict[str, str]:
    files = {name.removeprefix("autoload/"): project.take_file(name) for name in project.names("autoload/")}
    return {name: file for name, file in files.items() if file and file.endswith(SCENE_SUFFIXES)}


def _window(project: GodotProject) -> dict[str, Any]:
    size, opened = [], []
    for side, usual in zip(("width", "height"), GODOT_SIZE, strict=True):
        size.append(project.take_within(f"display/window/size/viewport_{side}", usual, 1, MAX_WINDOW_SIDE))
        override = project.take_within(f"display/window/size/window_{side}_override", 0, 0, MAX_WINDOW_SIDE)
        opened.append(override or size[-1])
    stretch = project.take_choice("display/window/stretch/mode", "disabled", "canvas_items", "viewport")
    aspects = ("keep", "expand", "keep_width", "keep_height", "ignore")
    color = project.take("rendering/environment/defaults/default_clear_color", Color(0.3, 0.3, 0.3))
    texture_filter = project.take("rendering/textures/canvas_textures/default_texture_filter", 1)
    return {
        "size": size,
        "window_size": opened if opened != size else None,
        "stretch": stretch,
        "aspect": project.take_choice("display/window/stretch/aspect", *aspects),
        "scale_mode": project.take_choice("display/window/stretch/scale_mode", "fractional", "integer"),
        "resizable": project.take("display/window/size/resizable", True),
        "fullscreen": project.take_choice("display/window/size/mode", 0, *_FULLSCREEN_MODES) in _FULLSCREEN_MODES,
        "vsync": project.take("display/window/vsync/vsync_mode", 1) != 0,
        "background": f"#{color.to_html(False)}",
        "pixel_art": texture_filter in _NEAREST_FILTERS,
    }


def _physics(project: GodotProject) -> dict[str, Any]:
    pull = project.take("physics/2d/default_gravity", 980.0)
    gravity = project.take("physics/2d/default_gravity_vector", Vector2.DOWN) * pull
    return {
        "ticks_per_second": project.take_within("physics/common/physics_ticks_per_second", 60, 1, MAX_TICKS_PER_SECOND),
        "gravity": None if gravity == Vector2(0, 980) else list(gravity) if gravity.x else gravity.y,
        "interpolation": project.take("physics/common/physics_interpolation", False),
    }


def _unusual(settings: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value != defaults[name]}
