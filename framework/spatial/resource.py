"""The base of meshes, materials and shapes, which any number of nodes can share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, overload
from weakref import ref

from framework.core import Color, Object, Vector2, Vector3
from framework.core.vector2 import as_vector
from framework.core.vector3 import as_vector3

Value = TypeVar("Value")


class User(Protocol):
    def _watched_changed(self) -> None:
        """Called when something that it is made of has changed."""


class Resource3D(Object):
    """Setting any of its properties updates every node that uses it."""

    _users: dict[ref[User], int] | None = None  # weak, because one resource may outlive many trees

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            if name.startswith("_"):
                object.__setattr__(self, name, value)
            else:
                default = Color.WHITE if name.endswith("_color") and value else getattr(type(self), name, None)
                object.__setattr__(self, name, like(default, value))
                self.emit_changed()

    def emit_changed(self) -> None:
        """Updates the nodes that use it. Call this after writing to one of its arrays."""
        for each in tuple(self._users or ()):
            if (user := each()) is not None:
                user._watched_changed()

    def duplicate(self, **changes: Any) -> Self:
        """A copy that no node uses yet, with some properties changed. Its textures and arrays are shared."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            vars(twin)[name] = value
            if isinstance(value, Resource3D):
                value._count_user(twin, 1)
        twin._users = twin._cleanups = None
        Object.__init__(twin, **changes)
        return twin

    def _watched_changed(self) -> None:
        self.emit_changed()

    def _count_user(self, user: User, change: int) -> None:
        users = self._users = {} if self._users is None else self._users
        key = ref(user, users.pop)
        users[key] = users.get(key, 0) + change
        if not users[key]:
            del users[key]


class Watched(Generic[Value]):
    """A property that refreshes its owner when it is set, and when the resource that it holds changes."""

    def __init__(self, default: Value, kind: type | None = None) -> None:
        self._default, self._kind, self._is_shared = default, kind, isinstance(default, Resource3D)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Value: ...
    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        if self._is_shared and self._name not in instance.__dict__:
            instance.__dict__[self._name] = self._default
            self._default._count_user(instance, 1)  # type: ignore[attr-defined]
        return instance.__dict__.get(self._name, self._default)

    def __set__(self, instance: User, value: Value) -> None:
        value = self._checked(value)
        old = instance.__dict__.get(self._name)
        instance.__dict__[self._name] = value
        for resource, change in ((value, 1), (old, -1)):
            if isinstance(resource, Resource3D):
                resource._count_user(instance, change)
        instance._watched_changed()

    def _checked(self, value: Any) -> Any:
        if self._kind is None:
            return like(self._default, value)
        if value is not None and not isinstance(value, self._kind):
            hint = f"; did you mean {value.__name__}()?" if isinstance(value, type) else ""
            raise TypeError(f"{self._name} takes a {self._kind.__name__}, and got {value!r}{hint}")
        return value


def keep_watching(kind: type) -> None:
    """Lets a subclass give a `Watched` property a new default as a plain class attribute: `collision_layer = 2`."""
    for name, value in list(vars(kind).items()):
        inherited = getattr(super(kind, kind), name, None)
        if isinstance(inherited, Watched) and not hasattr(value, "__get__"):
            watched = Watched(inherited._checked(value), inherited._kind)
            watched.__set_name__(kind, name)
            setattr(kind, name, watched)


def like(default: object, value: Any) -> Any:
    """Lets a property take a tuple for a vector, and a tuple or a name for a colour."""
    if type(value) is type(default):
        return value
    if isinstance(default, Color):
        return Color(value) if isinstance(value, str) else Color(*value)
    if isinstance(default, Vector3):
        return as_vector3(value)
    return as_vector(value) if isinstance(default, Vector2) else value
