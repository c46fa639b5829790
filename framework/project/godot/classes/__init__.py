"""What Godot saves in another way than our classes take it. A module here is loaded when a file first needs it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from framework.core import Resource
from framework.core.subclassing import is_engine_class
from framework.input import InputEvent
from framework.scene import Node
from framework.scene.source import Source

if TYPE_CHECKING:
    from framework.project.godot.properties import Properties

ADAPTERS: dict[str, str] = {
    "AcceptDialog": "controls.adapt_dialog",
    "AnimatedSprite2D": "sprite_frames.adapt_animated_sprite",
    "Animation": "animations.adapt_animation",
    "AnimationLibrary": "animations.adapt_library",
    "AnimationMixer": "animations.adapt_mixer",
    "AnimationNodeBlendSpace1D": "animation_trees.adapt_line",
    "AnimationNodeBlendSpace2D": "animation_trees.adapt_plane",
    "AnimationNodeBlendTree": "animation_trees.adapt_blend_tree",
    "AnimationNodeStateMachine": "animation_trees.adapt_state_machine",
    "AnimationNodeStateMachineTransition": "animation_trees.adapt_transition",
    "AnimationNodeTransition": "animation_trees.adapt_switch",
    "AnimationPlayer": "animations.adapt_player",
    "AnimationTree": "animation_trees.adapt_tree",
    "AtlasTexture": "textures.adapt_atlas",
    "AudioStreamPlayer": "canvas.adapt_audio_player",
    "AudioStreamRandomizer": "devices.adapt_randomizer",
    "Button": "controls.adapt_button",
    "CPUParticles2D": "canvas.adapt_particles",
    "Camera2D": "canvas.adapt_camera",
    "CanvasItem": "canvas.adapt_item",
    "CanvasLayer": "canvas.adapt_layer",
    "CapsuleMesh": "spatial.adapt_capsule",
    "Cast": "bodies.adapt_cast",
    "CollisionShape2D": "bodies.adapt_shape",
    "CollisionShape3D": "bodies.adapt_shape",
    "ColorPicker": "widgets.adapt_color_picker",
    "ColorPickerButton": "widgets.adapt_color_picker",
    "ConfirmationDialog": "controls.adapt_confirmation",
    "Container": "controls.adapt_container",
    "Control": "controls.adapt_control",
    "CylinderMesh": "spatial.adapt_cylinder",
    "DirectionalLight3D": "spatial.adapt_sun",
    "Environment": "spatial.adapt_environment",
    "FoldableContainer": "widgets.adapt_foldable",
    "GPUParticles2D": "canvas.adapt_gpu_particles",
    "InputEvent": "events.adapt_event",
    "ItemList": "lists.adapt_item_list",
    "Label": "controls.adapt_label",
    "LabelSettings": "themes.adapt_label_settings",
    "Line2D": "canvas.adapt_line",
    "LineEdit": "controls.adapt_line_edit",
    "LinkButton": "widgets.adapt_link_button",
    "Marker2D": "canvas.adapt_marker",
    "Marker3D": "canvas.adapt_marker",
    "MenuBar": "lists.adapt_menu_bar",
    "MenuButton": "lists.adapt_menu_button",
    "NavigationAgent": "navigation.adapt_agent",
    "NavigationLink": "navigation.adapt_link",
    "NavigationMesh": "navigation.adapt_mesh",
    "NavigationObstacle": "navigation.adapt_obstacle",
    "NavigationRegion": "navigation.adapt_region",
    "NinePatchRect": "widgets.adapt_nine_patch",
    "Node3D": "spatial.adapt_node",
    "OptionButton": "lists.adapt_option_button",
    "PanelContainer": "controls.adapt_panel_container",
    "PathFollow2D": "canvas.adapt_path_follow",
    "PinJoint2D": "bodies.adapt_pin",
    "Popup": "controls.adapt_popup",
    "PopupMenu": "lists.adapt_popup_menu",
    "RichTextLabel": "rich_text.adapt_label",
    "RigidBody2D": "bodies.adapt_rigid_body",
    "ScrollBar": "lists.adapt_scroll_bar",
    "ScrollContainer": "controls.adapt_scroll_container",
    "Shortcut": "events.adapt_shortcut",
    "Slider": "controls.adapt_slider",
    "SphereMesh": "spatial.adapt_sphere",
    "SplitContainer": "widgets.adapt_split",
    "Sprite2D": "canvas.adapt_sprite",
    "StandardMaterial3D": "spatial.adapt_material",
    "StyleBoxEmpty": "themes.adapt_empty_box",
    "StyleBoxFlat": "themes.adapt_flat_box",
    "StyleBoxLine": "themes.adapt_line_box",
    "StyleBoxTexture": "themes.adapt_texture_box",
    "SubViewport": "canvas.adapt_viewport",
    "TabBar": "lists.adapt_tab_bar",
    "TabContainer": "lists.adapt_tab_container",
    "TextEdit": "rich_text.adapt_text_edit",
    "TextureButton": "widgets.adapt_texture_button",
    "TextureProgressBar": "widgets.adapt_texture_bar",
    "TextureRect": "controls.adapt_texture_rect",
    "TileMap": "tiles.adapt_map",
    "TileMapLayer": "tiles.adapt_layer",
    "TorusMesh": "spatial.adapt_torus",
    "TouchScreenButton": "devices.adapt_touch_button",
    "VisibleOnScreenNotifier2D": "canvas.adapt_notifier",
    "XRController3D": "spatial.adapt_controller",
}
"""By a class of ours: a function that is given the `Properties` of each such node or resource, subclasses' first."""

