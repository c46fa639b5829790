"""How tweens and animations reach what they act on: a property by its path, or a function."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from sys import intern
from types import MethodType
from typing import Any, final

from framework.core import Color, NodePath
from framework.core.errors import unknown
from framework.core.integer_vectors import IntegerVector
from framework.core.native import native
from framework.core.object import ObjectState
from framework.core.signal import start_if_coroutine
from framework.core.vector2 import Vector2, vector
from framework.core.vector3 import Vector3, vector3
from framework.scene.state import NodeState

_MISSING = object()
_PARTS = {"x": 0, "y": 1, "z": 2, "r": 0, "g": 1, "b": 2, "a": 3}
_new_tuple = tuple.__new__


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
        state = getattr(target, "_fw", None)
        self.state = state if isinstance(state, ObjectState) else None
        self.node, self.held = (state, None) if isinstance(state, NodeState) and not self.is_freed() else (None, target)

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
        return _new_tuple(Color, (whole.r, whole.g, whole.b, value))
    return _new_tuple(type(whole), (*whole[:index], value, *whole[index + 1 :]))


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
