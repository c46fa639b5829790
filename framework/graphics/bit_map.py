"""`BitMap`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core import Rect2i, Resource, Vector2i
from framework.graphics.texture import check_size

if TYPE_CHECKING:
    from PIL.Image import Image


class BitMap(Resource):
    """A grid of true and false, such as the part of a `TextureButton` that can be clicked. It starts with no size."""

    _fw_size = Vector2i()

    def __init__(self, **properties: Any) -> None:
        self._fw_bits = bytearray()  # a byte each, row by row
        super().__init__(**properties)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_fw_bits": self._fw_bits.copy()}

    def create(self, size: Vector2i | tuple[int, int]) -> None:
        """Gives it a size, and makes it false everywhere."""
        width, height = map(int, size)
        check_size(width, height, "the bit map")
        self._fw_fill(width, height, bytes(width * height))

    def create_from_image_alpha(self, image: Image, threshold: float = 0.1) -> None:
        """Makes it true where an image, such as `texture.get_image()`, is more opaque than the threshold."""
        self._fw_fill_above(image.convert("RGBA").getchannel("A"), threshold)

    def get_size(self) -> Vector2i:
        """Its width and height."""
        return self._fw_size

    def get_bit(self, x: int, y: int) -> bool:
        """The value at a place."""
        return bool(self._fw_bits[self._fw_index(x, y)])

    def set_bit(self, x: int, y: int, bit: bool) -> None:
        """Sets the value at a place."""
        self._fw_bits[self._fw_index(x, y)] = bool(bit)

    def set_bit_rect(self, rect: Rect2i, bit: bool) -> None:
        """Sets the values in as much of a rectangle as lies inside it."""
        inside = rect.intersection(Rect2i(Vector2i(), self._fw_size))
        x, top, width, height = map(int, (*inside.position, *inside.size))
        for y in range(top, top + height):
            start = y * self._fw_size.x + x
            self._fw_bits[start : start + width] = bytes([bool(bit)]) * width

    def get_true_bit_count(self) -> int:
        """How many values are true."""
        return len(self._fw_bits) - self._fw_bits.count(0)

    def _fw_index(self, x: int, y: int) -> int:
        if not (0 <= x < self._fw_size.x and 0 <= y < self._fw_size.y):
            raise IndexError(f"({x}, {y}) is outside a bit map whose size is {self._fw_size}")
        return y * self._fw_size.x + x

    def _fw_fill_above(self, greys: Image, threshold: float) -> None:
        self._fw_fill(*greys.size, greys.point(lambda grey: grey / 255 > threshold).tobytes())

    def _fw_fill(self, width: int, height: int, bits: bytes) -> None:
        self._fw_size, self._fw_bits = Vector2i(width, height), bytearray(bits)
        self.emit_changed()
