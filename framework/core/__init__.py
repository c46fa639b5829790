"""Values and signals, which every other package builds on."""

from importlib import import_module
from typing import TYPE_CHECKING

from framework.core.color import Color
from framework.core.errors import AssetError, UnknownNameError
from framework.core.object import Object, is_instance_valid
from framework.core.rect2 import Rect2
from framework.core.scalars import clamp, inverse_lerp, lerp, lerp_angle, move_toward, remap
from framework.core.signal import Signal
from framework.core.transform2d import Transform2D
from framework.core.vector2 import Vector2

if TYPE_CHECKING:
    from framework.core.aabb import AABB
    from framework.core.basis import Basis
    from framework.core.quaternion import Quaternion
    from framework.core.transform3d import Transform3D
    from framework.core.vector3 import Vector3
else:

    def __getattr__(name):
        """The 3D values load on first use, so that a 2D game starts without them."""
        if name not in __all__:
            raise AttributeError(f"module 'framework.core' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"framework.core.{name.lower()}"), name)
        return value


__all__ = [
    "AABB",
    "AssetError",
    "Basis",
    "Color",
    "Object",
    "Quaternion",
    "Rect2",
    "Signal",
    "Transform2D",
    "Transform3D",
    "UnknownNameError",
    "Vector2",
    "Vector3",
    "clamp",
    "inverse_lerp",
    "is_instance_valid",
    "lerp",
    "lerp_angle",
    "move_toward",
    "remap",
]
