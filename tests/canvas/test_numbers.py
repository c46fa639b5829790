"""NaN is refused where it is set."""

from math import nan

import pytest

import framework as fw

NUMBERS = {
    fw.Control: "rotation rotation_degrees anchor_left offset_bottom size_flags_stretch_ratio",
    fw.Label: "font_size visible_ratio",
    fw.HSlider: "value min_value max_value step ratio",
    fw.ScrollContainer: "scroll_horizontal scroll_vertical",
    fw.VBoxContainer: "separation",
    fw.MarginContainer: "margin",
    fw.CanvasLayer: "rotation",
    fw.AnimatedSprite2D: "speed_scale frame_progress",
    fw.CPUParticles2D: "lifetime preprocess speed_scale explosiveness initial_velocity_max",
    fw.PathFollow2D: "progress progress_ratio h_offset",
    fw.Line2D: "width",
    fw.StyleBoxFlat: "content_margin border_width corner_radius expand_margin",
    fw.StyleBoxTexture: "texture_margin",
    fw.LabelSettings: "font_size line_spacing outline_size",
}
VECTORS = {
    fw.Control: "position global_position size scale pivot_offset custom_minimum_size",
    fw.CanvasLayer: "offset scale",
    fw.CPUParticles2D: "gravity direction",
    fw.Sprite2D: "offset",
}


@pytest.mark.parametrize(("table", "value"), [(NUMBERS, nan), (VECTORS, (1, nan))], ids=["number", "vector"])
def test_a_property_keeps_its_value(tree, table, value):
    for kind, names in table.items():
        holder = tree.root.add_child(kind()) if issubclass(kind, fw.Node) else kind()
        for name in names.split():
            before = holder.get(name)
            with pytest.raises(ValueError, match=r"(?i)cannot be .*nan"):
                holder.set(name, value)
            assert holder.get(name) == before


def test_the_speeds_and_times_of_a_sprite_animation():
    frames = fw.SpriteFrames({"walk": [fw.GradientTexture2D()]})
    for mistake in (
        lambda: frames.set_animation_speed("walk", nan),
        lambda: frames.add_frame("walk", fw.GradientTexture2D(), nan),
        lambda: fw.SpriteFrames(speed=nan),
        lambda: fw.AnimatedSprite2D(sprite_frames=frames).play("walk", nan),
    ):
        with pytest.raises(ValueError, match="nan"):
            mistake()
