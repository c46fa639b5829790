"""The parts of a material that need a draw call of their own, and the textures that they use."""

from __future__ import annotations

from typing import NamedTuple

from pyglet import gl

from framework.core import is_instance_valid
from framework.graphics.texture import Pixels, Texture2D, ViewportPixels
from framework.render.gl import Texture
from framework.render.three_d.registry import Registry
from framework.scene import Viewport
from framework.spatial import CullMode, StandardMaterial3D, Transparency

OPAQUE, BLENDED, ON_TOP = range(3)


class MaterialKey(NamedTuple):
    """Colours are not here: they go with each node, so materials that differ only in them are drawn together."""

    source: Pixels | ViewportPixels | Viewport | None
    blends: bool
    cuts: bool
    cuts_holes: bool
    unshaded: bool
    cull_mode: CullMode
    nearest_filter: bool
    wireframe: bool
    no_depth_test: bool
    disable_fog: bool

    @classmethod
    def of(cls, material: StandardMaterial3D) -> MaterialKey:
        texture, transparency = material.albedo_texture, material.transparency
        blends = transparency == Transparency.ALPHA or (
            transparency == Transparency.AUTO and material.albedo_color.a < 1
        )
        return cls(
            texture._fw_whole if isinstance(texture, Texture2D) else texture if isinstance(texture, Viewport) else None,
            blends,
            transparency == Transparency.ALPHA_SCISSOR,
            transparency == Transparency.AUTO and not blends,
            material.unshaded,
            material.cull_mode,
            material.nearest_filter,
            material.wireframe,
            material.no_depth_test,
            material.disable_fog,
        )

    @property
    def stage(self) -> int:
        return ON_TOP if self.no_depth_test else BLENDED if self.blends else OPAQUE

    @property
    def viewport(self) -> Viewport | None:
        shown = self.source.viewport() if isinstance(self.source, ViewportPixels) else self.source
        return shown if isinstance(shown, Viewport) and is_instance_valid(shown) else None


class MipmappedTexture:
    """An image on the graphics card: repeating, with mipmaps and premultiplied alpha."""

    def __init__(self, pixels: Pixels) -> None:
        self.has_holes = False
        self.users = 0
        self._pixels, self._texture = pixels, Texture()
        self._uploaded: object = None
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_REPEAT)

    def bind(self, is_nearest: bool) -> None:
        self._texture.bind()
        image = self._pixels.image
        if image is not self._uploaded:
            self._uploaded, self.has_holes = image, image.getchannel("A").getextrema() != (255, 255)
            self._texture.write(*image.size, image.convert("RGBa").tobytes())
            gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
        near, far = (
            (gl.GL_NEAREST, gl.GL_NEAREST_MIPMAP_LINEAR) if is_nearest else (gl.GL_LINEAR, gl.GL_LINEAR_MIPMAP_LINEAR)
        )
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, near)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, far)

    def close(self) -> None:
        self._texture.close()


class MaterialStore(Registry[MaterialKey]):
    def __init__(self) -> None:
        super().__init__()
        self.textures: dict[object, MipmappedTexture] = {}

    def close(self) -> None:
        while self.textures:
            self.textures.popitem()[1].close()

    def _added(self, number: int, key: MaterialKey) -> None:
        if isinstance(key.source, Pixels):
            if key.source not in self.textures:
                self.textures[key.source] = MipmappedTexture(key.source)
            self.textures[key.source].users += 1

    def _removed(self, number: int, key: MaterialKey) -> None:
        if (texture := self.textures.get(key.source)) is not None:
            texture.users -= 1
            if not texture.users:
                self.textures.pop(key.source).close()
