"""Marks for the compiler, which reads the modules that have a line `# kernel`. docs/architecture.md has its rules."""

from collections.abc import Callable
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)
Function = TypeVar("Function", bound=Callable[..., Any])

allocate = object.__new__
new_tuple = tuple.__new__
set_attribute = object.__setattr__
"""These are as Python has them, but compile to direct calls."""


def native(kind: Class) -> Class:
    """Compiles a class to a C struct. Its annotations and its `__init__` say which fields that has."""
    return kind


def constructor(function: Function) -> Function:
    """For a function that makes a vector out of its components. Compiled, the function runs as it is written.

    Interpreted, writing past a vector's `__setattr__` would double the cost of all arithmetic. So a stand-in fills an
    object that has the same slots and no such guard, and then gives it the vector's class.
    """
    kind = function.__globals__[function.__annotations__["return"]]
    draft = type("Draft", (), {"__slots__": kind.__slots__})

    def pair(x: float, y: float) -> object:
        made = draft()
        made.x, made.y, made.__class__ = float(x), float(y), kind
        return made

    def triple(x: float, y: float, z: float) -> object:
        made = draft()
        made.x, made.y, made.z, made.__class__ = float(x), float(y), float(z), kind
        return made

    return pair if len(kind.__slots__) == 2 else triple  # type: ignore[return-value]
