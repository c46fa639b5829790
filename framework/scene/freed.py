"""What a freed node turns into: an object with the game's own attributes, which refuses all of the engine's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from framework.core import FreedError, Signal
from framework.core.subclassing import is_engine_class

if TYPE_CHECKING:
    from framework.scene.state import NodeState

_STILL_TRUE = ("name", "free", "queue_free", "is_queued_for_deletion", "is_inside_tree", "has_method")
_OF_THE_CLASS = ("__dict__", "__weakref__", "__slots__", "__init_subclass__", "__new__")


def freed_error(state: NodeState, use: str = "used") -> FreedError:
    what = f'"{state.name}"' if state.name else f"this {state.kind.name}"
    return FreedError(f"{what} has been freed, and cannot be {use}: ask is_instance_valid(node) first")


class _Refusal:
    def __init__(self, name: str) -> None:
        self._use = f"asked for `{name}`"

    def __get__(self, node: Any, owner: type | None = None) -> Any:
        return self if node is None else self.__set__(node, None)

    def __set__(self, node: Any, value: object) -> NoReturn:
        raise freed_error(node._fw, self._use)


class _Freed:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        """Hides these classes from the hooks of their other base."""


def freed_class_for(kind: type) -> type:
    """It is no subclass, which a game's `__subclasses__()` would list; but `isinstance` still takes it for one."""
    layout = next(base for base in kind.__mro__ if vars(base).get("__slots__"))
    freed = type(layout)(kind.__name__, (_Freed, layout), {"__class__": property(lambda _: kind)})
    members = {name: (member, base) for base in kind.__mro__[-2::-1] for name, member in vars(base).items()}
    engines = {
        name: member for base in kind.__mro__[::-1] if is_engine_class(base) for name, member in vars(base).items()
    }
    for name, (member, base) in members.items():
        if name in _OF_THE_CLASS:
            continue
        is_usable = name.startswith("_") or name in _STILL_TRUE or isinstance(member, Signal) or name == "ready"
        is_engines = is_engine_class(base) or (isinstance(member, property) and isinstance(engines.get(name), property))
        setattr(freed, name, _Refusal(name) if is_engines and not is_usable else member)
    freed.__repr__ = engines["__repr__"]  # type: ignore[method-assign]  # a game's own may ask for what is refused
    return freed
