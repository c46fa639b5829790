"""What tweens and animations share: reaching a property or a function, and blending two values."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import lru_cache, partial
from sys import intern
from types import MethodType
from typing import Any, final

from framework.core import Color, NodePath
from framework.core.errors import unknown
from framework.core.integer_vectors import IntegerVector, Vector2i, Vector3i
from framework.core.native import get_slot, native, new_tuple
from framework.core.object import ObjectState
from framework.core.signal import start_if_coroutine
from framework.core.vector2 import Vector2, vector
from framework.core.vector3 import Vector3, vector3
from framework.scene.state import NodeState

_MISSING = object()
_PARTS = {"x": 0, "y": 1, "z": 2, "r": 0, "g": 1, "b": 2, "a": 3}


@final
@native
class Accessor:
    """It holds a node through its state, so that a freed node which kept its tween or its player is in no cycle."""

    state: ObjectState | None = None
    node: NodeState | None = None
    held: object = None
    """The target, if that is no node."""
    function: Any = None
    """A property's setter or a method, which take the target first; or, if not `is_method`, any function."""
    is_method: bool = False
    names: tuple[str, ...]
    part: int = 0
    """For a path such as `position:y`, the component's index plus one."""
    may_be_whole: bool = False
    """Python lets `rotation = 0` pass for a float, so an int alone does not make it a whole number."""

    def hold(self, target: object) -> None:
        state = get_slot(target, "_fw")
        self.state = state if isinstance(state, ObjectState) else None
        self.node = state if isinstance(state, NodeState) and not self.is_freed() else None
        self.held = target if self.node is None else None

    def is_freed(self) -> bool:
        return self.state is not None and self.state.is_freed

    def target(self) -> Any:
        return self.held if self.node is None else self.node.node

    def find_property(self, target: object, path: str) -> Any:
        """Aims at `"position"`, or at a part such as `"modulate:a"`. Returns its value."""
        self.hold(target)
        self.names, part = _parsed(path)
        holder = value = target
        for name in self.names:
            if (found := getattr(value, name, _MISSING)) is _MISSING:
                public = [each for each in dir(value) if not each.startswith("_")]
                raise AttributeError(unknown(f"{type(value).__name__} property", name, public))
            holder, value = value, found
        self.function, self.is_method = getattr(getattr(type(target), self.names[0], None), "fset", None), True
        if type(holder) is Color or type(holder) is Vector2 or type(holder) is Vector3:
            self.part = part
        self.may_be_whole = isinstance(value, int) and not _holds_float(holder, self.names[-1])
        return value

    def find_function(self, owner: object, function: Callable[..., object]) -> None:
        if not callable(function):
            raise TypeError(f"a tween takes a function, such as self.queue_free with no brackets, and got {function!r}")
        self.hold(owner)
        self.names, self.function = ("",), function
        if type(function) is MethodType and function.__self__ is owner:
            self.function, self.is_method = function.__func__, True

    def call(self, arguments: tuple[object, ...]) -> None:
        function = MethodType(self.function, self.target()) if self.is_method else self.function
        start_if_coroutine(function, function(*arguments))

    def read(self) -> Any:
        value = self.target()
        for name in self.names:
            value = getattr(value, name)
        return value

    def write(self, value: Any) -> None:
        if not self.is_method:
            self.function(value)
            return
        target, names = self.held if self.node is None else self.node.node, self.names
        if len(names) > 1:
            whole = getattr(target, names[0])
            value = _with_part(whole, self.part - 1, value) if self.part else _replaced(whole, names[1:], value)
            if value is whole:
                return
        if self.function is None:
            setattr(target, names[0], value)
        else:
            self.function(target, value)


@lru_cache(maxsize=512)
def _parsed(path: str) -> tuple[tuple[str, ...], int]:
    names = tuple(map(intern, NodePath(":" + path.replace(".", ":")).subnames or ("",)))  # as `getattr` likes them
    return names, _PARTS.get(names[1], -1) + 1 if len(names) == 2 else 0


def _with_part(whole: Any, index: int, value: Any) -> Any:
    if type(whole) is Vector2:
        flat: Vector2 = whole
        return vector(flat.x, value) if index else vector(value, flat.y)
    if type(whole) is Vector3:
        old: Vector3 = whole
        return vector3(value if index == 0 else old.x, value if index == 1 else old.y, value if index == 2 else old.z)
    if index == 3:
        return new_tuple(Color, (whole[0], whole[1], whole[2], value))
    return new_tuple(type(whole), (*whole[:index], value, *whole[index + 1 :]))


def _replaced(holder: Any, names: tuple[str, ...], value: object) -> Any:
    """Returns the holder, or its replacement if it is immutable."""
    name = names[0]
    if len(names) > 1:
        inner = getattr(holder, name)
        if (value := _replaced(inner, names[1:], value)) is inner:
            return holder
    if hasattr(holder, "with_x"):
        return getattr(holder, f"with_{name}")(value)
    if hasattr(holder, "_replace"):
        return holder._replace(**{name: value})
    setattr(holder, name, value)
    return holder


