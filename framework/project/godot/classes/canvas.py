"""2D nodes, viewports and sound players."""

from __future__ import annotations

from framework.canvas import LineTextureMode, TextureFilter
from framework.core import Vector2
from framework.project.godot.properties import Properties

_MIPMAPPED = {3: TextureFilter.NEAREST, 4: TextureFilter.LINEAR, 5: TextureFilter.NEAREST, 6: TextureFilter.LINEAR}
_INHERITS, _REPEATS = 0, 2
_UPDATES_WHEN_VISIBLE = 2


def adapt_item(given: Properties) -> None:
    given.drop("light_mask", "visibility_layer")  # a light, or a viewport that picks layers, is reported itself
    if "texture_filter" in given:
        source, number = given.source("texture_filter"), given.take("texture_filter", int, 0)
        if number in _MIPMAPPED:
            given.file.report.leave_out("filtering with mipmaps", source)
        given.put("texture_filter", _MIPMAPPED.get(number, number), source)
    if "texture_repeat" in given:
        _expect(given, "texture_repeat", _INHERITS, _REPEATS)


def adapt_layer(given: Properties) -> None:
    given.drop("transform")  # its offset, rotation and scale are saved too


def adapt_camera(given: Properties) -> None:
    given.drop("process_callback", "editor_draw_screen", "editor_draw_limits", "editor_draw_drag_margin")


def adapt_line(given: Properties) -> None:
    given.default("texture_mode", LineTextureMode.NONE)
    given.default("round_precision", 8)
    given.default("antialiased", False)


def adapt_marker(given: Properties) -> None:
    given.drop("gizmo_extents")


def adapt_notifier(given: Properties) -> None:
    given.drop("show_rect")


def adapt_particles(given: Properties) -> None:
    given.drop("draw_order")  # the youngest are in front, which is one of Godot's two orders; the other is arbitrary


def adapt_gpu_particles(given: Properties) -> None:
    adapt_particles(given)
    given.drop("visibility_rect")  # particles are never culled


def adapt_path_follow(given: Properties) -> None:
    given.drop("cubic_interp")  # it is within a fraction of a pixel of the curve either way


def adapt_sprite(given: Properties) -> None:
    given.drop("region_filter_clip_enabled")  # neighbours never bleed in


def adapt_viewport(given: Properties) -> None:
    given.default("size", Vector2(512, 512))
    given.drop("disable_3d", "handle_input_locally")
    if "canvas_item_default_texture_filter" in given:
        given.put("pixel_art", given.take("canvas_item_default_texture_filter", int, 1) in (0, 3))
    _expect(given, "render_target_update_mode", *range(_UPDATES_WHEN_VISIBLE, _UPDATES_WHEN_VISIBLE + 3))


def adapt_audio_player(given: Properties) -> None:
    given.drop("playback_type", "area_mask")  # the first is for browsers; an area that picks a bus is reported itself
    given.rename("parameters/looping", "looping")


def _expect(given: Properties, name: str, *numbers: int) -> None:
    """For a setting that we lack, but behave as if it were one of these."""
    source = given.source(name)
    if (number := given.take(name, int, numbers[0])) not in numbers:
        given.file.report.leave_out(f"{given.kind}.{name} = {number}", source)
