"""Typed signals."""

from __future__ import annotations

from collections.abc import Callable, Generator
from types import CoroutineType
from typing import Any, Generic, Self, TypeVarTuple

from framework.core.object import Object, owner_of

Args = TypeVarTuple("Args")


class Signal(Generic[*Args]):
    """Calls its listeners in the order they connected.

    Declare it in a class, `hit = Signal[int]()`, and each instance gets its own. The methods of a freed object,
    and its lambdas that use `self`, are disconnected. A node's coroutine can `await` it, and gets what was emitted.
    """

    _name = ""

    def __init__(self) -> None:
        # Replaced, never changed, so that listeners can connect and disconnect during an emission.
        self._snapshot: tuple[Callable[..., object], ...] | None = ()
        self._listeners: dict[Callable[..., object], bool] = {}  # true for a one-shot

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> Self:
        if instance is None:
            return self
        own = type(self)()
        setattr(instance, self._name, own)
        if isinstance(instance, Object):
            instance._on_free(own, own.disconnect_all)
        return own

    def connect(self, callback: Callable[[*Args], object], one_shot: bool = False) -> None:
        """Adds a listener, once however often it is connected. A `one_shot` hears one emission."""
        if not callable(callback):
            raise TypeError(f"connect takes a function, such as connect(self.on_hit), and got {callback!r}")
        self._listeners[callback] = one_shot
        self._snapshot = None
        if (owner := owner_of(callback)) is not None:
            owner._on_free((self, callback), lambda: self.disconnect(callback))

    def disconnect(self, callback: Callable[..., object]) -> None:
        """Removes a listener, if it is connected."""
        self._listeners.pop(callback, None)
        self._snapshot = None
        if (owner := owner_of(callback)) is not None:
            owner._cancel_on_free((self, callback))

    def disconnect_all(self) -> None:
        """Removes every listener."""
        for callback in tuple(self._listeners):
            self.disconnect(callback)

    def is_connected(self, callback: Callable[[*Args], object]) -> bool:
        """Whether this listener is connected."""
        return callback in self._listeners

    def has_connections(self) -> bool:
        """Whether anything listens."""
        return bool(self._listeners)

    def emit(self, *args: *Args) -> None:
        """Calls every listener now. One that an earlier listener disconnects is skipped."""
        listeners = self._listeners
        if not listeners:
            return
        if self._snapshot is None:
            self._snapshot = tuple(listeners)
        for callback in self._snapshot:
            one_shot = listeners.get(callback)
            if one_shot is None:
                continue
            if one_shot:
                self.disconnect(callback)
            if (result := callback(*args)) is not None:
                start_if_coroutine(callback, result)

    def __await__(self) -> Generator[Self, Any, Any]:
        return (yield self)


def start_if_coroutine(callback: object, result: object) -> None:
    """Lets an `async def` method serve as a callback: the node it belongs to runs what it returned."""
    if isinstance(result, CoroutineType):
        start = getattr(owner_of(callback), "start_coroutine", None)
        if start is None:
            result.close()
            raise TypeError(f"{result.__qualname__} is async, so it must be a method of a node")
        start(result)
