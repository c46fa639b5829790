"""How a surface looks."""

from __future__ import annotations

from enum import IntEnum

from framework.core import Color, Property, Vector2
from framework.graphics.texture import Texture2D
from framework.scene import SubViewport
from framework.spatial.resource import Resource3D


class Transparency(IntEnum):
    """What a material does with alpha."""

    AUTO = 0
    """Blends when `albedo_color` is not opaque, and otherwise leaves out texels whose alpha is below a half."""
    ALPHA = 1
    """Always blends: for textures and vertex colours that are partly clear."""
    ALPHA_SCISSOR = 2
    """Never blends, and leaves out whatever has an alpha below a half."""
    DISABLED = 3


class CullMode(IntEnum):
    """Which side of each triangle is not drawn. From the front, its corners run clockwise."""

    BACK = 0
    FRONT = 1
    DISABLED = 2


def _as_albedo(texture: object) -> Texture2D | SubViewport | None:
    if texture is None or isinstance(texture, Texture2D | SubViewport):
        return texture
    raise TypeError("it takes a Texture2D or a SubViewport")


class StandardMaterial3D(Resource3D):
    """A matte surface. Its colour is `albedo_color` times its texture times the mesh's vertex colours."""

    albedo_color: Color = Color.WHITE
    albedo_texture = Property[Texture2D | SubViewport | None](None, _as_albedo)
    """A `Texture2D`, which repeats, or a `SubViewport`."""
    emission: Color = Color.BLACK
    """Light of its own, added to what falls on it."""
    unshaded: bool = False
    """Whether it ignores lights, and shows its colour exactly."""
    transparency: Transparency = Transparency.AUTO
    cull_mode: CullMode = CullMode.BACK
    nearest_filter: bool = False
    """Whether texels stay square from close up, for pixel art."""
    uv1_scale: Vector2 = Vector2.ONE
    uv1_offset: Vector2 = Vector2.ZERO
    wireframe: bool = False
    no_depth_test: bool = False
    """Whether it is drawn last, over whatever is in front of it."""
    disable_fog: bool = False
