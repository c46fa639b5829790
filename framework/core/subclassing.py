"""What the body of a game's class may do with the engine's public names: give them defaults, and override methods."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType, MemberDescriptorType
from typing import TYPE_CHECKING, Any

_NOTHING: Any = object()
LEFT_TO_GAMES = ("draw", "ready", "hidden")  # signals whose names games have other uses for


def is_engine_class(kind: type) -> bool:
    return kind.__module__.startswith("framework.") and not kind.__module__.startswith("framework.cli.")


def subclasses_of(kind: type) -> list[Any]:
    """At any depth, of those that have been defined so far."""
    children: list[type] = kind.__subclasses__()
    return [each for child in children for each in (child, *subclasses_of(child))]


def engine_base(kind: type) -> type:
    """The nearest of the engine's classes that a class is, or is derived from."""
    return next(filter(is_engine_class, kind.__mro__))


def prepare_subclass(cls: type) -> None:
    """`process_mode = ProcessMode.ALWAYS` in a class body gives a default, and must not hide the property."""
    is_games = not is_engine_class(cls)
    mixins = [base for base in cls.__mro__[:-1] if is_games and not is_engine_class(base) and not hasattr(base, "_fw")]
    bases = [base for base in cls.__mro__[1:] if base not in mixins]
    mixed_in = {name: value for mixin in mixins for name, value in vars(mixin).items() if _home(cls, name) is mixin}
    own, annotated = {**mixed_in, **vars(cls)}, annotated_names(cls) if is_games else ()
    for name in [each for each in {**dict.fromkeys(annotated), **own} if not each.startswith("_")]:
        home = next((base for base in bases if name in vars(base)), object)
        inherited, value = vars(home).get(name, _NOTHING), own.get(name, _NOTHING)
        if inherited is _NOTHING or name in LEFT_TO_GAMES or (name == "player" and value is None):
            continue
        if isinstance(value, MemberDescriptorType) and name in own.get("__dataclass_fields__", ()):
            value = _NOTHING  # `slots=True` has made the class again, with a slot that the property does not need
        if isinstance(inherited, property) and _is_data(value) and _is_settable(inherited):
            if name in annotated or any(name in vars(mixin) for mixin in mixins):
                setattr(cls, name, _Field(inherited, value))
            else:
                delattr(cls, name)
            if (default := _default_in(value)) is not None and default is not _NOTHING:
                on_new(cls, name, _setter(name, default))
        elif value is not _NOTHING and is_engine_class(home) and is_games:
            _refuse_clash(cls, name, value, home)
    if "_fw_on_new" in vars(cls):
        _wrap_new(cls)


def on_new(cls: Any, name: str, prepare: Callable[[Any], object]) -> None:
    """While a class is being defined: has each of its objects prepared for a property's sake, before `__init__`."""
    cls._fw_on_new = {**vars(cls).get("_fw_on_new", {}), name: prepare}


def taken(kind: type, name: str, role: str) -> str:
    return f'"{name}" is a {role} of {kind.__name__}, which the engine needs: give yours another name'


if TYPE_CHECKING:
    Reserved = property
else:

    class Reserved(property):
        """A property that only the engine sets. Assigning to it says so."""

        def __set_name__(self, owner, name):
            self._message = taken(owner, name, "read-only property")

        def __set__(self, holder, value):
            raise AttributeError(self._message)


class _Field(property):
    """An inherited property that a class has annotated. The class shows its default, which `dataclass` asks for."""

    def __init__(self, inherited: property, default: Any) -> None:
        super().__init__(inherited.fget, inherited.fset)
        self.default = default

    def __get__(self, holder: Any, owner: type | None = None) -> Any:
        if holder is not None:
            return super().__get__(holder, owner)
        # Once `dataclass` has named a `field()`, it would put that field's default in this property's place.
        is_unread = _is_dataclass_field(self.default) and self.default.name is None
        if (default := self.default if is_unread else _default_in(self.default)) is _NOTHING:
            raise AttributeError("this property has no default in its class")
        return default


def annotated_names(cls: type) -> tuple[str, ...]:
    try:
        return tuple(getattr(cls, "__annotations__", ()))
    except NameError:  # from Python 3.14 they are evaluated here, and may name what does not exist yet
        from importlib import import_module

        library = import_module("annotationlib")
        return tuple(library.get_annotations(cls, format=library.Format.STRING))


def _home(cls: type, name: str) -> type:
    return next(base for base in cls.__mro__ if name in vars(base))


def _is_dataclass_field(value: object) -> bool:
    return type(value).__module__ == "dataclasses"  # that module is slow to import


def _default_in(value: Any) -> Any:
    if not _is_dataclass_field(value):
        return value
    return _NOTHING if _is_dataclass_field(value.default) else value.default  # `MISSING` is from there too


def _is_settable(member: property) -> bool:
    return member.fset is not None


def _is_data(value: object) -> bool:
    return not hasattr(value, "__get__")


def _role_of(member: object) -> str:
    if isinstance(member, property):
        return "property" if _is_settable(member) else "read-only property"
    if hasattr(member, "emit"):
        return "signal"
    return "method" if callable(member) or isinstance(member, classmethod) else "property"


def _refuse_clash(cls: type, name: str, value: object, home: type) -> None:
    inherited = vars(home)[name]
    role = _role_of(inherited)
    if _is_data(value) and not callable(value):
        is_clash = role != "property"
    elif isinstance(value, FunctionType | MemberDescriptorType):
        is_clash = role != "method" and not (role == "property" and inherited is None)
    else:
        is_clash = role != _role_of(value) and ("property" not in role or _role_of(value) == "signal")
    if is_clash:
        raise TypeError(f"{cls.__name__}.{name}: {taken(home, name, role)}")


def _setter(name: str, value: object) -> Callable[[Any], None]:
    return lambda instance: setattr(instance, name, value)


def _wrap_new(owner: Any) -> None:
    own_new = owner._fw_own_new = vars(owner).get("_fw_own_new", vars(owner).get("__new__"))
    steps = tuple(owner._fw_on_new.values())

    def new(cls: type, /, *arguments: object, **named: object) -> Any:
        instance = (own_new or super(owner, cls).__new__)(cls, *arguments, **named)
        for prepare in steps:
            prepare(instance)
        return instance

    owner.__new__ = staticmethod(new)
