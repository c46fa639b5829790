"""Typed signals."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import partial
from types import CoroutineType
from typing import Any, Generic, Self, TypeVarTuple, final
from weakref import ref

from framework.core.errors import FreedError, first_failure
from framework.core.native import get_slot, native
from framework.core.object import ObjectState, owner_of
from framework.core.subclassing import taken

Args = TypeVarTuple("Args")
Ending = tuple[Any, ...] | BaseException | type[FreedError]
"""How a signal that will not be emitted again answers an `await`: with its last arguments, or with an error."""


@native
class Waiter:
    """A listener that needs to know if the signal will never come."""

    def give_up(self, ending: Ending | None) -> None:
        raise NotImplementedError


@final
@native
class Connection:
    __weakref__: object
    callback: Callable[..., object]
    listener: ObjectState | None = None
    signal: Any = None  # weakly. Its listener holds it so too, and so a signal that is gone leaves nothing behind
    is_one_shot: bool = False
    is_connected: bool = False

    def cut(self) -> None:
        signal: Signal[*tuple[Any, ...]] | None = self.signal()
        if signal is not None:
            signal._remove(self)


_callbacks_under_way: int = 0


def count_callbacks(change: int) -> int:
    """Call with 1 before running a game's code and -1 after. Returns how many such runs are then under way."""
    global _callbacks_under_way
    _callbacks_under_way += change
    return _callbacks_under_way


@native
class Signal(Generic[*Args]):
    """Calls its listeners in the order they connected.

    Declare it in a class, `hit = Signal[int]()`, and each instance gets its own. The methods of a freed object,
    and its lambdas that use `self`, are disconnected. A node's coroutine can `await` it, and gets what was emitted.
    """

    __weakref__: object
    _name: str | None = None
    _connections: dict[object, Connection] | None = None
    # Replaced, never changed, so that listeners can connect and disconnect during an emission.
    _snapshot: list[Connection] | None = None
    _partials: dict[object, dict[partial[object], None]] | None = None  # by the function that they call
    _ending: Any = None

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None) -> Self:
        if instance is None:
            return self
        state = _state_of(instance)
        signals = _signals_of(instance, state)
        own: Any = signals.get(self._name)
        if own is None:
            made: Signal[*Args] = type(self)()
            made._name, made._ending = self._name, None if state is None else state.ending()
            own = signals[self._name] = made
        return own  # type: ignore[no-any-return]

    def __set__(self, instance: object, signal: Self) -> None:
        if not isinstance(signal, Signal):
            raise AttributeError(taken(type(instance), str(self._name), "signal"))
        _signals_of(instance, _state_of(instance))[self._name] = signal

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def connect(self, callback: Callable[[*Args], object], one_shot: bool = False) -> None:
        """Adds a listener, once however often it is connected. A `one_shot` hears one emission."""
        if not callable(callback):
            raise TypeError(f"connect takes a function, such as connect(self.on_hit), and got {callback!r}")
        if self._connections is None:
            self._connections = {}
        connection: Connection | None = self._connections.get(callback)
        if connection is None:
            connection = self._connections[callback] = Connection()
            connection.callback, connection.is_connected, self._snapshot = callback, True, None
            if (owner := owner_of(callback)) is not None:
                connection.listener, connection.signal = owner._fw, ref(self)
                connection.listener.on_free_weakly(connection, "cut")
            if type(callback) is partial:
                self._partials = self._partials or {}
                self._partials.setdefault(callback.func, {})[callback] = None
        connection.is_one_shot = one_shot

    def disconnect(self, callback: Callable[..., object]) -> None:
        """Removes a listener, if it is connected. One connected through `partial` is also found by its function."""
        for connection in self._find(callback):
            self._remove(connection)

    def disconnect_all(self) -> None:
        """Removes every listener."""
        if self._connections:
            connection: Connection
            for connection in list(self._connections.values()):
                self._remove(connection)
                if isinstance(connection.callback, Waiter):
                    connection.callback.give_up(self._ending)

    def is_connected(self, callback: Callable[..., object]) -> bool:
        """Whether this listener is connected, itself or through `partial`."""
        return len(self._find(callback)) > 0

    def has_connections(self) -> bool:
        """Whether anything listens."""
        return self._connections is not None and len(self._connections) > 0

    def emit(self, *args: *Args) -> None:
        """Calls every listener now. One that an earlier listener disconnects is skipped.

        If one raises, the rest are still called, and then the error goes on its way.
        """
        self.emit_with(args)

    def __await__(self) -> Generator[Self, Any, Any]:
        return (yield self)

    def emit_with(self, arguments: tuple[Any, ...]) -> None:
        """`emit` for arguments that are in a tuple already."""
        if self._snapshot is None:
            if not self._connections:
                return
            self._snapshot = list(self._connections.values())
        global _callbacks_under_way
        _callbacks_under_way += 1
        snapshot: list[Connection] = self._snapshot
        connection: Connection
        try:
            for connection in snapshot:
                self._notify(connection, arguments)
        except RecursionError:  # going on could take for ever
            raise
        except Exception as error:
            self._notify_after(error, snapshot[snapshot.index(connection) + 1 :], arguments)
            raise
        finally:
            _callbacks_under_way -= 1

    def _notify(self, connection: Connection, arguments: tuple[Any, ...]) -> None:
        if connection.is_connected:
            if connection.is_one_shot:
                self._remove(connection)
            if (result := _call(connection.callback, arguments)) is not None:
                start_if_coroutine(connection.callback, result)

    def _notify_after(self, failure: Exception, connections: list[Connection], arguments: tuple[Any, ...]) -> None:
        for connection in connections:
            try:
                self._notify(connection, arguments)
            except Exception as error:
                first_failure(failure, error)

    def _release(self) -> None:
        """Its object has been freed."""
        close_signal(self, FreedError if self._ending is None else self._ending)

    def _find(self, callback: object) -> list[Connection]:
        connections: dict[object, Connection] = self._connections or {}
        if (connection := connections.get(callback)) is not None:
            return [connection]
        if not self._partials:
            return []
        if type(callback) is not partial:
            return [connections[each] for each in self._partials.get(callback, ())]
        bound, alike = (callback.args, callback.keywords), self._partials.get(callback.func, ())
        return [connections[each] for each in alike if (each.args, each.keywords) == bound]

    def _remove(self, connection: Connection) -> None:
        assert self._connections is not None
        callback = connection.callback
        del self._connections[callback]
        connection.is_connected, self._snapshot = False, None
        if connection.listener is not None:
            connection.listener.cancel_on_free(ref(connection))
        if self._partials and type(callback) is partial:
            del self._partials[callback.func][callback]
            if not self._partials[callback.func]:
                del self._partials[callback.func]


