"""The base of meshes, materials and shapes, which any number of nodes can share."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar
from weakref import ref

from framework.core import Color, Object, Vector2, Vector3
from framework.core.tracked import TrackedProperty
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


class Watched(TrackedProperty[Value]):
    """Refreshes its owner when it is set. With a `kind`, it holds a resource, and does so when that changes too."""

    on_change = "_watched_changed"

    def __init__(self, default: Value, kind: type[Resource3D] | None = None) -> None:
        super().__init__(default, partial(like, default) if kind is None else None)
        self._kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        kind, read, write = self._kind, self.fget, self.fset
        if kind is None or read is None or write is None:
            return

        def share(user: User, resource: Any) -> None:
            if resource is not None and not isinstance(resource, kind):
                hint = f"; did you mean {resource.__name__}()?" if isinstance(resource, type) else ""
                raise TypeError(f"{name} takes a {kind.__name__}, and got {resource!r}{hint}")
            for each, change in ((resource, 1), (read(user), -1)):
                if each is not None:
                    each._count_user(user, change)
            write(user, resource)

        property.__init__(self, read, share, doc="")


def like(default: object, value: Any) -> Any:
    """Lets a property take a tuple for a vector, and a tuple or a name for a colour."""
    if type(value) is type(default):
        return value
    if isinstance(default, Color):
        return Color(value) if isinstance(value, str) else Color(*value)
    if isinstance(default, Vector3):
        return as_vector3(value)
    return as_vector(value) if isinstance(default, Vector2) else value
