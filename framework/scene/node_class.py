"""Looks a node's class over as it is defined: which hooks it has, and whether it expects any that Godot alone calls."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from types import FunctionType
from typing import TYPE_CHECKING, Any

from framework.scene.coroutines import started
from framework.scene.node_list import HOOKS
from framework.scene.state import NodeClass

if TYPE_CHECKING:
    from framework.scene.node import Node

TRACKED_POSE_STEP = 1000
"""A `_process` at this priority or above runs after tracked poses and action callbacks."""

HOOK_BITS = {name: 1 << index for index, name in enumerate(HOOKS)}

_IS_COROUTINE = 0x80  # inspect.CO_COROUTINE; that module is slow to import
_GODOT_ONLY = {
    "_init": "write `def __init__(self, **properties)`, and call `super().__init__(**properties)` in it",
    "_notification": "override `_enter_tree`, `_ready` or `_exit_tree`, or connect to a signal such as "
    "`visibility_changed`, `get_window().close_requested` or `get_window().focus_exited`",
}


class ProcessMode(IntEnum):
    """When a node's hooks run. Bit 1 means while playing, and bit 2 while paused."""

    INHERIT = 0
    PAUSABLE = 1
    WHEN_PAUSED = 2
    ALWAYS = 3
    DISABLED = 4


class AutoTranslateMode(IntEnum):
    """Whether a Control translates its text. The root's INHERIT means ALWAYS."""

    INHERIT = 0
    ALWAYS = 1
    DISABLED = 2


def describe(cls: type[Node], base: type[Node]) -> NodeClass:
    def overrides(name: str) -> bool:
        return getattr(cls, name) is not getattr(base, name)

    _refuse_uncalled_hooks(cls)
    _start_async_methods_on_call(cls)
    kind = NodeClass()
    kind.name, kind.state_class = cls.__name__, cls._fw_state_class
    kind.hooks = sum(bit for name, bit in HOOK_BITS.items() if overrides(name))
    kind.muted_hooks = sum(map(HOOK_BITS.__getitem__, cls._fw_muted_hooks))
    kind.hears_enter, kind.hears_exit = overrides("_fw_enter_tree"), overrides("_fw_exit_tree")
    kind.hears_ready, kind.hears_inherited = overrides("_fw_ready"), overrides("_fw_inherited")
    kind.hears_parent, kind.hears_children = overrides("_fw_parent_changed"), overrides("_fw_children_changed")
    kind.overrides_free = overrides("free")
    return kind


def finish_class(cls: Any) -> None:
    """Undoes what a decorator such as `dataclass` has done that a node cannot live with."""
    cls.__hash__ = object.__hash__  # sets tell nodes apart, whatever `__eq__` says
    if getattr(getattr(cls, "__dataclass_params__", None), "frozen", False):
        cls.__setattr__, cls.__delattr__ = _guarding_fields(object.__setattr__), _guarding_fields(object.__delattr__)


def _guarding_fields(change: Callable[..., None]) -> Callable[..., None]:
    """A frozen node's fields are frozen. The rest of it must still move, and enter trees."""
    from dataclasses import FrozenInstanceError

    def guarded(node: Any, name: str, *value: object) -> None:
        if name in node.__dataclass_fields__:
            raise FrozenInstanceError(f"cannot change field {name!r}")
        change(node, name, *value)

    return guarded


def _refuse_uncalled_hooks(cls: type) -> None:
    """A game is free to have a method of such a name, if it calls that itself."""
    for name in _GODOT_ONLY.keys() & vars(cls).keys():
        functions = (each for base in cls.__mro__ for each in vars(base).values() if each is not vars(base).get(name))
        is_called = any(name in getattr(getattr(each, "__code__", None), "co_names", ()) for each in functions)
        if callable(vars(cls)[name]) and not is_called:
            raise TypeError(f"nothing would call {cls.__name__}.{name}, as Godot does: {_GODOT_ONLY[name]}")


def _start_async_methods_on_call(cls: type) -> None:
    mixins = [base for base in cls.__mro__[1:-1] if "_fw_class" not in vars(base)]
    for home in cls, *mixins:
        for name, member in list(vars(home).items()):
            if _is_async(member) and not name.endswith("__") and getattr(cls, name) is member:
                setattr(cls, name, _as_starter(member))


def _is_async(member: object) -> bool:
    """It looks through the decorators that use `functools.wraps`."""
    while type(member) is FunctionType and not member.__code__.co_flags & _IS_COROUTINE:
        member = getattr(member, "__wrapped__", None)
    return type(member) is FunctionType


def _as_starter(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def start(node: Node, /, *arguments: object, **named: object) -> Any:
        return started(node, method(node, *arguments, **named))

    return start
