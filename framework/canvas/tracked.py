"""Properties that tell their node when they change."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from framework.core import Color, Rect2

Value = TypeVar("Value")


class Tracked(property, Generic[Value]):
    """A property that calls the method named `on_change` when it gets a new value."""

    def __init__(
        self,
        default: Value,
        convert: Callable[[Any], Value] | None = None,
        on_change: str = "queue_redraw",
        storage: str = "",
    ) -> None:
        self.default, self.convert, self.on_change, self.storage = default, convert, on_change, storage

    def __set_name__(self, owner: type, name: str) -> None:
        storage = self.storage = self.storage or f"_tracked_{name}"
        convert, on_change, read = self.convert, self.on_change, attrgetter(storage)

        def write(node: object, value: Value) -> None:
            if convert is not None:
                value = convert(value)
            if value != read(node):
                setattr(node, storage, value)
                getattr(node, on_change)()

        setattr(owner, storage, self.default)
        super().__init__(read, write, doc="")

    if TYPE_CHECKING:  # at run time, `property` does both faster

        @overload
        def __get__(self, node: None, owner: type, /) -> Self: ...
        @overload
        def __get__(self, node: object, owner: type | None = None, /) -> Value: ...
        def __get__(self, node: object, owner: type | None = None, /) -> Any: ...
        def __set__(self, node: object, value: Value | tuple[Any, ...], /) -> None: ...


def as_color(value: Color | str | tuple[float, ...]) -> Color:
    """Lets a property take a name, hex digits or plain channels as well."""
    if isinstance(value, Color):
        return value
    return Color(value) if isinstance(value, str) else Color(*value)


def as_rect(value: Rect2 | tuple[Any, ...]) -> Rect2:
    """Lets a property take four numbers, or two pairs, as well."""
    return value if isinstance(value, Rect2) else Rect2(*value)
