"""Values and signals, which every other package builds on."""

from typing import TYPE_CHECKING

from framework.core.color import Color
from framework.core.errors import AssetError, CancelledError, FreedError, UnknownNameError
from framework.core.lazy import lazy_names
from framework.core.node_path import NodePath
from framework.core.object import Object, is_instance_valid
from framework.core.property import Property
from framework.core.rect2 import Rect2
from framework.core.resource import Resource
from framework.core.scalars import clamp, inverse_lerp, lerp, lerp_angle, move_toward, remap
from framework.core.signal import Signal
from framework.core.transform2d import Transform2D
from framework.core.vector2 import Vector2
from framework.core.vector3 import Vector3

if TYPE_CHECKING:
    from framework.core.aabb import AABB
    from framework.core.assets import globalize_path
    from framework.core.basis import Basis
    from framework.core.integer_vectors import Rect2i, Vector2i, Vector3i
    from framework.core.property_list import PropertyInfo
    from framework.core.quaternion import Quaternion
    from framework.core.transform3d import Transform3D
    from framework.core.user_folder import UserFolder
else:
    __getattr__ = lazy_names(
        __name__, "integer_vectors", "assets", "quaternion", "basis", "transform3d", "aabb", "property_list"
    )

__all__ = [
    "AABB",
    "AssetError",
    "Basis",
    "CancelledError",
    "Color",
    "FreedError",
    "NodePath",
    "Object",
    "Property",
    "PropertyInfo",
    "Quaternion",
    "Rect2",
    "Rect2i",
    "Resource",
    "Signal",
    "Transform2D",
    "Transform3D",
    "UnknownNameError",
    "UserFolder",
    "Vector2",
    "Vector2i",
    "Vector3",
    "Vector3i",
    "clamp",
    "globalize_path",
    "inverse_lerp",
    "is_instance_valid",
    "lerp",
    "lerp_angle",
    "move_toward",
    "remap",
]
