"""How a surface looks."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Protocol

from framework.core import Color, Vector2
from framework.scene import SubViewport
from framework.spatial.resource import Resource3D

if TYPE_CHECKING:
    from PIL.Image import Image


class Picture(Protocol):
    """A `Texture2D`, which this package cannot name because `canvas` is on the same floor."""

    @property
    def image(self) -> Image: ...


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


class StandardMaterial3D(Resource3D):
    """A matte surface. Its colour is `albedo_color` times its texture times the mesh's vertex colours."""

    albedo_color: Color = Color.WHITE
    albedo_texture: Picture | SubViewport | None = None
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

    def emit_changed(self) -> None:
        texture = self.albedo_texture
        if not (texture is None or isinstance(texture, SubViewport) or hasattr(texture, "get_size")):
            del self.albedo_texture
            raise TypeError(f"albedo_texture takes a Texture2D or a SubViewport, and got {texture!r}")
        super().emit_changed()
