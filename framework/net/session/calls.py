"""Decides whether a call from another peer may run."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from types import UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, is_typeddict

from framework.core import NodePath, Vector2, Vector2i, Vector3, Vector3i
from framework.core.property_list import declared_parameter_types, declared_type
from framework.net.session.limits import MAX_PATH_BYTES
from framework.net.session.messages import Refusal
from framework.net.session.packing import LEAF_TYPES, WIDER_TYPES, check_magnitude
from framework.scene.multiplayer import SERVER_ID
from framework.scene.remote import RemoteMethod

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree

_COMPONENTS = {Vector2: (float, float), Vector3: (float,) * 3, Vector2i: (int, int), Vector3i: (int,) * 3}
_REMEMBERED_CALLS = 1_024


class CallOrder:
    """Weeds out the copies of unreliable calls, and ordered ones that were overtaken."""

    def __init__(self) -> None:
        self._seen: dict[int, None] = {}
        self._newest_ordered = 0

    def is_fresh(self, sequence: int, method: RemoteMethod[...]) -> bool:
        if method.transfer_mode == "reliable":
            return True
        if method.transfer_mode == "unreliable_ordered":
            is_newest = sequence > self._newest_ordered
            self._newest_ordered = max(sequence, self._newest_ordered)
            return is_newest
        if sequence in self._seen:
            return False
        self._seen[sequence] = None
        if len(self._seen) > _REMEMBERED_CALLS:
            del self._seen[next(iter(self._seen))]
        return True


def find_call(
    tree: SceneTree, sender: int, path: str, name: str, arguments: list[Any]
) -> tuple[Node, RemoteMethod[...], tuple[object, ...]]:
    """The node, its method, and the arguments as that method declares them. Raises Refusal."""
    if len(path) > MAX_PATH_BYTES:
        raise Refusal("malformed", f"a path is over {MAX_PATH_BYTES} bytes long")
    node = tree.root.get_node_or_null(path)
    if node is None:
        raise Refusal("unknown_node", f"there is no node at {path}", is_offence=False)
    method = getattr(type(node), name, None)
    if not isinstance(method, RemoteMethod):
        raise Refusal("not_rpc", f"{type(node).__name__}.{name} is not marked @rpc")
    allowed = {"any_peer": sender, "server": SERVER_ID, "authority": node.get_multiplayer_authority()}
    if sender != allowed[method.callers]:
        raise Refusal("not_authority", f'{path}:{name} is an @rpc("{method.callers}") method')
    try:
        fitted = _fit_arguments(method.function, arguments)
        if sender != SERVER_ID:
            check_magnitude(fitted)
    except Exception as error:  # a game's enum or NamedTuple may raise anything
        raise Refusal("bad_arguments", f"{name}: {error}") from None
    return node, method, fitted


def _fit_arguments(function: Callable[..., object], arguments: list[Any]) -> tuple[object, ...]:
    return tuple(map(conform, arguments, _annotations_for(function, len(arguments))))


@lru_cache(maxsize=4096)
def _annotations_for(function: Callable[..., object], count: int) -> list[Any]:
    """One for each argument. Raises TypeError if the method does not take that many."""
    signature, declared = inspect.signature(function), declared_parameter_types(function)
    annotations: list[Any] = []
    for name, value in signature.bind(*[None] * (count + 1)).arguments.items():
        is_rest = signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
        annotations += [declared.get(name, Any)] * (len(value) if is_rest else 1)
    return annotations[1:]


def conform(value: Any, annotation: Any) -> Any:
    """The value as the annotation wants it, with tuples, enums and floats restored. Raises TypeError or ValueError."""
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        for part in sorted(parts, key=lambda each: each is not type(value)):
            with suppress(TypeError, ValueError):
                return conform(value, part)
    elif kind is Literal:
        if any(type(value) is type(part) and value == part for part in parts):
            return value
    elif hasattr(kind, "__supertype__"):
        return conform(value, kind.__supertype__)
    elif kind in (Any, object) or not isinstance(kind, type):
        return value
    elif issubclass(kind, Enum):
        return kind(value)
    elif type(value) is list and kind in (list, Sequence, Iterable):
        return [conform(each, parts[0]) for each in value] if parts else value
    elif type(value) in (list, Vector2i, Vector3i) and kind is tuple:
        if not parts or parts[-1] is ...:
            parts = (parts[0] if parts else Any,) * len(value)
        return tuple(conform(each, part) for each, part in zip(value, parts, strict=True))
    elif type(value) is list and kind in _COMPONENTS:  # as a property takes a tuple for a vector
        return kind(*(conform(each, part) for each, part in zip(value, _COMPONENTS[kind], strict=True)))
    elif type(value) is list and hasattr(kind, "_fields") and kind not in LEAF_TYPES:  # a game's NamedTuple
        return kind(*map(conform, value, (declared_type(kind, name) or Any for name in kind._fields)))
    elif type(value) is dict and (kind in (dict, Mapping) or is_typeddict(kind)):
        return {conform(k, parts[0]): conform(v, parts[1]) for k, v in value.items()} if parts else value
    elif WIDER_TYPES.get(type(value)) is kind:
        return WIDER_TYPES[type(value)](value)
    elif kind is NodePath and type(value) is str and len(value) <= MAX_PATH_BYTES:
        return NodePath(value)
    elif type(value) is kind:
        return value
    raise TypeError(f"expected {getattr(annotation, '__name__', annotation)}, and got a {type(value).__name__}")
