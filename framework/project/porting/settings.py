"""Turns the settings of a project.godot into those of a project.yaml."""

from __future__ import annotations

import re
from math import inf
from typing import Any

from framework.core import Color, Vector2, Vector3
from framework.project.formats import FONT_SUFFIXES, SCENE_SUFFIXES, SCRIPT_SUFFIXES
from framework.project.porting.bindings import take_actions
from framework.project.porting.buses import take_buses
from framework.project.porting.source import GodotProject, find_file
from framework.project.porting.translations import take_translations
from framework.project.yaml.settings import MAX_TICKS_PER_SECOND, SCALES, PhysicsSettings
from framework.scene.window_settings import MAX_WINDOW_SIDE, WindowMode, WindowSettings

GODOT_SIZE = (1152, 648)
GODOT_GREY = Color(0.3, 0.3, 0.3)
_STRONGEST = 1e9
_IMAGES = (".png", ".svg", ".webp", ".jpg", ".jpeg", ".bmp", ".tga")
_NEAREST_FILTERS = (0, 3)
# Settings of the editor, of other systems, of Godot's own workings, and of how fine the picture is.
_MAKES_NO_DIFFERENCE = re.compile(
    r"""(debug|dotnet|editor|editor_plugins|file_customization|filesystem|framework|global_group|importer_defaults
        |layer_names|memory|mono|threading|animation/warnings|network/limits|audio/driver/(mix_rate|output_latency)
        |application/(boot_splash|config|run/low_processor_mode\w*)|display/window/(handheld|energy_saving|ios)
        |gui/theme/default_font_\w+|physics/([23]d/(physics_engine|run_on_separate_thread|solver)|jolt_\w+)
        |rendering/(anti_aliasing|driver|gl_compatibility|global_illumination|lights_and_shadows|limits|mesh_lod
            |occlusion_culling|quality|reflections|renderer|rendering_device|scaling_3d|shader_compiler
            |textures/(?!canvas)\w+|vram_compression|vrs))(/|$)
        |locale/.*  # Godot 3's, which Godot 4 keeps and does not read
        |internationalization/locale/(include_text_server_data|(locale|language|script|country)_filter\w*|translation\w+pot\w*)
        |.*(/config_version|\.(android|editor|ios|mobile|web))$""",
    re.VERBOSE,
)


def take_settings(project: GodotProject) -> dict[str, Any]:
    """What a project.yaml needs to say for the game to run as it does in Godot."""
    settings = {
        "name": project.take("application/config/name", "").strip() or project.folder.name,
        "main_scene": project.take_file("application/run/main_scene", SCENE_SUFFIXES),
        "theme": project.take_file("gui/theme/custom", (".tres",)),
        "font": project.take_file("gui/theme/custom_font", (".tres", ".png", *FONT_SUFFIXES)),
        "autoloads": _autoloads(project),
        "window": _unusual(_window(project), WindowSettings._field_defaults),
        "physics": _unusual(_physics(project), PhysicsSettings._field_defaults),
        "audio": _unusual({"buses": take_buses(project)}, {"buses": {}}),
        "input": _unusual({"actions": take_actions(project)}, {"actions": {}}),
        "translations": take_translations(project),
    }
    for name in project.names():
        if not _MAKES_NO_DIFFERENCE.match(name):
            project.warn(name, f"{name} is not supported, and is left out")
    return {name: value for name, value in settings.items() if value}


def _autoloads(project: GodotProject) -> dict[str, str]:
    files = {name: project.take_file(name, SCENE_SUFFIXES + SCRIPT_SUFFIXES) for name in project.names("autoload/")}
    return {name.rpartition("/")[2]: file for name, file in files.items() if file}


def _window(project: GodotProject) -> dict[str, Any]:
    size, opened = [], []
    for side, usual in zip(("width", "height"), GODOT_SIZE, strict=True):
        size.append(project.take_within(f"display/window/size/viewport_{side}", usual, 1, MAX_WINDOW_SIDE))
        override = project.take_within(f"display/window/size/window_{side}_override", 0, 0, MAX_WINDOW_SIDE)
        opened.append(override or size[-1])
    stretch = project.take_choice("display/window/stretch/mode", "disabled", "canvas_items", "viewport")
    aspects = ("keep", "expand", "keep_width", "keep_height", "ignore")
    color = project.take("rendering/environment/defaults/default_clear_color", GODOT_GREY)
    is_pixel_art = project.take("rendering/textures/canvas_textures/default_texture_filter", 1) in _NEAREST_FILTERS
    for name in project.names("rendering/2d/snap/") if is_pixel_art else ():  # which snaps to pixels too
        project.take(name, False)
    mode = project.take_choice("display/window/size/mode", 0, 2, 3, 4)
    icon = find_file(project.take("application/config/icon", ""), project.folder)  # Godot runs on if it is missing
    hotspot = project.take("display/mouse_cursor/custom_image_hotspot", Vector2.ZERO)
    return {
        "size": size,
        "window_size": opened if opened != size else None,
        "stretch": stretch,
        "aspect": project.take_choice("display/window/stretch/aspect", *aspects),
        "scale_mode": project.take_choice("display/window/stretch/scale_mode", "fractional", "integer"),
        "resizable": project.take("display/window/size/resizable", True),
        "fullscreen": mode >= WindowMode.FULLSCREEN,
        "maximized": mode == WindowMode.MAXIMIZED,
        "borderless": project.take("display/window/size/borderless", False),
        "always_on_top": project.take("display/window/size/always_on_top", False),
        "scale": project.take_within("display/window/stretch/scale", 1.0, *SCALES),
        "icon": icon and icon.relative_to(project.folder).as_posix(),
        "cursor": project.take_file("display/mouse_cursor/custom_image", _IMAGES),
        "cursor_hotspot": [min(max(round(each), 0), MAX_WINDOW_SIDE) for each in hotspot] if hotspot else (0, 0),
        "emulate_mouse_from_touch": project.take("input_devices/pointing/emulate_mouse_from_touch", True),
        "emulate_touch_from_mouse": project.take("input_devices/pointing/emulate_touch_from_mouse", False),
        "vsync": project.take("display/window/vsync/vsync_mode", 1) != 0,
        "background": None if color == GODOT_GREY else f"#{color.to_html(False)}",
        "pixel_art": is_pixel_art,
    }


def _physics(project: GodotProject) -> dict[str, Any]:
    pull = project.take_within("physics/2d/default_gravity", 980.0, -_STRONGEST, _STRONGEST)
    gravity = project.take("physics/2d/default_gravity_vector", Vector2.DOWN) * pull
    pull = project.take_within("physics/3d/default_gravity", 9.8, -_STRONGEST, _STRONGEST)
    fall = project.take("physics/3d/default_gravity_vector", Vector3.DOWN) * pull
    linear_damp = project.take_within("physics/2d/default_linear_damp", 0.1, 0, inf)
    angular_damp = project.take_within("physics/2d/default_angular_damp", 1.0, 0, inf)
    return {
        "ticks_per_second": project.take_within("physics/common/physics_ticks_per_second", 60, 1, MAX_TICKS_PER_SECOND),
        "gravity": None if gravity == Vector2(0, 980) else list(gravity) if gravity.x else gravity.y,
        "interpolation": project.take("physics/common/physics_interpolation", False),
        "linear_damp": None if linear_damp == 0.1 else linear_damp,
        "angular_damp": None if angular_damp == 1 else angular_damp,
        "gravity_3d": None if fall == Vector3(0, -9.8, 0) else list(fall) if fall.x or fall.z else -fall.y,
    }


def _unusual(settings: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value != defaults[name]}
