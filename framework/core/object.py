"""The base of everything that takes its properties as keyword arguments, and can be freed."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import Any

from framework.core.errors import unknown


class Object:
    """Takes any public attribute of its class as a keyword argument, in the order given."""

    _freed = False
    _cleanups: dict[object, Callable[[], object]] | None = None

    def __init_subclass__(cls) -> None:
        """`process_mode = ProcessMode.ALWAYS` in a class body gives a default, and must not hide the property."""
        super().__init_subclass__()
        defaults = {name: value for name, value in vars(cls).items() if _hides_property(cls, name, value)}
        if defaults:
            for name in defaults:
                delattr(cls, name)
            cls.__new__ = staticmethod(_setting_defaults(cls, defaults))  # type: ignore[method-assign]

    def __init__(self, **properties: Any) -> None:
        if properties:
            for name, value in properties.items():
                self.set(name, value)

    def get(self, name: str) -> Any:
        """Reads a property by name. A mistyped name raises an error that names the nearest."""
        self._require_property(name)
        return getattr(self, name)

    def set(self, name: str, value: Any) -> None:
        """Writes a property by name. A mistyped name raises an error that names the nearest."""
        self._require_property(name)
        setattr(self, name, value)

    def has_method(self, name: str) -> bool:
        """Whether it has a method with this name."""
        return callable(getattr(self, name, None))

    def free(self) -> None:
        """Ends its life: it is disconnected from every signal, and `is_instance_valid` turns false."""
        self._freed = True
        while self._cleanups:
            self._cleanups.popitem()[1]()

    def _on_free(self, key: object, cleanup: Callable[[], object]) -> None:
        if self._cleanups is None:
            self._cleanups = {}
        self._cleanups[key] = cleanup

    def _cancel_on_free(self, key: object) -> None:
        if self._cleanups:
            self._cleanups.pop(key, None)

    def _require_property(self, name: str) -> None:
        kind = type(self)
        if hasattr(kind, name) or hasattr(self, name):
            return
        declared = {each for base in kind.__mro__ for each in getattr(base, "__annotations__", ())}
        if name not in declared:
            present = (each for each in dir(self) if not callable(getattr(kind, each, None)))
            public = (each for each in {*declared, *present} if not each.startswith("_"))
            raise AttributeError(unknown(f"{kind.__name__} property", name, public))


def _hides_property(cls: type, name: str, value: object) -> bool:
    if value is None or name.startswith("_") or hasattr(value, "__get__"):
        return False
    inherited = getattr(super(cls, cls), name, None)
    return isinstance(inherited, property) and inherited.fset is not None


def _setting_defaults(owner: type[Any], defaults: dict[str, Any]) -> Callable[..., Any]:
    def new(cls: type, *_: object, **__: object) -> Any:
        instance = super(owner, cls).__new__(cls)
        for name, value in defaults.items():
            setattr(instance, name, value)
        return instance

    return new


def is_instance_valid(instance: object) -> bool:
    """Whether this is something other than None that has not been freed."""
    return instance is not None and not getattr(instance, "_freed", False)


def owner_of(callback: object) -> Object | None:
    """The object whose method this is, or that a lambda knows as `self`. It looks through `functools.partial`."""
    function = getattr(callback, "func", callback)
    owner = getattr(function, "__self__", None)
    if isinstance(function, FunctionType) and function.__closure__ and "self" in function.__code__.co_freevars:
        owner = function.__closure__[function.__code__.co_freevars.index("self")].cell_contents
    return owner if isinstance(owner, Object) else None