def _holds_float(holder: object, name: str) -> bool:
    from framework.core.property_list import declared_type  # slow to import, and most properties hold no int

    if isinstance(holder, tuple) or hasattr(holder, "with_x"):
        return not isinstance(holder, IntegerVector)
    member = getattr(type(holder), name, None)
    return isinstance(getattr(member, "default", member), float) or declared_type(type(holder), name) is float


@native
class Blend:
    """A float, a vector or a colour, as up to four numbers and their changes."""

    size: int = 0
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    dw: float = 0.0

    def at(self, weight: float) -> Any:
        """0 gives the start and 1 the end. A curve may overshoot them."""
        x = self.x + self.dx * weight
        if self.size == 1:
            return x
        y = self.y + self.dy * weight
        if self.size == 2:
            return vector(x, y)
        z = self.z + self.dz * weight
        return vector3(x, y, z) if self.size == 3 else new_tuple(Color, (x, y, z, self.w + self.dw * weight))


@native
class FunctionBlend(Blend):
    """Any other kind of value."""

    def __init__(self, function: Callable[[float], Any]) -> None:
        self.function = function

    def at(self, weight: float) -> Any:
        return self.function(weight)


def blend(start: Any, end: Any, may_be_whole: bool) -> Blend | None:
    """None if there is nothing between the two values."""
    made = Blend()
    if isinstance(start, (float, int)) and isinstance(end, (float, int)):
        if type(start) is not float and (isinstance(start, Enum) or isinstance(end, Enum)):
            return None
        if isinstance(start, int) and isinstance(end, int) and (may_be_whole or type(start) is type(end) is bool):
            return FunctionBlend(partial(_whole_between, start, end))
        made.size, made.x, made.dx = 1, start, end - start
    elif type(start) is Vector2 and isinstance(end, (Vector2, Vector2i)):
        made.size, made.x, made.y = 2, start.x, start.y
        made.dx, made.dy = end.x - made.x, end.y - made.y
    elif type(start) is Vector3 and isinstance(end, (Vector3, Vector3i)):
        made.size, made.x, made.y, made.z = 3, start.x, start.y, start.z
        made.dx, made.dy, made.dz = end.x - made.x, end.y - made.y, end.z - made.z
    elif type(start) is not type(end):  # as with numbers, whole and fractional give fractions
        is_mixed = (type(start), type(end)) in ((Vector2i, Vector2), (Vector3i, Vector3))
        return blend(like(end, start), end, False) if is_mixed else None
    elif isinstance(start, Color):
        made.size, made.x, made.y, made.z, made.w = 4, start.r, start.g, start.b, start.a
        made.dx, made.dy, made.dz, made.dw = end.r - made.x, end.g - made.y, end.b - made.z, end.a - made.w
    else:
        function = _function_between(start, end)
        return None if function is None else FunctionBlend(function)
    return made


def like(model: Any, value: Any) -> Any:
    """The value as the model's type, if it is a shorthand for one: a pair for a vector, a name for a colour."""
    if type(value) is type(model):
        return value
    if isinstance(value, str):
        return Color(value) if isinstance(model, Color) else value
    is_plain = type(value) is tuple or type(value) is list or isinstance(value, IntegerVector)
    if is_plain and (isinstance(model, tuple) or hasattr(model, "with_x")):
        return tuple(value) if type(model) is tuple else type(model)(*value)
    return value


def _function_between(start: Any, end: Any) -> Any:
    if isinstance(start, Enum):
        return None
    if isinstance(start, str):
        return partial(_retype, start, end)
    is_whole = isinstance(start, IntegerVector)
    for method in () if is_whole else ("interpolate_with", "lerp", "slerp"):
        if hasattr(start, method):
            return partial(getattr(start, method), end)
    if not isinstance(start, tuple) or len(start) != len(end):
        return None
    parts = [blend(start[index], end[index], is_whole) for index in range(len(start))]
    return None if None in parts else partial(_tuple_between, type(start), parts)


def _tuple_between(kind: Any, parts: list[Any], weight: float) -> Any:
    return new_tuple(kind, [part.at(weight) for part in parts])


def _whole_between(start: Any, end: Any, weight: float) -> Any:
    if type(start) is type(end) is bool:
        return end if weight >= 0.5 else start
    return round(start + (end - start) * weight)


def _retype(start: str, end: str, weight: float) -> str:
    """Types one text over another."""
    weight = min(max(weight, 0.0), 1.0)
    length = round(len(start) + (len(end) - len(start)) * weight)
    typed = length if not start else round(length * weight)
    return end[:typed].ljust(typed) + start[typed:length].ljust(length - typed)
