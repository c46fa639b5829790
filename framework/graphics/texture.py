"""Images, as plain data. A renderer uploads them when it first draws them."""

from __future__ import annotations

import os
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, BinaryIO, Self
from weakref import WeakValueDictionary, ref

from framework.core import AssetError, Property, Rect2, Resource, Vector2, is_instance_valid
from framework.core.conversions import checked, positive
from framework.core.rect2 import as_rect
from framework.core.vector2 import vector
from framework.scene import Viewport

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.Image import Image

MAX_IMAGE_SIDE = 8192
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TGA")

Region = tuple[float, float, float, float]


class Pixels:
    """What a renderer uploads. Textures of one file, or of parts of one sheet, share it."""

    def __init__(self, image: Image, is_replaceable: bool = False) -> None:
        self.image, self.is_replaceable = image, is_replaceable


class ViewportPixels:
    """Stands for what a viewport shows, without keeping it alive."""

    is_replaceable = True

    def __init__(self, viewport: ref[Viewport]) -> None:
        self.viewport = viewport


_decoded: WeakValueDictionary[tuple[Path, int, int, float], Pixels] = WeakValueDictionary()


class Texture2D(Resource):
    """An image from a file in the project, or from a Pillow image. A file in use is not read a second time.

    An SVG is drawn once, at its own size times `svg_scale`.
    """

    _fw_source: Pixels | ViewportPixels
    _fw_can_change = False  # whether its source or area can, so that what draws it must follow it

    def __init__(self, source: str | os.PathLike[str] | Image, svg_scale: float = 1.0) -> None:
        if isinstance(source, str | os.PathLike):
            from framework.core import remaps
            from framework.core.assets import find_asset

            named = find_asset(source, "image")
            if (path := remaps.file_for(self, named, Texture2D.__init__, svg_scale)) is not named:
                self._fw_can_change = True
                vars(self).pop("_fw_area", None)
            status = path.stat()
            key = path, status.st_mtime_ns, status.st_size, checked("svg_scale", svg_scale, positive)
            self._fw_source = _decoded[key] = _decoded.get(key) or Pixels(_read(path, svg_scale))
        else:
            self._fw_source = Pixels(_as_rgba(source, "the image"))

    @property
    def image(self) -> Image:
        """Its pixels, in RGBA. Other textures may share them: to paint on them, use `get_image`."""
        if not isinstance(self._fw_source, Pixels):
            raise TypeError("a viewport's pixels are on the graphics card: take a screenshot to read them")
        return self._fw_source.image

    def get_image(self) -> Image:
        """A copy of its pixels."""
        return self.image.copy()

    def get_size(self) -> Vector2:
        """Its width and height in pixels."""
        area = self._fw_area
        return vector(area[2], area[3])

    def get_width(self) -> int:
        """Its width in pixels."""
        return int(self._fw_area[2])

    def get_height(self) -> int:
        """Its height in pixels."""
        return int(self._fw_area[3])

    def split(self, columns: int, rows: int = 1) -> list[Texture2D]:
        """The cells of a sprite sheet, row by row."""
        if columns < 1 or rows < 1:
            raise ValueError(f"a sheet has at least one column and one row, not {columns} by {rows}")
        size = self.get_size() / Vector2(columns, rows)
        return [AtlasTexture(self, Rect2(size * Vector2(x, y), size)) for y in range(rows) for x in range(columns)]

    @cached_property
    def _fw_area(self) -> Region:
        """Its part of `_source`."""
        return 0, 0, *self.image.size

    @property
    def _fw_whole(self) -> Pixels | ViewportPixels:
        """A source that holds this texture and nothing else."""
        return self._fw_source


class ImageTexture(Texture2D):
    """A texture whose pixels a game can replace."""

    _fw_source: Pixels

    def __init__(self, image: Image) -> None:
        self._fw_source = Pixels(_as_rgba(image, "the image"), is_replaceable=True)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({**state, "_fw_source": Pixels(state["_fw_source"].image.copy(), is_replaceable=True)})

    @classmethod
    def create_from_image(cls, image: Image) -> Self:
        """Godot's way to write `ImageTexture(image)`."""
        return cls(image)

    def update(self, image: Image) -> None:
        """Replaces its pixels, wherever it is drawn. The size cannot change."""
        if image.size != self.image.size:
            raise ValueError(f"the new image is {image.size}, and must be {self.image.size} like the old one")
        self._fw_source.image = _as_rgba(image, "the image")
        self._fw.emit("changed")  # its followers' quads, layouts and collision still hold


def as_texture(value: Texture2D | str | os.PathLike[str] | Image | None) -> Texture2D | None:
    """Lets a property take a path or a Pillow image as well."""
    return value if value is None or isinstance(value, Texture2D) else Texture2D(value)


