"""What the mouse pointer should look like."""

from __future__ import annotations

import os
from typing import Any

from framework.core import Vector2
from framework.core.conversions import checked, finite_vector
from framework.core.vector2 import Vector2Like
from framework.input.devices import CursorShape
from framework.input.held import Dispatcher


def as_picture(image: Any) -> Any:
    """A texture as it is, and a path as the file that it means. Textures are on a higher floor."""
    if isinstance(image, str | os.PathLike):
        from framework.core.assets import find_asset

        return find_asset(image, "image")
    if image is not None and not hasattr(image, "get_image"):
        raise TypeError("it must be a Texture2D or a path")
    return image


class Cursors:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.default_shape = CursorShape.ARROW
        self.pictures: dict[CursorShape, tuple[Any, Vector2]] = {}
        self._dispatcher = dispatcher

    def replace(self, shape: CursorShape, image: Any, hotspot: Vector2Like) -> None:
        if image is None:
            self.pictures.pop(shape, None)
        else:
            self.pictures[shape] = checked("the cursor", image, as_picture), checked("hotspot", hotspot, finite_vector)

    def current_shape(self) -> CursorShape:
        gui = self._dispatcher.gui
        shape = None if gui is None else gui.get_cursor_shape()
        return self.default_shape if shape is None else CursorShape(shape)
