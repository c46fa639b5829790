"""Decides whether a call from another peer may run."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from framework.core import Vector2, Vector3
from framework.net.session.messages import Refusal
from framework.net.session.packing import LEAF_TYPES
from framework.scene.multiplayer import SERVER_ID
from framework.scene.remote import RemoteMethod

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree

_AXES = {Vector2: "xy", Vector3: "xyz"}
_MAX_PATH = 1_024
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
    if len(path) > _MAX_PATH:
        raise Refusal("malformed", f"a path is over {_MAX_PATH} characters long")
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
        return node, method, _fit_arguments(method.function, arguments)
    except (TypeError, ValueError) as error:
        raise Refusal("bad_arguments", f"{name}: {error}") from None


def _fit_arguments(function: Callable[..., object], arguments: list[Any]) -> tuple[object, ...]:
    signature, annotations = _describe(function)
    fitted: list[object] = []
    for name, value in list(signature.bind(None, *arguments).arguments.items()):
        is_rest = signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
        fitted += (conform(each, annotations.get(name, Any)) for each in (value if is_rest else (value,)))
    return tuple(fitted[1:])


@cache
def _describe(function: Callable[..., object]) -> tuple[inspect.Signature, dict[str, Any]]:
    signature, namespace = inspect.signature(function), inspect.unwrap(function).__globals__
    annotated = list(signature.parameters.values())[1:]
    return signature, {each.name: _resolve(each.annotation, namespace) for each in annotated}


def _resolve(annotation: object, namespace: dict[str, Any]) -> object:
    """One at a time, so that a name imported only for type checking leaves the other parameters checked."""
    holder = type("Holder", (), {"__annotations__": {"value": annotation}})
    try:
        return Any if annotation is inspect.Parameter.empty else get_type_hints(holder, namespace)["value"]
    except NameError:
        return Any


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
    elif type(value) is list and kind is tuple:
        if not parts or parts[-1] is ...:
            parts = (parts[0] if parts else Any,) * len(value)
        return tuple(conform(each, part) for each, part in zip(value, parts, strict=True))
    elif type(value) is list and kind in _AXES:  # as a property takes a tuple for a vector
        return kind(*(conform(each, float) for each, _ in zip(value, _AXES[kind], strict=True)))
    elif type(value) is list and hasattr(kind, "_make") and kind not in LEAF_TYPES:  # a game's NamedTuple
        namespace = vars(sys.modules[kind.__module__])
        return kind(*map(conform, value, (_resolve(each, namespace) for each in kind.__annotations__.values())))
    elif type(value) is dict and (kind in (dict, Mapping) or is_typeddict(kind)):
        return {conform(k, parts[0]): conform(v, parts[1]) for k, v in value.items()} if parts else value
    elif kind is float and type(value) is int:
        return float(value)
    elif type(value) is kind:
        return value
    raise TypeError(f"expected {getattr(annotation, '__name__', annotation)}, and got a {type(value).__name__}")
