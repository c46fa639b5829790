"""Textures that are saved inside a scene, and not as an image file."""

from __future__ import annotations

from hashlib import md5
from pathlib import PurePosixPath
from typing import Any

from PIL import Image

from framework.canvas import AtlasTexture, ImageTexture, Texture2D, ViewportTexture
from framework.graphics.texture import check_size
from framework.project.godot.conversion import fitted
from framework.project.godot.properties import Properties
from framework.project.godot.syntax import Reference
from framework.scene import Viewport
from framework.scene.plan import NodeReference, Recipe

_MODES = {"Lum8": "L", "LumAlpha8": "LA", "RGB8": "RGB", "RGBA8": "RGBA"}


def make_image(given: Properties) -> ImageTexture:
    """A property cannot hold one of Pillow's images, so this is a texture already."""
    source, data = given.source("data"), given.take("data", dict[str, Any], {})
    if not data.get("data"):
        return ImageTexture(Image.new("RGBA", (1, 1)))
    if (mode := _MODES.get(str(data.get("format")))) is None:
        source.fail(f'an image in the format "{data.get("format")}" is not supported: save it as a PNG file')
    with source.blamed(TypeError):
        size = fitted(data.get("width", 0), int), fitted(data.get("height", 0), int)
        check_size(*size, "the image")
        return ImageTexture(Image.frombytes(mode, size, fitted(data["data"], bytes)))


def make_image_texture(given: Properties) -> ImageTexture:
    return ImageTexture(given.take("image", Texture2D, AtlasTexture()).image)


def make_compressed_texture(given: Properties) -> Any:
    """It names an imported copy in .godot, which is called after the original and a hash of that one's path."""
    source, folder = given.source("load_path"), given.file.loader.folder
    if not (copy := given.take("load_path", str, "")):
        return AtlasTexture()
    name, _, rest = PurePosixPath(copy).name.rpartition("-")
    paths = [f"res://{each.relative_to(folder).as_posix()}" for each in sorted(folder.rglob("*")) if each.name == name]
    same = [path for path in paths if rest.startswith(md5(path.encode(), usedforsecurity=False).hexdigest())]
    if len(same or paths) != 1:
        source.fail(
            f'this texture is a copy of "{name}", and {len(paths)} files have that name: load it again in Godot'
        )
    return given.file.resolve(Reference("Resource", (same or paths)[0]), source).duplicate()


def make_viewport_texture(given: Properties) -> Recipe | AtlasTexture:
    source, path = given.source("viewport_path"), given.take("viewport_path", str, "")
    given.drop("resource_local_to_scene", "resource_name", *(each for each in given.names() if "/" in each))
    if not path:
        return AtlasTexture()
    return Recipe(ViewportTexture, {"viewport": NodeReference(path, Viewport, source)}, source)


def adapt_atlas(given: Properties) -> None:
    given.drop("filter_clip")  # neighbours never bleed in
