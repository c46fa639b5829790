"""`PhysicsMaterial`."""

from __future__ import annotations

from framework.core import Object, Property
from framework.core.conversions import not_negative


class PhysicsMaterial(Object):
    """How a surface meets rigid bodies. A contact uses the lower friction of the two, and the sum of their bounces."""

    friction = Property(1.0, not_negative)
    """0 is ice."""
    bounce = Property(0.0, not_negative)
    """1 loses no speed."""
    rough = Property(False, bool)
    """Whether its friction is used even when the other surface's is lower."""
    absorbent = Property(False, bool)
    """Whether its bounce is taken away from the other surface's, and not added."""


def material_or_none(material: object) -> PhysicsMaterial | None:
    if material is not None and not isinstance(material, PhysicsMaterial):
        raise TypeError("it takes a PhysicsMaterial")
    return material
