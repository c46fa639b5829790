"""A Godot-style node-tree game framework. Every public name is here; its package loads on first use."""

from importlib import import_module

from framework import kernel as kernel  # first, since it decides how the rest is imported

TYPE_CHECKING = False  # importing `typing` for this would slow every start
if TYPE_CHECKING:
    from framework.audio import *
    from framework.canvas import *
    from framework.control import *
    from framework.core import *
    from framework.input import *
    from framework.movement import *
    from framework.navigation import *
    from framework.net import *
    from framework.options import *
    from framework.physics import *
    from framework.project import *
    from framework.saves import *
    from framework.scene import *
    from framework.spatial import *
    from framework.testing import *
    from framework.ui import *
    from framework.xr import *
else:
    # Searched in this order, so the packages that every game needs come first.
    _PACKAGES = (
        *("core", "input", "scene", "canvas", "physics", "ui", "saves", "options", "movement", "control"),
        *("project", "audio", "spatial", "navigation", "net", "xr", "testing"),
    )

    def _packages():
        return (import_module(f"framework.{name}") for name in _PACKAGES)

    def __dir__():
        return sorted(name for package in _packages() for name in package.__all__)

    def __getattr__(name):
        if name == "__all__":
            return __dir__()
        if name in (*_PACKAGES, "cli", "gym", "platform", "render"):
            return import_module(f"framework.{name}")
        if name.startswith("_"):
            raise AttributeError(f"module 'framework' has no attribute {name!r}")
        for package in _packages():
            if name in package.__all__:
                value = globals()[name] = getattr(package, name)
                return value
        from framework.core.errors import unknown
        from framework.core.godot_globals import WRITTEN_AS

        if name in WRITTEN_AS:
            raise AttributeError(f"Godot's {name} is written {WRITTEN_AS[name]} here")
        raise AttributeError(unknown("framework name", name, __dir__()))