class AtlasTexture(Texture2D):
    """A part of another texture. Until it has one, it is a single clear pixel."""

    atlas = Property[Texture2D | None](None, as_texture, "_fw_cut")
    """The whole texture. A path will do."""
    region = Property(Rect2(), as_rect, "_fw_cut")
    """In the atlas's pixels. A width or a height of 0 is the atlas's own. Beyond its edges, those stretch."""
    margin = Property(Rect2(), as_rect, "_fw_cut")
    """Clear space round the region: `size` is how much, and `position` how much of it is to the left and above."""

    _fw_can_change = True

    def __init__(self, atlas: Texture2D | None = None, region: Rect2 | None = None) -> None:
        self.region, self.atlas = region or Rect2(), atlas
        if atlas is None:
            self._fw_cut()

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._fw_cut()  # a deep copy has another atlas

    @property
    def image(self) -> Image:
        """A copy of its part of the atlas."""
        x, y, width, height = self._fw_area
        return super().image.crop((x, y, x + width, y + height))

    @cached_property
    def _fw_whole(self) -> Pixels:
        return Pixels(self.image)

    def _fw_cut(self) -> None:
        atlas = self.atlas or _clear_pixel()
        whole = Rect2((0, 0), atlas.get_size())
        (x, y), (width, height) = self.region if self.atlas else whole
        width, height = width or whole.size.x, height or whole.size.y
        if not (region := Rect2(x, y, width, height)).has_area():
            raise ValueError(f"{region} is not a part of a texture whose size is {whole.size}")
        if whole.grow(1e-6).encloses(region) and not (self.atlas and any(self.margin)):
            left, top, _, _ = atlas._fw_area
            self._fw_source, self._fw_area = atlas._fw_source, (left + x, top + y, width, height)
        else:
            image = _framed(atlas.image, region, self.margin)
            self._fw_source, self._fw_area = Pixels(image), (0, 0, *image.size)
        vars(self).pop("_fw_whole", None)
        self.emit_changed()


class ViewportTexture(Texture2D):
    """What a SubViewport shows, live."""

    def __init__(self, viewport: Viewport) -> None:
        self._fw_source = ViewportPixels(ref(viewport))

    @property
    def viewport(self) -> Viewport | None:
        """The viewport, for as long as it exists."""
        assert isinstance(self._fw_source, ViewportPixels)
        viewport = self._fw_source.viewport()
        return viewport if is_instance_valid(viewport) else None

    @property
    def _fw_area(self) -> Region:
        size = Vector2.ONE if self.viewport is None else self.viewport.size
        return 0, 0, size.x, size.y


def _framed(atlas: Image, region: Rect2, margin: Rect2) -> Image:
    import numpy as np
    from PIL import Image

    numbers = *region.position, *(region.size + margin.size), *margin.position
    if not (all(abs(each) <= 2 * MAX_IMAGE_SIDE for each in (*numbers, *region.size)) and min(numbers[2:4]) >= 1):
        raise ValueError(f"{region} with the margin {margin} has no area, or is far beyond any image")
    x, y, width, height, left, top = map(round, numbers)
    check_size(width, height, "the texture with its margin")
    columns, rows = np.arange(width) - left, np.arange(height) - top
    columns, rows = columns[(columns >= 0) & (columns < region.size.x)], rows[(rows >= 0) & (rows < region.size.y)]
    framed = Image.new("RGBA", (width, height))
    if len(columns) and len(rows):
        columns, rows = (columns + x).clip(0, atlas.width - 1), (rows + y).clip(0, atlas.height - 1)
        part = np.asarray(atlas.crop((columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)))
        framed.paste(Image.fromarray(part[np.ix_(rows - rows[0], columns - columns[0])]), (max(left, 0), max(top, 0)))
    return framed


def _read(path: Path, svg_scale: float) -> Image:
    if path.suffix.lower() != ".svg":
        return decode_image(path, path)
    from framework.graphics.svg import draw_svg

    return draw_svg(path, svg_scale)


@cache
def _clear_pixel() -> Texture2D:
    from PIL import Image

    return Texture2D(Image.new("RGBA", (1, 1)))


def decode_image(source: Path | BinaryIO, path: Path) -> Image:
    """`path` is the file that an error names."""
    import warnings

    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of a size that is checked below, or of a camera's odd tags
            Image.open(source, formats=FORMATS) as image,
        ):
            check_size(*image.size, path)
            return _as_rgba(ImageOps.exif_transpose(image), path)
    except Image.DecompressionBombError:
        raise AssetError(f"{path}: the image is far above the limit of {MAX_IMAGE_SIDE} pixels a side") from None
    except UnidentifiedImageError:
        raise AssetError(f"{path}: damaged, or not an image in one of these formats: {', '.join(FORMATS)}") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise AssetError(f"{path}: cannot read the image: {error}") from None


def check_size(width: float, height: float, name: object) -> None:
    if not (0 < width <= MAX_IMAGE_SIDE and 0 < height <= MAX_IMAGE_SIDE):
        raise AssetError(f"{name}: {width:.0f} x {height:.0f} pixels; the limit is 1 to {MAX_IMAGE_SIDE} a side")


def _as_rgba(image: Image, name: object) -> Image:
    if not hasattr(image, "convert"):
        raise TypeError(f"a texture is made from a path or a Pillow image, not from {image!r}")
    check_size(*image.size, name)
    if image.mode.startswith("I;16"):  # Pillow would clip 16-bit greys to white
        import numpy as np
        from PIL.Image import fromarray

        greys = np.asarray(image)
        image = fromarray(np.dstack([greys >> 8, 255 * (greys != image.info.get("transparency"))]).astype(np.uint8))
    return image.convert("RGBA")
