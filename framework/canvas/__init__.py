"""2D nodes, as plain data."""

from typing import TYPE_CHECKING

from framework.canvas.item import BlendMode, CanvasItem, CanvasItemMaterial, CanvasLayer, TextureFilter
from framework.canvas.node2d import CanvasModulate, Marker2D, Node2D
from framework.canvas.strokes import LineCapMode, LineJointMode
from framework.core.lazy import lazy_names
from framework.graphics.bit_map import BitMap
from framework.graphics.texture import AtlasTexture, ImageTexture, Texture2D, ViewportTexture
from framework.scene.interpolation import PhysicsInterpolationMode

if TYPE_CHECKING:
    from framework.canvas.animated_sprite import AnimatedSprite2D
    from framework.canvas.bulk import BulkSprite2D
    from framework.canvas.camera import AnchorMode, Camera2D
    from framework.canvas.figures import Line2D, LineTextureMode, Polygon2D
    from framework.canvas.fonts import Font, FontVariation, SystemFont
    from framework.canvas.gpu_particles import GPUParticles2D, ParticleProcessMaterial
    from framework.canvas.gradient_texture import (
        CurveTexture,
        GradientFill,
        GradientRepeat,
        GradientTexture1D,
        GradientTexture2D,
        PlaceholderTexture2D,
    )
    from framework.canvas.nine_patch import AxisStretchMode
    from framework.canvas.notifier import EnableMode, VisibleOnScreenEnabler2D, VisibleOnScreenNotifier2D
    from framework.canvas.parallax import Parallax2D
    from framework.canvas.parallax_background import ParallaxBackground, ParallaxLayer
    from framework.canvas.particle_rules import EmissionShape
    from framework.canvas.particles import CPUParticles2D
    from framework.canvas.path import Curve2D, Path2D, PathFollow2D
    from framework.canvas.ramps import Curve, Gradient, GradientColorSpace, GradientInterpolation
    from framework.canvas.remote_transform import RemoteTransform2D
    from framework.canvas.sprite import Sprite2D
    from framework.canvas.sprite_frames import SpriteFrames
    from framework.canvas.tile_animation import TileAnimationMode
    from framework.canvas.tile_atlas import TileSetAtlasSource
    from framework.canvas.tile_cells import TileCells
    from framework.canvas.tile_data import TileData
    from framework.canvas.tile_lattice import CellNeighbor, TileLayout, TileOffsetAxis, TileShape
    from framework.canvas.tile_pattern import TileMapPattern
    from framework.canvas.tile_set import TileSet
    from framework.canvas.tile_set_layers import TerrainMode, TilePhysicsLayer
    from framework.canvas.tile_sources import TileSetScenesCollectionSource, TileSetSource
else:
    __getattr__ = lazy_names(
        __name__,
        *("sprite", "camera", "fonts", "animated_sprite", "tile_set", "tile_data", "tile_lattice", "notifier"),
        *("parallax", "ramps", "figures", "path", "gradient_texture", "bulk", "particles", "tile_cells", "nine_patch"),
        *("tile_animation", "tile_atlas", "tile_pattern", "tile_set_layers", "tile_sources"),
        *("parallax_background", "remote_transform", "particle_rules", "gpu_particles"),
    )

__all__ = [
    "AnchorMode",
    "AnimatedSprite2D",
    "AtlasTexture",
    "AxisStretchMode",
    "BitMap",
    "BlendMode",
    "BulkSprite2D",
    "CPUParticles2D",
    "Camera2D",
    "CanvasItem",
    "CanvasItemMaterial",
    "CanvasLayer",
    "CanvasModulate",
    "CellNeighbor",
    "Curve",
    "Curve2D",
    "CurveTexture",
    "EmissionShape",
    "EnableMode",
    "Font",
    "FontVariation",
    "GPUParticles2D",
    "Gradient",
    "GradientColorSpace",
    "GradientFill",
    "GradientInterpolation",
    "GradientRepeat",
    "GradientTexture1D",
    "GradientTexture2D",
    "ImageTexture",
    "Line2D",
    "LineCapMode",
    "LineJointMode",
    "LineTextureMode",
    "Marker2D",
    "Node2D",
    "Parallax2D",
    "ParallaxBackground",
    "ParallaxLayer",
    "ParticleProcessMaterial",
    "Path2D",
    "PathFollow2D",
    "PhysicsInterpolationMode",
    "PlaceholderTexture2D",
    "Polygon2D",
    "RemoteTransform2D",
    "Sprite2D",
    "SpriteFrames",
    "SystemFont",
    "TerrainMode",
    "Texture2D",
    "TextureFilter",
    "TileAnimationMode",
    "TileCells",
    "TileData",
    "TileLayout",
    "TileMapPattern",
    "TileOffsetAxis",
    "TilePhysicsLayer",
    "TileSet",
    "TileSetAtlasSource",
    "TileSetScenesCollectionSource",
    "TileSetSource",
    "TileShape",
    "ViewportTexture",
    "VisibleOnScreenEnabler2D",
    "VisibleOnScreenNotifier2D",
]
