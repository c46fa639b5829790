"""Images, as plain data. A renderer uploads them when it first draws them."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from framework.core import Vector2

if TYPE_CHECKING:
    from PIL.Image import Image


class Texture2D:
    """An image from a file in the project, or from a Pillow image."""

    def __init__(self, source: str | os.PathLike[str] | Image) -> None:
        import PIL.Image

        from framework.core.assets import find_asset

        image = source if isinstance(source, PIL.Image.Image) else PIL.Image.open(find_asset(source, "image"))
        self.image = image.convert("RGBA")

    def get_size(self) -> Vector2:
        """Its width and height in pixels."""
        return Vector2(*self.image.size)
