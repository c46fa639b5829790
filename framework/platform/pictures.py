"""A window's icon and mouse cursor."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from framework.core import Vector2
from framework.graphics.texture import Texture2D
from framework.input import CursorShape
from framework.scene import SceneTree

if TYPE_CHECKING:
    from PIL.Image import Image

    from framework.platform.native.base import NativeWindow

LARGEST_SIDE = 256


class Pixels:
    """A picture, no larger than a system takes, with as much of pyglet's interface as its icons and cursors use."""

    def __init__(self, picture: Any, hotspot: Vector2 = Vector2.ZERO) -> None:
        self.image: Image = (picture if isinstance(picture, Texture2D) else Texture2D(picture)).get_image()
        hotspot *= min(LARGEST_SIDE / max(self.image.size), 1)
        self.image.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        self.width, self.height = self.image.size
        self.hotspot = tuple(map(int, hotspot.clamp(Vector2.ZERO, Vector2(self.width - 1, self.height - 1))))

    def get_image_data(self) -> Self:
        return self

    def get_data(self, channels: str, pitch: int) -> bytes:
        """With a positive pitch, the bottom row comes first."""
        import numpy as np

        return np.asarray(self.image)[:: -1 if pitch > 0 else 1, :, list(map("RGBA".index, channels))].tobytes()


class Pictures:
    def __init__(self, tree: SceneTree, native: NativeWindow) -> None:
        self._root, self._wanted, self._native = tree.root, tree._pipeline.cursors, native
        self._icon: object = None
        self._shown: tuple[CursorShape, object] = CursorShape.ARROW, None
        self._cursors: dict[CursorShape, tuple[object, Any]] = {}  # each with the picture that it was made from

    def update(self) -> None:
        if self._root.icon is not self._icon:
            self._icon = self._root.icon
            if self._icon is not None:
                self._native.set_icon(Pixels(self._icon))
        shape = self._wanted.current_shape()
        picture = self._wanted.pictures.get(shape)
        if (shape, picture) != self._shown:
            self._shown = shape, picture
            self._show(shape, picture)

    def _show(self, shape: CursorShape, picture: tuple[Any, Vector2] | None) -> None:
        native, (source, old) = self._native, self._cursors.get(shape, (None, None))
        cursor = old
        if old is None or source != picture:
            cursor = native.system_cursor(shape) if picture is None else native.make_cursor(Pixels(*picture))
            self._cursors[shape] = picture, cursor
        native.set_mouse_cursor(cursor)
        if cursor is not old and source is not None:
            native.free_cursor(old)
