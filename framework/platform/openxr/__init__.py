"""Headsets, through pyopenxr. Only `open_session` imports that, and it says what to do if it cannot."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

from framework.core.errors import import_extra
from framework.scene import SceneTree
from framework.xr import XRUnavailableError

if TYPE_CHECKING:
    from framework.platform.openxr.session import OpenXRSession

__all__ = ["open_session", "require_openxr"]

_UNSUPPORTED = "OpenXR runs only on 64-bit Linux and Windows: use --xr-sim here, which needs no headset."


def require_openxr() -> None:
    """Loads pyopenxr, or raises `XRUnavailableError` or `MissingExtraError`."""
    if sys.platform not in ("linux", "win32"):
        raise XRUnavailableError(_UNSUPPORTED)
    if sys.platform == "win32":
        # pyopenxr's layer for Python, which we do not use, is a debug build that loads only beside Visual Studio.
        layer = ModuleType("xr.api_layer.raw_functions")
        vars(layer).update(insertXrApiLayer=None)
        sys.modules.setdefault(layer.__name__, layer)
    try:
        import_extra("xr", "xr")
    except (NotImplementedError, OSError) as error:  # it has no loader for this processor
        raise XRUnavailableError(_UNSUPPORTED) from error


def open_session(tree: SceneTree, **options: Any) -> OpenXRSession:
    """Connects a tree to the runtime. The options are those of `OpenXRSession`."""
    require_openxr()
    from framework.platform.openxr.session import OpenXRSession

    return OpenXRSession(tree, **options)
