"""What looks for things on collision layers."""

from __future__ import annotations

from framework.collision.layers import layer_bit, layer_bits, with_layer
from framework.core import Object, Property


class Masked(Object):
    """Looks for things on some layers."""

    collision_mask = Property(1, layer_bits)
    """The layers that it looks for, one bit each."""

    def get_collision_mask_value(self, layer_number: int) -> bool:
        """Whether it looks for a layer, numbered from 1."""
        return bool(self.collision_mask & layer_bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Starts or stops looking for a layer, numbered from 1."""
        self.collision_mask = with_layer(self.collision_mask, layer_number, value)