def listeners_of(signal: Signal[*Args]) -> Iterator[tuple[Callable[..., object], bool]]:
    """Each listener, and whether it hears only one emission."""
    for connection in list((signal._connections or {}).values()):
        yield connection.callback, connection.is_one_shot


def name_of(signal: Signal[*Args]) -> str:
    return signal._name or "a signal"


def ending_of(signal: Signal[*Args]) -> Ending | None:
    return signal._ending  # type: ignore[no-any-return]


def set_ending(signal: Signal[*Args], ending: Ending | None) -> None:
    """Says what an `await` gets at once from now on or, with None, that the signal is to come again."""
    signal._ending = ending


def close_signal(signal: Signal[*Args], ending: Ending) -> None:
    """`set_ending` for good. The listeners go, and the coroutines that still wait get that too."""
    signal._ending = ending
    signal.disconnect_all()


def _call(callback: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    """Compiled, a call with its arguments written out is the quicker."""
    count: int = len(arguments)
    return callback() if count == 0 else callback(arguments[0]) if count == 1 else callback(*arguments)


def _state_of(instance: object) -> ObjectState | None:
    found = get_slot(instance, "_fw")
    return found if isinstance(found, ObjectState) else None


def _signals_of(instance: object, state: ObjectState | None) -> dict[Any, Any]:
    if state is None:
        return vars(instance)
    if state.signals is None:
        state.signals = {}
    return state.signals


def start_if_coroutine(callback: object, result: object) -> None:
    """A node's async methods start themselves. This starts an async function that knows a node as `self`."""
    if isinstance(result, CoroutineType):
        start = getattr(owner_of(callback), "start_coroutine", None)
        if start is None:
            result.close()
            raise TypeError(f"{result.__qualname__} is async, so it must be a method of a node")
        start(result)
