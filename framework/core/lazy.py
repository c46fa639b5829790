"""Lets a package put off importing the modules that few games need."""

from collections.abc import Callable
from importlib import import_module


def lazy_names(package: str, *modules: str) -> Callable[[str], object]:
    """A `__getattr__` for a package, which looks in these of its modules, in turn, for the rest of its `__all__`."""

    def find(name: str) -> object:
        home = import_module(package)
        if name in home.__all__:
            for module in (import_module(f"{package}.{each}") for each in modules):
                if hasattr(module, name):
                    return vars(home).setdefault(name, getattr(module, name))
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
