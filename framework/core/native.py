"""Marks for the compiler, which reads the modules that have a line `# kernel`. docs/architecture.md has its rules."""

from collections.abc import Callable
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)
Function = TypeVar("Function", bound=Callable[..., Any])

allocate = object.__new__
new_tuple = tuple.__new__
set_attribute = object.__setattr__
"""These are as Python has them, but compile to direct calls."""


def call_method(holder: object, name: str) -> Any:
    """Compiled, it makes no bound method."""
    return getattr(holder, name)()


def get_slot(holder: object, name: str) -> Any:
    """An attribute, or None. Compiled, it reads a slot directly."""
    return getattr(holder, name, None)


def native(kind: Class) -> Class:
    """Compiles a class to a C struct. Its annotations and its `__init__` say which fields that has.

    Interpreted, its annotated fields become slots, which Python reads several times faster than class defaults.
    """
    members, annotations = dict(vars(kind)), getattr(kind, "__annotations__", {})
    fields = [name for name, written in annotations.items() if "ClassVar" not in written and name[:2] != "__"]
    if "__slots__" in members or not fields:
        return kind
    defaults = getattr(kind, "_field_defaults", {}) | {name: members.pop(name) for name in fields if name in members}
    slots = [name for name in fields if not hasattr(kind.__base__, name)]
    slots += [name for name in ("__dict__", "__weakref__") if members.pop(name, None)]
    # Written out, as `dataclass` does, since a loop over the fields would take three times as long.
    source = "def __new__(cls, *_, **__):\n made = allocate(cls)\n"
    source += "".join(f" made.{name} = {value!r}\n" for name, value in defaults.items()) + " return made"
    exec(source, {"allocate": allocate}, members)
    return type(kind)(kind.__name__, kind.__bases__, members | {"__slots__": slots, "_field_defaults": defaults})


def constructor(function: Function) -> Function:
    """For a function that makes a vector out of its components. Compiled, the function runs as it is written.

    Interpreted, writing past a vector's `__setattr__` would double the cost of all arithmetic. So a stand-in fills an
    object that has the same slots and no such guard, and then gives it the vector's class.
    """
    kind = function.__globals__[function.__annotations__["return"]]
    draft = type("Draft", (), {"__slots__": kind.__slots__})

    def pair(x: float, y: float) -> object:
        made = draft()
        made.x, made.y = float(x), float(y)
        made.__class__ = kind
        return made

    def triple(x: float, y: float, z: float) -> object:
        made = draft()
        made.x, made.y, made.z = float(x), float(y), float(z)
        made.__class__ = kind
        return made

    return pair if len(kind.__slots__) == 2 else triple  # type: ignore[return-value]
