"""Values and signals, which every other package builds on."""

from typing import TYPE_CHECKING

from framework.core.color import Color
from framework.core.errors import AssetError, UnknownNameError
from framework.core.lazy import lazy_names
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
    __getattr__ = lazy_names(__name__, "vector3", "quaternion", "basis", "transform3d", "aabb")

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