MAKERS = {
    "BitMap": "widgets.make_bit_map",
    "CompressedTexture2D": "textures.make_compressed_texture",
    "Curve": "curves.make_curve",
    "Curve2D": "curves.make_curve_2d",
    "FontFile": "fonts.make_font_file",
    "FontVariation": "fonts.make_font_variation",
    "Gradient": "curves.make_gradient",
    "Image": "textures.make_image",
    "ImageTexture": "textures.make_image_texture",
    "SpriteFrames": "sprite_frames.make_sprite_frames",
    "SystemFont": "fonts.make_system_font",
    "Theme": "themes.make_theme",
    "TileMapPattern": "tiles.make_pattern",
    "TileSet": "tile_sets.make_tile_set",
    "TileSetAtlasSource": "tile_sets.make_atlas_source",
    "TileSetScenesCollectionSource": "tile_sets.make_scenes_source",
    "ViewportTexture": "textures.make_viewport_texture",
}
"""By a resource class of Godot's: a function that makes ours from its `Properties`. What it leaves is set by name."""


STAND_INS = {
    "CodeEdit": "TextEdit",
    "FileDialog": "ConfirmationDialog",
    "GraphEdit": "Control",
    **dict.fromkeys(("GraphElement", "GraphFrame", "GraphNode"), "Container"),
}
"""The Controls that are made for tools, each with the base class that takes its place."""


def node_class(name: str, source: Source) -> type[Node]:
    return _engine_class(STAND_INS.get(name, name), Node, source)


def maker_of(name: str, source: Source) -> Callable[..., Any]:
    """A function from `MAKERS`, or else our class of that name."""
    return _function(MAKERS[name]) if name in MAKERS else _engine_class(name, Resource | InputEvent, source)


def adapt(given: Properties, kind: type) -> None:
    for adapter in _adapters_of(kind):
        adapter(given)


@lru_cache(maxsize=512)
def _adapters_of(kind: type) -> list[Callable[[Properties], None]]:
    names = (base.__name__ for base in kind.__mro__ if is_engine_class(base))
    return [_function(ADAPTERS[name]) for name in names if name in ADAPTERS]


def _function(path: str) -> Callable[..., Any]:
    module, _, name = path.partition(".")
    function: Callable[..., Any] = getattr(import_module(f"{__name__}.{module}"), name)
    return function


def _engine_class(name: str, base: Any, source: Source) -> type[Any]:
    kind = getattr(import_module("framework"), name, None) if name[:1].isupper() else None
    if not (isinstance(kind, type) and issubclass(kind, base)):
        source.fail(f'the {"node" if base is Node else "resource"} class "{name}" is not supported')
    return kind
