"""`Property`: an attribute that checks what it is given, and tells its holder when that is new."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from sys import intern
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, final, overload

from framework.core.conversions import conversion_for, name_the_value
from framework.core.native import call_method, native
from framework.core.object import Object
from framework.core.resource import GAME_PREFIX, Resource, follow, follow_instead
from framework.core.subclassing import is_engine_class, on_new

Value = TypeVar("Value")


class Property(property, Generic[Value]):
    """Declare it in a class: `health = Property(100, int, "update_bar")`.

    `convert` checks a value and returns what to keep; with none, a vector or colour default lets it take tuples and
    names. `on_change` names the method to call when the value is new, or when the `Resource` that it holds changes.
    Its type is that of its default, unless you give one: `Property[Texture2D | None](None)`.
    """

    storage: str

    def __init__(
        self, default: Value, convert: Callable[[Any], Value] | None = None, on_change: str = "_fw_changed"
    ) -> None:
        self.default, self.convert, self.on_change = default, convert or conversion_for(default), on_change

    def __set_name__(self, owner: type, name: str) -> None:
        inherited = getattr(super(owner, owner), name, None)
        # A game's own property may have the name of something that the engine keeps, such as `layout`.
        prefix = "_fw_" if is_engine_class(owner) else GAME_PREFIX
        storage = self.storage = inherited.storage if isinstance(inherited, Property) else prefix + name
        setattr(owner, storage, self.default)
        super().__init__(attrgetter(storage), _Writer(name, storage, self).write, doc="")
        if isinstance(self.default, Resource):
            on_new(owner, name, self._follow_default)

    def _follow_default(self, holder: Object) -> None:
        default: Any = self.default
        if getattr(holder, self.storage) is default:  # unless a subclass declares another
            follow(default, holder, self.on_change)

    if TYPE_CHECKING:  # at run time, `property` does both faster

        @overload
        def __get__(self, holder: None, owner: type, /) -> Self: ...
        @overload
        def __get__(self, holder: object, owner: type | None = None, /) -> Value: ...
        def __get__(self, holder: object, owner: type | None = None, /) -> Any: ...
        def __set__(self, holder: object, value: Value | tuple[Any, ...], /) -> None: ...


@final
@native
class _Writer:
    def __init__(self, name: str, storage: str, declared: Property[Any]) -> None:
        self.name, self.storage, self.on_change = name, intern(storage), intern(declared.on_change)
        self.convert = declared.convert
        self.plain_type = None if isinstance(declared.default, Object) else type(declared.default)
        self.ready_type = (
            self.plain_type if self.convert in (self.plain_type, conversion_for(declared.default)) else None
        )
        """Values of this type come through the conversion unchanged."""

    def write(self, holder: Object, value: Any) -> None:
        if self.convert is not None and type(value) is not self.ready_type:
            try:
                value = self.convert(value)
            except (TypeError, ValueError) as error:
                name_the_value(error, self.name, value)
                raise
        old = getattr(holder, self.storage)
        if value is old:
            return
        is_plain = type(value) is type(old) is self.plain_type
        if not is_plain and (isinstance(value, Object) or isinstance(old, Object)):
            follow_instead(holder, self.on_change, old, value)  # they differ by identity, whatever `__eq__` says
        elif (value == old) is True:  # arrays give no plain answer, and count as new
            return
        setattr(holder, self.storage, value)
        call_method(holder, self.on_change)
