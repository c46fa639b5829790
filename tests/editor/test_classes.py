"""In Godot's scenes, defaults and enum numbers are Godot's, and nothing is dropped in silence."""

import json
import re
from enum import Enum
from pathlib import Path

import pytest

import framework as fw

CLASSES = json.loads((Path(__file__).parent / "saved" / "classes.json").read_text())
SHARED = [
    name for name in CLASSES if name not in ("AudioStream", "Texture2D", "World2D", "World3D")
]  # never saved empty

WITHOUT_EFFECT = {
    *("sample_partition_type", "region_merge_size", "edge_max_length", "detail_sample_distance"),
    *("vertices_per_polygon", "filter_walkable_low_height_spans"),
    *("editor_description", "gizmo_extents", "show_rect", "debug_color", "debug_fill", "rotation_edit_mode"),
    *("editor_draw_screen", "editor_draw_limits", "editor_draw_drag_margin", "collision_result"),
    *("debug_shape_custom_color", "debug_shape_thickness", "light_mask", "visibility_layer", "process_callback"),
    *("filter_clip", "region_filter_clip_enabled", "cubic_interp", "bake_interval", "bake_resolution", "_limits"),
    *("draw_order", "playback_type", "area_mask", "disable_3d", "handle_input_locally", "visibility_rect"),
}
TRANSLATED = {
    *("_data", "point_count", "offsets", "colors", "image", "transform", "viewport_path", "texture_repeat"),
    *("render_target_update_mode", "canvas_item_default_texture_filter", "background_mode", "shading_mode"),
    "emission_enabled",
}
# Godot's default for these is "none chosen", or is not what it shows.
NO_DEFAULT = {"spawn_path", "tracker", "pose", "seed", "background_color"}
OUR_NAMES = {
    "Meshes and Static Colliders": "BOTH",
    "Meshes": "MESH_INSTANCES",
    "Group With Children": "GROUPS_WITH_CHILDREN",
    "Group Explicit": "GROUPS_EXPLICIT",
    "Inherit": "PARENT_NODE",
    "Box": "RECTANGLE",
    "Subtract": "SUB",
    "Multiply": "MUL",
    "Combine-Replace": "COMBINE_REPLACE",
    "No Repeat": "NONE",
    "Mirror Repeat": "MIRROR",
}


def load(folder, kind, line="", metadata=""):
    """An object of a class, and the node that has the metadata."""
    if issubclass(getattr(fw, kind), fw.Node):
        body = f'[node name="A" type="{kind}"]\n{line}\n{metadata}'
        return (node := folder.build(body)), node
    body = f'[sub_resource type="{kind}" id="1"]\n{line}\n[node name="A" type="Node"]\nmetadata/it = SubResource("1")\n'
    return (node := folder.build(body + metadata)).get_meta("it"), node


def has(kind, name):
    return any(each.name == name for each in getattr(fw, kind).get_property_list())


def numbers(value):
    if isinstance(value, str | None):
        return [value or None]
    return [float(value)] if isinstance(value, int | float) else [each for part in value for each in numbers(part)]


@pytest.mark.parametrize("kind", SHARED)
def test_defaults_are_godots(folder, kind):
    shared = {name: each[0] for name, each in CLASSES[kind].items() if has(kind, name) and each[0] != "null"}
    shared = {name: text for name, text in shared.items() if name not in NO_DEFAULT}
    made, holder = load(
        folder, kind, metadata="".join(f"metadata/d_{name} = {text}\n" for name, text in shared.items())
    )
    for name in shared:
        ours, theirs = getattr(made, name), holder.get_meta(f"d_{name}")
        if isinstance(ours, Enum) and CLASSES[kind][name][1:]:
            assert is_named(ours, dict(members(CLASSES[kind][name]))[theirs]), name
        else:
            assert numbers(ours) == pytest.approx(numbers(theirs)[: len(numbers(ours)) or None]), name


def members(entry):
    return [(int(label.partition(":")[2] or index), label.partition(":")[0]) for index, label in enumerate(entry[1:])]


def is_named(member, label):
    return member.name in (label.upper().replace(" ", "_").replace("-", "_"), OUR_NAMES.get(label))


@pytest.mark.parametrize("kind", SHARED)
def test_an_enum_number_means_what_it_does_in_godot_or_is_reported(folder, caplog, kind):
    for name, entry in CLASSES[kind].items():
        for number, label in members(entry) if has(kind, name) else ():
            caplog.clear()
            ours = getattr(load(type(folder)(folder.path / f"{name}{number}"), kind, f"{name} = {number}")[0], name)
            is_right = is_named(ours, label) if isinstance(ours, Enum) else ours is bool(number)
            assert is_right or caplog.messages, (name, label, ours)


@pytest.mark.parametrize("kind", SHARED)
def test_a_property_that_we_lack_is_reported_unless_it_has_no_effect(folder, caplog, kind):
    lacked = {name: each[0] for name, each in CLASSES[kind].items() if not has(kind, name)}
    load(folder, kind, "".join(f"{name} = {text}\n" for name, text in lacked.items()))
    silent = {name for name in lacked if f".{re.sub(r'/[0-9]+', '/*', name)} is not supported" not in caplog.text}
    assert silent - WITHOUT_EFFECT - TRANSLATED == set()
