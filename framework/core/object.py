"""The base of everything that has properties and signals, and can be freed."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any, Self
from weakref import ref

from framework.core.errors import FreedError, UnknownNameError, unknown
from framework.core.native import allocate, call_method, native, set_attribute
from framework.core.subclassing import annotated_names, prepare_subclass

if TYPE_CHECKING:
    from framework.core.property_list import PropertyInfo

_REQUIRED: Any = object()


@native
class ObjectState:
    """What the engine knows about an object, which holds it as `_fw`."""

    is_freed: bool = False
    signals: dict[str, Any] | None = None
    """Those that have been asked for, by name."""
    cleanups: dict[object, Callable[[], object] | str] | None = None

    def on_free(self, key: object, cleanup: Callable[[], object] | str) -> None:
        """`cleanup` may be the name of a method of `key`, which spares making a bound one."""
        if self.cleanups is None:
            self.cleanups = {}
        self.cleanups[key] = cleanup

    def on_free_weakly(self, key: object, method: str) -> None:
        """`on_free` that does not keep `key` alive, and is forgotten with it. Cancel it by `ref(key)`."""
        if self.cleanups is None:
            self.cleanups = {}
        cleanups: Any = self.cleanups
        self.cleanups[ref(key, cleanups.pop)] = method

    def cancel_on_free(self, key: object) -> None:
        if self.cleanups is not None:
            self.cleanups.pop(key, None)

    def emit(self, name: str, arguments: tuple[object, ...] = ()) -> None:
        """Emits one of its signals, without making one that nobody has asked for."""
        if self.signals is not None and (signal := self.signals.get(name)) is not None:
            signal.emit(*arguments)

    def ending(self) -> Any:
        """What an `await` gets from a signal that is made only now: None if it is still to come."""
        return FreedError if self.is_freed else None

    def release(self) -> None:
        """Marks it freed, and undoes all that ties it to others."""
        self.is_freed = True
        try:
            while self.cleanups:
                key, cleanup = self.cleanups.popitem()
                if not isinstance(cleanup, str):
                    cleanup()
                elif (key := key() if type(key) is ref else key) is not None:
                    call_method(key, cleanup)
        finally:
            if self.cleanups:  # a coroutine's `finally` has raised
                ObjectState.release(self)
            elif self.signals is not None:
                for signal in tuple(self.signals.values()):
                    signal._release()


class Object:
    """Takes any public attribute of its class as a keyword argument, in the order given.

    The engine's own names in it all start with `_fw`, so a subclass may use any other private name.
    """

    __slots__ = ("__dict__", "__weakref__", "_fw")
    _fw: ObjectState
    _fw_meta: dict[str, Any] | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        prepare_subclass(cls)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """Here and not in `__init__`, so that a subclass need not call `super().__init__()`."""
        made = allocate(cls)
        set_attribute(made, "_fw", ObjectState())
        return made

    def __init__(self, **properties: Any) -> None:
        for name, value in properties.items():
            require_property(self, name)
            setattr(self, name, value)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no listeners, and must not bring the tree along."""
        return vars(self)

    def get(self, name: str) -> Any:
        """Reads a property by name. A mistyped name raises an error that names the nearest."""
        require_property(self, name)
        return getattr(self, name)

    def set(self, name: str, value: Any) -> None:
        """Writes a property by name. A mistyped name raises an error that names the nearest."""
        require_property(self, name)
        setattr(self, name, value)

    @classmethod
    def get_property_list(cls) -> tuple[PropertyInfo, ...]:
        """What can be set on it, bases first: the engine's properties, and your annotated or defaulted attributes."""
        from framework.core.property_list import properties_of

        kind: type = cls
        return tuple(properties_of(kind).values())

    def has_method(self, name: str) -> bool:
        """Whether it has a method with this name."""
        return callable(getattr(self, name, None))

    def set_meta(self, name: str, value: Any) -> None:
        """Keeps a value on it under a name. None removes that."""
        meta = {**(self._fw_meta or {}), name: value}  # a new one, since copies share the old
        if value is None:
            del meta[name]
        self._fw_meta = meta

    def get_meta(self, name: str, default: Any = _REQUIRED) -> Any:
        """What `set_meta` kept. With no `default`, a name that it lacks raises an error."""
        if (value := (self._fw_meta or {}).get(name, default)) is _REQUIRED:
            raise UnknownNameError(unknown("metadata", name, self.get_meta_list()))
        return value

    def has_meta(self, name: str) -> bool:
        """Whether `set_meta` has kept a value under this name."""
        return name in (self._fw_meta or ())

    def remove_meta(self, name: str) -> None:
        """Forgets what `set_meta` kept, if anything."""
        self.set_meta(name, None)

    def get_meta_list(self) -> list[str]:
        """The names that `set_meta` has kept values under."""
        return list(self._fw_meta or ())

    def free(self) -> None:
        """Ends its life: it is disconnected from every signal, and `is_instance_valid` turns false."""
        self._fw.release()

    def _fw_changed(self) -> None:
        """Called when a `Property` that names no other method has a new value, or its resource has changed."""


def require_property(holder: Object, name: str) -> None:
    kind = type(holder)
    if hasattr(kind, name) or hasattr(holder, name) or any(name in annotated_names(base) for base in kind.__mro__):
        return
    from framework.core.property_list import property_names

    raise AttributeError(unknown(f"{kind.__name__} property", name, property_names(holder)))


def is_instance_valid(instance: object) -> bool:
    """Whether this is something other than None that has not been freed."""
    state = getattr(instance, "_fw", None)
    return not state.is_freed if isinstance(state, ObjectState) else instance is not None


def owner_of(callback: Any) -> Object | None:
    """The object whose method this is, or that a lambda knows as `self`. It looks through `functools.partial`."""
    function = callback if type(callback) is MethodType else getattr(callback, "func", callback)
    owner = getattr(function, "__self__", None)
    if isinstance(function, FunctionType) and function.__closure__ and "self" in function.__code__.co_freevars:
        owner = function.__closure__[function.__code__.co_freevars.index("self")].cell_contents
    return owner if isinstance(owner, Object) else None
