"""Reads the fields of an `InputState` class, so that declaring one is enough to capture, store and send it."""

# kernel
from __future__ import annotations

import dataclasses
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import isfinite
from typing import Any, NamedTuple, TypeVar, cast

from framework.core import Color, NodePath, Rect2, Rect2i, Vector2, Vector2i, Vector3, Vector3i
from framework.core.color import as_color
from framework.core.native import allocate, native, set_attribute
from framework.core.rect2 import as_rect
from framework.core.vector2 import as_vector
from framework.movement.input_state import InputState

StateT = TypeVar("StateT", bound=InputState)
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_PATH_BYTES = 100
_LONGEST_MOVE = 1 + 1e-6  # rounding to 32 bits can lengthen a unit vector by this much


class _Codec(NamedTuple):
    """How one kind of field is packed: as the parts that `struct` writes with this format."""

    format: str
    split: Callable[[Any], Iterable[Any]]
    join: Callable[..., Any]
    length: int = 1


def _split_rect(rect: Any) -> tuple[float, ...]:
    position, size = as_rect(rect)
    return *position, *size


def _split_path(path: str) -> tuple[bytes]:
    if len(data := NodePath(path).encode()) > _PATH_BYTES:
        raise ValueError
    return (data,)


_CODECS: dict[type, _Codec] = {
    int: _Codec("i", lambda number: (number,), int),
    float: _Codec("f", lambda number: (number,), float),
    Vector2: _Codec("2f", iter, Vector2, 2),
    Vector3: _Codec("3f", iter, Vector3, 3),
    Vector2i: _Codec("2i", iter, Vector2i, 2),
    Vector3i: _Codec("3i", iter, Vector3i, 3),
    Rect2: _Codec("4f", _split_rect, Rect2, 4),
    Rect2i: _Codec("4i", lambda rect: map(int, _split_rect(rect)), Rect2i, 4),
    Color: _Codec("4d", as_color, Color, 4),  # so that it still equals the colour that was chosen
    NodePath: _Codec(f"{_PATH_BYTES + 1}p", _split_path, lambda data: NodePath(data.decode())),
}
_LAYOUTS = {kind: struct.Struct(f"<{codec.format}") for kind, codec in _CODECS.items()}


def _cached(function: FunctionT) -> FunctionT:
    """`functools.cache`, keeping the signature: mypy takes a dataclass's type to be unhashable."""
    return cast(FunctionT, cache(function))


class InputField(NamedTuple):
    name: str
    kind: type
    default: Any
    is_one_shot: bool
    is_built_in: bool
    """False for one that a game has added."""


@_cached
def input_fields(state_type: type[InputState]) -> tuple[InputField, ...]:
    """The fields in order. Raises TypeError for a class that cannot be carried."""
    if "__dataclass_fields__" not in vars(state_type) and state_type.__annotations__:
        raise TypeError(f"put @dataclass(frozen=True) above class {state_type.__name__}")
    kinds = {name: kind for kind in (bool, *_CODECS) for name in (kind, kind.__name__)}
    built_in = next(base for base in state_type.__mro__ if base.__module__.startswith(f"{__package__}."))
    fields = []
    for field in dataclasses.fields(state_type):
        kind = kinds.get(field.type.rpartition(".")[2] if isinstance(field.type, str) else field.type)
        if kind is None or field.default is dataclasses.MISSING:
            choices = ", ".join(each.__name__ for each in _CODECS)
            raise TypeError(f"{state_type.__name__}.{field.name} must have a default, and be one of bool, {choices}")
        is_one_shot = kind is bool and field.name.endswith(("_pressed", "_released"))
        fields.append(InputField(field.name, kind, field.default, is_one_shot, hasattr(built_in, field.name)))
    return tuple(fields)


def capture(state_type: type[StateT], controls: object) -> StateT:
    """Freezes whatever `controls` holds now. Fields that it lacks keep their defaults.

    The result is what `unpack_input` would give back, so a pawn moves the same from live, recorded and remote input.
    """
    return state_type(
        **{each.name: _carried(each, getattr(controls, each.name, each.default)) for each in input_fields(state_type)}
    )


