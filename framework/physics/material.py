"""`PhysicsMaterial`."""

from __future__ import annotations

from framework.collision.limits import bounded_size
from framework.core import Property, Resource
from framework.scene import Node


class PhysicsMaterial(Resource):
    """How a surface meets rigid bodies. A contact uses the lower friction of the two, and the sum of their bounces."""

    friction = Property(1.0, bounded_size)
    """0 is ice."""
    bounce = Property(0.0, bounded_size)
    """1 loses no speed."""
    rough = Property(False, bool)
    """Whether its friction is used even when the other surface's is lower."""
    absorbent = Property(False, bool)
    """Whether its bounce is taken away from the other surface's, and not added."""


def _material_or_none(material: object) -> PhysicsMaterial | None:
    if material is not None and not isinstance(material, PhysicsMaterial):
        raise TypeError("it takes a PhysicsMaterial")
    return material


class MaterialHolder(Node):
    """A node that rigid bodies can slide and bounce on."""

    physics_material_override = Property[PhysicsMaterial | None](None, _material_or_none, "_fw_material_changed")
    """Its friction and bounce."""

    _fw_known_material: PhysicsMaterial | None = None

    def _fw_material_changed(self) -> None:
        """Contacts read a material in every step, so a change within one need not wake anything."""
        if self._fw_known_material is not self.physics_material_override:
            self._fw_known_material = self.physics_material_override
            self._fw_material_replaced()

    def _fw_material_replaced(self) -> None:
        self._fw_changed()
