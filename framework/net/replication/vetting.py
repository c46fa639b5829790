"""What a client may put in one of the engine's own properties.

A setter can refuse a value at once. These rules are for what would raise, or take for ever, only in a later step of
physics, layout or drawing, when nobody could be blamed for it any more.
"""

from __future__ import annotations

from enum import Enum
from types import GenericAlias
from typing import Any

from framework.core import Color, Vector2, Vector2i
from framework.core.property_list import PropertyInfo, properties_of
from framework.core.subclassing import engine_base
from framework.net.session.calls import conform
from framework.net.session.limits import MAX_MAGNITUDE
from framework.net.session.packing import GEOMETRY_TYPES, check_magnitude
from framework.scene import Node

_TINY = 1e-20  # anything smaller counts as zero, since dividing by it would overflow
_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("size", "near", "far", "directional_shadow_max_distance"), (0.0001, MAX_MAGNITUDE)),
    **dict.fromkeys(("tick_count", "max_slides", "repeat_times", "max_polyphony", "columns"), (0, 256)),
    **dict.fromkeys(("amount", "count", "hframes", "vframes"), (0, 16_384)),
    **dict.fromkeys(("speed_scale", "pitch_scale", "volume_linear"), (-256, 256)),
    "frame_progress": (0, 1),
    "fov": (1, 179),
    "font_size": (0, 1_024),
    "preprocess": (0, 60),
    "volume_db": (-MAX_MAGNITUDE, 48),
}
_PLACING = ("scale", "transform", "basis", "global_scale", "global_transform", "global_basis", "global_position")
_LARGEST_SCALE = 10_000  # nested scales multiply, and physics has a limit
_LISTS = {"points": Vector2, "polygon": Vector2, "uv": Vector2, "emission_points": Vector2, "vertex_colors": Color}
_TEXTS = ("text", "title", "animation", "current_animation", "bus")  # other text names nodes, actions or files


def find_engine_property(kind: type, name: str) -> PropertyInfo | None:
    return properties_of(engine_base(kind)).get(name)


def set_vetted(node: Any, info: PropertyInfo, value: Any) -> None:
    """Raises TypeError or ValueError, or whatever the setter does, and then leaves the node as it was."""
    value = _vet(node, info, value)
    if not (info.name in _PLACING and hasattr(node, "transform")):
        setattr(node, info.name, value)
        return
    # What a global value comes to depends on the parent, so only the outcome tells.
    before = node.position, node.rotation, node.scale
    try:
        setattr(node, info.name, value)
        check_magnitude(node.position)
        if not all(abs(each) <= _LARGEST_SCALE for each in node.scale):
            raise ValueError(f"from a client, a scale cannot be over {_LARGEST_SCALE:,}")
    except ValueError:
        node.transform = type(node.transform).IDENTITY  # so that no step on the way back is refused
        node.position, node.rotation, node.scale = before
        raise


def _vet(node: Node, info: PropertyInfo, value: Any) -> Any:
    name = info.name
    wanted = _wanted_type(info, getattr(node, name))
    value = conform(int(value) if wanted is int and type(value) is float and value.is_integer() else value, wanted)
    check_magnitude(value)
    low, high = _range_of(node, name)
    if wanted in (int, float) and not low <= value <= high:
        raise ValueError(f"from a client, it must be from {low:,} to {high:,}")
    return _without_tiny(value)


def _range_of(node: Any, name: str) -> tuple[float, float]:
    low, high = _RANGES.get(name, (-MAX_MAGNITUDE, MAX_MAGNITUDE))
    return node.near * 1.01 if name == "far" else low, node.far / 1.01 if name == "near" else high


def _without_tiny(value: Any) -> Any:
    if type(value) is float:
        return value if abs(value) >= _TINY else 0.0
    if type(value) is list:
        return list(map(_without_tiny, value))
    return type(value)(*map(_without_tiny, value)) if type(value) in GEOMETRY_TYPES else value


def _wanted_type(info: PropertyInfo, current: object) -> Any:
    if info.type is float:
        return float
    kind = type(current if info.default is None else info.default)
    if info.name in _LISTS:
        return GenericAlias(list, _LISTS[info.name])
    if kind in (bool, int, float, Vector2i, *GEOMETRY_TYPES) or issubclass(kind, Enum):
        return kind
    if kind is str and (info.name in _TEXTS or info.name.endswith("_text")):
        return str
    raise TypeError("a client cannot set it")
