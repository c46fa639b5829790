"""Values and signals, which every other package builds on."""

from framework.core.color import Color
from framework.core.errors import AssetError, UnknownNameError
from framework.core.object import Object, is_instance_valid
from framework.core.rect2 import Rect2
from framework.core.scalars import clamp, inverse_lerp, lerp, lerp_angle, move_toward, remap
from framework.core.signal import Signal
from framework.core.transform2d import Transform2D
from framework.core.vector2 import Vector2

__all__ = [
    "AssetError",
    "Color",
    "Object",
    "Rect2",
    "Signal",
    "Transform2D",
    "UnknownNameError",
    "Vector2",
    "clamp",
    "inverse_lerp",
    "is_instance_valid",
    "lerp",
    "lerp_angle",
    "move_toward",
    "remap",
]
