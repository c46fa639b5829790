"""Properties that tell their owner when they change."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

Value = TypeVar("Value")


class TrackedProperty(property, Generic[Value]):
    """A property that calls the method named `on_change` when it gets a new value."""

    on_change: str  # a subclass may give the usual one

    def __init__(
        self,
        default: Value,
        convert: Callable[[Any], Value] | None = None,
        on_change: str = "",
        storage: str = "",
    ) -> None:
        self.default, self.convert, self.storage = default, convert, storage
        self.on_change = on_change or self.on_change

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


def drop_placeholders(cls: type) -> None:
    """`texture = None` in the body of a subclass must not hide the property."""
    for name in [name for name, value in vars(cls).items() if value is None]:
        if isinstance(getattr(super(cls, cls), name, None), TrackedProperty):
            delattr(cls, name)