def _carried(field: InputField, value: Any) -> Any:
    """A value as it comes back from being packed."""
    kind = field.kind
    if field.name == "move_direction":
        value = as_vector(value).limit_length(_LONGEST_MOVE - 5e-7)
    try:
        if kind is bool:
            return bool(value)
        codec, layout = _CODECS[kind], _LAYOUTS[kind]
        return codec.join(*_finite(layout.unpack(layout.pack(*codec.split(value)))))
    except (struct.error, TypeError, ValueError, OverflowError):
        rule = f"at most {_PATH_BYTES} bytes" if kind is NodePath else f"a finite {kind.__name__} of 32 bits"
        raise ValueError(f"{field.name} must be {rule}, and is {value!r}") from None


def _finite(parts: Sequence[Any]) -> Sequence[Any]:
    for each in parts:
        if type(each) is float and not isfinite(each):
            raise ValueError("input holds a number that is not finite")
    return parts


@native
class Capturer:
    """`capture` for a run of ticks, in which few fields change."""

    def __init__(self, state_type: type[InputState]) -> None:
        self.state_type = state_type
        self._state: InputState | None = None
        self._fields: list[tuple[str, Any, InputField]] = [(f.name, f.default, f) for f in input_fields(state_type)]
        self._given: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        hooks = {name for each in state_type.__mro__ for name in vars(each)} & {"__post_init__", "__slots__"}
        self._is_plain: bool = not hooks
        """Whether it can be filled in directly. A frozen dataclass's own `__init__` is slow."""

    def capture(self, controls: object) -> InputState:
        for name, default, field in self._fields:
            value, last = getattr(controls, name, default), self._given.get(name, self)
            if value is not last and value != last:
                self._values[name], self._given[name], self._state = _carried(field, value), value, None
        if self._state is None and self._is_plain:
            self._state = allocate(self.state_type)
            set_attribute(self._state, "__dict__", self._values.copy())
        elif self._state is None:
            self._state = self.state_type(**self._values)
        return self._state


def without_one_shots(state: StateT) -> StateT:
    """The same input a tick later, if nothing new has been pressed."""
    one_shots: dict[str, Any] = {field.name: False for field in input_fields(type(state)) if field.is_one_shot}
    return dataclasses.replace(state, **one_shots)


def packed_size(state_type: type[InputState]) -> int:
    """How many bytes `pack_input` gives for this class."""
    return _layout(state_type).size


def pack_input(state: InputState) -> bytes:
    """One bit for each bool, and a fixed size for each other field."""
    flags, numbers = list[bool](), list[float]()
    for field in input_fields(type(state)):
        value = getattr(state, field.name)
        if field.kind is bool:
            flags.append(bool(value))
        else:
            numbers.extend(_CODECS[field.kind].split(value))
    bits = sum(flag << index for index, flag in enumerate(flags))
    return _layout(type(state)).pack(bits.to_bytes((len(flags) + 7) // 8), *numbers)


def unpack_input(state_type: type[StateT], data: bytes) -> StateT:
    """Undoes `pack_input`. Raises ValueError for a wrong size, NaN, infinity, or a move longer than 1."""
    if len(data) != packed_size(state_type):
        raise ValueError(f"a packed {state_type.__name__} has {packed_size(state_type)} bytes, not {len(data)}")
    bits, *numbers = _layout(state_type).unpack(data)
    flags, parts = int.from_bytes(bits), _finite(numbers)
    values: dict[str, Any] = {}
    for name, bit, part, join in _readers(state_type):
        values[name] = flags & bit != 0 if bit else join(*parts[part])
    state = state_type(**values)
    if state.move_direction.length() > _LONGEST_MOVE:
        raise ValueError("move_direction is longer than 1")
    return state


@_cached
def _readers(state_type: type[InputState]) -> list[tuple[str, int, slice, Callable[..., Any]]]:
    """For each field its name, and its bit if it is a bool; or else its part of the numbers, and what joins those."""
    readers: list[tuple[str, int, slice, Callable[..., Any]]] = []
    bit, start = 1, 0
    for field in input_fields(state_type):
        if field.kind is bool:
            readers.append((field.name, bit, slice(0), bool))
            bit *= 2
        else:
            codec = _CODECS[field.kind]
            readers.append((field.name, 0, slice(start, start + codec.length), codec.join))
            start += codec.length
    return readers


@_cached
def _layout(state_type: type[InputState]) -> struct.Struct:
    kinds = [field.kind for field in input_fields(state_type)]
    formats = (_CODECS[kind].format for kind in kinds if kind is not bool)
    return struct.Struct(f"<{(kinds.count(bool) + 7) // 8}s{''.join(formats)}")
