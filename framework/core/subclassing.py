"""What the body of a game's class may do with the engine's public names: give them defaults, and override methods."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType, MemberDescriptorType
from typing import TYPE_CHECKING, Any

_NOTHING: Any = object()
_LEFT_TO_GAMES = ("draw", "ready")  # signals whose names games have other uses for; the engine never looks them up


def is_engine_class(kind: type) -> bool:
    return kind.__module__.startswith("framework.") and not kind.__module__.startswith("framework.cli.")


def prepare_subclass(cls: type) -> None:
    """`process_mode = ProcessMode.ALWAYS` in a class body gives a default, and must not hide the property."""
    own, defaults = vars(cls), {}
    annotated = () if is_engine_class(cls) else annotated_names(cls)
    for name in [each for each in {**dict.fromkeys(annotated), **own} if not each.startswith("_")]:
        home = next((base for base in cls.__mro__[1:] if name in vars(base)), object)
        inherited, value = vars(home).get(name, _NOTHING), own.get(name, _NOTHING)
        if inherited is _NOTHING or name in _LEFT_TO_GAMES or (name, value) == ("player", None):
            continue
        if isinstance(inherited, property) and _is_data(value) and _is_settable(inherited):
            if name in annotated:
                setattr(cls, name, _Field(inherited, value))
            else:
                delattr(cls, name)
            if value is not None and value is not _NOTHING and type(value).__module__ != "dataclasses":
                defaults[name] = value
        elif value is not _NOTHING and is_engine_class(home) and not is_engine_class(cls):
            _refuse_clash(cls, name, value, home)
    if defaults:
        cls.__new__ = staticmethod(_setting_defaults(cls, defaults))  # type: ignore[method-assign]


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

    def __init__(self, inherited: property, default: object) -> None:
        super().__init__(inherited.fget, inherited.fset)
        self.default = default

    def __get__(self, holder: Any, owner: type | None = None) -> Any:
        if holder is not None:
            return super().__get__(holder, owner)
        if self.default is _NOTHING:
            raise AttributeError("this property has no default in its class")
        return self.default


def annotated_names(cls: type) -> tuple[str, ...]:
    try:
        return tuple(getattr(cls, "__annotations__", ()))
    except NameError:  # from Python 3.14 they are evaluated here, and may name what does not exist yet
        from importlib import import_module

        library = import_module("annotationlib")
        return tuple(library.get_annotations(cls, format=library.Format.STRING))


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


def _setting_defaults(owner: type[Any], defaults: dict[str, Any]) -> Callable[..., Any]:
    def new(cls: type, *_: object, **__: object) -> Any:
        instance = super(owner, cls).__new__(cls)
        for name, value in defaults.items():
            setattr(instance, name, value)
        return instance

    return new
