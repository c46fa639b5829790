"""pyopenxr carries 250 MB of libraries for every system. A game needs two of them."""

import sys
from runpy import run_path

from PyInstaller.utils import hooks  # type: ignore[import-untyped]

if sys.platform != "darwin":  # for which it has none
    _home = hooks.get_package_paths("xr")[1]
    _system, _ = run_path(f"{_home}/platform_folder.py")["platform_folder"]()
    hiddenimports = [f"xr.library.{_system}", f"xr.api_layer.{_system}"]
    binaries = [
        (f"{_home}/library/{_system}/*openxr_loader*", f"xr/library/{_system}"),
        (f"{_home}/api_layer/{_system}/*XrApiLayer_python*", f"xr/api_layer/{_system}"),
    ]
