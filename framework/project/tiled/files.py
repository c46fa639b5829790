"""The files that one map leads to, and the limits on what they hold together."""

from __future__ import annotations

from base64 import b64decode
from collections import Counter
from io import BytesIO
from pathlib import Path

from framework.canvas import Texture2D
from framework.core import AssetError
from framework.core.assets import find_asset
from framework.graphics.texture import decode_image
from framework.project.tiled.document import Raw, color_of

CELLS, PARTS, IMAGES, PIXELS = "cells", "layers and objects", "tilesets and tile images", "pixels of images"
VALUES = "properties, points, frames and letters"
_LIMITS = {CELLS: 4_000_000, PARTS: 100_000, IMAGES: 65_536, PIXELS: 4 * 8192 * 8192, VALUES: 1_000_000}


class Files:
    def __init__(self, map_file: Path) -> None:
        self.map_file = map_file
        self.found: dict[tuple[Path, str], Path] = {}
        """By the file that names each, and the name that it has there."""
        self._totals = Counter[str]()
        self._textures: dict[tuple[Path | str, str | None], Texture2D] = {}

    def count(self, what: str, amount: int) -> int:
        """Call it before the work that the amount would cost. Returns the total."""
        self._totals[what] += amount
        if (total := self._totals[what]) > _LIMITS[what]:
            raise AssetError(
                f"{self.map_file}: it has at least {total:,} {what} in all; the limit is {_LIMITS[what]:,}"
            )
        return total

    def count_text(self, length: int) -> None:
        """For a name or a whole file that many objects go through. Only a very long one matters."""
        self.count(VALUES, length // 256)

    def find(self, name: str, kind: str, named_in: Path) -> Path:
        if (named_in, name) not in self.found:
            self.found[named_in, name] = find_asset(
                name, f"{kind} (named in {named_in.name})", named_in.parent
            ).resolve()
        return self.found[named_in, name]

    def texture_of(self, raw: Raw, file: Path) -> Texture2D:
        """The image of a tileset, a tile or a layer, which is named or embedded."""
        source = self.find(raw["image"], "image", file) if raw.get("image") else raw["imagedata"]
        clear = raw.get("transparentcolor")
        if (source, clear) not in self._textures:
            self.count(PIXELS, 0)  # the last one may have passed the limit, and gone unused
            texture = Texture2D(source if isinstance(source, Path) else decode_image(BytesIO(b64decode(source)), file))
            self.count(PIXELS, texture.get_width() * texture.get_height())
            self._textures[source, clear] = _without_color(texture, clear) if clear else texture
        return self._textures[source, clear]


def has_image(raw: Raw) -> bool:
    return bool(raw.get("image") or raw.get("imagedata"))


def _without_color(texture: Texture2D, color: str) -> Texture2D:
    import numpy
    from PIL import Image

    pixels = numpy.array(texture.image)
    pixels[(pixels[..., :3] == color_of(color).to_rgba8()[:3]).all(axis=-1)] = 0
    return Texture2D(Image.fromarray(pixels))
